//! The functions of the BDOS that the interpreter uses, as CP/M 2.2's manual gives them.

use super::drive::{Drive, Failure, File, Name};
use crate::cpm::program::RECORD;

const NOT_FOUND: u16 = 0xff;
const DEFAULT_DMA: usize = 0x80;
/// Offsets in an FCB.
const NEW_NAME: usize = 17;
const EXTENT: usize = 12;
const NEXT_RECORD: usize = 32;
const RANDOM_RECORD: usize = 33;
const FCB_SIZE: usize = 36;

pub(super) enum Outcome {
    Value(u16),
    Failed(Failure),
    Unknown,
}

pub(super) struct Bdos {
    pub drives: [Drive; 2],
    pub version: u8,
    /// CP/M 3 has been asked to return its errors.
    pub returns_errors: bool,
    current: usize,
    dma: usize,
    /// What a search has still to give. Any other use of a file ends it.
    found: Vec<Name>,
}

impl Bdos {
    pub fn new(drives: [Drive; 2]) -> Self {
        let (version, dma, found) = (0x22, DEFAULT_DMA, Vec::new());
        Self { drives, version, returns_errors: false, current: 0, dma, found }
    }

    pub fn call(&mut self, function: u8, parameter: usize, memory: &mut [u8]) -> Outcome {
        let mut value = 0;
        match function {
            12 => value = self.version.into(),
            13 => {
                self.drives.iter_mut().for_each(|drive| drive.is_changed = false);
                (self.current, self.dma) = (0, DEFAULT_DMA);
            }
            14 if parameter & 0xff >= self.drives.len() => return Outcome::Failed(Failure::Select),
            14 => self.current = parameter & 0xff,
            24 => value = 0b11,
            25 => value = self.current as u16,
            26 if parameter + RECORD <= memory.len() => self.dma = parameter,
            45 if self.version >= 0x30 => self.returns_errors = parameter & 0xff == 0xff,
            18 => value = self.next_entry(memory),
            15..=23 | 33 if parameter + FCB_SIZE <= memory.len() => {
                let outcome = self.on_file(function, parameter, memory);
                return outcome.map_or_else(Outcome::Failed, Outcome::Value);
            }
            _ => return Outcome::Unknown,
        }
        Outcome::Value(value)
    }

    /// Puts it somewhere in the record, among entries that are not wanted.
    fn next_entry(&mut self, memory: &mut [u8]) -> u16 {
        let Some(name) = self.found.pop() else { return NOT_FOUND };
        let (record, place) = (&mut memory[self.dma..][..RECORD], self.found.len() % 4);
        record.fill(b'X');
        record[32 * place + 1..][..name.len()].copy_from_slice(&name);
        place as u16
    }

    fn on_file(&mut self, function: u8, fcb: usize, memory: &mut [u8]) -> Result<u16, Failure> {
        let name_at =
            |at: usize| -> Name { std::array::from_fn(|index| memory[at + index] & 0x7f) };
        let (name, new_name) = (name_at(fcb + 1), name_at(fcb + NEW_NAME));
        let number = usize::from(memory[fcb]).checked_sub(1).unwrap_or(self.current);
        let drive = self.drives.get_mut(number).ok_or(Failure::Select)?;
        let record = match function {
            33 => memory[fcb + RANDOM_RECORD..][..3]
                .iter()
                .rfold(0, |all, &one| all << 8 | usize::from(one)),
            _ => {
                usize::from(memory[fcb + EXTENT]) * RECORD + usize::from(memory[fcb + NEXT_RECORD])
            }
        };
        let fits =
            |file: &File| file.name.iter().zip(name).all(|(&own, one)| own == one || one == b'?');
        self.found.clear();
        match function {
            20 | 33 => {
                let Some(mut bytes) = drive.read(name, record)? else { return Ok(1) };
                bytes.resize(RECORD, 0xe5);
                memory[self.dma..][..RECORD].copy_from_slice(&bytes);
            }
            21 => {
                if !append(drive, name, &memory[self.dma..][..RECORD])? {
                    return Ok(2);
                }
            }
            17 => {
                let files = drive.reach(None, 0)?.iter().rev();
                self.found = files.filter(|file| fits(file)).map(|file| file.name).collect();
                return Ok(self.next_entry(memory));
            }
            22 => {
                drive.reach(None, 0)?;
                drive.write()?;
                drive.reach(None, 0)?.push(File { name, bytes: Vec::new() });
                if !drive.has_room() {
                    drive.reach(None, 0)?.pop();
                    return Ok(NOT_FOUND);
                }
            }
            _ => {
                let Some(index) = drive.reach(None, 0)?.iter().position(fits) else {
                    return Ok(NOT_FOUND);
                };
                if function != 15 {
                    drive.write()?;
                }
                match function {
                    19 => drive.reach(None, 0)?.retain(|file| !fits(file)),
                    23 => drive.reach(None, 0)?[index].name = new_name,
                    _ => {}
                }
            }
        }
        if matches!(function, 20 | 21) {
            memory[fcb + EXTENT] = ((record + 1) / RECORD) as u8;
            memory[fcb + NEXT_RECORD] = ((record + 1) % RECORD) as u8;
        }
        Ok(0)
    }
}

/// Gives false if the disk is full.
fn append(drive: &mut Drive, name: Name, record: &[u8]) -> Result<bool, Failure> {
    drive.write()?;
    let resize = |drive: &mut Drive, grows: bool| {
        let mut files = drive.files.iter_mut().flatten();
        let bytes = &mut files.find(|file| file.name == name).ok_or(Failure::BadSector)?.bytes;
        if grows {
            bytes.extend(record)
        } else {
            bytes.truncate(bytes.len() - RECORD)
        }
        Ok(())
    };
    resize(drive, true)?;
    let has_room = drive.has_room();
    if !has_room {
        resize(drive, false)?;
    }
    Ok(has_room)
}
