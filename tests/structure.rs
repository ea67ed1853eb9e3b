//! The shape of the source: no crate is too large, and no modules depend on each other in a circle.

mod circles;
mod modules;

use std::fs;
use std::path::{Path, PathBuf};

use self::circles::circles;
use self::modules::Modules;
use crate::project::{Project, repository};

/// The `src` folder of the root package, and of each crate under `compiler/`.
fn source_folders() -> Vec<PathBuf> {
    let crates = fs::read_dir(repository("compiler")).unwrap().map(|child| child.unwrap().path());
    let crates = crates.filter(|folder| folder.join("Cargo.toml").exists());
    let mut folders: Vec<PathBuf> = crates.map(|folder| folder.join("src")).collect();
    folders.push(repository("compiler/src"));
    folders.sort();
    folders
}

fn rust_lines(path: &Path) -> usize {
    if path.is_dir() {
        fs::read_dir(path).unwrap().map(|child| rust_lines(&child.unwrap().path())).sum()
    } else if path.extension().is_some_and(|extension| extension == "rs") {
        fs::read_to_string(path).unwrap().lines().count()
    } else {
        0
    }
}

#[test]
fn no_crate_holds_more_than_a_quarter_of_the_lines() {
    let sizes: Vec<_> = source_folders().into_iter().map(|src| (rust_lines(&src), src)).collect();
    let total: usize = sizes.iter().map(|(lines, _)| lines).sum();
    for (lines, src) in sizes {
        assert!(lines * 4 <= total, "{} has {lines} of {total} lines", src.display());
    }
}

#[test]
fn no_crate_has_a_circle_between_sibling_modules() {
    let mut found = Vec::new();
    for src in source_folders() {
        let circles = circles(&Modules::read(&src.join("lib.rs")));
        found.extend(circles.iter().map(|circle| format!("in {}:\n{circle}", src.display())));
    }
    assert!(found.is_empty(), "move what both sides need below them:\n\n{}", found.join("\n"));
}

fn circles_in(source: &str) -> Vec<String> {
    circles(&Modules::read(&Project::empty().with("lib.rs", source).path("lib.rs")))
}

#[test]
fn a_circle_is_found_however_it_is_spelled() {
    for body in [
        "use crate::a::A;",
        "use super::{a::{self}};",
        "use super::a::*;",
        "use crate::Renamed;",
        "use super::*; fn f(_: Renamed) {}",
        "fn f() { use crate::a::A; }",
        "fn f() { println!(\"{}\", (super::a::A::new())); }",
        "mod deep { fn f(_: super::super::a::A) {} }",
    ] {
        let source = format!(
            "pub use a::A as Renamed; mod a {{ pub struct A(crate::b::B); }} \
             mod b {{ pub struct B; {body} }}"
        );
        assert_eq!(circles_in(&source).len(), 1, "{body}");
    }
}

#[test]
fn a_circle_is_found_at_any_depth_and_of_any_length() {
    let project = Project::empty()
        .with("lib.rs", "mod outer;")
        .with("outer.rs", "mod a; mod b; mod c; mod d;")
        .with("outer/a.rs", "use super::b::B;")
        .with("outer/b/mod.rs", "use super::c::C;")
        .with("outer/c.rs", "use super::{a::A, d::D};")
        .with("outer/d.rs", "");
    assert_eq!(
        circles(&Modules::read(&project.path("lib.rs"))),
        ["  outer::a uses outer::b::B\n  outer::b uses outer::c::C\n  outer::c uses outer::a::A\n"]
    );
}

#[test]
fn tests_other_crates_and_a_parents_own_items_make_no_circle() {
    for body in [
        "#[cfg(test)] use crate::a::A;",
        "#[cfg(test)] mod tests { use crate::a::A; }",
        "impl B { #[cfg(test)] fn f(_: crate::a::A) {} }",
        "use other::a::A;",
        "use super::Shared;",
    ] {
        let source = format!(
            "struct Shared; mod a {{ pub struct A(crate::b::B); }} mod b {{ pub struct B; {body} }}"
        );
        assert_eq!(circles_in(&source), [""; 0], "{body}");
    }
}
