use super::{Desk, PARTY, Run, ours};

/// To win: ask for the password, wait for the ferry, keep the bun for the swan, and say the word.
const FERRY: &str = r#"
summon.infocom_talking

flag told

verb "whisper"
    whisper text

room bank
    name "Bank"

thing bun in bank
    name "bun"
    on eat
        move self to nothing

thing hermit of character in bank
    name "hermit"
    topic ferry "the ferry" words ferry once
        change told to true
        after 6 turns do ferry_comes

block ferry_comes()
    change bank.north to island

room island
    name "Island"
    on jump
        finish "You drown."
    on whisper
        if told and word_dict(1) is "heron"
            award 5
            finish "You win."

thing swan of character in island
    name "swan"
    words heron
    on give
        if noun is bun
            move bun to nothing
            award 10

on sing
    if turns < 0
        award 1
"#;

/// To win: push the barrel forward, switch on the winch, and take the pearl in another body.
const SHIP: &str = r#"
summon.maniacswap
summon.nautical
player.name "Ada"
player.words ada
direction widdershins "widdershins"
room deck
    name "Deck"
    fore bow
    starboard rail
room rail
    name "Rail"
    port deck
room bow
    name "Bow"
    aft deck
    widdershins cabin
room cabin
    name "Cabin"
    out bow
thing barrel in deck
    name "barrel"
    fixed
    shiftable
thing winch in cabin
    name "winch"
    fixed
    binary
room island
    name "Island"
thing diver of character in island
    name "diver"
    playable
thing pearl in island
    name "pearl"
    on take
        if barrel in bow and winch is active
            finish "Rich."
        say "Stuck."
"#;

fn explore(desk: &Desk, turns: &str) -> Run {
    desk.arcc(&["check", "--explore", "--turns", turns])
}

fn commands(desk: &Desk, walk: &str) -> Vec<String> {
    desk.read(walk).lines().filter_map(|line| Some(line.strip_prefix("> ")?.to_owned())).collect()
}

#[test]
fn it_pushes_switches_changes_bodies_and_takes_directions_of_any_name() {
    let desk = Desk::with(&[("ship.storyarc", SHIP)]);
    explore(&desk, "20000").shows(0, &["no warnings", "5 of 5 rooms", "5 commands"]);
    assert!(desk.read("ship.explored.walk").contains("Rich."));
}

#[test]
fn the_new_game_is_won_in_the_fewest_commands() {
    let desk = Desk::with(&[]);
    desk.arcc(&["new", "cave"]).shows(0, &[]);
    let found = [
        "3 of 3 rooms",
        "Best ending found: 30 of 30 points in 8 commands",
        "not a proof",
        "cave.explored.walk",
    ];
    desk.arcc(&["check", "cave", "--explore", "--turns", "3000"])
        .shows(0, &found)
        .lacks("never earned");
    desk.arcc(&["test", "cave"]).shows(0, &["2 passed"]);
    assert!(desk.read("cave/cave.explored.walk").contains("You are home and dry"));
}

#[test]
fn topics_timers_passwords_and_traps_are_got_past() {
    let desk = Desk::with(&[("ferry.storyarc", FERRY)]);
    explore(&desk, "20000").shows(
        0,
        &[
            "Best ending found: 15 of 16 points in 9 commands, at ferry.storyarc:33",
            "Another ending: ",
            "ferry.storyarc:29",
            "never earned:\nferry.storyarc:45: award 1\n",
        ],
    );
    assert!(
        commands(&desk, "ferry.explored.walk")
            .ends_with(&["give bun to swan".into(), "whisper heron".into()])
    );
    assert_eq!(
        commands(&desk, "ferry.explored.walk").iter().filter(|each| *each == "wait").count(),
        4
    );
    desk.arcc(&["test"]).shows(0, &["1 passed"]);
}

#[test]
fn tables_word_lists_and_varied_replies_are_got_past() {
    let source = "summon.matrix\nmatrix rung capacity 3\nlist words_of_power = zot\n\
        verb \"chant\"\n    chant text\nroom hall\n    name \"Hall\"\nroom crypt\n    name \"Crypt\"\n\
        on jump\n    append 1 to rung\n\
        on sing when calculate(rung) is 3\n    vary sequence\n        \"No.\"\n        \"No!\"\n    or\n        teleport(crypt)\n\
        on chant when here is crypt and word_dict(1) in words_of_power\n    award 1\n    finish \"Won.\"\n";
    let desk = Desk::with(&[("a.storyarc", source)]);
    explore(&desk, "3000").shows(0, &["1 of 1 points in 7 commands"]);
}

#[test]
fn a_story_fault_and_deep_recursion_fail_every_check() {
    let long = "on jump\n    let log = \"\"\n    for i from 1 to 900\n        change log to \"${log}${i},\"\n";
    let deep = "block sum(n)\n    if n is 0\n        return 0\n    return n + sum(n - 1)\non jump\n    say sum(250)\n";
    for (code, fault) in [(long, "reports a fault of its own"), (deep, "nested too deep")] {
        let source = format!("room hall\n    name \"Hall\"\n{code}");
        let desk = Desk::with(&[("a.storyarc", &source), ("a.walk", "> jump\n")]);
        desk.arcc(&["test"]).shows(1, &[fault]);
        explore(&desk, "100").shows(1, &[fault]);
    }
}

#[test]
fn a_folder_with_chapters_holds_one_story() {
    let desk = Desk::with(&[
        (
            "a.storyarc",
            "summon cellar.storyarc\ndirection sunward \"sun\"\nroom hall\n    sunward cellar\n",
        ),
        ("cellar.storyarc", "room cellar\n    name \"Cellar\"\n    aft hall\n"),
    ]);
    explore(&desk, "100").shows(0, &["2 of 2 rooms"]);
    desk.arcc(&["map", "-o", "a.dot"]).shows(0, &[]);
    assert!(["sunward", "aft"].iter().all(|exit| desk.read("a.dot").contains(exit)));
}

#[test]
fn a_win_that_only_shortening_finds_counts_as_earned() {
    // A greedy game pulls the rope, which spoils it.
    let source = "flag spoilt\nroom hall\n    north yard\nthing rope in hall\n    words rope\n    fixed\n    \
        on pull\n        change spoilt to true\n        now rope is concealed\nroom yard\n    on jump\n        \
        if spoilt\n            finish \"Lost.\"\n        award 1\n        finish \"Won.\"\n";
    let desk = Desk::with(&[("a.storyarc", source)]);
    explore(&desk, "300").shows(0, &["1 of 1 points in 2 commands"]).lacks("never earned");
}

#[test]
fn things_are_left_where_the_code_looks_for_them() {
    let mut source =
        "room r0\n    east r1\nroom r1\n    west r0\n    east r2\nroom r2\n    west r1\n"
            .to_owned();
    for name in ["bell", "book", "candle", "dish", "egg", "flute"] {
        source += &format!("thing {name} in r0\n    words {name}\n");
    }
    source += "thing altar of supporter in r2\n    words altar\n    fixed\n\
        on each_turn when bell in r1 and altar holds book and candle in altar\n    finish\n";
    explore(&Desk::with(&[("a.storyarc", &source)]), "2000").shows(0, &["Best ending found"]);
}

#[test]
fn a_fault_is_reported_with_the_commands_that_cause_it() {
    let desk = Desk::with(&[("party.storyarc", PARTY)]);
    explore(&desk, "2000")
        .shows(1, &["division by zero\n  at party.storyarc:12 (cake: on push)\n  > push cake\n"]);
    assert_eq!(commands(&desk, "party.fault-1.walk"), ["push cake"]);
    desk.arcc(&["test"]).shows(1, &["FAIL party.fault-1.walk", "1 passed, 1 failed"]);
    desk.write("party.storyarc", &PARTY.replace("12 / guests", "guests"));
    desk.arcc(&["test"]).shows(0, &["2 passed"]);
}

#[test]
fn an_endless_loop_at_the_start_is_a_fault() {
    let desk = Desk::with(&[(
        "a.storyarc",
        &format!("{PARTY}on start\n    while guests is 0\n        now cake is fixed\n"),
    )]);
    explore(&desk, "100").shows(1, &["never asks for input\n  at a.storyarc:1"]);
}

#[test]
fn an_edited_walk_is_kept() {
    let desk = Desk::with(&[("ferry.storyarc", FERRY)]);
    for _ in 0..2 {
        explore(&desk, "3000").shows(0, &["Wrote ferry.explored.walk"]);
    }
    let edited = desk.read("ferry.explored.walk") + "> undo\n";
    desk.write("ferry.explored.walk", &edited);
    explore(&desk, "3000").shows(0, &["Wrote ferry.explored.2.walk"]);
    assert_eq!(desk.read("ferry.explored.walk"), edited);
}

#[test]
fn saltmarsh_is_played_to_its_end() {
    let source = std::fs::read_to_string(ours("compiler/tests/cases/saltmarsh.storyarc")).unwrap();
    let desk = Desk::with(&[("saltmarsh.storyarc", &source)]);
    explore(&desk, "40000").shows(0, &["22 of 22 rooms", "Best ending found: "]);
    desk.arcc(&["test"]).shows(0, &["1 passed"]);
    assert!(desk.read("saltmarsh.explored.walk").contains("The Patience is home"));
}

#[test]
fn zil_is_refused_with_the_reason() {
    let run = Desk::with(&[]).arcc(&["check", &ours("examples/stopped-clock"), "--explore"]);
    run.shows(2, &["--explore needs an Arcturus story"]);
}

#[test]
fn a_slow_death_is_not_taken_for_the_win() {
    for (death, win, work) in [("You have died.", "Free.", "push"), ("Dark.", "Free.", "wait")] {
        let source = format!(
            "counter n\nflag up\nroom cell\n    name \"Cell\"\n\
             on {work}\n    n++\n    if n is 5\n        finish \"{death}\"\n\
             on jump\n    change up to true\non sing when up\n    finish \"{win}\"\n"
        );
        let desk = Desk::with(&[("a.storyarc", &source)]);
        explore(&desk, "2000").shows(0, &["Best ending found: 2 commands", "Another ending: 5"]);
    }
}

#[test]
fn endings_that_share_a_block_are_told_apart() {
    let source = "flag up\nroom cell\n    name \"Cell\"\nblock end(words)\n    finish words\n\
        on wait\n    end(\"You lose.\")\non jump\n    change up to true\non sing when up\n    end(\"You win.\")\n";
    let best = "Best ending found: 2 commands, at a.storyarc:5 from a.storyarc:11\n";
    explore(&Desk::with(&[("a.storyarc", source)]), "1000").shows(0, &[best, "Another ending: 1"]);
}

#[test]
fn a_long_timer_is_waited_out() {
    let timer =
        "on start\n    after 120 turns do flood\nblock flood()\n    finish \"You drown.\"\n";
    let count = "constant dusk = 90\non each_turn when turns > dusk\n    finish \"You drown.\"\n";
    for (source, found) in [(timer, "ending found: 120 commands"), (count, "ending found: 9")] {
        let desk =
            Desk::with(&[("a.storyarc", &format!("room hall\n    name \"Hall\"\n{source}"))]);
        explore(&desk, "4000").shows(0, &[found]);
    }
}

const VAULT: &str = r#"
global code = 0
flag armed

verb "type"
    punch number on noun

verb "chant"
    chant letters

room hall
    name "Hall"

thing keypad in hall
    name "keypad"
    fixed
    on punch
        if number is code
            change armed to true

on start
    change code to 1000 + random(8000)

on chant when armed
    if letters is "open sesame"
        finish "You win."
"#;

#[test]
fn numbers_and_phrases_that_the_code_compares_are_typed() {
    let desk = Desk::with(&[("a.storyarc", VAULT)]);
    explore(&desk, "2000").shows(0, &["Best ending found: 2 commands"]);
    assert_eq!(commands(&desk, "a.explored.walk")[1], "chant open sesame");
}

#[test]
fn the_search_goes_on_from_the_authors_walk() {
    let sum = VAULT.replace("number is code", "number * 3 is 3711");
    let desk = Desk::with(&[("a.storyarc", &sum)]);
    explore(&desk, "2000").shows(0, &["No ending was found"]);
    desk.write("a.walk", "> x keypad\n> type 1237 on keypad\n> quit\n> y\n");
    explore(&desk, "2000").shows(0, &["Best ending found: 2 commands"]).lacks("Another ending");
}

const LARDER: &str = r#"
room hall
    name "Hall"
    north gate
    down cellar

thing key in hall
    name "sugar key"
    edible

thing bun in hall
    name "bun"
    edible

room cellar
    name "Cellar"
    up hall

thing gate of door in hall, garden
    name "gate"
    lockable
    locked
    unseal_with key

room garden
    name "Garden"
    on enter
        finish "You win."
"#;

#[test]
fn a_dead_end_is_reported_with_its_commands() {
    let desk = Desk::with(&[("a.storyarc", LARDER)]);
    let found = ["Possible dead end: no way to win was found after\n  > eat key\n", "not a proof"];
    let run = explore(&desk, "60000").shows(0, &found);
    assert_eq!(run.text.matches("Possible dead end").count(), 1, "{}", run.text);

    desk.write(
        "a.storyarc",
        &LARDER.replace("    up hall\n", "").replace("key\"\n    edible", "key\""),
    );
    explore(&desk, "60000").shows(0, &["Possible dead end", "> down"]).lacks("> eat");
}

#[test]
fn a_game_with_a_second_way_has_no_dead_end() {
    let spare = "thing lever in cellar\n    name \"lever\"\n    fixed\n    on pull\n        \
        now gate is not locked\n";
    let desk = Desk::with(&[("a.storyarc", &format!("{LARDER}{spare}"))]);
    explore(&desk, "60000").shows(0, &["and could win after each"]).lacks("A longer search");
}

#[test]
fn a_death_is_no_win_whatever_it_says() {
    let source = "room cell\n    name \"Cell\"\non jump\n    award 5\n    death \"Gravity has won.\"\n\
        on sing\n    finish \"Free.\"\n";
    let best = "Best ending found: 0 of 5 points in 1 command, at a.storyarc:7";
    explore(&Desk::with(&[("a.storyarc", source)]), "1000").shows(0, &[best]);
}

#[test]
fn every_recipe_that_has_an_ending_is_won_with_no_walk() {
    let (cookbook, desk) =
        (std::fs::read_to_string(ours("docs/cookbook.md")).unwrap(), Desk::with(&[]));
    let mut won = 0;
    for (mark, source) in
        cookbook.split("```").skip(1).step_by(2).filter_map(|it| it.split_once('\n'))
    {
        if let Some(name) = mark.strip_prefix("arcturus ") {
            desk.write(name, source);
        } else if mark == "arcturus" && (source.contains("finish") || source.contains(".storyarc"))
        {
            desk.write("recipe.storyarc", source);
            let run = desk.arcc(&["check", "recipe.storyarc", "--explore", "--turns", "2500"]);
            let best =
                run.text.split_once("Best ending found: ").unwrap_or_else(|| panic!("{source}")).1;
            let words: Vec<_> = best.split(' ').collect();
            assert!(words[1] != "of" || words[0] == words[2], "{}", run.text);
            run.shows(0, &[]).lacks("Possible dead end");
            won += 1;
        }
    }
    assert!(won >= 11, "only {won} recipes were found");
}

#[test]
fn the_last_castle_is_won_with_no_walk() {
    let desk = Desk::with(&[]);
    for entry in std::fs::read_dir(ours("examples/last-castle")).unwrap() {
        let path = entry.unwrap().path();
        if path.extension().is_some_and(|extension| extension == "storyarc") {
            std::fs::copy(&path, desk.0.path().join(path.file_name().unwrap())).unwrap();
        }
    }
    explore(&desk, "40000").shows(0, &["Best ending found: "]).lacks("never earned");
}
