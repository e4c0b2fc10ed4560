//! Damages good input, the same way on every run, and gathers seeds for the fuzzers.

use std::fs;
use std::path::Path;

use fastrand::Rng;

use super::*;
use crate::format::testing::read_all;

/// The bytes, in turn cut short, with a bit flipped, and with a piece copied to another place.
fn mutants(bytes: &[u8], count: usize) -> impl Iterator<Item = Vec<u8>> {
    let mut random = Rng::with_seed(bytes.len() as u64);
    // Binary files are mostly padding.
    let places = Vec::from_iter((0..bytes.len()).filter(|&at| bytes[at] != 0));
    (0..count).map(move |number| {
        let mut mutant = bytes.to_vec();
        let [at, from] = [(); 2].map(|()| places[random.usize(..places.len())]);
        match number % 3 {
            0 => mutant.truncate(at),
            1 => mutant[at] ^= 1 << random.u8(..8),
            _ => {
                let piece = bytes[from..].iter().take(random.usize(1..40));
                mutant.splice(at..at, piece.copied());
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
        "吴清源 はぶ 이세돌 Карпов",
    ];
    for example in Query::SYNTAX.iter().map(|row| row.0).chain(positions) {
        keep("typed", example.as_bytes());
        mutants(example.as_bytes(), 12).for_each(|mutant| typed(&mutant));
    }
}
