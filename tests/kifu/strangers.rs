//! Names and comments that are meant to be taken for something else.

use std::ffi::OsStr;
use std::fs;
use std::os::unix::ffi::OsStrExt;

use crate::harness::{GO, Sandbox};
use crate::pty::Session;
use crate::sources::{tar, zip};

/// Starts commands to the terminal, by 7-bit and by 8-bit controls, and reverses what follows.
const TRICK: &str = "\x1b_t\u{9d}0t\u{9c}\u{202e}\x7f";

fn tricky() -> Sandbox {
    let sandbox = Sandbox::new(&[]);
    let go = "(;GM[1]SZ[9]PB[a@]PW[b@]BR[@]EV[@]RE[@]C[@];B[cc]LB[cc:@]N[@];W[@]@)";
    let chess = "[White \"a@\"]\n[Black \"@\"]\n[Result \"1-0\"]\n\n1. e4 {@} x@ e5 1-0\n";
    let files = [("a@.sgf", go), ("b@.pgn", chess), ("c@.kif", "")];
    for (name, text) in files {
        sandbox.write(name.replace('@', TRICK), text.replace('@', TRICK));
    }
    sandbox.write("d.zip", zip(&[(&format!("{TRICK}.sgf"), GO.as_bytes())]));
    sandbox
}

#[test]
fn no_command_prints_a_control_character() {
    let sandbox = tricky();
    let with_json =
        ["list", "show .", "check .", "players --min-games 1", "table", "explore -q game:chess"];
    let with_json = with_json.into_iter().chain(["analyze b@.pgn --time 1"]);
    let others = [
        "index --moves a@.sgf c@.kif",
        "show --svg a@.sgf",
        "show --index 9 a@.sgf",
        "show gone@",
        "convert . -o out@/",
        "convert . --to json",
        "list -q field@:x",
        "list --flag@",
        "list --sort @",
    ];
    let commands = with_json.flat_map(|command| [command.to_owned(), format!("{command} --json")]);
    for command in commands.chain(others.map(String::from)) {
        let arguments = command.replace('@', TRICK);
        // clap passes escape sequences on only where it would use colour.
        let mut kifu = sandbox.command(&Vec::from_iter(arguments.split(' ')));
        let run = crate::harness::Run::of(kifu.env("CLICOLOR_FORCE", "1"));
        let printed = (run.stdout + &run.stderr).replace("\x1b[", "");
        assert!(
            !printed.is_empty()
                && !printed.contains(|c| !matches!(c, '_' | 't' | '0') && TRICK.contains(c)),
            "{command}: {printed:?}"
        );
    }
}

#[test]
fn a_terminal_gets_none_from_a_conversion_or_the_browser() {
    let sandbox = tricky();
    let mut conversion = Session::start(&sandbox, &["convert", "."]);
    conversion.wait_for("Wrote").finish();
    let mut browser = Session::start(&sandbox, &[]);
    browser.wait_for("3 records").press("\r").wait_for("1 of 3").press("]").wait_for("2 of 3");
    for session in [conversion, browser] {
        // The browser's own question about pictures opens as the record's sequence does.
        let own = session.count("\x1b_Gi=31,");
        assert_eq!(["\x1b_", "\u{9d}", "\u{202e}"].map(|sign| session.count(sign)), [own, 0, 0]);
    }
}

#[test]
fn text_in_svg_stays_text() {
    let sandbox = Sandbox::new(&[]);
    let record = "(;GM[1]SZ[9]PB[@]PW[@]EV[@]RE[@];B[cc]C[@]LB[dd:@][ee:<])";
    sandbox.write("a.sgf", record.replace('@', "</text><b a=\"&x;\">"));
    let svg = sandbox.run("show --svg a.sgf").stdout;
    assert!(svg.contains("&lt;b a=&quot;&amp;x;") && !svg.contains("<b ") && !svg.contains("><<"));
}

#[test]
fn no_member_leads_out_of_the_output_folder() {
    let sandbox = Sandbox::new(&[]);
    let names = ["../a.sgf", "x/../../../b.sgf", "..\\c.sgf", "..", "./../../d.sgf"];
    sandbox.write("in/1.zip", zip(&names.map(|name| (name, GO.as_bytes()))));
    sandbox.write("in/2.tar", tar(&names.map(|name| (name.as_bytes(), GO.as_bytes()))));
    for (input, records) in [("in", 10), ("in/1.zip", 5), ("in/2.tar", 5)] {
        assert_eq!(sandbox.run(&format!("convert {input} -o deep/out/")).code, 0);
        assert_eq!(sandbox.run("list --count deep/out").stdout, format!("{records}\n"));
        fs::remove_dir_all(sandbox.path("deep/out")).unwrap();
        assert_eq!(sandbox.run("list --count").stdout, "10\n", "{input}");
    }
}

#[test]
fn file_names_need_not_be_utf_8() {
    let sandbox = Sandbox::new(&[]);
    let name = |bytes: &'static [u8]| OsStr::from_bytes(bytes);
    sandbox.write(name(b"in/\xfe/\xff.sgf"), GO);
    sandbox.write(name(b"in/\xfe/\xfd.sgf"), "(;GM[1];B[aa])");
    assert_eq!(sandbox.run("index --moves in").code, 0);
    assert_eq!(
        sandbox.run("list --json in -q moves:4").column("/path"),
        ["in/\u{fffd}/\u{fffd}.sgf"]
    );
    sandbox.command(&["show"]).arg(name(b"in/\xfe/\xff.sgf")).assert().success();
    assert_eq!(sandbox.run("convert in -q game:go -o out/").code, 0);
    assert!(sandbox.path(name(b"out/\xfe/\xff.sgf")).exists());
    assert!(sandbox.path(name(b"out/\xfe/\xfd.sgf")).exists());
}
