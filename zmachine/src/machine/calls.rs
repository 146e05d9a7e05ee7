//! The flow of values and control: operands, variables, branches, calls and returns.

use super::code::Source;
use super::stack::Return;
use super::{Machine, Step};
use crate::fault::FaultKind;
use crate::instruction::{self, Branch, Target};
use crate::memory::Memory;

impl Machine {
    #[inline(always)]
    pub(super) fn value(&mut self, source: Source) -> Step<u16> {
        // Tests in order of likelihood predict better than a jump table does.
        if let Source::Sum { local, constant } = source {
            return Ok(self.stack.frame.variables[usize::from(local & 15)] | constant);
        }
        if let Source::Global(variable) = source { self.global(variable) } else { self.pop() }
    }

    #[inline(always)]
    pub(super) fn pop(&mut self) -> Step<u16> {
        self.stack.pop().or_else(|kind| self.tolerate(kind).map(|()| 0))
    }

    /// A local was checked before its instruction began.
    #[inline(always)]
    pub(super) fn set_variable(&mut self, variable: u8, value: u16) -> Step {
        match variable {
            0 => self.stack.push(value)?,
            1..=15 => self.stack.frame.variables[usize::from(variable)] = value,
            _ => self.ram.write(self.global_address(variable), &value.to_be_bytes())?,
        }
        Ok(())
    }

    /// Reads the variable that an operand names. The top of the stack stays where it is.
    #[inline(always)]
    pub(super) fn indirect(&mut self, variable: u16) -> Step<u16> {
        match variable {
            0 => self.stack.top().copied().or_else(|kind| self.tolerate(kind).map(|()| 0)),
            1..=15 if variable <= self.stack.frame.local_count.into() => {
                Ok(self.stack.frame.variables[usize::from(variable)])
            }
            16..=255 => self.global(variable as u8),
            _ => Err(FaultKind::NoVariable(variable)),
        }
    }

    #[inline(always)]
    pub(super) fn set_indirect(&mut self, variable: u16, value: u16) -> Step {
        match variable {
            0 => self.stack.top().map(|top| *top = value).or_else(|kind| self.tolerate(kind)),
            1..=15 if variable > self.stack.frame.local_count.into() => {
                Err(FaultKind::NoVariable(variable))
            }
            1..=255 => self.set_variable(variable as u8, value),
            _ => Err(FaultKind::NoVariable(variable)),
        }
    }

    #[inline(always)]
    pub(super) fn add_to(&mut self, variable: u16, change: i16) -> Step<i16> {
        let value = self.indirect(variable)?.wrapping_add_signed(change);
        self.set_indirect(variable, value)?;
        Ok(value as i16)
    }

    /// Stores by the byte at the program counter, which is where a saved game resumes.
    pub(super) fn store(&mut self, value: u16) -> Step {
        let variable = self.ram.byte(self.pc)?;
        self.pc += 1;
        self.set_variable(variable, value)
    }

    /// Branches by the data at the program counter.
    pub(super) fn branch(&mut self, outcome: bool) -> Step {
        let branch;
        (branch, self.pc) = instruction::branch_at(&self.ram, self.pc)?;
        self.follow(&branch, outcome)
    }

    #[inline(always)]
    pub(super) fn follow(&mut self, branch: &Branch, outcome: bool) -> Step {
        if outcome == branch.when {
            match branch.target {
                Target::Address(address) => self.pc = address,
                target => self.ret((target == Target::ReturnTrue).into())?,
            }
        }
        Ok(())
    }

    pub(super) fn call(&mut self, packed: u16, arguments: &[u16], result: Return) -> Step {
        if packed == 0 {
            return self.deliver(result, 0);
        }
        let header = self.story.header();
        let routine = header.unpack_routine(packed);
        let count = self.ram.byte(routine).ok().filter(|&count| count <= 15);
        let count = count.ok_or(FaultKind::NotARoutine(routine))?;
        let frame = self.stack.enter()?;
        (frame.routine, frame.return_pc, frame.result) = (routine, self.pc, result);
        (frame.local_count, frame.arguments) = (count, arguments.len() as u8);
        self.pc = routine + 1;
        if header.version < 5 {
            for local in &mut frame.variables[1..=count.into()] {
                *local = self.ram.word(self.pc)?;
                self.pc += 2;
            }
        }
        // Spare arguments land in locals that no instruction may name.
        frame.variables[1..].iter_mut().zip(arguments).for_each(|(local, value)| *local = *value);
        if self.options.stack_words.is_some_and(|words| self.stack.exceeds(words)) {
            self.tolerate(FaultKind::DeepStack)?;
        }
        Ok(())
    }

    pub(super) fn ret(&mut self, value: u16) -> Step {
        let result;
        (self.pc, result) = self.stack.leave()?;
        self.deliver(result, value)
    }

    #[inline(always)]
    fn deliver(&mut self, result: Return, value: u16) -> Step {
        match result {
            Return::Store(variable) => self.set_variable(variable, value),
            Return::Discard => Ok(()),
            Return::Timer => self.timer_returned(value != 0),
        }
    }

    /// Quetzal defines a frame's number as the count of calls, so that it survives a save.
    pub(super) fn frame_number(&self) -> u16 {
        self.stack.depth() as u16
    }

    pub(super) fn throw(&mut self, value: u16, frame: u16) -> Step {
        if frame > self.frame_number() {
            return Err(FaultKind::Throw(frame));
        }
        while self.frame_number() > frame {
            if self.stack.leave()?.1 == Return::Timer {
                self.reads.pop();
            }
        }
        self.ret(value)
    }
}
