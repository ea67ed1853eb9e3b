//! Plays a game's examples, and says where in its files each one fails.

use cardc_content::resolve::Example;
use cardc_examples::ExampleError;
use cardc_export::pack::{self, Contents, Meta};
use cardc_model::Game;
use cardc_pack::Pack;
use cardc_syntax::diagnostic::{Code, Diagnostic, wording};
use rayon::prelude::*;

use crate::{Error, Finding, Validation};

/// What came of one example.
pub struct ExampleResult {
    pub id: String,
    /// Why it fails. It passes if there is nothing here.
    pub faults: Vec<Diagnostic>,
    /// Each step that was taken, with the events that followed indented below it.
    pub log: Vec<String>,
}

impl Validation {
    /// Plays the examples that are named, or all of them. An error in an example fails only that
    /// one. `None` if the rest of the game does not compile.
    pub fn play_examples(&self, only: &[String]) -> Result<Option<Vec<ExampleResult>>, Error> {
        let Some(game) = self.compiled.as_ref().map(|compiled| &*compiled.game) else {
            return Ok(None);
        };
        let errors: Vec<&Finding> =
            self.findings.iter().filter(|it| it.stops_compiling()).collect();
        if errors.iter().any(|error| example_of(game, &error.diagnostic).is_none()) {
            return Ok(None);
        }
        let (chosen, pack) = (chosen(game, only)?, pack_for_examples(game)?);
        let play = |(id, example): (&String, &Example)| {
            let errors = errors.iter().map(|error| &error.diagnostic);
            let own = errors.filter(|error| example_of(game, error) == Some(id));
            let mut result =
                ExampleResult { id: id.clone(), faults: own.cloned().collect(), log: Vec::new() };
            if result.faults.is_empty() {
                let played = cardc_examples::play(&pack, example);
                result.faults =
                    played.faults.into_iter().map(|it| diagnostic(game, id, it)).collect();
                result.log = played.log;
            }
            result
        };
        Ok(Some(chosen.into_par_iter().map(play).collect()))
    }
}

/// The id of the example that an error is in.
fn example_of<'a>(game: &'a Game, error: &Diagnostic) -> Option<&'a String> {
    let id = error.entries.first()?.strip_prefix("example.")?;
    game.examples.get_key_value(id).map(|(id, _)| id)
}

fn chosen<'a>(game: &'a Game, only: &[String]) -> Result<Vec<(&'a String, &'a Example)>, Error> {
    let only: Vec<&str> = only.iter().map(|id| id.strip_prefix("example.").unwrap_or(id)).collect();
    if let Some(id) = only.iter().find(|id| !game.examples.contains_key(**id)) {
        let help = wording::suggest(id, game.examples.keys().map(String::as_str), "the game has");
        return Err(Error::Request(format!("there is no example `{id}`: {help}")));
    }
    Ok(game
        .examples
        .iter()
        .filter(|(id, _)| only.is_empty() || only.contains(&id.as_str()))
        .collect())
}

/// The game's pack, and the shipped statuses that only its examples use.
fn pack_for_examples(game: &Game) -> Result<Pack, Error> {
    let encoded = pack::encode(&game.with_example_entries(), &|_| Meta::default(), Contents::Whole);
    encoded.and_then(|bytes| Pack::from_bytes(&bytes)).map_err(Error::request)
}

fn diagnostic(game: &Game, id: &str, fault: ExampleError) -> Diagnostic {
    let ExampleError { span, message, help, cause } = fault;
    let diagnostic =
        Diagnostic::new(Code::Example, span, message).help(help).about(format!("example.{id}"));
    match cause.and_then(|cause| crate::queries::span_of(game, &cause)) {
        Some(cause) => diagnostic.also(cause, "this cannot be played"),
        None => diagnostic,
    }
}
