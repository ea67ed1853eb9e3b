//! A `[strategy.ID]`: how the simulator plays a side.

use cardc_pack::Entry;
use cardc_program::EntryId;
use serde::Deserialize;

use crate::fields::{references, standard_parts};
use crate::loader::Loader;

#[derive(Debug, Clone, Deserialize)]
pub struct Strategy {
    pub method: Method,
    pub playouts: u32,
    pub temperature: f64,
    pub depth: u32,
    /// Each with the entry that holds its `when`.
    #[serde(skip)]
    pub preferences: Vec<(EntryId, Preference)>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Method {
    Search,
    Weights,
    Playouts,
    Softmax,
}

#[derive(Debug, Clone, Copy, Deserialize)]
pub struct Preference {
    pub weight: f64,
    pub priority: i32,
    pub temperature: f64,
}

impl<'a> Loader<'a> {
    /// The strategy that is `named`, or else the hero's, or else that of `[combat]`. `None` stands
    /// for the search.
    pub fn strategy(&mut self, named: Option<&'a Entry>, hero: Option<&Entry>) -> Option<Strategy> {
        let pack = self.pack();
        let is_standard = pack.types().kinds.get("strategy").is_some_and(|kind| kind.standard);
        let of_hero = || references(pack, hero?, &["strategy"]).pop();
        let usual = || pack.entry("strategy", self.setting("strategy")?.as_str()?);
        let entry = named.or_else(of_hero).or_else(usual);
        let entry = entry.filter(|entry| is_standard && entry.kind() == "strategy")?;
        let mut strategy: Strategy = entry.deserialize().ok()?;
        let parts = standard_parts(pack, entry, "preference").iter();
        strategy.preferences = parts.filter_map(|it| self.add_with_settings(entry, it)).collect();
        Some(strategy).filter(|it| it.method != Method::Search)
    }
}
