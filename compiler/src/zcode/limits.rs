//! The ceilings of each version of the Z-machine.

use arcc_zmachine::header::{length_unit, packing};

use crate::diagnostic::Diagnostic;
use crate::source::Span;

pub const LOCALS: usize = 15;
pub const GLOBALS: usize = 240;
pub const ABBREVIATIONS: usize = 96;
/// Dynamic and static memory together.
pub const READABLE: usize = 0x1_0000;

pub struct Limits {
    pub version: u8,
    pub story: usize,
    /// A packed address counts in these.
    pub unit: usize,
    pub objects: usize,
    pub attributes: usize,
    pub properties: usize,
    pub property_bytes: usize,
    pub arguments: usize,
}

impl Limits {
    pub fn of(version: u8) -> Result<Self, Diagnostic> {
        let unit = packing(version) as usize;
        // The header's length field is one word.
        let story = length_unit(version) as usize * 0xffff;
        let (objects, attributes, properties, property_bytes, arguments) = match version {
            1..=3 => (255, 32, 31, 8, 3),
            4..=8 => (0xffff, 48, 63, 64, 7),
            _ => {
                let message = format!("the Z-machine has no version {version}");
                return Err(Diagnostic::error(None, message).hint("the versions are 1 to 8"));
            }
        };
        Ok(Self {
            version,
            story,
            unit,
            objects,
            attributes,
            properties,
            property_bytes,
            arguments,
        })
    }

    /// Refuses `needed` of something that this version has only `limit` of.
    pub fn check(
        &self,
        span: Option<Span>,
        subject: &str,
        needed: usize,
        things: &str,
        limit: usize,
    ) -> Result<(), Diagnostic> {
        if needed <= limit {
            return Ok(());
        }
        let (excess, version) = (needed - limit, self.version);
        let message = format!(
            "{subject} needs {needed} {things}, {excess} more than the {limit} that version {version} allows"
        );
        Err(Diagnostic::error(span, message))
    }
}
