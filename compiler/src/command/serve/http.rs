//! The preview's HTTP server: which requests it admits, and the headers of its responses.
//!
//! It uses hyper because a browser opens connections in bursts and leaves some unused, and a stream
//! of events never ends. A server with a pool of threads leaves requests waiting behind those.

use std::sync::Arc;
use std::time::Duration;
use std::{io, thread};

use http_body_util::{Channel, Either, Full};
use hyper::body::{Bytes, Incoming};
use hyper::header::{self, HeaderValue};
use hyper::server::conn::http1;
use hyper::service::service_fn;
use hyper::{Method, StatusCode};
use hyper_util::rt::{TokioIo, TokioTimer};
use tokio::net::TcpListener;
use tokio::runtime::{self, Handle};
use tokio::task::spawn_blocking;

use crate::command::STACK_BYTES;

const HEAD_BYTES: usize = 64 << 10;
const HEAD_TIMEOUT: Duration = Duration::from_secs(30);

/// Content reaches the page as text. Should it ever not, the browser still runs none of it, and
/// no other site may embed what is served.
const SECURITY_HEADERS: [(&str, &str); 3] = [
    (
        "content-security-policy",
        "default-src 'self'; img-src 'self' data:; font-src 'self' data:; \
         style-src 'self' 'unsafe-inline'; base-uri 'none'; frame-ancestors 'none'",
    ),
    ("cross-origin-resource-policy", "same-origin"),
    ("x-content-type-options", "nosniff"),
];

pub type Request = hyper::Request<Incoming>;
pub type Response = hyper::Response<Body>;
type Body = Either<Full<Bytes>, Channel<Bytes>>;

/// Answers requests in the background until the process is stopped. `answer` may block: each call
/// has its own thread, so that drawing one face holds up no other request.
pub fn start(
    listener: std::net::TcpListener,
    answer: impl Fn(&Request) -> Response + Send + Sync + 'static,
) -> io::Result<()> {
    let runtime = runtime::Builder::new_current_thread()
        .thread_stack_size(STACK_BYTES)
        .enable_all()
        .build()?;
    listener.set_nonblocking(true)?;
    let listener = runtime.block_on(async { TcpListener::from_std(listener) })?;
    thread::Builder::new().spawn(move || runtime.block_on(serve(listener, Arc::new(answer))))?;
    Ok(())
}

async fn serve(listener: TcpListener, answer: Arc<dyn Fn(&Request) -> Response + Send + Sync>) {
    let service = service_fn(move |request: Request| {
        let answer = Arc::clone(&answer);
        spawn_blocking(move || refusal_of(&request).unwrap_or_else(|| answer(&request)))
    });
    let mut http = http1::Builder::new();
    http.keep_alive(false).max_buf_size(HEAD_BYTES);
    http.timer(TokioTimer::new()).header_read_timeout(HEAD_TIMEOUT);
    loop {
        match listener.accept().await {
            Ok((stream, _)) => {
                // If this fails, events only arrive a little later.
                let _ = stream.set_nodelay(true);
                // A connection that fails concerns only the browser that made it.
                tokio::spawn(http.serve_connection(TokioIo::new(stream), service.clone()));
            }
            // The system is out of files, until other connections end.
            Err(_) => tokio::time::sleep(Duration::from_millis(100)).await,
        }
    }
}

pub fn parameter<'a>(request: &'a Request, name: &str) -> Option<&'a str> {
    request.uri().query()?.split('&').find_map(|pair| pair.strip_prefix(name)?.strip_prefix('='))
}

pub fn ok(media_type: &'static str, body: impl Into<Bytes>) -> Response {
    response(media_type, Either::Left(Full::new(body.into())))
}

pub fn refusal(status: StatusCode, why: &str) -> Response {
    let mut response = ok("text/plain; charset=utf-8", why.to_owned());
    *response.status_mut() = status;
    response
}

/// Server-sent events, until the browser goes away. The iterator may block between them.
pub fn events(mut events: impl Iterator<Item = String> + Send + 'static) -> Response {
    let (mut sender, body) = Channel::new(1);
    spawn_blocking(move || {
        events.try_for_each(|event| Handle::current().block_on(sender.send_data(event.into())))
    });
    response("text/event-stream", Either::Right(body))
}

/// Lets the browser keep a response whose address will never stand for anything else.
pub fn immutable(mut response: Response) -> Response {
    let for_a_day = HeaderValue::from_static("private, max-age=86400, immutable");
    response.headers_mut().insert(header::CACHE_CONTROL, for_a_day);
    response
}

fn response(media_type: &'static str, body: Body) -> Response {
    let mut response = Response::new(body);
    let own = [("content-type", media_type), ("cache-control", "no-store"), ("allow", "GET, HEAD")];
    for (name, value) in own.into_iter().chain(SECURITY_HEADERS) {
        response.headers_mut().insert(name, HeaderValue::from_static(value));
    }
    response
}

fn refusal_of(request: &Request) -> Option<Response> {
    let mut hosts = request.headers().get_all(header::HOST).iter();
    if !matches!((hosts.next(), hosts.next()), (Some(host), None) if is_loopback(host)) {
        Some(refusal(StatusCode::FORBIDDEN, "cardc answers only to 127.0.0.1 and localhost"))
    } else if !matches!(*request.method(), Method::GET | Method::HEAD) {
        Some(refusal(StatusCode::METHOD_NOT_ALLOWED, "the preview can only be read"))
    } else {
        None
    }
}

/// A site that points its own name at 127.0.0.1 still sends that name. The port may be any, so
/// that one forwarded by SSH or an editor works.
fn is_loopback(host: &HeaderValue) -> bool {
    let host = host.to_str().unwrap_or_default().to_ascii_lowercase();
    let with_port = host.rsplit_once(':').filter(|(_, port)| port.parse::<u16>().is_ok());
    matches!(with_port.map_or(&*host, |(name, _)| name), "127.0.0.1" | "localhost" | "[::1]")
}
