//! One entry of any kind, or one of its parts.

use std::sync::Arc;

use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use super::NULL;
use crate::{Error, Map, Rules, Run, Value, container, is_default};

/// A card, an enemy, a status, or a part such as one of an enemy's moves.
#[derive(Debug, Clone, PartialEq, Serialize)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct Entry {
    // Shared, because the file holds it once for all the entries of the kind.
    #[serde(skip)]
    pub(crate) kind: Arc<str>,
    /// Unique among the entries of its kind, or among one entry's parts of a kind.
    pub id: String,
    /// What players call it, without markup.
    pub name: String,
    /// Its other fields, and its parts.
    #[serde(flatten)]
    pub fields: Map<Value>,
    /// The ids that it used to have.
    #[serde(default, skip_serializing_if = "is_default")]
    pub formerly: Vec<String>,
    /// What the compiler adds.
    #[serde(rename = "_meta")]
    pub meta: Meta,
}

/// What the compiler adds to an entry.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[serde(default)]
#[non_exhaustive]
pub struct Meta {
    /// A hash of all that its face is made from, if it has a face. A cached image is good for as
    /// long as this stays the same.
    #[serde(skip_serializing_if = "is_default")]
    pub stamp: Option<String>,
    /// Where `cardc render` puts its face, from the pack's folder.
    #[serde(skip_serializing_if = "is_default")]
    pub image: Option<String>,
    /// What it is worth, in the units of the game's budgets, if it could be priced.
    #[serde(skip_serializing_if = "is_default")]
    pub price: Option<f64>,
    /// Whether the programs of all its rules, and its parts', have nothing opaque. Parts and packs
    /// from before programs lack it.
    #[serde(skip_serializing_if = "is_default")]
    pub understood: Option<bool>,
    /// In a game that uses `english`, the ids of the keywords that its `rules` give it.
    #[serde(skip_serializing_if = "is_default")]
    pub keywords: Vec<String>,
    /// The id of its upgrade.
    #[serde(skip_serializing_if = "is_default")]
    pub upgrade: Option<String>,
    /// The id of the entry that it is the upgrade of.
    #[serde(skip_serializing_if = "is_default")]
    pub upgrade_of: Option<String>,
    /// In a game that is built on others, the id of the one that defines it.
    #[serde(skip_serializing_if = "is_default")]
    pub package: Option<String>,
    /// By field, the runs of each of its `text` fields that has emphasis, an icon or an escape.
    #[serde(skip_serializing_if = "is_default")]
    pub runs: Map<Vec<Run>>,
}

impl Entry {
    /// Its kind, such as `card`; for a part, the part's, such as `move`.
    pub fn kind(&self) -> &str {
        &self.kind
    }

    /// `kind.id`, the name by which an entry is known everywhere.
    pub fn key(&self) -> String {
        format!("{}.{}", self.kind, self.id)
    }

    /// The value of one of [`fields`](Self::fields), or [`Value::Null`].
    pub fn get(&self, field: &str) -> &Value {
        self.fields.get(field).unwrap_or(&NULL)
    }

    /// Its `rules` field. For another field of that type, see [`Value::as_rules`].
    pub fn rules(&self) -> Option<&Rules> {
        self.get("rules").as_rules()
    }

    /// Its parts of one kind, in the order written.
    ///
    /// ```
    /// # let pack = cardc_pack::Pack::from_bytes(include_bytes!("../../examples/duel.cpak"))?;
    /// let rat = pack.find("enemy.rat").ok_or("no rat")?;
    /// let moves: Vec<_> = rat.parts("move").iter().map(|part| &part.name).collect();
    /// assert_eq!(moves, ["Nip", "Hiss"]);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn parts(&self, kind: &str) -> &[Self] {
        if let Value::Parts(parts) = self.get(kind) { parts } else { &[] }
    }

    /// Reads the entry as a type of your own, which may leave out any key.
    ///
    /// ```
    /// #[derive(serde::Deserialize)]
    /// struct Enemy { name: String, hp: u32 }
    ///
    /// # let pack = cardc_pack::Pack::from_bytes(include_bytes!("../../examples/duel.cpak"))?;
    /// let rat: Enemy = pack.find("enemy.rat").ok_or("no rat")?.deserialize()?;
    /// assert_eq!((rat.name.as_str(), rat.hp), ("Rat", 9));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn deserialize<T: DeserializeOwned>(&self) -> Result<T, Error> {
        container::convert(self)
    }
}
