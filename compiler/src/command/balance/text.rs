//! What `cardc balance` found, for people.

use cardc_export::fitted::Fit;
use cardc_sim::balance::{Balance, Card, Deck, Estimate, Players, Skill, Verdict, Worth};
use cardc_syntax::diagnostic::wording::{count, list};

use super::Results;
use crate::command::table::Table;

/// `is_whole` is whether every card was asked for.
pub fn render(Results { game, balance, fit }: &Results, is_whole: bool) -> String {
    let mut lines = vec![
        "Worth is what adding one changes: a fight scores the percentage of your HP that a win leaves,".into(),
        "or minus that of the foes' after a loss. ± is the 95% margin.".into(),
        String::new(),
    ];
    lines.extend(balance.decks.iter().flat_map(deck));
    lines.extend(cards(&balance.cards));
    lines.extend(others("Relic", &balance.relics));
    lines.extend(others("Boss trait, to the boss", &balance.boss_traits));
    lines.extend(changes(&balance.cards));
    if is_whole {
        lines.extend(pairs(balance));
        lines.extend(prices(fit.as_ref()));
    }
    lines.extend(balance.players.iter().flat_map(players));
    let unmeasured = balance.unmeasured.iter();
    lines.extend(
        unmeasured.map(|it| {
            format!("not measured: {}.{}: {}", it.kind, it.id, it.why.replace('\n', " "))
        }),
    );
    lines.extend(balance.notes.iter().map(|note| format!("note: {note}")));
    lines.push(format!(
        "{game}: {} in {} each, seed {}; {} outside the band, {} not measured",
        count(balance.cards.len(), "card"),
        count(balance.fights as usize, "fight"),
        balance.seed,
        balance.cards.iter().filter(|card| is_outside(card)).count(),
        balance.unmeasured.len(),
    ));
    lines.join("\n")
}

fn signed(n: f64) -> String {
    format!("{:+.1}", (n * 10.0).round() / 10.0 + 0.0)
}

fn estimate(Estimate { worth, margin }: Estimate) -> String {
    format!("{} ±{margin:.1}", signed(worth))
}

fn is_outside(card: &Card) -> bool {
    matches!(card.verdict, Some(Verdict::Strong | Verdict::Weak))
}

fn deck(deck: &Deck) -> Vec<String> {
    let mut table = Table::new("<>>", &["Against", "wins", "turns"]);
    for it in &deck.opponents {
        table.row([it.name.clone(), format!("{:.0}%", it.win_rate), format!("{:.1}", it.turns)]);
    }
    let (pool, dead) = (count(deck.pool, "card"), signed(deck.dead_card));
    let heading =
        format!("{}: {} HP, drafts from {pool}; a dead card is worth {dead}", deck.id, deck.hp);
    [heading].into_iter().chain(table.lines()).collect()
}

fn cards(cards: &[Card]) -> Vec<String> {
    let mut table = Table::new("<>>>><", &["Card", "cost", "worth", "band", "plays", ""]);
    for card in cards {
        table.row([
            card.worth.id.clone(),
            card.cost.map_or("-".into(), |cost| cost.to_string()),
            estimate(card.worth.estimate),
            card.band.map_or("-".into(), |it| format!("{} to {}", signed(it.min), signed(it.max))),
            format!("{:.1}", card.plays),
            match card.verdict {
                Some(Verdict::Strong) => "strong".into(),
                Some(Verdict::Weak) => "weak".into(),
                Some(Verdict::Within) | None => String::new(),
            },
        ]);
    }
    table.lines()
}

fn others(heading: &str, entries: &[Worth]) -> Vec<String> {
    let mut table = Table::new("<>", &[heading, "worth"]);
    entries.iter().for_each(|it| table.row([it.id.clone(), estimate(it.estimate)]));
    table.lines()
}

/// The furthest from their bands first.
fn changes(cards: &[Card]) -> Vec<String> {
    let distance =
        |card: &Card| card.band.map_or(0.0, |it| (card.worth.estimate.worth - it.expect).abs());
    let mut outside: Vec<_> = cards.iter().filter(|card| is_outside(card)).collect();
    outside.sort_by(|a, b| distance(b).total_cmp(&distance(a)));
    let mut table =
        Table::new("<><><", &["To bring into its band", "worth", "change", "then worth", ""]);
    for card in &outside {
        let Some(change) = &card.change else { continue };
        let field = if change.field == "cost" { "cost " } else { "" };
        table.row([
            card.worth.id.clone(),
            signed(card.worth.estimate.worth),
            format!("{field}{} to {}", change.from, change.to),
            estimate(change.estimate),
            change.rules.replace('\n', " "),
        ]);
    }
    let mut lines = table.lines();
    outside.retain(|card| card.change.is_none());
    if !outside.is_empty() {
        let ids = list(outside.iter().map(|card| &card.worth.id), "and");
        lines.extend([format!("No one number was found for {ids}."), String::new()]);
    }
    lines
}

fn pairs(balance: &Balance) -> Vec<String> {
    if balance.pairs.is_empty() {
        return vec![
            "No pair of cards was clearly worth more than the two alone.".into(),
            String::new(),
        ];
    }
    let mut table = Table::new("<>>", &["Strongest pairs", "together", "beyond each alone"]);
    for pair in &balance.pairs {
        table.row([pair.cards.join(" + "), estimate(pair.estimate), estimate(pair.synergy)]);
    }
    table.lines()
}

fn prices(fit: Option<&Fit>) -> Vec<String> {
    let Some(fit) = fit else {
        return vec!["No prices are fitted: that needs 12 played cards with prices, whose worth rises with their price.".into(), String::new()];
    };
    let advice = if fit.correlation > fit.correlation_before {
        "To adopt them, set these keys:"
    } else {
        "So the game's own are as good. The fitted ones are:"
    };
    vec![
        format!(
            "Prices fitted to {} predict the worth of cards left out with a correlation of {:.2},",
            count(fit.cards.len(), "card"),
            fit.correlation
        ),
        format!("and the game's own with {:.2}. {advice}", fit.correlation_before),
        String::new(),
        fit.toml.clone(),
    ]
}

fn players(players: &Players) -> Vec<String> {
    let heading = format!("Player, in {}", count(players.fights, "fight"));
    let mut table = Table::new("<>>", &[&heading, "wins", "score beside the measuring player's"]);
    let wins = |skill: Skill| format!("{:.0}%", skill.win_rate);
    table.row(["random".into(), wins(players.random), estimate(players.random.lead)]);
    table.row(["measuring".into(), wins(players.measuring)]);
    table.row(["deep search".into(), wins(players.deep), estimate(players.deep.lead)]);
    table.lines()
}
