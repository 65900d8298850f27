//! Sites where the user's browser takes the last step.

use std::io::{self, BufRead, BufReader, Write};
use std::net::{TcpListener, TcpStream};
use std::process::Stdio;

use serde_json::{Value, json};

use crate::{Fixture, puzzle};

const PROBLEM: &str = "https://codeforces.com/contest/954/problem/G";
const TASK: &str = "https://atcoder.jp/contests/abc1/tasks/abc1_a?lang=en&x=$(y)";

fn codeforces(port: u16) -> Fixture {
    let fixture = puzzle(&format!("url = '{PROBLEM}'"));
    fixture.write("sites.toml", format!("[codeforces]\nport = {port}"));
    fixture
}

fn ask(port: u16, headers: &str) -> String {
    let mut stream = TcpStream::connect(("127.0.0.1", port)).unwrap();
    write!(stream, "GET /getSubmit HTTP/1.1\r\nHost: localhost\r\n{headers}\r\n").unwrap();
    io::read_to_string(stream).unwrap()
}

#[test]
fn only_the_extension_gets_the_source() {
    for (edition, language) in [("2021", 75), ("2024", 98)] {
        let fixture = codeforces(0);
        let manifest = "solvers/solver/Cargo.toml";
        fixture.write(manifest, fixture.read(manifest).replace("2021", edition));
        let mut command = fixture.command();
        command.args(["submit", "solver", "--yes"]);
        let mut judge = command.stdout(Stdio::piped()).stderr(Stdio::null()).spawn().unwrap();
        let mut lines = BufReader::new(judge.stdout.take().unwrap()).lines().map(Result::unwrap);
        let port = lines.find_map(|line| line.split_once(" on port ")?.1.parse().ok()).unwrap();

        for headers in ["", "cph-submit: true\r\nOrigin: https://page.invalid\r\n"] {
            let reply = ask(port, headers);
            assert!(reply.starts_with("HTTP/1.1 403") && reply.ends_with("\r\n\r\n"), "{reply}");
        }
        let reply = ask(port, "cph-submit: true\r\n");
        let (head, body) = reply.split_once("\r\n\r\n").unwrap();
        assert!(!head.to_lowercase().contains("access-control"));
        assert!(lines.next().unwrap().starts_with("Picked up"));
        assert!(judge.wait().unwrap().success());
        let expected = json!({
            "empty": false,
            "url": PROBLEM,
            "problemName": "954G",
            "sourceCode": fixture.bundle(),
            "languageId": language,
        });
        assert_eq!(serde_json::from_str::<Value>(body).unwrap(), expected);
    }
}

#[test]
fn without_the_extension_the_user_is_left_to_paste() {
    codeforces(0).submit_in_vain().says("did not ask").says("not submitted yet");
    let taken = TcpListener::bind("127.0.0.1:0").unwrap();
    let fixture = codeforces(taken.local_addr().unwrap().port());
    fixture.submit_in_vain().says("is taken").says(PROBLEM);
}

#[test]
fn the_clipboard_gets_the_bundle_and_the_browser_the_page() {
    let mut fixture = puzzle(&format!("url = '{TASK}'"));
    fixture.add_desktop();
    fixture.judge("submit solver --dry-run").exits(0);
    assert!(!fixture.home.path("clipboard").exists());
    fixture.submit().exits(0).says("Copied").says("not submitted yet");
    assert_eq!(fixture.home.read("clipboard"), fixture.bundle());
    fixture.assert_opened(TASK);
    fixture.judge("login atcoder").exits(0).says("needs no login");
}

#[test]
fn without_a_desktop_the_file_and_the_address_are_printed() {
    let mut fixture = puzzle(&format!("url = '{TASK}'"));
    // The second time there is a display, but its programs fail.
    for display in ["", "stand-in"] {
        fixture.set("DISPLAY", display);
        let run = fixture.submit();
        run.exits(0).says("The file is target/bundles/solver.rs").says(TASK);
        assert!(!run.stdout.contains("Copied"), "{run}");
    }
    assert_eq!(fixture.read("target/bundles/solver.rs"), fixture.bundle());
}
