//! The explorer's counts: each move that the listed records played from a position, and its results.

use std::cmp::Reverse;

use hashbrown::HashMap;

use super::PositionQuery;
use super::matcher::Matcher;
use super::pattern::swapped;
use crate::game::go::{self, Point};
use crate::game::{Cells, Change, Content, EMPTY, Side, Symmetry};
use crate::library::latest::Latest;
use crate::library::moves::{Moves, hash};
use crate::library::{Listing, Tally};

/// None looks like a stone.
const LABELS: &str = "abcdefghijklmnpqrstuvwyz";

/// Knows a move only by what it changes in the sought's cells.
#[derive(Clone)]
pub struct NextMoves {
    pub sought: PositionQuery,
    /// Of every hit. A pattern may have several in one game.
    pub total: Tally,
    /// The latest of the games, from the latest.
    pub latest: Listing,
    by_changes: HashMap<u64, Tally>,
}

/// A move from a position.
pub struct Branch<G: Cells> {
    /// The position, with the turn given to the mover.
    pub before: G,
    pub mv: G::Move,
    pub tally: Tally,
}

/// The next stone inside a pattern, whether or not play went elsewhere first.
pub struct Reply {
    /// From the pattern's top left corner.
    pub point: Point,
    /// A letter for each of the most played points.
    pub label: Option<char>,
    pub side: Side,
    pub tally: Tally,
}

type Changes = Vec<(usize, Content)>;

impl NextMoves {
    /// `None` until the listing's index has its moves.
    pub fn of(listing: &Listing, sought: PositionQuery) -> Option<Self> {
        let moves = listing.index.moves()?;
        let ((total, latest, by_changes), mut games) = (Default::default(), Latest::default());
        let mut next_moves = Self { sought, total, latest, by_changes };
        match next_moves.sought.is_pattern {
            true => next_moves.count_replies(moves, listing, &mut games),
            false => next_moves.count_moves(moves, listing, &mut games),
        }
        Some(Self { latest: games.among(listing), ..next_moves })
    }

    fn count_moves(&mut self, moves: &Moves, listing: &Listing, games: &mut Latest) {
        let mut matcher = Matcher::new(&self.sought);
        moves.scan(&moves.mask(listing.ids()), |line| {
            let Some(mut follow) = matcher.follow(line.shape, line.signature, line.codes) else {
                return;
            };
            let Some(target) = follow.next_hit() else { return };
            let (row, mut sum) = (listing.index.row(line.row as u32), 0u64);
            self.total.add(row, Side::First);
            games.add(row);
            let add = |Change { cell, new, .. }| {
                sum = sum.wrapping_add(target.origin(cell).map_or(0, |cell| hash(cell, new)));
            };
            if follow.playback.step(add) {
                self.by_changes.entry(sum).or_default().add(row, Side::First);
            }
        });
    }

    fn count_replies(&mut self, moves: &Moves, listing: &Listing, games: &mut Latest) {
        let mut matcher = Matcher::new(&self.sought);
        let (mut codes, mut board) = (Vec::new(), Vec::new());
        moves.scan(&moves.mask(listing.ids()), |line| {
            if matcher.follow(line.shape, line.signature, std::iter::empty()).is_none() {
                return;
            }
            codes.clear();
            codes.extend(line.codes);
            let Some(mut follow) =
                matcher.follow(line.shape, line.signature, codes.iter().copied())
            else {
                return;
            };
            let hits = self.total.games;
            while let Some(target) = follow.next_hit() {
                let row = listing.index.row(line.row as u32);
                if self.total.games == hits {
                    games.add(row);
                }
                let first = Side::BOTH[usize::from(target.is_swapped)];
                self.total.add(row, first);
                let (mut ahead, mut reply) = (follow.playback.branch(&mut board), None);
                while reply.is_none()
                    && ahead.step(|Change { cell, new, .. }| {
                        let stone = if target.is_swapped { swapped(new) } else { new };
                        let cell = target.origin(cell).filter(|_| new != EMPTY);
                        reply = reply.or(cell.map(|cell| hash(cell, stone)));
                    })
                {}
                if let Some(reply) = reply {
                    self.by_changes.entry(reply).or_default().add(row, first);
                }
            }
        });
    }

    /// The moves played from the position that was sought, the most frequent first.
    pub fn branches<G: Cells>(&self, position: &G) -> Vec<Branch<G>> {
        let mut candidates = Vec::new();
        for side in [position.turn(), !position.turn()] {
            let mut before = position.clone();
            before.give_turn(side);
            let pass = before.read_move("pass").ok().filter(|_| side == position.turn());
            for mv in before.legal_moves().into_iter().chain(pass) {
                let (mut after, mut changes) = (before.clone(), Vec::new());
                after.play(mv);
                after.visit_changed(&before, |cell, new| changes.push((cell, new)));
                candidates.push(((before.clone(), mv), changes));
            }
        }
        let played = self.played(candidates).into_iter();
        played.map(|((before, mv), tally)| Branch { before, mv, tally }).collect()
    }

    /// The stones played in the pattern that was sought, the most frequent first.
    pub fn replies(&self) -> Vec<Reply> {
        let shape = self.sought.shape;
        let stones = (0..shape.cells()).flat_map(|cell| Side::BOTH.map(|side| (cell, side)));
        let candidates = stones.map(|it| (it, vec![(it.0, go::stone_content(it.1))]));
        let mut labels = HashMap::new();
        let reply = |((cell, side), tally)| {
            let (x, y) = shape.place_of(cell);
            let next_label = LABELS.chars().nth(labels.len());
            let label = *labels.entry(cell).or_insert(next_label);
            Reply { point: Point { x: x as u8, y: y as u8 }, label, side, tally }
        };
        self.played(candidates).into_iter().map(reply).collect()
    }

    /// Moves that are the same by the sought's own symmetry count as the most played of them.
    fn played<T>(&self, candidates: impl IntoIterator<Item = (T, Changes)>) -> Vec<(T, Tally)> {
        let (sought, mut unclaimed) = (&self.sought, self.by_changes.clone());
        let symmetries = sought.shape.symmetries();
        let own = Vec::from_iter(symmetries.iter().filter(|&&it| sought.turned(it) == *sought));
        let sum = |changes: &Changes, symmetry: Symmetry| {
            let turned = |&(cell, new)| hash(sought.shape.turned_cell(symmetry, cell), new);
            changes.iter().map(turned).fold(0, u64::wrapping_add)
        };
        let games = |changes: &Changes| {
            self.by_changes.get(&sum(changes, symmetries[0])).map_or(0, |tally| tally.games)
        };
        let mut candidates = Vec::from_iter(candidates);
        candidates.sort_by_cached_key(|(_, changes)| Reverse(games(changes)));
        let mut played = Vec::new();
        for (candidate, changes) in candidates {
            let mut tally = Tally::default();
            let images = own.iter().filter_map(|&&it| unclaimed.remove(&sum(&changes, it)));
            images.for_each(|image| tally.merge(image));
            played.extend((tally.games > 0).then_some((candidate, tally)));
        }
        played.sort_by_key(|(_, tally)| Reverse((tally.games, tally.latest)));
        played
    }
}
