//! Writes the steps of a walk from the replies of a game in progress.

use arcc_zmachine::{Options, Reply, Session, Story};

use super::{Check, Problem, Rule, Step, Walk, options, reply_text};
use crate::text::wrap;

const FRAGMENT_WIDTH: usize = 96;

/// Plays exactly as a walk will be played, so that what it records passes.
pub struct Recorder {
    session: Session,
    serial: String,
}

impl Recorder {
    pub fn new(story: &Story, options: Options) -> Self {
        let serial = String::from_utf8_lossy(&story.header().serial).into_owned();
        Self { session: Session::new(story, options), serial }
    }

    /// Types a line, or with `None` runs to the first prompt. The step checks the whole reply.
    pub fn step(&mut self, typed: Option<&str>) -> (Step, Reply) {
        let reply = self.session.exchange(typed, None);
        let text = reply_text(&reply);
        // The serial number changes from day to day, and a line without a word is a prompt.
        let lines = (text.lines())
            .filter(|line| line.contains(char::is_alphanumeric) && !line.contains(&self.serial));
        let checks = lines.flat_map(|line| wrap(line, FRAGMENT_WIDTH)).map(|text| Check {
            line: 0,
            rule: Rule::Words,
            text,
        });
        (Step { line: 0, typed: typed.map(str::to_owned), checks: checks.collect() }, reply)
    }

    pub fn problem(&self, reply: &Reply) -> Option<Problem> {
        Problem::of(reply.end, &self.session)
    }
}

impl Walk {
    /// A walk of these commands that checks how each reply starts, and the whole of the last.
    pub fn outline(story: &Story, commands: &[String]) -> Self {
        let mut recorder = Recorder::new(story, options());
        let typed = [None].into_iter().chain(commands.iter().map(|command| Some(command.as_str())));
        let mut steps: Vec<_> = typed.map(|typed| recorder.step(typed).0).collect();
        steps[..commands.len()].iter_mut().for_each(|step| step.checks.truncate(1));
        Self { steps }
    }
}
