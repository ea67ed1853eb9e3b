//! Resolves an entry's look from its own, its kind's and the game's, and checks what looks name.

use std::hash::Hash;

use cardc_content::declare::{Back, FieldDecl, HexColor, Kind, Look, Shape, Size};
use cardc_model::{Entry, Game};
use cardc_syntax::diagnostic::{Code, Diagnostic, Span, wording};
use cardc_syntax::source::Written;
use minijinja::Value;
use minijinja::value::Serde;

use super::assets::Assets;
use super::color::Color;
use super::layer::UNITS_PER_MM;
use super::picture::Framing;
use super::template::{DEFAULT_TEMPLATE, Record};
use super::text::{Fonts, TEXT_FONT, TITLE_FONT, patterns_of};

/// The looks that apply to one face, nearest first.
pub struct Looks<'a>(Vec<&'a Look>);

impl<'a> Looks<'a> {
    pub fn front(game: &'a Game, entry: &'a Entry) -> Self {
        Self::under(game, entry, Some(entry))
    }

    /// The entry's own look is left out, so that no back gives its front away by accident.
    pub fn back(game: &'a Game, entry: &'a Entry, deck: Option<&'a Entry>) -> Self {
        Self::under(game, entry, deck)
    }

    fn under(game: &'a Game, entry: &'a Entry, nearest: Option<&'a Entry>) -> Self {
        let own = nearest.and_then(|nearest| nearest.look.as_ref()).map(|look| &look.value);
        let of_kind = game.kinds.get(&entry.kind).map(|kind| &kind.look.value);
        Self([own, of_kind, Some(&game.settings.look)].into_iter().flatten().collect())
    }

    pub fn first<T>(&self, pick: impl Fn(&'a Look) -> Option<T>) -> Option<T> {
        self.0.iter().find_map(|look| pick(look))
    }

    pub fn template(&self) -> &'a str {
        self.first(|look| look.template.as_deref()).unwrap_or(DEFAULT_TEMPLATE)
    }

    pub fn font(&self) -> &'a str {
        self.first(|look| look.font.as_deref()).unwrap_or(TEXT_FONT)
    }

    pub fn reminders(&self) -> bool {
        self.first(|look| look.reminders).unwrap_or(false)
    }

    pub fn is_round(&self) -> bool {
        self.first(|look| look.round).unwrap_or(false)
    }

    /// The trimmed size, in card coordinates.
    pub fn size(&self) -> (f32, f32) {
        let size = self.first(|look| look.size.as_ref()?.millimetres()).unwrap_or(Size::DEFAULT);
        // Rounded, so that a poker card is 750 x 1050 exactly.
        let [a, b] = [size.0, size.1].map(|side| (side * UNITS_PER_MM * 100.0).round() / 100.0);
        match self.first(|look| look.landscape) {
            Some(true) => (a.max(b), a.min(b)),
            Some(false) | None => (a, b),
        }
    }

    pub fn framing(&self) -> Framing {
        Framing {
            fit: self.first(|look| look.fit).unwrap_or_default(),
            focus: self.first(|look| look.focus).unwrap_or([0.5, 0.5]),
            radius: 0.0,
        }
    }

    pub fn color(&self, field: &str, value: &cardc_model::Value) -> Option<&'a str> {
        self.first(|look| color_in(look, field, value)).and_then(valid)
    }

    pub fn icon(&self, field: &str, value: &cardc_model::Value) -> Option<&'a str> {
        self.first(|look| look.icons.get(field)?.get(&choice(value)?)).map(String::as_str)
    }

    /// The accent of a front: in the nearest look with one, a colour by value comes first.
    pub fn accent(&self, entry: &Entry) -> Option<&'a HexColor> {
        self.first(|look| {
            let by_value = |field: &String| color_in(look, field, entry.get(field)?);
            look.colors.keys().find_map(by_value).or(look.accent.as_ref())
        })
    }

    /// What a template sees as `look`.
    pub fn to_value(&self, accent: Option<&HexColor>, background: Option<&HexColor>) -> Value {
        let options = self.0.iter().rev().flat_map(|look| &look.options);
        let options = options.map(|(name, value)| (name, Value::from(Serde(value))));
        let title_font = self.first(|look| look.title_font.as_deref()).unwrap_or(TITLE_FONT);
        Record::of([
            ("accent", accent.and_then(valid).into()),
            ("background", background.and_then(valid).into()),
            ("font", self.font().into()),
            ("title_font", title_font.into()),
            ("max_lines", self.first(|look| look.max_lines).into()),
            ("options", Value::from_pairs(options)),
        ])
    }

    /// Tells these looks from any others of the game.
    pub fn identity(&self) -> impl Hash {
        self.0.iter().map(|look| std::ptr::from_ref(*look)).collect::<Vec<_>>()
    }

    /// A back's settings: the entry's own `back` first, then each look's, then its colours.
    pub fn resolve_back(&self, entry: &Entry) -> Back {
        let own = entry.look.iter().map(|look| look.back.clone());
        let inherited = self.0.iter().map(|look| Back {
            template: look.back.template.clone().or_else(|| look.template.clone()),
            accent: look.back.accent.clone().or_else(|| look.accent.clone()),
            background: look.back.background.clone().or_else(|| look.background.clone()),
            ..look.back.clone()
        });
        own.chain(inherited).fold(Back::default(), |near, far| Back {
            template: near.template.or(far.template),
            art: near.art.or(far.art),
            title: near.title.or(far.title),
            label: near.label.or(far.label),
            icon: near.icon.or(far.icon),
            accent: near.accent.or(far.accent),
            background: near.background.or(far.background),
        })
    }
}

/// The schema has reported a colour that is none, and no template should report it again.
fn valid(color: &HexColor) -> Option<&str> {
    Color::parse(&color.0).map(|_| color.0.as_str())
}

fn color_in<'a>(look: &'a Look, field: &str, value: &cardc_model::Value) -> Option<&'a HexColor> {
    look.colors.get(field)?.get(&choice(value)?)
}

/// A value as `colors` and `icons` name it. A list goes by its first item.
fn choice(value: &cardc_model::Value) -> Option<String> {
    match value {
        cardc_model::Value::Bool(yes) => Some(yes.to_string()),
        cardc_model::Value::List(items) => choice(&items.first()?.value),
        _ => value.text().map(str::to_owned).or_else(|| Some(value.number()?.to_string())),
    }
}

/// A look as it was written, and the kinds that it applies to.
pub struct DeclaredLook<'a> {
    pub look: Written<&'a Look>,
    kinds: Vec<&'a Kind>,
}

/// Every look in the game, each once however many entries inherit it.
pub fn declared(game: &Game) -> Vec<DeclaredLook<'_>> {
    let node = game.settings.node.nearest(&["look"]).clone();
    let whole = Written { value: &game.settings.look, node };
    let of_kinds = game.kinds.values().map(|kind| (&kind.look, &kind.name));
    let mut seen = std::collections::HashSet::new();
    let of_entries =
        game.entries.iter().filter_map(|entry| Some((&**entry.look.as_ref()?, &entry.kind)));
    let nearer = of_kinds.chain(of_entries.filter(|(look, _)| seen.insert(look.node.span)));
    let nearer = nearer.map(|(look, kind)| DeclaredLook {
        look: Written { value: &look.value, node: look.node.clone() },
        kinds: game.kinds.get(kind).into_iter().collect(),
    });
    std::iter::once(DeclaredLook { look: whole, kinds: game.kinds.values().collect() })
        .chain(nearer)
        .collect()
}

impl DeclaredLook<'_> {
    /// The templates that the look names, each with where it is written.
    pub fn templates(&self) -> impl Iterator<Item = (&str, Span)> {
        let look = &self.look;
        let front = look.template.as_deref().map(|name| (name, look.span_of(&["template"])));
        let back = look.back.template.as_deref();
        front.into_iter().chain(back.map(|name| (name, look.span_of(&["back", "template"]))))
    }

    /// Reports the sizes, fonts, icons, fields and values that the look names and the game lacks.
    pub fn check(
        &self,
        game: &Game,
        assets: &Assets,
        fonts: &mut Fonts,
        found: &mut Vec<Diagnostic>,
    ) {
        let look = &self.look;
        // The schema has reported a size that is not two numbers.
        let measured = look
            .size
            .as_ref()
            .filter(|size| size.0.starts_with(char::is_numeric) && size.0.contains('x'));
        if measured.is_some_and(|size| size.millimetres().is_none()) {
            let (least, most) = Size::SIDES.into_inner();
            let message = format!("a card's sides are from {least} to {most} mm");
            let help = "a size is in millimetres unless it ends in `in`: \"2.5 x 3.5 in\"";
            found.push(Diagnostic::new(Code::Schema, look.span_of(&["size"]), message).help(help));
        }
        let language = game.settings.language();
        if look.hyphenate == Some(true) && patterns_of(language).is_none() {
            let message = format!("cardc has no rules for hyphenating the language `{language}`");
            let help = "type soft hyphens (U+00AD) where words may break";
            let doubt = Diagnostic::new(Code::MissingAsset, look.span_of(&["hyphenate"]), message)
                .help(help);
            found.push(Diagnostic { is_advisory: true, ..doubt });
        }
        for (key, family) in [("font", &look.font), ("title_font", &look.title_font)] {
            if let Some(family) = family.as_ref().filter(|family| !fonts.has(family)) {
                let message = format!("there is no font family called `{family}`");
                let known = fonts.families.iter().map(String::as_str);
                let help =
                    wording::suggest(family, known, "list its file in `[game] fonts`, or use");
                found.push(
                    Diagnostic::new(Code::MissingAsset, look.span_of(&[key]), message).help(help),
                );
                fonts.reported.push(family.clone());
            }
        }
        for (field, values) in &look.colors {
            self.check_values("colors", field, values.keys(), found);
        }
        for (field, values) in &look.icons {
            self.check_values("icons", field, values.keys(), found);
            for (value, icon) in values.iter().filter(|(_, icon)| !game.icons.contains_key(*icon)) {
                found.push(unknown_icon(game, icon, look.span_of(&["icons", field, value])));
            }
        }
        if let Some(path) = &look.back.art
            && let Err(error) = assets.picture(path)
        {
            found.push(assets.report(&error, "art", path, look.span_of(&["back", "art"])));
        }
        if let Some(icon) = look.back.icon.as_ref().filter(|icon| !game.icons.contains_key(*icon)) {
            found.push(unknown_icon(game, icon, look.span_of(&["back", "icon"])));
        }
    }

    fn check_values<'a>(
        &self,
        table: &str,
        field: &str,
        values: impl Iterator<Item = &'a String>,
        found: &mut Vec<Diagnostic>,
    ) {
        let node = self.look.node.nearest(&[table, field]);
        let declared: Vec<_> =
            self.kinds.iter().filter_map(|kind| kind.fields.get(field)).collect();
        if declared.is_empty() {
            let names = self.kinds.iter().flat_map(|kind| &kind.fields);
            let names =
                names.filter(|(_, decl)| choices(decl).is_some()).map(|(name, _)| name.as_str());
            let help = wording::suggest(field, names, "the fields with choices are");
            let message = format!("`{table}` goes by a field, and there is none called `{field}`");
            found.push(Diagnostic::new(Code::Schema, node.key, message).help(help));
        } else if let Some(known) = declared.into_iter().map(choices).collect::<Option<Vec<_>>>() {
            let known = known.concat();
            for value in values.filter(|value| !known.contains(value)) {
                let help = wording::suggest(value, known.iter().map(String::as_str), "it may be");
                let message = format!("`{field}` is never `{value}`");
                found.push(
                    Diagnostic::new(Code::Schema, node.nearest(&[value]).key, message).help(help),
                );
            }
        }
    }
}

fn choices(decl: &FieldDecl) -> Option<&[String]> {
    match &decl.shape {
        Shape::Choice(choices) => Some(choices),
        Shape::List(item) => choices(item),
        _ => None,
    }
}

/// Reports the statuses and keywords whose `icon` there is none of.
pub fn unknown_term_icons(game: &Game) -> impl Iterator<Item = Diagnostic> {
    game.all("status").iter().chain(game.all("keyword")).filter_map(|term| {
        let icon = term.text("icon").filter(|icon| !game.icons.contains_key(*icon))?;
        Some(unknown_icon(game, icon, term.span_of("icon")).about(term.key()))
    })
}

pub fn unknown_icon(game: &Game, name: &str, span: Span) -> Diagnostic {
    let help = match wording::closest(name, game.icons.keys().map(String::as_str)) {
        Some(meant) => format!("did you mean `{meant}`?"),
        None => format!("add it to the game as `icons/{name}.svg`"),
    };
    Diagnostic::new(Code::MissingAsset, span, format!("there is no icon called `{name}`"))
        .help(help)
}
