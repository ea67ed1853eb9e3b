//! `cardc pack`.

use super::Failure;
use super::compile::{Built, Target};
use super::output::{Output, file_stem};
use super::verdict::Scope;
use crate::diagnostic::wording;
use crate::model::Entry;
use crate::pack::{self, Meta};

pub fn run(target: &Target) -> Result<(), Failure> {
    let built = target.check(Scope { skip_layout: true, ..Scope::default() })?;
    target.write(&built, |output| stage(&built, output))
}

pub fn stage(built: &Built, output: &Output) -> Result<Vec<String>, Failure> {
    let payload = payload(built);
    let stem = file_stem(&built.game.settings.id);
    let file = format!("{stem}.cpak");
    output.put(&file, &cardc_pack::encode(&payload).map_err(Failure::trouble)?)?;
    output.put(&format!("{stem}.json"), format!("{payload:#}\n").as_bytes())?;
    let entries = wording::count(built.game.entries.len(), "entry");
    Ok(vec![format!("packed {entries}: {}, and its JSON twin", output.path(&file).display())])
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
