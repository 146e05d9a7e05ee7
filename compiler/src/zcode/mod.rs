//! The back end: from the IR to the bytes of a story file.
//!
//! ```text
//! IR -> legalise -> frame -> select -> share -> place strings -> pool -> compress text -> link -> story
//! ```

mod frame;
mod legalise;
mod limits;
mod link;
mod machine;
mod numbering;
mod pool;
mod select;
mod share;
mod sizes;
mod strings;
mod text;

use arcc_zmachine::info::StoryInfo;
pub use sizes::Sizes;
pub use text::{dictionary_key, dictionary_key_with, is_cut_short};

use crate::diagnostic::Diagnostic;
use crate::ir::Program;
use crate::source::Sources;

#[derive(Debug, Clone)]
pub struct Assembled {
    pub story: Vec<u8>,
    /// All but the title and the pictures, which the IR does not know.
    pub info: StoryInfo,
    pub sizes: Sizes,
    /// The abbreviations in the story, in table order.
    pub abbreviations: Vec<String>,
}

pub fn assemble(program: &Program, sources: &Sources) -> Result<Assembled, Diagnostic> {
    let limits = limits::Limits::of(program.header.version)?;
    let mut program = program.clone();
    legalise::run(&mut program, &limits)?;
    let discard = frame::allocate(&mut program)?;
    let usage = legalise::spill_globals(&mut program, &limits)?;
    let numbering = numbering::Numbering::new(&program, &usage, &limits)?;
    let mut code = select::run(&program, &usage, &numbering)?;
    if program.share_code {
        share::run(&mut code, &mut program, &usage, discard);
    }
    let packed = strings::place(&mut code, &mut program, &usage);
    let text = text::Encoded::new(&program, &code, &packed, sources)?;
    let globals = pool::Globals::new(&program, &usage, &code);
    let parts = link::Parts {
        program: &program,
        usage: &usage,
        limits: &limits,
        numbering: &numbering,
        globals: &globals,
        packed: &packed,
        text: &text,
    };
    parts.link(code, sources)
}
