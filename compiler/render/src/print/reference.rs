//! The reference sheet: the list of cards, and the statuses and keywords that they name.

use std::collections::BTreeSet;

use cardc_language::{Mark, Text, TextRun};
use cardc_layout::{Face, Layer, Rect};
use cardc_model::{Entry, Game, Value};
use cardc_syntax::diagnostic::wording;

use super::context::PrintContext;
use super::page::{LineStyle, Page, PlacedFace, Placement};
use super::setup::{MM, Orientation};
use super::words::say;
use super::{PrintJob, short_stamp};
use crate::raster::caption::{self, TextStyle};

const MARGIN: f32 = 16.0 * MM;
const GUTTER: f32 = 10.0 * MM;
/// Where the columns start, below the title.
const TOP: f32 = 36.0 * MM;
const ROW: f32 = 4.9 * MM;

const TITLE: TextStyle = TextStyle { size: 84.0, bold: true, ..TextStyle::PLAIN };
const HEADING: TextStyle = TextStyle { size: 42.0, bold: true, ..TextStyle::PLAIN };
const BODY: TextStyle = TextStyle { size: 37.0, ..TextStyle::PLAIN };
const QUIET: TextStyle = TextStyle { size: 32.0, grey: 100, ..TextStyle::PLAIN };

/// Something that is never split between columns.
struct Block {
    layers: Vec<Layer>,
    height: f32,
    is_heading: bool,
}

pub fn pages<'a>(context: &PrintContext, job: &PrintJob) -> Vec<Page<'a>> {
    let size = context.setup.paper.size(Orientation::Portrait);
    let column = ReferenceColumn { context, width: (size.0 - 2.0 * MARGIN - GUTTER) / 2.0 };
    let mut blocks = column.pull_list(job);
    blocks.extend(column.card_list(job));
    let named = named(context.game, job);
    for (kind, heading) in [("status", "Statuses"), ("keyword", "Keywords")] {
        let entries = named
            .iter()
            .filter(|key| key.0 == kind)
            .filter_map(|key| context.game.entry(kind, key.1));
        blocks.extend(column.section(
            context.game.printed(heading),
            entries.map(|entry| column.definition(entry)).collect(),
        ));
    }

    let mut pages = flow(blocks, size, column.width);
    let total = pages.len();
    for (page, number) in pages.iter_mut().zip(1..) {
        let line = |text: &str, top: f32, style: TextStyle| {
            let area = Rect {
                x: MARGIN,
                y: top * MM,
                width: size.0 - 2.0 * MARGIN,
                height: style.size * 1.5,
            };
            caption::line(context.faces, text, area, style)
        };
        let about =
            format!("{} · {}", context.edition(), counted(context.game, "", job.copies(), "card"));
        page.write(line(&job.title, 14.0, TITLE));
        page.write(line(
            &format!(
                "{about} · {}",
                say(context.game, "Reference {n} of {n2}", &[&number, &total])
            ),
            25.0,
            QUIET,
        ));
    }
    pages
}

fn counted(game: &Game, before: &str, count: usize, noun: &str) -> String {
    let source = format!("{before}{{n}} {noun}s");
    match game.printed(&source) {
        said if said == source => format!("{before}{}", wording::count(count, noun)),
        said => said.replace("{n}", &count.to_string()),
    }
}

/// Fills two columns a page, from the top.
fn flow<'a>(blocks: Vec<Block>, size: (f32, f32), width: f32) -> Vec<Page<'a>> {
    let mut pages = Vec::new();
    let (mut column, mut y) = (0, TOP);
    // What one column could hold is shared between the two, at a heading.
    let whole: f32 = blocks.iter().map(|block| block.height).sum();
    let middle = if whole < size.1 - MARGIN - TOP { TOP + whole / 3.0 } else { f32::INFINITY };
    let mut blocks = blocks.into_iter().peekable();
    while let Some(Block { layers, height, is_heading }) = blocks.next() {
        let kept_with = blocks.peek().filter(|_| is_heading).map_or(0.0, |next| next.height);
        if is_heading && y > TOP {
            y += ROW;
        }
        let is_full = y > TOP + 2.0 * ROW && y + height + kept_with > size.1 - MARGIN;
        if is_full || (is_heading && column == 0 && y > middle) {
            (column, y) = (column + 1, TOP);
        }
        pages.resize_with(column / 2 + 1, || Page::blank(size));
        let (page, x) = (&mut pages[column / 2], MARGIN + (column % 2) as f32 * (width + GUTTER));
        let caption = PlacedFace::caption(Face { width, height, layers }, Placement::upright(x, y));
        page.faces.push(PlacedFace { bleed: MM, ..caption });
        y += height;
        if is_heading {
            page.strokes
                .push(LineStyle::FINE.draw([[(x, y - 1.2 * MM), (x + width, y - 1.2 * MM)]]));
        }
    }
    pages
}

struct ReferenceColumn<'a> {
    context: &'a PrintContext<'a>,
    width: f32,
}

impl ReferenceColumn<'_> {
    fn pull_list(&self, job: &PrintJob) -> Vec<Block> {
        let rows = job.pull.iter().map(|(old, reason)| {
            self.row(old.copies, &old.name, self.context.game.printed(reason.words()))
        });
        self.section(self.context.game.printed("Take out of the sleeves"), rows.collect())
    }

    fn card_list(&self, job: &PrintJob) -> Vec<Block> {
        let sections = self.context.game.kinds.values().flat_map(|kind| {
            let cards =
                job.cards.iter().filter(|card| card.entry.kind == kind.name && card.copies > 0);
            let rows = cards.clone().map(|card| {
                self.row(
                    card.copies,
                    &card.entry.name(),
                    short_stamp(&self.context.faces.stamp(card.entry)),
                )
            });
            let copies: usize = cards.map(|card| card.copies).sum();
            self.section(
                &format!("{} ({copies})", self.context.game.printed(&kind.label)),
                rows.collect(),
            )
        });
        sections.collect()
    }

    /// `blocks` under a heading, or nothing if there are none.
    fn section(&self, heading: &str, mut blocks: Vec<Block>) -> Vec<Block> {
        if !blocks.is_empty() {
            let layers = self.cell(heading, 0.0, self.width, HEADING);
            blocks.insert(0, Block { layers, height: ROW + 2.0 * MM, is_heading: true });
        }
        blocks
    }

    fn row(&self, copies: usize, name: &str, note: &str) -> Block {
        let split = self.width - 19.0 * MM;
        let cells = [
            self.cell(&format!("{copies} ×"), 0.0, 8.0 * MM, BODY.right()),
            self.cell(name, 10.0 * MM, split, BODY),
            self.cell(note, split, self.width, QUIET.right()),
        ];
        Block { layers: cells.concat(), height: ROW, is_heading: false }
    }

    fn cell(&self, text: &str, from: f32, to: f32, style: TextStyle) -> Vec<Layer> {
        caption::line(
            self.context.faces,
            text,
            Rect { x: from, y: 0.0, width: to - from, height: ROW },
            style,
        )
    }

    fn definition(&self, entry: &Entry) -> Block {
        let plain = |text: String| TextRun { text, ..TextRun::default() };
        let mut runs = Vec::new();
        let icon = entry.text("icon").unwrap_or(&entry.id);
        if self.context.game.icons.contains_key(icon) {
            let mark = Some(Mark::Icon(icon.to_owned()));
            runs.extend([TextRun { mark, ..plain(format!("{{{icon}}}")) }, plain(" ".to_owned())]);
        }
        runs.push(TextRun { bold: true, ..plain(entry.name()) });
        if let Some(cap) = entry.number("cap") {
            let unit = if entry.text("stacking") == Some("duration") { "turn" } else { "stack" };
            runs.push(TextRun {
                italic: true,
                ..plain(format!("  {}", counted(self.context.game, "up to ", cap as usize, unit)))
            });
        }
        if let Some(meaning) = meaning(entry) {
            runs.push(plain("\n".to_owned()));
            runs.extend(meaning.runs.iter().cloned());
        }
        let (layers, height) =
            caption::paragraph(self.context.faces, &runs, (0.0, 0.8 * MM), self.width, BODY);
        Block { layers, height: height + 2.2 * MM, is_heading: false }
    }
}

/// What a status or keyword does: its reminder, or else its rules.
fn meaning(entry: &Entry) -> Option<&Text> {
    ["reminder", "rules"].into_iter().find_map(|field| text_of(entry.get(field)?))
}

fn text_of(value: &Value) -> Option<&Text> {
    if let Value::Rules(rules) = value {
        return Some(&rules.text);
    }
    if let Value::Text(text) = value { Some(text) } else { None }
}

/// The kind and id of every status and keyword that the job's cards name, and that those name.
fn named<'a>(game: &'a Game, job: &PrintJob<'a>) -> BTreeSet<(&'static str, &'a str)> {
    let mut found = BTreeSet::new();
    let mut unread: Vec<&Entry> =
        job.cards.iter().filter(|card| card.copies > 0).map(|card| card.entry).collect();
    while let Some(entry) = unread.pop() {
        for key in mentions(game, entry) {
            if found.insert(key) {
                unread.extend(game.entry(key.0, key.1));
            }
        }
    }
    found
}

fn mentions<'a>(game: &'a Game, entry: &'a Entry) -> Vec<(&'static str, &'a str)> {
    let mut mentions = Vec::new();
    let mut visit = |value: &'a Value| {
        if let Value::Ref { kind, id } = value {
            mentions.extend(
                ["status", "keyword"].into_iter().find(|it| it == kind).zip(Some(id.as_str())),
            );
        }
        let marks = text_of(value)
            .into_iter()
            .flat_map(|text| &text.runs)
            .filter_map(|run| run.mark.as_ref());
        mentions.extend(marks.filter_map(|mark| match mark {
            Mark::Status(id) => Some(("status", id.as_str())),
            Mark::Keyword(id) => Some(("keyword", id.as_str())),
            Mark::Icon(_) => None,
        }));
    };
    for field in entry.with_parts().into_iter().flat_map(|part| part.fields.values()) {
        field.value.visit(&mut visit);
    }
    let declared = game.kinds.get(&entry.kind).into_iter().flat_map(|kind| &kind.fields);
    let starting =
        declared.filter(|(name, _)| entry.number(name).is_some_and(|stacks| stacks > 0.0));
    mentions.extend(
        starting.filter_map(|(_, field)| Some(("status", field.status.as_ref()?.as_str()))),
    );
    mentions
}
