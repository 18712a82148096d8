//! Emulated MHz of each machine, beside the bare `z80` crate running the same BASIC.
//!
//! The bare core is given a copy of the machine's memory and registers in the middle of the program,
//! and then runs on flat memory with no display, interrupts or ports. The two take turns, and the
//! best of several rounds counts, so that a busy computer slows neither more than the other.
//! The original ROMs are measured too if `ZXKNIGHT_ROMS` names their folder.

use std::{env, error::Error, hint::black_box, time::Instant};

use roms_loader::{Family, Library, Rom};
use z80::{Z80, Z80_io};
use zxknight::{Emulator, Model};

const ROUNDS: usize = 15;
const SECONDS_IN_A_ROUND: f64 = 10.0;

const ARITHMETIC: &str = "10 FOR I=1 TO 100\n20 LET X=SQR I*SIN I+I/3\n30 NEXT I\n40 GOTO 10";
/// From a corner, the search outlasts every round.
const LONG_SEARCH: &[&str] = &["GOTO 900", "8", "1", "1"];

struct Flat(Box<[u8; 0x1_0000]>);

impl Z80_io for Flat {
    fn read_byte(&self, address: u16) -> u8 {
        self.0[usize::from(address)]
    }

    fn write_byte(&mut self, address: u16, value: u8) {
        self.0[usize::from(address)] = value;
    }
}

fn bare_copy(emulator: &Emulator) -> (Z80, Flat) {
    const POP_A_SET_AND_EXCHANGE: [u8; 6] = [0xF1, 0xC1, 0xD1, 0xE1, 0x08, 0xD9];
    let memory = |bytes: Vec<u8>| Flat(bytes.into_boxed_slice().try_into().unwrap());
    let (pairs, [ix, iy, sp, pc]) = emulator.registers();

    // The crate's main registers can be set only by a program.
    let mut setup = POP_A_SET_AND_EXCHANGE.repeat(2);
    let mut core = Z80::new();
    core.sp = setup.len() as u16;
    setup.extend(pairs.map(u16::to_le_bytes).as_flattened());
    setup.resize(0x1_0000, 0);
    let mut setup = memory(setup);
    for _ in 0..2 * POP_A_SET_AND_EXCHANGE.len() {
        core.step(&mut setup);
    }
    (core.ix, core.iy, core.sp, core.pc) = (ix, iy, sp, pc);
    (
        core,
        memory(
            (0..=u16::MAX)
                .map(|address| emulator.peek(address))
                .collect(),
        ),
    )
}

fn started(rom: &Rom, listing: &str, lines: &[&str]) -> Result<Emulator, zxknight::Error> {
    let model = if rom.family() == Family::Zx81 {
        Model::Zx81
    } else {
        Model::Ts2068
    };
    let mut emulator = Emulator::with_rom(model, rom.bytes())?;
    emulator.load_listing(listing)?;
    for line in lines {
        emulator.type_line(line)?;
    }
    emulator.run_for(5.0);
    Ok(emulator)
}

fn seconds_of(work: impl FnOnce()) -> f64 {
    let began = Instant::now();
    work();
    began.elapsed().as_secs_f64()
}

/// Host seconds for a round: the machine's, and the bare core's.
fn race(machine: &mut Emulator, (mut core, mut memory): (Z80, Flat), clocks: f64) -> (f64, f64) {
    let mut best = (f64::MAX, f64::MAX);
    for _ in 0..ROUNDS {
        best.0 = best
            .0
            .min(seconds_of(|| machine.run_for(SECONDS_IN_A_ROUND)));
        best.1 = best.1.min(seconds_of(|| {
            let mut left = clocks as i64;
            while left > 0 {
                left -= i64::from(core.step(&mut memory));
            }
            black_box(&memory.0);
        }));
    }
    assert!(
        !core.halted && machine.report().is_none(),
        "the program has stopped"
    );
    best
}

fn main() -> Result<(), Box<dyn Error>> {
    let originals =
        env::var("ZXKNIGHT_ROMS").map_or(Vec::new(), |folder| Library::at(folder).originals());
    let machines = [
        (
            Family::Zx81,
            3.25e6,
            &["SLOW", "FAST"][..],
            include_str!("../tapes/knights-tour.bas"),
        ),
        (
            Family::Ts2068,
            3.528e6,
            &[""],
            include_str!("../tapes/knights-tour-2068.bas"),
        ),
    ];
    println!(
        "{:<36}{:<12}{:>6}{:>10}{:>9}{:>11}",
        "machine", "program", "MHz", "bare MHz", "of bare", "real time"
    );
    for (family, hertz, modes, tour) in machines {
        let original = originals.iter().find(|rom| rom.family() == family);
        for rom in [&Rom::free(family)].into_iter().chain(original) {
            for (name, listing, lines) in [
                ("tour", tour, LONG_SEARCH),
                ("arithmetic", ARITHMETIC, &["RUN"]),
            ] {
                let start = |mode: &str| started(rom, listing, &[&[mode], lines].concat());
                // The last mode needs no display.
                let undisplayed = start(modes[modes.len() - 1])?;
                for mode in modes {
                    let clocks = SECONDS_IN_A_ROUND * hertz;
                    let (own, bare) = race(&mut start(mode)?, bare_copy(&undisplayed), clocks);
                    println!(
                        "{:<36}{name:<12}{:>6.0}{:>10.0}{:>8.0}%{:>10.0}x",
                        format!("{family} {mode:<4} {}", rom.title()),
                        clocks / own / 1e6,
                        clocks / bare / 1e6,
                        100.0 * bare / own,
                        SECONDS_IN_A_ROUND / own,
                    );
                }
            }
        }
    }
    Ok(())
}
