//! Plays a walk on the reference interpreter.

use std::fmt;

use arcc_zmachine::{End, FaultKind, Observer, Options, Output, Reply, Session, Story};

use super::{Check, Miss, Walk};

/// A story that runs away may have printed any amount.
const QUOTED_LINES: usize = 100;

#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct Outcome {
    /// The opening text, then the reply to each line that was typed.
    pub replies: Vec<String>,
    pub failures: Vec<Failure>,
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Failure {
    /// The line of the walk that has the typed line.
    pub line: usize,
    /// Absent for the opening text.
    pub typed: Option<String>,
    pub problem: Problem,
    pub reply: String,
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Problem {
    Text(Vec<(Miss, Check)>),
    /// With the address of the instruction, then one in each caller.
    Fault(FaultKind, Vec<u32>),
    Endless(Vec<u32>),
    Ended,
    /// Another machine does not show this text of the reference interpreter's.
    Differs(String),
    /// Another machine cannot go on.
    Machine(String),
}

/// The least that any of our machines has: the Z80's six pages, less its own margin.
const STACK_WORDS: usize = 680;

/// The interpreter that walks are played on: strict, and with a fixed seed.
pub fn options() -> Options {
    Options {
        strict: true,
        stack_words: Some(STACK_WORDS),
        seed: 1,
        timers: false,
        ..Options::default()
    }
}

/// The text that a walk sees: both windows, since menus are in the upper one, but not the status
/// line, which would repeat the room's name in every reply.
pub fn reply_text(reply: &Reply) -> String {
    let mut reverse = false;
    let mut shown = reply.clone();
    shown.output.retain(|event| match event {
        Output::Style(style) => {
            reverse = style.reverse;
            false
        }
        Output::Upper(at, _) => !(reverse && at.row == 0),
        _ => true,
    });
    shown.both_windows()
}

impl Walk {
    /// Plays a fresh game. It stops at the first failure, since later ones mostly follow from it.
    pub fn play(
        &self,
        story: &Story,
        options: Options,
        mut observer: Option<&mut dyn Observer>,
    ) -> Outcome {
        let mut session = Session::new(story, options);
        let mut outcome = Outcome::default();
        let mut ended = false;
        for step in &self.steps {
            let mut fail = |problem, reply: &str| {
                let (line, typed) = (step.line, step.typed.clone());
                outcome.failures.push(Failure { line, typed, problem, reply: reply.to_owned() });
            };
            if ended {
                fail(Problem::Ended, outcome.replies.last().map_or("", String::as_str));
                break;
            }
            let observer = observer.as_mut().map(|lent| &mut **lent as &mut dyn Observer);
            let reply = session.exchange(step.typed.as_deref(), observer);
            let text = reply_text(&reply);
            if let Some(problem) = Problem::of(reply.end, &session) {
                fail(problem, &text);
                break;
            }
            let misses = step.misses(&text).into_iter();
            let misses: Vec<_> = misses.map(|(miss, check)| (miss, check.clone())).collect();
            if !misses.is_empty() {
                fail(Problem::Text(misses), &text);
                break;
            }
            ended = reply.end == End::Quit;
            outcome.replies.push(text);
        }
        outcome
    }
}

impl Problem {
    /// What is wrong, if a reply of `session` ended in this way.
    pub(crate) fn of(end: End, session: &Session) -> Option<Self> {
        match end {
            End::Fault(fault) => Some(Self::Fault(fault.kind, session.machine().call_stack())),
            End::Budget => Some(Self::Endless(session.machine().call_stack())),
            End::Line | End::Key | End::Quit => None,
        }
    }

    /// Where in the story it happened, innermost first.
    pub fn call_stack(&self) -> &[u32] {
        match self {
            Self::Fault(_, stack) | Self::Endless(stack) => stack,
            _ => &[],
        }
    }
}

impl fmt::Display for Problem {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Text(misses) => misses.iter().try_for_each(|(miss, check)| {
                let what = match miss {
                    Miss::Missing => "missing",
                    Miss::OutOfOrder => "out of order",
                    Miss::Present => "must not appear",
                };
                writeln!(f, "line {}: {what}: {}", check.line, check.text)?;
                if *miss == Miss::Missing && check.text.trim_start().starts_with('>') {
                    writeln!(f, "hint: a typed line starts in the first column, with `> `")?;
                }
                Ok(())
            }),
            Self::Fault(kind, _) => writeln!(f, "run-time fault: {kind}"),
            Self::Endless(_) => writeln!(f, "the story runs on and never asks for input"),
            Self::Ended => writeln!(f, "the story ended before this line"),
            Self::Differs(expected) => {
                write!(
                    f,
                    "the reference interpreter shows:\n{}but the machine shows:",
                    quoted(expected)
                )
            }
            Self::Machine(reason) => writeln!(f, "{reason}"),
        }
    }
}

/// `LINE: > typed`, then the problem and the reply. A caller puts the walk's name in front.
impl fmt::Display for Failure {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match &self.typed {
            Some(typed) => writeln!(f, "{}: > {typed}", self.line)?,
            None => writeln!(f, "{}: the opening text", self.line)?,
        }
        self.problem.to_string().lines().try_for_each(|line| writeln!(f, "  {line}"))?;
        quoted(&self.reply).lines().try_for_each(|line| writeln!(f, "  {line}"))
    }
}

fn quoted(reply: &str) -> String {
    let reply = Some(reply.trim_matches('\n')).filter(|reply| !reply.is_empty());
    let lines = reply.unwrap_or("(no reply)").lines();
    lines.take(QUOTED_LINES).map(|line| format!("| {line}").trim_end().to_owned() + "\n").collect()
}
