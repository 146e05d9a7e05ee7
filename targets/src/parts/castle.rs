//! The Last Castle, which every machine's emulator plays.

use std::fs;
use std::sync::LazyLock;

use arcc_imgconv::{Cover, Dither, FileName, Gallery, Mode, Slot, Target};
use arcc_test_support::examples::Example;

const FOLDER: &str = "../examples/last-castle";

pub static GAME: LazyLock<Example> =
    LazyLock::new(|| Example::compile(&format!("{FOLDER}/last-castle.storyarc")));

pub fn slots(format: Target) -> Vec<Slot> {
    let mut gallery = Gallery::default();
    for id in 1..=4 {
        let name = format!("{FOLDER}/art/{id}.png");
        gallery.add_file(FileName::Master(id), name.clone(), fs::read(name).unwrap());
    }
    gallery.slots(format, Mode::Twelve, Dither::default()).unwrap()
}

pub fn cover() -> Cover {
    Cover::new(&fs::read(format!("{FOLDER}/cover.png")).unwrap()).unwrap()
}
