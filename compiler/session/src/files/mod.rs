//! The places that a game is read from: a folder on disk, git's index and a git revision.

mod disk;
mod git;
mod locate;
mod pack;
mod recorder;
mod without_outputs;

pub use disk::{Disk, game_folder};
pub use git::{Repository, Snapshot};
pub use locate::{revision, staged_games};
pub use pack::read_pack;
pub use recorder::Recorder;
pub use without_outputs::WithoutOutputs;
