//! The names in `supplied.prelude` that become code: Z-machine operations, and those with rules of
//! their own. The declaration gives each one's parameters and the type of its result.

use super::body::Body;
use super::supplies::Supply;
use super::types::{Type, Typed, known_number};
use crate::arcturus::syntax::ast::{Arithmetic, Expr, ExprKind, Name};
use crate::arcturus::syntax::walk;
use crate::diagnostic::Diagnostic;
use crate::ir::{Op, Terminator, Test, Value};
use crate::source::Span;

/// The name, the operation, and any operands that follow the arguments.
const OPERATIONS: &[(&str, Op, &[i16])] = &[
    ("new_line", Op::NewLine, &[]),
    ("print_char", Op::PrintChar, &[]),
    ("print_string", Op::Print, &[]),
    ("print_short_name", Op::PrintObj, &[]),
    ("print_entry", Op::PrintAddr, &[]),
    ("read_text", Op::Read, &[]),
    ("tokenise_text", Op::Tokenise, &[]),
    ("read_key", Op::ReadChar, &[1]),
    ("random", Op::Random, &[]),
    ("set_cursor", Op::SetCursor, &[]),
    ("set_style", Op::SetTextStyle, &[]),
    ("buffer_mode", Op::BufferMode, &[]),
    ("set_colour", Op::SetColour, &[]),
    ("select_window", Op::SetWindow, &[]),
    ("split_screen", Op::SplitWindow, &[]),
    ("erase_screen", Op::EraseWindow, &[]),
    ("output_stream", Op::OutputStream, &[]),
    ("do_save", Op::Save, &[]),
    ("do_restore", Op::Restore, &[]),
    ("do_save_undo", Op::SaveUndo, &[]),
    ("do_restore_undo", Op::RestoreUndo, &[]),
    ("peek_word", Op::LoadW, &[]),
    ("copy_bytes", Op::CopyTable, &[]),
    ("find_word", Op::ScanTable, &[]),
    ("find_byte", Op::ScanTable, &[1]),
    ("close_stream", Op::OutputStream, &[-3]),
    ("scan_table", Op::ScanTable, &[]),
    ("first_child", Op::GetChild, &[]),
    ("next_sibling", Op::GetSibling, &[]),
    ("raw_property", Op::GetProp, &[]),
    ("run", Op::Call, &[]),
];

/// Gets as many arguments as the declaration has parameters, and gives the result if there is one.
type Special = for<'w> fn(&mut Body<'_, 'w>, &'w [Expr]) -> Option<Value>;

const SPECIAL: &[(&str, Special)] = &[
    ("show", |body, arguments| {
        body.print(&arguments[0], false);
        None
    }),
    ("perform", |body, arguments| Some(body.perform(&arguments[0], &arguments[1..]).value)),
    ("action_id", |body, arguments| Some(body.action(&arguments[0]).value)),
    ("word", |body, arguments| {
        let spelling = body.literal(&arguments[0])?;
        Some(body.lowerer.word(&spelling.text).into())
    }),
    ("open_stream", |body, arguments| {
        let table = body.value(&arguments[0]).value;
        body.code.run(Op::OutputStream, &[Value::int(3), table]);
        None
    }),
    ("mark_held_texts", |body, _| {
        body.mark_held_texts();
        None
    }),
    ("poke_word", |body, arguments| {
        let operands = body.operands(&arguments.iter().collect::<Vec<_>>());
        // Nothing can tell when a text leaves raw memory again, so it is kept for good.
        let (value, span) = (operands[2], arguments[2].span);
        if value.ty == Type::Text
            && body.world.is_authored(span)
            && body.may_be_built(&value, span)
            && body.lowerer.builds_texts()
        {
            body.call_library("keep_text", &[value]);
        }
        body.code.run(Op::StoreW, &[operands[0].value, operands[1].value, value.value]);
        None
    }),
    ("seldom", |body, _| {
        let spans = walk::statements(body.rest_of_arm).into_iter().map(|it| it.span);
        body.lowerer.program.seldom.extend(spans.reduce(Span::to));
        None
    }),
    ("story_calls", |body, arguments| {
        let block = body.literal(&arguments[0])?;
        Some(Value::int(body.world.story_calls(&block.text).into()))
    }),
    ("dict_entry", |body, arguments| {
        let spelling = body.literal(&arguments[0])?;
        Some(body.lowerer.dictionary_word(&spelling).into())
    }),
    ("calculate", |body, arguments| Some(body.table_length(&arguments[0]))),
    ("words_count", |body, arguments| Some(body.table_length(&arguments[0]))),
    ("words_addr", |body, arguments| Some(body.table_address(&arguments[0]))),
    ("table_width", |body, arguments| Some(body.table_width(&arguments[0]))),
    ("position", |body, arguments| Some(body.position(&arguments[0], &arguments[1]))),
    ("rows", |body, arguments| Some(body.grid_size(&arguments[0], false))),
    ("columns", |body, arguments| Some(body.grid_size(&arguments[0], true))),
    ("replaced", |body, arguments| {
        let block = body.literal(&arguments[0])?;
        Some(Value::int(body.world.is_replaced(&block.text).into()))
    }),
    ("called", |body, arguments| body.called(arguments)),
    ("uses_token", |body, arguments| body.uses_token(arguments)),
    ("setting", |body, arguments| {
        body.story_constant(&arguments[0]).or_else(|| Some(body.value(&arguments[1]).value))
    }),
    ("has_setting", |body, arguments| {
        Some(Value::int(body.story_constant(&arguments[0]).is_some().into()))
    }),
    ("story_global", |body, arguments| body.story_global(&arguments[0]).or(Some(Value::int(0)))),
    ("has_story_global", |body, arguments| {
        Some(Value::int(body.story_global(&arguments[0]).is_some().into()))
    }),
    ("either", |body, arguments| {
        let is_set = body.story_constant(&arguments[0]).is_some_and(|value| value != Value::int(0));
        Some(body.value(&arguments[if is_set { 1 } else { 2 }]).value)
    }),
    ("names_action", |body, names| body.any_action(names, |body, id| body.lowerer.story_names(id))),
    ("knows_action", |body, names| {
        body.any_action(names, |body, id| body.lowerer.can_be_typed(id))
    }),
    ("tests_absence", |body, names| {
        body.any_action(names, |body, id| body.lowerer.tests_absence(id))
    }),
    ("heeded", |body, arguments| body.heeded(arguments, false)),
    ("heeded_at_all", |body, arguments| body.heeded(arguments, true)),
    ("typed_action_heeded", |body, _| Some(body.is_typed_action_heeded())),
    ("letters", |_, _| Some(Value::int(1))),
    ("anychar", |_, _| Some(Value::int(1))),
    ("show_game_text", |body, arguments| body.show_game_text(&arguments[0])),
    ("print_spaces", |body, arguments| {
        let count = known_number(body.lowerer.evaluate(&arguments[0]).value)?;
        body.drain();
        body.print_literal(&" ".repeat(count.clamp(0, 255) as usize));
        None
    }),
    ("draw_image", |body, arguments| {
        let operands = body.values(arguments);
        if body.world.is_authored(arguments[0].span) {
            body.lowerer.picture(&arguments[0], "`draw_image`", 0);
        }
        body.code.run(Op::DrawImage, &operands);
        None
    }),
    ("parent_of", |body, arguments| Some(body.relative(Op::GetParent, &arguments[0]))),
    ("first_in", |body, arguments| Some(body.relative(Op::GetChild, &arguments[0]))),
    ("next_in", |body, arguments| Some(body.relative(Op::GetSibling, &arguments[0]))),
    ("band", |body, arguments| Some(body.bitwise(Op::And, &arguments[0], &arguments[1]))),
    ("bor", |body, arguments| Some(body.bitwise(Op::Or, &arguments[0], &arguments[1]))),
    ("dir_name", |body, arguments| Some(body.as_direction(&arguments[0]))),
    ("as_object", |body, arguments| Some(body.value(&arguments[0]).value)),
    ("as_word", |body, arguments| Some(body.value(&arguments[0]).value)),
    ("has_bits", |body, arguments| Some(body.test(Test::HasBits, arguments))),
    ("is_string", |body, arguments| Some(body.test(Test::IsString, arguments))),
    ("peek_byte", |body, arguments| {
        let operands = body.byte_address(&arguments[0]);
        Some(body.code.value(Op::LoadB, &operands))
    }),
    ("poke_byte", |body, arguments| {
        let [base, offset] = body.byte_address(&arguments[0]).map(|part| body.snapshot(part));
        let value = body.value(&arguments[1]).value;
        body.code.run(Op::StoreB, &[base, offset, value]);
        None
    }),
    ("clear_bytes", |body, arguments| {
        let operands = body.values(arguments);
        body.code.run(Op::CopyTable, &[operands[0], Value::int(0), operands[1]]);
        None
    }),
    ("find_owner", |body, arguments| {
        let operands = body.values(arguments);
        let Supply::Column(owners) = *body.lowerer.supplies.get("owner_at")? else { return None };
        Some(owners.scan(&mut body.code, operands[0], operands[1], operands[2]))
    }),
    ("do_quit", |body, _| {
        body.end(Terminator::Quit);
        None
    }),
    ("do_restart", |body, _| {
        body.end(Terminator::Restart);
        None
    }),
];

/// As `Special`, for those whose result has the type of a table's entries.
type Generic = for<'w> fn(&mut Body<'_, 'w>, &'w [Expr]) -> Typed;

const GENERIC: &[(&str, Generic)] = &[
    ("entry", |body, arguments| body.entry(arguments)),
    ("last", |body, arguments| body.pick_entry("list_last", &arguments[0])),
    ("dice", |body, arguments| body.pick_entry("list_dice", &arguments[0])),
];

pub fn names() -> impl Iterator<Item = &'static str> {
    OPERATIONS
        .iter()
        .map(|entry| entry.0)
        .chain(SPECIAL.iter().map(|entry| entry.0))
        .chain(GENERIC.iter().map(|entry| entry.0))
}

impl<'w> Body<'_, 'w> {
    /// Lowers a use of a name that the compiler supplies.
    pub fn intrinsic(&mut self, name: &'w Name, arguments: &'w [Expr]) -> Typed {
        let text = name.text.as_str();
        let declared = self.world.supplied[text];
        let (wanted, given) = (declared.params.len(), arguments.len());
        if given < wanted || (given > wanted && !declared.takes_more) {
            return self.wrong_count(name, &declared.params, given);
        }
        if let Some((_, generic)) = GENERIC.iter().find(|entry| entry.0 == text) {
            return generic(self, arguments);
        }
        let value = if let Some(&(_, op, more)) = OPERATIONS.iter().find(|entry| entry.0 == text) {
            self.operation(op, arguments, more, declared.result.is_some())
        } else if let Some((_, special)) = SPECIAL.iter().find(|entry| entry.0 == text) {
            special(self, arguments)
        } else {
            let operands = self.operands(&arguments.iter().collect::<Vec<_>>());
            Some(self.read_supplied(text, &operands, name.span))
        };
        // What a statement gives when it is used as a value is no constant.
        let value = value.unwrap_or_else(|| self.code.value(Op::Copy, &[Value::int(0)]));
        Typed::inferred(value, declared.result.map_or(Type::Void, Type::written))
    }

    fn values(&mut self, arguments: &'w [Expr]) -> Vec<Value> {
        let operands = self.operands(&arguments.iter().collect::<Vec<_>>());
        operands.iter().map(|operand| operand.value).collect()
    }

    fn operation(
        &mut self,
        op: Op,
        arguments: &'w [Expr],
        more: &[i16],
        stores: bool,
    ) -> Option<Value> {
        let mut operands = self.values(arguments);
        operands.extend(more.iter().copied().map(Value::int));
        if !self.mind_capture(op, &operands) {
            return None;
        }
        if stores {
            return Some(self.code.value(op, &operands));
        }
        self.code.run(op, &operands);
        None
    }

    fn test(&mut self, test: Test, arguments: &'w [Expr]) -> Value {
        let operands = self.values(arguments);
        self.truth(|body, then, otherwise| body.branch(test, &operands, then, otherwise)).value
    }

    /// `loadb` and `storeb` add two operands themselves.
    fn byte_address(&mut self, address: &'w Expr) -> [Value; 2] {
        match &address.kind {
            ExprKind::Arithmetic(Arithmetic::Add, base, offset) => {
                self.pair(base, offset).map(|part| part.value)
            }
            _ => [self.value(address).value, Value::int(0)],
        }
    }

    pub fn literal(&mut self, expr: &'w Expr) -> Option<Name> {
        let text = self.world.literal(expr).plain_text();
        if text.is_none() {
            self.report(Diagnostic::error(expr.span, "a name in double quotes is needed here"));
        }
        text.map(|text| Name { text: text.to_owned(), span: expr.span })
    }

    fn show_game_text(&mut self, part: &'w Expr) -> Option<Value> {
        let game = &self.world.game;
        let text = match self.literal(part)?.text.as_str() {
            "title" => game.title,
            "headline" => game.headline,
            "copyright" => game.copyright,
            _ => game.author,
        };
        self.call_library("pay_break", &[]);
        self.print_literal(text?);
        None
    }
}
