//! Reads the editor's messages, and answers them.

use std::error::Error;

use lsp_server::{Connection, ErrorCode, Message, Notification, Request, Response};
use serde_json::{Value as Json, json};

use crate::workspace::Workspace;
use crate::{colors, complete, fixes, hover, mentions, places, rename};

/// Of a request for fixes that the user did not make.
const AUTOMATIC: u8 = 2;

type Outcome<T> = Result<T, Box<dyn Error>>;

#[derive(Default)]
struct Server {
    workspace: Workspace,
    /// If there are changes to check, whether any was more than a key.
    pending: Option<bool>,
    shows_pictures: bool,
}

/// Serves until the editor says to stop.
pub fn run() -> Outcome<()> {
    let (connection, threads) = Connection::stdio();
    let client = connection.initialize(json!({
        "textDocumentSync": { "openClose": true, "change": 1, "save": true },
        "completionProvider": { "triggerCharacters": [" ", "\"", "."] },
        "hoverProvider": true,
        "definitionProvider": true,
        "referencesProvider": true,
        "renameProvider": { "prepareProvider": true },
        "codeActionProvider": true,
        "semanticTokensProvider": { "legend": { "tokenTypes": colors::TYPES, "tokenModifiers": [] }, "full": true },
    }))?;
    let mut server = Server {
        shows_pictures: client["initializationOptions"]["pictures"] == true,
        ..Server::default()
    };
    for message in &connection.receiver {
        match message {
            Message::Request(request) if connection.handle_shutdown(&request)? => break,
            Message::Request(request) => {
                server.publish(&connection)?;
                connection.sender.send(server.respond(request).into())?;
            }
            Message::Notification(notification) => _ = server.note(&notification),
            Message::Response(_) => {}
        }
        // Keys that have come in meanwhile are checked together.
        if connection.receiver.is_empty() {
            server.publish(&connection)?;
        }
    }
    drop(connection);
    Ok(threads.join()?)
}

impl Server {
    fn note(&mut self, Notification { method, params }: &Notification) -> Option<()> {
        let path = || places::path_of(&params["textDocument"]["uri"]);
        let tidy = |text: &Json| Some(text.as_str()?.replace("\r\n", "\n").replace('\r', "\n"));
        let texts = &mut self.workspace.texts;
        match method.as_str() {
            "textDocument/didOpen" => {
                drop(texts.insert(path()?, tidy(&params["textDocument"]["text"])?))
            }
            "textDocument/didChange" => drop(
                texts.insert(path()?, tidy(&params["contentChanges"].as_array()?.last()?["text"])?),
            ),
            "textDocument/didClose" => drop(texts.remove(&path()?)),
            "textDocument/didSave" | "workspace/didChangeWatchedFiles" => {}
            _ => return None,
        }
        *self.pending.get_or_insert(false) |= method != "textDocument/didChange";
        Some(())
    }

    fn publish(&mut self, connection: &Connection) -> Outcome<()> {
        let Some(is_saved) = self.pending.take() else { return Ok(()) };
        let send = |method: &str, params: Json| -> Outcome<()> {
            Ok(connection.sender.send(Notification::new(method.to_owned(), params).into())?)
        };
        match self.workspace.check(is_saved) {
            Ok(found) => found.into_iter().try_for_each(|(path, diagnostics)| {
                send(
                    "textDocument/publishDiagnostics",
                    json!({ "uri": places::uri_of(&path), "diagnostics": diagnostics }),
                )
            })?,
            Err(error) => {
                send("window/showMessage", json!({ "type": 1, "message": error.to_string() }))?
            }
        }
        Ok(())
    }

    fn respond(&self, Request { id, method, params }: Request) -> Response {
        let path = places::path_of(&params["textDocument"]["uri"]).unwrap_or_default();
        let (document, position) = (self.workspace.document(&path), &params["position"]);
        let answer = match method.strip_prefix("textDocument/").unwrap_or_default() {
            "completion" => {
                let known = self.workspace.last_sound(&path).zip(self.workspace.texts.get(&path));
                known.map(|(compiled, text)| {
                    complete::at(&compiled.game, &text[..places::offset(text, position)])
                })
            }
            "hover" => document.and_then(|it| hover::at(&it, it.at(position), self.shows_pictures)),
            "definition" => document.and_then(|it| mentions::definition(&it, it.at(position))),
            "references" => document.and_then(|it| {
                mentions::references(
                    &it,
                    it.at(position),
                    params["context"]["includeDeclaration"] == true,
                )
            }),
            "prepareRename" => document.and_then(|it| rename::prepare(&it, it.at(position))),
            "rename" => match document.map(|it| {
                rename::to(&it, it.at(position), params["newName"].as_str().unwrap_or_default())
            }) {
                Some(Err(why)) => {
                    return Response::new_err(id, ErrorCode::RequestFailed as i32, why);
                }
                renamed => renamed.and_then(Result::ok),
            },
            "codeAction" => document.map(|it| {
                fixes::within(
                    &it,
                    it.at(&params["range"]["start"]).to(it.at(&params["range"]["end"])),
                    params["context"]["triggerKind"] != AUTOMATIC,
                )
            }),
            "semanticTokens/full" => document.map(|it| colors::of(&it)),
            _ => {
                return Response::new_err(
                    id,
                    ErrorCode::MethodNotFound as i32,
                    format!("cardc does not answer {method}"),
                );
            }
        };
        Response::new_ok(id, answer)
    }
}
