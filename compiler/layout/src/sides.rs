//! What is on the other side of a piece of card, and which way up that piece is cut.

use cardc_model::{Entry, Game};
use cardc_syntax::diagnostic::{Code, Diagnostic};

use crate::look::Looks;

const REVERSE: &str = "reverse";

/// The card that this one names as its other face.
pub fn reverse<'a>(game: &'a Game, entry: &Entry) -> Option<&'a Entry> {
    let cardc_model::Value::Ref { kind, id } = entry.get(REVERSE)? else { return None };
    game.kinds.get(&entry.kind)?.fields.get(REVERSE).filter(|field| field.standard)?;
    game.entry(kind, id).filter(|other| !other.broken)
}

/// The size of the entry's back. A card that lies on its side among upright ones has an upright back.
pub fn stock(game: &Game, entry: &Entry, deck: Option<&Entry>) -> (f32, f32) {
    let size = |entry| Looks::front(game, entry).size();
    let (width, height) = size(entry);
    let is_turned = match deck {
        Some(deck) => {
            width > height
                && game.faced_members(deck).iter().any(|it| size(it.0) == (height, width))
        }
        None => Looks::back(game, entry, None).size() == (height, width),
    };
    if is_turned { (height, width) } else { (width, height) }
}

/// Reports the double-faced cards that cannot be printed on one piece of card.
pub fn faults(game: &Game) -> impl Iterator<Item = Diagnostic> {
    game.all("card").iter().filter_map(|entry| {
        let other = reverse(game, entry)?;
        let [own, others] = [entry, other].map(|it| Looks::front(game, it).size());
        let (why, help) = if reverse(game, other).is_some() {
            ("has a `reverse` of its own", "write `reverse` on the front alone")
        } else if own != others && own != (others.1, others.0) {
            ("is of another size", "give both faces one `size`")
        } else {
            return None;
        };
        let message =
            format!("{} cannot be the other face of {}: it {why}", other.key(), entry.key());
        Some(
            Diagnostic::new(Code::Schema, entry.span_of(REVERSE), message)
                .help(help)
                .about(entry.key()),
        )
    })
}
