//! Other people's programs, run with the same keys and random seed on the original ROM and on the
//! free firmware. `--nocapture` shows the totals and names each program that does not work.

use std::{
    collections::BTreeMap,
    env, fs,
    path::{Path, PathBuf},
};

use serde_json::Value;

use crate::support::Desk;

const ANSWERS: usize = 3;
const TIMED_OUT: i32 = 3;
const LEAST_SHARE_WORKING: f64 = 0.9;
/// ZX81 programs that call from here up want the ROM of some add-on.
const ADD_ON_ROMS: u64 = 0x1FFA;
/// It prints how many frames its work took.
const MEASURES_TIME: &str = "ClckFreq.p";

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
enum Verdict {
    /// Both come to rest on the same screen.
    Agrees,
    /// Neither comes to rest, so their screens depend on timing.
    KeepsRunning,
    /// Both come to rest with the same report, but on different screens.
    Differs,
    /// It ends differently, or calls an address that the free firmware does not provide.
    Fails,
    NeedsAnAddOn,
}

struct Ending {
    json: Value,
    is_at_rest: bool,
}

fn run(desk: &Desk, file: &str, rom: &str, steps: &[&str]) -> Option<Ending> {
    let args = [
        "run",
        file,
        "--headless",
        "--json",
        "--rom",
        rom,
        "--timeout",
        "120",
    ];
    let outcome = desk.run(&[&args, steps].concat());
    Some(Ending {
        json: serde_json::from_str(&outcome.stdout).ok()?,
        is_at_rest: outcome.status != TIMED_OUT,
    })
}

/// Starts the program on the original ROM and answers its first few prompts.
fn play(desk: &Desk, file: &str) -> Option<(Vec<&'static str>, Ending)> {
    let mut steps = Vec::new();
    let mut ending = run(desk, file, "original", &steps)?;
    for _ in 0..ANSWERS {
        let report = &ending.json["report"];
        let bottom_row = ending.json["screen"][23].as_str()?;
        steps.extend(match report["line"].as_u64() {
            _ if !ending.is_at_rest => break,
            Some(0) if steps.is_empty() => ["--type", "RUN"],
            Some(_) => break,
            None if bottom_row.trim_end_matches('"').ends_with(['L', 'C']) => ["--type", "1"],
            None => ["--press", "enter"],
        });
        ending = run(desk, file, "original", &steps)?;
    }
    Some((steps, ending))
}

/// A cell that is no character, such as a picture of the original's font, matches any.
fn screens_agree(one: &Value, other: &Value) -> bool {
    let cells = |json: &Value| -> Vec<char> {
        let rows = json["screen"].as_array().unwrap().iter();
        rows.flat_map(|row| {
            format!("{:32}", row.as_str().unwrap())
                .chars()
                .collect::<Vec<_>>()
        })
        .collect()
    };
    std::iter::zip(cells(one), cells(other)).all(|(a, b)| a == b || a == '?' || b == '?')
}

fn judge(desk: &Desk, file: &str) -> Option<Verdict> {
    let (steps, original) = play(desk, file)?;
    let free = run(desk, file, "free", &steps)?;
    let missing = free.json["missing_entries"][0].as_u64();
    let ends_alike =
        free.json["report"] == original.json["report"] && free.is_at_rest == original.is_at_rest;
    Some(
        if free.json["machine"] == "zx81" && missing >= Some(ADD_ON_ROMS) {
            Verdict::NeedsAnAddOn
        } else if missing.is_some() || !ends_alike {
            Verdict::Fails
        } else if !free.is_at_rest {
            Verdict::KeepsRunning
        } else if screens_agree(&free.json, &original.json) {
            Verdict::Agrees
        } else {
            Verdict::Differs
        },
    )
}

/// Whether it is one program, with lines, that runs no machine code.
fn is_pure_basic(desk: &Desk, file: &str) -> bool {
    let listing = desk.run(&["list", file]).stdout;
    listing
        .lines()
        .any(|line| line.starts_with(|first: char| first.is_ascii_digit()))
        && !["USR", "LOAD"].iter().any(|word| listing.contains(word))
}

/// Takes out each RAND that would seed RND from the clock, keeping every length as it is.
fn without_clock_seeds(name: &str, mut tape: Vec<u8>) -> Vec<u8> {
    const ZX81_RAND: [&[u8]; 2] = [b"\x02\x00\xF9\x76", b"\x09\x00\xF9\x1C\x7E\0\0\0\0\0\x76"];
    const ZX81_REM: u8 = 0xEA;
    const RANDOMIZE: [&[u8]; 2] = [b"\xF9", b"\xF90\x0E\0\0\0\0\0"];
    if !name.ends_with("tap") {
        for at in 0..tape.len() {
            if ZX81_RAND.iter().any(|line| tape[at..].starts_with(line)) {
                tape[at + 2] = ZX81_REM;
            }
        }
        return tape;
    }
    let (mut start, mut is_program) = (0, false);
    while let Some(&[low, high]) = tape.get(start..start + 2) {
        let end = start + 2 + usize::from(u16::from_le_bytes([low, high]));
        let Some((parity, block)) = tape
            .get_mut(start + 2..end)
            .and_then(<[u8]>::split_last_mut)
        else {
            break;
        };
        for at in (0..block.len()).filter(|_| is_program) {
            let is_whole = |statement: &&[u8]| {
                matches!(
                    block[at..].strip_prefix(*statement),
                    Some([b':' | b'\r', ..])
                )
            };
            if let Some(statement) = RANDOMIZE.into_iter().find(is_whole) {
                block[at..at + statement.len()].fill(b' ');
                *parity = block.iter().fold(0, |parity, byte| parity ^ byte);
            }
        }
        (start, is_program) = (end, block.starts_with(&[0, 0]));
    }
    tape
}

/// The files under `folder` with one of `extensions`, by their contents so that each counts once.
fn gather(folder: &Path, extensions: &[&str], found: &mut BTreeMap<Vec<u8>, PathBuf>) {
    for path in fs::read_dir(folder)
        .unwrap()
        .map(|entry| entry.unwrap().path())
    {
        let name = path.file_name().unwrap().to_string_lossy().to_lowercase();
        if path.is_dir() {
            gather(&path, extensions, found);
        } else if !name.starts_with('.') && extensions.contains(&name.rsplit('.').next().unwrap()) {
            found.insert(fs::read(&path).unwrap(), path);
        }
    }
}

fn compare(extensions: &[&str], is_wanted: fn(&str) -> bool, fewest: usize) {
    let mut programs = BTreeMap::new();
    gather(
        Path::new(&env::var("ZXKNIGHT_TAPES").unwrap()),
        extensions,
        &mut programs,
    );
    programs.retain(|_, path| is_wanted(&path.to_string_lossy()));
    let mut totals = BTreeMap::new();
    let mut pure_but_unlike = Vec::new();
    for (tape, path) in programs {
        let (desk, name) = (Desk::new(), path.file_name().unwrap().to_string_lossy());
        let file = format!(
            "program.{}",
            name.rsplit('.').next().unwrap().to_lowercase()
        );
        desk.write(&file, without_clock_seeds(&file, tape));
        let Some(verdict) = judge(&desk, &file) else {
            continue;
        };
        let is_pure = is_pure_basic(&desk, &file);
        *totals
            .entry((verdict, if is_pure { "pure BASIC" } else { "other" }))
            .or_insert(0) += 1;
        if matches!(verdict, Verdict::Differs | Verdict::Fails) {
            println!("{verdict:?}: {name}");
            pure_but_unlike.extend((is_pure && name != MEASURES_TIME).then(|| name.to_string()));
        }
    }
    println!("{totals:?}");
    let count = |worst| -> usize {
        totals
            .iter()
            .filter(|((verdict, _), _)| *verdict <= worst)
            .map(|(_, count)| count)
            .sum()
    };
    assert!(count(Verdict::NeedsAnAddOn) >= fewest, "too few programs");
    assert_eq!(pure_but_unlike, [""; 0]);
    assert!(
        count(Verdict::KeepsRunning) as f64 >= LEAST_SHARE_WORKING * count(Verdict::Fails) as f64
    );
}

#[test]
#[ignore = "needs ZXKNIGHT_ROMS and ZXKNIGHT_TAPES"]
fn zx81_programs_work_with_roms_with_tapes() {
    compare(&["p", "81", "p81"], |_| true, 200);
}

#[test]
#[ignore = "needs ZXKNIGHT_ROMS and ZXKNIGHT_TAPES"]
fn ts2068_programs_work_with_roms_with_tapes() {
    // Spectrum programs share these formats but not the ROM, so only its own collections count.
    let is_for_it = |path: &str| path.contains("TS-Pico") || path.contains("TS2068");
    compare(&["tap", "dck"], is_for_it, 50);
}
