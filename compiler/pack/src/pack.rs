//! A whole pack, opened.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use crate::link::Linker;
use crate::{Entry, Error, Game, Map, Types, Value, decode};

/// One game's content: the payload of a cardc pack, and of its JSON twin.
#[derive(Debug, Clone, PartialEq, Serialize)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
pub struct Pack {
    /// Which game this is.
    game: Game,
    /// The declarations that the entries follow.
    types: Types,
    /// By kind and then by id, both sorted. A kind with no entries is left out.
    entries: Map<Map<Entry>>,
    /// By kind and then by former id, the position of its entry.
    #[serde(skip)]
    renamed: BTreeMap<String, BTreeMap<String, usize>>,
}

/// The payload, before its `types` have told rules and parts from other maps and lists.
#[derive(Deserialize)]
struct Unlinked {
    game: Game,
    types: Types,
    entries: Map<Map<Map<Value>>>,
}

impl Pack {
    /// Verifies a pack and reads all of it.
    pub fn from_bytes(bytes: &[u8]) -> Result<Self, Error> {
        let Unlinked { game, types, entries } = decode(bytes)?;
        let entries = Linker::new(&types).entries(entries)?;
        let former_ids = |entries: &Map<Entry>| {
            let pairs = entries.values().enumerate().flat_map(|(position, entry)| {
                entry.formerly.iter().map(move |former| (former.clone(), position))
            });
            pairs.collect()
        };
        let renamed = entries.iter().map(|(kind, all)| (kind.into(), former_ids(all))).collect();
        Ok(Self { game, types, entries, renamed })
    }

    /// Which game this is.
    pub fn game(&self) -> &Game {
        &self.game
    }

    /// The declarations that the entries follow.
    pub fn types(&self) -> &Types {
        &self.types
    }

    /// The entry that has this id, or used to have it.
    pub fn entry(&self, kind: &str, id: &str) -> Option<&Entry> {
        let all = self.entries.get(kind)?;
        all.get(id).or_else(|| Some(all.0.get_index(*self.renamed.get(kind)?.get(id)?)?.1))
    }

    /// As [`entry`](Self::entry), by `kind.id`.
    pub fn find(&self, key: &str) -> Option<&Entry> {
        key.split_once('.').and_then(|(kind, id)| self.entry(kind, id))
    }

    /// The entry that a reference leads to: an id of `kind`, or any `kind.id`.
    ///
    /// ```
    /// # let pack = cardc_pack::Pack::from_bytes(include_bytes!("../examples/duel.cpak"))?;
    /// let deck = pack.find("deck.starter").ok_or("no deck")?;
    /// for (reference, copies) in deck.get("cards").pairs() {
    ///     let card = pack.follow("card", reference).ok_or("no card")?;
    ///     assert_eq!((card.name.as_str(), copies.as_i64()), ("Jab", Some(4)));
    /// }
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn follow(&self, kind: &str, reference: &str) -> Option<&Entry> {
        self.find(reference).or_else(|| self.entry(kind, reference))
    }

    /// The entries of one kind, sorted by id.
    pub fn all(&self, kind: &str) -> impl Iterator<Item = &Entry> + use<'_> {
        self.entries.get(kind).into_iter().flat_map(Map::values)
    }

    /// Every entry, sorted by kind and then by id.
    pub fn entries(&self) -> impl Iterator<Item = &Entry> {
        self.entries.values().flat_map(Map::values)
    }
}

#[cfg(test)]
mod tests {
    use serde_json::{Value as Json, json};

    use super::*;
    use crate::{Shape, encode};

    fn edited(edit: impl FnOnce(&mut Json)) -> Result<Pack, Error> {
        let mut payload = decode(include_bytes!("../examples/duel.cpak")).unwrap();
        edit(&mut payload);
        Pack::from_bytes(&encode(&payload).unwrap())
    }

    #[test]
    fn what_a_later_cardc_adds_is_passed_over() {
        let pack = edited(|payload| {
            payload["index"] = json!([1]);
            payload["game"]["locale"] = json!("en");
            payload["types"]["kinds"]["card"]["fields"]["tint"] = json!({ "type": "color" });
            let jab = &mut payload["entries"]["card"]["jab"];
            jab["tint"] = json!([255, 0, 0]);
            jab["_meta"]["thumbnail"] = json!("jab.webp");
            jab["rules"]["effects"][0]["_cached"] = json!({ "hits": true });
        })
        .unwrap();
        let card = pack.types().kinds.get("card").unwrap();
        assert_eq!(card.fields.get("tint").unwrap().shape, Shape::Unknown);
        let jab = pack.find("card.jab").unwrap();
        assert_eq!(jab.get("tint").items().len(), 3);
        assert_eq!(jab.rules(), edited(|_| ()).unwrap().find("card.jab").unwrap().rules());
    }

    #[test]
    fn rules_that_are_no_rules_name_their_entry() {
        for wrong in [json!("Deal 6."), json!({ "text": "", "runs": [], "effects": [true] })] {
            let error = edited(|payload| payload["entries"]["card"]["jab"]["rules"] = wrong);
            assert!(matches!(error, Err(Error::Mismatch(why)) if why.starts_with("card.jab")));
        }
    }

    #[test]
    fn an_id_in_use_wins_over_a_former_one() {
        let pack = edited(|payload| {
            payload["entries"]["card"]["poke"] = json!({ "id": "poke", "name": "Poke" });
        });
        assert_eq!(pack.unwrap().entry("card", "poke").unwrap().name, "Poke");
    }

    #[test]
    fn a_parameter_is_found_under_its_slots_name() {
        let pack = edited(|payload| {
            payload["types"]["phrases"]["damage"]["slots"]["amount"]["param"] = json!("size");
        })
        .unwrap();
        let damage = pack.find("card.jab").unwrap().rules().unwrap().ops().next().unwrap();
        assert_eq!(damage.param("size").unwrap().as_f64(), Some(6.0));
        assert_eq!(damage.param("amount"), None);
    }
}
