//! Writing the moves of 25 discs against writing as many bytes, into a file and into a pipe.

use anyhow::{Result, ensure};

use crate::race::{Sink, race_all};
use crate::table::{cost, header, heading, row, times};
use crate::workshop::Workshop;

const DISCS: u32 = 25;

pub fn run(workshop: &Workshop) -> Result<()> {
    heading("cses-tower-of-hanoi");
    let moves = (1u64 << DISCS) - 1;
    let bytes = format!("{moves}\n").len() as u64 + 4 * moves;
    let ours = workshop.ours("cses-tower-of-hanoi")?;
    let writer = workshop.peer("baseline")?.arg("write").arg(bytes.to_string());
    let input = workshop.write("hanoi.in", format!("{DISCS}\n"))?;
    header(&["Input", "Ours", "Writing 64 KiB blocks", "Times as long"]);
    for (place, sink) in [("file", Sink::File), ("pipe", Sink::Pipe)] {
        let programs = [&ours, &writer].map(|program| program.clone().writing_to(sink));
        let [ours, writer] = race_all(workshop, &input, programs.each_ref())?;
        ensure!(ours.output_bytes == writer.output_bytes, "the outputs differ in length");
        let name = format!("{DISCS} discs, {} MB, into a {place}", bytes / 1_000_000);
        row(&name, &[cost(&ours), cost(&writer), times(ours.seconds / writer.seconds)]);
    }
    Ok(())
}
