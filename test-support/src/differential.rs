//! Playing a story on the core and on the reference interpreter side by side.

use arcc_simulators::{Fault, Simulator};
use arcc_story_analysis::Analysis;
use arcc_zmachine::info::StoryInfo;
use arcc_zmachine::teletype::Teletype;
use arcc_zmachine::{End, Options, Output, Session, Story};

pub const SEED: u16 = 1;

/// What the opening, or one typed line, cost.
pub struct Turn {
    pub cycles: u64,
    pub instructions: u64,
}

fn rows(text: &str) -> Vec<&str> {
    text.lines().map(str::trim_end).filter(|row| !row.is_empty()).collect()
}

/// [`play_sized`] for a screen of 40 columns and 25 rows.
pub fn play<S: Simulator + ?Sized>(
    story: &[u8],
    machine: &mut S,
    lines: &[&str],
    after_turn: impl FnMut(&S, Turn),
) -> Result<(), String> {
    play_sized(story, machine, (40, 25), lines, after_turn)
}

/// [`play_seeded`] for the usual seed.
pub fn play_sized<S: Simulator + ?Sized>(
    story: &[u8],
    machine: &mut S,
    size: (u8, u8),
    lines: &[&str],
    after_turn: impl FnMut(&S, Turn),
) -> Result<(), String> {
    play_seeded((story, None), machine, size, SEED, lines, after_turn)
}

/// Fails at the first difference in the new text or in the last rows of the screen. The status
/// line of version 3 is each interpreter's own affair.
pub fn play_seeded<S: Simulator + ?Sized>(
    (story, info): (&[u8], Option<&StoryInfo>),
    machine: &mut S,
    (columns, height): (u8, u8),
    seed: u16,
    lines: &[&str],
    mut after_turn: impl FnMut(&S, Turn),
) -> Result<(), String> {
    let analysis = Analysis::new(story, info).map_err(|error| error.to_string())?;
    let keys = &analysis.wording().keys;
    let story = Story::load(story).map_err(|error| error.to_string())?;
    let options = Options {
        columns,
        rows: height,
        seed,
        respellings: keys.respellings[..].into(),
        ..Options::default()
    };
    let mut session = Session::new(&story, options).with_screen();
    let (mut teletype, mut waits_for) = (Teletype::new(columns), End::Line);
    for line in [None].into_iter().chain(lines.iter().copied().map(Some)) {
        let mut expected = session.exchange(line, None);
        if matches!(expected.end, End::Fault(_) | End::Budget) {
            return Err(format!("at {line:?} the reference interpreter stops: {:?}", expected.end));
        }
        let reply = match (line, waits_for) {
            (None, _) => machine.start(),
            (Some(line), End::Key) => machine.type_key(line.chars().next().unwrap_or('\n')),
            (Some(line), _) => {
                keys.for_line(line).map_err(Fault::Key).and_then(|keys| machine.type_line(&keys))
            }
        };
        let reply = reply.map_err(|fault| format!("at {line:?}: {fault}\n{}", machine.screen()))?;

        // New text is read off the screen, which takes a window that only scrolls.
        expected.output.retain(|event| !matches!(event, Output::Upper(..)));
        let redraws = |event: &Output| {
            matches!(event, Output::Erase(_) | Output::Split(2..) | Output::Buffered(false))
        };
        let text = teletype.print(&expected.output, false);
        if !expected.output.iter().any(redraws) && rows(&reply.text) != rows(&text) {
            return Err(format!("at {line:?} the core printed\n{}\nand not\n{text}", reply.text));
        }
        let skipped = usize::from(story.header().version <= 3);
        let screen = session.screen().map(|screen| screen.lines()).unwrap_or_default();
        let screen: Vec<_> = screen.iter().map(|row| row.trim_end()).collect();
        let shown = machine.screen();
        let band = shown.rows.len().saturating_sub(height.into());
        if shown.rows[band + skipped..] != screen[skipped..]
            || reply.ended != (expected.end == End::Quit)
        {
            return Err(format!(
                "at {line:?} the screen is\n{shown}and not\n{}",
                screen.join("\n")
            ));
        }
        after_turn(machine, Turn { cycles: reply.cycles, instructions: expected.instructions });
        waits_for = expected.end;
    }
    Ok(())
}
