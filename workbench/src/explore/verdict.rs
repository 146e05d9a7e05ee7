//! Guesses from its words whether an ending is a win, since `finish` does not say.

use std::cmp::Reverse;

use super::archive::{Record, Records};
use super::board::{Board, Goal};
use super::commands::Scene;

/// In the languages of Cosmos.
const WINNING: &str = "won win wins victory victorious triumph congratulations escaped success \
    succeeded gewonnen sieg geschafft entkommen glückwunsch ganado ganas victoria escapado enhorabuena";
const LOSING: &str = "died die dies dead death killed lost lose failed defeat defeated drown \
    drowned starve starved perish perished gestorben stirbst tot tod verloren gescheitert muerto \
    muerta mueres muerte perdido pierdes";
/// The German article.
const AMBIGUOUS: &str = "die";

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Verdict {
    Loss,
    Unclear,
    Win,
}

/// The endings, with the likeliest win first: by points, then by its words, and then, since deaths
/// come cheap, by the most commands other than WAIT. A `death` comes last whatever it scores.
pub fn ranked(board: &Board, records: &Records) -> Vec<(Verdict, Record)> {
    let judged =
        records.0.values().filter_map(|it| Some((Verdict::of_record(board, it)?, it.clone())));
    let (mut endings, wait) = (judged.collect::<Vec<_>>(), Scene::wait(board));
    endings.sort_by_key(|(verdict, Record { goal, score, trail })| {
        let deeds = trail.iter().filter(|&command| Some(command) != wait.as_ref()).count();
        Reverse((!is_death(board, *goal), *score, *verdict, deeds))
    });
    endings
}

fn is_death(board: &Board, goal: Goal) -> bool {
    matches!(goal, Goal::Ending([Some(line), _]) if board.play.deaths.contains(&line))
}

impl Verdict {
    /// `None` if the record is of no ending.
    pub fn of_record(board: &Board, record: &Record) -> Option<Self> {
        match record.goal {
            goal if is_death(board, goal) => Some(Self::Loss),
            Goal::Ending(_) => Some(Self::of(&board.replay(&record.trail).1.text())),
            _ => None,
        }
    }

    /// The last telling word decides, since the text of `finish` comes last.
    pub fn of(reply: &str) -> Self {
        let reply = reply.to_lowercase();
        let words: Vec<_> =
            reply.split(|c: char| !c.is_alphabetic() && !"'’".contains(c)).collect();
        let has = |list: &str, word: &str| list.split(' ').any(|each| each == word);
        let verdict = |pair: &[&str]| match pair[1] {
            AMBIGUOUS if pair[0] != "you" => None,
            word if has(LOSING, word) => Some(Self::Loss),
            word => has(WINNING, word).then_some(Self::Win),
        };
        [&[""], &words[..]].concat().windows(2).rev().find_map(verdict).unwrap_or(Self::Unclear)
    }
}

#[cfg(test)]
mod tests {
    use super::Verdict;

    #[test]
    fn the_last_telling_word_decides() {
        assert_eq!(Verdict::of("The troll is dead. *** You have WON ***"), Verdict::Win);
        assert_eq!(Verdict::of("So near to victory, you die."), Verdict::Loss);
        assert_eq!(Verdict::of("Die Tür geht auf. It won't shut."), Verdict::Unclear);
    }
}
