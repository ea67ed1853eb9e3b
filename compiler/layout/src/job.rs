//! Lays out one side of one card: runs its template, and has what came out composed.

use std::sync::Arc;

use cardc_model::Entry;
use cardc_syntax::diagnostic::Diagnostic;
use minijinja::{OutputSpan, Value};

use super::color::Color;
use super::compose::Part;
use super::draw::Painter;
use super::faces::Faces;
use super::findings::SAFE;
use super::layer::{Face, Layer, Rect, Theme};
use super::look::Looks;
use super::split::{self, Scale};
use super::svg;
use super::template::{Canvas, Rendering, Side, Template};
use super::text::{Paragraph, Piece, Rich, TEXT_FONT};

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
    /// The template's `look`.
    pub look: Value,
    /// A map that holds the template's `entry` or `back`.
    pub given: Value,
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
        let goal = Goal::Check(Theme::Full);
        let rendering = self.render(self.template?.file(self.side), goal).ok()?;
        Part::new(self, goal, &rendering).window_of(path)
    }

    /// "card.jab", or "the back of card.jab".
    pub fn subject(&self) -> String {
        match self.side {
            Side::Front => self.entry.key(),
            Side::Back => format!("the back of {}", self.entry.key()),
        }
    }

    /// Runs a file again, to learn what wrote each part of its SVG.
    pub fn origins(&self, rendering: &Rendering, goal: Goal) -> Vec<OutputSpan> {
        let canvas = self.canvas(goal);
        let origins = self.faces.engine.origins(&rendering.file, canvas.scope(&rendering.given));
        self.faces.typesetters.give_back(canvas.finish().0);
        origins
    }

    fn render(&self, file: &str, goal: Goal) -> Result<Rendering, minijinja::Error> {
        let canvas = self.canvas(goal);
        let svg = self.faces.engine.render(file, canvas.scope(&self.given));
        let (typesetter, items) = canvas.finish();
        self.faces.typesetters.give_back(typesetter);
        Ok(Rendering { file: file.to_owned(), given: self.given.clone(), svg: svg?, items })
    }

    fn lay_out(
        &self,
        file: &str,
        goal: Goal,
        found: &mut Vec<Diagnostic>,
    ) -> Result<Vec<Layer>, Box<Diagnostic>> {
        let rendering = self.render(file, goal);
        let rendering =
            rendering.map_err(|error| self.faces.engine.report(file, &error, &self.subject()))?;
        Part::new(self, goal, &rendering).compose(found)
    }

    /// A face that says why there is none, for a game that lets the error pass.
    fn failed(&self, why: &str, goal: Goal) -> Vec<Layer> {
        if matches!(goal, Goal::Check(_)) {
            return Vec::new();
        }
        let safe = Rect { x: 0.0, y: 0.0, width: self.size.0, height: self.size.1 }.grown(-SAFE);
        let rich = Arc::new(Rich(vec![Piece::plain(why)]));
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
            painter.text(&paragraph, &fitted, Scale::NONE);
            Ok(())
        };
        self.faces.paint("", paint).unwrap_or_default()
    }

    fn canvas(&self, goal: Goal) -> Arc<Canvas> {
        let theme = match goal {
            Goal::Draw(Theme::Light) | Goal::Check(Theme::Light) => "light",
            Goal::Draw(Theme::Full) | Goal::Check(Theme::Full) => "full",
        };
        let faces = self.faces;
        let shared = vec![
            ("look", self.look.clone()),
            ("game", faces.views.game.clone()),
            ("card", faces.views.card(self.size)),
            ("theme", Value::from(theme)),
        ];
        let of_look = (self.looks.font(), self.looks.framing());
        Canvas::new(&faces.supplies, faces.typesetters.take(), of_look, shared)
    }
}
