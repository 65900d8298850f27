//! Writing the moves of 25 discs against writing as many bytes, both into a pipe.

use anyhow::{Result, ensure};

use crate::race::race_all;
use crate::table::{cost, header, heading, row, times};
use crate::workshop::Workshop;

const DISCS: u32 = 25;

pub fn run(workshop: &Workshop) -> Result<()> {
    heading("cses-tower-of-hanoi");
    let moves = (1u64 << DISCS) - 1;
    let bytes = format!("{moves}\n").len() as u64 + 4 * moves;
    let ours = workshop.ours("cses-tower-of-hanoi")?.discarding_output();
    let writer = workshop.peer("baseline")?.arg("write").arg(bytes.to_string()).discarding_output();
    let input = workshop.write("hanoi.in", format!("{DISCS}\n"))?;
    let [ours, writer] = race_all(workshop, &input, [&ours, &writer])?;
    ensure!(ours.output_bytes == writer.output_bytes, "the outputs differ in length");
    header(&["Input", "Ours", "Writing 64 KiB blocks", "Times as long"]);
    let name = format!("{DISCS} discs, {} MB", bytes / 1_000_000);
    row(&name, &[cost(&ours), cost(&writer), times(ours.seconds / writer.seconds)]);
    Ok(())
}
