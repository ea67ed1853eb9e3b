//! Works out which objects a selector means.

use cardc_program::{Flag, Pick, Selector, Team, Value};

use super::Query;
use crate::context::{Context, Objects};
use crate::ids::{EntryIndex, ObjectId, Side};
use crate::layout::{ZoneIndex, column};
use crate::number::whole;
use crate::run::Flow;

#[inline]
fn one(object: Option<ObjectId>) -> Objects {
    let mut objects = Objects::new();
    if let Some(object) = object {
        objects.push(object);
    }
    objects
}

fn add_new(objects: &mut Objects, more: impl IntoIterator<Item = ObjectId>) {
    for object in more {
        if !objects.contains(&object) {
            objects.push(object);
        }
    }
}

impl<'g> Query<'_, '_, 'g> {
    #[inline]
    pub fn select(&mut self, selector: &'g Selector, context: &mut Context) -> Flow<Objects> {
        if matches!(selector, Selector::You) {
            return Ok(one(Some(context.you)));
        }
        if matches!(selector, Selector::Target) {
            return self.target(context).map(one);
        }
        self.run.descend()?;
        let objects = self.select_any(selector, context)?;
        self.run.read(objects.len())?;
        self.run.ascend();
        Ok(objects)
    }

    fn select_any(&mut self, selector: &'g Selector, context: &mut Context) -> Flow<Objects> {
        let state = self.state;
        Ok(match selector {
            Selector::You => one(Some(context.you)),
            Selector::This => one(Some(context.this)),
            Selector::Target => one(self.target(context)?),
            Selector::Ally => one(self.ally(context)),
            Selector::It => context.it.clone(),
            Selector::Each => one(context.each),
            Selector::Candidate => one(context.candidate),
            Selector::Bound(slot) => {
                let bound = context.bindings.as_ref();
                bound.map(|it| it.objects[usize::from(slot.0)].clone()).unwrap_or_default()
            }
            Selector::Subject => one(context.parties[0]),
            Selector::Actor => one(context.parties[1]),
            Selector::Source => one(context.parties[2]),
            Selector::Units(team) => {
                self.sides(*team, context).flat_map(|side| state.living(side)).collect()
            }
            Selector::Heroes(team) => {
                self.sides(*team, context).filter_map(|side| state.hero(side)).collect()
            }
            Selector::Fallen(team) => {
                let zones =
                    |side| [ZoneIndex::BOARD, ZoneIndex::GONE].map(|it| state.pile(side, it));
                let objects = self.sides(*team, context).flat_map(zones).flatten().copied();
                objects
                    .filter(|&it| state.objects[it.index()].is_unit && !state.is_alive(it))
                    .collect()
            }
            Selector::In { zone, of } => self.in_zone(ZoneIndex::of(zone), of, context)?,
            Selector::Entry(entry) => one(Some(ObjectId::of_entry(EntryIndex::of(entry)))),
            Selector::Pool(tag) => Objects::from_slice(&self.game.pools[tag.index()]),
            Selector::Blank => one(Some(ObjectId::of_entry(self.game.blank()))),
            Selector::Past { event, period } => {
                let mut subjects = Objects::new();
                self.recall(event, *period, context, |past| {
                    add_new(&mut subjects, [past.subject])
                })?;
                subjects
            }
            Selector::OwnerOf(of) => {
                let mut owners = Objects::new();
                for object in self.select(of, context)?.iter().filter_map(|&it| state.object(it)) {
                    let hero = state.hero(object.side).filter(|_| object.is_unit);
                    add_new(&mut owners, [hero.unwrap_or(object.owner)]);
                }
                owners
            }
            Selector::Beside(of) => {
                let mut neighbours = Objects::new();
                for id in self.select(of, context)? {
                    add_new(&mut neighbours, self.beside(id));
                }
                neighbours
            }
            Selector::Where { from, filter } => {
                let mut passed = Objects::new();
                for object in self.select(from, context)? {
                    if self.passes(filter, object, context)? {
                        passed.push(object);
                    }
                }
                passed
            }
            Selector::Some { from, pick, count } => self.some(from, pick, count, context)?,
            Selector::Union(each) => {
                let mut all = Objects::new();
                for selector in each {
                    let more = self.select(selector, context)?;
                    self.run.read(all.len() * more.len() / 16)?;
                    add_new(&mut all, more);
                }
                all
            }
        })
    }

    pub fn sides(&self, team: Team, context: &Context) -> impl Iterator<Item = Side> + use<> {
        let own = self.state.side_of(context.you);
        let sides = [(own, team != Team::Other), (own.other(), team != Team::Own)];
        sides.into_iter().filter(|&(_, is_meant)| is_meant).map(|(side, _)| side)
    }

    fn in_zone(
        &mut self,
        zone: ZoneIndex,
        of: &'g Selector,
        context: &mut Context,
    ) -> Flow<Objects> {
        let (state, units) = (self.state, self.select(of, context)?);
        let mut objects = Objects::new();
        for side in self.sides(Team::Both, context) {
            if units.iter().any(|&unit| state.object(unit).is_some_and(|it| it.side == side)) {
                objects.extend_from_slice(state.pile(side, zone));
            }
        }
        if zone == ZoneIndex::CARRIED {
            objects.retain(|it| units.contains(&state.objects[it.index()].owner));
        }
        Ok(objects)
    }

    /// A hero stands apart from the line of its side's other units.
    fn beside(&self, id: ObjectId) -> Objects {
        let Some(object) = self.state.object(id) else { return Objects::new() };
        let pile = self.state.pile(object.side, object.zone).iter().copied();
        let line: Objects = pile.filter(|&it| it == id || !self.state.is_hero(it)).collect();
        let at = line.iter().position(|&it| it == id).unwrap_or_default();
        [at.wrapping_sub(1), at + 1].into_iter().filter_map(|at| line.get(at).copied()).collect()
    }

    fn some(
        &mut self,
        from: &'g Selector,
        pick: &'g Pick,
        count: &'g Value,
        context: &mut Context,
    ) -> Flow<Objects> {
        let mut objects = self.select(from, context)?;
        let count = (whole(self.value(count, context)?).max(0) as usize).min(objects.len());
        match pick {
            Pick::Chosen(by) => return self.choose_objects(objects, count, false, *by, context),
            Pick::UpTo(by) => return self.choose_objects(objects, count, true, *by, context),
            Pick::Random => self.random_first(&mut objects, count),
            Pick::First => {}
            Pick::Last => objects.reverse(),
            Pick::Least(rank) => objects = self.ranked(objects, rank, 1.0, context)?,
            Pick::Most(rank) => objects = self.ranked(objects, rank, -1.0, context)?,
        }
        objects.truncate(count);
        Ok(objects)
    }

    /// Brings `count` objects to the front, by luck.
    pub(super) fn random_first(&mut self, objects: &mut Objects, count: usize) {
        for at in 0..count.min(objects.len().saturating_sub(1)) {
            let other = at + self.run.luck.below(objects.len() - at);
            objects.swap(at, other);
        }
    }

    fn ranked(
        &mut self,
        objects: Objects,
        rank: &'g Value,
        sign: f64,
        context: &mut Context,
    ) -> Flow<Objects> {
        let outer = context.candidate;
        let mut ranks = smallvec::SmallVec::<[_; 8]>::new();
        for object in objects {
            context.candidate = Some(object);
            ranks.push((self.value(rank, context)? * sign + 0.0, object));
        }
        context.candidate = outer;
        ranks.sort_by(|a, b| a.0.total_cmp(&b.0));
        Ok(ranks.into_iter().map(|(_, object)| object).collect())
    }

    #[inline]
    pub fn target(&mut self, context: &mut Context) -> Flow<Option<ObjectId>> {
        if context.target.is_none() {
            let foes = self.open_foes(context.you)?;
            let focus = self.state.progress.focus[self.state.side_of(context.you).index()];
            let focus = focus.filter(|foe| self.state.is_hero(context.you) && foes.contains(foe));
            context.target = focus.or(foes.first().copied());
        }
        Ok(context.target)
    }

    /// The foes that a unit may aim at.
    pub fn open_foes(&mut self, unit: ObjectId) -> Flow<Objects> {
        let (state, mut open, mut taunting) = (self.state, Objects::new(), Objects::new());
        for foe in state.living(state.side_of(unit).other()) {
            if self.has_flag(foe, Flag::Untargetable, Some(unit))? {
                continue;
            }
            open.push(foe);
            if self.has_flag(foe, Flag::Taunts, Some(unit))? {
                taunting.push(foe);
            }
        }
        Ok(if taunting.is_empty() { open } else { taunting })
    }

    pub(super) fn allies(&self, context: &Context) -> Objects {
        let own = self.state.living(self.state.side_of(context.you));
        own.filter(|&unit| unit != context.you).collect()
    }

    /// The pick is kept, so that all of a program's words for it mean one unit.
    fn ally(&self, context: &mut Context) -> Option<ObjectId> {
        let allies = self.allies(context);
        let health = |&unit: &ObjectId| {
            let hp = i64::from(self.state.number(unit, column::HP));
            hp * 1_000 / i64::from(self.state.max_hp(unit).max(1))
        };
        let found =
            [context.ally, context.aimed_at].into_iter().flatten().find(|it| allies.contains(it));
        context.ally = found.or_else(|| allies.into_iter().min_by_key(health));
        context.ally
    }
}
