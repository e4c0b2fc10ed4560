//! Chess openings: the last position of a line that lichess's table names, as the esca crate has it.
//!
//! Asking esca about a position takes as long as reading ten moves, and it cannot list its table. So
//! `named.bits`, a Bloom filter of the table's boards, picks the few positions that are worth asking about.

use std::cell::RefCell;

use hashbrown::HashMap;
use smallvec::SmallVec;

use crate::game::chess::Chess;
use crate::game::{Arrange, Change, Content, EMPTY, Side, owner, role_of};
use crate::library::moves::{Code, Playback, hash};
use crate::record::Opening;

pub(super) const FILTER_BITS: usize = 1 << 17;
static NAMED: &[u8; FILTER_BITS / 8] = include_bytes!("named.bits");
/// The table's longest line.
const MOST_PLIES: usize = 36;
/// Each right to castle, with the squares of its king and its rook.
const RIGHTS: [(char, u64); 4] = [('K', 0x90), ('Q', 0x11), ('k', 0x90 << 56), ('q', 0x11 << 56)];

thread_local! {
    /// What esca has answered, by [`Position::key`]. A lock for all threads would cost more than it saves.
    static KNOWN: RefCell<HashMap<u64, esca::openings::Opening>> = RefCell::default();
}

struct Position {
    board: [Content; 64],
    /// The sum of the hashes of its cells, less that of the usual start.
    sum: u64,
    turn: Side,
    /// The squares that have ever changed.
    disturbed: u64,
    /// The squares that the last move changed.
    last: u64,
}

pub(super) fn name(mut playback: Playback<impl Iterator<Item = Code>>) -> Option<Opening<'static>> {
    let (mut sum, mut disturbed, mut candidates) = (0, 0, SmallVec::<[Position; 16]>::new());
    while playback.steps <= MOST_PLIES {
        let mut last = 0;
        if !playback.step(|change| (sum, last) = (added(sum, change), last | 1 << change.cell)) {
            break;
        }
        disturbed |= last;
        if filter_bits(sum).iter().all(|bit| NAMED[bit / 8] >> (bit % 8) & 1 == 1) {
            let board = playback.board().try_into().ok()?;
            candidates.push(Position { board, sum, turn: playback.turn, disturbed, last });
        }
    }
    let found = candidates.iter().rev().find_map(Position::look_up)?;
    Opening::new(found.eco, found.name)
}

#[inline(always)]
pub(super) fn added(sum: u64, Change { cell, old, new }: Change) -> u64 {
    sum.wrapping_add(hash(cell, new)).wrapping_sub(hash(cell, old))
}

#[inline(always)]
pub(super) fn filter_bits(sum: u64) -> [usize; 3] {
    [0, 20, 40].map(|shift| (sum >> shift) as usize % FILTER_BITS)
}

impl Position {
    fn look_up(&self) -> Option<esca::openings::Opening> {
        let key = self.key();
        let known = KNOWN.with_borrow(|known| known.get(&key).copied());
        known.or_else(|| {
            let found = esca::openings::lookup(&esca::Position::from_fen(&self.fen()).ok()?)?;
            KNOWN.with_borrow_mut(|known| known.insert(key, found));
            Some(found)
        })
    }

    fn key(&self) -> u64 {
        let rights = self.rights().fold(0, |all, right| 131 * all + right as usize);
        let passed = self.passed_square().unwrap_or(0) as Content;
        self.sum ^ hash(2 * rights + self.turn as usize + 64, passed)
    }

    fn rights(&self) -> impl Iterator<Item = char> {
        RIGHTS.iter().filter(|right| self.disturbed & right.1 == 0).map(|right| right.0)
    }

    /// The square that a pawn has just jumped over.
    fn passed_square(&self) -> Option<usize> {
        let low = self.last.trailing_zeros() as usize;
        let is_jump = low < 48 && self.last == 0x10001 << low;
        let has_pawn = |cell: usize| role_of(self.board[cell]) == Some(0);
        (is_jump && (has_pawn(low) || has_pawn(low + 16))).then_some(low + 8)
    }

    fn fen(&self) -> String {
        let letter = |&piece: &Content| {
            let letter = role_of(piece).and_then(|role| Chess::LETTERS.chars().nth(role))?;
            Some(if owner(piece) == Side::First { letter } else { letter.to_ascii_lowercase() })
        };
        let rank = |rank: &[Content]| {
            let runs = rank.chunk_by(|&one, &other| one == EMPTY && other == EMPTY);
            let sign = |run: &[Content]| letter(&run[0]).unwrap_or((b'0' + run.len() as u8).into());
            String::from_iter(runs.map(sign))
        };
        let board = Vec::from_iter(self.board.chunks(8).rev().map(rank)).join("/");
        let rights = Some(String::from_iter(self.rights())).filter(|rights| !rights.is_empty());
        let passed = self.passed_square().map(|cell| shakmaty::Square::ALL[cell].to_string());
        let [rights, passed] = [rights, passed].map(|field| field.unwrap_or_else(|| "-".into()));
        format!("{board} {} {rights} {passed} 0 1", ["w", "b"][self.turn])
    }
}
