//! The emulated computers.
//!
//! A [`Machine`] is a chassis that both share (CPU, clock, keyboard, printer, tape deck) and one
//! of two boards. It is plain, cloneable, deterministic state. It runs until a deadline or until
//! its ROM reaches a [`Hook`], and makes pixels and sound only when asked to.

mod cpu;
mod deck;
mod entries;
mod keyboard;
mod printer;
mod sound;
#[cfg(test)]
pub mod testing;
#[cfg(test)]
mod tests;
mod ts2068;
mod watch;
mod zx81;

use std::{fmt, str::FromStr};

use roms_loader::{Hook, Rom};
use serde::{Deserialize, Serialize};

use crate::{
    image::Image,
    model::{Family, Model},
    time::TStates,
};
use cpu::Cpu;
pub use cpu::{CARRY, Registers};
use deck::Deck;
pub use entries::EXROM_OFFSET;
use entries::Entries;
pub use keyboard::Chord;
use keyboard::Keyboard;
use printer::Printer;
pub use printer::Sheet;
pub use sound::{Soundtrack, Synthesiser};
pub use ts2068::Ts2068;
use watch::Watch;
use zx81::Zx81;

/// The picture is 256 by 192 pixels within a border.
pub const PICTURE_WIDTH: usize = 256 + 2 * BORDER_PIXELS;
pub const PICTURE_HEIGHT: usize = 192 + 2 * BORDER_LINES;
pub const BORDER_PIXELS: usize = 32;
pub const BORDER_LINES: usize = 24;

/// A large array, made on the heap.
#[expect(
    clippy::unnecessary_box_returns,
    reason = "it is too large for the stack"
)]
fn filled<const SIZE: usize>(value: u8) -> Box<[u8; SIZE]> {
    let bytes = vec![value; SIZE].into_boxed_slice();
    bytes.try_into().expect("it was made at this size")
}

/// How much RAM a ZX81 has.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum Ram {
    OneK = 1,
    TwoK = 2,
    #[default]
    SixteenK = 16,
}

impl Ram {
    pub const ALL: [Self; 3] = [Self::OneK, Self::TwoK, Self::SixteenK];

    pub fn bytes(self) -> usize {
        self as usize * 1024
    }
}

impl fmt::Display for Ram {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "{}", *self as usize)
    }
}

impl FromStr for Ram {
    type Err = &'static str;

    fn from_str(kilobytes: &str) -> Result<Self, Self::Err> {
        let kilobytes = kilobytes.trim_end_matches(['k', 'K']);
        let ram = Self::ALL
            .into_iter()
            .find(|ram| ram.to_string() == kilobytes);
        ram.ok_or("a ZX81 has 1, 2 or 16 kilobytes")
    }
}

#[derive(Clone, Serialize, Deserialize)]
pub struct Peripherals {
    pub keyboard: Keyboard,
    pub printer: Printer,
    pub deck: Deck,
}

#[derive(Clone, Serialize, Deserialize)]
struct Chassis {
    cpu: Cpu,
    now: TStates,
    peripherals: Peripherals,
    /// When the machine last stopped at a hook, and that hook's number.
    served: (TStates, u8),
    entries: Entries,
    #[serde(skip)]
    watch: Watch,
    /// Off only in tests, which compare the two ways.
    #[serde(skip)]
    short_cuts: bool,
}

impl Chassis {
    /// The next hook at PC. Interrupts are taken at the end of an instruction, so each hook is
    /// given once for each time that its instruction is really executed.
    #[inline]
    fn take_hook(&mut self, in_exrom: bool) -> Option<Hook> {
        let pc = self.cpu.pc();
        if !self.watch.stops_at(pc, in_exrom) || self.cpu.is_halted() {
            return None;
        }
        let served = if self.served.0 == self.now {
            self.served.1
        } else {
            0
        };
        let hook = self.watch.next_hook(pc, in_exrom, served)?;
        self.served = (self.now, hook as u8);
        Some(hook)
    }
}

#[derive(Clone, Serialize, Deserialize)]
enum Board {
    Zx81(Zx81),
    Ts2068(Box<Ts2068>),
}

/// Its serialized form leaves out the ROM: call [`Machine::insert_rom`] after deserializing.
#[derive(Clone, Serialize, Deserialize)]
pub struct Machine {
    chassis: Chassis,
    board: Board,
}

impl Machine {
    /// A machine that has just been switched on. `rom` is of the model's family.
    pub fn new(model: Model, ram: Ram, rom: &Rom) -> Self {
        let mut machine = Self {
            chassis: Chassis {
                cpu: Cpu::default(),
                now: TStates(0),
                peripherals: Peripherals {
                    keyboard: Keyboard::default(),
                    printer: Printer::default(),
                    deck: Deck::new(model.family()),
                },
                served: (TStates(0), 0),
                entries: Entries::default(),
                watch: Watch::default(),
                short_cuts: true,
            },
            board: match model {
                Model::Zx81 | Model::Ts1000 => Board::Zx81(Zx81::new(model, ram)),
                Model::Ts2068 => Board::Ts2068(Box::default()),
            },
        };
        machine.insert_rom(rom);
        machine
    }

    pub fn family(&self) -> Family {
        match self.board {
            Board::Zx81(_) => Family::Zx81,
            Board::Ts2068(_) => Family::Ts2068,
        }
    }

    /// Whether a deserialized machine's clocks and counts agree well enough for it to run.
    pub fn is_sound(&self) -> bool {
        let is_board_sound = match &self.board {
            Board::Zx81(board) => board.is_sound(self.now()),
            Board::Ts2068(board) => board.is_sound(self.now()),
        };
        let Peripherals {
            keyboard, printer, ..
        } = self.peripherals();
        is_board_sound && printer.is_sound() && keyboard.scans <= self.now().0
    }

    /// A ROM of the other family is not taken.
    pub fn insert_rom(&mut self, rom: &Rom) {
        if rom.family() != self.family() {
            return;
        }
        match &mut self.board {
            Board::Zx81(board) => board.memory.insert_rom(rom.bytes()),
            Board::Ts2068(board) => board.memory.insert_rom(rom.bytes()),
        }
        self.chassis.watch = Watch::new(rom, |address| self.peek(address));
        self.chassis.entries.insert_rom(rom);
        self.chassis.short_cuts = true;
    }

    /// Runs to the end of the first instruction that reaches `deadline`, unless a hook comes first.
    pub fn run(&mut self, deadline: TStates) -> Option<Hook> {
        match &mut self.board {
            Board::Zx81(board) => board.run(&mut self.chassis, deadline),
            Board::Ts2068(board) => board.run(&mut self.chassis, deadline),
        }
    }

    /// Chooses the hooks that stop it. The others cost nothing.
    pub fn stop_at(&mut self, wanted: impl Fn(Hook) -> bool) {
        self.chassis.watch.stop_at(wanted);
    }

    /// The places in the ROM that machine code has entered and that its profile does not promise.
    pub fn missing_entries(&self) -> &[u16] {
        self.chassis.entries.missing()
    }

    /// The ROM is about to call `address` on a program's behalf.
    pub fn note_call(&mut self, address: u16) {
        let place = match &self.board {
            Board::Zx81(_) => Zx81::place_in_rom(address),
            Board::Ts2068(board) => board.place_in_rom(address),
        };
        if let Some(place) = place {
            self.chassis.entries.note(place);
        }
    }

    pub fn now(&self) -> TStates {
        self.chassis.now
    }

    pub fn peripherals(&self) -> &Peripherals {
        &self.chassis.peripherals
    }

    pub fn peripherals_mut(&mut self) -> &mut Peripherals {
        &mut self.chassis.peripherals
    }

    pub fn registers(&self) -> Registers {
        self.chassis.cpu.registers()
    }

    pub fn set_registers(&mut self, registers: Registers) {
        self.chassis.cpu = registers.into();
    }

    /// Reads the machine's own ROM or RAM, whatever is paged in.
    pub fn peek(&self, address: u16) -> u8 {
        match &self.board {
            Board::Zx81(board) => board.memory.peek(address),
            Board::Ts2068(board) => board.memory.home()[usize::from(address)],
        }
    }

    pub fn peek_word(&self, address: u16) -> u16 {
        u16::from_le_bytes([self.peek(address), self.peek(address.wrapping_add(1))])
    }

    pub fn peek_bytes(&self, address: u16, length: usize) -> Vec<u8> {
        let addresses = (0..length).map(|offset| address.wrapping_add(offset as u16));
        addresses.map(|address| self.peek(address)).collect()
    }

    /// The RAM, which starts at $4000.
    pub fn ram(&self) -> &[u8] {
        match &self.board {
            Board::Zx81(board) => board.memory.ram(),
            Board::Ts2068(board) => board.memory.ram(),
        }
    }

    /// Writes as the CPU would.
    pub fn poke(&mut self, address: u16, bytes: &[u8]) {
        for (offset, &value) in bytes.iter().enumerate() {
            let address = address.wrapping_add(offset as u16);
            match &mut self.board {
                Board::Zx81(board) => board.memory.poke(address, value),
                Board::Ts2068(board) => board.memory.write(address, value),
            }
        }
    }

    pub fn poke_word(&mut self, address: u16, value: u16) {
        self.poke(address, &value.to_le_bytes());
    }

    /// Starts or stops making pixels. The first picture is whole two frames later.
    pub fn set_television(&mut self, on: bool) {
        match &mut self.board {
            Board::Zx81(board) => board.set_television(on),
            Board::Ts2068(board) => board.set_television(on),
        }
    }

    /// The last whole frame, if the television is on. The TS2068's 512-pixel modes double its size.
    pub fn picture(&self) -> Option<Image> {
        match &self.board {
            Board::Zx81(board) => board.picture(self.now()),
            Board::Ts2068(board) => board.picture(),
        }
    }

    /// False while a ZX81 makes no frames, as when it works in FAST.
    pub fn has_picture(&self) -> bool {
        match &self.board {
            Board::Zx81(board) => board.has_picture(self.now()),
            Board::Ts2068(_) => true,
        }
    }

    pub fn ts2068(&self) -> Option<&Ts2068> {
        match &self.board {
            Board::Zx81(_) => None,
            Board::Ts2068(board) => Some(board),
        }
    }

    pub fn ts2068_mut(&mut self) -> Option<&mut Ts2068> {
        match &mut self.board {
            Board::Zx81(_) => None,
            Board::Ts2068(board) => Some(board),
        }
    }
}
