//! `cardc serve`: a page on loopback that shows every face, and follows each save.
//!
//! This thread checks the game after each change and puts the result in the `preview`. Each
//! request has a thread that reads it from there: `http` admits requests, `site` knows the
//! addresses, and `page` words what the script in `templates/preview` is told.

mod http;
mod page;
mod preview;
mod site;
mod table;

use std::io::ErrorKind;
use std::net::{Ipv4Addr, TcpListener};
use std::path::PathBuf;
use std::sync::{Arc, mpsc};
use std::thread;

use cardc_session::{CheckOptions, Session};
use preview::Preview;
use rayon::{ThreadPool, ThreadPoolBuilder};
use site::Site;

use super::progress::ProgressBars;
use super::watch::Watch;
use super::{Failure, STACK_BYTES, terminal};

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

pub fn run(args: &Args, language: Option<String>) -> Result<(), Failure> {
    let session = Session::open(args.game.as_deref())?.monitored_by(ProgressBars).incremental(true);
    session.set_language(language);
    // The server runs for as long as the process does.
    let session: &Session = Box::leak(Box::new(session));
    let listener = listen(args.port)?;
    let address = listener.local_addr().map_err(Failure::trouble)?;
    let workers =
        ThreadPoolBuilder::new().stack_size(STACK_BYTES).build().map_err(Failure::trouble)?;
    terminal::print(&format!("serving {} at http://{address}/", session.folder().display()))?;
    terminal::note("watching for changes; Ctrl-C stops");

    let preview = Arc::new(Preview::default());
    let site = Site::new(session, Arc::clone(&preview));
    http::start(listener, move |request| site.answer(request)).map_err(Failure::trouble)?;
    follow(session, &preview, &workers);
    Ok(())
}

/// Compiles the game now and after each change. A large game is shown at once and laid out by
/// `workers`, so that a long layout does not hold up the next save.
fn follow(session: &Session, preview: &Preview, workers: &ThreadPool) {
    let lay_out = |edit| preview.update(edit, session.check(CheckOptions::default()));
    let (to_lay_out, waiting) = mpsc::channel();
    thread::scope(|scope| {
        scope.spawn(move || {
            while let Ok(first) = waiting.recv() {
                let newest = waiting.try_iter().last().unwrap_or(first);
                workers.install(|| lay_out(newest));
            }
        });
        let mut watch = Watch::new(&[session.folder().to_owned()]);
        for edit in 1.. {
            let shown = preview.current().shown;
            let faces = shown
                .and_then(|validation| Some(validation.compiled.as_ref()?.game.faced().count()));
            if faces.is_some_and(|faces| faces <= FACES_CHECKED_AT_ONCE) {
                lay_out(edit);
            } else {
                preview.update(edit, session.check(CheckOptions::WITHOUT_LAYOUT));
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
