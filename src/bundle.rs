//! A game as one executable: a copy of `actaea`, which looks at its own last bytes when it starts.
//!
//! ```text
//! actaea | Blorb | the Blorb's length (8 bytes, big-endian) | "ARCHOST" | version 1
//! ```

use std::env;
use std::fs::File;
use std::io::{self, Cursor, Read, Seek, SeekFrom};
use std::path::{Path, PathBuf};

use crate::failure::Failure;
use crate::files;

const MARK: [u8; 8] = *b"ARCHOST\x01";
const TRAILER: u64 = 16;

/// A build of `actaea`, for this platform or another.
pub struct Player {
    pub path: PathBuf,
    pub platform: Platform,
    program: Vec<u8>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Platform {
    pub system: System,
    pub processor: &'static str,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum System {
    Linux,
    MacOs,
    Windows,
}

impl Player {
    /// The one that is installed beside this program.
    pub fn installed() -> Result<Self, Failure> {
        let path = this_program()?.with_file_name(format!("actaea{}", env::consts::EXE_SUFFIX));
        Self::read(&path).map_err(|failure| {
            let need = "an executable needs actaea beside arcc, as `cargo install` leaves it";
            Failure::Usage(format!("{need}; {failure}"))
        })
    }

    /// A game that is an executable already gives up its story.
    pub fn read(path: &Path) -> Result<Self, Failure> {
        let mut program = files::read(path)?;
        if let Some(blorb) = blorb_in(&program) {
            program.truncate(program.len() - blorb.len() - TRAILER as usize);
        }
        // Put together here, so that arcc itself does not hold the whole signature.
        let signature = format!("actaea plays ARCHOST {}", std::hint::black_box(MARK[7]));
        let is_signed = program.windows(signature.len()).any(|bytes| bytes == signature.as_bytes());
        match Platform::of(&program).filter(|_| is_signed) {
            Some(platform) => Ok(Self { path: path.to_owned(), platform, program }),
            None => Err(Failure::Input(format!(
                "{} is not actaea 0.2 or later, built for Linux, macOS or Windows",
                path.display()
            ))),
        }
    }

    pub fn with(&self, zblorb: &[u8]) -> Vec<u8> {
        [&self.program, zblorb, &(zblorb.len() as u64).to_be_bytes(), &MARK].concat()
    }
}

impl Platform {
    /// By the header of an ELF, Mach-O or PE file.
    fn of(program: &[u8]) -> Option<Self> {
        let word = |at: usize| Some(u16::from_le_bytes(*program.get(at..)?.first_chunk()?));
        let (system, code, [x86_64, arm64]) = match program.first_chunk()? {
            b"\x7fELF" => (System::Linux, word(18)?, [62, 183]),
            [0xcf, 0xfa, 0xed, 0xfe] => (System::MacOs, word(4)?, [7, 12]),
            [0xca, 0xfe, 0xba, 0xbe] => {
                return Some(Self { system: System::MacOs, processor: "universal" });
            }
            [b'M', b'Z', ..] => {
                (System::Windows, word(usize::from(word(0x3c)?) + 4)?, [0x8664, 0xaa64])
            }
            _ => return None,
        };
        let named = [(x86_64, "x86_64"), (arm64, "arm64")].into_iter().find(|pair| pair.0 == code);
        Some(Self { system, processor: named.map_or("other", |pair| pair.1) })
    }
}

impl System {
    pub fn name(self) -> &'static str {
        match self {
            Self::Linux => "Linux",
            Self::MacOs => "macOS",
            Self::Windows => "Windows",
        }
    }

    pub fn extension(self) -> &'static str {
        if self == Self::Windows { "exe" } else { "" }
    }
}

pub fn is_bundle(file: &[u8]) -> bool {
    file.ends_with(&MARK)
}

pub fn blorb_in(file: &[u8]) -> Option<Vec<u8>> {
    read_carried(Cursor::new(file)).ok()?
}

/// Lets those run a file who may read it. Windows goes by the name.
pub fn make_executable(path: &Path) -> Result<(), Failure> {
    let made = File::open(path).and_then(|file| {
        #[cfg(unix)]
        if let Some(found) = Some(file.metadata()?).filter(|found| found.is_file()) {
            use std::os::unix::fs::PermissionsExt;
            let mode = found.permissions().mode();
            file.set_permissions(PermissionsExt::from_mode(mode | (mode & 0o444) >> 2))?;
        }
        drop(file);
        Ok(())
    });
    made.map_err(|error| Failure::file(path, error))
}

/// The running program's path and the Blorb that it carries, if it is a bundle.
pub fn carried() -> Result<Option<(PathBuf, Vec<u8>)>, Failure> {
    // Only actaea calls this, so only actaea holds the signature that `Player::read` looks for.
    std::hint::black_box("actaea plays ARCHOST 1");
    let path = this_program()?;
    let blorb = File::open(&path).and_then(read_carried);
    Ok(blorb.map_err(|error| Failure::file(&path, error))?.map(|blorb| (path, blorb)))
}

pub fn this_program() -> Result<PathBuf, Failure> {
    env::current_exe().map_err(|error| Failure::file(Path::new("this program"), error))
}

fn read_carried(mut file: impl Read + Seek) -> io::Result<Option<Vec<u8>>> {
    let end = file.seek(SeekFrom::End(-(TRAILER as i64)))?;
    let mut trailer = [[0; 8]; 2];
    file.read_exact(trailer.as_flattened_mut())?;
    let [length, MARK] = trailer else { return Ok(None) };
    let length = u64::from_be_bytes(length);
    let start = end.checked_sub(length).ok_or(io::Error::other("the bundle is damaged"))?;
    file.seek(SeekFrom::Start(start))?;
    let mut blorb = Vec::new();
    file.take(length).read_to_end(&mut blorb)?;
    Ok(Some(blorb))
}
