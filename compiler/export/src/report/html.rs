//! The report as one page, from the templates in `templates/report`. It has no script and names
//! no other file, so it reads the same in a mail program, offline and on paper.

use std::collections::BTreeMap;

use base64::Engine;
use base64::engine::general_purpose::STANDARD;
use cardc_layout::Theme;
use cardc_model::Game;
use cardc_render::raster::{Format, Renderer, View};
use cardc_syntax::diagnostic::{Code, wording};
use cardc_syntax::source::shipped;
use minijinja::value::Serde;
use minijinja::{Environment, Error, UndefinedBehavior, Value, context};
use rayon::prelude::*;

use super::Report;
use super::chart::{Chart, WIDTHS};

const TITLE_FONT: &str = "fonts/barlow-condensed/SemiBold.ttf";

/// How many members of a group of twins are shown.
const MEMBERS: usize = 6;
/// How many twins are drawn, which keeps the page small enough to mail. The rest are set as text.
const PICTURES: usize = 40;
const PICTURE_WIDTH: f32 = 320.0;

pub fn html(report: &Report, renderer: &Renderer<'_>) -> Result<String, Error> {
    let mut environment = Environment::new();
    environment.set_undefined_behavior(UndefinedBehavior::Strict);
    environment.set_loader(|name| Ok(shipped::text(&format!("report/{name}")).map(String::from)));
    environment.add_filter("number", wording::number);
    environment.add_filter("plural", |noun: &str| wording::plural(noun));
    environment.add_filter("counted", |n: usize, noun: &str| wording::count(n, noun));
    let namesakes = namesakes(renderer.game);
    environment.add_filter("called", move |name: &str, key: &str| match namesakes.get(key) {
        Some(id) => format!("{name} ({id})"),
        None => name.to_owned(),
    });

    let charts = report.budgets.iter().map(|budget| {
        context! { layouts => Serde(WIDTHS.map(|it| Chart::of_budget(budget, it))), outliers => Serde(budget.outliers()) }
    });
    let priced = || report.budgets.iter().flat_map(|budget| &budget.entries);
    let totals = context! {
        judged => priced().filter(|it| it.verdict.is_some()).count(),
        outside => priced().filter(|it| it.excess().is_some()).count(),
        waived => priced().filter(|it| it.waived.is_some()).count(),
    };
    let font = data_url("font/ttf", shipped::bytes(TITLE_FONT).unwrap_or_default());
    environment.get_template("report.html")?.render(context! {
        report => Serde(report),
        charts => charts.collect::<Vec<_>>(),
        fit_chart => at_widths(|width| Chart::of_fit(report.worth.fit.as_ref()?, width)),
        impact_chart => at_widths(|width| Chart::of_impact(&report.impact, width)),
        pictures => pictures(report, renderer),
        members_shown => MEMBERS,
        totals,
        font,
        version => env!("CARGO_PKG_VERSION"),
    })
}

fn at_widths(chart: impl Fn(f64) -> Option<Chart>) -> Value {
    Serde(WIDTHS.into_iter().filter_map(chart).collect::<Vec<_>>()).into()
}

/// By key, the id of each entry that shares its name with another of its kind.
fn namesakes(game: &Game) -> BTreeMap<String, String> {
    let mut by_name = BTreeMap::<_, Vec<_>>::new();
    for entry in &game.entries {
        by_name.entry((&entry.kind, entry.name())).or_default().push(entry);
    }
    let shared = by_name.into_values().filter(|entries| entries.len() > 1).flatten();
    shared.map(|entry| (entry.key(), entry.id.clone())).collect()
}

/// The faces of the first groups of twins, by entry. A group is drawn whole or not at all.
fn pictures(report: &Report, renderer: &Renderer<'_>) -> BTreeMap<String, Value> {
    let mut keys = Vec::new();
    for group in &report.twins {
        let members = group.members.iter().take(MEMBERS);
        if keys.len() + members.len() > PICTURES {
            break;
        }
        keys.extend(members.map(|member| &member.named.entry));
    }
    let draw = |key: &String| {
        let game = renderer.game;
        let entry = game.find(key).filter(|it| game.kinds.get(&it.kind).is_some_and(|k| k.face))?;
        let view = View::trimmed(PICTURE_WIDTH / renderer.faces.size(entry).0);
        // A face that cannot be drawn is set as text, and `validate` says what is wrong with it.
        if renderer.faces.front(entry, Theme::Full).1.iter().any(|it| it.code == Code::Template) {
            return None;
        }
        let jpeg = Format::Jpeg.encode(&renderer.front(entry, view).ok()?, view.dpi()).ok()?;
        Some((key.clone(), data_url("image/jpeg", &jpeg)))
    };
    keys.into_par_iter().filter_map(draw).collect()
}

fn data_url(media_type: &str, bytes: &[u8]) -> Value {
    Value::from_safe_string(format!("data:{media_type};base64,{}", STANDARD.encode(bytes)))
}
