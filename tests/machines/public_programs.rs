//! Other people's programs that depend on exact hardware, on the original ROM.

use crate::bench::{Bench, public_file};

/// Carlo Delhez's benchmark counts frames during a fixed piece of BASIC.
#[test]
#[ignore = "needs ZXKNIGHT_ROMS and ZXKNIGHT_TAPES"]
fn clckfreq_reads_as_on_a_real_zx81_with_roms_with_tapes() {
    let outcome = Bench::new("zx81", "original").headless(&[&public_file("ClckFreq.p")]);
    outcome.expect_shown("FRAMES TAKEN:   1863");
}

#[test]
#[ignore = "needs ZXKNIGHT_ROMS and ZXKNIGHT_TAPES"]
fn a_wrx_picture_is_the_bitmap_on_its_tape_with_roms_with_tapes() {
    let (bench, path) = (Bench::new("zx81", "original"), public_file("ZXBART.P"));
    bench
        .headless(&[&path, "--wait", "5", "--screenshot", "s.png"])
        .expect_status(0);
    let (picture, tape) = (bench.picture("s.png").0, std::fs::read(path).unwrap());
    let left = picture
        .iter()
        .filter_map(|row| row.iter().position(|&dark| dark))
        .min()
        .unwrap();
    let byte = |pixels: &[bool]| {
        pixels
            .iter()
            .fold(0, |byte, &dark| byte << 1 | u8::from(dark))
    };
    let rows = picture.iter().filter(|row| row.contains(&true));
    let bitmap: Vec<_> = rows
        .flat_map(|row| row[left..][..256].chunks(8).map(byte))
        .collect();
    assert_eq!(bitmap.len(), 192 * 32);
    assert!(tape.windows(bitmap.len()).any(|bytes| bytes == bitmap));
}
