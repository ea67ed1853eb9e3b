//! A beam search over the plays of one turn, in a copy of the fight that holds only what the side
//! may know.

use std::ops::Range;

use cardc_program::Zone;
use cardc_runtime::{Action, Detail, EntryIndex, Error, Fight, ObjectId, Side};

use super::cache::Cache;
use super::outlook::{after_answer, life, outlook, remaining, standing, winner};
use super::policy::CardValues;
use super::style::Screening;

/// How many lines of play are kept at each depth against a rival.
const RIVAL_WIDTH: usize = 8;
/// How many plays ahead it plans.
const DEPTH: usize = 6;
/// How many ways of answering one play's questions are tried.
const VARIANTS: usize = 8;
/// What unspent energy counts for when lines are dropped, or dear cards would crowd out cheap ones.
const ENERGY_BONUS: f32 = 3.0;
/// Between equal lines, the one that draws with more energy left wins.
const DRAW_BONUS: f32 = 0.01;

pub struct Search<'g> {
    values: &'g CardValues,
    scratch: Fight<'g>,
    actions: Vec<Action>,
    /// The first `len` are in use, and the rest keep their memory for later.
    lines: Vec<Line<'g>>,
    len: usize,
    /// The lines to go on from.
    kept: Vec<usize>,
    /// Each with the work that it took.
    outlooks: Cache<(f32, u32)>,
    side: Side,
    tick: u32,
    work: u32,
}

#[derive(Clone, Copy, Default)]
pub struct Plan {
    /// Last first.
    steps: [Option<Step>; DEPTH],
    /// How many effects it took to make.
    pub work: u32,
}

/// A play, in terms that hold in any fight with the same key. A card's id would not.
#[derive(Clone, Copy, Default)]
pub struct Step {
    entry: EntryIndex,
    target: Option<ObjectId>,
    /// Its place among the actions, if different cards of its entry can be played.
    place: Option<u16>,
    pub variant: u8,
    /// The key of the position that it should lead to.
    pub expected: u64,
}

/// Some plays in a row, and where they lead. Line 0 is no play at all.
struct Line<'g> {
    fight: Fight<'g>,
    before: usize,
    last: Step,
    /// What its plays usually gain in the turns to come.
    later: f32,
    /// Its outlook, or a quick guess at that: how the sides stand now, and `later`.
    estimate: f32,
    bonus: f32,
}

impl Plan {
    pub fn steps(&self) -> impl Iterator<Item = Step> {
        self.steps.iter().rev().flatten().copied()
    }

    /// Whether it stops because nothing more is worth playing.
    pub fn is_whole_turn(&self) -> bool {
        self.steps[DEPTH - 1].is_none()
    }
}

/// What a side's hero has of the first resource, which pays for cards.
fn energy(fight: &Fight<'_>, side: Side) -> i32 {
    fight.board().hero(side).map_or(0, |hero| fight.board().resource(hero, 0))
}

impl<'g> Search<'g> {
    pub fn new(values: &'g CardValues, fight: &Fight<'g>, memory: usize) -> Self {
        let (actions, lines, len, kept, side, tick, work) = Default::default();
        let (scratch, outlooks) = (fight.clone(), Cache::new(memory));
        Self { values, scratch, actions, lines, len, kept, outlooks, side, tick, work }
    }

    pub fn start_afresh(&mut self, values: &'g CardValues) {
        self.values = values;
        self.outlooks.clear();
    }

    /// The action that a step stands for in a real fight.
    pub fn action(&mut self, fight: &Fight<'g>, side: Side, step: Step) -> Option<Action> {
        if let Some(place) = step.place {
            self.scratch.clone_from(fight);
            self.scratch.imagine(side, 0);
            self.scratch.actions_into(&mut self.actions);
            return self.actions.get(usize::from(place)).copied();
        }
        let board = fight.board();
        let mut held = board.zone(side, &Zone::Hand).iter().chain(board.zone(side, &Zone::Carried));
        let &card =
            held.find(|&&card| board.entry(card) == step.entry && fight.price(card).is_ok())?;
        Some(Action::Play { card, target: step.target })
    }

    /// The best plays for the side to act, whose key for the position is `key`.
    pub fn plan(&mut self, fight: &Fight<'g>, side: Side, key: u64) -> Result<Plan, Error> {
        (self.len, self.work, self.side, self.tick) = (0, 0, side, fight.board().tick());
        self.scratch.clone_from(fight);
        self.scratch.set_detail(Detail::Silent);
        self.add_line(0, Step { expected: key, ..Step::default() }, 0.0, 0.0);
        let mut line = self.best_line()?;
        let mut plan = Plan { work: self.work, ..Plan::default() };
        for step in &mut plan.steps {
            *step = (line > 0).then_some(self.lines[line].last);
            line = self.lines[line].before;
        }
        Ok(plan)
    }

    fn best_line(&mut self) -> Result<usize, Error> {
        let mut newest = 0..1;
        for _ in 0..DEPTH {
            self.keep_best(newest);
            let peers = self.len;
            (0..self.kept.len()).try_for_each(|at| self.extend(self.kept[at], peers))?;
            newest = peers..self.len;
            if let Some(win) = self.best_win(newest.clone()) {
                return Ok(win);
            }
            // Against a rival an outlook takes twice as long and says less, since its hand is a
            // guess, so the quick estimate stands.
            if !self.has_rival() && !newest.is_empty() {
                let first = if peers == 1 { 0 } else { peers };
                for line in first..self.len {
                    self.lines[line].estimate = self.estimate(line)? + self.lines[line].bonus;
                }
            }
        }
        if self.len == 1 {
            return Ok(0);
        }
        self.keep_finalists();
        if let [only] = self.kept[..] {
            return Ok(only);
        }
        let mut best = (f32::MIN, 0);
        for at in 0..self.kept.len() {
            let line = self.kept[at];
            let Line { estimate, bonus, .. } = self.lines[line];
            let score = self.outlook(line)? + bonus + estimate * self.values.style.prior;
            if score > best.0 {
                best = (score, line);
            }
        }
        Ok(best.1)
    }

    fn has_rival(&self) -> bool {
        self.scratch.board().hero(self.side.other()).is_some()
    }

    /// Keeps the lines to go on from.
    fn keep_best(&mut self, among: Range<usize>) {
        let (lines, side) = (&self.lines, self.side);
        let is_open =
            |fight: &Fight<'_>| fight.to_act().is_some() && fight.board().tick() == self.tick;
        self.kept.clear();
        self.kept.extend(among.filter(|&at| is_open(&lines[at].fight)));
        let promise =
            |at: usize| lines[at].estimate + ENERGY_BONUS * energy(&lines[at].fight, side) as f32;
        self.kept.sort_unstable_by(|&a, &b| promise(b).total_cmp(&promise(a)).then(a.cmp(&b)));
        self.kept.truncate(if self.has_rival() { RIVAL_WIDTH } else { self.values.style.width });
    }

    /// Keeps the lines that are worth an outlook, shortest first. A quick estimate does not know what
    /// the foes are about to do, so the line that leaves the side safest is always among them.
    fn keep_finalists(&mut self) {
        let lines = &self.lines;
        self.kept.clear();
        self.kept.extend(0..self.len);
        self.kept.sort_unstable_by(|&a, &b| {
            lines[b].estimate.total_cmp(&lines[a].estimate).then(a.cmp(&b))
        });
        let safety = |at: &usize| life(lines[*at].fight.board(), self.side, true);
        let safest = self.kept.iter().copied().rev().max_by(|a, b| safety(a).total_cmp(&safety(b)));
        let later = |at: &usize| lines[*at].later;
        let patient = self.kept.iter().copied().rev().max_by(|a, b| later(a).total_cmp(&later(b)));
        let style = &self.values.style;
        self.kept.truncate(style.finalists);
        match style.screening {
            Screening::Outlook => self.kept.extend(safest),
            Screening::Answer if style.finalists > 1 => self.kept.extend(patient),
            Screening::Answer => {}
        }
        self.kept.sort_unstable();
        self.kept.dedup();
    }

    fn best_win(&self, among: Range<usize>) -> Option<usize> {
        let board = |at: usize| self.lines[at].fight.board();
        let wins = among.filter(|&at| winner(board(at)) == Some(self.side));
        let worth = |at: usize| standing(board(at), self.side, true, &self.values.style);
        wins.rev().max_by(|&a, &b| worth(a).total_cmp(&worth(b)))
    }

    /// Adds a line for each play that can follow line `from`. Those from `peers` on are as long.
    fn extend(&mut self, from: usize, peers: usize) -> Result<(), Error> {
        self.deal(from);
        self.lines[from].fight.actions_into(&mut self.actions);
        for place in 0..self.actions.len() {
            let Action::Play { card, target } = self.actions[place] else { continue };
            let board = self.lines[from].fight.board();
            let entry = board.entry(card);
            let is_twin = |other: &Action| matches!(*other, Action::Play { card: other, .. } if other != card && board.entry(other) == entry);
            let among_twins = self.actions.iter().any(is_twin).then_some(place as u16);

            let (mut variant, mut variants) = (0, 1);
            while variant < variants.min(VARIANTS) {
                let step =
                    Step { entry, target, place: among_twins, variant: variant as u8, expected: 0 };
                variants = variants.max(self.try_play(from, self.actions[place], step, peers)?);
                variant += 1;
            }
        }
        Ok(())
    }

    /// Returns how many variants the play has.
    fn try_play(
        &mut self,
        from: usize,
        action: Action,
        step: Step,
        peers: usize,
    ) -> Result<usize, Error> {
        let (side, line) = (self.side, &self.lines[from]);
        self.scratch.clone_from(&line.fight);
        let variants = self.values.apply(&mut self.scratch, action, step.variant.into())?;
        let held = |fight: &Fight<'_>| fight.board().zone(side, &Zone::Hand).len();
        let is_card =
            self.scratch.board().game().entry(step.entry).form == cardc_runtime::Form::Card;
        let drew = held(&self.scratch) + usize::from(is_card) > held(&line.fight);
        let spare = if drew { energy(&self.scratch, side).clamp(0, 9) + 1 } else { 0 };
        let bonus = line.bonus + DRAW_BONUS * spare as f32;
        let later = line.later + self.values.later(side, step.entry);
        self.work = self.work.saturating_add(work_since(line.fight.steps(), &self.scratch));
        let step = Step { expected: self.scratch.key(side), ..step };
        match self.lines[peers..self.len]
            .iter_mut()
            .find(|peer| peer.last.expected == step.expected)
        {
            Some(same) if bonus > same.bonus => {
                (same.before, same.last, same.bonus) = (from, step, bonus)
            }
            Some(_) => {}
            None => self.add_line(from, step, later, bonus),
        }
        Ok(variants)
    }

    /// Takes the scratch fight for a new line.
    fn add_line(&mut self, before: usize, last: Step, later: f32, bonus: f32) {
        let estimate =
            standing(self.scratch.board(), self.side, true, &self.values.style) + later + bonus;
        if self.len == self.lines.len() {
            self.lines.push(Line {
                fight: self.scratch.clone(),
                before,
                last,
                later,
                estimate,
                bonus,
            });
        }
        let line = &mut self.lines[self.len];
        std::mem::swap(&mut line.fight, &mut self.scratch);
        (line.before, line.last) = (before, last);
        (line.later, line.estimate, line.bonus) = (later, estimate, bonus);
        self.len += 1;
    }

    /// Deals a line's fight anew from what the side knows. The seed is the same for the whole turn,
    /// so all that follows from the line depends on its key alone.
    fn deal(&mut self, line: usize) {
        self.lines[line].fight.imagine(self.side, self.tick.into());
    }

    fn estimate(&mut self, line: usize) -> Result<f32, Error> {
        if self.values.style.screening == Screening::Outlook {
            return self.outlook(line);
        }
        let Line { ref fight, later, .. } = self.lines[line];
        self.scratch.clone_from(fight);
        let answered = after_answer(&mut self.scratch, self.side, self.tick, self.values)?;
        self.work = self.work.saturating_add(work_since(fight.steps(), &self.scratch));
        Ok(answered + later * remaining(self.lines[0].fight.board(), self.side))
    }

    fn outlook(&mut self, line: usize) -> Result<f32, Error> {
        // A card may have ended the turn, and either side may come to one position.
        let key = self.lines[line].last.expected ^ (u64::from(self.tick) << 1 | self.side as u64);
        let (score, work) = match self.outlooks.get(key) {
            Some(known) => known,
            None => {
                self.deal(line);
                let (from, futures) = (&self.lines[line].fight, self.values.style.futures);
                let mut found = (0.0, 0_u32);
                for future in 0..futures {
                    let fight = &mut self.scratch;
                    fight.clone_from(from);
                    found.0 +=
                        outlook(fight, self.side, self.tick, self.values, future)? / futures as f32;
                    found.1 = found.1.saturating_add(work_since(from.steps(), fight));
                }
                self.outlooks.insert(key, found);
                found
            }
        };
        self.work = self.work.saturating_add(work);
        Ok(score)
    }
}

fn work_since(steps: u64, fight: &Fight<'_>) -> u32 {
    (fight.steps() - steps + 1).try_into().unwrap_or(u32::MAX)
}
