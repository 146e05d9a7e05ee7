//! What Cosmos declares: supplied names, written types, properties and directions.

use arcc_compiler::Options;

use crate::{LAB, compile_with, failures, story_bytes};

fn with_library(source: &str, files: &[(&str, &str)]) -> arcc_compiler::Compilation {
    let options = Options { library_folders: vec!["lib".into()], ..Options::default() };
    compile_with(&format!("{source}{LAB}"), files, &options)
}

fn plays(source: &str, files: &[(&str, &str)], walk: &str) {
    assert_eq!(failures(&story_bytes(with_library(source, files)), walk), [""; 0]);
}

fn prelude(name: &str) -> &'static str {
    arcc_cosmos::PRELUDES.iter().find(|file| file.name == name).unwrap().text
}

#[test]
fn a_private_supplied_name_is_hidden_from_a_story() {
    let report = with_library("on start\n    say last_object\n", &[]).report();
    assert!(report.contains("`last_object` is not declared"), "{report}");
}

#[test]
fn a_story_hides_a_supplied_name() {
    let source = "block random(n)\n    return n + 100\non start\n    say random(1)\n";
    plays(source, &[], "101\n");
}

#[test]
fn a_fork_cannot_declare_what_the_compiler_does_not_supply() {
    let fork = format!("{}\nsupplied magic: number\n", prelude("world.prelude"));
    let report = with_library("", &[("lib/world.prelude", &fork)]).report();
    assert!(report.contains("the compiler does not supply `magic`"), "{report}");
}

#[test]
fn a_fork_that_drops_a_standard_property_is_told_which() {
    let fork = prelude("properties.prelude").replace(" arc_image", " other_image");
    let report = with_library("", &[("lib/properties.prelude", &fork)]).report();
    assert!(report.contains("does not declare the property `arc_image`"), "{report}");
}

#[test]
fn an_untyped_library_parameter_follows_its_argument_whatever_its_name() {
    let block = "block tell(obj)\n    say \"It is ${obj}.\"\n";
    let fork = format!("{}\n{block}", prelude("world.prelude"));
    let source = "on start\n    tell(7)\n    tell(lab)\n    tell(\"late\")\n";
    plays(source, &[("lib/world.prelude", &fork)], "It is 7.\nIt is Lab.\nIt is late.\n");
}

#[test]
fn a_block_is_copied_only_where_the_type_matters() {
    let source = "block ping(x, n)\n    if n > 0\n        pong(x, n - 1)\n\
                  block pong(x, n)\n    ping(x, n)\n\
                  block tell(x)\n    say x\n\
                  on start\n    ping(lab, 2)\n    ping(\"a\", 2)\n    tell(lab)\n    tell(2)\n";
    let options = Options { optimise: false, ..Options::default() };
    let program = compile_with(&format!("{source}{LAB}"), &[], &options).compiled.unwrap().program;
    let copies = |name| {
        let named = program.routines.values().filter(|routine| routine.name == name);
        named.filter(|routine| routine.insts().next().is_some()).count()
    };
    assert_eq!(["ping", "pong", "tell"].map(copies), [1, 1, 2]);
}

#[test]
fn written_types_are_checked() {
    let source = "global target: object = 3\nblock wait_for(count: number)\n    say count\n\
                  on start\n    wait_for(\"ever\")\n";
    let report = with_library(source, &[]).report();
    assert!(report.contains("`target` holds an object, but this is a number"), "{report}");
    assert!(report.contains("a number is needed here, but this is text"), "{report}");
}

const SHIP: &str = "property port: exit\nproperty active: boolean\ndirection port \"port\"\n\
                    block stirs(obj)\n    return obj is active\n";

#[test]
fn a_granule_declares_a_direction() {
    let source = "summon ship.granule\nroom deck\n    name \"Deck\"\n    port lab\n";
    plays(source, &[("ship.granule", SHIP)], "> port\nLab\n");
}

#[test]
fn a_newer_property_of_another_type_is_the_storys_own() {
    let source = "summon ship.granule\nthing pump in lab\n    port 3\n    active \"yes\"\n\
                  on start\n    say \"${pump.port} ${pump.active} ${stirs(pump)}\"\n";
    plays(source, &[("ship.granule", SHIP)], "3 yes 0\n");
    let report = with_library("thing pump in lab\n    fixed 3\n", &[]).report();
    assert!(report.contains("`fixed` holds true or false, but this is a number"), "{report}");
}
