//! What a search found, as data and as text.

use std::fmt::Write;
use std::time::Duration;

use arcc_zmachine::survey::{Spot, SpotKind};

use super::archive::{Archive, Record};
use super::board::{Board, Goal};
use super::dead_ends::{DeadEnd, DeadEnds};
use super::verdict;
use crate::coverage::describe;
use crate::walk::Problem;

#[derive(Debug, Clone)]
pub struct Findings {
    pub turns: u64,
    pub time: Duration,
    /// The likeliest win comes first.
    pub endings: Vec<Ending>,
    /// The highest score of a game that goes on, with the commands that earn it.
    pub progress: (i16, Vec<String>),
    pub max_score: i32,
    /// Reached, out of all.
    pub rooms: (usize, usize),
    pub handlers: (usize, usize),
    /// A line for each award, scored room and scored thing.
    pub unearned: Vec<String>,
    pub faults: Vec<FoundFault>,
    /// Absent if no ending looks like a win.
    pub dead_ends: Option<DeadEnds>,
}

#[derive(Debug, Clone)]
pub struct Ending {
    /// `file:line` of its `finish`, and of the call to the block that holds it.
    pub place: Option<String>,
    pub score: i16,
    pub commands: Vec<String>,
}

#[derive(Debug, Clone)]
pub struct FoundFault {
    /// What went wrong, then the calls that led there.
    pub description: String,
    pub commands: Vec<String>,
}

impl Findings {
    pub(super) fn of(
        board: &Board,
        archive: &Archive,
        dead_ends: Option<DeadEnds>,
        turns: u64,
        time: Duration,
    ) -> Self {
        let (subject, known, records) = (board.subject, &archive.known, &archive.records.0);
        let mut endings = Vec::new();
        for (_, Record { goal, score, trail }) in verdict::ranked(board, &archive.records) {
            if let Goal::Ending(lines) = goal {
                let places = lines.iter().flatten().map(|&line| subject.place(line));
                let place = places.reduce(|inner, caller| format!("{inner} from {caller}"));
                endings.push(Ending { place, score, commands: trail });
            }
        }

        let spots = |kind| subject.survey.spots.iter().filter(move |spot| spot.kind == kind);
        let reached = |spot: &&Spot| board.probes.of(spot).is_some_and(|site| known.sites[site]);
        let awards = spots(SpotKind::Award).filter(|spot| !reached(spot));
        let mut unearned: Vec<_> = awards.map(|spot| describe(subject, spot)).collect();
        for ((number, thing), object) in board.things().zip(&subject.info.objects) {
            if let Some(line) =
                object.line.filter(|_| thing.scored && !known.paid.contains(&number))
            {
                let deed = if object.is_room { "entering" } else { "taking" };
                unearned.push(format!("{}: {deed} `{}`", subject.place(line), object.symbol));
            }
        }
        let rooms = &subject.survey.atlas.rooms;
        let progress = records.get(&Goal::Points);
        Self {
            turns,
            time,
            endings,
            progress: progress.map(|best| (best.score, best.trail.clone())).unwrap_or_default(),
            max_score: board.play.max_score,
            rooms: (
                rooms.iter().filter(|room| known.rooms.contains(&room.object)).count(),
                rooms.len(),
            ),
            handlers: (
                spots(SpotKind::Handler).filter(reached).count(),
                spots(SpotKind::Handler).count(),
            ),
            unearned,
            dead_ends,
            faults: records
                .values()
                .filter(|each| each.is_fault())
                .filter_map(|each| fault(board, each))
                .collect(),
        }
    }

    /// The commands of the best ending, or of the best score if that is higher or there is none.
    pub fn best(&self) -> &[String] {
        match self.endings.first() {
            Some(ending) if ending.score >= self.progress.0 => &ending.commands,
            _ => &self.progress.1,
        }
    }

    pub fn report(&self) -> String {
        let Self { turns, rooms, handlers, max_score, .. } = self;
        let mut text = format!(
            "Searched {turns} turns in {:.1} s, and reached {} of {} rooms and {} of {} handlers.\n",
            self.time.as_secs_f64(),
            rooms.0,
            rooms.1,
            handlers.0,
            handlers.1
        );
        let points = |score: i16| match max_score {
            0 if score == 0 => String::new(),
            0 => format!("a score of {score} in "),
            _ => format!("{score} of {max_score} points in "),
        };
        let count =
            |number: usize| format!("{number} command{}", if number == 1 { "" } else { "s" });
        let length = |commands: &[String]| count(commands.len());
        for (index, Ending { place, score, commands }) in self.endings.iter().enumerate() {
            let which = if index == 0 { "Best ending found" } else { "Another ending" };
            let place = place.as_ref().map(|place| format!(", at {place}")).unwrap_or_default();
            let _ = writeln!(text, "{which}: {}{}{place}", points(*score), length(commands));
        }
        if self.endings.is_empty() {
            text += "No ending was found.\n";
        }
        let (score, commands) = &self.progress;
        if *score > self.endings.first().map_or(0, |ending| ending.score) {
            let _ = writeln!(
                text,
                "Best score without an ending: {}{}",
                points(*score),
                length(commands)
            );
        }
        if !self.unearned.is_empty() {
            let _ = writeln!(
                text,
                "Points that the search never earned:\n{}",
                self.unearned.join("\n")
            );
        }
        if let Some(DeadEnds { found, tried, untried }) = &self.dead_ends {
            for DeadEnd { before, command } in found {
                let _ = writeln!(
                    text,
                    "Possible dead end: no way to win was found after\n  > {command}"
                );
                if !before.is_empty() {
                    let _ = writeln!(text, "  when that follows: {}", before.join(". "));
                }
            }
            let none = if found.is_empty() { ", and could win after each" } else { "" };
            if *tried > 0 {
                let _ =
                    writeln!(text, "Tried {} that might spoil the best game{none}.", count(*tried));
            }
            if *untried > 0 {
                let _ = writeln!(
                    text,
                    "A longer search would try at least {} more for dead ends.",
                    count(*untried)
                );
            }
        }
        for FoundFault { description, commands } in &self.faults {
            text += description;
            text.extend(commands.iter().map(|command| format!("  > {command}\n")));
        }
        text + "This was a search, not a proof: what it missed may still be there.\n"
    }
}

fn fault(board: &Board, record: &Record) -> Option<FoundFault> {
    let (session, reply) = board.replay(&record.trail);
    let problem = Problem::of(reply.end, &session)?;
    let description = format!("Found: {problem}{}", board.subject.backtrace(problem.call_stack()));
    Some(FoundFault { description, commands: record.trail.clone() })
}
