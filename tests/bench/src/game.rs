//! Generates games of any size, the same on every run.

use std::fs;
use std::path::{Path, PathBuf};

use crate::Outcome;
use crate::art::{Texture, scatter};

const PER_FILE: usize = 100;

const SHIPPED_DEBUFFS: [&str; 6] = ["Weak", "Vulnerable", "Frail", "Poison", "Bleed", "Burn"];
const SHIPPED_BUFFS: [&str; 6] = ["Block", "Armor", "Strength", "Dexterity", "Thorns", "Regen"];
const DEBUFFS: [&str; 8] = ["Chill", "Rust", "Hex", "Dread", "Shock", "Rot", "Daze", "Doom"];
const BUFFS: [&str; 8] = ["Ward", "Haste", "Focus", "Vigor", "Grace", "Fury", "Luck", "Poise"];

const STATS: &str = "[kind.card.fields]\nspeed = { type = \"int\" }\nreach = { type = \"int\" }\n";

const RULE_WITH_ALL: &str = r#"
[rule.usual_cost]
each = "card"
check = "cost <= (all('card') | mean('cost')) + 2"
message = "no card costs much more than the average"
"#;

const FIRST_WORDS: &str = "Ashen Bitter Bright Broken Cold Crimson Dire Distant Early Fallen Feral \
    Gilded Grim Hidden Hollow Iron Keen Last Lone Molten Narrow Noble Old Pale Quiet Rising Rough \
    Sacred Silent Slow Stolen Sudden Sunken Swift Tidal True Twin Veiled Wild Winter";
const SECOND_WORDS: &str = "Anvil Arrow Banner Bargain Beacon Blade Charge Chorus Cipher Crown Dance \
    Echo Feint Gambit Gate Harvest Hymn Lance Lantern March Mirror Oath Omen Pact Parry Pyre Raid \
    Rally Riddle Rite Salvo Shield Siege Signal Spark Stand Storm Vigil Vow Wager";
const PLACES: &str = "Ash Bone Brass Coal Dawn Dusk Dust Flint Fog Frost Glass Gold Ink Jade Lead \
    Moss Night Oak Rain Reed Salt Sand Silk Slate Smoke Snow Steel Stone Tar Tin Wax Wind";

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Variant {
    /// No two cards have one shape, and all show one picture.
    SharedArt,
    /// The same cards, each with a picture of its own.
    OwnArt,
    /// Every card has the same three effects, and few outclass another.
    OneShape,
    /// Hardly a sentence comes twice, and each card has two stats and flavour text of its own.
    Varied,
    /// The same cards, in a game that uses `english`.
    English,
    /// As `SharedArt`, with a rule that compares each card with the average of all.
    RuleWithAll,
    /// In the `plain` template and with no art, so that each card has a generated figure.
    Plain,
    /// With shared art, in the drawn template `studio`.
    Drawn,
}

impl Variant {
    fn is_varied(self) -> bool {
        matches!(self, Self::Varied | Self::English)
    }
}

pub struct Game {
    pub folder: PathBuf,
    /// How many files the cards are in.
    pub files: usize,
}

impl Game {
    /// Writes the game into a folder below `root`. Pictures that are there already stay.
    pub fn generate(root: &Path, variant: Variant, cards: usize) -> Outcome<Self> {
        let name = match variant {
            Variant::SharedArt => "cards",
            Variant::OwnArt => "own-art",
            Variant::OneShape => "one-shape",
            Variant::Varied => "varied",
            Variant::English => "english",
            Variant::RuleWithAll => "rule",
            Variant::Plain => "plain",
            Variant::Drawn => "drawn",
        };
        let folder = root.join(format!("{name}-{cards}"));
        fs::create_dir_all(folder.join("cards"))?;
        fs::create_dir_all(folder.join("art"))?;
        fs::write(folder.join("game.toml"), settings(variant))?;
        fs::write(folder.join("cards.typ"), include_str!("../inputs/cards.typ"))?;
        fs::write(folder.join("statuses.toml"), statuses())?;
        if variant.is_varied() {
            fs::write(folder.join("stats.toml"), STATS)?;
        }

        let (writer, files) = (Writer::new(variant), cards.div_ceil(PER_FILE));
        for file in 0..files {
            let numbers = file * PER_FILE..cards.min((file + 1) * PER_FILE);
            let text: String = numbers.map(|n| writer.card(n)).collect();
            fs::write(folder.join(format!("cards/{file}.toml")), text)?;
        }
        let texture = Texture::new();
        for n in 0..if variant == Variant::OwnArt { cards } else { 1 } {
            let path = folder.join(format!("art/{n}.png"));
            if !path.exists() {
                texture.paint(n, &path)?;
            }
        }
        Ok(Self { folder, files })
    }

    /// Does `work` while the game has one more card, whose cost is no number.
    pub fn with_a_wrong_card<T>(&self, work: impl FnOnce() -> T) -> Outcome<T> {
        let path = self.folder.join("cards/wrong.toml");
        fs::write(&path, "[card.wrong]\ncost = true\n")?;
        let outcome = work();
        Ok(fs::remove_file(path).map(|()| outcome)?)
    }

    /// Gives the first card a name that it has not had before.
    pub fn rename_a_card(&self) -> Outcome {
        let path = self.folder.join("cards/0.toml");
        let renamed = fs::read_to_string(&path)?.replacen("name = \"", "name = \"A", 1);
        Ok(fs::write(path, renamed)?)
    }
}

fn settings(variant: Variant) -> String {
    let settings = include_str!("../inputs/game.toml");
    let more = match variant {
        Variant::English => return settings.replace("use = [", "use = [\"english\", "),
        Variant::RuleWithAll => RULE_WITH_ALL,
        Variant::Plain => "[game.look]\ntemplate = \"plain\"\n",
        Variant::Drawn => "[game.look]\ntemplate = \"studio\"\n",
        Variant::SharedArt | Variant::OwnArt | Variant::OneShape | Variant::Varied => "",
    };
    [settings, more].concat()
}

fn statuses() -> String {
    let status = |name: &str, is_debuff: bool| {
        let id = name.to_lowercase();
        format!(
            "[status.{id}]\nname = \"{name}\"\nstacking = \"intensity\"\ndebuff = {is_debuff}\n\
             cap = 30\nvalue = \"stacks * 2\"\n\n"
        )
    };
    [DEBUFFS.map(|name| status(name, true)), BUFFS.map(|name| status(name, false))]
        .concat()
        .concat()
}

struct Writer {
    variant: Variant,
    debuffs: Vec<&'static str>,
    /// Each with `#` for its number.
    effects: Vec<String>,
    words: [Vec<&'static str>; 3],
}

impl Writer {
    fn new(variant: Variant) -> Self {
        let debuffs: Vec<_> = SHIPPED_DEBUFFS.into_iter().chain(DEBUFFS).collect();
        let plain = ["deal # damage", "draw # cards", "heal # HP"].map(String::from);
        let applied = debuffs.iter().map(|status| format!("apply # {status}"));
        let gained = SHIPPED_BUFFS.iter().chain(&BUFFS).map(|status| format!("gain # {status}"));
        let effects = plain.into_iter().chain(applied).chain(gained).collect();
        let words = [FIRST_WORDS, SECOND_WORDS, PLACES].map(|all| all.split_whitespace().collect());
        Self { variant, debuffs, effects, words }
    }

    fn card(&self, n: usize) -> String {
        let pick = |choices: &[&'static str], salt| choices[scatter(n * 8 + salt) % choices.len()];
        let rarity = pick(&["common", "common", "common", "uncommon", "uncommon", "rare"], 0);
        let faction = pick(&["ember", "frost", "grove", "spire"], 1);
        let (kind, cost, rules) = match self.variant {
            Variant::OneShape => ("attack", 1, one_shape(n)),
            _ => (pick(&["attack", "skill", "power"], 2), 1 + n % 4, self.rules(n)),
        };
        let name = self.name(n);
        let art = match self.variant {
            Variant::Plain => String::new(),
            Variant::OwnArt => format!("art = \"art/{n}.png\"\n"),
            _ => "art = \"art/0.png\"\n".to_owned(),
        };
        let [thing, place] = [1, 2].map(|list| pick(&self.words[list], 3 + list).to_lowercase());
        let more = if self.variant.is_varied() {
            let [speed, reach] = [6, 7].map(|salt| scatter(n * 8 + salt) % 10);
            format!("speed = {speed}\nreach = {reach}\nflavor = \"{name} ends in {place}.\"\n")
        } else if n.is_multiple_of(3) {
            format!("flavor = \"Every {thing} ends in {place}.\"\n")
        } else {
            String::new()
        };
        format!(
            "[card.c{n:05}]\nname = \"{name}\"\ncost = {cost}\ntype = \"{kind}\"\n\
             rarity = \"{rarity}\"\nfaction = \"{faction}\"\n{art}\
             rules = \"{rules}\"\n{more}\n"
        )
    }

    /// Different for each of the first 51,200 cards.
    fn name(&self, n: usize) -> String {
        let [firsts, seconds, places] = &self.words;
        let (first, rest) = (n % firsts.len(), n / firsts.len());
        let (second, place) = ((rest + first) % seconds.len(), rest / seconds.len() + first);
        format!("{} {} of {}", firsts[first], seconds[second], places[place % places.len()])
    }

    /// Two effects, and a third that hangs on a condition. The shape differs for each `n`.
    fn rules(&self, n: usize) -> String {
        let count = self.effects.len();
        let (first, rest) = (n % count, n / count);
        // Less than half way round, so that no pair comes again in the other order.
        let (second, rest) = (first + 1 + rest % (count / 2), rest / (count / 2));
        let branch = rest + scatter(first * count + second);
        let condition = self.debuffs[branch / count % self.debuffs.len()];
        let [first, second, third] = [first, second, branch].map(|at| {
            self.effects[at % count].replace('#', &(2 + scatter(n + at) % 5).to_string())
        });
        let opening = |words: String| words[..1].to_uppercase() + &words[1..];
        if self.variant.is_varied() {
            let (first, healing) = (opening(first), 1 + scatter(n) % 99);
            return format!(
                "{first} and {second}. If the enemy has {condition}, {third} and heal {healing} HP."
            );
        }
        format!("{}. {}. If the enemy has {condition}, {third}.", opening(first), opening(second))
    }
}

/// The numbers have one sum, so that no card is better than another, but for one in a hundred.
fn one_shape(n: usize) -> String {
    let (damage, block) = (1 + n % 250, 1 + n / 250);
    let healing = 500 - damage - block - usize::from(n.is_multiple_of(100));
    format!("Deal {damage} damage. Gain {block} Block. Heal {healing} HP.")
}
