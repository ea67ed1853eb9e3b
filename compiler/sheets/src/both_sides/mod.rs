//! A seeded property test: whatever is edited in a sheet and in its game, over several imports, no
//! value and no comment is lost. `CARDC_SEED` picks other cases.

mod game;
mod random;
mod sheet;

use std::collections::BTreeMap;

use game::{COLUMNS, TestGame};
use random::Random;
use sheet::{SheetStyle, TestSheet};

use crate::{MergeSide, SheetError};

const CASES: u64 = 12;
const ROUNDS: usize = 3;

/// The cells of each card, by its number and column. Empty ones are left out.
type Cards = BTreeMap<usize, BTreeMap<&'static str, String>>;

/// What a merge should give, worked out from the values themselves.
#[derive(Default)]
struct Expected {
    cards: Cards,
    /// For each conflict, the values that its message has to show.
    conflicts: Vec<Vec<String>>,
}

fn expected(base: &Cards, game: &Cards, sheet: &TestSheet, prefer: MergeSide) -> Expected {
    let mut expected = Expected { cards: game.clone(), ..Expected::default() };
    for (number, row) in sheet.cards() {
        let was = base.get(&number).cloned().unwrap_or_default();
        let edited = sheet.columns().filter(|column| row.get(column) != was.get(column));
        let edited: Vec<&str> = edited.collect();
        let Some(card) = expected.cards.get_mut(&number) else {
            let is_deleted = base.contains_key(&number);
            expected.conflicts.extend((is_deleted && !edited.is_empty()).then(Vec::new));
            if !is_deleted || (!edited.is_empty() && prefer == MergeSide::Sheet) {
                expected.cards.insert(number, row);
            }
            continue;
        };
        for column in edited {
            let (ours, theirs) = (card.get(column), row.get(column));
            if ours != theirs && ours != was.get(column) {
                let words = [ours, theirs].into_iter().flatten().flat_map(|text| text.split(", "));
                expected.conflicts.push(words.map(String::from).collect());
                if prefer == MergeSide::Game {
                    continue;
                }
            }
            match theirs {
                Some(value) => card.insert(column, value.clone()),
                None => card.remove(column),
            };
        }
    }
    expected
}

/// Returns how many conflicts there were.
fn run_case(random: &mut Random, style: SheetStyle) -> usize {
    let mut game = TestGame::random(random);
    let mut sheet = TestSheet::of(&game, style, random);
    let (mut base, mut conflicts) = (game.cards(), 0);
    if style != SheetStyle::Export {
        // Only an import gives a designer's own sheet a base.
        game.import(&sheet.saved(), None).unwrap();
    }
    for _ in 0..ROUNDS {
        sheet.edit(random);
        game.edit(&sheet.cards(), random);
        let (saved, before) = (sheet.saved(), game.cards());
        let mut prefer = *random.pick(&[MergeSide::Sheet, MergeSide::Game]);
        let shown = match game.import(&saved, None) {
            Ok(()) => Vec::new(),
            Err(SheetError::Conflicts(shown)) => shown,
            Err(fault) => panic!("{fault:?}\n{}", game.text()),
        };
        // Emptying a cell again may be taken for another copy of the export, which is asked about.
        let (asked, shown): (Vec<_>, Vec<_>) = shown.iter().partition(|s| s.contains("earlier"));
        if !asked.is_empty() {
            prefer = MergeSide::Sheet;
        }
        let expected = expected(&base, &before, &sheet, prefer);
        assert_eq!(shown.len(), expected.conflicts.len(), "{shown:#?}\n{}", game.text());
        for values in &expected.conflicts {
            assert!(shown.iter().any(|s| values.iter().all(|v| s.contains(v))), "{values:?}");
        }
        if !shown.is_empty() || !asked.is_empty() {
            game.import(&saved, Some(prefer)).unwrap();
        }
        assert_eq!(game.cards(), expected.cards, "{}", game.text());
        game.assert_comments();

        let once = game.text();
        game.import(&saved, None).unwrap();
        assert_eq!(game.text(), once);
        base.extend(sheet.cards());
        conflicts += shown.len();
    }
    conflicts
}

#[test]
fn edits_on_both_sides_lose_nothing() {
    cardc_testing::provide_shipped_files();
    let seed: u64 = std::env::var("CARDC_SEED").map_or(1, |seed| seed.parse().unwrap());
    let styles =
        [SheetStyle::Export, SheetStyle::Own, SheetStyle::Export, SheetStyle::OwnWithoutIds];
    let cases = (0..CASES).zip(styles.into_iter().cycle());
    let conflicts = cases.map(|(case, style)| run_case(&mut Random::new(seed, case), style));
    assert!(conflicts.sum::<usize>() > COLUMNS.len());
}
