//! A small HTTP server for browser extensions, reachable from this machine only.
//!
//! Extensions give up quickly, so each request is answered at once on a thread of its own. What it
//! brought reaches the caller afterwards, as an event.

use std::io::{self, ErrorKind, Read, Write};
use std::net::{Ipv4Addr, Ipv6Addr, Shutdown, TcpListener, TcpStream};
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::mpsc::{self, Receiver, Sender};
use std::sync::{Arc, Mutex, MutexGuard};
use std::thread;
use std::time::{Duration, Instant};

use ureq::http::StatusCode;
use ureq::http::uri::Authority;

const HEAD_LIMIT: usize = 64 << 10;
const BODY_LIMIT: usize = 64 << 20;
const CONNECTION_LIMIT: usize = 64;
/// For a whole request, so that a client that trickles bytes cannot keep its thread.
const PATIENCE: Duration = Duration::from_secs(10);

pub struct Request {
    pub method: String,
    pub path: String,
    pub body: Vec<u8>,
    headers: Vec<(String, String)>,
}

impl Request {
    pub fn header(&self, name: &str) -> Option<&str> {
        let mut headers = self.headers.iter();
        let (_, value) = headers.find(|(key, _)| key.eq_ignore_ascii_case(name))?;
        Some(value)
    }

    /// A page shows in `Origin`, or in `Host` when it has pointed its own name at this machine.
    fn comes_from_a_web_page(&self) -> bool {
        let is_page = |origin: &str| {
            let scheme = origin.split(':').next().unwrap_or_default();
            ["http", "https", "null"].contains(&scheme.to_ascii_lowercase().as_str())
        };
        let is_ours = |host: &str| {
            let authority = host.parse::<Authority>();
            authority.is_ok_and(|authority| is_loopback(authority.host()))
        };
        self.header("origin").is_some_and(is_page) || !self.header("host").is_none_or(is_ours)
    }
}

/// Whether the host part of an address names this machine.
pub fn is_loopback(host: &str) -> bool {
    let address = host.trim_matches(['[', ']']).parse::<std::net::IpAddr>();
    host.eq_ignore_ascii_case("localhost") || address.is_ok_and(|address| address.is_loopback())
}

pub struct Response {
    pub status: u16,
    /// JSON, or nothing.
    pub body: String,
}

impl Response {
    pub fn empty(status: u16) -> Self {
        let body = String::new();
        Self { status, body }
    }

    fn write(&self, stream: &mut impl Write) -> io::Result<()> {
        let Self { status, body } = self;
        let code = StatusCode::from_u16(*status).ok();
        let reason = code.and_then(|code| code.canonical_reason());
        let text = format!(
            "HTTP/1.1 {status} {}\r\nContent-Type: application/json\r\nContent-Length: {}\r\n\
             Connection: close\r\n\r\n{body}",
            reason.unwrap_or_default(),
            body.len()
        );
        stream.write_all(text.as_bytes())
    }
}

/// Holds its port until the process ends.
pub struct Server<Event> {
    pub port: u16,
    /// One for each request that the handler gave an event for, in the order of the responses.
    pub events: Receiver<Event>,
    service: Arc<Service<Event>>,
}

impl<Event: Send + 'static> Server<Event> {
    /// Listens on 127.0.0.1 and ::1; port 0 takes any free one. `handler` sees one request at a
    /// time, and never one from a web page, a malformed one or an oversize one.
    pub fn start(
        port: u16,
        handler: impl FnMut(Request) -> (Response, Option<Event>) + Send + 'static,
    ) -> io::Result<Self> {
        let (port, listeners) = bind(port)?;
        let (sender, events) = mpsc::channel();
        let service = Arc::new(Service {
            handler: Mutex::new(Box::new(handler)),
            sender,
            connections: AtomicUsize::new(0),
        });
        for listener in listeners {
            let service = Arc::clone(&service);
            thread::spawn(move || service.accept(&listener));
        }
        Ok(Self { port, events, service })
    }

    /// Refuses every request from now on, and returns the events that were not yet received.
    pub fn stop(self) -> impl Iterator<Item = Event> {
        *self.service.handler() = Box::new(|_| (Response::empty(503), None));
        std::iter::from_fn(move || self.events.try_recv().ok())
    }
}

fn bind(wanted: u16) -> io::Result<(u16, Vec<TcpListener>)> {
    loop {
        let first = TcpListener::bind((Ipv4Addr::LOCALHOST, wanted))?;
        let port = first.local_addr()?.port();
        match TcpListener::bind((Ipv6Addr::LOCALHOST, port)) {
            Ok(second) => return Ok((port, vec![first, second])),
            // A machine without IPv6.
            Err(error) if error.kind() != ErrorKind::AddrInUse => return Ok((port, vec![first])),
            Err(error) if wanted != 0 => return Err(error),
            Err(_) => {}
        }
    }
}

type Handler<Event> = dyn FnMut(Request) -> (Response, Option<Event>) + Send;

struct Service<Event> {
    handler: Mutex<Box<Handler<Event>>>,
    sender: Sender<Event>,
    connections: AtomicUsize,
}

impl<Event: Send + 'static> Service<Event> {
    fn handler(&self) -> MutexGuard<'_, Box<Handler<Event>>> {
        self.handler.lock().expect("the handler does not panic")
    }

    fn accept(self: Arc<Self>, listener: &TcpListener) {
        for stream in listener.incoming() {
            // Further clients wait in the system's queue.
            while self.connections.load(Ordering::Relaxed) >= CONNECTION_LIMIT {
                thread::sleep(Duration::from_millis(5));
            }
            let Ok(stream) = stream else {
                thread::sleep(Duration::from_millis(5));
                continue;
            };
            self.connections.fetch_add(1, Ordering::Relaxed);
            let service = Arc::clone(&self);
            thread::spawn(move || {
                // A client that went away is its own concern.
                let _ = service.serve(stream);
                service.connections.fetch_sub(1, Ordering::Relaxed);
            });
        }
    }

    fn serve(&self, stream: TcpStream) -> io::Result<()> {
        stream.set_write_timeout(Some(PATIENCE))?;
        let deadline = Instant::now() + PATIENCE;
        let mut connection = Connection { stream, deadline };
        match read_request(&mut connection) {
            Ok(request) => {
                let mut handler = self.handler();
                let (response, event) = handler(request);
                response.write(&mut connection)?;
                event.map(|event| self.sender.send(event));
            }
            Err(status) => {
                Response::empty(status).write(&mut connection)?;
                // Closing with unread input would reset the connection and lose the response.
                connection.stream.shutdown(Shutdown::Write)?;
                io::copy(&mut connection, &mut io::sink())?;
            }
        }
        Ok(())
    }
}

struct Connection {
    stream: TcpStream,
    deadline: Instant,
}

impl Read for Connection {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        // A timeout of zero is an error, which is what a missed deadline should be.
        let left = self.deadline.saturating_duration_since(Instant::now());
        self.stream.set_read_timeout(Some(left))?;
        self.stream.read(buffer)
    }
}

impl Write for Connection {
    fn write(&mut self, buffer: &[u8]) -> io::Result<usize> {
        self.stream.write(buffer)
    }

    fn flush(&mut self) -> io::Result<()> {
        self.stream.flush()
    }
}

/// The error is the status to refuse the request with.
fn read_request(stream: &mut (impl Read + Write)) -> Result<Request, u16> {
    let mut request = read_head(stream)?;
    if request.comes_from_a_web_page() {
        return Err(403);
    }
    if request.header("transfer-encoding").is_some() {
        return Err(411);
    }
    let length = request.header("content-length").unwrap_or("0");
    let length: usize = length.parse().or(Err(400u16))?;
    if length > BODY_LIMIT {
        return Err(413);
    }
    if request.header("expect").is_some() {
        let go_on = b"HTTP/1.1 100 Continue\r\n\r\n";
        stream.write_all(go_on).or(Err(400u16))?;
    }
    request.body.truncate(length);
    let mut rest = stream.take((length - request.body.len()) as u64);
    rest.read_to_end(&mut request.body).or(Err(408u16))?;
    if request.body.len() < length {
        return Err(400);
    }
    Ok(request)
}

/// The request, with as much of its body as came along.
fn read_head(stream: &mut impl Read) -> Result<Request, u16> {
    let mut received = Vec::new();
    while received.len() < HEAD_LIMIT {
        let mut chunk = [0; 4096];
        match stream.read(&mut chunk).or(Err(408u16))? {
            0 => return Err(400),
            count => received.extend(&chunk[..count]),
        }
        let mut headers = [httparse::EMPTY_HEADER; 100];
        let mut head = httparse::Request::new(&mut headers);
        if let httparse::Status::Complete(end) = head.parse(&received).or(Err(400u16))? {
            let owned = |header: &httparse::Header| {
                let value = String::from_utf8_lossy(header.value);
                (header.name.to_owned(), value.into_owned())
            };
            return Ok(Request {
                method: head.method.unwrap_or_default().to_owned(),
                path: head.path.unwrap_or_default().to_owned(),
                headers: head.headers.iter().map(owned).collect(),
                body: received[end..].to_vec(),
            });
        }
    }
    Err(431)
}

#[cfg(test)]
mod tests;
