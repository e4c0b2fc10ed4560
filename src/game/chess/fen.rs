//! Reads FEN, X-FEN and Shredder-FEN as they are found, and writes X-FEN.

use shakmaty::fen::{Fen, LossyFenError, ParseFenError};
use shakmaty::{Bitboard, Castles, CastlingMode, Color, Piece, Role, Setup, Square};

use super::{Chess, Move, Variant};
use crate::game::{FenError, Game};

impl Chess {
    /// Reads any placement of pieces. Later fields may be missing, text after them is ignored,
    /// and rights that the pieces cannot have are dropped.
    ///
    /// Under [`Variant::Standard`] the FEN may itself show Chess960, Crazyhouse or Three-check.
    pub fn from_variant_fen(fen: &str, variant: Variant) -> Result<Self, FenError> {
        let fields = Fields::split(fen)?;
        let mut setup = fields.parse()?;
        let shuffled = variant == Variant::Chess960 || shows_chess960(&setup, fields.castling);
        let variant = match variant {
            Variant::Standard if fields.has_pockets() => Variant::Crazyhouse,
            Variant::Standard if fields.checks.is_some() => Variant::ThreeCheck,
            Variant::Standard if shuffled => Variant::Chess960,
            named => named,
        };
        let castling = CastlingMode::from_chess960(shuffled);
        setup.castling_rights = possible_rights(&setup, castling);
        fit_to_variant(&mut setup, variant);
        let mut chess = Self { setup, variant, castling, last_squares: None };
        chess.setup.ep_square = chess.usable_en_passant();
        Ok(chess)
    }

    pub(super) fn write_fen(&self) -> String {
        let setup = Setup { ep_square: self.usable_en_passant(), ..self.setup.clone() };
        Fen::try_from_setup(setup).unwrap_or_else(LossyFenError::ignore).to_string()
    }

    /// The en-passant square only if the capture is legal, so that equal positions read the same.
    pub(super) fn usable_en_passant(&self) -> Option<Square> {
        let to = self.setup.ep_square?;
        let left_square = to.offset(self.setup.turn.fold_wb(8, -8))?;
        if self.passed_pawn(to).is_none() || self.setup.board.occupied().contains(left_square) {
            return None;
        }
        let mut pawns = self.origins(Role::Pawn, to).into_iter();
        pawns
            .any(|from| self.judge(Move::Normal { from, to, promotion: None }).is_ok())
            .then_some(to)
    }
}

/// A FEN's fields, with defaults for those that are missing.
struct Fields<'a> {
    placement: &'a str,
    turn: &'a str,
    castling: &'a str,
    en_passant: &'a str,
    checks: Option<&'a str>,
    halfmoves: &'a str,
    fullmoves: &'a str,
}

impl<'a> Fields<'a> {
    fn split(fen: &'a str) -> Result<Self, FenError> {
        let fields = fen.split(';').next().unwrap_or(fen);
        let mut words = fields.split_whitespace().peekable();
        let mut next = |fits: fn(&str) -> bool| words.next_if(|word| fits(word));
        let placement = next(|_| true).ok_or_else(|| FenError("there is no position".into()))?;
        let turn = match next(|word| word.len() == 1) {
            None | Some("w" | "W" | "-") => "w",
            Some("b" | "B") => "b",
            Some(other) => {
                return Err(FenError(format!("the side to move is `{other}`, not `w` or `b`")));
            }
        };
        let castling = next(is_castling).unwrap_or("-");
        let en_passant = next(is_en_passant).unwrap_or("-");
        // Three-check counts come before the counters or, on Lichess, after them.
        let checks = next(is_check_count);
        let halfmoves = next(is_number).unwrap_or("0");
        let fullmoves = next(is_number).unwrap_or("1");
        let checks = checks.or_else(|| next(is_check_count));
        Ok(Self { placement, turn, castling, en_passant, checks, halfmoves, fullmoves })
    }

    fn parse(&self) -> Result<Setup, FenError> {
        let Self { placement, turn, castling, en_passant, checks, halfmoves, fullmoves } = self;
        let (placement, castling) = (placement.replace("[-]", "[]"), castling.replace('-', ""));
        let castling = if castling.is_empty() { "-" } else { &castling };
        let checks = checks.unwrap_or_default();
        let fen =
            format!("{placement} {turn} {castling} {en_passant} {checks} {halfmoves} {fullmoves}");
        fen.parse().map(Fen::into_setup).map_err(|error| FenError(self.explain(&error)))
    }

    fn explain(&self, error: &ParseFenError) -> String {
        match error {
            ParseFenError::InvalidCastling => {
                format!("`{}` gives a side more than two castling rights", self.castling)
            }
            ParseFenError::InvalidPocket => "what follows the eighth rank is not a pocket".into(),
            _ => placement_fault(self.placement).unwrap_or_else(|| error.to_string()),
        }
    }

    /// In brackets, or as a ninth rank.
    fn has_pockets(&self) -> bool {
        self.placement.ends_with(']')
            || self.placement.split('/').nth(8).is_some_and(|pocket| !pocket.is_empty())
    }
}

fn is_castling(word: &str) -> bool {
    word.len() <= 4
        && word.chars().all(|c| matches!(c.to_ascii_lowercase(), 'k' | 'q' | 'a'..='h' | '-'))
}

fn is_en_passant(word: &str) -> bool {
    matches!(word.as_bytes(), [b'-'] | [b'a'..=b'h', b'1'..=b'8'])
}

fn is_check_count(word: &str) -> bool {
    matches!(word.strip_prefix('+').unwrap_or(word).as_bytes(), [b'0'..=b'3', b'+', b'0'..=b'3'])
}

fn is_number(word: &str) -> bool {
    word.bytes().all(|byte| byte.is_ascii_digit())
}

fn placement_fault(placement: &str) -> Option<String> {
    let ranks = Vec::from_iter(placement.split('[').next()?.split('/'));
    if ranks.len() < 8 {
        return Some(format!("the board has {} of its 8 ranks", ranks.len()));
    }
    (1..=8).rev().zip(ranks).find_map(|(number, rank)| {
        let width = |c| match c {
            '~' => Ok(0),
            '1'..='9' => Ok(c as usize - '0' as usize),
            _ => Piece::from_char(c).map(|_| 1).ok_or(c),
        };
        match rank.chars().map(width).sum::<Result<usize, char>>() {
            Ok(8) => None,
            Ok(squares) => Some(format!("rank {number} has {squares} squares")),
            Err(c) => Some(format!("rank {number} has `{c}`, which is not a piece")),
        }
    })
}

pub(super) fn possible_rights(setup: &Setup, mode: CastlingMode) -> Bitboard {
    Castles::from_setup(setup, mode).unwrap_or_else(|fewer| fewer).castling_rights()
}

/// Tells unlabelled Chess960 from an ordinary position whose `KQkq` was never updated.
fn shows_chess960(setup: &Setup, castling_field: &str) -> bool {
    let rights = possible_rights(setup, CastlingMode::Chess960);
    if rights == possible_rights(setup, CastlingMode::Standard) {
        return false;
    }
    let names_files = castling_field.contains(|c| !"KQkq-".contains(c));
    let unmoved = Bitboard::BACKRANKS.is_subset(setup.board.occupied());
    names_files || rights == setup.castling_rights && (unmoved || sides_started_alike(setup))
}

/// Whether the kings and rooks that may still castle fit one array for both sides.
fn sides_started_alike(setup: &Setup) -> bool {
    let rights = setup.castling_rights;
    let castling_king =
        |color: Color| setup.board.king_of(color).filter(|_| (rights & color.backrank()).any());
    let kings = castling_king(Color::White).zip(castling_king(Color::Black));
    let rooks_of_both_sides = rights | rights.flip_vertical();
    kings.is_none_or(|(white, black)| white.file() == black.file())
        && rooks_of_both_sides.count() <= 4
}

/// Gives the position the parts that the variant has, and no others.
fn fit_to_variant(setup: &mut Setup, variant: Variant) {
    let start = variant.start();
    setup.pockets = start.pockets.map(|empty| setup.pockets.unwrap_or(empty));
    setup.remaining_checks =
        start.remaining_checks.map(|all| setup.remaining_checks.unwrap_or(all));
    if start.pockets.is_none() {
        setup.promoted = Bitboard::EMPTY;
    }
    if start.castling_rights.is_empty() {
        setup.castling_rights = Bitboard::EMPTY;
    }
}
