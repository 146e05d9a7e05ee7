//! The built-ins and the globals that fill in `Settings`.

use arcc_zmachine::text::DEFAULT_ALPHABETS;
use arcc_zmachine::zscii::Charset;

use super::flags;
use crate::diagnostic::Diagnostic;
use crate::source::Span;
use crate::zil::Dialect;
use crate::zil::mdl::{ANY, Atom, Builtin, Eval, Mdl, Value, fail, subr};
use crate::zil::settings::{ObjectOrder, SearchBits};
use crate::zil::text::Style;

pub const BUILTINS: &[Builtin] = &[
    subr("VERSION", 1, 2, version),
    subr("ZSTART", 1, 1, |mdl, args, at| {
        let name = mdl.heap.name(mdl.heap.expect_atom(args[0])?).clone();
        mdl.definitions.settings.start = Some((name, at));
        Ok(args[0])
    }),
    subr("ORDER-OBJECTS?", 1, 1, |mdl, args, _| {
        mdl.definitions.settings.object_order = Some(one_of(mdl, args[0], &OBJECT_ORDERS)?);
        Ok(args[0])
    }),
    subr("ORDER-TREE?", 1, 1, |mdl, args, _| {
        mdl.definitions.settings.reversed_tree =
            one_of(mdl, args[0], &[("REVERSE-DEFINED", true)])?;
        Ok(args[0])
    }),
    subr("ZIP-OPTIONS", 0, ANY, |mdl, args, at| {
        for &option in args {
            mdl.definitions.settings.flags2 |= one_of(mdl, option, &ZIP_OPTIONS)?.0;
            flags::set(mdl, option, Value::truth(true, at))?;
        }
        Ok(Value::truth(true, at))
    }),
    subr("FILE-FLAGS", 0, ANY, file_flags),
    // The stack is always left clean, and a routine that nothing uses is dropped without remark.
    subr("ROUTINE-FLAGS", 0, ANY, |mdl, args, at| {
        let known = [("CLEAN-STACK?", ()), ("KEEP?", ()), ("UNUSED?", ())];
        args.iter().try_for_each(|&flag| one_of(mdl, flag, &known))?;
        Ok(Value::truth(true, at))
    }),
    // Globals past the machine's 240 always go to a table.
    subr("FUNNY-GLOBALS?", 0, 1, |_, _, at| Ok(Value::truth(true, at))),
    subr("LONG-WORDS?", 0, 1, |mdl, args, at| {
        mdl.definitions.settings.long_words = args.iter().all(|value| value.is_true());
        Ok(Value::truth(true, at))
    }),
    subr("WARN-AS-ERROR?", 1, 1, |mdl, args, _| {
        mdl.definitions.settings.warnings_are_errors = args[0].is_true();
        Ok(args[0])
    }),
    subr("SUPPRESS-WARNINGS?", 1, ANY, suppress_warnings),
    subr("CHRSET", 2, ANY, |mdl, args, at| {
        let mut letters = String::new();
        for &part in &args[1..] {
            match part.kind {
                Atom::STRING => letters += &mdl.heap.text(part)?,
                Atom::CHARACTER => letters.extend(part.as_char()),
                _ => {
                    letters.extend(Charset::default().to_char(mdl.heap.expect_number(part)? as u16))
                }
            }
        }
        let letters = mdl.definitions.settings.text.unescaped(&letters);
        set_alphabet(mdl, mdl.heap.expect_count(args[0])?, &letters, at)?;
        Ok(args[0])
    }),
    subr("LANGUAGE", 1, 3, language),
    subr("ADD-WORD NEW-ADD-WORD", 1, 4, |_, _, at| Err(new_parser("ADD-WORD", at).into())),
];

/// The globals that are read as settings, besides those of `ZIP_OPTIONS`.
const GLOBALS: &str = "COMPACT-SYNTAXES? COMPACT-VOCABULARY? CRLF-CHARACTER DO-FUNNY-RETURN? \
    DO-FUNNY-RETURNS? NEW-PARSER? NEW-SFLAGS NEW-VOC? PRESERVE-SPACES? SEARCH-ALL SEARCH-DO-TAKE \
    SEARCH-MANY SEARCH-MUST-HAVE SIBREAKS";

pub fn names<'a>() -> impl Iterator<Item = &'a str> {
    GLOBALS
        .split(' ')
        .chain(ZIP_OPTIONS.iter().flat_map(|(_, (_, globals))| globals.iter().copied()))
}

const OBJECT_ORDERS: [(&str, ObjectOrder); 4] = [
    ("DEFINED", ObjectOrder::Defined),
    ("ROOMS-FIRST", ObjectOrder::RoomsFirst),
    ("ROOMS-AND-LGS-FIRST", ObjectOrder::RoomsAndLocalGlobalsFirst),
    ("ROOMS-LAST", ObjectOrder::RoomsLast),
];

/// Each with its bit of Flags 2, and the globals by which Infocom's games ask for the same.
const ZIP_OPTIONS: [(&str, (u16, &[&str])); 7] = [
    ("DISPLAY", (0x08, &["DISPLAY-OPS?"])),
    ("UNDO", (0x10, &["USE-UNDO?"])),
    ("MOUSE", (0x20, &["USE-MOUSE?"])),
    ("COLOR", (0x40, &["USE-COLOR?"])),
    ("SOUND", (0x80, &["USE-SOUND?", "SOUND-EFFECTS?"])),
    ("MENU", (0x100, &["USE-MENUS?"])),
    ("BIG", (0, &[])),
];

const GERMAN_ALPHABETS: [&str; 3] =
    ["abcdefghiklmnoprstuwzäöü.,", "ABCDEFGHIKLMNOPRSTUWZjqvxy", "0123456789!?'-:()JÄÖÜß«»"];

fn one_of<T: Copy>(mdl: &Mdl, name: Value, choices: &[(&str, T)]) -> Eval<T> {
    let found = choices.iter().find(|(own, _)| mdl.heap.atom_name(name) == Some(own));
    found.map(|&(_, choice)| Ok(choice)).unwrap_or_else(|| {
        let names: Vec<_> = choices.iter().map(|(name, _)| format!("`{name}`")).collect();
        mdl.heap.mismatch(name, &names.join(" or "))
    })
}

pub fn version_number(mdl: &mut Mdl, value: Value) -> Eval<u8> {
    match &*mdl.heap.print(value, false, None)?.to_uppercase() {
        "ZIP" => Ok(3),
        "EZIP" => Ok(4),
        "XZIP" => Ok(5),
        "YZIP" => Ok(6),
        other => match other.parse() {
            Ok(number @ 1..=8) => Ok(number),
            _ => mdl.heap.mismatch(value, "a version: `ZIP`, `EZIP`, `XZIP`, `YZIP`, or 1 to 8"),
        },
    }
}

fn version(mdl: &mut Mdl, args: &[Value], at: Span) -> Eval {
    let number = version_number(mdl, args[0])?;
    let clock = args.get(1).map_or(Ok(false), |&option| one_of(mdl, option, &[("TIME", true)]))?;
    if clock && number != 3 {
        return fail(args[1].span, "only version 3 has a clock");
    }
    let settings = &mut mdl.definitions.settings;
    // A source that adapts may restate the version that it has been asked for.
    let differs = |&(other, _): &(u8, Span)| other != number && !settings.adapts_to_version;
    if let Some((other, first)) = settings.declared_version.filter(differs) {
        let fault = Diagnostic::error(at, format!("the version is already {other}"));
        return Err(fault.related(first, "it was set here").into());
    }
    (settings.declared_version, settings.clock) = (Some((number, at)), clock);
    Ok(args[0])
}

fn file_flags(mdl: &mut Mdl, args: &[Value], at: Span) -> Eval {
    let known = [
        "CLEAN-STACK?",
        "KEEP-ROUTINES?",
        "MDL-ZIL?",
        "SENTENCE-ENDS?",
        "UNUSED-ROUTINES?",
        "ZAP-TO-SOURCE-DIRECTORY?",
    ];
    mdl.file.mdl_zil = false;
    for &flag in args {
        match one_of(mdl, flag, &known.map(|name| (name, name)))? {
            "MDL-ZIL?" => mdl.file.mdl_zil = true,
            "SENTENCE-ENDS?" if mdl.definitions.settings.version() == 6 => {
                return Err(Diagnostic::error(flag.span, "`SENTENCE-ENDS?` is not supported")
                    .hint("without it, an ordinary space follows each sentence")
                    .into());
            }
            _ => {}
        }
    }
    Ok(Value::truth(true, at))
}

fn suppress_warnings(mdl: &mut Mdl, args: &[Value], at: Span) -> Eval {
    for &which in args {
        let name = mdl.heap.print(which, false, None)?.to_uppercase();
        let settings = &mut mdl.definitions.settings;
        match &*name {
            "ALL" => settings.hides_warnings = true,
            "NONE" => (settings.hides_warnings, settings.hides_scope_warnings) = (false, false),
            "ZIL0204" => settings.hides_scope_warnings = true,
            // ZILF's other numbers are for warnings of its own.
            _ if name.starts_with("ZIL") || name.starts_with("MDL") => {}
            _ => return mdl.heap.mismatch(which, "`ALL`, `NONE` or the code of a warning"),
        }
    }
    Ok(Value::truth(true, at))
}

fn language(mdl: &mut Mdl, args: &[Value], at: Span) -> Eval {
    let is_german = one_of(mdl, args[0], &[("DEFAULT", false), ("GERMAN", true)])?;
    let escape = match args.get(1) {
        Some(&mark) => mark.as_char().map_or_else(|| mdl.heap.mismatch(mark, "a character"), Ok)?,
        None => '%',
    };
    mdl.definitions.settings.text.german_escape = is_german.then_some(escape);
    if args.get(2).is_none_or(|changes_alphabets| changes_alphabets.is_true()) {
        mdl.definitions.settings.alphabets = None;
        for (row, letters) in GERMAN_ALPHABETS.into_iter().enumerate().filter(|_| is_german) {
            set_alphabet(mdl, row, letters, at)?;
        }
    }
    Ok(args[0])
}

/// The last alphabet starts with the escape and the new line, which cannot change.
fn set_alphabet(mdl: &mut Mdl, row: usize, letters: &str, at: Span) -> Eval<()> {
    let charset = Charset::default();
    let Some(codes) = letters.chars().map(|c| charset.to_zscii(c)).collect::<Option<Vec<_>>>()
    else {
        return fail(at, "an alphabet can only hold characters that have a standard ZSCII code");
    };
    let (alphabets, _) = mdl.definitions.settings.alphabets.get_or_insert((DEFAULT_ALPHABETS, at));
    let Some(alphabet) = alphabets.get_mut(row) else {
        return fail(at, "the alphabets are 0, 1 and 2");
    };
    let places = &mut alphabet[if row == 2 { 2 } else { 0 }..];
    let (room, count) = (places.len(), codes.len());
    if count > room {
        return fail(at, format!("alphabet {row} has room for {room} characters, not {count}"));
    }
    places[room - count..].copy_from_slice(&codes);
    Ok(())
}

fn new_parser(name: &str, at: Span) -> Diagnostic {
    Diagnostic::error(at, format!("`{name}` is not supported"))
        .hint("it asks for the tables of the parser of Arthur, Shogun and Zork Zero")
}

/// Refuses at once a setting that would make all that follows fail.
pub fn check(mdl: &Mdl, name: Value, value: Value) -> Eval<()> {
    match mdl.heap.atom_name(name) {
        Some(setting @ "NEW-PARSER?") if value.is_true() => {
            Err(new_parser(setting, name.span).into())
        }
        _ => Ok(()),
    }
}

fn is_set(mdl: &Mdl, name: &str) -> bool {
    mdl.global_named(name).is_some_and(Value::is_true)
}

/// How strings are printed, by the settings so far.
pub fn text_style(mdl: &Mdl) -> Eval<Style> {
    let line_end = match mdl.global_named("CRLF-CHARACTER") {
        Some(mark) => mark.as_char().map_or_else(|| mdl.heap.mismatch(mark, "a character"), Ok)?,
        None => Style::default().line_end,
    };
    let keeps_spaces = is_set(mdl, "PRESERVE-SPACES?");
    Ok(Style { line_end, keeps_spaces, ..mdl.definitions.settings.text })
}

/// Reads the settings that are globals, once the whole program has been evaluated.
pub fn finish(mdl: &mut Mdl) -> Eval<()> {
    let mut settings = mdl.definitions.settings.clone();
    settings.text = text_style(mdl)?;
    settings.separators = match mdl.global_named("SIBREAKS") {
        Some(value) => mdl.heap.text(value)?,
        None => ".,\"".into(),
    };
    settings.compact_syntaxes = is_set(mdl, "COMPACT-SYNTAXES?");
    settings.compact_vocabulary = is_set(mdl, "COMPACT-VOCABULARY?");
    let own_search_bits = mdl.global_named("NEW-SFLAGS").filter(|value| value.is_true());
    settings.search_bits = own_search_bits.map(|pairs| search_bits(mdl, pairs)).transpose()?;
    for (_, (bit, globals)) in ZIP_OPTIONS {
        settings.flags2 |= if globals.iter().any(|name| is_set(mdl, name)) { bit } else { 0 };
    }
    // Infocom's first games of version 4 do not state it, but their exits are words.
    let exit_bytes =
        mdl.heap.atoms.find("UEXIT", Atom::INITIAL).and_then(|name| mdl.definitions.value_of(name));
    if let Some(bytes) = exit_bytes.filter(|bytes| bytes.kind == Atom::FIX) {
        let version = if mdl.heap.expect_number(bytes)? == 2 { 4 } else { 3 };
        if version == 4 && settings.declared_version.is_none() {
            settings.early_mark.get_or_insert("the exits of version 4 and no `VERSION`");
        }
        settings.declared_version.get_or_insert((version, bytes.span));
    }
    if settings.early_mark.is_some() && mdl.guesses_dialect {
        settings.dialect = Dialect::Early;
    }
    settings.valueless_nouns =
        is_set(mdl, "NEW-VOC?") || (settings.version() > 3 && !settings.is_zilf());
    let stated = mdl.global_named("DO-FUNNY-RETURN?").or(mdl.global_named("DO-FUNNY-RETURNS?"));
    let usual = settings.is_zilf().then_some(settings.version() >= 5);
    settings.returns_from_routine = stated.map(Value::is_true).or(usual);
    mdl.definitions.settings = settings;
    Ok(())
}

/// `NEW-SFLAGS` has pairs of a name and its bits. Bits written `(+ 16)` add to the default.
fn search_bits(mdl: &mut Mdl, pairs: Value) -> Eval<SearchBits> {
    let byte = |mdl: &Mdl, value| {
        u8::try_from(mdl.heap.expect_number(value)?).or_else(|_| mdl.heap.mismatch(value, "a byte"))
    };
    let mut options = Vec::new();
    for pair in mdl.heap.items(pairs)?.chunks(2) {
        let &[name, bits] = pair else {
            return mdl.heap.mismatch(pairs, "pairs of a name and a number in `NEW-SFLAGS`");
        };
        let adds = bits.kind == Atom::LIST;
        let bits = match adds.then(|| mdl.heap.items(bits)).transpose()?.as_deref() {
            None => bits,
            Some(&[plus, added]) if mdl.heap.atom_name(plus) == Some("+") => added,
            Some(_) => return mdl.heap.mismatch(bits, "a number, or one that is added: `(+ 16)`"),
        };
        options.push((mdl.heap.print(name, false, None)?.to_uppercase(), byte(mdl, bits)?, adds));
    }
    let constant = |name| mdl.global_named(name).map(|value| byte(mdl, value)).transpose();
    for (option, name) in
        [("HAVE", "SEARCH-MUST-HAVE"), ("TAKE", "SEARCH-DO-TAKE"), ("MANY", "SEARCH-MANY")]
    {
        options.extend(constant(name)?.map(|bits| (option.into(), bits, true)));
    }
    // With no `SEARCH-ALL`, a plain `OBJECT` has no bits, as in Infocom's usual tables.
    Ok(SearchBits { options, default: constant("SEARCH-ALL")?.unwrap_or(0) })
}
