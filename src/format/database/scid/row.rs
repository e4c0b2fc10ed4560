//! A row of Scid's index. Version 4 is big-endian, and version 5 little-endian.

use crate::format::bytes::{big_endian, little_endian};

pub const BYTES_4: usize = 47;
pub const BYTES_5: usize = 56;

const DELETED: u32 = 1 << 3;
/// The flags after that one, by the signs that Scid gives them.
const FLAG_SIGNS: &str = "WBMENPTKQ!?U123456";
const DATE: u32 = (1 << 20) - 1;

#[derive(Default)]
pub struct Row {
    /// Of the game, in the file of games.
    pub offset: u64,
    pub length: u32,
    /// White, Black, the event, the site and the round.
    pub names: [u32; 5],
    pub date: u32,
    pub event_date: u32,
    /// Each with its kind.
    pub ratings: [(u16, usize); 2],
    pub eco: u32,
    pub result: u32,
    flags: u32,
    pub is_chess960: bool,
}

impl Row {
    pub fn is_deleted(&self) -> bool {
        self.flags & DELETED != 0
    }

    /// What its owner has marked it for, such as `T` for tactics.
    pub fn flag_signs(&self) -> String {
        let signs = FLAG_SIGNS.chars().zip(1..);
        signs.filter(|(_, place)| self.flags & DELETED << place != 0).map(|it| it.0).collect()
    }

    #[inline(always)]
    pub fn of_4(row: &[u8; BYTES_4]) -> Self {
        let byte = |at: usize| u32::from(row[at]);
        let pair = |at: usize| big_endian(&row[at..at + 2]);
        let dates = big_endian(&row[25..29]);
        // The event's year is counted from four before the game's.
        let event_year = ((dates & DATE) >> 9).saturating_add(dates >> 29).saturating_sub(4);
        Self {
            offset: big_endian(&row[..4]).into(),
            length: byte(6) >> 7 << 16 | pair(4),
            names: [
                byte(9) >> 4 << 16 | pair(10),
                (byte(9) & 15) << 16 | pair(12),
                byte(14) >> 5 << 16 | pair(15),
                (byte(14) >> 2 & 7) << 16 | pair(17),
                (byte(14) & 3) << 16 | pair(19),
            ],
            date: dates & DATE,
            event_date: if dates >> 29 == 0 { 0 } else { event_year << 9 | dates >> 20 & 511 },
            ratings: [29, 31].map(|at| (pair(at) as u16 & 0xfff, pair(at) as usize >> 12)),
            eco: pair(23),
            result: byte(21) >> 4 & 3,
            flags: (byte(6) & 63) << 16 | pair(7),
            is_chess960: false,
        }
    }

    #[inline(always)]
    pub fn of_5(row: &[u8; BYTES_5]) -> Self {
        let word = |number: usize| little_endian(&row[4 * number..][..4]);
        let name = |number| word(number) & 0x0fff_ffff;
        let rating =
            |number, kind: u32| ((word(number) >> 20) as u16, (word(11) >> kind) as usize & 7);
        Self {
            offset: u64::from(word(8) & 0x7fff) << 32 | u64::from(word(9)),
            length: word(8) >> 15,
            names: [name(0), name(1), name(2), word(3), word(4) & 0x7fff_ffff],
            date: word(5) & DATE,
            event_date: word(6) & DATE,
            ratings: [rating(5, 21), rating(6, 18)],
            eco: word(11) & 0xffff,
            result: word(11) >> 16 & 3,
            flags: word(7),
            is_chess960: word(4) >> 31 == 1,
        }
    }
}
