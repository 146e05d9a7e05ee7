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
//! A virtual drive sends as fast as the protocol allows. Any is as slow to listen as a 1541, whose
//! polling loops set the least times below, and a host that breaks one is reported.
//!
//! A true drive also takes the time of its `mechanism`, and has a `processor` for code sent to it.
//!
//! Not implemented: the faster protocols of a 1571, a 1581 and JiffyDOS.

use std::ops::BitOr;

use arcc_disk_images::cbm::Disk;

use super::dos::Dos;
use super::mechanism::Mechanism;
use super::processor::Processor;

const UNLISTEN: u8 = 0x3F;
const HALF_BIT: u64 = 62;
const LEAST_SETUP: u64 = 72;
const LEAST_VALID: u64 = 21;
const LEAST_EOI_PULSE: u64 = 62;
const EOI_WAIT: u64 = 200;
const ACCEPT_WAIT: u64 = 1000;
const BETWEEN_BYTES: u64 = 40;
/// What a true drive's DOS adds to each byte that it sends, and takes over a bit and over a command.
const DOS_BYTE: u64 = 300;
const DOS_SETUP: u64 = 140;
const DOS_COMMAND: u64 = 2_000;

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
    mechanism: Mechanism,
    /// While it runs code that it was sent.
    processor: Option<Processor>,
    /// The host's cycles in a second.
    hertz: u64,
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
    pub(crate) fn new(number: u8, dos: Dos, hertz: u64) -> Self {
        Self {
            dos,
            hangs_after: None,
            seek_cycles: 0,
            number,
            complaint: None,
            mechanism: Mechanism::new(),
            processor: None,
            hertz,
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

    /// Changes the disk, and gives the one that was in.
    pub fn insert(&mut self, disk: Option<Disk>) -> Option<Disk> {
        self.processor.iter_mut().for_each(Processor::change_disk);
        std::mem::replace(&mut self.dos.disk, disk)
    }

    /// Whether code that it was sent has left the motor on.
    pub fn is_turning(&self) -> bool {
        self.mechanism.motor.is_some()
    }

    /// Whether it keeps every listener waiting, by holding DATA.
    pub(crate) fn is_busy(&self) -> bool {
        self.processor.is_some() || matches!(self.state, State::Attention | State::NotReady)
    }

    /// A listener times the talker's pause only from when all are ready.
    pub(crate) fn wait_for_others(&mut self, clock: u64) {
        if self.state == State::Ready {
            self.since = clock;
        }
    }

    /// Makes the head miss its next steps.
    pub fn lose_steps(&mut self, count: usize) {
        self.mechanism.lost_steps = count;
    }

    /// Leaves it as it is when it has just sent a file of `disk`.
    pub(crate) fn have_loaded(&mut self, disk: Disk) {
        self.dos.known_id = disk.label().ok().map(|(_, id)| id);
        self.dos.disk = Some(disk);
        self.mechanism.run_on(0);
    }

    fn microseconds(&self, clock: u64) -> u64 {
        clock * 1_000_000 / self.hertz
    }

    /// Makes the drive busy for as long as DOS takes over its jobs.
    fn do_disk_work(&mut self, clock: u64) {
        let (kind, jobs) = (self.dos.kind(), std::mem::take(&mut self.dos.jobs));
        if self.dos.model.is_true() {
            let start = self.microseconds(clock) + if self.under_atn { DOS_COMMAND } else { 0 };
            let work = |now, job| self.mechanism.dos_access(now, kind, job);
            let done = jobs.into_iter().fold(start, work) * self.hertz / 1_000_000;
            self.busy_until = self.busy_until.max(done);
        }
    }

    /// The drive's lines, for as long as code that it was sent has the bus.
    fn run_code(&mut self, clock: u64, host: Lines) -> Option<Lines> {
        let now = self.microseconds(clock);
        if let Some(address) =
            self.dos.start.take_if(|_| self.state == State::Idle && !self.under_atn)
        {
            self.processor =
                Some(Processor::new(&mut self.dos, &self.mechanism, address, now + DOS_COMMAND));
        }
        let processor = self.processor.as_mut()?;
        if processor.run(now, host, &mut self.dos, &mut self.mechanism) {
            return Some(processor.lines(self.dos.model, host));
        }
        self.complaint = self.complaint.or(processor.complaint);
        self.processor = None;
        // The host may be ready to send by now, and DOS does not wait to see CLOCK low first.
        if host.atn {
            (self.under_atn, self.state, self.since) = (true, State::NotReady, clock);
        }
        None
    }

    /// Runs up to `clock` with the host's lines as given, and returns the drive's own.
    pub(crate) fn advance(&mut self, clock: u64, host: Lines) -> Lines {
        if self.hangs_after == Some(0) {
            return Lines { atn: false, clock: true, data: true };
        }
        if let Some(lines) = self.run_code(clock, host) {
            return lines;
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
        let (fetch, setup) =
            if self.dos.model.is_true() { (DOS_BYTE, DOS_SETUP) } else { (0, HALF_BIT) };
        let fetch = BETWEEN_BYTES + HALF_BIT + fetch;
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
            State::Fetching if clock < self.busy_until && self.dos.model.is_true() => return None,
            State::Fetching if elapsed >= fetch => match self.dos.peek() {
                Some((byte, last)) => {
                    (self.byte, self.last) = (byte, last);
                    return after(fetch, State::Offering);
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
            State::Setup(bit) => return after(setup, State::Valid(bit)),
            State::Valid(7) => return after(HALF_BIT, State::Sent),
            State::Valid(bit) => return after(HALF_BIT, State::Setup(bit + 1)),
            State::Sent if host.data => {
                self.require(elapsed <= ACCEPT_WAIT, "the host accepted a byte too late");
                self.dos.consume();
                self.do_disk_work(clock);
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
            let is_taken = self.dos.put(self.byte, self.last);
            // A command is carried out at UNLISTEN, but a file's full block is written at once.
            if !self.last {
                self.do_disk_work(clock);
            }
            return if is_taken { State::NotReady } else { State::Idle };
        }
        if self.byte == UNLISTEN {
            self.busy_until = clock + self.seek_cycles;
            self.do_disk_work(clock);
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
