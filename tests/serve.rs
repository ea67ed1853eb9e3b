//! What `cardc serve` answers and refuses. `browser/` tests the page itself.

use std::io::{BufRead, BufReader, Read, Write};
use std::net::TcpStream;
use std::thread;
use std::time::{Duration, Instant};

use serde_json::Value as Json;

use crate::project::Project;
use crate::watch::Running;

struct Server {
    address: String,
    _running: Running,
}

impl Server {
    fn start(project: &Project) -> Self {
        let running = Running::start(project, "serve --port 0");
        let printed = running.round();
        let address = printed.split('/').find(|part| part.starts_with("127.0.0.1:")).unwrap();
        Self { address: address.to_owned(), _running: running }
    }

    fn open(&self, head: &str) -> TcpStream {
        let mut stream = TcpStream::connect(&self.address).unwrap();
        stream.set_read_timeout(Some(Duration::from_secs(60))).unwrap();
        stream.write_all(format!("{head}\r\n\r\n").as_bytes()).unwrap();
        stream
    }

    /// The lines of the answer, as they arrive.
    fn lines(&self, method: &str, path: &str) -> impl Iterator<Item = String> + use<> {
        let stream = self.open(&format!("{method} {path} HTTP/1.1\r\nHost: localhost"));
        BufReader::new(stream).lines().map(Result::unwrap)
    }

    /// The status and the body of the answer.
    fn send(&self, head: &str) -> (u16, Vec<u8>) {
        let mut answer = Vec::new();
        self.open(head).read_to_end(&mut answer).unwrap();
        let body = answer.windows(4).position(|it| it == b"\r\n\r\n").unwrap() + 4;
        (String::from_utf8_lossy(&answer[9..12]).parse().unwrap(), answer[body..].to_vec())
    }

    fn get(&self, path: &str) -> (u16, Vec<u8>) {
        self.send(&format!("GET {path} HTTP/1.1\r\nHost: {}", self.address))
    }

    #[track_caller]
    fn state_when(&self, is_awaited: impl Fn(&Json) -> bool) -> Json {
        let start = Instant::now();
        loop {
            let state = serde_json::from_slice(&self.get("/state").1).unwrap_or(Json::Null);
            if is_awaited(&state) {
                return state;
            }
            assert!(start.elapsed() < Duration::from_secs(60), "{state:#}");
            thread::sleep(Duration::from_millis(30));
        }
    }
}

#[test]
fn a_face_is_the_one_that_render_draws() {
    let project = Project::skirmish();
    project.succeed("render --only card.jab --out out");
    let server = Server::start(&project);
    server.state_when(Json::is_object);
    let (status, png) = server.get("/front/card.jab?size=large");
    assert!(status == 200 && png == project.bytes("out/images/print/card/jab.png"));
    assert!(String::from_utf8(server.get("/report").1).unwrap().contains("<h1>Skirmish</h1>"));
}

#[test]
fn it_answers_only_to_its_own_name_and_serves_no_file_of_the_game() {
    let server = Server::start(&Project::skirmish());
    let status = |head: &str| server.send(head).0;
    for host in ["localhost", "LOCALHOST:8080", "127.0.0.1:1"] {
        assert_eq!(status(&format!("GET / HTTP/1.1\r\nHost: {host}")), 200, "{host}");
    }
    for host in ["cards.example", "localhost.example", "localhost:1@cards.example", ""] {
        assert_eq!(status(&format!("GET /state HTTP/1.1\r\nHost: {host}")), 403, "{host}");
    }
    assert_eq!(status("GET /state HTTP/1.0"), 403);
    assert_eq!(status("POST / HTTP/1.1\r\nHost: localhost"), 405);
    assert_eq!(status("nonsense"), 400);
    assert_eq!(server.send("HEAD / HTTP/1.1\r\nHost: localhost"), (200, Vec::new()));

    let project = Project::skirmish().with("preview/own.svg", "<svg/>");
    let server = Server::start(&project);
    server.state_when(Json::is_object);
    let absolute = project.path("game.toml").display().to_string();
    let paths = ["/game.toml", "/preview/own.svg", "/preview/../game.toml", "/front/../game.toml"];
    for path in paths.into_iter().chain([absolute.as_str(), "/front/card.nothing"]) {
        assert_eq!(server.get(path).0, 404, "{path}");
    }
}

#[test]
fn connections_that_say_nothing_hold_up_no_other() {
    let project = Project::skirmish();
    let server = Server::start(&project);
    let idle: Vec<_> = (0..20).map(|_| TcpStream::connect(&server.address).unwrap()).collect();
    let start = Instant::now();
    assert_eq!(server.get("/").0, 200);
    assert!(start.elapsed() < Duration::from_secs(20), "it waited for {} others", idle.len());
}

#[test]
fn every_answer_has_the_security_headers_and_only_a_current_drawing_is_cached() {
    let project = Project::skirmish();
    let server = Server::start(&project);
    let state = server.state_when(|state| state["checking"] == false);
    let [key, drawing] = ["key", "drawing"].map(|name| state["faces"][0][name].as_str().unwrap());
    for (path, caching) in [
        ("/", "no-store"),
        ("/nothing", "no-store"),
        (&format!("/front/{key}?drawing=old"), "no-store"),
        (&format!("/front/{key}?drawing={drawing}"), "private, max-age=86400, immutable"),
    ] {
        let head = server.lines("HEAD", path).collect::<Vec<_>>().join("\n").to_lowercase();
        for header in [
            "content-security-policy: default-src 'self';",
            "cross-origin-resource-policy: same-origin",
            "x-content-type-options: nosniff",
            &format!("cache-control: {caching}"),
        ] {
            assert!(head.contains(header), "{path} lacks {header}:\n{head}");
        }
    }
}

#[test]
fn a_request_head_that_never_ends_is_refused_at_the_limit() {
    let project = Project::skirmish();
    let server = Server::start(&project);
    let mut stream = TcpStream::connect(&server.address).unwrap();
    stream.set_read_timeout(Some(Duration::from_secs(20))).unwrap();
    let mut head = b"GET / HTTP/1.1\r\nHost: localhost\r\nCookie: ".to_vec();
    head.resize(64 << 10, b'a');
    stream.write_all(&head).unwrap();
    let status = BufReader::new(stream).lines().next().unwrap().unwrap();
    assert!(status.starts_with("HTTP/1.1 431"), "{status}");
}

#[test]
fn each_open_page_hears_of_each_save() {
    let project = Project::skirmish();
    let server = Server::start(&project);
    server.state_when(|state| state["checking"] == false);
    let events = |_| server.lines("GET", "/events").take(30).filter(|it| it.starts_with("data: "));
    let mut pages: Vec<_> = (0..8).map(events).collect();
    assert!(pages.iter_mut().all(|events| events.next().is_some()));
    project.edit("cards.toml", "Deal 6 damage.", "Deal 7 damage.");
    assert!(pages.iter_mut().all(|events| events.next().is_some()));
}

#[test]
fn a_game_that_starts_broken_shows_what_can_be_read() {
    let project = Project::skirmish().with("more.toml", "[card.bad]\ncost = 'dear'");
    let server = Server::start(&project);
    let has = |state: &Json, key: &str| {
        state["faces"].as_array().is_some_and(|faces| faces.iter().any(|face| face["key"] == key))
    };
    let state = server.state_when(|state| state["checking"] == false);
    assert!(has(&state, "card.jab") && !has(&state, "card.bad") && state["stale"] == false);
    assert_eq!(state["breaks"][0]["code"], "schema");

    project.write("more.toml", "[card.bad]\ncost = 1\ntype = 'skill'");
    server.state_when(|state| has(state, "card.bad"));
    std::fs::remove_file(project.path("game.toml")).unwrap();
    let state = server.state_when(|state| state["trouble"].is_string());
    assert!(has(&state, "card.bad") && state["stale"] == true);
}

#[test]
fn a_port_that_is_taken_is_refused_with_the_cure() {
    let project = Project::skirmish();
    let server = Server::start(&project);
    let outcome = project.run(&format!("serve --port {}", &server.address["127.0.0.1:".len()..]));
    assert!(outcome.code == 2 && outcome.stderr.contains("--port 0"), "{outcome:?}");
}

#[test]
fn a_deeply_nested_template_does_not_end_the_server() {
    let nested = |open: &str, close: &str, depth| open.repeat(depth) + &close.repeat(depth);
    let bodies = [
        nested("{% if true %}", "{% endif %}", 140),
        nested("{% for a in [1] %}", "{% endfor %}", 5_000),
        format!("{{{{ {}1{} }}}}", "(".repeat(70), ")".repeat(70)),
        nested("<g>", "</g>", 90),
        nested("<g>", "</g>", 900),
        nested("<g>", "</g>", 50_000),
        "{% macro deep(n) %}{{ deep(n - 1) if n }}{% endmacro %}{{ deep(1000) }}".to_owned(),
    ];
    let project = Project::copy_of("tests/fixtures/swatch");
    let server = Server::start(&project);
    for (at, body) in bodies.iter().enumerate() {
        let svg =
            format!("<svg xmlns='http://www.w3.org/2000/svg' viewBox='0 0 750 1050'>{body}</svg>");
        project.write("templates/swatch/front.svg", &svg);
        project.write("cards.toml", format!("[card.a]\n[card.b]\nversion{at} = 1\n"));
        server.state_when(|state| state.to_string().contains(&format!("version{at}")));
        project.write("cards.toml", "[card.a]\n");
        server.state_when(|state| !state.to_string().contains(&format!("version{at}")));
        for path in ["/front/card.a", "/report", "/menu"] {
            assert!([200, 404, 409, 422].contains(&server.get(path).0), "{path} of template {at}");
        }
    }
}

#[test]
fn of_two_pictures_with_one_name_it_says_which_is_used() {
    let project = Project::copy_of("tests/fixtures/swatch");
    let svg = "<svg xmlns='http://www.w3.org/2000/svg' viewBox='0 0 4 3'/>";
    project.write("cards.toml", "[card.guard]\n[card.jab]\n");
    for file in ["art/guard.svg", "art/more/Guard.svg", "art/jab.svg", "art/jab_v2.svg"] {
        project.write(file, svg);
    }
    let state = Server::start(&project).state_when(|state| state["checking"] == false);
    assert_eq!((&state["errors"], &state["warnings"]), (&0.into(), &1.into()));
    let said = "Guard is drawn with `art/guard.svg`, and not with `art/more/Guard.svg`";
    assert_eq!(state["faces"][0]["notes"][0]["message"], said);
}
