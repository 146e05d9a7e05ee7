//! The images in independent emulators with the real ROMs, and in other people's tools.
//!
//! A game is first played on the simulator, which notes every key. The emulator gets the same
//! keys, and must end with the same 6,912 bytes on its screen.

mod fuse;
mod mame;

use std::fs;
use std::path::Path;

use arcc_disk_images::cpm::Disk;
use arcc_test_support::Rig;

use super::*;
use arcc_test_support::Rehearsal;

const SCREEN_SIZE: usize = 6912;
/// What puts the second screen, and no other, at $C000.
const SHADOW_PAGING: u8 = 0x1f;

trait Rehearsed {
    fn settle(&mut self);
    fn assert_same_screen(&self, built: &Built, screen: &[u8]);
}

impl Rehearsed for Rehearsal<Spectrum> {
    /// Runs on to the next wait for a key, also from the end of the story.
    fn settle(&mut self) {
        self.machine.hold([0; 8], 20).unwrap();
    }

    #[track_caller]
    fn assert_same_screen(&self, built: &Built, screen: &[u8]) {
        let rows = self.machine.reader().map(|reader| reader.rows(screen).join("\n"));
        let (model, rows) = (built.model(), rows.unwrap_or_default());
        assert!(
            screen == self.machine.screen_bytes(),
            "the {model:?} shows\n{rows}\nand not\n{}",
            self.screen()
        );
    }
}

/// A rig with the image in it, and the image's name.
fn rig(built: &Built) -> (Rig, String) {
    let name = format!("game.{}", built.medium);
    (Rig::with(&name, built.image()), name)
}

#[test]
#[ignore = "needs fuse-emulator-utils"]
fn tzxlist_and_listbasic_read_the_tapes() {
    for medium in ["tap", "tzx"] {
        let (rig, image) = rig(&try_build(&request(&Probe::of(40).story()), medium).unwrap());
        let blocks = rig.run("tzxlist", &[&image]);
        assert!(blocks.matches("(PASS)").count() > 5 && !blocks.contains("FAIL"), "{blocks}");
        assert_shows(&blocks, "Program: \"Probe \" LINE 2");
        assert_shows(&rig.run("listbasic", &[&image]), "RANDOMIZE USR VAL");
    }
}

#[test]
#[ignore = "needs libdsk-utils and cpmtools"]
fn libdsk_and_cpmtools_read_a_disk_with_a_save_on_it() {
    let built = build(&Probe { table_bytes: 17_000, ..Probe::of(24) }.story(), Kind::Disk);
    let mut machine = built.start();
    play(&mut machine, &[("s", ""), ("mine", "Result 1.")]);
    let disk: Disk = machine.drive().disk.take().unwrap();
    let (rig, image) = rig(&built);
    rig.write(&image, &disk.to_dsk());

    rig.run("dsktrans", &["-otype", "raw", "game.dsk", "game.raw"]);
    let sectors: Vec<_> = (0..).map_while(|number| disk.sector(number)).collect();
    assert!(rig.read("game.raw") == sectors.concat());
    rig.run("fsck.cpm", &["-n", "-T", "edsk", "-f", "pcw", "game.dsk"]);
    for name in ["GAME.DAT", "MINE.SAV"] {
        rig.run("cpmcp", &["-T", "edsk", "-f", "pcw", "game.dsk", &format!("0:{name}"), name]);
        assert!(Some(rig.read(name)) == disk.read_file(name).unwrap(), "{name}");
    }
}
