//! Notes on each pronoun of a program what it refers to, so that `"it"` after a `draw` becomes
//! `{"@it": "draw"}`, and can be said as "what was just drawn".

use serde_json::{Value as Json, json};

const MARK: char = '@';
/// No action has come before.
const NOTHING: &str = "nothing";
/// It depends on how the fight goes.
const SEVERAL: &str = "several";

/// The keys under which a string is an id, whatever it spells.
const ID_KEYS: [&str; 13] = [
    "before", "cap", "declared", "entry", "field", "name", "pool", "resource", "signal", "status",
    "statuses", "tag", "text",
];
/// The events that leave `it` as it was when their rule was given.
const MOMENTS: [&str; 6] =
    ["fight_start", "fight_end", "side_start", "turn_start", "turn_ready", "turn_end"];
const EVENTS_WITH_AMOUNTS: [&str; 11] = [
    "damage", "death", "deplete", "dying", "gain", "heal", "hp_loss", "lose", "play", "signal",
    "use",
];

/// What last set each pronoun: a verb, an operation, `bind`, or `{"event": KIND}`.
#[derive(Clone)]
struct Referents {
    it: Json,
    that_much: Json,
    /// The kind of the event that the rule is about.
    event: Json,
}

/// Marks the pronouns in a list of effects.
pub fn mark(effects: &mut Json) {
    let nothing = || Json::from(NOTHING);
    mark_in_order(effects, &Referents { it: nothing(), that_much: nothing(), event: nothing() });
}

pub fn unmark(node: &mut Json) {
    match node {
        Json::Object(table) => match table.keys().next().and_then(|key| key.strip_prefix(MARK)) {
            Some(pronoun) => *node = pronoun.into(),
            None => table.values_mut().for_each(unmark),
        },
        Json::Array(items) => items.iter_mut().for_each(unmark),
        _ => {}
    }
}

fn mark_in_order(effects: &mut Json, before: &Referents) {
    let mut referents = before.clone();
    for effect in effects.as_array_mut().into_iter().flatten() {
        let next = referents.after(effect);
        mark_node(effect, &referents);
        referents = next;
    }
}

fn mark_node(node: &mut Json, referents: &Referents) {
    match node {
        Json::String(word) => {
            let referent = match word.as_str() {
                "it" => &referents.it,
                "that_much" => &referents.that_much,
                "subject" | "actor" => &referents.event,
                _ => return,
            };
            *node = json!({ format!("{MARK}{word}"): referent });
        }
        Json::Array(items) => items.iter_mut().for_each(|item| mark_node(item, referents)),
        Json::Object(table) => {
            table.iter_mut().for_each(|(key, it)| mark_under(key, it, referents))
        }
        _ => {}
    }
}

fn mark_under(key: &str, node: &mut Json, referents: &Referents) {
    match key {
        _ if key.starts_with(MARK) || (ID_KEYS.contains(&key) && !node.is_object()) => {}
        "then" | "otherwise" | "effects" | "with" => mark_in_order(node, referents),
        "repeat" | "while" | "for_each" | "as" => {
            // A round may follow another round.
            let in_a_round = referents.or(&referents.after_all(&node["effects"]));
            for (inner, node) in node.as_object_mut().into_iter().flatten() {
                let is_repeated = inner == "effects" || inner == "test";
                mark_under(inner, node, if is_repeated { &in_a_round } else { referents });
            }
        }
        "choose" => {
            let is_one = node["count"]["number"] == 1.0;
            let in_an_option =
                if is_one { referents.clone() } else { referents.or(&referents.after_any(node)) };
            mark_node(&mut node["count"], referents);
            let options = node["options"].as_array_mut().into_iter().flatten();
            options.for_each(|option| mark_in_order(option, &in_an_option));
        }
        "rule" => mark_rule(node, referents),
        _ => mark_node(node, referents),
    }
}

/// The pronouns in a rule's own events are those of the program around it.
fn mark_rule(rule: &mut Json, outer: &Referents) {
    let places =
        ["trigger/on", "modifier/amount/of", "modifier/replace/event", "modifier/redirect/event"];
    let mut inner = None;
    for place in places {
        let Some(events) = rule.pointer_mut(&format!("/kind/{place}")) else { continue };
        mark_node(events, outer);
        let events = events.as_array().map_or(std::slice::from_ref(&*events), Vec::as_slice);
        inner = events.iter().map(|it| outer.in_event(name(&it["kind"]))).reduce(|a, b| a.or(&b));
    }
    mark_node(rule, inner.as_ref().unwrap_or(outer));
}

/// A node is its name, or a table with its name as the one key.
fn name(node: &Json) -> &str {
    let key = || node.as_object()?.keys().next().map(String::as_str);
    node.as_str().or_else(key).unwrap_or_default()
}

impl Referents {
    fn in_event(&self, kind: &str) -> Self {
        let event = || json!({ "event": kind });
        let keeps_it = MOMENTS.contains(&kind) && self.it != NOTHING;
        let has_amount = EVENTS_WITH_AMOUNTS.contains(&kind);
        Self {
            it: if keeps_it { self.it.clone() } else { event() },
            that_much: if has_amount { event() } else { self.that_much.clone() },
            event: kind.into(),
        }
    }

    fn after(&self, effect: &Json) -> Self {
        let fields = &effect[name(effect)];
        match name(effect) {
            "do" => self.after_action(fields),
            "bind" => Self { it: "bind".into(), ..self.clone() },
            "if" => self.after_all(&fields["then"]).or(&self.after_all(&fields["otherwise"])),
            "choose" => self.after_any(fields),
            // Declining leaves no objects and an amount of 0, which the same words cover.
            "may" => self.after_all(&fields["effects"]),
            "repeat" | "while" | "for_each" | "as" | "limited" => {
                self.or(&self.after_all(&fields["effects"]))
            }
            _ => self.clone(),
        }
    }

    fn after_action(&self, action: &Json) -> Self {
        let verb = name(action);
        let that_much = match verb {
            "signal" | "shuffle" | "end_turn" | "end_fight" => return self.clone(),
            "grant" => self.that_much.clone(),
            "change" => action[verb]["operation"].clone(),
            _ => verb.into(),
        };
        Self { it: verb.into(), that_much, event: self.event.clone() }
    }

    fn after_all(&self, effects: &Json) -> Self {
        effects.as_array().into_iter().flatten().fold(self.clone(), |it, effect| it.after(effect))
    }

    fn after_any(&self, choice: &Json) -> Self {
        let options = choice["options"].as_array().into_iter().flatten();
        let each = options.map(|option| self.after_all(option));
        each.reduce(|a, b| a.or(&b)).unwrap_or_else(|| self.clone())
    }

    /// What is known when either may hold.
    fn or(&self, other: &Self) -> Self {
        let either = |a: &Json, b: &Json| if a == b { a.clone() } else { SEVERAL.into() };
        Self {
            it: either(&self.it, &other.it),
            that_much: either(&self.that_much, &other.that_much),
            event: either(&self.event, &other.event),
        }
    }
}
