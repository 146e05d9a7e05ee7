use serde_json::{Value, json};

use crate::editor::{Editor, file, uri};

const MAIN: &str = "game.storyarc";
const PART: &str = "cellar.storyarc";

const STORY: &str = "summon cellar.storyarc
counter pushes
room hall
    name \"Hall\"
    down cellar
thing lamp in hall
    name \"lamp\"
    words lamp, light
    // The lamp is heavy.
    on push
        pushes++
        say \"The lamp: ${the lamp}.\"
        gain(lamp)
";

const CELLAR: &str = "room cellar
    name \"Cellar\"
    up hall
    on jump
        let height = 2
        move lamp to here
        say height
";

fn game() -> Editor {
    let mut editor = Editor::with(&[(MAIN, STORY), (PART, CELLAR)]);
    editor.open(PART);
    editor
}

fn ask(editor: &mut Editor, method: &str, name: &str, after: &str) -> Value {
    editor.ask(method, name, editor.after(name, after), "").unwrap()
}

fn messages(editor: &mut Editor, name: &str) -> Vec<String> {
    let all = editor.diagnostics(name).into_iter();
    all.map(|each| each["message"].as_str().unwrap().lines().next().unwrap().to_owned()).collect()
}

#[test]
fn a_chapter_is_checked_as_a_part_of_its_game() {
    let mut editor = game();
    assert_eq!(messages(&mut editor, PART), [""; 0]);
    editor.write(PART, &CELLAR.replace("room cellar", "room vault"));
    assert_eq!(
        messages(&mut editor, MAIN),
        ["`cellar` is not declared; this should be a room or a door"]
    );
    editor.write(PART, &format!("{CELLAR}thing gem\n    name \"gem\"\n"));
    assert_eq!(messages(&mut editor, MAIN), [""; 0]);
    assert_eq!(messages(&mut editor, PART), ["`gem` is never placed"]);
    editor.notify("textDocument/didClose", json!({ "textDocument": { "uri": uri(PART) } }));
    assert_eq!(messages(&mut editor, PART), [""; 0]);
}

#[test]
fn a_file_joins_a_game_when_an_unsaved_line_summons_it() {
    let mut editor =
        Editor::with(&[(MAIN, &STORY.replace("summon cellar.storyarc", "")), (PART, CELLAR)]);
    editor.open(PART);
    assert_eq!(messages(&mut editor, PART).len(), 2);
    editor.write(MAIN, STORY);
    assert_eq!(messages(&mut editor, PART), [""; 0]);
}

#[test]
fn a_granule_that_nothing_summons_needs_no_room() {
    let mut editor = Editor::with(&[("bell.granule", "block ring()\n    say chime\n")]);
    editor.open("bell.granule");
    assert_eq!(messages(&mut editor, "bell.granule"), ["`chime` is not declared"]);
}

#[test]
fn did_you_mean_is_a_quick_fix_even_below_a_broken_line() {
    let mut editor = game();
    let broken = CELLAR.replace("= 2", "= 2 +");
    editor.write(PART, &broken.replace("move lamp", "move lmap"));
    assert_eq!(messages(&mut editor, PART).len(), 2);
    let fixes = ask(&mut editor, "codeAction", PART, "move lm");
    editor.apply(&fixes[0]["edit"]);
    assert_eq!(editor.texts[PART], broken);
}

#[test]
fn a_definition_may_be_in_another_file_or_in_cosmos() {
    let mut editor = game();
    let found = ask(&mut editor, "definition", PART, "move la");
    assert_eq!(found["uri"], uri(MAIN));
    assert_eq!(found["range"]["start"], json!({ "line": 5, "character": 6 }));
    let found = ask(&mut editor, "definition", MAIN, "gai");
    let name = found["uri"].as_str().unwrap().strip_prefix("file:///cosmos/").unwrap();
    let prelude = arcc_cosmos::PRELUDES.iter().find(|prelude| prelude.name == name).unwrap();
    let line = prelude.text.lines().nth(found["range"]["start"]["line"].as_u64().unwrap() as usize);
    assert!(line.unwrap().starts_with("block gain("), "{line:?}");
}

#[test]
fn references_are_found_in_every_file() {
    let found = ask(&mut game(), "references", MAIN, "thing la");
    let place = |it: &Value| {
        format!("{}:{}", file(it["uri"].as_str().unwrap()), it["range"]["start"]["line"])
    };
    let places: Vec<_> = found.as_array().unwrap().iter().map(place).collect();
    assert_eq!(
        places,
        ["game.storyarc:5", "game.storyarc:11", "game.storyarc:12", "cellar.storyarc:5"]
    );
}

#[test]
fn a_rename_leaves_prose_and_vocabulary_alone() {
    let mut editor = game();
    let edit = editor.ask("rename", PART, editor.after(PART, "move la"), "lantern").unwrap();
    editor.apply(&edit);
    let renamed = ["thing lamp", "${the lamp}", "gain(lamp)"]
        .iter()
        .fold(STORY.to_owned(), |text, old| text.replace(old, &old.replace("lamp", "lantern")));
    assert_eq!(editor.texts[MAIN], renamed);
    assert_eq!(editor.texts[PART], CELLAR.replace("lamp", "lantern"));
}

#[test]
fn a_rename_that_would_change_the_story_is_refused() {
    let mut editor = game();
    let refusal = |editor: &mut Editor, at, name| {
        editor.ask("rename", PART, editor.after(PART, at), name).unwrap_err()
    };
    assert!(refusal(&mut editor, "move la", "hall").contains("declared twice"));
    assert!(refusal(&mut editor, "let he", "lamp").contains("change its meaning"));
    assert!(refusal(&mut editor, "let he", "while").contains("reserved word"));
    assert!(refusal(&mut editor, "let he", "two words").contains("letters, digits"));
    assert!(refusal(&mut editor, "on ju", "hop").contains("a name of the library"));
    editor.write(PART, &format!("{CELLAR}        move lamp\n"));
    assert!(refusal(&mut editor, "move la", "lantern").contains("on a line with an error"));
}

#[test]
fn completion_knows_the_place() {
    let mut editor = game();
    for (line, offered, withheld) in [
        ("    north |", "hall", "lamp"),
        ("    north ha|", "hall", "lamp"),
        ("    on |", "examine", "hall"),
        ("    on after take, |", "drop", "lamp"),
        ("    on take |", "lamp", "drop"),
        ("    de|", "desc", "lamp"),
        ("        say lamp.|", "desc", "lamp"),
        ("        say \"So ${|", "height", "desc"),
        ("        say \"So ${the la|}.\"", "lamp", "take"),
        ("        now lamp is |", "lit", "desc"),
        ("        if lamp is |", "container", "desc"),
        ("        perform(\"|\")", "take", "lamp"),
        ("        |", "teleport", "pay_break"),
        ("on sing\n    say |", "pushes", "height"),
        ("thing box of |", "container", "hall"),
        ("thing box in |", "cellar", "pushes"),
        ("summon.|", "takeall", "hall"),
        ("ro|", "room", "hall"),
    ] {
        editor.write(PART, &format!("{CELLAR}{line}\n"));
        let (row, column) = editor.after(PART, "|");
        editor.write(PART, &format!("{CELLAR}{}\n", line.replace('|', "")));
        let items = editor.ask("completion", PART, (row, column - 1), "").unwrap();
        let has = |label| items.as_array().unwrap().iter().any(|item| item["label"] == label);
        assert!(has(offered) && !has(withheld), "{line}: {items}");
    }
    assert_eq!(ask(&mut editor, "completion", MAIN, "\"The la"), json!([]));
    assert_eq!(ask(&mut editor, "completion", MAIN, "// The la"), json!([]));
}

#[test]
fn hover_tells_what_a_name_is() {
    let mut editor = game();
    for (name, at, pieces) in [
        (
            PART,
            "move la",
            &["thing lamp in hall", "Kind: thing", "Place: hall", "Handlers: on push"][..],
        ),
        (PART, "say he", &["local height", "Holds a number"]),
        (PART, "on ju", &["action jump", "Verbs: jump"]),
        (MAIN, "gai", &["block gain(", "| `gain(obj)` | Gives it to the player |"]),
    ] {
        let hover = ask(&mut editor, "hover", name, at);
        let text = hover["contents"]["value"].as_str().unwrap();
        assert!(pieces.iter().all(|piece| text.contains(piece)), "{text}");
    }
}

#[test]
fn the_outline_has_each_object_with_its_handlers() {
    let outline = ask(&mut game(), "documentSymbol", MAIN, "");
    let names: Vec<_> = outline.as_array().unwrap().iter().map(|each| &each["name"]).collect();
    assert_eq!(names, ["pushes", "hall", "lamp"]);
    assert_eq!(outline[2]["children"][0]["name"], "on push");
    assert_eq!(outline[2]["range"]["end"]["line"], 12);
}

/// Each token's range and type.
pub fn tokens(reply: &Value) -> Vec<(Value, u64)> {
    let numbers = reply["data"].as_array().unwrap().iter().map(|number| number.as_u64().unwrap());
    let (mut line, mut column) = (0, 0);
    let token = |it: &[u64]| {
        (line, column) = (line + it[0], if it[0] == 0 { column + it[1] } else { it[1] });
        let at = |character| json!({ "line": line, "character": character });
        (json!({ "start": at(column), "end": at(column + it[2]) }), it[3])
    };
    numbers.collect::<Vec<_>>().chunks(5).map(token).collect()
}

#[test]
fn semantic_tokens_tell_a_name_from_the_same_word_in_prose() {
    let mut editor = game();
    let tokens = tokens(&ask(&mut editor, "semanticTokens/full", MAIN, ""));
    let spelt = tokens.iter().map(|(range, ty)| (&STORY[editor.bytes(MAIN, range)], *ty));
    let lamps: Vec<_> = spelt.filter(|(text, _)| text.contains("lamp")).collect();
    let (string, comment, thing) = (1, 3, 6);
    let expected = [
        ("lamp", thing),
        ("\"lamp\"", string),
        ("lamp", string),
        ("// The lamp is heavy.", comment),
        ("\"The lamp: ${", string),
        ("lamp", thing),
        ("lamp", thing),
    ];
    assert_eq!(lamps, expected);
}

#[test]
fn a_request_that_makes_no_sense_gets_an_error() {
    let mut editor = game();
    editor.notify("textDocument/didChange", json!(7));
    assert!(editor.request("textDocument/hover", json!({ "position": "here" })).is_err());
    assert_eq!(editor.ask("hover", "absent.storyarc", (0, 0), ""), Ok(Value::Null));
    assert_eq!(editor.ask("hover", PART, (900, 900), ""), Ok(Value::Null));
}

#[test]
fn zil_has_diagnostics_definitions_and_an_outline() {
    let main =
        "<INSERT-FILE \"bell\">\n<GLOBAL RINGS 0>\n<ROUTINE GO () <TELL \"ring\"> <ring> <QUIT>>\n";
    let part = "<ROUTINE RING () <SETG RINGS <+ ,RINGS 1>>>\n";
    let mut editor = Editor::with(&[("game.zil", main), ("bell.zil", part)]);
    editor.open("bell.zil");
    assert_eq!(messages(&mut editor, "bell.zil"), [""; 0]);
    assert_eq!(ask(&mut editor, "definition", "game.zil", "<ri")["uri"], uri("bell.zil"));
    assert_eq!(ask(&mut editor, "definition", "game.zil", "\"ri"), Value::Null);
    assert_eq!(ask(&mut editor, "definition", "bell.zil", ",RI")["range"]["start"]["line"], 1);
    assert_eq!(ask(&mut editor, "documentSymbol", "bell.zil", "")[0]["name"], "RING");
    editor.write("bell.zil", &part.replace(",RINGS", ",RIGNS"));
    assert!(messages(&mut editor, "bell.zil")[0].contains("RIGNS"));
}
