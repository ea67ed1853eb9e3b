//! Puts a face together from what its template has made, components included: first inspects
//! it, then draws it.

use std::cell::{Cell, OnceCell};

use cardc_syntax::diagnostic::{Code, Diagnostic, Span};
use minijinja::OutputSpan;
use resvg::usvg::roxmltree::Node;

use crate::asset_error::AssetError;
use crate::draw::LayerBuilder;
use crate::findings::Inspector;
use crate::hash;
use crate::input::{FaceInput, Mode};
use crate::layer::{Layer, Rect, Vector};
use crate::paths::{join, parent};
use crate::split::{self, Scale, SvgPart, SvgSummary};
use crate::svg::{Embed, SvgDocument, SvgError};
use crate::template::{Item, Rendering};
use crate::text::Typesetter;

/// Composes the output of one file: the face's template, or a component in it.
pub struct Composer<'a> {
    input: &'a FaceInput<'a>,
    mode: Mode,
    rendering: &'a Rendering,
    /// What wrote each byte of the SVG. It takes a second rendering, so only a finding asks.
    origins: OnceCell<Vec<OutputSpan>>,
}

impl<'a> Composer<'a> {
    pub fn new(input: &'a FaceInput<'a>, mode: Mode, rendering: &'a Rendering) -> Self {
        Self { input, mode, rendering, origins: OnceCell::new() }
    }

    /// The layers of a face whose template this is. A check makes none.
    pub fn compose(&self, found: &mut Vec<Diagnostic>) -> Result<Vec<Layer>, Box<Diagnostic>> {
        let (resources, file) = (self.input.resources, &self.rendering.file);
        let document = self.document()?;
        let scale = Scale::of(&document, self.input.size).map_err(|error| self.report(error))?;
        let summary = SvgSummary::of(&document).map_err(|error| self.report(error))?;
        resources
            .typesetters
            .with(|typesetter| self.inspect(&summary, scale, typesetter, found))?;
        if matches!(self.mode, Mode::Check(_)) {
            return Ok(Vec::new());
        }
        let drawn = resources
            .layers(&self.input.seed, |builder| self.draw(&document, None, scale, builder));
        Ok(drawn.map_err(|error| {
            resources.assets.report(&error, "template", file, resources.engine.start(file))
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
        search(self.rendering, path, Scale::of(&self.document().ok()?, self.input.size).ok()?)
    }

    fn document(&self) -> Result<SvgDocument<'a>, Box<Diagnostic>> {
        SvgDocument::parse(self.rendering.svg.trim_start()).map_err(|error| self.report(error))
    }

    fn inspect(
        &self,
        summary: &SvgSummary,
        scale: Scale,
        typesetter: &mut Typesetter,
        found: &mut Vec<Diagnostic>,
    ) -> Result<(), Box<Diagnostic>> {
        self.check_links(summary)?;
        for &(number, at) in &summary.items {
            match self.rendering.items.get(number) {
                Some(Item::Component(component, origin)) => {
                    let inner = Composer::new(self.input, self.mode, &component.rendering);
                    let summary = match component.summary.get() {
                        Some(known) => known,
                        None => {
                            let read = SvgSummary::of(&inner.document()?);
                            let read = read.map_err(|error| inner.report(error))?;
                            component.summary.get_or_init(|| read)
                        }
                    };
                    inner.inspect(summary, scale.moved(*origin), typesetter, found)?;
                }
                Some(item) => {
                    let (input, call) = (self.input, &|| self.trace(at));
                    Inspector { input, scale, call }.item(item, typesetter, found);
                }
                None => {}
            }
        }
        Ok(())
    }

    /// Refuses an `<image>` whose file cannot be used.
    fn check_links(&self, summary: &SvgSummary) -> Result<(), Box<Diagnostic>> {
        let assets = &self.input.resources.assets;
        for (href, at) in &summary.links {
            if let Err(error) = assets.picture(&self.linked(href)) {
                let error = assets.report(&error, "picture", href, self.trace(*at));
                return Err(Box::new(error.label(format!("on {}", self.input.subject()))));
            }
        }
        Ok(())
    }

    /// Draws what has passed inspection. Its shapes show within `view`, or else on all the card.
    fn draw(
        &self,
        document: &SvgDocument,
        view: Option<Rect>,
        scale: Scale,
        builder: &mut LayerBuilder,
    ) -> Result<(), AssetError> {
        let area = view.map_or_else(|| split::whole(self.input.size), |view| scale.rect(view));
        let view = view.unwrap_or_else(|| scale.view_of(area));
        for part in split::parts(document).unwrap_or_default() {
            match part {
                SvgPart::Shapes(shapes) => {
                    builder.layers.push(self.shapes(document, &shapes, view, area)?)
                }
                SvgPart::Item(number, _) => match self.rendering.items.get(number) {
                    Some(Item::Component(component, origin)) => {
                        let inner = Composer::new(self.input, self.mode, &component.rendering);
                        if let Ok(document) = inner.document() {
                            inner.draw(
                                &document,
                                document.view_box(),
                                scale.moved(*origin),
                                builder,
                            )?;
                        }
                    }
                    Some(item) => builder.item(item, scale),
                    None => {}
                },
            }
        }
        Ok(())
    }

    fn shapes(
        &self,
        document: &SvgDocument,
        shapes: &[Node],
        view: Rect,
        area: Rect,
    ) -> Result<Layer, AssetError> {
        let resources = self.input.resources;
        let picture = |href: &str| resources.assets.picture(&self.linked(href));
        let write = |embed: Embed| split::document(document, shapes, (view, area), embed);
        let has_pictures = Cell::new(false);
        let with_keys = write(&|href| {
            has_pictures.set(true);
            Ok(hash::hex(picture(href)?.key))
        })?;
        let (key, svg) = if has_pictures.get() {
            let embedded = || write(&|href| resources.assets.embedded(&*picture(href)?));
            resources.document_with_pictures(&with_keys, embedded)?
        } else {
            (hash::key(with_keys.as_bytes()), with_keys.into())
        };
        Ok(Layer::Vector(Vector { key, svg, path: Some(self.rendering.file.clone()), area }))
    }

    /// An `<image>` is beside its template, as editors have it, or else named as art is.
    fn linked(&self, href: &str) -> String {
        let beside = join(parent(&self.rendering.file), href);
        match self.input.resources.assets.picture(&beside) {
            Err(AssetError::Missing) => join("", href),
            Ok(_) | Err(_) => beside,
        }
    }

    fn report(&self, error: SvgError) -> Box<Diagnostic> {
        let message =
            format!("the template cannot draw {}: {}", self.input.subject(), error.message);
        let code = if error.is_limit { Code::Limit } else { Code::Template };
        Box::new(Diagnostic::new(code, self.trace(error.at), message).help(error.help))
    }

    /// What wrote a byte of the document.
    fn trace(&self, at: usize) -> Span {
        let Rendering { file, svg, .. } = self.rendering;
        let origins = self.origins.get_or_init(|| self.input.origins(self.rendering, self.mode));
        self.input.resources.engine.trace(file, origins, at + svg.len() - svg.trim_start().len())
    }
}
