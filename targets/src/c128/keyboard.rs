//! The keys by their places in the matrix, as the tables that `keys.s` reads.

use arcc_assembler::Source;

use crate::parts::commodore::petscii;

/// Rows 8 to 10 are the keys that a C64 lacks. `·` types nothing, and `␛` is Esc or Run/Stop.
pub(super) const PLAIN: [&str; 11] = [
    "\x08\n→⑦①③⑤↓",
    "3wa4zse·",
    "5rd6cftx",
    "7yg8bhuv",
    "9ij0mkon",
    "+pl-.:@,",
    "·*;··=^/",
    "1_·2 ·q␛",
    "·85·2471",
    "␛+-·\n693",
    "·0.↑↓←→·",
];

const SHIFTED: [&str; 11] = [
    "\x08\n←⑧②④⑥↑",
    "#WA$ZSE·",
    "%RD&CFTX",
    "'YG(BHUV",
    ")IJ0MKON",
    "·PL·>[·<",
    "··]··=·?",
    "!_·\" ·Q␛",
    "·85·2471",
    "␛+-·\n693",
    "·0.↑↓←→·",
];

/// The PETSCII of each key, without Shift and with it, or 0.
pub(super) fn codes() -> [Vec<u8>; 2] {
    let code = |key| match "①③⑤⑦②④⑥⑧".chars().zip(0x85..).find(|(function, _)| *function == key)
    {
        Some((_, code)) => code,
        None if key == '␛' => 0x03,
        None => petscii(key).unwrap_or(0),
    };
    [PLAIN, SHIFTED].map(|rows| rows.concat().chars().map(code).collect())
}

pub(super) fn tables() -> [Source; 2] {
    let [plain, shifted] = codes();
    [Source::bytes("plain_keys", &plain), Source::bytes("shifted_keys", &shifted)]
}
