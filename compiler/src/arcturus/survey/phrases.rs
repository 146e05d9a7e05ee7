//! How a player would word each action and name each object, in the story's own language.

use std::collections::{HashMap, HashSet};

use arcc_zmachine::survey::{Part, Phrasing};

use super::code;
use crate::arcturus::syntax::ast::{Declaration, Name, WordRole};
use crate::arcturus::world::{Class, Input, Line, Owner, Token, World};
use crate::ir::ObjectId;

/// More words than this would not fit on a line beside a verb and a second object.
const LONGEST_PHRASE: usize = 3;

fn word_lists<'a>(world: &World<'a>) -> impl Iterator<Item = (&'a WordRole, &'a [Name])> {
    world.declarations().filter_map(|declaration| match declaration {
        Declaration::Words(role, words) => Some((role, words.as_slice())),
        _ => None,
    })
}

pub fn directions(world: &World) -> Vec<String> {
    let mut seen = HashSet::new();
    word_lists(world)
        .filter(|(role, _)| matches!(role, WordRole::Direction(name) if seen.insert(&name.text)))
        .filter_map(|(_, words)| Some(words.first()?.text.clone()))
        .collect()
}

/// One phrasing for each action and number of slots.
pub fn phrasings(world: &World) -> Vec<Phrasing> {
    let mut phrasings = Vec::new();
    // Directions stand for `go`, and meta actions act outside the story.
    let is_played = |action: &str| {
        action != "go"
            && world
                .grammar
                .action(action)
                .is_some_and(|id| world.grammar.traits(id).class > Class::Meta)
    };
    for verb in world.grammar.live_verbs() {
        let word = verb.words[0];
        if world.sources.files[word.span.file].path.ends_with("debug.granule") {
            continue;
        }
        let rows = world.shape(verb).rows;
        for line in verb.all_lines().filter(|line| is_played(&line.action.text)) {
            let has_row = rows.iter().any(|(row, _)| row.action.text == line.action.text);
            let follows_line =
                has_row || verb.action().is_some_and(|it| it.text == line.action.text);
            if follows_line && line.reverse.is_none() {
                let action = line.action.text.clone();
                let distant = line.count(|token| matches!(token, Token::Bound(..))) > 0
                    || code::reaches_anywhere(world, &action);
                phrasings.push(Phrasing { action, parts: parts(word, line), distant });
            }
        }
    }
    for declaration in world.declarations() {
        let Declaration::Reading(reading) = declaration else { continue };
        let verb = world
            .grammar
            .live_verbs()
            .find(|verb| verb.action().is_some_and(|it| it.text == reading.actions[0].text));
        if let (Some(verb), Some(particle)) = (verb, particle_word(world, &reading.particles[0]))
            && is_played(&reading.result.text)
        {
            let parts = vec![Part::Word(verb.words[0].text.clone()), particle, Part::Object];
            phrasings.push(Phrasing { action: reading.result.text.clone(), parts, distant: false });
        }
    }
    let mut seen = HashSet::new();
    // Each line that binds a noun stands for another thing.
    phrasings.retain(|Phrasing { action, parts, distant }| {
        let telling = parts.iter().filter(|part| *distant || !matches!(part, Part::Word(_)));
        seen.insert((action.clone(), telling.cloned().collect::<Vec<_>>()))
    });
    phrasings
}

fn parts(verb: &Name, line: &Line) -> Vec<Part> {
    let tokens = line.tokens.iter().filter_map(|token| match token {
        Token::Object => Some(Part::Object),
        Token::Input(Input::Number) => Some(Part::Number),
        Token::Text | Token::Input(_) => Some(Part::Text),
        Token::Literal(word) => Some(Part::Word(word.text.clone())),
        Token::Direction(_) => Some(Part::Direction),
        Token::Bound(..) => None,
    });
    [Part::Word(verb.text.clone())].into_iter().chain(tokens).collect()
}

fn particle_word(world: &World, particle: &Name) -> Option<Part> {
    let is_it = |role: &WordRole| matches!(role, WordRole::Particle(it) | WordRole::Direction(it) if it.text == particle.text);
    let (_, words) = word_lists(world).find(|(role, _)| is_it(role))?;
    Some(Part::Word(words.first()?.text.clone()))
}

/// For each object, the fewest words that tell it from all others.
pub fn object_phrases(world: &World) -> Vec<String> {
    let literals = world.grammar.lines().flat_map(Line::literals);
    let reserved: HashSet<_> = (word_lists(world).flat_map(|(_, words)| words).chain(literals))
        .map(|word| word.text.to_lowercase())
        .collect();
    let vocabularies: Vec<Vec<_>> = (world.objects.ids())
        .map(|id| vocabulary(world, id).filter(|word| !reserved.contains(word)).collect())
        .collect();
    let mut bearers: HashMap<&String, HashSet<usize>> = HashMap::new();
    for (index, words) in vocabularies.iter().enumerate() {
        words.iter().for_each(|word| _ = bearers.entry(word).or_default().insert(index));
    }
    let phrase = |words: &Vec<String>| {
        let Some(head) = words.first() else { return String::new() };
        let (mut phrase, mut rivals) = (vec![head.as_str()], bearers[head].clone());
        while phrase.len() < LONGEST_PHRASE {
            let left = |word: &&String| bearers[word].intersection(&rivals).count();
            let Some(word) = words.iter().min_by_key(left).filter(|word| left(word) < rivals.len())
            else {
                break;
            };
            rivals.retain(|rival| bearers[word].contains(rival));
            phrase.insert(0, word);
        }
        phrase.join(" ")
    };
    vocabularies.iter().map(phrase).collect()
}

/// The name's words from the last, which in English is the noun, then the declared ones.
fn vocabulary(world: &World, object: ObjectId) -> impl Iterator<Item = String> {
    let name = world.printed_name(object).filter(|_| !world.objects[object].syntax.is_room);
    let named = name.unwrap_or_default().split_whitespace().rev();
    let levels = world.levels(Owner::Object(object));
    let declared = levels.flat_map(|level| &world.members(level).words);
    (named.filter(|word| word.chars().all(char::is_alphanumeric)))
        .chain(declared.map(|(word, _)| word.text.as_str()))
        .map(str::to_lowercase)
}
