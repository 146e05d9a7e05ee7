//! A program as Arcturus source.

use super::{CAPACITY, GLOBALS, LISTS, MATRIX, OBJECTS, Object, PLAYER, Statement, TEXTS, Value};

pub fn story(blocks: &[Vec<Statement>]) -> String {
    let mut source = format!(
        r#"summon.matrix
matrix queue capacity {CAPACITY}
global g0 = ""
global g1 = "v1"
flag found
counter step
player.name "me"
room lab
    name "lab"
    desc "v2"
    counts list {CAPACITY}
    notes list {CAPACITY}
room attic
    name "attic"
block tagged(x)
    return "<${{x}}>"
block same(x)
    return x
block shift(x, y)
    move x to y
block describe(x, text)
    change x.desc to text
block churn()
    for i from 1 to 30
        let junk = "${{i}}."
        for k from 1 to 7
            change junk to "${{junk}}${{junk}}"
block desc_of(x)
    if x.desc is nothing
        return "none"
    return x.desc
on jump
    step++
    switch step
"#
    );
    for index in 0..blocks.len() {
        source += &format!("        case {}\n            part{index}\n", index + 1);
    }
    source +=
        "    show \"${g0}|${g1}|\"\n    for each x of thing\n        show \"${parent_of(x)},\"\n";
    source += "    say \".\"\n";
    for name in &OBJECTS[PLAYER + 1..] {
        source += &format!("thing {name} in lab\n    name \"{name}\"\n");
    }
    for (index, block) in blocks.iter().enumerate() {
        source += &format!("block part{index}()\n");
        for local in &TEXTS[GLOBALS..] {
            source += &format!("    let {local} = \"v\"\n");
        }
        source += &body(block, 0, "    ");
    }
    source
}

fn object(object: &Object) -> String {
    match *object {
        Object::Named(index) => OBJECTS[index].to_owned(),
        Object::Loop(depth) => format!("x{depth}"),
    }
}

fn value(it: &Value) -> String {
    let piece = |piece: &Value| match piece {
        Value::Literal(text) => (*text).to_owned(),
        other => format!("${{{}}}", value(other)),
    };
    match it {
        Value::Number(number) => number.to_string(),
        Value::Loop(depth) => format!("x{depth}"),
        Value::Literal(text) => format!("\"{text}\""),
        Value::Variable(index) => TEXTS[*index].to_owned(),
        Value::Desc(owner) => format!("desc_of({})", object(owner)),
        Value::Name(owner) => object(owner),
        Value::Indefinite(owner) => format!("a {}", object(owner)),
        Value::Tagged(inner) => format!("tagged({})", value(inner)),
        Value::Built(pieces) => format!("\"{}\"", pieces.iter().map(piece).collect::<String>()),
    }
}

fn body(statements: &[Statement], depth: usize, indent: &str) -> String {
    let deeper = format!("{indent}    ");
    let nested = |statements: &[Statement], depth| {
        format!("\n{}", body(statements, depth, &deeper).trim_end())
    };
    let line = |statement: &Statement| match statement {
        Statement::Say(text) => format!("show {}\n{indent}show \";\"", value(text)),
        Statement::Set(index, text) => format!("change {} to {}", TEXTS[*index], value(text)),
        Statement::Rename(it, text) => format!("change {}.name to {}", object(it), value(text)),
        Statement::Describe(it, text) => format!("describe({}, {})", object(it), value(text)),
        Statement::SetFlag(number) => {
            format!(
                "change found to same({} - 1)\n{indent}show \"${{found is true}};\"",
                value(number)
            )
        }
        Statement::IfSame(a, b, then) => {
            format!("if {} is {}{}", value(a), value(b), nested(then, depth))
        }
        Statement::Switch(subject, cases) => {
            let case = |(index, text)| {
                format!("\n{deeper}case \"{text}\"\n{deeper}    show \"case{index};\"")
            };
            format!(
                "switch {}{}",
                value(subject),
                cases.iter().enumerate().map(case).collect::<String>()
            )
        }
        Statement::Add(MATRIX, item) => format!("append {} to queue", value(item)),
        Statement::Add(list, item) => format!("add {} to {}", value(item), LISTS[*list]),
        Statement::Remove { list, value: item, swapping } => {
            let manner = if *swapping { " swapping" } else { "" };
            format!("remove {} from {}{manner}", value(item), LISTS[*list])
        }
        Statement::Insert(item, at) => format!("insert {} into queue at {at}", value(item)),
        Statement::Clear => "clear queue".to_owned(),
        Statement::Move { object: it, place, in_block } => {
            let (it, place) = (object(it), place.as_ref().map_or("nothing".to_owned(), object));
            if *in_block {
                format!("shift({it}, {place})")
            } else {
                format!("move {it} to {place}")
            }
        }
        Statement::Gain(it) => format!("gain({})", object(it)),
        Statement::ForIn(holder, inner) => {
            format!("for each x{depth} in {}{}", object(holder), nested(inner, depth + 1))
        }
        Statement::ForItems(list, inner) => {
            format!("for each x{depth} in {}{}", LISTS[*list], nested(inner, depth + 1))
        }
        Statement::Count(last, inner) => {
            format!("for x{depth} from 1 to {last}{}", nested(inner, depth + 1))
        }
        Statement::Churn => "churn".to_owned(),
        Statement::Break => "break".to_owned(),
        Statement::Stop => "stop".to_owned(),
    };
    statements.iter().map(|statement| format!("{indent}{}\n", line(statement))).collect()
}
