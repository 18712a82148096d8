//! The TS2068's cartridges, screen files and joysticks.

use crate::bench::Bench;

checks! {
    ts2068, ts2068_with_roms: [a_machine_code_cartridge_starts, a_basic_cartridge_starts, a_screen_file_is_shown, the_arrows_are_a_joystick]
}

/// A .dck file with 8K of ROM at $8000.
fn cartridge(contents: &[u8]) -> Vec<u8> {
    let mut file = [&[0, 0, 0, 0, 0, 2, 0, 0, 0], contents].concat();
    file.resize(9 + 0x2000, 0xFF);
    file
}

fn a_machine_code_cartridge_starts(bench: &Bench) {
    #[rustfmt::skip]
    let contents = [
        2, 2, 0x08, 0x80, 0xEF, 1, 0, 0, // machine code at $8008, in chunk 4, which starts itself
        0xF3,                            // DI
        0x21, 0x00, 0x40,                // LD HL,$4000
        0x06, 8,                         // LD B,8
        0x36, 0xF0,                      // LD (HL),$F0
        0x24,                            // INC H
        0x10, 0xFB,                      // DJNZ $-3
        0x76,                            // HALT
    ];
    bench.write("game.dck", cartridge(&contents));
    bench
        .headless(&["game.dck", "--until", "▌"])
        .expect_screen(&["▌"]);
}

fn a_basic_cartridge_starts(bench: &Bench) {
    // 10 PRINT "DOCK", and the byte that ends the program.
    let line = b"\x00\x0A\x08\x00\xF5\"DOCK\"\x0D\x80";
    bench.write(
        "basic.dck",
        cartridge(&[&[1, 2, 0x08, 0x80, 0xEF, 1, 0, 0], &line[..]].concat()),
    );
    bench.headless(&["basic.dck"]).expect_screen(&["DOCK"]);
}

fn a_screen_file_is_shown(bench: &Bench) {
    let (pixels, black_on_white) = (vec![0xF0; 6144], 0o70);
    let files = [
        ([&pixels[..], &[black_on_white; 768]].concat(), 1),
        ([&pixels[..], &[black_on_white; 6144]].concat(), 1),
        ([&pixels[..], &pixels, &[6]].concat(), 2),
    ];
    for (file, scale) in files {
        bench.write("picture.scr", file);
        let outcome = bench.headless(&["picture.scr", "--screenshot", "s.png"]);
        outcome.expect_screen(&["▌".repeat(32 * scale).as_str(); 24]);
        let picture = bench.picture("s.png");
        assert_eq!(
            (picture.size().0, picture.ink()),
            (320 * scale, 128 * 192 * scale * scale)
        );
    }
}

fn the_arrows_are_a_joystick(bench: &Bench) {
    let listing = "10 LET s=STICK (1,1): IF s=0 THEN GO TO 10\n20 PRINT s\n30 IF STICK (2,1)=0 THEN GO TO 30\n40 PRINT \"fire\"";
    bench
        .listing(listing, &["--press", "left", "--press", "fire"])
        .expect_screen(&["4", "fire"]);
}
