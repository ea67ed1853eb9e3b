//! The benchmark: generates games, runs cardc and its peers on them in turn, and prints ratios.
//! `docs/performance.md` describes the method.

mod art;
mod game;
mod lab;
mod table;

use std::process::ExitCode;

use game::{Game, Sort};
use lab::{Lab, Runner, contest, time};
use table::Target::{AtLeast, AtMost};
use table::{line, megabytes, seconds};

type Outcome<T = ()> = Result<T, Box<dyn std::error::Error>>;
type Row = fn(&Lab) -> Outcome;

const ROWS: [(&str, Row); 8] = [
    ("png", |lab| images(lab, Sort::SharedArt, "shared art", 10.0)),
    ("own-art", |lab| images(lab, Sort::OwnArt, "own art", 5.0)),
    ("pdf", pdf),
    ("validate", validate),
    ("cache", cache),
    ("scale", scale),
    ("scale-images", |lab| tenfold(lab, Sort::SharedArt, "render, build")),
    ("memory", memory),
];

#[expect(clippy::print_stderr, reason = "this is the program's one message")]
fn main() -> ExitCode {
    // Cargo adds `--bench`, except under `cargo test --all-targets`.
    let (flags, wanted): (Vec<_>, Vec<_>) =
        std::env::args().skip(1).partition(|it| it == "--bench");
    let outcome = if flags.is_empty() { Ok(()) } else { run(&wanted) };
    outcome.inspect_err(|error| eprintln!("error: {error}")).map_or(2, |()| 0).into()
}

fn run(wanted: &[String]) -> Outcome {
    let names = ROWS.map(|(name, _)| name);
    if let Some(unknown) = wanted.iter().find(|name| !names.contains(&name.as_str())) {
        return Err(format!("there is no row `{unknown}`; name any of {}", names.join(", ")).into());
    }
    let lab = Lab::new()?;
    table::head();
    for (name, row) in ROWS {
        if wanted.is_empty() || wanted.iter().any(|wanted| wanted == name) {
            row(&lab)?;
        }
    }
    lab.clear("cardc").and(lab.clear("typst"))
}

/// cardc with no cache and no earlier output.
fn cold(lab: &Lab, game: &Game, arguments: &str) -> Outcome<f64> {
    lab.clear("cardc")?;
    time(&mut lab.cardc(game, arguments))
}

/// The bytes that cardc and Typst have written, in `count` files each.
fn sizes(lab: &Lab, ending: &str, count: usize) -> Outcome<[f64; 2]> {
    let size = |program| match lab.written(program, ending)? {
        (written, bytes) if written == count => Outcome::Ok(bytes),
        (written, _) => Err(format!("{program} wrote {written} files, and not {count}").into()),
    };
    Ok([size("cardc")?, size("typst")?])
}

fn images(lab: &Lab, sort: Sort, art: &str, speedup: f64) -> Outcome {
    let game = lab.game(sort, 500)?;
    let typst = || {
        lab.clear("typst")?;
        time(lab.typst(&game, "{p}.png")?.args(["--ppi", "300"]))
    };
    let times = contest(&|| cold(lab, &game, "render"), &typst)?;
    line(&format!("500 PNGs, {art}"), times, seconds, "Typst", AtLeast(speedup));
    line("their size", sizes(lab, "png", 500)?, megabytes, "Typst", AtMost(1.15));
    Ok(())
}

fn pdf(lab: &Lab) -> Outcome {
    let game = lab.game(Sort::SharedArt, 500)?;
    let typst = || {
        lab.clear("typst")?;
        // cardc writes no tags, which would make Typst slower and its file larger.
        time(lab.typst(&game, "all.pdf")?.args(["--input", "sheets=yes", "--no-pdf-tags"]))
    };
    let times = contest(&|| cold(lab, &game, "print"), &typst)?;
    line("500 cards, 9-up PDF", times, seconds, "Typst", AtMost(1.5));
    line("its size", sizes(lab, "pdf", 1)?, megabytes, "Typst", AtMost(1.0));
    Ok(())
}

fn validate(lab: &Lab) -> Outcome {
    for (sort, cards) in [(Sort::SharedArt, "10,000 cards"), (Sort::Varied, "10,000 varied cards")]
    {
        let game = lab.game(sort, 10_000)?;
        // taplo finds the game's schema through the settings that this writes.
        time(&mut lab.cardc(&game, "schema"))?;
        let taplo = || time(lab.peer("taplo", &game)?.args(["check", "cards/*.toml"]));
        if game.with_a_wrong_card(|| taplo().is_ok())? {
            return Err("taplo passes a card that breaks the schema".into());
        }
        for (command, most) in [("validate --skip-layout", 1.0), ("validate", 4.0)] {
            let times = contest(&|| cold(lab, &game, command), &taplo)?;
            line(&format!("`{command}`, {cards}"), times, seconds, "taplo", AtMost(most));
        }
    }
    Ok(())
}

fn cache(lab: &Lab) -> Outcome {
    for (sort, art) in [(Sort::SharedArt, "shared art"), (Sort::OwnArt, "own art")] {
        let game = lab.game(sort, 500)?;
        let changed = || game.rename_a_card().and_then(|()| time(&mut lab.cardc(&game, "render")));
        let unchanged = || time(&mut lab.cardc(&game, "build"));
        let trials: [(_, _, Runner); 2] =
            [("render", "one of 500 cards", &changed), ("build", "nothing", &unchanged)];
        for (command, what, again) in trials {
            let [first, again] = contest(&|| cold(lab, &game, command), again)?;
            let work = format!("`{command}`, {what} changed, {art}");
            line(&work, [again, first], seconds, "cold", AtMost(0.05));
        }
    }
    Ok(())
}

fn scale(lab: &Lab) -> Outcome {
    for cards in [5000, 50_000] {
        // For `import` and `dump` to read.
        let game = lab.game(Sort::SharedArt, cards)?;
        time(&mut lab.cardc(&game, "export --to out/cards.csv"))?;
        time(&mut lab.cardc(&game, "pack --out out"))?;
    }
    let commands = "validate --skip-layout, validate, pack, print, report, export, import, diff, \
        dump, bindings --lang rust, art, phrases, explain card.c00000";
    tenfold(lab, Sort::SharedArt, commands)?;
    tenfold(lab, Sort::OneShape, "validate --skip-layout, report")
}

fn tenfold(lab: &Lab, sort: Sort, commands: &str) -> Outcome {
    let (small, large) = (lab.game(sort, 5000)?, lab.game(sort, 50_000)?);
    let shape = if sort == Sort::OneShape { " of one shape" } else { "" };
    for command in commands.split(", ") {
        let times = contest(&|| cold(lab, &large, command), &|| cold(lab, &small, command))?;
        line(&format!("`{command}`, 50,000 cards{shape}"), times, seconds, "5,000", AtMost(15.0));
    }
    Ok(())
}

fn memory(lab: &Lab) -> Outcome {
    let game = lab.game(Sort::SharedArt, 5000)?;
    for command in ["render", "print"] {
        lab.clear("cardc")?;
        let bytes = [lab.memory(&lab.cardc(&game, command))?, 400e6];
        line(&format!("memory, `{command}`, 5,000 cards"), bytes, megabytes, "limit", AtMost(1.0));
    }
    Ok(())
}
