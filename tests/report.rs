//! The figures of `cardc report`. `browser/` tests how its page looks.

use serde_json::{Value as Json, json};

use crate::project::{Project, repository};

fn figures(project: &Project, arguments: &str) -> Json {
    serde_json::from_str(&project.succeed(&format!("report --format json {arguments}"))).unwrap()
}

fn page(project: &Project) -> String {
    project.succeed("report --out out --fights 20");
    project.text("out/report.html")
}

#[track_caller]
fn find<'a>(list: &'a Json, key: &str, value: &str) -> &'a Json {
    let found = list.as_array().unwrap().iter().find(|item| item[key] == value);
    found.unwrap_or_else(|| panic!("no {key} is {value} in {list:#}"))
}

#[test]
fn values_are_set_against_their_bands_even_when_that_is_an_error() {
    let project = Project::skirmish();
    project.edit("cards.toml", "Deal 6 damage.", "Deal 16 damage.");
    project.edit(
        "cards.toml",
        "\"Gain 5 Armor.\"",
        "\"Gain 1 Armor.\"\nallow.under-budget = 'Weak.'",
    );
    let report = figures(&project, "");
    let cards = &find(&report["budgets"], "kind", "card")["entries"];
    assert_eq!(
        find(cards, "entry", "card.jab"),
        &json!({
            "entry": "card.jab", "name": "Jab", "upgrade": false, "at": "1", "value": 16.0,
            "expect": 6.0, "min": 3.0, "max": 8.1, "verdict": "over",
            "sum": "16 (Deal 16 damage)", "waived": null,
        })
    );
    let guard = find(cards, "entry", "card.guard");
    assert_eq!([&guard["verdict"], &guard["waived"]], ["under", "Weak."]);
    assert_eq!(find(cards, "entry", "card.lance")["verdict"], "within");
    assert_eq!(find(&report["findings"], "code", "over-budget")["severity"], "error");
    assert_eq!(report["findings"].as_array().unwrap().len(), 1);
    assert_eq!(find(&report["waivers"], "entry", "card.guard")["why"], "Weak.");
    assert!(project.files("out").is_empty(), "JSON is printed, and nothing is written");
}

#[test]
fn curves_count_each_cost_and_rarity_by_each_choice() {
    let report = figures(&Project::skirmish(), "");
    let cards = find(&report["curves"], "kind", "card");
    assert_eq!(cards["cost"]["columns"], json!(["1", "2", "3"]));
    assert_eq!(cards["rarity"]["columns"], json!(["common", "rare"]));
    assert_eq!(
        find(&cards["by"], "field", "type")["groups"],
        json!([
            { "value": "attack", "count": 3, "mean_cost": 2.0, "costs": [1, 1, 1], "rarities": [2, 1] },
            { "value": "skill", "count": 2, "mean_cost": 1.5, "costs": [1, 1, 0], "rarities": [2, 0] },
        ])
    );
}

#[test]
fn many_costs_share_columns_and_x_keeps_its_own() {
    let card = |n: u32| format!("[card.c{n}]\ncost = {}\n", n * 10);
    let project = Project::new("[kind.card.fields]\ncost = { type = 'int', also = ['X'] }")
        .with("cards.toml", (1..=22).map(card).collect::<String>() + "[card.x]\ncost = 'X'");
    let report = figures(&project, "");
    let (columns, all) = (&report["curves"][0]["cost"]["columns"], &report["curves"][0]["all"]);
    assert_eq!([&columns[0], &columns[10], &columns[11]], ["10–20", "210–220", "X"]);
    assert_eq!(all["costs"], json!([2, 2, 2, 2, 2, 2, 2, 2, 2, 2, 2, 1]));
    assert_eq!(all["mean_cost"], 115.0);
    assert_eq!(report["unpriced"][0]["reason"], "its cost is X");
}

#[test]
fn a_curve_shows_its_holes() {
    let project = Project::new("[kind.card.fields]\ncost = { type = 'int' }")
        .with("cards.toml", "[card.a]\ncost = 1\n[card.b]\ncost = 4");
    assert_eq!(figures(&project, "")["curves"][0]["all"]["costs"], json!([1, 0, 0, 1]));
}

#[test]
fn a_far_outlier_does_not_flatten_the_chart() {
    let project = Project::skirmish();
    project.edit("cards.toml", "Deal 6 damage.", "Deal 999 damage.");
    let page = page(&project);
    assert!(page.contains("Jab: worth 999, off the scale") && page.contains(">20</text>"));
}

#[test]
fn odds_are_exact() {
    let odds = |arguments: &str, card: &str| {
        let report = figures(&Project::skirmish(), arguments);
        find(&report["decks"][0]["cards"], "entry", card)["at_least"].clone()
    };
    // Of the 252 hands of 5 from 10, 6 hold none of 4 Jabs, 60 hold one and 120 hold two.
    assert_eq!(odds("", "card.jab"), json!([0.97619, 0.738095, 0.261905]));
    assert_eq!(odds("--hand 7", "card.venom"), json!([0.7, 0.0, 0.0]));
    assert_eq!(odds("--hand 60", "card.guard"), json!([1.0, 1.0, 1.0]));
}

#[test]
fn a_status_shows_the_stacks_that_its_check_counts() {
    let project = Project::skirmish();
    project.edit("cards.toml", "Apply Poison 3. Draw 1 card.", "Apply Poison 5 3 times.");
    let report = figures(&project, "");
    let poison = find(&report["statuses"], "entry", "status.poison");
    assert_eq!(
        poison["sources"][0],
        json!({ "entry": "card.venom", "name": "Venom", "stacks": 15.0, "cap": 12.0 })
    );
    assert_eq!(find(&report["findings"], "code", "status-cap")["entries"], json!(["card.venom"]));
}

#[test]
fn twins_are_shown_whether_or_not_they_are_waived() {
    let twin =
        |id: &str| format!("[card.{id}]\ncost = 1\ntype = 'skill'\nrules = 'Gain 5 Armor.'\n");
    let waiver = "allow.description-test = { with = ['guard'], why = 'One for each side.' }\n";
    let project = Project::skirmish().with("more.toml", twin("ward") + waiver);
    let group = figures(&project, "")["twins"][0].clone();
    assert_eq!([&group["members"][0]["name"], &group["members"][1]["name"]], ["Guard", "Ward"]);
    assert_eq!(group["waived"], "One for each side.");

    project.write("newcomer.toml", twin("wall"));
    let group = figures(&project, "")["twins"][0].clone();
    assert_eq!((group["members"].as_array().unwrap().len(), &group["waived"]), (3, &Json::Null));
}

/// Attacks of rising damage, all of one cost, against an enemy whose hits end only with its life.
fn duel() -> Project {
    let attack = |n: u32| format!("[card.hit{n}]\ncost = 1\nrules = 'Deal {n} damage.'\n");
    let rest = "use = ['battler']
        [kind.card]
        fields.cost = { type = 'int' }
        budget = { expect = 6, over = 9, under = 1 }
        [kind.enemy.fields]
        hp = { type = 'int' }
        [enemy.ogre]
        hp = 150
        move.club.rules = 'Deal 6 damage.'
        [matchup.duel]
        hp = 90
        cards = { hit4 = 6 }
        enemies = { ogre = 1 }";
    Project::new(rest).with("cards.toml", (4..=14).map(attack).collect::<String>())
}

#[test]
fn a_wrong_price_shows_in_the_fights() {
    let phrase = |id: &str, value: &str| {
        format!(
            "[phrase.{id}]\nsay = '{id} {{target}} for {{amount:number}}'\nmeans = 'damage'\nvalue = '{value}'\n"
        )
    };
    let cards = "[card.bargain]\ncost = 1\nrules = 'Smite the enemy for 16.'
        [card.swindle]\ncost = 1\nrules = 'Tickle the enemy for 5.'
        [card.song]\ncost = 1\nrules = 'Sing a song.'";
    let wrong = phrase("smite", "amount / 4") + &phrase("tickle", "amount * 4") + cards;
    let project = duel().with("wrong.toml", wrong);
    let impact = figures(&project, "--fights 200")["impact"].clone();
    let card = |id: &str| find(&impact["cards"], "entry", &format!("card.{id}"));
    let verdicts = ["bargain", "swindle", "hit9"].map(|id| &card(id)["verdict"]);
    assert_eq!(verdicts, ["stronger", "weaker", "as_priced"], "{impact:#}");
    assert_eq!([&card("bargain")["value"], &card("bargain")["surplus"]], [4.0, -2.0]);
    assert_eq!(impact["unmeasured"][0]["entry"], "card.song");
    assert!(page(&project).contains("stronger than priced</td>"));
}

#[test]
fn impact_is_what_simulate_measures() {
    let project = duel();
    let simulated = project.succeed("simulate --impact --fights 50 --format json");
    let simulated: Json = serde_json::from_str(&simulated).unwrap();
    let impact = &figures(&project, "--fights 50")["impact"];
    let ours = find(&impact["cards"], "entry", "card.hit14");
    let theirs = find(&simulated["impact"]["cards"], "id", "hit14");
    assert_eq!([&ours["win_rate"], &ours["hp_left"]], [&theirs["win_rate"], &theirs["hp_left"]]);
    assert!(impact["trend"]["correlation"].as_f64() > Some(0.9), "{impact:#}");
}

#[test]
fn a_game_that_cannot_be_played_is_told_why() {
    assert_eq!(figures(&Project::skirmish(), "")["impact"]["status"], "no_matchups");
    let project = duel();
    let crowd = (0..3000).map(|n| format!("[card.c{n}]\ncost = 1\n")).collect::<String>();
    assert_eq!(figures(&duel().with("crowd.toml", crowd), "")["impact"]["status"], "skipped");
    assert_eq!(figures(&project, "--fights 0")["impact"]["status"], "skipped");
    project.edit("game.toml", "Deal 6 damage.", "Sing a song.");
    assert_eq!(figures(&project, "")["impact"]["status"], "unplayable");
    let page = page(&project);
    let section = page.split(r#"id="impact""#).nth(1).unwrap().split("</section>").next().unwrap();
    assert!(section.contains("cannot be played") && section.contains("ogre"), "{section}");
}

#[test]
fn a_game_with_nothing_to_measure_is_told_what_it_lacks() {
    let empty = page(&Project::new(""));
    for lack in [
        "No kind has a budget",
        "has no matchups",
        "has no statuses",
        "has no decks",
        "No entry waives",
    ] {
        assert!(empty.contains(lack), "{lack}");
    }
    let project = Project::new("[kind.card.budget]\nmax = 3\n[checks]\nnumbers-only = 'allow'").with(
        "cards.toml",
        "[card.a]\nrules = 'Sing a song.'\n[deck.none]\ncards = {}\n[deck.vast]\ncards.a = 5000",
    );
    let wordy = page(&project);
    for words in ["Nothing of this kind could be priced", "Sing a song.", "too large", "is empty"] {
        assert!(wordy.contains(words), "{words}");
    }
    let report = figures(&project, "");
    assert_eq!(report["unpriced"][0]["free_text"], json!(["Sing a song."]));
    assert_eq!(report["checks_off"], json!(["numbers-only"]));
}

#[test]
fn extreme_values_still_make_a_chart() {
    for (value, band) in [("0", "max = 0"), ("-5", "min = -9"), ("1e308", "min = '-1e308'")] {
        let project = Project::new(&format!("[kind.card.budget]\nvalue = '{value}'\n{band}"));
        let page = page(&project.with("cards.toml", "[card.a]"));
        let chart = page.split("<svg").nth(1).unwrap().split("</svg>").next().unwrap();
        assert!(chart.contains("<circle") && !chart.contains("NaN") && !chart.contains("inf"));
    }
}

#[test]
fn a_game_that_does_not_compile_gets_no_report() {
    let project = Project::skirmish().with("more.toml", "[card.a");
    let outcome = project.run("report --out out");
    assert!(outcome.code == 1 && outcome.stdout.contains("error[syntax]"), "{outcome:?}");
    assert!(project.files("out").is_empty());
    let outcome = project.run("report --format json");
    let printed: Json = serde_json::from_str(&outcome.stdout).unwrap();
    assert_eq!((outcome.code, &printed["diagnostics"][0]["code"]), (1, &json!("syntax")));
}

#[test]
fn every_game_in_content_has_a_report_that_is_small_enough_to_mail() {
    for game in std::fs::read_dir(repository("content")).unwrap() {
        let name = game.unwrap().file_name().into_string().unwrap();
        let page = page(&Project::copy_of(&format!("content/{name}")));
        assert!(page.contains("<circle") && page.len() < 3 << 20, "{name}: {} bytes", page.len());
    }
}

#[test]
fn the_same_game_gives_the_same_page() {
    let twin = "[card.ward]\ncost = 1\ntype = 'skill'\nrules = 'Gain 5 Armor.'";
    let [first, second] = [(); 2].map(|()| page(&Project::skirmish().with("more.toml", twin)));
    assert!(first == second);
}
