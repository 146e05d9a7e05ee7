//! The refusal on Windows, where `az65` does not compile. All that needs no assembler works there.

use super::{Assembly, AssemblyError, Cpu, Source};

pub(super) fn assemble(_: Cpu, _: String, _: &[Source]) -> Result<Assembly, AssemblyError> {
    Err(AssemblyError("the 8-bit machines need arcc on Linux, macOS or WSL".into()))
}
