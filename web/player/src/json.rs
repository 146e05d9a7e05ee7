//! A run's result as JSON. `page/machine.js` declares the same shapes.
//!
//! It is written directly, since every byte of a library would be in every page.

use arcc_zmachine::machine::{Prompt, Stream};
use arcc_zmachine::output::{Colour, Position, Style, Window};
use arcc_zmachine::{Fault, Machine, Output, Stop};

pub fn turn(machine: &mut Machine, budget: u64) -> String {
    let stop = stop(machine.run(budget));
    let output: Vec<String> = machine.take_output().iter().filter_map(event).collect();
    format!(r#"{{"output":[{}],"stop":{stop}}}"#, output.join(","))
}

fn stop(outcome: Result<Stop, Fault>) -> String {
    match outcome {
        Ok(Stop::Line(details)) => prompt("line", &details),
        Ok(Stop::Key(details)) => prompt("key", &details),
        Ok(Stop::Save(None)) => object("save", &[]),
        Ok(Stop::Restore(None)) => object("restore", &[]),
        Ok(Stop::Save(Some(table))) => text("saveTable", &table.name.unwrap_or_default()),
        Ok(Stop::Restore(Some(table))) => text("restoreTable", &table.name.unwrap_or_default()),
        Ok(Stop::Open(Stream::Transcript)) => object("transcript", &[]),
        Ok(Stop::Open(Stream::Recording | Stream::Replay)) => object("commands", &[]),
        Ok(Stop::Quit) => object("quit", &[]),
        Ok(Stop::Budget) => object("busy", &[]),
        Err(fault) => text("fault", &fault.to_string()),
    }
}

fn prompt(kind: &str, prompt: &Prompt) -> String {
    let fields = [
        ("capacity", prompt.capacity.to_string()),
        ("text", string(&prompt.initial)),
        ("tenths", prompt.timer.unwrap_or(0).to_string()),
        ("at", position(prompt.cursor)),
    ];
    object(kind, &fields)
}

fn event(event: &Output) -> Option<String> {
    Some(match event {
        Output::Text(words) | Output::Notice(words) => text("text", words),
        Output::Typed(words) => text("typed", words),
        Output::Retract(words) => text("retract", words),
        Output::Upper(at, words) => {
            object("upper", &[("at", position(Some(*at))), ("text", string(words))])
        }
        Output::Style(Style { reverse, bold, italic, foreground, background }) => {
            let fields = [
                ("reverse", reverse.to_string()),
                ("bold", bold.to_string()),
                ("italic", italic.to_string()),
                ("ink", colour(*foreground)),
                ("paper", colour(*background)),
            ];
            object("style", &fields)
        }
        Output::FixedPitch(on) => object("fixed", &[("on", on.to_string())]),
        Output::Split(rows) => object("split", &[("rows", rows.to_string())]),
        Output::Erase(Window::Lower) => object("eraseLower", &[]),
        Output::Erase(Window::Upper) => object("eraseUpper", &[]),
        Output::EraseLine(at @ Some(_)) => object("eraseLine", &[("at", position(*at))]),
        Output::Status { place, progress } => {
            object("status", &[("place", string(place)), ("progress", string(progress))])
        }
        Output::Image { id, mode } => {
            object("picture", &[("id", id.to_string()), ("mode", mode.to_string())])
        }
        Output::Beep => object("beep", &[]),
        // The browser wraps the text, and the page keeps a transcript of its own.
        Output::EraseLine(None)
        | Output::Buffered(_)
        | Output::Transcript(_)
        | Output::Command(_)
        | Output::Keyboard => return None,
    })
}

fn object(kind: &str, fields: &[(&str, String)]) -> String {
    let fields = fields.iter().map(|(name, value)| format!(r#","{name}":{value}"#));
    format!(r#"{{"kind":"{kind}"{}}}"#, fields.collect::<String>())
}

fn text(kind: &str, words: &str) -> String {
    object(kind, &[("text", string(words))])
}

fn position(at: Option<Position>) -> String {
    at.map_or("null".into(), |Position { row, column }| format!("[{row},{column}]"))
}

fn colour(colour: Colour) -> String {
    colour.rgb().map_or("null".into(), |[red, green, blue]| format!("[{red},{green},{blue}]"))
}

fn string(words: &str) -> String {
    let mut json = String::from('"');
    for character in words.chars() {
        match character {
            '"' | '\\' | ..' ' => json += &format!("\\u{:04x}", u32::from(character)),
            _ => json.push(character),
        }
    }
    json + "\""
}
