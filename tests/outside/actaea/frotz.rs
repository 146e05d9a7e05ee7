use std::fs::{self, File};
use std::path::Path;
use std::process::Command;

use super::{ACTAEA, folder_with_story};
use arcc_test_support::zcode::assemble;

const FROTZ: &[&str] = &["/usr/games/dfrotz", "-m", "-q"];

fn run(folder: &Path, program: &[&str], input: &str) -> String {
    fs::write(folder.join("input"), input).unwrap();
    let input = File::open(folder.join("input")).unwrap();
    let mut command = Command::new("timeout");
    let output = command
        .arg("30")
        .args(program)
        .arg("game.z5")
        .current_dir(folder)
        .stdin(input)
        .output()
        .unwrap();
    assert!(output.status.success(), "{output:?}");
    String::from_utf8(output.stdout).unwrap()
}

#[test]
#[ignore = "needs dfrotz"]
fn saves_go_both_ways_with_frotz() {
    let late = "restore -> sp; store g1 11; push 44; call_vn @outer 33; print_num sp; new_line
        routine outer 2; catch -> local2; call_vs @inner local2 -> sp; rfalse
        routine inner 1; push 22; save -> sp; print_num sp; print_num g1; print_num sp
        check_arg_count 1 ?~rfalse; print_num 33; throw 0 local1";
    let early = "restore ?on; on:; store g1 11; push 44; call_vs @inner 33 -> sp; print_num sp; print_num sp; new_line
        routine inner 2; push 22; save ?~rfalse; print_num 2; print_num g1; print_num sp; ret local1";
    for (version, source) in [(3, early), (5, late), (8, late)] {
        for (writer, reader) in [(FROTZ, &[ACTAEA][..]), (&[ACTAEA], FROTZ)] {
            let folder = folder_with_story("");
            fs::write(folder.path().join("game.z5"), assemble(version, source)).unwrap();
            run(folder.path(), writer, "none.qzl\nslot.qzl\n");
            let restored = run(folder.path(), reader, "slot.qzl\n");
            assert!(
                restored.contains("211223344"),
                "version {version}, from {writer:?}: {restored}"
            );
        }
    }
}
