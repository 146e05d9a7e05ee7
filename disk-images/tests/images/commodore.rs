use std::io::Write;

use arcc_disk_images::Error;
use arcc_disk_images::cbm::*;
use arcc_disk_images::cbm_tap::*;
use arcc_disk_images::crt::*;
use arcc_disk_images::prg::*;
use goldenfile::Mint;

const KINDS: [DiskKind; 3] = [DiskKind::D64, DiskKind::D71, DiskKind::D81];

fn name(text: &str) -> Name {
    Name::from_text(text)
}

fn data(size: usize) -> Vec<u8> {
    (0..size).map(|index| (index % 251) as u8).collect()
}

fn sample_disk(kind: DiskKind) -> Disk {
    let mut disk = Disk::format(kind, name("sample"), *b"AB");
    disk.write_boot_file(name("boot"), &Program::with_basic_stub(&[0x60]).to_bytes()).unwrap();
    disk.write_file(name("data"), FileKind::Sequential, &data(300)).unwrap();
    disk.write_block(Block { track: 1, sector: 11 }, b"raw").unwrap();
    disk
}

fn sample_tape() -> Tape {
    let mut tape = Tape::default();
    tape.add_program(name("sample"), &Program::with_basic_stub(&[0x60]));
    tape.add_turbo_block(b"Z", arcc_disk_images::cbm_tap::TURBO_ONE);
    tape
}

fn sample_cartridge() -> Cartridge {
    let mut flash = vec![0xFF; BANK_SIZE + BANK_SIZE / 2];
    (flash[0], flash[BANK_SIZE - 1], flash[BANK_SIZE]) = (1, 2, 3);
    Cartridge { name: name("sample"), flash }
}

/// Every byte, with rows that repeat the one before left out.
fn dump(bytes: &[u8]) -> String {
    let mut rows: Vec<_> = bytes.chunks(32).enumerate().collect();
    rows.dedup_by_key(|(_, row)| *row);
    let hex = |row: &[u8]| row.iter().map(|byte| format!("{byte:02x}")).collect::<String>();
    let rows: String =
        rows.iter().map(|(at, row)| format!("{:06x} {}\n", at * 32, hex(row))).collect();
    format!("{rows}{:06x}\n", bytes.len())
}

#[test]
fn each_format_is_pinned() {
    let mut mint = Mint::new("tests/golden");
    let images = [
        ("d64", sample_disk(DiskKind::D64).bytes().to_vec()),
        ("d71", sample_disk(DiskKind::D71).bytes().to_vec()),
        ("d81", sample_disk(DiskKind::D81).bytes().to_vec()),
        ("prg", Program::with_basic_stub(&[0x60]).to_bytes()),
        ("tap", sample_tape().to_bytes()),
        ("crt", sample_cartridge().to_bytes().unwrap()),
    ];
    for (extension, bytes) in images {
        let mut file = mint.new_goldenfile(format!("commodore-{extension}.txt")).unwrap();
        file.write_all(dump(&bytes).as_bytes()).unwrap();
    }
}

#[test]
fn empty_disks_have_the_drives_sizes() {
    for (kind, bytes, blocks) in [(0, 174_848, 664), (1, 349_696, 1328), (2, 819_200, 3160)] {
        let disk = Disk::format(KINDS[kind], name("empty"), *b"00");
        assert_eq!((disk.bytes().len(), disk.free_blocks()), (bytes, blocks));
        assert_eq!(disk.validate(), Ok(vec![]));
    }
}

#[test]
fn files_of_every_length_come_back() {
    let sizes = [0, 1, 253, 254, 255, 508, 509, 1000, 30_000, 70_000];
    for kind in KINDS {
        let mut disk = Disk::format(kind, name("files"), *b"00");
        for size in sizes {
            disk.write_file(name(&size.to_string()), FileKind::Program, &data(size)).unwrap();
        }
        let disk = Disk::read(disk.bytes()).unwrap();
        let files: Vec<_> =
            disk.files().unwrap().iter().map(|file| disk.read_file(file).unwrap()).collect();
        assert_eq!(files, sizes.map(data));
        assert_eq!(disk.validate(), Ok(vec![]));
    }
}

#[test]
fn a_full_disk_refuses_a_file_and_is_unchanged() {
    for kind in KINDS {
        let mut disk = Disk::format(kind, name("full"), *b"00");
        disk.write_file(name("big"), FileKind::Program, &data((kind.capacity() - 1) * 254))
            .unwrap();
        let before = disk.clone();
        let refusal = disk.write_file(name("more"), FileKind::Program, &data(255));
        assert_eq!(refusal, Err(Error::Full { needed: 2, available: 1, unit: "blocks" }));
        assert!(disk == before);
    }
}

#[test]
fn the_directory_of_a_1541_holds_144_names() {
    let mut disk = Disk::format(DiskKind::D64, name("many"), *b"00");
    let mut add = |index: usize| disk.write_file(name(&index.to_string()), FileKind::Program, &[]);
    assert_eq!((0..200).take_while(|&index| add(index).is_ok()).count(), 144);
}

#[test]
fn scratching_and_renaming_keep_the_map_right() {
    let mut disk = sample_disk(DiskKind::D64);
    assert!(disk.rename(name("data"), name("boot")).is_err());
    disk.rename(name("data"), name("other")).unwrap();
    assert_eq!(disk.scratch(b"?TH*"), Ok(1));
    assert_eq!(disk.free_blocks(), 663);
    assert_eq!(disk.validate(), Ok(vec![Block { track: 1, sector: 11 }]));
}

#[test]
fn validation_finds_a_wrong_map() {
    let mut bytes = sample_disk(DiskKind::D64).bytes().to_vec();
    let track_19 = 0x16500 + 4 * 19;
    bytes[track_19 + 1] |= 1;
    let error = Disk::read(&bytes).unwrap().validate().unwrap_err();
    assert!(error.to_string().contains("19/0 is in use but marked free"), "{error}");
}

#[test]
fn names_lose_what_dos_would_read_as_syntax() {
    assert_eq!(name("@0:a*, \"b\"=c? $#").petscii(), b"0A BC");
    assert_eq!(name("The Very Longest Title").petscii(), b"THE VERY LONGEST");
}

#[test]
fn tapes_and_cartridges_come_back() {
    let tape = Tape::read(&sample_tape().to_bytes()).unwrap();
    assert!(tape == sample_tape());
    let (found, program, _) = tape.first_program().unwrap();
    assert_eq!((found, program.entry()), (name("sample"), Some(Program::CODE_START)));
    assert!(Cartridge::read(&sample_cartridge().to_bytes().unwrap()) == Ok(sample_cartridge()));
}

#[test]
fn damaged_images_give_errors_and_never_a_panic() {
    let mut random = fastrand::Rng::with_seed(64);
    let (disk, tape) = (sample_disk(DiskKind::D64), sample_tape().to_bytes());
    let cartridge = sample_cartridge().to_bytes().unwrap();
    let mut damage = |bytes: &[u8], place: std::ops::Range<usize>| {
        let mut bytes = bytes.to_vec();
        (0..40).for_each(|_| bytes[random.usize(place.clone())] = random.u8(..));
        bytes
    };
    for _ in 0..100 {
        let mut disk = Disk::read(&damage(disk.bytes(), 0x16500..0x16700)).unwrap();
        assert!(disk.validate().is_err());
        _ = (disk.scratch(b"*"), disk.write_file(name("new"), FileKind::Program, &data(999)));
        assert!(Cartridge::read(&damage(&cartridge, 0..0x50)).is_err());
        let tape = Tape::read(&damage(&tape, 27_100..31_000));
        assert!(tape.and_then(|tape| tape.first_program()).is_err());
    }
    assert!(Disk::read(&[0; 1000]).is_err());
    assert!(Tape::read(&tape[..100]).is_err());
    assert!(Cartridge::read(&cartridge[..9000]).is_err());
}
