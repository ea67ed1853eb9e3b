//! How hard a player thinks, and what it plays for.

#[derive(Debug, Clone, Copy)]
pub struct Style {
    /// How many lines of play are kept at each depth.
    pub width: usize,
    pub screening: Screening,
    /// How many of the lines with the best estimates are decided between by their outlooks.
    pub finalists: usize,
    /// How many turns of its own an outlook plays past the present one.
    pub horizon: u32,
    /// What each turn counts for, beside the one before it.
    pub discount: f32,
    /// How many deals of the hidden cards an outlook is the mean of.
    pub futures: u32,
    /// What a win and a loss are worth, in the hero's maximum HP.
    pub win: f32,
    pub loss: f32,
    /// What a point of the foes' HP is worth in its own.
    pub foe_weight: f32,
    /// How many effects it runs in its searches in one fight. After that it plays greedily.
    pub work: u32,
    /// What a line's estimate counts for, beside its outlook.
    pub prior: f32,
}

/// How each line of play gets its estimate.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Screening {
    /// By its whole outlook.
    Outlook,
    /// By the foes' answer, and what its cards usually gain after that.
    Answer,
}

impl Style {
    /// For a matchup: it plays to win, and looks three turns ahead.
    pub const CAREFUL: Self = Self {
        width: 16,
        screening: Screening::Outlook,
        finalists: 5,
        horizon: 3,
        discount: 0.7,
        futures: 1,
        win: 0.5,
        loss: -2.0,
        foe_weight: 1.0,
        work: 1_000_000,
        prior: 0.0,
    };

    /// For measuring cards: it plays for the margin, and follows a few lines to the fight's end.
    pub const PATIENT: Self = Self {
        width: 4,
        screening: Screening::Answer,
        finalists: 2,
        horizon: 10,
        discount: 0.9,
        futures: 1,
        win: 0.0,
        loss: 0.0,
        work: 100_000,
        prior: 1.0,
        ..Self::CAREFUL
    };

    /// The same aim with far more thought, as a yardstick.
    pub const DEEP: Self = Self {
        width: 16,
        finalists: 10,
        futures: 10,
        work: 3_000_000,
        prior: 0.2,
        ..Self::PATIENT
    };
}
