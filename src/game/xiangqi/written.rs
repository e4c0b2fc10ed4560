//! A move as it is written, and what it can mean in a position.

use std::str::FromStr;

use super::algebraic::Algebraic;
use super::relative::{Action, Relative, Standing};
use super::{Foul, Move, RankBase, Xiangqi, algebraic, chinese, vietnamese, wxf};
use crate::game::scanner::NormalScanner;
use crate::game::{Game, MoveError, Notation, Side};

/// The family of notations that a text belongs to.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Style {
    /// 炮二平五, simplified or traditional
    Chinese,
    /// `C2=5`, or in Vietnamese `P2-5`
    Wxf,
    /// `h2e2`
    Coordinates,
    /// `Che2`
    Algebraic,
}

/// The ways in which files spell their moves.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Spelling {
    Of(Notation),
    /// `C2.5`
    DottedWxf,
    Vietnamese,
    /// `H2-E2`, which is what PGN means by ICCS.
    Capitals,
    /// `h2e2`, or with `h3e3` for that
    Coordinates(RankBase),
    /// `Che2`, with the letters of the elephant and the horse
    Algebraic(RankBase, [char; 2]),
}

/// A move that has been parsed and has yet to meet a position.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct WrittenMove(Form);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Form {
    Chinese(Relative, Side),
    Wxf(Relative, Option<Side>),
    Algebraic(Algebraic),
}

/// How believable a reading is, best first.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Merit {
    Legal,
    ExposesKing,
    Obstructed,
    Impossible,
}

impl WrittenMove {
    /// Parses the move that `text` starts with, and returns its length in bytes too.
    ///
    /// Try this before cutting off a move number: `13+1` is a move, and `13.` is not.
    pub fn parse_prefix(text: &str) -> Option<(Self, usize)> {
        NormalScanner::prefix(text, |scanner| {
            let form = (scanner.attempt(chinese::parse).map(|(mv, side)| Form::Chinese(mv, side)))
                .or_else(|| scanner.attempt(wxf::parse).map(|(mv, side)| Form::Wxf(mv, side)))
                .or_else(|| scanner.attempt(Algebraic::parse).map(Form::Algebraic))
                .or_else(|| vietnamese::parse(scanner).map(|mv| Form::Wxf(mv, None)))?;
            Some(Self(form))
        })
    }

    /// `P` and `B` mean other pieces in WXF, so only a whole record can tell that it is Vietnamese.
    pub fn in_vietnamese(text: &str) -> Option<Self> {
        let (relative, length) = NormalScanner::prefix(text, vietnamese::parse)?;
        (length == text.len()).then_some(Self(Form::Wxf(relative, None)))
    }

    pub fn style(self) -> Style {
        match self.0 {
            Form::Chinese(..) => Style::Chinese,
            Form::Wxf(..) => Style::Wxf,
            Form::Algebraic(Algebraic { role: None, .. }) => Style::Coordinates,
            Form::Algebraic(_) => Style::Algebraic,
        }
    }

    /// The side that Chinese numerals, or a WXF letter in lower case, hint at. The hint can
    /// settle who starts; readings go by the position's turn alone.
    pub fn suggested_side(self) -> Option<Side> {
        match self.0 {
            Form::Chinese(_, side) => Some(side),
            Form::Wxf(_, side) => side,
            Form::Algebraic(_) => None,
        }
    }

    /// The base that a rank 0 or 10 proves.
    pub fn rank_base(self) -> Option<RankBase> {
        match self.0 {
            Form::Algebraic(algebraic) => algebraic.rank_base(),
            _ => None,
        }
    }

    /// The legal moves that the text can mean or, if there are none, the least illegal of those
    /// with the right shape. Coordinates mean their move whenever its source holds a piece.
    pub fn readings(self, position: &Xiangqi, base: RankBase) -> Vec<Move> {
        let mut moves = match self.0 {
            Form::Chinese(relative, _) | Form::Wxf(relative, _) => relative.candidates(position),
            Form::Algebraic(algebraic) => algebraic.candidates(position, base),
        };
        if self.style() != Style::Coordinates {
            let best = moves.iter().map(|&mv| merit(position, mv)).min();
            let best = best.filter(|&best| best != Merit::Impossible);
            moves.retain(|&mv| Some(merit(position, mv)) == best);
        }
        // A pawn that steps sideways names its file, so a bare point is the push.
        let is_push = |mv: &Move| mv.from.x() == mv.to.x();
        if matches!(self.0, Form::Algebraic(it) if it.is_bare) && moves.iter().any(is_push) {
            moves.retain(is_push);
        }
        moves
    }

    /// The one reading of a move that stands alone. Ranks count from 0, unless there is a
    /// rank 10 or an algebraic move makes better sense counted from 1.
    pub(super) fn resolve(self, position: &Xiangqi) -> Result<Move, MoveError> {
        let best_merit = |&base: &RankBase| {
            self.readings(position, base)
                .first()
                .map_or(Merit::Impossible, |&mv| merit(position, mv))
        };
        let base = match self.style() {
            Style::Algebraic => RankBase::BOTH.into_iter().min_by_key(best_merit),
            _ => self.rank_base(),
        };
        match self.readings(position, base.unwrap_or(RankBase::Zero))[..] {
            [] => Err(MoveError::Impossible),
            [mv] => Ok(mv),
            _ => Err(MoveError::Ambiguous),
        }
    }
}

/// Parses a text that is one move, perhaps with `!` and `?` after it.
impl FromStr for WrittenMove {
    type Err = MoveError;

    fn from_str(text: &str) -> Result<Self, MoveError> {
        let text = text.trim().trim_end_matches(['!', '?', '！', '？']);
        match Self::parse_prefix(text) {
            Some((written, length)) if length == text.len() => Ok(written),
            _ => Err(MoveError::Syntax),
        }
    }
}

fn merit(position: &Xiangqi, mv: Move) -> Merit {
    match position.judge(mv) {
        Ok(()) => Merit::Legal,
        Err(Foul::KingInCheck | Foul::KingsFacing) => Merit::ExposesKing,
        Err(Foul::Blocked(_) | Foul::NoScreen | Foul::OwnPiece) => Merit::Obstructed,
        Err(_) => Merit::Impossible,
    }
}

pub(super) fn write(position: &Xiangqi, mv: Move, notation: Notation) -> String {
    match notation {
        Notation::Iccs => mv.to_string(),
        _ => write_relative(position, mv, notation).unwrap_or_else(|| mv.to_string()),
    }
}

impl Spelling {
    pub fn write(self, position: &Xiangqi, mv: Move) -> String {
        let vietnamese = || {
            let standing = Standing::of(position, mv.from)?;
            let text = vietnamese::write(standing, Action::of(mv, standing.piece.side));
            (WrittenMove::in_vietnamese(&text)?.readings(position, RankBase::Zero) == [mv])
                .then_some(text)
        };
        match self {
            Self::Of(notation) => write(position, mv, notation),
            Self::DottedWxf => write(position, mv, Notation::Wxf).replace('=', "."),
            Self::Vietnamese => vietnamese().unwrap_or_else(|| mv.to_string()),
            Self::Capitals => {
                [mv.from, mv.to].map(|it| RankBase::Zero.name(it).to_uppercase()).join("-")
            }
            Self::Coordinates(base) => base.name(mv.from) + &base.name(mv.to),
            Self::Algebraic(base, letters) => algebraic::write(position, mv, base, letters),
        }
    }
}

/// The move in Chinese or WXF, if that would be read back as the same move.
fn write_relative(position: &Xiangqi, mv: Move, notation: Notation) -> Option<String> {
    let standing = Standing::of(position, mv.from)?;
    let action = Action::of(mv, standing.piece.side);
    let text = match notation {
        Notation::Wxf => wxf::write(standing, action),
        _ => chinese::write(standing, action, notation == Notation::Traditional)?,
    };
    let mut on_turn = position.clone();
    on_turn.set_turn(standing.piece.side);
    (on_turn.read_move(&text) == Ok(mv)).then_some(text)
}
