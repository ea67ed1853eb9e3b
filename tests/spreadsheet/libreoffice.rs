//! Exports that are opened, edited and saved in LibreOffice Calc.

use std::process::Command;

use serde_json::json;

use super::{assert_says, formulas, toml_of};
use crate::project::{Outcome, Project};

const GAME: &str = r##"[kind.card.fields]
cost = { type = "number" }
reach = { type = "range", optional = true }
sealed = { type = "bool", optional = true }

[card.jab]
name = "Jab"
cost = 1
flavor = "007"
reach = "1-2"
sealed = true
notes = "Goes."

[card.guard]
name = "=Guard"
cost = 2.5
flavor = "3/4"
rules = "Two \"lines\",\nwith é."

[card.1e3]
name = "True"
cost = 3
flavor = "25%"
"##;

/// Works on the columns id, name, cost, reach, sealed, rules, flavor, notes and the record.
const MACROS: &str = r#"
Function Pair(key, held)
  Dim made As New com.sun.star.beans.PropertyValue
  made.Name = key : made.Value = held
  Pair = made
End Function

Function FileType(url)
  REM A separator, quotes, UTF-8, American English, and dates and percentages detected.
  dialect = ",34,76,1,,1033,false,true"
  Select Case Right(url, 3)
    Case "csv": FileType = Array(Pair("FilterName", "Text - txt - csv (StarCalc)"), Pair("FilterOptions", "44" + dialect))
    Case "tsv": FileType = Array(Pair("FilterName", "Text - txt - csv (StarCalc)"), Pair("FilterOptions", "9" + dialect))
    Case "ods": FileType = Array(Pair("FilterName", "calc8"))
    Case Else: FileType = Array(Pair("FilterName", "Calc MS Excel 2007 XML"))
  End Select
End Function

Function OpenBook(path)
  OpenBook = StarDesktop.loadComponentFromURL(ConvertToURL(path), "_blank", 0, FileType(path))
End Function

Sub EditBook(folder, exported)
  book = OpenBook(folder + "cards." + exported)
  sheet = book.Sheets(0)
  sheet.getCellRangeByName("C3").Value = 4
  sheet.copyRange(sheet.getCellRangeByName("A5").CellAddress, sheet.getCellRangeByName("A2:I2").RangeAddress)
  sheet.getCellRangeByName("A5").String = "poke"
  sheet.getCellRangeByName("B6").String = "Wall"
  sheet.getCellRangeByName("C6").Value = 9
  Dim byCost(0) As New com.sun.star.table.TableSortField
  byCost(0).Field = 2 : byCost(0).IsAscending = False
  sheet.getCellRangeByName("A2:I6").sort(Array(Pair("SortFields", byCost())))
  sheet.Columns.removeByIndex(7, 1)
  sheet.moveRange(sheet.getCellRangeByName("I1").CellAddress, sheet.getCellRangeByName("A1:A6").RangeAddress)
  sheet.Columns.removeByIndex(0, 1)
  For Each ending In Array("csv", "tsv", "xlsx", "ods")
    path = folder + exported + "-saved." + ending
    book.storeToURL(ConvertToURL(path), FileType(path))
  Next
  book.close(True)
End Sub

Sub Main(folder)
  For Each exported In Array("csv", "tsv", "xlsx")
    EditBook(folder, exported)
  Next
  book = OpenBook(folder + "scripted.xlsx")
  book.storeToURL(ConvertToURL(folder + "resaved.xlsx"), FileType("xlsx"))
  book.calculateAll()
  book.storeToURL(ConvertToURL(folder + "calculated.xlsx"), FileType("xlsx"))
  book.close(True)
End Sub
"#;

/// Runs [`MACROS`] in a profile of its own. An error in a macro would wait for a click.
fn run_macros(project: &Project) {
    let folder = project.path("").display().to_string();
    let office = |argument: &str| {
        let profile = format!("-env:UserInstallation=file://{folder}.profile");
        let arguments = ["300", "soffice", "--headless", &profile, argument];
        let outcome = Outcome::of(Command::new("timeout").args(arguments));
        assert_eq!(outcome.code, 0, "{outcome:?}");
    };
    office("--terminate_after_init");
    let module = format!(
        r#"<script:module xmlns:script="http://openoffice.org/2000/script" script:name="Module1" script:language="StarBasic">{MACROS}</script:module>"#
    );
    project.write(".profile/user/basic/Standard/Module1.xba", module);
    office(&format!("macro:///Standard.Module1.Main(\"{folder}\")"));
}

#[test]
#[ignore = "needs LibreOffice"]
fn an_export_is_merged_whatever_it_is_saved_as() {
    let office = Project::new(GAME).with("scripted.xlsx", formulas::scripted());
    for format in ["csv", "tsv", "xlsx"] {
        office.succeed(&format!("export --to cards.{format}"));
    }
    run_macros(&office);

    let edited = GAME.replace("cost = 1\n", "cost = 7\n").replace("25%", "50%");
    let mut expected = toml_of(&Project::new(&edited), "game.toml")["card"].take();
    expected["guard"]["cost"] = 4.into();
    expected["poke"] =
        json!({ "name": "Jab", "cost": 1, "flavor": "007", "reach": "1-2", "sealed": true });
    expected["wall"] = json!({ "name": "Wall", "cost": 9 });
    for format in ["csv", "tsv", "xlsx"] {
        for ending in ["csv", "tsv", "xlsx", "ods"] {
            let file = format!("{format}-saved.{ending}");
            let project = Project::new(&edited).with(&file, office.bytes(&file));
            project.succeed(&format!("import {file} --into ."));
            assert_eq!(toml_of(&project, "game.toml")["card"], expected, "{file}");
        }
    }

    office.succeed("import calculated.xlsx --into calculated");
    assert_says(&office.text("calculated/cards.toml"), "name = \"Axe\"\ncost = 2\n");
    for file in ["scripted.xlsx", "resaved.xlsx"] {
        assert_says(
            &office.run(&format!("import {file} --into calculated")).stderr,
            "recalculate all",
        );
    }
}
