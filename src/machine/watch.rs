//! One look-up that tells, for any address, whether the instruction there needs attention.
//!
//! A ROM never changes, so its instructions are classified once. The loop for plain instructions
//! then pays a single test for hooks, ports and the CPU crate's faults together.

use std::sync::Arc;

use roms_loader::{Hook, Rom};

use super::{cpu, filled};
use crate::model::Family;

/// The instruction is in RAM, so its opcode must be looked at.
const IN_RAM: u8 = 1;
const NOT_PLAIN: u8 = 2;
const HOOKED: u8 = 4;
const HOOKED_IN_EXROM: u8 = 8;

const LONGEST_JUMP: usize = 3;
const RAM_START: usize = 0x4000;
/// From here up the ZX81's ULA meddles with opcode fetches.
const ZX81_DISPLAY_START: usize = 0x8000;

#[derive(Clone)]
pub struct Watch {
    marks: Arc<[u8; 0x1_0000]>,
    /// Each with its address, and the mark that says which ROM that is in.
    hooks: Arc<[(Hook, u16, u8)]>,
}

impl Default for Watch {
    /// Watches nothing, and lets nothing take the short cut.
    fn default() -> Self {
        Self {
            marks: filled(NOT_PLAIN).into(),
            hooks: Arc::new([]),
        }
    }
}

impl Watch {
    /// `peek` reads the machine's memory as it is at power-on.
    pub fn new(rom: &Rom, peek: impl Fn(u16) -> u8) -> Self {
        let is_zx81 = rom.family() == Family::Zx81;
        let mut marks = filled(IN_RAM);
        // The last byte of the ROM is left out, as its instruction may run on into RAM.
        for (address, mark) in (0..).zip(&mut marks[..RAM_START - 1]) {
            let is_plain = cpu::is_plain(peek(address), peek(address + 1));
            *mark = if is_plain { 0 } else { NOT_PLAIN };
        }
        if is_zx81 {
            marks[ZX81_DISPLAY_START - 1..].fill(NOT_PLAIN);
        }
        // Running off the top of memory enters the ROM.
        marks[0x1_0000 - LONGEST_JUMP..].fill(NOT_PLAIN);
        let place = |(hook, address): (Hook, u16)| {
            let mark = mark_of(hook.is_in_exrom() && !is_zx81);
            (hook, address, mark)
        };
        let is_a_moment =
            |(hook, _): &_| !matches!(hook, Hook::TapeDone | Hook::Entry | Hook::ExromEntry);
        let mut watch = Self {
            marks: marks.into(),
            hooks: rom
                .profile()
                .hooks()
                .filter(is_a_moment)
                .map(place)
                .collect(),
        };
        watch.stop_at(|_| true);
        watch
    }

    /// Chooses the hooks at which the machine stops.
    pub fn stop_at(&mut self, wanted: impl Fn(Hook) -> bool) {
        let marks = Arc::make_mut(&mut self.marks);
        for &(_, address, mark) in self.hooks.iter() {
            marks[usize::from(address)] &= !mark;
        }
        for &(hook, address, mark) in self.hooks.iter() {
            if wanted(hook) {
                marks[usize::from(address)] |= mark;
            }
        }
    }

    /// The test for [`cpu::Cpu::run_plain`], with the machine's own ROM and RAM in place. `look` gives
    /// an instruction's first bytes, and is asked only about those in RAM.
    #[inline]
    pub fn plain_test<M>(&self, look: impl Fn(&M, u16) -> [u8; 3]) -> impl Fn(&M, u16) -> bool {
        let marks = &*self.marks;
        move |memory, address| match marks[usize::from(address)] {
            0 => true,
            IN_RAM => {
                let [first, second, third] = look(memory, address);
                cpu::is_plain(first, second)
                    && !(cpu::is_jump(first) && may_enter_rom(first, third))
            }
            _ => false,
        }
    }

    /// Whether the instruction at `address` may be plain, judged without reading it.
    #[inline]
    pub fn may_be_plain(&self, address: u16) -> bool {
        self.marks[usize::from(address)] <= IN_RAM
    }

    #[inline]
    pub fn stops_at(&self, address: u16, in_exrom: bool) -> bool {
        self.marks[usize::from(address)] & mark_of(in_exrom) != 0
    }

    /// The first hook at `address` with a number above `served`.
    pub fn next_hook(&self, address: u16, in_exrom: bool, served: u8) -> Option<Hook> {
        let place = (address, mark_of(in_exrom));
        let mut hooks = self.hooks.iter();
        let found = hooks.find(|&&(hook, at, mark)| (at, mark) == place && hook as u8 > served);
        found.map(|&(hook, ..)| hook)
    }
}

/// For a jump, given its first and third bytes.
#[inline]
fn may_enter_rom(first: u8, page: u8) -> bool {
    cpu::is_restart(first) || usize::from(page) << 8 < RAM_START
}

fn mark_of(in_exrom: bool) -> u8 {
    if in_exrom { HOOKED_IN_EXROM } else { HOOKED }
}
