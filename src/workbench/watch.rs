//! `arcc run --watch`: plays line by line, and carries the game over to each new build.

use std::io::{self, BufRead, IsTerminal, Write};
use std::path::{Path, PathBuf};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError};
use std::time::{Duration, SystemTime};

use arcc_workbench::Subject;
use arcc_workbench::trace::Trace;
use arcc_zmachine::teletype::Teletype;
use arcc_zmachine::{End, Observer, Options, Reply, Session};
use unicode_normalization::UnicodeNormalization;

use super::{count, project, show};
use crate::compile::SourceOptions;
use crate::failure::Failure;
use crate::play::Settings;

/// To look at a few dates this often costs nothing, and works on every file system.
const POLL: Duration = Duration::from_millis(200);

type Stamp = Option<(SystemTime, u64)>;

struct Watch<'a> {
    path: &'a Path,
    source: &'a SourceOptions,
    /// With one seed, so that a replay gets the same random numbers.
    options: Options,
    trace: bool,
    stamps: Vec<(PathBuf, Stamp)>,
    /// The report of the last build, if that failed.
    errors: Option<String>,
    /// Each typed line and its reply. They outlast a build that ends the game sooner.
    history: Vec<(String, String)>,
    game: Option<Game>,
}

struct Game {
    subject: Subject,
    /// Its saves are in memory, so that a replay writes no file.
    session: Session,
    teletype: Teletype,
    /// How much of the history it has played.
    played: usize,
    end: End,
}

pub fn play(
    path: &Path,
    source: &SourceOptions,
    settings: &Settings,
    trace: bool,
) -> Result<(), Failure> {
    let options = Options {
        columns: settings.width.unwrap_or(80),
        seed: settings.seed.unwrap_or_else(|| fastrand::u16(1..)),
        strict: settings.strict,
        colours: false,
        timers: false,
        ..Options::default()
    };
    std::fs::metadata(path).map_err(|error| Failure::file(path, error))?;
    let (stamps, history) = (vec![(path.to_owned(), None)], Vec::new());
    let mut watch =
        Watch { path, source, options, trace, stamps, errors: None, history, game: None };
    show(&format!("[Watching {}. Press Ctrl-D to stop.]\n", path.display()))?;
    let lines = typed_lines();
    let mut line = None;
    loop {
        if watch.stamps.iter().any(|(path, old)| stamp(path) != *old) {
            watch.rebuild()?;
        }
        if let Some(line) = line.take()
            && watch.enter(line)? == Some(End::Quit)
        {
            return show("\n");
        }
        // If this fails, so does the next write.
        let _ = io::stdout().flush();
        match lines.recv_timeout(POLL) {
            Ok(typed) => {
                line =
                    Some(typed.map_err(|error| Failure::file(Path::new("standard input"), error))?)
            }
            Err(RecvTimeoutError::Timeout) => {}
            Err(RecvTimeoutError::Disconnected) => return show("\n"),
        }
    }
}

fn typed_lines() -> Receiver<io::Result<String>> {
    let (sender, receiver) = mpsc::channel();
    std::thread::spawn(move || io::stdin().lock().lines().try_for_each(|line| sender.send(line)));
    receiver
}

fn stamp(path: &Path) -> Stamp {
    let file = std::fs::metadata(path).ok()?;
    Some((file.modified().ok()?, file.len()))
}

impl Watch<'_> {
    fn rebuild(&mut self) -> Result<(), Failure> {
        // Taken first, so that a save during the build is not missed.
        self.stamps.iter_mut().for_each(|(path, old)| *old = stamp(path));
        let built = match project::study(self.path, self.source) {
            Ok(built) => built,
            // Some editors take a file away as they save it.
            Err(failure) => return self.refuse(format!("{failure}\n")),
        };
        let mut paths = built.inputs();
        paths.push(self.path.to_owned());
        // A missing file may be what is wrong.
        paths.extend(built.compiled.is_none().then(|| self.path.with_file_name(".")));
        let old = std::mem::take(&mut self.stamps);
        self.stamps.extend(paths.into_iter().map(|path| {
            let known = old.iter().find(|(other, _)| *other == path);
            let taken = known.map_or_else(|| stamp(&path), |(_, taken)| *taken);
            (path, taken)
        }));
        let report = built.report();
        let Some(compiled) = built.compiled else { return self.refuse(report) };
        self.errors = None;
        show(&format!("\n{report}"))?;
        self.replay(project::subject_of(self.path, compiled)?)
    }

    fn refuse(&mut self, report: String) -> Result<(), Failure> {
        if self.errors.as_ref() != Some(&report) {
            let state = if self.game.is_some() { "The last build goes on" } else { "Play starts" };
            let until = if self.game.is_some() { "until" } else { "once" };
            show(&format!("\n{report}[{state} {until} this is mended.]\n"))?;
        }
        self.errors = Some(report);
        Ok(())
    }

    fn replay(&mut self, subject: Subject) -> Result<(), Failure> {
        let (session, teletype) = (
            Session::new(&subject.story, self.options.clone()),
            Teletype::new(self.options.columns),
        );
        let mut game = Game { subject, session, teletype, played: 0, end: End::Line };
        let (mut reply, mut changed) =
            (game.turn(None, self.trace && self.history.is_empty()), None);
        let total = self.history.len();
        for (line, old) in &mut self.history {
            if !game.goes_on() {
                break;
            }
            let is_last = game.played + 1 == total;
            reply = game.turn(Some(line), self.trace && is_last);
            let text = story_text(&reply);
            if std::mem::replace(old, text) != *old && !is_last {
                changed.get_or_insert(format!(
                    " The first reply that differs is to number {}, \"{line}\".",
                    game.played
                ));
            }
        }
        if self.game.is_some() {
            let replayed = match game.played == total {
                true => count(total, "command"),
                false => format!("{} of {total} commands", game.played),
            };
            show(&format!("[Rebuilt, and replayed {replayed}.{}]\n", changed.unwrap_or_default()))?;
        }
        show(if game.played > 0 { ">" } else { "" })?;
        game.show(&reply, true)?;
        self.game = Some(game);
        Ok(())
    }

    fn enter(&mut self, line: String) -> Result<Option<End>, Failure> {
        let Some(game) = self.game.as_mut().filter(|game| game.goes_on()) else {
            return show("[No game is running. Save a change, or press Ctrl-D.]\n").map(|()| None);
        };
        let line: String = line.trim_start_matches('\u{feff}').trim_end().nfc().collect();
        let reply = game.turn(Some(&line), self.trace);
        game.show(&reply, !io::stdin().is_terminal())?;
        self.history.push((line, story_text(&reply)));
        Ok(Some(reply.end))
    }
}

/// Without the lines that a trace adds.
fn story_text(reply: &Reply) -> String {
    let is_remark = |line: &&str| line.starts_with('[') && line.ends_with(']');
    reply.text().lines().filter(|line| !is_remark(line)).collect()
}

impl Game {
    fn goes_on(&self) -> bool {
        matches!(self.end, End::Line | End::Key)
    }

    fn turn(&mut self, line: Option<&str>, traced: bool) -> Reply {
        let mut trace = Trace::new(&self.subject);
        let reply = self.session.exchange(line, traced.then_some(&mut trace as &mut dyn Observer));
        self.played += usize::from(line.is_some());
        self.end = reply.end;
        reply
    }

    fn show(&mut self, reply: &Reply, echo: bool) -> Result<(), Failure> {
        show(&self.teletype.print(&reply.output, echo))?;
        let fault = match reply.end {
            End::Fault(fault) => format!("run-time fault: {}", fault.kind),
            End::Budget => "the story runs on and never asks for input".to_owned(),
            End::Line | End::Key | End::Quit => return Ok(()),
        };
        let calls = self.subject.backtrace(&self.session.machine().call_stack());
        show(&format!("\n{fault}\n{calls}[Play goes on once this is mended.]\n"))
    }
}
