//! Lays out one side of one card: runs its template, and composes what comes out.

use std::sync::Arc;

use cardc_syntax::diagnostic::Diagnostic;

use crate::color::Color;
use crate::compose::Composer;
use crate::draw::LayerBuilder;
use crate::input::{FaceInput, Mode};
use crate::layer::{Face, Layer, Rect, SAFE, Theme};
use crate::split::{self, Scale};
use crate::svg;
use crate::text::{RichText, TEXT_FONT, TextBox, TextPiece};

impl FaceInput<'_> {
    /// What would print wrongly, in either theme.
    pub fn check(&self) -> Vec<Diagnostic> {
        let (_, found) = self.run(Mode::Check(Theme::Full));
        // It runs whatever was found, because the cache has to learn which pictures it shows.
        let light = self.template.filter(|template| template.may_differ_by_theme);
        let light = light.map(|_| self.run(Mode::Check(Theme::Light)).1);
        light.filter(|_| found.is_empty()).unwrap_or(found)
    }

    /// The face, if [`check`](Self::check) would find nothing.
    pub fn draw_if_clean(&self, theme: Theme) -> Option<Face> {
        let (face, found) = self.run(Mode::Draw(theme));
        let other = if theme == Theme::Full { Theme::Light } else { Theme::Full };
        let may_differ = self.template.is_some_and(|template| template.may_differ_by_theme);
        let is_clean =
            found.is_empty() && (!may_differ || self.run(Mode::Check(other)).1.is_empty());
        is_clean.then_some(face)
    }

    pub fn run(&self, mode: Mode) -> (Face, Vec<Diagnostic>) {
        let mut found = Vec::new();
        let layers = match self
            .template
            .map(|template| self.lay_out(template.file(self.side), mode, &mut found))
        {
            Some(Ok(layers)) => layers,
            Some(Err(failure)) => {
                let layers = self.failed(&failure.message, mode);
                found.push(*failure);
                layers
            }
            None => {
                self.failed(&format!("the template of {} cannot be read", self.subject()), mode)
            }
        };
        found.dedup();
        let found = found.into_iter().map(|finding| finding.about(self.entry.key())).collect();
        (Face { width: self.size.0, height: self.size.1, layers }, found)
    }

    /// Where the template puts the picture at `path`.
    pub fn window_of(&self, path: &str) -> Option<Rect> {
        let mode = Mode::Check(Theme::Full);
        let rendering = self.render(self.template?.file(self.side), mode).ok()?;
        Composer::new(self, mode, &rendering).window_of(path)
    }

    fn lay_out(
        &self,
        file: &str,
        mode: Mode,
        found: &mut Vec<Diagnostic>,
    ) -> Result<Vec<Layer>, Box<Diagnostic>> {
        let rendering = self.render(file, mode);
        let rendering = rendering
            .map_err(|error| self.resources.engine.report(file, &error, &self.subject()))?;
        Composer::new(self, mode, &rendering).compose(found)
    }

    /// A face that says why there is none, for a game that lets the error pass.
    fn failed(&self, why: &str, mode: Mode) -> Vec<Layer> {
        if matches!(mode, Mode::Check(_)) {
            return Vec::new();
        }
        let safe = Rect { x: 0.0, y: 0.0, width: self.size.0, height: self.size.1 }.grown(-SAFE);
        let rich = Arc::new(RichText(vec![TextPiece::plain(why)]));
        let text_box = TextBox {
            min_size: 12.0,
            color: Color::ERROR_MARK,
            ..TextBox::new(rich, TEXT_FONT.into(), safe.grown(-SAFE), 36.0)
        };
        let build = |builder: &mut LayerBuilder| {
            let whole = split::whole(self.size);
            let paper = format!(
                r#"<rect width="{}" height="{}" fill="white"/>"#,
                whole.width, whole.height
            );
            builder.vector(svg::document(Rect { x: 0.0, y: 0.0, ..whole }, &paper), whole);
            builder.mark(safe, false);
            let fitted = builder.typesetter.fit(&text_box);
            builder.text(&text_box, &fitted, Scale::NONE);
            Ok(())
        };
        self.resources.layers("", build).unwrap_or_default()
    }
}
