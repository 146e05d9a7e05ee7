//! Skipping comments. In MDL `; WORD ...` comments out the one word, and by the ZIL reference the
//! rest of the line, so the line has to show which its author meant.

use super::{Reader, is_blank, is_closer};
use crate::diagnostic::Diagnostic;
use crate::zil::mdl::{Eval, Mdl};

enum Extent {
    Line,
    Word,
    /// The likelier of the two, where the other would compile to something else.
    DoubtfulLine,
    DoubtfulWord,
}

struct Setting {
    inside_form: bool,
    /// The program is known to use MDL's comments.
    by_word: bool,
    /// The code before it is in small letters, so these are no sign of prose.
    lowercase_code: bool,
}

impl Reader<'_> {
    pub(super) fn skip_comments(&mut self, mdl: &mut Mdl) -> Eval<()> {
        loop {
            self.at = self.text.len() - self.rest().trim_start_matches(is_blank).len();
            if !self.rest().starts_with(';') {
                return Ok(());
            }
            let (start, line) = (self.at, self.rest().split('\n').next().unwrap_or_default());
            if self.at_line_comment() && self.hides_line(mdl, line) {
                self.at += line.len();
                if hides_closer(line) {
                    self.hidden_closer = Some(self.since(start));
                }
                self.line_comment_end = Some(self.at);
            } else {
                self.at += 1;
                let outer = std::mem::replace(&mut self.commented, true);
                self.operand(mdl, start)?;
                self.commented = outer;
            }
        }
    }

    /// For a `;` before a bare word.
    fn hides_line(&self, mdl: &mut Mdl, line: &str) -> bool {
        let setting = Setting {
            inside_form: mdl.depth > self.outer_depth,
            by_word: mdl.word_comments,
            lowercase_code: self.lowercase_code,
        };
        let (hides_line, doubt) = match extent(line, &setting) {
            Extent::Line => (true, None),
            Extent::Word => (false, None),
            Extent::DoubtfulLine => (true, Some("the rest of its line, which looks like code")),
            Extent::DoubtfulWord => (false, Some("one word, since code follows that")),
        };
        if let Some(doubt) = doubt.filter(|_| !self.commented) {
            let span = self.span(self.at, self.at + line.trim_end().len());
            let fault = Diagnostic::warning(span, format!("this comment hides {doubt}"));
            mdl.diagnostics.push(fault.hint("`;WORD` always hides one word, and `;;` the line"));
        }
        hides_line
    }

    /// Whether the `;` here can comment out the rest of its line, and not just the next form.
    fn at_line_comment(&self) -> bool {
        let after_marks = self.rest().trim_start_matches(';');
        let words = after_marks.trim_start_matches([' ', '\t']);
        let several_marks = self.rest().len() - after_marks.len() > 1;
        match words.chars().next() {
            None => true,
            // A `;` alone among line comments is a blank line of them. It must not swallow a form.
            Some('\n') => {
                let follows = |end| self.text[end..self.at].trim_start_matches(is_blank).is_empty();
                let next = words.trim_start_matches(is_blank);
                several_marks
                    || next.is_empty()
                    || next.starts_with(';')
                    || self.line_comment_end.is_some_and(follows)
            }
            Some(first) => {
                let spaced = words.len() < after_marks.len();
                spaced && (several_marks || !"<([\"'%#,.!".contains(first))
            }
        }
    }
}

fn hides_closer(comment: &str) -> bool {
    comment.matches(is_closer).count() > comment.matches(['<', '(', '[']).count()
}

/// `line` runs from the `;` to the end of the line.
fn extent(line: &str, setting: &Setting) -> Extent {
    let words = line[1..].trim();
    if words.is_empty() || line.starts_with(";;") {
        return Extent::Line;
    }
    let has_lowercase = |text: &str| text.contains(char::is_lowercase);
    let before_strings = words.split('"').next().unwrap_or_default();
    if setting.by_word
        && setting.inside_form
        && (hides_closer(line) || !has_lowercase(before_strings))
    {
        return Extent::Word;
    }
    let (first, rest) = words.split_once(char::is_whitespace).unwrap_or((words, ""));
    let rest = outermost(rest);
    if hides_closer(line) || rest.iter().any(|item| has_lowercase(item) && !is_value(item)) {
        return Extent::Line;
    }
    let has_form = rest.iter().any(|item| item.starts_with('<') && is_value(item));
    let has_value = rest.iter().any(|item| is_value(item));
    let has_name = rest.iter().any(|item| item.contains(char::is_alphabetic));
    match (setting.inside_form, has_lowercase(first)) {
        (true, false) if has_value => Extent::DoubtfulWord,
        (true, false) if has_name => Extent::DoubtfulLine,
        (true, true) if has_value && setting.lowercase_code => Extent::DoubtfulLine,
        _ if has_form => Extent::DoubtfulLine,
        _ => Extent::Line,
    }
}

/// The items of `text` that are in no bracket or string, and that MDL would not take for comments.
fn outermost(text: &str) -> Vec<&str> {
    let (mut depth, mut quoted) = (0_usize, false);
    let items = text.split(|c: char| {
        match c {
            '"' => quoted = !quoted,
            '<' | '(' | '[' if !quoted => depth += 1,
            _ if is_closer(c) && !quoted => depth = depth.saturating_sub(1),
            _ => {}
        }
        c.is_whitespace() && depth == 0 && !quoted
    });
    let mut items =
        items.filter(|item| !item.is_empty()).take_while(|item| !item.starts_with(";;"));
    let mut kept = Vec::new();
    while let Some(item) = items.next() {
        if item == ";" {
            // A word in small letters starts prose.
            if items.next().is_some_and(|word| !is_value(word) && word.contains(char::is_lowercase))
            {
                break;
            }
        } else if !item.starts_with(';') {
            kept.push(item);
        }
    }
    kept
}

/// Whether it is code that could not be a word of prose. A list may be a remark in brackets.
fn is_value(item: &str) -> bool {
    let mut characters = item.chars();
    match (characters.next(), characters.next()) {
        (Some('<'), _) => item.ends_with('>'),
        (Some('"'), Some(_)) => item.ends_with('"'),
        (Some('('), _) => !item.contains(char::is_lowercase) || item.contains('<'),
        (Some(',' | '.'), Some(next)) => next.is_alphabetic(),
        _ => item.parse::<i32>().is_ok(),
    }
}
