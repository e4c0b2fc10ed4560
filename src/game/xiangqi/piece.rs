//! The pieces and their letters.

use std::fmt::{self, Display, Formatter};

use crate::game::Side;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Role {
    King,
    Advisor,
    Elephant,
    Horse,
    Chariot,
    Cannon,
    Pawn,
}

impl Role {
    /// Reads a letter of FEN or WXF, in either case.
    pub fn from_letter(letter: char) -> Option<Self> {
        Some(match letter.to_ascii_uppercase() {
            'K' => Self::King,
            'A' => Self::Advisor,
            'B' | 'E' => Self::Elephant,
            'N' | 'H' => Self::Horse,
            'R' => Self::Chariot,
            'C' => Self::Cannon,
            'P' => Self::Pawn,
            _ => return None,
        })
    }

    /// The capital that WXF uses, which is the initial of the English name but for the chariot.
    pub fn letter(self) -> char {
        ['K', 'A', 'E', 'H', 'R', 'C', 'P'][self as usize]
    }

    pub(super) fn crosses_river(self) -> bool {
        !matches!(self, Self::King | Self::Advisor | Self::Elephant)
    }
}

impl Display for Role {
    fn fmt(&self, f: &mut Formatter) -> fmt::Result {
        let names = ["king", "advisor", "elephant", "horse", "chariot", "cannon", "pawn"];
        f.write_str(names[*self as usize])
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Piece {
    pub side: Side,
    pub role: Role,
}

impl Piece {
    /// Red is in upper case. `H` and `E` are taken for `N` and `B`.
    pub fn from_fen_letter(letter: char) -> Option<Self> {
        let side = if letter.is_ascii_uppercase() { Side::First } else { Side::Second };
        Role::from_letter(letter).map(|role| Self { side, role })
    }

    pub fn fen_letter(self) -> char {
        char::from([b"KABNRCP", b"kabnrcp"][self.side][self.role as usize])
    }

    pub fn simplified(self) -> char {
        let red = ['帅', '仕', '相', '马', '车', '炮', '兵'];
        let black = ['将', '士', '象', '马', '车', '炮', '卒'];
        [red, black][self.side][self.role as usize]
    }

    pub fn traditional(self) -> char {
        match self.simplified() {
            '帅' => '帥',
            '将' => '將',
            '马' => '馬',
            '车' => '車',
            same => same,
        }
    }
}
