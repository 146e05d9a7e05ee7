//! Printing, which the author sees as a note, and reading a file as plain text.

use super::types::Handled;
use super::{ANY, Atom, Builtin, Data, Eval, Mdl, Value, fail, subr};
use crate::source::Span;

pub const BUILTINS: &[Builtin] = &[
    subr("PRINC", 1, 2, |mdl, args, _| print(mdl, args[0], false)),
    subr("PRIN1", 1, 2, |mdl, args, _| print(mdl, args[0], true)),
    subr("PRINT", 1, 2, |mdl, args, _| {
        mdl.output.push('\n');
        print(mdl, args[0], true).inspect(|_| mdl.output.push(' '))
    }),
    subr("PRINT-MANY", 2, ANY, |mdl, args, at| {
        for &item in &args[2..] {
            match mdl.heap.atom_name(item) {
                Some("PRMANY-CRLF") => mdl.output.push('\n'),
                _ => drop(mdl.call(args[1], &[item], at)?),
            }
        }
        Ok(Value::truth(true, at))
    }),
    subr("CRLF TERPRI", 0, 1, |mdl, _, at| {
        mdl.output.push('\n');
        Ok(Value::truth(true, at))
    }),
    subr("IMAGE", 1, 2, |mdl, args, _| {
        let character = char::from_u32(mdl.heap.expect_number(args[0])? as u32);
        mdl.output.extend(character.filter(|&c| c == '\n' || !c.is_control()));
        Ok(args[0])
    }),
    subr("M-HPOS", 1, 1, |mdl, _, at| Ok(Value::fix(column(mdl, at)? as i32, at))),
    subr("INDENT-TO", 1, 2, |mdl, args, at| {
        let missing = mdl.heap.expect_count(args[0])?.saturating_sub(column(mdl, at)?);
        mdl.heap.spend(missing, at)?;
        mdl.output += &" ".repeat(missing);
        Ok(args[0])
    }),
    subr("UNPARSE", 1, 1, |mdl, args, at| {
        let text = printed(mdl, args[0], true)?;
        mdl.heap.string(&text, at)
    }),
    subr("OPEN", 2, 2, |mdl, args, at| {
        if mdl.heap.text(args[0])? != "READ" {
            return mdl.heap.mismatch(args[0], "\"READ\", since a compilation writes no files");
        }
        let characters = mdl.read_text(args[1], at)?.chars().collect();
        mdl.channels.push(Some(Channel { characters, read: 0 }));
        Ok(Value::handle(Atom::CHANNEL, mdl.channels.len(), at))
    }),
    subr("CLOSE", 1, 1, |mdl, args, _| {
        *slot(mdl, args[0])? = None;
        Ok(args[0])
    }),
    subr("FILE-LENGTH", 1, 1, |mdl, args, at| {
        let length = slot(mdl, args[0])?.as_ref().map(|open| open.characters.len() as i32);
        Ok(length.map_or(Value::truth(false, at), |length| Value::fix(length, at)))
    }),
    subr("READSTRING", 2, 3, read_string),
];

/// Channel 0 is `.OUTCHAN`, and these count from 1.
pub struct Channel {
    characters: Vec<char>,
    read: usize,
}

fn slot<'m>(mdl: &'m mut Mdl, channel: Value) -> Eval<&'m mut Option<Channel>> {
    let index = mdl.heap.expect_count(channel)?.wrapping_sub(1);
    match mdl.channels.get_mut(index).filter(|_| channel.kind == Atom::CHANNEL) {
        Some(slot) => Ok(slot),
        None => mdl.heap.mismatch(channel, "a channel from `OPEN`"),
    }
}

/// `<READSTRING BUFFER CHANNEL LIMIT>`, where the limit is a count or the characters to stop at.
fn read_string(mdl: &mut Mdl, args: &[Value], at: Span) -> Eval {
    let Data::Text(buffer, start) = args[0].data else {
        return mdl.heap.mismatch(args[0], "a string");
    };
    let room = mdl.heap.texts[buffer].len() - start as usize;
    let (most, stops) = match args.get(2) {
        Some(&stops) if stops.kind == Atom::STRING => (room, mdl.heap.text(stops)?),
        Some(&count) => (room.min(mdl.heap.expect_count(count)?), String::new()),
        None => (room, String::new()),
    };
    let Some(channel) = slot(mdl, args[1])? else { return fail(at, "this channel is closed") };
    let unread = channel.characters[channel.read..].iter().copied();
    let read: Vec<_> = unread.take(most).take_while(|&c| !stops.contains(c)).collect();
    channel.read += read.len();
    mdl.heap.spend(read.len(), at)?;
    mdl.heap.texts[buffer][start as usize..][..read.len()].copy_from_slice(&read);
    Ok(Value::fix(read.len() as i32, at))
}

fn column(mdl: &mut Mdl, at: Span) -> Eval<usize> {
    let column = mdl.output.chars().rev().take_while(|&c| c != '\n').count();
    mdl.heap.spend(column, at).map(|()| column)
}

fn print(mdl: &mut Mdl, value: Value, readable: bool) -> Eval {
    let text = printed(mdl, value, readable)?;
    mdl.output += &text;
    Ok(value)
}

fn printed(mdl: &mut Mdl, value: Value, readable: bool) -> Eval<String> {
    let value = if mdl.types.has_handlers() { with_handlers(mdl, value)? } else { value };
    let path = mdl.path()?;
    mdl.heap.print(value, readable, Some(&path))
}

/// A copy of `value` that holds, for each part with a `PRINTTYPE`, the text that this prints.
fn with_handlers(mdl: &mut Mdl, value: Value) -> Eval {
    match (mdl.types.handler(Handled::Print, value.kind), value.data) {
        (Some(model), _) if model.kind == Atom::ATOM => mdl.change_type(value, model),
        (Some(handler), _) => {
            let outer = std::mem::take(&mut mdl.output);
            let result = mdl.call(handler, &[value], value.span);
            let text = std::mem::replace(&mut mdl.output, outer);
            Ok(result.and_then(|_| mdl.heap.string(&text, value.span))?.with_kind(Atom::PRINTTYPE))
        }
        (None, Data::List(_) | Data::Vector(..)) => mdl.nested(value.span, |mdl| {
            let items = mdl.heap.items(value)?.into_iter().map(|item| with_handlers(mdl, item));
            let items = items.collect::<Eval<_>>()?;
            mdl.heap.rebuilt(value, items)
        }),
        _ => Ok(value),
    }
}
