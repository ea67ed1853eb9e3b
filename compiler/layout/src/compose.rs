//! Puts a face together from what its template has made, components included: first inspects
//! it, then draws it.

use std::cell::{Cell, OnceCell};

use cardc_syntax::diagnostic::{Code, Diagnostic, Span};
use minijinja::OutputSpan;
use resvg::usvg::roxmltree::Node;

use super::assets::{AssetError, join, parent};
use super::draw::Painter;
use super::findings::Inspector;
use super::item::Item;
use super::job::{Goal, Job};
use super::layer::{Layer, Rect, Vector};
use super::split::{self, Outline, Piece, Scale};
use super::stamp;
use super::svg::{Drawing, Embed, Flaw};
use super::template::Rendering;
use super::text::Typesetter;

type Refusal = Box<Diagnostic>;

/// One file's part in a face.
pub struct Part<'a> {
    job: &'a Job<'a>,
    goal: Goal,
    rendering: &'a Rendering,
    /// What wrote each byte of the SVG. It takes a second rendering, so only a fault asks.
    origins: OnceCell<Vec<OutputSpan>>,
}

impl<'a> Part<'a> {
    pub fn new(job: &'a Job<'a>, goal: Goal, rendering: &'a Rendering) -> Self {
        Self { job, goal, rendering, origins: OnceCell::new() }
    }

    /// The layers of a face of which this is the outermost part. A check makes none.
    pub fn compose(&self, found: &mut Vec<Diagnostic>) -> Result<Vec<Layer>, Refusal> {
        let (faces, file) = (self.job.faces, &self.rendering.file);
        let drawing = self.drawing()?;
        let scale = Scale::of(&drawing, self.job.size).map_err(|flaw| self.refuse(flaw))?;
        let outline = Outline::of(&drawing).map_err(|flaw| self.refuse(flaw))?;
        faces.typesetters.with(|typesetter| self.inspect(&outline, scale, typesetter, found))?;
        if matches!(self.goal, Goal::Check(_)) {
            return Ok(Vec::new());
        }
        let drawn =
            faces.paint(&self.job.seed, |painter| self.draw(&drawing, None, scale, painter));
        Ok(drawn.map_err(|fault| {
            faces.assets.report(&fault, "template", file, faces.engine.start(file))
        })?)
    }

    /// Where the picture at `path` goes, in card coordinates.
    pub fn window_of(&self, path: &str) -> Option<Rect> {
        fn search(rendering: &Rendering, path: &str, scale: Scale) -> Option<Rect> {
            rendering.items.iter().find_map(|item| match item {
                Item::Art { path: shown, window, .. } if **shown == *path => {
                    Some(scale.rect(*window))
                }
                Item::Component(inner, at) => search(&inner.rendering, path, scale.moved(*at)),
                _ => None,
            })
        }
        search(self.rendering, path, Scale::of(&self.drawing().ok()?, self.job.size).ok()?)
    }

    fn drawing(&self) -> Result<Drawing<'a>, Refusal> {
        Drawing::parse(self.rendering.svg.trim_start()).map_err(|flaw| self.refuse(flaw))
    }

    fn inspect(
        &self,
        outline: &Outline,
        scale: Scale,
        typesetter: &mut Typesetter,
        found: &mut Vec<Diagnostic>,
    ) -> Result<(), Refusal> {
        self.check_links(outline)?;
        for &(number, at) in &outline.items {
            match self.rendering.items.get(number) {
                Some(Item::Component(component, origin)) => {
                    let inner = Part::new(self.job, self.goal, &component.rendering);
                    let outline = match component.outline.get() {
                        Some(known) => known,
                        None => {
                            let read = Outline::of(&inner.drawing()?);
                            let read = read.map_err(|flaw| inner.refuse(flaw))?;
                            component.outline.get_or_init(|| read)
                        }
                    };
                    inner.inspect(outline, scale.moved(*origin), typesetter, found)?;
                }
                Some(item) => {
                    let (job, call) = (self.job, &|| self.trace(at));
                    Inspector { job, scale, call }.item(item, typesetter, found);
                }
                None => {}
            }
        }
        Ok(())
    }

    /// Refuses an `<image>` whose file cannot be used.
    fn check_links(&self, outline: &Outline) -> Result<(), Refusal> {
        let assets = &self.job.faces.assets;
        for (href, at) in &outline.links {
            if let Err(fault) = assets.picture(&self.linked(href)) {
                let refusal = assets.report(&fault, "picture", href, self.trace(*at));
                return Err(Box::new(refusal.label(format!("on {}", self.job.subject()))));
            }
        }
        Ok(())
    }

    /// Draws what has passed inspection. Its shapes show within `view`, or else on all the card.
    fn draw(
        &self,
        drawing: &Drawing,
        view: Option<Rect>,
        scale: Scale,
        painter: &mut Painter,
    ) -> Result<(), AssetError> {
        let area = view.map_or_else(|| split::whole(self.job.size), |view| scale.rect(view));
        let view = view.unwrap_or_else(|| scale.view_of(area));
        for piece in split::pieces(drawing).unwrap_or_default() {
            match piece {
                Piece::Shapes(shapes) => {
                    painter.layers.push(self.shapes(drawing, &shapes, view, area)?)
                }
                Piece::Item(number, _) => match self.rendering.items.get(number) {
                    Some(Item::Component(component, origin)) => {
                        let inner = Part::new(self.job, self.goal, &component.rendering);
                        if let Ok(drawing) = inner.drawing() {
                            inner.draw(
                                &drawing,
                                drawing.view_box(),
                                scale.moved(*origin),
                                painter,
                            )?;
                        }
                    }
                    Some(item) => painter.item(item, scale),
                    None => {}
                },
            }
        }
        Ok(())
    }

    fn shapes(
        &self,
        drawing: &Drawing,
        shapes: &[Node],
        view: Rect,
        area: Rect,
    ) -> Result<Layer, AssetError> {
        let faces = self.job.faces;
        let picture = |href: &str| faces.assets.picture(&self.linked(href));
        let write = |embed: Embed| split::document(drawing, shapes, (view, area), embed);
        let has_pictures = Cell::new(false);
        let outline = write(&|href| {
            has_pictures.set(true);
            Ok(stamp::hex(picture(href)?.key))
        })?;
        let (key, svg) = if has_pictures.get() {
            let embedded = || write(&|href| picture(href)?.embedded(&faces.assets));
            faces.shelf.document(&outline, embedded)?
        } else {
            (stamp::key(outline.as_bytes()), outline.into())
        };
        Ok(Layer::Vector(Vector { key, svg, path: Some(self.rendering.file.clone()), area }))
    }

    /// An `<image>` is beside its template, as editors have it, or else named as art is.
    fn linked(&self, href: &str) -> String {
        let beside = join(parent(&self.rendering.file), href);
        match self.job.faces.assets.picture(&beside) {
            Err(AssetError::Missing) => join("", href),
            Ok(_) | Err(_) => beside,
        }
    }

    fn refuse(&self, flaw: Flaw) -> Refusal {
        let message = format!("the template cannot draw {}: {}", self.job.subject(), flaw.message);
        let code = if flaw.is_limit { Code::Limit } else { Code::Template };
        Box::new(Diagnostic::new(code, self.trace(flaw.at), message).help(flaw.cure))
    }

    /// What wrote a byte of the drawing.
    fn trace(&self, at: usize) -> Span {
        let Rendering { file, svg, .. } = self.rendering;
        let origins = self.origins.get_or_init(|| self.job.origins(self.rendering, self.goal));
        self.job.faces.engine.trace(file, origins, at + svg.len() - svg.trim_start().len())
    }
}
