//! `cardc lsp`, given files as they are while somebody types them.

use std::io::Write;
use std::process::Stdio;

use serde_json::{Value as Json, json};

use crate::project::Project;

const TYPED: &str = "[card.jäb]\r\n[card.\"jab\"]\r\nname = \"🎲 Jab\" # 𝔘\r\n\
    rules = \"\"\"\r\nApply 2 **Poison** 🎲. Sing.\\\r\n Add a Shiv.\"\"\"\r\n\
    upgrade = { flavor = '🎲', cost = [1] }\r\n[deck.d]\r\ncards.jab = 2\r\n";

/// Sends each text of `cards.toml` and the requests that go with it, and returns all that is said.
fn converse(project: &Project, turns: Vec<(String, Vec<(&str, Json)>)>) -> Vec<Json> {
    let path = project.path("cards.toml").display().to_string().replace('\\', "/");
    let file =
        json!({ "uri": format!("file:///{}", path.trim_start_matches('/').replace(':', "%3A")) });
    let mut messages = vec![
        json!({ "id": "start", "method": "initialize", "params": { "capabilities": {} } }),
        json!({ "method": "initialized", "params": {} }),
    ];
    for (turn, (text, requests)) in turns.into_iter().enumerate() {
        let params = json!({ "textDocument": file, "contentChanges": [{ "text": text }] });
        messages.push(json!({ "method": "textDocument/didChange", "params": params }));
        for (method, mut params) in requests {
            params["textDocument"] = file.clone();
            let (id, method) = (format!("{turn} {method}"), format!("textDocument/{method}"));
            messages.push(json!({ "id": id, "method": method, "params": params }));
        }
    }
    messages.extend([json!({ "id": "end", "method": "shutdown" }), json!({ "method": "exit" })]);
    let mut server =
        project.command("lsp").stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
    let mut input = server.stdin.take().unwrap();
    std::thread::spawn(move || {
        messages
            .iter()
            .map(Json::to_string)
            .try_for_each(|it| write!(input, "Content-Length: {}\r\n\r\n{it}", it.len()))
    });
    let output = server.wait_with_output().unwrap();
    assert!(output.status.success());
    let said = String::from_utf8(output.stdout).unwrap();
    let bodies = said.split("Content-Length: ").filter_map(|it| it.split_once("\r\n\r\n"));
    bodies.map(|(_, body)| body.parse().unwrap()).collect()
}

/// Whether each position in a message is in the text, and between two of its characters.
fn is_in_place(said: &Json, text: &str) -> bool {
    if let Some((line, character)) = said["line"].as_u64().zip(said["character"].as_u64()) {
        let text = text.replace("\r\n", "\n").replace('\r', "\n");
        let units = text.split('\n').nth(line as usize).map(|it| Vec::from_iter(it.encode_utf16()));
        return units.is_some_and(|it| {
            it.get(..character as usize).is_some_and(|it| String::from_utf16(it).is_ok())
        });
    }
    let inner = said.as_object().into_iter().flat_map(|it| it.values());
    inner.chain(said.as_array().into_iter().flatten()).all(|it| is_in_place(it, text))
}

#[test]
fn every_start_of_a_file_gets_every_answer_with_positions_in_it() {
    let methods = "completion hover definition references prepareRename rename codeAction semanticTokens/full";
    let texts: Vec<_> = TYPED.char_indices().map(|(at, _)| &TYPED[..at]).chain([TYPED]).collect();
    let turns = texts.iter().map(|text| {
        let (line, last) = text.split('\n').enumerate().last().unwrap();
        // This may be inside a character.
        let position = json!({ "line": line, "character": last.encode_utf16().count().saturating_sub(1) });
        let range = json!({ "start": { "line": line, "character": 0 }, "end": { "line": 99, "character": 99 } });
        let params = json!({ "position": position, "range": range, "newName": "hook" });
        ((*text).to_owned(), methods.split(' ').map(|it| (it, params.clone())).collect())
    });
    let said = converse(&Project::english(""), turns.collect());
    let mut answers = 0;
    for message in &said[1..said.len() - 1] {
        let text = texts[answers / 8];
        assert!(is_in_place(message, text), "{text:?}: {message}");
        answers += usize::from(message.get("id").is_some());
    }
    assert_eq!(answers, 8 * texts.len());
    assert!(said.iter().any(|it| it["params"]["diagnostics"][0]["code"] == "syntax"));
}

#[test]
fn a_quick_fix_defines_an_unknown_term() {
    let text = "[card.jab]\nrules = \"Apply 2 Gloom.\"\n";
    let project = Project::english("").with("cards.toml", text);
    assert_eq!(project.flagged("free-text"), ["card.jab"]);
    let range =
        json!({ "start": { "line": 1, "character": 0 }, "end": { "line": 2, "character": 0 } });
    let said =
        converse(&project, vec![(text.into(), vec![("codeAction", json!({ "range": range }))])]);
    let fixes =
        said.iter().find(|it| it["id"] == "0 codeAction").unwrap()["result"].as_array().unwrap();
    let fix = fixes.iter().find(|it| it["title"] == "Define `status.gloom`").unwrap();
    let edit = &fix["edit"]["changes"].as_object().unwrap().values().next().unwrap()[0];
    assert_eq!(edit["range"]["start"], range["end"]);
    project.write("cards.toml", format!("{text}{}", edit["newText"].as_str().unwrap()));
    assert_eq!(project.packed()["entries"]["card"]["jab"]["_meta"]["understood"], true);
}
