//! An element's style and transform, from its attributes and the document's style sheets.

use kurbo::Affine;
use resvg::usvg::roxmltree::Node;
use simplecss::{AttributeOperator, DeclarationTokenizer, PseudoClass, StyleSheet};

pub struct Styles<'a>(StyleSheet<'a>);

struct Element<'a, 'input>(Node<'a, 'input>);

impl<'a> Styles<'a> {
    pub fn of(root: Node<'a, '_>) -> Self {
        let mut sheet = StyleSheet::new();
        sheets(root).for_each(|text| sheet.parse_more(text));
        Self(sheet)
    }

    /// A property that the element itself sets.
    pub fn own(&self, node: Node<'a, '_>, name: &str) -> Option<&'a str> {
        let inline = DeclarationTokenizer::from(node.attribute("style").unwrap_or_default());
        let rules = self
            .0
            .rules
            .iter()
            .filter(|rule| node.is_element() && rule.selector.matches(&Element(node)));
        let all = rules.flat_map(|rule| rule.declarations.iter().copied()).chain(inline);
        all.filter(|it| it.name == name).last().map(|it| it.value).or(node.attribute(name))
    }

    /// A property that it sets or inherits.
    pub fn inherited(&self, node: Node<'a, '_>, name: &str) -> Option<&'a str> {
        node.ancestors().find_map(|it| self.own(it, name).filter(|value| *value != "inherit"))
    }

    /// Whether it sets a property to anything but these values.
    pub fn differs(&self, node: Node<'a, '_>, name: &str, usual: &[&str]) -> bool {
        self.own(node, name).is_some_and(|value| !usual.contains(&value.trim()))
    }

    pub fn blends(&self, node: Node<'a, '_>) -> bool {
        self.differs(node, "mix-blend-mode", &["normal"])
    }

    /// Whether what it holds is drawn apart, and then changed as a whole.
    pub fn has_effects(&self, node: Node<'a, '_>) -> bool {
        ["clip-path", "mask", "filter"].iter().any(|name| self.differs(node, name, &["none"]))
            || self.differs(node, "opacity", &["1", "1.0", "100%"])
            || self.differs(node, "isolation", &["auto"])
            || self.blends(node)
    }
}

/// The text of each style sheet.
pub fn sheets<'a>(root: Node<'a, '_>) -> impl Iterator<Item = &'a str> {
    let styles = root.descendants().filter(|node| node.tag_name().name() == "style");
    styles.flat_map(|style| style.children()).filter_map(|text| text.text())
}

pub fn own_transform(node: Node) -> Affine {
    let parsed = node.attribute("transform").and_then(|it| it.parse::<svgtypes::Transform>().ok());
    parsed.map_or(Affine::IDENTITY, |it| Affine::new([it.a, it.b, it.c, it.d, it.e, it.f]))
}

/// From a node's own coordinates to those of the document.
pub fn transform(node: Node) -> Affine {
    node.ancestors().fold(Affine::IDENTITY, |inner, it| own_transform(it) * inner)
}

/// By how much a transform enlarges.
pub fn zoom(transform: Affine) -> f32 {
    transform.determinant().abs().sqrt() as f32
}

impl simplecss::Element for Element<'_, '_> {
    fn parent_element(&self) -> Option<Self> {
        self.0.parent_element().map(Self)
    }

    fn prev_sibling_element(&self) -> Option<Self> {
        self.0.prev_sibling_element().map(Self)
    }

    fn has_local_name(&self, name: &str) -> bool {
        self.0.tag_name().name() == name
    }

    fn attribute_matches(&self, name: &str, operator: AttributeOperator) -> bool {
        self.0.attribute(name).is_some_and(|value| operator.matches(value))
    }

    fn pseudo_class_matches(&self, class: PseudoClass) -> bool {
        matches!(class, PseudoClass::FirstChild) && self.prev_sibling_element().is_none()
    }
}
