//! The minijinja expressions that prices, budgets and rules are written in, made strict: what
//! minijinja would quietly take as nothing is an error at the expression.
//!
//! Pricing is here too, because the two call each other: a price is an expression, and an
//! expression may ask for a price.

mod context;
mod estimate;
mod filters;
mod functions;
mod guesses;
mod list_cache;
mod memo;
mod narrow;
mod price;
mod shared_list;
mod subscripts;
mod view;

use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::{Arc, LazyLock, Mutex, OnceLock, PoisonError};

use cardc_model::Game;
use cardc_syntax::diagnostic::{Code, Diagnostic, Span, limits, wording};
pub use context::Context;
use minijinja::value::ValueKind;
use minijinja::{Environment, Error, ErrorKind, UndefinedBehavior, Value};
pub use price::{PricedTerm, Pricer};
pub use view::{View, names_of};

/// How deeply one expression may lead to another: a budget to its members' budgets, say.
const DEPTH: usize = 12;
/// What it counts as to start on another expression.
const STEPS_TO_START: u64 = 20;

/// For suggestions.
const FUNCTIONS: [&str; 6] = ["knob", "worth", "typical", "entry", "all", "odds"];

static ENVIRONMENT: LazyLock<Environment<'static>> = LazyLock::new(|| {
    let mut environment = Environment::new();
    environment.set_undefined_behavior(UndefinedBehavior::Strict);
    environment.set_fuel(Some(limits::EXPRESSION_STEPS));
    environment.set_debug(false);
    for unhelpful in ["debug", "dict", "namespace"] {
        environment.remove_global(unhelpful);
    }
    functions::add_to(&mut environment);
    filters::add_to(&mut environment);
    environment
});

#[derive(Debug)]
pub struct Expression {
    compiled: minijinja::Expression<'static, 'static>,
    pub source: String,
    pub span: Span,
    /// The names that it uses, sorted.
    pub names: Vec<String>,
    /// Once it has reached a limit, it is not run to that limit again for every other entry.
    exhausted: OnceLock<Stop>,
}

/// Why an expression has no value.
#[derive(Debug, Clone)]
pub enum Stop {
    /// It needs a price that there is none of, for this reason.
    Unpriced(String),
    /// It is wrong.
    Fault(Box<Diagnostic>),
}

impl Stop {
    /// A fault of whichever expression is being evaluated, which supplies the span.
    pub(super) fn fault(code: Code, message: impl Into<String>, help: impl Into<String>) -> Self {
        Self::Fault(Box::new(Diagnostic::new(code, Span::default(), message).help(help)))
    }

    pub(super) fn unknown_name<'a>(name: &str, known: impl IntoIterator<Item = &'a str>) -> Self {
        Self::fault(
            Code::UnknownRef,
            format!("this expression knows no `{name}`"),
            wording::suggest(name, known, "it can use"),
        )
    }

    fn at(mut self, span: Span) -> Self {
        if let Self::Fault(diagnostic) = &mut self
            && diagnostic.at.span == Span::default()
        {
            diagnostic.at.span = span;
        }
        self
    }

    pub fn into_fault(self) -> Option<Diagnostic> {
        if let Self::Fault(diagnostic) = self { Some(*diagnostic) } else { None }
    }
}

/// Shared by everything that one evaluation touches.
#[derive(Debug)]
pub struct Scope {
    pub pricer: Arc<Pricer>,
    /// A word such as "X" in a number field leaves the entry unpriced, as it does in a budget.
    pub needs_numbers: bool,
    depth: usize,
    steps: Arc<AtomicU64>,
    /// minijinja's objects cannot fail, and its filters pass over what is undefined, so the
    /// reason to stop is left here.
    stop: Mutex<Option<Stop>>,
}

impl Scope {
    pub fn new(pricer: &Arc<Pricer>, needs_numbers: bool) -> Arc<Self> {
        Arc::new(Self {
            pricer: Arc::clone(pricer),
            needs_numbers,
            depth: 0,
            steps: Arc::default(),
            stop: Mutex::default(),
        })
    }

    /// The scope of an expression that this one's leads to.
    pub fn inner(&self, needs_numbers: bool) -> Result<Arc<Self>, Stop> {
        if self.depth == DEPTH {
            return Err(Stop::fault(
                Code::Schema,
                "this expression depends on its own result",
                "take out the name that leads back to it",
            ));
        }
        self.spend(STEPS_TO_START)?;
        let (pricer, steps) = (Arc::clone(&self.pricer), Arc::clone(&self.steps));
        Ok(Arc::new(Self {
            pricer,
            needs_numbers,
            depth: self.depth + 1,
            steps,
            stop: Mutex::default(),
        }))
    }

    fn spend(&self, steps: u64) -> Result<(), Stop> {
        let spent = self.steps.fetch_add(steps, Ordering::Relaxed);
        if spent > limits::NESTED_STEPS { Err(too_much_work()) } else { Ok(()) }
    }

    /// Notes the first reason to stop, and gives an error for minijinja to unwind with.
    pub fn halt(&self, stop: Stop) -> Error {
        self.stop.lock().unwrap_or_else(PoisonError::into_inner).get_or_insert(stop);
        ErrorKind::InvalidOperation.into()
    }

    fn stop(&self) -> Option<Stop> {
        self.stop.lock().unwrap_or_else(PoisonError::into_inner).clone()
    }

    fn take_stop(&self) -> Option<Stop> {
        self.stop.lock().unwrap_or_else(PoisonError::into_inner).take()
    }
}

impl Expression {
    /// Compiles an expression that may use `names`, the game's knobs and the functions.
    pub fn new(source: &str, span: Span, names: &[&str], game: &Game) -> Result<Self, Stop> {
        let expression = Self::unchecked(source, span)?;
        let mut paths: Vec<String> =
            expression.compiled.undeclared_variables(true).into_iter().collect();
        paths.sort();
        for path in &paths {
            let mut steps = path.split('.');
            match (steps.next().unwrap_or_default(), steps.next()) {
                (name, _) if names.contains(&name) || is_function(name) => {}
                ("knob", Some(id)) if game.entry("knob", id).is_none() => {
                    let known: Vec<String> =
                        game.all("knob").iter().map(|knob| knob.key()).collect();
                    return Err(Stop::unknown_name(path, known.iter().map(String::as_str)).at(span));
                }
                ("knob", _) => {}
                (name, _) => {
                    return Err(
                        Stop::unknown_name(name, names.iter().copied().chain(FUNCTIONS)).at(span)
                    );
                }
            }
        }
        Ok(expression)
    }

    /// Compiles an expression whose names are not known until it runs.
    fn unchecked(source: &str, span: Span) -> Result<Self, Stop> {
        if source.len() > limits::EXPRESSION_BYTES {
            let help =
                format!("an expression may hold {} bytes: shorten it", limits::EXPRESSION_BYTES);
            return Err(Stop::fault(Code::Limit, "this expression is too long", help).at(span));
        }
        let compiled =
            ENVIRONMENT.compile_expression_owned(subscripts::guarded(source)).map_err(|error| {
                let message = format!(
                    "this is not an expression: {}",
                    error.detail().unwrap_or("it does not parse")
                );
                Stop::fault(
                    Code::Schema,
                    message,
                    "write a sum or a comparison, as in `amount * 2` or `size <= 40`",
                )
                .at(span)
            })?;
        let mut names: Vec<String> = compiled.undeclared_variables(false).into_iter().collect();
        names.sort();
        Ok(Self { compiled, source: source.to_owned(), span, names, exhausted: OnceLock::new() })
    }

    pub fn evaluate(&self, context: &Context) -> Result<Value, Stop> {
        if let Some(stop) = self.exhausted.get() {
            return Err(stop.clone());
        }
        let result = self.compiled.eval(context.to_value());
        let outcome = match (context.scope.take_stop(), result) {
            (Some(stop), _) => Err(stop),
            (None, Ok(value)) if !value.is_undefined() => Ok(value),
            (None, Err(error)) if error.kind() == ErrorKind::OutOfFuel => Err(too_much_work()),
            (None, Err(error)) if error.kind() != ErrorKind::UndefinedError => {
                let detail = error.detail().map_or_else(|| error.kind().to_string(), String::from);
                let help = "check each value's type; an optional field that is missing is `none`: `(bonus or 0)`";
                Err(Stop::fault(Code::Schema, format!("this expression fails: {detail}"), help))
            }
            (None, _) => Err(Stop::fault(
                Code::Schema,
                "this expression looks up something that is not there",
                "give each list an item for every index, and each table a value for every key",
            )),
        };
        outcome.map_err(|stop| stop.at(self.span)).inspect_err(|stop| {
            // One with no span of its own is shared by all the expressions that hold its text.
            if matches!(stop, Stop::Fault(fault) if fault.code == Code::Limit)
                && self.span != Span::default()
            {
                self.exhausted.get_or_init(|| stop.clone());
            }
        })
    }

    pub fn number(&self, context: &Context) -> Result<f64, Stop> {
        let value = self.evaluate(context)?;
        finite(&value).ok_or_else(|| {
            self.wrong_result(
                &value,
                "a finite number",
                "make it add up numbers, and divide by none that can be 0",
            )
        })
    }

    pub fn truth(&self, context: &Context) -> Result<bool, Stop> {
        let value = self.evaluate(context)?;
        let help = "compare it with something, as in `size <= 40`";
        (value.kind() == ValueKind::Bool)
            .then(|| value.is_true())
            .ok_or_else(|| self.wrong_result(&value, "true or false", help))
    }

    /// The value, as a message prints it.
    pub fn words(&self, context: &Context) -> Result<String, Stop> {
        self.evaluate(context).map(|value| words(&value))
    }

    fn wrong_result(&self, value: &Value, expected: &str, help: &str) -> Stop {
        let given: String = format!("{value:?}").chars().take(40).collect();
        Stop::fault(
            Code::Schema,
            format!("this expression gives {given}, which is not {expected}"),
            help,
        )
        .at(self.span)
    }
}

fn is_function(name: &str) -> bool {
    ENVIRONMENT.globals().any(|(function, _)| function == name)
}

fn too_much_work() -> Stop {
    Stop::fault(
        Code::Limit,
        "this expression takes too many steps",
        "go through fewer entries, or use a rule with `all` to go through them once",
    )
}

/// What can be gone through, unless that alone is too much work.
fn listed(value: &Value) -> Result<Vec<Value>, Error> {
    let most = limits::EXPRESSION_STEPS as usize;
    let items: Vec<Value> = value.try_iter()?.take(most + 1).collect();
    if items.len() > most { Err(ErrorKind::OutOfFuel.into()) } else { Ok(items) }
}

fn finite(value: &Value) -> Option<f64> {
    f64::try_from(value.clone()).ok().filter(|n| value.is_number() && n.is_finite())
}

/// A whole number as an integer, so that it can index a list.
pub fn number(n: f64) -> Value {
    if n.fract() == 0.0 && n.abs() <= limits::NUMBER {
        Value::from(n as i64)
    } else {
        Value::from(n)
    }
}

fn words(value: &Value) -> String {
    match (value.kind(), finite(value)) {
        (_, Some(n)) => wording::number(n),
        (ValueKind::Seq | ValueKind::Iterable, _) => {
            wording::list(listed(value).unwrap_or_default().iter().map(words), "and")
        }
        (ValueKind::Bool | ValueKind::None, _) => value.to_string().to_lowercase(),
        _ => value.to_string(),
    }
}
