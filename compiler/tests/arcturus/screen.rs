//! What only a screen shows: the status line, the quote box, the menu, breaks, colours, pictures.

use arcc_zmachine::machine::Gallery;
use arcc_zmachine::output::{Colour, Output};
use arcc_zmachine::screen::Cell;
use arcc_zmachine::{Options, Session};

use crate::{LAB, story};

fn start(source: &str, options: Options) -> Session {
    let options = Options { strict: true, ..options };
    let mut session = Session::new(&story(&format!("{source}{LAB}")), options).with_screen();
    session.run();
    session
}

fn at_width(source: &str, columns: u8) -> Session {
    start(source, Options { columns, ..Options::default() })
}

fn lines(session: &Session) -> Vec<String> {
    session.screen().unwrap().lines()
}

fn row(session: &Session, containing: &str) -> Vec<Cell> {
    let index = lines(session).iter().position(|line| line.contains(containing));
    session.screen().unwrap().view(None, 0).rows[index.expect(containing)].clone()
}

const SCORED: &str = "summon.statusline\ngame\n    title \"Tide\"\nroom hall\n    name \"Great Hall\"\n    \
    north lab\nthing sofa of supporter in hall\n    name \"sofa\"\n    fixed\non jump\n    award 12\n";

#[test]
fn the_status_line_follows_room_seat_score_and_moves() {
    let mut session = at_width(SCORED, 40);
    assert_eq!(lines(&session)[..2], [" Great Hall                   Sc:0 Mv:0", "Tide"]);
    assert!(row(&session, "Sc:").iter().all(|cell| cell.style.reverse));
    assert_eq!(lines(&session).iter().filter(|line| line.contains("Great Hall")).count(), 2);
    for (line, bar) in [
        ("z", " Great Hall                   Sc:0 Mv:1"),
        ("enter sofa", " Great Hall (on the sofa)     Sc:0 Mv:2"),
        ("jump", " Great Hall (on the sofa)    Sc:12 Mv:3"),
        ("n.z.z.z.z.z", " Lab                         Sc:12 Mv:9"),
        ("z", " Lab                        Sc:12 Mv:10"),
        ("z", " Lab                        Sc:12 Mv:11"),
        ("undo", " Lab                        Sc:12 Mv:10"),
        ("undo", " Lab                         Sc:12 Mv:9"),
    ] {
        session.send(line);
        assert_eq!(lines(&session)[0], bar, "after {line}");
    }
}

#[test]
fn a_score_that_grows_shorter_leaves_nothing_of_the_old_one() {
    let rules = "on sing\n    change score to score - 9\n";
    let mut session = at_width(&format!("{SCORED}{rules}"), 40);
    for (line, figures) in [
        ("jump", "Sc:12 Mv:1"),
        ("sing", "Sc:3 Mv:2"),
        ("sing.sing", "Sc:-15 Mv:4"),
        ("z.z.z.z.z.z.z", "Sc:-15 Mv:11"),
    ] {
        session.send(line);
        assert_eq!(lines(&session)[0], format!(" Great Hall{figures:>28}"), "after {line}");
    }
}

#[test]
fn the_status_line_labels_what_fits() {
    assert!(lines(&at_width(SCORED, 54))[0].ends_with("  Score: 0   Moves: 0"));
    let bar = &lines(&at_width("summon.statusline\n", 40))[0];
    assert_eq!(bar, " Lab                           Moves: 0");
}

#[test]
fn the_status_line_names_no_dark_room_and_is_blank_after_clear_screen_until_the_prompt() {
    let source = "summon.statusline\non jump\n    now lab is not lit\non sing\n    clear_screen\n    \
        say \"La.\"\n    read_key\n";
    let mut session = at_width(source, 40);
    session.send("jump");
    assert_eq!(lines(&session)[0], " Darkness                      Moves: 1");
    session.send("sing");
    assert_eq!(lines(&session)[..2], ["", "La."]);
    session.send("");
    assert_eq!(lines(&session)[..2], [" Darkness                      Moves: 2", "La."]);
}

#[test]
fn only_the_name_of_a_room_is_bold() {
    let mut session = at_width(SCORED, 40);
    session.send("sit on sofa then look");
    let view = session.screen().unwrap().view(None, 0);
    let heading = lines(&session).iter().position(|line| line == "Great Hall (on the sofa)");
    let bold = view.rows[heading.unwrap()].iter().map(|cell| cell.style.bold);
    assert!(bold.eq((0..40).map(|at| at < "Great Hall".len())));
}

#[test]
fn the_banner_fits_40_columns_without_wrapping() {
    let source = "game\n    title \"Tide\"\n    author \"Ada Marsh\"\n    serial \"260101\"\n";
    let banner = ["Tide", "An Interactive Fiction", "by Ada Marsh", "Release 1 / Serial 260101"];
    assert_eq!(lines(&at_width(source, 40))[..4], banner);
}

#[test]
fn a_quote_is_a_centred_box_that_a_key_clears() {
    let source = "summon.quotes\nsummon.statusline\ngame\n    title \"Tide\"\n    banner false\non start\n    \
        quote(1, 10)\n    quote_line\n    show(\"Mind, tide\")\n    quote_done\n    print_banner\n";
    let mut session = at_width(source, 40);
    let view = session.screen().unwrap().view(None, 0);
    let reversed =
        |row: &Vec<Cell>| (0..40).filter(|&at| row[at].style.reverse).collect::<Vec<_>>();
    let sides: Vec<_> = (14..26).collect();
    assert_eq!(
        view.rows[..5].iter().map(reversed).collect::<Vec<_>>(),
        [vec![], sides.clone(), sides.clone(), sides, vec![]]
    );
    assert_eq!(lines(&session)[2], format!("{:15}Mind, tide", ""));
    session.send("");
    assert!(lines(&session)[0].starts_with(" Lab") && lines(&session)[1] == "Tide");
}

#[test]
fn the_menu_sits_under_the_status_line_and_shrinks() {
    let source = "summon.conversations\nsummon.statusline\nthing ann of character in lab\n    name \"Ann\"\n    \
        named\n    topic a \"tea\"\n        reply \"Yes.\"\n    topic b \"toast\"\n        reply \"No.\"\n";
    let mut session = at_width(source, 40);
    session.send("talk to ann");
    let rule = "-".repeat(40);
    let help = "Press a number, or 0 to stop.";
    assert_eq!(lines(&session)[1..6], ["Talk to Ann about:", " 1. tea", " 2. toast", help, &rule]);
    session.send("1");
    assert_eq!(lines(&session)[1..6], ["Talk to Ann about:", " 1. toast", help, &rule, ""]);
    assert!(lines(&session)[6..].contains(&"Ann: \"Yes.\"".to_owned()));
    session.send("q");
    assert_eq!(session.screen().unwrap().lower_top(), 1);
    assert!(lines(&session)[0].starts_with(" Lab") && !lines(&session).contains(&rule));
}

#[test]
fn a_topic_that_ends_the_story_takes_the_menu_down() {
    let source = "summon.conversations\nthing ann of character in lab\n    name \"Ann\"\n    \
        topic a \"tea\"\n        finish \"Poison.\"\n";
    let mut session = at_width(source, 40);
    session.send("talk to ann");
    session.send("1");
    assert_eq!(session.screen().unwrap().lower_top(), 0);
    assert!(!lines(&session).contains(&" 1. tea".to_owned()));
}

#[test]
fn the_status_line_is_repainted_after_a_story_draws_on_it() {
    let source = "summon.statusline\non jump\n    set_window(1)\n    show(\"Smudge\")\n    \
        set_window(0)\n";
    let mut session = at_width(source, 40);
    session.send("jump");
    assert_eq!(lines(&session)[0], " Lab                           Moves: 1");
}

#[test]
fn every_language_ends_the_status_line_in_the_last_column_but_one() {
    for (language, wait, narrow, wide) in [
        ("german", "warte", "Pkt:0 Zug:1", "Punkte: 0   Züge: 1"),
        ("spanish", "espera", "Pts:0 Tur:1", "Puntos: 0   Turnos: 1"),
    ] {
        for (width, right) in [(40, narrow), (80, wide)] {
            let source = format!("summon.language \"{language}\"\n{SCORED}");
            let mut session = at_width(&source, width);
            session.send(wait);
            let room = usize::from(width) - 12;
            assert_eq!(lines(&session)[0], format!(" Great Hall{right:>room$}"));
        }
    }
}

#[test]
fn breaks_never_pile_up_and_the_upper_window_leaves_them_alone() {
    let source = "on jump\n    say.par \"a\"\n    par\n    par.say.par \"b\"\n    split_window(1)\n    \
        set_window(1)\n    show(\"top\")\n    set_window(0)\n    say \"c\"\n    par\n\
        on sing\n    stop\non each_turn\n    stop\n";
    let mut session = at_width(source, 80);
    assert_eq!(lines(&session)[0], "Untitled");
    assert_eq!(session.send("jump").text(), "a\n\nb\n\nc\n\n>");
    assert_eq!(session.send("wait, sing, look").text(), "Time passes.\n\nLab\n\n>");
}

const COLOURED: &str = "summon.statusline\non start\n    zcolor.font white\n    zcolor.background blue\n    \
    zcolor.statusline cyan\n    zcolor.input green\n    say.yellow \"Warm.\"\n    say \"Plain.\"\n";

#[test]
fn colours_return_to_the_base_and_need_support() {
    let mut session = at_width(COLOURED, 80);
    session.send("wait");
    let colours = |text: &str, at: usize| {
        let style = row(&session, text)[at].style;
        (style.foreground, style.background)
    };
    assert_eq!(colours("Warm.", 0), (Colour::Yellow, Colour::Blue));
    assert_eq!(colours("Plain.", 0), (Colour::White, Colour::Blue));
    assert_eq!(colours("Moves", 0).0, Colour::Cyan);
    assert_eq!(
        (colours(">wait", 1).0, colours("Time passes", 0).0),
        (Colour::Green, Colour::White)
    );

    let plain = start(COLOURED, Options { colours: false, ..Options::default() });
    assert_eq!(row(&plain, "Warm.")[0].style, Default::default());
}

#[test]
fn the_band_follows_room_light_and_undo_behind_its_guard() {
    let source = "constant arc_mode = 12\nconstant arc_image_dark = 40000\nroom hall\n    name \"Hall\"\n    \
        arc_image 8\n    north lab\non jump\n    change hall.arc_image to 9\non sing\n    now hall is not lit\n";
    let drawn = |output: Vec<Output>| -> Vec<u16> {
        let pictures = output.into_iter().filter_map(|event| match event {
            Output::Image { id, mode: 12 } => Some(id),
            _ => None,
        });
        pictures.collect()
    };
    let mut session =
        start(source, Options { pictures: Some(Gallery::new(|_| true)), ..Options::default() });
    assert_eq!(session.screen().unwrap().view(None, 0).band.map(|band| band.picture), Some(8));
    for (line, pictures) in
        [("look", &[][..]), ("jump", &[9]), ("undo", &[0, 8]), ("sing", &[40000]), ("n", &[0])]
    {
        assert_eq!(drawn(session.send(line).output), pictures, "after {line}");
    }
    assert_eq!(drawn(at_width(source, 80).send("jump").output), []);
}

#[test]
fn a_style_ends_with_its_text_and_combines_with_a_colour() {
    let source = "on jump\n    show.italic \"ab\"\n    show \"cd\"\n    say.red.bold \"ef\"\n";
    let mut session = start(source, Options::default());
    session.send("jump");
    let styles: Vec<_> =
        row(&session, "abcdef")[..6].iter().map(|it| (it.style.italic, it.style.bold)).collect();
    assert_eq!([styles[1], styles[2], styles[4]], [(true, false), (false, false), (false, true)]);
}

#[test]
fn a_catalog_is_shown_in_a_box_that_fits_its_longest_line() {
    let source = "summon.quotes\ncatalog verse\n    \"Time\"\n    \"and tide\"\non jump\n    \
        change entry(verse, 1) to \"Wind, time\"\n    quote_catalog(verse)\n";
    let mut session = at_width(source, 40);
    session.send("jump");
    for line in ["Wind, time", "and tide"] {
        assert_eq!(row(&session, line).iter().filter(|cell| cell.style.reverse).count(), 12);
    }
}

#[test]
fn a_restless_thing_out_of_scope_does_not_swallow_the_status_line() {
    let source = "summon.statusline\ngame\n    start lab\nroom attic\n    name \"Attic\"\n\
        thing ghost in attic\n    restless\n    on each_turn\n        say \"Boo.\"\n        \
        split_window(1)\n        set_window(1)\n        show \"Bar\"\n        set_window(0)\n        \
        say \"Hoo.\"\n        teleport(attic)\n";
    let mut session = at_width(source, 40);
    session.send("z");
    let text = lines(&session)[1..].join(" ");
    assert!(text.contains("Boo. Hoo.") && !text.contains("Bar"), "{text}");
}
