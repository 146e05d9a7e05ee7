//! What a beginner, or someone who knows another language, probably meant.

/// The place of a syntax error. A string is spelt `"`, a number `0` and the end of the line ``.
pub struct Stumble<'s> {
    /// The first word of the line.
    pub opener: &'s str,
    pub before: &'s str,
    pub found: &'s str,
    /// No space lies between `before` and `found`.
    pub touches: bool,
}

const ARTICLES: &str = "code has no articles: leave out `the` or `a`";
const INTERPOLATE: &str = "put a value inside the string: \"You have ${coins} coins.\"";

pub fn syntax(Stumble { opener, before, found, touches }: Stumble) -> Option<&'static str> {
    let is_word = |text: &str| text.starts_with(char::is_alphabetic);
    let tests = matches!(opener, "if" | "else" | "while");
    Some(match (opener, before, found) {
        ("change", _, "=") => "write `change x to ...`",
        ("let", ..) if matches!(found, "" | "to" | "be") => "write `let x = ...`",
        ("global" | "constant" | "flag" | "counter", ..) if matches!(found, "" | "\"" | "0") => {
            "the first value follows `=`, as in `global best = 0`"
        }
        ("title" | "author" | "headline" | "start" | "release", _, "=" | ":") => {
            "the value follows the word directly"
        }
        (_, _, "==" | "=") => "compare with `is`, and set with `change x to ...`",
        (_, _, "!=" | "~" | "isn" | "isnt") | (_, "<", ">") => "write `is not`",
        (_, _, "&&" | "&") => "write `and`",
        (_, _, "||" | "|") => "write `or`",
        (_, _, "!") if !touches => "write `not`",
        (_, _, "%") => "write `mod`",
        (_, _, ":" | "then") => "a body needs no colon or `then`: just indent it on the next line",
        (_, _, ";") => "a line needs no semicolon",
        (_, _, "{" | "}") => "a body needs no braces: just indent it",
        (_, _, "#" | "/*" | "--") => "a comment starts with //",
        (_, _, "'" | "`") => "a string is written in double quotes",
        (_, _, "[") => {
            "a list is declared as `name list 4`, filled by `add` and read by `for each`"
        }
        (_, "\"", _) if touches && is_word(found) => "write a quote inside a string as \\\"",
        (_, "the" | "a" | "an", _)
            if is_word(found) && !matches!(opener, "say" | "name" | "desc") =>
        {
            ARTICLES
        }

        ("room" | "thing" | "kind", _, "\"") => {
            "the declaration takes a name for the code; the printed one goes under it, as `name \"...\"`"
        }
        ("room", _, "in") => "rooms are joined by exits, such as `north hall`",
        ("thing", _, "on" | "at" | "inside") => "write `in`, also for a supporter",
        ("thing", _, "of") => "the kind comes first: `thing box of container in hall`",
        ("thing" | "room" | "kind", _, "is" | "extends" | "(") => "name the kind with `of`",
        ("thing" | "room" | "kind" | "block", ..) if is_word(found) && is_word(before) => {
            "a name is one word; join its parts with `_`"
        }
        ("on", _, ",") => "commas join actions; join objects with `or`",
        ("on", _, "\"") => "a pattern names objects; for a bare scenery word, write `grains`",
        ("for", "for", _) | ("for", _, "from") => {
            "write `for each x in holder`, `for each x of kind` or `for i from 1 to 5`"
        }
        ("default", ..) => "write `else`",
        ("after" | "every", ..) => "a timer runs a block: `after 3 turns do NAME`",
        ("topic", ..) => {
            "write `topic NAME \"label\"`, then any of `words`, `when`, `once`, `hidden` and `idle`"
        }
        ("award", ..) => "write `award 5`, or `award 5 for POOL`; the points are a plain number",
        ("start", _, "\"") => "a name is written without quotes",
        ("now", _, "and" | ",") => "`now` sets one property on each line",
        ("remove", _, "") => "to take a thing out of play, write `move x to nothing`",
        ("move", _, "in" | "into" | "on" | "onto") => "write `move x to y`",
        ("now", _, "holds" | "has" | "in") => "write `move x to y`, or `gain(x)` for the player",
        ("now", ..) if matches!(found, "" | "\"" | "0") => {
            "write `now x is lit` for a boolean property, and `change x to ...` for the rest"
        }
        (_, "is" | "not", "on") => {
            "write `x in y` for a thing on a supporter; for a switch, use `lit`"
        }
        (_, _, "has" | "carries" | "contains") => {
            "write `player holds x`, or `x is lit` for a property"
        }
        (_, _, "wears") => "write `x is worn`",
        (_, "is", "<" | ">" | "<=" | ">=") | (_, _, "than") => {
            "write `a > b` or `a < b`, with no `is`"
        }
        (_, _, "<" | ">" | "<=" | ">=") if tests => "join two tests with `and`",
        (_, _, "not") => "write `is not` or `is not in`",
        (_, _, "if" | "when" | "unless") => "put the `if` on a line of its own, above",
        ("else", "else", _) if found != "say" => "write `else if` before a condition",
        ("case", ..) | (_, _, "say" | "change" | "now" | "move" | "stop" | "return")
            if is_word(found) =>
        {
            "a body starts on the next line, indented"
        }
        ("say" | "you" | "reply" | "show", _, ",") | ("say" | "you" | "reply", "\"", _) => {
            INTERPOLATE
        }
        ("say", "say", "") => "for a blank line, write `say.par \"...\"` on the line before it",
        ("say" | "name" | "desc" | "you" | "reply", ..) if is_word(before) => {
            "text is written in double quotes"
        }
        ("north" | "south" | "east" | "west" | "up" | "down", _, "to" | "is") => {
            "an exit is a direction and a room, such as `north hall`"
        }
        ("examine" | "touch" | "smell" | "listen" | "take", ..) => {
            "a grain is written `examine \"wall\" or \"walls\" say \"...\"`"
        }
        (_, _, ",") if !tests => "a property has one value; a list is declared as `name list 4`",
        _ => return None,
    })
}

/// For a word that starts a line at the top level.
pub fn declaration(word: &str) -> Option<String> {
    Some(match word {
        "def" | "fn" | "function" | "routine" => "write `block name(...)`".to_owned(),
        "import" | "include" => "write `summon`".to_owned(),
        "object" | "Object" | "item" => "write `thing`".to_owned(),
        "class" => "write `kind`".to_owned(),
        "let" | "var" => "at the top level, write `global`, `flag` or `counter`".to_owned(),
        "container" | "supporter" | "door" | "character" => format!("write `thing NAME of {word}`"),
        "person" | "npc" => "write `thing NAME of character`".to_owned(),
        "title" | "author" | "headline" | "start" | "release" | "serial" | "scoring" => {
            "indent it under a line `game`".to_owned()
        }
        "say" | "if" | "change" | "move" | "now" => {
            "a statement belongs in a handler, such as `on start`, or in a block".to_owned()
        }
        _ => return None,
    })
}

/// For a reserved word that starts a line in an object's body.
pub fn member(word: &str) -> Option<&'static str> {
    Some(match word {
        "thing" | "room" | "kind" | "verb" | "block" | "global" | "constant" => {
            "a declaration is not indented; a thing names its place, as in `thing cup in hall`"
        }
        "say" | "if" | "change" | "move" | "now" | "let" | "finish" | "stop" | "continue" => {
            "a statement belongs in a handler, such as `on examine`, or in `desc block`"
        }
        "not" => "clear a property with `false`, as in `lit false`",
        "is" => "name the property alone, as in `fixed`",
        "after" => "write `on after ACTION`",
        "every" => "write `on each_turn`",
        "of" => "the kind goes on the first line: `thing NAME of KIND`",
        _ => return None,
    })
}

/// For a word that starts a line among statements.
pub fn statement(word: &str) -> Option<&'static str> {
    Some(match word {
        "elif" | "elsif" | "elseif" => "write `else if`",
        "unless" => "write `if not`",
        "print" | "echo" | "puts" => "write `say`",
        "set" => "write `change x to ...`",
        "var" | "local" => "write `let x = ...`",
        "give" => "write `now x is ...` to set a property, or `gain(x)` to give the player a thing",
        "goto" | "go" => "write `teleport(room)`",
        "take" | "drop" | "open" | "close" | "examine" | "try" => "write `perform(\"take\", x)`",
        "increase" | "decrease" | "increment" | "score" => {
            "write `change n to n + 1`, or `award 5`"
        }
        "end" | "win" | "lose" | "die" => "write `finish \"...\"`",
        "call" | "run" => "a block is called by its name alone",
        _ => return None,
    })
}

/// For a name in an expression that nothing declares.
pub fn name(word: &str) -> Option<&'static str> {
    Some(match word {
        "break" => "`break` belongs in a loop; to leave a block or a handler, write `stop`",
        "original" => "`original` belongs in a block that replaces another",
        "null" | "nil" | "None" | "none" => "write `nothing`",
        "True" | "False" => "`true` and `false` are lower case",
        "this" => "write `self`",
        "end" | "endif" | "done" => "a body ends where its indent does",
        "location" | "current_room" => "write `here`",
        "pass" | "rtrue" => "write `stop`",
        "rfalse" => "write `continue`",
        "print" => "write `say`",
        "carried" | "held" => "write `player holds x`",
        "empty" | "len" | "length" => "`calculate(x)` is the length of a list or a table",
        "off" => "there is no built-in on or off: use `lit`, or a property of your own",
        "closed" | "shut" | "unlocked" | "dark" | "unlit" => return property(word),
        _ => return None,
    })
}

/// For a property that is not a standard one.
pub fn property(word: &str) -> Option<&'static str> {
    Some(match word {
        "description" | "text" => "the description is `desc`",
        "totalweight" => "add the line `summon.carryweight`",
        "initial" => "the first appearance is `intro`",
        "nouns" | "adjectives" | "aliases" | "synonym" => "the vocabulary is `words a, b`",
        "closed" | "shut" => "a thing is closed when it is not `open`",
        "unlocked" => "a thing is unlocked when it is not `locked`",
        "dark" | "unlit" => "a dark room is declared `lit false`, and tested with `is not lit`",
        "light" => "light is `lit`",
        "static" | "immovable" => "a thing that cannot be taken is `fixed`",
        "takeable" | "portable" => "a thing can be taken unless it is `fixed`",
        "transparent" => "a see-through container is `clear`",
        "proper" => "a thing that takes no article is `named`",
        "key" | "with_key" => "a lock's key is `unseal_with`",
        "location" | "parent" => {
            "a thing is placed by `thing NAME in PLACE`, and found by `parent_of(x)`"
        }
        "container" | "supporter" | "door" | "character" => {
            "this is a kind: write `thing NAME of KIND`"
        }
        "n" | "s" | "e" | "w" | "ne" | "nw" | "se" | "sw" | "u" | "d" | "n_to" | "s_to"
        | "e_to" | "w_to" => "an exit has its full name, such as `north hall`",
        _ => return None,
    })
}

/// For the first two words of a handler's header, which are the player's and not an action's.
pub fn handler(action: &str, next: &str) -> Option<&'static str> {
    Some(match (action, next) {
        ("turn" | "switch", "on") => "write `on switch_on`",
        ("turn" | "switch", "off") => "write `on switch_off`",
        ("take", "off") => "write `on take_off`",
        ("pick", "up") => "write `on take`",
        ("look", "at") => "write `on examine`",
        ("each" | "every", "turn") => "write `on each_turn`",
        ("before" | "instead", _) => {
            "write `on ACTION`, and end it with `continue` to let the action go on"
        }
        ("north" | "south" | "east" | "west" | "up" | "down", _) => "write `on go north`",
        _ => return None,
    })
}
