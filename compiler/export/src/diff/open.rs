//! Opens two packs to be compared. Most entries of a large game are the same in both, byte for
//! byte, and reading those whole would be most of the work.

use std::collections::HashMap;

use cardc_pack::{Error, Pack};
use rmp::decode::read_map_len;
use serde::de::{DeserializeOwned, IgnoredAny};
use serde::{Deserialize, Serialize};

/// All that a diff needs of an entry that has not changed: others may refer to it.
#[derive(Serialize, Deserialize)]
struct Stub {
    id: String,
    name: String,
    #[serde(default)]
    formerly: Vec<String>,
}

/// A stretch of a payload.
struct Stretch<'a> {
    bytes: &'a [u8],
    /// The entry that it is, and its kind.
    entry: Option<(String, Stub)>,
}

/// Each pack, in which the entries that the other has too have only their ids and names.
pub fn open_both(old: &[u8], new: &[u8]) -> [Result<Pack, Error>; 2] {
    let cut = |bytes| stretches(cardc_pack::verify(bytes).ok()?);
    let (of_old, of_new) = rayon::join(|| cut(old), || cut(new));
    let open = |bytes, own: &Option<Vec<Stretch>>, other: &Option<Vec<Stretch>>| {
        match own.as_ref().zip(other.as_ref()).and_then(|(own, other)| thinned(own, other)) {
            Some(payload) => Pack::from_bytes(&cardc_pack::seal(&payload)?),
            // The reader says what is wrong with it.
            None => Pack::from_bytes(bytes),
        }
    };
    rayon::join(|| open(old, &of_old, &of_new), || open(new, &of_new, &of_old)).into()
}

fn stretches(payload: &[u8]) -> Option<Vec<Stretch<'_>>> {
    fn read<T: DeserializeOwned>(rest: &mut &[u8]) -> Option<T> {
        rmp_serde::from_read(rest).ok()
    }
    let (mut rest, mut done, mut all) = (payload, 0, Vec::new());
    let mut cut = |rest: &[u8], entry| {
        let end = payload.len() - rest.len();
        all.push(Stretch { bytes: &payload[std::mem::replace(&mut done, end)..end], entry });
    };
    for _ in 0..read_map_len(&mut rest).ok()? {
        if read::<String>(&mut rest)? != "entries" {
            read::<IgnoredAny>(&mut rest)?;
            continue;
        }
        for _ in 0..read_map_len(&mut rest).ok()? {
            let kind: String = read(&mut rest)?;
            for _ in 0..read_map_len(&mut rest).ok()? {
                read::<IgnoredAny>(&mut rest)?;
                cut(rest, None);
                let stub = read(&mut rest)?;
                cut(rest, Some((kind.clone(), stub)));
            }
        }
    }
    cut(rest, None);
    Some(all)
}

fn thinned(own: &[Stretch], other: &[Stretch]) -> Option<Vec<u8>> {
    let others: HashMap<_, _> = other.iter().filter_map(|it| Some((it.key()?, it.bytes))).collect();
    let mut payload = Vec::new();
    for stretch in own {
        match &stretch.entry {
            Some((_, stub)) if others.get(&stretch.key()?) == Some(&stretch.bytes) => {
                rmp_serde::encode::write_named(&mut payload, stub).ok()?;
            }
            Some(_) | None => payload.extend_from_slice(stretch.bytes),
        }
    }
    Some(payload)
}

impl Stretch<'_> {
    fn key(&self) -> Option<(&str, &str)> {
        self.entry.as_ref().map(|(kind, stub)| (kind.as_str(), stub.id.as_str()))
    }
}
