//! Finds the plays that take a status past its cap, alone or with another entry's rules in force.

use std::borrow::Cow;

use cardc_model::{Entry, Game};
use cardc_program::{Action, Effect, Node, Operation, Stat, StatusId, Value, Walk};
use cardc_syntax::diagnostic::Span;

use super::bound::{Bound, Peak, Setting};
use super::caps::{Cap, Caps};
use super::plays::{self, Play};
use super::programs::Programs;
use super::standing::{Partner, Standing, Statuses, events_of, is_enemys};

/// The most pairs of entries that are tried. Past it, only the first partners are.
const PAIRS: usize = 1_000_000;
/// How many partners are reported for one entry and status.
const NAMED: usize = 3;

/// A status that a play takes past its cap.
pub struct Excess<'a> {
    pub status: String,
    pub peak: Peak,
    pub cap: Cap,
    pub occasion: Occasion,
    /// The mildest that it needs.
    pub scaling: Option<&'a Entry>,
    pub partner: Option<&'a Entry>,
}

pub enum Occasion {
    /// With the name of its move or other part.
    Play(Option<String>),
    /// An enemy's, with the sentence that gives it several moves.
    Turn { moves: f64, span: Span },
    /// What an enemy and its traits do as a fight starts.
    Opening,
}

pub struct Search<'a> {
    game: &'a Game,
    statuses: &'a Statuses,
    caps: Caps<'a>,
    /// The mildest first.
    scalings: Vec<&'a Entry>,
}

/// A partner that bears on a status with a cap.
pub struct Candidate<'a> {
    partner: Partner<'a>,
    /// The statuses that its rules lead to, but for those that it takes past their caps alone.
    statuses: Vec<String>,
    /// Its rules are those of the side that the play is made against.
    is_foes: bool,
    /// It makes another entry's triggers fire more often.
    is_echo: bool,
}

/// How many are tried with each entry. A partner can be two, one for each side.
pub fn most_candidates(game: &Game) -> usize {
    PAIRS / game.entries.len().max(1)
}

impl<'a> Search<'a> {
    pub fn new(game: &'a Game, statuses: &'a Statuses) -> Self {
        let adds_stacks = |scaling: &&Entry| scaling.number("stacks") > Some(0.0);
        let mut scalings: Vec<_> = game.all("scaling").iter().filter(adds_stacks).collect();
        scalings.sort_by_key(|scaling| scaling.number("stacks").map(|stacks| stacks as i64));
        Self { game, statuses, caps: Caps::of(game), scalings }
    }

    pub fn alone(&self, programs: &Programs<'_>) -> Vec<Excess<'a>> {
        if self.caps.is_empty() || self.is_plainly_within_caps(programs) {
            return Vec::new();
        }
        let (caps, starts) =
            (self.caps.for_entry(programs), plays::starts(programs.kind, programs.entry));
        let setting = Setting { starts: &starts, ..Setting::bare(self.statuses, programs.entry) };
        let mut found = self.of_play(&Play::default(), setting, &caps, &[]);
        let at_rest = found.len();
        let mut turns = Vec::new();
        for play in plays::in_a_fight(programs, self.statuses) {
            let mut excesses =
                self.of_play(&play, setting, &caps, self.scalings_of(programs.entry));
            // Starting stacks that are too many by themselves would be in every play's finding.
            excesses.retain(|it| !has_status(&found[..at_rest], it));
            if play.rest_of_turn.is_some() { &mut turns } else { &mut found }.extend(excesses);
        }
        // One turn is enough to show, and none if one move is too much already.
        turns.sort_by(worst_first);
        for turn in turns {
            if !has_status(&found, &turn) {
                found.push(turn);
            }
        }
        let traits = plays::traits(programs);
        if !traits.is_empty() {
            let mut opening = self.of_play(&plays::opening(programs, &traits), setting, &caps, &[]);
            // What one trait does alone is that trait's finding.
            opening.retain(|it| it.peak.shares.len() > 1 && !has_status(&found[..at_rest], it));
            found.extend(opening);
        }
        found
    }

    /// Most entries give a few plain numbers of stacks, once each, which even added up pass no cap.
    fn is_plainly_within_caps(&self, programs: &Programs<'_>) -> bool {
        let (mut total, mut lowest_cap) = (0.0, f64::INFINITY);
        let mut count = |status: &StatusId, stacks: f64| {
            total += stacks.max(0.0);
            lowest_cap =
                self.caps.get(status.as_str()).map_or(lowest_cap, |it| it.stacks.min(lowest_cap));
            self.statuses.with_rules().all(|it| it.id != status.as_str())
        };
        let has_context = programs.entry.kind == "enemy"
            || !plays::starts(programs.kind, programs.entry).is_empty();
        !has_context
            && programs.texts.iter().all(|text| gives_plainly(&text.meaning.program.0, &mut count))
            && total <= lowest_cap
    }

    /// Each partner that matters, for its own side's plays and for the other side's.
    pub fn partners(&self, all: &[Partner<'a>]) -> Vec<Candidate<'a>> {
        let mut candidates = Vec::new();
        for partner in all.iter().filter(|_| !self.caps.is_empty()) {
            let alone = Programs::of(self.game, partner.entry).map(|it| self.alone(&it));
            for (partner, is_foes) in [(partner.clone(), false), (partner.as_foe(), true)] {
                let mut statuses = self
                    .statuses
                    .reached_from(partner.rules.iter().map(|it| &it.rule as &dyn Walk));
                let is_about_firings = |it: &Standing| {
                    it.rule.contains_node(&mut |node| matches!(node, Node::Stat(Stat::Firings)))
                };
                let is_echo = !is_foes && partner.rules.iter().any(is_about_firings);
                statuses.retain(|status| alone.iter().flatten().all(|it| it.status != *status));
                if is_echo || statuses.iter().any(|status| self.caps.get(status).is_some()) {
                    candidates.push(Candidate { partner, statuses, is_foes, is_echo });
                }
            }
        }
        candidates.truncate(most_candidates(self.game));
        candidates
    }

    /// What an entry does only with a partner.
    pub fn with_partners(
        &self,
        programs: &Programs<'_>,
        candidates: &[Candidate<'a>],
    ) -> Vec<Excess<'a>> {
        let entry = programs.entry;
        let (own_caps, starts) =
            (self.caps.for_entry(programs), plays::starts(programs.kind, entry));
        let setting = Setting { starts: &starts, ..Setting::bare(self.statuses, entry) };
        let texts = programs.texts.iter().map(|it| &it.meaning.program as &dyn Walk);
        let mut statuses = self.statuses.reached_from(texts);
        statuses.extend(starts.iter().map(|it| it.status.to_owned()));
        let mut found = Vec::new();
        for play in plays::in_a_fight(programs, self.statuses) {
            let bound = Bound::new(&play, setting);
            for Candidate { partner, .. } in candidates
                .iter()
                .filter(|it| it.can_meet(entry) && self.may_add(it, &bound, &statuses))
            {
                let mut caps = Cow::Borrowed(&*own_caps);
                partner.rules.iter().for_each(|it| Caps::raise(&mut caps, &it.rule, it.span));
                let setting = Setting { partner: &partner.rules, ..setting };
                let excesses = self.of_play(&play, setting, &caps, self.scalings_of(entry));
                found.extend(
                    excesses.into_iter().map(|it| Excess { partner: Some(partner.entry), ..it }),
                );
            }
        }
        let alone = if found.is_empty() { Vec::new() } else { self.alone(programs) };
        found.sort_by(worst_first);
        let mut named = Vec::<Excess<'a>>::new();
        for excess in found.into_iter().filter(|it| !has_status(&alone, it)) {
            let same_status = || named.iter().filter(|it| it.status == excess.status);
            let partner = |it: &Excess<'_>| it.partner.map(Entry::key);
            if same_status().count() < NAMED
                && same_status().all(|it| partner(it) != partner(&excess))
            {
                named.push(excess);
            }
        }
        named
    }

    /// Whether a partner hears a play again and again, or once and about one of its `statuses`.
    fn may_add(&self, candidate: &Candidate<'_>, bound: &Bound, statuses: &[String]) -> bool {
        let is_shared = statuses.iter().any(|status| candidate.statuses.contains(status));
        let mut wanted = candidate.partner.rules.iter().flat_map(|it| events_of(&it.rule));
        candidate.is_echo
            || wanted.any(|pattern| {
                bound.events.iter().any(|(kind, is_repeated)| {
                    (is_shared || *is_repeated) && self.statuses.is_event(kind, &pattern.kind)
                })
            })
    }

    fn scalings_of(&self, entry: &Entry) -> &[&'a Entry] {
        if entry.kind == "enemy" { &self.scalings } else { &[] }
    }

    /// For each status, the unit with the most of it, under the mildest scaling that breaks its cap.
    fn of_play(
        &self,
        play: &Play<'_>,
        setting: Setting<'_>,
        caps: &Caps<'_>,
        scalings: &[&'a Entry],
    ) -> Vec<Excess<'a>> {
        let mut found = Vec::new();
        if play.texts.is_empty() && setting.starts.is_empty() {
            return found;
        }
        for scaling in [None].into_iter().chain(scalings.iter().copied().map(Some)) {
            let mut peaks = Bound::new(play, Setting { scaling, ..setting }).peaks;
            peaks.sort_by(|a, b| b.most.total_cmp(&a.most).then(a.unit.cmp(&b.unit)));
            for peak in peaks {
                let Some(status) = peak.gauge.status() else { continue };
                if let Some(cap) =
                    caps.get(status.as_str()).filter(|cap| peak.most > cap.stacks + 1e-9)
                {
                    let (status, occasion) = (status.to_string(), Occasion::of(play));
                    let excess = Excess { status, peak, cap, occasion, scaling, partner: None };
                    if !has_status(&found, &excess) {
                        found.push(excess);
                    }
                }
            }
        }
        found
    }
}

impl Candidate<'_> {
    /// Whether its rules can be in force, on its side, when an entry is played.
    fn can_meet(&self, entry: &Entry) -> bool {
        let partner = self.partner.entry;
        let is_trait = || {
            let traits = entry.get("traits").map_or(&[][..], cardc_model::Value::items);
            is_enemys(partner) && traits.iter().any(|it| it.value.text() == Some(&partner.id))
        };
        match entry.kind.as_str() {
            _ if std::ptr::eq(entry, partner) => false,
            "status" | "keyword" | "event" | "boss_trait" => false,
            "enemy" if self.is_foes => !is_enemys(partner),
            "enemy" => is_trait(),
            _ => is_enemys(partner) == self.is_foes,
        }
    }
}

impl Occasion {
    fn of(play: &Play<'_>) -> Self {
        match &play.rest_of_turn {
            Some(more) => Self::Turn { moves: more.count + 1.0, span: more.span },
            None if play.is_opening => Self::Opening,
            None => Self::Play(play.part.map(Entry::name)),
        }
    }
}

/// Whether some effects do each of their actions at most once, give no rules, and change stacks
/// only by adding plain numbers that `count` accepts.
fn gives_plainly(effects: &[Effect], count: &mut impl FnMut(&StatusId, f64) -> bool) -> bool {
    effects.iter().all(|effect| match effect {
        Effect::From { effects, .. } => gives_plainly(effects, count),
        Effect::If { then, otherwise, .. } => {
            gives_plainly(then, count) && gives_plainly(otherwise, count)
        }
        Effect::Do(Action::Change {
            stat: Stat::Status(status),
            operation: Operation::Add,
            amount: Value::Number(stacks),
            ..
        }) => count(status, *stacks),
        Effect::Do(Action::Damage { .. } | Action::Heal { .. } | Action::Draw { .. }) => true,
        _ => false,
    })
}

fn has_status(found: &[Excess<'_>], excess: &Excess<'_>) -> bool {
    found.iter().any(|it| it.status == excess.status)
}

/// What needs no scaling comes before what does.
fn worst_first(a: &Excess<'_>, b: &Excess<'_>) -> std::cmp::Ordering {
    a.scaling.is_some().cmp(&b.scaling.is_some()).then(b.peak.most.total_cmp(&a.peak.most))
}
