//! No run of commands gets round a guard, or acts on a thing that was not named.

use arcc_zmachine::{End, Session};
use fastrand::Rng;

use crate::story;

/// The idol, the crown, the key and the cake refuse TAKE, the ring refuses REMOVE, and the cage
/// locks for good. Each action reports its objects, and each turn any broken promise.
const WORLD: &str = r#"
summon.takeall
summon.plurals
summon.extendedverbs
kind guarded of thing
    on take
        change refused to 1
        say "[guarded]"
room hall
    name "Hall"
    north yard
room yard
    name "Yard"
    south hall
thing idol of guarded in hall
    name "gold idol"
    plural treasures
thing crown of guarded in table
    name "gold crown"
    plural treasures
    wearable
thing key of guarded in hall
    name "iron key"
thing cake of guarded in table
    name "red cake"
    edible
thing ring in player
    name "red ring"
    wearable
    worn
    edible
    on take_off
        change refused to 1
        say "[guarded]"
thing pin in hall
    name "iron pin"
thing sack of container in player
    name "red sack"
thing table of supporter in hall
    name "blue table"
    fixed
thing chest of container in hall
    name "iron chest"
    fixed
    openable
    lockable
    locked
    unseal_with key
thing cage of container in yard
    name "gold cage"
    fixed
    openable
    open
    clear
    lockable
    on after close
        if player within cage
            now cage is locked
thing stool of supporter in cage
    name "blue stool"
    fixed
thing bob of character in hall
    name "blue clerk"
on each_turn
    if idol is not in hall or key is not in hall or crown is not in table or cake is not in table
        say "[broken: a guarded thing has moved]"
    if ring is not worn or ring is not in player or chest is not locked
        say "[broken: the ring or the chest]"
    if cage is locked
        say "[caged]"
        if not player within cage or here is not yard
            say "[broken: out of the cage]"
    say "[acted: ${noun}/${second}]"
"#;

const THINGS: &str = "gold idol;gold crown;iron key;red cake;red ring;iron pin;red sack;\
    blue table;iron chest;gold cage;blue stool;blue clerk";
const GROUPS: &str = "it;them;all;treasures;me;idol and crown;all but pin;any treasures";
const COMMANDS: &str = "put X in X;put X on X;insert X into X;drop X in X;drop X;take X;get X from X;\
    wear X;put on X;take off X;eat X;give X to X;throw X at X;empty X;search X;push X north;\
    unlock X;unlock X with X;open X;open X with X;lock X;close X;enter X;sit on X;climb X;\
    jump on X;get out of X;exit;out;stand;n;s;n;enter cage;close cage;g;undo";

/// One or two words, which often do not fit one thing.
fn phrase(rng: &mut Rng, things: &[&'static str]) -> String {
    let mut word = |at| rng.choice(things).unwrap().split(' ').nth(at).unwrap();
    let (adjective, noun) = (word(0), word(1));
    match rng.u8(..4) {
        0 => noun.to_owned(),
        1 => format!("{adjective} {noun}"),
        2 => (*rng.choice(things).unwrap()).to_owned(),
        _ => (*rng.choice(&GROUPS.split(';').collect::<Vec<_>>()).unwrap()).to_owned(),
    }
}

#[test]
fn random_commands_get_round_no_guard() {
    let story = story(WORLD);
    let things: Vec<_> = THINGS.split(';').collect();
    let commands: Vec<_> = COMMANDS.split(';').collect();
    let is_name = |typed: &str| !GROUPS.split(';').any(|group| group == typed);
    let (mut guarded, mut caged, mut named) = (0, 0, 0);
    for seed in 0..40 {
        let (rng, mut typed) = (&mut Rng::with_seed(seed), Vec::new());
        let mut session = Session::new(&story, arcc_workbench::walk::options());
        session.run();
        for _ in 0..300 {
            let command = rng.choice(&commands).unwrap();
            let phrases: Vec<_> = command.matches('X').map(|_| phrase(rng, &things)).collect();
            typed.push(
                phrases.iter().fold(command.to_string(), |line, it| line.replacen('X', it, 1)),
            );
            let reply = session.send(typed.last().unwrap());
            let text = reply.text();
            assert!(
                matches!(reply.end, End::Line) && !text.contains("[broken"),
                "{text} {typed:?}"
            );
            guarded += text.matches("[guarded]").count();
            caged += text.matches("[caged]").count();
            let acted = text.split_once("[acted: ").and_then(|(_, rest)| rest.split_once('/'));
            if let (Some((object, _)), Some(first)) =
                (acted, phrases.first().filter(|it| is_name(it)))
            {
                let fits = first.split(' ').all(|word| object.contains(word));
                assert!(fits || object == "nothing", "{text} {typed:?}");
                named += 1;
            }
        }
    }
    assert!(guarded > 100 && caged > 100 && named > 1000, "{guarded} {caged} {named}");
}
