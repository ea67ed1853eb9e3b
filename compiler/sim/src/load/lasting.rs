//! Compiles triggers and standing effects to rules.

use cardc_pack::{Entry, Term};

use super::effects::Frame;
use super::reading::{Reading, cores};
use super::{Loader, rules_of};
use crate::error::{Fallible, Refusal};
use crate::program::{Amount, Change, Effect, Gate, Holder, Hook, Lasts, Rule, Target};

/// The hook of a standing primitive.
fn standing_hook(means: &str) -> Option<Hook> {
    Some(match means {
        "deal_more" | "deal_less" | "attack_more" | "attack_less" => Hook::DealtAmount,
        "take_more" | "take_less" | "hit_more" | "hit_less" => Hook::TakenAmount,
        "apply_more" => Hook::Applying,
        "gain_more" | "gain_less" => Hook::Gaining,
        "cost_more" | "cost_less" | "set_cost" => Hook::Cost,
        "immune" => Hook::Immune,
        "raise_cap" => Hook::Cap,
        "skip_turn" => Hook::SkipTurn,
        "extra_moves" => Hook::ExtraMoves,
        "taunt" => Hook::Taunt,
        "echo" => Hook::Echo,
        "replace" => Hook::Replace,
        _ => return None,
    })
}

/// The damage formula has one step for amounts and another for percentages, so each gets a rule.
fn by_step(rule: Rule) -> Vec<Rule> {
    let for_percent = match rule.hook {
        Hook::DealtAmount => Hook::DealtPercent,
        Hook::TakenAmount => Hook::TakenPercent,
        _ => return vec![rule],
    };
    let percent = rule.change.percent.is_some().then(|| Rule { hook: for_percent, ..rule.clone() });
    percent.into_iter().chain(rule.change.amount.is_some().then_some(rule)).collect()
}

pub fn is_standing(means: &str) -> bool {
    means == "absorb" || standing_hook(means).is_some()
}

/// Whether a sentence does nothing at once.
pub fn lasts(term: &Term) -> bool {
    cores(term).into_iter().all(|core| core == "trigger" || is_standing(core))
}

impl<'a> Loader<'a> {
    /// Gives `holder` the lasting effects of the current source, and returns its other effects.
    pub(super) fn held_rules(&mut self, entry: &'a Entry, holder: Holder) -> Vec<Effect> {
        let is_on_card = matches!(holder, Holder::Card(_));
        let frame = Frame { holder: Some(holder), is_on_card, ..Frame::default() };
        let compiled = self.sentences("rules", rules_of(entry), |this, term| {
            let effects = this.effect(term, &frame)?;
            if effects.is_empty() || matches!(holder, Holder::UnitDefinition(_)) {
                return Ok(effects);
            }
            let op = term.as_op().map_or("", |op| &op.name);
            Err(Refusal::of(
                op,
                format!("the op `{op}` has no moment at which to happen"),
                "say when, as in \"At the start of your turn, ...\"",
            ))
        });
        compiled.into_iter().flatten().collect()
    }

    pub(super) fn hold(&mut self, holder: Holder, rule: Rule) {
        let (hook, rule) = (rule.hook, self.rule(rule));
        let program = &mut self.program;
        program.rulebook.0[hook as usize].push((holder, rule));
        match holder {
            Holder::Status(status) => program.statuses[status].hooks.add(hook),
            Holder::UnitDefinition(sheet) => program.sheets[sheet].hooks.add(hook),
            Holder::Card(_) => program.hand_hooks.add(hook),
        }
    }

    /// Files a rule under its holder, or else returns the effect that gives it.
    fn keep(
        &mut self,
        rule: Rule,
        target: Target,
        uses: Option<Amount>,
        frame: &Frame,
    ) -> Option<Effect> {
        let rule = Rule { conditions: frame.conditions.clone(), ..rule };
        match frame.holder {
            Some(holder) if target == Target::Owner && uses.is_none() => {
                self.hold(holder, rule);
                None
            }
            _ => Some(Effect::Keep {
                rule: self.rule(rule),
                target,
                lasts: frame.lasts.clone(),
                uses,
            }),
        }
    }

    pub(super) fn trigger(
        &mut self,
        reading: &Reading<'a>,
        frame: &Frame,
    ) -> Fallible<Vec<Effect>> {
        let inner = Frame {
            is_in_trigger: true,
            limit: frame.limit.clone(),
            pierce: frame.pierce.clone(),
            keyword_number: frame.keyword_number,
            keyword_depth: frame.keyword_depth,
            // What a trigger starts ends with it.
            lasts: if frame.is_brief { frame.lasts.clone() } else { Lasts::Fight },
            ..Frame::default()
        };
        let mut effects = self.effects(reading.items("effect"), &inner)?;
        if let Some((site, times)) = frame.uses.clone() {
            effects = vec![Effect::Limited { site, times, effects }];
        }
        let mut kept = Vec::new();
        for event in self.events(reading, frame)? {
            let rule = Rule { effects: effects.clone(), ..event };
            kept.extend(self.keep(rule, Target::Owner, None, frame));
        }
        Ok(kept)
    }

    /// The rules, with no effects yet, that an op's `trigger` stands for.
    fn events(&mut self, reading: &Reading<'a>, frame: &Frame) -> Fallible<Vec<Rule>> {
        let mut rules = Vec::new();
        for term in reading.need("trigger")?.items() {
            rules.extend(self.read(term, |this, reading| this.event(reading, frame))?);
        }
        Ok(rules)
    }

    fn event(&mut self, reading: &Reading<'a>, frame: &Frame) -> Fallible<Vec<Rule>> {
        let source = self.current.source;
        let once = |site| Gate::PerFight(site, Amount::Plain(1.0));
        let hook = match reading.means {
            "per_turn" | "per_fight" | "nth" => {
                let gate = match reading.means {
                    "per_turn" => Gate::PerTurn(self.site(), self.number(reading, "times", frame)?),
                    "nth" => Gate::Nth(self.site(), self.number(reading, "every", frame)?),
                    _ => Gate::PerFight(self.site(), self.number(reading, "times", frame)?),
                };
                let mut rules = self.events(reading, frame)?;
                rules.iter_mut().for_each(|rule| rule.gates.push(gate.clone()));
                return Ok(rules);
            }
            "on_hp_below" => {
                let line = |term| {
                    let gates = vec![Gate::HpBelow(self.amount(term, frame)?), once(self.site())];
                    Ok(Rule { gates, ..Rule::new(source, Hook::Damaged) })
                };
                return reading.items("percent").iter().map(line).collect();
            }
            "fight_start" => Hook::FightStart,
            "fight_end" => Hook::FightEnd,
            "turn_start" | "first_turn" => Hook::TurnStart,
            "turn_end" => Hook::TurnEnd,
            "foe_turn_start" => Hook::FoeTurnStart,
            "on_play" => Hook::Play,
            "on_draw" => Hook::Draw,
            "on_discard" => Hook::Discard,
            "on_exhaust" => Hook::Exhaust,
            "on_attack" => Hook::Attack,
            "on_attacked" => Hook::Attacked,
            "on_damaged" => Hook::Damaged,
            "on_foe_suffers" => Hook::FoeSuffers,
            "on_heal" => Hook::Heal,
            "on_apply" => Hook::Apply,
            "on_gain" => Hook::Gain,
            "on_debuff" => Hook::Debuff,
            "on_depleted" => Hook::Depleted,
            "on_kill" => Hook::Kill,
            "on_death" => Hook::Death,
            _ => return Err(reading.misplaced("a trigger")),
        };
        let gate = match self.optional(reading, "every", frame)? {
            _ if reading.means == "first_turn" => Some(once(self.site())),
            Some(every) if hook == Hook::Damaged => Some(Gate::Points(self.site(), every)),
            Some(Amount::Plain(1.0)) | None => None,
            Some(every) => Some(Gate::Nth(self.site(), every)),
        };
        self.narrowed(
            reading,
            &Rule { gates: gate.into_iter().collect(), ..Rule::new(source, hook) },
        )
    }

    pub(super) fn standing(
        &mut self,
        reading: &Reading<'a>,
        frame: &Frame,
    ) -> Fallible<Vec<Effect>> {
        let Some(hook) = standing_hook(reading.means) else {
            return self.absorb(reading, frame).map(|()| Vec::new());
        };
        let change = self.change(reading, frame)?;
        let target = self.target(reading, Target::Owner)?;
        let is_open_ended = frame.holder.is_none() && matches!(frame.lasts, Lasts::Fight);
        let uses = match hook {
            Hook::Cost => self.optional(reading, "cards", frame)?,
            // On a card or a move, it is the next turn that is skipped.
            Hook::SkipTurn if is_open_ended || target != Target::Owner => {
                matches!(frame.lasts, Lasts::Fight).then_some(Amount::Plain(1.0))
            }
            _ => None,
        };
        let rule = Rule { change, ..Rule::new(self.current.source, hook) };
        let rules = self.narrowed(reading, &rule)?.into_iter().flat_map(by_step);
        Ok(rules.filter_map(|rule| self.keep(rule, target.clone(), uses.clone(), frame)).collect())
    }

    fn change(&mut self, reading: &Reading<'a>, frame: &Frame) -> Fallible<Change> {
        let means = reading.means;
        let mut size = |param| -> Fallible<_> {
            let size = self.optional(reading, param, frame)?;
            Ok(size.map(|size| {
                let size = frame.factor.iter().cloned().fold(size, Amount::times);
                let size =
                    frame.limit.iter().fold(size, |size, limit| size.at_most(limit.max.clone()));
                if means.ends_with("_less") { size.negated() } else { size }
            }))
        };
        Ok(match means {
            "set_cost" => Change { to: size("amount")?, ..Change::default() },
            "extra_moves" | "echo" => Change { to: size("times")?, ..Change::default() },
            _ => Change {
                amount: size("amount")?,
                percent: size("percent")?,
                to: self.optional(reading, "to", frame)?,
                min: self.optional(reading, "min", frame)?,
                attacks_only: means.starts_with("attack_") || means.starts_with("hit_"),
            },
        })
    }

    /// A copy of a rule for each status, category or entry that the op names, or else the rule.
    fn narrowed(&mut self, reading: &Reading<'a>, rule: &Rule) -> Fallible<Vec<Rule>> {
        let subjects = match rule.hook {
            Hook::Play | Hook::Cost => {
                let words = reading.items("category").iter().filter_map(Term::as_str);
                words.map(|word| self.category(word)).collect()
            }
            Hook::Echo | Hook::Replace => {
                let entries = self.entries(reading, "entry")?.into_iter();
                entries.map(|entry| self.entry_source(entry)).collect()
            }
            Hook::FoeSuffers
            | Hook::Apply
            | Hook::Gain
            | Hook::Depleted
            | Hook::TakenAmount
            | Hook::Applying
            | Hook::Gaining
            | Hook::Immune
            | Hook::Cap => self.statuses_in(reading, "status")?,
            _ => Vec::new(),
        };
        if subjects.is_empty() {
            return Ok(vec![rule.clone()]);
        }
        Ok(subjects.into_iter().map(|only| Rule { only: Some(only), ..rule.clone() }).collect())
    }
}
