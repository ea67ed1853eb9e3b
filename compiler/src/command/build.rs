//! `cardc build`.

use cardc_layout::Theme;

use super::compile::{Run, Target};
use super::{Failure, pack, print, render};

#[derive(Debug, clap::Args)]
pub struct Args {
    #[command(flatten)]
    target: Target,
    /// Build again after each change to the content, art, templates or fonts
    #[arg(long)]
    watch: bool,
}

pub fn run(args: &Args) -> Result<(), Failure> {
    if !args.watch {
        return once(args);
    }
    super::watch::repeat(&[super::disk::game_folder(args.target.game.as_deref())?], || once(args))
}

fn once(args: &Args) -> Result<(), Failure> {
    let run = Run::to_draw(&args.target, Some(Theme::Full))?;
    // `draw` prints findings, and a clean build says what it checked too.
    if run.verdict.findings.is_empty() {
        run.print()?;
    }
    run.draw(&args.target, |built, output| {
        let packed = pack::stage(built, output)?;
        let drawn = render::stage(built, output, &render::Options::default())?;
        Ok([packed, drawn, print::stage(built, output)?].concat())
    })
}
