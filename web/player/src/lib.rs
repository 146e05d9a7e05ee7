//! The reference interpreter as a WebAssembly module, which `page/machine.js` calls.
//!
//! The module imports nothing. Numbers pass as arguments, and bytes pass both ways through one
//! buffer. `open` comes first; until it has succeeded, the other calls do nothing.

mod json;
mod player;

use std::cell::RefCell;

use arcc_zmachine::quetzal::QuetzalError;

use self::player::Player;

thread_local! {
    static BUFFER: RefCell<Vec<u8>> = const { RefCell::new(Vec::new()) };
    static PLAYER: RefCell<Option<Player>> = const { RefCell::new(None) };
}

fn with<T: Default>(act: impl FnOnce(&mut Player) -> T) -> T {
    PLAYER.with_borrow_mut(|player| player.as_mut().map(act).unwrap_or_default())
}

fn given_text() -> String {
    String::from_utf8(BUFFER.take()).unwrap_or_default()
}

/// Leaves `bytes` in the buffer, and gives their count.
fn give(bytes: Vec<u8>) -> usize {
    let length = bytes.len();
    BUFFER.set(bytes);
    length
}

/// The page has the words for these, in the story's language.
fn refusal(outcome: Result<(), QuetzalError>) -> u8 {
    match outcome {
        Ok(()) => 0,
        Err(QuetzalError::NotQuetzal) => 1,
        Err(QuetzalError::OtherStory) => 2,
        Err(_) => 3,
    }
}

#[allow(unsafe_code)]
mod exports {
    use super::{BUFFER, PLAYER, Player, give, given_text, json, refusal, with};

    /// The buffer's address, once it has `length` bytes.
    #[unsafe(no_mangle)]
    extern "C" fn buffer(length: usize) -> *mut u8 {
        BUFFER.with_borrow_mut(|buffer| {
            buffer.resize(length, 0);
            buffer.as_mut_ptr()
        })
    }

    /// Takes a Blorb that holds a story. Gives the story's version, or 0.
    #[unsafe(no_mangle)]
    extern "C" fn open_blorb(seed: u32) -> u8 {
        PLAYER.set(Player::open(BUFFER.take(), seed as u16));
        with(|player| player.machine.story().header().version)
    }

    /// Gives a PNG file.
    #[unsafe(no_mangle)]
    extern "C" fn picture(id: u32) -> usize {
        give(with(|player| player.picture(id as u16)))
    }

    #[unsafe(no_mangle)]
    extern "C" fn start_over(seed: u32) {
        with(|player| player.start_over(seed as u16));
    }

    #[unsafe(no_mangle)]
    extern "C" fn resize(columns: u32, rows: u32) {
        with(|player| player.machine.resize(columns.min(255) as u8, rows.min(255) as u8));
    }

    /// Gives JSON: the output, and what the story needs next.
    #[unsafe(no_mangle)]
    extern "C" fn run(budget: u32) -> usize {
        give(with(|player| json::turn(&mut player.machine, budget.into()).into_bytes()))
    }

    /// Takes the line.
    #[unsafe(no_mangle)]
    extern "C" fn finish_line(terminator: u32) {
        with(|player| player.machine.finish_line(&given_text(), terminator as u8));
    }

    /// Takes what has been typed so far.
    #[unsafe(no_mangle)]
    extern "C" fn tick() {
        with(|player| player.machine.tick(&given_text()));
    }

    #[unsafe(no_mangle)]
    extern "C" fn press(key: u32) {
        with(|player| player.machine.press(key as u8));
    }

    #[unsafe(no_mangle)]
    extern "C" fn key_of(character: u32) -> u8 {
        with(|player| player.machine.key_of(char::from_u32(character).unwrap_or('?')))
    }

    #[unsafe(no_mangle)]
    extern "C" fn terminates(key: u32) -> bool {
        with(|player| player.machine.terminates(key as u8))
    }

    /// Gives the file that the story wants saved.
    #[unsafe(no_mangle)]
    extern "C" fn save_data() -> usize {
        give(with(|player| player.machine.save_data()))
    }

    #[unsafe(no_mangle)]
    extern "C" fn file_done(success: u32) {
        with(|player| player.machine.file_done(success != 0));
    }

    /// Takes the file that the story asked for, or else a saved game.
    #[unsafe(no_mangle)]
    extern "C" fn restore() -> u8 {
        with(|player| refusal(player.restore(&BUFFER.take())))
    }

    /// Takes a saved game, and only says whether it could be restored.
    #[unsafe(no_mangle)]
    extern "C" fn examine() -> u8 {
        with(|player| refusal(player.machine.clone().restore_unasked(&BUFFER.take())))
    }

    /// Gives the game as it waits for input, or nothing.
    #[unsafe(no_mangle)]
    extern "C" fn suspend() -> usize {
        give(with(|player| player.machine.suspend().unwrap_or_default()))
    }

    /// Takes what `suspend` gave.
    #[unsafe(no_mangle)]
    extern "C" fn wake() -> u8 {
        with(|player| refusal(player.wake(&BUFFER.take())))
    }
}
