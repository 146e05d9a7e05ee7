//! What the contract suite, which saves to 32K of SRAM, leaves open.

use arcc_disk_images::fat::{Disk, Geometry};

use super::*;
use crate::WriteFaults;

fn msx1() -> Hardware {
    Hardware::new(Model::Msx1)
}

fn disk_in(machine: &mut Msx) -> Disk {
    let image = machine.eject().unwrap();
    machine.insert(&image).unwrap();
    Disk::read(&image).unwrap()
}

/// It has `free` bytes left.
fn filled(geometry: Geometry, free: usize) -> Vec<u8> {
    let mut disk = Disk::format(geometry);
    disk.add_file("OTHER.BIN", &vec![0x5a; disk.free_bytes() - free]).unwrap();
    disk.into_bytes()
}

#[test]
fn new_sram_of_any_size_is_laid_out_as_the_tools_would() {
    let release = build(&Probe::default().story(), "rom");
    for sectors in [4, 16, 32, 64] {
        let mut machine = start(&release, Hardware { sram_bytes: 512 * sectors, ..msx1() });
        let (disk, blank) = (disk_in(&mut machine), Disk::format(Geometry::tiny(sectors as u8)));
        assert_eq!(disk.geometry(), blank.geometry());
        assert_eq!(disk.into_bytes()[512..1536], blank.into_bytes()[512..1536]);
    }
}

#[test]
fn a_cartridge_without_sram_saves_to_a_disk_or_says_that_it_cannot() {
    let release = build(&Probe::default().story(), "rom");
    let mut machine = start(&release, Hardware { sram_bytes: 0, ..msx1() });
    play(&mut machine, &[("c", ""), ("s", "There is no disk"), ("a", "Result 0.")]);
    machine.insert(&Disk::format(Geometry::SINGLE_SIDED).into_bytes()).unwrap();
    play(&mut machine, &[("s", "no saves."), ("a", "Result 1."), ("c", "")]);
    play(&mut machine, &[("r", ": a"), ("a", "Result 2."), ("n", "Count 1.")]);
    let mut machine = start(&release, Hardware { sram_bytes: 0, has_drive: false, ..msx1() });
    play(&mut machine, &[("s", "SRAM or a disk drive."), ("", "Result 0."), ("c", "Count 1.")]);
}

#[test]
fn a_full_sram_offers_to_erase_the_save_that_is_being_replaced() {
    let mut machine = start(&build(&Probe::default().story(), "rom"), msx1());
    machine.insert(&filled(Geometry::tiny(16), 1024)).unwrap();
    play(&mut machine, &[("f 1", ""), ("s", ""), ("a", "Result 1."), ("c", "")]);
    let before = disk_in(&mut machine);
    let replace = [("s", ""), ("a", "Replace it"), ("y", "no room for the save. Erase the old")];
    play(&mut machine, &[&replace[..], &[("n", "Result 0.")]].concat());
    assert!(disk_in(&mut machine).files().eq(before.files()));
    play(&mut machine, &[&replace[..], &[("y", "Now save again. Result 0.")]].concat());
    play(&mut machine, &[("s", "no saves."), ("a", "Result 1."), ("c", "")]);
    play(&mut machine, &[("r", ""), ("a", "Result 2."), ("n", "Count 1.")]);
}

#[test]
fn saves_across_the_fats_sectors_harm_no_file_and_leak_no_cluster() {
    let story = Probe { table_bytes: 6000, ..Probe::of(12) }.story();
    let mut machine = start(&build(&story, "dsk"), Hardware::new(Model::Msx2));
    // The entries of clusters 341 and 682 each lie in two sectors.
    for free in [713 - 336, 713 - 678].map(|clusters| clusters * 1024) {
        machine.insert(&filled(Geometry::DOUBLE_SIDED, free)).unwrap();
        play(&mut machine, &[("f 1", ""), ("s", ""), ("a", "Result 1."), ("f 2", "")]);
        play(&mut machine, &[("s", ""), ("a", ""), ("y", "Result 1."), ("f 0", "")]);
        play(&mut machine, &[("r", ""), ("a", "Result 2."), ("v", "Sum 12000.")]);
        let disk = disk_in(&mut machine);
        let [(_, other), (_, save)] = &Vec::from_iter(disk.files())[..] else { panic!() };
        assert!(other.len() == 713 * 1024 - free && other.iter().all(|&byte| byte == 0x5a));
        assert_eq!((save.len(), disk.free_bytes()), (7 * 1024, free - 7 * 1024));
        let image = disk.into_bytes();
        assert_eq!(image[0x200..0x800], image[0x800..0xe00]);
    }
}

#[test]
fn a_disk_that_cannot_take_a_save_is_named_and_left_alone() {
    let mut machine = start(&build(&Probe::default().story(), "dsk"), Hardware::new(Model::Msx2));
    let blank = Disk::format(Geometry::DOUBLE_SIDED).into_bytes();
    let mut hard_disk = blank.clone();
    hard_disk[22] = 32;
    let mut crowded = Disk::format(Geometry::DOUBLE_SIDED);
    (0..112).for_each(|number| crowded.add_file(&number.to_string(), &[]).unwrap());
    for (image, protected, message) in [
        (blank, true, "write-protected"),
        (filled(Geometry::DOUBLE_SIDED, 0), false, "no room"),
        (crowded.into_bytes(), false, "no room"),
        (hard_disk, false, "not formatted"),
        (vec![0xe5; 720 * 1024], false, "not formatted"),
    ] {
        machine.insert(&image).unwrap();
        *machine.write_faults() = WriteFaults { protected, ..WriteFaults::default() };
        play(&mut machine, &[("s", ""), ("a", message), ("n", "Count 0.")]);
        assert!(machine.eject().unwrap() == image, "{message}");
    }
}

#[test]
fn a_game_asks_for_its_own_disk_and_reads_no_other() {
    let (story, other) = (Probe::of(160).story(), Probe { release: 2, ..Probe::of(160) }.story());
    let (release, other) = (build(&story, "dsk"), build(&other, "dsk"));
    for model in MODELS {
        let mut machine = start(&release, Hardware::new(model));
        machine.insert(other.first_image()).unwrap();
        machine.wait(3 * machine.cycles_per_second()).unwrap();
        play(&mut machine, &[("t 600", "Put the game disk in")]);
        machine.insert(release.first_image()).unwrap();
        assert_shows(&machine.type_key(' ').unwrap().text, "Passage 600.");
    }
}
