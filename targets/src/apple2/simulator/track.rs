//! One track of a Disk II as the bits that pass the head, laid out as Apple's formatter does it.
//!
//! ```text
//! 20 of sync | D5 AA 96, address, DE AA EB | 6 of sync | D5 AA AD, 343 nibbles, DE AA EB
//! ```
//!
//! A nibble of sync is FF and two more zeros, by which a reader finds where nibbles start.

use std::sync::LazyLock;

use arcc_disk_images::disk2::{self, Address, Disk, SECTOR_BYTES, SECTORS};

/// A turn at 300 a minute, with four cycles for each.
pub(super) const BITS: usize = 51_024;
const VOLUME: u8 = 254;
const LOW_VALUES: usize = 86;
const ADDRESS_MARK: [u8; 3] = [0xd5, 0xaa, 0x96];
const DATA_MARK: [u8; 3] = [0xd5, 0xaa, 0xad];
const END_MARK: [u8; 3] = [0xde, 0xaa, 0xeb];

static NIBBLES: LazyLock<Vec<u8>> = LazyLock::new(|| disk2::nibbles().collect());

/// A byte's two low bits, which are written in the other order.
fn swapped(bits: u8) -> u8 {
    (bits & 1) << 1 | bits >> 1 & 1
}

pub(super) fn encode(disk: &Disk, track: usize) -> Vec<bool> {
    let mut bits = Vec::with_capacity(BITS);
    let mut add = |syncs: usize, nibbles: &[u8]| {
        bits.extend((0..10 * syncs).map(|bit| bit % 10 < 8));
        bits.extend(nibbles.iter().flat_map(|byte| (0..8).map(move |bit| byte << bit >= 0x80)));
    };
    add(40, &[]);
    for sector in 0..SECTORS {
        let data = disk.sector(Address { track, sector }).unwrap_or(&[0; SECTOR_BYTES]);
        let (track, sector) = (track as u8, sector as u8);
        let address = [VOLUME, track, sector, VOLUME ^ track ^ sector];
        let address = address.map(|byte| [byte >> 1 | 0xaa, byte | 0xaa]);
        add(20, &[&ADDRESS_MARK, address.as_flattened(), &END_MARK].concat());

        let low = |first: usize| {
            let three = data.iter().skip(first).step_by(LOW_VALUES);
            three.rev().fold(0, |value, &byte| value << 2 | swapped(byte))
        };
        let values = (0..LOW_VALUES).map(low).chain(data.iter().map(|byte| byte >> 2)).chain([0]);
        let chained = values.scan(0, |last, value| Some(std::mem::replace(last, value) ^ value));
        let nibbles = Vec::from_iter(chained.map(|value| NIBBLES[usize::from(value)]));
        add(6, &[&DATA_MARK[..], &nibbles, &END_MARK].concat());
    }
    bits
}

/// Copies the sectors to `disk`. An image cannot say that one is broken, so that gets what is there.
pub(super) fn decode(bits: &[bool], track: usize, disk: &mut Disk) {
    let (mut nibbles, mut register) = (Vec::new(), 0u8);
    for &bit in bits {
        register = register << 1 | u8::from(bit);
        if register >= 0x80 {
            nibbles.push(std::mem::take(&mut register));
        }
    }
    let mut sector = None;
    for start in 0..nibbles.len() {
        if let Some([_, _, _, _, odd, even, ..]) = nibbles[start..].strip_prefix(&ADDRESS_MARK) {
            sector = Some(usize::from((odd << 1 | 1) & even));
        }
        let field = nibbles[start..].strip_prefix(&DATA_MARK);
        if let Some(field) = field.and_then(|field| field.get(..LOW_VALUES + SECTOR_BYTES))
            && let Some(sector) = sector.take()
        {
            let mut last = 0;
            let values = Vec::from_iter(field.iter().map(|nibble| {
                last ^= NIBBLES.partition_point(|other| other < nibble) as u8;
                last
            }));
            let (low, high) = values.split_at(LOW_VALUES);
            let byte =
                |at: usize| high[at] << 2 | swapped(low[at % LOW_VALUES] >> (at / LOW_VALUES * 2));
            let _ = disk.write(Address { track, sector }, &Vec::from_iter((0..256).map(byte)));
        }
    }
}
