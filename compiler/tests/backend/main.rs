//! The optimiser and the back end, driven with IR and checked by running the story.

mod ceilings;
mod differential;
mod evaluate;
mod figures;
mod games;
mod generate;
mod layout;
mod limits;
mod passes;
mod text;

use arcc_compiler::ir::*;
use arcc_compiler::source::Sources;
use arcc_compiler::zcode::{Assembled, assemble};
use arcc_zmachine::{Options, Story, play};

fn build(program: &Program) -> Assembled {
    assemble(program, &Sources::default()).unwrap_or_else(|error| panic!("{}", error.message))
}

fn refusal(program: &Program) -> String {
    assemble(program, &Sources::default()).map(drop).unwrap_err().message
}

/// All that the story prints, in an interpreter that forgives nothing.
fn output(program: &Program, lines: &[&str]) -> String {
    let story = Story::load(&build(program).story).unwrap();
    let replies = play(&story, Options { strict: true, ..Options::default() }, lines);
    replies.map_or_else(|error| error.to_string(), |replies| replies.concat())
}

/// A program whose entry routine is what `body` writes.
fn program(version: u8, body: impl FnOnce(&mut Program, &mut Builder)) -> Program {
    let mut program =
        Program { header: Header { version, ..Header::default() }, ..Program::default() };
    program.entry = routine(&mut program, "main", 0, body).as_const().map(|entry| match entry {
        Const::Routine(id) => id,
        _ => unreachable!(),
    });
    program
}

fn routine(
    program: &mut Program,
    name: &str,
    params: u32,
    body: impl FnOnce(&mut Program, &mut Builder),
) -> Value {
    let mut code = Builder::new(Routine { name: name.into(), params, ..Routine::default() });
    body(program, &mut code);
    code.ret(Value::int(0));
    Const::Routine(program.routines.push(code.finish())).into()
}

fn string(program: &mut Program, text: &str) -> Value {
    Const::String(program.strings.push(Text { text: text.into(), room: None })).into()
}

fn say(program: &mut Program, code: &mut Builder, text: &str) {
    code.run(Op::Print, &[string(program, text)]);
}

fn table(program: &mut Program, data: Vec<Datum>, access: Access) -> Value {
    Const::Table(program.tables.push(Table { name: "table".into(), data, access }), 0).into()
}

fn when(code: &mut Builder, test: Test, args: &[Value], body: impl FnOnce(&mut Builder)) {
    let (then, done) = (code.block(), code.block());
    code.branch(test, args, then, done);
    code.enter(then);
    body(code);
    code.fall_into(done);
}

/// Letters that hardly compress.
fn noise(seed: u64, length: usize) -> String {
    let mut rng = fastrand::Rng::with_seed(seed);
    (0..length).map(|_| rng.lowercase()).collect()
}
