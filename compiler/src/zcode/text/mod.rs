//! Turns all of a story's text into Z-characters.

mod abbreviations;
mod alphabet;
mod charset;
mod parse;
mod repeats;

use arcc_zmachine::text::{Alphabets, Codec, DEFAULT_ALPHABETS, pack, standard_alphabets};
use arcc_zmachine::zscii::Charset;
pub use charset::plain;
use parse::{Parser, Spelling};

use super::limits::ABBREVIATIONS;
use super::machine::{Body, Code};
use crate::diagnostic::Diagnostic;
use crate::ids::IdVec;
use crate::ir::{ObjectId, Program, StringId, WordId};
use crate::source::Sources;

/// Equal for spellings that the dictionary of `version` cannot tell apart.
pub fn dictionary_key(text: &str, version: u8) -> Vec<u8> {
    dictionary_key_with(text, version, &DEFAULT_ALPHABETS)
}

/// Whether the dictionary of `version` holds only the start of this word.
pub fn is_cut_short(text: &str, version: u8) -> bool {
    let codes = text.chars().map(|c| Charset::default().to_zscii(c).unwrap_or(u8::MAX));
    let spelling = Spelling::new(&standard_alphabets(version), version);
    spelling.length(&codes.collect::<Vec<_>>()) > key_length(version)
}

/// For a story that has alphabets of its own.
pub fn dictionary_key_with(text: &str, version: u8, alphabets: &Alphabets) -> Vec<u8> {
    let charset = Charset::default();
    if version <= 2 {
        let codes: Vec<_> =
            plain(text).to_lowercase().chars().filter_map(|c| charset.to_zscii(c)).collect();
        let alphabets = standard_alphabets(version);
        return Codec { version, alphabets, charset, abbreviations: 0 }.encode_word(&codes);
    }
    let spelling = Spelling::new(alphabets, version);
    let mut key = Vec::new();
    let mut foreign = String::new();
    let length = key_length(version);
    for character in plain(text).to_lowercase().chars().take(length) {
        // A character with no standard code gets one of its own, so it differs from all others as
        // soon as any part of that code fits.
        let code = charset.to_zscii(character).unwrap_or_else(|| {
            foreign.extend((key.len() + 2 < length).then_some(character));
            u8::MAX
        });
        key.extend(spelling.of(code));
    }
    key.resize(length, 5);
    key.extend(foreign.bytes());
    key
}

/// The Z-characters in a dictionary entry.
fn key_length(version: u8) -> usize {
    if version <= 3 { 6 } else { 9 }
}

/// About what a string will take once it is abbreviated.
pub fn estimated_bytes(text: &str) -> usize {
    let zchars =
        text.chars().map(|c| if c == ' ' || c.is_ascii_lowercase() { 1 } else { 2 }).sum::<usize>();
    (zchars * 4 / 5).div_ceil(3).max(1) * 2
}

pub struct Encoded {
    pub codec: Codec,
    /// Empty for a string that the story does not hold.
    pub strings: IdVec<StringId, Vec<u8>>,
    pub short_names: IdVec<ObjectId, Vec<u8>>,
    pub words: IdVec<WordId, Vec<u8>>,
    pub separators: Vec<u8>,
    pub abbreviations: Vec<(String, Vec<u8>)>,
}

impl Encoded {
    pub fn new(
        program: &Program,
        code: &Code,
        packed: &[StringId],
        sources: &Sources,
    ) -> Result<Self, Diagnostic> {
        let version = program.header.version;
        let inline = code.values().flat_map(Body::instrs).filter_map(|instr| instr.text);
        let copies: Vec<StringId> = inline.chain(packed.iter().copied()).collect();
        let names: Vec<String> =
            program.objects.values().map(|object| plain(&object.short_name)).collect();
        let words: Vec<String> = program
            .dictionary
            .words
            .values()
            .map(|word| plain(&word.text).to_lowercase())
            .collect();
        let separators: String = program.dictionary.separators.iter().collect();
        let texts = || copies.iter().map(|&id| &program.strings[id].text).chain(&names);
        let charset =
            charset::choose(program, texts().chain(&words).chain([&separators]), sources)?;
        let zscii =
            |text: &String| text.chars().filter_map(|c| charset.to_zscii(c)).collect::<Vec<u8>>();

        let corpus: Vec<Vec<u8>> = texts().map(zscii).collect();
        let words: Vec<Vec<u8>> = words.iter().map(zscii).collect();
        let separators = zscii(&separators);
        let given = program.header.alphabets.unwrap_or(standard_alphabets(version));
        let (alphabets, chosen) = match &program.abbreviations {
            // One with a character that the story never prints can match nothing.
            Some(own) => {
                let usable = |text: &String| {
                    !text.is_empty() && text.chars().all(|c| charset.to_zscii(c).is_some())
                };
                (
                    given,
                    own.iter()
                        .map(|text| plain(text))
                        .filter(usable)
                        .map(|text| zscii(&text))
                        .collect(),
                )
            }
            None => {
                let typing =
                    alphabet::Typing { words: &words, separators: &separators, charset: &charset };
                let (alphabets, mut search) = if version >= 5 && !program.fixed_layout {
                    alphabet::fit(&corpus, &typing)
                } else {
                    (given, abbreviations::Search::new(&corpus, Spelling::new(&given, version)))
                };
                search.polish();
                (alphabets, search.chosen())
            }
        };
        if chosen.len() > ABBREVIATIONS {
            let (count, excess) = (chosen.len(), chosen.len() - ABBREVIATIONS);
            let message = format!(
                "the story lists {count} abbreviations, {excess} more than the {ABBREVIATIONS} allowed"
            );
            return Err(Diagnostic::error(None, message));
        }

        let spelling = Spelling::new(&alphabets, version);
        let (parser, literal) = (Parser::new(&spelling, &chosen), Parser::new(&spelling, &[]));
        let mut strings: IdVec<StringId, Vec<u8>> =
            program.strings.ids().map(|_| Vec::new()).collect();
        for (&id, text) in copies.iter().zip(&corpus) {
            strings[id] = pack(&parser.zchars(text));
        }
        let short_name = |name: &Vec<u8>| {
            let full = literal.zchars(name);
            // Infocom's parser copies a dictionary word over a name of the same size.
            let keeps_size =
                program.fixed_layout && full.len().next_multiple_of(3) == key_length(version);
            let zchars = if keeps_size { full } else { parser.zchars(name) };
            if zchars.is_empty() { Vec::new() } else { pack(&zchars) }
        };
        let readable =
            |text: &[u8]| text.iter().filter_map(|&code| charset.to_char(code.into())).collect();
        let abbreviations =
            chosen.iter().map(|text| (readable(text), pack(&literal.zchars(text)))).collect();
        let codec = Codec { version, alphabets, charset: charset.clone(), abbreviations: 0 };
        Ok(Self {
            strings,
            short_names: corpus[copies.len()..].iter().map(short_name).collect(),
            words: words.iter().map(|word| codec.encode_word(word)).collect(),
            separators,
            abbreviations,
            codec,
        })
    }
}
