//! The piece of program that a wording stands for: JSON with holes.

use serde_json::{Map, Value as Json};

/// In a pattern's table, the key that stands for all the keys which it does not name.
const OTHER_KEYS: &str = "_";
/// Fits anything. Only the notes on pronouns use it, and they are no part of a program.
const ANYTHING: &str = "*";

#[derive(Debug)]
pub enum Pattern {
    Exactly(Json),
    Anything,
    /// By its place among the wording's holes.
    Hole(usize),
    List(Vec<Pattern>),
    Table {
        keys: Vec<(String, Pattern)>,
        others: Option<usize>,
    },
}

/// A node, without those of its keys that a wording around it has already said.
#[derive(Debug, Clone, Copy)]
pub struct Piece<'a> {
    pub node: &'a Json,
    /// A bit for each key, in order.
    pub said: u32,
}

impl<'a> From<&'a Json> for Piece<'a> {
    fn from(node: &'a Json) -> Self {
        Self { node, said: 0 }
    }
}

impl Pattern {
    /// `holes` are the names that the wording gives its holes. The pattern writes them `$name`.
    pub fn new(written: &Json, holes: &[&str]) -> Result<Self, String> {
        let hole = |name: &str| {
            let at = holes.iter().position(|hole| Some(*hole) == name.strip_prefix('$'));
            at.ok_or_else(|| format!("it has no hole for `{name}`"))
        };
        Ok(match written {
            Json::String(word) if word == ANYTHING => Self::Anything,
            Json::String(word) if word.starts_with('$') => Self::Hole(hole(word)?),
            Json::Array(items) => {
                Self::List(items.iter().map(|it| Self::new(it, holes)).collect::<Result<_, _>>()?)
            }
            Json::Object(table) => {
                let keys = table.iter().filter(|(key, _)| *key != OTHER_KEYS);
                let keys = keys.map(|(key, it)| Ok((key.clone(), Self::new(it, holes)?)));
                Self::Table {
                    keys: keys.collect::<Result<_, String>>()?,
                    others: table.get(OTHER_KEYS).and_then(Json::as_str).map(hole).transpose()?,
                }
            }
            _ => Self::Exactly(written.clone()),
        })
    }

    /// Whether the piece has this shape. If so, `holes` gets what stands in each.
    pub fn fits<'a>(&self, piece: Piece<'a>, holes: &mut [Option<Piece<'a>>]) -> bool {
        match (self, piece.node) {
            (Self::Anything, _) => true,
            (Self::Hole(at), _) => {
                holes[*at].replace(piece).is_none_or(|earlier| earlier.node == piece.node)
            }
            (Self::Exactly(Json::Number(wanted)), node) => wanted.as_f64() == node.as_f64(),
            (Self::Exactly(wanted), node) => wanted == node,
            (Self::List(wanted), Json::Array(items)) => {
                wanted.len() == items.len()
                    && wanted.iter().zip(items).all(|(it, item)| it.fits(item.into(), holes))
            }
            (Self::Table { keys, others }, Json::Object(table)) => {
                let mut said = piece.said;
                for (key, wanted) in keys {
                    match table.iter().enumerate().find(|(_, (name, _))| *name == key) {
                        Some((at, (_, node)))
                            if said & 1 << at == 0 && wanted.fits(node.into(), holes) =>
                        {
                            said |= 1 << at;
                        }
                        _ => return false,
                    }
                }
                match others {
                    Some(at) => Self::Hole(*at).fits(Piece { said, ..piece }, holes),
                    None => said.count_ones() as usize == table.len(),
                }
            }
            (Self::List(_) | Self::Table { .. }, _) => false,
        }
    }

    pub fn fill(&self, holes: &[impl AsRef<Json>]) -> Json {
        match self {
            Self::Exactly(node) => node.clone(),
            Self::Anything => ANYTHING.into(),
            Self::Hole(at) => holes[*at].as_ref().clone(),
            Self::List(items) => items.iter().map(|item| item.fill(holes)).collect(),
            Self::Table { keys, others } => {
                let others = others.and_then(|at| holes[at].as_ref().as_object());
                let mut table: Map<_, _> = others.cloned().unwrap_or_default();
                table.extend(keys.iter().map(|(key, it)| (key.clone(), it.fill(holes))));
                table.into()
            }
        }
    }
}
