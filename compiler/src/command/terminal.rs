//! Standard output and standard error.

use std::io::{self, IsTerminal, Write};

use super::Failure;

/// Prints a result, with a line break after it. A reader that has gone away is no failure.
pub fn print(text: &str) -> Result<(), Failure> {
    write(text.as_bytes()).and_then(|()| write(b"\n"))
}

/// The same, with nothing after it.
pub fn write(bytes: &[u8]) -> Result<(), Failure> {
    let mut stdout = io::stdout().lock();
    match stdout.write_all(bytes).and_then(|()| stdout.flush()) {
        Err(cause) if cause.kind() != io::ErrorKind::BrokenPipe => {
            Err(Failure::Trouble(format!("cannot write the result: {cause}")))
        }
        _ => Ok(()),
    }
}

pub fn complain(message: &str) {
    // With standard error gone, there is nobody left to tell.
    let _ = writeln!(io::stderr(), "error: {}", harmless(message));
}

/// Says what cardc is doing, apart from its results.
pub fn note(message: &str) {
    let _ = writeln!(io::stderr(), "{}", harmless(message));
}

pub fn has_color() -> bool {
    let is_set = |name| std::env::var_os(name).is_some_and(|value| !value.is_empty());
    // A Windows console shows the codes themselves until it is told what they are.
    let can_show = || {
        io::stdout().is_terminal() && anstyle_query::windows::enable_ansi_colors() != Some(false)
    };
    !is_set("NO_COLOR") && (can_show() || is_set("CLICOLOR_FORCE"))
}

/// Content as a terminal may be shown it: each byte of a control character becomes `?`, so
/// that offsets still hold.
pub fn harmless(text: &str) -> String {
    let mut shown = String::with_capacity(text.len());
    for c in text.chars() {
        match c {
            '\n' | '\t' => shown.push(c),
            _ if c.is_control() => shown.extend(std::iter::repeat_n('?', c.len_utf8())),
            _ => shown.push(c),
        }
    }
    shown
}
