//! VICE with the free Open ROMs, driven through its monitor over pipes.

use std::fs;
use std::path::{Path, PathBuf};

use crate::Release;
use crate::parts::commodore::petscii;
use crate::parts::commodore::vice::Monitor;
use crate::parts::mos6502::matrix::Characters;
use arcc_simulators::{Fault, Screen, Simulator, Stop};
use arcc_test_support::Rig;

const ROMS: &str = "/usr/share/open-roms/C64";
/// Ends a game that hangs.
const MOST_CYCLES: &str = "250000000";

pub struct Vice {
    monitor: Monitor,
    /// The images as the emulator reads and writes them.
    pub images: Vec<PathBuf>,
    window_top: u16,
    halt: u16,
    characters: Characters,
    screen: Screen,
    cycles: u64,
}

impl Vice {
    /// `emulator` is `x64`, or `x64sc` where every cycle counts.
    pub fn power_on(emulator: &str, release: &Release, options: &[&str]) -> Self {
        let medium = release.medium.name;
        let rig = Rig::default();
        let save = |(index, image): (usize, &crate::Image)| {
            rig.write(&format!("{index}.{medium}"), &image.bytes)
        };
        let images: Vec<_> = release.images.iter().enumerate().map(save).collect();
        let mut command = rig.command(emulator);
        command.args(Monitor::OPTIONS).args(["-limitcycles", MOST_CYCLES]);
        for rom in ["kernal", "basic", "chargen"] {
            command.arg(format!("-{rom}")).arg(Path::new(ROMS).join(rom));
        }
        if !options.contains(&"-drive8truedrive") {
            command.args("-drive8type 0 +drive8truedrive -iecdevice8".split(' '));
        }
        // A tape load swallows the keys that are already waiting.
        let tape_keys = format!("load\"\",1\\n{:20}run\\n", "");
        match medium {
            "crt" => command.args(["+easyflashcrtwrite", "-cartcrt"]),
            "prg" => command.args(["-autostartprgmode", "1", "-autostart"]),
            "tap" => command.args(["-keybuf", &tape_keys, "-1"]),
            _ if options.contains(&"-autostart") => command.arg("-8"),
            _ => command.args(["-keybuf", "load\"*\",8\\nrun\\n", "-8"]),
        };
        command.arg(&images[0]).args(options);
        let symbol = |name: &str| release.symbols[name];
        let mut vice = Self {
            monitor: Monitor::start(command, rig),
            images,
            window_top: symbol("window_top"),
            halt: symbol("machine_halt"),
            characters: Characters::of(release),
            screen: Screen::default(),
            cycles: 0,
        };
        if medium == "tap" {
            vice.send("tapectrl 1");
        }
        // The ROM's own editor calls GETIN too, so the watch for it starts with the interpreter.
        vice.break_in_ram(symbol("storage_start"));
        vice.send("x");
        vice.watch_keys();
        vice
    }

    pub fn send(&mut self, line: &str) -> String {
        self.monitor.send(line)
    }

    /// The test of the port passes over the loaders, which may run at the same address.
    fn break_in_ram(&mut self, address: u16) {
        self.send(&format!("break {address:04x} if (@cpu:$0001 & $07) == $04"));
    }

    fn watch_keys(&mut self) {
        self.send("del");
        self.send("break ffe4");
        self.break_in_ram(self.halt);
    }

    /// Runs on until the interpreter has passed `address` `times` times, and gives the last frame
    /// as a PNG. To be at a wait for a key again takes a [`run`](Simulator::run).
    pub fn frame_at(&mut self, address: u16, times: usize) -> Vec<u8> {
        self.send("del");
        self.send(&format!("break {address:04x}"));
        (0..times).for_each(|_| _ = self.send("x"));
        self.watch_keys();
        self.monitor.screenshot()
    }

    pub fn insert(&mut self, disk: &Path) {
        self.send(&format!("attach \"{}\" 8", disk.display()));
    }

    /// Switches off, and gives the last image as the drive left it.
    pub fn power_off(mut self) -> Vec<u8> {
        self.send("detach 8");
        fs::read(self.images.last().unwrap()).unwrap()
    }
}

impl Simulator for Vice {
    fn run(&mut self) -> Result<Stop, Fault> {
        let ended = self.send("x").ends_with(&format!("{:04x}) ", self.halt));
        self.cycles = self.monitor.cycles();
        let bank = u16::from(!self.monitor.memory("io", 0xDD00, 1)[0] & 3) << 14;
        let matrix = bank + (u16::from(self.monitor.memory("io", 0xD018, 1)[0] >> 4) << 10);
        let codes = self.monitor.memory("ram", matrix, 1000);
        let window_top = self.monitor.memory("ram", self.window_top, 1)[0];
        self.screen = self.characters.screen(&codes, window_top);
        Ok(if ended { Stop::Ended } else { Stop::Key })
    }

    fn press(&mut self, key: char) -> Result<(), Fault> {
        self.send(&format!("> 0277 {:02x}", petscii(key).ok_or(Fault::Key(key))?));
        self.send("> 00c6 01");
        Ok(())
    }

    fn screen(&self) -> Screen {
        self.screen.clone()
    }

    fn cycles(&self) -> u64 {
        self.cycles
    }

    fn cycles_per_second(&self) -> u64 {
        985_248
    }
}
