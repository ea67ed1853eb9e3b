//! Lays out one side of one card: runs its template, inspects what came out, and draws it.

use std::cell::{Cell, LazyCell};
use std::sync::{Arc, Mutex};

use minijinja::{OutputSpan, Value, context};
use resvg::usvg::roxmltree::Node;

use super::assets::{Fault, join, parent};
use super::color::Color;
use super::draw::Painter;
use super::faces::Faces;
use super::findings::{Inspector, SAFE};
use super::item::Item;
use super::layer::{BLEED, Face, Layer, Rect, Theme, Vector};
use super::look::Looks;
use super::split::{self, Piece, Scale};
use super::stamp;
use super::svg::{self, Drawing, Embed, Flaw};
use super::template::{Canvas, Side, Template};
use super::text::{Paragraph, Piece as Words, Rich, TEXT_FONT};
use crate::diagnostic::{Code, Diagnostic, Span};
use crate::model::Entry;

pub struct Job<'a> {
    pub faces: &'a Faces,
    pub entry: &'a Entry,
    pub side: Side,
    pub looks: Looks<'a>,
    /// Absent if it could not be loaded, which has been reported.
    pub template: Option<&'a Template>,
    pub size: (f32, f32),
    /// What seeds the figure.
    pub seed: String,
    /// The template's `look`, and its `entry` or `back`.
    pub values: Vec<(&'static str, Value)>,
}

/// Whether layers are wanted, or only findings.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Goal {
    Check(Theme),
    Draw(Theme),
}

impl Job<'_> {
    /// What would print wrongly, in either theme.
    pub fn check(&self) -> Vec<Diagnostic> {
        let (_, found) = self.run(Goal::Check(Theme::Full));
        // It runs whatever was found, because the cache has to learn which pictures it shows.
        let light = self.template.filter(|template| template.may_differ_by_theme);
        let light = light.map(|_| self.run(Goal::Check(Theme::Light)).1);
        light.filter(|_| found.is_empty()).unwrap_or(found)
    }

    /// As [`check`](Self::check), and shelves a sound front so that it is not laid out again.
    pub fn check_for(&self, theme: Theme) -> Vec<Diagnostic> {
        let (face, found) = self.run(Goal::Draw(theme));
        let other = if theme == Theme::Full { Theme::Light } else { Theme::Full };
        let may_differ = self.template.is_some_and(|template| template.may_differ_by_theme);
        if !found.is_empty() || (may_differ && !self.run(Goal::Check(other)).1.is_empty()) {
            return self.check();
        }
        self.faces.shelf.put(self.faces.game.position(self.entry), theme, face);
        found
    }

    pub fn run(&self, goal: Goal) -> (Face, Vec<Diagnostic>) {
        let mut found = Vec::new();
        let layers = match self
            .template
            .map(|template| self.lay_out(template.file(self.side), goal, &mut found))
        {
            Some(Ok(layers)) => layers,
            Some(Err(failure)) => {
                let layers = self.failed(&failure.message, goal);
                found.push(*failure);
                layers
            }
            None => {
                self.failed(&format!("the template of {} cannot be read", self.subject()), goal)
            }
        };
        found.dedup();
        let found = found.into_iter().map(|finding| finding.about(self.entry.key())).collect();
        (Face { width: self.size.0, height: self.size.1, layers }, found)
    }

    /// Where the template puts the picture at `path`.
    pub fn window_of(&self, path: &str) -> Option<Rect> {
        let (output, items) =
            self.render(self.template?.file(self.side), Goal::Check(Theme::Full)).ok()?;
        let scale = Scale::of(&Drawing::parse(output.trim_start()).ok()?, self.size).ok()?;
        items.iter().find_map(|item| match item {
            Item::Art { path: shown, window, .. } if **shown == *path => Some(scale.rect(*window)),
            _ => None,
        })
    }

    /// The template's SVG, and the items that its markers stand for.
    fn render(&self, file: &str, goal: Goal) -> Result<(String, Vec<Item>), minijinja::Error> {
        let canvas = self.canvas();
        let output = self.faces.engine.render(file, self.context(&canvas, goal));
        let (typesetter, items) = canvas.finish();
        self.faces.give_back(typesetter);
        Ok((output?, items))
    }

    /// What wrote each part of the SVG. It takes a second rendering, so only a fault asks.
    fn origins(&self, file: &str, goal: Goal) -> Vec<OutputSpan> {
        let canvas = self.canvas();
        let origins = self.faces.engine.origins(file, self.context(&canvas, goal));
        self.faces.give_back(canvas.finish().0);
        origins
    }

    fn lay_out(
        &self,
        file: &str,
        goal: Goal,
        found: &mut Vec<Diagnostic>,
    ) -> Result<Vec<Layer>, Box<Diagnostic>> {
        let (faces, subject) = (self.faces, self.subject());
        let (output, items) =
            self.render(file, goal).map_err(|error| faces.engine.report(file, &error, &subject))?;

        let text = output.trim_start();
        let origins = LazyCell::new(|| self.origins(file, goal));
        let trace = |at: usize| faces.engine.trace(file, &origins, at + output.len() - text.len());
        let refuse = |flaw: Flaw| {
            let message = format!("the template cannot draw {subject}: {}", flaw.message);
            let code = if flaw.is_limit { Code::Limit } else { Code::Template };
            Diagnostic::new(code, trace(flaw.at), message).help(flaw.cure)
        };
        let drawing = Drawing::parse(text).map_err(refuse)?;
        let scale = Scale::of(&drawing, self.size).map_err(refuse)?;
        let pieces = split::pieces(&drawing).map_err(refuse)?;
        self.check_links(file, &drawing, &trace)?;

        for piece in &pieces {
            if let Piece::Item(number, at) = *piece
                && let Some(item) = items.get(number)
            {
                let call = &|| trace(at);
                Inspector { job: self, subject: &subject, scale, call }.item(item, found);
            }
        }
        if matches!(goal, Goal::Check(_)) {
            return Ok(Vec::new());
        }
        let drawn = self.draw(file, &drawing, &pieces, &items, scale);
        Ok(drawn.map_err(|fault| {
            faces.assets.report(&fault, "template", file, faces.engine.start(file))
        })?)
    }

    fn draw(
        &self,
        file: &str,
        drawing: &Drawing,
        pieces: &[Piece],
        items: &[Item],
        scale: Scale,
    ) -> Result<Vec<Layer>, Fault> {
        self.faces.paint(scale, |painter| {
            pieces.iter().try_for_each(|piece| {
                match piece {
                    Piece::Shapes(shapes) => {
                        painter.layers.push(self.shapes(file, drawing, shapes, scale)?);
                    }
                    Piece::Item(at, _) => {
                        items.get(*at).into_iter().for_each(|item| painter.item(item))
                    }
                }
                Ok(())
            })
        })
    }

    fn shapes(
        &self,
        file: &str,
        drawing: &Drawing,
        shapes: &[Node],
        scale: Scale,
    ) -> Result<Layer, Fault> {
        let (assets, area) = (&self.faces.assets, split::whole(self.size));
        let picture = |href: &str| assets.picture(&self.linked(file, href));
        let write = |embed: Embed| split::document(drawing, shapes, (scale, area), embed);
        let has_pictures = Cell::new(false);
        let outline = write(&|href| {
            has_pictures.set(true);
            Ok(stamp::hex(picture(href)?.key))
        })?;
        let (key, svg) = if has_pictures.get() {
            self.faces
                .shelf
                .document(&outline, || write(&|href| picture(href)?.embedded(assets)))?
        } else {
            (stamp::key(outline.as_bytes()), outline.into())
        };
        Ok(Layer::Vector(Vector { key, svg, path: Some(file.to_owned()), area }))
    }

    /// Refuses an `<image>` whose file cannot be used.
    fn check_links(
        &self,
        file: &str,
        drawing: &Drawing,
        trace: &dyn Fn(usize) -> Span,
    ) -> Result<(), Box<Diagnostic>> {
        let assets = &self.faces.assets;
        for node in drawing.root().descendants() {
            if let Some(href) = svg::linked_file(node)
                && let Err(fault) = assets.picture(&self.linked(file, href))
            {
                let refusal = assets.report(&fault, "picture", href, trace(node.range().start));
                return Err(Box::new(refusal.label(format!("on {}", self.subject()))));
            }
        }
        Ok(())
    }

    /// An `<image>` is beside its template, as editors have it, or else named as art is.
    fn linked(&self, file: &str, href: &str) -> String {
        let beside = join(parent(file), href);
        match self.faces.assets.picture(&beside) {
            Err(Fault::Missing) => join("", href),
            Ok(_) | Err(_) => beside,
        }
    }

    /// A face that says why there is none, for a game that lets the error pass.
    fn failed(&self, why: &str, goal: Goal) -> Vec<Layer> {
        if matches!(goal, Goal::Check(_)) {
            return Vec::new();
        }
        let safe = Rect { x: 0.0, y: 0.0, width: self.size.0, height: self.size.1 }.grown(-SAFE);
        let rich = Arc::new(Rich(vec![Words::plain(why)]));
        let paragraph = Paragraph {
            min_size: 12.0,
            color: Color::FAULT,
            ..Paragraph::new(rich, TEXT_FONT.into(), safe.grown(-SAFE), 36.0)
        };
        let paint = |painter: &mut Painter| {
            let whole = split::whole(self.size);
            let paper = format!(
                r#"<rect width="{}" height="{}" fill="white"/>"#,
                whole.width, whole.height
            );
            painter.vector(svg::document(Rect { x: 0.0, y: 0.0, ..whole }, &paper), whole);
            painter.mark(safe, false);
            let fitted = painter.typesetter.fit(&paragraph);
            painter.item(&Item::Text(paragraph, fitted));
            Ok(())
        };
        self.faces.paint(Scale::NONE, paint).unwrap_or_default()
    }

    fn subject(&self) -> String {
        match self.side {
            Side::Front => self.entry.key(),
            Side::Back => format!("the back of {}", self.entry.key()),
        }
    }

    fn canvas(&self) -> Arc<Canvas> {
        Arc::new(Canvas {
            game: Arc::clone(&self.faces.game),
            fonts: Arc::clone(&self.faces.fonts),
            font: self.looks.font().into(),
            framing: self.looks.framing(),
            seed: self.seed.clone(),
            work: Mutex::new(Some((self.faces.typesetter(), Vec::new()))),
        })
    }

    fn context(&self, canvas: &Arc<Canvas>, goal: Goal) -> Value {
        let theme = match goal {
            Goal::Draw(Theme::Light) | Goal::Check(Theme::Light) => "light",
            Goal::Draw(Theme::Full) | Goal::Check(Theme::Full) => "full",
        };
        let [width, height] =
            [self.size.0, self.size.1].map(|side| (f64::from(side) * 100.0).round() / 100.0);
        let shared = [
            ("card", context! { width, height, bleed => BLEED, safe => SAFE }),
            ("game", self.faces.game_view.clone()),
            ("theme", Value::from(theme)),
            (Canvas::NAME, Value::from_dyn_object(Arc::clone(canvas))),
        ];
        Value::from_pairs(self.values.iter().cloned().chain(shared))
    }
}
