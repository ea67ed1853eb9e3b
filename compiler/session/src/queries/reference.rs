//! The reference pages, in Markdown. `docs/reference/checks.md` and `docs/reference/primitives.md` are copies.

use cardc_check::checks::{self, manual};
use cardc_language::{Primitive, Role};
use cardc_syntax::diagnostic::Code;

pub fn check(code: &Code, heading: &str) -> String {
    format!(
        "{heading} {code}\n\nDefault level: {}.\n\n{}\n",
        manual::default_level(code),
        manual::page(code)
    )
}

pub fn checks() -> String {
    let codes: Vec<Code> =
        checks::codes().iter().cloned().chain([Code::Rule("ID".into())]).collect();
    let row = |code: &Code| {
        let anchor = code.to_string().to_lowercase().replace('.', "");
        format!(
            "| [`{code}`](#{anchor}) | {} | {} |\n",
            manual::default_level(code),
            manual::summary(code)
        )
    };
    let (rows, pages): (String, String) =
        codes.iter().map(|code| (row(code), format!("\n{}", check(code, "##")))).unzip();
    let game = manual::EXAMPLE_GAME;
    format!(
        "# Checks\n\n`cardc explain checks` prints this page, and `cardc explain CODE` one section of it.\n\n\
         | Code | Default | Finds |\n|---|---|---|\n{rows}\nThe examples are in this game:\n\n```toml\n{game}```\n{pages}"
    )
}

pub fn primitives() -> String {
    let mut page = String::from(
        "# Primitives\n\n`cardc explain primitives` prints this page.\n\n\
         A phrase's `means` names one of these, and its slots fill the parameters by name. A parameter with `?`\n\
         may be left out, and a phrase may have more slots than its primitive has parameters. Any `status`\n\
         may be a list. \"The owner\" is the unit whose card, relic, move or status the rules are on.\n",
    );
    for of_role in Primitive::ALL.chunk_by(|a, b| a.role() == b.role()) {
        page += &format!(
            "\n## {}\n\n| `means` | Parameters | Meaning |\n|---|---|---|\n",
            heading(of_role[0].role())
        );
        for primitive in of_role {
            let params = primitive.params().iter().map(|param| {
                let takes = Some(param.takes.name())
                    .filter(|takes| *takes != param.name)
                    .map(|takes| format!(":{takes}"));
                format!(
                    "`{}{}{}`",
                    param.name,
                    takes.unwrap_or_default(),
                    if param.required { "" } else { "?" }
                )
            });
            page += &format!(
                "| `{}` | {} | {} |\n",
                primitive.name(),
                params.collect::<Vec<_>>().join(" "),
                primitive.doc()
            );
        }
    }
    page
}

fn heading(role: Role) -> &'static str {
    match role {
        Role::Action => "Actions\n\nEach happens once, when it is reached.",
        Role::Standing => {
            "Standing effects\n\nEach holds for as long as its entry, status, duration or condition does."
        }
        Role::Structure => "Effects that govern effects",
        Role::Target => "Targets",
        Role::Condition => "Conditions",
        Role::Trigger => "Triggers",
        Role::Number => "Amounts",
        Role::Keyword => "Keywords\n\nThese go in a keyword's `means`.",
    }
}
