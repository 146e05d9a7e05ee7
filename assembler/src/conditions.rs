//! Deciding `@if`, `@else` and `@endif` on known constants.

use super::{AssemblyError, Source, Symbols};

/// The lines of `source`, with those that a condition rules out made blank.
pub(super) fn decide<'a>(
    source: &'a Source,
    constants: &Symbols,
) -> Result<Vec<&'a str>, AssemblyError> {
    // One entry for each open `@if`: its outcome, or `None` where the assembler decides.
    let mut open: Vec<Option<bool>> = Vec::new();
    let mut lines = Vec::new();
    for (line, number) in source.text.lines().zip(1..) {
        let stray = || AssemblyError(format!("{}:{number}: this follows no `@if`", source.name));
        let code = line.split(';').next().unwrap_or(line).trim();
        let mut ours = false;
        if let Some(condition) = code.strip_prefix("@if ") {
            let name = condition.trim_start_matches('!');
            let outcome = constants.get(name).map(|&value| (value != 0) == (name == condition));
            ours = outcome.is_some();
            open.push(outcome);
        } else if code == "@else" {
            if let Some(outcome) = open.last_mut().ok_or_else(stray)? {
                (*outcome, ours) = (!*outcome, true);
            }
        } else if code == "@endif" {
            ours = open.pop().ok_or_else(stray)?.is_some();
        }
        // A comment holds the place of a dropped line, since a blank one would end a block.
        lines.push(if ours || open.contains(&Some(false)) { ";" } else { line });
    }
    if !open.is_empty() {
        return Err(AssemblyError(format!("{}: an @if has no @endif", source.name)));
    }
    Ok(lines)
}
