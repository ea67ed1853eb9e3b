//! Says which entry each row is: one that the game has, or a new one with an id of its own.

use std::collections::{BTreeMap, BTreeSet, VecDeque};

use cardc_content::declare::{Kind, Shape};
use cardc_syntax::source::Node;
use indexmap::IndexMap;

use super::cell::{fold, is_id, quoted, slug, tidy};
use super::columns::Places;
use super::read::{Column, Table};
use super::written::{Entries, ID, Place, UPGRADE};
use super::{SheetError, value};

/// How many words of its text stand for a row that has no name.
const OPENING_WORDS: usize = 5;
/// How many entries of its name a changed row is compared with.
const REACH: usize = 64;

pub struct Identifier<'a> {
    pub table: &'a Table,
    pub places: &'a Places,
    pub kind: &'a Kind,
    pub entries: &'a Entries<'a>,
}

impl Identifier<'_> {
    /// An id for each row, no two alike.
    pub fn ids(&self) -> Result<Vec<String>, SheetError> {
        let mut ids = self.given()?;
        let mut namesakes: IndexMap<String, Vec<usize>> = IndexMap::new();
        for row in (0..ids.len()).filter(|&row| ids[row].is_none()) {
            namesakes
                .entry(fold(&self.title(|place| self.cell(row, place))))
                .or_default()
                .push(row);
        }
        self.match_by_name(&namesakes, &mut ids);
        self.coin(&namesakes, &mut ids);
        Ok(ids.into_iter().flatten().collect())
    }

    /// A cell as its entry would give it back, so that `1,5` is `1.5` and "yes" is `true`.
    fn cell(&self, row: usize, place: &Place) -> String {
        let column = self.places.pairs(self.table).find(|(_, other)| *other == place);
        let Some(cell) = column.map(|(column, _)| &column.cells[row]) else { return String::new() };
        let field = self.kind.fields.get(&place.key).filter(|_| !cell.is_empty());
        let read = field.and_then(|field| match field.shape {
            Shape::Rules(_) => Some(value::marked_up(&cell.text)),
            ref shape => value::of_cell(cell, shape).ok().as_ref().map(value::to_cell),
        });
        read.unwrap_or_else(|| cell.text.clone())
    }

    fn written(&self, id: &str, place: &Place) -> String {
        let written = self.entries.get(id).and_then(|entry| entry.value(place, self.kind));
        written.map(|written| tidy(&value::to_cell(&written))).unwrap_or_default()
    }

    /// The name, or with none, how the rules or else the first two values start.
    fn title(&self, text_at: impl Fn(&Place) -> String) -> String {
        let name = text_at(&Place::of("name"));
        if !name.is_empty() {
            return name;
        }
        let mut text = text_at(&Place::of("rules"));
        if text.is_empty() {
            let values = self.places.0.iter().flatten().map(text_at).filter(|v| !v.is_empty());
            text = values.take(2).collect::<Vec<_>>().join(" ");
        }
        text.split_whitespace().take(OPENING_WORDS).collect::<Vec<_>>().join(" ")
    }

    /// The ids in the id column. A former id stands for the entry that had it.
    fn given(&self) -> Result<Vec<Option<String>>, SheetError> {
        let Some(column) = self.places.column(ID, self.table) else {
            return Ok(vec![None; self.table.rows.len()]);
        };
        let renamed: BTreeMap<&str, &str> = self.former_ids().collect();
        let (mut ids, mut first_rows, mut faults) = (Vec::new(), BTreeMap::new(), Vec::new());
        for (cell, row) in column.cells.iter().zip(&self.table.rows) {
            let id = if is_id(&cell.text) { cell.text.clone() } else { slug(&cell.text) };
            let id = renamed.get(id.as_str()).map_or(id, |&current| current.to_owned());
            if let Some(first) = first_rows.insert(id.clone(), row).filter(|_| !id.is_empty()) {
                let id = quoted(&id);
                faults.push(format!(
                    "row {row}: row {first} has the id {id} too; change or clear one"
                ));
            }
            ids.push(Some(id).filter(|id| !id.is_empty()));
        }
        SheetError::unless_empty(faults).map(|()| ids)
    }

    fn former_ids(&self) -> impl Iterator<Item = (&str, &str)> {
        self.entries.iter().flat_map(|(&id, entry)| {
            let former = entry.node.get("formerly").map_or(&[][..], Node::items);
            former.iter().filter_map(move |former| Some((former.text()?, id)))
        })
    }

    fn match_by_name(&self, namesakes: &IndexMap<String, Vec<usize>>, ids: &mut [Option<String>]) {
        let claimed: BTreeSet<String> = ids.iter().flatten().cloned().collect();
        let mut by_title: BTreeMap<String, Vec<&str>> = BTreeMap::new();
        for &id in self.entries.keys().filter(|&&id| !claimed.contains(id)) {
            let title = fold(&self.title(|place| self.written(id, place)));
            by_title.entry(title).or_default().push(id);
        }
        for (title, rows) in namesakes {
            self.pair(rows, &by_title.remove(title).unwrap_or_default(), ids);
        }
        // An entry that states no name, or was renamed in its file, still has its id.
        let mut unmatched: BTreeSet<&str> = by_title.into_values().flatten().collect();
        for (title, rows) in namesakes {
            let id = slug(title);
            if let Some(&row) = rows.iter().find(|&&row| ids[row].is_none())
                && unmatched.remove(id.as_str())
            {
                ids[row] = Some(id);
            }
        }
    }

    /// Pairs rows and entries of one name: those that are the same, then those most alike.
    fn pair(&self, rows: &[usize], candidates: &[&str], ids: &mut [Option<String>]) {
        if let ([row], [id]) = (rows, candidates) {
            ids[*row] = Some((*id).to_owned());
            return;
        }
        let values = |text_at: &dyn Fn(&Place) -> String| -> Vec<String> {
            self.places.0.iter().flatten().map(|place| fold(&text_at(place))).collect()
        };
        let mut waiting: IndexMap<Vec<String>, VecDeque<&str>> = IndexMap::new();
        for &id in candidates {
            waiting.entry(values(&|place| self.written(id, place))).or_default().push_back(id);
        }
        let mut changed = Vec::new();
        for &row in rows.iter().filter(|_| !candidates.is_empty()) {
            let cells = values(&|place| self.cell(row, place));
            ids[row] = waiting.get_mut(&cells).and_then(VecDeque::pop_front).map(String::from);
            changed.extend(ids[row].is_none().then_some((row, cells)));
        }
        let left = waiting.iter().flat_map(|(cells, ids)| ids.iter().map(move |&id| (cells, id)));
        let mut left: Vec<_> = left.collect();
        for batch in changed.chunks(REACH) {
            while let Some((row, at)) = self.most_alike(batch, &left, ids) {
                ids[row] = Some(left.remove(at).1.to_owned());
            }
        }
    }

    /// The open row and the entry that agree on the kind's variants, and on the most besides.
    fn most_alike(
        &self,
        rows: &[(usize, Vec<String>)],
        entries: &[(&Vec<String>, &str)],
        ids: &[Option<String>],
    ) -> Option<(usize, usize)> {
        let likeness = |ours: &[String], theirs: &[String]| {
            let cells = self.places.0.iter().flatten().zip(ours.iter().zip(theirs));
            let shared = cells.filter(|(_, (ours, theirs))| ours == theirs).map(|(place, _)| place);
            let variants = shared.clone().filter(|place| self.kind.variants.contains(&place.key));
            std::cmp::Reverse((variants.count(), shared.count()))
        };
        let open = rows.iter().filter(|(row, _)| ids[*row].is_none());
        let pairs = open.flat_map(|(row, ours)| {
            let near = entries.iter().take(REACH).enumerate();
            near.map(move |(at, (theirs, _))| (likeness(ours, theirs), *row, at))
        });
        pairs.min().map(|(_, row, at)| (row, at))
    }

    /// Makes ids from names. Rows that share a name add their variant, or else a number.
    fn coin(&self, namesakes: &IndexMap<String, Vec<usize>>, ids: &mut [Option<String>]) {
        let upgraded = self.entries.iter().filter(|(_, entry)| entry.node.get(UPGRADE).is_some());
        let mut taken: BTreeSet<String> = upgraded.map(|(id, _)| format!("{id}_plus")).collect();
        taken.extend(self.entries.keys().map(|&id| id.to_owned()));
        taken.extend(self.former_ids().map(|(former, _)| former.to_owned()));
        taken.extend(ids.iter().flatten().cloned());
        let variant: Option<&Column> =
            self.kind.variants.first().and_then(|key| self.places.column(key, self.table));
        let mut counts: BTreeMap<String, usize> = BTreeMap::new();
        for (title, rows) in namesakes {
            for &row in rows {
                let variant = variant.filter(|_| rows.len() > 1).map(|c| slug(&c.cells[row].text));
                let name = Some(slug(title)).filter(|name| !name.is_empty());
                let mut base = name.unwrap_or_else(|| self.kind.name.clone());
                base.extend(variant.filter(|word| !word.is_empty()).map(|word| format!("_{word}")));
                let count = counts.entry(base.clone()).or_default();
                while ids[row].is_none() {
                    *count += 1;
                    let id = if *count == 1 { base.clone() } else { format!("{base}_{count}") };
                    ids[row] = taken.insert(id.clone()).then_some(id);
                }
            }
        }
    }
}
