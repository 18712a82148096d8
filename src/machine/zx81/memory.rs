//! The ZX81's memory map.
//!
//! A14 alone chooses between ROM and RAM, and A15 is not decoded, so the lower 32K is echoed
//! above $8000. An 8K ROM, and 1K or 2K of RAM, repeat through their 16K.

use serde::{Deserialize, Serialize};

use crate::machine::{Ram, cpu::PlainMemory, filled};

pub const RAM_START: usize = 0x4000;
const SIZE: usize = 0x8000;

#[derive(Clone, Serialize, Deserialize)]
#[serde(try_from = "Vec<u8>", into = "Vec<u8>")]
pub struct Memory {
    /// With every repeat written out, so that a read is one index.
    bytes: Box<[u8; SIZE]>,
    ram_size: usize,
}

impl Memory {
    pub fn new(ram: Ram) -> Self {
        Self {
            bytes: filled(0),
            ram_size: ram.bytes(),
        }
    }

    pub fn insert_rom(&mut self, rom: &[u8]) {
        for copy in self.bytes[..RAM_START].chunks_exact_mut(rom.len()) {
            copy.copy_from_slice(rom);
        }
    }

    pub fn ram(&self) -> &[u8] {
        &self.bytes[RAM_START..][..self.ram_size]
    }

    #[inline]
    pub fn peek(&self, address: u16) -> u8 {
        self.bytes[usize::from(address) % SIZE]
    }

    pub fn poke(&mut self, address: u16, value: u8) {
        self.wires().write(address, value);
    }

    #[inline]
    pub fn wires(&mut self) -> Wires<'_> {
        Wires {
            bytes: &mut self.bytes,
            ram_size: self.ram_size,
        }
    }
}

/// The memory, borrowed so that the CPU is one pointer away from it.
pub struct Wires<'a> {
    bytes: &'a mut [u8; SIZE],
    ram_size: usize,
}

impl Wires<'_> {
    #[cold]
    fn write_every_repeat(&mut self, offset: usize, value: u8) {
        for repeat in self.bytes[RAM_START..].chunks_exact_mut(self.ram_size) {
            repeat[offset % self.ram_size] = value;
        }
    }
}

impl PlainMemory for Wires<'_> {
    #[inline]
    fn read(&self, address: u16) -> u8 {
        self.bytes[usize::from(address) % SIZE]
    }

    #[inline]
    fn write(&mut self, address: u16, value: u8) {
        let offset = usize::from(address) % SIZE;
        if offset < RAM_START {
            return;
        }
        if self.ram_size == SIZE - RAM_START {
            self.bytes[offset] = value;
        } else {
            self.write_every_repeat(offset, value);
        }
    }
}

/// Only the RAM is saved.
impl From<Memory> for Vec<u8> {
    fn from(memory: Memory) -> Self {
        memory.ram().to_vec()
    }
}

impl TryFrom<Vec<u8>> for Memory {
    type Error = &'static str;

    fn try_from(contents: Vec<u8>) -> Result<Self, Self::Error> {
        let ram = Ram::ALL
            .into_iter()
            .find(|ram| ram.bytes() == contents.len());
        let mut memory = Self::new(ram.ok_or("no ZX81 has this much RAM")?);
        for repeat in memory.bytes[RAM_START..].chunks_exact_mut(contents.len()) {
            repeat.copy_from_slice(&contents);
        }
        Ok(memory)
    }
}
