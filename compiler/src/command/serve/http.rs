//! As much HTTP as one browser on this machine needs: `GET` and `HEAD`, one request a connection.
//!
//! Each connection has a thread of its own. A browser holds some open without using them, and a
//! stream of events never ends, so a pool of threads would leave requests waiting behind those.

use std::borrow::Cow;
use std::io::{self, Read, Write};
use std::net::{TcpListener, TcpStream};
use std::thread;
use std::time::Duration;

const HEAD_BYTES: usize = 64 << 10;
const TIMEOUT: Duration = Duration::from_secs(30);

/// Content reaches the page as text. Should it ever not, the browser still runs none of it, and
/// no other site may embed what is served.
const GUARDS: &str = "Content-Security-Policy: default-src 'self'; img-src 'self' data:; \
    font-src 'self' data:; style-src 'self' 'unsafe-inline'; base-uri 'none'; frame-ancestors 'none'\r\n\
    Cross-Origin-Resource-Policy: same-origin\r\nX-Content-Type-Options: nosniff\r\n";

pub struct Request {
    pub path: String,
    query: String,
}

pub struct Response<'a> {
    status: &'static str,
    media_type: &'static str,
    is_immutable: bool,
    body: Body<'a>,
}

enum Body<'a> {
    Whole(Cow<'static, [u8]>),
    /// Sent piece by piece, until the browser goes away.
    Stream(Box<dyn Iterator<Item = String> + 'a>),
}

type Answer<'a, 'b> = &'b (dyn Fn(&Request) -> Response<'a> + Sync);

impl Request {
    pub fn parameter(&self, name: &str) -> Option<&str> {
        self.query.split('&').find_map(|pair| pair.strip_prefix(name)?.strip_prefix('='))
    }
}

impl<'a> Response<'a> {
    pub fn ok(media_type: &'static str, body: impl Into<Cow<'static, [u8]>>) -> Self {
        Self { status: "200 OK", media_type, is_immutable: false, body: Body::Whole(body.into()) }
    }

    pub fn events(events: impl Iterator<Item = String> + 'a) -> Self {
        Self { body: Body::Stream(Box::new(events)), ..Self::ok("text/event-stream", Vec::new()) }
    }

    pub fn refusal(status: &'static str, why: &str) -> Self {
        Self { status, ..Self::ok("text/plain; charset=utf-8", why.as_bytes().to_vec()) }
    }

    /// Lets the browser keep it, if its address will never stand for anything else.
    pub fn immutable(self, is_immutable: bool) -> Self {
        Self { is_immutable, ..self }
    }

    fn send(self, stream: &mut TcpStream, has_body: bool) -> io::Result<()> {
        let Self { status, media_type, is_immutable, body } = self;
        let caching = if is_immutable { "private, max-age=86400, immutable" } else { "no-store" };
        let length = match &body {
            Body::Whole(bytes) => format!("Content-Length: {}\r\n", bytes.len()),
            Body::Stream(_) => String::new(),
        };
        let head = format!(
            "HTTP/1.1 {status}\r\nContent-Type: {media_type}\r\nCache-Control: {caching}\r\n\
             {length}{GUARDS}Allow: GET, HEAD\r\nConnection: close\r\n\r\n"
        );
        stream.write_all(head.as_bytes())?;
        match body {
            _ if !has_body => Ok(()),
            Body::Whole(bytes) => stream.write_all(&bytes),
            Body::Stream(mut pieces) => {
                pieces.try_for_each(|piece| stream.write_all(piece.as_bytes()))
            }
        }
    }
}

/// Answers requests until the process is stopped.
pub fn serve(listener: &TcpListener, answer: Answer<'_, '_>) {
    thread::scope(|scope| {
        for stream in listener.incoming() {
            // A connection that fails concerns only the browser that made it.
            let started = stream.and_then(|stream| {
                thread::Builder::new().spawn_scoped(scope, move || converse(stream, answer))
            });
            if started.is_err() {
                // The system is out of files or threads, until other connections end.
                thread::sleep(Duration::from_millis(100));
            }
        }
    });
}

fn converse(mut stream: TcpStream, answer: Answer<'_, '_>) -> io::Result<()> {
    stream.set_nodelay(true)?;
    stream.set_read_timeout(Some(TIMEOUT))?;
    stream.set_write_timeout(Some(TIMEOUT))?;
    let (mut head, mut piece) = (Vec::new(), [0; 4096]);
    loop {
        match stream.read(&mut piece)? {
            0 => return Ok(()),
            length => head.extend(&piece[..length]),
        }
        let mut headers = [httparse::EMPTY_HEADER; 100];
        let mut request = httparse::Request::new(&mut headers);
        let response = match request.parse(&head) {
            Ok(httparse::Status::Complete(_)) => admit(&request, answer),
            Ok(httparse::Status::Partial) if head.len() < HEAD_BYTES => continue,
            Ok(httparse::Status::Partial) | Err(_) => {
                Response::refusal("400 Bad Request", "this is not a request that cardc can read")
            }
        };
        return response.send(&mut stream, request.method != Some("HEAD"));
    }
}

fn admit<'a>(request: &httparse::Request<'_, '_>, answer: Answer<'a, '_>) -> Response<'a> {
    let mut hosts = request.headers.iter().filter(|line| line.name.eq_ignore_ascii_case("host"));
    if !matches!((hosts.next(), hosts.next()), (Some(host), None) if is_loopback(host.value)) {
        return Response::refusal("403 Forbidden", "cardc answers only to 127.0.0.1 and localhost");
    }
    if !matches!(request.method, Some("GET" | "HEAD")) {
        return Response::refusal("405 Method Not Allowed", "the preview can only be read");
    }
    let target = request.path.unwrap_or_default();
    let (path, query) = target.split_once('?').unwrap_or((target, ""));
    answer(&Request { path: path.to_owned(), query: query.to_owned() })
}

/// A site that points its own name at 127.0.0.1 still sends that name. The port may be any, so
/// that one forwarded by SSH or an editor works.
fn is_loopback(host: &[u8]) -> bool {
    let host = String::from_utf8_lossy(host).to_ascii_lowercase();
    let with_port = host.rsplit_once(':').filter(|(_, port)| port.parse::<u16>().is_ok());
    matches!(with_port.map_or(&*host, |(name, _)| name), "127.0.0.1" | "localhost" | "[::1]")
}
