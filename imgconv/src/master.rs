//! Reading an author's pictures, and cutting them to the band's size.

use std::io::Cursor;

use image::codecs::png::{CompressionType, FilterType as PngFilter, PngEncoder};
use image::imageops::{self, FilterType};
use image::metadata::Orientation;
use image::{
    DynamicImage, ImageDecoder, ImageError, ImageFormat, ImageReader, Limits, Rgb, RgbImage,
};

use crate::target::Mode;

const WIDTH: u32 = 320;
const MAX_PIXELS: u64 = 64_000_000;

#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
pub enum PictureError {
    #[error("not a PNG, JPEG, GIF or BMP picture")]
    Format,
    #[error("the picture cannot be read: {0}")]
    Damaged(String),
    #[error("the picture is {0}x{1}, over the limit of 64 megapixels; scale it down first")]
    TooLarge(u32, u32),
    #[error("the picture is {0}x{1}, but a master is 320x72 or 320x96")]
    Size(u32, u32),
    #[error("the picture cannot be written: {0}")]
    Unwritable(String),
}

impl From<ImageError> for PictureError {
    fn from(error: ImageError) -> Self {
        Self::Damaged(error.to_string().trim().to_owned())
    }
}

pub fn is_png(file: &[u8]) -> bool {
    image::guess_format(file).is_ok_and(|format| format == ImageFormat::Png)
}

/// Decodes a picture of any size, upright and over black.
pub fn read_picture(file: &[u8]) -> Result<RgbImage, PictureError> {
    let (mut picture, orientation) = decode(file)?;
    picture.apply_orientation(orientation);
    if !picture.has_alpha() {
        return Ok(picture.into_rgb8());
    }
    let picture = picture.into_rgba8();
    Ok(RgbImage::from_fn(picture.width(), picture.height(), |x, y| {
        let [rgb @ .., alpha] = picture.get_pixel(x, y).0.map(u16::from);
        Rgb(rgb.map(|gun| ((gun * alpha + 127) / 255) as u8))
    }))
}

/// Whether every program shows the file alike: it is stored upright, and has no clear pixel.
pub fn is_plain(file: &[u8]) -> bool {
    decode(file).is_ok_and(|(picture, orientation)| {
        orientation == Orientation::NoTransforms
            && (!picture.has_alpha() || picture.into_rgba8().pixels().all(|pixel| pixel[3] == 255))
    })
}

fn decode(file: &[u8]) -> Result<(DynamicImage, Orientation), PictureError> {
    use ImageFormat::{Bmp, Gif, Jpeg, Png};
    let format = image::guess_format(file)
        .ok()
        .filter(|format| matches!(format, Png | Jpeg | Gif | Bmp))
        .ok_or(PictureError::Format)?;
    // The decoder would fill in the missing part with grey.
    if format == Jpeg && !jpeg_has_its_end(file) {
        return Err(PictureError::Damaged("the JPEG file is cut short".to_owned()));
    }
    let mut reader = ImageReader::with_format(Cursor::new(file), format);
    let mut limits = Limits::default();
    limits.max_alloc = Some(16 * MAX_PIXELS);
    reader.limits(limits);
    let mut decoder = reader.into_decoder()?;
    let (width, height) = decoder.dimensions();
    match u64::from(width) * u64::from(height) {
        0 => return Err(PictureError::Damaged("it has no pixels".to_owned())),
        1..=MAX_PIXELS => {}
        _ => return Err(PictureError::TooLarge(width, height)),
    }
    let orientation = match format {
        Png => png_orientation(file).unwrap_or(Orientation::NoTransforms),
        _ => decoder.orientation()?,
    };
    Ok((DynamicImage::from_decoder(decoder)?, orientation))
}

/// The decoder looks only before the pixels, and ImageMagick writes the chunk after them.
fn png_orientation(file: &[u8]) -> Option<Orientation> {
    let mut rest = file.get(8..)?;
    loop {
        let (&length, body) = rest.split_first_chunk()?;
        let (kind, body) = body.split_first_chunk()?;
        let (data, after) = body.split_at_checked(u32::from_be_bytes(length) as usize)?;
        if kind == b"eXIf" {
            return Orientation::from_exif_chunk(data.strip_prefix(b"Exif\0\0").unwrap_or(data));
        }
        rest = after.get(4..)?;
    }
}

/// Skips the leading segments, whose thumbnails have end markers of their own.
fn jpeg_has_its_end(file: &[u8]) -> bool {
    let mut rest = file.get(2..).unwrap_or_default();
    while let [0xFF, 0xE0..=0xEF | 0xFE, high, low, ..] = *rest {
        rest = rest.get(2 + usize::from(u16::from_be_bytes([high, low]))..).unwrap_or_default();
    }
    rest.windows(2).any(|marker| marker == [0xFF, 0xD9])
}

pub fn write_png(picture: &RgbImage) -> Result<Vec<u8>, PictureError> {
    let mut file = Vec::new();
    // Filters suit photographs; they make pixel art larger.
    let encoder =
        PngEncoder::new_with_quality(&mut file, CompressionType::Default, PngFilter::NoFilter);
    picture
        .write_with_encoder(encoder)
        .map_err(|error| PictureError::Unwritable(error.to_string()))?;
    Ok(file)
}

impl Mode {
    /// The mode whose master is exactly this size.
    pub fn of_size((width, height): (u32, u32)) -> Option<Self> {
        Self::of_shape((width, height)).filter(|_| width == WIDTH)
    }

    /// The mode whose band has this shape, 40:9 or 10:3.
    pub fn of_shape((width, height): (u32, u32)) -> Option<Self> {
        let fits = |mode: &Self| {
            u64::from(width) * mode.height() as u64 == u64::from(height) * u64::from(WIDTH)
        };
        Self::ALL.into_iter().find(fits)
    }
}

/// A picture of 320x72 or 320x96.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Master {
    picture: RgbImage,
    mode: Mode,
}

impl Master {
    pub fn new(picture: RgbImage) -> Result<Self, PictureError> {
        let mode = Mode::of_size(picture.dimensions())
            .ok_or(PictureError::Size(picture.width(), picture.height()))?;
        Ok(Self { picture, mode })
    }

    /// Crops a picture to the band's shape, equally at the sides or else at the bottom, and scales it.
    pub fn prepare(picture: &RgbImage, mode: Mode) -> Self {
        let height = mode.height() as u32;
        let scaled = |length: u32, by: u32, over: u32| {
            (u64::from(length) * u64::from(by) + u64::from(over / 2)) / u64::from(over)
        };
        let kept_width =
            scaled(picture.height(), WIDTH, height).max(1).min(picture.width().into()) as u32;
        let kept_height =
            scaled(picture.width(), height, WIDTH).max(1).min(picture.height().into()) as u32;
        let left = (picture.width() - kept_width) / 2;
        let kept = imageops::crop_imm(picture, left, 0, kept_width, kept_height).to_image();
        let filter =
            if is_enlarged_pixel_art(&kept) { FilterType::Nearest } else { FilterType::Lanczos3 };
        Self { picture: imageops::resize(&kept, WIDTH, height, filter), mode }
    }

    /// The same picture in a band of another height: cut off at the bottom, or with black below.
    pub fn in_mode(&self, mode: Mode) -> Self {
        let mut picture = RgbImage::new(WIDTH, mode.height() as u32);
        imageops::replace(&mut picture, &self.picture, 0, 0);
        Self { picture, mode }
    }

    pub fn picture(&self) -> &RgbImage {
        &self.picture
    }

    pub fn mode(&self) -> Mode {
        self.mode
    }
}

/// Art that was exported with each pixel as a square block, which smoothing would only blur.
fn is_enlarged_pixel_art(picture: &RgbImage) -> bool {
    let zoom = picture.width() / WIDTH;
    zoom > 0
        && picture.width().is_multiple_of(WIDTH)
        && picture
            .enumerate_pixels()
            .all(|(x, y, pixel)| pixel == picture.get_pixel(x - x % zoom, y - y % zoom))
}
