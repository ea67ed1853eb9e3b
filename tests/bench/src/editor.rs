//! Types a card into a large game, and times the language server's findings.

use std::fs;
use std::io::{BufRead, BufReader, Read, Write};
use std::process::{Child, ChildStdin, ChildStdout, Stdio};
use std::time::Instant;

use serde_json::{Value as Json, json};

use crate::Outcome;
use crate::game::{Game, Variant};
use crate::harness::{Harness, time};
use crate::table::{figure, line, seconds};

pub fn typing(harness: &Harness) -> Outcome {
    for (variant, cards) in
        [(Variant::SharedArt, "cards"), (Variant::English, "varied cards in `english`")]
    {
        let game = harness.game(variant, 10_000)?;
        let mut editor = Editor::start(harness, &game)?;
        let times = editor.type_a_twin(&game)?;
        let whole = time(&mut harness.cardc(&game, "validate --skip-layout"))?;
        let work = format!("`lsp`, findings after a key, 10,000 {cards}");
        line(&work, [times[times.len() / 2], whole], seconds, "`validate --skip-layout`");
        figure("the slowest key in 20", &seconds(times[times.len() * 19 / 20]));
        figure(
            &format!("the slowest of all {} keys", times.len()),
            &seconds(times[times.len() - 1]),
        );
        figure("a key in `statuses.toml`", &seconds(editor.change_a_status(&game)?));
    }
    Ok(())
}

struct Editor {
    server: Child,
    input: ChildStdin,
    output: BufReader<ChildStdout>,
}

impl Editor {
    fn start(harness: &Harness, game: &Game) -> Outcome<Self> {
        let mut server =
            harness.cardc(game, "lsp").stdin(Stdio::piped()).stdout(Stdio::piped()).spawn()?;
        let (input, output) = server.stdin.take().zip(server.stdout.take()).ok_or("no pipes")?;
        let mut editor = Self { server, input, output: BufReader::new(output) };
        editor.ask("initialize", json!({ "capabilities": {} }))?;
        editor.send(json!({ "method": "initialized", "params": {} }))?;
        Ok(editor)
    }

    /// Copies a card from another file to the head of one, key by key, so that all below it move.
    /// Quotes are closed at once, as editors close them. Returns the keys' times, sorted.
    fn type_a_twin(&mut self, game: &Game) -> Outcome<Vec<f64>> {
        let (file, rest) = self.open(game, "cards/50.toml")?;
        let other = fs::read_to_string(game.folder.join("cards/0.toml"))?;
        let card = other.split("\n\n").next().unwrap_or_default().replace("c00000", "twin");
        let (mut times, mut has_twin) = (Vec::new(), false);
        for typed in 1..=card.len() {
            let typed = &card[..typed];
            let quote = "\"".repeat(typed.matches('"').count() % 2);
            let (seconds, said) = self.change(&file, &format!("{typed}{quote}\n\n{rest}"))?;
            times.push(seconds);
            has_twin |= said.contains("\"description-test\"");
        }
        times.sort_by(f64::total_cmp);
        has_twin.then_some(times).ok_or_else(|| "the twin was not found".into())
    }

    fn change_a_status(&mut self, game: &Game) -> Outcome<f64> {
        let (file, text) = self.open(game, "statuses.toml")?;
        Ok(self.change(&file, &text.replacen("cap = 30", "cap = 31", 1))?.0)
    }

    fn open(&mut self, game: &Game, file: &str) -> Outcome<(String, String)> {
        let path = dunce::canonicalize(game.folder.join(file))?;
        let (uri, text) = (format!("file://{}", path.display()), fs::read_to_string(path)?);
        let params = json!({ "textDocument": { "uri": uri, "text": text } });
        self.send(json!({ "method": "textDocument/didOpen", "params": params }))?;
        self.ask("$/wait", json!({})).map(|_| (uri, text))
    }

    /// The server sends all findings before it answers a request, even one that it does not know.
    fn change(&mut self, uri: &str, text: &str) -> Outcome<(f64, String)> {
        let params =
            json!({ "textDocument": { "uri": uri }, "contentChanges": [{ "text": text }] });
        let start = Instant::now();
        self.send(json!({ "method": "textDocument/didChange", "params": params }))?;
        let said = self.ask("$/wait", json!({}))?;
        Ok((start.elapsed().as_secs_f64(), said))
    }

    fn send(&mut self, mut message: Json) -> Outcome {
        message["jsonrpc"] = "2.0".into();
        let text = message.to_string();
        Ok(self
            .input
            .write_all(format!("Content-Length: {}\r\n\r\n{text}", text.len()).as_bytes())?)
    }

    /// All that the server says before its answer.
    fn ask(&mut self, method: &str, params: Json) -> Outcome<String> {
        self.send(json!({ "id": 1, "method": method, "params": params }))?;
        let mut said = String::new();
        loop {
            let mut header = String::new();
            self.output.read_line(&mut header)?;
            self.output.skip_until(b'\n')?;
            let mut body = vec![0; header.trim_start_matches("Content-Length:").trim().parse()?];
            self.output.read_exact(&mut body)?;
            if serde_json::from_slice::<Json>(&body)?.get("id").is_some() {
                return Ok(said);
            }
            said += &String::from_utf8(body)?;
        }
    }
}

impl Drop for Editor {
    fn drop(&mut self) {
        let _ = self.server.kill().and_then(|()| self.server.wait());
    }
}
