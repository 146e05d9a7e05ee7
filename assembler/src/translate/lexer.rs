//! Text to tokens.

use std::borrow::Cow;
use std::fmt;

use super::{Outcome, Place};
use crate::Source;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Kind<'a> {
    Number(i32),
    Name(&'a str),
    /// With its `@`.
    Directive(&'a str),
    /// What stands between the quotes, escapes and all.
    Text(&'a str),
    Mark(&'static str),
    EndOfLine,
}

impl fmt::Display for Kind<'_> {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Number(number) => write!(out, "`{number}`"),
            Self::Name(word) | Self::Directive(word) | Self::Mark(word) => write!(out, "`{word}`"),
            Self::Text(text) => write!(out, "\"{text}\""),
            Self::EndOfLine => out.write_str("the end of the line"),
        }
    }
}

#[derive(Debug, Clone, Copy)]
pub(super) struct Token<'a> {
    pub kind: Kind<'a>,
    pub place: Place,
}

/// A keyword may be all in capitals. In mixed case it is an ordinary name.
pub(super) fn keyword(name: &str) -> Cow<'_, str> {
    let capitals = !name.bytes().any(|byte| byte.is_ascii_lowercase());
    if capitals { name.to_ascii_lowercase().into() } else { name.into() }
}

pub(super) fn scan(sources: &[Source]) -> Result<Vec<Token<'_>>, (Place, String)> {
    let mut tokens: Vec<Token> = Vec::new();
    for (text, line) in sources.iter().flat_map(|source| source.text.lines()).zip(0..) {
        let place = Place { line, caller: None };
        let mut rest = text.trim_ascii_start();
        while !rest.is_empty() && !rest.starts_with([';', '\\']) {
            let (kind, length) = token(rest).map_err(|message| (place, message))?;
            tokens.push(Token { kind, place });
            rest = rest[length..].trim_ascii_start();
        }
        if let Some(after) = rest.strip_prefix('\\').map(str::trim_ascii_start) {
            if !after.is_empty() && !after.starts_with(';') {
                return Err((place, "a `\\` must end its line".into()));
            }
        } else if tokens.last().is_some_and(|last| last.kind != Kind::EndOfLine) {
            tokens.push(Token { kind: Kind::EndOfLine, place });
        }
    }
    Ok(tokens)
}

/// The token that `text` starts with, and its length.
fn token(text: &str) -> Outcome<(Kind<'_>, usize)> {
    // The commonest come first, and a mark before any that it starts with.
    const MARKS: [&str; 30] = [
        ",", ":", "#", "(", ")", "+", "-", "<<<", "<<", "<=", "<", ">>>", ">>", ">=", ">", "*",
        "/", "%", "==", "!=", "!", "&&", "&", "||", "|", "^", "~", "?", "{", "}",
    ];
    let word = || {
        let is_part = |byte: &u8| byte.is_ascii_alphanumeric() || b"_.".contains(byte);
        &text[..1 + text.bytes().skip(1).take_while(is_part).count()]
    };
    let number = |prefix: usize, radix| {
        let word = word();
        let value = u32::from_str_radix(&word[prefix..], radix);
        let value = value.map_err(|_| format!("`{word}` is no number of 32 bits"))?;
        Ok((Kind::Number(value as i32), word.len()))
    };
    match text.as_bytes() {
        [b'a', b'f', b'\'', ..] | [b'A', b'F', b'\'', ..] => Ok((Kind::Name(&text[..3]), 3)),
        [b'a'..=b'z' | b'A'..=b'Z' | b'_' | b'.', ..] => {
            let name = word();
            Ok((Kind::Name(name), name.len()))
        }
        [b'@', ..] => Ok((Kind::Directive(word()), word().len())),
        [b'0'..=b'9', ..] => number(0, 10),
        [b'$', ..] => number(1, 16),
        [b'%', b'0' | b'1', ..] => number(1, 2),
        [b'"', ..] => quoted(text).map(|inside| (Kind::Text(inside), inside.len() + 2)),
        [b'\'', ..] => {
            let inside = quoted(text)?;
            let bytes = unescape(inside)?;
            if !(1..=4).contains(&bytes.len()) {
                return Err(format!("'{inside}' must have one to four characters"));
            }
            let value = bytes.iter().rev().fold(0, |value, &byte| value << 8 | i32::from(byte));
            Ok((Kind::Number(value), inside.len() + 2))
        }
        _ => match MARKS.into_iter().find(|mark| text.starts_with(mark)) {
            Some(mark) => Ok((Kind::Mark(mark), mark.len())),
            None => Err(format!("{:?} means nothing here", text.chars().next().unwrap_or(' '))),
        },
    }
}

/// What stands between the quote that `text` starts with and its mate.
fn quoted(text: &str) -> Outcome<&str> {
    let mut bytes = text.bytes().enumerate();
    let quote = bytes.next().map(|(_, quote)| quote);
    while let Some((at, byte)) = bytes.next() {
        if Some(byte) == quote {
            return Ok(&text[1..at]);
        } else if byte == b'\\' {
            bytes.next();
        }
    }
    Err("the quote is not closed on its line".into())
}

pub(super) fn unescape(mut text: &str) -> Outcome<Vec<u8>> {
    let mut bytes = Vec::new();
    while let Some((plain, escape)) = text.split_once('\\') {
        let hex = || u8::from_str_radix(escape.get(1..3)?, 16).ok();
        let (byte, length) = match escape.bytes().next() {
            Some(b'n') => (Some(b'\n'), 1),
            Some(b'r') => (Some(b'\r'), 1),
            Some(b't') => (Some(b'\t'), 1),
            Some(b'0') => (Some(0), 1),
            Some(b'$') => (hex(), 3),
            other => (other.filter(|byte| b"\\\"'".contains(byte)), 1),
        };
        let unknown =
            || format!("`\\{}` is no escape", String::from_iter(escape.chars().take(length)));
        bytes.extend(plain.bytes());
        bytes.push(byte.ok_or_else(unknown)?);
        text = &escape[length..];
    }
    bytes.extend(text.bytes());
    Ok(bytes)
}
