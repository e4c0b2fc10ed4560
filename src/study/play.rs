//! A game in play, between any two of person and computer.

use super::referee::{Refusal, allow, rule, verdict};
use crate::engine::{Analysis, Claim, Count, Limit, Strength};
use crate::game::{History, Outcome, Reason, Refereed, Ruling, Side};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Player {
    Person,
    Computer(Strength),
}

/// What to ask an engine for a hint, which is then its best move.
pub fn hint_limit() -> Limit {
    Limit::millis(1000)
}

#[derive(Clone, Debug)]
pub struct Match<G: Refereed> {
    pub players: [Player; 2],
    history: History<G>,
    /// How many of the moves were there before play began.
    inherited: usize,
    ruling: Option<Ruling>,
    count: Option<Count>,
}

impl<G: Refereed> Match<G> {
    pub fn new(history: History<G>, players: [Player; 2]) -> Self {
        // Players who go on from a repetition, or from two passes, have chosen to.
        let ruling = history.position().ruling();
        Self { players, inherited: history.moves().len(), history, ruling, count: None }
    }

    pub fn history(&self) -> &History<G> {
        &self.history
    }

    pub fn position(&self) -> &G {
        self.history.position()
    }

    pub fn ruling(&self) -> Option<Ruling> {
        self.ruling
    }

    pub fn count(&self) -> Option<&Count> {
        self.count.as_ref()
    }

    /// What to ask the engine, if it is the computer's turn. Its reply goes to [`Self::answer`].
    pub fn question(&self) -> Option<Limit> {
        match self.players[self.position().turn()] {
            Player::Computer(strength) if self.ruling.is_none() => Some(strength.limit()),
            _ => None,
        }
    }

    /// A person's move.
    pub fn play(&mut self, mv: G::Move) -> Result<(), Refusal> {
        if self.question().is_some() { Err(Refusal::OutOfTurn) } else { self.make(mv) }
    }

    /// An analysis that was stopped before it had a move changes nothing.
    pub fn answer(&mut self, analysis: &Analysis<G>) -> Result<(), Refusal> {
        self.question().ok_or(Refusal::OutOfTurn)?;
        let turn = self.position().turn();
        match (analysis.claim, analysis.best_move()) {
            (Some(Claim::Resignation), _) => self.award(!turn, Reason::Resignation),
            (Some(Claim::Win), _) => self.award(turn, Reason::Declaration),
            (None, Some(mv)) => return self.make(mv),
            (None, None) => {}
        }
        Ok(())
    }

    fn make(&mut self, mv: G::Move) -> Result<(), Refusal> {
        if self.ruling.is_some() {
            return Err(Refusal::Over);
        }
        allow(self.position(), mv)?;
        self.history.play(mv);
        self.ruling = rule(&self.history);
        Ok(())
    }

    /// For the person, or of two for the one to move.
    pub fn resign(&mut self) {
        let turn = self.position().turn();
        self.award(
            if self.players[turn] == Player::Person { !turn } else { turn },
            Reason::Resignation,
        );
    }

    fn award(&mut self, winner: Side, reason: Reason) {
        self.ruling.get_or_insert(Ruling::new(Outcome::Win(winner), reason));
    }

    /// Goes back to before the last move of a person, and says whether there was one.
    pub fn take_back(&mut self) -> bool {
        let turns =
            self.history.positions().take(self.history.moves().len()).map(|before| before.turn());
        let own = turns
            .enumerate()
            .skip(self.inherited)
            .filter(|&(_, side)| self.players[side] == Player::Person);
        let Some((plies, _)) = own.last() else { return false };
        self.history.truncate(plies);
        (self.ruling, self.count) = (None, None);
        true
    }

    /// Whether a game of Go waits for the engine's count, which goes to [`Self::settle`].
    pub fn needs_count(&self) -> bool {
        self.ruling.is_some_and(|ruling| ruling.outcome.is_none())
    }

    pub fn settle(&mut self, count: Count) {
        if self.needs_count() {
            let winner = if count.lead > 0.0 { Side::First } else { Side::Second };
            let outcome = if count.lead == 0.0 { Outcome::Draw } else { Outcome::Win(winner) };
            (self.ruling, self.count) =
                (Some(Ruling::new(outcome, Reason::TwoPasses)), Some(count));
        }
    }

    /// In a sentence, once the game is over.
    pub fn result(&self) -> Option<String> {
        Some(match (self.ruling?, &self.count) {
            (Ruling { outcome: Some(Outcome::Win(side)), .. }, Some(Count { lead, .. })) => {
                let unit = if lead.abs() == 1.0 { "point" } else { "points" };
                format!("{} wins by {} {unit}", G::KIND.side_name(side), lead.abs())
            }
            (ruling, _) => verdict(ruling, G::KIND),
        })
    }
}

#[cfg(test)]
mod tests {
    use std::sync::atomic::AtomicBool;

    use super::*;
    use crate::engine::{Engine, Programs};
    use crate::game::{Game, chess::Chess};

    #[test]
    fn a_take_back_undoes_the_reply_and_the_result_but_not_the_record() {
        let mut history = History::<Chess>::default();
        for text in ["f3", "e5"] {
            history.play(history.position().read_move(text).unwrap());
        }
        let mut game = Match::new(history, [Player::Person, Player::Computer(Strength::Novice)]);
        let play =
            |game: &mut Match<Chess>, text| game.play(game.position().read_move(text).unwrap());
        assert!(matches!(play(&mut game, "--"), Err(Refusal::Illegal(_))));
        play(&mut game, "g4").unwrap();
        assert_eq!(play(&mut game, "a6"), Err(Refusal::OutOfTurn));
        let limit = Limit { time: None, ..game.question().unwrap() };
        let mut engine = Engine::new(&Programs::default());
        game.answer(
            &engine.think(game.history(), &limit, &AtomicBool::new(false), |_| {}).unwrap(),
        )
        .unwrap();
        assert_eq!(game.result().unwrap(), "Black wins by checkmate");
        assert_eq!(play(&mut game, "a3"), Err(Refusal::Over));
        assert!(game.take_back() && !game.take_back());
        assert_eq!((game.history().moves().len(), game.result()), (2, None));
        play(&mut game, "e4").unwrap();
        game.resign();
        assert_eq!(game.result().unwrap(), "Black wins by resignation");
    }
}
