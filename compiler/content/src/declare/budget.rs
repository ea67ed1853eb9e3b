//! A kind's power budget, and the expressions that budgets, prices and rules are written in.

use schemars::JsonSchema;
use serde::Deserialize;

/// What each entry of a kind should be worth: `expect` with `over` and `under`, or `min` and `max`.
#[derive(Debug, Clone, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Budget {
    /// What an entry is worth. By default `rules`, the price of its rules.
    pub value: Option<Formula>,
    /// What an entry should be worth.
    pub expect: Option<Formula>,
    /// How far above `expect` an entry may be, as a share: 0.35 is 35%.
    #[schemars(range(min = 0))]
    pub over: Option<f64>,
    /// How far below `expect` an entry may be, as a share.
    #[schemars(range(min = 0))]
    pub under: Option<f64>,
    /// The least that an entry may be worth.
    pub min: Option<Formula>,
    /// The most that an entry may be worth.
    pub max: Option<Formula>,
    /// Only entries for which this is true have a budget.
    pub r#where: Option<String>,
}

/// A number, or a minijinja expression that gives one.
#[derive(Debug, Clone, Deserialize, JsonSchema)]
#[serde(untagged)]
pub enum Formula {
    Number(f64),
    Expression(String),
}

impl Formula {
    pub fn source(&self) -> String {
        match self {
            Self::Number(n) => n.to_string(),
            Self::Expression(source) => source.clone(),
        }
    }
}
