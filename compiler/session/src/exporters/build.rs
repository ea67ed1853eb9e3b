//! What `cardc build` writes: the pack, every face's image, and the PDFs.

use cardc_layout::Theme;

use super::images::Images;
use super::pack::PackFiles;
use super::pdf::Pdfs;
use crate::Error;
use crate::export::{Context, Exporter, Needs};

pub struct Build;

impl Exporter for Build {
    fn needs(&self) -> Result<Needs, Error> {
        Ok(Needs::Faces(Some(Theme::Full)))
    }

    fn write(&self, context: &Context<'_>) -> Result<Vec<String>, Error> {
        let packed = PackFiles {}.write(context)?;
        let drawn = Images::default().write(context)?;
        Ok([packed, drawn, Pdfs::default().write(context)?].concat())
    }
}
