use std::fs;
use std::path::PathBuf;
use std::process::Command;

use arcc_imgconv::{Pack, RgbImage, Slot, Target, read_picture, write_png};
use tempfile::TempDir;

use arcc_test_support::zcode::assemble;

struct Studio(TempDir);

fn picture(width: u32, height: u32, shade: u8) -> Vec<u8> {
    let stripes = RgbImage::from_fn(width, height, |x, _| [shade, x as u8 & 0xC0, 90].into());
    write_png(&stripes).unwrap()
}

impl Studio {
    /// A folder with two masters in `art`.
    fn new() -> Self {
        let studio = Self(TempDir::new().unwrap());
        studio.write("art/1.png", &picture(320, 72, 0));
        studio.write("art/8.PNG", &picture(320, 96, 200));
        studio
    }

    fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    fn write(&self, name: &str, bytes: &[u8]) {
        fs::create_dir_all(self.path(name).parent().unwrap()).unwrap();
        fs::write(self.path(name), bytes).unwrap();
    }

    fn read(&self, name: &str) -> Vec<u8> {
        fs::read(self.path(name)).unwrap()
    }

    fn slot(&self, name: &str) -> Slot {
        Slot::parse(&self.read(name)).unwrap()
    }

    /// Checks the exit status, and gives standard output followed by standard error.
    #[track_caller]
    fn expect(&self, status: i32, arguments: &str) -> String {
        let mut command = Command::new(env!("CARGO_BIN_EXE_arcimg"));
        let output =
            command.args(arguments.split_whitespace()).current_dir(&self.0).output().unwrap();
        let text = String::from_utf8([output.stdout, output.stderr].concat()).unwrap();
        assert_eq!(output.status.code(), Some(status), "{arguments}: {text}");
        text
    }

    #[track_caller]
    fn run(&self, arguments: &str) -> String {
        self.expect(0, arguments)
    }
}

#[test]
fn retro_writes_every_machine_and_a_contact_sheet() {
    let studio = Studio::new();
    let said = studio.run("convert --retro art/8.PNG -o out --preview");
    assert!(said.starts_with("out: 16 files written, 0 up to date\n"), "{said}");
    for target in Target::ALL {
        let slot = studio.slot(&format!("out/{target}/{}", target.file_name(8)));
        assert_eq!((slot.target(), slot.id), (target, 8));
        let preview = read_picture(&studio.read(&format!("out/preview/8-{target}.png")));
        assert!(preview.unwrap() == slot.render());
    }
    let sheet = read_picture(&studio.read("out/preview/8-sheet.png")).unwrap();
    assert_eq!((sheet.dimensions(), sheet.get_pixel(20, 50).0), ((1984, 1432), [200, 0, 90]));
    studio.run("render out/C64/8.C64 -o check.png");
    assert!(studio.read("check.png") == studio.read("out/preview/8-C64.png"));
}

#[test]
fn only_what_changed_is_converted_again() {
    let studio = Studio::new();
    let convert = |options| studio.run(&format!("convert art --target c64 -o out {options}"));
    assert_eq!(convert(""), "out: 2 files written, 0 up to date\n");
    assert_eq!(convert("--serial"), "out: 0 files written, 2 up to date\n");
    studio.write("art/1.png", &picture(320, 72, 99));
    assert_eq!(convert(""), "out: 1 file written, 1 up to date\n");
    studio.write("out/8.C64", b"damaged");
    assert_eq!(convert(""), "out: 1 file written, 1 up to date\n");
    for options in ["--force", "--dither none", "", "--codec rle"] {
        assert_eq!(convert(options), "out: 2 files written, 0 up to date\n", "{options}");
    }
    assert!(studio.run("info out/8.C64").ends_with("the machine reads only ZX0\n"));
}

#[test]
fn a_drawing_makes_the_round_trip_and_is_never_replaced() {
    let studio = Studio::new();
    studio.run("scr art/8.PNG -o 8.scr");
    let mut screen = studio.read("8.scr");
    screen[0] ^= 0x55;
    studio.write("8.scr", &screen);
    assert!(studio.expect(2, "scr art/8.PNG -o 8.scr").contains("--force"));
    studio.run("unscr 8.scr --id 8 -o out");
    let drawing = studio.read("out/8.ZX3");
    let said = studio.run("convert art --target ZX3 -o out --force");
    assert_eq!(said, "out: 1 file written, 0 up to date, 1 drawn by hand and kept\n");
    assert!(studio.read("out/8.ZX3") == drawing);
    studio.run("scr out/8.ZX3 -o again.scr");
    assert!(studio.read("again.scr") == screen);
}

#[test]
fn a_drawing_beside_the_masters_is_followed() {
    let studio = Studio::new();
    for (ink, status) in [(1, 0), (2, 2)] {
        studio.write("8.scr", &[ink; 6912]);
        studio.expect(status, "unscr 8.scr --id 8 -o art");
        assert!(studio.run("unscr 8.scr --id 8 -o art --force").contains("below the band"));
        studio.run("convert art --target zx3 -o out");
        assert!(studio.read("out/8.ZX3") == studio.read("art/8.ZX3"));
    }
}

#[test]
fn a_master_of_the_wrong_size_gets_a_command_that_works() {
    let studio = Studio::new();
    studio.write("art/3.png", &picture(500, 400, 9));
    studio.write("art/cover.png", &picture(5, 4, 9));
    let said = studio.expect(1, "convert art --target c64,cpc -o out");
    assert_eq!(said.matches("500x400").count(), 1, "{said}");
    assert!(said.contains("cover.png is left out") && said.contains("4 files written"), "{said}");
    studio.run(said.lines().find_map(|line| line.strip_prefix("    arcimg ")).unwrap());
    studio.run("convert art prepared --target c64 -o out");
    assert_eq!(studio.slot("out/3.C64").id, 3);
}

#[test]
fn prep_copies_a_master_and_loses_nothing() {
    let studio = Studio::new();
    studio.run("prep art/1.png --id 2 -o art");
    assert!(studio.read("art/2.png") == studio.read("art/1.png"));
    assert!(studio.expect(2, "prep art/8.PNG --id 2 -o art").contains("--force"));
    assert!(
        studio
            .expect(2, "prep art/1.png --id 1 --mode daad -o art --force")
            .contains("is an input")
    );
    assert!(studio.read("art/2.png") == studio.read("art/1.png"));
    studio.run("prep art/8.PNG --id 2 --mode 9 -o art --force");
    assert_eq!(studio.run("info art/2.png"), "art/2.png: 320x72, mode 9\n");
}

#[test]
fn packs_hold_the_masters_unchanged() {
    let studio = Studio::new();
    studio.write("game.z5", &assemble(5, "new_line"));
    for (name, options) in [("a.arcres", ""), ("a.blorb", ""), ("a.zblorb", "--zblorb game.z5")] {
        studio.run(&format!("pack art -o {name} {options}"));
        let pack = Pack::read(&studio.read(name)).unwrap();
        assert!(
            pack.pictures == [(1, studio.read("art/1.png")), (8, studio.read("art/8.PNG"))].into()
        );
        assert_eq!(pack.story.is_some(), name == "a.zblorb");
        assert!(studio.run(&format!("info {name}")).contains("     8  320x96, mode 12"));
    }
    studio.expect(2, "pack art -o b.zblorb");
    studio.expect(2, "pack art -o b.arcres --zblorb game.z5");
    studio.expect(2, "pack art -o game.z5 --zblorb game.z5");
    studio.expect(1, "pack art -o b.zblorb --zblorb art/1.png");
    studio.write("art/5.png", b"not a picture");
    let good = studio.read("a.blorb");
    studio.expect(1, "pack art -o a.blorb");
    assert!(studio.read("a.blorb") == good);
}

#[test]
fn a_slice_takes_the_id_of_its_name() {
    let studio = Studio::new();
    studio.run("convert art --target dos -o out");
    studio.run("slice9 out/8.DOS -o out/9.DOS");
    assert!(studio.run("info out/9.DOS").contains("picture 9 for DOS (VGA mode 13h), mode 9"));
    studio.expect(1, "slice9 out/9.DOS -o out/10.DOS");
    studio.expect(2, "slice9 out/8.DOS -o out/8.DOS");
}

#[test]
fn mistakes_have_their_exit_statuses() {
    let studio = Studio::new();
    assert!(studio.expect(2, "convert art --target c46 -o out").contains("C64"));
    studio.expect(2, "convert art -o out");
    studio.expect(2, "convert nowhere --target c64 -o out");
    studio.expect(2, "convert . --target c64 -o out");
    studio.expect(2, "prep art/1.png --id 0");
    assert!(studio.expect(1, "render art/1.png -o x.png").contains("not a slot file"));
    assert_eq!(studio.run("targets").lines().count(), 17);
    assert!(studio.run("--completions bash").contains("slice9"));
}

#[test]
fn a_storys_pictures_are_found_in_order() {
    let studio = Studio::new();
    let pack = |id| Pack { pictures: [(id, picture(320, 72, 0))].into(), story: None };
    studio.write("game.z5", &assemble(5, "new_line"));
    studio.write("game.blorb", &pack(2).to_blorb());
    studio.write("game.arcres", &pack(3).to_arcres().unwrap());
    studio.write("4.png", &picture(320, 72, 0));
    studio.write("other.zblorb", &pack(5).to_blorb());
    let ids = |story: &str, images: Option<&str>| {
        let found = arcc::pictures::find(
            &studio.path(story),
            images.map(|name| studio.path(name)).as_deref(),
        );
        Vec::from_iter(found.unwrap().gallery.ids(Target::C64))
    };
    assert_eq!(ids("other.zblorb", Some("game.arcres")), [3]);
    assert_eq!(ids("other.zblorb", None), [5]);
    assert_eq!(ids("game.z5", None), [1, 8]);
    fs::remove_dir_all(studio.path("art")).unwrap();
    for (id, name) in [(2, "game.blorb"), (3, "game.arcres"), (4, "4.png")] {
        assert_eq!(ids("game.z5", None), [id]);
        fs::remove_file(studio.path(name)).unwrap();
    }
    assert!(ids("game.z5", None).is_empty());
}
