//! The rules of combat that no card states: a `combat` entry, or else the genre's.

use serde::Deserialize;

/// The defaults are those of `[kind.combat]`, for a game with no such entry.
#[derive(Debug, Clone, PartialEq, Deserialize)]
#[serde(default)]
pub struct Settings {
    pub energy: i32,
    pub max_energy: Option<i32>,
    pub keep_energy: bool,
    pub mana: i32,
    pub max_mana: Option<i32>,
    pub opening_hand: i32,
    pub draw: i32,
    pub hand_limit: usize,
    pub keep_hand: bool,
    pub played_once: Vec<String>,
    pub items_per_turn: i32,
    pub first: First,
    pub formula: Vec<Step>,
    pub side_limit: usize,
    pub turn_limit: u32,
    pub hp_field: String,
    pub speed_field: String,
    pub damage_field: Option<String>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum First {
    Faster,
    Player,
    Enemy,
}

/// One step of the damage formula.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Step {
    DealtAmount,
    DealtPercent,
    TakenAmount,
    TakenPercent,
    Absorb,
    RoundDown,
    RoundUp,
    Round,
}

impl Step {
    /// What a formula must hold once each, or some effects would count twice or never.
    pub const NEEDED: [(Self, &str); 5] = [
        (Self::DealtAmount, "dealt_amount"),
        (Self::DealtPercent, "dealt_percent"),
        (Self::TakenPercent, "taken_percent"),
        (Self::TakenAmount, "taken_amount"),
        (Self::Absorb, "absorb"),
    ];
}

impl Default for Settings {
    fn default() -> Self {
        Self {
            energy: 3,
            max_energy: None,
            keep_energy: false,
            mana: 0,
            max_mana: None,
            opening_hand: 0,
            draw: 5,
            hand_limit: 10,
            keep_hand: false,
            played_once: vec!["power".into()],
            items_per_turn: 1,
            first: First::Faster,
            formula: Step::NEEDED.map(|(step, _)| step).into(),
            side_limit: 12,
            turn_limit: 100,
            hp_field: "hp".into(),
            speed_field: "speed".into(),
            damage_field: None,
        }
    }
}
