//! Keeps the drafts of each file that stands alone, so that it need not be gone through again.
//!
//! Such a file has only entries, which have no fault and neither name nor inherit from others. In
//! its place the declarations see one entry of each kind, with all the keys that its entries have.

use cardc_content::declare::{self, Declared};
use cardc_content::resolve::{self, Draft, Drafts, Resolved};
use cardc_syntax::diagnostic::{Code, Diagnostic, Sources, limits};
use cardc_syntax::memo::Memo;
use cardc_syntax::source::{self, Data, Files, Node, ParsedFiles, ReadError, Source, Table};
use foldhash::{HashMap, HashSet};
use rayon::prelude::*;

use super::{is_vocabulary, vocabulary_key};

#[derive(Default)]
pub struct KeptDrafts {
    /// Its stand-ins are those of the files whose drafts are kept.
    parsed: ParsedFiles,
    misfits: Memo<Vec<Diagnostic>>,
    drafts: Drafts,
    /// The key of the vocabulary that the last game was resolved with.
    pub vocabulary: u64,
}

impl KeptDrafts {
    /// Runs the stages from source to drafts. The drafts are to be [put back](Self::put_back).
    pub fn resolve(
        &mut self,
        files: &dyn Files,
        codes: &[Code],
        sources: &mut Sources,
        diagnostics: &mut Vec<Diagnostic>,
    ) -> Result<Option<(Source, Declared, Resolved)>, ReadError> {
        let before = (sources.clone(), diagnostics.len());
        let mut source = source::load_again(files, Some(&mut self.parsed), sources, diagnostics)?;
        let misfits = Some(&mut self.misfits);
        let Some(declared) = declare::declare(&source, codes, misfits, sources, diagnostics) else {
            return Ok(None);
        };
        let vocabulary = vocabulary_key(&source, &declared, sources);
        let has_stand_ins = self.leave_out_unchanged(&mut source, sources);
        let needed = needed_ids(&source.documents);
        if has_stand_ins && (vocabulary != self.vocabulary || self.is_in_the_way(&source, &needed))
        {
            self.parsed.stand_ins.clear();
            (self.misfits, self.drafts) = Default::default();
            *sources = before.0;
            diagnostics.truncate(before.1);
            return self.resolve(files, codes, sources, diagnostics);
        }
        self.vocabulary = vocabulary;

        let candidates = source.documents.par_iter().skip(1).filter(|root| {
            source.patches.is_empty()
                && root
                    .pairs()
                    .all(|(kind, _)| declared.kinds.contains_key(kind) && !is_vocabulary(kind))
                && entries(root).all(|(_, id, _)| !needed.contains(id))
        });
        let mut new: HashMap<_, _> =
            candidates.map(|root| (sources.file_key(root.span), stand_in(root))).collect();
        let Some(mut resolved) =
            resolve::resolve(&mut source, &declared, &self.drafts, diagnostics)
        else {
            return Ok(None);
        };
        let tied =
            resolved.drafts.values().flat_map(|all| all.values()).filter(|it| !stands_alone(it));
        let faults = diagnostics.iter().flat_map(|it| it.also.iter().chain([&it.at]));
        for span in tied.map(|draft| draft.node.key).chain(faults.map(|label| label.span)) {
            new.remove(&sources.file_key(span));
        }
        self.parsed.stand_ins.extend(new);
        for (kind, drafts) in &mut resolved.drafts {
            if let Some(kept) = self.drafts.remove(kind) {
                let own = std::mem::replace(drafts, kept);
                drafts.extend(own);
            }
        }
        Ok(Some((source, declared, resolved)))
    }

    pub fn put_back(&mut self, drafts: Drafts, sources: &Sources) {
        self.drafts = drafts;
        self.drop_strays(sources);
    }

    /// Takes the stand-ins out of the source, and forgets the files that have changed or gone.
    fn leave_out_unchanged(&mut self, source: &mut Source, sources: &Sources) -> bool {
        let mut last = std::mem::take(&mut self.parsed.stand_ins);
        source.documents.retain(|root| {
            let known = last.remove_entry(&sources.file_key(root.span));
            known.map(|(file, stand_in)| self.parsed.stand_ins.insert(file, stand_in)).is_none()
        });
        if !last.is_empty() {
            self.drop_strays(sources);
        }
        !self.parsed.stand_ins.is_empty()
    }

    fn drop_strays(&mut self, sources: &Sources) {
        let is_kept =
            |draft: &Draft| self.parsed.stand_ins.contains_key(&sources.file_key(draft.node.key));
        self.drafts.values_mut().for_each(|all| all.retain(|_, draft| is_kept(draft)));
    }

    /// Whether the source has to be resolved together with the drafts that are kept.
    fn is_in_the_way(&self, source: &Source, needed: &HashSet<String>) -> bool {
        let has =
            |kind: &str, id: &str| self.drafts.get(kind).is_some_and(|all| all.contains_key(id));
        let own = || source.documents.iter().flat_map(entries);
        own().any(|(kind, id, _)| has(kind, id) || has(kind, &format!("{id}_plus")))
            || self.drafts.keys().any(|kind| needed.iter().any(|id| has(kind, id)))
            || own().count() + self.drafts.values().map(|all| all.len()).sum::<usize>()
                > limits::ENTRIES
    }
}

fn entries(root: &Node) -> impl Iterator<Item = (&str, &str, &Node)> {
    root.pairs().flat_map(|(kind, all)| all.pairs().map(move |(id, entry)| (kind, id, entry)))
}

/// The ids that entries extend or used to have, without their kinds, and of upgrades, their bases'.
fn needed_ids(roots: &[Node]) -> HashSet<String> {
    let all = roots.iter().flat_map(entries);
    let written = all.flat_map(|(.., entry)| ["extends", "formerly"].map(|key| entry.get(key)));
    let ids =
        written.flatten().flat_map(Node::items).filter_map(|it| it.text()?.rsplit('.').next());
    ids.flat_map(|id| [id, id.strip_suffix("_plus").unwrap_or(id)]).map(String::from).collect()
}

fn stands_alone(draft: &Draft) -> bool {
    !(draft.broken || draft.inherits || draft.refers)
        && draft.formerly.is_empty()
        && draft.waivers.iter().all(|waiver| waiver.with.is_empty())
}

fn stand_in(root: &Node) -> Node {
    let table = |pairs: Table| Node { data: Data::Table(Box::new(pairs)), ..*root };
    let kinds = root.pairs().map(|(kind, all)| {
        let one = all.pairs().map(|(_, entry)| entry.clone()).reduce(Node::overlaid);
        (kind.to_owned(), table(one.map(|entry| (String::new(), entry)).into_iter().collect()))
    });
    table(kinds.collect())
}
