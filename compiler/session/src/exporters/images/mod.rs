//! Card images, and the sheets that are made of them.

mod backs;
mod sheets;
mod tabletop;

use cardc_layout::{Key, Theme, digest};
use cardc_model::Entry;
use cardc_render::raster::{
    Canvas, Dpi, DrawResult, Format, Preset, Renderer, View, is_image_like, proof,
};
use cardc_syntax::diagnostic::wording;
use rayon::prelude::*;

use super::selection::Selection;
use crate::Error;
use crate::export::{Context, Exporter, Needs};
use crate::output::{Output, file_stem};
use crate::progress::Monitor;

#[derive(Debug, Default, clap::Args)]
pub struct Images {
    /// Draw only this entry (card.jab) or this kind (relic); can be repeated
    #[arg(long, value_name = "ENTRY")]
    only: Vec<String>,
    /// Take only what this expansion or mod adds to its bases, or changes
    #[arg(long)]
    own: bool,
    /// The size to draw at; can be repeated [default: print]
    #[arg(long, value_delimiter = ',')]
    preset: Vec<Preset>,
    /// Draw each preset at this many pixels to the inch, up to 1200 [default: the preset's own]
    #[arg(long)]
    dpi: Option<Dpi>,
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
    options: &'a Images,
    renderer: Renderer<'a>,
    output: &'a Output,
    monitor: &'a dyn Monitor,
    entries: Vec<&'a Entry>,
    /// Whether all entries are drawn, so that any other image is stale.
    is_whole: bool,
}

impl Exporter for Images {
    fn needs(&self) -> Result<Needs, Error> {
        Ok(Needs::Faces((self.only.is_empty() && !self.own).then_some(Theme::Full)))
    }

    fn write(
        &self,
        &Context { compiled, output, monitor, .. }: &Context<'_>,
    ) -> Result<Vec<String>, Error> {
        let selection = Selection::new(compiled, &self.only, self.own)?;
        let entries = compiled.game.faced().map(|(_, entry)| entry);
        let render = Render {
            options: self,
            renderer: Renderer::new(&compiled.game, &compiled.faces, &*compiled.files),
            output,
            monitor,
            entries: entries.filter(|entry| selection.holds(&entry.key())).collect(),
            is_whole: selection.is_everything(),
        };
        let mut lines = Vec::new();
        for preset in self.presets() {
            lines.push(render.fronts(preset)?);
            lines.extend(self.backs.then(|| backs::stage(&render, preset)).transpose()?);
            lines.extend(self.sheets.then(|| sheets::atlases(&render, preset)).transpose()?);
        }
        lines.extend(self.sheets.then(|| sheets::contacts(&render)).transpose()?);
        lines.extend(self.tts.then(|| tabletop::stage(&render)).transpose()?);
        Ok(lines)
    }
}

impl Images {
    fn view(&self, preset: Preset) -> View {
        View { scale: self.dpi.map_or(preset.view().scale, Dpi::scale), ..preset.view() }
    }

    fn presets(&self) -> Vec<Preset> {
        let mut presets = self.preset.clone();
        presets.sort();
        presets.dedup();
        if presets.is_empty() { vec![Preset::Print] } else { presets }
    }
}

impl Render<'_> {
    fn fronts(&self, preset: Preset) -> Result<String, Error> {
        let (root, noun) =
            if self.options.proof { ("proofs", "proof") } else { ("images", "face") };
        let folder = format!("{root}/{}", preset.name());
        let view = self.options.view(preset);
        let view = if self.options.proof { proof::view(view) } else { view };
        let progress = self.monitor.start("drawing faces", self.entries.len());
        let staged = self.entries.par_iter().map(|entry| {
            let name = format!("{folder}/{}/{}", file_stem(&entry.kind), file_stem(&entry.id));
            let faces = self.renderer.faces;
            // A vendor prints both sides of a card the same way up.
            let is_turned =
                !view.vendor.is_empty() && faces.stock(entry, None) != faces.size(entry);
            let key = faces.front_key(entry).and_then(|key| digest(&(key, is_turned)));
            let drawn = self.image(&name, key, view, || {
                let mut canvas = if is_turned {
                    self.renderer.front_on_stock(entry, None, view)?
                } else {
                    self.renderer.front(entry, view)?
                };
                if self.options.proof {
                    proof::mark(&mut canvas, view);
                }
                Ok(canvas)
            });
            progress.advance(1);
            drawn
        });
        let drawn = Error::gather(staged.collect())?;
        self.sweep(&folder);
        Ok(self.drew(&drawn, noun, &folder))
    }

    /// `name` with the chosen format's extension.
    fn file(&self, name: &str) -> String {
        format!("{name}.{}", self.options.format.extension())
    }

    /// Stages an image, unless an earlier run drew it from the same `key`, and says whether it
    /// was drawn. The file's name and the view have to tell the options that the key does not.
    fn image(
        &self,
        name: &str,
        key: Option<Key>,
        view: View,
        draw: impl FnOnce() -> DrawResult<Canvas>,
    ) -> Result<bool, Error> {
        let (file, key) =
            (self.file(name), key.and_then(|key| digest(&(key, view.scale.to_bits()))));
        if self.output.reuse(&file, key).is_some() {
            return Ok(false);
        }
        let bytes = self.options.format.encode(&draw()?, view.dpi()).map_err(Error::request)?;
        self.output
            .put_made(&file, &bytes, &|old| is_image_like(old, &bytes), key, "")
            .map(|()| true)
    }

    /// The key of a sheet that shows these fronts under `title`.
    fn sheet_key(&self, entries: &[&Entry], title: &str) -> Option<Key> {
        let fronts = entries.iter().map(|entry| self.renderer.faces.front_key(entry));
        let settings = &self.renderer.game.settings;
        let lettering = (title, settings.name(), settings.version(), &settings.look.font);
        digest(&(fronts.collect::<Option<Vec<_>>>()?, lettering))
    }

    /// Drops the stale images in `folder`. Those of other formats are another run's.
    fn sweep(&self, folder: &str) {
        if self.is_whole {
            self.output.sweep_ending(&format!("{folder}/"), &self.file(""));
        }
    }

    /// `drawn` says of each image whether it had to be drawn.
    fn drew(&self, drawn: &[bool], noun: &str, folder: &str) -> String {
        let kept = drawn.iter().filter(|is_drawn| !**is_drawn).count();
        let what = match drawn.len() - kept {
            new if kept == 0 => format!("drew {}", wording::count(new, noun)),
            0 => format!("kept {}", wording::count(kept, noun)),
            new => format!("drew {} and kept {kept}", wording::count(new, noun)),
        };
        format!("{what}: {}", self.output.path(folder).display())
    }
}
