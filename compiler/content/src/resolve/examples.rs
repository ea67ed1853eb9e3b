//! Reads `[example.ID]` tables, and checks their steps and the ids in them.

use std::collections::BTreeMap;

use cardc_syntax::diagnostic::{Code, Diagnostic, Span, limits, wording};
use cardc_syntax::source::{Node, Source, Written};

use super::{Drafts, Ids, gather};
use crate::declare::Declared;
use crate::declare::example::{ExampleDecl, ExampleUnit, RESOURCES, Step};

/// By id. One that has an error is here too, so that it can be reported as failing.
pub type Examples = BTreeMap<String, Example>;

#[derive(Debug, Clone)]
pub struct Example {
    pub written: Written<ExampleDecl>,
    pub steps: Vec<(Step, Span)>,
}

/// Takes the tables out of the files, unless they are entries of the game's own kind `example`.
pub fn take(
    source: &mut Source,
    declared: &Declared,
    diagnostics: &mut Vec<Diagnostic>,
) -> BTreeMap<String, Node> {
    match declared.kinds.contains_key("example") {
        true => BTreeMap::new(),
        false => gather::take(&mut source.documents, "example", diagnostics),
    }
}

pub fn read(
    tables: BTreeMap<String, Node>,
    declared: &Declared,
    drafts: &Drafts,
    ids: &Ids,
    diagnostics: &mut Vec<Diagnostic>,
) -> Examples {
    let has_resources = declared.kinds.get("resource").is_some_and(|kind| kind.standard);
    let own = drafts.get("resource").filter(|_| has_resources).into_iter().flat_map(BTreeMap::keys);
    let resources: Vec<&str> = RESOURCES.into_iter().chain(own.map(String::as_str)).collect();
    let read = |(id, node): (String, Node)| {
        let key = format!("example.{id}");
        let is_misfit = declared.misfits.contains(&key);
        let Some(written) = Written::read(&node).filter(|_| !is_misfit) else {
            // With no error of its own, it would be played as an empty example, and pass.
            let fault = Diagnostic::new(Code::Schema, node.key, "this example cannot be read");
            diagnostics.extend((!is_misfit).then(|| fault.help("check its values").about(key)));
            let written = Written { value: ExampleDecl::default(), node };
            return (id, Example { written, steps: Vec::new() });
        };
        let mut checker = Checker { ids, resources: &resources, found: Vec::new() };
        checker.position(&written);
        let steps = checker.steps(&written);
        diagnostics.extend(checker.found.into_iter().map(|fault| fault.about(key.clone())));
        (id, Example { written, steps })
    };
    tables.into_iter().map(read).collect()
}

struct Checker<'a> {
    ids: &'a Ids,
    resources: &'a [&'a str],
    found: Vec<Diagnostic>,
}

impl Checker<'_> {
    fn position(&mut self, example: &Written<ExampleDecl>) {
        let (start, expect) = (&example.node, example.node.nearest(&["expect"]));
        let named =
            [("combat", &example.combat), ("event", &example.event), ("matchup", &example.matchup)];
        for (kind, id) in named {
            self.entry(kind, id.as_deref(), start.nearest(&[kind]).span);
        }
        let of_position = ["you", "foes", "allies", "combat", "event"].map(|key| start.get(key));
        if let Some(node) = of_position.into_iter().flatten().find(|_| example.matchup.is_some()) {
            let message = "an example with a `matchup` has no position of its own";
            self.refuse(Code::Schema, node.key, message, "remove this, or the `matchup`");
        }
        self.unit(&example.you, start.nearest(&["you"]));
        self.unit(&example.expect.you, expect.nearest(&["you"]));
        for (units, node) in [
            (&example.foes, start.nearest(&["foes"])),
            (&example.allies, start.nearest(&["allies"])),
            (&example.expect.foes, expect.nearest(&["foes"])),
            (&example.expect.allies, expect.nearest(&["allies"])),
        ] {
            if self.fits(units.len(), node) {
                units.iter().zip(node.items()).for_each(|(unit, node)| self.unit(unit, node));
            }
        }
    }

    fn unit(&mut self, unit: &ExampleUnit, node: &Node) {
        if let Some((hp, max)) = unit.hp.zip(unit.max_hp).filter(|(hp, max)| hp > max) {
            let message = format!("`hp` is {hp}, and `max_hp` only {max}");
            self.refuse(Code::Schema, node.nearest(&["hp"]).span, message, "raise `max_hp`");
        }
        if unit.enemy.is_some() && unit.hero.is_some() {
            let message = "a unit has `enemy` or `hero`, not both";
            self.refuse(Code::Schema, node.nearest(&["hero"]).key, message, "remove one");
        }
        if let Some(card) = &unit.card {
            self.reference(Some("card"), card, node.nearest(&["card"]).span);
            if unit.enemy.is_some() || unit.hero.is_some() || unit.rival {
                let message = "a unit that is a `card` is no `enemy`, `hero` or `rival`";
                self.refuse(Code::Schema, node.nearest(&["card"]).key, message, "remove one");
            }
        }
        self.entry("enemy", unit.enemy.as_deref(), node.nearest(&["enemy"]).span);
        if let Some(hero) = &unit.hero {
            self.reference(None, hero, node.nearest(&["hero"]).span);
        }
        for id in unit.statuses.keys() {
            self.entry("status", Some(id), node.nearest(&["statuses", id]).key);
        }
        for id in unit.resources.keys().filter(|id| !self.resources.contains(&id.as_str())) {
            let lead = format!("add `[resource.{id}]`, or use");
            let help = wording::suggest(id, self.resources.iter().copied(), &lead);
            let span = node.nearest(&["resources", id]).key;
            self.refuse(Code::UnknownRef, span, format!("there is no resource `{id}`"), help);
        }
        for (key, kind, ids) in unit.lists() {
            let list = node.nearest(&[key]);
            if self.fits(ids.len(), list) {
                for (id, item) in ids.iter().zip(list.items()) {
                    self.reference(kind, id, item.span);
                }
            }
        }
    }

    fn steps(&mut self, example: &Written<ExampleDecl>) -> Vec<(Step, Span)> {
        let list = example.node.nearest(&["steps"]);
        let mut steps = Vec::new();
        if !self.fits(example.steps.len(), list) {
            return steps;
        }
        for (at, (text, item)) in example.steps.iter().zip(list.items()).enumerate() {
            match text.parse() {
                Ok(Step::StartFight) if at > 0 => {
                    let message = "`start fight` can only be the first step";
                    self.refuse(Code::Schema, item.span, message, "move it, or remove it");
                }
                Ok(step) => {
                    // An ability or an item is played by its id alone, as a card is. So is the
                    // move of an enemy whose moves are cards, which only playing can tell.
                    let has_enemy = example.foes.iter().any(|foe| foe.enemy.is_some());
                    if let Step::Play { card, .. } = &step
                        && let Some(card) = card.split(':').next()
                        && !(has_enemy || example.matchup.is_some())
                        && !self.ids.0.values().any(|ids| ids.contains(card))
                    {
                        self.reference(Some("card"), card, item.span);
                    }
                    steps.push((step, item.span));
                }
                Err(help) => {
                    self.refuse(Code::Schema, item.span, format!("`{text}` is not a step"), help);
                }
            }
        }
        steps
    }

    fn fits(&mut self, length: usize, list: &Node) -> bool {
        if length > limits::EXAMPLE_ITEMS {
            let help = format!("list at most {}", limits::EXAMPLE_ITEMS);
            self.refuse(Code::Limit, list.key, "this list is too long for an example", help);
        }
        length <= limits::EXAMPLE_ITEMS
    }

    /// Checks an id that can only be of one kind.
    fn entry(&mut self, kind: &str, id: Option<&str>, span: Span) {
        match id {
            Some(id) if id.contains('.') => {
                let message = format!("`{id}` is not the id of {}", wording::a(kind));
                self.refuse(Code::UnknownRef, span, message, "write the id alone, with no kind");
            }
            Some(id) => self.reference(Some(kind), id, span),
            None => {}
        }
    }

    fn reference(&mut self, kind: Option<&str>, written: &str, span: Span) {
        self.found.extend(self.ids.check(kind, written, span).err().map(|fault| *fault));
    }

    fn refuse(
        &mut self,
        code: Code,
        span: Span,
        message: impl Into<String>,
        help: impl Into<String>,
    ) {
        self.found.push(Diagnostic::new(code, span, message).help(help));
    }
}
