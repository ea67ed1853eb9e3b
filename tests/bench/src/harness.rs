//! Finds the programs, and times them.

use std::env;
use std::fs;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::time::{Duration, Instant};

use crate::Outcome;
use crate::game::{Game, Variant};

const PEERS: [&str; 2] = ["typst=0.15", "taplo=0.10"];

/// A row is run again until it has taken this long, or has had the most rounds.
const TIME_PER_ROW: Duration = Duration::from_secs(8);
const MOST_ROUNDS: usize = 9;

pub struct Harness {
    /// Holds the games, the peers and what they write.
    folder: PathBuf,
    cardc: PathBuf,
}

/// Runs a program once, and returns the seconds that it took.
pub type Runner<'a> = &'a dyn Fn() -> Outcome<f64>;

fn repository() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("../..")
}

impl Harness {
    pub fn new() -> Outcome<Self> {
        let given = |name| env::var_os(name).map(std::path::absolute).transpose();
        let target = given("CARGO_TARGET_DIR")?.unwrap_or_else(|| repository().join("target"));
        let folder = given("CARDC_BENCH_DIR")?.unwrap_or_else(|| target.join("bench"));
        fs::create_dir_all(&folder)?;
        let cardc = match given("CARDC")? {
            Some(cardc) => cardc,
            None => {
                let mut build = Command::new(env!("CARGO"));
                time(
                    build
                        .args(["build", "--profile", "dist", "--bin", "cardc"])
                        .current_dir(repository()),
                )?;
                target.join("dist/cardc")
            }
        };
        Ok(Self { folder, cardc })
    }

    pub fn game(&self, variant: Variant, cards: usize) -> Outcome<Game> {
        Game::generate(&self.folder, variant, cards)
    }

    /// The bytes of the pack of one of the repository's games.
    pub fn pack_of(&self, game: &str) -> Outcome<Vec<u8>> {
        let (folder, out) = (repository().join("content").join(game), self.out("cardc"));
        time(Command::new(&self.cardc).arg("pack").arg(folder).arg("--out").arg(&out))?;
        Ok(fs::read(out.join(format!("{game}.cpak")))?)
    }

    /// The folder that `program` writes to.
    pub fn out(&self, program: &str) -> PathBuf {
        self.folder.join("out").join(program)
    }

    /// Empties it, so that the next run is a cold one.
    pub fn clear(&self, program: &str) -> Outcome {
        fs::create_dir_all(self.out(program))?;
        fs::remove_dir_all(self.out(program))?;
        Ok(fs::create_dir(self.out(program))?)
    }

    /// `arguments` are split at spaces.
    pub fn cardc(&self, game: &Game, arguments: &str) -> Command {
        let mut command = Command::new(&self.cardc);
        command.args(arguments.split(' ')).current_dir(&game.folder);
        match arguments {
            "build" | "pack" | "print" | "render" | "report" | "bindings --lang rust" => {
                command.arg("--out").arg(self.out("cardc"))
            }
            "export" => command.arg("--to").arg(self.out("cardc").join("cards.csv")),
            "import" => command.arg(game.folder.join("out/cards.csv")).args(["--into", "."]),
            "dump" => command.arg(game.folder.join("out/bench.cpak")),
            "diff" => command.arg("."),
            _ => &mut command,
        };
        command
    }

    /// Makes a game of the cards in `file`.
    pub fn import(&self, file: &Path) -> Command {
        let mut command = Command::new(&self.cardc);
        command.arg("import").arg(file).arg("--into").arg(self.out("cardc"));
        command
    }

    /// Compiles the game's cards to `file`, with cardc's fonts.
    pub fn typst(&self, game: &Game, file: &str) -> Outcome<Command> {
        let mut command = self.peer("typst", game)?;
        command.args(["compile", "--ignore-system-fonts", "--ignore-embedded-fonts"]);
        command.arg("--font-path").arg(repository().join("templates/fonts"));
        command.args(["--input", &format!("files={}", game.files)]);
        command.arg("cards.typ").arg(self.out("typst").join(file));
        Ok(command)
    }

    /// A program from conda-forge, to be run in the game's folder.
    pub fn peer(&self, name: &str, game: &Game) -> Outcome<Command> {
        let peers = self.folder.join("peers");
        let program = peers.join("bin").join(name);
        if !program.exists() {
            let mut install = Command::new("micromamba");
            install.args(["create", "--yes", "--channel", "conda-forge", "--prefix"]).arg(peers);
            time(install.args(PEERS))?;
        }
        let mut command = Command::new(program);
        command.current_dir(&game.folder);
        Ok(command)
    }

    /// The most memory that a command held at once, in bytes, as GNU time reports it.
    pub fn memory(&self, command: &Command) -> Outcome<f64> {
        let report = self.folder.join("memory");
        let mut timed = Command::new("time");
        timed.args(["--format", "%M", "--output"]).arg(&report);
        timed.arg(command.get_program()).args(command.get_args());
        time(timed.current_dir(command.get_current_dir().unwrap_or(&self.folder)))?;
        Ok(fs::read_to_string(report)?.trim().parse::<f64>()? * 1024.0)
    }

    /// How many files of this ending `program` has written, and their bytes.
    pub fn written(&self, program: &str, ending: &str) -> Outcome<(usize, f64)> {
        let (mut folders, mut count, mut bytes) = (vec![self.out(program)], 0, 0);
        while let Some(folder) = folders.pop() {
            for child in fs::read_dir(folder)? {
                let path = child?.path();
                if path.is_dir() {
                    folders.push(path);
                } else if path.extension().is_some_and(|it| it == ending) {
                    (count, bytes) = (count + 1, bytes + fs::metadata(path)?.len());
                }
            }
        }
        Ok((count, bytes as f64))
    }
}

/// Seconds on the clock. A command that fails ends the benchmark.
pub fn time(command: &mut Command) -> Outcome<f64> {
    let start = Instant::now();
    let output = command.stdin(Stdio::null()).output();
    let seconds = start.elapsed().as_secs_f64();
    let output = output.map_err(|cause| format!("cannot run {command:?}: {cause}"))?;
    if !output.status.success() {
        let said = [output.stdout, output.stderr].concat();
        return Err(format!("{command:?} failed:\n{}", String::from_utf8_lossy(&said)).into());
    }
    Ok(seconds)
}

/// Runs the two in turn, so that both meet the same machine, and returns the median of each.
pub fn time_both(first: Runner, second: Runner) -> Outcome<[f64; 2]> {
    let (start, mut times) = (Instant::now(), [Vec::new(), Vec::new()]);
    while start.elapsed() < TIME_PER_ROW && times[0].len() < MOST_ROUNDS {
        times[0].push(first()?);
        times[1].push(second()?);
    }
    Ok(times.map(|mut times| {
        times.sort_by(f64::total_cmp);
        f64::midpoint(times[(times.len() - 1) / 2], times[times.len() / 2])
    }))
}
