//! Judges moves, and says when and why a game is over.

use crate::game::{GameKind, History, Outcome, Reason, Refereed, Ruling, Side, is_legal};

/// Why a move was not played.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Refusal {
    #[error("the move is illegal: {0}")]
    Illegal(String),
    #[error("it is not your turn")]
    OutOfTurn,
    #[error("the game is over")]
    Over,
}

pub fn allow<G: Refereed>(position: &G, mv: G::Move) -> Result<(), Refusal> {
    match position.judge(mv) {
        _ if position.mover(mv) != position.turn() => Err(Refusal::OutOfTurn),
        Err(foul) => Err(Refusal::Illegal(foul.to_string())),
        Ok(()) if is_legal(position, mv) => Ok(()),
        Ok(()) => Err(Refusal::Illegal("the game has no passing".to_owned())),
    }
}

/// `None` while the game goes on.
pub fn rule<G: Refereed>(history: &History<G>) -> Option<Ruling> {
    history.position().ruling().or_else(|| repetition(history)).or_else(|| passes(history))
}

fn repetition<G: Refereed>(history: &History<G>) -> Option<Ruling> {
    let (times, key) = (G::REPETITIONS?, history.position().repetition_key());
    let positions = Vec::from_iter(history.positions());
    let mut occurrences =
        (0..positions.len()).rev().filter(|&at| positions[at].repetition_key() == key);
    let cycle = &positions[occurrences.nth(times - 1)?..];
    let was_always_in_check =
        |side| cycle.iter().filter(|position| position.turn() == side).all(G::is_check);
    let victims = Vec::from_iter(Side::BOTH.into_iter().filter(|&side| was_always_in_check(side)));
    Some(match victims[..] {
        [victim] if G::FORBIDS_PERPETUAL_CHECK => {
            Ruling::new(Outcome::Win(victim), Reason::PerpetualCheck)
        }
        _ => Ruling::new(Outcome::Draw, Reason::Repetition),
    })
}

fn passes<G: Refereed>(history: &History<G>) -> Option<Ruling> {
    history.position().pass()?;
    let both_passed = history.moves().last_chunk::<2>()?.iter().all(|&mv| G::point(mv).is_none());
    both_passed.then_some(Ruling { outcome: None, reason: Reason::TwoPasses })
}

/// `White wins by checkmate`.
pub fn verdict(ruling: Ruling, game: GameKind) -> String {
    let cause = match ruling.reason {
        Reason::Mate => "by checkmate",
        Reason::Stalemate => "by stalemate",
        Reason::Repetition => "by repetition",
        Reason::PerpetualCheck => "because perpetual check is forbidden",
        Reason::FiftyMoves => "by the fifty-move rule",
        Reason::SixtyMoves => "after sixty moves without a capture",
        Reason::InsufficientMaterial => "by insufficient material",
        Reason::VariantRule => "by the variant's rule",
        Reason::TwoPasses => "after two passes",
        Reason::Resignation => "by resignation",
        Reason::Declaration => "by declaring an entered king",
    };
    match ruling.outcome {
        Some(Outcome::Win(side)) => format!("{} wins {cause}", game.side_name(side)),
        Some(Outcome::Draw) => format!("Drawn {cause}"),
        None => format!("Over {cause}"),
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::game::chess::{Chess, Variant};
    use crate::game::{PieceGame, go::Go, shogi::Shogi, xiangqi::Xiangqi};

    /// The verdict after the last move. There must be none before it.
    fn end<G: Refereed>(start: G, moves: &str) -> String {
        let mut history = History::new(start);
        for text in moves.split_whitespace() {
            assert_eq!(rule(&history), None, "before {text}");
            let mv = history.position().read_move(text).unwrap();
            allow(history.position(), mv).unwrap();
            history.play(mv);
        }
        rule(&history).map(|ruling| verdict(ruling, G::KIND)).unwrap_or_default()
    }

    fn from<G: PieceGame + Refereed>(fen: &str, moves: &str) -> String {
        end(G::from_fen(fen).unwrap(), moves)
    }

    #[test]
    fn chess() {
        for (fen, moves, expected) in [
            ("k7/8/1K6/8/8/8/8/7R w - - 99 80", "Rh8", "White wins by checkmate"),
            ("k7/8/1K6/8/8/8/8/7R w - - 99 80", "Rh7", "Drawn by the fifty-move rule"),
            ("k7/8/1K6/8/8/8/8/2Q5 w", "Qc7", "Drawn by stalemate"),
            ("k7/8/8/8/8/8/p7/KN6 w", "Kxa2", "Drawn by insufficient material"),
            ("k7/8/8/8/8/8/8/1R2K3 w", &"Ra1 Kb8 Rb1 Ka8 ".repeat(2), "Drawn by repetition"),
            // The first position differs, by its right to castle.
            ("k7/8/8/8/8/8/8/4K2R w K", &"Rh2 Kb8 Rh1 Ka8 ".repeat(2), ""),
        ] {
            assert_eq!(from::<Chess>(fen, moves), expected, "{moves}");
        }
        let hill = Chess::from_variant_fen("k7/8/8/8/8/4K3/8/8 w", Variant::KingOfTheHill);
        assert_eq!(end(hill.unwrap(), "Ke4"), "White wins by the variant's rule");
    }

    #[test]
    fn xiangqi() {
        let perpetual = "Black wins because perpetual check is forbidden";
        for (fen, moves, expected) in [
            ("3k5/9/R8/9/9/9/9/9/9/4K4 w", "a7a8", "Red wins by stalemate"),
            ("4k4/R8/9/9/9/9/9/9/9/3K5 w", &*"a8a9 e9e8 a9a8 e8e9 ".repeat(2), perpetual),
            (
                "4k4/9/9/9/R8/9/9/9/9/3K5 w",
                &"a5a4 e9e8 a4a5 e8e9 ".repeat(2),
                "Drawn by repetition",
            ),
            ("4k4/9/9/9/9/9/9/9/3p5/3K5 w", "d0d1", "Drawn by insufficient material"),
            (
                "4k4/9/9/9/R8/9/9/9/9/3K5 w - - 119 90",
                "a5a4",
                "Drawn after sixty moves without a capture",
            ),
        ] {
            assert_eq!(from::<Xiangqi>(fen, moves), expected, "{moves}");
        }
    }

    #[test]
    fn shogi() {
        let fen = "4k4/R8/9/9/9/9/9/9/9 b - 1";
        let checks = from::<Shogi>(fen, &"9b9a 5a5b 9a9b 5b5a ".repeat(3));
        assert_eq!(checks, "White wins because perpetual check is forbidden");
        assert_eq!(from::<Shogi>(fen, &"9b9c 5a4a 9c9b 4a5a ".repeat(3)), "Drawn by repetition");
    }

    #[test]
    fn go() {
        assert_eq!(end(Go::default(), "pass Q16 pass pass"), "Over after two passes");
    }
}
