//! `print --shop --cmyk`, and the options that describe the press.

use std::fs::File;
use std::io::Read;
use std::path::{Path, PathBuf};

use cardc_render::print::{Press, Standard};

use crate::Error;

const MOST_PROFILE_BYTES: u64 = 64 << 20;
const USUAL_INK_LIMIT: u16 = 300;

#[derive(Debug, Default, clap::Args)]
pub struct PressOptions {
    /// With --shop: write PDF/X in CMYK, with black text on the black plate alone
    #[arg(long, requires = "shop")]
    cmyk: bool,
    /// With --cmyk: the kind of PDF/X [default: x-1a]
    #[arg(long, value_enum, ignore_case = true, requires = "cmyk")]
    pdfx: Option<Standard>,
    /// With --cmyk: the press's ICC profile [default: ISO Coated v2 300%]
    #[arg(long, value_name = "FILE.icc", requires = "cmyk")]
    pub profile: Option<PathBuf>,
    /// With --cmyk: the most that the four inks may add up to [default: 300]
    #[arg(long, value_name = "PERCENT", requires = "cmyk", value_parser = clap::value_parser!(u16).range(150..=400))]
    ink_limit: Option<u16>,
}

impl PressOptions {
    pub fn load(&self) -> Result<Option<Press>, Error> {
        let profile = self.profile.as_deref().map(read).transpose()?;
        let press = || {
            Press::new(
                profile,
                self.pdfx.unwrap_or_default(),
                self.ink_limit.unwrap_or(USUAL_INK_LIMIT),
            )
        };
        let path = self.profile.clone().unwrap_or_default();
        self.cmyk
            .then(press)
            .transpose()
            .map_err(|why| Error::Request(format!("--profile {} {why}", path.display())))
    }
}

fn read(path: &Path) -> Result<Vec<u8>, Error> {
    let mut bytes = Vec::new();
    let read =
        File::open(path).and_then(|file| file.take(MOST_PROFILE_BYTES + 1).read_to_end(&mut bytes));
    if read.map_err(|cause| Error::io("read", path, &cause))? as u64 > MOST_PROFILE_BYTES {
        return Err(Error::Request(format!(
            "--profile {} is larger than 64 MB, which no profile is",
            path.display()
        )));
    }
    Ok(bytes)
}
