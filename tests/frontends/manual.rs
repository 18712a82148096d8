use crate::support::Desk;

#[test]
fn the_help_the_man_page_and_the_completions_cover_the_commands() {
    let cases: [(&[&str], &str); 5] = [
        (&["--help"], "Examples:"),
        (&["list", "-h"], "zxknight list game.p"),
        (&["man"], ".SH \"ZXKNIGHT RUN\""),
        (&["completions", "bash"], "--save-snapshot"),
        (&["completions", "zsh"], "#compdef zxknight"),
    ];
    for (args, part) in cases {
        assert!(
            Desk::new().run(args).expect_status(0).stdout.contains(part),
            "{args:?}"
        );
    }
}
