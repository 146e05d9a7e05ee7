//! What machines share. Nothing here names one.

#[cfg(test)]
pub mod castle;
pub mod commodore;
pub mod font;
pub mod mos6502;
pub mod page_sums;
pub mod slots;
pub mod upd765;
pub mod z80;
