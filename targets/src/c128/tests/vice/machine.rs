//! VICE's `x128`, with Commodore's ROMs or with a stub of our own.

use std::fs;
use std::path::PathBuf;

use arcc_assembler::{Cpu, Program, Source, Symbols, symbols};
use arcc_simulators::{Fault, Screen, Stop};
use arcc_test_support::Rig;

use super::*;
use crate::c128::simulator::kernal::{KEY_BUFFER, KEY_COUNT, Start};
use crate::c128::simulator::text::{FONT_LINES_BYTES, Reader};
use crate::c128::simulator::vdc::{AT_POWER_ON, MEMORY_BYTES, Vdc};
use crate::parts::commodore::petscii;
use crate::parts::commodore::vice::{Monitor, firmware, own_rom};
use crate::parts::mos6502::matrix::Characters;

const OPEN_ROMS: &str = "/usr/share/open-roms/C64";
const WRITES: usize = 0x4000;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Roms {
    /// Our stub, and VICE's virtual drive, which runs no fast loader.
    Stub,
    /// Our stub, and a true 1541 with a ROM of our own, which only reads.
    StubAndDrive,
    /// Commodore's, also for the drive of this number.
    Firmware(&'static str),
}

pub struct Vice {
    monitor: Monitor,
    images: Vec<PathBuf>,
    /// Where VICE leaves the 40-column screen's last frame as it ends.
    narrow_frame: PathBuf,
    folder: Rig,
    symbols: crate::Symbols,
    characters: Characters,
    wide: Option<Reader>,
    screen: Screen,
    cycles: u64,
}

/// The kernal, the two halves of BASIC, the characters, and the C64's kernal and BASIC.
fn stub_roms(release: &Release, is_wide: bool, rig: &Rig) -> [PathBuf; 6] {
    let start = Start::new(&first_disk(release), 8, is_wide).unwrap();
    let write = |&(address, value): &(u16, u8)| [address as u8, (address >> 8) as u8, value];
    let mut writes: Vec<_> = start.writes.iter().flat_map(write).collect();
    let registers: Vec<_> = AT_POWER_ON.into_iter().flat_map(<[u8; 2]>::from).collect();
    let constants = symbols([
        ("WRITES", WRITES),
        ("WRITES_END", WRITES + writes.len()),
        ("REGISTER_BYTES", registers.len()),
        ("BOOT", start.entry.into()),
    ]);
    let sources = [asm!("c128/tests/vice/stub.s"), Source::bytes("registers", &registers)];
    let assemble = |cpu, sources: &[Source], origin| {
        let program = Program::new(cpu, sources, &constants, &["reset"]).unwrap();
        program.assemble(origin, &Symbols::new()).unwrap().bytes
    };
    let mut kernal = vec![0; 0x4000];
    for (at, code) in [
        (0x1000, assemble(Cpu::Z80, &[asm!("c128/tests/vice/stub.z80")], 0)),
        (0x2000, assemble(Cpu::Mos6502, &sources, 0xe000)),
    ] {
        kernal[at..][..code.len()].copy_from_slice(&code);
    }
    kernal[0x3ffd] = 0xe0;
    writes.resize(0x4000, 0);
    let open = |name| PathBuf::from(OPEN_ROMS).join(name);
    let characters = fs::read(open("chargen")).unwrap().repeat(2);
    let basic = rig.write("basic", &writes);
    let (kernal, characters) = (rig.write("kernal", &kernal), rig.write("chargen", &characters));
    [kernal, basic.clone(), basic, characters, open("kernal"), open("basic")]
}

impl Vice {
    /// With the 40/80 key set for the screen that the release describes. Runs to the core.
    pub fn power_on(release: &Release, roms: Roms, options: &[&str]) -> Self {
        let (rig, folder, is_wide) = (Rig::default(), Rig::default(), release.columns == 80);
        let save = |(index, image): (usize, &crate::Image)| {
            folder.write(&format!("{index}.{}", release.medium.name), &image.bytes)
        };
        let images: Vec<_> = release.images.iter().enumerate().map(save).collect();
        let mut command = rig.command("x128");
        command.args(Monitor::OPTIONS).args(["-limitcycles", "300000000", "-VDC16KB"]);
        let [kernal, low, high, characters, kernal64, basic64] = match roms {
            Roms::Firmware(_) => [
                "kernal-318020-05",
                "basiclo-",
                "basichi-",
                "chargen-390059",
                "kernal64-901227",
                "basic64-",
            ]
            .map(|name| firmware(&format!("C128/{name}"))),
            _ => stub_roms(release, is_wide, &rig),
        };
        // VICE insists on the ROMs of every country.
        for country in ["", "de", "fi", "fr", "it", "no", "se", "ch"] {
            command.arg(format!("-kernal{country}")).arg(&kernal);
        }
        for country in ["en", "de", "fr", "no", "se", "ch"] {
            command.arg(format!("-charg{country}")).arg(&characters);
        }
        command.arg("-basiclo").arg(low).arg("-basichi").arg(high);
        command.arg("-kernal64").arg(kernal64).arg("-basic64").arg(basic64);
        match roms {
            Roms::Stub => command.args(["-drive8type", "0", "+drive8truedrive", "-iecdevice8"]),
            Roms::StubAndDrive => command
                .arg("-dos1541")
                .arg(rig.write("drive", &own_rom()))
                .args(["-drive8type", "1541", "-drive8truedrive", "-drive8idle", "0"]),
            Roms::Firmware(drive) => command
                .arg(format!("-dos{drive}"))
                .arg(firmware(&format!("DRIVES/dos{drive}-")))
                .args(["-drive8type", drive, "-drive8truedrive"]),
        };
        let narrow_frame = folder.path("narrow.png");
        command.arg(if is_wide { "-80col" } else { "-40col" }).arg("-8").arg(&images[0]);
        command.arg("-exitscreenshotvicii").arg(&narrow_frame).args(options);
        let mut vice = Self {
            monitor: Monitor::start(command, rig),
            images,
            narrow_frame,
            folder,
            symbols: release.symbols.clone(),
            characters: Characters::of(release),
            wide: is_wide.then(|| Reader::of(release)),
            screen: Screen::default(),
            cycles: 0,
        };
        // Earlier code at the same address has a deeper stack.
        vice.monitor.send(&format!("break {:04x} if SP == $ff", vice.symbols["core_start"]));
        vice.monitor.send("x");
        vice.watch(&["key_take", "machine_halt"]);
        vice
    }

    fn watch(&mut self, labels: &[&str]) {
        self.monitor.send("del");
        for label in labels {
            self.monitor.send(&format!("break {:04x}", self.symbols[*label]));
        }
    }

    fn pass_frames(&mut self, count: usize) {
        self.watch(&["frame_tick"]);
        (0..count).for_each(|_| _ = self.monitor.send("x"));
        self.watch(&["key_take", "machine_halt"]);
    }

    /// Holds down the keys at these places of the matrix for three frames. The monitor cannot press
    /// a key, so they go into a snapshot: a word for each of 16 rows, and then for each column.
    pub fn hold_keys(&mut self, places: &[usize]) {
        const MODULE_HEADER: usize = 22;
        let path = self.folder.path("keys.vsf");
        self.monitor.send(&format!("dump \"{}\"", path.display()));
        let (mut snapshot, mut words) = (fs::read(&path).unwrap(), [0_u32; 24]);
        for (row, column) in places.iter().map(|place| (place / 8, place % 8)) {
            words[row] |= 1 << column;
            words[16 + column] |= 1 << row;
        }
        let module = snapshot.windows(9).rposition(|name| name == b"KEYBOARD\0").unwrap();
        let bytes = words.map(u32::to_le_bytes).concat();
        snapshot[module + MODULE_HEADER..][..bytes.len()].copy_from_slice(&bytes);
        fs::write(&path, snapshot).unwrap();
        self.monitor.send(&format!("undump \"{}\"", path.display()));
        self.pass_frames(3);
    }

    /// Ends the emulation, and gives a whole frame of the screen in use as a PNG.
    pub fn last_frame(mut self) -> Vec<u8> {
        self.pass_frames(3);
        if self.wide.is_some() {
            return self.monitor.screenshot();
        }
        drop(self.monitor);
        fs::read(self.narrow_frame).unwrap()
    }

    pub fn insert_story_disk(&mut self) {
        self.monitor.send(&format!("attach \"{}\" 8", self.images[1].display()));
        // VICE takes seconds to change a disk.
        self.pass_frames(180);
    }

    /// Switches off, and gives the last image as the drive left it.
    pub fn power_off(mut self) -> Vec<u8> {
        self.monitor.send("detach 8");
        fs::read(self.images.last().unwrap()).unwrap()
    }

    fn vdc(&mut self) -> Vdc {
        let mut vdc = Vdc::new(self.monitor.memory("vdc", 0, MEMORY_BYTES as u16));
        let dump = self.monitor.send("io d600");
        let words = dump.split_once("Registers:").unwrap().1.split_whitespace();
        let values = words.filter_map(|word| u8::from_str_radix(word, 16).ok());
        vdc.registers.iter_mut().zip(values).for_each(|(register, value)| *register = value);
        vdc
    }
}

impl Simulator for Vice {
    fn run(&mut self) -> Result<Stop, Fault> {
        let halt = format!("{:04x}) ", self.symbols["machine_halt"]);
        let ended = self.monitor.send("x").ends_with(&halt);
        self.cycles = self.monitor.cycles();
        let codes = match self.wide.as_ref().map(|reader| reader.font_lines) {
            Some(address) => {
                let font = address.map(|at| self.monitor.memory("ram", at, FONT_LINES_BYTES));
                let vdc = self.vdc();
                self.wide.iter().flat_map(|reader| reader.codes(&vdc, font.as_deref())).collect()
            }
            None => self.monitor.memory("ram", self.symbols["VIDEO_MATRIX"], 1000),
        };
        let window_top = self.monitor.memory("ram", self.symbols["window_top"], 1)[0];
        self.screen = self.characters.screen(&codes, window_top);
        Ok(if ended { Stop::Ended } else { Stop::Key })
    }

    fn press(&mut self, key: char) -> Result<(), Fault> {
        let code = petscii(key).ok_or(Fault::Key(key))?;
        self.monitor.send(&format!("> {KEY_BUFFER:04x} {code:02x}"));
        self.monitor.send(&format!("> {KEY_COUNT:04x} 01"));
        Ok(())
    }

    fn screen(&self) -> Screen {
        self.screen.clone()
    }

    fn cycles(&self) -> u64 {
        self.cycles
    }

    fn cycles_per_second(&self) -> u64 {
        Video::Pal.cycles_per_second()
    }
}
