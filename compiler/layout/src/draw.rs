//! Turns placed items into layers. What would print wrongly is marked in red, never left out.

use std::sync::Arc;

use cardc_content::declare::Fit;
use cardc_model::Game;
use cardc_syntax::source::Icon;

use super::asset_error::AssetError;
use super::assets::Assets;
use super::color::Color;
use super::layer::{Art, Layer, Rect, Vector};
use super::picture::{Framing, PictureInfo};
use super::split::Scale;
use super::svg;
use super::template::Item;
use super::text::{Fitted, PlacedText, TextBox, Typesetter};

const ICON_FRAMING: Framing = Framing { fit: Fit::Contain, focus: [0.5, 0.5], radius: 0.0 };

pub struct LayerBuilder<'a> {
    pub game: &'a Game,
    pub assets: &'a Assets,
    pub typesetter: &'a mut Typesetter,
    /// What seeds a figure that has no seed of its own.
    pub seed: &'a str,
    pub layers: Vec<Layer>,
}

impl LayerBuilder<'_> {
    pub fn item(&mut self, item: &Item, scale: Scale) {
        match item {
            Item::Text(text_box, fitted) => {
                let fitted = fitted.get_or_init(|| self.typesetter.fit(text_box));
                self.text(text_box, fitted, scale);
            }
            Item::Art { path, window, framing } => {
                let framing = Framing { radius: framing.radius * scale.factor, ..*framing };
                let window = scale.rect(*window);
                match self.assets.picture(path) {
                    Ok(picture) => self.picture(&picture, window, framing, Color::BLACK),
                    Err(_) => self.mark(window, true),
                }
            }
            Item::Figure(figure, area) => {
                let area = scale.rect(*area);
                self.vector(figure.draw(self.seed, area.width, area.height), area);
            }
            Item::Icon { name, area, color } => self.icon(name, scale.rect(*area), *color),
            // Its caller draws the items that it holds.
            Item::Component(..) => {}
        }
    }

    pub fn vector(&mut self, svg: String, area: Rect) {
        self.vector_from(None, svg, area);
    }

    fn vector_from(&mut self, path: Option<&str>, svg: String, area: Rect) {
        self.layers.push(Layer::Vector(Vector {
            path: path.map(str::to_owned),
            ..Vector::new(svg, area)
        }));
    }

    /// Text as shapes, if there are any.
    fn lettering(&mut self, shapes: &str, area: Rect) {
        if !shapes.is_empty() {
            self.vector(svg::document(area, shapes), area);
            if let Some(Layer::Vector(vector)) = self.layers.last_mut() {
                vector.is_lettering = true;
            }
        }
    }

    /// A red box round `area`, crossed out if it stands for something absent.
    pub fn mark(&mut self, area: Rect, is_crossed: bool) {
        let (width, height) = (area.width.max(8.0), area.height.max(8.0));
        let stroke = (width.min(height) / 6.0).min(8.0);
        let cross = if is_crossed {
            format!("L{width} {height}M{width} 0 0 {height}")
        } else {
            String::new()
        };
        let shape = format!(
            r#"<path d="M0 0H{width}V{height}H0Z{cross}" fill="{0}" fill-opacity=".12" stroke="{0}" stroke-width="{stroke}"/>"#,
            Color::ERROR_MARK
        );
        self.vector(
            svg::document(Rect { x: 0.0, y: 0.0, width, height }, &shape),
            Rect { width, height, ..area },
        );
    }

    pub fn text(&mut self, text_box: &TextBox, fitted: &Fitted, scale: Scale) {
        // Text that overflows is marked, and shrinks past its floor so that none of it is lost.
        let whole = TextBox {
            size: fitted.size,
            min_size: fitted.size / 4.0,
            max_lines: None,
            ..text_box.clone()
        };
        let overflows = !fitted.fits;
        let fitted = if overflows { self.typesetter.fit(&whole) } else { *fitted };
        let mut placed = self.typesetter.place(text_box, &fitted, scale);
        let (lettering, mut bounds) = (&text_box.lettering, scale.rect(fitted.bounds));
        if let Some(curve) = &lettering.curve {
            bounds = curve.bend(&mut placed, text_box.baseline(&fitted), scale);
        }
        let area = bounds.grown((fitted.size + lettering.reach()) * scale.factor);
        self.lettering(&lettering.below(&placed, scale.factor, area), area);
        let PlacedText { runs, icons, shapes, gaps } = placed;
        match self.layers.last_mut() {
            Some(Layer::Text(earlier)) => earlier.extend(runs),
            _ if runs.is_empty() => {}
            _ => self.layers.push(Layer::Text(runs)),
        }
        let mut outlines = String::new();
        shapes.iter().for_each(|shape| shape.write(&mut outlines));
        self.lettering(&outlines, area);
        icons.into_iter().for_each(|(name, area, color)| self.icon(&name, area, color));
        gaps.into_iter().for_each(|gap| self.mark(gap, true));
        if overflows {
            let area = scale.rect(text_box.area);
            self.mark(Rect { height: area.height.max(24.0), ..area }.grown(6.0), false);
        }
    }

    fn icon(&mut self, name: &str, area: Rect, color: Color) {
        let picture = match self.game.icons.get(name) {
            Some(Icon::Shipped(svg)) => {
                PictureInfo::vector(name, svg.as_bytes(), &|_| Err(AssetError::Missing))
                    .map(Arc::new)
            }
            Some(Icon::File(path)) => self.assets.picture(path),
            None => Err(AssetError::Missing),
        };
        match picture {
            Ok(picture) => self.picture(&picture, area, ICON_FRAMING, color),
            Err(_) => self.mark(area, true),
        }
    }

    /// `color` is what an SVG's `currentColor` stands for.
    fn picture(&mut self, picture: &PictureInfo, window: Rect, framing: Framing, color: Color) {
        let (crop, area) = picture.frame(window, framing);
        let Some(drawing) = &picture.svg else {
            let (key, path, radius) = (picture.key, picture.path.clone(), framing.radius);
            return self.layers.push(Layer::Art(Art { key, path, crop, area, radius }));
        };
        let (x, y) = (crop.x * picture.width, crop.y * picture.height);
        let (width, height) = (crop.width * picture.width, crop.height * picture.height);
        let body = match framing.radius * width / area.width {
            radius if radius > 0.0 => format!(
                r#"<clipPath id="cardc-window"><rect x="{x}" y="{y}" width="{width}" height="{height}" rx="{radius}"/></clipPath><g color="{color}" clip-path="url(#cardc-window)">{drawing}</g>"#
            ),
            _ => format!(r#"<g color="{color}">{drawing}</g>"#),
        };
        self.vector_from(
            Some(&picture.path),
            svg::document(Rect { x, y, width, height }, &body),
            area,
        );
    }
}
