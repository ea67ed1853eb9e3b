//! PDFs to print and cut out.

mod press;
mod printer;
mod since;

use std::ffi::OsStr;
use std::path::PathBuf;

use cardc_layout::{Key, digest};
use cardc_render::print::{
    Backs, Bleed, Cut, Offset, Orientation, Paper, PdfWriter, PrintJob, Printed, Setup, say,
};
use cardc_render::raster::Dpi;
use cardc_syntax::diagnostic::wording;
use clap::builder::{PossibleValue, TypedValueParser};
use rayon::prelude::*;

use self::press::PressOptions;
use self::printer::Printer;
use super::selection::{self, Selection, deck_stem};
use crate::Error;
use crate::export::{Context, Exporter, Needs};
use crate::output::Output;
use crate::validation::CompiledGame;

#[derive(Debug, Default, clap::Args)]
pub struct Pdfs {
    /// Print this deck, with its copies [default: every face, and each deck]
    #[arg(long, value_name = "ID")]
    deck: Option<String>,
    /// Print only this entry (card.jab) or this kind (relic); can be repeated
    #[arg(long, value_name = "ENTRY")]
    only: Vec<String>,
    /// Take only what this expansion or mod adds to its bases, or changes
    #[arg(long)]
    own: bool,
    /// Print what is new or changed since this pack, and list the cards to pull
    #[arg(long, value_name = "OLD.cpak")]
    since: Option<PathBuf>,
    /// The size of the paper: a name, or its sides, as in 320x450mm or 11x17in
    #[arg(long, default_value = "a4", value_parser = PaperParser)]
    paper: Paper,
    /// How to print the backs
    #[arg(long, value_enum, default_value_t)]
    backs: Backs,
    /// What to cut along
    #[arg(long, value_enum, default_value_t)]
    cut: Cut,
    /// Print bleed round each card: 1/8 in, or this many millimetres
    #[arg(long, value_name = "MM", num_args = 0..=1, require_equals = true, default_missing_value = "3.175")]
    bleed: Option<Bleed>,
    /// The most pixels to the inch in pictures, up to 1200 [default: 300]
    #[arg(long)]
    dpi: Option<Dpi>,
    /// Use the template's own colours, and not the light theme that saves ink
    #[arg(long)]
    full_color: bool,
    /// End with a list of the cards, and of the statuses and keywords that they name
    #[arg(long)]
    reference: bool,
    /// For a print shop: one card a page, in full colour, with its TrimBox and BleedBox
    #[arg(long, conflicts_with_all = ["paper", "cut", "reference", "calibrate", "offset"])]
    shop: bool,
    /// With --shop: add crop marks outside the bleed
    #[arg(long, requires = "shop")]
    crop_marks: bool,
    #[command(flatten)]
    press: PressOptions,
    /// Print a tuck box that holds the deck, in place of its cards
    #[arg(long = "box", requires = "deck", conflicts_with_all = ["shop", "only", "since", "calibrate", "reference", "backs", "bleed", "cut"])]
    tuck_box: bool,
    /// With --box: how thick one card is, in millimetres [default: 0.32; 0.6 suits sleeves]
    #[arg(long, value_name = "MM", requires = "tuck_box", value_parser = thickness)]
    thickness: Option<f32>,
    /// Print a two-sided sheet that measures how far the printer's backs drift
    #[arg(long, conflicts_with_all = ["since", "reference"])]
    calibrate: bool,
    /// Move the backs by this many millimetres, right and down [default: the saved offset]
    #[arg(long, value_name = "X,Y", allow_hyphen_values = true)]
    offset: Option<Offset>,
    /// Save --offset for later prints of any game
    #[arg(long, requires = "offset")]
    save_offset: bool,
}

/// Takes any size, and offers the named ones.
#[derive(Clone)]
struct PaperParser;

impl TypedValueParser for PaperParser {
    type Value = Paper;

    fn parse_ref(
        &self,
        command: &clap::Command,
        arg: Option<&clap::Arg>,
        value: &OsStr,
    ) -> Result<Paper, clap::Error> {
        str::parse::<Paper>.parse_ref(command, arg, value)
    }

    fn possible_values(&self) -> Option<Box<dyn Iterator<Item = PossibleValue> + '_>> {
        Some(Box::new(["a4", "letter", "a3"].into_iter().map(PossibleValue::new)))
    }
}

/// Of playing-card stock, in millimetres.
const USUAL_THICKNESS: f32 = 0.32;

fn thickness(text: &str) -> Result<f32, &'static str> {
    text.parse()
        .ok()
        .filter(|it| (0.05..=5.0).contains(it))
        .ok_or("give millimetres from 0.05 to 5")
}

impl Exporter for Pdfs {
    fn needs(&self) -> Result<Needs, Error> {
        Ok(Needs::Faces(Some(self.setup()?.theme()).filter(|_| self.is_whole())))
    }

    fn write(
        &self,
        &Context { compiled, output, monitor, .. }: &Context<'_>,
    ) -> Result<Vec<String>, Error> {
        let (press, jobs) = (self.press.load()?, self.jobs(compiled)?);
        let writer = PdfWriter { press: press.as_ref(), ..self.writer(compiled)? };
        if let Some((stem, job)) = jobs.first().filter(|_| self.tuck_box) {
            let printed = writer.tuck_box(job, self.thickness.unwrap_or(USUAL_THICKNESS))?;
            let printed = printed
                .ok_or_else(|| Error::Request(format!("--box: \"{}\" has no cards", job.title)))?;
            let what = format!("a box for {}", wording::count(job.copies(), "card"));
            return Ok(vec![put(output, &format!("{stem}-box"), &what, &printed, None)?]);
        }
        let copies = jobs.iter().fold(0, |sum: usize, (_, job)| sum.saturating_add(job.copies()));
        let progress = monitor.start("printing cards", copies);
        if self.calibrate {
            let printed = writer.calibration(orientation(&writer, &jobs))?;
            return Ok(vec![put(output, "calibration", "a calibration sheet", &printed, None)?]);
        }
        let staged = jobs.par_iter().map(|(stem, job)| {
            // With no cards there is no file, and one from an earlier run would mislead.
            output.sweep(&file(stem));
            // With `--since` or `--profile`, a job also hangs on a file outside the game.
            let key = compiled
                .faces
                .game_key()
                .filter(|_| self.since.is_none() && self.press.profile.is_none());
            let key = key.and_then(|game| digest(&(game, format!("{self:?} {:?}", writer.setup))));
            let line = if let Some(what) = output.reuse(&file(stem), key) {
                progress.advance(job.copies());
                Some(format!("kept {what}: {}", output.path(&file(stem)).display()))
            } else {
                let cards = wording::count(job.copies(), "card");
                let printed = writer.print(job, &|cards| progress.advance(cards))?;
                printed.map(|printed| put(output, stem, &cards, &printed, key)).transpose()?
            };
            Ok(match self.since {
                Some(_) => line.into_iter().chain(since::report(job)).collect(),
                None => vec![line.unwrap_or_else(|| {
                    format!("nothing to print for \"{}\": it has no cards", job.title)
                })],
            })
        });
        let lines: Vec<Vec<String>> = Error::gather(staged.collect())?;
        if self.is_whole() {
            output.sweep("print/");
        }
        Ok(lines.concat())
    }
}

/// Which way up the first sheet is.
fn orientation(writer: &PdfWriter, jobs: &[(String, PrintJob)]) -> Orientation {
    jobs.first().map_or(Orientation::Portrait, |(_, job)| writer.orientation(job))
}

fn is_printed_here(pdf: &[u8]) -> bool {
    memchr::memmem::find(pdf, b"/Creator(cardc)").is_some()
}

fn file(stem: &str) -> String {
    format!("print/{stem}.pdf")
}

fn put(
    output: &Output,
    stem: &str,
    what: &str,
    printed: &Printed,
    key: Option<Key>,
) -> Result<String, Error> {
    let what = format!("{what} on {}", wording::count(printed.pages, "page"));
    output.put_made(&file(stem), &printed.pdf, &is_printed_here, key, &what)?;
    Ok(format!("printed {what}: {}", output.path(&file(stem)).display()))
}

impl Pdfs {
    /// Saves the offset for later prints, if that was asked for, and says where.
    pub fn save_offset(&self, compiled: &CompiledGame) -> Result<Option<String>, Error> {
        let saving = self.offset.filter(|_| self.save_offset).zip(self.backs()?.edge());
        let Some((offset, edge)) = saving else { return Ok(None) };
        let orientation = orientation(&self.writer(compiled)?, &self.jobs(compiled)?);
        let path = Printer::load()?.save(edge, orientation, offset)?;
        let pages = format!("{} pages that flip on the {edge} edge", orientation.name());
        Ok(Some(format!("saved the offset {offset} for {pages}: {}", path.display())))
    }

    fn writer<'a>(&self, compiled: &'a CompiledGame) -> Result<PdfWriter<'a>, Error> {
        let CompiledGame { game, faces, files, .. } = compiled;
        Ok(PdfWriter { game, faces, files: &**files, setup: self.setup()?, press: None })
    }

    fn is_whole(&self) -> bool {
        self.deck.is_none() && self.only.is_empty() && !self.own && self.since.is_none()
    }

    /// Each PDF's name, and what goes into it.
    fn jobs<'a>(&self, compiled: &'a CompiledGame) -> Result<Vec<(String, PrintJob<'a>)>, Error> {
        let game = &*compiled.game;
        let of_deck = |deck| (deck_stem(deck), PrintJob::deck(game, deck));
        let everything = || ("all".to_owned(), PrintJob::everything(game));
        if self.is_whole() {
            return Ok([everything()]
                .into_iter()
                .chain(game.all("deck").iter().map(of_deck))
                .collect());
        }
        let deck = self.deck.as_deref().map(|name| selection::deck(game, name)).transpose()?;
        let (mut stem, mut job) = deck.map_or_else(everything, of_deck);
        let selection = Selection::new(compiled, &self.only, self.own)?;
        if !selection.is_everything() {
            job.cards.retain(|card| selection.holds(&card.entry.key()));
            job.title = match deck {
                Some(deck) => format!("{}, {}", deck.name(), say(game, "selection", &[])),
                None => say(game, "Selection", &[]),
            };
            stem = "selection".to_owned();
        }
        if let Some(path) = &self.since {
            (stem, job) = ("changes".to_owned(), since::narrow(job, compiled, path, &selection)?);
        }
        Ok(vec![(stem, job)])
    }

    /// Calibrating is two-sided by its nature, and most printers flip on the long edge.
    fn backs(&self) -> Result<Backs, Error> {
        let backs =
            if self.calibrate && self.backs == Backs::None { Backs::LongEdge } else { self.backs };
        if backs.edge().is_none() && (self.calibrate || self.offset.is_some()) {
            let option = if self.calibrate { "--calibrate" } else { "--offset" };
            let cure = "give `--backs long-edge` or `--backs short-edge`";
            return Err(Error::Request(format!("{option} is for two-sided printing: {cure}")));
        }
        Ok(backs)
    }

    fn setup(&self) -> Result<Setup, Error> {
        let Self { paper, cut, bleed, full_color, shop, crop_marks, reference, .. } = *self;
        let backs = self.backs()?;
        let [portrait_offset, landscape_offset] =
            match (self.offset, backs.edge().filter(|_| !shop)) {
                (None, Some(edge)) => {
                    let printer = Printer::load()?;
                    [Orientation::Portrait, Orientation::Landscape]
                        .map(|way| printer.offset(edge, way))
                }
                (given, _) => [given.unwrap_or_default(); 2],
            };
        Ok(Setup {
            paper,
            backs,
            cut,
            bleed,
            dpi: self.dpi.unwrap_or_default(),
            full_color,
            shop,
            crop_marks,
            reference,
            portrait_offset,
            landscape_offset,
        })
    }
}
