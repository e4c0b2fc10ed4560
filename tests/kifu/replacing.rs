//! What `kifu convert --force` may replace, and what a replaced file keeps.

use std::fs;
use std::os::unix::fs::{MetadataExt, chown, symlink};

use encoding_rs::SHIFT_JIS;

use crate::harness::{CHESS, GO, Sandbox};
use crate::sources::{gzip, tar};

fn game(white: &str) -> String {
    format!("[White \"{white}\"]\n\n1. e4 *\n\n")
}

fn text(sandbox: &Sandbox, name: &str) -> String {
    fs::read_to_string(sandbox.path(name)).unwrap()
}

/// Runs `convert --force`, which must fail for this cause and leave the file as it was.
#[track_caller]
fn refuses(sandbox: &Sandbox, arguments: &str, file: &str, cause: &str) {
    let before = fs::read(sandbox.path(file)).unwrap();
    let run = sandbox.run_limited("-n 256", &format!("convert --force {arguments}"));
    assert!(run.code == 1 && run.stderr.contains(cause), "{arguments}: {}", run.stderr);
    assert!(fs::read(sandbox.path(file)).unwrap() == before, "{arguments}");
}

#[test]
fn an_input_is_never_replaced_by_less_than_it_held() {
    let sandbox = Sandbox::new(&[
        ("a.pgn", CHESS),
        ("b.pgn", &format!("From the club's bulletin\n\n{CHESS}")),
        ("c.sgf", "(;B[aa])(;GM[2];B[bb])"),
        ("d.sgf", GO),
    ]);
    sandbox.write("e.tar", tar(&[(b"a.pgn", CHESS.as_bytes()), (b"notes", b"Hello.")]));
    symlink("a.pgn", sandbox.path("link.pgn")).unwrap();
    fs::hard_link(sandbox.path("a.pgn"), sandbox.path("twin.pgn")).unwrap();
    for (arguments, file, cause) in [
        ("a.pgn -q novice -o a.pgn", "a.pgn", "it holds 2 records, and the result 1"),
        ("a.pgn --index 1 -o link.pgn", "a.pgn", "it holds 2 records"),
        ("twin.pgn --limit 1 -o ./a.pgn", "a.pgn", "it holds 2 records"),
        ("- --index 1 -o a.pgn < a.pgn", "a.pgn", "it holds 2 records"),
        ("a.pgn --to fen -o a.pgn", "a.pgn", "cannot hold"),
        ("b.pgn -o b.pgn", "b.pgn", "text outside its records"),
        ("c.sgf -o c.sgf", "c.sgf", "not all of the input could be read"),
        ("d.sgf --to json -o d.sgf", "d.sgf", "JSON"),
        ("e.tar --to pgn -o e.tar", "e.tar", "archive"),
    ] {
        refuses(&sandbox, arguments, file, cause);
    }
    assert_eq!(sandbox.run("convert a.pgn --set event=Club -o a.pgn --force").code, 0);
    assert_eq!(sandbox.run("list --count twin.pgn -q event:club").stdout, "2\n");
}

#[test]
fn nothing_is_replaced_with_an_input_that_was_cut_short() {
    let sandbox =
        Sandbox::new(&[("in/b.sgf", "(;B[aa];W[b"), ("out/a.pgn", CHESS), ("out/b.sgf", GO)]);
    let whole = gzip(String::from_iter((0..900).map(|n| game(&(n * n).to_string()))).as_bytes());
    sandbox.write("in/a.pgn.gz", &whole[..whole.len() / 2]);
    for (arguments, file) in [
        ("in/a.pgn.gz -o out/a.pgn", "out/a.pgn"),
        ("in/a.pgn.gz --limit 1 -o out/a.pgn", "out/a.pgn"),
        ("in -o out", "out/a.pgn"),
        ("in -o out", "out/b.sgf"),
    ] {
        refuses(&sandbox, arguments, file, "not all of the input could be read");
    }
}

#[test]
fn an_output_among_the_inputs_is_not_read_and_loses_no_game() {
    let sandbox = Sandbox::new(&[("d/a.pgn", &game("A")), ("d/b.pgn", &game("B"))]);
    for arguments in [
        "d -o d/all.pgn",
        "d --sort first -o d/all.pgn",
        "d/*.pgn --set round=1 -o d/all.pgn",
        "d --set round=1 >d/all.pgn",
    ] {
        assert_eq!(sandbox.run_limited("-n 256", &format!("convert --force {arguments}")).code, 0);
        assert_eq!(text(&sandbox, "d/all.pgn").matches("[White").count(), 2, "{arguments}");
    }
    sandbox.write("d/c.pgn", game("C"));
    assert_eq!(sandbox.run("convert d --set round=2 -o d/all.pgn --force").code, 0);
    refuses(
        &sandbox,
        "d --set round=2 -q -white:b -o d/all.pgn",
        "d/all.pgn",
        "lacks its record 2",
    );
    sandbox.write("d/all.pgn", text(&sandbox, "d/all.pgn").replacen("e4", "e4 {Mine.}", 1));
    refuses(&sandbox, "d --set round=2 -o d/all.pgn", "d/all.pgn", "lacks its record 1");
}

#[test]
fn a_folder_converted_onto_itself_neither_grows_nor_loses_a_game() {
    let many = "N+A\nPI\n+\n+7776FU\n/\n".repeat(300);
    let sandbox = Sandbox::new(&[("d/a.csa", &many), ("d/z.usi", "position startpos moves 2g2f")]);
    for _ in 0..3 {
        let run = sandbox.run_limited("-n 128", "convert d -o d --force");
        assert_eq!(
            (run.code, fs::read_dir(sandbox.path("d")).unwrap().count()),
            (0, 303),
            "{}",
            run.stderr
        );
    }
    sandbox.write("d/a.kif", "先手：Precious\n1 １六歩(17)\n");
    assert_eq!(sandbox.run("convert d -o d --force").code, 1);
    assert!(text(&sandbox, "d/a.kif").contains("Precious"));
}

#[test]
fn records_are_selected_by_identity_and_not_by_name() {
    let sandbox = Sandbox::new(&[]);
    sandbox.write(
        "a.tar",
        tar(&[(b"x.pgn", game("Other").as_bytes()), (b"x.pgn", game("Ames").as_bytes())]),
    );
    assert_eq!(sandbox.run("convert a.tar -q ames --to json").column("/players/white"), ["Ames"]);
}

#[test]
fn a_replaced_file_keeps_its_owner_attributes_and_links() {
    for is_linked in [false, true] {
        let sandbox = Sandbox::new(&[("a.sgf", GO)]);
        let (path, other) =
            (sandbox.path("a.sgf"), sandbox.path(if is_linked { "b.sgf" } else { "a.sgf" }));
        _ = fs::hard_link(&path, &other);
        // Not every user may give a file away, nor does every file system have attributes.
        _ = (chown(&path, Some(1234), Some(1234)), xattr::set(&path, "user.source", b"club"));
        let traits = || {
            let found = path.metadata().unwrap();
            (found.uid(), found.gid(), found.mode(), xattr::get(&path, "user.source").ok())
        };
        let before = traits();
        assert_eq!(sandbox.run("convert a.sgf --set event=Final -o a.sgf --force").code, 0);
        assert!(traits() == before && fs::read_to_string(other).unwrap().contains("Final"));
        let backups = fs::read_dir(sandbox.path("../XDG_DATA_HOME/kifu/backups"));
        assert_eq!(backups.ok().map(Iterator::count), is_linked.then_some(0));
    }
}

#[test]
fn the_next_run_restores_a_file_whose_saving_was_cut_off() {
    let sandbox = Sandbox::new(&[("a.sgf", "(;B[bb];W)")]);
    let path = serde_json::to_string(sandbox.path("a.sgf").as_os_str()).unwrap();
    let about = format!("kifu backup 1\n{path}\n");
    for (name, contents) in
        [("old", "(;B[aaaa])"), ("new", "(;B[bb];W[cc])"), ("about.txt", &about)]
    {
        sandbox.write(format!("../XDG_DATA_HOME/kifu/backups/save-1/{name}"), contents);
    }
    assert!(sandbox.run("formats").stderr.contains("a.sgf: its saving was cut off"));
    assert_eq!(text(&sandbox, "a.sgf"), "(;B[aaaa])");
}

#[test]
fn a_new_kif_is_shift_jis_where_its_text_fits() {
    let sandbox = Sandbox::new(&[
        ("a.csa", "N+羽生\n+7776FU\n"),
        ("b.csa", "N+이세돌\n+7776FU\n"),
        ("old.kif", "先手"),
    ]);
    for (arguments, name, is_legacy, warns) in [
        ("a.csa -o a.kif", "a.kif", true, false),
        ("a.csa -o a.kif", "a.kif", true, false),
        ("a.csa --to ki2 -o out/", "out/a.ki2", true, false),
        ("a.csa -o a.kifu", "a.kifu", false, false),
        ("a.csa -o old.kif", "old.kif", false, false),
        ("b.csa -o b.kif", "b.kif", false, true),
    ] {
        let run = sandbox.run(&format!("convert --force {arguments}"));
        let bytes = fs::read(sandbox.path(name)).unwrap();
        let (encoding, label) =
            if is_legacy { (SHIFT_JIS, "=Shift_JIS") } else { (encoding_rs::UTF_8, "=UTF-8") };
        let text = encoding.decode(&bytes).0;
        assert!(text.contains(label) && text.contains("７六歩"), "{arguments}: {text}");
        assert_eq!(run.stderr.contains("Shift_JIS lacks"), warns, "{arguments}");
    }
}

#[test]
fn an_extension_of_no_format_is_refused_and_so_is_a_stream_that_would_not_read_back() {
    let sandbox =
        Sandbox::new(&[("d/a.pgn", CHESS), ("d/b.sgf", GO), ("e.csa", "+7776FU\n/\n+2726FU\n")]);
    for input in ["d", "d/a.pgn"] {
        assert!(
            sandbox.run(&format!("convert {input} -o h.pdf")).code == 2
                && !sandbox.path("h.pdf").exists()
        );
    }
    assert!(
        sandbox.run("convert d -o games.2019").code == 0 && sandbox.path("games.2019").is_dir()
    );
    assert!(sandbox.run("convert d").stderr.contains("PGN and SGF cannot share a file"));
    sandbox.write("both", sandbox.run("convert e.csa").stdout);
    assert_eq!(sandbox.run("show --json both").column("/moves/0/move"), ["7g7f", "2g2f"]);
}
