//! The server as an editor sees it, over a channel and with files in memory.

mod editor;
mod random;
mod requests;
