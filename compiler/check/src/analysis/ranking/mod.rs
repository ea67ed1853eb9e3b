//! Which entries are strictly better than which: no worse in any `better` field or effect, and
//! better in one. Which way an effect is better comes from its price.
//!
//! `Profile::beats` decides. The rest only keeps it from being asked about every pair.

mod dominance;
mod profile;

use std::cmp::Ordering;
use std::collections::{BTreeSet, HashMap};
use std::ops::ControlFlow;

use cardc_syntax::memo;
use foldhash::fast::RandomState;
use indexmap::IndexMap;
use rayon::prelude::*;

use self::dominance::Tree;
use self::profile::{Profile, Shaped};
use super::Prices;
use super::description::Described;
use super::order::Background;
use super::tier::Tier;

/// How many better entries are named for one that is outclassed.
const NAMED: usize = 5;
/// How many sets of better entries are looked for. Some may be an entry's own variants.
const SOUGHT: usize = 4 * NAMED;

/// A family of up to this many sets is gone through one by one.
const SMALL: usize = 8;

/// Entries that are equal in everything.
type Equals<'a> = &'a [&'a Profile<'a>];

/// Each outclassed entry, with some that are better than it.
pub fn outclassed<'a>(
    described: &'a [Described<'a>],
    prices: &'a Prices,
    background: &'a Background<'a>,
) -> Vec<(&'a Described<'a>, Vec<&'a Described<'a>>)> {
    let ranked = described.par_iter().filter(|described| described.ceiling != Tier::Unpicked);
    let profiles: Vec<Profile<'a>> =
        ranked.map(|described| Profile::new(described, prices, background)).collect();
    let mut alike = IndexMap::<_, Vec<&Profile<'a>>, RandomState>::default();
    for profile in &profiles {
        alike
            .entry((&profile.league, profile.shapes().collect::<Vec<_>>()))
            .or_default()
            .push(profile);
    }
    let mut alike: Vec<_> = alike.into_values().collect();
    let families: Vec<Family<'_>> =
        alike.par_iter_mut().map(|members| Family::new(members)).collect();
    let index = Index::new(&families);

    let position = |profile: &Profile<'_>| {
        described.element_offset(profile.described).map(|at| &described[at])
    };
    let of_set = |&set: &Equals<'_>| {
        let better = index.better_than(set[0]);
        let of_entry = |worse: &&Profile<'_>| {
            let better = better
                .iter()
                .copied()
                .flatten()
                .filter(|better| !better.described.is_variant_of(worse.described));
            let better: Vec<_> = better.filter_map(|better| position(better)).take(NAMED).collect();
            position(worse).filter(|_| !better.is_empty()).map(|worse| (worse, better))
        };
        set.iter().filter_map(of_entry).collect::<Vec<_>>()
    };
    families.par_iter().flat_map(|family| family.sets.par_iter().flat_map_iter(of_set)).collect()
}

/// Enough of an entry to rule out that it beats most others.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Reach {
    league: u64,
    has: Mask,
    needs: Mask,
}

impl Reach {
    /// `None` if the entry is not ranked.
    pub fn of<'a>(
        described: &'a Described<'a>,
        prices: &'a Prices,
        background: &'a Background<'a>,
    ) -> Option<Self> {
        let is_ranked = described.ceiling != Tier::Unpicked;
        let profile = is_ranked.then(|| Profile::new(described, prices, background))?;
        let (has, needs) = (mask(profile.shapes()), mask(profile.needed_shapes()));
        Some(Self { league: memo::hash(&profile.league), has, needs })
    }

    pub fn may_beat(&self, worse: &Self) -> bool {
        self.has & worse.needs == worse.needs && self.league == worse.league
    }
}

/// The entries of one league whose effects have the same shapes.
struct Family<'a> {
    sets: Vec<Equals<'a>>,
    /// Only for a family too large to go through.
    map: Option<Map<'a>>,
}

struct Map<'a> {
    /// For each number of each effect, the slopes that it has among the members.
    slopes: Vec<BTreeSet<Ordering>>,
    /// Each set at its scores and its tier, then each effect's price and its numbers, as they are and negated.
    tree: Tree<Equals<'a>>,
}

impl<'a> Family<'a> {
    fn new(members: &'a mut [&'a Profile<'a>]) -> Self {
        members.sort_by(|a, b| {
            let key = |profile: &'a Profile<'a>| {
                (
                    &profile.scores,
                    &profile.described.numbers,
                    profile.tiers(),
                    &profile.described.shape,
                )
            };
            key(a).partial_cmp(&key(b)).unwrap_or(Ordering::Equal)
        });
        let sets: Vec<Equals<'a>> = members.chunk_by(|a, b| a.equals(b)).collect();
        Self { map: (sets.len() > SMALL).then(|| Map::new(&sets)), sets }
    }

    /// Visits every set that beats `worse`, and some that do not.
    fn search(
        &self,
        worse: &Profile<'a>,
        visit: &mut impl FnMut(&Equals<'a>) -> ControlFlow<()>,
    ) -> ControlFlow<()> {
        let Some(map) = &self.map else { return self.sets.iter().try_for_each(visit) };
        let floor = map.floor(self.sets[0][0], worse);
        floor.map_or(ControlFlow::Continue(()), |floor| map.tree.search(&floor, visit))
    }
}

impl<'a> Map<'a> {
    fn new(sets: &[Equals<'a>]) -> Self {
        let slopes_of = |set: Equals<'a>| set[0].effects.iter().flat_map(|effect| effect.slopes());
        let mut slopes = vec![BTreeSet::new(); slopes_of(sets[0]).count()];
        for set in sets {
            slopes.iter_mut().zip(slopes_of(set)).for_each(|(all, &own)| all.extend([own]));
        }
        let point = |&set: &Equals<'a>| {
            let mut point = set[0].scores.clone();
            point.push(-set[0].described.tier.rank());
            for effect in &set[0].effects {
                point.push(effect.price.unwrap_or(f64::MAX));
                point.extend(effect.numbers.iter().flat_map(|&n| [n, -n]));
            }
            (point, set)
        };
        Self { tree: Tree::new(sets.iter().map(point).collect()), slopes }
    }

    /// What a member has to reach to beat `worse`. `None` if none can.
    fn floor(&self, any_member: &Profile<'a>, worse: &Profile<'a>) -> Option<Vec<f64>> {
        let pairs = || any_member.matched(worse);
        if !pairs().all(|(mine, theirs)| {
            mine.is_some() || theirs.is_some_and(|effect| effect.is_dispensable())
        }) {
            return None;
        }
        let (mut floor, mut slopes) = (worse.scores.clone(), self.slopes.iter());
        floor.push(-worse.described.ceiling.rank());
        for (mine, theirs) in pairs().filter_map(|(mine, theirs)| Some((mine?, theirs))) {
            floor.push(theirs.map_or(0.0, |effect| effect.price.unwrap_or(f64::MIN)));
            for (at, slopes) in (0..mine.numbers.len()).zip(&mut slopes) {
                floor.extend(theirs.map_or([f64::MIN; 2], |effect| {
                    let (n, own) = (effect.numbers[at], effect.slopes()[at]);
                    let may_be = |way| slopes.iter().any(|slope| slope.then(own) == way);
                    [(Ordering::Less, n), (Ordering::Greater, -n)]
                        .map(|(way, bound)| if may_be(way) { f64::MIN } else { bound })
                }));
            }
        }
        Some(floor)
    }
}

/// Leads from an entry to the families that could hold a better one.
struct Index<'a> {
    /// By league, and by one shape or none.
    families: HashMap<(&'a str, Option<Shaped<'a>>), Vec<Masked<'a>>, RandomState>,
}

/// A family, with the mask of all its shapes.
type Masked<'a> = (Mask, &'a Family<'a>);

impl<'a> Index<'a> {
    fn new(all: &'a [Family<'a>]) -> Self {
        let mut families = HashMap::<_, Vec<_>, _>::default();
        for family in all {
            let member = family.sets[0][0];
            let mut shapes: Vec<_> = member.shapes().map(Some).chain([None]).collect();
            shapes.dedup();
            let mask = mask(member.shapes());
            for shape in shapes {
                families.entry((member.league.as_str(), shape)).or_default().push((mask, family));
            }
        }
        Self { families }
    }

    /// The dearest first.
    fn better_than(&self, worse: &'a Profile<'a>) -> Vec<Equals<'a>> {
        let needed = || worse.needed_shapes();
        let lists = needed()
            .map(Some)
            .chain([None])
            .filter_map(|shape| self.families.get(&(worse.league.as_str(), shape)));
        let (rivals, needed) = (lists.min_by_key(|families| families.len()), mask(needed()));
        let mut better: Vec<Equals<'a>> = Vec::new();
        let mut visit = |&set: &Equals<'a>| {
            better.extend(set[0].beats(worse).then_some(set));
            if better.len() < SOUGHT { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
        };
        let _ = rivals
            .into_iter()
            .flatten()
            .filter(|(has, _)| has & needed == needed)
            .try_for_each(|(_, family)| family.search(worse, &mut visit));
        better.sort_by(|a, b| b[0].price.total_cmp(&a[0].price));
        better
    }
}

/// Two bits for each shape. Shapes may share them, so a mask only rules out.
type Mask = u128;

fn mask<'a>(shapes: impl Iterator<Item = Shaped<'a>>) -> Mask {
    let (mut mask, mut last) = (0, None);
    for shape in shapes {
        // Like shapes stand together, and the second of them has other bits than the first.
        let count = last.filter(|&(before, _)| before == shape).map_or(0, |(_, count)| count + 1);
        let hash = memo::hash((shape, count));
        mask |= 1 << (hash % u64::from(Mask::BITS)) | 1 << ((hash >> 32) % u64::from(Mask::BITS));
        last = Some((shape, count));
    }
    mask
}
