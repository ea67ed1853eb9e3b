//! `cardc bindings`.

use cardc_export::bindings::{self, Language};

use super::compile::Target;
use super::output::file_stem;
use super::{Failure, depfile, pack};

#[derive(Debug, clap::Args)]
pub struct Args {
    #[command(flatten)]
    target: Target,
    /// The engine's language
    #[arg(long, value_enum)]
    lang: Language,
    #[command(flatten)]
    depfile: depfile::Request,
}

pub fn run(args: &Args) -> Result<(), Failure> {
    args.depfile.build(&args.target, |built, output| {
        // A module's name cannot hold a hyphen.
        let stem = file_stem(&built.game.settings.id).replace('-', "_");
        let scripts = bindings::generate(&pack::opened(built)?, args.lang, &stem)
            .map_err(Failure::trouble)?;
        let mut lines = Vec::new();
        for (name, text) in scripts {
            let file = format!("bindings/{name}");
            output.put(&file, text.as_bytes())?;
            lines.push(format!("wrote {}", output.path(&file).display()));
        }
        Ok((format!("bindings/{stem}.{}", args.lang.extension()), lines))
    })
}
