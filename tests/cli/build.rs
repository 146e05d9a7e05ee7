//! `arcc build` and `arcc targets`.

use std::fs;
use std::path::Path;

use arcc_test_support::probe::Probe;

use crate::compile::{arcc, folder_with};

const SOURCE: &str = "my gäme.storyarc";
const PLAIN: &str = "room hall\n    name \"Hall\"\n";
const ILLUSTRATED: &str = "room hall\n    name \"Hall\"\n    arc_image 7\n";

fn build(folder: &Path, story: &str, options: &str) -> (i32, String, String) {
    arcc(
        folder,
        &["build", story].into_iter().chain(options.split_whitespace()).collect::<Vec<_>>(),
    )
}

fn names(folder: &Path) -> Vec<String> {
    let name =
        |entry: std::io::Result<fs::DirEntry>| entry.unwrap().file_name().into_string().unwrap();
    let mut names: Vec<_> = fs::read_dir(folder).unwrap().map(name).collect();
    names.sort();
    names
}

#[test]
fn the_medium_follows_the_option_then_the_extension_then_the_machine() {
    let folder = folder_with(PLAIN);
    let disk = [0; 4];
    for (options, name, start) in [
        ("", "my gäme.z5", &[5][..]),
        ("-o a.z8", "a.z8", &[8]),
        ("-o a.zblorb", "a.zblorb", b"FORM"),
        ("--target C64", "my gäme.d64", &disk),
        ("-o A.CRT", "A.CRT", b"C64 CARTRIDGE"),
        ("--target c64 -o a.tap", "a.tap", b"C64-TAPE-RAW"),
        ("--target c64 --media prg -o a", "a", &[0x01, 0x08]),
    ] {
        let (status, output, errors) = build(folder.path(), SOURCE, options);
        let bytes = fs::read(folder.path().join(name)).unwrap();
        assert_eq!((status, errors.as_str()), (0, ""), "{options}");
        assert!(bytes.starts_with(start), "{options}");
        assert_eq!(output.lines().next().unwrap(), format!("{name}: {} bytes", bytes.len()));
    }
}

#[test]
fn a_finished_story_builds_alike_every_time_and_reports_its_use() {
    let folder = folder_with(PLAIN);
    build(folder.path(), SOURCE, "-o a.zblorb");
    let (_, output, _) = build(folder.path(), "a.zblorb", "--target c64");
    assert!(output.contains("  RAM: ") && output.contains(" of 664 blocks ("), "{output}");
    assert_eq!(build(folder.path(), "a.zblorb", "-q -o b.d64").1, "b.d64: 174848 bytes\n");
    let read = |name| fs::read(folder.path().join(name)).unwrap();
    assert!(read("a.d64") == read("b.d64"));
}

#[test]
fn a_refusal_names_its_cause_and_writes_nothing() {
    let folder = folder_with(ILLUSTRATED);
    build(folder.path(), SOURCE, "-o a.z5");
    fs::write(folder.path().join("cut.z5"), [5; 20]).unwrap();
    for (story, options, status, message) in [
        (SOURCE, "--target c64", 1, "hall shows picture 7, but there is no 7.png"),
        (SOURCE, "-o a.zblorb", 1, "hall shows picture 7"),
        (SOURCE, "--target vic20", 2, "possible values"),
        (SOURCE, "--target c64 --media atr", 2, "its media are d64, d71, d81, crt, prg, tap"),
        (SOURCE, "--target c64 -o b.z5", 2, "c64 has no medium named z5"),
        (SOURCE, "--target z5 -o a.d64", 2, "d64 is a medium of --target c64"),
        (SOURCE, "-o a.tap", 2, "--target c64 or spectrum"),
        (SOURCE, "-o other.storyarc", 2, "a source file's name"),
        ("a.z5", "", 2, "is an input"),
        ("a.z5", "--target z8", 2, "a finished story of version 5"),
        ("cut.z5", "--target c64", 1, "cut.z5: "),
        ("none.z5", "--target c64", 2, "none.z5: "),
    ] {
        let (found, _, errors) = build(folder.path(), story, options);
        assert!(found == status && errors.contains(message), "{story} {options}: {found} {errors}");
    }
    assert_eq!(names(folder.path()), ["a.z5", "cut.z5", SOURCE]);
}

#[test]
fn all_builds_every_machine_with_the_art_into_one_folder() {
    let folder = folder_with(ILLUSTRATED);
    let art = arcc_imgconv::RgbImage::from_fn(320, 72, |x, _| [(x / 160 * 255) as u8; 3].into());
    fs::create_dir(folder.path().join("art")).unwrap();
    fs::write(folder.path().join("art/7.png"), arcc_imgconv::write_png(&art).unwrap()).unwrap();
    let (status, output, errors) = build(folder.path(), SOURCE, "--target all");
    assert_eq!((status, errors.as_str()), (0, ""));
    assert!(output.contains("pictures 1)"), "{output}");
    let built = names(&folder.path().join("my gäme-release"));
    assert_eq!(built.len(), 2 + arcc_targets::MACHINES.len());
    for name in ["my gäme-c64.d64", "my gäme-spectrum.tap", "my gäme.z5", "my gäme.zblorb"] {
        assert!(built.contains(&name.to_owned()), "{built:?}");
    }
}

#[test]
fn all_leaves_out_what_does_not_fit_and_names_the_stale_images() {
    let folder = folder_with(PLAIN);
    let all = |table_bytes| {
        let story = Probe { table_bytes, ..Probe::of(32) }.story();
        fs::write(folder.path().join("a.z5"), story).unwrap();
        let (status, _, errors) = build(folder.path(), "a.z5", "--target all -o out");
        (status, errors)
    };
    let out = folder.path().join("out");
    fs::create_dir(&out).unwrap();
    for name in ["a-cpm.com", "a-cpm.dat", "a-spectrum.dsk", "a-c64-old1.d64"] {
        fs::write(out.join(name), "old").unwrap();
    }

    let (status, errors) = all(21_000);
    assert!(status == 0 && errors.contains("warning: left out CP/M: the story's"), "{errors}");
    assert!(out.join("a-c64.d64").exists() && out.join("a-spectrum.tap").exists());
    let stale = errors.lines().filter(|line| line.contains("is not from this build"));
    assert_eq!(stale.count(), 3, "{errors}");
    assert_eq!(fs::read(out.join("a-cpm.com")).unwrap(), b"old");

    let (status, errors) = all(28_000);
    assert!(status == 1 && errors.contains("error: spectrum: the story's"), "{errors}");
    assert!(errors.contains("a-spectrum.tap is not from this build"), "{errors}");
}

#[test]
fn targets_lists_each_machine_with_its_media() {
    let (status, output, _) = arcc(Path::new("."), &["targets"]);
    assert_eq!(status, 0);
    for text in
        ["host ", "c64       Commodore 64, with C64 pictures", "--media d81 ", "--media dsk "]
    {
        assert!(output.contains(text), "{output}");
    }
}

#[test]
fn a_picture_is_left_out_unless_the_story_names_it_or_computes_an_id() {
    let computed =
        format!("{ILLUSTRATED}    on wait\n        change hall.arc_image to random(9)\n");
    for (source, is_left_out) in [(ILLUSTRATED, true), (&computed, false)] {
        let folder = folder_with(source);
        let art = arcc_imgconv::write_png(&arcc_imgconv::RgbImage::new(320, 72)).unwrap();
        fs::create_dir(folder.path().join("art")).unwrap();
        for name in ["art/7.png", "art/8.png"] {
            fs::write(folder.path().join(name), &art).unwrap();
        }
        let (status, output, errors) = build(folder.path(), SOURCE, "--target c64 -o a.d64");
        assert_eq!(status, 0, "{errors}");
        assert_eq!(output.contains("picture 8 is left out"), is_left_out, "{output}");
        let image = fs::read(folder.path().join("a.d64")).unwrap();
        assert_eq!(image.windows(8).any(|name| name == b"PIC.0008"), !is_left_out);
    }
}
