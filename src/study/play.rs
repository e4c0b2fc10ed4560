//! A game in play, between any two of person and computer.

use crate::engine::{Analysis, Claim, Limit, Strength};
use crate::game::go::Count;
use crate::game::referee::{Refusal, allow, rule, verdict};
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
    /// The end that a player may claim now.
    claim: Option<Ruling>,
    count: Option<Count>,
}

impl<G: Refereed> Match<G> {
    pub fn new(history: History<G>, players: [Player; 2]) -> Self {
        let inherited = history.moves().len();
        let mut game = Self { players, inherited, history, ruling: None, claim: None, count: None };
        game.judge();
        game
    }

    /// A game that someone else has refereed.
    pub fn ended(history: History<G>, ruling: Ruling, count: Option<Count>) -> Self {
        let players = [Player::Person; 2];
        Self { players, inherited: 0, history, ruling: Some(ruling), claim: None, count }
    }

    /// Two people may be entering a score sheet that goes on, so they claim for themselves. The
    /// computer and its opponent claim at once.
    fn judge(&mut self) {
        let (ruling, is_between_people) =
            (rule(&self.history), self.players == [Player::Person; 2]);
        // Players who go on from a repetition, or from two passes, have chosen to.
        let stands = |ruling: &Ruling| {
            self.history.moves().len() > self.inherited
                || ruling.reason == Reason::Declaration
                || !ruling.needs_claim && self.position().ruling().is_some()
        };
        self.ruling =
            ruling.filter(|ruling| !(ruling.needs_claim && is_between_people) && stands(ruling));
        self.claim = ruling.filter(|ruling| ruling.needs_claim);
        self.count = None;
    }

    /// What [`Self::make_claim`] would give.
    pub fn claim(&self) -> Option<Ruling> {
        self.claim.filter(|_| self.ruling.is_none())
    }

    /// Ends the game by a draw or a declaration, or says why it cannot.
    pub fn make_claim(&mut self) -> Result<(), String> {
        let why = match self.position().declaration(self.history.origin()) {
            Some(Err(why)) => format!("no win can be declared: {why}"),
            _ => "there is no draw to claim".to_owned(),
        };
        self.ruling = Some(self.claim().ok_or(why)?);
        Ok(())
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
            // A true declaration would have ended the game already.
            (Some(Claim::Win), _) => self.award(!turn, Reason::FalseDeclaration),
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
        self.judge();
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
        self.judge();
        self.ruling = None;
        true
    }

    /// Whether a game of Go waits for its count, which goes to [`Self::settle`].
    pub fn needs_count(&self) -> bool {
        self.ruling.is_some_and(|ruling| ruling == Ruling::undecided(Reason::TwoPasses))
    }

    /// It may be called again, with other stones dead.
    pub fn settle(&mut self, count: Count) {
        if let Some(ruling) = self.ruling.as_mut().filter(|it| it.reason == Reason::TwoPasses) {
            (ruling.outcome, self.count) = (Some(count.outcome()), Some(count));
        }
    }

    /// In a sentence, once the game is over.
    pub fn result(&self) -> Option<String> {
        self.count().map(Count::verdict).or(self.ruling.map(|ruling| verdict(ruling, G::KIND)))
    }
}

#[cfg(test)]
mod tests {
    use std::sync::atomic::AtomicBool;

    use super::*;
    use crate::engine::{Engine, Programs};
    use crate::game::{Game, PieceGame, chess::Chess, shogi::Shogi};

    #[test]
    fn two_people_claim_for_themselves_and_the_computer_does_not_wait() {
        let mut game = Match::new(History::<Chess>::default(), [Player::Person; 2]);
        assert_eq!(game.make_claim().unwrap_err(), "there is no draw to claim");
        for text in "Nf3 Nf6 Ng1 Ng8 ".repeat(3).split_whitespace() {
            game.play(game.position().read_move(text).unwrap()).unwrap();
        }
        assert!(game.result().is_none() && game.make_claim().is_ok());
        assert_eq!(game.result().unwrap(), "Drawn by repetition");

        let entered = Shogi::from_fen("RB2K2BR/GGSS1PP2/9/9/9/9/9/9/4k4 b 2P").unwrap();
        let result =
            |first| Match::new(History::new(entered.clone()), [first, Player::Person]).result();
        assert_eq!(result(Player::Person), None);
        assert_eq!(
            result(Player::Computer(Strength::Best)).unwrap(),
            "Black wins by declaring an entered king"
        );
    }

    #[test]
    fn an_engine_that_declares_falsely_loses() {
        let mut game = Match::new(
            History::<Shogi>::default(),
            [Player::Computer(Strength::Best), Player::Person],
        );
        game.answer(&Analysis { claim: Some(Claim::Win), ..Analysis::default() }).unwrap();
        assert_eq!(
            game.ruling(),
            Some(Ruling::new(Outcome::Win(Side::Second), Reason::FalseDeclaration))
        );
    }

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
