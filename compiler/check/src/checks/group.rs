//! What the checks that find groups of like entries share.

use std::collections::BTreeMap;
use std::hash::Hash;

use cardc_model::Entry;
use cardc_syntax::diagnostic::{Code, Diagnostic, Span, wording};
use foldhash::fast::RandomState;
use indexmap::IndexMap;

/// How many of a group's other members are shown with their lines.
const SHOWN: usize = 3;

/// The sets of two or more items with the same key, each in the order given.
pub fn sets<T, K: Hash + Eq>(
    items: impl IntoIterator<Item = T>,
    key: impl Fn(&T) -> K,
) -> impl Iterator<Item = Vec<T>> {
    let mut by_key = IndexMap::<K, Vec<T>, RandomState>::default();
    for item in items {
        by_key.entry(key(&item)).or_default().push(item);
    }
    by_key.into_values().filter(|set| set.len() > 1)
}

/// For each member of a set, how many of the others are not just variants of it.
pub fn strangers(variants: &[&Option<(String, String)>]) -> Vec<usize> {
    let (mut names, mut versions) = (BTreeMap::<_, usize>::new(), BTreeMap::<_, usize>::new());
    for variant in variants.iter().copied().flatten() {
        *names.entry(&variant.0).or_default() += 1;
        *versions.entry(variant).or_default() += 1;
    }
    let siblings = |variant: &(String, String)| names[&variant.0] - versions[variant];
    variants
        .iter()
        .map(|variant| variants.len() - 1 - variant.as_ref().map_or(0, siblings))
        .collect()
}

/// The members' names, with their ids where names alone would not tell them apart.
pub fn names(members: &[&Entry]) -> String {
    let named: Vec<String> = members.iter().take(32).map(|entry| entry.name()).collect();
    let label = |entry: &&Entry| match entry.name() {
        name if named.iter().filter(|other| **other == name).count() > 1 => {
            format!("{name} ({})", entry.key())
        }
        name => name,
    };
    wording::list(members.iter().map(label), "and")
}

/// One finding about a group. `says` follows the members' names, and `cure` starts the help.
pub fn finding(
    code: Code,
    members: &[(&Entry, Span)],
    says: &str,
    cure: &str,
) -> Option<Diagnostic> {
    let entries: Vec<&Entry> = members.iter().map(|&(entry, _)| entry).collect();
    let [(first, span), others @ ..] = members else { return None };
    let with = match others.len() {
        0 => return None,
        1..=4 => others
            .iter()
            .map(|(entry, _)| format!("\"{}\"", entry.key()))
            .collect::<Vec<_>>()
            .join(", "),
        _ => "...".into(),
    };
    let help = format!(
        "{cure}; or, if it is meant, add to {}: allow.{code} = {{ with = [{with}], why = \"...\" }}",
        first.key()
    );
    let mut finding = Diagnostic::new(code, *span, format!("{} {says}", names(&entries)))
        .label(first.key())
        .help(help);
    for (entry, at) in others.iter().take(SHOWN) {
        // An heir that inherits the text is shown by its header.
        finding = finding.also(if at == span { entry.span } else { *at }, entry.key());
    }
    Some(finding.about_group(entries.iter().map(|entry| entry.key())))
}
