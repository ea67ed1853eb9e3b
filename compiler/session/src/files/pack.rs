//! A pack on disk.

use std::fs::File;
use std::io::{self, Read};
use std::path::Path;

use crate::Error;

/// The header, and the longest payload that it can state.
const LONGEST_PACK: u64 = 44 + u32::MAX as u64;

/// A pack's bytes. Of a file that does not start as one, only enough to say so.
pub fn read_pack(path: &Path) -> Result<Vec<u8>, Error> {
    let read = || -> io::Result<Vec<u8>> {
        let (file, mut bytes) = (File::open(path)?, Vec::new());
        (&file).take(8).read_to_end(&mut bytes)?;
        if cardc_pack::verify(&bytes) == Err(cardc_pack::Error::Truncated) {
            file.take(LONGEST_PACK).read_to_end(&mut bytes)?;
        }
        Ok(bytes)
    };
    read().map_err(|cause| Error::io("read", path, &cause))
}
