//! The text on a machine's screen, and how a reply is read off two screens in a row.
//!
//! Replies come from what the player sees, never from inside the interpreter, so text that
//! scrolls away unread is missing from them, and a test that expects it fails.

use std::fmt;

const MORE: &str = "[MORE]";

#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct Screen {
    /// Every text row, without the cursor and without trailing spaces.
    pub rows: Vec<String>,
    /// The first row of the scrolling window.
    pub window_top: usize,
}

impl Screen {
    /// The rows above the scrolling window: the status line and the upper window.
    pub fn upper(&self) -> &[String] {
        &self.rows[..self.window_top.min(self.rows.len())]
    }

    pub fn contains(&self, text: &str) -> bool {
        self.rows.iter().any(|row| row.contains(text))
    }

    pub fn asks_for_more(&self) -> bool {
        self.rows.iter().rev().find(|row| !row.is_empty()).is_some_and(|row| row.ends_with(MORE))
    }

    /// The scrolling window down to its last text. A `[MORE]` is taken out, but not its row.
    fn window(&self) -> Vec<&str> {
        let mut rows: Vec<_> = self.rows.iter().skip(self.window_top).map(String::as_str).collect();
        rows.truncate(rows.iter().rposition(|row| !row.is_empty()).map_or(0, |last| last + 1));
        if let Some(last) = rows.last_mut() {
            *last = last.strip_suffix(MORE).unwrap_or(last).trim_end();
        }
        rows
    }

    /// Every row of the scrolling window.
    pub(crate) fn page(&self) -> Vec<String> {
        let mut rows: Vec<_> = self.window().into_iter().map(String::from).collect();
        rows.resize(self.rows.len().saturating_sub(self.window_top), String::new());
        rows
    }

    /// The text that has appeared since `earlier`.
    pub(crate) fn since(&self, earlier: &Screen) -> String {
        let (old, new) = (earlier.window(), self.window());
        // A window that has shrunk or grown at the top is compared in the rows that both have.
        let uncovered = earlier.window_top.saturating_sub(self.window_top).min(new.len());
        // A full page keeps next to nothing of the one before, however alike their rows are.
        let most = if self.asks_for_more() { 3 } else { old.len() };
        for new in [&new[..], &new[uncovered..]] {
            for kept in (1..=most.min(old.len()).min(new.len())).rev() {
                let (last, above) = (old[old.len() - 1], &old[old.len() - kept..old.len() - 1]);
                let rest = new[kept - 1].strip_prefix(last);
                if let Some(rest) = rest.filter(|_| above == &new[..kept - 1]) {
                    return [&[rest], &new[kept..]].concat().join("\n");
                }
            }
        }
        let goes_on = old.last().is_none_or(|last| last.is_empty());
        format!("{}{}", if goes_on { "" } else { "\n" }, new.join("\n"))
    }
}

impl fmt::Display for Screen {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        self.rows.iter().try_for_each(|row| writeln!(f, "{row}"))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn screen(rows: &str) -> Screen {
        Screen { rows: rows.split('|').map(String::from).collect(), window_top: 1 }
    }

    #[test]
    fn new_rows_follow_the_old_ones() {
        assert_eq!(screen("Hall 2|a|>go|b|>|").since(&screen("Hall 1|a|>go|||")), "\nb\n>");
    }

    #[test]
    fn a_repeated_turn_is_read_once_after_a_scroll() {
        let before = screen("s|>z|Ok.|>z|Ok.|>z");
        assert_eq!(screen("s|>z|Ok.|>z|Ok.|>").since(&before), "\nOk.\n>");
    }

    #[test]
    fn pages_of_equal_rows_lose_none_to_the_prompt() {
        let first = screen("s|a|b|c|d|[MORE]");
        assert_eq!(screen("s|d|e|f|g|[MORE]").since(&first), "e\nf\ng\n");
        assert_eq!(screen("s|c|d|e|f|>").since(&first), "e\nf\n>");
    }

    #[test]
    fn a_cleared_window_is_all_new() {
        assert_eq!(screen("s|x|>||").since(&screen("s|a|b|>go")), "\nx\n>");
    }
}
