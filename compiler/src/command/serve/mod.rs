//! `cardc serve`: a page on loopback that shows every face, and follows each save.
//!
//! This thread compiles the game after each change and puts the result on the `board`. Each
//! request has a thread that reads it from there: `http` admits requests, `site` knows the
//! addresses, and `page` words what the script in `templates/preview` is told.

mod board;
mod http;
mod page;
mod site;

use std::io::ErrorKind;
use std::net::{Ipv4Addr, TcpListener};
use std::path::{Path, PathBuf};
use std::sync::{Arc, mpsc};
use std::thread;

use board::Board;
use cardc_layout::LayoutCache;
use rayon::{ThreadPool, ThreadPoolBuilder};
use site::Site;

use super::compile::Run;
use super::disk::{self, Disk};
use super::verdict::Scope;
use super::watch::Watch;
use super::{Failure, terminal};

const FIRST_PORT: u16 = 4780;
const PORTS_TRIED: u16 = 20;

/// A game with more faces than this is shown first, and has its text fitted afterwards.
const FACES_CHECKED_AT_ONCE: usize = 300;

#[derive(Debug, clap::Args)]
pub struct Args {
    /// The game's folder, or any file in it [default: the game that holds this folder]
    game: Option<PathBuf>,
    /// The port on 127.0.0.1; 0 takes any that is free [default: the first free one from 4780]
    #[arg(long)]
    port: Option<u16>,
}

pub fn run(args: &Args) -> Result<(), Failure> {
    let folder = disk::game_folder(args.game.as_deref())?;
    let listener = listen(args.port)?;
    let address = listener.local_addr().map_err(Failure::trouble)?;
    let workers = ThreadPoolBuilder::new().build().map_err(Failure::trouble)?;
    terminal::print(&format!("serving {} at http://{address}/", folder.display()))?;
    terminal::note("watching for changes; Ctrl-C stops");

    let board = Arc::new(Board::default());
    let site = Site::new(&folder, Disk::new(&folder), Arc::clone(&board));
    http::start(listener, move |request| site.answer(request)).map_err(Failure::trouble)?;
    follow(&folder, &board, &workers);
    Ok(())
}

/// Compiles the game now and after each change. A large game is shown at once and laid out by
/// `workers`, so that a long layout does not hold up the next save.
fn follow(folder: &Path, board: &Board, workers: &ThreadPool) {
    let lay_out = |edit| {
        let (earlier, blank) = (board.laid_out(), LayoutCache::default());
        let keys = earlier.as_ref().and_then(|run| run.built.as_ref()?.faces.keys());
        board.post(edit, Run::since(folder.to_path_buf(), keys.map_or(&blank, |keys| &keys.memo)));
    };
    let (to_lay_out, waiting) = mpsc::channel();
    thread::scope(|scope| {
        scope.spawn(move || {
            while let Ok(first) = waiting.recv() {
                let newest = waiting.try_iter().last().unwrap_or(first);
                workers.install(|| lay_out(newest));
            }
        });
        let mut watch = Watch::new(&[folder.to_path_buf()]);
        for edit in 1.. {
            let shown = board.posted().shown;
            let faces = shown.and_then(|run| Some(run.built.as_ref()?.game.faced().count()));
            if faces.is_some_and(|faces| faces <= FACES_CHECKED_AT_ONCE) {
                lay_out(edit);
            } else {
                let scope = Scope { skip_layout: true, ..Scope::default() };
                board
                    .post(edit, Run::new(Arc::new(Disk::new(folder)), folder.to_path_buf(), scope));
                // The other end lasts for as long as this one does.
                let _ = to_lay_out.send(edit);
            }
            terminal::note(&format!("{} changed", watch.wait()));
        }
    });
}

fn listen(port: Option<u16>) -> Result<TcpListener, Failure> {
    let ports = port.map_or(FIRST_PORT..=FIRST_PORT + PORTS_TRIED, |port| port..=port);
    let mut why = ErrorKind::AddrInUse;
    for port in ports.clone() {
        match TcpListener::bind((Ipv4Addr::LOCALHOST, port)) {
            Ok(listener) => return Ok(listener),
            Err(cause) => why = cause.kind(),
        }
    }
    Err(Failure::Trouble(format!(
        "cannot listen on port {}: {why}; choose another with --port, or any with --port 0",
        ports.start()
    )))
}
