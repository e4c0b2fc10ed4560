//! What both makes need in decoding moves, which name a piece by its place in a list.

use crate::game::Game;
use crate::game::chess::{Chess, Move, Role, Square, Variant, castled_squares};
use crate::record::{Builder, Fault, FaultKind};

/// Each holds the lists of pieces to go back to.
const MAX_OPEN_VARIATIONS: usize = 100_000;

/// What a move does to the pieces.
pub struct Effect {
    /// Origins and targets: the moved piece's, and in castling the rook's.
    pub shifts: [Option<(Square, Square)>; 2],
    pub captured: Option<Square>,
}

impl Effect {
    pub fn of(mv: Move, before: &Chess) -> Self {
        match mv {
            Move::Normal { from, to, .. } => {
                Self { shifts: [Some((from, to)), None], captured: before.victim_of(from, to) }
            }
            Move::Castle { king, rook } => {
                let (king_to, rook_to) = castled_squares(king, rook);
                Self { shifts: [Some((king, king_to)), Some((rook, rook_to))], captured: None }
            }
            Move::Drop { .. } | Move::Null => Self { shifts: [None; 2], captured: None },
        }
    }
}

pub fn castle(position: &Chess, is_short: bool) -> Option<Move> {
    position.read_move(if is_short { "O-O" } else { "O-O-O" }).ok()
}

/// `None` if the mover has no piece there, or one on the target.
pub fn normal(position: &Chess, from: Square, to: Square, promotion: Option<Role>) -> Option<Move> {
    let is_own = |square| position.piece_at(square).is_some_and(|it| it.0 == position.turn());
    (is_own(from) && !is_own(to)).then_some(Move::Normal { from, to, promotion })
}

pub fn damaged(what: &str) -> Fault {
    Fault::syntax(format!("the game is damaged: {what}"))
}

pub fn check_open_variations(count: usize) -> Result<(), Fault> {
    if count > MAX_OPEN_VARIATIONS {
        return Err(Fault::over("100,000 variations open at once in a database's game"));
    }
    Ok(())
}

/// Damage becomes a warning, so that what came before it is kept.
pub fn survive(outcome: Result<(), Fault>, builder: &mut Builder<Chess>) -> Result<(), Fault> {
    match outcome {
        Err(fault) if fault.kind != FaultKind::Limit => {
            builder.warn(FaultKind::Syntax, fault.message);
            Ok(())
        }
        other => other,
    }
}

/// The tags that say where a game starts, if not in the usual position.
pub fn start_tags(start: &Chess) -> Vec<(&'static str, String)> {
    let is_shuffled = start.variant() == Variant::Chess960;
    let fen = start.fen().filter(|fen| is_shuffled || Some(fen) != Chess::default().fen().as_ref());
    let mut tags = fen.map_or_else(Vec::new, |fen| vec![("SetUp", "1".to_owned()), ("FEN", fen)]);
    tags.extend(is_shuffled.then(|| ("Variant", start.variant().name().to_owned())));
    tags
}
