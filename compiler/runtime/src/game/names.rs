//! Turns the ids in programs into places in tables.

use std::collections::BTreeMap;

use cardc_program::{Id, IdKind, Node, NodeMut, Selector, Walk};

use crate::content::{Content, Entry, Scene};
use crate::course::Course;
use crate::error::Error;

#[derive(Debug, Clone, Default)]
pub struct Names(BTreeMap<IdKind, BTreeMap<String, usize>>);

impl Names {
    /// Gives something that the game declares the next place of its kind.
    pub fn declare(&mut self, kind: IdKind, id: &mut Id) -> Result<(), Error> {
        if self.find(kind, id.as_str()).is_some() {
            return Err(Error::invalid(id.as_str(), format!("the {} is there twice", noun(kind))));
        }
        self.intern(kind, id);
        Ok(())
    }

    fn intern(&mut self, kind: IdKind, id: &mut Id) {
        let names = self.0.entry(kind).or_default();
        let next = names.len();
        id.link(*names.entry(id.as_str().to_owned()).or_insert(next));
    }

    pub fn find(&self, kind: IdKind, name: &str) -> Option<usize> {
        self.0.get(&kind)?.get(name).copied()
    }

    pub fn count(&self, kind: IdKind) -> usize {
        self.0.get(&kind).map_or(0, BTreeMap::len)
    }

    /// The names of a kind, by place.
    pub fn list(&self, kind: IdKind) -> Vec<&str> {
        let mut names: Vec<_> = self.0.get(&kind).into_iter().flatten().collect();
        names.sort_by_key(|&(_, place)| place);
        names.into_iter().map(|(name, _)| name.as_str()).collect()
    }

    /// Links every id in a piece of program. Tags, fields and signals need no declaration, and
    /// neither does an entry that is only compared with.
    pub fn link(&mut self, piece: &mut (impl Walk + ?Sized)) -> Result<(), String> {
        let mut missing = None;
        piece.walk_mut(&mut |node| {
            let NodeMut::Id(kind, id) = node else { return };
            match kind {
                IdKind::Tag | IdKind::Field | IdKind::Signal => self.intern(kind, id),
                IdKind::Entry => id.link(self.find(kind, id.as_str()).unwrap_or(usize::MAX)),
                IdKind::Status | IdKind::Resource | IdKind::Zone => {
                    missing = missing.take().or(self.link_known(kind, id).err());
                }
            }
        });
        piece.walk(&mut |node| {
            if let Node::Selector(Selector::Entry(entry)) = node {
                missing =
                    missing.take().or(self.link_known(IdKind::Entry, &mut entry.0.clone()).err());
            }
        });
        missing.map_or(Ok(()), Err)
    }

    /// Links the ids of a piece that may name only what the game already has.
    pub fn link_existing(&self, piece: &mut (impl Walk + ?Sized)) -> Result<(), String> {
        let mut missing = None;
        piece.walk_mut(&mut |node| {
            if let NodeMut::Id(kind, id) = node {
                missing = missing.take().or(self.link_known(kind, id).err());
            }
        });
        missing.map_or(Ok(()), Err)
    }

    fn link_known(&self, kind: IdKind, id: &mut Id) -> Result<(), String> {
        let missing = || format!("the game has no {} `{}`", noun(kind), id.as_str());
        let place = self.find(kind, id.as_str()).ok_or_else(missing)?;
        id.link(place);
        Ok(())
    }
}

fn noun(kind: IdKind) -> &'static str {
    match kind {
        IdKind::Entry => "entry",
        IdKind::Status => "status",
        IdKind::Resource => "resource",
        IdKind::Field => "field",
        IdKind::Zone => "zone",
        IdKind::Tag => "tag",
        IdKind::Signal => "signal",
    }
}

/// Links every id of a game's content.
pub fn link(content: &mut Content) -> Result<Names, Error> {
    let mut names = Names::default();
    content.statuses.iter_mut().try_for_each(|it| names.declare(IdKind::Status, &mut it.id.0))?;
    content
        .resources
        .iter_mut()
        .try_for_each(|it| names.declare(IdKind::Resource, &mut it.id.0))?;
    content.zones.iter_mut().try_for_each(|it| names.declare(IdKind::Zone, &mut it.id.0))?;
    content.entries.iter_mut().try_for_each(|it| names.declare(IdKind::Entry, &mut it.key.0))?;
    for status in &mut content.statuses {
        let key = format!("status.{}", status.id);
        names.link(&mut status.program).map_err(|why| Error::invalid(key, why))?;
    }
    for entry in &mut content.entries {
        link_entry(&mut names, entry).map_err(|why| Error::invalid(&entry.key, why))?;
    }
    for scene in &mut content.scenes {
        link_scene(&names, scene).map_err(|why| Error::invalid(&scene.entry, why))?;
    }
    link_course(&names, &mut content.combat.course).map_err(|why| Error::invalid("combat", why))?;
    Ok(names)
}

fn link_course(names: &Names, course: &mut Course) -> Result<(), String> {
    for phase in &mut course.phases {
        names.link_existing(&mut phase.entry)?;
        names.link_existing(&mut phase.order)?;
    }
    course.endings.iter_mut().try_for_each(|it| names.link_existing(&mut it.entry))?;
    course.picks.iter_mut().try_for_each(|it| names.link_existing(&mut it.zone))?;
    names.link_existing(&mut course.life)
}

fn link_entry(names: &mut Names, entry: &mut Entry) -> Result<(), String> {
    names.link(&mut entry.program)?;
    names.link(&mut entry.tags)?;
    names.link(&mut entry.played_to)?;
    entry.stats.iter_mut().try_for_each(|(stat, _)| names.link(stat))?;
    entry.cost.iter_mut().try_for_each(|cost| names.link(&mut cost.resource))?;
    let moves = entry.behaviour.moves.iter_mut().map(|it| &mut it.entry);
    let phases = entry.behaviour.phases.iter_mut().map(|it| &mut it.entry);
    let mut named = moves.chain(phases).chain(&mut entry.carries).chain(&mut entry.upgrade);
    named.try_for_each(|key| names.link_existing(key))
}

fn link_scene(names: &Names, scene: &mut Scene) -> Result<(), String> {
    names.link_existing(&mut scene.entry)?;
    for page in &mut scene.pages {
        names.link_existing(&mut page.entry)?;
        for choice in &mut page.choices {
            names.link_existing(&mut choice.entry)?;
            choice.outcomes.iter_mut().try_for_each(|it| names.link_existing(&mut it.entry))?;
        }
    }
    Ok(())
}
