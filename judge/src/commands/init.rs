use std::path::PathBuf;

use anyhow::Result;
use clap::Args;
use judge_build::Languages;
use judge_run::Program;
use judge_workspace::scaffold;

use super::Exit;
use crate::ui::console;

/// Make a new workspace: for Rust with the `algo` library, for other languages without Cargo
#[derive(Args)]
#[command(after_help = "\
Examples:
  judge init contest
  judge init contest --language cpp")]
pub struct Arguments {
    /// An empty or new folder [default: the current one]
    #[arg(value_name = "DIR")]
    folder: Option<PathBuf>,
    /// The language of its new puzzles, such as cpp, python or java
    #[arg(long, short, default_value = "rust")]
    language: String,
}

pub fn run(arguments: Arguments) -> Result<Exit> {
    let languages = Languages::load()?;
    let language = languages.resolve(&arguments.language)?;
    scaffold::create_workspace(arguments.folder.as_deref().unwrap_or(".".as_ref()), language)?;
    console::say("Made a workspace. Next:");
    if let Some(folder) = &arguments.folder {
        console::say(format!("  {}", Program::new("cd").with([folder])));
    }
    console::say("  judge new --url URL                from a problem's address");
    console::say("  judge new NAME --statement FILE    from a saved statement, or `clipboard`");
    Ok(Exit::Success)
}
