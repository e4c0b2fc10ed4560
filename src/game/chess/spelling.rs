//! What a written move says, before it meets a position.

use std::hint::select_unpredictable;

use shakmaty::{Bitboard, CastlingSide, File, Rank, Role, Square};

use super::Language;
use crate::game::scanner::Scanner;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Spelling {
    Normal(Pattern),
    Castle(CastlingSide),
    Drop { role: Role, to: Square },
    Null,
}

/// The moves that a spelling allows.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Pattern {
    /// `None` for bare coordinates, which move any piece.
    pub role: Option<Role>,
    pub from: Bitboard,
    /// A square, or a whole file for a short pawn capture such as `ed`.
    pub to: Bitboard,
    pub promotion: Option<Role>,
}

/// Whether the word has the shape of a move in any language.
pub fn looks_like_move(word: &str) -> bool {
    let is_english = |word: &str| Spelling::parse(word, Language::ENGLISH).is_some();
    let lower_case = word.strip_prefix(['k', 'q', 'r', 'n']);
    Language::ALL.iter().any(|language| Spelling::parse(word, language).is_some())
        || lower_case.is_some_and(|rest| is_english(&format!("N{rest}")))
}

impl Spelling {
    pub fn parse(text: &str, language: &Language) -> Option<Self> {
        match PlainSan::parse(text.as_bytes()).filter(|_| language.is_english()) {
            Some(PlainSan { role, from, to }) => Some(Self::Normal(Pattern {
                role: Some(role),
                from,
                to: to.into(),
                promotion: None,
            })),
            None => Self::parse_loosely(text, language),
        }
    }

    fn parse_loosely(text: &str, language: &Language) -> Option<Self> {
        let text = without_marks(text);
        if let Some(spelling) = Self::without_squares(text) {
            return Some(spelling);
        }
        let mut scanner = Scanner::new(text);
        let role = piece(&mut scanner, language);
        let spelling = if scanner.skip("@") {
            let to = place(&mut scanner).squares().single_square()?;
            Self::Drop { role: role.unwrap_or(Role::Pawn), to }
        } else {
            Self::Normal(pattern(&mut scanner, role, language)?)
        };
        scanner.rest().is_empty().then_some(spelling)
    }

    fn without_squares(text: &str) -> Option<Self> {
        if matches!(text, "--" | "Z0" | "0000" | "<>" | "@@@@" | "pass") {
            return Some(Self::Null);
        }
        let mut rings = 0;
        for c in text.chars() {
            match c {
                // The last is Cyrillic.
                'O' | 'o' | '0' | 'О' => rings += 1,
                _ if rings > 0 && is_dash(c) => {}
                _ => return None,
            }
        }
        match rings {
            2 => Some(Self::Castle(CastlingSide::KingSide)),
            3 => Some(Self::Castle(CastlingSide::QueenSide)),
            _ => None,
        }
    }
}

/// `e4`, `exd5`, `Nf3`, `Nbd7` or `Nxe5+`, which are nearly all the moves of any game.
pub(super) struct PlainSan {
    pub role: Role,
    pub from: Bitboard,
    pub to: Square,
}

impl PlainSan {
    /// It takes the word apart by arithmetic, since a branch on its shape is often mispredicted.
    #[inline(always)]
    pub fn parse(text: &[u8]) -> Option<Self> {
        let checks = usize::from(matches!(text.last()?, b'+' | b'#'));
        let [start @ .., file @ b'a'..=b'h', rank @ b'1'..=b'8'] = &text[..text.len() - checks]
        else {
            return None;
        };
        let role = ROLES_BY_INITIAL[usize::from(text[0])];
        let (is_piece, captures) = (role != Role::Pawn, text[start.len().max(1) - 1] == b'x');
        let hints = start.len().checked_sub(usize::from(is_piece) + usize::from(captures))?;
        // A pawn's file is its first letter, whether it captures or not.
        let hint = text[usize::from(is_piece)].wrapping_sub(b'a');
        let is_free = is_piece & (hints == 0);
        let has_room = select_unpredictable(is_piece, hints <= 1, hints == usize::from(captures));
        let hinted = Bitboard::from(File::ALL[usize::from(hint % 8)]);
        (has_room & (is_free | (hint < 8))).then_some(Self {
            role,
            from: select_unpredictable(is_free, Bitboard::FULL, hinted),
            to: Square::ALL[usize::from(8 * (rank - b'1') + (file - b'a'))],
        })
    }
}

static ROLES_BY_INITIAL: [Role; 256] = {
    let mut roles = [Role::Pawn; 256];
    roles[b'K' as usize] = Role::King;
    roles[b'Q' as usize] = Role::Queen;
    roles[b'R' as usize] = Role::Rook;
    roles[b'B' as usize] = Role::Bishop;
    roles[b'N' as usize] = Role::Knight;
    roles
};

/// Removes the closing marks, which are too often wrong to say anything about the move.
fn without_marks(text: &str) -> &str {
    let is_mark = |c| matches!(c, '+' | '#' | '!' | '?' | ':' | '†' | '‡' | ' ');
    let text = text.trim_ascii().trim_end_matches(is_mark);
    let bare = ["e.p.", "e.p", "ep"].iter().find_map(|mark| text.strip_suffix(mark));
    bare.map_or(text, |text| text.trim_end_matches(is_mark))
}

fn is_dash(c: char) -> bool {
    matches!(c, '-' | '‐'..='—' | '−')
}

/// Russian text often has the Cyrillic letters that look like a, c and e.
fn file_of(letter: char) -> Option<File> {
    match letter {
        'а' => Some(File::A),
        'с' => Some(File::C),
        'е' => Some(File::E),
        _ => File::from_char(letter),
    }
}

/// As much of a square as is written.
#[derive(Clone, Copy, Default, PartialEq)]
struct Place {
    file: Option<File>,
    rank: Option<Rank>,
}

impl Place {
    fn squares(self) -> Bitboard {
        self.file.map_or(Bitboard::FULL, Bitboard::from_file)
            & self.rank.map_or(Bitboard::FULL, Bitboard::from_rank)
    }

    fn is_square(self) -> bool {
        self.file.is_some() && self.rank.is_some()
    }
}

/// Reads all that follows the piece's letter.
fn pattern(scanner: &mut Scanner, role: Option<Role>, language: &Language) -> Option<Pattern> {
    let first = place(scanner);
    // The last is Cyrillic.
    let captures = scanner.skip("xX:×х");
    let joined = captures || scanner.skip_if(is_dash);
    let mut ahead = *scanner;
    let second = place(&mut ahead);
    // In `a8b` the last letter is a bishop, not a file.
    let (mut from, to) = if first.is_square() && !joined && !second.is_square() {
        (Place::default(), first)
    } else {
        *scanner = ahead;
        (first, second)
    };
    let role = role.or((!from.is_square()).then_some(Role::Pawn));
    let is_pawn = role == Some(Role::Pawn);
    if !(to.is_square() || is_pawn && is_short_capture(from, to)) {
        return None;
    }
    if is_pawn && from.file.is_none() {
        // Else a move number or a dash would pass for part of the move.
        if from.rank.is_some() || joined && !captures {
            return None;
        }
        from.file = to.file.filter(|_| !captures);
    }
    let promotion = if is_pawn || role.is_none() { promotion(scanner, language) } else { None };
    Some(Pattern { role, from: from.squares(), to: to.squares(), promotion })
}

/// Reads `=Q`, `Q`, `q`, `/Q` or `(Q)`, or else nothing.
fn promotion(scanner: &mut Scanner, language: &Language) -> Option<Role> {
    scanner.attempt(|scanner| {
        scanner.skip("=/");
        let bracketed = scanner.skip("(");
        let lower_case = |c: char| Role::from_char(c).filter(|_| c.is_ascii_lowercase());
        let role = piece(scanner, language).or_else(|| scanner.take(lower_case))?;
        (role != Role::Pawn && (!bracketed || scanner.skip(")"))).then_some(role)
    })
}

fn piece(scanner: &mut Scanner, language: &Language) -> Option<Role> {
    scanner.split(|rest| language.split_piece(rest))
}

fn place(scanner: &mut Scanner) -> Place {
    Place { file: scanner.take(file_of), rank: scanner.take(Rank::from_char) }
}

fn is_short_capture(from: Place, to: Place) -> bool {
    from.file.zip(to.file).is_some_and(|(from, to)| from.distance(to) == 1)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_plain_word_means_the_same_when_parsed_loosely() {
        let letters = ["", "N", "B", "P", "a", "h", "i", "x", "1", "+", "é"];
        let mut plain = 0;
        for number in 0..letters.len().pow(5) {
            let letter = |place| letters[number / letters.len().pow(place) % letters.len()];
            let word = String::from_iter((0..5).map(letter));
            if PlainSan::parse(word.as_bytes()).is_some() {
                let english = Language::ALL[0];
                let loose = Spelling::parse_loosely(&word, english);
                assert_eq!(Spelling::parse(&word, english), loose, "{word}");
                plain += 1;
            }
        }
        assert!(plain > 100);
    }
}
