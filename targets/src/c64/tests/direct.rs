//! Saves that go to a paged story's disk through the fast loader.

use std::sync::LazyLock;

use arcc_disk_images::cbm::Block;

use super::*;
use crate::WriteFaults;

const PROBE: Probe = Probe { kilobytes: 20, table_bytes: 512, band_rows: 9, release: 1 };
static BUILT: LazyLock<Built> = LazyLock::new(|| build_paged(PROBE, "d64"));

fn disk_in(c64: &mut C64) -> Disk {
    dos(c64).disk.clone().unwrap()
}

/// Whether DOS has had a command since the last call.
fn used_dos(c64: &mut C64) -> bool {
    !std::mem::take(&mut dos(c64).log).is_empty()
}

fn with_a_save(mut c64: C64) -> C64 {
    used_dos(&mut c64);
    play(&mut c64, &[("f 1", ""), ("c", ""), ("s", "no saves"), ("one", "Result 1."), ("c", "")]);
    assert!(!used_dos(&mut c64));
    c64
}

const REPLACE: [(&str, &str); 3] = [("s", ": one"), ("one", "Replace it"), ("y", "Result 1.")];

#[track_caller]
fn assert_restores(c64: &mut C64, count: &str) {
    play(c64, &[("f 3", ""), ("r", "one"), ("one", "Result 2."), ("v", "Sum 512."), ("n", count)]);
}

/// No block is lost or shared, and the story's are still in use.
#[track_caller]
fn assert_is_sound(c64: &mut C64, built: &Built) {
    assert_eq!(disk_in(c64).validate(), built.disk(0).validate());
}

#[test]
fn they_need_no_dos_and_leave_a_sound_disk() {
    for (model, video) in [(Model::C1541, Video::Pal), (Model::C1571, Video::Ntsc)] {
        let setup = Setup { video, model: Some(model), ..Setup::USUAL };
        let mut c64 = with_a_save(BUILT.start_with(setup));
        assert_restores(&mut c64, "Count 1.");
        play(&mut c64, &[("c", "Count 2.")]);
        play(&mut c64, &REPLACE);
        assert_restores(&mut c64, "Count 2.");
        play(&mut c64, &[("r", ""), ("on", "no save of that name"), ("s", ""), ("", "Result 0.")]);
        read_passages(&mut c64, PROBE, 19);
        assert!(!used_dos(&mut c64));
        assert_is_sound(&mut c64, &BUILT);
    }
}

#[test]
fn dos_reads_and_replaces_them_and_the_other_way_round() {
    let (mut fast, mut slow) = (with_a_save(BUILT.start()), BUILT.start_with(VIRTUAL));
    dos(&mut slow).disk = Some(disk_in(&mut fast));
    assert_restores(&mut slow, "Count 1.");
    play(&mut slow, &[("c", "Count 2."), ("c", "Count 3.")]);
    play(&mut slow, &REPLACE);
    dos(&mut fast).disk = Some(disk_in(&mut slow));
    assert_restores(&mut fast, "Count 3.");
    play(&mut fast, &REPLACE);
    assert!(!used_dos(&mut fast));
    assert_is_sound(&mut fast, &BUILT);
}

#[test]
fn a_power_cut_at_any_write_leaves_a_whole_save_whose_blocks_are_in_use() {
    let mut c64 = with_a_save(BUILT.start());
    let before = disk_in(&mut c64);
    // Three blocks, the map, the directory, and the map again.
    for writes in 0..6 {
        dos(&mut c64).disk = Some(before.clone());
        *c64.write_faults() =
            WriteFaults { fails_after: Some(writes), lasting: true, ..WriteFaults::default() };
        play(&mut c64, &[("s", ""), ("one", ""), ("y", "faulty or not formatted. Result 0.")]);
        *c64.write_faults() = WriteFaults::default();
        disk_in(&mut c64).validate().unwrap();
        assert_restores(&mut c64, if writes < 5 { "Count 1." } else { "Count 2." });
        play(&mut c64, &[("c", "")]);
    }
}

#[test]
fn a_write_that_fails_its_check_is_made_again() {
    let mut c64 = with_a_save(BUILT.start());
    for writes in 0..6 {
        *c64.write_faults() = WriteFaults { fails_after: Some(writes), ..WriteFaults::default() };
        play(&mut c64, &REPLACE);
        assert_eq!(c64.write_faults().failed, 1);
        assert_is_sound(&mut c64, &BUILT);
        assert_restores(&mut c64, "Count 2.");
    }
    assert!(!used_dos(&mut c64));
}

#[test]
fn a_sector_that_is_spoilt_on_its_way_to_the_drive_is_not_written() {
    let mut c64 = with_a_save(BUILT.start());
    let (put, byte) = (BUILT.release.symbols["fast_put.bit"], BUILT.release.symbols["serial_byte"]);
    play(&mut c64, &REPLACE[..2]);
    c64.type_key('y').unwrap();
    c64.press('\n').unwrap();
    // Well into the directory's sector, which is the fifth.
    for _ in 0..8 * (4 * 260 + 100) + 1 {
        c64.step().unwrap();
        while c64.address() != put {
            c64.step().unwrap();
        }
    }
    c64.flip_bit(byte);
    c64.run().unwrap();
    assert!(c64.screen().contains("Result 1.") && used_dos(&mut c64));
    assert_eq!(disk_in(&mut c64).files().unwrap()[..5], BUILT.disk(0).files().unwrap());
    disk_in(&mut c64).validate().unwrap();
    assert_restores(&mut c64, "Count 2.");
}

#[test]
fn dos_explains_a_protected_or_full_disk() {
    let mut c64 = with_a_save(BUILT.start());
    let before = disk_in(&mut c64);
    play(&mut c64, &REPLACE[..2]);
    c64.write_faults().protected = true;
    play(&mut c64, &[("y", "write-protected. Result 0.")]);
    play(&mut c64, &[("s", ""), ("two", "write-protected. Result 0.")]);
    assert!(disk_in(&mut c64) == before);

    let mut c64 = with_a_save(BUILT.start());
    let disk = dos(&mut c64).disk.as_mut().unwrap();
    let filling = vec![0; 254 * (disk.free_blocks() - 2)];
    disk.write_file(Name::from_text("filling"), FileKind::Program, &filling).unwrap();
    play(&mut c64, &[("s", ""), ("one", ""), ("y", "no room for the save. Result 0.")]);
    assert_is_sound(&mut c64, &BUILT);
    assert_restores(&mut c64, "Count 1.");
}

#[test]
fn dos_takes_over_from_a_weak_sector_or_a_save_left_under_its_new_name() {
    let mut c64 = with_a_save(BUILT.start());
    let disk = disk_in(&mut c64);
    let last = disk.chain(disk.find(b"S.ONE").unwrap().unwrap().first).unwrap().pop().unwrap();
    let code = disk.validate().unwrap().pop().unwrap();
    for weak in [last, Block { track: 18, sector: 1 }, code] {
        dos(&mut c64).weak = vec![weak];
        // The drive's model makes a track anew after a step.
        read_passages(&mut c64, PROBE, 19);
        assert_restores(&mut c64, "Count 1.");
        assert!(used_dos(&mut c64) || weak == code);
    }
    dos(&mut c64).weak.clear();
    let disk = dos(&mut c64).disk.as_mut().unwrap();
    disk.rename(Name::from_text("s.one"), Name::from_text("n.one")).unwrap();
    assert_restores(&mut c64, "Count 1.");
    assert!(disk_in(&mut c64).find(b"S.ONE").unwrap().is_some());
}

#[test]
fn the_directory_grows_and_a_long_save_takes_several_tracks() {
    let built = build_paged(Probe { table_bytes: 8000, ..PROBE }, "d64");
    let mut c64 = built.start();
    used_dos(&mut c64);
    for name in ["a", "b", "c", "d", "fourteen-chars"] {
        play(&mut c64, &[("c", ""), ("s", ""), (name, "Result 1.")]);
    }
    play(
        &mut c64,
        &[("f 1", ""), ("s", ": a b c d fourteen-chars Name"), ("b", ""), ("y", "Result 1.")],
    );
    play(&mut c64, &[("r", ""), ("d", "Result 2."), ("n", "Count 4."), ("v", "Sum 0.")]);
    play(&mut c64, &[("r", ""), ("b", "Result 2."), ("v", "Sum 8000."), ("f 0", "")]);
    play(&mut c64, &[("s", ""), ("b", ""), ("y", "Result 1.")]);
    assert!(!used_dos(&mut c64));
    assert_is_sound(&mut c64, &built);
}

/// The drive's model complains of a write any sooner.
#[test]
fn a_motor_that_has_stopped_is_up_to_speed_before_a_write() {
    let mut c64 = with_a_save(BUILT.start());
    play(&mut c64, &REPLACE[..2]);
    c64.wait(11 * c64.cycles_per_second()).unwrap();
    assert!(!c64.drive(8).unwrap().is_turning());
    c64.run().unwrap();
    play(&mut c64, &REPLACE[2..]);
    assert!(!used_dos(&mut c64));
}

#[test]
fn the_other_disks_are_read_directly_and_written_by_dos() {
    for medium in ["d71", "d81"] {
        let mut c64 = build_paged(PROBE, medium).start();
        play(&mut c64, &[("f 1", ""), ("s", ""), ("one", "Result 1.")]);
        assert!(used_dos(&mut c64));
        assert_restores(&mut c64, "Count 0.");
        assert!(!used_dos(&mut c64));
    }
}
