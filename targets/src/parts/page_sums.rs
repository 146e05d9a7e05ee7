//! A byte for each page, by which a machine notices that its drive has another disk.

const PAGE: usize = 256;

/// Before each byte is added, the sum turns left: `asl` and `adc` on a 6502, `rlca` and `add` on a
/// Z80. Zeros fill the last page.
pub fn of(bytes: &[u8]) -> Vec<u8> {
    let sum = |page: &[u8]| {
        let whole = page.iter().chain(&[0; PAGE]).take(PAGE);
        whole.fold(0, |sum: u8, &byte| sum.rotate_left(1).wrapping_add(byte))
    };
    bytes.chunks(PAGE).map(sum).collect()
}
