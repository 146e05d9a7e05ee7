//! Random programs of built texts, lists, moves and loops that change what they walk, against a
//! direct model of the manual.

mod generate;
mod run;
mod source;

use arcc_compiler::Options;
use arcc_zmachine::{Session, Story};
use fastrand::Rng;

use crate::{compile_with, story_bytes};

/// The first two are the rooms, and then comes the player.
const OBJECTS: [&str; 9] = ["lab", "attic", "player", "bag", "box", "cup", "egg", "hook", "rope"];
const ROOMS: usize = 2;
const PLAYER: usize = 2;

/// Two globals, then the locals of each block.
const TEXTS: [&str; 5] = ["g0", "g1", "t0", "t1", "t2"];
const GLOBALS: usize = 2;

/// A list property of numbers, a matrix, and a list property of texts.
const LISTS: [&str; 3] = ["lab.counts", "queue", "lab.notes"];
const MATRIX: usize = 1;
const NOTES: usize = 2;
const CAPACITY: usize = 6;

/// A loop's variable goes by the depth of its loop.
#[derive(Debug, Clone)]
enum Object {
    Named(usize),
    Loop(usize),
}

#[derive(Debug, Clone)]
enum Value {
    Number(i16),
    Loop(usize),
    Literal(&'static str),
    Variable(usize),
    Desc(Object),
    Name(Object),
    Indefinite(Object),
    /// A call of a block that puts it in brackets.
    Tagged(Box<Value>),
    Built(Vec<Value>),
}

#[derive(Debug, Clone)]
enum Statement {
    Say(Value),
    Set(usize, Value),
    Rename(Object, Value),
    Describe(Object, Value),
    SetFlag(Value),
    IfSame(Value, Value, Vec<Statement>),
    Switch(Value, Vec<&'static str>),
    Add(usize, Value),
    Remove {
        list: usize,
        value: Value,
        swapping: bool,
    },
    Insert(Value, i16),
    Clear,
    /// Written in place, or hidden in a block.
    Move {
        object: Object,
        place: Option<Object>,
        in_block: bool,
    },
    Gain(Object),
    ForIn(Object, Vec<Statement>),
    ForItems(usize, Vec<Statement>),
    Count(i16, Vec<Statement>),
    /// Builds and drops more text than the heap holds.
    Churn,
    Break,
    Stop,
}

/// Blocks that run one after another, with what each prints.
fn program(rng: &mut Rng) -> (Vec<Vec<Statement>>, Vec<String>) {
    let (mut blocks, mut replies, mut world) = (Vec::new(), Vec::new(), run::World::new());
    while blocks.len() < 16 {
        let (block, mut after) = (generate::block(rng), world.clone());
        if let Some(reply) = after.play(&block) {
            blocks.push(block);
            replies.push(reply);
            world = after;
        }
    }
    (blocks, replies)
}

#[test]
fn random_programs_print_what_the_manual_says() {
    let seeds = std::env::var("MODEL_SEEDS").map_or(12, |count| count.parse().unwrap());
    for seed in 0..seeds {
        let (blocks, replies) = program(&mut Rng::with_seed(seed));
        let source = source::story(&blocks);
        let options = Options { optimise: seed % 2 == 0, ..Options::default() };
        let story = Story::load(&story_bytes(compile_with(&source, &[], &options))).unwrap();
        let mut session = Session::new(&story, arcc_workbench::walk::options());
        session.run();
        for (index, expected) in replies.iter().enumerate() {
            let reply = session.send("jump").text();
            let reply = reply.trim_end_matches(['>', ' ']).trim();
            assert_eq!(reply, expected.trim(), "seed {seed}, block {index} of\n{source}");
        }
    }
}
