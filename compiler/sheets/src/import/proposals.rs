//! Declares what a new game's rules count, in a file of its own that the summary names.

use cardc_model::{Game, coverage};
use cardc_syntax::diagnostic::wording;

use super::draft::GameDraft;
use super::request::ImportRequest;
use crate::Notes;

const FILE: &str = "proposed.toml";
const HEADING: &str = "\
# The rules count these, and the import took them for statuses and resources. Each only counts:
# give a status `rules` to make it do more, and delete one that is wrong.
# While it is `proposed`, it gives way to a definition of its name in any other file.
";

/// Whether there was anything to propose.
pub fn add(request: &ImportRequest, game: &Game, draft: &mut GameDraft, notes: &mut Notes) -> bool {
    let proposals = coverage::propose(&draft.files(), game);
    if proposals.is_empty() || (request.exists)(FILE) {
        return false;
    }
    let tables = proposals.iter().map(|it| format!("\n{}proposed = true\n", it.table(false)));
    draft.create(FILE.into(), std::iter::once(HEADING.to_owned()).chain(tables).collect());
    let keys = wording::list(proposals.iter().map(|it| &it.key), "and");
    notes.push(format!("{FILE} declares what the rules count, with no effects yet: {keys}"));
    true
}
