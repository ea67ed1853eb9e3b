//! The preview, the table and the report in headless Chromium. The tests themselves are in `browser/`.

use std::process::Command;

use crate::project::{Outcome, repository};

fn pass(script: &str) {
    let Outcome { code, stdout, stderr } = Outcome::of(
        Command::new("node")
            .args(["--test", "--test-reporter=tap"])
            .arg(repository("tests/browser").join(script))
            .env("CARDC", env!("CARGO_BIN_EXE_cardc")),
    );
    assert!(code == 0 && stdout.contains("\n# skipped 0\n"), "{stdout}{stderr}");
}

#[test]
#[ignore = "needs Chromium and Node"]
fn the_preview() {
    pass("preview.mjs");
}

#[test]
#[ignore = "needs Chromium and Node"]
fn the_report() {
    pass("report.mjs");
}

#[test]
#[ignore = "needs Chromium and Node"]
fn the_table() {
    pass("table.mjs");
}
