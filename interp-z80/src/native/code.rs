//! Z80 code as it is written: its size, and moving the story's variables to and from registers.

use std::fmt::{self, Write};

use arcc_zmachine::instruction::Operand;

pub(super) const STACK: u8 = 0;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Pair {
    Bc,
    De,
    Hl,
}

impl Pair {
    /// The high register and the low one.
    pub fn halves(self) -> (char, char) {
        match self {
            Self::Bc => ('b', 'c'),
            Self::De => ('d', 'e'),
            Self::Hl => ('h', 'l'),
        }
    }

    /// The registers with a word's high byte and its low one.
    pub fn bytes(self, order: Order) -> (char, char) {
        let (high, low) = self.halves();
        if order == Order::Plain { (high, low) } else { (low, high) }
    }

    /// Of DE and HL.
    pub fn other(self) -> Self {
        if self == Self::Hl { Self::De } else { Self::Hl }
    }

    /// The size of a load or a store at a fixed address.
    fn direct_bytes(self) -> usize {
        if self == Self::Hl { 3 } else { 4 }
    }
}

impl fmt::Display for Pair {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let (high, low) = self.halves();
        write!(f, "{high}{low}")
    }
}

/// The high byte and the low one of a local, as operands.
pub(super) fn local_halves(local: u8) -> (String, String) {
    let low = 256 - 2 * usize::from(local);
    (format!("(ix+{})", low + 1), format!("(ix+{low})"))
}

/// How a pair holds a word. A global is stored high byte first, so it loads swapped, and it may
/// stay so to be copied or compared.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Order {
    Plain,
    Swapped,
}

/// An operand whose value is in DE or HL. If it is the stack, the push is still to come, and the
/// next instruction may well save both that and its pop.
#[derive(Clone, Copy)]
struct Held {
    operand: Operand,
    pair: Pair,
    order: Order,
}

/// The code for each instruction starts with one of the loads, or with `settle`.
#[derive(Default)]
pub(super) struct Code {
    pub text: String,
    pub bytes: usize,
    held: Option<Held>,
}

impl Code {
    /// `lines` are separated by semicolons.
    pub fn emit(&mut self, bytes: usize, lines: impl AsRef<str>) {
        self.bytes += bytes;
        for line in lines.as_ref().split("; ") {
            let _ = writeln!(self.text, "    {line}");
        }
    }

    pub fn data(&mut self, bytes: &[u8]) {
        bytes.iter().for_each(|byte| self.emit(1, format!("@db {byte}")));
    }

    pub fn label(&mut self, name: impl fmt::Display) {
        self.settle();
        let _ = writeln!(self.text, "{name}:");
    }

    /// Makes any push that is due, and forgets what the registers hold.
    pub fn settle(&mut self) {
        self.settle_stack();
        self.held = None;
    }

    /// Makes any push that is due, as before a branch.
    pub fn settle_stack(&mut self) {
        let is_due = |held: &mut Held| held.operand == Operand::Variable(STACK);
        if let Some(Held { pair, order, .. }) = self.held.take_if(is_due) {
            self.reorder(pair, order, Order::Plain);
            self.emit(1, format!("push {pair}"));
        }
    }

    /// Keeps the flags.
    pub fn reorder(&mut self, pair: Pair, from: Order, to: Order) {
        if from != to {
            let (high, low) = pair.halves();
            self.emit(3, format!("ld a,{high}; ld {high},{low}; ld {low},a"));
        }
    }

    fn holding(&self, operand: Operand) -> Option<Held> {
        self.held.filter(|held| held.operand == operand)
    }

    pub fn holder(&self, operand: Operand) -> Option<Pair> {
        self.holding(operand).map(|held| held.pair)
    }

    /// The order in which an operand loads quickest, if it matters.
    pub fn order_of(&self, operand: Operand) -> Option<Order> {
        match operand {
            _ if self.holding(operand).is_some() => self.held.map(|held| held.order),
            Operand::Variable(STACK) => Some(Order::Plain),
            Operand::Variable(16..) => Some(Order::Swapped),
            _ => None,
        }
    }

    /// Notes that `pair` still has the operand that was loaded into it.
    pub fn remember(&mut self, operand: Operand, pair: Pair, order: Order) {
        if operand != Operand::Variable(STACK) {
            self.held = Some(Held { operand, pair, order });
        }
    }

    /// Loads into whichever of DE and HL is quicker.
    pub fn load_any(&mut self, operand: Operand, order: Order) -> Pair {
        let pair = self.holder(operand).unwrap_or(Pair::Hl);
        self.load_as(operand, pair, order);
        pair
    }

    pub fn load(&mut self, operand: Operand, pair: Pair) {
        self.load_as(operand, pair, Order::Plain);
    }

    /// Keeps the other pairs, unless this is an instruction's first load.
    pub fn load_as(&mut self, operand: Operand, pair: Pair, order: Order) {
        if let Some(held) = self.holding(operand) {
            self.held = None;
            if held.pair != pair {
                self.emit(1, "ex de,hl");
            }
            return self.reorder(pair, held.order, order);
        }
        self.settle();
        match (operand, operand.constant().unwrap_or(0)) {
            (Operand::Variable(STACK), _) => {
                self.emit(1, format!("pop {pair}"));
                self.reorder(pair, Order::Plain, order);
            }
            (Operand::Variable(local @ 1..16), _) => {
                let ((high, low), (from_high, from_low)) = (pair.bytes(order), local_halves(local));
                self.emit(6, format!("ld {low},{from_low}; ld {high},{from_high}"));
            }
            (Operand::Variable(global), _) => {
                self.emit(pair.direct_bytes(), format!("ld {pair},({})", global_address(global)));
                self.reorder(pair, Order::Swapped, order);
            }
            (_, value) => {
                let value = if order == Order::Plain { value } else { value.swap_bytes() };
                self.emit(3, format!("ld {pair},{value}"));
            }
        }
    }

    /// Loads `first` into `pair`, and `second` into the other.
    pub fn load_two(&mut self, first: Operand, second: Operand, pair: Pair) {
        self.load_two_as([first, second], pair, Order::Plain);
    }

    fn load_two_as(&mut self, [first, second]: [Operand; 2], pair: Pair, order: Order) {
        if self.holder(second).is_some() && self.holder(first).is_none() {
            self.load_as(second, pair.other(), order);
            self.load_as(first, pair, order);
        } else {
            self.load_as(first, pair, order);
            self.load_as(second, pair.other(), order);
        }
    }

    /// Loads two operands into DE and HL, either way round.
    pub fn load_both(&mut self, first: Operand, second: Operand, order: Order) {
        let pair = self.holder(first).or(self.holder(second).map(Pair::other));
        self.load_two_as([first, second], pair.unwrap_or(Pair::Hl), order);
    }

    /// Sets a variable to an operand.
    pub fn copy(&mut self, operand: Operand, variable: u8) {
        let wanted = if variable >= 16 { Order::Swapped } else { Order::Plain };
        let order = self.order_of(operand).unwrap_or(wanted);
        let pair = self.load_any(operand, order);
        self.store(variable, pair, order);
        // Several variables in a row often get the same value.
        if let Some(Held { order, .. }) = self.held.filter(|_| variable != STACK) {
            self.remember(operand, pair, order);
        }
    }

    /// Keeps the flags, and the value in `pair`, though perhaps not its order.
    pub fn store(&mut self, variable: u8, pair: Pair, mut order: Order) {
        match variable {
            STACK => {}
            1..16 => {
                let ((high, low), (to_high, to_low)) = (pair.bytes(order), local_halves(variable));
                self.emit(6, format!("ld {to_low},{low}; ld {to_high},{high}"));
            }
            _ => {
                self.reorder(pair, order, Order::Swapped);
                self.emit(pair.direct_bytes(), format!("ld ({}),{pair}", global_address(variable)));
                order = Order::Swapped;
            }
        }
        self.held = Some(Held { operand: Operand::Variable(variable), pair, order });
    }
}

fn global_address(global: u8) -> String {
    format!("STORY+GLOBALS+{}", 2 * (usize::from(global) - 16))
}
