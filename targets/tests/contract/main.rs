//! What every machine and medium must do, played on its simulator.
//!
//! A new machine is held to it by being listed. `ARCC_MACHINE=c64` runs it for one machine alone.

mod cases;
mod cover;
mod foreign;
mod journeys;
mod media;
mod other_compilers;
mod pictures;
mod saves;
mod sizes;
mod slow_turns;
mod versions;

use arcc_targets::{Computer, MACHINES, Machine, Medium, Release, Request};
use arcc_test_support::assert_shows;
use arcc_test_support::differential::SEED;

/// One medium of one machine.
#[derive(Clone, Copy)]
struct Target {
    machine: &'static Machine,
    medium: &'static Medium,
}

fn machines() -> impl Iterator<Item = &'static Machine> {
    let only = std::env::var("ARCC_MACHINE").ok();
    MACHINES
        .iter()
        .copied()
        .filter(move |machine| only.as_ref().is_none_or(|only| only == machine.name))
}

/// Each is named in the output of a test that fails on it.
fn targets() -> impl Iterator<Item = Target> {
    let media = |machine: &'static Machine| {
        machine.media.iter().map(move |medium| Target { machine, medium })
    };
    machines()
        .flat_map(media)
        .inspect(|target| println!("{} {}", target.machine.name, target.medium.name))
}

/// For a test that takes long: of each machine, the first medium that saves to disk, and the first
/// that saves to tape.
fn usual_targets() -> impl Iterator<Item = Target> {
    targets().filter(|Target { machine, medium }| {
        machine.media.iter().find(|other| other.saves.is_tape == medium.saves.is_tape)
            == Some(medium)
    })
}

fn request(story: &[u8]) -> Request<'_> {
    Request { seed: Some(SEED), ..Request::new(story, "Probe") }
}

impl Target {
    #[track_caller]
    fn build_from(self, request: &Request) -> Release {
        self.machine.build(request, self.medium).unwrap()
    }

    #[track_caller]
    fn build(self, story: &[u8]) -> Release {
        self.build_from(&request(story))
    }
}

/// At the first prompt.
#[track_caller]
fn start(release: &Release) -> Box<dyn Computer> {
    let mut computer = release.power_on().unwrap();
    computer.start().unwrap();
    computer
}

#[track_caller]
fn say(computer: &mut dyn Computer, line: &str) -> String {
    match computer.type_line(line) {
        Ok(reply) => reply.text,
        Err(fault) => panic!("after {line:?}: {fault}\n{}", computer.screen()),
    }
}

/// Gives `command`, and then answers as a player who means it. Gives the last reply.
#[track_caller]
fn dialogue(computer: &mut dyn Computer, command: &str, name: &str) -> String {
    let (mut reply, mut name) = (say(computer, command), Some(name));
    loop {
        let words = reply.split_whitespace().collect::<Vec<_>>().join(" ");
        let answer = match &words {
            asked if asked.ends_with("(y/n)?") => "y",
            asked if asked.ends_with("Space cancels.") => "",
            asked if asked.ends_with(':') => name.take().unwrap(),
            _ => return reply,
        };
        reply = say(computer, answer);
    }
}

#[track_caller]
fn assert_dialogue(computer: &mut dyn Computer, command: &str, name: &str, fragment: &str) {
    assert_shows(&dialogue(computer, command, name), fragment);
}

/// The image of what saves go to, which stays in the drive.
fn save_medium(computer: &mut dyn Computer) -> Vec<u8> {
    let image = computer.eject().unwrap();
    computer.insert(&image).unwrap();
    image
}
