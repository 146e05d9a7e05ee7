//! A view of the screen as pixels. The font is Noto Sans Mono, under the SIL Open Font License.

use std::sync::Arc;

use arcc_imgconv::{Gallery, RgbImage};
use arcc_zmachine::screen::{Band, Cell, View};
use arcc_zmachine::zscii;
use noto_sans_mono_bitmap::{FontWeight, RasterHeight, get_raster};

/// 80 cells are three times a master's width, and a row is three times its eight lines.
pub const CELL_WIDTH: usize = 12;
pub const CELL_HEIGHT: usize = 24;
/// Blank pixels at the left and the right of the text.
pub const MARGIN: usize = 12;
const MASTER_WIDTH: usize = 320;
/// The lines of a master in one row of the band.
const MASTER_ROW: usize = 8;
const CURSOR_WIDTH: usize = 2;
/// Italics lean one pixel in this many lines.
const SLANT: usize = 6;
const INK: [u8; 3] = [0xdc; 3];
const PAPER: [u8; 3] = [0; 3];

pub struct Canvas {
    pub width: usize,
    pub height: usize,
    pub pixels: Vec<u32>,
    gallery: Arc<Gallery>,
    /// The last picture drawn, by id.
    picture: Option<(u16, RgbImage)>,
}

impl Canvas {
    pub fn new(width: usize, height: usize, gallery: Arc<Gallery>) -> Self {
        Self { width, height, pixels: vec![0; width * height], gallery, picture: None }
    }

    pub fn resize(&mut self, width: usize, height: usize) {
        *self = Self::new(width, height, Arc::clone(&self.gallery));
    }

    pub fn paint(&mut self, view: &View) {
        self.pixels.fill(pixel(PAPER));
        let top = view.band.map_or(0, |band| usize::from(band.rows) * CELL_HEIGHT);
        if let Some(band) = view.band {
            self.paint_band(band);
        }
        for (row, cells) in view.rows.iter().enumerate() {
            let y = top + row * CELL_HEIGHT;
            // All the paper comes first, since an italic letter leans into the next cell.
            for (column, cell) in cells.iter().enumerate() {
                self.fill(MARGIN + column * CELL_WIDTH, y, CELL_WIDTH, colours(cell).1);
            }
            for (column, cell) in cells.iter().enumerate().filter(|(_, cell)| cell.character != ' ')
            {
                self.paint_glyph(MARGIN + column * CELL_WIDTH, y, cell);
            }
        }
        if let Some((row, column)) = view.cursor {
            self.fill(
                MARGIN + column * CELL_WIDTH,
                top + row * CELL_HEIGHT,
                CURSOR_WIDTH,
                colours(&view.rows[row][column]).0,
            );
        }
    }

    fn set(&mut self, x: usize, y: usize, colour: [u8; 3]) {
        if x < self.width && y < self.height {
            self.pixels[y * self.width + x] = pixel(colour);
        }
    }

    fn fill(&mut self, left: usize, top: usize, width: usize, colour: [u8; 3]) {
        for y in top..top + CELL_HEIGHT {
            (left..left + width).for_each(|x| self.set(x, y, colour));
        }
    }

    fn paint_glyph(&mut self, left: usize, top: usize, cell: &Cell) {
        let weight = if cell.style.bold { FontWeight::Bold } else { FontWeight::Regular };
        let shapes = [Some(cell.character), zscii::plain_punctuation(cell.character), Some('?')];
        let raster = |shape| get_raster(shape, weight, RasterHeight::Size24);
        let Some(glyph) = shapes.into_iter().flatten().find_map(raster) else { return };
        let (ink, paper) = colours(cell);
        for (y, line) in glyph.rows().enumerate() {
            let lean = if cell.style.italic { (CELL_HEIGHT - 1 - y) / SLANT } else { 0 };
            for (x, &cover) in line.iter().enumerate().filter(|(_, cover)| **cover > 0) {
                let mix = |gun: usize| {
                    let (ink, paper, cover) =
                        (u16::from(ink[gun]), u16::from(paper[gun]), u16::from(cover));
                    ((ink * cover + paper * (255 - cover)) / 255) as u8
                };
                self.set(left + x + lean, top + y, std::array::from_fn(mix));
            }
        }
    }

    /// The picture takes a master's place, enlarged by the greatest whole factor that fits.
    fn paint_band(&mut self, band: Band) {
        let kept =
            self.picture.take().filter(|(id, _)| *id == band.picture).map(|(_, picture)| picture);
        let Some(picture) = kept.or_else(|| self.gallery.picture(band.picture).ok()) else {
            return;
        };
        let factor = (self.width / MASTER_WIDTH).clamp(1, CELL_HEIGHT / MASTER_ROW);
        let (width, own_width) = (MASTER_WIDTH * factor, picture.width() as usize);
        let height = (usize::from(band.rows) * MASTER_ROW * factor)
            .min(picture.height() as usize * width / own_width);
        let left = self.width.saturating_sub(width) / 2;
        let top = usize::from(band.rows) * (CELL_HEIGHT - MASTER_ROW * factor) / 2;
        let source = |at: usize| (at * own_width / width) as u32;
        for y in 0..height {
            (0..width).for_each(|x| {
                self.set(left + x, top + y, picture.get_pixel(source(x), source(y)).0)
            });
        }
        self.picture = Some((band.picture, picture));
    }
}

/// The ink and the paper.
fn colours(cell: &Cell) -> ([u8; 3], [u8; 3]) {
    let ink = cell.style.foreground.rgb().unwrap_or(INK);
    let paper = cell.style.background.rgb().unwrap_or(PAPER);
    if cell.style.reverse { (paper, ink) } else { (ink, paper) }
}

pub fn pixel([red, green, blue]: [u8; 3]) -> u32 {
    u32::from_be_bytes([0, red, green, blue])
}
