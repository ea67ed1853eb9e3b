//! Encodes the payload. Entries are encoded a batch at a time, on every core.

use cardc_model::Game;
use cardc_pack::Error;
use rayon::prelude::*;

use super::entries::{self, EntryWriter};
use super::message::Message;
use super::{MetaOf, heading};

const BATCH: usize = 128;

/// How much of each entry is packed.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Contents {
    Whole,
    /// Its id and its name, which is all that bindings need.
    Ids,
}

pub fn encode(game: &Game, meta: MetaOf, contents: Contents) -> Result<Vec<u8>, Error> {
    let by_kind = game.entries.chunk_by(|a, b| a.kind == b.kind);
    let by_kind: Vec<_> =
        by_kind.filter_map(|all| Some((game.kinds.get(&all[0].kind)?, all))).collect();

    let (mut out, heading) = (Message::default(), heading(game));
    out.open_map(heading.len() + 1);
    for (key, value) in &heading {
        out.put(key);
        out.put(value);
    }
    out.put("entries");
    out.open_map(by_kind.len());
    for (kind, all) in by_kind {
        out.put(&kind.name);
        out.open_map(all.len());
        let taken = entries::ids_taken(all);
        let batches = all.par_chunks(BATCH).map(|some| {
            let mut out = Message::default();
            for one in some {
                out.put(&one.id);
                out.map(|out| match contents {
                    Contents::Whole => {
                        EntryWriter::new(game).entry(out, (kind, one), meta(one), &taken);
                    }
                    Contents::Ids => entries::id_and_name(out, one),
                });
            }
            out.0
        });
        batches.collect::<Vec<_>>().into_iter().for_each(|batch| out.0.extend(batch));
    }
    cardc_pack::seal(&out.0)
}
