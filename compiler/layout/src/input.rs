//! All that one side of one card is laid out from, and the running of its template.

use std::collections::BTreeSet;
use std::sync::Arc;

use cardc_content::declare::{Back, Kind};
use cardc_model::{Entry, Game};
use minijinja::{OutputSpan, Value};

use crate::hash::hex;
use crate::layer::Theme;
use crate::look::Looks;
use crate::resources::Resources;
use crate::sides;
use crate::stamp::Stamp;
use crate::template::{CallContext, DEFAULT_TEMPLATE, Record, Rendering, Side, Template};
use crate::text::patterns_of;
use crate::values::{ValueBuilder, add_to_stamp};

pub struct FaceInput<'a> {
    pub resources: &'a Resources,
    pub entry: &'a Entry,
    pub side: Side,
    pub looks: Looks<'a>,
    /// Absent if it could not be loaded, which has been reported.
    pub template: Option<&'a Template>,
    pub size: (f32, f32),
    /// What seeds the figure.
    pub seed: String,
    /// The template's `look`.
    pub look: Value,
    /// A map that holds the template's `entry` or `back`.
    pub given: Value,
}

/// Whether layers are wanted, or only findings.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Mode {
    Check(Theme),
    Draw(Theme),
}

impl<'a> FaceInput<'a> {
    /// Also returns the front's stamp.
    pub fn front(resources: &'a Resources, entry: &'a Entry, art: Option<&str>) -> (Self, String) {
        let (game, looks) = (&*resources.game, Looks::front(&resources.game, entry));
        let template = resources.engine.template(looks.template());
        let (no_fields, no_kind) = (BTreeSet::new(), Kind::default());
        let hidden = template.map_or(&no_fields, |template| &template.hidden);
        let builder = ValueBuilder { game, values: &resources.values, looks: &looks, hidden };
        let mut pairs = builder.entry(game.kinds.get(&entry.kind).unwrap_or(&no_kind), entry, art);
        let background = looks.first(|look| look.background.as_ref());
        let look = resources.values.look(&looks, looks.accent(entry), background);
        let (size, framing) = (looks.size(), looks.framing());

        let mut stamp = Stamp::new(game, &resources.assets);
        stamp.bytes(&template.map(|template| template.key).unwrap_or_default());
        stamp.bytes(resources.shared.fonts.keys.as_flattened());
        stamp.bytes(
            [size.0, size.1, framing.focus[0], framing.focus[1]]
                .map(f32::to_le_bytes)
                .as_flattened(),
        );
        stamp.bytes(&[framing.fit as u8]);
        looks.is_round().then(|| stamp.bytes(b"round"));
        hyphens(&looks, game).inspect(|_| stamp.bytes(game.settings.language().as_bytes()));
        // One piece of card holds both faces, and is out of date if either is.
        if let Some(reverse) =
            sides::reverse(game, entry).filter(|it| sides::reverse(game, it).is_none())
        {
            stamp.bytes(Self::front(resources, reverse, resources.art.find(reverse)).1.as_bytes());
        }
        pairs
            .iter()
            .map(|(_, value)| value)
            .chain([&look, resources.values.game(game, entry, Side::Front)])
            .for_each(|value| add_to_stamp(&mut stamp, value));
        let stamp = hex(stamp.finish());

        pairs.push(("stamp", stamp.as_str().into()));
        let (side, given) = (Side::Front, Record::of([("entry", Record::sorted(pairs))]));
        let seed = format!("{}.{}", entry.kind, entry.upgrade_of.as_ref().unwrap_or(&entry.id));
        (Self { resources, entry, side, looks, template, size, seed, look, given }, stamp)
    }

    pub fn back(resources: &'a Resources, entry: &'a Entry, deck: Option<&'a Entry>) -> Self {
        let looks = Looks::back(&resources.game, entry, deck);
        let back = looks.resolve_back(entry);
        // A deck with a back of its own may mix kinds, which its backs must not tell apart.
        let is_decks = deck
            .and_then(|deck| deck.look.as_ref())
            .is_some_and(|look| look.back != Back::default());
        let kind = resources.game.kinds.get(&entry.kind).filter(|_| !is_decks);
        let game = resources.values.game(&resources.game, entry, Side::Back);
        let say = |words: String| resources.game.printed(&words).to_owned();
        let title =
            back.title.map_or_else(|| game.get_attr("name").unwrap_or_default().to_string(), say);
        let label = back.label.or_else(|| kind.map(|kind| kind.label.clone())).map(say);
        let seed = format!("{title} {}", label.as_deref().unwrap_or_default());
        let kind = kind.map(|kind| kind.name.as_str());
        // Those that cannot be drawn have been reported where the look names them.
        let art = back.art.filter(|path| resources.assets.picture(path).is_ok());
        let icon = back.icon.filter(|icon| resources.game.icons.contains_key(icon));
        let look = looks.to_value(back.accent.as_ref(), back.background.as_ref());
        let given = Record::of([("back", minijinja::context! { title, label, kind, art, icon })]);
        let template =
            resources.engine.template(back.template.as_deref().unwrap_or(DEFAULT_TEMPLATE));
        Self {
            resources,
            entry,
            side: Side::Back,
            looks,
            template,
            size: sides::stock(&resources.game, entry, deck),
            seed,
            look,
            given,
        }
    }

    /// "card.jab", or "the back of card.jab".
    pub fn subject(&self) -> String {
        match self.side {
            Side::Front => self.entry.key(),
            Side::Back => format!("the back of {}", self.entry.key()),
        }
    }

    /// Runs a file again, to learn what wrote each part of its SVG.
    pub fn origins(&self, rendering: &Rendering, mode: Mode) -> Vec<OutputSpan> {
        let context = self.context(mode);
        let origins =
            self.resources.engine.origins(&rendering.file, context.scope(&rendering.given));
        self.resources.typesetters.give_back(context.finish().0);
        origins
    }

    pub fn render(&self, file: &str, mode: Mode) -> Result<Rendering, minijinja::Error> {
        let context = self.context(mode);
        let svg = self.resources.engine.render(file, context.scope(&self.given));
        let (typesetter, items) = context.finish();
        self.resources.typesetters.give_back(typesetter);
        Ok(Rendering { file: file.to_owned(), given: self.given.clone(), svg: svg?, items })
    }

    pub fn hyphens(&self) -> Option<hypher::Lang> {
        hyphens(&self.looks, &self.resources.game)
    }

    fn context(&self, mode: Mode) -> Arc<CallContext> {
        let theme = match mode {
            Mode::Draw(Theme::Light) | Mode::Check(Theme::Light) => "light",
            Mode::Draw(Theme::Full) | Mode::Check(Theme::Full) => "full",
        };
        let resources = self.resources;
        let globals = vec![
            ("look", self.look.clone()),
            ("game", resources.values.game(&resources.game, self.entry, self.side).clone()),
            (
                "card",
                resources
                    .values
                    .card(self.size, Looks::front(&resources.game, self.entry).is_round()),
            ),
            ("theme", Value::from(theme)),
        ];
        let of_look = (self.looks.font(), self.looks.framing(), self.hyphens());
        CallContext::new(&resources.shared, resources.typesetters.take(), of_look, globals)
    }
}

fn hyphens(looks: &Looks, game: &Game) -> Option<hypher::Lang> {
    looks.first(|look| look.hyphenate)?.then(|| patterns_of(game.settings.language()))?
}
