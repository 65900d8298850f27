//! Talking to the person at the terminal. Colour and progress appear on a terminal only.

use std::env;
use std::fmt::Display;
use std::io::{self, IsTerminal, Write};
use std::time::Duration;

use anstyle::{AnsiColor, Style};
use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};
use judge::run::Program;
use judge::text::escape_lines;

pub const GOOD: Style = AnsiColor::Green.on_default().bold();
pub const BAD: Style = AnsiColor::Red.on_default().bold();
pub const CAUTION: Style = AnsiColor::Yellow.on_default().bold();
pub const STRONG: Style = Style::new().bold();
pub const FAINT: Style = Style::new().dimmed();

/// Writes to stdout as it stands, styles included. A reader that has gone away is no error.
pub fn print(styled: impl Display) {
    let _ = anstream::stdout().write_all(styled.to_string().as_bytes());
}

/// A line on stdout, escaped.
pub fn say(text: impl Display) {
    print(escape_lines(text.to_string()) + "\n");
}

/// A line on stderr, escaped.
pub fn note(text: impl Display) {
    let _ = writeln!(anstream::stderr(), "{}", escape_lines(text.to_string()));
}

pub fn warn(text: impl Display) {
    let text = escape_lines(text.to_string());
    let _ = writeln!(anstream::stderr(), "{CAUTION}warning:{CAUTION:#} {text}");
}

pub fn error(error: &anyhow::Error) {
    let text = escape_lines(format!("{error:#}").trim_end());
    let _ = writeln!(anstream::stderr(), "{BAD}error:{BAD:#} {text}");
}

/// Empties a terminal's screen, so that an old report cannot be taken for the new one.
pub fn clear() {
    if io::stdout().is_terminal() {
        let _ = write!(io::stdout(), "\x1b[2J\x1b[H").and_then(|()| io::stdout().flush());
    }
}

/// For work of unknown length. Like [`bar`], it clears itself when dropped.
pub fn spinner(doing: &'static str) -> ProgressBar {
    animate(ProgressBar::new_spinner(), doing, "{spinner} {prefix:.bold} {elapsed} {wide_msg}")
}

pub fn bar(doing: &'static str, length: usize) -> ProgressBar {
    animate(
        ProgressBar::new(length as u64),
        doing,
        "{prefix:.bold} {bar:24} {pos}/{len} {wide_msg}",
    )
}

fn animate(progress: ProgressBar, doing: &'static str, template: &str) -> ProgressBar {
    let style = ProgressStyle::with_template(template).expect("the templates are valid");
    let progress =
        progress.with_style(style).with_prefix(doing).with_finish(ProgressFinish::AndClear);
    if !progress.is_hidden() {
        progress.enable_steady_tick(Duration::from_millis(100));
    }
    progress
}

/// The judge as the user starts it, for commands that they can copy.
pub fn own_command() -> Program {
    if env::var_os("CARGO_PKG_NAME").is_some_and(|name| name == env!("CARGO_PKG_NAME")) {
        Program::new("cargo").with(["run", "--release", "--"])
    } else {
        Program::new("judge")
    }
}
