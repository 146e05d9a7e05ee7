use super::Desk;

#[test]
fn a_new_game_is_sound_and_its_walk_wins_it() {
    let desk = Desk::with(&[]);
    desk.arcc(&["new", "dark-cave"]).shows(0, &["dark-cave.storyarc", "arcc run"]);
    desk.arcc(&["check", "dark-cave"]).shows(0, &["no warnings"]).lacks("note");
    desk.arcc(&["test", "dark-cave", "--coverage"])
        .shows(0, &["2 of 2 awards", "1 passed, 0 failed"]);
    desk.typing(&["run", "dark-cave"], "east\n").shows(0, &["Dark Cave", "Beans", "Shed"]);
}

#[test]
fn each_game_gets_its_own_uuid_and_any_name_gives_a_title() {
    let desk = Desk::with(&[]);
    let uuids = ["één ${x} v1.2", "世界"].map(|name| {
        desk.arcc(&["new", name]).shows(0, &[]);
        desk.arcc(&["test", name]).shows(0, &["1 passed"]);
        let source = desk.read(&format!("{name}/{name}.storyarc"));
        source.lines().find(|line| line.contains("UUID")).unwrap().to_owned()
    });
    assert_ne!(uuids[0], uuids[1]);
}

#[test]
fn nothing_that_exists_is_touched() {
    let desk = Desk::with(&[]);
    std::fs::create_dir(desk.path("cave")).unwrap();
    desk.write("cave/cave.walk", "mine");
    desk.arcc(&["new", "cave"]).shows(2, &["cave.walk exists already"]);
    assert_eq!(desk.read("cave/cave.walk"), "mine");
    assert!(!desk.path("cave/cave.storyarc").exists());
}

#[test]
fn a_new_zil_game_is_sound_and_its_walk_wins_it() {
    let desk = Desk::with(&[]);
    desk.arcc(&["new", "één-cave", "--zil"]).shows(0, &["één-cave.zil", "arcc run"]);
    desk.arcc(&["check", "één-cave"]).shows(0, &["no warnings"]);
    desk.arcc(&["test", "één-cave"]).shows(0, &["1 passed, 0 failed"]);
    desk.typing(&["run", "één-cave"], "east\n").shows(0, &["Één Cave", "Beans", "Shed"]);
    desk.arcc(&["new", "verbs.zil"]).shows(2, &["choose another name"]);
}
