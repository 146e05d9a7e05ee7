//! Plays a walk on another machine, and holds its text against the reference interpreter's.

use arcc_zmachine::{End, Options, Session, Story};

use super::pages::Flow;
pub use super::pages::Page;
use super::sittings::{self, Sitting};
use super::{Failure, Problem, Walk};

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Input<'a> {
    /// Also comes in mid-walk, and then starts afresh.
    PowerOn,
    Line(&'a str),
    /// `\n` is Enter.
    Key(char),
}

/// What the machine's main window showed, and how long the player waited for it.
#[derive(Debug, Clone, PartialEq)]
pub struct Answer {
    pub pages: Vec<Page>,
    /// What is new in them, to quote in a failure.
    pub text: String,
    pub seconds: f64,
}

#[derive(Debug, Clone, Default, PartialEq)]
pub struct Comparison {
    /// The seconds for the opening, then for each line that was typed.
    pub seconds: Vec<(Option<String>, f64)>,
    pub failure: Option<Failure>,
    /// The lines that ask for a file, which the machine was not given.
    pub left_out: Vec<usize>,
    /// The line from which the machine could not follow the walk without its files.
    pub stopped_at: Option<usize>,
}

impl Walk {
    /// `options` must describe the machine: all that it tells a story, and how it reads words.
    pub fn compare(
        &self,
        story: &Story,
        options: Options,
        mut machine: impl FnMut(Input) -> Result<Answer, String>,
    ) -> Comparison {
        let (sittings, left_out) = sittings::of(self, Session::new(story, options.clone()));
        let mut comparison = Comparison { left_out, ..Comparison::default() };
        for sitting in sittings {
            let reference = Session::new(story, options.clone());
            if comparison.failure.is_none() && comparison.stopped_at.is_none() {
                comparison.add(&sitting, reference, &mut machine);
            }
        }
        comparison
    }
}

impl Comparison {
    fn add(
        &mut self,
        sitting: &Sitting,
        mut reference: Session,
        machine: &mut impl FnMut(Input) -> Result<Answer, String>,
    ) {
        let (mut waiting, mut flow) = (End::Line, Flow::of(reference.machine()));
        let mut shown = String::new();
        for (index, step) in sitting.steps.iter().enumerate() {
            let fail = |problem, reply| {
                Some(Failure { line: step.line, typed: step.typed.clone(), problem, reply })
            };
            let input = match (step.typed.as_deref(), waiting) {
                (None, _) => Input::PowerOn,
                (Some(line), End::Line) => Input::Line(line),
                (Some(line), End::Key) => Input::Key(line.chars().next().unwrap_or('\n')),
                _ => {
                    self.failure = fail(Problem::Ended, shown);
                    return;
                }
            };
            let expected = reference.exchange(step.typed.as_deref(), None);
            if sittings::question(&expected).is_some() {
                self.stopped_at = Some(step.line);
                return;
            }
            if let Some(problem) = Problem::of(expected.end, &reference) {
                self.failure = fail(problem, expected.text());
                return;
            }
            waiting = expected.end;
            let answer = match machine(input) {
                Ok(answer) => answer,
                Err(reason) => {
                    self.failure = fail(Problem::Machine(reason), String::new());
                    return;
                }
            };
            if !flow.is_shown(&expected.output, &answer.pages, waiting == End::Quit) {
                self.failure = fail(Problem::Differs(expected.text()), answer.text);
                return;
            }
            let is_new = index >= sitting.replayed;
            self.seconds.extend(is_new.then(|| (step.typed.clone(), answer.seconds)));
            shown = answer.text;
        }
    }
}
