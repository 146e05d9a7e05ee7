//! `arcc test --record`: plays line by line, and writes each turn down.

use std::io::{self, BufRead, IsTerminal};
use std::path::Path;

use arcc_workbench::Walk;
use arcc_workbench::walk::Recorder;
use arcc_zmachine::teletype::Teletype;
use arcc_zmachine::{End, Options, Reply, Story};
use unicode_normalization::UnicodeNormalization;

use super::{count, show};
use crate::failure::Failure;
use crate::{files, walks};

/// A walk that exists is replayed, and what is typed is added to it.
pub fn record(story: &Story, options: Options, path: &Path) -> Result<(), Failure> {
    let mut teletype = Teletype::new(options.columns);
    let mut recorder = Recorder::new(story, options);
    let (opening, mut reply) = recorder.step(None);
    let mut text = Walk { steps: vec![opening] }.to_string();
    if path.exists() {
        for command in walks::read(path)?.commands() {
            reply = recorder.step(Some(command)).1;
        }
        if !goes_on(&reply) {
            let name = path.display();
            return Err(Failure::Input(format!(
                "{name} plays the story to its end, so nothing can be added"
            )));
        }
        text = walks::text(path)?;
        text += if text.ends_with('\n') { "" } else { "\n" };
    }
    files::tell(&format!(
        "Recording to {}. Quit the game, or press Ctrl-D, to stop.\n",
        path.display()
    ));
    let echo = !io::stdin().is_terminal();
    let mut lines = io::stdin().lock().lines();
    let mut recorded = 0;
    loop {
        // After every turn, so that Ctrl-C loses nothing.
        files::write(path, text.as_bytes())?;
        show(&teletype.print(&reply.output, echo))?;
        let _ = io::Write::flush(&mut io::stdout());
        let Some(line) = goes_on(&reply).then(|| lines.next()).flatten() else { break };
        let line = line.map_err(|error| Failure::file(Path::new("standard input"), error))?;
        let line: String = line.trim_start_matches('\u{feff}').trim_end().nfc().collect();
        let step;
        (step, reply) = recorder.step(Some(&line.replace(char::is_control, " ")));
        text += &step.to_string();
        recorded += 1;
    }
    show(&format!(
        "{}{}: recorded {}\n",
        teletype.finish(),
        path.display(),
        count(recorded, "command")
    ))?;
    match recorder.problem(&reply) {
        Some(problem) => Err(Failure::Input(format!("{problem}`arcc test` now shows where"))),
        None => Ok(()),
    }
}

fn goes_on(reply: &Reply) -> bool {
    matches!(reply.end, End::Line | End::Key)
}
