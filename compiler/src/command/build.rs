//! `cardc build`.

use super::compile::{Run, Target};
use super::verdict::Scope;
use super::{Failure, pack};

#[derive(Debug, clap::Args)]
pub struct Args {
    #[command(flatten)]
    target: Target,
}

pub fn run(args: &Args) -> Result<(), Failure> {
    let run = Run::of_path(args.target.game.as_deref(), Scope::default())?;
    // `passed` prints findings, and a clean build says what it checked too.
    if run.verdict.findings.is_empty() {
        run.print()?;
    }
    let built = run.passed()?;
    args.target.write(&built, |output| pack::stage(&built, output))
}
