//! `kifu show`

use serde_json::json;

use crate::harness::{CHESS, GO, Sandbox};

fn library() -> Sandbox {
    Sandbox::new(&[("chess.pgn", CHESS), ("go.sgf", GO)])
}

#[test]
fn text_has_the_details_the_board_and_the_moves() {
    insta::assert_snapshot!("go", library().run("show go.sgf").stdout);
    insta::assert_snapshot!("chess", library().run("show chess.pgn --index 1 --move 3").stdout);
}

#[test]
fn a_record_is_found_by_the_name_that_list_prints() {
    let sandbox = Sandbox::new(&[("a.sgf", "(;PB[One])(;PB[Two])"), ("a.sgf#1", "(;PB[Own])")]);
    let listed = sandbox.run("list a.sgf -q two").stdout;
    let name = listed.split_whitespace().last().unwrap();
    let players = |path: &str| sandbox.run(&format!("show {path} --json")).column("/tags/PB/0");
    assert_eq!(players(name), ["Two"]);
    assert_eq!(players("a.sgf#1"), ["Own"]);
    assert!(sandbox.run("show a.sgf#3").stderr.contains("a.sgf holds 2 records"));
}

#[test]
fn a_move_of_chess_includes_its_reply() {
    let from_black = "[FEN \"k7/8/8/8/8/8/8/K7 b\"]\n\n1... Kb8 2. Kb1 *";
    for (record, length) in
        [("1. e4 e5 *", "1 move\n"), ("1. e4 e5 2. d4 *", "2 moves"), (from_black, "2 moves")]
    {
        let sheet = Sandbox::new(&[("a.pgn", record)]).run("show a.pgn").stdout;
        assert!(sheet.contains(length), "{sheet}");
    }
}

#[test]
fn json_has_the_whole_tree() {
    let record = &library().run("show go.sgf --json").json()[0];
    let second = json!({"number": 2, "side": "white", "move": "gg", "text": "G3", "x": 6, "y": 6,
        "comment": "A calm reply.", "extra": {"TR": ["gg"]}});
    assert_eq!(record["moves"][1], second);
    assert_eq!(
        record["moves"][3],
        json!({"number": 4, "side": "white", "move": "pass", "text": "pass"})
    );
    let variation = &record["variations"][0];
    assert_eq!(
        [&variation["parent"], &variation["at"], &variation["moves"][1]["number"]],
        [0, 2, 4]
    );
    assert_eq!([&record["plies"], &record["move_nodes"]], [4, 6]);
    assert_eq!(
        [&record["komi"], &record["tags"]["BR"], &record["fen"]],
        [&json!(6.5), &json!(["5d"]), &json!(null)]
    );
}

#[test]
fn move_changes_only_the_position() {
    let show =
        |more| library().run(&format!("show chess.pgn --index 1 --json {more}")).json().remove(0);
    let mut expected = show("");
    expected["position"] = "rnbqkbnr/pppppppp/8/8/8/5P2/PPPPP1PP/RNBQKBNR".into();
    expected["fen"] = "rnbqkbnr/pppppppp/8/8/8/5P2/PPPPP1PP/RNBQKBNR b KQkq - 0 1".into();
    expected["turn"] = "black".into();
    assert_eq!(show("--move 1"), expected);
}

#[test]
fn index_and_notation_choose() {
    assert_eq!(library().run("show chess.pgn --json").column("/moves/0/text"), ["f3", "Nf3"]);
    assert_eq!(
        library().run("show chess.pgn --json --index 2 --notation uci").column("/moves/0/text"),
        ["g1f3"]
    );
    let run = library().run("show chess.pgn --index 3");
    assert_eq!((run.code, &*run.stderr), (2, "kifu: --index 3: chess.pgn holds 2 records\n"));
    for wrong in ["--index 0", "--notation morse", "--encoding morse", "--format morse"] {
        assert_eq!(library().run(&format!("show chess.pgn {wrong}")).code, 2, "{wrong}");
    }
}

#[test]
fn a_warning_names_its_place() {
    let library = Sandbox::new(&[("a.sgf", "(;B[aa])\n(;B[aa]\n(;W[bb])\n(;W[cc];B[cc]))")]);
    let warning = json!({"path": "a.sgf", "index": 2, "kind": "illegal-move", "line": 4, "byte": 34,
        "message": "C17 is illegal: the point is occupied", "variation": 1, "ply": 3});
    assert_eq!(library.run("show a.sgf --json").column("/warnings"), [json!([]), json!([warning])]);
    let run = library.run("show a.sgf");
    assert_eq!((run.code, &*run.stderr), (0, "a.sgf:4: C17 is illegal: the point is occupied\n"));
}

#[test]
fn escape_sequences_never_reach_the_terminal() {
    let library =
        Sandbox::new(&[("\x1b[2J.sgf", "(;PB[\x1b\u{9b}31m];B[aa]C[\x1bc])"), ("\x1b[3J.kif", "")]);
    for command in ["list", "list --json", "show .", "show . --json"] {
        let run = library.run(command);
        assert!(run.stdout.contains("31m") && run.stderr.contains("[3J"), "{command}");
        assert!(!(run.stdout + &run.stderr).contains(['\x1b', '\u{9b}']), "{command}");
    }
}

#[test]
fn a_diagram_is_of_one_record() {
    let sandbox = Sandbox::new(&[("chess.pgn", CHESS), ("go.sgf", GO)]);
    for (arguments, caption) in [
        ("go.sgf", "After 4. White pass · B+R"),
        ("chess.pgn --index 1 --move 2", "After 1... e5 · White to move"),
    ] {
        let run = sandbox.run(&format!("show --svg {arguments}"));
        assert!(run.stdout.starts_with("<?xml") && run.stdout.contains(caption), "{}", run.stdout);
    }
    for arguments in ["chess.pgn", ". --index 1", "go.sgf --json"] {
        let run = sandbox.run(&format!("show --svg {arguments}"));
        assert_eq!((run.code, &*run.stdout), (2, ""), "{arguments}");
    }
}

#[test]
fn ascii_chooses_notations_without_han_characters() {
    let library =
        Sandbox::new(&[("a.che", "1 1 21 32 1 0 1 2 2 0 1 0"), ("b.csa", "+7776FU\n-3334FU\n")]);
    let text = library.run("show . --ascii").stdout;
    assert!(text.is_ascii() && text.contains("H8+7") && text.contains("P-7f"), "{text}");
}

#[test]
fn move_numbers_start_again_where_the_record_says() {
    let sandbox = Sandbox::new(&[("a.sgf", "(;SZ[9];B[aa];W[bb]MN[50];B[cc])")]);
    let sheet = sandbox.run("show a.sgf").stdout;
    assert!(sheet.ends_with("1 A9  50 B8  51 C7\n"), "{sheet}");
}

#[test]
fn numbers_make_a_figure_in_text_and_in_pictures() {
    let ko = "(;SZ[5];B[ba];W[ca];B[ab];W[db];B[bc];W[cc];B[cb];W[bb];B[ee];W[];B[cb])";
    let sandbox = Sandbox::new(&[("ko.sgf", ko), ("chess.pgn", CHESS)]);
    let figure = sandbox.run("show ko.sgf --numbers 5..11 --flip").stdout;
    let expected = "   E  D  C  B  A\n 1 9  .  .  .  .\n 2 .  .  .  .  .\n 3 .  .  6  5  .\n 4 .  O  7  8  X\n 5 .  .  O  X  .\n";
    assert!(
        figure.contains(expected) && figure.contains("odd numbers.\n10 pass, 11 at 7\n"),
        "{figure}"
    );
    // At a later move the board is as it stands.
    let later = sandbox.run("show ko.sgf --numbers 7..9 --move 11 --svg").stdout;
    assert!(later.contains(">8 at B4, 7 at C4<") && later.contains(">9</text>"), "{later}");
    assert!(
        sandbox.run("show chess.pgn#1 --numbers 2..3").stdout.contains("1… e5, 2. g4??\nPly 3")
    );
    let [plain, flipped] = [&[][..], &["--flip"]].map(|more| {
        sandbox
            .command(&[&["show", "chess.pgn#1", "--png"], more].concat())
            .output()
            .unwrap()
            .stdout
    });
    assert!(plain.starts_with(b"\x89PNG") && flipped.starts_with(b"\x89PNG") && plain != flipped);
    assert!(
        ["0..3", "5..2", "x"]
            .iter()
            .all(|bad| sandbox.run(&format!("show ko.sgf --numbers {bad}")).code == 2)
    );
}
