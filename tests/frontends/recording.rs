use crate::{headless, support::Desk};

/// Plays a GIF, and returns its last picture, how many it has and its length in seconds.
fn play(file: &[u8]) -> (Vec<[u8; 3]>, usize, f64) {
    let mut decoder = gif::Decoder::new(file).unwrap();
    let width = usize::from(decoder.width());
    let mut picture = vec![[0; 3]; width * usize::from(decoder.height())];
    let (mut frames, mut seconds) = (0, 0.0);
    while let Some(frame) = decoder.read_next_frame().unwrap() {
        let (palette, _) = frame.palette.as_ref().unwrap().as_chunks();
        for (y, row) in (usize::from(frame.top)..).zip(frame.buffer.chunks(frame.width.into())) {
            for (x, &index) in (usize::from(frame.left)..).zip(row) {
                picture[y * width + x] = palette[usize::from(index)];
            }
        }
        frames += 1;
        seconds += f64::from(frame.delay) / 100.0;
    }
    (picture, frames, seconds)
}

#[test]
fn a_film_ends_on_the_last_picture_and_lasts_as_the_speed_says() {
    let desk = Desk::new();
    desk.write(
        "bars.bas",
        "10 FOR i=0 TO 7: BORDER i: PRINT PAPER i;\"BAR\": PAUSE 120: NEXT i\n",
    );
    let files = [
        "--record",
        "bars.gif",
        "--screenshot",
        "bars.png",
        "--speed",
        "4",
    ];
    headless(
        &desk,
        &[
            &[
                "bars.bas",
                "--machine",
                "ts2068",
                "--type",
                "RUN",
                "--wait",
                "20",
            ],
            &files,
        ],
    )
    .expect_status(0);

    let (picture, frames, seconds) = play(&desk.read("bars.gif"));
    assert!((8..30).contains(&frames), "{frames}");
    // A quarter of the run, and three seconds' rest at the end.
    assert!((7.8..8.6).contains(&seconds), "{seconds}");
    let mut png = png::Decoder::new(std::io::Cursor::new(desk.read("bars.png")))
        .read_info()
        .unwrap();
    let mut samples = vec![0; png.output_buffer_size().unwrap()];
    png.next_frame(&mut samples).unwrap();
    let halved = picture
        .chunks(640)
        .step_by(2)
        .flat_map(|row| row.iter().step_by(2));
    assert!(halved.eq(samples.as_chunks::<3>().0));
}

#[test]
fn a_file_that_cannot_be_written_is_found_before_the_run() {
    for option in ["--record", "--save-snapshot"] {
        let outcome = headless(&Desk::new(), &[&[option, "nowhere/run"]]);
        assert_eq!(
            outcome
                .expect_status(1)
                .expect_message("cannot write nowhere/run")
                .stdout,
            ""
        );
    }
}
