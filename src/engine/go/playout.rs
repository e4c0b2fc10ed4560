//! Plays a game to its end, quickly and mostly at random.
//!
//! A move answers the last one if it can: by capturing, by saving stones, by taking the vital point
//! of an eye, or by a good shape. No side fills its own eyes or gives up a seki, so at the end the
//! dead stones are gone and every point has an owner or is shared.

use fastrand::Rng;

use super::patterns::{PATTERNS, Patterns};
use crate::game::Side;
use crate::game::go::chains::{Chains, PASS, VACANT, Vertex, Vertices, colour};
use crate::game::go::reading::escapes;

/// After so many, no ko is taken: several at once could go on for ever.
const MOST_KOS: u16 = 24;

pub struct Playout {
    pub board: Chains,
    /// For each vertex, the number of the first move there from 1, or 0.
    pub first_move: Vec<u16>,
    moves: u16,
    kos: u16,
    random: Rng,
    patterns: &'static Patterns,
}

impl Playout {
    pub fn new(board: &Chains, seed: u64) -> Self {
        let (first_move, random) = (vec![0; board.len()], Rng::with_seed(seed));
        Self { board: board.clone(), first_move, moves: 0, kos: 0, random, patterns: &PATTERNS }
    }

    pub fn restart(&mut self, board: &Chains) {
        self.board.copy(board);
        self.first_move.fill(0);
        (self.moves, self.kos) = (0, 0);
    }

    #[inline]
    pub fn play(&mut self, at: Vertex) {
        self.moves += 1;
        if self.first_move[at] == 0 {
            self.first_move[at] = self.moves;
        }
        self.board.play(at, self.board.turn);
        self.kos += u16::from(self.board.has_ko());
    }

    /// Plays until both sides pass.
    pub fn finish(&mut self) {
        let mut passes = 0;

        for _ in 0..3 * self.board.size().area() {
            let at = self.reply().or_else(|| self.any_move()).unwrap_or(PASS);
            self.play(at);
            passes = if at == PASS { passes + 1 } else { 0 };
            if passes == 2 {
                break;
            }
        }
    }

    /// 1 for Black, -1 for White, and 0 for neither.
    #[inline]
    pub fn owner(&self, at: Vertex) -> i32 {
        let touches = |side| i32::from(self.board.count_beside(at, colour(side)) > 0);
        match self.board.content(at) {
            VACANT => touches(Side::First) - touches(Side::Second),
            content => [0, 1, -1, 0][usize::from(content & 3)],
        }
    }

    fn reply(&mut self) -> Option<Vertex> {
        let last = Some(self.board.last).filter(|&last| last != PASS)?;
        // Each kind of answer is skipped now and then, so that no blind spot is in every game.
        let (dice, mut moves) = (self.random.u32(..).to_le_bytes(), Vertices::new());
        if dice[0] < 245 {
            self.answer_atari(last, &mut moves);
        }
        if moves.is_empty() && dice[1] < 230 {
            moves.extend(
                self.board.neighbours(last).into_iter().filter_map(|at| self.vital_point(at)),
            );
        }
        if moves.is_empty() && dice[2] < 200 {
            self.fight_for_liberties(last, &mut moves);
        }
        if moves.is_empty() && dice[3] < 240 {
            for at in self.board.ring(last) {
                if self.board.content(at) == VACANT
                    && self.patterns.has(self.board.pattern(at))
                    && self.is_sound(at)
                {
                    moves.push(at);
                }
            }
        }
        (!moves.is_empty()).then(|| moves[self.random.usize(..moves.len())])
    }

    /// Whether a move on a vacant vertex is legal, and no self-atari.
    #[inline]
    fn is_sound(&self, at: Vertex) -> bool {
        let (board, side) = (&self.board, self.board.turn);
        board.is_safe(at, side)
            && board.is_legal(at, side)
            && (self.kos < MOST_KOS || !takes_ko(board, at))
    }

    fn answer_atari(&self, last: Vertex, moves: &mut Vertices) {
        let (board, side) = (&self.board, self.board.turn);
        moves.extend(board.last_liberty(last).filter(|&at| board.is_legal(at, side)));
        for next in board.neighbours(last) {
            if board.content(next) == colour(side) && board.in_atari(next) {
                moves.extend(escapes(board, next).into_iter().filter(|&at| self.is_sound(at)));
            }
        }
    }

    /// The middle of an eye of three points, which decides whether it becomes two.
    fn vital_point(&self, start: Vertex) -> Option<Vertex> {
        let (board, side) = (&self.board, self.board.turn);
        let room = |at| {
            (board.count_beside(at, colour(side)) == 0).then(|| board.count_beside(at, VACANT))
        };
        let vacant_beside =
            |at| board.neighbours(at).into_iter().filter(|&next| board.content(next) == VACANT);
        let middle = match (board.content(start) == VACANT).then(|| room(start))?? {
            1 => vacant_beside(start).next()?,
            _ => start,
        };
        (room(middle)? >= 2 && vacant_beside(middle).all(|end| room(end) == Some(1)))
            .then_some(middle)
    }

    /// Puts the last stone in atari if it has two liberties, or helps a chain that it left with two.
    fn fight_for_liberties(&self, last: Vertex, moves: &mut Vertices) {
        let (board, side) = (&self.board, self.board.turn);
        self.add_ataris(last, moves);
        for head in board.chains_beside(last, side) {
            let Some(liberties) = board.two_liberties(head) else { continue };
            let gains =
                |&at: &Vertex| board.liberties_after(at, side, 3) == 3 && !board.is_eye(at, side);
            moves.extend(liberties.into_iter().filter(gains));
            let mut seen = Vertices::from_iter([board.head(last)]);
            for enemy in board.enemies(head) {
                if board.liberty_count(enemy) <= 2 && !seen.contains(&enemy) {
                    seen.push(enemy);
                    self.add_ataris(enemy, moves);
                }
            }
        }
    }

    /// The ataris from which the chain cannot simply run, or its capture.
    #[inline]
    fn add_ataris(&self, stone: Vertex, moves: &mut Vertices) {
        let board = &self.board;
        match (board.last_liberty(stone), board.two_liberties(stone)) {
            (Some(only), _) if self.is_sound(only) => moves.push(only),
            (_, Some([one, other])) => {
                for (at, way_out) in [(one, other), (other, one)] {
                    // The atari takes one of the liberties that are counted.
                    if board.liberties_after(way_out, !board.turn, 4) < 4 && self.is_sound(at) {
                        moves.push(at);
                    }
                }
            }
            _ => {}
        }
    }

    fn any_move(&mut self) -> Option<Vertex> {
        let (board, side, count) = (&self.board, self.board.turn, self.board.vacant().len());
        let (before, after) = board.vacant().split_at(self.random.usize(..count.max(1)));
        let mut sacrifice = None;
        for at in after.iter().chain(before).map(|&at| Vertex::from(at)) {
            if board.is_eye(at, side) {
                continue;
            }
            if self.is_sound(at) {
                return Some(at);
            }
            if sacrifice.is_none()
                && !board.is_enclosed(at, !side)
                && board.is_legal(at, side)
                && is_killing_shape(board, at, side)
            {
                sacrifice = Some(at);
            }
        }
        sacrifice
    }
}

fn takes_ko(board: &Chains, at: Vertex) -> bool {
    let taken = board.chains_beside(at, !board.turn).filter(|&head| board.in_atari(head));
    board.is_enclosed(at, !board.turn)
        && taken.map(|head| board.chain_size(head)).sum::<usize>() == 1
}

/// Whether a self-atari is one whose capture leaves room for only one eye (nakade).
pub fn is_killing_shape(board: &Chains, at: Vertex, side: Side) -> bool {
    let heads = || board.chains_beside(at, side);
    if heads().map(|head| board.chain_size(head)).sum::<usize>() > 5 {
        return false;
    }
    let stones = Vertices::from_iter(heads().flat_map(|head| board.chain(head)).chain([at]));
    let beside = |&stone: &Vertex| board.neighbours(stone);
    // Stones with an eye of their own are in a seki.
    let has_eye = stones
        .iter()
        .flat_map(beside)
        .any(|next| board.content(next) == VACANT && board.is_enclosed(next, side));
    let links = || {
        stones.iter().map(|stone| beside(stone).iter().filter(|next| stones.contains(next)).count())
    };
    let has_square = links().sum::<usize>() == 2 * stones.len();
    // One stone must touch all the others but the corner of a square.
    !has_eye && links().max().unwrap_or(0) + 1 + usize::from(has_square) >= stones.len()
}
