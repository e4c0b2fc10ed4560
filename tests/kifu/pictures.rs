//! Asking a terminal whether it shows pictures, and leaving it clean.

use std::time::Duration;

use crate::harness::{GO, Sandbox};
use crate::pty::Session;

const LAST_QUESTION: &str = "\x1b[5n";
const KITTY: &str = "\x1bP>|kitty(0.26.5)\x1b\\\x1b[6;20;10t\x1b_Gi=31;OK\x1b\\\x1b[?62;c\x1b[0n";
const XTERM: &str = "\x1b[6;20;10t\x1b[?1;0;256S\x1b[?63;1;2;4;6c\x1b[0n";
const PLACEMENT: &str = "\x1b_Ga=p";
const SIXEL: &str = "\x1bP0;1q";
const WIPE: &str = "\x1b_Ga=d,d=A";

fn library() -> Sandbox {
    Sandbox::new(&[("go.sgf", GO)])
}

fn viewing(sandbox: &Sandbox) -> Session {
    let mut kifu = Session::start(sandbox, &["go.sgf"]);
    kifu.wait_for("0/4");
    kifu
}

fn sends<'a>(kifu: &'a mut Session, sequence: &str, times: usize) -> &'a mut Session {
    kifu.wait_until(sequence, |kifu| kifu.count(sequence) >= times)
}

#[test]
fn the_board_is_text_until_the_terminal_answers_and_no_answer_is_a_key() {
    for (answer, picture) in [(KITTY, PLACEMENT), (XTERM, SIXEL)] {
        let library = library();
        let mut kifu = viewing(&library);
        assert_eq!((kifu.count(LAST_QUESTION), kifu.count(picture)), (1, 0));
        answer.split_inclusive(|_| true).for_each(|byte| _ = kifu.press(byte));
        sends(&mut kifu, picture, 1).wait_for("0/4").press("l").wait_for("1/4");
        assert!(!kifu.screen().contents().contains('┼'));
        kifu.press("Z").wait_for("┼").press("q");
        assert!(kifu.finish().success());
    }
}

#[test]
fn an_answer_that_comes_after_quitting_does_not_reach_the_shell() {
    let library = library();
    let mut kifu =
        Session::shell(&library, r#""$0" go.sgf; echo Shell; read -r line; echo "Got <$line>""#);
    sends(&mut kifu, LAST_QUESTION, 1).press("\x03");
    while kifu.receive(Duration::from_millis(100)) {}
    kifu.press(KITTY).wait_for("Shell").press("ls\n").wait_for("Got <ls>");
}

#[test]
fn pictures_are_wiped_on_suspending_on_leaving_and_on_a_signal() {
    let library = library();
    let mut kifu = Session::shell(&library, r#"set -m; "$0" go.sgf; echo Paused; read -r _; fg"#);
    sends(kifu.wait_for("0/4").press(KITTY), PLACEMENT, 1).press("\x1a").wait_for("Paused");
    let (wipes, placements) = (kifu.count(WIPE), kifu.count(PLACEMENT));
    sends(kifu.press("\n"), PLACEMENT, placements + 1).press("q").finish();
    assert!(wipes > 0 && kifu.count(WIPE) > wipes);

    let mut kifu = viewing(&library);
    sends(kifu.press(KITTY), PLACEMENT, 1).signal("TERM").finish();
    assert_eq!(kifu.count(WIPE), 1);
}

#[test]
fn the_setting_overrides_and_tmux_is_not_asked() {
    let library = library();
    let mut kifu = Session::shell(&library, r#"TERM=tmux-256color "$0" go.sgf"#);
    assert_eq!(kifu.wait_for("0/4").count(LAST_QUESTION), 0);
    library.write("../XDG_CONFIG_HOME/kifu/config.toml", "pictures = 'off'");
    assert_eq!(viewing(&library).count(LAST_QUESTION), 0);
    library.write("../XDG_CONFIG_HOME/kifu/config.toml", "pictures = 'sixel'");
    sends(&mut viewing(&library), SIXEL, 1);
}
