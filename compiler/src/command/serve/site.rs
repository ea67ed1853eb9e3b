//! The server's addresses. None names a file on disk: each is a file that cardc ships, or is
//! made from the compiled game.

use std::sync::Arc;
use std::time::{Duration, SystemTime};

use cardc_layout::{Layer, Theme};
use cardc_model::Entry;
use cardc_render::raster::{Format, Preset, Rasterizer};
use cardc_session::exporters::BalanceReport;
use cardc_session::{CheckOptions, CompiledGame, Needs, Session, Validation};
use cardc_syntax::source::shipped;
use hyper::StatusCode;

use super::http::{self, Request, Response};
use super::page;
use super::preview::Preview;
use super::table::Table;

/// How often a quiet stream of events is written to, which is how a closed page is noticed.
const HEARTBEAT: Duration = Duration::from_secs(15);

const HTML: &str = "text/html; charset=utf-8";
const JSON: &str = "application/json";

pub struct Site {
    session: &'static Session,
    preview: Arc<Preview>,
    /// One for all revisions: its caches are keyed by content, so an edit finds its frame drawn.
    rasterizer: Rasterizer<'static>,
    /// Tells this process from the last on the same port, whose images a browser may still hold.
    started: u128,
    table: Table,
}

impl Site {
    pub fn new(session: &'static Session, preview: Arc<Preview>) -> Self {
        let rasterizer = Rasterizer::new(session.files());
        let started = SystemTime::UNIX_EPOCH.elapsed().unwrap_or_default().as_millis();
        Self { session, preview, rasterizer, started, table: Table::default() }
    }

    pub fn answer(&self, request: &Request) -> Response {
        let path = request.uri().path().trim_start_matches('/');
        let response = match path.split_once('/').unwrap_or((path, "")) {
            ("", "") => asset("preview/index.html"),
            ("table", "") => asset("table/index.html"),
            ("preview" | "table" | "fonts", _) => asset(path),
            ("menu", "") => Some(self.table.menu(&self.preview.current())),
            ("play", "") => Some(self.table.fight(&self.preview.current(), request)),
            ("events", "") => Some(self.events()),
            ("state", "") => Some(http::ok(JSON, self.preview.current().state.as_bytes().to_vec())),
            ("language", tag) => self.switch(tag),
            ("report", "") => Some(self.report()),
            ("entry", key) => self.with_entry(key, |validation, compiled, entry| {
                http::ok(JSON, page::entry(validation, compiled, entry).into_bytes())
            }),
            (side @ ("front" | "back"), key) => self
                .with_entry(key, |_, compiled, entry| self.image(compiled, entry, side, request)),
            _ => None,
        };
        response
            .unwrap_or_else(|| http::refusal(StatusCode::NOT_FOUND, "the game has no such thing"))
    }

    fn with_entry(
        &self,
        key: &str,
        respond: impl FnOnce(&Validation, &CompiledGame, &Entry) -> Response,
    ) -> Option<Response> {
        let validation = self.preview.current().shown?;
        let compiled = validation.compiled.as_ref()?;
        Some(respond(&validation, compiled, compiled.game.find(key).filter(|entry| !entry.broken)?))
    }

    /// Shows the game in one of its languages, or with no tag, as it was written.
    fn switch(&self, tag: &str) -> Option<Response> {
        let shown = self.preview.current().shown?;
        let language =
            page::languages(&shown.compiled.as_ref()?.game).into_iter().find(|it| it == tag);
        (tag.is_empty() || language.is_some()).then(|| {
            self.session.set_language(language);
            self.preview.update(self.preview.edit(), self.session.check(CheckOptions::default()));
            http::ok(JSON, b"{}".to_vec())
        })
    }

    /// Says which process this is whenever there is something new to fetch.
    fn events(&self) -> Response {
        let (preview, started, mut known) = (Arc::clone(&self.preview), self.started, 0);
        let events = std::iter::repeat_with(move || {
            let before = known;
            known = preview.revision_after(before, HEARTBEAT);
            if known == before { ":\n\n".to_owned() } else { format!("data: {started}\n\n") }
        });
        http::events(std::iter::once("retry: 500\n\n".to_owned()).chain(events))
    }

    fn image(
        &self,
        compiled: &CompiledGame,
        entry: &Entry,
        side: &str,
        request: &Request,
    ) -> Response {
        let is_front = side == "front";
        let (face, _) = match is_front {
            true => compiled.faces.front(entry, Theme::Full),
            false => compiled.faces.back(entry, None, Theme::Full),
        };
        // The face may be that of an earlier save, and its pixels are kept under that save's keys.
        if face.layers.iter().flat_map(Layer::art).any(|art| !art.is_in(self.session.files())) {
            let why = "its art has changed since the game last compiled";
            return http::refusal(StatusCode::UNPROCESSABLE_ENTITY, why);
        }
        let is_large = http::parameter(request, "size") == Some("large");
        let view = if is_large { Preset::Print } else { Preset::Web }.view();
        // A page that is behind asks for an old drawing, and must not keep the new one under its name.
        let drawing = page::drawing(compiled, entry).filter(|_| is_front);
        let is_current =
            drawing.is_some() && http::parameter(request, "drawing") == drawing.as_deref();
        let canvas = self.rasterizer.paint(&face, view);
        match canvas.and_then(|canvas| Format::Png.encode(&canvas, view.dpi())) {
            Ok(png) if is_current => http::immutable(http::ok("image/png", png)),
            Ok(png) => http::ok("image/png", png),
            Err(fault) => http::refusal(StatusCode::UNPROCESSABLE_ENTITY, &fault.to_string()),
        }
    }

    fn report(&self) -> Response {
        let page = || {
            let validation = self.session.check(Needs::Findings.options())?;
            let page = |compiled| BalanceReport::quick_page(&validation, compiled);
            validation.if_compiles().map(page).transpose()
        };
        let refusal = |why: &str| http::refusal(StatusCode::CONFLICT, why);
        match page() {
            Ok(Some(html)) => http::ok(HTML, html.into_bytes()),
            Ok(None) => refusal("the game does not compile: the preview shows why"),
            Err(error) => refusal(&error.to_string()),
        }
    }
}

fn asset(path: &str) -> Option<Response> {
    let media_type = match path.rsplit_once('.')?.1 {
        "html" => HTML,
        "css" => "text/css; charset=utf-8",
        "js" => "text/javascript; charset=utf-8",
        "svg" => "image/svg+xml",
        "ttf" => "font/ttf",
        _ => return None,
    };
    Some(http::ok(media_type, shipped::bytes(path)?))
}
