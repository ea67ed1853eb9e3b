//! Check codes, and their default levels.

use super::recording::{assert_kept, succeed};
use crate::project::Project;

#[test]
fn every_check_keeps_its_code_and_default_level() {
    let manual = succeed(&Project::empty(), "explain checks");
    // The manual's table has rows such as "| [`limit`](#limit) | error, fixed | ... |".
    let rows = manual.lines().filter_map(|line| line.strip_prefix("| [`"));
    let fact = |row: &str| {
        let (code, level) = (row.split('`').next().unwrap(), row.split('|').nth(1).unwrap());
        format!("{code}: {}", level.trim())
    };
    assert_kept("checks", &rows.map(fact).collect());
}
