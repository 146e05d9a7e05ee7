//! The solver's weights: what a wrong colour costs, against what a pattern or a stray dot costs.

use crate::target::Target;

/// How freely the converter mixes two colours in a pattern to stand for a third.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub enum Dither {
    /// No patterns but the master's own.
    None,
    /// Regular patterns in gradients and textures; flat areas, lines and shadows stay clean.
    #[default]
    Low,
    /// The truest colour from a distance, at the price of stray dots.
    High,
}

/// The unit of cost is one OKLab step of error, as seen from a distance, at one dot.
#[derive(Clone, Copy)]
pub(super) struct Style {
    /// The dots in a pattern's tile, and so its steps between two colours. 1 is no pattern.
    pub steps: usize,
    /// Passes of polishing.
    pub passes: usize,
    /// The cost of error in the dot itself, seen close.
    pub close: f32,
    /// The cost of contrast between touching dots that the master does not have.
    pub rough: f32,
    /// The same between dots two apart, which are equal in a regular pattern.
    pub stray: f32,
    /// The cost of any other ink than its own in a flat area, however near.
    pub blotch: f32,
    /// The gain for an ink that the next cell has too: for each dot along their border, this part
    /// of a dot's mean cost.
    pub continuity: f32,
    /// How much hue and saturation count beside lightness.
    pub hue: f32,
    /// How strongly edges in the shadows are brought out, for each step of the gap above black.
    pub relief: f32,
    /// Tones up to this much lighter than the darkest colour take the hue of one ink.
    pub tint: Option<f32>,
    /// Stray light on the screen, as a part of white. It hides differences among dark tones.
    pub flare: f32,
    /// Whether flat areas stay solid and shadows free of stray dots, whatever the error.
    pub tidy: bool,
    /// Whether the master's own patterns are read as the colours that they mix to.
    pub blends: bool,
}

/// Suits muted colours that lie close enough together to mix well.
const MUTED: Style = Style {
    steps: 4,
    passes: 4,
    close: 0.3,
    rough: 0.03,
    stray: 0.08,
    blotch: 20.0,
    continuity: 0.05,
    hue: 1.4,
    relief: 0.06,
    tint: None,
    flare: 0.008,
    tidy: true,
    blends: true,
};

impl Style {
    pub fn new(target: Target, dither: Dither) -> Self {
        let low = Self::usual(target);
        let plain = Self { relief: 0.0, tint: None, ..low };
        match dither {
            Dither::None => Self { steps: 1, passes: 0, blends: false, ..plain },
            Dither::Low => low,
            Dither::High => Self {
                steps: 16,
                passes: 4,
                close: 0.5 * low.close,
                rough: 0.004,
                stray: 0.004,
                flare: 0.0,
                tidy: false,
                ..plain
            },
        }
    }

    fn usual(target: Target) -> Self {
        use Target::*;
        match target {
            C64 => MUTED,
            P4 => Self { close: 0.6, rough: 0.05, continuity: 0.3, hue: 2.0, ..MUTED },
            Vdc => Self { close: 0.6, continuity: 0.6, ..MUTED },
            // A change of colour shows as a stripe across the whole picture.
            A8 => Self { continuity: 0.5, relief: 0.15, ..MUTED },
            // No colour is dark, so patterns with black glitter.
            Ms1 => Self { close: 1.2, rough: 0.01, stray: 0.03, hue: 1.0, blends: false, ..MUTED },
            Ap2 => Self { close: 0.8, hue: 0.8, relief: 0.1, ..MUTED },
            // Saturated colours lie far apart, so every pattern is harsh and lightness must lead.
            Cpc => Self {
                close: 0.52,
                rough: 0.01,
                stray: 0.04,
                hue: 1.2,
                tint: Some(5.5),
                flare: 0.003,
                ..MUTED
            },
            Zx3 => Self {
                close: 0.18,
                rough: 0.015,
                stray: 0.12,
                continuity: 0.15,
                hue: 0.85,
                relief: 0.12,
                tint: Some(12.0),
                ..MUTED
            },
            // Patterns are all that it has, and they read best undisturbed.
            Trsm4 => Self {
                steps: 16,
                passes: 0,
                close: 0.0,
                rough: 0.0,
                relief: 0.0,
                tidy: false,
                ..MUTED
            },
            // Their darkest colours are pure red, green and blue, which would tint grey shadows.
            Ast | Ms2 | Nxt => Self { close: 0.7, hue: 1.7, relief: 0.0, blends: false, ..MUTED },
            Ami => Self { close: 1.0, hue: 1.5, relief: 0.0, blends: false, ..MUTED },
            // These can follow the master dot for dot.
            Dos | M65 | Agn => Self { close: 1.5, hue: 1.0, relief: 0.0, blends: false, ..MUTED },
        }
    }
}
