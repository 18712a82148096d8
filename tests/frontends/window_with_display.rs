use crate::{screen_server::Window, support::Desk};

#[test]
#[ignore = "needs Xvfb and xdotool"]
fn no_key_is_lost_however_fast_they_come() {
    let desk = Desk::new();
    let window = Window::open(&desk, &["run", "--json"]);
    window.await_message("full speed");
    window.type_text("10 input a$\n20 print a$;\"<\";(1100+22)*2\n30 lprint\nrun\nTo the moon?\n");
    window.await_title("printout-001.png");
    let json = window.quit().expect_status(0).json();
    assert_eq!(json["screen"][0], "TO THE MOON?<2244");
}
