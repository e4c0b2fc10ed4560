//! Writes small databases for tests.

use std::io::Cursor;
use std::sync::{Arc, Mutex};

use super::chessbase::Mode;
use super::{SetFile, SetFiles, SetKind};

/// Each file's extension and bytes, the index first.
pub type Set = Vec<(&'static str, Vec<u8>)>;

/// The files as they would be found.
pub fn in_memory(files: &[(&str, Vec<u8>)]) -> Option<SetFiles> {
    let file = |bytes: &Vec<u8>| {
        SetFile::new(Arc::new(Mutex::new(Cursor::new(bytes.clone()))), 0, bytes.len() as u64)
    };
    let (kind, index) =
        files.first().and_then(|it| Some((SetKind::of_index(it.0)?, file(&it.1))))?;
    let find = |part: &&str| files.iter().find(|it| it.0 == *part).map(|it| file(&it.1));
    let (stem, parts) = ("base".to_owned(), kind.parts.iter().map(find).collect());
    Some(SetFiles { kind, stem, index, parts, is_from_cbv: false, flaws: Vec::new() })
}

pub const PUSH: u16 = 254;
pub const POP: u16 = 255;
/// Marks a word among codes.
const WORD: u16 = 1 << 8;

#[derive(Clone, Default)]
pub struct ChessBaseGame {
    pub flags: u8,
    pub mode: u8,
    pub position: Vec<u8>,
    pub moves: Vec<u8>,
    /// A move's number, a kind and a payload.
    pub annotations: Vec<(i32, u8, Vec<u8>)>,
}

/// ChessBase's number for a square such as `e4`.
pub fn square(name: &str) -> u8 {
    8 * (name.as_bytes()[0] - b'a') + name.as_bytes()[1] - b'1'
}

pub fn word(squares: &str) -> u16 {
    u16::from(square(&squares[..2])) | u16::from(square(&squares[2..])) << 6
}

impl ChessBaseGame {
    /// A value above 255 is a word, as all are in modes 1 and 5.
    pub fn new(mode: u8, values: &[u16]) -> Self {
        let (coding, mut moves, mut count) = (Mode::numbered(mode), Vec::new(), 0);
        for (&value, coding) in values.iter().zip(coding.into_iter().cycle()) {
            let plain = match value.to_be_bytes() {
                word if coding.has_only_words => word.to_vec(),
                [high, low] if value >= WORD => vec![235, high, low],
                [_, code] => vec![code],
            };
            let scrambled = |plain| (0..=255).find(|&it| coding.unscrambled(it, count) == plain);
            moves.extend(plain.into_iter().filter_map(scrambled));
            count += usize::from(coding.has_only_words || ![PUSH, POP].contains(&value));
        }
        Self { mode, moves, ..Self::default() }
    }

    /// `pieces` is like `Ke1 ra8`.
    pub fn set_up(self, pieces: &str, [turn, rights, number]: [u8; 3], homes: &[u8]) -> Self {
        let code = |number| {
            let piece = pieces.split(' ').find(|it| square(&it[1..]) == number)?;
            ".KQNBRP..kqnbrp".find(&piece[..1]).map(|code| format!("1{code:04b}"))
        };
        let bits = format!(
            "{:0<192}",
            String::from_iter((0..64).map(|it| code(it).unwrap_or("0".into())))
        );
        let board = (0..24).filter_map(|at| u8::from_str_radix(&bits[8 * at..][..8], 2).ok());
        let position =
            [1, turn, rights, number].into_iter().chain(board).chain(homes.iter().copied());
        Self { position: position.collect(), ..self }
    }
}

fn table(width: usize, rows: &[&[(usize, &[u8])]]) -> Vec<u8> {
    let head = [rows.len() as u32, 0, 1_234_567_890, width as u32, 0, 0, 0];
    let mut bytes = head.map(u32::to_le_bytes).concat();
    for fields in rows {
        let mut row = vec![0; 9 + width];
        fields.iter().for_each(|(at, text)| row[9 + at..][..text.len()].copy_from_slice(text));
        bytes.extend(row);
    }
    bytes
}

/// Each game is a win for Réti against `black`, in round 2.1 of Wien in July 1910.
pub fn chessbase(black: &[u8], games: &[ChessBaseGame]) -> Set {
    let (mut index, mut moves, mut notes) = (vec![0; 46], vec![0; 26], vec![0; 26]);
    index[..10].copy_from_slice(&[0, 0, 0x2c, 0, 0x2e, 1, 0, 0, 0, games.len() as u8 + 1]);
    for game in games {
        let mut row = [0; 46];
        row[0] = 1 | game.flags;
        row[1..5].copy_from_slice(&(moves.len() as u32).to_be_bytes());
        row[24..27].copy_from_slice(&(1910u32 << 9 | 7 << 5).to_be_bytes()[1..]);
        (row[14], row[27], row[29], row[30]) = (1, 2, 2, 1);
        row[31..37].copy_from_slice(&[2500u16, 0, 116 << 7].map(u16::to_be_bytes).concat());
        let flags = u32::from(game.mode | u8::from(!game.position.is_empty()) << 6);
        let length = 4 + game.position.len() + game.moves.len();
        moves.extend(
            [&(flags << 24 | length as u32).to_be_bytes(), &game.position[..], &game.moves]
                .concat(),
        );
        let item = |(number, kind, payload): &(i32, u8, Vec<u8>)| {
            let length = (6 + payload.len() as u16).to_be_bytes();
            [&number.to_be_bytes()[1..], &[*kind], &length, payload].concat()
        };
        let items = Vec::from_iter(game.annotations.iter().flat_map(item));
        if !items.is_empty() {
            row[5..9].copy_from_slice(&(notes.len() as u32).to_be_bytes());
            notes.extend([&[0; 10][..], &(14 + items.len() as u32).to_be_bytes(), &items].concat());
        }
        index.extend(row);
    }
    let white = if black.is_ascii() { &b"R\xe9ti\0rubbish"[..] } else { b"Reti" };
    vec![
        ("cbh", index),
        ("cbg", moves),
        ("cba", notes),
        ("cbp", table(58, &[&[(0, white), (30, b"Richard")], &[(0, black)]])),
        ("cbt", table(90, &[&[(0, b"Casual"), (40, b"Wien")]])),
        ("cbc", table(53, &[&[(0, b"Teacher")]])),
        ("cbs", table(59, &[&[]])),
        // Only the first game has a row here, in which only Black has a team.
        ("cbj", [&[1, 0, 0, 0, 8][..], &[0; 27], &[255; 4], &[0; 4]].concat()),
        ("cbe", table(63, &[&[(0, b"Wiener SK")]])),
    ]
}

/// A game with a variation and annotations, an article, and a game that is marked for deletion.
pub fn chessbase_sample() -> Set {
    let text = |text: &[u8]| [&[0, 0], text].concat();
    // 1.e4 e5 (1...d5 2.exd5) 2.Nf3 -- 3.Nxe5
    let moves = ChessBaseGame::new(0, &[128, PUSH, 128, 105, 0, 105, POP, 124, 130, POP]);
    let annotations = vec![
        (-1, 0x02, text(b"An old game.")),
        (0, 0x03, vec![1, 14]),
        (0, 0x05, vec![2, square("g1") + 1, square("f3") + 1]),
        (0, 0x04, vec![4, square("f7") + 1]),
        (2, 0x02, text(b"\xa4f3 is \xb1, na\xefve or not \x9e")),
        (2, 0x21, vec![35, 0, 0, 0, 20, 0]),
        (5, 0x82, text(b"Or")),
    ];
    let other = |flags| ChessBaseGame { flags, ..ChessBaseGame::new(0, &[124, POP]) };
    chessbase(b"Tartakower", &[ChessBaseGame { annotations, ..moves }, other(2), other(128)])
}

/// Each member is in blocks that are stored as they are, but for a run of one byte, which is packed.
pub fn cbv(members: &[(String, Vec<u8>)]) -> Vec<u8> {
    let mut archive = vec![8, 0, members.len() as u8, 0, 173, 0, 3, 0];
    let mut blocks = Vec::new();
    for (name, bytes) in members {
        let start = blocks.len();
        for block in bytes.chunks(61_440) {
            let payload = match block {
                [first, ..]
                    if (19..35).contains(&block.len()) && block.iter().all(|it| it == first) =>
                {
                    vec![1, 0, 0x80, 0x10 | (block.len() - 19) as u8, 0, *first]
                }
                _ => [&[0], block].concat(),
            };
            let words = payload.as_chunks().0.iter().map(|&pair| u16::from_le_bytes(pair));
            let head = [payload.len() as u16, words.fold(0, u16::wrapping_add)];
            blocks.extend([head.map(u16::to_le_bytes).concat(), payload].concat());
        }
        let numbers = [8 + 173 * members.len() + start, blocks.len() - start, bytes.len()];
        let mut entry = format!("{name:\0<128}").into_bytes();
        entry.extend(numbers.into_iter().flat_map(|it| (it as u32).to_le_bytes()));
        entry.resize(173, 0);
        archive.extend(entry);
    }
    [archive, blocks].concat()
}

/// The three games of `tests/contract/database`, which Scid 4.7 wrote.
pub fn scid_4_sample() -> Set {
    vec![
        ("si4", include_bytes!("../../../tests/contract/database/club.si4").to_vec()),
        ("sg4", include_bytes!("../../../tests/contract/database/club.sg4").to_vec()),
        ("sn4", include_bytes!("../../../tests/contract/database/club.sn4").to_vec()),
    ]
}

/// One game of Chess960, in which White castles short and Black long, and whose names mix encodings.
pub fn scid_5_sample() -> Set {
    let game = b"\0\x011r3k2/8/8/8/8/8/8/1K4R1 w Kq - 0 1\0\x0a\x0c\x09\x0fSafe.\0At last.\0";
    let name = |kind: u8, name: &[u8]| [&[8 * name.len() as u8 + kind], name].concat();
    let names = [
        name(0, b"M\xfcller \xc3\xa9"),
        name(0, b"?"),
        name(1, b"Open"),
        name(2, b""),
        name(3, b"7"),
    ];
    let date = 2020 << 9 | 2 << 5 | 29;
    let words = [
        0,
        1,
        0,
        0,
        1 << 31,
        2100 << 20 | date,
        1800 << 20,
        0,
        (game.len() as u32) << 15,
        3,
        0,
        5 << 18 | 2 << 16 | 134,
        0,
        0,
    ];
    vec![
        ("si5", words.map(u32::to_le_bytes).concat()),
        ("sg5", [b"old", &game[..]].concat()),
        ("sn5", names.concat()),
    ]
}
