//! The window's icon. macOS has none for a window.

use arcc_imgconv::Cover;
use minifb::Window;

#[cfg(target_os = "linux")]
pub fn set(window: &mut Window, cover: &Cover) {
    const SIDE: u32 = 128;
    // X11 wants the width, the height, and then opaque pixels.
    let icon = cover.icon(SIDE);
    let pixels = icon.pixels().map(|colour| 0xff00_0000 | super::canvas::pixel(colour.0));
    let words: Vec<u64> = [SIDE, SIDE].into_iter().chain(pixels).map(u64::from).collect();
    window.set_icon(minifb::Icon::Buffer(words.as_ptr(), words.len() as u32));
}

/// Windows takes an icon only from a file. Where none can be written, the window does without.
#[cfg(windows)]
pub fn set(window: &mut Window, cover: &Cover) {
    use std::os::windows::ffi::OsStrExt;

    let (Ok(folder), Ok(icon)) = (tempfile::tempdir(), cover.windows_icon()) else { return };
    let path = folder.path().join("cover.ico");
    if std::fs::write(&path, icon).is_ok() {
        // Not `Icon::from_str`, whose pointer outlives its string.
        let name: Vec<u16> = path.as_os_str().encode_wide().chain([0]).collect();
        window.set_icon(minifb::Icon::Path(name.as_ptr()));
    }
}

#[cfg(not(any(target_os = "linux", windows)))]
pub fn set(_: &mut Window, _: &Cover) {}
