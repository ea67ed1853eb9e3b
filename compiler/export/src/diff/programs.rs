//! What a diff needs of programs, for rules that the grammar reads and no phrase does.

use cardc_pack::{Pack, Rules};
use cardc_program::{Action, Effect, NodeMut, Program, Selector, Stat, Value, Walk};

/// The programs of two versions, if the trees of either have free text that its program explains.
pub fn beyond_trees(old: &Rules, new: &Rules) -> Option<[Program; 2]> {
    let has_text = |rules: &Rules| rules.walk().any(|op| op.name == "text");
    if !has_text(old) && !has_text(new) {
        return None;
    }
    let program = |rules: &Rules| rules.program.as_ref()?.deserialize::<Program>().ok();
    let both = [program(old)?, program(new)?];
    both.iter().any(Program::is_understood).then_some(both)
}

/// A program with 0 for each plain amount, and those amounts with what a player calls them. Its
/// entries have the ids that they have in `pack`.
pub fn amounts(program: &Program, pack: &Pack) -> (Program, Vec<(String, f64)>) {
    let (mut shape, mut amounts) = (program.clone(), Vec::new());
    shape.walk_mut(&mut |node| {
        let named = match node {
            NodeMut::Action(action) => amount_of(action, pack),
            NodeMut::Effect(Effect::Repeat { times, .. }) => Some(("repeat times".into(), times)),
            NodeMut::Selector(Selector::Some { count, .. }) => Some(("count".into(), &mut **count)),
            NodeMut::Selector(Selector::Entry(key)) => {
                if let Some(entry) = pack.find(key.as_str()) {
                    *key = entry.key().into();
                }
                None
            }
            _ => None,
        };
        if let Some((label, Value::Number(number))) = named {
            amounts.push((label, std::mem::take(number)));
        }
    });
    (shape, amounts)
}

fn amount_of<'a>(action: &'a mut Action, pack: &Pack) -> Option<(String, &'a mut Value)> {
    let name = |kind, id: &str| {
        pack.entry(kind, id).map_or_else(|| id.replace('_', " "), |entry| entry.name.clone())
    };
    Some(match action {
        Action::Damage { amount, .. } => ("damage".into(), amount),
        Action::LoseHp { amount, .. } => ("lose hp".into(), amount),
        Action::Heal { amount, .. } => ("heal".into(), amount),
        Action::Draw { count, .. } => ("draw".into(), count),
        Action::Create { count, .. } => ("copies".into(), count),
        Action::Change { stat, amount, .. } => match stat {
            Stat::Status(id) => (name("status", id.as_str()), amount),
            Stat::Resource(id) => (name("resource", id.as_str()), amount),
            Stat::Field(id) => (id.as_str().replace('_', " "), amount),
            Stat::MaxHp => ("max HP".into(), amount),
            _ => return None,
        },
        _ => return None,
    })
}
