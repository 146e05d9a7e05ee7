//! The keys to hold for a character.

/// The keys of each half row from bit 0, then the same with Symbol Shift. `¤` is no character.
const PLAIN: &str = "¤zxcvasdfgqwert1234509876poiuy\nlkjh ¤mnb";
const SYMBOLS: &str = "¤:£?/~|\\{}¤¤¤<>!@#$%_)('&\";¤][¤=+-^¤¤.,*";
/// Delete, Break and the four arrows are these keys with Caps Shift.
const CONTROLS: [(char, char); 6] =
    [('\x08', '0'), ('\x1b', ' '), ('←', '5'), ('↓', '6'), ('↑', '7'), ('→', '8')];
const CAPS_SHIFT: usize = 0;
const SYMBOL_SHIFT: usize = 36;

/// The held keys of each half row as set bits, if the keyboard has `character`.
pub fn matrix(character: char) -> Option<[u8; 8]> {
    let find = |keys: &str, wanted| keys.chars().position(|key| key == wanted && key != '¤');
    let control = CONTROLS.iter().find(|(control, _)| *control == character);
    let with_caps = control.map_or(character.to_ascii_lowercase(), |&(_, key)| key);
    let keys = (find(PLAIN, character).map(|key| [key, key]))
        .or_else(|| find(SYMBOLS, character).map(|key| [key, SYMBOL_SHIFT]))
        .or_else(|| find(PLAIN, with_caps).map(|key| [key, CAPS_SHIFT]))?;
    let mut rows = [0; 8];
    keys.into_iter().for_each(|key| rows[key / 5] |= 1 << (key % 5));
    Some(rows)
}
