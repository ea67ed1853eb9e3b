//! Decks for Tabletop Simulator: sheets of faces, their backs, and the saved object that joins them.

use cardc_model::Entry;
use indexmap::IndexMap;
use rayon::prelude::*;
use serde_json::{Map, Value, json};

use super::{Canvas, DrawResult, Renderer, View, check_count};

/// The most cards, copies included, in one saved object.
const MOST_CARDS: usize = 50_000;

const MOST_COLUMNS: usize = 10;
const MOST_ROWS: usize = 7;
/// It refuses a sheet of fewer columns or rows.
const FEWEST: usize = 2;
const SIDE: f32 = 4096.0;
/// Its number for a round card.
const CIRCLE: u8 = 4;

/// The height of a card at scale 1, in card coordinates, and in its own units with a gap.
const CARD_HEIGHT: f32 = 1050.0;
const PILE_SPACING: f32 = 5.0;

/// Cards of one size and one back, with their copies.
pub struct DeckImage<'a> {
    size: (f32, f32),
    is_round: bool,
    /// For each card, whether its front lies on its side.
    sideways: Vec<bool>,
    deck: Option<&'a Entry>,
    cards: Vec<(&'a Entry, usize)>,
}

/// Where it finds a sheet's two images.
pub struct Urls {
    pub faces: String,
    pub back: String,
}

impl<'a> DeckImage<'a> {
    pub fn plan(
        renderer: &Renderer,
        deck: Option<&'a Entry>,
        cards: &[(&'a Entry, usize)],
    ) -> DrawResult<Vec<Self>> {
        check_count(cards, deck, MOST_CARDS, "a saved object")?;
        let faces = renderer.faces;
        let cards = faces.pieces(cards, deck);
        let backs: Vec<_> = cards
            .par_iter()
            .map(|(entry, _)| (renderer.back_key(entry, deck), faces.is_round(entry)))
            .collect();
        let mut alike: IndexMap<_, Vec<_>> = IndexMap::new();
        for (card, back) in cards.iter().zip(backs).filter(|(card, _)| card.1 > 0) {
            alike.entry(back).or_default().push(*card);
        }
        let sheets = alike.values().flat_map(|cards| cards.chunks(MOST_COLUMNS * MOST_ROWS));
        Ok(sheets
            .map(|cards| Self {
                size: faces.stock(cards[0].0, deck),
                is_round: faces.is_round(cards[0].0),
                sideways: cards
                    .iter()
                    .map(|it| faces.size(it.0) != faces.stock(it.0, deck))
                    .collect(),
                deck,
                cards: cards.to_vec(),
            })
            .collect())
    }

    /// The columns and rows that let the cards be largest, and then leave fewest slots empty.
    fn grid(&self) -> (usize, usize) {
        let grids = (FEWEST..=MOST_COLUMNS)
            .map(|columns| (columns, self.cards.len().div_ceil(columns).max(FEWEST)));
        let rank = |&grid: &(usize, usize)| {
            (std::cmp::Reverse(self.view_of(grid).pixels(self.size)), grid.0 * grid.1)
        };
        grids
            .filter(|grid| grid.1 <= MOST_ROWS)
            .min_by_key(rank)
            .unwrap_or((MOST_COLUMNS, MOST_ROWS))
    }

    fn view_of(&self, (columns, rows): (usize, usize)) -> View {
        let fit = |cells: usize, side: f32| (SIDE / cells as f32).floor() / side;
        View::trimmed(fit(columns, self.size.0).min(fit(rows, self.size.1)).min(1.0))
    }

    pub fn faces(&self, renderer: &Renderer) -> DrawResult<Canvas> {
        let (columns, rows) = self.grid();
        let view = self.view_of((columns, rows));
        let (width, height) = view.pixels(self.size);
        let paste = |sheet: &mut Canvas, slot: usize, card: &Canvas| {
            sheet.paste(card, (slot % columns) as u32 * width, (slot / columns) as u32 * height, 0);
        };
        let entries: Vec<&Entry> = self.cards.iter().map(|card| card.0).collect();
        renderer.draw_all_onto(
            Canvas::new(width * columns as u32, height * rows as u32),
            &entries,
            |entry| renderer.front_on_stock(entry, self.deck, view),
            paste,
        )
    }

    pub fn back(&self, renderer: &Renderer) -> DrawResult<Canvas> {
        renderer.back(self.cards[0].0, self.deck, self.view_of((1, 1)))
    }

    fn custom_deck(&self, urls: &Urls) -> Value {
        let (columns, rows) = self.grid();
        let mut deck = json!({
            "FaceURL": urls.faces,
            "BackURL": urls.back,
            "NumWidth": columns,
            "NumHeight": rows,
            // Otherwise the last slot would be taken for the picture of a hidden card.
            "BackIsHidden": true,
            "UniqueBack": false,
        });
        if self.is_round {
            deck["Type"] = CIRCLE.into();
        }
        deck
    }
}

/// The saved object: one pile for each size of card, side by side.
pub fn saved_object(name: &str, sheets: &[(DeckImage, Urls)]) -> Value {
    let mut piles: IndexMap<[u32; 2], Vec<_>> = IndexMap::new();
    for ((sheet, urls), number) in sheets.iter().zip(1..) {
        let size = <[f32; 2]>::from(sheet.size).map(f32::to_bits);
        piles.entry(size).or_default().push((number, sheet, urls));
    }
    let piles =
        piles.values().enumerate().map(|(at, sheets)| pile(name, at as f32 * PILE_SPACING, sheets));
    json!({ "SaveName": name, "ObjectStates": piles.collect::<Vec<_>>() })
}

fn pile(name: &str, x: f32, sheets: &[(usize, &DeckImage, &Urls)]) -> Value {
    let scale = (f64::from(sheets[0].1.size.1 / CARD_HEIGHT) * 1000.0).round() / 1000.0;
    let face_down = json!({
        "posX": x, "posY": 1, "posZ": 0,
        "rotX": 0, "rotY": 180, "rotZ": 180,
        "scaleX": scale, "scaleY": 1, "scaleZ": scale,
    });
    let (mut images, mut cards) = (Map::new(), Vec::new());
    for &(number, sheet, urls) in sheets {
        let custom_deck = sheet.custom_deck(urls);
        for (slot, &(entry, copies)) in sheet.cards.iter().enumerate() {
            let rules: Vec<String> = entry.all_rules().map(|rules| rules.text.plain()).collect();
            let mut card = json!({
                "Name": "Card",
                "CardID": number * 100 + slot,
                "Nickname": entry.name(),
                "Description": rules.join("\n"),
                "GMNotes": entry.key(),
                "Transform": face_down,
                "CustomDeck": { number.to_string(): custom_deck },
            });
            if sheet.sideways[slot] {
                card["SidewaysCard"] = true.into();
            }
            cards.extend(std::iter::repeat_n(card, copies));
        }
        images.insert(number.to_string(), custom_deck);
    }
    // It has no decks of one card.
    if cards.len() == 1 {
        return cards.remove(0);
    }
    let ids: Vec<Value> = cards.iter().map(|card| card["CardID"].clone()).collect();
    let mut deck = json!({
        "Name": "DeckCustom",
        "Nickname": name,
        "Transform": face_down,
        "DeckIDs": ids,
        "CustomDeck": images,
    });
    deck["ContainedObjects"] = cards.into();
    deck
}
