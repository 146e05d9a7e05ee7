//! The keyboard's codes: six bits of matrix, then Shift and Control.

/// In the order of their codes. `~` is a key that types nothing.
const PLAIN: &str = "lj;~~k+*o~pu\ni-=v~c~~bxz4~36~521, .n~m/~r~ey~twq9~07\x088<>fhd~~gsa";
const SHIFTED: &str = "LJ:~~K\\^O~PU~I_|V~C~~BXZ$~#&~%\"![~]N~M?~R~EY~TWQ(~)'~@~~FHD~~GSA";
const WITH_CONTROL: &str = "~~~~~~←→~~~~~~↑↓";

fn keys() -> impl Iterator<Item = char> {
    PLAIN.chars().chain(SHIFTED.chars()).chain(WITH_CONTROL.chars())
}

/// The code that POKEY gives for a key. The arrows stand for the cursor keys.
pub fn key_code(key: char) -> Option<u8> {
    keys().position(|other| other == key && key != '~').map(|code| code as u8)
}

/// The entry for a code in the OS's table of keys.
pub(super) fn atascii(code: u8) -> u8 {
    match keys().nth(code.into()) {
        Some('\n') => 0x9B,
        Some('\x08') => 0x7E,
        Some('↑') => 0x1C,
        Some('↓') => 0x1D,
        Some('←') => 0x1E,
        Some('→') => 0x1F,
        None | Some('~') => 0x80,
        Some(key) => key as u8,
    }
}
