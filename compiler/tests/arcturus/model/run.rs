//! What the manual says that a program does. A text is simply a string.

use super::{CAPACITY, GLOBALS, MATRIX, OBJECTS, Object, PLAYER, ROOMS, Statement, Value};

/// A block that goes past either is not used.
const LONGEST_TEXT: usize = 60;
const MOST_STEPS: usize = 1500;

#[derive(Debug, Clone)]
pub struct World {
    names: Vec<String>,
    descs: Vec<Option<String>>,
    children: Vec<Vec<usize>>,
    texts: Vec<String>,
    /// Each item has a serial number, since two may be equal.
    lists: [Vec<(usize, String)>; 3],
    /// The variables of the open loops. An object is its index.
    loops: Vec<String>,
    output: String,
    steps: usize,
}

enum Exit {
    Break,
    Stop,
    TooLarge,
}

impl World {
    pub fn new() -> Self {
        let mut names: Vec<_> = OBJECTS.map(str::to_owned).into();
        names[PLAYER] = "me".to_owned();
        let (mut descs, mut children) = (vec![None; names.len()], vec![Vec::new(); names.len()]);
        descs[0] = Some("v2".to_owned());
        children[0] = (ROOMS..names.len()).collect();
        let texts = vec![String::new(), "v1".to_owned()];
        let (lists, loops, output) = Default::default();
        Self { names, descs, children, texts, lists, loops, output, steps: 0 }
    }

    pub fn play(&mut self, block: &[Statement]) -> Option<String> {
        self.texts.truncate(GLOBALS);
        self.texts.resize(super::TEXTS.len(), "v".to_owned());
        self.loops.clear();
        let limit = self.steps + MOST_STEPS;
        let is_lost = |world: &Self| !world.is_within(PLAYER, 0);
        if matches!(self.run(block, limit), Err(Exit::TooLarge)) || is_lost(self) {
            return None;
        }
        let place = |thing| self.parent(thing).map_or("nothing", |holder| &self.names[holder]);
        let places: String = (ROOMS..OBJECTS.len()).map(|it| format!("{},", place(it))).collect();
        let tail = format!("{}|{}|{places}.", self.texts[0], self.texts[1]);
        Some(std::mem::take(&mut self.output) + &tail)
    }

    fn parent(&self, object: usize) -> Option<usize> {
        self.children.iter().position(|children| children.contains(&object))
    }

    fn is_within(&self, object: usize, holder: usize) -> bool {
        std::iter::successors(Some(object), |&it| self.parent(it)).any(|it| it == holder)
    }

    fn move_to(&mut self, object: usize, place: Option<usize>) {
        if place.is_none_or(|place| !self.is_within(place, object)) {
            self.children.iter_mut().for_each(|children| children.retain(|&it| it != object));
            place.into_iter().for_each(|place| self.children[place].insert(0, object));
        }
    }

    fn object(&self, object: &Object) -> usize {
        match *object {
            Object::Named(index) => index,
            Object::Loop(depth) => self.loops[depth].parse().unwrap(),
        }
    }

    fn value(&self, value: &Value) -> Result<String, Exit> {
        let text = match value {
            Value::Number(number) => number.to_string(),
            Value::Loop(depth) => self.loops[*depth].clone(),
            Value::Literal(text) => (*text).to_owned(),
            Value::Variable(index) => self.texts[*index].clone(),
            Value::Desc(owner) => self.descs[self.object(owner)].clone().unwrap_or("none".into()),
            Value::Name(owner) => self.names[self.object(owner)].clone(),
            Value::Indefinite(owner) => {
                let name = &self.names[self.object(owner)];
                let takes_an =
                    ["apple", "attic", "egg", "hour"].iter().any(|it| name.starts_with(it));
                let article = if takes_an { "an " } else { "a " };
                format!("{}{name}", if self.object(owner) == PLAYER { "" } else { article })
            }
            Value::Tagged(inner) => format!("<{}>", self.value(inner)?),
            Value::Built(pieces) => {
                pieces.iter().map(|it| self.value(it)).collect::<Result<_, _>>()?
            }
        };
        if text.len() > LONGEST_TEXT { Err(Exit::TooLarge) } else { Ok(text) }
    }

    fn run(&mut self, body: &[Statement], limit: usize) -> Result<(), Exit> {
        body.iter().try_for_each(|statement| {
            self.steps += 1;
            if self.steps > limit { Err(Exit::TooLarge) } else { self.statement(statement, limit) }
        })
    }

    /// Runs the body for each of `pending` for which `current` still has a value.
    fn each(
        &mut self,
        pending: Vec<usize>,
        current: impl Fn(&Self, usize) -> Option<String>,
        body: &[Statement],
        limit: usize,
    ) -> Result<(), Exit> {
        for next in pending {
            let Some(value) = current(self, next) else { continue };
            self.loops.push(value);
            let outcome = self.run(body, limit);
            self.loops.pop();
            match outcome {
                Err(Exit::Break) => break,
                other => other?,
            }
        }
        Ok(())
    }

    fn insert(&mut self, list: usize, at: usize, value: String) {
        if self.lists[list].len() < CAPACITY && at <= self.lists[list].len() {
            self.lists[list].insert(at, (self.steps, value));
        }
    }

    fn statement(&mut self, statement: &Statement, limit: usize) -> Result<(), Exit> {
        match statement {
            Statement::Say(text) => self.output += &(self.value(text)? + ";"),
            Statement::Set(index, text) => self.texts[*index] = self.value(text)?,
            Statement::Rename(object, text) => {
                let object = self.object(object);
                self.names[object] = self.value(text)?;
            }
            Statement::Describe(object, text) => {
                let object = self.object(object);
                self.descs[object] = Some(self.value(text)?);
            }
            Statement::SetFlag(number) => {
                self.output += if self.value(number)? == "1" { "0;" } else { "1;" };
            }
            Statement::IfSame(a, b, then) if self.value(a)? == self.value(b)? => {
                self.run(then, limit)?
            }
            Statement::IfSame(..) => {}
            Statement::Switch(subject, cases) => {
                let subject = self.value(subject)?;
                let case = cases.iter().position(|case| *case == subject);
                self.output.extend(case.map(|index| format!("case{index};")));
            }
            Statement::Add(list, item) => {
                self.insert(*list, self.lists[*list].len(), self.value(item)?)
            }
            Statement::Insert(item, at) => self.insert(MATRIX, *at as usize - 1, self.value(item)?),
            Statement::Remove { list, value, swapping } => {
                let (value, items) = (self.value(value)?, &mut self.lists[*list]);
                match items.iter().position(|(_, item)| *item == value) {
                    Some(at) if *swapping => _ = items.swap_remove(at),
                    Some(at) => _ = items.remove(at),
                    None => {}
                }
            }
            Statement::Clear => self.lists[MATRIX].clear(),
            Statement::Move { object, place, .. } => {
                self.move_to(self.object(object), place.as_ref().map(|it| self.object(it)));
            }
            Statement::Gain(object) => self.move_to(self.object(object), Some(PLAYER)),
            Statement::ForIn(holder, body) => {
                let holder = self.object(holder);
                let stays =
                    |world: &Self, it| (world.parent(it) == Some(holder)).then(|| it.to_string());
                self.each(self.children[holder].clone(), stays, body, limit)?;
            }
            Statement::ForItems(list, body) => {
                let serials = self.lists[*list].iter().map(|item| item.0).collect();
                let stays = |world: &Self, serial| {
                    world.lists[*list]
                        .iter()
                        .find(|item| item.0 == serial)
                        .map(|item| item.1.clone())
                };
                self.each(serials, stays, body, limit)?;
            }
            Statement::Count(last, body) => {
                self.each(
                    (1..=*last as usize).collect(),
                    |_, it| Some(it.to_string()),
                    body,
                    limit,
                )?;
            }
            Statement::Churn => self.steps += MOST_STEPS / 4,
            Statement::Break => return Err(Exit::Break),
            Statement::Stop => return Err(Exit::Stop),
        }
        Ok(())
    }
}
