//! Showing events: spinners and bars on a terminal, a line for each long wait elsewhere, and warnings.

use std::sync::mpsc::{self, RecvTimeoutError, Sender};
use std::thread;
use std::time::Duration;

use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};
use judge_host::events::{Listener, Task};
use judge_text::escape;

use super::console;

const SPINNER: &str = "{spinner} {prefix:.bold} {elapsed} {wide_msg}";
const BAR: &str = "{prefix:.bold} {bar:24} {pos}/{len} {wide_msg}";
/// Where there is no spinner, work that takes longer than this says once that it is going on.
const LONGEST_SILENCE: Duration = Duration::from_secs(1);

pub struct Console;

impl Listener for Console {
    fn warning(&self, text: &str) {
        console::warn(text);
    }

    fn note(&self, text: &str) {
        console::note(text);
    }

    fn task(&self, doing: &str, steps: Option<usize>) -> Box<dyn Task> {
        let (bar, template) = match steps {
            Some(steps) => (ProgressBar::new(steps as u64), BAR),
            None => (ProgressBar::new_spinner(), SPINNER),
        };
        let style = ProgressStyle::with_template(template).expect("the templates are valid");
        let bar = bar.with_style(style).with_prefix(escape(doing));
        let bar = console::BARS.add(bar.with_finish(ProgressFinish::AndClear));
        if bar.is_hidden() {
            return Box::new(Reassurance::after_silence(doing));
        }
        bar.enable_steady_tick(Duration::from_millis(100));
        Box::new(Progress(bar))
    }
}

/// Nothing is sent: the channel closes when the work ends.
struct Reassurance {
    _under_way: Sender<()>,
}

impl Reassurance {
    fn after_silence(doing: &str) -> Self {
        let (under_way, ended) = mpsc::channel();
        let line = format!("Still {doing}.");
        thread::spawn(move || {
            if ended.recv_timeout(LONGEST_SILENCE) == Err(RecvTimeoutError::Timeout) {
                console::note(line);
            }
        });
        Self { _under_way: under_way }
    }
}

impl Task for Reassurance {}

struct Progress(ProgressBar);

impl Task for Progress {
    fn advance(&self) {
        self.0.inc(1);
    }

    fn set_detail(&self, text: &str) {
        self.0.set_message(escape(text));
    }

    fn set_doing(&self, doing: &'static str) {
        self.0.set_prefix(doing);
    }
}
