//! One instruction: its operands, then what it does (Standard, section 15).

use super::code::{Cache, Code};
use super::stack::Return;
use super::{Machine, Step, Stop};
use crate::fault::FaultKind;
use crate::instruction::{self, Instruction};
use crate::memory::Memory;
use crate::objects::Link;
use crate::opcode::Op;
use crate::output::Output;
use crate::random::Random;

/// An instruction's operands. Those that it omits are 0.
pub(super) struct Operands {
    pub values: [u16; 8],
    pub count: usize,
}

impl Operands {
    pub fn get(&self, index: usize) -> Option<u16> {
        (index < self.count).then(|| self.values[index])
    }

    #[inline(always)]
    fn after_first(&self) -> &[u16] {
        self.values.get(1..self.count).unwrap_or_default()
    }
}

impl Machine {
    pub(super) fn run_to_limit(&mut self, cache: &Cache) -> Step {
        while self.instructions < self.limit {
            let fresh;
            let code = match cache.get(self.pc) {
                Some(code) => code,
                None => {
                    fresh = self.decode(cache)?;
                    &fresh
                }
            };
            self.instructions += 1;
            (self.current, self.pc) = (self.pc, code.next);
            if code.highest_local > self.stack.frame.local_count {
                return Err(FaultKind::NoVariable(code.highest_local.into()));
            }
            self.execute(code)?;
        }
        Ok(())
    }

    #[cold]
    fn decode(&mut self, cache: &Cache) -> Step<Code> {
        // Until this passes, a fault belongs to the instruction that led here.
        self.ram.byte(self.pc).or(Err(FaultKind::Jump))?;
        self.current = self.pc;
        let code = Instruction::decode(&self.ram, self.pc, self.version())?.into();
        if self.pc >= self.story.header().static_base.into() {
            cache.keep(self.pc, &code);
        }
        Ok(code)
    }

    /// All the operands, of which the first two are known.
    #[inline(always)]
    fn operands(&mut self, code: &Code, a: u16, b: u16) -> Step<Operands> {
        let mut operands = Operands { values: [a, b, 0, 0, 0, 0, 0, 0], count: code.count.into() };
        for index in 2..operands.count.min(8) {
            operands.values[index] = self.value(code.operands[index])?;
        }
        Ok(operands)
    }

    /// The operations that stories spend their time in.
    #[inline(always)]
    fn execute(&mut self, code: &Code) -> Step {
        let (a, b) = (self.value(code.operands[0])?, self.value(code.operands[1])?);
        let (signed_a, signed_b) = (a as i16, b as i16);
        let Code { op, store, ref branch, .. } = *code;
        let word_at = || a.wrapping_add(b.wrapping_mul(2)).into();
        let result = match op {
            Op::Je if code.count == 2 => return self.follow(branch, a == b),
            Op::Je => {
                return self
                    .operands(code, a, b)
                    .and_then(|all| self.follow(branch, all.after_first().contains(&a)));
            }
            Op::Jl => return self.follow(branch, signed_a < signed_b),
            Op::Jg => return self.follow(branch, signed_a > signed_b),
            Op::Jz => return self.follow(branch, a == 0),
            Op::Test => return self.follow(branch, a & b == b),
            Op::Jin => return self.follow(branch, self.link(op, a, Link::Parent)? == b),
            Op::TestAttr => return self.follow(branch, self.test_attr(a, b)?),
            Op::IncChk => {
                return self.add_to(a, 1).and_then(|now| self.follow(branch, now > signed_b));
            }
            Op::DecChk => {
                return self.add_to(a, -1).and_then(|now| self.follow(branch, now < signed_b));
            }
            Op::GetSibling | Op::GetChild => {
                let next =
                    self.link(op, a, if op == Op::GetChild { Link::Child } else { Link::Sibling })?;
                self.set_variable(store, next)?;
                return self.follow(branch, next != 0);
            }
            Op::Jump => {
                self.pc = instruction::relative(self.pc, signed_a);
                return Ok(());
            }

            Op::Store => return self.set_indirect(a, b),
            Op::Inc => return self.add_to(a, 1).map(drop),
            Op::Dec => return self.add_to(a, -1).map(drop),
            Op::Push => return self.stack.push(a),
            Op::Storew | Op::Storeb => {
                let [_, _, value, ..] = self.operands(code, a, b)?.values;
                return match op {
                    Op::Storew => self.write(word_at(), &value.to_be_bytes()),
                    _ => self.write(a.wrapping_add(b).into(), &[value as u8]),
                };
            }

            Op::CallVs | Op::CallVs2 | Op::Call1s | Op::Call2s => {
                return self
                    .operands(code, a, b)
                    .and_then(|all| self.call(a, all.after_first(), Return::Store(store)));
            }
            Op::CallVn | Op::CallVn2 | Op::Call1n | Op::Call2n => {
                return self
                    .operands(code, a, b)
                    .and_then(|all| self.call(a, all.after_first(), Return::Discard));
            }
            Op::Ret => return self.ret(a),
            Op::Rtrue => return self.ret(1),
            Op::Rfalse => return self.ret(0),
            Op::RetPopped => return self.pop().and_then(|value| self.ret(value)),

            Op::Add => a.wrapping_add(b),
            Op::Sub => a.wrapping_sub(b),
            Op::Mul => a.wrapping_mul(b),
            Op::Div | Op::Mod if b == 0 => return Err(FaultKind::DivisionByZero),
            Op::Div => signed_a.wrapping_div(signed_b) as u16,
            Op::Mod => signed_a.wrapping_rem(signed_b) as u16,
            Op::Or => a | b,
            Op::And => a & b,
            Op::Not => !a,
            Op::Load => self.indirect(a)?,
            Op::Loadw => self.ram.word(word_at())?,
            Op::Loadb => self.ram.byte(a.wrapping_add(b).into())?.into(),
            Op::GetParent => self.link(op, a, Link::Parent)?,
            Op::GetProp => self.get_prop(a, b)?,
            Op::GetPropAddr => self.get_prop_addr(a, b)?,
            Op::GetPropLen => self.get_prop_len(a)?,

            _ => return self.execute_rare(code, a, b),
        };
        self.set_variable(store, result)
    }

    /// These find their store byte, branch or text at the program counter.
    #[inline(never)]
    fn execute_rare(&mut self, code: &Code, a: u16, b: u16) -> Step {
        let (op, operands) = (code.op, &self.operands(code, a, b)?);
        self.pc = code.operands_end;
        let [_, _, c, d, ..] = operands.values;
        match op {
            Op::Pull => self.pop().and_then(|value| self.set_indirect(a, value)),
            Op::Pop => self.pop().map(drop),

            Op::SetAttr | Op::ClearAttr => self.change_attr(op, a, b),
            Op::InsertObj => self.insert_obj(a, b),
            Op::RemoveObj => self.remove_obj(a),
            Op::GetNextProp => self.store(self.get_next_prop(a, b)?),
            Op::PutProp => self.put_prop(a, b, c),

            Op::LogShift | Op::ArtShift => self.shift(op, a, b as i16),
            Op::Random => self.random(a as i16),
            Op::ScanTable => self.scan_table(a, b, c, operands.get(3)),
            Op::CopyTable => self.copy_table(a, b, c as i16),
            Op::Tokenise => self.tokenise(a, b, c, d != 0),
            Op::EncodeText => self.encode_text(a.wrapping_add(c), b, d),

            Op::CheckArgCount => self.branch(a <= self.stack.frame.arguments.into()),
            Op::Catch => self.store(self.frame_number()),
            Op::Throw => self.throw(a, b),
            Op::Verify => self.branch(self.story.header().verifies(self.story.bytes())),
            Op::Piracy => self.branch(true),

            Op::Print => self.print_string(self.pc).map(|end| self.pc = end),
            Op::PrintRet => {
                self.print_string(self.pc)?;
                self.print("\n")?;
                self.ret(1)
            }
            Op::NewLine => self.print("\n"),
            Op::PrintAddr => self.print_string(a.into()).map(drop),
            Op::PrintPaddr => self.print_string(self.story.header().unpack_string(a)).map(drop),
            Op::PrintObj => self.print_obj(a),
            Op::PrintChar => self.print_zscii(&[a]),
            Op::PrintNum => self.print(&(a as i16).to_string()),
            Op::PrintUnicode => self.print_unicode(a),
            Op::CheckUnicode => self.store(self.check_unicode(a)),
            Op::PrintTable => self.print_table(a, b, operands.get(2).unwrap_or(1), d),
            Op::OutputStream => self.output_stream(a as i16, operands.get(1)),
            Op::InputStream => self.input_stream(a),

            Op::Read => self.read_line(a, b, c, d),
            Op::ReadChar => self.read_key(b, c),
            Op::Save | Op::Restore => self.ask_for_file(op, operands),
            Op::SaveUndo => self.save_undo(),
            Op::RestoreUndo => self.restore_undo(),
            _ => self.execute_screen(op, a, b),
        }
    }

    /// What needs no more than two operands and mostly changes the screen.
    fn execute_screen(&mut self, op: Op, a: u16, b: u16) -> Step {
        match op {
            Op::SetWindow => self.set_window(a)?,
            Op::EraseWindow => self.erase_window(a as i16)?,
            Op::SetCursor => self.set_cursor(a, b)?,
            Op::GetCursor => self.get_cursor(a)?,
            Op::SetColour => self.set_colour(a, b)?,
            Op::SetFont => self.set_font(a)?,
            Op::ShowStatus => self.show_status()?,
            Op::DrawImage => self.draw_image(a, b)?,
            Op::SplitWindow => self.split_window(a),
            Op::EraseLine => self.erase_line(a),
            Op::SetTextStyle => self.set_text_style(a),
            Op::SetTrueColour => self.set_true_colour(a, b),
            Op::BufferMode => self.emit(Output::Buffered(a != 0)),
            // Effects from 3 up are sampled sounds, which the header says that we lack.
            Op::SoundEffect if a <= 2 && b <= 2 => self.emit(Output::Beep),
            Op::Restart => self.restart(),
            Op::Quit => self.wait(Stop::Quit),
            // `nop`, and the extended opcodes that an interpreter must ignore.
            _ => {}
        }
        Ok(())
    }

    fn shift(&mut self, op: Op, value: u16, places: i16) -> Step {
        if places.unsigned_abs() > 15 {
            self.tolerate(FaultKind::BadOperand { op, value: places })?;
        }
        let wide = if op == Op::ArtShift { i32::from(value as i16) } else { i32::from(value) };
        let distance = places.unsigned_abs().min(16);
        self.store(if places < 0 { wide >> distance } else { wide << distance } as u16)
    }

    fn random(&mut self, range: i16) -> Step {
        if range > 0 {
            let number = self.random.roll(range as u16);
            return self.store(number);
        }
        self.random =
            Random::new(if range == 0 { self.seeds.step() } else { range.unsigned_abs() });
        self.store(0)
    }
}
