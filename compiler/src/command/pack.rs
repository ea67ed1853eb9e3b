//! `cardc pack`.

use cardc_export::pack::{self, Meta};
use cardc_model::Entry;
use cardc_pack::Pack;
use cardc_syntax::diagnostic::wording;

use super::compile::{Built, Target};
use super::output::{Output, file_stem};
use super::{Failure, depfile};

#[derive(Debug, clap::Args)]
pub struct Args {
    #[command(flatten)]
    target: Target,
    #[command(flatten)]
    depfile: depfile::Request,
}

pub fn run(args: &Args) -> Result<(), Failure> {
    args.depfile.build(&args.target, |built, output| Ok((file(built), stage(built, output)?)))
}

fn file(built: &Built) -> String {
    format!("{}.cpak", file_stem(&built.game.settings.id))
}

pub fn stage(built: &Built, output: &Output) -> Result<Vec<String>, Failure> {
    let (file, twin) = (file(built), format!("{}.json", file_stem(&built.game.settings.id)));
    let key = built.faces.game_key();
    if output.reuse(&file, key).and(output.reuse(&twin, key)).is_none() {
        let payload = payload(built);
        let (bytes, text) =
            rayon::join(|| cardc_pack::encode(&payload), || format!("{payload:#}\n"));
        rayon::spawn(move || drop(payload));
        output.put_made(&file, &bytes.map_err(Failure::trouble)?, key, "")?;
        output.put_made(&twin, text.as_bytes(), key, "")?;
    }
    let entries = wording::count(built.game.entries.len(), "entry");
    Ok(vec![format!("packed {entries}: {}, and its JSON twin", output.path(&file).display())])
}

/// The game as an engine would see it.
pub fn opened(built: &Built) -> Result<Pack, Failure> {
    let bytes = cardc_pack::encode(&payload(built)).map_err(Failure::trouble)?;
    Pack::from_bytes(&bytes).map_err(Failure::trouble)
}

pub fn payload(built: &Built) -> serde_json::Value {
    pack::payload(&built.game, &|entry: &Entry| {
        let has_face = built.game.kinds.get(&entry.kind).is_some_and(|kind| kind.face);
        Meta {
            stamp: has_face.then(|| built.faces.stamp(entry)),
            image: has_face.then(|| {
                format!("images/print/{}/{}.png", file_stem(&entry.kind), file_stem(&entry.id))
            }),
            price: built.prices.value(entry),
        }
    })
}
