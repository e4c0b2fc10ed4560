//! Which enclosed points are no territory under Japanese and Korean rules.
//!
//! Players stop before the neutral points (dame) are filled. Filling them takes liberties away, and
//! may force a side to connect or capture inside its own territory, which costs a point. Dame that
//! neither side can fill show a seki, whose eyes are no territory either.

use std::cmp::Reverse;
use std::collections::BTreeSet;

use super::Point;
use super::chains::{Chains, PASS, VACANT, Vertex};
use super::count::{Count, Region};
use super::reading::Reading;
use crate::game::Side;

const NODES_A_QUESTION: u32 = 400;
/// With more neutral points than this, a game is too far from its end for any of this to apply.
const MOST_DAME: usize = 80;
/// A group with more room than this has two eyes, or can make them.
const LARGEST_EYE: usize = 6;

#[derive(Clone, Copy, PartialEq)]
enum Ground {
    Neutral,
    Territory(Side),
    Living,
}

/// The board as the sides fill the dame in turn.
#[derive(Clone)]
struct Filling<'a> {
    board: Chains,
    ground: &'a [Ground],
    dame: &'a [Vertex],

    /// The moves that the sides have had to make in their own territory.
    inside: Vec<Vertex>,
    /// Stones that no move saves. The players have agreed that they live all the same.
    beyond_help: Vec<Vertex>,
}

pub(super) fn voided_points(count: &Count, regions: &[Region]) -> BTreeSet<Point> {
    let board = Chains::of(count.position());
    let (mut ground, mut dame) = (vec![Ground::Living; board.len()], Vec::new());
    for Region { points, owner, .. } in regions {
        for at in points.iter().map(|&point| board.vertex(point)) {
            ground[at] = owner.map_or(Ground::Neutral, Ground::Territory);
            dame.extend((owner.is_none() && board.content(at) == VACANT).then_some(at));
        }
    }
    if dame.len() > MOST_DAME {
        return BTreeSet::new();
    }
    let mut filling = Filling {
        board,
        ground: &ground,
        dame: &dame,
        inside: Vec::new(),
        beyond_help: Vec::new(),
    };

    filling.finish();

    let Filling { board, inside, .. } = filling;
    let mut voided = BTreeSet::from_iter(inside.into_iter().filter_map(|at| board.point(at)));
    let shared =
        dame.iter().filter(|&&at| board.content(at) == VACANT).filter_map(|&at| board.point(at));
    let lone_eye = |stone: Point| {
        let side = board.side_at(board.vertex(stone))?;
        let is_eye =
            |at| ground[board.vertex(at)] == Ground::Territory(side) && !voided.contains(&at);
        let group = board
            .size()
            .joined(stone, |at| board.side_at(board.vertex(at)) == Some(side) || is_eye(at));
        let eyes = BTreeSet::from_iter(group.into_iter().filter(|&at| is_eye(at)));
        let first = eyes.first().map(|&at| board.size().joined(at, is_eye)).unwrap_or_default();
        (eyes.len() <= LARGEST_EYE && eyes == first).then_some((side, eyes))
    };
    let mut in_seki = Vec::new();
    for point in shared {
        let groups = Vec::from_iter(board.size().neighbours(point).filter_map(lone_eye));
        if Side::BOTH.iter().all(|side| groups.iter().any(|group| group.0 == *side)) {
            in_seki.extend(groups.into_iter().flat_map(|(_, eye)| eye));
        }
    }
    voided.extend(in_seki);
    voided
}

impl Filling<'_> {
    fn finish(&mut self) {
        let (mut side, mut passes) = (self.board.turn, 0);
        self.answer_threats(side);
        while passes < 2 {
            let best = self.dame.iter().filter_map(|&at| Some((self.urgency(at, side)?, at))).max();
            passes = if best.is_some() { 0 } else { passes + 1 };
            let is_answered = best.is_some_and(|(_, at)| self.take(at, side));
            side = if is_answered { side } else { !side };
        }
        // The rest can be taken only after a move inside, or not at all.
        for &at in self.dame {
            let ways = [side, !side].into_iter().filter_map(|side| self.after(at, side));
            if let Some(cheapest) = ways.min_by_key(|next| next.inside.len()) {
                *self = cheapest;
            }
        }
    }

    fn play(&mut self, at: Vertex, side: Side) {
        self.board.play(at, side);

        self.inside.extend((self.ground[at] != Ground::Neutral).then_some(at));
    }

    /// First comes what forces the other side inside, then what would force oneself, and then what
    /// touches the weakest chain. `None` if the side cannot safely play there.
    fn urgency(&self, at: Vertex, side: Side) -> Option<impl Ord + use<>> {
        let gain =
            |side: Side| self.after_safe(at, side).map(|next| next.cost(!side) - self.cost(!side));
        let beside = Side::BOTH.into_iter().flat_map(|side| self.board.chains_beside(at, side));
        let fewest = beside.map(|head| self.board.liberty_count(head)).min().unwrap_or(usize::MAX);
        Some((2 * gain(side)? + gain(!side).unwrap_or(0), Reverse(fewest)))
    }

    /// How many more moves the side has made inside than the other.
    fn cost(&self, side: Side) -> isize {
        self.inside
            .iter()
            .map(|&at| if self.ground[at] == Ground::Territory(side) { 1 } else { -1 })
            .sum()
    }

    /// After the side takes a neutral point, and all is defended. `None` if stones would be lost.
    fn after(&self, at: Vertex, side: Side) -> Option<Self> {
        self.board.is_legal(at, side).then_some(())?;
        let mut next = self.clone();
        next.take(at, side);
        (next.beyond_help.len() == self.beyond_help.len()).then_some(next)
    }

    /// The same, if the new stone needs no defence.
    fn after_safe(&self, at: Vertex, side: Side) -> Option<Self> {
        let is_safe = self.board.is_legal(at, side)
            && self.capture(&self.board.after(at, side), at, side).is_none();
        is_safe.then(|| self.after(at, side))?
    }

    /// Says whether the other side has had to answer.
    fn take(&mut self, at: Vertex, side: Side) -> bool {
        self.play(at, side);
        self.answer_threats(!side)
    }

    /// The sides defend until neither is threatened. Says whether the first has moved last.
    fn answer_threats(&mut self, first: Side) -> bool {
        let mut has_moved_last = false;
        loop {
            has_moved_last |= self.defend(first);
            if !self.defend(!first) {
                return has_moved_last;
            }
            has_moved_last = false;
        }
    }

    /// Saves the side's living stones that can be captured. Says whether there were any.
    fn defend(&mut self, side: Side) -> bool {
        let board = &self.board;
        let stones = Vec::from_iter((0..board.len()).filter(|&at| {
            board.side_at(at) == Some(side)
                && board.head(at) == at
                && self.ground[at] != Ground::Territory(!side)
        }));
        let mut has_moved = false;
        for &stone in &stones {
            let line = self
                .capture(&self.board, stone, side)
                .filter(|_| !self.beyond_help.contains(&stone));
            match line.map(|line| self.best_defence(stone, side, line)) {
                Some(Some(at)) => {
                    self.play(at, side);
                    has_moved = true;
                }
                Some(None) => self.beyond_help.extend(self.board.chain(stone)),
                None => {}
            }
        }
        has_moved
    }

    /// How the owner's opponent, moving first, captures living stones by attacking this chain.
    fn capture(&self, board: &Chains, stone: Vertex, owner: Side) -> Option<Vec<Vertex>> {
        (board.liberty_count(stone) <= 2).then_some(())?;
        let is_alive = |at, side: Side| {
            board.side_at(at) == Some(side) && self.ground[at] != Ground::Territory(!side)
        };
        // Stones that only dead ones surround are given up at no cost, as are those that filled dame.
        let is_prize = |at| {
            is_alive(at, owner)
                && (self.ground[at] == Ground::Living || at == board.last)
                && board.neighbours(at).into_iter().any(|next| is_alive(next, !owner))
        };
        Reading::new(owner, &is_prize, NODES_A_QUESTION).attack(&board.after(PASS, owner), stone)
    }

    /// The move that saves the chain and leaves the least to do. One on a neutral point is free.
    fn best_defence(&self, stone: Vertex, side: Side, mut moves: Vec<Vertex>) -> Option<Vertex> {
        let board = &self.board;
        for head in board.enemies(stone).chain([stone]) {
            moves.extend(board.liberties(head, 3).unwrap_or_default());
        }
        moves.sort_unstable();
        moves.dedup();
        moves.retain(|&at| self.ground[at] != Ground::Territory(!side) && board.is_legal(at, side));
        let cost = |at: Vertex| {
            let mut next = board.after(at, side);
            if [stone, at].iter().any(|&own| self.capture(&next, own, side).is_some()) {
                return None;
            }
            for &at in self.dame {
                if next.is_legal(at, !side) && next.is_safe(at, !side) {
                    next.play(at, !side);
                }
            }
            let is_living =
                |&head: &Vertex| next.side_at(head) == Some(side) && next.head(head) == head;
            let threats = (0..next.len())
                .filter(is_living)
                .filter_map(|head| self.capture(&next, head, side));
            Some((self.ground[at] != Ground::Neutral, threats.count(), at))
        };
        moves.into_iter().filter_map(cost).min().map(|(.., at)| at)
    }
}
