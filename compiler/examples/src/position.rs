//! Loads all that an example can reach, and puts its units in their places.

use cardc_content::declare::example::{ExampleDecl, ExampleUnit, Step};
use cardc_load::{Contest, Loader, Stage, load_matchup};
use cardc_pack::{Entry, Pack};
use cardc_program::{Stat, Zone};
use cardc_runtime::{ATTACK_FIELD, CardSetup, Game, Setup, Start, UnitSetup};
use cardc_syntax::source::{Node, Written};

use crate::error::ExampleError;

/// Of a unit that is given none, and has none from an entry.
const USUAL_HP: i32 = 50;

pub struct Position {
    pub contest: Contest,
    /// Whether steps take the turns of the other side's hero. If not, it passes.
    pub has_rival: bool,
}

pub fn load(pack: &Pack, written: &Written<ExampleDecl>) -> Result<Position, Vec<ExampleError>> {
    let unplayable = |all: Vec<_>| {
        Vec::from_iter(all.into_iter().map(|it| ExampleError::unplayable(written.node.key, it)))
    };
    if let Some(matchup) = written.matchup.as_ref().and_then(|id| pack.entry("matchup", id)) {
        let contest = load_matchup(pack, matchup, None).map_err(unplayable)?;
        return Ok(Position { contest, has_rival: true });
    }
    check_holders(written).map_err(|fault| vec![fault])?;
    let combat = combat(pack, written).map_err(|fault| vec![fault])?;
    let mut placer = Placer { pack, loader: Loader::new(pack, combat) };
    let event = written.event.as_ref().and_then(|id| pack.entry("event", id));
    let start = match (event, written.steps.first().and_then(|step| step.parse().ok())) {
        (Some(event), _) => Start::Scene(placer.loader.scene(event)),
        (None, Some(Step::StartFight)) if written.shuffle => Start::Shuffled,
        (None, Some(Step::StartFight)) => Start::Unshuffled,
        (None, _) => Start::Ready,
    };
    let idle = [ExampleUnit::default()];
    let foes = if written.foes.is_empty() && event.is_none() { &idle[..] } else { &written.foes };
    let mut player = vec![placer.unit(&written.you, "Player", true)];
    player.extend(written.allies.iter().map(|ally| placer.unit(ally, "Ally", false)));
    let is_a_duel = placer.loader.has_attacks() || placer.loader.has_market();
    let has_enemy_hero = is_a_duel && !foes.iter().any(is_rival);
    let enemies = foes.iter().enumerate().map(|(at, foe)| {
        let is_plain = foe.card.is_none() && foe.enemy.is_none();
        placer.unit(foe, "Foe", is_rival(foe) || (has_enemy_hero && at == 0 && is_plain))
    });
    let enemies: Vec<_> = enemies.collect();
    let has_rival = foes
        .iter()
        .zip(&enemies)
        .any(|(foe, unit)| is_rival(foe) || (foe.enemy.is_some() && unit.is_hero));
    let strategies = [Some(&written.you), foes.first()].map(|unit| {
        let enemy = || pack.entry("enemy", unit?.enemy.as_ref()?);
        let hero = unit.and_then(|it| pack.find(it.hero.as_ref()?)).or_else(enemy);
        placer.loader.strategy(None, hero)
    });
    let mut setup = Setup { player, enemies, start, ..Setup::default() };

    let loaded = placer.loader.finish().map_err(unplayable)?;
    let units = std::iter::once(&written.you).chain(&written.allies).chain(foes);
    for (setup, unit) in setup.player.iter_mut().chain(&mut setup.enemies).zip(units) {
        set_hp(setup, unit, &loaded.game);
    }
    let stages = vec![Stage { setup, strategies, ..Stage::default() }];
    Ok(Position { contest: Contest { loaded, stages }, has_rival })
}

fn is_rival(foe: &ExampleUnit) -> bool {
    foe.rival || foe.hero.is_some()
}

/// The zone that one of a unit's lists is about.
pub fn zone(key: &str) -> Zone {
    match key {
        "hand" => Zone::Hand,
        "draw" => Zone::Draw,
        "discard" => Zone::Discard,
        "exhaust" => Zone::Exhaust,
        "deck" => Zone::Deck,
        "playing" => Zone::Playing,
        "board" => Zone::Board,
        "relics" | "abilities" | "items" => Zone::Carried,
        own => Zone::Declared(own.into()),
    }
}

fn combat<'a>(
    pack: &'a Pack,
    example: &Written<ExampleDecl>,
) -> Result<Option<&'a Entry>, ExampleError> {
    let mut all = pack.all("combat");
    match (&example.combat, all.next(), all.next()) {
        (Some(id), ..) => Ok(pack.entry("combat", id)),
        (None, Some(first), Some(_)) => Err(ExampleError::new(
            example.node.key,
            "the game has several [combat.ID]",
            format!("say which, as in `combat = \"{}\"`", first.id),
        )),
        (None, only, _) => Ok(only),
    }
}

/// A side has one hand and one of each pile, so a second unit's cards would be mixed into them.
fn check_holders(example: &Written<ExampleDecl>) -> Result<(), ExampleError> {
    let mut units = std::iter::once(&example.you).chain(&example.allies).chain(&example.foes);
    if units.clone().any(|unit| unit.intent.is_some()) {
        let help = "decide an enemy's move with `seed`, or with its `opening`";
        return Err(ExampleError::new(example.node.key, "`intent` is only for `expect`", help));
    }
    if units.any(|unit| unit.zones.contains_key("board")) {
        let help = "list the units under `allies` or `foes`, as `{ card = \"ID\" }`";
        return Err(ExampleError::new(example.node.key, "`board` is only for `expect`", help));
    }
    let holders = |units: &[ExampleUnit], key| -> Vec<&Node> {
        let holds = |unit: &ExampleUnit| unit.zones.values().any(|cards| !cards.is_empty());
        let units = units.iter().zip(example.node.nearest(&[key]).items());
        units.filter(|(unit, _)| holds(unit)).map(|(_, node)| node).collect()
    };
    let (allies, foes) = (holders(&example.allies, "allies"), holders(&example.foes, "foes"));
    match allies.first().or(foes.get(1)) {
        Some(second) => Err(ExampleError::new(
            second.span,
            "the units of a side share its hand and piles",
            "give your side's cards to `you`, and the other side's to one foe",
        )),
        None => Ok(()),
    }
}

struct Placer<'a> {
    pack: &'a Pack,
    loader: Loader<'a>,
}

impl Placer<'_> {
    /// `name` is what events call it if it has no entry.
    fn unit(&mut self, unit: &ExampleUnit, name: &str, is_hero: bool) -> UnitSetup {
        let (pack, loader) = (self.pack, &mut self.loader);
        let enemy = unit.enemy.as_ref().and_then(|id| pack.entry("enemy", id));
        let card = unit.card.as_ref().and_then(|id| pack.follow("card", id));
        let moves = enemy.and_then(|enemy| loader.deck_of_moves(enemy));
        let is_hero = is_hero || moves.is_some();
        let entry = match (enemy, unit.hero.as_ref().and_then(|key| pack.find(key)), card) {
            (Some(enemy), ..) if moves.is_some() => loader.hero(enemy),
            (Some(enemy), ..) => loader.unit(enemy),
            (_, Some(hero), _) => loader.hero(hero),
            (.., Some(card)) => loader.card(card),
            _ if loader.has_attacks() && !is_hero => loader.token(name),
            _ => loader.plain_unit(name),
        };
        let mut setup = UnitSetup { entry: Some(entry), is_hero, ..UnitSetup::default() };
        setup.stats.extend(unit.attack.map(|it| (Stat::Field(ATTACK_FIELD.into()), it)));
        for (id, stacks) in &unit.statuses {
            let status = pack.entry("status", id).map(|status| loader.status(status));
            setup.stats.extend(status.map(|status| (Stat::Status(status), stacks.0)));
        }
        let resources = unit.resources.iter();
        setup
            .stats
            .extend(resources.map(|(id, amount)| (Stat::Resource(id.as_str().into()), amount.0)));
        let plain = |entry| CardSetup { entry, stats: Vec::new() };
        for (key, kind, ids) in unit.lists() {
            let entries = ids.iter().filter_map(|id| pack.follow(kind.unwrap_or_default(), id));
            let loaded = entries.map(|entry| match key {
                "relics" => loader.passive(entry),
                "abilities" => loader.ability(entry),
                "items" => loader.item(entry),
                _ => loader.card(entry),
            });
            setup.zones.push((zone(key), loaded.map(plain).collect()));
        }
        setup.deck.extend(moves.into_iter().flatten().map(plain));
        if is_hero {
            setup
                .zones
                .push((Zone::Carried, loader.combat_rules().into_iter().map(plain).collect()));
        }
        setup
    }
}

fn set_hp(setup: &mut UnitSetup, unit: &ExampleUnit, game: &Game) {
    let entry = setup.entry.as_ref().and_then(|key| game.find(key.as_str()));
    let (mut hp, mut max_hp) = (unit.hp, unit.max_hp);
    if entry.is_none_or(|entry| game.entry(entry).hp.is_none()) {
        hp = hp.or(Some(USUAL_HP.min(max_hp.unwrap_or(USUAL_HP))));
        max_hp = max_hp.or(hp);
    }
    let given = [(Stat::Hp, hp), (Stat::MaxHp, max_hp)];
    setup.stats.extend(given.into_iter().filter_map(|(stat, number)| Some((stat, number?))));
}
