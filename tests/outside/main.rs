//! Tests that need another program, such as an emulator. Run them with `--ignored`.

mod actaea;
mod fizmo;
mod neovim;
