//! Holds the pages that a machine shows against the reference interpreter's text.
//!
//! However a machine wraps and scrolls, its main window always shows an unbroken stretch of that
//! text. A reply is right if each page is such a stretch, the last one ends where the reply does,
//! and no new text falls between two pages.

use arcc_zmachine::Output;
use arcc_zmachine::machine::Machine;
use arcc_zmachine::output::Window;

/// A machine may add this many rows of its own after the story's last words.
const FAREWELL_ROWS: usize = 3;
/// The ASCII that a machine's own font may lack.
const RARE_ASCII: &str = "\\`{}~";

/// Every row of the scrolling window at a `[MORE]` or a prompt, without the `[MORE]`.
pub type Page = Vec<String>;

pub(super) struct Flow {
    /// All that the main window has been given, without spaces, and whether it was typed.
    text: Vec<(char, bool)>,
    /// Where the newest reply starts.
    start: usize,
    /// The text before this has been read, or was erased at once.
    seen: usize,
    /// How much of the next echo the story has printed already.
    repeated: usize,
    status_rows: usize,
    rows: usize,
    columns: usize,
    split: usize,
    /// The rows that may still show a box from the upper window, and for how many more lines.
    covered: (usize, usize),
}

impl Flow {
    pub fn of(machine: &Machine) -> Self {
        let options = machine.options();
        let status_rows = usize::from(machine.story().header().version <= 3);
        Self {
            text: Vec::new(),
            start: 0,
            seen: 0,
            repeated: 0,
            status_rows,
            rows: options.rows.saturating_sub(options.band).into(),
            columns: options.columns.into(),
            split: status_rows,
            covered: (0, 0),
        }
    }

    /// Adds one reply of the reference interpreter's, and tells whether `pages` show it.
    pub fn is_shown(&mut self, output: &[Output], pages: &[Page], is_last: bool) -> bool {
        (self.start, self.seen) = (self.text.len(), self.text.len());
        let mut covered = self.covered.0;
        for event in output {
            self.add(event);
            covered = covered.max(self.covered.0);
        }
        let Some((last, paused)) = pages.split_last() else { return false };
        let end = self.text.len();
        for page in paused {
            let shows = |&end: &usize| self.shows(page, 0, end, covered);
            let Some(end) = (self.start..=end).rev().find(shows) else { return false };
            self.seen = self.seen.max(end);
        }
        let farewells = 0..=if is_last { FAREWELL_ROWS } else { 0 };
        farewells.into_iter().any(|farewell| self.shows(last, farewell, end, covered))
    }

    fn add(&mut self, event: &Output) {
        let letters = |text: &str| text.chars().filter(|c| !c.is_whitespace()).collect::<Vec<_>>();
        match event {
            Output::Text(text) => {
                self.text.extend(letters(text).into_iter().map(|letter| (letter, false)));
                self.covered.1 = self.covered.1.saturating_sub(text.matches('\n').count());
                if self.covered.1 == 0 {
                    self.covered.0 = self.split;
                }
            }
            Output::Typed(text) => {
                let new = letters(text).into_iter().skip(std::mem::take(&mut self.repeated));
                self.text.extend(new.map(|letter| (letter, true)));
                self.seen = self.text.len();
            }
            Output::Retract(text) => self.repeated = letters(text).len(),
            Output::Erase(Window::Lower) => {
                self.seen = self.text.len();
                self.covered.0 = self.split;
            }
            Output::Split(rows) => {
                self.split = self.status_rows + usize::from(*rows);
                self.cover(self.split);
            }
            Output::Upper(at, _) => self.cover(self.status_rows + usize::from(at.row) + 1),
            _ => {}
        }
    }

    /// Within two screenfuls of lines, whatever is there has scrolled away.
    fn cover(&mut self, rows: usize) {
        if rows >= self.covered.0 {
            self.covered = (rows, 2 * self.rows);
        }
    }

    /// Whether `page`, less `farewell` rows of text, runs from text that was seen up to `end`.
    fn shows(&self, page: &Page, farewell: usize, end: usize, covered: usize) -> bool {
        let boxed = covered.saturating_sub(self.rows.saturating_sub(page.len()));
        let rows = page.iter().enumerate().rev().filter(|(_, row)| !row.trim().is_empty());
        let mut start = end;
        for (index, row) in rows.skip(farewell) {
            let shown: Vec<_> = row.chars().filter(|c| !c.is_whitespace()).collect();
            let wanted = start.checked_sub(shown.len()).map(|from| &self.text[from..start]);
            if !wanted.is_some_and(|wanted| wanted.iter().zip(&shown).all(stands_for)) {
                return index < boxed && start <= self.seen + (index + 1) * self.columns;
            }
            start -= shown.len();
        }
        start <= self.seen + boxed * self.columns
    }
}

/// A font that lacks a character shows ASCII, or the small letter for a capital.
fn stands_for((&(wanted, is_typed), &shown): (&(char, bool), &char)) -> bool {
    let is_rare = !wanted.is_ascii() || RARE_ASCII.contains(wanted);
    wanted == shown
        || is_rare && (shown.is_ascii() || wanted.to_lowercase().eq([shown]))
        || is_typed && wanted.eq_ignore_ascii_case(&shown)
}

#[cfg(test)]
mod tests {
    use arcc_zmachine::output::Position;

    use super::*;

    /// The last `rows` of a screen of 5, with `|` between them.
    fn page(rows: &str) -> Page {
        rows.split('|').map(String::from).collect()
    }

    fn is_shown(output: &[Output], pages: &[&str], is_last: bool) -> bool {
        let mut flow = Flow {
            text: "old>".chars().map(|letter| (letter, false)).collect(),
            start: 0,
            seen: 0,
            repeated: 0,
            status_rows: 0,
            rows: 5,
            columns: 10,
            split: 1,
            covered: (1, 0),
        };
        flow.is_shown(output, &pages.iter().copied().map(page).collect::<Vec<_>>(), is_last)
    }

    fn text(text: &str) -> Output {
        Output::Text(text.into())
    }

    #[test]
    fn wrapping_stand_ins_and_a_farewell_are_no_difference() {
        let reply = [Output::Typed("Go\n".into()), text("Gruß aus Köln…\n\n>")];
        assert!(is_shown(&reply, &["old>go|Grus aus|Koln.|>"], false));
        assert!(is_shown(&[text("\nBye.")], &["old>|Bye.|[The end]|"], true));
    }

    #[test]
    fn lost_added_and_changed_text_is_one() {
        let reply = [text("\na red lamp")];
        for rows in ["a lamp", "a red lamp!", "a rad lamp", "oh a red lamp", ""] {
            assert!(!is_shown(&reply, &[&format!("old>|{rows}||")], false), "{rows}");
        }
        assert!(!is_shown(&[text("\nBye.")], &["old>|By||"], true));
    }

    #[test]
    fn text_that_scrolls_away_unread_is_lost() {
        let reply = [text("\na\nb\nc\nd\ne\nf\n>")];
        assert!(is_shown(&reply, &["a|b|c|", "d|e|f|>"], false));
        assert!(!is_shown(&reply, &["old>|a|b|", "d|e|f|>"], false));
        assert!(!is_shown(&reply, &["d|e|f|>"], false));
    }

    #[test]
    fn erased_text_and_a_box_that_stays_behind_are_none() {
        assert!(is_shown(
            &[text("gone"), Output::Erase(Window::Lower), text(">")],
            &[">|||"],
            false
        ));
        let motto = Output::Upper(Position { row: 2, column: 3 }, "motto".into());
        let reply = [text("\n\n\nTITLE"), Output::Split(3), motto, Output::Split(1)];
        assert!(is_shown(&reply, &["|   motto|TITLE|"], false));
        assert!(!is_shown(&reply, &["|   motto|TYTLE|"], false));
    }
}
