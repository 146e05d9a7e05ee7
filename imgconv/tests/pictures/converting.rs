use std::collections::BTreeSet;

use arcc_imgconv::{Dither, Master, Mode, RgbImage, SectionKind, Slot, Target, convert};

use crate::art::{card, noise, paint};

const DITHERS: [Dither; 3] = [Dither::None, Dither::Low, Dither::High];
pub const FEW_COLOURS: [Target; 6] =
    [Target::C64, Target::P4, Target::Cpc, Target::Ms1, Target::Zx3, Target::A8];

/// The colour that a render shows at a place in the master.
fn shown(render: &RgbImage, slot: &Slot, x: u32, y: u32) -> [u8; 3] {
    let columns = slot.target().columns();
    let across = render.width() / columns.len() as u32;
    render
        .get_pixel(
            (x - columns.start as u32) * across,
            y * render.height() / slot.mode().height() as u32,
        )
        .0
}

pub fn colours_in(
    slot: &Slot,
    xs: std::ops::Range<u32>,
    ys: std::ops::Range<u32>,
) -> BTreeSet<[u8; 3]> {
    let render = slot.render();
    ys.flat_map(|y| xs.clone().map(move |x| (x, y)))
        .map(|(x, y)| shown(&render, slot, x, y))
        .collect()
}

fn as_master(slot: &Slot) -> Master {
    let (render, columns) = (slot.render(), slot.target().columns());
    paint(slot.mode(), |x, y| {
        if columns.contains(&(x as usize)) { shown(&render, slot, x, y) } else { [9, 99, 199] }
    })
}

#[test]
fn legal_art_arrives_unchanged() {
    let mut random = fastrand::Rng::with_seed(1);
    // A master cannot express dots that are half a pixel wide.
    for target in
        Target::ALL.into_iter().filter(|target| target.width() <= 320 && *target != Target::Ap2)
    {
        for (mode, dither) in [(Mode::Nine, Dither::Low), (Mode::Twelve, Dither::High)] {
            let drawn = noise(target, mode, &mut random);
            assert!(
                convert(&as_master(&drawn), target, 1, dither).render() == drawn.render(),
                "{target}"
            );
        }
    }
}

#[test]
fn legal_art_arrives_unchanged_on_narrow_dots() {
    for target in [Target::Vdc, Target::Trsm4, Target::Agn] {
        let art = paint(Mode::Nine, |x, y| target.rgb(u32::from((x * x + y) % 3 == 0)));
        assert!(as_master(&convert(&art, target, 1, Dither::Low)) == art, "{target}");
    }
}

#[test]
fn art_in_another_version_of_the_palette_keeps_its_dots() {
    let drawn = noise(Target::Zx3, Mode::Nine, &mut fastrand::Rng::with_seed(2));
    let exact = as_master(&drawn);
    let dimmer = paint(Mode::Nine, |x, y| {
        exact.picture().get_pixel(x, y).0.map(|gun| if gun == 215 { 205 } else { gun })
    });
    assert!(convert(&dimmer, Target::Zx3, 1, Dither::Low).render() == drawn.render());
}

#[test]
fn one_illegal_cell_leaves_the_others_alone() {
    let legal = |x: u32, y: u32| Target::C64.rgb([0, 9, 11, 7][((x / 2 + y * y) % 4) as usize]);
    let art =
        paint(Mode::Nine, |x, y| if x < 8 && y < 8 { Target::C64.rgb(y) } else { legal(x, y) });
    let render = convert(&art, Target::C64, 1, Dither::Low).render();
    assert!(
        render.enumerate_pixels().all(|(x, y, pixel)| (x < 16 && y < 16) || pixel.0 == legal(x, y))
    );
}

#[test]
fn flat_areas_stay_flat_and_apart() {
    let fills = [[60, 100, 170], [80, 120, 170], [200, 130, 40], [35, 70, 30]];
    let art = paint(Mode::Nine, |x, _| fills[x as usize / 80]);
    for target in FEW_COLOURS.into_iter().chain([Target::Ast, Target::Vdc, Target::Agn]) {
        let slot = convert(&art, target, 1, Dither::Low);
        let areas = [24..80, 80..160, 160..240, 240..280].map(|xs| colours_in(&slot, xs, 0..72));
        assert!(areas.iter().all(|colours| colours.len() == 1), "{target}: {areas:?}");
        assert_ne!(areas[1], areas[2], "{target}");
    }
    let slot = convert(&art, Target::P4, 1, Dither::Low);
    assert_ne!(colours_in(&slot, 0..80, 0..72), colours_in(&slot, 80..160, 0..72));
}

#[test]
fn dark_noise_does_not_speckle() {
    let mut random = fastrand::Rng::with_seed(3);
    let art = paint(Mode::Nine, |_, _| [random.u8(2..7); 3]);
    for target in [Target::C64, Target::Cpc, Target::Ms1, Target::Zx3] {
        assert_eq!(
            colours_in(&convert(&art, target, 1, Dither::Low), 24..280, 0..72),
            [[0; 3]].into(),
            "{target}"
        );
    }
}

#[test]
fn thin_lines_and_stars_survive_unbroken() {
    let marks = Vec::from_iter(
        (0..72)
            .flat_map(|y| [(100, y), (141, y)])
            .chain((180..260).map(|x| (x, 30)))
            .chain([(60, 20)]),
    );
    for (paper, ink) in [([10, 10, 40], [230, 220, 180]), ([230, 160, 60], [20, 10, 10])] {
        let art = paint(Mode::Nine, |x, y| if marks.contains(&(x, y)) { ink } else { paper });
        for target in FEW_COLOURS {
            let slot = convert(&art, target, 1, Dither::Low);
            let render = slot.render();
            let paper = shown(&render, &slot, 40, 60);
            let lost = marks.iter().find(|&&(x, y)| shown(&render, &slot, x, y) == paper);
            assert_eq!(lost, None, "{target} on {paper:?}");
        }
    }
}

#[test]
fn a_gradient_is_banded_only_without_dither() {
    let art = paint(Mode::Nine, |x, y| [(x * 3 / 4 + y / 24) as u8; 3]);
    let changes = |dither| {
        let dots = convert(&art, Target::C64, 1, dither).dots();
        dots.colours[..dots.width].windows(2).filter(|pair| pair[0] != pair[1]).count()
    };
    let [none, low, high] = DITHERS.map(changes);
    assert!(none <= 5 && low > 20 && high > 20, "{none} {low} {high}");
}

#[test]
fn text_is_readable_in_the_last_entry_on_the_first() {
    let dim =
        paint(
            Mode::Nine,
            |x, y| if y < 9 { [0; 3] } else { [(x / 3) as u8, y as u8, (x % 100) as u8] },
        );
    let bright = paint(Mode::Nine, |x, _| if x < 9 { [255, 255, 0] } else { [0, 0, 73] });
    for (art, first, last) in [(&dim, [0, 0], [7, 0x77]), (&bright, [0, 2], [7, 0x70])] {
        let slot = convert(art, Target::Ast, 1, Dither::Low);
        let palette = slot.section(SectionKind::Palette);
        assert_eq!((&palette[..2], &palette[30..]), (&first[..], &last[..]));
    }
}

#[test]
fn loaders_rules_hold() {
    let section =
        |target, kind| convert(&card(Mode::Twelve), target, 1, Dither::Low).section(kind).to_vec();
    let lines = section(Target::A8, SectionKind::LineTable);
    assert!(lines.chunks(32).all(|row| row.chunks(4).all(|line| line == &row[..4])));
    assert!(lines.iter().all(|colour| colour % 2 == 0));
    assert!(
        section(Target::Ms1, SectionKind::Colour)
            .iter()
            .all(|pair| pair >> 4 != 0 && pair & 15 != 0)
    );
    assert!(
        section(Target::Zx3, SectionKind::Attributes).iter().all(|attribute| attribute & 0x80 == 0)
    );
    assert!(section(Target::Dos, SectionKind::Bitmap).iter().all(|&pixel| pixel >= 16));
    assert_eq!(
        section(Target::Dos, SectionKind::Palette)[15..24],
        [42, 0, 42, 42, 21, 0, 42, 42, 42]
    );
    assert!(section(Target::Agn, SectionKind::Bitmap).iter().all(|&pixel| pixel >= 0xC0));
}

#[test]
fn extreme_pictures_convert_to_valid_files() {
    let mut random = fastrand::Rng::with_seed(4);
    let mut static_noise = |top: u8| paint(Mode::Nine, |_, _| [(); 3].map(|()| random.u8(..=top)));
    let pictures = [
        static_noise(255),
        static_noise(90),
        static_noise(1),
        paint(Mode::Nine, |_, _| [255; 3]),
        paint(Mode::Nine, |_, _| [120, 70, 200]),
    ];
    for (turn, target) in Target::ALL.into_iter().enumerate() {
        for (art, dither) in [&pictures[turn % 2], &pictures[2 + turn % 3]]
            .into_iter()
            .zip(DITHERS.into_iter().cycle().skip(turn))
        {
            let slot = convert(art, target, 1, dither);
            let sections = slot.sections().map(|(_, bytes)| bytes.to_vec()).collect();
            assert!(Slot::new(target, Mode::Nine, 1, sections) == Ok(slot), "{target}");
        }
    }
}
