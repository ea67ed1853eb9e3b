//! The benchmark: generates games, runs cardc and its peers on them in turn, and prints ratios.
//! `docs/performance.md` describes the method.

mod art;
mod editor;
mod game;
mod harness;
mod playouts;
mod sheets;
mod table;

use std::path::Path;
use std::process::ExitCode;

use game::{Game, Variant};
use harness::{Harness, Runner, time, time_both};
use table::{figure, line, megabytes, seconds, speedup};

type Outcome<T = ()> = Result<T, Box<dyn std::error::Error>>;
type Row = fn(&Harness) -> Outcome;

const ROWS: &[(&str, Row)] = &[
    ("png", |harness| images(harness, Variant::SharedArt, "shared art")),
    ("own-art", |harness| images(harness, Variant::OwnArt, "own art")),
    ("drawn", drawn),
    ("pdf", pdf),
    ("validate", validate),
    ("english", english),
    ("lsp", editor::typing),
    ("cache", cache),
    ("scale", scale),
    ("scale-images", |harness| tenfold(harness, Variant::SharedArt, "render, build")),
    ("import", import),
    ("rule", rule_with_all),
    ("memory", memory),
    ("playouts", playouts::playouts),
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
    let names: Vec<_> = ROWS.iter().map(|(name, _)| *name).collect();
    if let Some(unknown) = wanted.iter().find(|name| !names.contains(&name.as_str())) {
        return Err(format!("there is no row `{unknown}`; name any of {}", names.join(", ")).into());
    }
    let harness = Harness::new()?;
    table::head();
    for &(name, row) in ROWS {
        if wanted.is_empty() || wanted.iter().any(|wanted| wanted == name) {
            row(&harness)?;
        }
    }
    harness.clear("cardc").and(harness.clear("typst"))
}

/// cardc with no cache and no earlier output.
fn cold(harness: &Harness, game: &Game, arguments: &str) -> Outcome<f64> {
    harness.clear("cardc")?;
    time(&mut harness.cardc(game, arguments))
}

/// The bytes that cardc and Typst have written, in `count` files each.
fn sizes(harness: &Harness, ending: &str, count: usize) -> Outcome<[f64; 2]> {
    let size = |program| match harness.written(program, ending)? {
        (written, bytes) if written == count => Outcome::Ok(bytes),
        (written, _) => Err(format!("{program} wrote {written} files, and not {count}").into()),
    };
    Ok([size("cardc")?, size("typst")?])
}

fn images(harness: &Harness, variant: Variant, art: &str) -> Outcome {
    let game = harness.game(variant, 500)?;
    let typst = || {
        harness.clear("typst")?;
        time(harness.typst(&game, "{p}.png")?.args(["--ppi", "300"]))
    };
    let times = time_both(&|| cold(harness, &game, "render"), &typst)?;
    speedup(&format!("500 PNGs, {art}"), times, "Typst");
    line("their size", sizes(harness, "png", 500)?, megabytes, "Typst");
    Ok(())
}

fn drawn(harness: &Harness) -> Outcome {
    let (drawn, usual) =
        (harness.game(Variant::Drawn, 500)?, harness.game(Variant::SharedArt, 500)?);
    let times =
        time_both(&|| cold(harness, &drawn, "render"), &|| cold(harness, &usual, "render"))?;
    line("500 PNGs, shared art, an Inkscape template", times, seconds, "the default template");
    Ok(())
}

fn pdf(harness: &Harness) -> Outcome {
    let game = harness.game(Variant::SharedArt, 500)?;
    let typst = || {
        harness.clear("typst")?;
        // cardc writes no tags, which would make Typst slower and its file larger.
        time(harness.typst(&game, "all.pdf")?.args(["--input", "sheets=yes", "--no-pdf-tags"]))
    };
    let times = time_both(&|| cold(harness, &game, "print"), &typst)?;
    line("500 cards, 9-up PDF", times, seconds, "Typst");
    line("its size", sizes(harness, "pdf", 1)?, megabytes, "Typst");
    Ok(())
}

fn validate(harness: &Harness) -> Outcome {
    let commands = ["validate --skip-layout", "validate"];
    against_taplo(harness, Variant::SharedArt, "10,000 cards", &commands)?;
    against_taplo(harness, Variant::Varied, "10,000 varied cards", &commands)
}

fn english(harness: &Harness) -> Outcome {
    let cards = "10,000 varied cards in `english`";
    against_taplo(harness, Variant::English, cards, &["validate --skip-layout"])
}

fn against_taplo(harness: &Harness, variant: Variant, cards: &str, commands: &[&str]) -> Outcome {
    let game = harness.game(variant, 10_000)?;
    // taplo finds the game's schema through the settings that this writes.
    time(&mut harness.cardc(&game, "schema"))?;
    let taplo = || time(harness.peer("taplo", &game)?.args(["check", "cards/*.toml"]));
    if game.with_a_wrong_card(|| taplo().is_ok())? {
        return Err("taplo passes a card that breaks the schema".into());
    }
    let findings = harness.cardc(&game, "validate --skip-layout --format json").output()?.stdout;
    if String::from_utf8_lossy(&findings).contains("\"free-text\"") {
        return Err("cardc leaves some of the cards unread".into());
    }
    for command in commands {
        let times = time_both(&|| cold(harness, &game, command), &taplo)?;
        line(&format!("`{command}`, {cards}"), times, seconds, "taplo");
    }
    Ok(())
}

fn cache(harness: &Harness) -> Outcome {
    for (variant, art) in [(Variant::SharedArt, "shared art"), (Variant::OwnArt, "own art")] {
        let game = harness.game(variant, 500)?;
        let changed =
            || game.rename_a_card().and_then(|()| time(&mut harness.cardc(&game, "render")));
        let unchanged = || time(&mut harness.cardc(&game, "build"));
        let trials: [(_, _, Runner); 2] =
            [("render", "one of 500 cards", &changed), ("build", "nothing", &unchanged)];
        for (command, what, again) in trials {
            let [first, again] = time_both(&|| cold(harness, &game, command), again)?;
            let work = format!("`{command}`, {what} changed, {art}");
            line(&work, [again, first], seconds, "cold");
        }
    }
    Ok(())
}

fn scale(harness: &Harness) -> Outcome {
    for cards in [5000, 50_000] {
        // For `import` and `dump` to read.
        let game = harness.game(Variant::SharedArt, cards)?;
        time(&mut harness.cardc(&game, "export --to out/cards.csv"))?;
        time(&mut harness.cardc(&game, "pack --out out"))?;
    }
    let commands = "validate --skip-layout, validate, pack, print, report, export, import, diff, \
        dump, bindings --lang rust, art, phrases, explain card.c00000";
    tenfold(harness, Variant::SharedArt, commands)?;
    tenfold(harness, Variant::OneShape, "validate --skip-layout, report")
}

fn tenfold(harness: &Harness, variant: Variant, commands: &str) -> Outcome {
    let (small, large) = (harness.game(variant, 5000)?, harness.game(variant, 50_000)?);
    let shape = if variant == Variant::OneShape { " of one shape" } else { "" };
    for command in commands.split(", ") {
        let times =
            time_both(&|| cold(harness, &large, command), &|| cold(harness, &small, command))?;
        line(&format!("`{command}`, 50,000 cards{shape}"), times, seconds, "5,000");
    }
    Ok(())
}

/// A new game from each format.
fn import(harness: &Harness) -> Outcome {
    let import = |file: &Path| {
        harness.clear("cardc")?;
        time(&mut harness.import(file))
    };
    for (format, name, write) in sheets::FORMATS {
        let small = sheets::generate(&harness.out("sheets"), name, write, 5000)?;
        let large = sheets::generate(&harness.out("sheets"), name, write, 50_000)?;
        let times = time_both(&|| import(&large), &|| import(&small))?;
        line(&format!("`import`, 50,000 new cards from {format}"), times, seconds, "5,000");
    }
    harness.clear("sheets")
}

/// Linear work takes four times as long for four times the cards.
fn rule_with_all(harness: &Harness) -> Outcome {
    let small = harness.game(Variant::RuleWithAll, 2000)?;
    let large = harness.game(Variant::RuleWithAll, 8000)?;
    let validate = |game| cold(harness, game, "validate --skip-layout");
    let times = time_both(&|| validate(&large), &|| validate(&small))?;
    line("a rule with `all('card')`, 8,000 cards", times, seconds, "2,000");
    Ok(())
}

fn memory(harness: &Harness) -> Outcome {
    for (command, variant, count, cards) in [
        ("render", Variant::SharedArt, 5000, "5,000 cards"),
        ("print", Variant::SharedArt, 20_000, "20,000 cards"),
        ("print", Variant::Plain, 20_000, "20,000 `plain` cards with no art"),
    ] {
        let game = harness.game(variant, count)?;
        harness.clear("cardc")?;
        let bytes = harness.memory(&harness.cardc(&game, command))?;
        figure(&format!("memory, `{command}`, {cards}"), &megabytes(bytes));
    }
    Ok(())
}
