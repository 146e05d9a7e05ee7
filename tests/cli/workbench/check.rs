use std::path::Path;

use arcc_compiler::Options;

use super::{Desk, PARTY, ours};

/// Each piece of advice as `LINE: message`. In the source, `|` is a line break and `>` an indent.
fn advice(file: &str, source: &str) -> Vec<String> {
    let source = match file {
        "a.zil" => source.to_owned(),
        _ => source.replace('|', "\n").replace('>', "    ") + "\n",
    };
    let options = Options { optimise: false, inspect: true, ..Options::default() };
    let built = arcc_compiler::compile(
        Path::new(file),
        source.as_bytes(),
        &Vec::<(&str, &str)>::new(),
        &options,
    );
    let advice =
        &built.compiled.as_ref().unwrap_or_else(|| panic!("{}", built.report())).inspection.advice;
    let line = |span| built.sources.line(span);
    advice.iter().map(|each| format!("{}: {}", each.span.map_or(0, line), each.message)).collect()
}

/// The hall, on lines 1 and 2, and then `rest`.
fn hall(rest: &str) -> Vec<String> {
    advice("a.storyarc", &format!("room hall|>name \"Hall\"|{rest}"))
}

/// `broken` earns exactly this warning, and each cure, put in place of `@`, leaves none.
#[track_caller]
fn warns(broken: &str, warning: &str, cures: &[&str]) {
    assert_eq!(hall(&broken.replace('@', "")), [warning]);
    for cure in cures {
        assert_eq!(hall(&broken.replace('@', cure)), [""; 0], "{cure}");
    }
}

#[test]
fn a_room_that_nothing_leads_to() {
    let attic =
        "@|room attic|>name \"Attic\"|>down hall|on sing|>if here is attic|>>say attic.name";
    warns(
        attic,
        "4: nothing leads to the room `attic` from the start",
        &[
            ">up attic",
            ">up hatch|thing hatch of door in hall, attic|>name \"hatch\"",
            ">up block|>>return attic",
            ">on jump|>>teleport(attic)",
            ">on jump|>>move player to attic",
            ">on jump|>>change hall.up to attic",
            "thing bat in attic|>fixed|on jump|>teleport(parent_of(bat))",
            "global goal = attic|on jump|>teleport(goal)",
            "block lift()|>teleport(attic)|on start|>after 3 turns do lift",
        ],
    );
}

#[test]
fn rooms_that_lead_only_to_each_other() {
    assert_eq!(hall("room a|>east b|room b|>west a|>on jump|>>teleport(a)").len(), 2);
}

#[test]
fn a_thing_that_is_never_placed() {
    let coin = "thing coin|>name \"coin\"|@|on sing|>if player holds coin|>>move coin to nothing";
    warns(
        coin,
        "3: `coin` is never placed",
        &[
            ">scenery|>spans hall",
            "on jump|>move coin to here",
            "on jump|>gain(coin)",
            "thing box in hall|>prize coin|>on push|>>gain(self.prize)",
            "on jump|>for each item of thing|>>move item to hall",
        ],
    );
}

#[test]
fn a_thing_inside_a_solid_one() {
    warns(
        "thing table in hall|>fixed|thing cup in table|>name \"cup\"|@",
        "5: `cup` is inside a thing that never shows what it holds",
        &[
            ">component",
            "on jump|>move cup to hall",
            "on jump|>for each x in table|>>move x to hall",
        ],
    );
}

#[test]
fn a_lock_with_no_key() {
    // Every build warns of this one, so the check does not.
    assert_eq!(hall("thing safe of container in hall|>openable|>lockable|>locked"), [""; 0]);
    warns(
        "thing safe of container in hall|>openable|>lockable|>locked|block f()|>now safe is not locked|@",
        "3: `safe` is locked and has no key, so it never opens",
        &["on sing|>f"],
    );
    warns(
        "thing safe of container in hall|>openable|>locked|@",
        "3: `safe` is locked and has no key, so it never opens",
        &["on sing|>now safe is open"],
    );
}

#[test]
fn a_key_behind_its_own_lock() {
    let vault = ">north gate|thing gate of door in hall, vault|>lockable|>locked|>unseal_with key|\
        room vault|>south gate|thing key in vault|>name \"key\"|@";
    warns(
        vault,
        "4: `gate` is locked, and its key `key` cannot be had",
        &["on sing|>move key to hall", "on sing|>teleport(vault)"],
    );
}

#[test]
fn a_hidden_topic_that_is_never_revealed() {
    let talk = "thing ann of character in hall|>topic gold \"gold\" hidden|>>reply \"Gone.\"|@|summon.conversations";
    warns(
        talk,
        "4: the hidden topic `gold` is never revealed",
        &[">topic mine \"the mine\"|>>reveal gold", "on sing|>reveal ann.gold"],
    );
}

#[test]
fn an_award_that_play_never_gets_to() {
    let unearned = "5: this award of 7 points cannot be earned";
    warns("block cheer()|>say \"Hooray.\"|>award 7|@", unearned, &["on sing|>cheer"]);
    warns("flag rung|on sing when rung|>award 7|@", unearned, &["on jump|>change rung to true"]);
    warns(
        "on sing|>if bell is rung|>>award 7|thing bell in hall|>rung false|@",
        unearned,
        &[">on push|>>now self is rung"],
    );
}

#[test]
fn a_scored_thing_that_never_pays() {
    let unpaid = "3: the points for `gem` cannot be earned";
    warns("thing gem in hall|>scored|>hidden|@", unpaid, &["on sing|>now gem is not hidden"]);
    warns("thing gem in hall|>scored|>fixed|@", unpaid, &["on sing|>gain(gem)"]);
    warns(
        "thing gem in hall|>scored|>on take|>>say \"Mine.\"|@",
        unpaid,
        &[">>continue", ">>gain(self)"],
    );
}

#[test]
fn darkness_with_pictures_and_none_for_the_dark() {
    let note = "it can get dark, and the picture band is then blank";
    warns(">arc_image 1|>lit false|@", &format!("1: {note}"), &["constant arc_image_dark = 2"]);
    warns(
        ">arc_image 1|on sing|>now hall is not lit|@",
        &format!("0: {note}"),
        &["constant arc_image_dark = 2"],
    );
    assert_eq!([hall(">arc_image 1"), hall(">lit false")].concat(), [""; 0]);
}

#[test]
fn zil_rooms_and_objects_that_nothing_names() {
    let source = "<DIRECTIONS UP>\n<ROOM HALL (DESC \"Hall\") @>\n<ROOM ATTIC (DESC \"Attic\")>\n\
        <OBJECT COIN (DESC \"coin\") %>\n<ROUTINE GO () <PRINTD ,HALL> <QUIT>>";
    let broken = advice("a.zil", &source.replace(['@', '%'], ""));
    assert_eq!(broken, ["3: nothing leads to the room `ATTIC`", "4: `COIN` is never placed"]);
    assert_eq!(
        advice("a.zil", &source.replace('@', "(UP TO ATTIC)").replace('%', "(IN HALL)")),
        [""; 0]
    );
}

#[test]
fn our_own_games_earn_no_advice() {
    let examples = std::fs::read_dir(ours("examples")).unwrap().map(|entry| entry.unwrap().path());
    let games = examples.filter(|path| path.is_dir()).map(|path| path.to_str().unwrap().to_owned());
    for game in games.chain([ours("compiler/tests/cases/saltmarsh.storyarc")]) {
        // ZIL has one note, with no line, that names its dialect.
        let note = if game.ends_with("stopped-clock") { ": note:" } else { "note:" };
        Desk::with(&[]).arcc(&["check", &game]).shows(0, &["no warnings"]).lacks(note);
    }
}

#[test]
fn warnings_have_a_place_and_fail_only_when_denied() {
    let desk =
        Desk::with(&[("party.storyarc", &format!("{PARTY}room attic\n    name \"Attic\"\n"))]);
    desk.arcc(&["check"])
        .shows(0, &["1 warning", "party.storyarc:16:6: warning: nothing leads to"]);
    desk.arcc(&["check", "--deny-warnings"]).shows(1, &[]);
    desk.arcc(&["party.storyarc"]).shows(0, &[]).lacks("attic");
}

#[test]
fn the_size_report_adds_up_to_the_story() {
    let desk = Desk::with(&[("party.storyarc", PARTY)]);
    desk.arcc(&["party.storyarc", "-o", "party.z5"]).shows(0, &[]);
    let total = format!("{} 100.0%  total", desk.path("party.z5").metadata().unwrap().len());
    desk.arcc(&["check", "--size"]).shows(0, &[&total, "Bytes by routine"]);
}

#[test]
fn an_award_that_waits_for_a_value_that_never_comes() {
    for waiting in [
        "on jump when n is 1|>award 5",
        "on jump when 2 < n|>award 5",
        "on jump|>if n is 0|>>say \"No.\"|>else|>>award 5",
        "on jump|>if n < 1|>>stop|>award 5",
    ] {
        let line = 4 + waiting.matches('|').count();
        warns(
            &format!("counter n|{waiting}|@"),
            &format!("{line}: this award of 5 points cannot be earned"),
            &["on sing|>n++", "on sing|>change n to 3"],
        );
    }
    warns(
        "flag shut = true|on jump when not shut|>award 5|@",
        "5: this award of 5 points cannot be earned",
        &["on sing|>change shut to false"],
    );
    assert_eq!(hall("counter n|block pay(n)|>if 1 < n|>>award 5|on jump|>pay(2)"), [""; 0]);
    assert_eq!(hall("counter n|on jump|>let n = 2|>if 1 < n|>>award 5"), [""; 0]);
}

#[test]
fn a_key_that_a_character_keeps() {
    warns(
        "thing tin of container in hall|>openable|>locked|>unseal_with key|\
         thing bob of character in hall|>name \"Bob\"|thing key in bob|>name \"key\"|@",
        "3: `tin` is locked, and its key `key` cannot be had",
        &["on kiss bob|>gain(key)", "on kiss bob|>move key to here"],
    );
}

#[test]
fn a_door_that_stays_hidden() {
    warns(
        ">up hatch|thing hatch of door in hall, attic|>hidden|room attic|>down hatch|@",
        "4: the door `hatch` is hidden, and nothing reveals it",
        &["on jump|>now hatch is not hidden", ">on sing|>>award 1|on jump|>now hatch is open"],
    );
}

#[test]
fn topics_that_nothing_offers() {
    warns(
        "thing bob of character in hall|>topic rain \"Rain\"|>>reply \"Wet.\"|@",
        "4: nothing offers topics to the player",
        &["summon.conversations", "summon.infocom_talking"],
    );
}

#[test]
fn sound_habits_earn_no_warning() {
    for source in [
        "room limbo|>name \"Limbo\"|thing ghost in limbo|>name \"ghost\"|on jump|>move ghost to here",
        "room bin|>name \"Bin\"|thing cup in hall|>name \"cup\"|on jump|>move cup to bin",
        "thing box of container in hall|>openable|>lockable|>locked|on unlock box|>continue",
        "game|>scoring|thing a in hall|>name \"ant\"|thing b in hall|>name \"bee\"|>on take a|>>stop",
    ] {
        assert_eq!(hall(source), [""; 0], "{source}");
    }
}

#[test]
fn a_local_does_not_stand_for_the_thing_that_it_hides() {
    let source = "thing gem|>name \"gem\"|thing lamp in hall|>name \"lamp\"|>on push@";
    let hidden = "|>>let gem = lamp|>>move gem to hall";
    assert_eq!(hall(&source.replace('@', hidden)), ["3: `gem` is never placed"]);
    assert_eq!(hall(&source.replace('@', "|>>move gem to hall")), [""; 0]);
}

#[test]
fn any_file_of_a_game_checks_that_game() {
    let main = "summon cave.storyarc\nsummon bell.granule\nroom hall\n    down cave\nthing gem\n    name \"gem\"\n";
    let desk = Desk::with(&[
        ("game.storyarc", main),
        ("cave.storyarc", "room cave\n    up hall\n"),
        ("bell.granule", "on sing\n    say hall\n"),
        ("spare.granule", ""),
    ]);
    for part in ["cave.storyarc", "./bell.granule", "game.storyarc"] {
        desk.arcc(&["check", part])
            .shows(0, &["game.storyarc: 1 warning", "`gem` is never placed"]);
    }
    desk.arcc(&["check", "spare.granule"])
        .shows(2, &["no story in or above its folder uses spare.granule"]);
}

#[test]
fn the_newer_ways_to_reach_a_thing_earn_no_warning() {
    let prize = |place: &str| format!("thing gem{place}|>name \"gem\"|>on examine|>>award 1");
    for source in [
        format!("room pit|>name \"Pit\"|>untouchable from hall|{}", prize(" in pit")),
        format!("thing monk of character in hall|>exposed|{}", prize(" in monk")),
        format!("summon.extendedverbs|thing straw in hall|>name \"straw\"|{}", prize(" in straw")),
        "verb \"pray\"|>invoke charm|thing charm|>name \"spell\"|>on invoke|>>award 1".to_owned(),
        "thing key in hall|>name \"key\"|thing box of container in hall|>lockable|>locked|>unseal_with block|>>return key".to_owned(),
        "thing book in hall|>name \"book\"|>topic owls \"owls\" words owls|>>say \"Wise.\"|summon.extendedverbs".to_owned(),
    ] {
        assert_eq!(hall(&source), [""; 0], "{source}");
    }
}
