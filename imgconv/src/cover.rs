//! A story's cover, within the limits that the Treaty of Babel sets.

use image::codecs::ico::IcoEncoder;
use image::codecs::jpeg::JpegEncoder;
use image::imageops::{self, FilterType};
use image::{DynamicImage, ImageFormat, RgbImage};

use crate::convert::{Dither, convert_screen};
use crate::layout::{self, Dots};
use crate::master::{PictureError, is_plain, is_png, read_picture, write_png};
use crate::target::{SectionKind, Target};

const SHORTEST_SIDE: u32 = 120;
const LONGEST_SIDE: u32 = 1200;
const JPEG_QUALITY: u8 = 90;

#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Cover {
    file: Vec<u8>,
    size: (u32, u32),
    /// As the author made it, with no bars.
    picture: RgbImage,
}

impl Cover {
    /// A PNG or JPEG file that the Treaty allows is kept as it is. Any other is turned upright, laid
    /// over black, scaled, and given bars if one side is over twice the other.
    pub fn new(file: &[u8]) -> Result<Self, PictureError> {
        let picture = read_picture(file)?;
        let is_jpeg = image::guess_format(file).is_ok_and(|format| format == ImageFormat::Jpeg);
        let (width, height) = picture.dimensions();
        let (short, long) = (width.min(height), width.max(height));
        let side = match long {
            ..=LONGEST_SIDE => long * SHORTEST_SIDE.div_ceil(short.max(long.div_ceil(2))),
            _ => LONGEST_SIDE,
        };
        let scaled = within(&picture, side, side);
        let least = side.div_ceil(2);
        let lawful = centred(&scaled, scaled.width().max(least), scaled.height().max(least));
        let size = lawful.dimensions();
        let file = if size == (width, height) && (is_jpeg || is_png(file)) && is_plain(file) {
            file.to_vec()
        } else if is_jpeg {
            let mut file = Vec::new();
            lawful.write_with_encoder(JpegEncoder::new_with_quality(&mut file, JPEG_QUALITY))?;
            file
        } else {
            write_png(&lawful)?
        };
        Ok(Self { file, size, picture })
    }

    /// A PNG or JPEG file.
    pub fn file(&self) -> &[u8] {
        &self.file
    }

    /// The file's width and height.
    pub fn size(&self) -> (u32, u32) {
        self.size
    }

    /// The middle of the cover, as a square.
    pub fn icon(&self, side: u32) -> RgbImage {
        let (width, height) = self.picture.dimensions();
        let short = width.min(height);
        let (left, top) = ((width - short) / 2, (height - short) / 2);
        within(&imageops::crop_imm(&self.picture, left, top, short, short).to_image(), side, side)
    }

    /// The whole cover on black, on a screen of `rows` text rows.
    pub fn screen(&self, target: Target, rows: u8, dither: Dither) -> Screen {
        let (width, height) = (target.columns().len() as u32, 8 * u32::from(rows));
        let mut fitted = within(&self.picture, width, height);
        // An edge inside a cell would cost it a colour, so a few pixels are cut off.
        let whole_cells = |side: u32, full: u32| match (full - side).next_multiple_of(16) {
            margins if margins < full => full - margins,
            _ => side,
        };
        let kept = (whole_cells(fitted.width(), width), whole_cells(fitted.height(), height));
        let (left, top) = ((fitted.width() - kept.0) / 2, (fitted.height() - kept.1) / 2);
        let kept = imageops::crop(&mut fitted, left, top, kept.0, kept.1).to_image();
        let sections = convert_screen(&centred(&kept, width, height), target, dither);
        Screen { target, rows, sections }
    }

    /// The icon as an `.ico` file.
    pub fn windows_icon(&self) -> Result<Vec<u8>, PictureError> {
        let mut file = Vec::new();
        let icon = DynamicImage::from(self.icon(64)).into_rgba8();
        icon.write_with_encoder(IcoEncoder::new(&mut file))?;
        Ok(file)
    }
}

/// A picture of a machine's whole screen, with the sections that its slot files have.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Screen {
    target: Target,
    rows: u8,
    sections: Vec<Vec<u8>>,
}

impl Screen {
    /// Empty if the machine has no such section.
    pub fn section(&self, kind: SectionKind) -> &[u8] {
        let mut sections = self.target.machine().sections.iter().zip(&self.sections);
        sections.find(|(section, _)| section.kind == kind).map_or(&[], |(_, bytes)| bytes)
    }

    pub fn dots(&self) -> Dots {
        layout::decode(self.target, 8 * usize::from(self.rows), &self.sections)
    }
}

/// As large as fits, in its own shape. Pixel art that grows by a whole factor stays sharp.
fn within(picture: &RgbImage, width: u32, height: u32) -> RgbImage {
    let (own_width, own_height) = (f64::from(picture.width()), f64::from(picture.height()));
    let scale = f64::min(f64::from(width) / own_width, f64::from(height) / own_height);
    let filter = if scale.fract() == 0.0 { FilterType::Nearest } else { FilterType::Lanczos3 };
    let [width, height] =
        [own_width, own_height].map(|side| ((side * scale).round() as u32).max(1));
    imageops::resize(picture, width, height, filter)
}

fn centred(picture: &RgbImage, width: u32, height: u32) -> RgbImage {
    let mut whole = RgbImage::new(width, height);
    let (left, top) = ((width - picture.width()) / 2, (height - picture.height()) / 2);
    imageops::replace(&mut whole, picture, left.into(), top.into());
    whole
}
