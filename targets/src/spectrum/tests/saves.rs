//! What saved games have to do with the +3's disks and with tapes.

use arcc_disk_images::cpm::{Disk, Format};

use super::*;

fn disk(machine: &mut Spectrum) -> &mut Disk {
    machine.drive().disk.as_mut().unwrap()
}

/// A game that has saved a count of 1 as ONE, and has counted on to 2.
fn saved_once(probe: Probe) -> Spectrum {
    let mut machine = build(&probe.story(), Kind::Disk).start();
    play(&mut machine, &[("c", ""), ("f 1", ""), ("s", "Name:"), ("one", "Result 1."), ("c", "")]);
    machine
}

#[test]
fn a_save_takes_only_the_blocks_that_it_needs_on_both_formats() {
    // The large table takes two directory entries, and the large story the other format.
    let wide = Probe { table_bytes: 17_000, ..Probe::of(24) };
    for (probe, blocks) in
        [(Probe::default(), 1), (wide, 19), (Probe { kilobytes: 200, ..wide }, 10)]
    {
        let free = disk(&mut build(&probe.story(), Kind::Disk).power_on()).free_blocks().len();
        let mut machine = saved_once(probe);
        play(
            &mut machine,
            &[("s", "Disk: one"), ("one", "Replace"), ("y", "Result 1."), ("f 0", "")],
        );
        assert_eq!(free - disk(&mut machine).free_blocks().len(), blocks);
        let sum = format!("Sum {}.", probe.table_bytes);
        play(&mut machine, &[("r", ""), ("one", "Result 2."), ("v", &sum)]);
    }
}

#[test]
fn a_save_on_another_disk_spares_its_files() {
    let mut machine = try_build(&request(&Probe::of(60).story()), "dsk").unwrap().start();
    let mut other = Disk::new(Format::SingleSided);
    other.add_file("LETTER.TXT", &[7; 20_480]).unwrap();
    play(&mut machine, &[("c", ""), ("s", "no saves")]);
    machine.drive().disk = Some(other);
    play(&mut machine, &[("one", "Result 1."), ("c", ""), ("r", "Disk: one")]);
    play(&mut machine, &[("one", "Result 2."), ("n", "Count 1.")]);
    assert_eq!(disk(&mut machine).read_file("LETTER.TXT").unwrap().unwrap(), [7; 20_480]);
}

#[test]
fn a_crowded_foreign_or_worn_disk_gives_a_message() {
    let mut machine = saved_once(Probe::default());
    let (mut crowded, mut raw) = (Disk::new(Format::SingleSided), Disk::new(Format::SingleSided));
    (0..64).for_each(|number| crowded.add_file(&format!("F{number}"), &[]).unwrap());
    raw.sector_mut(10).unwrap().fill(0x77);
    for (other, message) in
        [(crowded, "no room for the save."), (raw, "another format than the game's.")]
    {
        let game = machine.drive().disk.replace(other.clone());
        play(&mut machine, &[("s", ""), ("two", &format!("{message} Result 0."))]);
        assert!(std::mem::replace(&mut machine.drive().disk, game) == Some(other));
    }
    let save = disk(&mut machine).read_file("ONE.SAV").unwrap().unwrap();
    machine.drive().bad_sectors =
        (0..360).filter(|&n| disk(&mut machine).sector(n) == Some(&save[512..])).collect();
    play(&mut machine, &[("r", ""), ("one", "damaged"), ("n", "Count 2.")]);
}

#[test]
fn a_tape_save_is_found_after_the_game_and_may_be_called_off() {
    for kind in [Kind::Tape48, Kind::Tape128] {
        let built = build(&Probe::default().story(), kind);
        let mut machine = built.start();
        play(
            &mut machine,
            &[("c", ""), ("s", "Start recording"), ("", "Verify it"), ("n", "Result 1.")],
        );
        let (mut later, game) = (built.start(), built.power_on().recorder.playing);
        later.recorder.playing = game.into_iter().chain(machine.recorder.recorded).collect();
        later.type_line("r").unwrap();
        assert_shows(&later.type_key(' ').unwrap().text, "Result 0.");
        play(&mut later, &[("r", "play the tape"), ("", "Result 2."), ("n", "Count 1.")]);
    }
}
