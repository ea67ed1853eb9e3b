//! What the unit tests of cardc's crates share.

use cardc_syntax::source::shipped;
use include_dir::{Dir, include_dir};

/// Provides the shipped files, as the `cardc` binary does when it starts. A test calls this
/// before it compiles or draws a game.
pub fn provide_shipped_files() {
    static TEMPLATES: Dir<'static> = include_dir!("$CARGO_MANIFEST_DIR/../../templates");
    shipped::provide(&TEMPLATES);
}
