//! The named starting positions: the even game and the handicaps.

use unicode_normalization::UnicodeNormalization;

use super::{KANJI_NUMERALS, Piece, Role, Shogi, Square};
use crate::game::Side;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Handicap {
    /// As in KIF's 手合割.
    pub japanese: &'static str,
    /// As in JKF's `preset`. Empty if it has none.
    pub preset: &'static str,
    /// As in PSN's `Handicap` tag.
    pub english: &'static str,
    /// The squares that White leaves empty, each as its file and rank in two digits.
    removed: &'static [u8],
    /// The pawns that White has in hand.
    pub pawns: u8,
}

/// Other names, each with the usual one.
const ALIASES: [(&str, &str); 12] = [
    ("平手戦", "平手"),
    ("左香落ち", "香落ち"),
    ("Left lance", "香落ち"),
    ("角行落ち", "角落ち"),
    ("飛落ち", "飛車落ち"),
    ("飛車香落ち", "飛香落ち"),
    ("Rook lance", "飛香落ち"),
    ("飛車角落ち", "二枚落ち"),
    ("右五枚落ち", "五枚落ち"),
    ("七枚落ち", "右七枚落ち"),
    ("7 piece", "右七枚落ち"),
    ("兩香落ち", "両香落ち"),
];

impl Handicap {
    pub const EVEN: Self = Self::new("平手", "HIRATE", "Even", &[]);

    #[rustfmt::skip]
    pub const ALL: [Self; 23] = [
        Self::EVEN,
        Self::new("香落ち", "KY", "Lance", &[11]),
        Self::new("右香落ち", "KY_R", "Right lance", &[91]),
        Self::new("角落ち", "KA", "Bishop", &[22]),
        Self::new("飛車落ち", "HI", "Rook", &[82]),
        Self::new("飛香落ち", "HIKY", "Rook and lance", &[82, 11]),
        Self::new("二枚落ち", "2", "2 piece", &[82, 22]),
        Self::new("三枚落ち", "3", "3 piece", &[82, 22, 11]),
        Self::new("四枚落ち", "4", "4 piece", &[82, 22, 11, 91]),
        Self::new("五枚落ち", "5", "5 piece", &[82, 22, 11, 91, 81]),
        Self::new("左五枚落ち", "5_L", "Left 5 piece", &[82, 22, 11, 91, 21]),
        Self::new("六枚落ち", "6", "6 piece", &[82, 22, 11, 91, 21, 81]),
        Self::new("左七枚落ち", "7_L", "Left 7 piece", &[82, 22, 11, 91, 21, 81, 31]),
        Self::new("右七枚落ち", "7_R", "Right 7 piece", &[82, 22, 11, 91, 21, 81, 71]),
        Self::new("八枚落ち", "8", "8 piece", &[82, 22, 11, 91, 21, 81, 31, 71]),
        Self::new("十枚落ち", "10", "10 piece", &[82, 22, 11, 91, 21, 81, 31, 71, 41, 61]),
        // lishogi writes these by name alone.
        Self::new("両香落ち", "", "Two lances", &[11, 91]),
        Self::new("九枚落ち", "", "9 piece", &[82, 22, 11, 91, 21, 81, 31, 71, 61]),
        Self::new("トンボ", "", "Dragonfly", &[11, 91, 21, 81, 31, 71, 41, 61]),
        Self::new("トンボ＋香", "", "Dragonfly and lances", &[21, 81, 31, 71, 41, 61]),
        Self::new("トンボ＋桂香", "", "Dragonfly and knights and lances", &[31, 71, 41, 61]),
        Self::new("太閤落ち", "", "Taiko", &[83]),
        Self { pawns: 3, ..Self::new("歩三兵", "", "3 pawns", &[
            82, 22, 11, 91, 21, 81, 31, 71, 41, 61, 13, 23, 33, 43, 53, 63, 73, 83, 93,
        ]) },
    ];

    const fn new(
        japanese: &'static str,
        preset: &'static str,
        english: &'static str,
        removed: &'static [u8],
    ) -> Self {
        Self { japanese, preset, english, removed, pawns: 0 }
    }

    /// Finds a handicap by any of its names, in any common spelling: 二枚落ち, ２枚落, `Two pieces`.
    pub fn from_name(name: &str) -> Option<Self> {
        let name = name.trim();
        let usual = Self::ALL.into_iter().find(|handicap| handicap.names().any(|n| n == name));
        usual.or_else(|| {
            let name = fold(name);
            Self::ALL.into_iter().find(|handicap| handicap.names().any(|n| fold(n) == name))
        })
    }

    fn names(self) -> impl Iterator<Item = &'static str> {
        let aliases = ALIASES.into_iter().filter(move |alias| alias.1 == self.japanese);
        let own =
            [self.japanese, self.preset, self.english].into_iter().filter(|it| !it.is_empty());
        own.chain(aliases.map(|alias| alias.0))
    }

    /// Whether its Japanese name is enough for every program, with no diagram.
    pub fn is_known_to_all(self) -> bool {
        !["", "3", "5", "5_L", "7_L", "7_R"].contains(&self.preset)
    }

    /// The handicap that starts with this board, these hands and this side to move.
    pub fn of(position: &Shogi) -> Option<Self> {
        Self::ALL.into_iter().find(|handicap| handicap.position().repeats(position))
    }

    pub fn pieces_given(self) -> u8 {
        self.removed.len() as u8 - self.pawns
    }

    /// The side that gives a handicap is White, and moves first.
    pub fn position(self) -> Shogi {
        let mut position = Shogi::empty();
        for square in Square::all() {
            if !self.removed.contains(&(square.file() * 10 + square.rank())) {
                position.put(square, starting_piece(square));
            }
        }
        position.add_to_hand(Side::Second, Role::Pawn, self.pawns);
        if self != Self::EVEN {
            position.set_turn(Side::Second);
        }
        position
    }
}

fn starting_piece(square: Square) -> Option<Piece> {
    let side = if square.rank() > 5 { Side::First } else { Side::Second };
    let file_from_right = [square.file(), 10 - square.file()][side];
    let role = match (square.ranks_ahead(!side), file_from_right) {
        (0, 1 | 9) => Role::Lance,
        (0, 2 | 8) => Role::Knight,
        (0, 3 | 7) => Role::Silver,
        (0, 4 | 6) => Role::Gold,
        (0, _) => Role::King,
        (1, 2) => Role::Rook,
        (1, 8) => Role::Bishop,
        (2, _) => Role::Pawn,
        _ => return None,
    };
    Some(Piece { side, role })
}

/// Evens out case, width, punctuation, endings and the spelling of numbers.
fn fold(name: &str) -> String {
    const ENGLISH: [&str; 10] =
        ["one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten"];
    let mut name: String = name.nfkc().filter(|c| c.is_alphanumeric()).collect();
    name.make_ascii_lowercase();
    let kanji = KANJI_NUMERALS.into_iter().chain(['十']);
    for ((number, english), kanji) in (1..).zip(ENGLISH).zip(kanji) {
        let digits = format!("{number}");
        name = name.replace(english, &digits).replace(kanji, &digits);
    }
    let endings = ["handicap", "s", "ち", "落"];
    endings.iter().fold(name.as_str(), |stem, end| stem.trim_end_matches(end)).to_owned()
}
