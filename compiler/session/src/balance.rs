//! Measures a game's cards in play, and fits its prices to them.

use cardc_export::fitted::{self, Fit};
use cardc_pack::{Entry, Pack};
use cardc_sim::Trials;
use cardc_sim::balance::{Balance, KINDS, Refusal, Request};
use cardc_syntax::diagnostic::wording;

use crate::{CompiledGame, Error, Monitor};

/// What to measure.
pub struct BalanceOptions<'a> {
    /// Without one, every starting deck.
    pub deck: Option<&'a str>,
    /// Without any, every card, relic and boss trait.
    pub only: &'a [String],
    pub trials: Trials,
}

impl CompiledGame {
    /// Prices are fitted only when every card is measured.
    pub fn balance(
        &self,
        options: &BalanceOptions<'_>,
        monitor: &dyn Monitor,
    ) -> Result<Result<(Balance, Option<Fit>), Refusal>, Error> {
        let pack = self.pack()?;
        let stage = |doing, steps| -> Box<dyn Fn() + Sync> {
            let task = monitor.start(doing, steps);
            Box::new(move || task.advance(1))
        };
        let request = Request {
            pack: &pack,
            deck: options.deck.map(|id| named(&pack, id, &["deck"])).transpose()?,
            only: options
                .only
                .iter()
                .map(|id| named(&pack, id, &KINDS))
                .collect::<Result<_, _>>()?,
            trials: options.trials,
            stage: &stage,
        };
        Ok(request.measure().map(|balance| {
            let fit =
                options.only.is_empty().then(|| fitted::fit(&self.game, &self.prices, &balance));
            (balance, fit.flatten())
        }))
    }
}

/// By its key, or by its id alone.
fn named<'a>(pack: &'a Pack, name: &str, kinds: &[&str]) -> Result<&'a Entry, Error> {
    let all = || kinds.iter().flat_map(|kind| pack.all(kind));
    all().find(|entry| entry.id == name || entry.key() == name).ok_or_else(|| {
        let names: Vec<_> =
            all().map(|it| if name.contains('.') { it.key() } else { it.id.clone() }).collect();
        let help = wording::suggest(name, names.iter().map(String::as_str), "use");
        let kinds = wording::list(kinds.iter().map(|kind| kind.replace('_', " ")), "or");
        Error::request(format!("there is no {kinds} `{name}`: {help}"))
    })
}
