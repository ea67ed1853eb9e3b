//! What every page of one PDF is composed from.

use cardc_layout::Faces;
use cardc_model::Game;

use super::Setup;

pub struct PrintContext<'a> {
    pub game: &'a Game,
    pub faces: &'a Faces,
    pub setup: Setup,
}

impl PrintContext<'_> {
    /// The game's name and version.
    pub fn edition(&self) -> String {
        format!(
            "{} {}",
            self.game.printed(&self.game.settings.name()),
            self.game.settings.version()
        )
    }
}
