//! A game's own rules, each of which has the code `rule.ID`.

use cardc_content::declare::{Kind, RuleDecl};
use cardc_model::{Entry, Game};
use cardc_syntax::diagnostic::{Blame, Check, Code, Diagnostic, Level, Span, Stage, wording};
use cardc_syntax::source::Written;
use rayon::prelude::*;

use super::declaration::doc_lines;
use crate::analysis::{Context, Expression, Prices, Stop, names_of};

pub const RULE: Check = Check {
    name: "rule.ID",
    level: Level::Error,
    stage: Stage::Design,
    doc: doc_lines! {
        /// One of the game's own rules does not hold.
        ///
        /// A `[rule.ID]` table checks each entry of a kind, or all of them together, with an expression.
        ///
        /// This fires:
        ///
        /// ```toml
        /// [rule.small_decks]
        /// each = "deck"
        /// check = "size <= 40"
        /// message = "a deck holds at most 40 cards, not {{ size }}"
        ///
        /// [card.jab]
        ///
        /// [deck.starter]
        /// cards = { jab = 41 }
        /// ```
        ///
        /// This does not:
        ///
        /// ```toml
        /// [rule.small_decks]
        /// each = "deck"
        /// check = "size <= 40"
        /// message = "a deck holds at most 40 cards, not {{ size }}"
        ///
        /// [card.jab]
        ///
        /// [deck.starter]
        /// cards = { jab = 40 }
        /// ```
    },
};

/// So many entries are judged first, so that a wrong rule stops soon. Each batch is twice the last.
const FIRST_BATCH: usize = 64;

/// Runs every rule, and returns the entries that one could not judge, each with the reason.
/// An entry that is `known_to_pass` every rule for each is not judged by them again.
pub fn check<'a>(
    game: &'a Game,
    prices: &Prices,
    known_to_pass: &dyn Fn(&Entry) -> bool,
    diagnostics: &mut Vec<Diagnostic>,
) -> Vec<(&'a Entry, String)> {
    let mut run = RuleCheck { game, prices, known_to_pass, diagnostics, unjudged: Vec::new() };
    for (id, decl) in &game.rules {
        if let Err(stop) = run.rule(id, decl) {
            run.diagnostics
                .extend(stop.into_fault().map(|fault| fault.about(format!("rule.{id}"))));
        }
    }
    run.unjudged
}

struct RuleCheck<'a, 'b> {
    game: &'a Game,
    prices: &'b Prices,
    known_to_pass: &'b dyn Fn(&Entry) -> bool,
    diagnostics: &'b mut Vec<Diagnostic>,
    unjudged: Vec<(&'a Entry, String)>,
}

impl<'a> RuleCheck<'a, '_> {
    fn rule(&mut self, id: &str, decl: &Written<RuleDecl>) -> Result<(), Stop> {
        let code = Code::Rule(id.to_owned());
        let is_on = self.game.levels.of(&code) != Level::Allow;
        let (kinds, is_together) = kinds(self.game, decl)?;
        let mut members = Vec::new();
        for kind in kinds.into_iter().filter(|kind| !kind.broken) {
            let names = names_of(kind);
            let applies = decl
                .r#where
                .as_ref()
                .map(|source| Expression::new(source, decl.span_of(&["where"]), &names, self.game))
                .transpose()?;
            let rule = (!is_together)
                .then(|| Rule::new(&code, decl, names, Some(kind), self.game))
                .transpose()?;
            let own = self.game.all(&kind.name).iter().filter(|entry| is_on && !entry.shipped);
            let entries: Vec<_> =
                own.filter(|it| is_together || !(self.known_to_pass)(it)).collect();
            members.extend(self.each(&entries, applies.as_ref(), rule.as_ref())?);
        }
        if is_together {
            let rule = Rule::new(&code, decl, vec!["members", "size"], None, self.game)?;
            match is_on.then(|| {
                rule.judge(self.prices.context(None).with_members(&members), decl.node.key)
            }) {
                Some(Ok(Some(finding))) => self.diagnostics.push(Diagnostic {
                    blame: Blame::Any,
                    ..finding.about_group(members.iter().map(|entry| entry.key()))
                }),
                Some(Err(Stop::Unpriced(reason))) => self.unjudged.extend(
                    members.iter().map(|&entry| (entry, format!("{code} needs a price: {reason}"))),
                ),
                Some(Err(fault)) => return Err(fault),
                Some(Ok(None)) | None => {}
            }
        }
        Ok(())
    }

    /// Judges each entry that the rule applies to, if it is a rule for each, and returns them.
    fn each(
        &mut self,
        entries: &[&'a Entry],
        applies: Option<&Expression>,
        rule: Option<&Rule<'_>>,
    ) -> Result<Vec<&'a Entry>, Stop> {
        let prices = self.prices;
        let judge = |entry: &Entry| {
            let context = prices.context(Some(entry));
            if applies.map(|applies| applies.truth(&context)).transpose()? == Some(false) {
                return Ok(None);
            }
            let span =
                rule.and_then(|rule| rule.at).map_or(entry.span, |field| entry.span_of(field));
            Ok(Some(rule.map(|rule| rule.judge(context, span)).transpose()?.flatten()))
        };
        let mut applied = Vec::new();
        let (mut rest, mut size) = (entries, FIRST_BATCH);
        while !rest.is_empty() {
            let (batch, later) = rest.split_at(size.min(rest.len()));
            (rest, size) = (later, 2 * size);
            for (&entry, outcome) in
                batch.iter().zip(batch.par_iter().map(|entry| judge(entry)).collect::<Vec<_>>())
            {
                match outcome {
                    Ok(None) => {}
                    Ok(Some(finding)) => {
                        applied.push(entry);
                        self.diagnostics.extend(
                            finding.map(|finding| finding.label(entry.key()).about(entry.key())),
                        );
                    }
                    Err(Stop::Unpriced(_)) if entry.broken => {}
                    Err(Stop::Unpriced(reason)) => {
                        self.unjudged.push((entry, format!("a rule needs a price: {reason}")))
                    }
                    Err(Stop::Fault(fault)) => {
                        return Err(Stop::Fault(Box::new(
                            fault.also(entry.span, "for this entry"),
                        )));
                    }
                }
            }
        }
        Ok(applied)
    }
}

fn fault(code: Code, span: Span, message: String, help: impl Into<String>) -> Stop {
    Stop::Fault(Box::new(Diagnostic::new(code, span, message).help(help)))
}

/// The kinds that a rule is about, and whether it takes their entries together.
fn kinds<'a>(game: &'a Game, decl: &Written<RuleDecl>) -> Result<(Vec<&'a Kind>, bool), Stop> {
    let (key, names) = match (&decl.each, &decl.all) {
        (Some(names), None) => ("each", names),
        (None, Some(names)) => ("all", names),
        _ => {
            let help = "write `each = \"card\"` to check cards one by one, \
                        or `all = \"card\"` to check them together";
            return Err(fault(
                Code::Schema,
                decl.node.key,
                "a rule needs one of `each` and `all`".into(),
                help,
            ));
        }
    };
    let kind = |name: &String| {
        let help = || wording::suggest(name, game.kinds.keys().map(String::as_str), "use");
        game.kinds.get(name).ok_or_else(|| {
            fault(
                Code::UnknownRef,
                decl.span_of(&[key]),
                format!("there is no kind `{name}`"),
                help(),
            )
        })
    };
    Ok((names.as_slice().iter().map(kind).collect::<Result<_, _>>()?, key == "all"))
}

/// A rule, compiled for one kind.
struct Rule<'a> {
    code: &'a Code,
    lets: Vec<(&'a str, Expression)>,
    check: Expression,
    message: Sentence,
    help: Sentence,
    at: Option<&'a str>,
}

impl<'a> Rule<'a> {
    fn new(
        code: &'a Code,
        decl: &'a Written<RuleDecl>,
        mut names: Vec<&'a str>,
        kind: Option<&Kind>,
        game: &Game,
    ) -> Result<Self, Stop> {
        let mut lets = Vec::new();
        for (name, source) in &decl.r#let {
            lets.push((
                name.as_str(),
                Expression::new(source, decl.span_of(&["let", name]), &names, game)?,
            ));
            names.push(name);
        }
        if let Some((at, kind)) =
            decl.at.as_ref().zip(kind).filter(|(at, kind)| !kind.fields.contains_key(*at))
        {
            let help = wording::suggest(at, kind.fields.keys().map(String::as_str), "use");
            return Err(fault(
                Code::UnknownRef,
                decl.span_of(&["at"]),
                format!("{} has no field `{at}`", kind.a()),
                help,
            ));
        }
        let check = Expression::new(&decl.check, decl.span_of(&["check"]), &names, game)?;
        let sentence = |key, text: &str| {
            Sentence::new(text, &|source| {
                Expression::new(source, decl.span_of(&[key]), &names, game)
            })
        };
        let subject = if kind.is_some() { "{{ name }}" } else { "the game" };
        let unsaid = format!("{subject} breaks this rule");
        let message = sentence("message", decl.message.as_ref().unwrap_or(&unsaid))?;
        let help = match &decl.help {
            Some(help) => sentence("help", help)?,
            None => Sentence(vec![(
                format!(
                    "change it so that `{}` holds, or add: allow.\"{code}\" = \"why\"",
                    decl.check.trim()
                ),
                None,
            )]),
        };
        Ok(Self { code, lets, check, message, help, at: decl.at.as_deref() })
    }

    fn judge(&self, mut context: Context, span: Span) -> Result<Option<Diagnostic>, Stop> {
        for (name, expression) in &self.lets {
            let value = expression.evaluate(&context)?;
            context = context.with(name, value);
        }
        if self.check.truth(&context)? {
            return Ok(None);
        }
        Ok(Some(
            Diagnostic::new(self.code.clone(), span, self.message.say(&context)?)
                .help(self.help.say(&context)?),
        ))
    }
}

/// Text with `{{ expression }}` in it: each piece of text, and the expression after it.
struct Sentence(Vec<(String, Option<Expression>)>);

impl Sentence {
    fn new(
        mut text: &str,
        compile: &dyn Fn(&str) -> Result<Expression, Stop>,
    ) -> Result<Self, Stop> {
        let mut pieces = Vec::new();
        while let Some((before, (source, after))) =
            text.split_once("{{").and_then(|(before, rest)| Some((before, rest.split_once("}}")?)))
        {
            pieces.push((before.to_owned(), Some(compile(source)?)));
            text = after;
        }
        pieces.push((text.to_owned(), None));
        Ok(Self(pieces))
    }

    /// A value that has no price is shown as unknown: the finding stands without it.
    fn say(&self, context: &Context) -> Result<String, Stop> {
        let piece = |(text, expression): &(String, Option<Expression>)| match expression
            .as_ref()
            .map(|expression| expression.words(context))
        {
            Some(Err(Stop::Unpriced(_))) => Ok(format!("{text}?")),
            value => Ok(format!("{text}{}", value.transpose()?.unwrap_or_default())),
        };
        self.0.iter().map(piece).collect()
    }
}
