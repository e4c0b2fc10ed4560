//! `kifu index`, and the cache behind every command.

use std::fs;
use std::process::{Command, Stdio};

use crate::harness::{CHESS, GO, KIFU, Sandbox};
use crate::sources::zip;

fn library() -> Sandbox {
    let library = Sandbox::new(&[
        ("a/chess.pgn", CHESS),
        ("b.sgf", GO),
        ("empty.kif", ""),
        ("notes", "Hello."),
    ]);
    library.write(
        "c.zip",
        zip(&[("1.sgf", GO.as_bytes()), ("2.sgf", b""), ("3.pgn", CHESS.as_bytes())]),
    );
    library
}

/// The listing and its messages, which must be the same through the cache as it stands, through
/// the updated cache, and with none.
#[track_caller]
fn listing(library: &Sandbox) -> String {
    let list = || {
        let run = library.run("list --json");
        run.stdout + &run.stderr
    };
    let (updated, cached) = (list(), list());
    library.caches().into_iter().for_each(|cache| fs::remove_file(cache).unwrap());
    assert_eq!(updated, list(), "updated and fresh");
    assert_eq!(updated, cached, "updated and cached");
    updated
}

fn games(numbers: std::ops::Range<usize>) -> String {
    numbers.map(|n| format!("[Event \"Club\"]\n[White \"w{n:05}\"]\n[Black \"Réti\"]\n\n1. e4 e5 2. Nf3 Nc6 3. Bb5 a6 *\n\n")).collect()
}

#[test]
fn an_index_is_made_once_and_kept_away_from_the_records() {
    let library = library();
    assert_eq!(library.run("index").stdout, "Indexed 6 records in 5 files.\n");
    assert_eq!(library.run("index ../records/").stdout, "Up to date: 6 records in 5 files.\n");
    assert_eq!(library.run("index --rebuild").stdout, "Indexed 6 records in 5 files.\n");
    assert_eq!((library.caches().len(), fs::read_dir(library.path("")).unwrap().count()), (1, 5));
    assert_eq!(
        library.run("list ../records --json --limit 1").column("/path"),
        ["../records/a/chess.pgn"]
    );
}

#[test]
fn cached_updated_and_fresh_indexes_agree() {
    let library = library();
    assert!(listing(&library).contains("c.zip/2.sgf: the file is empty"));
    library.write("a/new.sgf", "(;PB[Newcomer])");
    assert!(listing(&library).contains("Newcomer"));
    library.write("notes", "(;PB[Now a record])");
    library.write("empty.kif", "1 ７六歩(77)\n2 ３四歩(33)\n");
    assert!(listing(&library).contains("Now a record"));
    fs::remove_dir_all(library.path("a")).unwrap();
    assert!(!listing(&library).contains("Newcomer"));
    fs::remove_file(library.path("notes")).unwrap();
    assert!(!listing(&library).contains("Now a record"));
}

#[cfg(unix)]
#[test]
fn an_edit_that_keeps_the_size_and_the_time_is_seen() {
    let library = library();
    listing(&library);
    let modified = library.path("b.sgf").metadata().unwrap().modified().unwrap();
    library.write("b.sgf", GO.replace("Teacher", "Student"));
    fs::File::open(library.path("b.sgf")).unwrap().set_modified(modified).unwrap();
    assert!(listing(&library).contains("Student"));
}

#[test]
fn a_file_that_grew_is_read_from_its_last_record_on() {
    let library = library();
    let all = games(0..3000);
    library.write("big.pgn", &all[..all.find("w02500").unwrap()]);
    listing(&library);
    library.write("big.pgn", &all);
    assert!(listing(&library).contains("w02500"));

    // An edit of any old byte is seen, though the file has grown too.
    library.run("index --moves");
    let edited = all.replace("w00020", "edited").replacen("e4", "d4", 1);
    library.write("big.pgn", edited + &games(3000..3001));
    assert_eq!(library.run("list --count -q edited").stdout, "1\n");
    assert!(library.run("explore -q w00000").stdout.contains("d4"));
    assert_eq!(library.run("list --count -q w03000").stdout, "1\n");

    library.write("big.pgn", games(1..3005));
    assert!(!listing(&library).contains("w00000"));
}

#[test]
fn a_damaged_cache_is_rebuilt_without_a_word() {
    let library = library();
    let expected = library.run("list --json");
    let cache = library.caches().remove(0);
    let whole = fs::read(&cache).unwrap();
    for at in (0..whole.len()).step_by(whole.len() / 25) {
        let mut flipped = whole.clone();
        flipped[at] ^= 0x41;
        for damaged in [&flipped, &whole[..at]] {
            fs::write(&cache, damaged).unwrap();
            let run = library.run("list --json");
            assert_eq!(
                (&run.stdout, &run.stderr),
                (&expected.stdout, &expected.stderr),
                "byte {at}"
            );
        }
    }
    assert_eq!(fs::read(&cache).unwrap(), whole);
}

#[test]
fn an_override_has_a_cache_of_its_own() {
    let library = library();
    assert!(library.run("list").stdout.contains("学生"));
    assert!(!library.run("list --encoding big5").stdout.contains("学生"));
    assert_eq!(library.caches().len(), 2);
}

#[test]
fn only_indexing_needs_a_cache_that_can_be_written() {
    let library = library();
    library
        .environment()
        .into_iter()
        .for_each(|(_, folder)| fs::write(folder, "A file is in the way.").unwrap());
    assert_eq!((library.run("list --count").stdout, library.run("index").code), ("6\n".into(), 1));
}

#[test]
fn the_caches_of_folders_that_are_gone_are_pruned() {
    let library = library();
    library.run("index a");
    fs::remove_dir_all(library.path("a")).unwrap();
    library.run("index");
    assert_eq!(library.caches().len(), 1);
}

#[test]
fn processes_may_index_at_once() {
    let library = Sandbox::new(&[("big.pgn", &games(0..3000))]);
    let start = |_| {
        let mut command = Command::new(KIFU);
        command
            .args(["index", "--rebuild"])
            .current_dir(library.path(""))
            .envs(library.environment());
        command.stdout(Stdio::null()).spawn().unwrap()
    };
    assert!([(); 4].map(start).iter_mut().all(|child| child.wait().unwrap().success()));
    assert_eq!(library.run("index").stdout, "Up to date: 3,000 records in 1 file.\n");
}
