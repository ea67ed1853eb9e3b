//! The game's types and a loader, in an engine's language.

use cardc_export::bindings::{self, Language};
use cardc_export::pack::Contents;
use cardc_model::Game;
use cardc_pack::Pack;

use crate::Error;
use crate::export::{Context, Exporter, Needs};
use crate::output::file_stem;

#[derive(Debug, clap::Args)]
pub struct Bindings {
    /// The engine's language
    #[arg(long, value_enum)]
    lang: Language,
}

impl Exporter for Bindings {
    fn needs(&self) -> Result<Needs, Error> {
        Ok(Needs::Entries)
    }

    fn write(&self, &Context { compiled, output, .. }: &Context<'_>) -> Result<Vec<String>, Error> {
        let pack = Pack::from_bytes(&compiled.encode(Contents::Ids)?).map_err(Error::request)?;
        let scripts =
            bindings::generate(&pack, self.lang, &stem(&compiled.game)).map_err(Error::request)?;
        let mut lines = Vec::new();
        for (name, text) in scripts {
            let file = format!("bindings/{name}");
            output.put(&file, text.as_bytes(), &is_generated)?;
            lines.push(format!("wrote {}", output.path(&file).display()));
        }
        Ok(lines)
    }

    fn main_file(&self, game: &Game) -> Option<String> {
        Some(format!("bindings/{}.{}", stem(game), self.lang.extension()))
    }
}

/// A module's name cannot hold a hyphen.
fn stem(game: &Game) -> String {
    file_stem(&game.settings.id).replace('-', "_")
}

/// The notice may have moved down, if an engine's tools add a licence to every file.
fn is_generated(bytes: &[u8]) -> bool {
    String::from_utf8_lossy(bytes).contains("Written by `cardc bindings`")
}
