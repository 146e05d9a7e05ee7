//! A room's exits. Code tells their kinds apart by their length in bytes.
//!
//! ```text
//!                               version 3                     later
//! TO ROOM                       room                          room
//! SORRY "TEXT"                  text (2)                      text, 0 (1)
//! PER ROUTINE                   routine (2), 0                routine, 0
//! TO ROOM IF FLAG ELSE ..       room, variable, text (2)      room, text, variable (1)
//! TO ROOM IF DOOR IS OPEN ..    room, door, text (2), 0       room, door, text
//! ```
//!
//! Unless marked, a field is one byte in version 3 and two later.

use super::Checked;
use super::objects::{Field, Role};
use crate::zil::tree::Node;

/// Each kind's length and each field's index, in version 3 and later.
pub const CONSTANTS: [(&str, [i16; 2]); 12] = [
    ("UEXIT", [1, 2]),
    ("NEXIT", [2, 3]),
    ("FEXIT", [3, 4]),
    ("CEXIT", [4, 5]),
    ("DEXIT", [5, 6]),
    ("REXIT", [0, 0]),
    ("NEXITSTR", [0, 0]),
    ("FEXITFCN", [0, 0]),
    ("CEXITFLAG", [1, 4]),
    ("CEXITSTR", [1, 1]),
    ("DEXITOBJ", [1, 1]),
    ("DEXITSTR", [1, 2]),
];

pub fn refusal(text: &Node, version: u8) -> Vec<Field<'_>> {
    let mut fields = vec![Field::word(text, Role::Text)];
    fields.extend((version > 3).then_some(Field::byte(None, Role::Any)));
    fields
}

/// `None` if `values` do not start as an exit does.
pub fn fields(values: &[Node], version: u8) -> Checked<Option<Vec<Field<'_>>>> {
    let [first, subject, condition @ ..] = values else {
        return Ok(None);
    };
    let object = |node| Field::small(node, Role::Object, version);
    let padding = Field { node: None, role: Role::Any, is_byte: version <= 3 };
    let (condition, text) = match condition {
        [condition @ .., keyword, text] if keyword.keyword() == "ELSE" => (condition, Some(text)),
        _ => (condition, None),
    };
    let keywords: Vec<_> = condition.iter().map(Node::keyword).collect();
    let message = Field::word(text, Role::Text);
    Ok(Some(match (first.keyword(), &keywords[..], text) {
        ("SORRY", [], None) => refusal(subject, version),
        ("PER", [], None) => vec![Field::word(subject, Role::Routine), padding],
        ("TO", [], None) => vec![object(subject)],
        ("TO", ["IF", _], _) => {
            let variable = Field::byte(&condition[1], Role::Variable);
            match version {
                ..=3 => vec![object(subject), variable, message],
                _ => vec![object(subject), message, variable],
            }
        }
        ("TO", ["IF", _, "IS", "OPEN"], _) => {
            let fields = [object(subject), object(&condition[1]), message];
            fields.into_iter().chain((version <= 3).then_some(padding)).collect()
        }
        ("TO" | "PER" | "SORRY", ..) => {
            return Err(first.place.error("this is no kind of exit").hint(
                "write `TO ROOM`, `PER ROUTINE`, `SORRY \"...\"`, `TO ROOM IF GLOBAL` or \
                 `TO ROOM IF DOOR IS OPEN`; the last two may end with `ELSE \"...\"`",
            ));
        }
        _ => return Ok(None),
    }))
}
