//! A game's folder as it would be with some files written, to try a change before making it.

use std::collections::BTreeMap;
use std::io;
use std::sync::Arc;

use super::{Files, Memory};

pub struct Overlay {
    base: Arc<dyn Files>,
    top: Memory,
}

impl Overlay {
    pub fn new(base: &Arc<dyn Files>, texts: BTreeMap<String, String>) -> Self {
        Self { base: Arc::clone(base), top: texts.into_iter().collect() }
    }
}

impl Files for Overlay {
    fn list(&self, folder: &str, enter: &dyn Fn(&str) -> bool) -> io::Result<Vec<String>> {
        let mut paths = self.base.list(folder, enter)?;
        paths.extend(self.top.list(folder, enter)?);
        paths.sort();
        paths.dedup();
        Ok(paths)
    }

    fn read(&self, path: &str, limit: u64) -> io::Result<Vec<u8>> {
        match self.top.0.contains_key(path) {
            true => self.top.read(path, limit),
            false => self.base.read(path, limit),
        }
    }

    fn is_inside(&self, path: &str, folder: &str) -> bool {
        self.base.is_inside(path, folder)
    }
}
