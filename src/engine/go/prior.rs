//! What is believed of each move before it has been tried, as games won and lost.

use super::patterns::PATTERNS;
use super::playout::is_killing_shape;
use crate::game::go::Point;
use crate::game::go::chains::{BORDER, Chains, PASS, VACANT, Vertex};
use crate::game::go::reading::{Reading, is_caught};

#[derive(Clone, Copy)]
pub struct Prior {
    pub won: f32,
    pub lost: f32,
}

impl Prior {
    pub const PASS: Self = Self { won: 2.0, lost: 20.0 };
    const EVEN: Self = Self { won: 5.0, lost: 5.0 };
}

/// The legal moves that fill no eye.
pub fn moves(board: &Chains) -> impl Iterator<Item = (Vertex, Prior)> {
    let (side, distances) = (board.turn, distances(board));
    let vacant = board.vacant().iter().map(|&at| Vertex::from(at));
    vacant.filter(move |&at| board.is_legal(at, side) && !board.is_eye(at, side)).map(move |at| {
        let mut prior = Prior::EVEN;
        // On a small board everything is near.
        let nearness = if board.size().area() > 121 { 1.0 } else { 0.4 };
        prior.won += nearness * [0.0, 24.0, 22.0, 8.0, 0.0][usize::from(distances[at])];
        if PATTERNS.has(board.pattern(at)) {
            prior.won += 10.0;
        }
        weigh_tactics(board, at, &mut prior);
        weigh_line(board, at, &mut prior);
        (at, prior)
    })
}

fn weigh_tactics(board: &Chains, at: Vertex, prior: &mut Prior) {
    let side = board.turn;
    let in_atari = |owner| {
        let chains = board.chains_beside(at, owner).filter(|&head| board.in_atari(head));
        chains.map(|head| board.chain_size(head)).sum::<usize>()
    };
    let worth = |stones: usize| [0.0, 15.0, 30.0][stones.min(2)];
    let (taken, saved) = (in_atari(!side), in_atari(side));
    prior.won += worth(taken);
    match board.liberties_after(at, side, 2) {
        _ if taken > 0 => prior.won += worth(saved),
        ..2 => prior.lost += if is_killing_shape(board, at, side) { 10.0 } else { 40.0 },
        _ if saved > 0 && is_caught(board, at, side) => prior.lost += 30.0,
        _ => prior.won += worth(saved),
    }
    for head in board
        .chains_beside(at, !side)
        .filter(|&head| board.chain_size(head) > 1 && !board.in_atari(head))
    {
        let is_prize = |stone| stone == head;
        if Reading::new(!side, &is_prize, 100)
            .attack(board, head)
            .is_some_and(|line| line.last() == Some(&at))
        {
            prior.won += 20.0;
        }
    }
}

/// Away from all stones, the third and fourth lines are good and the two below them bad.
fn weigh_line(board: &Chains, at: Vertex, prior: &mut Prior) {
    let (Some(Point { x, y }), size) = (board.point(at), board.size()) else { return };
    let line = 1 + x.min(y).min(size.columns() - 1 - x).min(size.rows() - 1 - y);
    let is_bare = |at| matches!(board.content(at), VACANT | BORDER);
    let is_clear = |at| board.content(at) == BORDER || board.ring(at).into_iter().all(is_bare);
    if !board.neighbours(at).into_iter().all(is_clear) || size.columns().min(size.rows()) < 7 {
        return;
    }
    match line {
        1 => prior.lost += 40.0,
        2 => prior.lost += 20.0,
        3 | 4 if size.area() > 121 => prior.won += 25.0,
        _ => {}
    }
}

/// Steps from the last move, up to 4. A whole chain is one step.
fn distances(board: &Chains) -> Vec<u8> {
    let mut distances = vec![4; board.len()];
    let mut front = Vec::new();
    if board.last != PASS && board.side_at(board.last).is_some() {
        front.extend(board.chain(board.last));
        front.iter().for_each(|&at| distances[at] = 0);
    }
    for distance in 1..4 {
        for next in std::mem::take(&mut front).into_iter().flat_map(|at| board.neighbours(at)) {
            let start = front.len();
            match board.content(next) {
                _ if distances[next] < 4 => {}
                BORDER => {}
                VACANT => front.push(next),
                _ => front.extend(board.chain(next)),
            }
            front[start..].iter().for_each(|&at| distances[at] = distance);
        }
    }
    distances
}
