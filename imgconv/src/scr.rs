//! The Spectrum's whole screen, 6,912 bytes, as its paint programs load and save it.

use crate::layout::{Order, spectrum_row_key};
use crate::slot::Slot;
use crate::target::{Mode, SectionKind, Target};

const LINE: usize = 32;
const BITMAP: usize = 192 * LINE;
const SIZE: usize = BITMAP + 24 * LINE;
const FLASH: u8 = 0x80;

#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
pub enum ScrError {
    #[error("a Spectrum screen has {SIZE} bytes, but this file has {0}")]
    Size(usize),
    #[error("the cell in row {row}, column {column} (from 0) flashes, which the band cannot do")]
    Flash { row: usize, column: usize },
    #[error("the picture is for {0}; a Spectrum screen needs a ZX3 file or a master")]
    Target(Target),
}

/// A band taken from a screen.
pub struct Drawing {
    pub slot: Slot,
    /// Whether the screen held anything below the band.
    pub cropped: bool,
}

/// The band at the top of an empty screen.
pub fn to_scr(slot: &Slot) -> Result<Vec<u8>, ScrError> {
    if slot.target() != Target::Zx3 {
        return Err(ScrError::Target(slot.target()));
    }
    let mut screen = vec![0; SIZE];
    let lines = slot.section(SectionKind::Bitmap).chunks(LINE);
    for (line, y) in lines.zip(Order::Lines(spectrum_row_key).lines(slot.mode().height())) {
        screen[LINE * spectrum_row_key(y)..][..LINE].copy_from_slice(line);
    }
    let attributes = slot.section(SectionKind::Attributes);
    screen[BITMAP..][..attributes.len()].copy_from_slice(attributes);
    Ok(screen)
}

/// The top of a screen as a picture drawn by hand. With no `mode` it is 9 if rows 9 to 11 are empty.
pub fn from_scr(screen: &[u8], id: u16, mode: Option<Mode>) -> Result<Drawing, ScrError> {
    if screen.len() != SIZE {
        return Err(ScrError::Size(screen.len()));
    }
    let line = |y: usize| &screen[LINE * spectrum_row_key(y)..][..LINE];
    let attributes =
        |rows: std::ops::Range<usize>| &screen[BITMAP..][LINE * rows.start..LINE * rows.end];
    let is_short = (72..96).flat_map(line).chain(attributes(9..12)).all(|&byte| byte == 0);
    let mode = mode.unwrap_or(if is_short { Mode::Nine } else { Mode::Twelve });
    let rows = usize::from(mode.rows());
    if let Some(cell) = attributes(0..rows).iter().position(|attribute| attribute & FLASH != 0) {
        return Err(ScrError::Flash { row: cell / LINE, column: cell % LINE });
    }
    let bitmap =
        Order::Lines(spectrum_row_key).lines(mode.height()).into_iter().flat_map(line).copied();
    let mut slot =
        Slot::assemble(Target::Zx3, mode, id, vec![bitmap.collect(), attributes(0..rows).to_vec()]);
    slot.hand_drawn = true;
    let cropped =
        (mode.height()..192).flat_map(line).chain(attributes(rows..24)).any(|&byte| byte != 0);
    Ok(Drawing { slot, cropped })
}
