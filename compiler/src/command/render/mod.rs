//! `cardc render`.

mod backs;
mod sheets;
mod tabletop;

use rayon::prelude::*;

use super::Failure;
use super::compile::{Built, Run, Target};
use super::output::{Output, file_stem};
use super::selection::Selection;
use super::verdict::Scope;
use crate::diagnostic::wording;
use crate::model::Entry;
use crate::raster::{Canvas, Format, Preset, Studio, View, proof};

#[derive(Debug, clap::Args)]
pub struct Args {
    #[command(flatten)]
    target: Target,
    #[command(flatten)]
    options: Options,
}

#[derive(Debug, Default, clap::Args)]
pub struct Options {
    /// Draw only this entry (card.jab) or this kind (relic); can be repeated
    #[arg(long, value_name = "ENTRY")]
    only: Vec<String>,
    /// The size to draw at; can be repeated [default: print]
    #[arg(long, value_delimiter = ',')]
    preset: Vec<Preset>,
    /// The images' file format
    #[arg(long, value_enum, default_value_t)]
    format: Format,
    /// Also draw each different back, into backs/
    #[arg(long)]
    backs: bool,
    /// Draw proofs, with the trim and the safe zone marked, into proofs/ in place of images/
    #[arg(long)]
    proof: bool,
    /// Also make contact sheets, and atlases with a JSON index, in sheets/
    #[arg(long)]
    sheets: bool,
    /// Also make sheets and saved objects for Tabletop Simulator, in tts/
    #[arg(long)]
    tts: bool,
    /// Where the images in tts/ will be served from [default: this disk]
    #[arg(long, value_name = "URL", requires = "tts")]
    tts_url: Option<String>,
}

/// One run's drawing: what to draw, what with, and where to.
struct Render<'a> {
    options: &'a Options,
    studio: Studio<'a>,
    output: &'a Output,
    entries: Vec<&'a Entry>,
    /// Whether all entries are drawn, so that any other image is stale.
    is_whole: bool,
}

pub fn run(Args { target, options }: &Args) -> Result<(), Failure> {
    let run = Run::of_path(target.game.as_deref(), Scope::default())?;
    run.draw(target, |built, output| stage(built, output, options))
}

pub fn stage(built: &Built, output: &Output, options: &Options) -> Result<Vec<String>, Failure> {
    let selection = Selection::new(&built.game, &options.only)?;
    let entries = built.game.faced().map(|(_, entry)| entry);
    let render = Render {
        options,
        studio: Studio::new(&built.game, &built.faces, &*built.files),
        output,
        entries: entries.filter(|entry| selection.holds(&entry.key())).collect(),
        is_whole: selection.is_everything(),
    };
    let mut lines = Vec::new();
    for preset in options.presets() {
        lines.push(render.fronts(preset)?);
        lines.extend(options.backs.then(|| backs::stage(&render, preset)).transpose()?);
        lines.extend(options.sheets.then(|| sheets::atlases(&render, preset)).transpose()?);
    }
    lines.extend(options.sheets.then(|| sheets::contacts(&render)).transpose()?);
    lines.extend(options.tts.then(|| tabletop::stage(&render)).transpose()?);
    Ok(lines)
}

impl Options {
    fn presets(&self) -> Vec<Preset> {
        let mut presets = self.preset.clone();
        presets.sort();
        presets.dedup();
        if presets.is_empty() { vec![Preset::Print] } else { presets }
    }
}

impl Render<'_> {
    fn fronts(&self, preset: Preset) -> Result<String, Failure> {
        let (root, noun) =
            if self.options.proof { ("proofs", "proof") } else { ("images", "face") };
        let folder = format!("{root}/{}", preset.name());
        let view = if self.options.proof { proof::view(preset.view()) } else { preset.view() };
        let staged = self.entries.par_iter().map(|entry| {
            let mut canvas = self.studio.front(entry, view)?;
            if self.options.proof {
                proof::mark(&mut canvas, view);
            }
            self.put(
                &format!("{folder}/{}/{}", file_stem(&entry.kind), file_stem(&entry.id)),
                &canvas,
                view,
            )
        });
        Failure::gather(staged.collect())?;
        self.sweep(&folder);
        Ok(self.drew(self.entries.len(), noun, &folder))
    }

    /// `name` with the chosen format's extension.
    fn file(&self, name: &str) -> String {
        format!("{name}.{}", self.options.format.extension())
    }

    fn put(&self, name: &str, canvas: &Canvas, view: View) -> Result<(), Failure> {
        let bytes = self.options.format.encode(canvas, view.dpi()).map_err(Failure::trouble)?;
        self.output.put(&self.file(name), &bytes)
    }

    /// Drops the stale images in `folder`. Those of other formats are another run's.
    fn sweep(&self, folder: &str) {
        if self.is_whole {
            self.output.sweep_ending(&format!("{folder}/"), &self.file(""));
        }
    }

    fn drew(&self, count: usize, noun: &str, folder: &str) -> String {
        format!("drew {}: {}", wording::count(count, noun), self.output.path(folder).display())
    }
}
