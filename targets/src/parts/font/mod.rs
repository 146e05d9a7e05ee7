//! Glyphs: derived from a machine's own font, or drawn for a cell six dots wide.

mod compose;
pub mod derived;
pub mod narrow;
