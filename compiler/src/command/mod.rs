//! The command line: it reads flags, asks a session, and prints the answer.

mod art;
mod balance;
mod completions;
mod diff;
mod dump;
mod explain;
mod export;
mod failure;
mod faults;
mod format;
mod import;
mod init;
mod install_hook;
mod phrases;
mod progress;
mod schema;
mod serve;
mod simulate;
mod table;
mod template;
mod templates;
mod terminal;
mod test;
mod translate;
mod validate;
mod watch;
mod write;

use std::process::ExitCode;

use cardc_session::exporters::{Bindings, Images, PackFiles, Pdfs};
use clap::{Parser, Subcommand};
use failure::Failure;
use translate::InLanguage;

/// Of each thread. The limits on nesting keep within it. Only what is used takes memory.
pub(crate) const STACK_BYTES: usize = 16 << 20;

/// Checks a card game's TOML, and compiles it to a pack, card images and printable PDFs
#[derive(Debug, Parser)]
#[command(name = "cardc", version, max_term_width = 100)]
#[command(after_help = "Exit codes: 0 done; 1 the content has errors, and nothing was written; \
                        2 wrong usage, or a file could not be read or written.")]
struct Cli {
    #[command(subcommand)]
    command: Command,
}

#[derive(Debug, Subcommand)]
enum Command {
    /// Make a small game to start from
    #[command(after_help = "Example:\n  cardc init my-game")]
    Init(init::Args),
    /// Make a game from a spreadsheet, or update one from it
    #[command(after_help = "Example:\n  cardc import cards.xlsx --into my-game")]
    Import(import::Args),
    /// Write a game's cards to a spreadsheet
    #[command(after_help = "Example:\n  cardc export my-game --to cards.xlsx")]
    Export(export::Args),
    /// Rank the unknown terms by the entries that each would unlock, with definitions to fill in
    #[command(after_help = "Example:\n  cardc phrases my-game --top 10")]
    Phrases(phrases::Args),
    /// Write or update the PO file that a translator fills in
    #[command(after_help = "Example:\n  cardc translate my-game --lang de")]
    Translate(translate::Args),
    /// Check games, and write nothing
    #[command(after_help = "Example:\n  cardc validate content/expedition --deny-warnings")]
    Validate(InLanguage<validate::Args>),
    /// Validate, then write the pack, the card images and the PDFs
    #[command(after_help = "Example:\n  cardc build content/expedition")]
    Build(InLanguage<write::BuildArgs>),
    /// Write the pack and its JSON twin
    #[command(after_help = "Example:\n  cardc pack content/expedition --out engine/assets")]
    Pack(InLanguage<write::WithDepfile<PackFiles>>),
    /// Write the game's types and a loader, in an engine's language
    #[command(after_help = "Example:\n  cardc bindings content/expedition --lang rust")]
    Bindings(write::WithDepfile<Bindings>),
    /// Say what changed between two versions of a game, and what would break an engine or a save
    #[command(after_help = "Example:\n  cardc diff v1.0 content/expedition --check")]
    Diff(diff::Args),
    /// Verify a pack, and print it as JSON
    #[command(after_help = "Example:\n  cardc dump out/expedition/expedition.cpak")]
    Dump(dump::Args),
    /// Draw the cards as images, contact sheets, atlases or Tabletop Simulator decks
    #[command(after_help = "Example:\n  cardc render content/expedition --preset web --sheets")]
    Render(InLanguage<write::Args<Images>>),
    /// Write PDFs to print and cut out
    #[command(
        after_help = "Example:\n  cardc print content/expedition --paper letter --backs long-edge"
    )]
    Print(InLanguage<write::Args<Pdfs>>),
    /// Show every face in the browser, and follow each save
    #[command(after_help = "Example:\n  cardc serve content/expedition")]
    Serve(InLanguage<serve::Args>),
    /// Run the language server, for an editor, on stdin and stdout
    #[command(after_help = "Example:\n  cardc lsp")]
    Lsp {
        /// Some editors pass this, and it changes nothing
        #[arg(long, hide = true)]
        stdio: bool,
    },
    /// Write a balance report: one HTML file to send to the team
    #[command(after_help = "Example:\n  cardc report content/expedition --hand 7")]
    Report(write::ReportArgs),
    /// Play the game's examples, and say which do not end as they expect
    #[command(after_help = "Example:\n  cardc test content/expedition --only poison_stays")]
    Test(test::Args),
    /// Play the game's matchups, and report win rates, turns and what each card did
    #[command(
        after_help = "Examples:\n  cardc simulate content/expedition\n  cardc simulate --matchup aegis_scout --log 1\n  cardc simulate --impact"
    )]
    Simulate(simulate::Args),
    /// Measure what each card is worth in play, fit prices, and find the numbers to change
    #[command(
        after_help = "Examples:\n  cardc balance content/expedition\n  cardc balance --deck starter --only card.jab"
    )]
    Balance(balance::Args),
    /// Say what a check looks for, or what cardc makes of an entry
    #[command(
        after_help = "Examples:\n  cardc explain status-cap\n  cardc explain card.slash content/expedition\n  cardc explain read-back content/expedition"
    )]
    Explain(explain::Args),
    /// Write the game's JSON Schema, and point editors at it
    #[command(after_help = "Example:\n  cardc schema content/expedition")]
    Schema(schema::Args),
    /// Install a git hook that validates each commit
    #[command(after_help = "Example:\n  cardc install-hook content/expedition --deny-warnings")]
    InstallHook(install_hook::Args),
    /// Copy a shipped template into a game, to change it
    #[command(after_help = "Example:\n  cardc template plain content/expedition --as mine")]
    Template(template::Args),
    /// List the art that is still missing, with its sizes
    #[command(after_help = "Example:\n  cardc art content/expedition")]
    Art(art::Args),
    /// Print a script that lets a shell complete cardc's commands
    #[command(
        after_help = "Example:\n  cardc completions fish > ~/.config/fish/completions/cardc.fish"
    )]
    Completions(completions::Args),
}

/// Runs the command that the process was started with.
pub fn main() -> ExitCode {
    // If this fails there is no thread to be had, which the first parallel step will say.
    let _ = rayon::ThreadPoolBuilder::new().stack_size(STACK_BYTES).build_global();
    // Windows gives the first thread only 1 MB.
    let command = || templates::provide().and_then(|()| run(Cli::parse().command));
    let thread = std::thread::Builder::new().stack_size(STACK_BYTES).spawn(command);
    let joined = |it: std::thread::JoinHandle<_>| {
        it.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic))
    };
    thread.map_err(Failure::trouble).and_then(joined).map_or_else(
        |failure| {
            failure.message().into_iter().for_each(terminal::complain);
            failure.exit_code()
        },
        |()| ExitCode::SUCCESS,
    )
}

fn run(command: Command) -> Result<(), Failure> {
    match command {
        Command::Init(args) => init::run(&args),
        Command::Import(args) => import::run(&args),
        Command::Export(args) => export::run(&args),
        Command::Phrases(args) => phrases::run(&args),
        Command::Translate(args) => translate::run(&args),
        Command::Validate(InLanguage { args, lang }) => validate::run(&args, lang.as_ref()),
        Command::Build(InLanguage { args, lang }) => write::build(&args, lang),
        Command::Pack(InLanguage { args, lang }) => write::with_depfile(&args, lang),
        Command::Bindings(args) => write::with_depfile(&args, None),
        Command::Diff(args) => diff::run(&args),
        Command::Dump(args) => dump::run(&args),
        Command::Render(InLanguage { args, lang }) => write::run(&args, lang),
        Command::Print(InLanguage { args, lang }) => write::print(&args, lang),
        Command::Serve(InLanguage { args, lang }) => serve::run(&args, lang),
        Command::Lsp { .. } => cardc_lsp::run().map_err(Failure::trouble),
        Command::Report(args) => write::report(&args),
        Command::Test(args) => test::run(&args),
        Command::Simulate(args) => simulate::run(&args),
        Command::Balance(args) => balance::run(&args),
        Command::Explain(args) => explain::run(&args),
        Command::Schema(args) => schema::run(&args),
        Command::InstallHook(args) => install_hook::run(&args),
        Command::Template(args) => template::run(&args),
        Command::Art(args) => art::run(&args),
        Command::Completions(args) => completions::run(&args),
    }
}
