//! Who ends up with each point in playouts, and so which stones are dead.

use std::cmp::Reverse;
use std::collections::BTreeSet;

use super::playout::Playout;
use super::tree::{Goal, Tree};
use crate::game::Side;
use crate::game::go::chains::{Chains, PASS};

use crate::game::go::{Count, Go, Point, Size};

/// For a board of 19 lines or fewer. A larger one gets as much time.
const PLAYOUTS: usize = 400;
/// For all fights together.
const SEARCH_ROUNDS: usize = 3000;
const MOST_FIGHTS: usize = 8;
const LARGEST_FIGHT: usize = 100;
/// A point that a side gets three times in four is its own.
const CLEAR: f32 = 0.5;
const CERTAIN: f32 = 0.7;

#[derive(Clone, Debug)]
pub struct Ownership {
    size: Size,
    /// From 1 for Black to -1 for White.
    shares: Vec<f32>,
}

impl Ownership {
    /// The same position always gives the same answer.
    pub fn of(position: &Go) -> Self {
        let scale = |playouts| playouts * 361 / position.size().area().max(361);
        let mut ownership = Self::sampled(position, scale(PLAYOUTS));
        let (board, fights) = (Chains::of(position), ownership.fights(position));
        let rounds = scale(SEARCH_ROUNDS) / fights.len().max(2) / 2;
        for fight in fights {
            ownership.read_out(&board, &fight, rounds);
        }
        ownership
    }

    /// The sets of joined points whose fate is in doubt, where that concerns stones.
    fn fights(&self, position: &Go) -> Vec<BTreeSet<Point>> {
        let is_open = |at: Point| self.share(at, Side::First).abs() < CERTAIN;
        let mut fights = Vec::<BTreeSet<_>>::new();
        for stone in self.size.points().filter(|&at| position.stone_at(at).is_some() && is_open(at))
        {
            if !fights.iter().any(|fight| fight.contains(&stone)) {
                fights.push(self.size.joined(stone, is_open));
            }
        }
        // In the middle of a game all is a fight, and no search would settle it.
        fights.retain(|fight| fight.len() <= LARGEST_FIGHT);
        fights.sort_by_key(|fight| Reverse(fight.len()));
        fights.truncate(MOST_FIGHTS);
        fights
    }

    /// Playouts misjudge a fight that takes exact play, so a search for its points decides. The first
    /// half of each search only finds the moves.
    fn read_out(&mut self, board: &Chains, fight: &BTreeSet<Point>, rounds: usize) {
        let vertices = Vec::from_iter(fight.iter().map(|&point| board.vertex(point)));
        fight.iter().for_each(|&point| self.shares[self.size.index(point)] = 0.0);
        for start in [board.clone(), board.after(PASS, board.turn)] {
            let mut tree = Tree::new(&start, Goal::Own(vertices.clone()), |_| true, 0);
            (0..rounds / 2).for_each(|_| _ = tree.grow());
            for _ in 0..rounds / 2 {
                let playout = tree.grow();
                for (&point, &at) in fight.iter().zip(&vertices) {
                    self.shares[self.size.index(point)] += playout.owner(at) as f32 / rounds as f32;
                }
            }
        }
    }

    /// Each side moves first in half of the playouts.
    pub(super) fn sampled(position: &Go, playouts: usize) -> Self {
        let (board, size) = (Chains::of(position), position.size());
        let (mut playout, mut shares) = (Playout::new(&board, 0), vec![0.0; size.area()]);
        let vertices = Vec::from_iter(size.points().map(|point| board.vertex(point)));
        for number in 0..playouts {
            playout.restart(&board);
            if number % 2 == 1 {
                playout.play(PASS);
            }
            playout.finish();
            for (share, &at) in shares.iter_mut().zip(&vertices) {
                *share += playout.owner(at) as f32 / playouts as f32;
            }
        }
        Self { size, shares }
    }

    /// From 1 if the point is always the side's to -1 if it is always the other's.
    fn share(&self, point: Point, side: Side) -> f32 {
        self.shares[self.size.index(point)] * [1.0, -1.0][side]
    }

    pub(super) fn is_clearly(&self, point: Point, side: Side) -> bool {
        self.share(point, side) > CLEAR
    }

    /// The count with the stones that are mostly captured as dead, where the rules remove any.
    pub fn count(&self, position: &Go) -> Count {
        if !position.conditions.rules().removes_dead_stones() {
            return Count::new(position, BTreeSet::new());
        }
        let board = Chains::of(position);
        let is_dead = |&point: &Point| {
            let (Some(side), at) = (position.stone_at(point), board.vertex(point)) else {
                return false;
            };
            // The last ko is left unconnected, and goes to the side that has taken it.
            let is_in_ko = board.chain_size(at) == 1
                && board.last_liberty(at).is_some_and(|mouth| board.is_enclosed(mouth, side));
            let chain = board.chain(at).filter_map(|at| board.point(at));
            let share =
                chain.map(|at| self.share(at, side)).sum::<f32>() / board.chain_size(at) as f32;
            share < if is_in_ko { -CERTAIN } else { 0.0 }
        };
        let count = Count::new(position, self.size.points().filter(is_dead).collect());
        let abandoned = self.abandoned(&count);
        if abandoned.is_empty() { count } else { Count::new(position, count.dead() | &abandoned) }
    }

    /// Stray stones that are walled in with room to spare. In playouts they often make a life, but
    /// their owner has left them.
    fn abandoned(&self, count: &Count) -> BTreeSet<Point> {
        let (mut seen, mut abandoned) = (BTreeSet::new(), BTreeSet::new());
        for start in self.size.points() {
            let Some(side) = count.living(start).filter(|_| !seen.contains(&start)) else {
                continue;
            };
            let room = self.size.joined(start, |at| count.living(at) != Some(!side));
            let stones =
                Vec::from_iter(room.iter().copied().filter(|&at| count.living(at) == Some(side)));
            let lives_elsewhere = || {
                self.size.points().any(|at| count.living(at) == Some(side) && !room.contains(&at))
            };
            let is_stray = |&at: &Point| self.share(at, side) < CERTAIN;
            if 6 * stones.len() <= room.len()
                && stones.iter().all(is_stray)
                && room.is_disjoint(count.territory(side))
                && lives_elsewhere()
            {
                abandoned.extend(&stones);
            }
            seen.extend(stones);
        }
        abandoned
    }

    /// How many of the points that a count gives to a side are still in doubt.
    pub fn doubts(&self, count: &Count) -> usize {
        let doubts =
            |side| count.territory(side).iter().filter(|&&at| !self.is_clearly(at, side)).count();
        Side::BOTH.map(doubts).iter().sum()
    }
}
