//! A package's bases without it, to tell what the package itself changes.

use std::collections::HashSet;
use std::io;
use std::sync::Arc;

use cardc_model::Game;
use cardc_syntax::diagnostic::Sources;
use cardc_syntax::source::{Files, MANIFEST};

use crate::findings::Finding;
use crate::validation::Validation;

/// A package's folder, as if it held nothing but a manifest that names its bases.
struct BasesAlone {
    files: Arc<dyn Files>,
    manifest: String,
}

impl Files for BasesAlone {
    fn list(&self, folder: &str, enter: &dyn Fn(&str) -> bool) -> io::Result<Vec<String>> {
        if matches!(folder, "" | "templates") {
            Ok(Vec::new())
        } else {
            self.files.list(folder, enter)
        }
    }

    fn read(&self, path: &str, limit: u64) -> io::Result<Vec<u8>> {
        if path == MANIFEST {
            Ok(self.manifest.clone().into_bytes())
        } else {
            self.files.read(path, limit)
        }
    }

    fn is_inside(&self, path: &str, folder: &str) -> bool {
        self.files.is_inside(path, folder)
    }
}

/// The files of a game that has nothing but the bases of this one.
pub fn alone(game: &Game, files: &Arc<dyn Files>) -> Arc<dyn Files> {
    // JSON's strings and lists are TOML's too.
    let (id, bases) = (serde_json::json!(game.settings.id), serde_json::json!(game.settings.base));
    Arc::new(BasesAlone {
        files: Arc::clone(files),
        manifest: format!("[game]\nid = {id}\nbase = {bases}\n"),
    })
}

/// Drops the design findings that the bases have without the package.
pub fn drop_inherited(validation: &mut Validation, bases: &Validation) {
    let key = |sources: &Sources, Finding { diagnostic, .. }: &Finding| {
        let span = diagnostic.at.span;
        (
            diagnostic.code.to_string(),
            sources.path(span).to_owned(),
            span.range(),
            diagnostic.message.clone(),
            diagnostic.entries.clone(),
        )
    };
    let inherited: HashSet<_> = bases.findings.iter().map(|it| key(&bases.sources, it)).collect();
    let is_design = |it: &Finding| !it.stops_compiling() && !it.diagnostic.code.needs_layout();
    validation
        .findings
        .retain(|it| !(is_design(it) && inherited.contains(&key(&validation.sources, it))));
}
