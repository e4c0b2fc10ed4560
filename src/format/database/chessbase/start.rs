//! The position that a game starts from, if it is not the usual one.

use super::pieces::square;
use crate::format::database::step::damaged;
use crate::game::chess::{Chess, Variant};
use crate::record::Fault;

pub const BYTES: usize = 28;
/// Chess960 adds the home squares of the kings and the rooks.
pub const HOME_BYTES: usize = 8;

/// The bits of White's long and short castling, and then Black's.
pub type Rights = u8;

/// `granted` are rights beyond those that the position states.
pub fn read(
    bytes: &[u8; BYTES],
    homes: Option<[u8; HOME_BYTES]>,
    granted: Rights,
) -> Result<Chess, Fault> {
    let unreadable = || damaged("its position cannot be read");
    let mut bits = bytes[4..].iter().flat_map(|byte| (0..8).rev().map(move |bit| byte >> bit & 1));
    let mut ranks = [const { String::new() }; 8];
    for number in 0..64 {
        let letter = match bits.next().unwrap_or(0) {
            0 => '1',
            _ => {
                let code = bits.by_ref().take(4).fold(0, |code, bit| code << 1 | usize::from(bit));
                let letter = ".KQNBRP..kqnbrp.".chars().nth(code).filter(|&letter| letter != '.');
                letter.ok_or_else(unreadable)?
            }
        };
        ranks[7 - number % 8].push(letter);
    }
    let is_black = bytes[1] & 16 != 0;
    // Each right's bit, its letter, and the place of its rook's home.
    let rights = [(2, 'K', 2), (1, 'Q', 3), (8, 'k', 4), (4, 'q', 5)];
    let held = rights.into_iter().filter(|right| (bytes[2] | granted) & right.0 != 0);
    let castling = String::from_iter(held.map(|(bit, letter, home)| match homes {
        Some(homes) if bit < 4 => square(homes[home]).file().upper_char(),
        Some(homes) => square(homes[home]).file().char(),
        None => letter,
    }));
    let en_passant = match bytes[1] & 15 {
        file @ 1..=8 => format!("{}{}", char::from(b'a' + file - 1), if is_black { 3 } else { 6 }),
        _ => "-".to_owned(),
    };
    let fen = format!(
        "{} {} {} {en_passant} 0 {}",
        ranks.join("/"),
        if is_black { 'b' } else { 'w' },
        if castling.is_empty() { "-" } else { &castling },
        bytes[3].max(1)
    );
    let variant = if homes.is_some() { Variant::Chess960 } else { Variant::Standard };
    Chess::from_variant_fen(&fen, variant).map_err(|_| unreadable())
}
