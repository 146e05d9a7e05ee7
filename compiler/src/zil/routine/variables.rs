//! Reading and assigning variables.

use arcc_zmachine::header::at;

use super::{FALSE, Lowering, Use, operations};
use crate::diagnostic::Diagnostic;
use crate::ids::Id;
use crate::ir::{Const, LocalId, Op, Test, Value, Var};
use crate::zil::tree::{Kind, Node};
use crate::zil::world::{Checked, Symbol};

enum Target {
    Named(Var),
    /// The global whose number is this value.
    Numbered(Value),
}

impl Lowering<'_, '_> {
    pub(super) fn local(&self, name: &str) -> Option<LocalId> {
        self.locals.iter().rev().find(|(own, _)| **own == *name).map(|&(_, id)| id)
    }

    fn undefined(&self, name: &str, node: &Node, is_head: bool) -> Diagnostic {
        let locals = self.locals.iter().map(|(name, _)| &**name);
        let others = locals.chain(operations::names().filter(|_| is_head));
        self.world
            .undefined(name, &node.place, others)
            .prefer_hint(Self::misconception(name, is_head))
    }

    /// An undefined name as a value or as a routine to call. A mere slip is 0.
    pub(super) fn missing(&mut self, name: &str, node: &Node, is_head: bool) -> Checked<Value> {
        let fault = self.undefined(name, node, is_head);
        if Self::misconception(name, is_head).is_some() || matches!(node.kind, Kind::Local(_)) {
            return Err(fault);
        }
        self.world.slip(fault, if is_head { "the call does nothing" } else { "it is 0" })?;
        Ok(FALSE)
    }

    fn misconception(name: &str, is_head: bool) -> Option<&'static str> {
        match name {
            "=" | "==" | "EQ" => Some("compare with `EQUAL?`; assign with `SET` or `SETG`"),
            "IF" | "WHEN" | "UNLESS" => Some("write `<COND (TEST ACTION...) (ELSE ACTION...)>`"),
            "WHILE" | "LOOP" | "FOR" => Some("loop with `<REPEAT () ...>` or `<DO (I 1 10) ...>`"),
            "ROUTINE" | "OBJECT" | "ROOM" | "GLOBAL" | "CONSTANT" | "SYNTAX" if is_head => {
                Some("a definition cannot be inside a routine; a `>` may be missing before it")
            }
            "CR" => Some("`CR` belongs inside a `TELL`; elsewhere write `<CRLF>`"),
            "//" | "/*" => Some("a comment starts with `;`"),
            _ if name.contains('.') && name.parse::<f32>().is_ok() => Some("numbers are whole"),
            _ if !is_head && operations::names().any(|operation| operation == name) => {
                Some("an operation goes in angle brackets, also as a test: `(<EQUAL? .A .B> ...)`")
            }
            _ => None,
        }
    }

    /// The value of anything but a form. Infocom's compiler took `.X` and `,X` for each other.
    pub(super) fn leaf(&mut self, node: &Node) -> Checked<Value> {
        let (Kind::Local(name) | Kind::Global(name) | Kind::Name(name)) = &node.kind else {
            return match node.kind {
                Kind::List(_) => Err(node.expected("a value or a form").hint(
                    "a call is written in `<...>`; round brackets are for the clauses of a `COND`",
                )),
                _ => self.world.constant(node).map(Value::Const),
            };
        };
        let (local, symbol) = (self.local(name), self.world.symbol(name));
        let (local, meant) = match (&node.kind, local, symbol) {
            (_, None, None) if &**name == "VOCAB" => {
                return Ok(self
                    .builder
                    .value(Op::LoadW, &[FALSE, Value::int(at::DICTIONARY as i16 / 2)]));
            }
            (_, None, None) => return self.missing(name, node, false),
            (Kind::Local(_), None, _) => (None, Some(("local", ','))),
            (Kind::Global(_), _, None) => (local, Some(("global", '.'))),
            (Kind::Global(_), ..) => (None, None),
            // `T` is also a popular name for a table.
            (Kind::Name(_), ..) if &**name == "T" => (None, None),
            _ => (local, None),
        };
        if let Some((scope, mark)) =
            meant.filter(|_| !self.world.tree.settings.hides_scope_warnings)
        {
            let message =
                format!("there is no {scope} `{name}`, so this is read as `{mark}{name}`");
            self.world.report(node.place.warning(message));
        }
        Ok(match (local, symbol) {
            (Some(id), _) => Var::Local(id).into(),
            (None, Some(Symbol::Global(id, _))) => Var::Global(id).into(),
            (None, Some(Symbol::Constant(value))) => self.world.constant(value)?.into(),
            (None, Some(Symbol::Known(value))) => value.into(),
            (None, None) => return Err(self.undefined(name, node, false)),
        })
    }

    /// Warns of a name that stands by itself as a test or as a statement, and cannot be meant so.
    /// Gives whether there is nothing to compile.
    pub(super) fn is_stray(&mut self, node: &Node, usage: Use) -> bool {
        if let (Kind::Other(text), Use::Discard) = (&node.kind, usage) {
            self.world.tolerate(node.place.error(format!("`{text}` is not code")), "it is ignored");
            return true;
        }
        let (Kind::Name(name) | Kind::Global(name)) = &node.kind else { return false };
        let effect = match usage {
            _ if self.local(name).is_some() || node.place.expansion.is_some() => return false,
            Use::Discard => "does nothing",
            Use::Branch { .. } => "is no test",
            _ => return false,
        };
        let (sort, hint) = match (self.world.symbol(name), usage) {
            (Some(Symbol::Known(Const::Routine(_))), _) => {
                ("routine", format!("call it: `<{name}>`"))
            }
            (Some(Symbol::Known(Const::Attribute(_))), _) => {
                ("flag", format!("test it with `<FSET? OBJECT ,{name}>`, or set it with `FSET`"))
            }
            (None, Use::Discard) if Self::misconception(name, false).is_none() => {
                self.world.tolerate(self.undefined(name, node, false), "it is ignored");
                return true;
            }
            _ => return false,
        };
        self.world.report(
            node.place.warning(format!("the name of a {sort} {effect} by itself")).hint(hint),
        );
        false
    }

    fn target(&mut self, node: &Node, prefer_global: bool) -> Checked<Target> {
        match &node.kind {
            Kind::Name(name) | Kind::Quoted(name) => self.named(name, node, prefer_global),
            Kind::Local(_) | Kind::Global(_) | Kind::Form(_) => {
                Ok(Target::Numbered(self.value(node)))
            }
            _ => Err(node.expected("the name of a variable")),
        }
    }

    fn named(&mut self, name: &str, node: &Node, prefer_global: bool) -> Checked<Target> {
        Ok(Target::Named(match (self.local(name), self.world.symbol(name)) {
            (local, Some(Symbol::Global(id, _))) if prefer_global || local.is_none() => {
                Var::Global(id)
            }
            (Some(id), _) => Var::Local(id),
            (None, Some(_)) => {
                let fault =
                    node.place.error(format!("`{name}` is not a variable, so it cannot change"));
                return Err(self.world.with_definition(fault, name));
            }
            (None, None) => {
                let mut fault = self.undefined(name, node, false);
                fault.hint.get_or_insert(match prefer_global {
                    true => format!("define it outside the routine: `<GLOBAL {name} 0>`"),
                    false => format!("add it to the routine's variables: `(\"AUX\" {name})`"),
                });
                return Err(fault);
            }
        }))
    }

    /// A `target` to assign. `<SET .X 1>` and `<SETG ,X 1>` assign `X` itself, and the other two
    /// pairings the variable whose number is in `X`.
    fn assignee(&mut self, node: &Node, prefer_global: bool) -> Checked<Target> {
        match (&node.kind, prefer_global) {
            (Kind::Local(name), false) | (Kind::Global(name), true) => {
                self.named(name, node, prefer_global)
            }
            _ => self.target(node, prefer_global),
        }
    }

    fn load(&mut self, target: &Target) -> Value {
        match *target {
            Target::Named(var) => var.into(),
            Target::Numbered(number) => self.builder.value(Op::LoadVariable, &[number]),
        }
    }

    fn store(&mut self, target: &Target, value: Value) -> Value {
        match *target {
            Target::Named(var) => {
                self.builder.assign(var, value);
                self.assigned.push(var);
                if matches!(value, Value::Const(_)) { value } else { var.into() }
            }
            Target::Numbered(number) => {
                self.builder.run(Op::StoreVariable, &[number, value]);
                value
            }
        }
    }

    pub(super) fn set(&mut self, args: &[Node], prefer_global: bool) -> Checked<Value> {
        let target = self.assignee(&args[0], prefer_global)?;
        if let (Target::Named(var), Kind::Form(_)) = (&target, &args[1].kind) {
            self.lower(&args[1], Use::Store(*var));
            self.assigned.push(*var);
            return Ok((*var).into());
        }
        let value = self.value(&args[1]);
        Ok(self.store(&target, value))
    }

    /// `INC` and `DEC`.
    pub(super) fn step(&mut self, node: &Node, op: Op) -> Checked<Value> {
        let target = self.assignee(node, matches!(node.kind, Kind::Global(_)))?;
        let old = self.load(&target);
        let new = self.builder.value(op, &[old, Value::int(1)]);
        Ok(self.store(&target, new))
    }

    /// `IGRTR?` and `DLESS?`. The limit is found before the variable changes.
    pub(super) fn step_past(&mut self, args: &[Node], op: Op, usage: Use) -> Checked<()> {
        let limit = self.value(&args[1]);
        let new = self.step(&args[0], op)?;
        self.test(
            if op == Op::Add { Test::Greater } else { Test::Less },
            &[new, limit],
            false,
            usage,
        );
        Ok(())
    }
}

pub fn value(this: &mut Lowering, args: &[Node]) -> Checked<Value> {
    let target = this.target(&args[0], false)?;
    Ok(this.load(&target))
}

pub fn pop(this: &mut Lowering, args: &[Node]) -> Checked<Value> {
    let target = args.first().map(|node| this.assignee(node, false)).transpose()?;
    let top = this.builder.value(Op::Pull, &[]);
    Ok(target.map_or(top, |target| this.store(&target, top)))
}

pub fn assigned(this: &mut Lowering, args: &[Node], usage: Use) -> Checked<()> {
    match this.assignee(&args[0], false)? {
        Target::Named(Var::Local(id)) if id.0 < this.builder.routine.params => {
            this.test(Test::HasArgs, &[Value::int(id.index() as i16 + 1)], false, usage);
        }
        _ => return Err(args[0].expected("the name of a parameter")),
    }
    Ok(())
}
