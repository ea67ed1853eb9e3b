//! What an earlier run left in the output folder to spare this one work.
//!
//! A cache is never needed. One that is missing, damaged or another build of cardc's is empty.

use std::collections::BTreeMap;
use std::path::Path;
use std::sync::LazyLock;
use std::time::SystemTime;
use std::{env, fs};

use cardc_layout::Key;
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use sha2::{Digest, Sha256};

/// The fronts that had no fault.
pub const FACES: &str = ".cardc/cache/faces";
/// What each output was made from.
pub const OUTPUTS: &str = ".cardc/cache/outputs";

/// By the file's path in the output folder.
pub type Records = BTreeMap<String, Record>;

#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct Record {
    pub key: Key,
    /// What the run that made the file said of it.
    pub note: String,
    /// Tells whether anything else has touched the file since.
    pub seal: Seal,
}

/// A file's length, and when it last changed.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub struct Seal(u64, SystemTime);

impl Seal {
    pub fn of(path: &Path) -> Option<Self> {
        let about = fs::metadata(path).ok().filter(fs::Metadata::is_file)?;
        Some(Self(about.len(), about.modified().ok()?))
    }
}

pub fn read<T: DeserializeOwned + Default>(path: &Path) -> T {
    let read = || {
        let bytes = Seal::of(path).and_then(|_| fs::read(path).ok())?;
        let (sum, payload) = bytes.split_first_chunk()?;
        (*sum == checksum(payload)).then(|| rmp_serde::from_slice(payload).ok())?
    };
    read().unwrap_or_default()
}

/// The bytes that [`read`] takes back. What cannot be encoded is forgotten.
pub fn encode(value: &impl Serialize) -> Vec<u8> {
    let payload = rmp_serde::to_vec(value).unwrap_or_default();
    [&checksum(&payload)[..], &payload].concat()
}

/// Covers the program too. Its version is not enough: builds from git share one.
fn checksum(payload: &[u8]) -> [u8; 32] {
    // Looked up once, since `--watch` may outlive its own file.
    static MAKER: LazyLock<String> = LazyLock::new(|| {
        let program = env::current_exe().ok().and_then(|path| Seal::of(&path));
        format!("{} {program:?}", env!("CARGO_PKG_VERSION"))
    });
    Sha256::new_with_prefix(&*MAKER).chain_update(payload).finalize().into()
}
