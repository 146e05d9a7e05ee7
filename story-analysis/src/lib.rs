//! What the 8-bit interpreters share: facts about the story that they are fitted to, and a
//! profile of it in play.

mod analysis;
mod characters;
mod explorer;
mod player;
mod profile;
mod routines;

pub use analysis::{Analysis, StoryError};
pub use characters::look_alike;
pub use profile::Profile;
pub use routines::Routine;
