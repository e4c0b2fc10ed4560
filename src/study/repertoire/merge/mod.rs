//! Folds games into one tree, with the most played move first.
//!
//! Until the end a game is only its list of moves. The tree is then grown from the root by parting the
//! games at each move, so what is left out for being rare never takes up a node.

mod line;
mod notes;

use std::collections::HashMap;
use std::collections::hash_map::Entry;
use std::ops::ControlFlow::{self, Break, Continue};

use line::{Heading, Line};
use notes::{Count, MergedNotes};
use smallvec::SmallVec;

use crate::export::Selection;
use crate::format::Tagged;
use crate::game::{Cells, Game, GameKind, PositionKey, Shape, Symmetry, with_game};
use crate::library::Collection;
use crate::record::{AnyRecord, Field, NodeId, Recorded, Step, Tree};
use crate::text::{count, grouped};

/// With more annotated games, the comment at the start of each goes to where it parts from the others.
const MOST_INTRODUCTIONS: usize = 10;

#[derive(Clone, Copy, PartialEq)]
pub struct Merge {
    pub plies: usize,
    /// A move with fewer games is left out.
    pub min_games: usize,
    /// The most moves that the tree may have.
    pub limit: usize,
}

pub struct Merged {
    pub record: AnyRecord,
    pub summary: String,
}

#[derive(Debug, thiserror::Error)]
pub enum MergeError {
    #[error("there is no game to merge")]
    Empty,
    #[error("the tree is over the limit of {0}: take fewer plies, or only moves with more games")]
    TooLarge(String),
    #[error("the merge was stopped")]
    Stopped,
}

/// The games that start from one position.
struct Pile<G: Game> {
    /// That of the first, and how many records came before it.
    heading: Heading<G>,
    place: usize,
    key: PositionKey,
    lines: Vec<Line<G>>,
}

impl Merge {
    /// A tree holds one game: the one that most of the records are of.
    pub fn commonest(games: impl Iterator<Item = GameKind>) -> Option<GameKind> {
        let mut counts = [0; GameKind::ALL.len()];
        games.for_each(|game| counts[game as usize] += 1);
        GameKind::ALL
            .into_iter()
            .filter(|&it| counts[it as usize] > 0)
            .max_by_key(|&it| counts[it as usize])
    }

    /// Merges those of the selected records of one game that have the commonest start. `follow` hears how
    /// many are read, or why one cannot be.
    pub fn run(
        self,
        (collection, selection): (&Collection, &Selection),
        game: GameKind,
        follow: &mut dyn FnMut(Result<usize, String>) -> ControlFlow<()>,
    ) -> Result<Merged, MergeError> {
        with_game!(game, G => self.run_as::<G>(collection, selection, follow))
    }

    fn run_as<G: Cells + Recorded + Tagged>(
        self,
        collection: &Collection,
        selection: &Selection,
        follow: &mut dyn FnMut(Result<usize, String>) -> ControlFlow<()>,
    ) -> Result<Merged, MergeError> {
        let mut piles = HashMap::<PositionKey, Pile<G>>::new();
        let (mut read, mut others, mut held, mut next_trial) = (0, 0, 0, 2 * self.limit);
        let prepare = |_, record| {
            let (line, heading) = Line::of(G::from_any(record)?, self);
            Some((
                PositionKey::turned(&heading.start, heading.start.shape().turns()),
                line,
                heading,
            ))
        };
        let stopped = selection.read(collection, prepare, |prepared| {
            let news = prepared.as_ref().map(|_| read + 1).map_err(String::clone);
            follow(news).map_break(|()| MergeError::Stopped)?;
            let Ok(prepared) = prepared else { return Continue(()) };
            (read, others) = (read + 1, others + usize::from(prepared.is_none()));
            let Some((keys, mut line, heading)) = prepared else { return Continue(()) };
            let pile = match piles.entry(keys.iter().copied().fold(keys[0], Ord::min)) {
                Entry::Vacant(slot) => {
                    slot.insert(Pile { heading, place: read, key: keys[0], lines: Vec::new() })
                }
                Entry::Occupied(mut pile) => {
                    pile.get_mut().heading.agree_with(&heading);
                    pile.into_mut()
                }
            };
            line.turns =
                keys.iter().rev().fold(0, |bits, &key| bits << 1 | u8::from(key == pile.key));
            held += line.moves.len();
            pile.lines.push(line);
            // A tree only grows, so one that is too large need not wait for the rest of the games.
            if held > next_trial {
                next_trial *= 4;
                return self.grow(pile).err().map_or(Continue(()), Break);
            }
            Continue(())
        });
        stopped.break_value().map_or(Ok(()), Err)?;
        let largest =
            piles.into_values().min_by_key(|pile| (usize::MAX - pile.lines.len(), pile.place));
        let mut pile = largest.ok_or(MergeError::Empty)?;
        let (tree, games) = (self.grow(&mut pile)?, pile.lines.len());
        let mut summary =
            format!("Merged {} into {}", count(games, "game"), count(tree.move_count(), "move"));
        for (number, what) in
            [(read - others - games, "from other starting positions"), (others, "of other games")]
        {
            summary.extend((number > 0).then(|| format!("; {} {what} left out", grouped(number))));
        }
        let cut = pile.lines.iter().filter(|line| line.is_cut).count();
        let why = "cut short at a move that cannot be read, or an edit of the board";
        summary.extend((cut > 0).then(|| format!("; {} {why}", grouped(cut))));
        let mut record = pile.heading.over(tree);
        record.header.fill(Field::Event, format!("Repertoire from {}", count(games, "game")));
        Ok(Merged { record: G::to_any(record), summary: summary + "." })
    }

    fn grow<G: Cells>(self, pile: &mut Pile<G>) -> Result<Tree<G>, MergeError> {
        // The first game of a branch decides how it is turned, and comments name points.
        pile.lines.sort_by_key(|line| !line.is_annotated());
        let (lines, shape, mut tree) = (&pile.lines, pile.heading.start.shape(), Tree::default());
        let mut turns = Vec::from_iter(lines.iter().map(|line| line.turns));
        // Where each game parts from the last of the others, or from the tree.
        let mut partings = vec![NodeId::ROOT; lines.len()];
        let mut pending = vec![(NodeId::ROOT, Vec::from_iter(0..lines.len()))];
        while let Some((node, games)) = pending.pop() {
            let mut forks = part(lines, &games, tree.ply(node), shape, &mut turns);
            forks.sort_by_key(|fork| usize::MAX - fork.1.len());
            for (mv, own) in forks.into_iter().filter(|fork| fork.1.len() >= self.min_games) {
                let child = tree.add(node, Step::Move(mv));
                if own.len() > 1 || games.len() > 1 || node == NodeId::ROOT {
                    let name = if own.len() == 1 { &lines[own[0]].name } else { "" };
                    let count = Count::of(own.iter().map(|&game| lines[game].winner));
                    tree.notes_mut(child).add_comment(&count.describe(G::KIND, name));
                    own.iter().for_each(|&game| partings[game] = child);
                }
                pending.push((child, own));
            }
            self.check(&tree)?;
        }
        let is_crowded = lines.get(MOST_INTRODUCTIONS).is_some_and(Line::is_annotated);
        let mut notes = MergedNotes::new(self.plies, self.min_games <= 1);
        for ((line, turns), parting) in lines.iter().zip(turns).zip(partings) {
            let Some((own, first)) = line.annotated() else { break };
            let turn = each(shape, turns).next().map_or(Symmetry::NONE, |it| it.1);
            let introduced = if is_crowded { parting } else { NodeId::ROOT };
            notes.add(&mut tree, (&own, first), (&pile.heading.start, turn), introduced);
            self.check(&tree)?;
        }
        Ok(tree)
    }

    fn check<G: Game>(self, tree: &Tree<G>) -> Result<(), MergeError> {
        if tree.node_count() > self.limit {
            Err(MergeError::TooLarge(count(self.limit, "move")))
        } else {
            Ok(())
        }
    }
}

/// The turns whose bits are set, each with its bit.
fn each(shape: Shape, bits: u8) -> impl Iterator<Item = (u8, Symmetry)> {
    let turns = shape.turns().iter().enumerate().map(|(place, &turn)| (1 << place, turn));
    turns.filter(move |turn| bits & turn.0 > 0)
}

/// Parts the games by their next move. One that can be turned onto a move that is there already joins it,
/// and any other goes as near as it can to the first. Each keeps only the turns that put it there.
fn part<G: Game>(
    lines: &[Line<G>],
    games: &[usize],
    ply: usize,
    shape: Shape,
    turns: &mut [u8],
) -> Vec<(G::Move, Vec<usize>)> {
    let mut forks = Vec::<(G::Move, Vec<usize>)>::new();
    for &game in games {
        let Some(&mv) = lines[game].moves.get(ply) else { continue };
        let images =
            each(shape, turns[game]).map(|(bit, turn)| (bit, G::turned_move(mv, shape, turn)));
        let images = SmallVec::<[_; 8]>::from_iter(images);
        let known = forks.iter().position(|fork| images.iter().any(|image| image.1 == fork.0));
        let place = known.unwrap_or_else(|| {
            let first = forks.first().and_then(|fork| G::point(fork.0));
            let distance = |mv| {
                let ((x, y), (u, v)) = G::point(mv).zip(first)?;
                Some(u32::from(x.abs_diff(u)).pow(2) + u32::from(y.abs_diff(v)).pow(2))
            };
            let nearest = images.iter().map(|image| image.1).min_by_key(|&mv| distance(mv));
            forks.push((nearest.unwrap_or(mv), Vec::new()));
            forks.len() - 1
        });
        turns[game] = images.iter().filter(|image| image.1 == forks[place].0).map(|it| it.0).sum();
        forks[place].1.push(game);
    }
    forks
}
