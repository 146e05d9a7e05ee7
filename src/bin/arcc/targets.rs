//! `arcc targets`: what `arcc build` can make.

use arcc::destination::OTHER_TARGETS;
use arcc::failure::Failure;
use arcc_targets::MACHINES;

pub fn run() -> Result<(), Failure> {
    let row = |name: &str, text: &str| format!("{name:10}{text}\n");
    let mut text = OTHER_TARGETS.map(|(name, description)| row(name, description)).concat();
    for machine in MACHINES {
        let tags: Vec<_> = machine.pictures.iter().map(|format| format.tag()).collect();
        let pictures = match tags[..] {
            [] => "text only".into(),
            _ => format!("with {} pictures", tags.join(" and ")),
        };
        text += &format!("\n{}", row(machine.name, &format!("{}, {pictures}", machine.title)));
        text += &row("", machine.limits);
        for medium in machine.media {
            let usual = if medium == machine.usual_medium() { " (the default)" } else { "" };
            text += &row("", &format!("--media {:6} {}{usual}", medium.name, medium.description));
        }
    }
    arcc::files::print(&text)
}
