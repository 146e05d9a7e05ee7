//! The images themselves.

use std::io::Write;

use arcc_disk_images::fat::Disk;
use goldenfile::Mint;

use super::*;

#[test]
fn a_cartridge_grows_by_powers_of_two_and_still_finds_its_sram() {
    let release = build(&Probe::of(300).story(), "rom");
    assert_eq!(release.first_image().len(), 512 * 1024);
    let mut machine = start(&release, Hardware::new(Model::Msx1));
    play(&mut machine, &[("t 1199", "Passage 1199."), ("s", "Saves: no"), ("a", "Result 1.")]);
}

#[test]
fn a_game_too_large_is_told_of_a_larger_medium() {
    let error = try_build(&request(&Probe::of(400).story()), "dsk-ss").unwrap_err().to_string();
    assert_shows(&error, "does not fit a 360K disk");
    assert_shows(&error, "try --media dsk");
}

#[test]
fn each_image_is_as_its_manifest_says() {
    let story =
        assemble(5, "print \"Golden\"; draw_image 1 9; save_undo -> sp; read TEXT PARSE -> sp");
    let (art, mut mint) = (pictures(Mode::Nine, &[1]), Mint::new("tests/golden"));
    for (medium, has_pictures) in [("rom", true), ("dsk", true), ("dsk-ss", false)] {
        let request =
            if has_pictures { illustrated(request(&story), &art) } else { request(&story) };
        let release = try_build(&request, medium).unwrap();
        let image = release.first_image();
        let mut parts = vec![("first sector".into(), image[..512].to_vec())];
        parts.extend(Disk::read(image).iter().flat_map(Disk::files));
        parts.push(("image".into(), image.into()));
        let mut file = mint.new_goldenfile(format!("msx-{medium}.txt")).unwrap();
        write!(file, "{}", release.report).unwrap();
        for (name, bytes) in parts {
            let crc = crc32fast::hash(&bytes);
            writeln!(file, "{name:12}{:7} bytes, CRC-32 {crc:08x}", bytes.len()).unwrap();
        }
    }
}
