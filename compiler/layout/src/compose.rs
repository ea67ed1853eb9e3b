//! Puts a face together from what its template has made, components included: first inspects
//! it, then draws it.

use std::cell::{Cell, OnceCell};

use cardc_syntax::diagnostic::{Code, Diagnostic, Span};
use kurbo::Affine;
use minijinja::OutputSpan;
use resvg::usvg::roxmltree::Node;

use crate::asset_error::AssetError;
use crate::draw::LayerBuilder;
use crate::findings::Inspector;
use crate::hash;
use crate::inline::Inliner;
use crate::input::{FaceInput, Mode};
use crate::layer::{Layer, Rect, Vector};
use crate::paths::{join, parent};
use crate::split::{self, Call, Image, Scale, SvgPart, SvgSummary};
use crate::svg::{self, Embed, SvgDocument, SvgError, style};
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
            .with(|typesetter| self.inspect(&summary, scale.affine(), typesetter, found))?;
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
        self.search(path, Scale::of(&self.document().ok()?, self.input.size).ok()?.affine())
    }

    fn search(&self, path: &str, to_card: Affine) -> Option<Rect> {
        SvgSummary::of(&self.document().ok()?).ok()?.calls.iter().find_map(|call| {
            let to_card = to_card * call.transform;
            match self.rendering.items.get(call.number)? {
                Item::Art { path: shown, window, .. } if **shown == *path => {
                    Some(Scale::by(style::zoom(to_card)).rect(*window))
                }
                Item::Component(inner, _) => {
                    Composer::new(self.input, self.mode, &inner.rendering).search(path, to_card)
                }
                _ => None,
            }
        })
    }

    fn document(&self) -> Result<SvgDocument<'a>, Box<Diagnostic>> {
        SvgDocument::parse(self.rendering.svg.trim_start()).map_err(|error| self.report(error))
    }

    fn inspect(
        &self,
        summary: &SvgSummary,
        to_card: Affine,
        typesetter: &mut Typesetter,
        found: &mut Vec<Diagnostic>,
    ) -> Result<(), Box<Diagnostic>> {
        self.check_images(summary, to_card, found)?;
        for &Call { number, at, transform } in &summary.calls {
            let to_card = to_card * transform;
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
                    let to_card = to_card * Scale::NONE.moved(*origin).affine();
                    inner.inspect(summary, to_card, typesetter, found)?;
                }
                Some(item) => {
                    let (input, call) = (self.input, &|| self.trace(at));
                    Inspector { input, to_card, call }.item(item, typesetter, found);
                }
                None => {}
            }
        }
        Ok(())
    }

    /// Refuses an `<image>` whose file cannot be used, and reports one that would print soft.
    fn check_images(
        &self,
        summary: &SvgSummary,
        to_card: Affine,
        found: &mut Vec<Diagnostic>,
    ) -> Result<(), Box<Diagnostic>> {
        let (input, assets) = (self.input, &self.input.resources.assets);
        for Image { link, at, size, pixels } in &summary.images {
            let picture = link.as_ref().map(|href| {
                assets.picture(&self.linked(href)).map_err(|error| {
                    let error = assets.report(&error, "picture", href, self.trace(*at));
                    Box::new(error.label(format!("on {}", input.subject())))
                })
            });
            let linked = picture.transpose()?.filter(|it| it.svg.is_none());
            let pixels = pixels.or(linked.map(|it| (it.width, it.height)));
            if let Some((pixels, size)) = pixels.zip(*size) {
                let name =
                    link.as_ref().map_or("an embedded picture".into(), |it| format!("`{it}`"));
                let density = (pixels.0 / size.0).max(pixels.1 / size.1) / style::zoom(to_card);
                let inspector = Inspector { input, to_card, call: &|| self.trace(*at) };
                found.extend(inspector.low_resolution(&name, pixels, density, inspector.call));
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
        for part in split::parts(document) {
            match part {
                SvgPart::Shapes(shapes) => {
                    let mut vector = self.shapes(document, &shapes, view, area)?;
                    if svg::has_marker(&vector.svg) {
                        vector = self.with_items(vector, document, scale, builder);
                        let is_text = |node: Node| match svg::item_of(node) {
                            Some(at) => {
                                matches!(self.rendering.items.get(at), Some(Item::Text(..)))
                            }
                            None => !node.is_element() || node.tag_name().name() == "g",
                        };
                        vector.is_lettering =
                            shapes.iter().flat_map(Node::descendants).all(is_text);
                    }
                    builder.layers.push(Layer::Vector(vector));
                }
                SvgPart::Item(number, transform) => {
                    self.item(number, scale.within(transform), builder)?
                }
            }
        }
        Ok(())
    }

    fn item(
        &self,
        number: usize,
        scale: Scale,
        builder: &mut LayerBuilder,
    ) -> Result<(), AssetError> {
        match self.rendering.items.get(number) {
            Some(Item::Component(component, origin)) => {
                let inner = Composer::new(self.input, self.mode, &component.rendering);
                if let Ok(document) = inner.document() {
                    inner.draw(&document, document.view_box(), scale.moved(*origin), builder)?;
                }
            }
            Some(item) => builder.item(item, scale),
            None => {}
        }
        Ok(())
    }

    /// Draws the calls of a layer into its SVG. Each is laid out at the size that it has on the card.
    fn with_items(
        &self,
        vector: Vector,
        document: &SvgDocument,
        scale: Scale,
        builder: &mut LayerBuilder,
    ) -> Vector {
        let calls = SvgSummary::of(document).map(|it| it.calls).unwrap_or_default();
        let (below, mut inliner) = (std::mem::take(&mut builder.layers), Inliner::default());
        let svg = svg::fill_markers(&vector.svg, |number| {
            let call = calls.iter().find(|call| call.number == number);
            let zoom = scale.factor * call.map_or(1.0, |call| style::zoom(call.transform));
            // Inspection has refused any picture that could make this fail.
            let _ = self.item(number, Scale::by(zoom), builder);
            inliner.svg(std::mem::take(&mut builder.layers), zoom)
        });
        builder.layers = below;
        Vector {
            key: hash::key(svg.as_bytes()),
            svg: svg.into(),
            pictures: inliner.pictures,
            ..vector
        }
    }

    fn shapes(
        &self,
        document: &SvgDocument,
        shapes: &[Node],
        view: Rect,
        area: Rect,
    ) -> Result<Vector, AssetError> {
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
        let path = Some(self.rendering.file.clone());
        Ok(Vector { key, svg, path, area, pictures: Vec::new(), is_lettering: false })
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
