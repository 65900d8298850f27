//! A small HTTP server for browser extensions, reachable from this machine only.
//!
//! Extensions give up quickly, so each request is answered at once on a thread of its own. What it
//! brought reaches the caller afterwards, as an event. It does without tiny_http, which can limit
//! neither a request's head nor its time, and allocates whatever length a refused body declares.

mod message;

use std::io::{self, ErrorKind, Read};
use std::net::{Ipv4Addr, Ipv6Addr, Shutdown, SocketAddr, TcpListener, TcpStream};
use std::sync::mpsc::{self, Receiver, Sender};
use std::sync::{Arc, Mutex, MutexGuard};
use std::thread;
use std::time::{Duration, Instant};

pub(crate) use message::is_loopback;
use message::read_request;
pub use message::{HttpRequest, HttpResponse};

const CONNECTION_LIMIT: usize = 64;
/// For a whole request, so that a client that trickles bytes cannot keep its thread.
const REQUEST_TIMEOUT: Duration = Duration::from_secs(10);

/// Holds its port until it is [stopped](Self::stop), or the process ends.
pub struct Server<Event> {
    pub port: u16,
    /// One for each request that the handler gave an event for, in the order of the responses.
    pub events: Receiver<Event>,
    service: Arc<Service<Event>>,
    addresses: Vec<SocketAddr>,
}

impl<Event: Send + 'static> Server<Event> {
    /// Listens on 127.0.0.1 and ::1; port 0 takes any free one. `handler` sees one request at a
    /// time, and never one from a web page, a malformed one or an oversize one.
    pub fn start(
        port: u16,
        handler: impl FnMut(HttpRequest) -> (HttpResponse, Option<Event>) + Send + 'static,
    ) -> io::Result<Self> {
        let (port, listeners) = bind(port)?;
        let (sender, events) = mpsc::channel();
        let service = Arc::new(Service { handler: Mutex::new(Some(Box::new(handler))), sender });
        let addresses = listeners.iter().map(TcpListener::local_addr).collect::<Result<_, _>>()?;
        for listener in listeners {
            let service = Arc::clone(&service);
            thread::spawn(move || service.accept(&listener));
        }
        Ok(Self { port, events, service, addresses })
    }

    /// Refuses every request from now on, frees the port, and returns the events that were not yet received.
    pub fn stop(self) -> impl Iterator<Item = Event> {
        *self.service.handler() = None;
        for address in &self.addresses {
            // Wakes the thread that is waiting for a client.
            let _ = TcpStream::connect_timeout(address, REQUEST_TIMEOUT);
        }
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

type Handler<Event> = dyn FnMut(HttpRequest) -> (HttpResponse, Option<Event>) + Send;

struct Service<Event> {
    /// `None` once it is stopped.
    handler: Mutex<Option<Box<Handler<Event>>>>,
    sender: Sender<Event>,
}

impl<Event: Send + 'static> Service<Event> {
    fn handler(&self) -> MutexGuard<'_, Option<Box<Handler<Event>>>> {
        self.handler.lock().expect("the handler does not panic")
    }

    fn accept(self: Arc<Self>, listener: &TcpListener) {
        for stream in listener.incoming().take_while(|_| self.handler().is_some()) {
            // Each connection holds the service. Further clients wait in the system's queue.
            while Arc::strong_count(&self) > CONNECTION_LIMIT {
                thread::sleep(Duration::from_millis(5));
            }
            let service = Arc::clone(&self);
            match stream {
                // A client that went away is its own concern.
                Ok(stream) => drop(thread::spawn(move || service.serve(&stream))),
                Err(_) => thread::sleep(Duration::from_millis(5)),
            }
        }
    }

    fn serve(&self, stream: &TcpStream) -> io::Result<()> {
        stream.set_write_timeout(Some(REQUEST_TIMEOUT))?;
        let mut input = TimedInput { stream, deadline: Instant::now() + REQUEST_TIMEOUT };
        let status = match read_request(&mut input, stream) {
            Ok(request) => match self.handler().as_mut() {
                Some(handler) => {
                    let (response, event) = handler(request);
                    response.write(stream)?;
                    event.map(|event| self.sender.send(event));
                    return Ok(());
                }
                None => 503,
            },
            Err(status) => status,
        };
        HttpResponse::empty(status).write(stream)?;
        // Closing with unread input would reset the connection and lose the response.
        stream.shutdown(Shutdown::Write)?;
        io::copy(&mut input, &mut io::sink()).map(drop)
    }
}

struct TimedInput<'a> {
    stream: &'a TcpStream,
    deadline: Instant,
}

impl Read for TimedInput<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        // A timeout of zero is an error, which is what a missed deadline should be.
        let left = self.deadline.saturating_duration_since(Instant::now());
        self.stream.set_read_timeout(Some(left))?;
        self.stream.read(buffer)
    }
}

#[cfg(test)]
mod tests;
