use std::io::Cursor;

use arcc_imgconv::{
    Cover, FileName, Master, Mode, PictureError, RgbImage, Target, is_plain, is_png, read_picture,
    write_png,
};
use image::codecs::jpeg::JpegEncoder;
use image::{DynamicImage, ImageEncoder, ImageFormat, Rgb, imageops};
use png::{BitDepth, ColorType};

use crate::art::{card, paint};

fn png(width: u32, kind: ColorType, depth: BitDepth, row: &[u8]) -> Vec<u8> {
    let mut file = Vec::new();
    let mut encoder = png::Encoder::new(&mut file, width, 1);
    encoder.set_color(kind);
    encoder.set_depth(depth);
    if kind == ColorType::Indexed {
        encoder.set_palette([9, 9, 9, 200, 100, 50].as_slice());
        encoder.set_trns([0].as_slice());
    }
    encoder.write_header().unwrap().write_image_data(row).unwrap();
    file
}

/// Rewrites a PNG's header and mends its checksum.
fn with_header(mut file: Vec<u8>, at: usize, bytes: &[u8]) -> Vec<u8> {
    file[16 + at..][..bytes.len()].copy_from_slice(bytes);
    let sum = crc32fast::hash(&file[12..29]);
    file[29..33].copy_from_slice(&sum.to_be_bytes());
    file
}

fn exif(orientation: u8) -> Vec<u8> {
    let start = b"MM\0*\0\0\0\x08\0\x01\x01\x12\0\x03\0\0\0\x01\0";
    [start.as_slice(), &[orientation, 0, 0, 0, 0, 0, 0]].concat()
}

fn jpeg(picture: &RgbImage, orientation: u8) -> Vec<u8> {
    let mut file = Vec::new();
    let mut encoder = JpegEncoder::new_with_quality(&mut file, 95);
    encoder.set_exif_metadata(exif(orientation)).unwrap();
    picture.write_with_encoder(encoder).unwrap();
    file
}

#[test]
fn every_kind_of_png_gives_its_colours_over_black() {
    let cases: [(_, _, &[u8], [u8; 6]); 5] = [
        (ColorType::Indexed, BitDepth::Two, &[0b0001_0000], [0, 0, 0, 200, 100, 50]),
        (ColorType::Grayscale, BitDepth::One, &[0b0100_0000], [0, 0, 0, 255, 255, 255]),
        (ColorType::Grayscale, BitDepth::Sixteen, &[7, 7, 128, 128], [7, 7, 7, 128, 128, 128]),
        (ColorType::GrayscaleAlpha, BitDepth::Eight, &[200, 0, 200, 128], [0, 0, 0, 100, 100, 100]),
        (ColorType::Rgba, BitDepth::Eight, &[1, 2, 3, 255, 250, 100, 0, 51], [1, 2, 3, 50, 20, 0]),
    ];
    for (kind, depth, row, expected) in cases {
        assert_eq!(*read_picture(&png(2, kind, depth, row)).unwrap(), expected, "{kind:?}");
    }
    // One pixel is stored the same way with and without interlacing.
    let interlaced = with_header(png(1, ColorType::Rgb, BitDepth::Eight, &[4, 5, 6]), 12, &[1]);
    assert_eq!(*read_picture(&interlaced).unwrap(), [4, 5, 6]);
}

#[test]
fn gif_and_bmp_are_read() {
    let art = paint(Mode::Nine, |x, y| [x as u8 & 0xC0, y as u8 & 0x30, 7]);
    for format in [ImageFormat::Gif, ImageFormat::Bmp] {
        let mut file = Cursor::new(Vec::new());
        DynamicImage::from(art.picture().clone()).write_to(&mut file, format).unwrap();
        assert!(read_picture(file.get_ref()).unwrap() == *art.picture());
    }
}

#[test]
fn a_photograph_is_turned_upright() {
    let sideways = RgbImage::from_fn(32, 16, |x, _| Rgb([if x < 16 { 255 } else { 0 }; 3]));
    let upright = read_picture(&jpeg(&sideways, 6)).unwrap();
    assert_eq!(upright.dimensions(), (16, 32));
    assert!(upright.get_pixel(8, 4).0[0] > 240 && upright.get_pixel(8, 28).0[0] < 15);
}

#[test]
fn a_png_is_turned_upright_wherever_its_orientation_stands() {
    let plain = png(2, ColorType::Grayscale, BitDepth::Eight, &[1, 2]);
    assert!(is_plain(&plain));
    let data = [b"eXIf", &exif(8)[..]].concat();
    let length = (data.len() as u32 - 4).to_be_bytes();
    let chunk = [&length, &data[..], &crc32fast::hash(&data).to_be_bytes()].concat();
    for at in [33, plain.len() - 12] {
        let file = [&plain[..at], &chunk, &plain[at..]].concat();
        let upright = read_picture(&file).unwrap();
        assert_eq!(
            (upright.dimensions(), &upright.as_raw()[..]),
            ((1, 2), &[2, 2, 2, 1, 1, 1][..])
        );
        assert!(!is_plain(&file));
    }
}

#[test]
fn a_cover_is_brought_within_the_treatys_limits() {
    let plain = |width, height| RgbImage::from_pixel(width, height, Rgb([200, 0, 0]));
    let lawful = jpeg(&plain(300, 400), 1);
    assert_eq!(Cover::new(&lawful).unwrap().file(), lawful);
    for (file, size) in [
        (jpeg(&plain(300, 400), 6), (400, 300)),
        (jpeg(&plain(1500, 1000), 1), (1200, 800)),
        (write_png(&plain(320, 96)).unwrap(), (320, 160)),
        (write_png(&plain(50, 64)).unwrap(), (150, 192)),
        (write_png(&plain(1, 3000)).unwrap(), (600, 1200)),
        (png(1, ColorType::Rgba, BitDepth::Eight, &[9, 9, 9, 9]), (120, 120)),
    ] {
        let cover = Cover::new(&file).unwrap();
        assert_eq!((read_picture(cover.file()).unwrap().dimensions(), cover.size()), (size, size));
        assert!(is_plain(cover.file()) && is_png(cover.file()) == is_png(&file));
        assert_eq!(cover.icon(32).dimensions(), (32, 32));
        assert!(cover.windows_icon().unwrap().starts_with(&[0, 0, 1, 0, 1, 0, 64, 64]));
    }
}

#[test]
fn bad_pictures_are_refused_with_the_cause() {
    let art = card(Mode::Nine);
    let whole = write_png(art.picture()).unwrap();
    for file in [whole.clone(), jpeg(art.picture(), 1)] {
        assert!(matches!(read_picture(&file[..file.len() / 2]), Err(PictureError::Damaged(_))));
    }
    assert_eq!(read_picture(b""), Err(PictureError::Format));
    assert_eq!(read_picture(b"RIFF\0\0\0\0WEBPVP8 "), Err(PictureError::Format));
    let vast = with_header(whole, 0, &[9000_u32.to_be_bytes(); 2].concat());
    assert_eq!(read_picture(&vast), Err(PictureError::TooLarge(9000, 9000)));
    assert_eq!(Master::new(RgbImage::new(320, 200)), Err(PictureError::Size(320, 200)));
}

#[test]
fn preparing_crops_the_sides_equally_or_else_the_bottom() {
    let red = paint(Mode::Twelve, |_, _| [200, 0, 0]);
    let framed = |width, height, keep: fn(u32, u32) -> bool| {
        RgbImage::from_fn(width, height, |x, y| Rgb([200, if keep(x, y) { 0 } else { 255 }, 0]))
    };
    assert!(
        Master::prepare(&framed(900, 150, |x, _| (200..700).contains(&x)), Mode::Twelve) == red
    );
    assert!(Master::prepare(&framed(500, 400, |_, y| y < 150), Mode::Twelve) == red);
    for (width, height) in [(1, 1), (1, 900), (900, 1)] {
        assert!(Master::prepare(&framed(width, height, |_, _| true), Mode::Twelve) == red);
    }
}

#[test]
fn enlarged_pixel_art_comes_back_exactly() {
    let art = card(Mode::Nine);
    let enlarged = imageops::resize(art.picture(), 960, 216, imageops::FilterType::Nearest);
    assert!(Master::prepare(&enlarged, Mode::Nine) == art);
}

#[test]
fn names_give_ids() {
    assert_eq!(FileName::parse("008.PNG"), Some(FileName::Master(8)));
    assert_eq!(FileName::parse("65535.c64"), Some(FileName::Slot(65535, Target::C64)));
    assert_eq!(FileName::parse("ARC8.TR4"), Some(FileName::Slot(8, Target::Trsm4)));
    for name in ["0.png", "65536.png", "+8.png", "8.png.bak", "._8.png", "8-C64.png", ".png", "8"] {
        assert_eq!(FileName::parse(name), None, "{name}");
    }
}
