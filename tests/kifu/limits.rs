//! What is too large is read or refused by name, in 2 GB of address space, and spoils nothing else.

use std::process::Command;

use crate::harness::{GO, Run, Sandbox};
use crate::pty::Session;
use crate::sources::{gzip, tar};

const MIB: usize = 1 << 20;

/// The start, and then so many MiB of one byte, in a few kilobytes.
fn bomb(start: &[u8], byte: u8, mebibytes: usize) -> Vec<u8> {
    let packed = |bytes: &[u8]| zstd::encode_all(bytes, 1).unwrap();
    [packed(start), packed(&vec![byte; MIB]).repeat(mebibytes)].concat()
}

fn run(sandbox: &Sandbox, arguments: &str) -> Run {
    sandbox.run_limited("-v 2000000", arguments)
}

/// What `check` says of the file, which must leave the one after it readable.
fn faults(file: impl AsRef<[u8]>) -> Vec<String> {
    let sandbox = Sandbox::new(&[("z.sgf", "(;GM[1];B[aa];W[aa])")]);
    sandbox.write("a", file);
    let mut lines = Vec::from_iter(run(&sandbox, "check .").stdout.lines().map(String::from));
    assert!(lines.pop().unwrap().starts_with("z.sgf:1: record 1, ply 2"));
    lines
}

#[track_caller]
fn assert_over(file: impl AsRef<[u8]>, limit: &str) {
    let last = faults(file).pop().unwrap_or_default();
    assert!(last.contains(&format!("over the limit of {limit}")), "{last}");
}

#[test]
fn a_million_nested_brackets_are_read() {
    let sandbox = Sandbox::new(&[]);
    sandbox.write("a.sgf", format!("(;GM[1]{};B[aa]{})", "(".repeat(MIB), ")".repeat(MIB)));
    sandbox.write("b.pgn", format!("[Event \"a\"]\n\n1. e4 {}", "(".repeat(MIB)));
    assert_eq!(run(&sandbox, "show --json .").column("/plies"), [1, 1]);
}

#[test]
fn a_comment_of_a_gigabyte_is_refused() {
    assert_over(bomb(b"(;GM[1]C[", b'a', 1024), "64 MiB for one record");
}

#[test]
fn a_binary_record_is_not_read_beyond_the_limit() {
    assert_over(bomb(b"CCBridge Record\0", 0, 4096), "64 MiB for one record");
}

#[test]
fn gigabytes_of_nothing_are_passed_over() {
    assert_eq!(faults(bomb(b"", 0, 8192)), [""; 0]);
}

#[test]
fn a_length_that_lies_costs_nothing() {
    let mut record = b"CCBridge Record\0\0\0\0\x02".to_vec();
    record.resize(2214, 0);
    record.extend([4, 0, 0, 0, 0xff, 0xff, 0xff, 0xff]);
    assert!(faults(record)[0].contains("a comment"));
}

#[test]
fn the_name_of_a_tar_member_has_a_limit() {
    let mut header = tar::Header::new_gnu();
    header.set_entry_type(tar::EntryType::GNULongName);
    header.set_size(4 << 30);
    header.set_cksum();
    assert_over(bomb(header.as_bytes(), b'a', 4096), "1 MiB for the header of a tar member");
    let large = vec![0; 3 * MIB];
    assert_eq!(faults(tar(&[(b"1", &large), (b"2", &large), (b"a.sgf", GO.as_bytes())])), [""; 0]);
}

#[test]
fn rubbish_makes_only_so_many_warnings() {
    for (start, rubbish) in [("[Event \"a\"]\n\n1. e4 ", ")"), ("(;GM[1]", ";?")] {
        let faults = faults(format!("{start}{}", rubbish.repeat(12_000)));
        assert_eq!(faults.len(), 10_001);
        assert!(faults[10_000].contains("over the limit of 10,000 warnings"));
    }
}

#[test]
fn the_values_in_a_record_have_a_limit() {
    assert_over(bomb(b"(;GM[1]C[", b'[', 4), "4,000,000 lines, brackets and commas");
}

#[test]
fn a_small_file_of_countless_records_is_streamed() {
    let sandbox = Sandbox::new(&[]);
    sandbox.write("a.gz", gzip("(;B[])".repeat(70_000).as_bytes()));
    assert_eq!(run(&sandbox, "show --json a.gz --index 70000").column("/index"), [70_000]);
    assert_eq!(run(&sandbox, "list --count a.gz").stdout, "70000\n");
}

#[test]
fn variations_cannot_ask_for_a_long_line_again_and_again() {
    assert_over(format!("(;GM[1]{})", ";B[](PT[1]W[])".repeat(2600)), "100 moves replayed");
    let line = "5e5d5d5e5e5d5d5e\n".repeat(250);
    assert_over(format!("USF:1.0\n^*:\n{line}{}", ".0\n.1000\n".repeat(2200)), "100 moves");
}

#[test]
fn a_setup_that_repeats_itself_leaves_its_last_word() {
    let sandbox = Sandbox::new(&[]);
    sandbox.write("a.sgf", format!("(;SZ[2];AB{}AW[ba]AE[ab])", "[aa:bb]".repeat(1000)));
    assert_eq!(run(&sandbox, "show --json a.sgf").column("/position"), ["XO/.X"]);
}

#[test]
fn heavy_records_keep_their_places_in_every_sweep() {
    let heavy = format!("(;GM[1]SZ[2]C[{}];B[aa])", "a".repeat(MIB * 6 / 10));
    let sandbox = Sandbox::new(&[("a.sgf", &heavy), ("c.sgf", GO)]);
    sandbox.write("b.gz", gzip([GO, &heavy, GO].concat().as_bytes()));
    assert_eq!(run(&sandbox, "show --json .").column("/plies"), [1, 4, 1, 4, 4]);
    assert_eq!(run(&sandbox, "index --moves").code, 0);
    assert_eq!(run(&sandbox, "list --json --position X./..").column("/index"), [1, 2]);
    let mut kifu = Session::shell(&sandbox, "ulimit -v 2000000; exec \"$0\"");
    kifu.wait_for("5 records").press("\r").wait_for("1 of 5").wait_for("0/1");
}

#[test]
fn pipes_and_devices_among_the_records_are_passed_over() {
    let sandbox = Sandbox::new(&[("z.sgf", GO)]);
    assert!(Command::new("mkfifo").arg(sandbox.path("a.sgf")).status().unwrap().success());
    std::os::unix::fs::symlink("/dev/zero", sandbox.path("b.pgn")).unwrap();
    assert_eq!(run(&sandbox, "list --json").column("/path"), ["z.sgf"]);
    assert_eq!(run(&sandbox, "list b.pgn").code, 1);
}

#[test]
fn one_long_name_does_not_widen_every_line() {
    let game = |name: String| {
        format!("[White \"{name}\"]\n[Black \"b\"]\n[Result \"1-0\"]\n\n1. e4 1-0\n\n")
    };
    let names = (0..200)
        .map(|number| format!("p{number}"))
        .chain(["羽生".to_owned() + &"名人".repeat(9000)]);
    let sandbox = Sandbox::new(&[("a.pgn", &String::from_iter(names.map(game)))]);
    let table = sandbox.run("players --min-games 0").stdout;
    assert_eq!(table.lines().filter(|line| line.len() > 200).count(), 1);
    assert!(table.lines().count() > 200);
}

#[test]
fn a_huge_tree_and_a_long_line_of_positions_are_read_whole() {
    let fens = "k7/8/8/8/8/8/8/K7 w - - 0 1 ".repeat(3000);
    let moves = format!("(;C[\u{9b}]{})", ";B[];W[]".repeat(15_000));
    let sandbox = Sandbox::new(&[("a.fen", &fens), ("b.sgf", &moves)]);
    assert_eq!(sandbox.run("list a.fen --count").stdout, "3000\n");
    let shown = sandbox.run("show b.sgf --json");
    assert!(shown.stdout.contains(r"\u009b") && shown.column("/plies") == [30_000]);
}
