//! A drive's DOS: channels, files, the directory listing, and the commands on channel 15.
//!
//! It knows `I`, `S`, `R`, `U1`, `U0>M1`, `M-R`, `M-W` and `M-E`, and answers with a 1541's error numbers.
//!
//! Not implemented: relative files, appending, `@` replacement and other block commands.

use arcc_disk_images::Error;
use arcc_disk_images::cbm::{Block, Disk, DiskKind, FileKind, Name};
use arcc_disk_images::prg::Program;

use super::jobs::Work;
use super::mechanism::Access;
use crate::WriteFaults;

const COMMANDS: usize = 15;
const OK: u8 = 0;
const SCRATCHED: u8 = 1;
const WRITE_ERROR: u8 = 25;
const PROTECTED: u8 = 26;
const ID_MISMATCH: u8 = 29;
const SYNTAX_ERROR: u8 = 31;
const UNCLOSED: u8 = 60;
const NOT_FOUND: u8 = 62;
const EXISTS: u8 = 63;
const TYPE_MISMATCH: u8 = 64;
const ILLEGAL_BLOCK: u8 = 66;
const NO_CHANNEL: u8 = 70;
const DISK_FULL: u8 = 72;
const POWER_ON: u8 = 73;
const NOT_READY: u8 = 74;

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub enum Model {
    #[default]
    C1541,
    C1571,
    C1581,
    /// As VICE's virtual drive: no mechanism, no CPU, and zeros for a ROM.
    Virtual,
    /// As an SD2IEC: the same, but it answers as a 1541 to those who ask.
    Imitation,
}

impl Model {
    pub fn for_disk(kind: DiskKind) -> Self {
        match kind {
            DiskKind::D64 => Self::C1541,
            DiskKind::D71 => Self::C1571,
            DiskKind::D81 => Self::C1581,
        }
    }

    pub(crate) fn is_true(self) -> bool {
        !matches!(self, Self::Virtual | Self::Imitation)
    }

    /// The end of the model's number, in the ROM's greeting.
    fn rom(self, address: usize) -> u8 {
        match (self, address) {
            (Self::C1541 | Self::Imitation, 0xe5c6) => b'4',
            (Self::C1571, 0xe5c6) => b'7',
            (Self::C1581, 0xa6e9) => b'8',
            (Self::C1541 | Self::C1571 | Self::Imitation, 0xe5c7) | (Self::C1581, 0xa6ea) => 0xb1,
            _ => 0,
        }
    }
}

#[derive(Default)]
enum Channel {
    #[default]
    Closed,
    Reading(Vec<u8>, usize),
    Buffer(Vec<u8>, usize),
    Writing(Name, FileKind, Vec<u8>),
}

#[derive(Default)]
pub struct Dos {
    pub disk: Option<Disk>,
    pub model: Model,
    pub faults: WriteFaults,
    /// Sectors that only DOS's own patience gets right.
    pub weak: Vec<Block>,
    pub(super) ram: Vec<u8>,
    /// Where an `M-E` has sent the CPU.
    pub(super) start: Option<u16>,
    /// What it has read or written, for the drive to take its time over.
    pub(super) jobs: Vec<Access>,
    /// Of the file that is being read.
    pub(super) first_block: Block,
    /// Every command and file name received.
    pub log: Vec<String>,
    channels: [Channel; 16],
    current: usize,
    /// A name or a command so far.
    text: Option<Vec<u8>>,
    /// The id of the disk when it was last initialised. Block reads of another disk fail.
    pub(super) known_id: Option<[u8; 2]>,
    pub(super) double_sided: bool,
}

impl Dos {
    pub(crate) fn new(disk: Option<Disk>) -> Self {
        let mut dos = Self { disk, ram: vec![0; 0x2000], ..Self::default() };
        dos.report(POWER_ON);
        dos
    }

    pub(crate) fn select(&mut self, secondary: u8) {
        self.current = usize::from(secondary & 15);
        self.text = (secondary >= 0xF0 || self.current == COMMANDS).then(Vec::new);
        if secondary & 0xF0 == 0xE0
            && let Channel::Writing(name, kind, data) = self.take_channel()
        {
            let write = |disk: &mut Disk| {
                disk.scratch(name.petscii())
                    .and_then(|_| disk.write_as_dos(name, kind, &data))
                    .or(Err(DISK_FULL))
            };
            self.work(Work::Close(name.petscii()));
            let status = self.change(write).err().unwrap_or(OK);
            self.report(status);
        }
    }

    /// Takes a byte from the host, or refuses it if the channel is not open for writing.
    pub(crate) fn put(&mut self, byte: u8, last: bool) -> bool {
        let room = self.disk.as_ref().map_or(0, Disk::free_blocks);
        match (&mut self.text, &mut self.channels[self.current]) {
            (Some(text), _) => text.push(byte),
            (_, Channel::Writing(_, _, data)) if Disk::blocks_for(data.len() + 1) <= room => {
                data.push(byte);
                // Each full block is a write. The disk shows none of them until the file is closed.
                if data.len() % 254 == 0 {
                    self.work(Work::WriteOn);
                    if let Err(status) = self.change(|_| Ok(())) {
                        self.take_channel();
                        self.report(status);
                        return false;
                    }
                }
            }
            (_, Channel::Writing(..)) => {
                self.take_channel();
                self.report(DISK_FULL);
                return false;
            }
            _ => return false,
        }
        if let Some(text) = self.text.take_if(|_| last) {
            self.log.push(text.escape_ascii().to_string());
            let done =
                if self.current == COMMANDS { self.command(&text) } else { self.open(&text) };
            if done != Ok(OK) {
                self.work(Work::Explain);
            }
            self.report(done.unwrap_or_else(|error| error));
            if let [b'M', b'-', b'R', low, high, count] = text[..] {
                let addresses = (u16::from_le_bytes([low, high]).into()..).take(count.into());
                let byte = |at: usize| self.ram.get(at).copied().unwrap_or(self.model.rom(at));
                self.channels[COMMANDS] = Channel::Reading(addresses.map(byte).collect(), 0);
            }
        }
        true
    }

    /// The next byte for the host, and whether it is the last.
    pub(crate) fn peek(&self) -> Option<(u8, bool)> {
        let (Channel::Reading(data, at) | Channel::Buffer(data, at)) = &self.channels[self.current]
        else {
            return None;
        };
        data.get(*at).map(|byte| (*byte, at + 1 == data.len()))
    }

    pub(crate) fn consume(&mut self) {
        if let Channel::Reading(_, at) | Channel::Buffer(_, at) = &mut self.channels[self.current] {
            *at += 1;
            let sent = *at;
            if sent % 254 == 0 && matches!(self.channels[self.current], Channel::Reading(..)) {
                self.work(Work::ReadOn(sent / 254));
            }
        }
        if self.current == COMMANDS && self.peek().is_none() {
            self.report(OK);
        }
    }

    pub(super) fn kind(&self) -> DiskKind {
        self.disk.as_ref().map_or(DiskKind::D64, Disk::kind)
    }

    /// What DOS does when the disk has been changed.
    pub(super) fn forget_disk(&mut self) {
        self.channels[..COMMANDS].fill_with(Channel::default);
        self.known_id = None;
    }

    fn take_channel(&mut self) -> Channel {
        if self.current == COMMANDS {
            Channel::Closed
        } else {
            std::mem::take(&mut self.channels[self.current])
        }
    }

    fn report(&mut self, status: u8) {
        let words = match status {
            OK => " OK",
            SCRATCHED => " FILES SCRATCHED",
            WRITE_ERROR => "WRITE ERROR",
            PROTECTED => "WRITE PROTECT ON",
            NOT_FOUND => "FILE NOT FOUND",
            DISK_FULL => "DISK FULL",
            NOT_READY => "DRIVE NOT READY",
            _ => "ERROR",
        };
        self.channels[COMMANDS] =
            Channel::Reading(format!("{status:02},{words},00,00\r").into(), 0);
    }

    /// Gives the disk, after a search for `name` if there is one.
    fn initialise(&mut self, name: Option<&[u8]>) -> Result<&Disk, u8> {
        if self.known_id.is_none() {
            self.work(Work::Initialise);
        }
        name.into_iter().for_each(|name| self.work(Work::Search(name)));
        let disk = self.disk.as_ref().ok_or(NOT_READY)?;
        self.known_id = Some(disk.label().or(Err(NOT_READY))?.1);
        Ok(disk)
    }

    fn change<T>(&mut self, write: impl FnOnce(&mut Disk) -> Result<T, u8>) -> Result<T, u8> {
        let disk = self.disk.as_mut().ok_or(NOT_READY)?;
        if self.faults.protected {
            return Err(PROTECTED);
        }
        if self.faults.strikes() {
            return Err(WRITE_ERROR);
        }
        write(disk)
    }

    fn open(&mut self, text: &[u8]) -> Result<u8, u8> {
        self.take_channel();
        let (protected, channel) = (self.faults.protected, self.current);
        let mut fields = after_colon(text).split(|&byte| byte == b',');
        let name = fields.next().unwrap_or_default();
        let options: Vec<u8> = fields.filter_map(|field| field.first().copied()).collect();
        let program = options.contains(&b'P') || channel < 2;
        let kind = if program { FileKind::Program } else { FileKind::Sequential };
        // A listing searches all of the directory.
        let sought = if text.starts_with(b"$") { b"$" } else { name };
        let disk = self.initialise((!text.starts_with(b"#")).then_some(sought))?;
        let found = disk.find(name).or(Err(NOT_READY))?;
        self.channels[channel] = match (text.first(), found) {
            (Some(b'#'), _) => Channel::Buffer(Vec::new(), 0),
            (Some(b'$'), _) => Channel::Reading(listing(disk, name).ok_or(NOT_READY)?, 0),
            (_, found) if options.contains(&b'W') || channel == 1 => match found {
                _ if protected => return Err(PROTECTED),
                Some(_) => return Err(EXISTS),
                None => {
                    let name = Name::from_petscii(name);
                    self.work(Work::OpenToWrite);
                    self.change(|disk| disk.begin_file(name, kind).or(Err(DISK_FULL)))?;
                    Channel::Writing(name, kind, Vec::new())
                }
            },
            (_, None) => return Err(NOT_FOUND),
            (_, Some(entry)) if !entry.is_closed() => return Err(UNCLOSED),
            (_, Some(entry)) if !entry.is(kind) && !options.is_empty() => {
                return Err(TYPE_MISMATCH);
            }
            (_, Some(entry)) => {
                let data = disk.read_file(&entry).or(Err(ILLEGAL_BLOCK))?;
                self.work(Work::OpenToRead(name));
                Channel::Reading(data, 0)
            }
        };
        Ok(OK)
    }

    fn command(&mut self, text: &[u8]) -> Result<u8, u8> {
        let argument = after_colon(text);
        match text {
            b"U0>M1" if self.model == Model::C1541 => return Err(SYNTAX_ERROR),
            b"U0>M1" => self.double_sided = true,
            [b'M', b'-', b'W', low, high, count, bytes @ ..] if bytes.len() == (*count).into() => {
                let cells = self.ram.iter_mut().skip(u16::from_le_bytes([*low, *high]).into());
                cells.zip(bytes).for_each(|(cell, byte)| *cell = *byte);
            }
            [b'M', b'-', b'E', low, high] if self.model.is_true() => {
                self.start = Some(u16::from_le_bytes([*low, *high]));
            }
            [b'U', b'1', _, numbers @ ..] => self.read_block(numbers)?,
            [b'I', ..] => drop(self.initialise(None)?),
            [b'S', ..] => {
                if self.initialise(Some(argument))?.find(argument).or(Err(NOT_READY))?.is_some() {
                    self.work(Work::Scratch(argument));
                    self.change(|disk| disk.scratch(argument).or(Err(ILLEGAL_BLOCK)))?;
                }
                return Ok(SCRATCHED);
            }
            [b'R', ..] => {
                let equals = argument.iter().position(|&byte| byte == b'=').ok_or(SYNTAX_ERROR)?;
                let (new, old) = (&argument[..equals], after_colon(&argument[equals + 1..]));
                let disk = self.initialise(Some(new))?;
                let old = disk.find(old).or(Err(NOT_READY))?.ok_or(NOT_FOUND)?.name;
                if disk.find(new).or(Err(NOT_READY))?.is_some() {
                    return Err(EXISTS);
                }
                self.work(Work::Rename(old.petscii()));
                self.change(|disk| disk.rename(old, Name::from_petscii(new)).or(Err(EXISTS)))?;
            }
            _ => return Err(SYNTAX_ERROR),
        }
        Ok(OK)
    }

    fn read_block(&mut self, numbers: &[u8]) -> Result<(), u8> {
        let text = String::from_utf8_lossy(numbers);
        let numbers: Vec<_> = text.split([' ', ',']).filter_map(|n| n.parse::<u8>().ok()).collect();
        let [channel, 0, track, sector] = numbers[..] else { return Err(SYNTAX_ERROR) };
        let block = Block { track, sector };
        let sector = self.sector(block).map(<[u8]>::to_vec);
        let Some(Channel::Buffer(data, at)) = self.channels.get_mut(usize::from(channel)) else {
            return Err(NO_CHANNEL);
        };
        (*data, *at) = (sector?, 0);
        self.jobs.push(Access::Read(block));
        Ok(())
    }

    pub(super) fn sector(&self, block: Block) -> Result<&[u8], u8> {
        let disk = self.disk.as_ref().ok_or(NOT_READY)?;
        // A 1581's sector headers hold no id.
        if self.model != Model::C1581 && disk.label().ok().map(|(_, id)| id) != self.known_id {
            return Err(ID_MISMATCH);
        }
        // On a C64 a 1571 starts as a 1541.
        if disk.kind() == DiskKind::D71 && block.track > 35 && !self.double_sided {
            return Err(ILLEGAL_BLOCK);
        }
        disk.block(block).or(Err(ILLEGAL_BLOCK))
    }
}

pub(crate) fn empty_disk() -> Disk {
    Disk::format(DiskKind::D64, Name::from_text("saves"), *b"00")
}

/// What `LOAD"*",8` gives.
pub(crate) fn first_program(disk: &Disk) -> Result<Program, Error> {
    let first = disk.find(b"*")?.ok_or(Error::Invalid("the disk is empty".into()))?;
    Program::read(&disk.read_file(&first)?)
}

fn after_colon(text: &[u8]) -> &[u8] {
    text.iter().position(|&byte| byte == b':').map_or(text, |colon| &text[colon + 1..])
}

/// The directory as the BASIC program that `LOAD"$"` gives.
fn listing(disk: &Disk, pattern: &[u8]) -> Option<Vec<u8>> {
    let line = |number: u16, text: String| {
        [&[1, 1], &number.to_le_bytes()[..], text.as_bytes(), &[0]].concat()
    };
    let mut program =
        [vec![1, 4], line(0, format!("\x12\"{:16}\" 00 2A", disk.label().ok()?.0.to_string()))]
            .concat();
    for entry in disk.files().ok()? {
        if pattern.starts_with(b"$") || entry.name.matches(pattern) {
            let kind = if entry.is(FileKind::Program) { "PRG" } else { "SEQ" };
            let mark = if entry.is_closed() { ' ' } else { '*' };
            program.extend(line(entry.blocks, format!("   \"{}\" {mark}{kind}", entry.name)));
        }
    }
    program.extend(line(disk.free_blocks() as u16, "BLOCKS FREE.".into()));
    program.extend([0, 0]);
    Some(program)
}
