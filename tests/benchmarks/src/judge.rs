//! The judge's own overhead, with `cat` as the solver.

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};

use crate::race::{Program, race_all};
use crate::table::{cost, header, heading, row, times};
use crate::workshop::{Workshop, on_path};

pub fn run(workshop: &Workshop) -> Result<()> {
    heading("judge");
    header(&["Work", "Judge", "Against", "Its cost", "Times as long"]);
    let compare = |name: &str, judge: Program, against: &str, peer: Program| -> Result<()> {
        let [judge, peer] = race_all(workshop, Path::new("/dev/null"), [&judge, &peer])?;
        row(
            name,
            &[cost(&judge), against.into(), cost(&peer), times(judge.seconds / peer.seconds)],
        );
        Ok(())
    };

    let cases = Cases::trivial(workshop, 500)?;
    let spawner = workshop.peer("baseline")?.arg("spawn").arg(cat()?).arg(&cases.folder);
    compare(
        "500 trivial cases, one job",
        cases.judge(workshop)?,
        "a spawn-and-wait loop",
        spawner,
    )?;
    for (ending, code) in [("right", &[0]), ("wrong on the last line", &[1])] {
        let cases = Cases::large(workshop, 50, code == &[0])?;
        let script = Program::new("sh".into()).arg("-c").arg(r#"cat "$0/1.in" | cmp - "$0/1.out""#);
        compare(
            &format!("50 MB of output, {ending}"),
            cases.judge(workshop)?.exiting_with(code),
            "`cat` into `cmp`",
            script.arg(&cases.folder).exiting_with(code),
        )?;
    }
    Ok(())
}

/// A folder of cases whose answers repeat their inputs. It is removed when dropped.
pub struct Cases {
    folder: PathBuf,
}

impl Cases {
    pub fn trivial(workshop: &Workshop, count: usize) -> Result<Cases> {
        let cases = Cases::empty(workshop, &format!("{count}-cases"))?;
        for case in 0..count {
            for extension in ["in", "out"] {
                fs::write(cases.folder.join(format!("{case}.{extension}")), format!("{case}\n"))?;
            }
        }
        Ok(cases)
    }

    pub fn large(workshop: &Workshop, megabytes: usize, is_right: bool) -> Result<Cases> {
        let cases = Cases::empty(workshop, &format!("{megabytes}-megabytes"))?;
        let megabyte: String =
            (0..100_000).map(|line| format!("{line:05} {:03}\n", line % 997)).collect();
        let mut text = megabyte.repeat(megabytes);
        fs::write(cases.folder.join("1.in"), &text)?;
        if !is_right {
            text.replace_range(text.len() - 2.., "x\n");
        }
        fs::write(cases.folder.join("1.out"), &text)?;
        Ok(cases)
    }

    pub fn judge(&self, workshop: &Workshop) -> Result<Program> {
        let judge = workshop.ours("judge")?.arg("test").arg("--exec").arg(cat()?);
        Ok(judge
            .arg("--cases")
            .arg(&self.folder)
            .arg("--jobs=1")
            .arg("--time-limit=60")
            .arg("--output-limit=1024"))
    }

    fn empty(workshop: &Workshop, name: &str) -> Result<Cases> {
        let folder = workshop.scratch.join(name);
        fs::create_dir_all(&folder)?;
        Ok(Cases { folder })
    }
}

impl Drop for Cases {
    fn drop(&mut self) {
        let _ = fs::remove_dir_all(&self.folder);
    }
}

fn cat() -> Result<PathBuf> {
    on_path("cat").context("cannot find cat")
}
