//! Judges moves, and says when and why a game is over.

use super::{Cycle, GameKind, History, Outcome, Reason, Refereed, Ruling, is_legal};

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

/// `None` while the game goes on. An end comes before one that may be claimed.
pub fn rule<G: Refereed>(history: &History<G>) -> Option<Ruling> {
    let position = history.position();
    let declared = Ruling::claimable(Outcome::Win(position.turn()), Reason::Declaration);
    let declaration =
        position.declaration(history.origin()).and_then(Result::ok).map(|()| declared);
    let rulings = [position.ruling(), passes(history), repetition(history), declaration];
    rulings.into_iter().flatten().min_by_key(|ruling| ruling.needs_claim)
}

fn repetition<G: Refereed>(history: &History<G>) -> Option<Ruling> {
    let (key, positions) =
        (history.position().repetition_key(), Vec::from_iter(history.positions()));
    let occurrences = Vec::from_iter(
        (0..positions.len()).rev().filter(|&at| positions[at].repetition_key() == key),
    );
    let &first = occurrences.get(G::REPETITIONS - 1)?;
    let cycle = Cycle { positions: &positions[first..], moves: &history.moves()[first..] };
    G::repetition(cycle, occurrences.len())
}

fn passes<G: Refereed>(history: &History<G>) -> Option<Ruling> {
    history.position().pass()?;
    let both_passed = history.moves().last_chunk::<2>()?.iter().all(|&mv| G::point(mv).is_none());
    both_passed.then_some(Ruling::undecided(Reason::TwoPasses))
}

/// `White wins by checkmate`.
pub fn verdict(ruling: Ruling, game: GameKind) -> String {
    let cause = match ruling.reason {
        Reason::Mate => "by checkmate",
        Reason::Stalemate => "by stalemate",
        Reason::Repetition => "by repetition",
        Reason::PerpetualCheck => "because perpetual check is forbidden",
        Reason::PerpetualChase => "because perpetual chase is forbidden",
        Reason::LongCycle => "because the position keeps repeating",
        Reason::FiftyMoves => "by the fifty-move rule",
        Reason::SeventyFiveMoves => "by the seventy-five-move rule",
        Reason::SixtyMoves => "after sixty moves without a capture",
        Reason::InsufficientMaterial => "by insufficient material",
        Reason::VariantRule => "by the variant's rule",
        Reason::TwoPasses => "after two passes",
        Reason::Resignation => "by resignation",
        Reason::Declaration => "by declaring an entered king",
        Reason::FalseDeclaration => "because the other side's declaration was false",
        Reason::Agreement => "by agreement",
        Reason::Time if ruling.outcome == Some(Outcome::Draw) => {
            "as time ran out against a side that cannot mate"
        }
        Reason::Time => "on time",
        Reason::Absence => "because the other side left",
        Reason::Forfeit => "by forfeit",
        Reason::MoveLimit => "at the limit of moves",
        Reason::Cancelled => return "Cancelled for want of a first move".to_owned(),
    };
    match ruling.outcome {
        Some(Outcome::Win(side)) => format!("{} wins {cause}", game.side_name(side)),
        Some(Outcome::Draw) => format!("Drawn {cause}"),
        None if ruling.reason == Reason::LongCycle => format!("No result {cause}"),
        None => format!("Over {cause}"),
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::game::chess::{Chess, Variant};
    use crate::game::go::{Go, tests::diagram};
    use crate::game::shogi::{Handicap, Shogi};
    use crate::game::{PieceGame, xiangqi::Xiangqi};

    /// The verdict after the last move, with `?` if it must be claimed.
    /// None before it may have ended the game.
    fn end<G: Refereed>(start: G, moves: &str) -> String {
        let mut history = History::new(start);
        for text in moves.split_whitespace() {
            assert!(rule(&history).is_none_or(|it| it.needs_claim), "before {text}");
            let mv = history.position().read_move(text).unwrap();
            allow(history.position(), mv).unwrap();
            history.play(mv);
        }
        let words = |it: Ruling| verdict(it, G::KIND) + if it.needs_claim { "?" } else { "" };
        rule(&history).map(words).unwrap_or_default()
    }

    fn from<G: PieceGame + Refereed>(fen: &str, moves: &str) -> String {
        end(G::from_fen(fen).unwrap(), moves)
    }

    #[test]
    fn chess() {
        for (fen, moves, expected) in [
            ("k7/8/1K6/8/8/8/8/7R w - - 99 80", "Rh8", "White wins by checkmate"),
            ("k7/8/1K6/8/8/8/8/7R w - - 99 80", "Rh7", "Drawn by the fifty-move rule?"),
            ("k7/8/1K6/8/8/8/8/7R w - - 149 80", "Rh7", "Drawn by the seventy-five-move rule"),
            ("k7/8/1K6/8/8/8/8/2Q5 w", "Qc7", "Drawn by stalemate"),
            ("k7/8/8/8/8/8/p7/KN6 w", "Kxa2", "Drawn by insufficient material"),
            ("k7/8/8/8/8/8/8/1R2K3 w", &"Ra1 Kb8 Rb1 Ka8 ".repeat(2), "Drawn by repetition?"),
            ("k7/8/8/8/8/8/8/1R2K3 w", &"Ra1 Kb8 Rb1 Ka8 ".repeat(4), "Drawn by repetition"),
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
                "Drawn by repetition?",
            ),
            ("4k4/9/9/9/9/9/9/9/3p5/3K5 w", "d0d1", "Drawn by insufficient material"),
            (
                "4k4/9/9/9/R8/9/9/9/9/3K5 w - - 119 90",
                "a5a4",
                "Drawn after sixty moves without a capture?",
            ),
        ] {
            assert_eq!(from::<Xiangqi>(fen, moves), expected, "{moves}");
        }
    }

    #[test]
    fn a_chase_loses_only_if_it_threatens_to_win_something() {
        // Red's piece follows Black's from the a-file to the b-file and back.
        let verdict = |prey: &str, back: &str, hunter: &str| {
            let fen = format!("4k4/9/{back}/{prey}/9/9/9/1{hunter}7/9/3K5 w");
            from::<Xiangqi>(&fen, &"b2a2 a6b6 a2b2 b6a6 ".repeat(2))
        };
        let (lost, drawn) =
            ("Black wins because perpetual chase is forbidden", "Drawn by repetition?");
        assert_eq!(verdict("c8", "9", "R"), lost);
        assert_eq!(verdict("c7r", "9", "R"), drawn, "protected");
        assert_eq!(verdict("r8", "9", "R"), drawn, "an offer to exchange");
        let screened = "4k4/9/9/r7r/9/PP7/9/1C7/9/3K5 w";
        assert_eq!(from::<Xiangqi>(screened, &"b2a2 a6b6 a2b2 b6a6 ".repeat(2)), lost);
        let by_soldier = "4k4/9/9/c8/1P7/9/9/9/9/3K5 w";
        assert_eq!(from::<Xiangqi>(by_soldier, &"b5a5 a6b6 a5b5 b6a6 ".repeat(2)), drawn);
        // The check does not turn the horses' offer to exchange into a chase.
        let by_turns = "5k3/9/6R2/9/6n2/4N4/9/9/3K5/9 w";
        assert_eq!(from::<Xiangqi>(by_turns, &"g7f7 f9e9 f7g7 e9f9 ".repeat(2)), drawn);
    }

    #[test]
    fn a_declaration_needs_the_king_ten_pieces_and_the_points() {
        let judged = |sfen: &str, start: &Shogi| {
            Shogi::from_fen(sfen).unwrap().declaration(start).unwrap().err().unwrap_or_default()
        };
        for (sfen, why) in [
            ("RB2K2BR/GGSS1PP2/9/9/9/9/9/9/4k4 b 2P", ""),
            ("RB2K2BR/GGSS1PP2/9/9/9/9/9/9/4k4 b P", "it has 27 of 28 points"),
            ("RB2K2BR/GGSS1P3/9/6P2/9/9/9/9/4k4 b 9P", "only 9 of 10 pieces have entered"),
            ("RB5BR/GGSS1PP2/9/4K4/9/9/9/9/4k4 b 9P", "the king has not entered"),
            ("RB1gK2BR/GGSS1PP2/9/9/9/9/9/9/4k4 b 9P", "the king is in check"),
            ("4K4/9/9/9/9/9/9/ggss1pp2/rb2k2br w p", ""),
        ] {
            assert_eq!(judged(sfen, &Shogi::default()), why, "{sfen}");
        }
        let (short, rook_given) =
            ("4K4/9/9/9/9/9/9/ggss1ppp1/rb2k2b1 w", Handicap::from_name("飛車落ち").unwrap());
        assert_eq!(judged(short, &Shogi::default()), "it has 22 of 27 points");
        assert_eq!(judged(short, &rook_given.position()), "");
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
        let triple_ko = diagram(".XO..XO..XO. XO.OX.XOXO.O .XO..XO..XO.");
        let cycle = "C2 F2 L2 B2 G2 K2 ".repeat(2);
        assert_eq!(end(triple_ko, &cycle), "No result because the position keeps repeating");
    }
}
