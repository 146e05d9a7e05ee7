//! Random blocks.

use fastrand::Rng;

use super::{CAPACITY, MATRIX, NOTES, OBJECTS, Object, PLAYER, ROOMS, Statement, TEXTS, Value};

const LITERALS: [&str; 11] =
    ["", "v", "v1", "v2", "<1>", "1", "12", "cup", "apple", "unicorn", "hourglass"];

#[derive(Clone, Copy, PartialEq)]
enum Sort {
    Object,
    Number,
    Text,
}

struct Generator<'r> {
    rng: &'r mut Rng,
    loops: Vec<Sort>,
}

pub fn block(rng: &mut Rng) -> Vec<Statement> {
    let churns = rng.bool();
    let mut block = Generator { rng, loops: Vec::new() }.body(10);
    block.extend(churns.then_some(Statement::Churn));
    block.extend((0..TEXTS.len()).map(|index| Statement::Say(Value::Variable(index))));
    block
}

impl Generator<'_> {
    fn body(&mut self, most: usize) -> Vec<Statement> {
        (0..self.rng.usize(most / 2..=most)).map(|_| self.statement()).collect()
    }

    fn in_loop(&mut self, sort: Sort) -> Vec<Statement> {
        let depth = self.loops.len();
        self.loops.push(sort);
        let current = match sort {
            Sort::Object => Value::Name(Object::Loop(depth)),
            _ => Value::Loop(depth),
        };
        let mut body = vec![Statement::Say(Value::Built(vec![current]))];
        body.extend((sort == Sort::Object).then(|| self.movement()));
        body.extend(self.body(3));
        self.loops.pop();
        body
    }

    fn variable(&mut self, sort: Sort) -> Option<usize> {
        let depths: Vec<_> = (0..self.loops.len()).filter(|&at| self.loops[at] == sort).collect();
        self.rng.choice(depths).filter(|_| self.rng.bool())
    }

    fn object(&mut self, from: usize) -> Object {
        let named = Object::Named(self.rng.usize(from..OBJECTS.len()));
        self.variable(Sort::Object).map_or(named, Object::Loop)
    }

    /// Often a room, so that things gather.
    fn place(&mut self) -> Object {
        if self.rng.u8(..3) == 0 { self.object(0) } else { Object::Named(self.rng.usize(..ROOMS)) }
    }

    fn number(&mut self) -> Value {
        let literal = Value::Number(self.rng.i16(1..4));
        self.variable(Sort::Number).map_or(literal, Value::Loop)
    }

    fn literal(&mut self) -> &'static str {
        self.rng.choice(LITERALS).unwrap()
    }

    fn text(&mut self) -> Value {
        match self.rng.u8(0..9) {
            0 => Value::Literal(self.literal()),
            1 | 2 => Value::Variable(self.rng.usize(..TEXTS.len())),
            3 => Value::Tagged(self.number().into()),
            4 => Value::Desc(self.object(0)),
            5 => self.variable(Sort::Text).map_or(Value::Literal("v1"), Value::Loop),
            _ => Value::Built((0..self.rng.usize(1..4)).map(|_| self.piece()).collect()),
        }
    }

    fn piece(&mut self) -> Value {
        match self.rng.u8(0..8) {
            0 | 1 => Value::Literal(self.literal()),
            2 | 3 => self.number(),
            4 => Value::Name(self.object(0)),
            5 => Value::Tagged(Value::Variable(self.rng.usize(..TEXTS.len())).into()),
            6 => Value::Desc(self.object(0)),
            _ => Value::Variable(self.rng.usize(..TEXTS.len())),
        }
    }

    fn item(&mut self, list: usize) -> Value {
        if list == NOTES { self.text() } else { self.number() }
    }

    fn movement(&mut self) -> Statement {
        // The player stays in play, and a `move` of a thing into itself does not compile.
        let (object, place) = (self.object(PLAYER + 1), self.place());
        let is_same = matches!((&object, &place), (Object::Named(a), Object::Named(b)) if a == b);
        let place = Some(place).filter(|_| self.rng.u8(0..20) > 0);
        Statement::Move { object, place, in_block: is_same || self.rng.bool() }
    }

    fn statement(&mut self) -> Statement {
        let list = self.rng.usize(..=NOTES);
        let choices = if self.loops.len() < 3 { 26 } else { 20 };
        match self.rng.u8(0..choices) {
            0 => Statement::Say(self.text()),
            1 => Statement::Say(Value::Built(vec![Value::Indefinite(self.object(PLAYER + 1))])),
            2..=4 => Statement::Set(self.rng.usize(..TEXTS.len()), self.text()),
            5 => {
                let head = Value::Literal(self.rng.choice(&LITERALS[7..]).unwrap());
                let name = match self.rng.u8(0..3) {
                    0 => head,
                    1 => Value::Built(vec![head, self.piece()]),
                    _ => Value::Built(vec![Value::Name(self.object(0)), self.number()]),
                };
                Statement::Rename(self.object(PLAYER + 1), name)
            }
            6 => Statement::Describe(self.object(0), self.text()),
            7 => match self.rng.u8(0..3) {
                0 => Statement::SetFlag(self.number()),
                1 => Statement::Switch(self.text(), vec![self.literal(), self.literal()]),
                _ => Statement::Insert(self.number(), self.rng.i16(1..=CAPACITY as i16)),
            },
            8 => {
                let leave = match self.rng.u8(0..6) {
                    0 => Some(Statement::Stop),
                    1 | 2 if !self.loops.is_empty() => Some(Statement::Break),
                    3 => Some(Statement::Clear),
                    _ => None,
                };
                let body = [Statement::Say(Value::Literal("same"))].into_iter().chain(leave);
                Statement::IfSame(self.text(), self.text(), body.collect())
            }
            9..=12 => Statement::Add(list, self.item(list)),
            13..=15 => {
                let swapping = list == MATRIX && self.rng.bool();
                Statement::Remove { list, value: self.item(list), swapping }
            }
            16 => Statement::Gain(self.object(ROOMS)),
            17..=19 => self.movement(),
            20 | 21 => Statement::ForIn(self.place(), self.in_loop(Sort::Object)),
            22..=24 => {
                let sort = if list == NOTES { Sort::Text } else { Sort::Number };
                Statement::ForItems(list, self.in_loop(sort))
            }
            _ => Statement::Count(self.rng.i16(0..30), self.in_loop(Sort::Number)),
        }
    }
}
