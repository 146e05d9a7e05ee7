//! A 1541's track as its head sees it: five bits on the disk for each four of data.
//!
//! ```text
//! sync (5 x $FF)  header (10)  gap (9)  sync (5)  data (325)  gap      for each sector in turn
//! header: $08, XOR, sector, track, second and first byte of the id, $0F, $0F
//! data:   $07, 256 bytes, XOR, 0, 0
//! ```
//!
//! Not implemented: bits out of step with bytes, and half tracks.

use arcc_disk_images::cbm::{Block, Disk};

/// The five bits for each value of four. No run of them has ten 1s, which is a sync mark.
pub const CODES: [u8; 16] = [
    0x0a, 0x0b, 0x12, 0x13, 0x0e, 0x0f, 0x16, 0x17, 0x09, 0x19, 0x1a, 0x1b, 0x0d, 0x1d, 0x1e, 0x15,
];
pub(super) const SYNC: u8 = 0xff;
pub(super) const GAP: u8 = 0x55;

/// The value of the density bits for a track of one side: 3 on the outer ones, down to 0.
pub(super) fn density(track: u8) -> u8 {
    [31, 25, 18].into_iter().filter(|&end| track < end).count() as u8
}

/// The bytes that pass the head in one turn.
pub(super) fn track_length(density: u8) -> usize {
    200_000 / (32 - 2 * usize::from(density))
}

fn encode(bytes: &[u8]) -> impl Iterator<Item = u8> {
    bytes.chunks(4).flat_map(|group| {
        let halves = group.iter().flat_map(|byte| [byte >> 4, byte & 15]);
        let bits = halves.fold(0, |bits, half| bits << 5 | u64::from(CODES[usize::from(half)]));
        bits.to_be_bytes().into_iter().skip(3)
    })
}

/// One track, on which each sector of `damaged` has a wrong byte.
pub(super) fn track(disk: &Disk, track: u8, damaged: &[Block]) -> Vec<u8> {
    let (sectors, length) =
        (disk.kind().sectors(track), track_length(density((track - 1) % 35 + 1)));
    let [first, second] = disk.label().map_or([0; 2], |(_, id)| id);
    let mut bytes = Vec::new();
    for sector in 0..sectors {
        let block = Block { track, sector };
        let mut data = disk.block(block).unwrap_or_default().to_vec();
        let sum = data.iter().fold(0, |sum, byte| sum ^ byte);
        data[100] ^= u8::from(damaged.contains(&block));
        let check = sector ^ track ^ second ^ first;
        bytes.extend([SYNC; 5]);
        bytes.extend(encode(&[0x08, check, sector, track, second, first, 0x0f, 0x0f]));
        bytes.extend([GAP; 9].into_iter().chain([SYNC; 5]));
        bytes.extend(encode(&[&[0x07], &data[..], &[sum, 0, 0]].concat()));
        bytes.resize(length / usize::from(sectors) * usize::from(sector + 1), GAP);
    }
    bytes.resize(length, GAP);
    bytes
}

#[cfg(test)]
mod tests {
    #[test]
    fn the_two_marks_begin_as_dos_expects() {
        let first = |mark| super::encode(&[mark, 0, 0, 0]).collect::<Vec<_>>();
        assert_eq!((first(0x08)[0], first(0x07)), (0x52, vec![0x55, 0xd4, 0xa5, 0x29, 0x4a]));
    }
}
