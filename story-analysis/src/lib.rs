//! What the 8-bit interpreters share: facts about the story that they are fitted to, and a
//! profile of it in play.

mod analysis;
mod characters;
mod explorer;
pub mod flow;
mod keys;
mod letters;
pub mod messages;
mod paging;
mod part;
mod player;
mod profile;
mod recorder;
mod routines;
pub mod save;
mod width;
mod wording;

pub use analysis::{ABBREVIATIONS, Analysis, StoryError};
pub use keys::Keys;
pub use letters::{is_cyrillic, look_alike, spelled_plainly};
pub use part::Part;
pub use profile::Profile;
pub use routines::Routine;
pub use wording::Wording;
