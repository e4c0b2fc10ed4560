//! `kifu check`

use serde_json::{Value, json};

use crate::harness::{CHESS, GO, Sandbox};

#[test]
fn sound_records_pass() {
    let run =
        Sandbox::new(&[("a.pgn", CHESS), ("b.sgf", GO), ("notes.txt", "Hello.")]).run("check .");
    assert_eq!((run.code, &*run.stdout, &*run.stderr), (0, "", "Checked 3 records: 0 faults.\n"));
}

#[test]
fn each_fault_has_its_file_record_place_and_cause() {
    let faulty = format!("{CHESS}\n[Event \"Slip\"]\n\n1. e4 e5 (1... Ke7)\n2. Nf3 *\n");
    let library = Sandbox::new(&[("a.pgn", &faulty), ("b.kif", "")]);
    let run = library.run("check .");
    let expected = "a.pgn:18: record 3, variation 1, ply 2: cannot play Ke7: no piece can make it\nb.kif: the file is empty\n";
    assert_eq!((run.code, &*run.stdout), (1, expected));

    let run = library.run("check b.kif --json");
    let expected = json!({"path": "b.kif", "index": null, "kind": "unreadable", "message": "the file is empty",
        "line": null, "byte": null, "variation": null, "ply": null});
    assert_eq!((run.code, serde_json::from_str::<Value>(&run.stdout).unwrap()), (1, expected));
}

#[test]
fn a_result_must_agree_with_a_mate_on_the_board() {
    let game = |result| format!("[Result \"{result}\"]\n\n1. f3 e5 2. g4 Qh4# {result}\n\n");
    let sandbox = Sandbox::new(&[("a.pgn", &["0-1", "*", "1-0"].map(game).concat())]);
    let run = sandbox.run("check a.pgn");
    let fault =
        "a.pgn:9: record 3, ply 4: the result is given as 1-0, but Black has won on the board\n";
    assert_eq!((&*run.stdout, run.code), (fault, 1));
}

#[test]
fn go_is_judged_by_its_rules() {
    let faults = |rules: &str, play: &str, options: &str| {
        let sandbox = Sandbox::new(&[("a.sgf", &format!("(;SZ[5:3]RU[{rules}]{play})"))]);
        sandbox.run(&format!("check a.sgf {options}")).stdout
    };
    let (suicide, cycle) =
        ("AB[aa]AW[ca][ab][bb];B[ba]", "AB[ba][ab][ac]AW[da][bb:db];B[ca];W[aa];B[ba]");
    assert_eq!([faults("NZ", suicide, ""), faults("Japanese", cycle, "")], [""; 2]);
    assert!(faults("NZ", suicide, "--rules aga").ends_with("B3 is illegal: it is suicide\n"));
    assert!(faults("Chinese", cycle, "").ends_with("it repeats an earlier position\n"));
}

#[test]
fn a_result_must_agree_with_a_chase_and_a_declaration() {
    let chase = |result| {
        let (fen, moves) = ("4k4/9/9/c8/9/9/9/1R7/9/3K5 w", "b2a2 a6b6 a2b2 b6a6 ".repeat(2));
        format!(
            "[Game \"Chinese Chess\"]\n[FEN \"{fen}\"]\n[Result \"{result}\"]\n\n{moves}{result}\n\n"
        )
    };
    let files = [
        ("a.pgn", &*["0-1", "1/2-1/2"].map(chase).concat()),
        ("b.csa", "PI\n+\n+7776FU\n%KACHI\n"),
    ];
    let faults = Sandbox::new(&files).run("check .").stdout;
    let causes =
        Vec::from_iter(faults.lines().filter_map(|line| Some(line.split_once(", but ")?.1)));
    let expected = [
        "Black wins because perpetual chase is forbidden",
        "White cannot declare a win: the king has not entered",
    ];
    assert!(causes == expected && faults.contains("record 2"), "{faults}");
}
