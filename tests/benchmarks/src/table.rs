//! Markdown, printed a row at a time so that a long run shows its progress.

use crate::race::Measurement;

pub fn heading(title: &str) {
    println!("\n### {title}\n");
}

pub fn header(columns: &[&str]) {
    println!("| {} |", columns.join(" | "));
    println!("| --- |{}", " ---: |".repeat(columns.len() - 1));
}

pub fn row(name: &str, cells: &[String]) {
    println!("| {name} | {} |", cells.join(" | "));
}

pub fn skip(what: &str, install: &str) {
    println!("Skipped {what}: install it with `{install}`.\n");
}

pub fn time(seconds: f64) -> String {
    match seconds {
        ..1e-3 => format!("{:.0} µs", seconds * 1e6),
        ..0.1 => format!("{:.1} ms", seconds * 1e3),
        ..1.0 => format!("{:.0} ms", seconds * 1e3),
        _ => format!("{seconds:.2} s"),
    }
}

pub fn cost(run: &Measurement) -> String {
    match run.timed_out {
        true => format!("over {:.0} s", run.seconds),
        false => format!("{}, {:.0} MiB", time(run.seconds), run.peak_mib),
    }
}

pub fn times(ratio: f64) -> String {
    match ratio {
        ..2.0 => format!("{ratio:.2}x"),
        ..100.0 => format!("{ratio:.1}x"),
        _ => format!("{ratio:.0}x"),
    }
}

/// Rows of one solver against its peers, and the geometric mean of each peer's ratios.
pub struct Comparison {
    ratios: Vec<Vec<(f64, bool)>>,
}

impl Comparison {
    pub fn begin(first_column: &str, peers: &[&str]) -> Comparison {
        let columns = peers.iter().flat_map(|&peer| [peer, "Ratio"]);
        header(&[first_column, "Ours"].into_iter().chain(columns).collect::<Vec<_>>());
        Comparison { ratios: vec![Vec::new(); peers.len()] }
    }

    /// `results` has ours first, then each peer's.
    pub fn add(&mut self, name: &str, results: &[Option<Measurement>]) {
        let [Some(ours), peers @ ..] = results else { return };
        let mut cells = vec![cost(ours)];
        for (peer, ratios) in peers.iter().zip(&mut self.ratios) {
            let ratio = peer.as_ref().map(|peer| (peer.seconds / ours.seconds, peer.timed_out));
            cells.extend([peer.as_ref().map_or("-".into(), cost), mean(ratio.as_slice())]);
            ratios.extend(ratio);
        }
        row(name, &cells);
    }

    pub fn end(self) {
        if self.ratios.iter().any(|ratios| ratios.len() > 1) {
            let means = self.ratios.iter().flat_map(|ratios| [String::new(), mean(ratios)]);
            row("Geometric mean", &[String::new()].into_iter().chain(means).collect::<Vec<_>>());
        }
    }
}

/// Each ratio comes with whether the peer was stopped, which makes it a lower bound.
fn mean(ratios: &[(f64, bool)]) -> String {
    if ratios.is_empty() {
        return "-".into();
    }
    let logarithm = ratios.iter().map(|ratio| ratio.0.ln()).sum::<f64>() / ratios.len() as f64;
    let bound = if ratios.iter().any(|ratio| ratio.1) { "over " } else { "" };
    format!("{bound}{}", times(logarithm.exp()))
}
