//! `zxknight roms`, and the choice of a ROM.

use std::{
    fs,
    io::{Cursor, Write},
};

use roms_loader::{Family, Hook, Rom};
use zip::{ZipWriter, write::SimpleFileOptions};

use crate::{
    bench::{Bench, original, typed},
    support::{Desk, Outcome},
};

fn run(desk: &Desk, args: &[&str]) -> Outcome {
    Outcome::of(desk.command().env_remove("ZXKNIGHT_ROMS").args(args))
}

/// The machine and the ROM that a run with these options uses.
fn chosen(desk: &Desk, options: &[&str]) -> String {
    let args = [&["run", "--headless", "--json", "--wait", "0"], options].concat();
    let end = run(desk, &args).expect_status(0).json();
    format!("{} {}", end["machine"], end["rom"]).replace('"', "")
}

#[test]
fn at_first_there_is_only_the_free_firmware() {
    let desk = Desk::new();
    let listed = run(&desk, &["roms"]).expect_status(0).stdout;
    assert_eq!(
        listed.matches("built in (the default)").count(),
        2,
        "{listed}"
    );
    assert_eq!(chosen(&desk, &[]), "zx81 free");
    let outcome = run(&desk, &["run", "--headless", "--rom", "original"]);
    outcome.expect_status(1).expect_message("roms import");
}

#[test]
fn an_exported_image_is_still_known_and_decides_the_machine() {
    let desk = Desk::new();
    for _ in 0..2 {
        run(&desk, &["roms", "export", "out"]).expect_status(0);
    }
    assert_eq!(chosen(&desk, &["--rom", "out/zx81.rom"]), "zx81 free");
    assert_eq!(chosen(&desk, &["--rom", "out/ts2068.rom"]), "ts2068 free");
    let outcome = run(
        &desk,
        &[
            "run",
            "--headless",
            "--machine",
            "zx81",
            "--rom",
            "out/ts2068.rom",
        ],
    );
    outcome
        .expect_status(1)
        .expect_message("is a ROM for the TS2068");
}

#[test]
fn export_does_not_overwrite_another_rom() {
    let desk = Desk::new();
    desk.write("zx81.rom", [1; 8192]);
    run(&desk, &["roms", "export", "."])
        .expect_status(1)
        .expect_message("there already");
    assert_eq!(desk.read("zx81.rom"), [1; 8192]);
}

#[test]
fn what_is_no_original_is_not_imported() {
    let desk = Desk::new();
    desk.write("short.rom", [0; 8191]);
    desk.write("other.rom", [0; 8192]);
    for (path, message) in [
        ("short.rom", "its size is 8191 bytes"),
        ("other.rom", "`--rom other.rom` runs it"),
        ("missing.rom", "missing.rom"),
        (".", "holds no original ROM"),
    ] {
        run(&desk, &["roms", "import", path])
            .expect_status(1)
            .expect_message(message);
    }
    assert!(!desk.path("data").exists());
    assert_eq!(chosen(&desk, &["--rom", "other.rom"]), "zx81 unknown");
}

#[test]
#[ignore = "needs ZXKNIGHT_ROMS"]
fn originals_are_imported_from_files_folders_and_zips_with_roms() {
    let (zx81, ts2068) = (original(Family::Zx81), original(Family::Ts2068));
    let (home, exrom) = ts2068.bytes().split_at(0x4000);
    let files = [
        ("a.bin", zx81.bytes()),
        ("0.rom", home),
        ("1.rom", exrom),
        ("notes.txt", b"hello"),
    ];
    for paths in [
        &["set"][..],
        &["set.zip"],
        &["set/a.bin", "set/1.rom", "set/0.rom"],
    ] {
        let desk = Desk::new();
        fs::create_dir(desk.path("set")).unwrap();
        let mut zip = ZipWriter::new(Cursor::new(Vec::new()));
        for (name, bytes) in files {
            desk.write(&format!("set/{name}"), bytes);
            zip.start_file(format!("roms/{name}"), SimpleFileOptions::default())
                .unwrap();
            zip.write_all(bytes).unwrap();
        }
        desk.write("set.zip", zip.finish().unwrap().into_inner());

        run(&desk, &["roms", "import", "set/0.rom"])
            .expect_status(1)
            .expect_message("only the TS2068's HOME ROM");
        run(&desk, &[&["roms", "import"], paths].concat())
            .expect_status(0)
            .expect_shown("TS2068");
        run(&desk, &["roms"]).expect_shown("original, imported (the default)");
        assert_eq!(chosen(&desk, &[]), "zx81 original");
        assert_eq!(chosen(&desk, &["--machine", "ts2068"]), "ts2068 original");
        assert_eq!(chosen(&desk, &["--rom", "free"]), "zx81 free");
    }
}

#[test]
fn a_call_to_an_address_that_the_free_firmware_lacks_is_pointed_out() {
    for machine in ["zx81", "ts2068"] {
        let bench = Bench::new(machine, "free");
        let image = Rom::free(bench.either(Family::Zx81, Family::Ts2068));
        let is_listed = |address| {
            image
                .profile()
                .hooks()
                .any(|entry| entry == (Hook::Entry, address))
        };
        // Any RET will do for a routine that the firmware does not promise.
        let mut returns =
            (0x100..0x2000).filter(|&at| image.bytes()[usize::from(at)] == 0xC9 && !is_listed(at));
        let (by_usr, by_call) = (returns.next().unwrap(), returns.next().unwrap());
        // RST $18, which is provided; CALL; RET
        let code = [0xDF, 0xCD, by_call % 256, by_call / 256, 0xC9];
        let mut lines: Vec<_> = (30000..)
            .zip(code)
            .map(|(at, byte)| format!("POKE {at},{byte}"))
            .collect();
        lines.extend([by_usr, 30000, 30000].map(|address| format!("LET A=USR {address}")));
        let lines: Vec<_> = lines.iter().map(String::as_str).collect();
        let outcome = bench
            .headless(&[typed(&lines), vec!["--json"]].concat())
            .expect_status(0);
        assert_eq!(
            outcome.json()["missing_entries"],
            serde_json::json!([by_usr, by_call])
        );
        assert_eq!(outcome.stderr.matches("roms import").count(), 2);
        outcome.expect_message(&format!("${by_call:04X} ({by_call})"));
        assert!(
            bench
                .headless(&["--type", "LPRINT 1", "--json"])
                .json()
                .get("missing_entries")
                .is_none()
        );
    }
}
