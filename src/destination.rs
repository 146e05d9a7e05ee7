//! What `arcc build` makes, decided from `--target`, `--media` and the output's name.

use std::path::Path;

use arcc_targets::{MACHINES, Machine, Medium};

use crate::failure::Failure;
use crate::overwrite::{ensure_extension, extension, is_authors};

/// Those that name no version: Infocom's own, and the short one.
const STORY_EXTENSIONS: [&str; 2] = ["dat", "z"];
const BLORB_EXTENSIONS: [&str; 2] = ["zblorb", "zlb"];
const PAGE_EXTENSIONS: [&str; 2] = ["html", "htm"];
/// It means the C64's tapes as much as the Spectrum's, so it names neither machine.
const UNOWNED_EXTENSION: &str = "tap";

#[derive(Clone, Copy)]
pub enum Destination {
    /// A story file of this version, or else of the story's own.
    Story(Option<u8>),
    Blorb(Option<u8>),
    Host,
    Web,
    Machine(&'static Machine, &'static Medium),
    All,
}

/// The targets that are no machine, each with what it gives.
pub const OTHER_TARGETS: [(&str, &str); 5] = [
    ("z5", "a story file of up to 256 KB (the default); with -o NAME.zblorb, also its pictures"),
    ("z8", "the same, of up to 512 KB"),
    ("web", "one HTML file that plays in a browser, from a folder or any host"),
    ("host", "one executable for this computer, with the story, its pictures and an interpreter"),
    ("all", "the story file and an image for every machine that it fits, in one folder"),
];

pub fn target_names() -> Vec<&'static str> {
    let machines = MACHINES.iter().map(|machine| machine.name);
    OTHER_TARGETS.iter().map(|(name, _)| *name).chain(machines).collect()
}

/// The version that `.z1` to `.z8` promises.
fn version_named_by(extension: &str) -> Option<u8> {
    extension.strip_prefix('z')?.parse().ok().filter(|version| (1..=8).contains(version))
}

fn is_of_story(extension: &str) -> bool {
    version_named_by(extension).is_some() || STORY_EXTENSIONS.contains(&extension)
}

/// Refuses a name such as `game.z3` for a story of another version.
pub fn ensure_version(output: &Path, story: &[u8]) -> Result<(), Failure> {
    match (version_named_by(&extension(output)), story.first()) {
        (Some(named), Some(&version)) if named != version => Err(Failure::Usage(format!(
            "{}: the story is of version {version}, so its name ends in .z{version}, not .z{named}",
            output.display()
        ))),
        _ => Ok(()),
    }
}

impl Destination {
    /// Without a target, a medium or an extension names the first machine that has it.
    pub fn choose(
        target: Option<&str>,
        media: Option<&str>,
        output: Option<&Path>,
    ) -> Result<Self, Failure> {
        let destination = Self::named(target, media, output.map(extension).unwrap_or_default())?;
        output.map_or(Ok(()), |output| destination.ensure_named_by(output))?;
        Ok(destination)
    }

    /// An extension that means nothing, or another format, is a slip.
    fn ensure_named_by(self, output: &Path) -> Result<(), Failure> {
        let (name, found) = (output.display(), extension(output));
        let usage = |message: String| Err(Failure::Usage(message));
        match self {
            _ if is_authors(output) => {
                usage(format!("{name} is a source file's name; choose another output name"))
            }
            Self::Story(_) if found == "exe" => {
                usage(format!("{name}: an executable is built with `arcc build --target host`"))
            }
            Self::Story(_) if PAGE_EXTENSIONS.contains(&&found[..]) => {
                usage(format!("{name}: a page is built with `arcc build --target web`"))
            }
            Self::Story(_) if !found.is_empty() && !is_of_story(&found) => usage(format!(
                "{name}: .{found} is no format that arcc writes; a story file ends in .z5, \
                 and `arcc targets` lists the rest"
            )),
            Self::Web => ensure_extension(output, "a web page", &PAGE_EXTENSIONS),
            Self::Host
                if is_of_story(&found)
                    || [BLORB_EXTENSIONS, PAGE_EXTENSIONS].as_flattened().contains(&&found[..]) =>
            {
                usage(format!("{name}: an executable's name cannot end in .{found}"))
            }
            Self::Machine(machine, medium) => {
                let what = format!("a {} {} image", machine.title, medium.name);
                ensure_extension(output, &what, &[medium.extension])
            }
            _ => Ok(()),
        }
    }

    fn named(
        target: Option<&str>,
        media: Option<&str>,
        extension: String,
    ) -> Result<Self, Failure> {
        let medium_of = |machine: &Machine| match media {
            Some(name) => machine.medium(name).map(Some),
            None => Ok(machine.medium_with_extension(&extension)),
        };
        let owners = || MACHINES.iter().filter(|machine| matches!(medium_of(machine), Ok(Some(_))));
        let owner_names = || owners().map(|machine| machine.name).collect::<Vec<_>>().join(" or ");
        let usage = |message: String| Err(Failure::Usage(message));
        let named = media.unwrap_or(&extension);
        if target.is_none() && named.eq_ignore_ascii_case(UNOWNED_EXTENSION) {
            return usage(format!("say whose {named} it is, with --target {}", owner_names()));
        }
        let machine = target.map_or_else(|| owners().next().copied(), arcc_targets::machine);
        if let Some(machine) = machine {
            let medium = medium_of(machine)?;
            let of_story = is_of_story(&extension) || BLORB_EXTENSIONS.contains(&&extension[..]);
            if medium.is_none() && (of_story || owners().count() > 0) {
                machine.medium(&extension)?;
            }
            return Ok(Self::Machine(machine, medium.unwrap_or(machine.usual_medium())));
        }
        match (target, owners().count()) {
            (_, 0) if media.is_some() => {
                usage(format!("no machine has a medium named {named}; see `arcc targets`"))
            }
            (Some(name), 1..) => {
                usage(format!("{named} is a medium of --target {}, not of {name}", owner_names()))
            }
            (Some("host"), _) => Ok(Self::Host),
            (Some("web"), _) => Ok(Self::Web),
            (None, _) if PAGE_EXTENSIONS.contains(&&extension[..]) => Ok(Self::Web),
            (Some("all"), _) => Ok(Self::All),
            _ => {
                let version = match (target, &extension[..]) {
                    (Some("z5"), _) | (None, "z5") => Some(5),
                    (Some("z8"), _) | (None, "z8") => Some(8),
                    _ => None,
                };
                let is_blorb = BLORB_EXTENSIONS.contains(&&extension[..]);
                Ok(if is_blorb { Self::Blorb(version) } else { Self::Story(version) })
            }
        }
    }

    /// The version of story that was asked for.
    pub fn version(self) -> Option<u8> {
        match self {
            Self::Story(version) | Self::Blorb(version) => version,
            _ => None,
        }
    }
}
