//! PackBits, with `$80` as the end marker.

use super::UnpackError;
use super::stream::Unpacker;

const END: u8 = 0x80;
const LONGEST: usize = 128;

pub(super) fn pack(data: &[u8]) -> Vec<u8> {
    let mut packed = Vec::new();
    let mut pending = 0..0;
    while let Some(&byte) = data.get(pending.end) {
        let run = data[pending.end..].iter().take(LONGEST).take_while(|&&b| b == byte).count();
        // A run of two saves nothing if it splits a literal block.
        if run > 2 || (run == 2 && pending.is_empty()) {
            literals(&mut packed, &data[pending.clone()]);
            packed.extend([(257 - run) as u8, byte]);
            pending = pending.end + run..pending.end + run;
        } else {
            pending.end += 1;
        }
    }
    literals(&mut packed, &data[pending]);
    packed.push(END);
    packed
}

fn literals(packed: &mut Vec<u8>, bytes: &[u8]) {
    for block in bytes.chunks(LONGEST) {
        packed.push((block.len() - 1) as u8);
        packed.extend(block);
    }
}

pub(super) fn unpack(packed: &[u8], limit: usize) -> Result<Vec<u8>, UnpackError> {
    let mut stream = Unpacker::new(packed, limit);
    loop {
        match stream.byte()? {
            control @ ..0x80 => stream.literals(control + 1)?,
            0x80 => return stream.finish(),
            control => {
                stream.literals(1)?;
                stream.copy(1, 256 - control)?;
            }
        }
    }
}
