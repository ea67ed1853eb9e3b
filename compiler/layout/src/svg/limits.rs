//! Refuses SVG that is small as text and huge, or endless, once its entities and references are
//! followed. The readers and renderers after this recurse, and have no limits of their own.

use std::collections::HashMap;

use resvg::usvg::roxmltree::{Node, NodeId};

use super::{SvgError, references, urls};

pub const MAX_ELEMENTS: u32 = 250_000;
const MAX_DEPTH: usize = 100;
const MAX_BYTES: u64 = 64 << 20;

const SIMPLIFY: &str = "simplify the drawing, or export it as a PNG";

pub fn too_many_elements(at: usize) -> SvgError {
    SvgError::limit(at, format!("it comes to more than {MAX_ELEMENTS} elements"), SIMPLIFY)
}

fn too_large(at: usize) -> SvgError {
    SvgError::limit(at, format!("it comes to more than {} MB", MAX_BYTES >> 20), SIMPLIFY)
}

fn too_deep(at: usize) -> SvgError {
    let message = format!("elements are nested more than {MAX_DEPTH} deep");
    SvgError::limit(at, message, "close each element, and ungroup some")
}

/// What has to be known before the text is read as XML.
pub fn check_text(text: &str) -> Result<(), SvgError> {
    check_entities(text)?;
    let tags = text.matches('<').count();
    if tags <= MAX_DEPTH {
        return Ok(());
    }
    if tags > 2 * MAX_ELEMENTS as usize {
        return Err(too_many_elements(0));
    }
    deepest_tag(text).map_or(Ok(()), |at| Err(too_deep(at)))
}

/// Illustrator names its namespaces and styles with entities, so plain ones have to pass.
fn check_entities(text: &str) -> Result<(), SvgError> {
    let mut uses = None;
    for (at, _) in text.match_indices("<!ENTITY") {
        let rest = text[at..].trim_start_matches(|letter| !matches!(letter, '"' | '\''));
        let Some(quote) = rest.chars().next() else { break };
        let value = rest[1..].split(quote).next().unwrap_or_default();
        if value.contains(['<', '&']) {
            let message = "an `<!ENTITY>` holds elements or other entities".to_owned();
            return Err(SvgError::limit(at, message, "save it again as plain SVG"));
        }
        let uses = *uses.get_or_insert_with(|| text.matches('&').count() as u64);
        if uses.saturating_mul(value.len() as u64) > MAX_BYTES {
            return Err(too_large(at));
        }
    }
    Ok(())
}

/// Counts each element once for each way that it is reached: by nesting, `<use>`, or `url(#id)`.
pub fn check_references(root: Node) -> Result<(), SvgError> {
    let by_id: HashMap<&str, Node> =
        root.descendants().rev().filter_map(|node| Some((node.attribute("id")?, node))).collect();
    if by_id.is_empty() {
        return Ok(());
    }
    let mut counter = SizeCounter { by_id, styled: styled(root), counted: HashMap::new() };
    counter.count(root, 0).map(drop)
}

#[derive(Clone, Copy)]
struct ExpandedSize {
    elements: u64,
    bytes: u64,
    depth: usize,
}

impl ExpandedSize {
    fn add(&mut self, inner: Self, times: u64) {
        self.elements = self.elements.saturating_add(inner.elements.saturating_mul(times));
        self.bytes = self.bytes.saturating_add(inner.bytes.saturating_mul(times));
        self.depth = self.depth.max(inner.depth + 1);
    }
}

struct SizeCounter<'a, 'input> {
    by_id: HashMap<&'a str, Node<'a, 'input>>,
    styled: HashMap<&'a str, Vec<&'a str>>,
    /// `None` while an element is being counted.
    counted: HashMap<NodeId, Option<ExpandedSize>>,
}

impl<'a, 'input> SizeCounter<'a, 'input> {
    fn count(&mut self, node: Node<'a, 'input>, depth: usize) -> Result<ExpandedSize, SvgError> {
        let at = node.range().start;
        match self.counted.get(&node.id()) {
            Some(Some(size)) => return Ok(*size),
            Some(None) => {
                let message = format!("`#{}` refers to itself", node.attribute("id").unwrap_or(""));
                return Err(SvgError::limit(
                    at,
                    message,
                    "remove one of the references that lead back",
                ));
            }
            None if depth > MAX_DEPTH => return Err(too_deep(at)),
            None => self.counted.insert(node.id(), None),
        };
        let bytes = node.attributes().map(|attribute| attribute.value().len() as u64).sum();
        let mut size = ExpandedSize { elements: 1, bytes, depth: 1 };
        for child in node.children().filter(Node::is_element) {
            size.add(self.count(child, depth + 1)?, 1);
        }
        // A marker may stand on every point, and a point takes at least four bytes to write.
        let points = size.bytes / 4 + 1;
        for target in self.targets(node) {
            let times = if target.has_tag_name("marker") { points } else { 1 };
            size.add(self.count(target, depth + 1)?, times);
        }
        self.counted.insert(node.id(), Some(size));
        match size {
            ExpandedSize { depth, .. } if depth > MAX_DEPTH => Err(too_deep(at)),
            ExpandedSize { elements, .. } if elements > MAX_ELEMENTS.into() => {
                Err(too_many_elements(at))
            }
            ExpandedSize { bytes, .. } if bytes > MAX_BYTES => Err(too_large(at)),
            _ => Ok(size),
        }
    }

    fn targets(&self, node: Node<'a, 'input>) -> Vec<Node<'a, 'input>> {
        let classes = node.attribute("class").unwrap_or_default().split_whitespace();
        let names = classes.chain(node.attribute("id")).chain([node.tag_name().name(), "*"]);
        let by_style = names.filter_map(|name| self.styled.get(name)).flatten().copied();
        let own = references(node).filter(|_| !node.has_tag_name("a"));
        own.chain(by_style).filter_map(|id| self.by_id.get(id).copied()).collect()
    }
}

/// The ids that style sheets refer to, by the class, id or tag that ends each selector.
fn styled<'a>(root: Node<'a, '_>) -> HashMap<&'a str, Vec<&'a str>> {
    let sheets = root.descendants().filter(|node| node.has_tag_name("style"));
    let rules = sheets.flat_map(|sheet| sheet.children()).filter_map(|node| node.text());
    let mut styled: HashMap<_, Vec<_>> = HashMap::new();
    for (selectors, body) in rules.flat_map(|css| css.split('}')).filter_map(|r| r.split_once('{'))
    {
        // A shape has a fill, a stroke, a clip, a mask, a filter and three markers.
        let ids: Vec<_> = urls(body).take(8).collect();
        for selector in selectors.split(',') {
            let last = selector.trim().rsplit([' ', '\n', '>', '+', '.', '#']).next();
            let name = last.and_then(|last| last.split([':', '[']).next()).unwrap_or_default();
            styled.entry(if name.is_empty() { "*" } else { name }).or_default().extend(&ids);
        }
    }
    styled
}

/// Where elements nest too deeply for the XML reader, which recurses.
fn deepest_tag(text: &str) -> Option<usize> {
    let (mut depth, mut at) = (0_usize, 0);
    while let Some(start) = text[at..].find('<').map(|found| at + found) {
        let tag = &text[start..];
        let skipped = [("<!--", "-->"), ("<![CDATA[", "]]>"), ("<?", "?>"), ("<!", "!")];
        if let Some((_, end)) = skipped.iter().find(|(opening, _)| tag.starts_with(opening)) {
            at = start + tag.find(end)? + end.len();
            continue;
        }
        let mut quote = None;
        let length = tag.find(|letter| {
            match quote {
                None if matches!(letter, '"' | '\'') => quote = Some(letter),
                Some(open) if open == letter => quote = None,
                _ => {}
            }
            letter == '>' && quote.is_none()
        })?;
        if tag.starts_with("</") {
            depth = depth.saturating_sub(1);
        } else if !tag[..length].ends_with('/') {
            depth += 1;
        }
        if depth > MAX_DEPTH {
            return Some(start);
        }
        at = start + length;
    }
    None
}
