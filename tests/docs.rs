//! The manual's links lead somewhere, and its index lists every page.

use std::fs;
use std::path::{Path, PathBuf};

use crate::project::{Project, repository};

fn pages_below(folder: &Path) -> Vec<PathBuf> {
    let mut pages = Vec::new();
    for entry in fs::read_dir(folder).unwrap() {
        let path = entry.unwrap().path();
        if path.is_dir() {
            pages.extend(pages_below(&path));
        } else if path.extension().is_some_and(|extension| extension == "md") {
            pages.push(path);
        }
    }
    pages.sort();
    pages
}

/// A page without its code blocks, in which `#` starts a comment and not a heading.
fn prose(page: &Path) -> String {
    fs::read_to_string(page).unwrap().split("```").step_by(2).collect()
}

fn relative_links(page: &Path) -> Vec<String> {
    let outside_code: String = prose(page).split('`').step_by(2).collect();
    let targets = outside_code.split("](").skip(1).map(|rest| rest.split_once(')').unwrap().0);
    targets.filter(|target| !target.contains("://")).map(str::to_owned).collect()
}

/// The anchors that GitHub gives a page's headings.
fn anchors(page: &Path) -> Vec<String> {
    let anchor = |heading: &str| {
        let words = heading.trim_start_matches('#').trim().to_lowercase().replace(' ', "-");
        words.chars().filter(|c| c.is_alphanumeric() || matches!(c, '-' | '_')).collect()
    };
    prose(page).lines().filter(|line| line.starts_with('#')).map(anchor).collect()
}

fn broken_links(page: &Path) -> Vec<String> {
    let resolves = |link: &str| {
        let (file, anchor) = link.split_once('#').unwrap_or((link, ""));
        let target = if file.is_empty() { page.to_owned() } else { page.with_file_name(file) };
        target.exists() && (anchor.is_empty() || anchors(&target).iter().any(|it| it == anchor))
    };
    relative_links(page).into_iter().filter(|link| !resolves(link)).collect()
}

#[test]
fn every_link_and_anchor_resolves() {
    let mut broken = Vec::new();
    for page in pages_below(&repository("docs")).into_iter().chain([repository("README.md")]) {
        let links = broken_links(&page);
        broken.extend(links.iter().map(|link| format!("{}: {link}", page.display())));
    }
    assert!(broken.is_empty(), "these links lead nowhere:\n{}", broken.join("\n"));
}

#[test]
fn a_missing_page_or_heading_is_a_broken_link() {
    let project = Project::empty().with("b.md", "## A game's `id`\n```sh\n# comment\n```\n").with(
        "a.md",
        "# Top\n[1](#top) [2](b.md#a-games-id) `[3](code)` [4](https://example.com)\n\
         [5](c.md) [`6`](b.md#comment) [7](#bottom)",
    );
    assert_eq!(broken_links(&project.path("a.md")), ["c.md", "b.md#comment", "#bottom"]);
}

#[test]
fn the_index_lists_every_page() {
    let index = repository("docs/README.md");
    let listed: Vec<_> =
        relative_links(&index).iter().map(|link| index.with_file_name(link)).collect();
    let mut unlisted = pages_below(&repository("docs"));
    unlisted.retain(|page| *page != index && !listed.contains(page));
    assert!(unlisted.is_empty(), "add these to docs/README.md: {unlisted:?}");
}
