//! Reading a request and writing a response, within limits.

use std::collections::HashMap;
use std::io::{self, Read, Write};

use ureq::http::StatusCode;
use ureq::http::uri::Authority;

const HEAD_LIMIT: usize = 64 << 10;
const BODY_LIMIT: usize = 64 << 20;

pub struct HttpRequest {
    pub method: String,
    pub path: String,
    pub body: Vec<u8>,
    headers: HashMap<String, String>,
}

impl HttpRequest {
    /// `name` is in small letters.
    pub fn header(&self, name: &str) -> Option<&str> {
        self.headers.get(name).map(String::as_str)
    }

    /// A page shows in `Origin`, or in `Host` when it has pointed its own name at this machine.
    fn comes_from_a_web_page(&self) -> bool {
        let is_page = |origin: &str| {
            let scheme = origin.split(':').next().unwrap_or_default();
            ["http", "https", "null"].contains(&scheme.to_ascii_lowercase().as_str())
        };
        let is_ours = |host: &str| {
            host.parse::<Authority>().is_ok_and(|authority| is_loopback(authority.host()))
        };
        self.header("origin").is_some_and(is_page) || !self.header("host").is_none_or(is_ours)
    }
}

/// Whether the host part of an address names this machine.
pub(crate) fn is_loopback(host: &str) -> bool {
    let address = host.trim_matches(['[', ']']).parse::<std::net::IpAddr>();
    host.eq_ignore_ascii_case("localhost") || address.is_ok_and(|address| address.is_loopback())
}

pub struct HttpResponse {
    pub status: u16,
    /// JSON, or nothing.
    pub body: String,
}

impl HttpResponse {
    pub fn empty(status: u16) -> Self {
        Self { status, body: String::new() }
    }

    pub fn json(body: serde_json::Value) -> Self {
        Self { status: 200, body: body.to_string() }
    }

    pub(super) fn write(&self, mut stream: impl Write) -> io::Result<()> {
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

/// The error is the status to refuse the request with.
pub(super) fn read_request(
    mut stream: impl Read,
    mut reply: impl Write,
) -> Result<HttpRequest, u16> {
    let mut request = read_head(&mut stream)?;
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
        reply.write_all(b"HTTP/1.1 100 Continue\r\n\r\n").or(Err(400u16))?;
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
fn read_head(stream: &mut impl Read) -> Result<HttpRequest, u16> {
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
                (header.name.to_lowercase(), value.into_owned())
            };
            return Ok(HttpRequest {
                method: head.method.unwrap_or_default().to_owned(),
                path: head.path.unwrap_or_default().to_owned(),
                headers: head.headers.iter().rev().map(owned).collect(),
                body: received[end..].to_vec(),
            });
        }
    }
    Err(431)
}
