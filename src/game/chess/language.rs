//! The letters that languages give the pieces, and the figurines that need no language.

use shakmaty::Role;

/// In the order of Unicode's figurines.
const ROLES: [Role; 6] =
    [Role::King, Role::Queen, Role::Rook, Role::Bishop, Role::Knight, Role::Pawn];
const FIGURINES: [char; 12] = ['♔', '♕', '♖', '♗', '♘', '♙', '♚', '♛', '♜', '♝', '♞', '♟'];

#[derive(Debug, PartialEq, Eq)]
pub struct Language {
    pub name: &'static str,
    /// King, queen, rook, bishop, knight, and the pawn where it has a letter.
    letters: &'static [&'static str],
}

impl Language {
    pub const ENGLISH: &'static Self = &Self::new("English", &["K", "Q", "R", "B", "N", "P"]);

    /// In the order to try them. Letters clash, so a whole game must be read in one language.
    pub const ALL: [&'static Self; 10] = [
        Self::ENGLISH,
        &Self::new("German or Scandinavian", &["K", "D", "T", "L", "S"]),
        &Self::new("Dutch", &["K", "D", "T", "L", "P"]),
        &Self::new("Spanish or Italian", &["R", "D", "T", "A", "C"]),
        &Self::new("French", &["R", "D", "T", "F", "C"]),
        &Self::new("Portuguese", &["R", "D", "T", "B", "C"]),
        &Self::new("Polish", &["K", "H", "W", "G", "S"]),
        &Self::new("Czech", &["K", "D", "V", "S", "J"]),
        &Self::new("Hungarian", &["K", "V", "B", "F", "H"]),
        &Self::new("Russian", &["Кр", "Ф", "Л", "С", "К"]),
    ];

    const fn new(name: &'static str, letters: &'static [&'static str]) -> Self {
        Self { name, letters }
    }

    #[inline]
    pub fn is_english(&self) -> bool {
        self.name == "English"
    }

    /// A move with English letters, in this language's.
    pub fn translate(&self, english: String) -> String {
        if self.is_english() {
            return english;
        }
        let own = |c: char| self.letters.iter().zip(ROLES).find(|(_, role)| role.upper_char() == c);
        english.chars().map(|c| own(c).map_or(c.into(), |(&letter, _)| letter.to_owned())).collect()
    }

    /// The piece whose letter or figurine opens `text`, and the text after it.
    pub(super) fn split_piece<'a>(&self, text: &'a str) -> Option<(Role, &'a str)> {
        let first = text.bytes().next().filter(|byte| !byte.is_ascii_lowercase())?;
        let mut letters = self
            .letters
            .iter()
            .zip(ROLES)
            .filter(|(letter, _)| letter.bytes().next() == Some(first));
        let mut figurines = FIGURINES.into_iter().zip(ROLES.into_iter().cycle());
        letters.find_map(|(letter, role)| Some((role, text.strip_prefix(letter)?))).or_else(|| {
            figurines.find_map(|(figurine, role)| Some((role, text.strip_prefix(figurine)?)))
        })
    }
}

/// The white figurine for an English piece letter; any other character as it is.
pub(super) fn to_figurine(letter: char) -> char {
    let index = ROLES.iter().position(|role| role.upper_char() == letter);
    index.map_or(letter, |index| FIGURINES[index])
}
