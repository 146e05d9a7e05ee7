//! The one way to play on any machine.

use crate::{Fault, Screen};

const MOST_PAGES: usize = 500;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Stop {
    /// The interpreter waits for a key, with its text fully drawn.
    Key,
    /// The story has quit.
    Ended,
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Reply {
    /// The new text of the scrolling window, wrapped as on the screen, with the next prompt.
    pub text: String,
    /// Every row of that window at each `[MORE]`, without it, and at the end.
    pub pages: Vec<Vec<String>>,
    /// From the last key, or from power-on, to the next wait that is not a `[MORE]`.
    pub cycles: u64,
    pub ended: bool,
}

pub trait Simulator {
    /// Runs until the interpreter wants a key that it has not been given.
    fn run(&mut self) -> Result<Stop, Fault>;

    /// Gives the key for the next [`run`](Self::run): `\n` is Return and `\x08` is Delete.
    fn press(&mut self, key: char) -> Result<(), Fault>;

    fn screen(&self) -> Screen;

    /// CPU cycles since power-on.
    fn cycles(&self) -> u64;

    fn cycles_per_second(&self) -> u64;

    /// Runs from power-on to the first prompt.
    fn start(&mut self) -> Result<Reply, Fault> {
        read_reply(self, Screen::default(), 0)
    }

    /// Presses one key and reads what it brings, as in a menu.
    fn type_key(&mut self, key: char) -> Result<Reply, Fault> {
        let (before, start) = (self.screen(), self.cycles());
        self.press(key)?;
        read_reply(self, before, start)
    }

    /// Types a line and Return. The reply starts on the row after the line.
    fn type_line(&mut self, line: &str) -> Result<Reply, Fault> {
        for key in line.chars() {
            self.press(key)?;
            if self.run()? == Stop::Ended {
                return Err(Fault::Ended);
            }
        }
        let mut reply = self.type_key('\n')?;
        if reply.text.starts_with('\n') {
            reply.text.remove(0);
        }
        Ok(reply)
    }
}

fn read_reply<S>(machine: &mut S, mut before: Screen, start: u64) -> Result<Reply, Fault>
where
    S: Simulator + ?Sized,
{
    let (mut text, mut pages) = (String::new(), Vec::new());
    for _ in 0..MOST_PAGES {
        let ended = machine.run()? == Stop::Ended;
        let screen = machine.screen();
        text += &screen.since(&before);
        pages.push(screen.page());
        if ended || !screen.asks_for_more() {
            return Ok(Reply { text, pages, cycles: machine.cycles() - start, ended });
        }
        machine.press(' ')?;
        before = screen;
    }
    Err(Fault::EndlessText(MOST_PAGES))
}
