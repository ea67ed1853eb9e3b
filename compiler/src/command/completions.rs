//! `cardc completions`.

use clap::CommandFactory;
use clap_complete::Shell;

use super::{Cli, Failure, terminal};

#[derive(Debug, clap::Args)]
pub struct Args {
    shell: Shell,
}

pub fn run(args: &Args) -> Result<(), Failure> {
    let mut script = Vec::new();
    clap_complete::generate(args.shell, &mut Cli::command(), "cardc", &mut script);
    terminal::print(String::from_utf8_lossy(&script).trim_end())
}
