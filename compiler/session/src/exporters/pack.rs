//! The pack and its JSON twin.

use cardc_export::pack::json;
use cardc_model::Game;
use cardc_syntax::diagnostic::wording;

use crate::Error;
use crate::export::{Context, Exporter, Needs};
use crate::output::{file_stem, json_has};

#[derive(Debug, clap::Args)]
pub struct PackFiles {}

impl Exporter for PackFiles {
    fn needs(&self) -> Result<Needs, Error> {
        Ok(Needs::Entries)
    }

    fn write(&self, &Context { compiled, output, .. }: &Context<'_>) -> Result<Vec<String>, Error> {
        let (pack, twin) = (file(&compiled.game, "cpak"), file(&compiled.game, "json"));
        let key = compiled.faces.game_key();
        if output.reuse(&pack, key).and(output.reuse(&twin, key)).is_none() {
            let bytes = compiled.pack_bytes()?;
            let (of_pack, of_twin) = rayon::join(
                || output.put_made(&pack, &bytes, &is_pack, key, ""),
                || {
                    let text = json::of_pack(&bytes).map_err(Error::request)?;
                    output.put_made(&twin, &text, &is_twin, key, "")
                },
            );
            of_pack.and(of_twin)?;
        }
        let entries = wording::count(compiled.game.entries.len(), "entry");
        Ok(vec![format!("packed {entries}: {}, and its JSON twin", output.path(&pack).display())])
    }

    fn main_file(&self, game: &Game) -> Option<String> {
        Some(file(game, "cpak"))
    }
}

fn file(game: &Game, extension: &str) -> String {
    format!("{}.{extension}", file_stem(&game.settings.id))
}

fn is_pack(bytes: &[u8]) -> bool {
    cardc_pack::verify(bytes) != Err(cardc_pack::Error::Foreign)
}

fn is_twin(bytes: &[u8]) -> bool {
    json_has(bytes, &["/game/rules_hash", "/types", "/entries"])
}
