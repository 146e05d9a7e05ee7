//! `COND`, the logical operations, blocks and loops.

use super::{FALSE, Lowering, TRUE, Use};
use crate::ir::{BlockId, Terminator, Test, Value, Var};
use crate::zil::tree::{Kind, Name, Node};
use crate::zil::world::Checked;

/// A routine or block, as `RETURN` and `AGAIN` see it.
#[derive(Clone)]
pub struct Activation {
    name: Option<Name>,
    /// Whether a `RETURN` or `AGAIN` that names no activation means this one.
    catches: bool,
    /// Whether it can end without a `<RETURN VALUE>`.
    ends_otherwise: bool,
    start: BlockId,
    exit: BlockId,
    usage: Use,
}

impl Activation {
    /// Where it starts, and where it ends.
    pub fn blocks(&self) -> (BlockId, BlockId) {
        (self.start, self.exit)
    }
}

pub fn cond(this: &mut Lowering, clauses: &[Node], usage: Use) -> Checked<()> {
    let done = this.builder.block();
    let mut catch_all = None;
    for clause in clauses {
        let (test, body) = match &clause.kind {
            // What `%<COND ...>` leaves when it has no clause to add.
            Kind::False => continue,
            Kind::List(parts) if !parts.is_empty() => (&parts[0], &parts[1..]),
            _ => return Err(clause.expected("a clause: `(TEST ACTION...)`")),
        };
        if let Some(span) = catch_all.take().filter(|_| clause.place.expansion.is_none()) {
            let fault = test.place.warning("this clause is never tried");
            this.world.report(fault.related(span, "this one is always true, so it belongs last"));
        }
        catch_all = matches!(test.keyword(), "T" | "ELSE").then_some(test.place.span);
        let next = this.builder.block();
        if body.is_empty() {
            this.deliver_if_true(test, usage, next);
        } else {
            this.go_on_if(test, next);
            this.sequence(body, usage);
        }
        this.builder.jump(done);
        this.builder.enter(next);
    }
    this.deliver(FALSE, usage);
    this.builder.fall_into(done);
    Ok(())
}

pub fn and(this: &mut Lowering, args: &[Node], usage: Use) -> Checked<()> {
    let (failed, done) = (this.builder.block(), this.builder.block());
    let (front, last) = args.split_at(args.len().saturating_sub(1));
    for node in front {
        this.go_on_if(node, failed);
    }
    this.sequence(last, usage);
    this.builder.jump(done);
    this.builder.enter(failed);
    this.deliver(FALSE, usage);
    this.builder.fall_into(done);
    Ok(())
}

pub fn or(this: &mut Lowering, args: &[Node], usage: Use) -> Checked<()> {
    let Some((last, front)) = args.split_last() else {
        this.deliver(FALSE, usage);
        return Ok(());
    };
    let done = this.builder.block();
    for node in front {
        let next = this.builder.block();
        this.deliver_if_true(node, usage, next);
        this.builder.jump(done);
        this.builder.enter(next);
    }
    this.lower(last, usage);
    this.builder.fall_into(done);
    Ok(())
}

pub fn not(this: &mut Lowering, args: &[Node], usage: Use) -> Checked<()> {
    this.decide(usage, |this, then, otherwise| {
        this.lower(&args[0], Use::Branch { then: otherwise, otherwise: then });
    });
    Ok(())
}

/// `<RETURN VALUE .ACTIVATION>`, where both are optional. Infocom's compilers disagree on a value
/// that the innermost block has no use for. It leaves the routine, as Zork I needs, unless it is
/// the only end of a loop, as in Enchanter. ZILF goes by `DO-FUNNY-RETURN?`.
pub fn leave(this: &mut Lowering, args: &[Node]) -> Checked<Value> {
    let mut target = this.activation(args.get(1))?;
    if let [value] = args {
        let is_unused = matches!(target.usage, Use::Discard);
        let stated = this.world.tree.settings.returns_from_routine;
        if stated.unwrap_or(is_unused && target.ends_otherwise) {
            target = this.activations[0].clone();
        } else if is_unused && value.keyword() != "T" {
            let fault = value.place.warning("this ends the loop, and nothing uses its value");
            this.world.report(fault.hint("to leave the routine, name it: `<RETURN VALUE .NAME>`"));
        }
    }
    let Activation { usage, exit, .. } = target;
    this.sequence(&args[..args.len().min(1)], usage);
    this.end(Terminator::Jump(exit))
}

/// Whether `nodes` hold a `RETURN` with no value or with an activation, outside any inner block.
fn has_plain_return(nodes: &[Node]) -> bool {
    nodes.iter().any(|node| match &node.kind {
        Kind::Form(parts) if parts[0].keyword() == "RETURN" => parts.len() != 2,
        Kind::Form(parts) if catches(&parts[0]) => false,
        Kind::Form(parts) | Kind::List(parts) => has_plain_return(parts),
        _ => false,
    })
}

fn catches(head: &Node) -> bool {
    matches!(head.keyword(), "PROG" | "REPEAT" | "DO" | "MAP-CONTENTS" | "MAP-DIRECTIONS")
}

pub fn has_again(nodes: &[Node]) -> bool {
    nodes.iter().any(|node| match &node.kind {
        Kind::Form(parts) if parts[0].keyword() == "AGAIN" => true,
        Kind::Form(parts) | Kind::List(parts) => has_again(parts),
        _ => false,
    })
}

pub fn again(this: &mut Lowering, args: &[Node]) -> Checked<Value> {
    let start = this.activation(args.first())?.start;
    this.end(Terminator::Jump(start))
}

impl Lowering<'_, '_> {
    /// Goes on in the current block if `test` is true.
    fn go_on_if(&mut self, test: &Node, otherwise: BlockId) {
        let then = self.builder.block();
        self.lower(test, Use::Branch { then, otherwise });
        self.builder.enter(then);
    }

    fn deliver_if_true(&mut self, node: &Node, usage: Use, otherwise: BlockId) {
        if matches!(usage, Use::Discard | Use::Branch { .. }) || self.is_test(node) {
            self.go_on_if(node, otherwise);
            return self.deliver(TRUE, usage);
        }
        let (value, then) = (self.value(node), self.builder.block());
        self.builder.branch(Test::Equal, &[value, FALSE], otherwise, then);
        self.builder.enter(then);
        self.deliver(value, usage);
    }

    /// `repeated` is the body of a loop.
    pub(super) fn open_activation(
        &mut self,
        name: Option<Name>,
        catches: bool,
        repeated: Option<&[Node]>,
        usage: Use,
    ) -> Activation {
        let (start, exit) = (self.builder.block(), self.builder.block());
        self.builder.fall_into(start);
        let ends_otherwise = repeated.is_none_or(has_plain_return);
        let activation = Activation { name, catches, ends_otherwise, start, exit, usage };
        self.activations.push(activation.clone());
        activation
    }

    fn activation(&self, named: Option<&Node>) -> Checked<Activation> {
        let mut open = self.activations.iter().rev();
        let Some(node) = named else {
            // The routine's own is always open, and catches.
            return Ok(open.find(|open| open.catches).unwrap_or(&self.activations[0]).clone());
        };
        let found = match &node.kind {
            Kind::Local(name) | Kind::Name(name) => {
                open.find(|open| open.name.as_ref() == Some(name))
            }
            _ => None,
        };
        found.cloned().ok_or_else(|| node.expected("the name of an enclosing block or routine"))
    }

    /// `PROG`, `REPEAT` and `BIND`: an optional name, the bindings and the body.
    pub(super) fn block(
        &mut self,
        args: &[Node],
        catches: bool,
        repeats: bool,
        usage: Use,
    ) -> Checked<()> {
        let name = args[0].name().filter(|_| args.len() > 1);
        let (bindings, body) =
            (&args[usize::from(name.is_some())], &args[1 + usize::from(name.is_some())..]);
        let Kind::List(bindings) = &bindings.kind else {
            return Err(bindings.expected("a list of variables, such as `()`"));
        };
        let outer = self.locals.len();
        for binding in bindings {
            let result = self.bind(binding);
            self.world.check(result);
        }
        let Activation { start, exit, .. } =
            self.open_activation(name.cloned(), catches, repeats.then_some(body), usage);
        self.sequence(body, if repeats { Use::Discard } else { usage });
        self.builder.jump(if repeats { start } else { exit });
        self.builder.enter(exit);
        self.activations.pop();
        self.locals.truncate(outer);
        Ok(())
    }

    fn bind(&mut self, binding: &Node) -> Checked<()> {
        let (name, value) = match &binding.kind {
            Kind::Text(marker) if marker.eq_ignore_ascii_case("AUX") => return Ok(()),
            Kind::List(pair) if pair.len() == 2 => (&pair[0], Some(&pair[1])),
            _ => (binding, None),
        };
        let name = name.expect_name("`NAME` or `(NAME VALUE)`")?;
        let id = self.builder.routine.locals.push(crate::ir::Const::Int(0));
        match value {
            Some(value) => self.lower(value, Use::Store(Var::Local(id))),
            None => self.builder.assign(Var::Local(id), FALSE),
        }
        self.locals.push((name.clone(), id));
        Ok(())
    }
}
