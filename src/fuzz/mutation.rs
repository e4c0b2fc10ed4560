//! Damages good input, the same way on every run, and gathers seeds for the fuzzers.

use std::fs;
use std::path::Path;

use fastrand::Rng;

use super::*;
use crate::format::database::testing::*;
use crate::format::testing::read_all;

/// The bytes, in turn cut short, with a bit flipped, with a piece copied to another place, and with
/// several bytes changed. `KIFU_FUZZ_ROUNDS` multiplies their number.
fn mutants(bytes: &[u8], count: usize) -> impl Iterator<Item = Vec<u8>> {
    let rounds = std::env::var("KIFU_FUZZ_ROUNDS").map_or(1, |rounds| rounds.parse().unwrap());
    let mut random = Rng::with_seed(bytes.len() as u64);
    // Binary files are mostly padding.
    let places = Vec::from_iter((0..bytes.len()).filter(|&at| bytes[at] != 0));
    (0..count * rounds).map(move |number| {
        let mut mutant = bytes.to_vec();
        let [at, from] = [(); 2].map(|()| places[random.usize(..places.len())]);
        match number % 4 {
            0 => mutant.truncate(at),
            1 => mutant[at] ^= 1 << random.u8(..8),
            2 => {
                let piece = bytes[from..].iter().take(random.usize(1..40));
                mutant.splice(at..at, piece.copied());
            }
            _ => {
                for _ in 0..random.usize(1..6) {
                    let near =
                        places[random.usize(..places.len())].saturating_sub(random.usize(..4));
                    mutant[near] = [0, 255, random.u8(..), random.u8(..)][random.usize(..4)];
                }
            }
        }
        mutant
    })
}

/// The file as [`binary`] takes it, if it is in a binary format.
fn numbered(file: &[u8]) -> Option<Vec<u8>> {
    let mut scanner = Scanner::open(file, Clues::default(), Overrides::default()).ok()??;
    let id = scanner.next_stretch(|| None)?.format().id;
    let number = binary_formats().position(|format| format.id == id)?;
    Some([&[number as u8], file].concat())
}

/// Reads many damaged copies of a good file.
pub fn damage(file: Vec<u8>) {
    keep_as_seed(&file);
    match numbered(&file) {
        Some(input) => mutants(&input, 90).for_each(|mutant| binary(&mutant)),
        None => mutants(&file, 12).for_each(|mutant| text(&mutant)),
    }
}

/// Copies a test's file into the folder that `KIFU_FUZZ_SEEDS` names, if it names one.
pub fn keep_as_seed(file: &[u8]) {
    match std::env::var_os("KIFU_FUZZ_SEEDS").and_then(|_| numbered(file)) {
        Some(input) => {
            keep("binary", &input);
            let format = binary_formats().nth(input[0].into()).unwrap();
            if let Reader::Binary(reader) = &format.reader
                && reader.library.is_some()
                && let Ok(mut unpacked) = Spool::read(file, reader)
            {
                keep("binary", &[&input[..1], &unpacked.get(0..usize::MAX).unwrap()].concat());
            }
        }
        None => keep("text", file),
    }
}

fn keep(target: &str, input: &[u8]) {
    if let Some(seeds) = std::env::var_os("KIFU_FUZZ_SEEDS").filter(|_| input.len() < 100_000) {
        let folder = Path::new(&seeds).join(target);
        fs::create_dir_all(&folder).unwrap();
        fs::write(folder.join(format!("{:08x}", crc32fast::hash(input))), input).unwrap();
    }
}

#[test]
fn no_damage_to_a_sample_in_any_format_causes_a_panic() {
    for name in [
        "chess/problem-reti-study.pgn",
        "go/problem-bulky-five.sgf",
        "shogi/problem-mate-in-three.kif",
        "xiangqi/problem-mate-in-seven.pgn",
    ] {
        let file = fs::read(Path::new(SAMPLES).join(name)).unwrap();
        let record = read_all(&file).remove(0).unwrap();
        written(&record).chain([file]).for_each(damage);
    }
}

#[test]
fn nothing_typed_causes_a_panic() {
    let positions = [
        "rnbqkbnr/pppppppp/8/8/4P3/8/PPPP1PPP/RNBQKBNR b KQkq e3 0 1",
        "rnbakabnr/9/1c5c1/p1p1p1p1p/9/9/P1P1P1P1P/1C2C4/9/RNBAKABNR b - - 0 1",
        "lnsgkgsnl/1r5+B1/pppppp1pp/6p2/9/2P6/PP1PPPPPP/7R1/LNSGKGSNL w B 4",
        "........./........./..X....../........./....O..../........./........./........./.........",
        "#####/#..?./#.XO./#....",
        "??[^P]?[^P]???/????????/????????/????????/??[^P]P[^P]???/????????/????????/??????k?",
        "material:KRP*/KR+ tag:ECO=B9 round:1..3 is:deleted",
        "1. e4 c5 2. Nf3",
        "吴清源 はぶ 이세돌 Карпов",
    ];
    for example in Query::SYNTAX.iter().map(|row| row.0).chain(positions) {
        keep("typed", example.as_bytes());
        mutants(example.as_bytes(), 12).for_each(|mutant| typed(&mutant));
    }
}

#[test]
fn no_damage_to_a_database_causes_a_panic() {
    let homes = ["b1", "h8", "c1", "a1", "h8", "a8", "a1", "a1"].map(square);
    let set_up = ChessBaseGame::new(10, &[word("g1g1"), 112, word("b7b8"), POP]);
    let set_up = set_up.set_up("Kb1 Rc1 Pb7 kh8 ph7", [0, 2, 1], &homes);
    let words = ChessBaseGame::new(1, &[1 << 15 | 1 << 14 | word("e2e4"), word("d2d4")]);
    let members = chessbase_sample().into_iter().map(|it| (format!("a.{}", it.0), it.1));
    let archive = vec![("cbv", cbv(&Vec::from_iter(members)))];
    let sets = [
        chessbase_sample(),
        chessbase(b"B", &[set_up, words]),
        scid_4_sample(),
        scid_5_sample(),
        archive,
    ];
    for (number, set) in [0, 0, 1, 2, 3].into_iter().zip(sets) {
        let files = Vec::from_iter(set.into_iter().map(|it| it.1)).join(SEAM);
        keep("database", &[&[number], &files[..]].concat());
        mutants(&files, 200).for_each(|mutant| database(&[&[number], &mutant[..]].concat()));
    }
}

#[test]
fn nothing_that_a_member_sends_causes_a_panic() {
    for example in [
        &b"challenge bo go --clock 10+5x30 --side black --casual --json"[..],
        b"seek shogi --endgame --clock 1.5+2",
        b"list mine/../library -q 'won:\"a b\"' --sort -date --limit 3 --pattern '#/#XO'",
        b"show shared/bo/a.sgf#2 --move 3 --numbers 1..2",
        b"edit mine --set Event=a --rename a=b",
        b"mine/lessons/\xe6\xa3\x8b.sgf",
        b"a\x1b[A\x1b[1;5C\x1bOP\x1b[<0;12;7M\x1b[M !!\x1b[97;5u\x1b\xfe|\xfe\xfe|\xfe[B\xe6\xa3\x8b",
        b"\x1b[200~(;B[aa])\x1b[20\xfe|\xfe1~\x1b[I\x1b[3~\x1b[12;40R",
        b"\x1b_Gi=31;OK\x1b\\\x1bP>|kitty(0.3)\x1b\\\x1b[6;20;10t\x1b[?1;0;256S\x1b]11;rgb:00/00/00\x07\x1b[?62;4c",
        b"S\0\x02\x01\x01F\0\x06\0\0\0\x01ab",
    ] {
        keep("member", example);
        mutants(example, 40).for_each(|mutant| member(&mutant));
    }
}
