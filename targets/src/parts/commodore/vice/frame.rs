//! Reading the band off a screenshot.

use arcc_imgconv::{Mode, Target, read_picture};

/// Where the 320x200 display starts in a screenshot of a PAL machine.
const DISPLAY: (u32, u32) = (32, 35);

/// The colour numbers of whole lines of the display, 320 to a line.
fn colours(png: &[u8], lines: std::ops::Range<u32>) -> Vec<u8> {
    let frame = read_picture(png).unwrap();
    let nearest = |x: u32, y: u32| {
        let shown = frame.get_pixel(DISPLAY.0 + x, DISPLAY.1 + y).0;
        let distance = |colour: &u8| -> u32 {
            let reference = Target::C64.rgb((*colour).into());
            shown.iter().zip(reference).map(|(a, b)| u32::from(a.abs_diff(b)).pow(2)).sum()
        };
        (0..16).min_by_key(distance).unwrap()
    };
    lines.flat_map(|y| (0..320).map(move |x| nearest(x, y))).collect()
}

/// The band holds the picture, and the first line below it only the text's white on black.
#[track_caller]
pub fn assert_frame(png: &[u8], mode: Mode, dots: &[u8]) {
    let height = mode.height() as u32;
    let doubled: Vec<_> = dots.iter().flat_map(|&dot| [dot; 2]).collect();
    let wrong = colours(png, 0..height).iter().zip(&doubled).position(|(a, b)| a != b);
    assert_eq!(wrong.map(|at| (at % 320, at / 320)), None, "the first wrong pixel");
    assert!(colours(png, height..height + 1).iter().all(|colour| *colour < 2));
}

/// Options for a screenshot in the reference colours, with no blur.
pub const EXACT_COLOURS: [&str; 5] =
    ["-VICIIfilter", "0", "-VICIIextpal", "-VICIIpalette", "colodore"];
