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
