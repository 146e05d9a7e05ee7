//! The illustrated example in VICE, from its source and art. These need `vice` and `open-roms`.

use std::sync::LazyLock;

use arcc_test_support::examples::{Example, SALTMARSH};
use arcc_workbench::walk::Step;

use super::*;
use crate::parts::castle::{self, GAME};

static SLOTS: LazyLock<Vec<Slot>> = LazyLock::new(|| castle::slots(Target::C64));

fn release(medium: &'static str) -> Release {
    let slots = SLOTS.iter().map(|slot| (slot.id, slot.to_bytes())).collect();
    let (info, pictures) = (GAME.info.as_ref(), Pictures { mode: 12, slots });
    let request =
        Request { info, pictures: Some(&pictures), ..Request::new(&GAME.story, "Castle") };
    try_build(&request, medium).unwrap().release
}

fn follow(vice: &mut Vice, steps: &[Step]) {
    for step in steps {
        let reply = if let Some(line) = &step.typed { vice.type_line(line) } else { vice.start() };
        let text = reply.unwrap().text;
        assert_eq!(step.misses(&text), [], "after {:?}:\n{text}", step.typed);
    }
}

/// Types the lines, and gives the reply to the last.
fn say(vice: &mut Vice, lines: &[&str]) -> String {
    lines.iter().map(|line| vice.type_line(line).unwrap().text).fold(String::new(), |_, last| last)
}

/// The number of steps up to and with the first that types `line`.
fn through(line: &str) -> usize {
    1 + GAME.walk.steps.iter().position(|step| step.typed.as_deref() == Some(line)).unwrap()
}

#[test]
#[ignore = "needs VICE"]
fn each_medium_plays_to_the_win() {
    let media = crate::machine("c64").unwrap().media.iter();
    for (medium, video) in media.zip(["-pal", "-ntsc"].into_iter().cycle()) {
        follow(&mut Vice::power_on("x64", &release(medium.name), &[video]), &GAME.walk.steps);
    }
}

#[test]
#[ignore = "needs VICE"]
fn a_replaced_save_outlives_a_power_cut_and_leads_to_the_win() {
    let (mut release, saved_at) = (release("d64"), through("read manuscript"));
    let mut vice = Vice::power_on("x64", &release, &[]);
    follow(&mut vice, &GAME.walk.steps[..2]);
    say(&mut vice, &["save", "my game"]);
    follow(&mut vice, &GAME.walk.steps[2..saved_at]);
    assert!(say(&mut vice, &["save", "my game"]).contains("Replace it"));
    say(&mut vice, &["y"]);
    release.images[0].bytes = vice.power_off();

    let mut vice = Vice::power_on("x64", &release, &[]);
    follow(&mut vice, &GAME.walk.steps[..1]);
    assert!(say(&mut vice, &["restore"]).contains("Drive 8: my-game\n"));
    say(&mut vice, &["my game"]);
    follow(&mut vice, &GAME.walk.steps[saved_at..]);
}

#[test]
#[ignore = "needs VICE"]
fn the_band_follows_the_room_through_undo_and_restore() {
    let release = release("crt");
    let rig = Rig::default();
    let saves = rig.write("saves.d64", &self::release("d64").images[0].bytes);
    let mut vice = Vice::power_on("x64sc", &release, &EXACT_COLOURS);
    vice.insert(&saves);
    let shows = |vice: &mut Vice, id: u16| {
        let dots = SLOTS.iter().find(|slot| slot.id == id).map(|slot| slot.dots().colours);
        let dots: Vec<_> = dots.unwrap_or(vec![0; 160 * 96]).iter().map(|&dot| dot as u8).collect();
        assert_frame(&vice.frame_at(release.symbols["frame_tick"], 3), Mode::Twelve, &dots);
        vice.run().unwrap();
    };
    let [hill, study, forest, none] = [1, 2, 3, 0];
    follow(&mut vice, &GAME.walk.steps[..1]);
    shows(&mut vice, hill);
    follow(&mut vice, &GAME.walk.steps[1..through("north")]);
    shows(&mut vice, study);
    for (lines, id) in [
        (&["save", "study", "read manuscript"][..], forest),
        (&["east"], none),
        (&["undo"], forest),
        (&["restore", "study"], study),
    ] {
        say(&mut vice, lines);
        shows(&mut vice, id);
    }
}

#[test]
#[ignore = "needs VICE"]
fn saltmarsh_loads_from_disk_sooner_than_with_ozmoo() {
    const OZMOO: u64 = 59_262_372;
    let game = Example::compile(SALTMARSH);
    let request = Request { info: game.info.as_ref(), ..Request::new(&game.story, "Saltmarsh") };
    let release = try_build(&request, "d64").unwrap().release;
    let cycles = Vice::power_on("x64", &release, &[]).start().unwrap().cycles;
    assert!((OZMOO / 4..OZMOO).contains(&cycles), "{cycles}");
}
