use std::array;

use anyhow::Result;
use clap::Args;
use itertools::Itertools;
use judge::cases;
use judge::run::{format_memory, format_time};
use judge::text::escape;

use super::Exit;
use crate::project::workspace::Workspace;
use crate::ui::console::{self, STRONG};

const HEADINGS: [&str; 6] = ["puzzle", "site", "time", "memory", "cases", "title"];

/// List the puzzles with their site, limits and number of cases
#[derive(Args)]
#[command(after_help = "\
Example:
  judge list")]
pub struct Arguments {}

pub fn run(Arguments {}: Arguments) -> Result<Exit> {
    let mut rows = vec![HEADINGS.map(String::from)];
    for puzzle in Workspace::find()?.puzzles()? {
        let limits = puzzle.settings.rules().limits;
        rows.push([
            puzzle.name,
            puzzle.settings.site.map_or_else(|| "-".to_owned(), escape),
            format_time(limits.cpu),
            format_memory(limits.memory_kib),
            cases::find(&puzzle.case_folder)?.cases.len().to_string(),
            puzzle.settings.title.map(escape).unwrap_or_default(),
        ]);
    }
    let widths: [usize; HEADINGS.len()] = array::from_fn(|column| {
        rows.iter().map(|row| row[column].chars().count()).max().unwrap_or(0)
    });
    for (index, row) in rows.iter().enumerate() {
        let line = row.iter().zip(widths).map(|(cell, width)| format!("{cell:width$}")).join("  ");
        let style = if index == 0 { STRONG } else { anstyle::Style::new() };
        console::print(format_args!("{style}{}{style:#}\n", line.trim_end()));
    }
    Ok(Exit::Success)
}
