//! Encodes the payload. A tree of a large game's whole payload would take gigabytes, so entries
//! are encoded a batch at a time, on every core, and their bytes are joined.

use cardc_model::Game;
use cardc_pack::Error;
use rayon::prelude::*;
use serde::Serialize;
use serde_json::Value as Json;

use super::{MetaOf, entries, heading};

const BATCH: usize = 128;

/// A pack, and the same payload as JSON if that was asked for.
#[derive(Default)]
pub struct Encoded {
    pub pack: Vec<u8>,
    pub twin: Vec<u8>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Twin {
    Wanted,
    Unwanted,
}

/// A stretch of the payload, in both forms.
struct Writer {
    twin: Twin,
    written: Encoded,
    /// How many maps are open.
    depth: usize,
}

pub fn encode(game: &Game, meta: MetaOf, twin: Twin) -> Result<Encoded, Error> {
    let by_kind = game.entries.chunk_by(|a, b| a.kind == b.kind);
    let by_kind: Vec<_> =
        by_kind.filter_map(|all| Some((game.kinds.get(&all[0].kind)?, all))).collect();

    let (mut writer, mut stretches) = (Writer::new(twin, 0), Vec::new());
    let heading = heading(game);
    writer.open(heading.len() + 1)?;
    for (at, (key, value)) in heading.iter().enumerate() {
        writer.pair(at, key, value)?;
    }
    writer.key(heading.len(), "entries")?;
    writer.open(by_kind.len())?;
    for (at, &(kind, all)) in by_kind.iter().enumerate() {
        writer.key(at, &kind.name)?;
        writer.open(all.len())?;
        stretches.push(std::mem::take(&mut writer.written));
        let taken = entries::ids_taken(all);
        let batches = all.par_chunks(BATCH).enumerate().map(|(batch, some)| {
            let mut writer = Writer::new(twin, writer.depth);
            for (at, one) in (batch * BATCH..).zip(some) {
                writer.pair(at, &one.id, &entries::entry(game, kind, one, meta(one), &taken))?;
            }
            Ok(writer.written)
        });
        stretches.extend(batches.collect::<Result<Vec<_>, Error>>()?);
        writer.close(all.len());
    }
    writer.close(by_kind.len());
    writer.close(heading.len() + 1);
    writer.text("\n");
    stretches.push(writer.written);

    let joined =
        |form: fn(&Encoded) -> &[u8]| stretches.iter().map(form).collect::<Vec<_>>().concat();
    let (pack, twin) =
        rayon::join(|| cardc_pack::seal(&joined(|it| &it.pack)), || joined(|it| &it.twin));
    Ok(Encoded { pack: pack?, twin })
}

impl Writer {
    fn new(twin: Twin, depth: usize) -> Self {
        Self { twin, written: Encoded::default(), depth }
    }

    fn open(&mut self, pairs: usize) -> Result<(), Error> {
        let pairs = u32::try_from(pairs).map_err(malformed)?;
        rmp::encode::write_map_len(&mut self.written.pack, pairs).map_err(malformed)?;
        self.text("{");
        self.depth += 1;
        Ok(())
    }

    fn close(&mut self, pairs: usize) {
        self.depth -= 1;
        if pairs > 0 {
            self.new_line();
        }
        self.text("}");
    }

    /// `at` is the pair's position in its map.
    fn key(&mut self, at: usize, key: &str) -> Result<(), Error> {
        self.text(if at == 0 { "" } else { "," });
        self.new_line();
        self.value(&key)?;
        self.text(": ");
        Ok(())
    }

    fn pair(&mut self, at: usize, key: &str, value: &Json) -> Result<(), Error> {
        self.key(at, key)?;
        self.value(value)
    }

    fn value(&mut self, value: &impl Serialize) -> Result<(), Error> {
        rmp_serde::encode::write_named(&mut self.written.pack, value).map_err(malformed)?;
        if self.twin == Twin::Wanted {
            // No string in JSON holds a bare line break.
            let json = serde_json::to_string_pretty(value).map_err(malformed)?;
            for (at, line) in json.split('\n').enumerate() {
                if at > 0 {
                    self.new_line();
                }
                self.text(line);
            }
        }
        Ok(())
    }

    fn new_line(&mut self) {
        self.text("\n");
        (0..self.depth).for_each(|_| self.text("  "));
    }

    fn text(&mut self, json: &str) {
        if self.twin == Twin::Wanted {
            self.written.twin.extend_from_slice(json.as_bytes());
        }
    }
}

fn malformed(cause: impl ToString) -> Error {
    Error::Malformed(cause.to_string())
}
