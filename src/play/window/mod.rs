//! Play in a window, with the picture band.

mod canvas;
mod icon;
mod keyboard;

use std::sync::{Arc, mpsc};
use std::time::{Duration, Instant};

use arcc_imgconv::Gallery;
use arcc_zmachine::console::Console;
use arcc_zmachine::{Game, Observer};
use minifb::{Window, WindowOptions};

use self::canvas::{CELL_HEIGHT, CELL_WIDTH, Canvas, MARGIN};
use self::keyboard::Keyboard;
use super::{Disk, Ending};
use crate::catalogue::Catalogue;

pub const ROWS: u8 = 30;
/// Room for the taller band, a status line, a line of text and [MORE].
const FEWEST_ROWS: usize = 15;
/// `minifb` does not tell when a window is uncovered, so the picture is sent again this often.
const REFRESH: Duration = Duration::from_millis(250);

pub fn play(
    game: Game<Disk>,
    catalogue: &Catalogue,
    gallery: Arc<Gallery>,
    mut observer: Option<&mut dyn Observer>,
) -> minifb::Result<Ending> {
    let mut canvas = Canvas::new(
        usize::from(game.machine().options().columns) * CELL_WIDTH + 2 * MARGIN,
        usize::from(ROWS) * CELL_HEIGHT,
        gallery,
    );
    let options = WindowOptions { resize: true, ..WindowOptions::default() };
    let mut window = Window::new(&catalogue.title, canvas.width, canvas.height, options)?;
    if let Some(cover) = &catalogue.cover {
        icon::set(&mut window, cover);
    }
    let (sender, keys) = mpsc::channel();
    window.set_input_callback(Box::new(Keyboard::new(sender)));
    let mut console = Console::new(game);
    let mut shown = None;
    let (mut clock, mut sent) = (Instant::now(), Instant::now());
    while window.is_open() && !console.is_over() {
        let (width, height) = window.get_size();
        if (width, height) != (canvas.width, canvas.height) && width * height > 0 {
            canvas.resize(width, height);
            console.resize(
                (width.saturating_sub(2 * MARGIN) / CELL_WIDTH).clamp(1, 255) as u8,
                (height / CELL_HEIGHT).clamp(FEWEST_ROWS, 255) as u8,
            );
            shown = None;
        }
        keys.try_iter().for_each(|key| console.press(key));
        let before = std::mem::replace(&mut clock, Instant::now());
        console.advance(clock - before, super::lend(&mut observer));
        window.set_target_fps(if console.patience() == Some(Duration::ZERO) { 0 } else { 60 });

        let view = console.view();
        let changed = shown.as_ref() != Some(&view);
        if changed {
            canvas.paint(&view);
            shown = Some(view);
        }
        if changed || sent.elapsed() > REFRESH {
            window.update_with_buffer(&canvas.pixels, canvas.width, canvas.height)?;
            sent = clock;
        } else {
            window.update();
        }
    }
    Ok(Ending::of(&console))
}
