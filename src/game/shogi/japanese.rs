//! The Japan Shogi Association's notation (`９三銀右上不成`), and KIF's form of it (`７六歩(77)`).

use std::fmt;

use super::written::{choose, confirm};
use super::{Action, Motion, Move, Piece, Place, Relative, Role, Shogi, Square};
use crate::game::scanner::{Scanner, digit, number_in};
use crate::game::{MoveError, Side};

/// How files 1 to 9 are written.
pub const WIDE_DIGITS: [char; 9] = ['１', '２', '３', '４', '５', '６', '７', '８', '９'];
/// How ranks 1 to 9 are written.
pub const KANJI_NUMERALS: [char; 9] = ['一', '二', '三', '四', '五', '六', '七', '八', '九'];

// Of the words with one meaning, the first is the one that is written.
const MARKS: &[(&str, Side)] = &[
    ("▲", Side::First),
    ("☗", Side::First),
    ("▼", Side::First),
    ("△", Side::Second),
    ("☖", Side::Second),
    ("▽", Side::Second),
];
const PLACES: &[(&str, Place)] =
    &[("左", Place::Left), ("右", Place::Right), ("直", Place::Behind)];
const MOTIONS: &[(&str, Motion)] = &[
    ("上", Motion::Forward),
    ("行", Motion::Forward),
    ("入", Motion::Forward),
    ("引", Motion::Back),
    ("寄", Motion::Sideways),
];
const ACTIONS: &[(&str, Action)] = &[
    ("成", Action::Promote),
    ("不成", Action::Decline),
    ("生", Action::Decline),
    ("打", Action::Drop),
    ("合", Action::Drop),
];

/// A move as written, before it meets a position.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct JapaneseMove {
    /// The side mark. Without one, the move is that of the side to move.
    pub side: Option<Side>,
    /// `None` is 同, the destination of the move before.
    pub to: Option<Square>,
    pub role: Role,
    pub relative: Relative,
    pub action: Action,
    /// KIF's origin, in brackets.
    pub from: Option<Square>,
}

impl JapaneseMove {
    /// The move that `text` starts with, and its length in bytes.
    pub fn parse_prefix(text: &str) -> Option<(Self, usize)> {
        Scanner::prefix(text, Self::scan)
    }

    fn scan(scanner: &mut Scanner) -> Option<Self> {
        let side = scanner.word(MARKS);
        if side.is_some() {
            scanner.skip_blanks();
        }
        let to = destination(scanner)?;
        let role = role(scanner)?;
        let relative = relative(scanner);
        let mut action = scanner.word(ACTIONS).unwrap_or(Action::Plain);
        let from = scanner.attempt(origin);
        if from == Some(None) {
            action = Action::Drop;
        }
        Some(Self { side, to, role, relative, action, from: from.flatten() })
    }

    /// How `mv` is written, with no side mark. `None` if it starts from an empty square.
    ///
    /// The origin is given only where words fail, as when the piece does not move that way.
    pub fn describe(position: &Shogi, mv: Move) -> Option<Self> {
        let (piece, to) = (position.moved_piece(mv)?, mv.destination());
        let origins = position.origins(piece, to);
        let mut written = Self {
            side: None,
            to: Some(to).filter(|&to| Some(to) != last_destination(position)),
            role: piece.role,
            relative: Relative::default(),
            action: Action::of(position, mv),
            from: None,
        };
        if let Some(from) = mv.origin() {
            let relative = Relative::describe(piece, from, to, &origins);
            if relative.select(&origins, to, piece.side) == [from] {
                written.relative = relative;
            } else {
                written.from = Some(from);
            }
        } else if origins.is_empty() && Role::IN_HAND.contains(&piece.role) {
            written.action = Action::Plain;
        }
        Some(written)
    }

    pub fn resolve(self, position: &Shogi) -> Result<Move, MoveError> {
        let Self { role, relative, action, .. } = self;
        let to = self.to.or(last_destination(position)).ok_or(MoveError::Impossible)?;
        let side = self.side.unwrap_or(position.turn);
        let piece = Piece { side, role };
        let drop = Move::Drop { piece, to };
        if action == Action::Drop {
            return Ok(drop);
        }
        if let Some(from) = self.from {
            return confirm(position, role, action.board_move(from, to));
        }
        let origins = relative.select(&position.origins(piece, to), to, side);
        let is_bare = action == Action::Plain && relative == Relative::default();
        let drop = (is_bare && Role::IN_HAND.contains(&role)).then_some(drop);
        choose(position, origins.iter().map(|&from| action.board_move(from, to)), drop)
    }
}

/// The side that a mark such as ▲ or ☖ stands for.
pub fn side_mark(mark: char) -> Option<Side> {
    MARKS.iter().find(|entry| entry.0.starts_with(mark)).map(|entry| entry.1)
}

fn last_destination(position: &Shogi) -> Option<Square> {
    position.last_move().map(Move::destination)
}

/// A square, 同, or both in either order. The inner `None` is 同 alone.
fn destination(scanner: &mut Scanner) -> Option<Option<Square>> {
    let mut to = scanner.attempt(square);
    let same = scanner.skip("同仝");
    if same {
        scanner.skip_blanks();
        to = to.or_else(|| scanner.attempt(square));
    }
    scanner.skip_blanks();
    (same || to.is_some()).then_some(to)
}

fn square(scanner: &mut Scanner) -> Option<Square> {
    Square::new(number(scanner)?, number(scanner)?)
}

fn number(scanner: &mut Scanner) -> Option<u8> {
    let wide = scanner.take(|c| number_in(WIDE_DIGITS, c));
    wide.or_else(|| scanner.take(|c| number_in(KANJI_NUMERALS, c))).or_else(|| scanner.take(digit))
}

fn role(scanner: &mut Scanner) -> Option<Role> {
    let promoted = scanner.skip("成");
    let role = scanner.take(Role::from_kanji)?;
    if promoted { role.promoted() } else { Some(role) }
}

/// The two words, in either order.
fn relative(scanner: &mut Scanner) -> Relative {
    let place = scanner.word(PLACES);
    let motion = scanner.word(MOTIONS);
    Relative { place: place.or_else(|| scanner.word(PLACES)), motion }
}

/// The inner `None` is `(00)`, the hand.
fn origin(scanner: &mut Scanner) -> Option<Option<Square>> {
    scanner.skip_blanks();
    scanner.skip("(（").then_some(())?;
    let from = scanner.word(&[("00", None)]).or_else(|| square(scanner).map(Some))?;
    scanner.skip(")）").then_some(from)
}

fn word_for<T: PartialEq>(words: &[(&'static str, T)], meaning: Option<T>) -> &'static str {
    let entry = words.iter().find(|entry| Some(&entry.1) == meaning.as_ref());
    entry.map_or("", |entry| entry.0)
}

impl fmt::Display for JapaneseMove {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(word_for(MARKS, self.side))?;
        match self.to {
            Some(to) => {
                let file = WIDE_DIGITS[usize::from(to.file() - 1)];
                let rank = KANJI_NUMERALS[usize::from(to.rank() - 1)];
                write!(f, "{file}{rank}")?;
            }
            None => f.write_str("同")?,
        }
        f.write_str(self.role.name())?;
        f.write_str(word_for(PLACES, self.relative.place))?;
        f.write_str(word_for(MOTIONS, self.relative.motion))?;
        f.write_str(word_for(ACTIONS, Some(self.action)))?;
        self.from.map_or(Ok(()), |from| write!(f, "({}{})", from.file(), from.rank()))
    }
}
