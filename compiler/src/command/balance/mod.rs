//! `cardc balance`.

mod text;

use std::path::PathBuf;

use cardc_export::fitted::Fit;
use cardc_session::{BalanceOptions, CheckOptions, Session, Validation};
use cardc_sim::Trials;
use cardc_sim::balance::{BadDeck, Balance, DECKS, FIGHTS_ALLOWED, Refusal};
use serde::Serialize;

use super::format::Report;
use super::progress::ProgressBars;
use super::{Failure, faults, terminal};

#[derive(Debug, clap::Args)]
pub struct Args {
    /// The game's folder, or any file in it [default: the game that holds this folder]
    game: Option<PathBuf>,
    /// Measure in this deck alone [default: every starting deck]
    #[arg(long, value_name = "ID")]
    deck: Option<String>,
    /// Show only this card, relic or boss trait; may be given more than once
    #[arg(long, value_name = "KIND.ID")]
    only: Vec<String>,
    /// How many fights measure each entry; four times as many halve the margins
    #[arg(long, value_name = "N", default_value_t = 288)]
    #[arg(value_parser = clap::value_parser!(u32).range(i64::from(*FIGHTS_ALLOWED.start())..=i64::from(*FIGHTS_ALLOWED.end())))]
    fights: u32,
    /// The same seed gives the same results
    #[arg(long, value_name = "N", default_value_t = 1)]
    seed: u64,
    #[arg(long, value_enum, default_value_t)]
    format: Report,
}

/// What `--format json` prints. Its keys are public: add to them, and change none.
#[derive(Serialize)]
struct Results {
    game: String,
    #[serde(flatten)]
    balance: Balance,
    fit: Option<Fit>,
}

pub fn run(args: &Args) -> Result<(), Failure> {
    let validation = Session::open(args.game.as_deref())?.check(CheckOptions::WITHOUT_LAYOUT)?;
    // A card that is over its budget is a reason to measure, so design errors stop nothing.
    let Some(compiled) = validation.if_compiles() else {
        return Err(args.format.refuse(validation.only_compile_errors()));
    };
    let trials = Trials { fights: args.fights, seed: args.seed };
    let options = BalanceOptions { deck: args.deck.as_deref(), only: &args.only, trials };
    let results = match compiled.balance(&options, &ProgressBars)? {
        Ok((balance, fit)) => Results { game: validation.name(), balance, fit },
        Err(refusal) => return Err(refuse(refusal, validation, args.format)),
    };
    terminal::print(&match args.format {
        Report::Human => terminal::harmless(&text::render(&results, args.only.is_empty())),
        Report::Json => serde_json::to_string_pretty(&results).map_err(Failure::trouble)?,
    })
}

fn refuse(refusal: Refusal, validation: Validation, format: Report) -> Failure {
    let game = validation.name();
    match refusal {
        Refusal::NoDeck => {
            let cards = validation.compiled.iter().flat_map(|it| it.game.all("card"));
            let cards: Vec<_> = cards.take(2).map(|card| format!("{} = 5", card.id)).collect();
            let cards = if cards.is_empty() { "CARD = 10".into() } else { cards.join(", ") };
            Failure::Trouble(format!(
                "{game} has no deck to measure cards in. Add the cards that a player starts with to any of its files:\n\n[deck.starter]\ncards = {{ {cards} }}"
            ))
        }
        Refusal::TooManyDecks(count) => Failure::Trouble(format!(
            "{game} has {count} starting decks, and one run takes {DECKS}: choose one with --deck"
        )),
        Refusal::BadDecks(decks) => {
            let unplayable = decks.iter().filter_map(|deck| match deck {
                BadDeck::Unplayable(fault) => Some(fault.clone()),
                BadDeck::Harmless(_) => None,
            });
            match (&unplayable.collect::<Vec<_>>()[..], decks.first()) {
                ([], Some(deck)) => Failure::Trouble(format!(
                    "{deck}: give it a card that does, or choose another with --deck"
                )),
                (found, _) => faults::report(found, Some(validation), format),
            }
        }
    }
}
