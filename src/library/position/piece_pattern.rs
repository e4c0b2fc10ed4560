//! Patterns of chess, xiangqi and shogi: a whole board, of which only some squares matter.

use super::{Allowed, PositionQuery};
use crate::game::{Arrange, Content, FenError, GameKind, Side, Spot, with_game};

impl PositionQuery {
    /// A Go pattern, or else a board of any other game in FEN's rows.
    pub fn read_pattern(text: &str) -> Result<Self, FenError> {
        let is_of_go = |sign: char| sign.is_whitespace() || "XOxo.?#/".contains(sign);
        let game = GameKind::of_position(text.trim());
        if text.chars().all(is_of_go) || game.places_stones() || text.contains('#') {
            return Self::read_area(text);
        }
        with_game!(game, G => Self::read_board::<G>(text))
    }

    /// These squares as they are, and anything on the others.
    pub fn squares<G: Arrange>(position: &G, spots: &[Spot]) -> Self {
        let mut pattern = Self::open::<G>();
        for cell in spots.iter().map(|&spot| position.cell_at(spot)) {
            pattern.contents[cell] = Allowed::only(position.content(cell));
        }
        pattern
    }

    /// These pawns and no others, whatever the other pieces are. Go has none.
    pub fn pawn_structure<G: Arrange>(position: &G) -> Option<Self> {
        let pawns = Allowed::only(G::piece_typed('P')?) | Allowed::only(G::piece_typed('p')?);
        let mut pattern = Self::open::<G>();
        for cell in 0..pattern.shape.squares() {
            let content = position.content(cell);
            pattern.contents[cell] =
                if pawns.has(content) { Allowed::only(content) } else { !pawns };
        }
        Some(pattern)
    }

    /// What every position has.
    fn open<G: Arrange>() -> Self {
        let whole = Self::position(&G::default(), false);
        Self { contents: vec![Allowed::ANY; whole.contents.len()], is_pattern: true, ..whole }
    }

    /// The side to move may follow the rows. FEN's later fields say nothing of a pattern.
    fn read_board<G: Arrange>(text: &str) -> Result<Self, FenError> {
        let (mut pattern, start) = (Self::open::<G>(), G::default());
        let mut fields = text.split_whitespace();
        let rows = Vec::from_iter(fields.next().unwrap_or_default().split_terminator('/'));
        if rows.len() != usize::from(pattern.shape.rows) {
            let found = rows.len();
            return Err(FenError(format!("chess has 8 rows, shogi 9 and xiangqi 10, not {found}")));
        }
        for (y, row) in (0..).zip(rows) {
            let fault = |cause| FenError(format!("row {} {cause}", y + 1));
            let squares = read_row::<G>(row).map_err(fault)?;
            let (found, columns) = (squares.len(), pattern.shape.columns);
            if found != usize::from(columns) {
                return Err(fault(format!(
                    "has {found} squares, and {} has {columns}",
                    G::KIND.id()
                )));
            }
            (0..).zip(squares).for_each(|(x, it)| pattern.contents[start.cell_at((x, y))] = it);
        }
        let is_to_move = |sign: &str, side: Side| {
            G::KIND.colour(side).starts_with(sign) || (sign, G::KIND.colour(side)) == ("w", "red")
        };
        let turn = |sign: &str| {
            let side = Side::BOTH.into_iter().find(|&side| is_to_move(sign, side));
            side.ok_or_else(|| FenError(format!("the side to move is w or b, not {sign}")))
        };
        pattern.turn = fields.next().map(turn).transpose()?;
        Ok(pattern)
    }
}

fn read_row<G: Arrange>(mut row: &str) -> Result<Vec<Allowed>, String> {
    let mut squares = Vec::new();
    while !row.is_empty() {
        if let Some(rest) = row.strip_prefix('[') {
            let (set, rest) = rest.split_once(']').ok_or("has a [ that is not closed")?;
            let (mut members, mut allowed) = (set.trim_start_matches('^'), Allowed::default());
            while !members.is_empty() {
                allowed = allowed | take_sign::<G>(&mut members)?.0;
            }
            if allowed == Allowed::default() {
                return Err("has brackets with no piece in them".to_owned());
            }
            squares.push(if set.starts_with('^') { !allowed } else { allowed });
            row = rest;
        } else {
            let (allowed, times) = take_sign::<G>(&mut row)?;
            squares.extend(std::iter::repeat_n(allowed, times));
        }
    }
    Ok(squares)
}

/// What the first sign allows, and on how many squares.
fn take_sign<G: Arrange>(text: &mut &str) -> Result<(Allowed, usize), String> {
    let read = match text.as_bytes().first() {
        Some(b'?') => (Allowed::ANY, 1),
        Some(digit @ b'1'..=b'9') => (Allowed::EMPTY, usize::from(digit - b'0')),
        _ => {
            let written =
                String::from_iter(text.chars().take(1 + usize::from(text.starts_with('+'))));
            let fault = || format!("has {written}, which is no piece of {}", G::KIND.id());
            return Ok((Allowed::only(take_piece::<G>(text).ok_or_else(fault)?), 1));
        }
    };
    *text = &text[1..];
    Ok(read)
}

/// Reads a letter, with the `+` before it if the piece is promoted.
pub(super) fn take_piece<G: Arrange>(text: &mut &str) -> Option<Content> {
    let is_promoted = text.starts_with('+');
    let mut letters = text[usize::from(is_promoted)..].chars();
    let letter = match (G::KIND, letters.next()?) {
        // Some FENs call xiangqi's knight a horse, and its bishop an elephant.
        (GameKind::Xiangqi, 'H') => 'N',
        (GameKind::Xiangqi, 'h') => 'n',
        (GameKind::Xiangqi, 'E') => 'B',
        (GameKind::Xiangqi, 'e') => 'b',
        (_, letter) => letter,
    };
    let piece = G::piece_typed(letter)?;
    *text = letters.as_str();
    if is_promoted { G::turned_over(piece) } else { Some(piece) }
}
