//! The server's addresses. None names a file on disk: each is a file that cardc ships, or is
//! made from the compiled game.

use std::path::Path;
use std::time::{Duration, SystemTime};

use cardc_layout::Theme;
use cardc_model::Entry;
use cardc_render::raster::{Format, Painter, Preset};
use cardc_syntax::source::{Files, shipped};

use super::board::Board;
use super::http::{Request, Response};
use super::page;
use crate::command::compile::{Built, Run};
use crate::command::report;

/// How often a quiet stream of events is written to, which is how a closed page is noticed.
const HEARTBEAT: Duration = Duration::from_secs(15);

const HTML: &str = "text/html; charset=utf-8";
const JSON: &str = "application/json";

pub struct Site<'a> {
    folder: &'a Path,
    board: &'a Board,
    /// One for all revisions: its caches are keyed by content, so an edit finds its frame drawn.
    painter: Painter<'a>,
    /// Tells this process from the last on the same port, whose images a browser may still hold.
    started: u128,
}

impl<'a> Site<'a> {
    pub fn new(folder: &'a Path, files: &'a dyn Files, board: &'a Board) -> Self {
        let started = SystemTime::UNIX_EPOCH.elapsed().unwrap_or_default().as_millis();
        Self { folder, board, painter: Painter::new(files), started }
    }

    pub fn answer(&self, request: &Request) -> Response<'a> {
        let path = request.path.trim_start_matches('/');
        let response = match path.split_once('/').unwrap_or((path, "")) {
            ("", "") => asset("preview/index.html"),
            ("preview" | "fonts", _) => asset(path),
            ("events", "") => Some(self.events()),
            ("state", "") => {
                Some(Response::ok(JSON, self.board.posted().state.as_bytes().to_vec()))
            }
            ("report", "") => Some(self.report()),
            ("entry", key) => self.with_entry(key, |run, built, entry| {
                Response::ok(JSON, page::entry(run, built, entry).into_bytes())
            }),
            (side @ ("front" | "back"), key) => {
                self.with_entry(key, |_, built, entry| self.image(built, entry, side, request))
            }
            _ => None,
        };
        response.unwrap_or_else(|| Response::refusal("404 Not Found", "the game has no such thing"))
    }

    fn with_entry(
        &self,
        key: &str,
        respond: impl FnOnce(&Run, &Built, &Entry) -> Response<'a>,
    ) -> Option<Response<'a>> {
        let run = self.board.posted().shown?;
        let built = run.built.as_ref()?;
        Some(respond(&run, built, built.game.find(key).filter(|entry| !entry.broken)?))
    }

    /// Says which process this is whenever there is something new to fetch.
    fn events(&self) -> Response<'a> {
        let (board, started, mut known) = (self.board, self.started, 0);
        let events = std::iter::repeat_with(move || {
            let before = known;
            known = board.revision_after(before, HEARTBEAT);
            if known == before { ":\n\n".to_owned() } else { format!("data: {started}\n\n") }
        });
        Response::events(std::iter::once("retry: 500\n\n".to_owned()).chain(events))
    }

    fn image(&self, built: &Built, entry: &Entry, side: &str, request: &Request) -> Response<'a> {
        let is_front = side == "front";
        let (face, _) = match is_front {
            true => built.faces.front(entry, Theme::Full),
            false => built.faces.back(entry, None, Theme::Full),
        };
        let is_large = request.parameter("size") == Some("large");
        let view = if is_large { Preset::Print } else { Preset::Web }.view();
        // A page that is behind asks for an old drawing, and must not keep the new one under its name.
        let drawing = page::drawing(built, entry).filter(|_| is_front);
        let is_current = drawing.is_some() && request.parameter("drawing") == drawing.as_deref();
        let canvas = self.painter.paint(&face, view);
        match canvas.and_then(|canvas| Format::Png.encode(&canvas, view.dpi())) {
            Ok(png) => Response::ok("image/png", png).immutable(is_current),
            Err(fault) => Response::refusal("422 Unprocessable Content", &fault.to_string()),
        }
    }

    fn report(&self) -> Response<'a> {
        match report::of_folder(self.folder) {
            Ok(html) => Response::ok(HTML, html.into_bytes()),
            Err(failure) => Response::refusal(
                "409 Conflict",
                failure.message().unwrap_or("the game does not compile: the preview shows why"),
            ),
        }
    }
}

fn asset<'a>(path: &str) -> Option<Response<'a>> {
    let media_type = match path.rsplit_once('.')?.1 {
        "html" => HTML,
        "css" => "text/css; charset=utf-8",
        "js" => "text/javascript; charset=utf-8",
        "svg" => "image/svg+xml",
        "ttf" => "font/ttf",
        _ => return None,
    };
    Some(Response::ok(media_type, shipped::bytes(path)?))
}
