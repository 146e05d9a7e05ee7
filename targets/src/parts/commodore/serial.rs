//! A drive's side of the serial bus, line by line.
//!
//! ```text
//! CLOCK  ___/~~~~~~~~~~~\___/~~~\___/~~~ ... ~\______    talker: ready, then 8 bits from the lowest
//! DATA   _______/~~~~~~~< bit 0 >< bit 1  ...  /~\___    listener: ready, and at the end accepted
//! ```
//!
//! A talker that waits 200 µs before the first bit marks the last byte (EOI), and the listener
//! answers with a pulse on DATA. Bytes sent under ATN address a device and a channel.
//!
//! The drive sends as fast as the protocol allows. It is as slow to listen as a 1541, whose
//! polling loops set the least times below, and a host that breaks one is reported.
//!
//! Not implemented: mechanics, drive code and faster protocols.

use std::ops::BitOr;

use super::dos::Dos;

const UNLISTEN: u8 = 0x3F;
const HALF_BIT: u64 = 62;
const LEAST_SETUP: u64 = 72;
const LEAST_VALID: u64 = 21;
const LEAST_EOI_PULSE: u64 = 62;
const EOI_WAIT: u64 = 200;
const ACCEPT_WAIT: u64 = 1000;
const BETWEEN_BYTES: u64 = 40;

/// The lines that one party pulls low.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub(crate) struct Lines {
    pub atn: bool,
    pub clock: bool,
    pub data: bool,
}

impl BitOr for Lines {
    type Output = Self;

    fn bitor(self, other: Self) -> Self {
        Self { atn: self.atn, clock: self.clock | other.clock, data: self.data | other.data }
    }
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
enum State {
    Idle,
    /// Under ATN, until the host pulls CLOCK.
    Attention,
    NotReady,
    Ready,
    AnsweringEoi,
    ReadyForLast,
    BeforeBit(u8),
    AfterBit(u8),
    Turning,
    Fetching,
    Offering,
    AwaitingEoiPulse,
    InEoiPulse,
    Setup(u8),
    Valid(u8),
    Sent,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
enum Role {
    None,
    Listener,
    Talker,
}

pub struct Drive {
    pub dos: Dos,
    /// The drive holds both lines low and does nothing more after this many further bytes.
    pub hangs_after: Option<usize>,
    /// The cycles that the drive is busy after each UNLISTEN, as a real one is while it seeks.
    pub seek_cycles: u64,
    pub(crate) number: u8,
    /// The first rule of the protocol that the host broke.
    pub(crate) complaint: Option<&'static str>,
    state: State,
    since: u64,
    busy_until: u64,
    role: Role,
    under_atn: bool,
    /// Whether the last primary address was this drive's.
    addressed: bool,
    byte: u8,
    last: bool,
}

impl Drive {
    pub(crate) fn new(number: u8, dos: Dos) -> Self {
        Self {
            dos,
            hangs_after: None,
            seek_cycles: 0,
            number,
            complaint: None,
            state: State::Idle,
            since: 0,
            busy_until: 0,
            role: Role::None,
            under_atn: false,
            addressed: false,
            byte: 0,
            last: false,
        }
    }

    /// Runs up to `clock` with the host's lines as given, and returns the drive's own.
    pub(crate) fn advance(&mut self, clock: u64, host: Lines) -> Lines {
        if self.hangs_after == Some(0) {
            return Lines { atn: false, clock: true, data: true };
        }
        if host.atn != self.under_atn {
            self.under_atn = host.atn;
            self.since = clock;
            self.state = match self.role {
                _ if host.atn => State::Attention,
                Role::Listener => State::NotReady,
                Role::Talker => State::Turning,
                Role::None => State::Idle,
            };
        }
        while let Some((state, since)) = self.next(clock, host) {
            (self.state, self.since) = (state, since);
        }
        let zero = |bit: u8| self.byte >> bit & 1 == 0;
        let (clock, data) = match self.state {
            State::Attention | State::NotReady | State::AnsweringEoi => (false, true),
            State::Fetching | State::Sent => (true, false),
            State::Setup(bit) => (true, zero(bit)),
            State::Valid(bit) => (false, zero(bit)),
            _ => (false, false),
        };
        Lines { atn: false, clock, data }
    }

    /// The state that follows, if its time or its signal has come, and when it began.
    fn next(&mut self, clock: u64, host: Lines) -> Option<(State, u64)> {
        let (since, elapsed) = (self.since, clock - self.since);
        let after = |wait: u64, state| (elapsed >= wait).then_some((state, since + wait));
        let state = match self.state {
            State::Attention if host.clock => State::NotReady,
            State::NotReady if !host.clock && clock >= self.busy_until => {
                self.last = false;
                State::Ready
            }
            State::Ready if elapsed >= EOI_WAIT => {
                self.require(!host.atn, "the host marked a byte under ATN as the last");
                self.last = true;
                return after(EOI_WAIT, State::AnsweringEoi);
            }
            State::AnsweringEoi => return after(HALF_BIT, State::ReadyForLast),
            State::Ready | State::ReadyForLast if host.clock => State::BeforeBit(0),
            State::BeforeBit(bit) if !host.clock => {
                self.require(elapsed >= LEAST_SETUP, "the host held CLOCK low too briefly");
                self.byte = self.byte >> 1 | u8::from(!host.data) << 7;
                State::AfterBit(bit)
            }
            State::AfterBit(bit) if host.clock => {
                self.require(elapsed >= LEAST_VALID, "the host held a bit too briefly");
                if bit < 7 { State::BeforeBit(bit + 1) } else { self.receive(clock) }
            }
            State::Turning if !host.clock => {
                self.require(host.data, "the host let go of DATA as it began to listen");
                return Some((State::Fetching, clock));
            }
            State::Fetching if elapsed >= BETWEEN_BYTES + HALF_BIT => match self.dos.peek() {
                Some((byte, last)) => {
                    (self.byte, self.last) = (byte, last);
                    return after(BETWEEN_BYTES + HALF_BIT, State::Offering);
                }
                None => State::Idle,
            },
            State::Offering if !host.data && self.last => State::AwaitingEoiPulse,
            State::Offering if !host.data => State::Setup(0),
            State::AwaitingEoiPulse if host.data => State::InEoiPulse,
            State::InEoiPulse if !host.data => {
                self.require(elapsed >= LEAST_EOI_PULSE, "the host answered EOI too briefly");
                State::Setup(0)
            }
            State::Setup(bit) => return after(HALF_BIT, State::Valid(bit)),
            State::Valid(7) => return after(HALF_BIT, State::Sent),
            State::Valid(bit) => return after(HALF_BIT, State::Setup(bit + 1)),
            State::Sent if host.data => {
                self.require(elapsed <= ACCEPT_WAIT, "the host accepted a byte too late");
                self.dos.consume();
                self.count_byte();
                State::Fetching
            }
            _ => return None,
        };
        Some((state, clock))
    }

    fn require(&mut self, rule: bool, complaint: &'static str) {
        self.complaint = self.complaint.or((!rule).then_some(complaint));
    }

    fn count_byte(&mut self) {
        self.hangs_after = self.hangs_after.map(|bytes| bytes.saturating_sub(1));
    }

    fn receive(&mut self, clock: u64) -> State {
        if !self.under_atn {
            self.count_byte();
            // Like a 1541, the drive lets go of the bus when the channel takes no data.
            return if self.dos.put(self.byte, self.last) { State::NotReady } else { State::Idle };
        }
        if self.byte == UNLISTEN {
            self.busy_until = clock + self.seek_cycles;
        }
        match self.byte {
            0x20..=0x5F => {
                self.addressed = self.byte & 0x1F == self.number;
                self.role = match self.byte & 0x40 {
                    _ if !self.addressed => Role::None,
                    0 => Role::Listener,
                    _ => Role::Talker,
                };
                if !self.addressed && self.byte & 0x1F != 0x1F {
                    return State::Idle;
                }
            }
            secondary if self.addressed => self.dos.select(secondary),
            _ => {}
        }
        State::NotReady
    }
}
