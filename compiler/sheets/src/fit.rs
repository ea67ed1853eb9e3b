//! Picks the smallest card that a new game's texts fit on.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use cardc_content::declare::Size;
use cardc_layout::Faces;
use cardc_model::{Entry, Game, Value};
use cardc_syntax::diagnostic::{Code, Sources};
use cardc_syntax::source::Files;

/// Smallest first. The last two go four and two to a page.
pub const SIZES: [&str; 5] = ["poker", "tarot", "88 x 126 mm", "126 x 176 mm", "180 x 250 mm"];
/// How many of the fullest cards are laid out at each size.
const SAMPLE: usize = 48;
/// What a line break, or one more field, costs in characters.
const LINE: usize = 40;

#[derive(Debug)]
pub struct Layout {
    pub size: &'static str,
    /// The entries of the sample that no size has room for, as `kind.id`.
    pub overflowing: BTreeSet<String>,
    /// The sample has a character that no font has.
    pub lacks_glyphs: bool,
}

impl Layout {
    pub fn is_usual(&self) -> bool {
        self.size == SIZES[0]
    }
}

/// Leaves only the sample in `game`.
pub fn layout(game: &mut Arc<Game>, files: &Arc<dyn Files>, sources: &mut Sources) -> Layout {
    Arc::get_mut(game).into_iter().for_each(keep_fullest);
    let mut tried = Vec::new();
    for size in SIZES {
        if let Some(game) = Arc::get_mut(game) {
            game.settings.value.look.size = Some(Size(size.into()));
        }
        let found = Faces::new(game, files, sources).0.check(&|| ());
        let lacks_glyphs = found.iter().any(|finding| finding.code == Code::MissingGlyph);
        let overflows = found.into_iter().filter(|finding| finding.code == Code::TextOverflow);
        let overflowing: BTreeSet<String> = overflows.flat_map(|finding| finding.entries).collect();
        let fits = overflowing.is_empty();
        tried.push(Layout { size, overflowing, lacks_glyphs });
        if fits {
            break;
        }
    }
    let best = tried.into_iter().min_by_key(|layout| layout.overflowing.len());
    best.unwrap_or(Layout { size: SIZES[0], overflowing: BTreeSet::new(), lacks_glyphs: false })
}

/// Keeps the cards with the most on them, and those with the longest value of each field.
fn keep_fullest(game: &mut Game) {
    let mut faced: Vec<&Entry> = game.faced().map(|(_, entry)| entry).collect();
    faced.sort_by_cached_key(|entry| Reverse(sizes(game, entry).map(|(_, n)| n).sum::<usize>()));
    let mut longest: BTreeMap<&str, (usize, &Entry)> = BTreeMap::new();
    for &entry in &faced {
        for (field, size) in sizes(game, entry) {
            let best = longest.entry(field).or_insert((size, entry));
            if size > best.0 {
                *best = (size, entry);
            }
        }
    }
    let mut dropped: BTreeSet<String> = faced.iter().skip(SAMPLE).map(|e| e.key()).collect();
    for (_, entry) in longest.into_values() {
        dropped.remove(&entry.key());
    }
    game.retain(|entry| !dropped.contains(&entry.key()));
}

/// About how much room each of an entry's printed fields takes.
fn sizes<'a>(game: &'a Game, entry: &'a Entry) -> impl Iterator<Item = (&'a str, usize)> {
    let is_shown = |name: &str| {
        let field = game.kinds.get(&entry.kind).and_then(|kind| kind.fields.get(name));
        field.is_some_and(|field| field.show)
    };
    let size = |value: &Value| {
        let text = match value {
            Value::Rules(rules) => &rules.text.typed,
            _ => value.text().unwrap_or_default(),
        };
        text.len() + LINE * text.lines().count().max(1)
    };
    let shown = entry.fields.iter().filter(move |(name, _)| is_shown(name));
    shown.map(move |(name, field)| (name.as_str(), size(&field.value)))
}
