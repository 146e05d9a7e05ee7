//! The story format and the reference interpreter, tested with tiny assembled stories.

mod console;
mod damage;
mod faults;
mod formats;
mod input;
mod operations;
mod saves;
mod screen;
mod suspend;

use arcc_zmachine::{Options, Session, Story};

fn story(version: u8, source: &str) -> Story {
    Story::load(&arcc_test_support::zcode::assemble(version, source)).unwrap()
}

fn strict() -> Options {
    Options { strict: true, ..Options::default() }
}

/// A version 5 story that has run to its first input.
fn started(source: &str) -> Session {
    let mut session = Session::new(&story(5, source), strict());
    session.run();
    session
}

/// The replies to `lines`, after the opening text.
fn replies(version: u8, source: &str, lines: &[&str]) -> Vec<String> {
    arcc_zmachine::play(&story(version, source), strict(), lines).unwrap()
}

fn printed(version: u8, source: &str) -> String {
    replies(version, source, &[]).concat()
}
