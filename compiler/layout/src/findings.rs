//! Says what would print wrongly on a face that has been laid out.

use cardc_model::Value;
use cardc_syntax::diagnostic::{Code, Diagnostic, Span, wording};
use cardc_syntax::source::Icon;
use kurbo::Affine;

use super::input::FaceInput;
use super::layer::{Rect, SAFE, UNITS_PER_MM};
use super::look::unknown_icon;
use super::picture::Framing;
use super::split::Scale;
use super::svg::style::zoom;
use super::template::Item;
use super::text::{Fitted, SLACK, TextBox, Typesetter};

/// Art prints visibly soft below this many pixels an inch.
const LEAST_DPI: f32 = 200.0;

/// How much of a text a message quotes.
const QUOTED: usize = 32;

pub struct Inspector<'a> {
    pub input: &'a FaceInput<'a>,
    /// From the item's units.
    pub to_card: Affine,
    /// Finds the call that placed the item, for what is the template's doing.
    pub call: &'a dyn Fn() -> Span,
}

impl Inspector<'_> {
    pub fn item(&self, item: &Item, typesetter: &mut Typesetter, found: &mut Vec<Diagnostic>) {
        match item {
            Item::Text(text_box, fitted)
                if fitted.get().is_none() && self.has_room_to_spare(text_box, typesetter) => {}
            Item::Text(text_box, fitted) => {
                let fitted = fitted.get_or_init(|| typesetter.fit(text_box));
                if !fitted.fits {
                    found.push(self.overflow(text_box, fitted));
                } else if fitted.lines > 0 {
                    // Capitals and descenders leave a line's top and bottom blank.
                    let blank = fitted.size * (text_box.leading - 1.0).max(0.0) / 2.0;
                    let Rect { y, height, .. } = fitted.bounds;
                    let covered =
                        Rect { y: y + blank, height: height - 2.0 * blank, ..fitted.bounds };
                    let curve = text_box.lettering.curve.as_ref();
                    let places = curve
                        .map_or(vec![covered], |it| it.places(covered, text_box.baseline(fitted)));
                    found.extend(
                        places.into_iter().find_map(|it| self.unsafe_place(it, || quote(text_box))),
                    );
                }
                found.extend(fitted.missing.map(|letter| self.missing_glyph(text_box, letter)));
                let icons = text_box.rich.0.iter().filter(|piece| piece.icon);
                found.extend(icons.filter_map(|piece| self.icon(&piece.text)));
            }
            Item::Art { path, window, framing } => found.extend(self.art(path, *window, *framing)),
            Item::Icon { name, area, .. } => {
                found.extend(self.icon(name));
                found.extend(self.unsafe_place(*area, || format!("the icon `{name}`")));
            }
            Item::Figure(..) | Item::Component(..) => {}
        }
    }

    fn has_room_to_spare(&self, text_box: &TextBox, typesetter: &mut Typesetter) -> bool {
        let area = text_box.area;
        let overhang = area.width.max(area.height) * (SLACK * SLACK - 1.0);
        text_box.avoid.is_empty()
            && text_box.lettering.curve.is_none()
            && self.margin(area.grown(overhang)) >= SAFE
            && typesetter.surely_fits(text_box)
    }

    /// How far inside the trim an area is.
    fn margin(&self, area: Rect) -> f32 {
        let Rect { x, y, width, height } = area.under(self.to_card);
        if self.input.looks.is_round() {
            let radii = [self.input.size.0 / 2.0, self.input.size.1 / 2.0];
            let reach = |from: f32, length: f32, radius: f32| {
                (radius - from).max(from + length - radius) / radius
            };
            let share = reach(x, width, radii[0]).hypot(reach(y, height, radii[1]));
            return (1.0 - share) * radii[0].min(radii[1]);
        }
        x.min(y).min(self.input.size.0 - x - width).min(self.input.size.1 - y - height)
    }

    fn overflow(&self, text_box: &TextBox, fitted: &Fitted) -> Diagnostic {
        let whole = text_box.rich.to_string();
        let field = self.longest_field(|text| whole.contains(text.trim()));
        let what = match field {
            Some(("name", _)) if whole.len() < 2 * self.input.entry.name().len() => {
                "the name".to_owned()
            }
            Some(_) => "the text".to_owned(),
            None => quote(text_box),
        };
        let message = format!("{what} does not fit on {}", self.input.subject());
        let line = fitted.size * text_box.leading;
        let room = ((text_box.area.height / line + 0.01) as usize)
            .min(text_box.max_lines.unwrap_or(usize::MAX));
        let points = wording::number(
            f64::from((fitted.size * zoom(self.to_card) * 7.2 / 3.0).round()) / 10.0,
        );
        let label = match fitted.lines {
            lines if lines > room => {
                format!("{} at {points} pt, with room for {room}", wording::count(lines, "line"))
            }
            _ => format!("too large even at {points} pt"),
        };
        let help = match text_box.max_lines {
            Some(most) if most > 2 && fitted.lines > most => {
                "shorten it, or allow more lines: `max_lines` in the look"
            }
            _ => {
                "shorten it, or give it more room: a larger `size` in the look, or `show = false` on other fields"
            }
        };
        let span = field.map_or(self.input.entry.span, |(_, span)| span);
        Diagnostic::new(Code::TextOverflow, span, message).label(label).help(help)
    }

    fn missing_glyph(&self, text_box: &TextBox, letter: char) -> Diagnostic {
        let field = self
            .longest_field(|text| text.contains(letter) || text.to_uppercase().contains(letter));
        let font = &*text_box.typeface.font;
        let others = self
            .input
            .resources
            .shared
            .fonts
            .families
            .iter()
            .filter(|family| !family.eq_ignore_ascii_case(font));
        let code = u32::from(letter);
        let message = format!(
            "the font {font} has no `{letter}` (U+{code:04X}), which {} prints",
            self.input.subject()
        );
        Diagnostic::new(
            Code::MissingGlyph,
            field.map_or(self.input.entry.span, |(_, span)| span),
            message,
        )
        .label(format!("nor has {}", wording::list(others, "or")))
        .help("list a font that has it in game.toml: `[game] fonts = [\"fonts/NAME.ttf\"]`")
    }

    fn art(&self, path: &str, window: Rect, framing: Framing) -> Option<Diagnostic> {
        let entry = self.input.entry;
        let is_entrys = self.input.resources.art.find(entry) == Some(path);
        let span = || if is_entrys { entry.span_of("art") } else { (self.call)() };
        let picture = match self.input.resources.assets.picture(path) {
            Ok(picture) => picture,
            Err(error) => {
                return Some(
                    self.input
                        .resources
                        .assets
                        .report(&error, "art", path, span())
                        .label(format!("on {}", self.input.subject())),
                );
            }
        };
        if picture.lacks_color {
            let message = format!(
                "`{path}` paints with `currentColor`, which nothing sets, so that is black"
            );
            let doubt = Diagnostic::new(Code::MissingAsset, span(), message)
                .help("give its `<svg>` a `color`");
            return Some(Diagnostic { is_advisory: true, ..doubt });
        }
        let (crop, area) = picture.frame(Scale::by(zoom(self.to_card)).rect(window), framing);
        let (pixels, density) =
            ((picture.width, picture.height), picture.width * crop.width / area.width);
        picture
            .svg
            .is_none()
            .then(|| self.low_resolution(&format!("`{path}`"), pixels, density, &span))?
    }

    /// `density` is in pixels to the card coordinate.
    pub fn low_resolution(
        &self,
        name: &str,
        pixels: (f32, f32),
        density: f32,
        span: &dyn Fn() -> Span,
    ) -> Option<Diagnostic> {
        let dpi = density * UNITS_PER_MM * 25.4;
        (dpi.round() < LEAST_DPI).then(|| {
            let [width, height] = [pixels.0, pixels.1].map(|side| (side * 300.0 / dpi).round());
            let message = format!("{name} prints at {dpi:.0} dpi on {}", self.input.subject());
            Diagnostic::new(Code::LowResolution, span(), message)
                .label(format!("{} x {} pixels", pixels.0, pixels.1))
                .help(format!(
                    "art looks soft below {LEAST_DPI} dpi; {width} x {height} pixels would give 300"
                ))
        })
    }

    fn icon(&self, name: &str) -> Option<Diagnostic> {
        let error = match self.input.resources.game.icons.get(name) {
            Some(Icon::Shipped(_)) => return None,
            Some(Icon::File(path)) => self.input.resources.assets.report(
                &self.input.resources.assets.picture(path).err()?,
                "icon",
                path,
                (self.call)(),
            ),
            None => unknown_icon(&self.input.resources.game, name, (self.call)()),
        };
        Some(error.label(format!("on {}", self.input.subject())))
    }

    fn unsafe_place(&self, area: Rect, what: impl Fn() -> String) -> Option<Diagnostic> {
        let margin = self.margin(area);
        (margin < SAFE - 0.5).then(|| {
            let place = match margin / UNITS_PER_MM {
                inside if inside >= 0.0 => format!("is {inside:.1} mm from"),
                _ => "reaches past".to_owned(),
            };
            let message = format!("{} {place} the edge of {}", what(), self.input.subject());
            Diagnostic::new(Code::SafeZone, (self.call)(), message).help(format!(
                "a cut may drift by 3 mm: keep text and icons `card.safe` ({SAFE}) inside the edge"
            ))
        })
    }

    /// The name and place of the longest text of the entry or its parts that `matches`.
    fn longest_field(&self, matches: impl Fn(&str) -> bool) -> Option<(&str, Span)> {
        let mut best = None;
        for (name, field) in
            self.input.entry.with_parts().into_iter().flat_map(|part| part.fields.iter())
        {
            field.value.visit(&mut |value| {
                let text = match value {
                    Value::Text(text) => text.plain(),
                    Value::Rules(rules) => rules.text.plain(),
                    _ => value.text().unwrap_or_default().to_owned(),
                };
                if text.len() > best.map_or(0, |(length, _)| length) && matches(&text) {
                    best = Some((text.len(), (name.as_str(), field.span)));
                }
            });
        }
        best.map(|(_, field)| field)
    }
}

fn quote(text_box: &TextBox) -> String {
    let text = text_box.rich.to_string().replace('\n', " ");
    match text.char_indices().nth(QUOTED) {
        Some((end, _)) => format!("\"{}…\"", &text[..end]),
        None => format!("\"{text}\""),
    }
}
