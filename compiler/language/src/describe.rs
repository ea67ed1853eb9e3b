//! An effect tree as others see it: as data, in the pack and in expressions, and on one line in
//! messages, as `damage(amount: 6, target: foe)`.

use std::fmt::{self, Display, Formatter};

use serde_json::{Value as Json, json};

use super::{Form, Term};

impl Term {
    pub fn to_json(&self) -> Json {
        match &self.form {
            Form::Op(op) => {
                let slots = op.filled().map(|(name, term)| (name, term.to_json()));
                [("op", json!(op.phrase.id))].into_iter().chain(slots).collect()
            }
            Form::Keyword { id, amount: None } => json!({ "op": "keyword", "keyword": id }),
            Form::Keyword { id, amount: Some(n) } => {
                json!({ "op": "keyword", "keyword": id, "amount": json_number(*n) })
            }
            Form::English(english) => json!({ "op": "english", "text": english.text }),
            Form::Free(free) => json!({ "op": "text", "text": free.text }),
            Form::Number(n) => json_number(*n),
            Form::Entry { id: word, .. } | Form::Choice(word) => json!(word),
            Form::List(items) => items.iter().map(Term::to_json).collect(),
        }
    }
}

/// A whole number as an integer, so that 6 is never 6.0.
pub fn json_number(n: f64) -> Json {
    if n.fract() == 0.0 && n.abs() < 1e18 { json!(n as i64) } else { json!(n) }
}

impl Display for Term {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        match &self.form {
            Form::Op(op) => {
                let slots: Vec<String> =
                    op.filled().map(|(name, term)| format!("{name}: {term}")).collect();
                if slots.is_empty() {
                    f.write_str(&op.phrase.id)
                } else {
                    write!(f, "{}({})", op.phrase.id, slots.join(", "))
                }
            }
            Form::Keyword { id, amount: Some(amount) } => write!(f, "keyword({id}, {amount})"),
            Form::Keyword { id, amount: None } => write!(f, "keyword({id})"),
            Form::English(english) => write!(f, "english({:?})", english.text),
            Form::Free(free) => write!(f, "text({:?})", free.text),
            Form::Number(n) => write!(f, "{n}"),
            Form::Entry { id: word, .. } | Form::Choice(word) => f.write_str(word),
            Form::List(items) => {
                write!(f, "[{}]", items.iter().map(Term::to_string).collect::<Vec<_>>().join(", "))
            }
        }
    }
}
