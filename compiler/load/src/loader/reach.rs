//! Follows a program to the statuses and entries that it can bring into a fight.

use std::collections::BTreeSet;

use cardc_lower::Usage;
use cardc_pack::Entry;
use cardc_program::{
    Action, EntryId, IdKind, Modifier, Node, NodeMut, Operation, Program, Selector, Stat, Value,
    Walk, Zone,
};
use cardc_runtime::{Form, Side};

use super::{Loader, Role};
use crate::notes::Topic;
use crate::unplayable::Place;
use crate::{fields, programs};

/// What the programs that have been loaded ask for, beside single entries.
#[derive(Default)]
pub struct Reach {
    /// The number fields that they name.
    pub fields: BTreeSet<String>,
    /// The entries that can turn up at random.
    pub pooled: BTreeSet<EntryId>,
    pools: BTreeSet<String>,
    upgrades: bool,
    pub player_summons: bool,
}

impl<'a> Loader<'a> {
    pub(super) fn follow(&mut self, program: &mut Program, place: &Place) {
        program.walk(&mut |node| self.follow_node(node, place));
        super::first_draw::wait_for_the_hand(program, &self.content.combat);
        program.walk_mut(&mut |node| {
            // An entry has another key in the game if it was first loaded in another role.
            if let NodeMut::Selector(Selector::Entry(key)) = node
                && let Some(entry) = self.pack.find(key.as_str())
            {
                *key = self.request(entry, self.usual_role(entry));
            }
        });
    }

    fn follow_node(&mut self, node: Node<'_>, place: &Place) {
        match node {
            Node::Id(IdKind::Status, id) => {
                if let Some(status) = self.pack.entry("status", id.as_str()) {
                    self.mentioned_status(status);
                }
            }
            Node::Id(IdKind::Field, name) => {
                self.reach.fields.insert(name.as_str().to_owned());
            }
            Node::Selector(Selector::Pool(tag)) => self.request_pool(tag.as_str()),
            Node::Selector(Selector::Ally) if self.side == Side::Player => {
                self.notes.add(Topic::NeedsAlly, place.to_string());
            }
            Node::Selector(Selector::In { zone: Zone::Hand, of }) => self.note_hand(of, place),
            Node::Modifier(Modifier::Stat { stat, .. }) => self.may_gain(stat),
            Node::Action(action) => self.follow_action(action, place),
            _ => {}
        }
    }

    fn follow_action(&mut self, action: &Action, place: &Place) {
        match action {
            Action::Change { operation: Operation::Add, stat, .. } => self.may_gain(stat),
            Action::Change { operation: Operation::Set, stat, amount, .. }
                if *amount != Value::Number(0.0) =>
            {
                self.may_gain(stat);
            }
            // A status that can go below zero is got by losing it, too.
            Action::Change {
                operation: Operation::Remove, stat: stat @ Stat::Status(id), ..
            } => {
                let status = self.pack.entry("status", id.as_str());
                let signed = |it| fields::standard(fields::kind_of(self.pack, it), it, "signed");
                if status.and_then(signed).is_some_and(fields::is_true) {
                    self.may_gain(stat);
                }
            }
            Action::Create { what, to, stats, .. } => {
                stats.iter().for_each(|it| self.may_gain(&it.stat));
                self.reach.player_summons |= *to == Zone::Board && self.side == Side::Player;
                if let Selector::Entry(key) = what {
                    self.reach_as(key, to);
                }
            }
            Action::Upgrade { .. } => self.reach.upgrades = true,
            Action::Draw { who, .. } => self.note_hand(who, place),
            _ => {}
        }
    }

    fn may_gain(&mut self, stat: &Stat) {
        if let Stat::Status(id) = stat
            && let Some(status) = self.pack.entry("status", id.as_str())
        {
            self.status(status);
        }
    }

    fn note_hand(&mut self, holder: &Selector, place: &Place) {
        if *holder == Selector::Target && self.side == Side::Player {
            self.notes.add(Topic::NeedsHand, place.to_string());
        }
    }

    /// The zone that an entry is made in says what it is there.
    fn reach_as(&mut self, key: &EntryId, zone: &Zone) {
        let Some(entry) = self.pack.find(key.as_str()) else { return };
        match zone {
            Zone::Board if self.is_unit_card(entry) => self.card(entry),
            Zone::Board => self.unit_with_hp(entry),
            Zone::Hand | Zone::Draw | Zone::Discard | Zone::Exhaust | Zone::Deck => {
                self.card(entry)
            }
            Zone::Carried | Zone::Playing | Zone::Gone | Zone::Declared(_) => return,
        };
    }

    /// The role of an entry that a program names: the one that it has, or else its kind's.
    fn usual_role(&self, entry: &Entry) -> Role {
        let has = |role: &Role| self.keys.contains_key(&(entry.key(), *role));
        let has_cost = fields::cost_field(self.pack, entry).is_some();
        let of_kind = match (entry.kind(), Usage::of_kind(entry.kind(), false, has_cost)) {
            ("enemy", _) => Role::Unit,
            ("ability", _) => Role::Ability,
            ("card", _) => Role::Card,
            _ if self.is_unit_card(entry) => Role::Card,
            (_, Usage::Played) if has_cost => Role::Card,
            (_, Usage::Played) => Role::Item,
            (_, Usage::Carried | Usage::Status) => Role::Passive,
        };
        [Role::Unit, Role::Card].into_iter().find(has).unwrap_or(of_kind)
    }

    /// One entry of free text would otherwise stop every fight that picks a card at random.
    fn request_pool(&mut self, tag: &str) {
        if !self.reach.pools.insert(tag.to_owned()) {
            return;
        }
        let pack = self.pack;
        let is_member = |entry: &&Entry| {
            entry.meta.upgrade_of.is_none()
                && !matches!(entry.kind(), "status" | "keyword" | "example")
                && self.tags(entry).iter().any(|it| it == tag)
        };
        for entry in pack.entries().filter(is_member).collect::<Vec<_>>() {
            if self.has_market() && self.price(entry).is_none() {
                continue;
            }
            let role = self.usual_role(entry);
            let usage = if matches!(role, Role::Passive | Role::Unit) {
                Usage::Carried
            } else {
                Usage::Played
            };
            if !programs::effects(pack, entry, usage).problems.is_empty() {
                self.notes.add(Topic::NotPooled, entry.key());
                continue;
            }
            let key = self.request(entry, role);
            self.reach.pooled.insert(key);
        }
    }

    /// If anything upgrades cards, the upgrade of every card can turn up.
    pub(super) fn request_upgrades(&mut self) {
        if self.reach.upgrades {
            let cards = self.loaded_cards().into_iter();
            cards.filter_map(|(_, upgrade)| upgrade).for_each(|upgrade| drop(self.card(upgrade)));
        }
    }

    pub(super) fn link_upgrades(&mut self) {
        for (at, upgrade) in self.loaded_cards() {
            let key = upgrade.and_then(|upgrade| self.keys.get(&(upgrade.key(), Role::Card)));
            self.content.entries[at].upgrade = key.cloned();
        }
        for entry in &mut self.content.entries {
            entry.is_pooled = self.reach.pooled.contains(&entry.key);
        }
    }

    /// Each card's place in the content, and its upgrade.
    fn loaded_cards(&self) -> Vec<(usize, Option<&'a Entry>)> {
        let upgrade = |card: &Entry| self.pack.entry(card.kind(), card.meta.upgrade.as_ref()?);
        let all = self.content.entries.iter().zip(&self.origins).enumerate();
        let cards = all.filter(|(_, (entry, _))| entry.form == Form::Card);
        cards.map(|(at, (_, (_, card)))| (at, card.and_then(upgrade))).collect()
    }
}
