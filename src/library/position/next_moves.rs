//! The explorer's counts: each move that the listed records played from a position, and its results.

use std::cmp::Reverse;

use hashbrown::{HashMap, HashSet};

use super::matcher::Matcher;
use super::target::Target;
use super::{Lines, PositionQuery};
use crate::game::go::{self, Point};
use crate::game::{Arrange, Change, Content, EMPTY, Side, Symmetry, of_other_side, owner};
use crate::library::latest::Latest;
use crate::library::moves::{Code, Moves, Playback, hash};
use crate::library::{Listing, Row, Tally};

/// None looks like a stone.
const LABELS: &str = "abcdefghijklmnpqrstuvwyz";

/// Knows a move only by what it changes in the sought's cells.
#[derive(Clone)]
pub struct NextMoves {
    pub sought: PositionQuery,
    /// Of every hit. A Go pattern may have several in one game.
    pub total: Tally,
    /// The latest of the games, from the latest.
    pub latest: Listing,
    /// The games of the highest ratings, from the highest.
    pub top: Listing,
    by_changes: HashMap<u64, Figures>,
    /// A pattern of pieces has many boards, so each of its moves keeps one to be named on.
    examples: HashMap<u64, Example>,
}

/// What came of a move.
#[derive(Clone, Copy, Default)]
pub struct Figures {
    /// From the first side's point of view.
    pub tally: Tally,
    rating_sum: u64,
    rated_games: u32,
}

#[derive(Clone)]
struct Example {
    turn: Side,
    before: Vec<Content>,
    after: Vec<Content>,
}

/// A move from a position.
pub struct Branch<G: Arrange> {
    /// The position, with the turn given to the mover.
    pub before: G,
    pub mv: G::Move,
    pub figures: Figures,
}

/// The next stone inside a Go pattern, whether or not play went elsewhere first.
pub struct Reply {
    /// From the pattern's top left corner.
    pub point: Point,
    /// A letter for each of the most played points.
    pub label: Option<char>,
    pub side: Side,
    pub figures: Figures,
}

type Changes = Vec<(usize, Content)>;

impl Figures {
    /// `first` is the side of the record that has the first side's part in what was sought.
    #[inline]
    fn add(&mut self, row: Row, first: Side, mover: Side) {
        self.tally.add(row, first);
        if let Some(rating) = row.rating(mover) {
            self.rating_sum += rating;
            self.rated_games += 1;
        }
    }

    fn merge(&mut self, other: Self) {
        self.tally.merge(other.tally);
        self.rating_sum += other.rating_sum;
        self.rated_games += other.rated_games;
    }

    /// The average of those who played the move.
    pub fn rating(&self) -> Option<u64> {
        let games = u64::from(self.rated_games);
        (self.rating_sum + games / 2).checked_div(games)
    }

    /// The side's points over the finished games.
    pub fn score(&self, side: Side) -> Option<f64> {
        let mut tally = self.tally;
        tally.wins.rotate_left(side as usize);
        tally.score()
    }

    /// The score as `54%`.
    pub fn percent(&self, side: Side) -> Option<String> {
        self.score(side).map(|score| format!("{:.0}%", 100.0 * score))
    }
}

impl<G: Arrange> Branch<G> {
    pub fn after(&self) -> G {
        let mut position = self.before.clone();
        position.play(self.mv);
        position
    }
}

impl NextMoves {
    /// `None` until the listing's index has its moves.
    pub fn of(listing: &Listing, sought: PositionQuery) -> Option<Self> {
        let moves = listing.index.moves()?;
        let (total, latest, top, by_changes, examples) = Default::default();
        let mut next_moves = Self { sought, total, latest, top, by_changes, examples };
        let (mut latest, mut top) = (Latest::default(), Latest::default());
        let on_game = |row: Row| {
            latest.add(row);
            top.add_by_rating(row);
        };
        match next_moves.sought.is_pattern || listing.request.lines == Lines::All {
            true => next_moves.count_hits(moves, listing, on_game),
            false => next_moves.count_games(moves, listing, on_game),
        }
        Some(Self { latest: latest.among(listing), top: top.among(listing), ..next_moves })
    }

    /// The usual case, in which a game has one hit and is read no further than the move after it.
    fn count_games(&mut self, moves: &Moves, listing: &Listing, mut on_game: impl FnMut(Row)) {
        let mut matcher = Matcher::new(&self.sought, Lines::Main);
        moves.scan(&moves.mask(listing.ids()), |line| {
            let Some(mut follow) = matcher.follow(line.shape, line.signature, line.codes) else {
                return;
            };
            let Some(target) = follow.next_hit() else { return };
            let (row, mover) = (listing.index.row(line.row as u32), follow.playback.turn);
            self.total.add(row, Side::First);
            on_game(row);
            if let Some(sum) = next_move(&mut follow.playback, target, usize::MAX) {
                self.by_changes.entry(sum).or_default().add(row, Side::First, mover);
            }
        });
    }

    fn count_hits(&mut self, moves: &Moves, listing: &Listing, mut on_game: impl FnMut(Row)) {
        let (sought, lines) = (&self.sought, listing.request.lines);
        let (mut matcher, is_area) = (Matcher::new(sought, lines), sought.is_area());
        // A capture in shogi is the same move of a pattern, whatever the hands held.
        let cells = if sought.is_pattern { sought.shape.squares() } else { usize::MAX };
        let (mut codes, mut board) = (Vec::new(), Vec::new());
        let (mut places, mut counted) = (HashSet::new(), HashSet::new());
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
            places.clear();
            counted.clear();
            while let Some(target) = follow.next_hit() {
                let row = listing.index.row(line.row as u32);
                let first = Side::BOTH[usize::from(target.is_swapped)];
                if places.is_empty() {
                    on_game(row);
                }
                // Each place of a Go pattern is a hit of its own.
                let place = is_area.then_some(std::ptr::from_ref(target));
                if places.insert(place) {
                    self.total.add(row, first);
                } else if lines == Lines::Main {
                    break;
                }
                let (turn, mut ahead) = (follow.playback.turn, follow.playback.branch(&mut board));
                let next = match is_area {
                    true => next_stone(&mut ahead, target),
                    false => next_move(&mut ahead, target, cells).map(|sum| (sum, turn)),
                };
                let Some((sum, mover)) = next.filter(|it| counted.insert((place, it.0))) else {
                    continue;
                };
                self.by_changes.entry(sum).or_default().add(row, first, mover);
                if sought.is_pattern && !is_area {
                    self.examples.entry(sum).or_insert_with(|| {
                        let boards = [follow.playback.board(), ahead.board()];
                        let [before, after] = boards.map(|board| target.as_sought(board));
                        Example { turn, before, after }
                    });
                }
            }
        });
    }

    /// The moves played from the position that was sought, the most frequent first.
    pub fn branches<G: Arrange>(&self, position: &G) -> Vec<Branch<G>> {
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
        played.map(|((before, mv), figures)| Branch { before, mv, figures }).collect()
    }

    /// The moves played when a pattern of pieces arose, the most frequent first. Each is on the
    /// board of one of its games.
    pub fn branches_of_pattern<G: Arrange>(&self) -> Vec<Branch<G>> {
        let mut played = Vec::from_iter(&self.by_changes);
        played.sort_by_key(|(sum, it)| Reverse((it.tally.games, it.tally.latest, **sum)));
        let branch = |(sum, &figures)| {
            let (before, mv) = self.examples.get(sum)?.as_move()?;
            Some(Branch { before, mv, figures })
        };
        played.into_iter().filter_map(branch).collect()
    }

    /// The stones played in the pattern that was sought, the most frequent first.
    pub fn replies(&self) -> Vec<Reply> {
        let shape = self.sought.shape;
        let stones = (0..shape.cells()).flat_map(|cell| Side::BOTH.map(|side| (cell, side)));
        let candidates = stones.map(|it| (it, vec![(it.0, go::stone_content(it.1))]));
        let mut labels = HashMap::new();
        let reply = |((cell, side), figures)| {
            let (x, y) = shape.place_of(cell);
            let next_label = LABELS.chars().nth(labels.len());
            let label = *labels.entry(cell).or_insert(next_label);
            Reply { point: Point { x: x as u8, y: y as u8 }, label, side, figures }
        };
        self.played(candidates).into_iter().map(reply).collect()
    }

    /// Moves that are the same by the sought's own symmetry count as the most played of them.
    fn played<T>(&self, candidates: impl IntoIterator<Item = (T, Changes)>) -> Vec<(T, Figures)> {
        let (sought, mut unclaimed) = (&self.sought, self.by_changes.clone());
        let symmetries = sought.shape.symmetries();
        let own = Vec::from_iter(symmetries.iter().filter(|&&it| sought.turned(it) == *sought));
        let sum = |changes: &Changes, symmetry: Symmetry| {
            let turned = |&(cell, new)| hash(sought.shape.turned_cell(symmetry, cell), new);
            changes.iter().map(turned).fold(0, u64::wrapping_add)
        };
        let games = |changes: &Changes| {
            self.by_changes.get(&sum(changes, symmetries[0])).map_or(0, |it| it.tally.games)
        };
        let mut candidates = Vec::from_iter(candidates);
        candidates.sort_by_cached_key(|(_, changes)| Reverse(games(changes)));
        let mut played = Vec::new();
        for (candidate, changes) in candidates {
            let mut figures = Figures::default();
            let images = own.iter().filter_map(|&&it| unclaimed.remove(&sum(&changes, it)));
            images.for_each(|image| figures.merge(image));
            played.extend((figures.tally.games > 0).then_some((candidate, figures)));
        }
        played.sort_by_key(|(_, it)| Reverse((it.tally.games, it.tally.latest)));
        played
    }
}

/// The sum of the hashes of what the next step changes in the first `cells` of the sought.
#[inline(always)]
fn next_move(
    playback: &mut Playback<impl Iterator<Item = Code>>,
    target: &Target,
    cells: usize,
) -> Option<u64> {
    let mut sum = 0u64;
    let add = |Change { cell, new, .. }| {
        let cell = target.origin(cell).filter(|&cell| cell < cells);
        sum = sum.wrapping_add(cell.map_or(0, |cell| hash(cell, new)));
    };
    playback.step(add).then_some(sum)
}

/// The hash of the next stone inside a Go pattern, and who plays it.
fn next_stone(
    playback: &mut Playback<impl Iterator<Item = Code>>,
    target: &Target,
) -> Option<(u64, Side)> {
    let mut reply = None;
    while reply.is_none()
        && playback.step(|Change { cell, new, .. }| {
            let stone = if target.is_swapped { of_other_side(new) } else { new };
            let cell = target.origin(cell).filter(|_| new != EMPTY);
            reply = reply.or(cell.map(|cell| (hash(cell, stone), owner(new))));
        })
    {}
    reply
}

impl Example {
    fn as_move<G: Arrange>(&self) -> Option<(G, G::Move)> {
        let mut before = G::default();
        let cells =
            self.before.iter().enumerate().filter(|&(cell, &it)| before.content(cell) != it);
        Vec::from_iter(cells).into_iter().for_each(|(cell, &it)| before.fill(cell, it));
        before.give_turn(self.turn);
        let leads_there = |&mv: &G::Move| {
            let mut after = before.clone();
            after.play(mv);
            after.contents() == self.after
        };
        let mv = before.legal_moves().into_iter().find(leads_there).or_else(|| {
            // A board does not show a right to take en passant, and records hold illegal moves.
            let cells = |spot| [&self.before, &self.after].map(|it| it[before.cell_at(spot)]);
            let is_own = |it: Content| it != EMPTY && owner(it) == self.turn;
            let from = before.spots().find(|&it| is_own(cells(it)[0]) && cells(it)[1] == EMPTY)?;
            let to = before.spots().find(|&it| !is_own(cells(it)[0]) && is_own(cells(it)[1]))?;
            before.read_move(&(before.spot_name(from) + &before.spot_name(to))).ok()
        })?;
        Some((before, mv))
    }
}
