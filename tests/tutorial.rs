//! Follows `docs/tutorial.md`: writes its files, runs its commands, and compares what they print.

mod load;

use crate::project::{Outcome, Project, repository};

struct TutorialRun {
    project: Project,
    /// Where `cd` has led.
    folder: String,
}

impl TutorialRun {
    fn follow(&mut self, info: &str, block: &str) {
        let (language, option) = info.split_once(' ').unwrap_or((info, ""));
        let path = |file: &str| format!("{}/{file}", self.folder);
        match (language, option.split_once('=')) {
            (_, Some(("file", file))) => self.project.write(&path(file), block),
            (_, Some(("append", file))) => {
                self.project.write(&path(file), self.project.text(&path(file)) + block);
            }
            ("console", None) => self.run(block, 0),
            ("console", Some(("exit", code))) => self.run(block, code.parse().unwrap()),
            ("rust", None) => assert_eq!(block, text("tests/tutorial/load.rs")),
            _ => panic!("nothing tests the block `{info}`"),
        }
    }

    fn run(&mut self, session: &str, code: i32) {
        for step in format!("\n{session}").split("\n$ ").skip(1) {
            let (command, shown) = step.split_once('\n').unwrap_or((step, ""));
            if let Some(folder) = command.strip_prefix("cd ") {
                self.folder = folder.to_owned();
                continue;
            }
            let mut cardc = self.project.command(command.strip_prefix("cardc ").unwrap());
            let outcome = Outcome::of(cardc.current_dir(self.project.path(&self.folder)));
            assert_eq!(outcome.code, code, "{command}: {outcome:?}");
            let printed = outcome.stdout.replace('\\', "/");
            let mut rest = printed.as_str();
            for piece in shown.split('…').map(str::trim) {
                let found = rest.split_once(piece);
                rest = found.unwrap_or_else(|| panic!("{command}: no {piece:?} in\n{printed}")).1;
            }
        }
    }
}

fn text(path: &str) -> String {
    std::fs::read_to_string(repository(path)).unwrap().replace("\r\n", "\n")
}

#[test]
fn it_leads_to_a_printed_deck_and_a_loaded_pack() {
    let mut reader = TutorialRun { project: Project::empty(), folder: ".".into() };
    for fenced in text("docs/tutorial.md").split("```").skip(1).step_by(2) {
        let (info, block) = fenced.split_once('\n').unwrap();
        reader.follow(info, block);
    }
    let out = reader.project.path("frost/out/frost");
    assert_eq!(lopdf::Document::load(out.join("print/winter.pdf")).unwrap().get_pages().len(), 2);
    assert_eq!(load::effects(&out.join("frost.cpak"), "ice_wall").unwrap(), ["apply", "freeze"]);
}
