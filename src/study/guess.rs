//! Guess the move: a record replayed with each next move hidden.

use crate::game::referee::Refusal;
use crate::game::referee::allow;
use crate::game::{Game, Outcome, Refereed, Side};
use crate::record::{Cursor, NodeId, Record, Step};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Guess {
    /// The game's move, or another that mates.
    Right,
    /// The right piece or the right square. In Go, within two steps.
    Near,
    Wrong,
}

impl Guess {
    pub fn points(self) -> u32 {
        [3, 1, 0][self as usize]
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Tally {
    pub asked: u32,
    pub right: u32,
    pub points: u32,
    /// Right guesses in a row, up to the last.
    pub streak: u32,
}

impl Tally {
    /// The points as a share of those on offer.
    pub fn percent(self) -> u32 {
        (100 * self.points).checked_div(Guess::Right.points() * self.asked).unwrap_or(0)
    }
}

/// It does not borrow its record. Always pass it the same one.
#[derive(Clone, Debug)]
pub struct Guessing<G: Game> {
    cursor: Cursor<G>,
    /// Whose moves are guessed. `None` is both sides'.
    side: Option<Side>,
    /// The node of the hidden move, and the position before it.
    hidden: Option<(NodeId, G)>,
    pub tally: Tally,
}

impl<G: Refereed> Guessing<G> {
    /// Starts with the first move to guess after `node`.
    pub fn new(record: &Record<G>, node: NodeId, side: Option<Side>) -> Self {
        let mut guessing =
            Self { cursor: record.cursor(), side, hidden: None, tally: Tally::default() };
        guessing.hide_next(record, node);
        guessing
    }

    /// The node to show.
    pub fn node(&self) -> NodeId {
        self.cursor.node()
    }

    pub fn position(&self) -> &G {
        self.hidden.as_ref().map_or(self.cursor.position(), |(_, position)| position)
    }

    pub fn is_over(&self) -> bool {
        self.hidden.is_none()
    }

    /// Scores a guess, or with `None` giving up, and goes on to the next move to guess. It also
    /// returns the node of the move that was hidden.
    pub fn guess(
        &mut self,
        record: &Record<G>,
        mv: Option<G::Move>,
    ) -> Result<(Guess, NodeId), Refusal> {
        let &(node, ref position) = self.hidden.as_ref().ok_or(Refusal::Over)?;
        let guess = match mv.zip(record.tree.move_at(node)) {
            Some((mv, played)) if mv == played => Guess::Right,
            Some((mv, played)) => allow(position, mv).map(|()| compare(position, mv, played))?,
            None => Guess::Wrong,
        };
        let (tally, is_right) = (&mut self.tally, guess == Guess::Right);
        tally.asked += 1;
        tally.right += u32::from(is_right);
        tally.points += guess.points();
        tally.streak = if is_right { tally.streak + 1 } else { 0 };
        self.hide_next(record, node);
        Ok((guess, node))
    }

    fn hide_next(&mut self, record: &Record<G>, from: NodeId) {
        let tree = &record.tree;
        self.cursor.go_to(tree, from);
        self.hidden = None;
        for node in tree
            .line_from(from)
            .skip(1)
            .take_while(|&node| !matches!(tree.step(node), Step::Unread(_)))
        {
            let position = self.cursor.position_before(tree, node);
            let is_asked = |mv| {
                position.mover(mv) == position.turn()
                    && self.side.is_none_or(|side| side == position.turn())
            };
            if tree.move_at(node).is_some_and(is_asked) {
                self.hidden = Some((node, position));
                return;
            }
            self.cursor.go_to(tree, node);
        }
    }
}

fn compare<G: Game>(position: &G, guess: G::Move, played: G::Move) -> Guess {
    let is_near = match (G::point(guess), G::point(played)) {
        (Some(a), Some(b)) => a.0.abs_diff(b.0) + a.1.abs_diff(b.1) <= 2,
        (None, None) => {
            // Coordinates give two letters to where the piece comes from, and two to where it goes.
            let [a, b] = [guess, played].map(|mv| position.write_move(mv, G::COORDINATES));
            a.get(..2) == b.get(..2) || a.get(2..4) == b.get(2..4)
        }
        _ => false,
    };
    match wins_at_once(position, guess) {
        true => Guess::Right,
        false if is_near => Guess::Near,
        false => Guess::Wrong,
    }
}

pub(super) fn wins_at_once<G: Game>(position: &G, mv: G::Move) -> bool {
    let mut after = position.clone();
    after.play(mv);
    after.outcome() == Some(Outcome::Win(position.turn()))
}

#[cfg(test)]
mod tests {
    use super::Guess::*;
    use super::*;
    use crate::format::testing::read_one;
    use crate::game::{chess::Chess, go::Go};

    fn guesses<G: Refereed>(
        record: &Record<G>,
        side: Option<Side>,
        moves: &str,
    ) -> (Vec<Guess>, Tally) {
        let mut game = Guessing::new(record, NodeId::ROOT, side);
        let guess = |text| game.guess(record, game.position().read_move(text).ok()).unwrap().0;
        let marks = Vec::from_iter(moves.split(' ').map(guess));
        assert!(game.is_over());
        (marks, game.tally)
    }

    #[test]
    fn one_side_is_guessed_and_the_other_is_played() {
        let record =
            read_one::<Chess>("[Event \"a\"]\n\n1. e4 e5 2. Nf3 Nc6 3. Bb5 a6 4. Ba4 Nf6 *");
        let (marks, tally) = guesses(&record, Some(Side::Second), "e6 ? h6 Nf6");
        assert_eq!(marks, [Near, Wrong, Wrong, Right]);
        assert_eq!(
            (tally, tally.percent()),
            (Tally { asked: 4, right: 1, points: 4, streak: 1 }, 33)
        );
    }

    #[test]
    fn in_go_a_near_point_scores() {
        let record = read_one::<Go>("(;SZ[9];B[ee];C[pause];W[cc];B[gg])");
        assert_eq!(guesses(&record, None, "ee dd gd").0, [Right, Near, Wrong]);
    }
}
