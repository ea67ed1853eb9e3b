//! Provides the shipped files to the other crates.

use std::path::Path;
use std::{env, fs, io};

use cardc_syntax::source::shipped;
use include_dir::{Dir, DirEntry, File, include_dir};

use super::Failure;

static EMBEDDED: Dir<'static> = include_dir!("$CARGO_MANIFEST_DIR/templates");

/// A debug build reads them from the folder `CARDC_TEMPLATES`, so that edits need no rebuild.
pub fn provide() -> Result<(), Failure> {
    let Some(folder) = env::var_os("CARDC_TEMPLATES").filter(|_| cfg!(debug_assertions)) else {
        shipped::provide(&EMBEDDED);
        return Ok(());
    };
    let folder = Path::new(&folder);
    let files = read(folder, "").map_err(|cause| Failure::io("read", folder, &cause))?;
    shipped::provide(Box::leak(Box::new(files)));
    Ok(())
}

/// `name` is the folder's path among the shipped files.
fn read(folder: &Path, name: &'static str) -> io::Result<Dir<'static>> {
    let mut entries = Vec::new();
    for entry in fs::read_dir(folder)? {
        let entry = entry?;
        let inner = Path::new(name).join(entry.file_name()).to_string_lossy().into_owned().leak();
        entries.push(if entry.path().is_dir() {
            DirEntry::Dir(read(&entry.path(), inner)?)
        } else {
            DirEntry::File(File::new(inner, fs::read(entry.path())?.leak()))
        });
    }
    Ok(Dir::new(name, entries.leak()))
}
