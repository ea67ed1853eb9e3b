//! What is worked out once for a game, so that no fight has to.

use cardc_program::{FieldId, IdKind, Stat};

use super::names::Names;
use super::prepared::{PreparedEntry, PreparedStatus};
use crate::content::Content;
use crate::hooks::{Hook, Hooks};
use crate::ids::{EntryIndex, ObjectId};
use crate::layout::Columns;

pub fn stats(content: &Content, names: &Names) -> Vec<Stat> {
    use Stat::{Cost, Firings, Hp, MaxHp, Phase, Power, Repeats, Speed, TurnDraw};
    let built_in = [Hp, MaxHp, MaxHp, Cost, Speed, Power, Phase, Repeats, Firings, TurnDraw];
    let statuses = content.statuses.iter().map(|it| Stat::Status(it.id.clone()));
    let resources = content.resources.iter().map(|it| Stat::Resource(it.id.clone()));
    let fields = names.list(IdKind::Field).into_iter().enumerate().map(|(at, name)| {
        let mut field = FieldId::from(name);
        field.0.link(at);
        Stat::Field(field)
    });
    built_in.into_iter().chain(statuses).chain(resources).chain(fields).collect()
}

pub fn prepare_entries(content: &Content, columns: Columns) -> Vec<PreparedEntry> {
    let prepare = |entry| PreparedEntry::new(entry, columns, content.combat.draw, &content.zones);
    let mut prepared: Vec<_> = content.entries.iter().map(prepare).collect();
    for (at, entry) in content.entries.iter().enumerate() {
        if let Some(upgrade) = &entry.upgrade {
            prepared[upgrade.index()].base = Some(EntryIndex(at as u16));
        }
    }
    prepared
}

/// Statuses act by id. Those that absorb come first, so that what another status gives as a turn
/// starts is not lost at once.
pub fn status_rules(content: &Content, statuses: &[PreparedStatus]) -> Vec<Vec<(u16, usize)>> {
    let mut order: Vec<_> = (0..statuses.len()).collect();
    order.sort_by_key(|&at| (!statuses[at].absorbs(), &content.statuses[at].id));
    let mut by_hook = vec![Vec::new(); Hook::COUNT];
    for status in order {
        for (at, rule) in statuses[status].rules.iter().enumerate() {
            Hooks::of(rule).iter().for_each(|hook| by_hook[hook.index()].push((status as u16, at)));
        }
    }
    by_hook
}

/// Unless their rules say otherwise, what would soon be lost anyway is spent first.
pub fn absorbers(content: &Content, statuses: &[PreparedStatus]) -> Vec<u16> {
    let mut waiting: Vec<_> = (0..statuses.len()).filter(|&at| statuses[at].absorbs()).collect();
    waiting.sort_by_key(|&at| (!statuses[at].is_timed(), &content.statuses[at].id));
    let mut order = Vec::new();
    while !waiting.is_empty() {
        let is_ready = |status: &usize| {
            let mut later =
                waiting.iter().flat_map(|&it| statuses[it].absorbs_before.iter().flatten());
            !later.any(|it| it == status)
        };
        let next = waiting.iter().position(is_ready).unwrap_or_default();
        order.push(waiting.remove(next) as u16);
    }
    order
}

pub fn pools(content: &Content, names: &Names) -> Vec<Vec<ObjectId>> {
    let mut pools = vec![Vec::new(); names.count(IdKind::Tag)];
    for (at, entry) in content.entries.iter().enumerate().filter(|(_, entry)| entry.is_pooled) {
        let entry_id = ObjectId::of_entry(EntryIndex(at as u16));
        for tag in &entry.tags {
            let pool: &mut Vec<_> = &mut pools[tag.index()];
            if pool.last() != Some(&entry_id) {
                pool.push(entry_id);
            }
        }
    }
    pools
}
