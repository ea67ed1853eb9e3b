//! Paths within a game, as text with `/` between names on every platform.

use cardc_syntax::source::is_absolute;
pub use cardc_syntax::source::join;

pub fn parent(path: &str) -> &str {
    path.rsplit_once('/').map_or("", |(folder, _)| folder)
}

/// A file's name, without its folder and its ending.
pub fn file_stem(path: &str) -> &str {
    let name = path.rsplit('/').next().unwrap_or(path);
    name.rsplit_once('.').map_or(name, |(stem, _)| stem)
}

pub fn has_ending(path: &str, endings: &[&str]) -> bool {
    let ending = path.rsplit_once('.').map_or("", |(_, ending)| ending);
    endings.iter().any(|known| known.eq_ignore_ascii_case(ending))
}

/// Whether a tidy `path` names something in `folder`, before links are followed.
pub fn is_below(path: &str, folder: &str) -> bool {
    let rest = match folder {
        "" => Some(path),
        _ => path.strip_prefix(folder).and_then(|rest| rest.strip_prefix('/')),
    };
    rest.is_some_and(|rest| !is_absolute(rest) && rest.split('/').next() != Some(".."))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn paths_are_tidied_before_they_are_judged() {
        assert_eq!(join("templates/mine", "..\\..\\art/./a.png"), "art/a.png");
        for outside in ["../a.png", "art/../../a.png", "/a.png", "C:\\a.png", "file:///a.png"] {
            assert!(!is_below(&join("", outside), ""), "{outside}");
        }
        assert!(is_below("../common/a.png", "../common"));
        assert!(!is_below("../common-too/a.png", "../common"));
        assert!(!is_below("../../a.png", ".."));
    }
}
