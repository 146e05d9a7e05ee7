use std::io::{Read, Write};
use std::process::{Child, Command, Stdio};

use super::{Desk, PARTY};

struct Watcher(Child);

impl Watcher {
    fn start(desk: &Desk) -> Self {
        let mut command = Command::new(env!("CARGO_BIN_EXE_arcc"));
        command.args(["run", "party.storyarc", "--watch"]).current_dir(&desk.0);
        Self(command.stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap())
    }

    fn types(&mut self, line: &str) -> &mut Self {
        writeln!(self.0.stdin.as_mut().unwrap(), "{line}").unwrap();
        self
    }

    /// Gives all that it prints up to `end`.
    fn until(&mut self, end: &'static str) -> String {
        let mut output = self.0.stdout.take().unwrap();
        let (sender, receiver) = std::sync::mpsc::channel();
        std::thread::spawn(move || {
            let (mut text, mut byte) = (Vec::new(), [0]);
            while !text.ends_with(end.as_bytes()) && output.read_exact(&mut byte).is_ok() {
                text.extend(byte);
            }
            sender.send((output, String::from_utf8(text).unwrap()))
        });
        let (output, text) = receiver.recv_timeout(std::time::Duration::from_secs(120)).expect(end);
        self.0.stdout = Some(output);
        assert!(text.ends_with(end), "{text}");
        text
    }
}

#[test]
fn a_saved_change_is_built_and_the_game_stays_where_it_was() {
    let story = format!("summon cake.granule\n{PARTY}");
    let desk = Desk::with(&[("party.storyarc", &story), ("cake.granule", "")]);
    let mut watcher = Watcher::start(&desk);
    watcher.types("x cake").until("Pink.");
    watcher.types("take cake").types("push cake").until("once this is mended.]");

    desk.write(
        "party.storyarc",
        &story.replace("counter guests", "counter guests = 4").replace("Pink", "Blue"),
    );
    let text = watcher.until("3 slices each.");
    assert!(
        text.contains("replayed 3 commands. The first reply that differs is to number 1"),
        "{text}"
    );

    desk.write("cake.granule", "on sing\n    say song\n");
    assert!(watcher.until("The last build goes on").contains("`song` is not declared"));
    watcher.types("drop cake").until("drop cake");
    desk.write("cake.granule", "on sing\n    say \"La ${cake in player}.\"\n");
    watcher.until("replayed 4 commands.]");
    watcher.types("sing").until("La 0.");
    drop(watcher.0.stdin.take());
    assert!(watcher.0.wait().unwrap().success());
}
