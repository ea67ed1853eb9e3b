//! The fight so far as an `[example]`, which expects just what has happened.

use cardc_content::declare::example::{ExampleDecl, ExampleUnit, UnitName};
use cardc_examples::{Table, id_of};
use cardc_pack::Pack;
use cardc_program::Stat;
use cardc_runtime::{ObjectId, Outcome};
use cardc_syntax::diagnostic::Span;
use serde_json::json;

use crate::replay::Replay;

/// Its strings are ids and steps, which JSON and TOML quote alike.
pub fn write(pack: &Pack, start: &ExampleDecl, replay: &Replay<'_>) -> String {
    let (table, seed) = (&replay.table, start.seed.unwrap_or_default());
    let id = start.matchup.as_deref().unwrap_or("table");
    let mut lines = vec![format!("[example.{id}_seed_{seed}_step_{}]", replay.steps.len())];
    if let Some(matchup) = &start.matchup {
        lines.push(format!("matchup = {}", json!(matchup)));
    } else {
        let combat = start.combat.as_ref().filter(|_| pack.all("combat").count() > 1);
        lines.extend(combat.map(|id| format!("combat = {}", json!(id))));
        lines.push(format!("you = {}", unit(&start.you)));
        lines.extend(
            (!start.foes.is_empty())
                .then(|| format!("foes = {}", list(start.foes.iter().map(unit)))),
        );
        lines.push("shuffle = true".into());
    }
    lines.extend([format!("seed = {seed}"), "steps = [".into()]);
    lines.extend(start.steps.iter().chain(&replay.steps).map(|step| format!("  {},", json!(step))));
    lines.push("]".into());
    let foes = (1..).map_while(|number| table.unit(UnitName::Foe(number), Span::default()).ok());
    lines.push(format!("expect.you = {}", expected(table, ObjectId::PLAYER)));
    lines.push(format!("expect.foes = {}", list(foes.map(|foe| expected(table, foe)))));
    let outcome = table.fight.outcome().map(|outcome: Outcome| json!(outcome));
    lines.extend(outcome.map(|outcome| format!("expect.outcome = {outcome}")));
    let ending = table.fight.board().ending().map(|it| id_of(table.entry_key(it)));
    lines.extend(ending.map(|id| format!("expect.ending = {}", json!(id))));
    lines.join("\n") + "\n"
}

fn list(items: impl Iterator<Item = String>) -> String {
    format!("[{}]", items.collect::<Vec<_>>().join(", "))
}

fn inline(pairs: impl IntoIterator<Item = (impl std::fmt::Display, String)>) -> String {
    let pairs: Vec<_> = pairs.into_iter().map(|(key, value)| format!("{key} = {value}")).collect();
    if pairs.is_empty() { "{}".into() } else { format!("{{ {} }}", pairs.join(", ")) }
}

fn unit(unit: &ExampleUnit) -> String {
    let named = [("hero", &unit.hero), ("enemy", &unit.enemy)];
    let named =
        named.into_iter().filter_map(|(key, id)| Some((key, json!(id.as_ref()?).to_string())));
    let lists =
        unit.lists().map(|(key, _, ids)| (key, list(ids.iter().map(|id| json!(id).to_string()))));
    inline(named.chain(unit.rival.then(|| ("rival", "true".into()))).chain(lists))
}

fn expected(table: &Table<'_>, unit: ObjectId) -> String {
    let (board, content) = (table.fight.board(), table.fight.board().game().content());
    if !board.units(board.side_of(unit)).contains(&unit) {
        return "{ hp = 0 }".into();
    }
    let life: Vec<_> =
        board.life(unit).map(|(at, now, _)| (&content.resources[at].id, now.to_string())).collect();
    let stacks = |id: &cardc_program::StatusId| table.fight.stat(unit, &Stat::Status(id.clone()));
    let statuses =
        content.statuses.iter().map(|it| (&it.id, stacks(&it.id))).filter(|it| it.1 != 0);
    let statuses: Vec<_> = statuses.map(|(id, stacks)| (id, stacks.to_string())).collect();
    let life = if life.is_empty() {
        ("hp", board.hp(unit).to_string())
    } else {
        ("resources", inline(life))
    };
    inline([life].into_iter().chain((!statuses.is_empty()).then(|| ("statuses", inline(statuses)))))
}
