//! What the spelling of a name tells: its article, its gender and its number.

use super::{Owner, PropertyId, Setting, World};
use crate::ir::ObjectId;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum NameTrait {
    An,
    Feminine,
    Plural,
}

const FEMININE_ENDINGS: [&str; 9] =
    ["a", "ción", "cion", "sión", "sion", "dad", "tad", "tud", "umbre"];

/// Whether an English name is like "iron gates", and not like "glass" or "box of matches".
fn is_english_plural(name: &str) -> bool {
    const LINKS: [&str; 9] = ["of", "from", "to", "in", "on", "with", "for", "at", "under"];
    const SINGULAR_ENDINGS: [&str; 9] =
        ["ss", "us", "is", "as", "os", "'s", "lens", "news", "series"];
    let head = name.split(' ').take_while(|word| !LINKS.contains(word)).last().unwrap_or_default();
    head.ends_with('s') && !SINGULAR_ENDINGS.iter().any(|ending| head.ends_with(ending))
}

/// Whether an English name starts with the sound of a vowel.
fn takes_an(name: &str) -> bool {
    const SILENT_H: [&str; 5] = ["hour", "honest", "honor", "honour", "heir"];
    const SOUNDED: [&str; 6] = ["eu", "ewe", "ouija", "unanim", "unary", "uni"];
    const NEGATED: [&str; 6] = ["unid", "unil", "unim", "unin", "unir", "unissued"];
    let is_vowel = |c: char| "aeiouáéíóúàèìòùäëïöüâêîôûæœ".contains(c);
    let written = name.split(|c: char| !c.is_alphanumeric()).find(|word| !word.is_empty());
    let (written, word) = written.map_or(("", String::new()), |it| (it, it.to_lowercase()));
    let starts = |prefixes: &[&str]| prefixes.iter().any(|prefix| word.starts_with(prefix));
    let letters: Vec<_> = word.chars().collect();
    let digits = letters.iter().take_while(|c| c.is_ascii_digit()).count();
    let is_capitals = letters.len() <= 4 && written == written.to_uppercase();
    match letters[..] {
        [] => false,
        // Eight, eleven and eighteen, and so many thousands.
        ['8', ..] => true,
        ['1', '1' | '8', ..] => digits % 3 == 2,
        // Said letter by letter, as in "X-ray" and "FBI".
        [only] => "aefhilmnorsx".contains(only),
        [first, second, ..] if is_capitals && !is_vowel(first) && !is_vowel(second) => {
            "fhlmnrsx".contains(first)
        }
        _ if starts(&SILENT_H) || starts(&NEGATED) => true,
        _ if starts(&SOUNDED) || matches!(&*word, "one" | "once") => false,
        // As in "utensil", but not "unopened" or "upended".
        ['u', second, third, ..] if !"np".contains(second) => is_vowel(second) || !is_vowel(third),
        [first, ..] => is_vowel(first),
    }
}

impl NameTrait {
    pub fn holds_for(self, name: &str) -> bool {
        let lower = name.to_lowercase();
        let first = lower.split(' ').next().unwrap_or_default();
        match self {
            Self::An => takes_an(name),
            Self::Feminine => FEMININE_ENDINGS.iter().any(|ending| first.ends_with(ending)),
            Self::Plural => is_english_plural(&lower),
        }
    }
}

impl World<'_> {
    /// Those that the story's language takes from a name, with their attributes.
    pub fn name_traits(&self) -> Vec<(NameTrait, PropertyId)> {
        let all = [
            (NameTrait::An, "an", true),
            (NameTrait::Feminine, "feminine", self.language_flag("gender_from_name")),
            (NameTrait::Plural, "plural_name", self.language_flag("plural_from_name")),
        ];
        let taken = all.into_iter().filter(|(.., is_taken)| *is_taken);
        taken.map(|(name_trait, attribute, _)| (name_trait, self.standard(attribute))).collect()
    }

    /// Whether a declaration, and not the name, has settled the attribute.
    pub fn settles(&self, object: ObjectId, attribute: PropertyId) -> bool {
        self.setting(Owner::Object(object), attribute).is_some()
            && !self.from_names.contains(&(object, attribute))
    }

    pub(super) fn derive_from_name(&mut self, object: ObjectId) {
        let name =
            self.printed_name(object).unwrap_or(&self.owner_name(Owner::Object(object)).text);
        let is_proper =
            self.objects[object].syntax.is_room || self.starts_with(object, self.standard("named"));
        for (name_trait, attribute) in self.name_traits() {
            if name_trait.holds_for(name)
                && !self.settles(object, attribute)
                && !(is_proper && name_trait == NameTrait::Plural)
            {
                self.objects[object].members.properties.insert(attribute, Setting::Bool(true));
                self.from_names.insert((object, attribute));
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::takes_an;

    #[test]
    fn the_article_follows_the_sound() {
        let an = "apple;hourglass;heirloom;umbrella;urn;unopened letter;uninvited guest;upended cart;\
                  X-ray;FBI badge;8-ball;11 of spades;18,000-page book;éclair;onion;ugly duck";
        let a = "unicorn;uniform;utensil;ukulele;used car;European;ewe;one-way sign;U-boat;UFO;\
                 horse;RED button;180 degree turn;1 gram weight;yak;TV set;";
        for (names, wanted) in [(an, true), (a, false)] {
            let wrong: Vec<_> = names.split(';').filter(|name| takes_an(name) != wanted).collect();
            assert_eq!(wrong, [""; 0]);
        }
    }
}
