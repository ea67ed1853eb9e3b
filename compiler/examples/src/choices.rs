//! Answers the questions that a fight asks, from `choose` steps.

use cardc_content::declare::example::UnitName;
use cardc_runtime::{Action, Answer, ObjectId, Question, Topic};
use cardc_syntax::diagnostic::{Span, wording};

use crate::error::ExampleError;
use crate::table::{Table, id_of};

/// Makes each choice that has one possible answer, as among copies of one card, and returns what a
/// step would have said for them.
pub fn make_unasked(table: &mut Table<'_>, span: Span) -> Result<Vec<String>, ExampleError> {
    let mut words = Vec::new();
    while table.fight.question().is_some()
        && let [only @ Action::Answer(answer)] = table.fight.actions()[..]
    {
        words.push(word(table, answer));
        table.apply(only, span, "make the only choice")?;
    }
    Ok(words)
}

/// Fails if the fight is waiting for a choice.
pub fn require_none(table: &Table<'_>, span: Span, when: &str) -> Result<(), ExampleError> {
    let Some(question) = table.fight.question() else { return Ok(()) };
    let source = table.fight.board().game().name(question.source);
    let message = format!("{source} is waiting for a choice {when}");
    Err(ExampleError::new(span, message, format!("add a step `choose`, with {}", offered(table))))
}

/// Takes a `choose` step. `unasked` are the answers that have just been made for it.
pub fn answer(
    table: &mut Table<'_>,
    words: &[String],
    unasked: &[String],
    span: Span,
) -> Result<(), ExampleError> {
    if table.fight.question().is_none() {
        let help = "remove the step; a choice with one possible answer is made unasked";
        let is_redundant = words == unasked;
        return if is_redundant {
            Ok(())
        } else {
            Err(ExampleError::new(span, "there is no choice to make", help))
        };
    }
    for (at, written) in answers(words).iter().enumerate() {
        let is_same_choice =
            |it: &&Question| at == 0 || is_under_way(it) || it.topic == Topic::Option;
        let Some(question) = table.fight.question().filter(is_same_choice) else {
            let message = format!(
                "cannot choose `{written}`: the choice takes only {}",
                wording::count(at, "answer")
            );
            return Err(ExampleError::new(span, message, "give each choice a step of its own"));
        };
        let mut answers = question.answers.iter().copied();
        let Some(answer) = answers.find(|&answer| is_meant(table, question, answer, written))
        else {
            let help = format!("choose {}", offered(table));
            return Err(ExampleError::new(
                span,
                format!("cannot choose `{written}`: it is not on offer"),
                help,
            ));
        };
        table.apply(Action::Answer(answer), span, &format!("choose `{written}`"))?;
    }
    // With "up to", the step has named all that it wants.
    if table
        .fight
        .question()
        .is_some_and(|it| is_under_way(it) && it.answers.contains(&Answer::Done))
    {
        table.apply(Action::Answer(Answer::Done), span, "stop choosing")?;
    }
    Ok(())
}

/// A step's words as answers, of which "foe 2" and "ally 1" have two words.
fn answers(words: &[String]) -> Vec<String> {
    let is_unit = |noun: &String, next: &String| {
        matches!(noun.as_str(), "foe" | "ally") && next.parse::<usize>().is_ok()
    };
    words.chunk_by(is_unit).map(|answer| answer.join(" ")).collect()
}

/// Whether some objects of a choice of several have been picked.
pub fn is_under_way(question: &Question) -> bool {
    matches!(&question.topic, Topic::Objects { picked, .. } if !picked.is_empty())
}

fn is_meant(table: &Table<'_>, question: &Question, answer: Answer, written: &str) -> bool {
    let is_foe = |it: &Answer| matches!(it, Answer::Object(unit) if matches!(table.unit_name(*unit), Some(UnitName::Foe(_))));
    word(table, answer) == written
        || match (answer, &question.topic) {
            (Answer::Object(object), _) => match table.unit_name(object) {
                Some(UnitName::Foe(number)) if written == number.to_string() => true,
                Some(UnitName::Ally(number)) if written == number.to_string() => {
                    !question.answers.iter().any(is_foe)
                }
                _ => table.called(&objects(table), written).contains(&object),
            },
            (Answer::Option(at), Topic::Page(choices)) => {
                id_of(table.entry_key(choices[at])) == written
            }
            (Answer::Done, _) => matches!(written, "no" | "nothing"),
            (Answer::Option(_) | Answer::Yes | Answer::No, _) => false,
        }
}

/// Those that the open choice is among, picked or not.
fn objects(table: &Table<'_>) -> Vec<ObjectId> {
    let Some(Question { topic: Topic::Objects { picked, .. }, answers, .. }) =
        table.fight.question()
    else {
        return Vec::new();
    };
    let open =
        answers.iter().filter_map(|it| if let Answer::Object(id) = it { Some(id) } else { None });
    open.chain(picked).copied().collect()
}

/// How a step says an answer.
pub fn word(table: &Table<'_>, answer: Answer) -> String {
    match answer {
        Answer::Object(object) => match table.unit_name(object) {
            Some(name) => name.to_string(),
            None => table.call(&objects(table), object),
        },
        Answer::Done => "none".into(),
        Answer::Option(at) => (at + 1).to_string(),
        Answer::Yes => "yes".into(),
        Answer::No => "no".into(),
    }
}

fn offered(table: &Table<'_>) -> String {
    let answers = table.fight.actions().into_iter().filter_map(|action| match action {
        Action::Answer(answer) => Some(format!("`{}`", word(table, answer))),
        Action::Play { .. } | Action::Attack { .. } | Action::EndTurn => None,
    });
    wording::list(answers, "or")
}
