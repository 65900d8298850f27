//! HTTPS to a server whose certificate only the system vouches for.

use std::io::{BufRead, BufReader};
use std::process::{Command, Stdio};

use end_to_end::{Run, skip};

use crate::puzzle;

#[test]
fn the_systems_certificates_are_trusted_and_no_others() {
    let mut fixture = puzzle("");
    let openssl = |arguments: &str| {
        let mut command = Command::new("openssl");
        command.args(arguments.split_whitespace()).current_dir(fixture.home.root());
        command
    };
    let version = openssl("version").output();
    if !version.is_ok_and(|version| version.stdout.starts_with(b"OpenSSL")) {
        return skip("OpenSSL is not installed");
    }
    let mut make = openssl(
        "req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -keyout key.pem -out own.pem \
         -subj /CN=contest -addext subjectAltName=IP:127.0.0.1 -addext basicConstraints=CA:FALSE",
    );
    Run::of(&mut make, "").exits(0);
    let reply = "HTTP/1.1 200 OK\r\nContent-Length: 13\r\n\r\n[{\"id\": \"7\"}]";
    fixture.home.write("api/contests", reply);
    fixture.home.write(".netrc", "machine 127.0.0.1 login team password s3cret");
    let mut serve = openssl("s_server -HTTP -accept 127.0.0.1:0 -cert own.pem -key key.pem");
    let mut server = serve.stdout(Stdio::piped()).stderr(Stdio::null()).spawn().unwrap();
    let mut lines = BufReader::new(server.stdout.take().unwrap()).lines().map(Result::unwrap);
    let address = lines.find_map(|line| Some(line.strip_prefix("ACCEPT ")?.to_owned())).unwrap();

    fixture.set("SUBMITBASEURL", format!("https://{address}"));
    let stranger = fixture.judge("login domjudge");
    let certificate = fixture.home.path("own.pem");
    fixture.set("SSL_CERT_FILE", certificate.to_str().unwrap());
    let trusted = fixture.judge("login domjudge");
    server.kill().unwrap();
    server.wait().unwrap();
    stranger.exits(2).says("invalid peer certificate").says("SSL_CERT_FILE");
    trusted.exits(0).says("for contest 7");
}
