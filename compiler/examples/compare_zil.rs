//! Plays two builds of one ZIL game side by side, and reports each reply that differs.
//!
//!     cargo run -p arcc-compiler --example compare_zil -- OURS.z3 THEIRS.z3 WALK [SEED] [DETOURS]
//!
//! WALK is a file, or the number of commands to make up. A made-up command that gets different
//! replies or ends the game is taken back with the few before it, so that the two stay in step.
//! At each step of the walk it also takes DETOURS detours of a few made-up commands, and comes back.

use std::error::Error;
use std::process::ExitCode;

use arcc_workbench::Walk;
use arcc_zmachine::dictionary::Dictionary;
use arcc_zmachine::{End, Options, Reply, Session, Story};

const DETOUR_COMMANDS: usize = 6;
const TAKEN_BACK: usize = 3;
/// How often RETURN is pressed for a story that waits for a key.
const MAX_KEYS: usize = 12;
/// Characters around a difference.
const SHOWN: usize = 120;
const RELEASE: std::ops::Range<usize> = 2..4;
const SERIAL: std::ops::Range<usize> = 18..24;

// Bits of the byte that follows a word in Infocom's dictionaries.
const NOUN: u8 = 128;
const VERB: u8 = 64;
const ADJECTIVE: u8 = 32;
const DIRECTION: u8 = 16;
const PREPOSITION: u8 = 8;
const ANY_PART: u8 = 0xfc;

#[derive(Clone)]
struct Pair([Session; 2]);

#[derive(Default)]
struct Tally {
    commands: usize,
    differences: usize,
    instructions: [u64; 2],
}

impl Pair {
    /// Gives the reply, unless the builds disagree or the game is over.
    fn send(&mut self, line: Option<&str>, context: &str, tally: &mut Tally) -> Option<String> {
        let [ours, theirs] = self.0.each_mut().map(|session| {
            let mut reply = session.exchange(line, None);
            for _ in 0..MAX_KEYS {
                if reply.end == End::Key {
                    let Reply { output, instructions, end } = session.send("");
                    reply.output.extend(output);
                    (reply.instructions, reply.end) = (reply.instructions + instructions, end);
                }
            }
            reply
        });
        tally.commands += usize::from(line.is_some());
        tally.instructions[0] += ours.instructions;
        tally.instructions[1] += theirs.instructions;
        let same_end = std::mem::discriminant(&ours.end) == std::mem::discriminant(&theirs.end);
        let [our_text, their_text] = [&ours, &theirs].map(without_compiler);
        if our_text != their_text || !same_end {
            tally.differences += 1;
            let pairs = our_text.chars().zip(their_text.chars());
            let start = pairs.take_while(|(a, b)| a == b).count().saturating_sub(SHOWN / 3);
            let excerpt = |text: &str| text.chars().skip(start).take(SHOWN).collect::<String>();
            println!("{context}\n  ours:   {:?} {:?}", excerpt(&our_text), ours.end);
            println!("  theirs: {:?} {:?}", excerpt(&their_text), theirs.end);
            return None;
        }
        (ours.end == End::Line).then(|| ours.text())
    }
}

/// The banner of ZILF's library names the compiler, between a slash and `lib`.
fn without_compiler(reply: &Reply) -> String {
    let text = reply.text();
    let cut = text
        .split_once(" lib ")
        .and_then(|(front, back)| Some([front.rsplit_once(" / ")?.0, back]));
    cut.map_or(text.clone(), |parts| parts.join(" "))
}

struct Inventor {
    words: Vec<(String, u8)>,
    /// The nouns that the game has printed, latest last.
    nouns_seen: Vec<String>,
    word_length: usize,
    random: fastrand::Rng,
}

impl Inventor {
    fn new(story: &Story, seed: u16) -> Result<Self, Box<dyn Error>> {
        let (bytes, codec) = (story.bytes(), story.codec());
        let words = Dictionary::at(bytes, story.header().dictionary)?.words(bytes, codec)?;
        let part = |address: u32| bytes[address as usize + codec.word_bytes()];
        let words = words.into_iter().map(|(address, text)| (text, part(address))).collect();
        let word_length = codec.word_bytes() / 2 * 3;
        Ok(Self {
            words,
            nouns_seen: Vec::new(),
            word_length,
            random: fastrand::Rng::with_seed(seed.into()),
        })
    }

    fn read(&mut self, reply: &str) {
        for word in reply.to_lowercase().split(|c: char| !c.is_alphabetic()) {
            let key: String = word.chars().take(self.word_length).collect();
            if self.words.iter().any(|(text, part)| *text == key && part & NOUN != 0) {
                self.nouns_seen.push(key);
            }
        }
    }

    fn word(&mut self, wanted: u8) -> String {
        if wanted == NOUN && !self.nouns_seen.is_empty() && self.random.u8(..8) > 0 {
            let reach = if self.random.bool() { 8 } else { 80 };
            let count = self.nouns_seen.len();
            return self.nouns_seen[self.random.usize(count.saturating_sub(reach)..count)].clone();
        }
        let fitting: Vec<_> = self.words.iter().filter(|(_, part)| part & wanted != 0).collect();
        self.random.choice(fitting).map_or(String::new(), |(text, _)| text.clone())
    }

    fn command(&mut self) -> String {
        let shape: &[u8] = match self.random.u8(..16) {
            0..3 => &[DIRECTION],
            3 => &[VERB],
            4 => &[NOUN],
            5..11 => &[VERB, NOUN],
            11 => &[VERB, PREPOSITION, NOUN],
            12 => &[VERB, ADJECTIVE, NOUN],
            13 | 14 => &[VERB, NOUN, PREPOSITION, NOUN],
            _ => &[VERB, ANY_PART, ANY_PART],
        };
        shape.iter().map(|&part| self.word(part)).collect::<Vec<_>>().join(" ")
    }
}

fn main() -> Result<ExitCode, Box<dyn Error>> {
    let args: Vec<String> = std::env::args().skip(1).collect();
    let [ours, theirs, walk, numbers @ ..] = &args[..] else {
        return Err("usage: compare_zil OURS THEIRS WALK [SEED] [DETOURS]".into());
    };
    let number =
        |index: usize, default| numbers.get(index).map_or(Ok(default), |n| n.parse::<u16>());
    let (seed, detours) = (number(0, 1)?, number(1, 0)?);
    let (mut ours, theirs) = (std::fs::read(ours)?, Story::load(&std::fs::read(theirs)?)?);
    // The banner prints these two, and neither is in the source.
    for field in [RELEASE, SERIAL] {
        let place = ours.get_mut(field.clone()).ok_or("the first story has no header")?;
        place.copy_from_slice(&theirs.bytes()[field]);
    }
    let ours = Story::load(&ours)?;
    let mut inventor = Inventor::new(&theirs, seed)?;
    let options = Options { seed, ..Options::default() };
    let mut pair = Pair([&ours, &theirs].map(|story| Session::new(story, options.clone())));
    let (mut walked, mut strayed) = (Tally::default(), Tally::default());
    let (written, steps) = match walk.parse() {
        Ok(count) => (Vec::new(), count),
        Err(_) => {
            let walk = Walk::read(&std::fs::read(walk)?)?;
            let lines: Vec<_> = walk.commands().into_iter().map(String::from).collect();
            let count = lines.len();
            (lines, count)
        }
    };
    let mut history = Vec::new();
    for step in 0..=steps {
        let made_up = (step > written.len()).then(|| inventor.command());
        history.extend(made_up.as_ref().map(|_| pair.clone()));
        let line = made_up.as_ref().or(written.get(step.wrapping_sub(1)));
        let context = format!("step {step}: {}", line.map_or("the opening", |line| line));
        match pair.send(line.map(String::as_str), &context, &mut walked) {
            Some(reply) => inventor.read(&reply),
            None => {
                pair =
                    history.drain(history.len().saturating_sub(TAKEN_BACK)..).next().unwrap_or(pair)
            }
        }
        for _ in 0..detours {
            let (mut detour, mut context) = (pair.clone(), context.clone());
            for _ in 0..DETOUR_COMMANDS {
                let command = inventor.command();
                context += &format!(" > {command}");
                if detour.send(Some(&command), &context, &mut strayed).is_none() {
                    break;
                }
            }
        }
    }
    println!("bytes: {} ours, {} theirs", ours.bytes().len(), theirs.bytes().len());
    println!("instructions: {} ours, {} theirs", walked.instructions[0], walked.instructions[1]);
    println!("walk: {} commands, {} replies differ", walked.commands, walked.differences);
    println!("detours: {} commands, {} replies differ", strayed.commands, strayed.differences);
    Ok(if walked.differences + strayed.differences == 0 {
        ExitCode::SUCCESS
    } else {
        ExitCode::FAILURE
    })
}
