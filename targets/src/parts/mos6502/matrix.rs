//! Reading text off a screen that holds one code for each cell.

use std::collections::BTreeMap;

use arcc_simulators::Screen;

use crate::Release;

pub struct Characters {
    glyphs: BTreeMap<u8, char>,
    columns: usize,
    band_rows: usize,
}

impl Characters {
    pub fn of(release: &Release) -> Self {
        Self {
            glyphs: release.glyphs.clone(),
            columns: release.columns.into(),
            band_rows: release.band_rows.into(),
        }
    }

    /// The text in a video matrix. `window_top` counts from the first row below the band.
    pub fn screen(&self, codes: &[u8], window_top: u8) -> Screen {
        let shown = |code: &u8| *self.glyphs.get(&(code & 0x7F)).unwrap_or(&'\u{fffd}');
        let text = |row: &[u8]| row.iter().map(shown).collect::<String>().trim_end().into();
        let rows = codes.chunks(self.columns).skip(self.band_rows).map(text);
        Screen { rows: rows.collect(), window_top: window_top.into() }
    }
}
