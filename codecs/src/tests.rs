use super::parse::{Match, Prices, parse};
use super::{Codec, UnpackError, zx0};

/// Literals, runs and copies near and far, from an alphabet of random size.
fn sample(random: &mut fastrand::Rng, length: usize) -> Vec<u8> {
    let top = [1, 3, 15, 255][random.usize(..4)];
    let mut data = vec![random.u8(..=top)];
    while data.len() < length {
        let longest = [3, 30, 600][random.usize(..3)];
        let count = random.usize(1..=longest);
        let offset = [0, 1, random.usize(1..=data.len())][random.usize(..3)];
        for _ in 0..count {
            data.push(if offset == 0 { random.u8(..=top) } else { data[data.len() - offset] });
        }
    }
    data.truncate(length);
    data
}

#[test]
fn known_streams() {
    let abab = b"ABABABAB";
    assert_eq!(Codec::Zx0.pack(&[0]), [0xD5, 0x00, 0x55, 0x60]);
    assert_eq!(Codec::Zx0.pack(abab), [0x39, 0x41, 0x42, 0xFC, 0xD5, 0x55, 0x60]);
    assert_eq!(Codec::Lzsa2.pack(&[0]), [0x4F, 0x00, 0x00, 0xF0, 0xE8]);
    assert_eq!(Codec::Lzsa2.pack(abab), [0x34, 0x41, 0x42, 0xFF, 0x47, 0x00, 0xE8]);
    assert_eq!(Codec::Rle.pack(b"ABBBB"), [0x00, 0x41, 0xFD, 0x42, 0x80]);
}

#[test]
fn every_codec_round_trips() {
    let mut random = fastrand::Rng::with_seed(1);
    for length in (0..300).chain([1000, 2500, 5000, 20_000]) {
        let data = sample(&mut random, length);
        for codec in Codec::ALL {
            assert_eq!(codec.unpack(&codec.pack(&data), length).as_ref(), Ok(&data), "{codec}");
        }
    }
}

#[test]
fn the_longest_runs_and_literals_round_trip() {
    let mut random = fastrand::Rng::with_seed(2);
    for data in [vec![7; 65_535], (0..65_535).map(|_| random.u8(..)).collect()] {
        for codec in Codec::ALL {
            assert!(codec.unpack(&codec.pack(&data), data.len()).unwrap() == data, "{codec}");
        }
    }
}

#[test]
fn zx0_reaches_exactly_as_far_as_its_window() {
    let mut random = fastrand::Rng::with_seed(3);
    for window in [100, zx0::SLOT_WINDOW, zx0::MAX_WINDOW] {
        for (period, is_found) in [(window, true), (window + 1, false)] {
            let mut data: Vec<u8> = (0..period).map(|_| random.u8(..)).collect();
            data.extend_from_within(..100);
            let packed = zx0::pack(&data, window);
            let first_part = zx0::pack(&data[..period], window);
            assert_eq!(packed.len() < first_part.len() + 10, is_found, "{period}");
            assert!(zx0::unpack(&packed, data.len()).unwrap() == data);
        }
    }
}

#[test]
fn damaged_streams_are_refused() {
    let mut random = fastrand::Rng::with_seed(4);
    let data = sample(&mut random, 400);
    for codec in Codec::ALL {
        let packed = codec.pack(&data);
        for cut in 1..packed.len() {
            assert_eq!(codec.unpack(&packed[..cut], 400), Err(UnpackError::Truncated));
        }
        assert_eq!(codec.unpack(&packed, 399), Err(UnpackError::TooLong(399)));
        assert_eq!(codec.unpack(&[&packed[..], &[0]].concat(), 400), Err(UnpackError::Trailing));
        for _ in 0..3000 {
            let mut damaged = packed.clone();
            damaged[random.usize(..packed.len())] = random.u8(..);
            assert!(codec.unpack(&damaged, 400).map_or(true, |data| data.len() <= 400));
        }
    }
    assert_eq!(Codec::Lzsa2.unpack(&[0xE8, 0x41], 9), Err(UnpackError::BadOffset));
    assert_eq!(Codec::Zx0.unpack(&[0; 12], 9), Err(UnpackError::BadCode));
}

/// Prices of the same shape as the real ones.
struct Model;

impl Prices for Model {
    const SHORTEST_REPEAT: usize = 1;
    const FIRST_OFFSET: usize = 1;

    fn literals(count: usize) -> u32 {
        if count == 0 { 0 } else { 2 + 2 * count.ilog2() + 8 * count as u32 }
    }

    fn repeat(length: usize) -> u32 {
        2 + 2 * length.ilog2()
    }

    fn offset(offset: usize) -> u32 {
        if offset < 5 { 9 } else { 11 }
    }

    fn length(length: usize) -> u32 {
        1 + 2 * (length - 1).ilog2()
    }
}

fn price(done: usize, last_offset: usize, copy: Match) -> Option<u32> {
    let literals = Model::literals(copy.start - done);
    if copy.start > done && copy.offset == last_offset {
        return Some(literals + Model::repeat(copy.length));
    }
    (copy.length > 1).then(|| literals + Model::offset(copy.offset) + Model::length(copy.length))
}

/// Tries every parse of the data after `done`.
fn cheapest(data: &[u8], done: usize, last_offset: usize) -> u32 {
    let mut best = Model::literals(data.len() - done);
    for (start, offset) in (done..data.len()).flat_map(|at| (1..=at).map(move |back| (at, back))) {
        for end in (start..data.len()).take_while(|&at| data[at] == data[at - offset]) {
            let copy = Match { start, length: end + 1 - start, offset };
            if let Some(cost) = price(done, last_offset, copy) {
                best = best.min(cost + cheapest(data, end + 1, offset));
            }
        }
    }
    best
}

#[test]
fn the_parse_is_as_cheap_as_trying_every_one() {
    let mut random = fastrand::Rng::with_seed(5);
    for _ in 0..200 {
        let data: Vec<u8> = (0..13).map(|_| random.u8(..3)).collect();
        let (mut cost, mut done, mut last_offset) = (0, 0, 1);
        for copy in parse::<Model>(&data, 16) {
            cost += price(done, last_offset, copy).unwrap();
            (done, last_offset) = (copy.start + copy.length, copy.offset);
        }
        assert_eq!(cost + Model::literals(data.len() - done), cheapest(&data, 0, 1), "{data:?}");
    }
}
