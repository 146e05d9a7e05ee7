//! The ASCII that stands for other letters, on a screen and on a keyboard.

use unicode_normalization::char::decompose_compatible;

/// Each Cyrillic letter with the ways to type it, the usual one first. Of two letters with one
/// way, it gives the first that a story has.
pub(crate) const TRANSLITERATION: [(char, &str); 38] = [
    ('а', "a"),
    ('б', "b"),
    ('в', "v"),
    ('г', "g"),
    ('д', "d"),
    ('е', "e"),
    ('ё', "yo"),
    ('ж', "zh"),
    ('з', "z"),
    ('и', "i"),
    ('й', "j"),
    ('к', "k"),
    ('л', "l"),
    ('м', "m"),
    ('н', "n"),
    ('о', "o"),
    ('п', "p"),
    ('р', "r"),
    ('с', "s"),
    ('т', "t"),
    ('у', "u"),
    ('ф', "f"),
    ('х', "h x kh"),
    ('ц', "c"),
    ('ч', "ch"),
    ('ш', "sh"),
    ('щ', "shh w"),
    ('ъ', "''"),
    ('ы', "y"),
    ('ь', "'"),
    ('э', "e'"),
    ('ю', "yu ju"),
    ('я', "ya ja q"),
    ('і', "i"),
    ('ї', "ji"),
    ('є', "je"),
    ('ґ', "g"),
    ('ў', "u"),
];

pub fn is_cyrillic(character: char) -> bool {
    ('\u{400}'..='\u{4ff}').contains(&character)
}

/// How a small letter beyond ASCII is written without it.
pub(crate) fn plain_spelling(letter: char) -> Option<String> {
    let spelling = match letter {
        _ if letter.is_ascii() || !letter.is_lowercase() => return None,
        'ß' => "ss",
        'æ' => "ae",
        'œ' => "oe",
        'þ' => "th",
        _ if is_cyrillic(letter) => {
            let (_, ways) = TRANSLITERATION.iter().find(|(known, _)| *known == letter)?;
            ways.split(' ').next()?
        }
        _ => return Some(look_alike(letter)).filter(char::is_ascii_lowercase).map(String::from),
    };
    Some(spelling.to_owned())
}

/// `text` in ASCII, but for the characters that `is_known`.
pub fn spelled_plainly(text: &str, is_known: impl Fn(char) -> bool) -> String {
    let spell = |character: char| {
        if character.is_ascii() || is_known(character) {
            return character.to_string();
        }
        let small = character.to_lowercase().next().unwrap_or(character);
        match plain_spelling(small) {
            Some(plain) if small != character => plain[..1].to_uppercase() + &plain[1..],
            Some(plain) => plain,
            None => look_alike(character).into(),
        }
    };
    text.chars().map(spell).collect()
}

/// The one ASCII character that stands best for `character` where it has no glyph.
pub fn look_alike(character: char) -> char {
    let mut base = None;
    decompose_compatible(character, |part| _ = base.get_or_insert(part));
    match base.unwrap_or(character) {
        plain @ ' '..='~' => plain,
        '‘' | '’' | '‚' | '‹' | '›' | '′' => '\'',
        '“' | '”' | '„' | '«' | '»' => '"',
        '‐'..='―' | '−' => '-',
        '¡' => '!',
        '·' | '•' => '*',
        '×' => 'x',
        'ß' => 's',
        'æ' => 'a',
        'Æ' => 'A',
        'ø' | 'œ' => 'o',
        'Ø' | 'Œ' => 'O',
        'ð' | 'đ' => 'd',
        'Ð' | 'Đ' => 'D',
        'þ' => 't',
        'Þ' => 'T',
        'ł' => 'l',
        'Ł' | '£' => 'L',
        '€' => 'E',
        _ => '?',
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn accents_and_typography_fall_back_to_ascii() {
        let plain: String = "Äñç “ß”–…\u{a0}文".chars().map(look_alike).collect();
        assert_eq!(plain, "Anc \"s\"-. ?");
    }
}
