//! Any of VICE's emulators, driven through its monitor over pipes.

use std::fs;
use std::io::{BufRead, BufReader, Write};
use std::process::{Child, ChildStdin, ChildStdout, Command, Stdio};

use arcc_test_support::Rig;

pub struct Monitor {
    process: Child,
    input: ChildStdin,
    output: BufReader<ChildStdout>,
    rig: Rig,
}

impl Monitor {
    /// These come first on the command line.
    pub const OPTIONS: [&str; 8] =
        ["-default", "-console", "+sound", "-warp", "-seed", "1", "-jamaction", "5"];

    /// Runs `command`, which is from `rig`, and stops at the reset.
    pub fn start(mut command: Command, rig: Rig) -> Self {
        command.args(["-nativemonitor", "-initbreak", "reset"]);
        command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::null());
        let mut process = command.spawn().unwrap();
        let (input, output) = (process.stdin.take().unwrap(), process.stdout.take().unwrap());
        let mut monitor = Self { process, input, output: BufReader::new(output), rig };
        monitor.reply();
        monitor
    }

    pub fn send(&mut self, line: &str) -> String {
        writeln!(self.input, "{line}").unwrap();
        self.reply()
    }

    /// Reads up to the next prompt, such as `(C:$ffe4) `.
    fn reply(&mut self) -> String {
        let mut text = Vec::new();
        while !(text.ends_with(b") ")
            && text.len() >= 10
            && text[text.len() - 10..].starts_with(b"(C:$"))
        {
            let read = self.output.read_until(b' ', &mut text).unwrap();
            let tail = &text[text.len().saturating_sub(600)..];
            assert!(
                read > 0,
                "VICE is missing, jammed or out of time:\n{}",
                String::from_utf8_lossy(tail)
            );
        }
        String::from_utf8_lossy(&text).into()
    }

    pub fn memory(&mut self, bank: &str, start: u16, size: u16) -> Vec<u8> {
        let dump = self.rig.path("memory");
        self.send(&format!("bank {bank}"));
        self.send(&format!(
            "bsave \"{}\" 0 {start:04x} {:04x}",
            dump.display(),
            start + (size - 1)
        ));
        self.send("bank cpu");
        fs::read(dump).unwrap()
    }

    /// Since power-on.
    pub fn cycles(&mut self) -> u64 {
        self.send("stopwatch").split_whitespace().find_map(|word| word.parse().ok()).unwrap()
    }

    /// The last frame, as a PNG.
    pub fn screenshot(&mut self) -> Vec<u8> {
        let path = self.rig.path("screen.png");
        self.send(&format!("screenshot \"{}\" 2", path.display()));
        fs::read(path).unwrap()
    }
}

impl Drop for Monitor {
    fn drop(&mut self) {
        // After a failure the emulator may be gone already.
        _ = writeln!(self.input, "quit");
        _ = self.process.wait();
    }
}
