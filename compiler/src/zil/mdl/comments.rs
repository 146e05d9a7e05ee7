//! What `; WORD ...` comments out. In MDL it is the one word, and by the ZIL reference the rest of
//! the line, so the line has to show which its author meant.

pub enum Extent {
    Line,
    Word,
    /// The likelier of the two, where the other would compile to something else.
    DoubtfulLine,
    DoubtfulWord,
}

pub struct Setting {
    pub inside_form: bool,
    /// The program is known to use MDL's comments.
    pub by_word: bool,
    /// The code before it is in small letters, so these are no sign of prose.
    pub lowercase_code: bool,
}

pub fn is_closer(c: char) -> bool {
    matches!(c, '>' | ')' | ']')
}

pub fn hides_closer(comment: &str) -> bool {
    comment.matches(is_closer).count() > comment.matches(['<', '(', '[']).count()
}

/// `line` runs from the `;` to the end of the line.
pub fn extent(line: &str, setting: &Setting) -> Extent {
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

/// The items of `text` that are in no bracket or string, up to the next comment.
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
    items.filter(|item| !item.is_empty()).take_while(|item| !item.starts_with(';')).collect()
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
