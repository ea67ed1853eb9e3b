//! Runs templates, and traces what goes wrong back to their lines.

use std::collections::BTreeMap;
use std::error::Error as _;
use std::ops::Range;
use std::sync::Arc;

use cardc_model::Game;
use cardc_syntax::diagnostic::{Code, Diagnostic, Sources, Span};
use minijinja::{
    AutoEscape, Environment, Error, ErrorKind, OutputSpan, OutputSpanKind, UndefinedBehavior, Value,
};

use super::arguments::invalid;
use super::chain::{self, TooLong};
use super::loader::{DEFAULT_TEMPLATE, Loader, Template, TemplateFile};
use super::output::Component;
use super::{calls, component, filters};
use crate::asset_error::AssetError;
use crate::assets::Assets;
use crate::paths::{join, parent};
use crate::text::Fonts;

/// About how many steps a template may take over one face. The shipped ones take thousands.
const FUEL: u64 = 1_000_000;

/// Keeps macros that call themselves within a worker thread's stack.
const RECURSION: usize = 100;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Side {
    Front,
    Back,
}

pub struct TemplateEngine {
    environment: Environment<'static>,
    files: Arc<BTreeMap<String, Result<TemplateFile, AssetError>>>,
    /// By the name that looks call them. One that could not be loaded is absent.
    templates: BTreeMap<String, Template>,
}

impl Template {
    pub fn file(&self, side: Side) -> &str {
        match side {
            Side::Front => &self.front,
            Side::Back => &self.back,
        }
    }
}

impl TemplateEngine {
    /// Loads the templates that are `named`, and the default one.
    pub fn new<'a>(
        game: &Game,
        (assets, fonts): (&Assets, &Fonts),
        named: impl Iterator<Item = (&'a str, Span)>,
        sources: &mut Sources,
        found: &mut Vec<Diagnostic>,
    ) -> Self {
        let mut loader = Loader {
            game,
            assets,
            fonts,
            faults: Vec::new(),
            words: BTreeMap::new(),
            sources,
            files: BTreeMap::new(),
        };
        let mut templates = BTreeMap::new();
        for (name, span) in named.chain([(DEFAULT_TEMPLATE, game.settings.node.key)]) {
            if !templates.contains_key(name) {
                match loader.load(name, span) {
                    Ok(template) => drop(templates.insert(name.to_owned(), template)),
                    Err(error) => found.push(*error),
                }
            }
        }
        found.append(&mut loader.faults);
        let files = Arc::new(loader.files);
        Self { environment: environment(Arc::clone(&files)), files, templates }
    }

    pub fn template(&self, name: &str) -> Option<&Template> {
        self.templates.get(name)
    }

    /// The name and text of every file that a template can include.
    pub fn texts(&self) -> impl Iterator<Item = (&str, &str)> {
        let read = self.files.keys().filter_map(|name| Some((name, self.source(name)?)));
        read.map(|(name, file)| (name.as_str(), file.text.as_str()))
    }

    pub fn render(&self, file: &str, values: Value) -> Result<String, Error> {
        self.environment.get_template(file)?.render(values)
    }

    /// The start of a template's file.
    pub fn start(&self, file: &str) -> Span {
        self.span(file, 0..0)
    }

    pub fn origins(&self, file: &str, values: Value) -> Vec<OutputSpan> {
        let traced = self.environment.get_template(file).and_then(|t| t.render_with_spans(values));
        traced.map(|(_, spans)| spans).unwrap_or_default()
    }

    /// What wrote the byte at `offset` of the output.
    pub fn trace(&self, file: &str, origins: &[OutputSpan], offset: usize) -> Span {
        let Some(span) = origins.iter().rfind(|span| span.output_range().start <= offset) else {
            return self.start(file);
        };
        let raw = span.source_range().start + offset - span.output_range().start;
        match span.kind() {
            OutputSpanKind::Raw => self.span(span.name(), raw..raw + 1),
            _ => self.span(span.name(), span.source_range()),
        }
    }

    /// Reports an error at its innermost cause, which lies in the file that was included last.
    pub fn report(&self, file: &str, error: &Error, subject: &str) -> Diagnostic {
        let causes = std::iter::successors(Some(error), |&error| error.source()?.downcast_ref());
        if let Some(chain) =
            causes.clone().find_map(|error| error.source()?.downcast_ref::<TooLong>())
        {
            let span = self.span(&chain.file, chain.at..chain.at + 2);
            let help = "keep the values in a list or a table, and look them up";
            return Diagnostic::new(Code::Limit, span, chain.to_string()).help(help);
        }
        let if_undefined = if causes.clone().any(|error| error.detail() == Some(component::FAILED))
        {
            "a component sees only what it is given: pass the value by name, or check its spelling"
        } else {
            "check its spelling; for a value that may be absent, use `is defined` or `| default(...)`"
        };
        let error = causes.filter(|error| error.name().is_some()).last().unwrap_or(error);
        let name = error.name().unwrap_or(file);
        let text = self.source(name).map_or("", |file| &file.text);
        let range = error.range().unwrap_or_else(|| line_range(text, error.line().unwrap_or(1)));
        let typed = text.get(range.clone()).unwrap_or_default();
        let (code, what, help) = match (error.kind(), error.detail()) {
            (ErrorKind::OutOfFuel, _) => (
                Code::Limit,
                format!("it takes more than {FUEL} steps"),
                "look for a loop over too much, or a macro or file that calls or extends itself",
            ),
            (ErrorKind::UndefinedError, detail) => (
                Code::Template,
                detail
                    .map_or_else(|| format!("something in `{typed}` is undefined"), str::to_owned),
                if_undefined,
            ),
            (kind, detail) => (
                Code::Template,
                detail.map_or_else(|| kind.to_string(), str::to_owned),
                "docs/reference/template-calls.md lists the values, calls and filters that a template has",
            ),
        };
        let message = format!("the template cannot draw {subject}: {what}");
        Diagnostic::new(code, self.span(name, range), message).help(help)
    }

    fn source(&self, name: &str) -> Option<&TemplateFile> {
        self.files.get(name)?.as_ref().ok()
    }

    fn span(&self, name: &str, range: Range<usize>) -> Span {
        self.source(name).map(|file| file.origin(range)).unwrap_or_default()
    }
}

fn line_range(text: &str, line: usize) -> Range<usize> {
    let start = text.split_inclusive('\n').take(line.saturating_sub(1)).map(str::len).sum();
    start..start + text[start..].lines().next().map_or(0, str::len)
}

fn environment(
    files: Arc<BTreeMap<String, Result<TemplateFile, AssetError>>>,
) -> Environment<'static> {
    let mut environment = Environment::new();
    environment.set_auto_escape_callback(|_| AutoEscape::Html);
    environment.set_undefined_behavior(UndefinedBehavior::Strict);
    environment.set_fuel(Some(FUEL));
    environment.set_recursion_limit(RECURSION);
    // On in every build, so that messages do not differ between them.
    environment.set_debug(true);
    environment.set_formatter(|out, state, value| match value.kind() {
        minijinja::value::ValueKind::None => Ok(()),
        minijinja::value::ValueKind::Bool => Ok(write!(out, "{}", value.is_true())?),
        _ if value.downcast_object_ref::<Component>().is_some() => Err(invalid(String::from(
            "a component is printed by `.draw()`, or by the name of one of its values",
        ))),
        _ => minijinja::escape_formatter(out, state, value),
    });
    environment.set_path_join_callback(|name, from| join(parent(from), name).into());
    environment.set_loader(move |name| {
        let why = match files.get(name) {
            Some(Ok(file)) => {
                let Some(at) = chain::too_long(&file.text) else {
                    return Ok(Some(file.text.clone()));
                };
                let cause = TooLong { file: name.to_owned(), at };
                return Err(invalid(cause.to_string()).with_source(cause));
            }
            Some(Err(AssetError::Missing)) => return Ok(None),
            None if !name.starts_with(['.', '/']) => return Ok(None),
            Some(Err(AssetError::Limit(what) | AssetError::Unusable(what, _))) => what,
            Some(Err(AssetError::Outside | AssetError::Within(..))) | None => {
                "is outside the game's folders"
            }
        };
        Err(invalid(format!("`{name}` {why}")))
    });
    calls::register(&mut environment);
    filters::register(&mut environment);
    environment
}
