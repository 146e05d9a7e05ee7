//! No command puts a thing inside itself or loses it from the world.

use arcc_zmachine::{End, Session};
use fastrand::Rng;

use crate::story;

/// After each turn, climbs from every thing and reports any that does not reach a room.
const WORLD: &str = r#"
summon.takeall
summon.plurals
summon.extendedverbs
summon.debug
room hall
    name "Hall"
    words hall
    north gate
room yard
    name "Yard"
    south gate
thing gate of door in hall, yard
    name "gate"
thing bench of supporter in hall, yard
    name "bench"
    fixed
thing box of container in hall
    name "box"
    enterable
    plural holders
    openable
thing jar of container in box
    name "jar"
    enterable
    plural holders
    openable
    clear
thing tray of supporter in hall
    name "tray"
    enterable
thing drawer of container in tray
    name "drawer"
    enterable
    component
thing hat of container in player
    name "hat"
    enterable
    wearable
thing pie of container in yard
    name "pie"
    enterable
    edible
thing crust of supporter in pie
    name "crust"
    enterable
    component
thing bob of character in yard
    name "Bob"
on each_turn
    for each item of thing
        let top = item
        let steps = 0
        while top is not nothing and top is not room and steps < 20
            change top to parent_of(top)
            change steps to steps + 1
        if top is not room and item is not pie and item is not crust
            say "[lost ${item}]"
    say "[checked]"
"#;

const NOUNS: &str = "hall gate bench box jar tray drawer hat pie crust bob me it them holders all";
const COMMANDS: &str = "put X in X;put X on X;put X in X;insert X in X;drop X in X;drop X;take X;\
    take X from X;wear X;enter X;enter X;get out of X;exit;open X;open X;close X;eat X;fetch X;\
    warp X;n;s;g;undo";

#[test]
fn every_thing_stays_in_some_room() {
    let story = story(WORLD);
    let nouns: Vec<_> = NOUNS.split(' ').collect();
    let commands: Vec<_> = COMMANDS.split(';').collect();
    let mut checks = 0;
    for seed in 0..40 {
        let (rng, mut typed) = (&mut Rng::with_seed(seed), Vec::new());
        let mut session = Session::new(&story, arcc_workbench::walk::options());
        session.run();
        for _ in 0..400 {
            let words = rng.choice(&commands).unwrap().split(' ');
            let words =
                words.map(|word| if word == "X" { rng.choice(&nouns).unwrap() } else { word });
            typed.push(words.collect::<Vec<_>>().join(" "));
            let reply = session.send(typed.last().unwrap());
            let text = reply.text();
            assert!(matches!(reply.end, End::Line) && !text.contains("[lost"), "{text} {typed:?}");
            checks += text.matches("[checked]").count();
        }
    }
    assert!(checks > 5000, "only {checks} commands took a turn");
}
