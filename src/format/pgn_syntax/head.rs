//! What the tags say: the header, and the clues to the game and its start.

use std::borrow::Cow;

use super::marker::marker_at;
use super::tags::TagSection;
use super::tokens::Tokens;
use crate::game::{FenError, GameKind, Outcome, Side};
use crate::record::{Fault, Field, Header};

/// Tag names and the fields that they fill. A field's first name is the one to write.
pub type TagTable = &'static [(&'static str, Field)];

/// The names that are the same in every game.
pub const COMMON_TAGS: TagTable = &[
    ("Event", Field::Event),
    ("Site", Field::Place),
    ("Date", Field::Date),
    ("Round", Field::Round),
    ("Result", Field::Result),
    ("Opening", Field::Opening),
    ("Title", Field::Title),
    ("ChapterName", Field::Title),
    ("ChapterTitle", Field::Title),
];

pub const CHESS_TAGS: TagTable = &[
    ("White", Field::Player(Side::First)),
    ("Black", Field::Player(Side::Second)),
    ("WhiteElo", Field::Rating(Side::First)),
    ("BlackElo", Field::Rating(Side::Second)),
    ("WhiteTitle", Field::Rank(Side::First)),
    ("BlackTitle", Field::Rank(Side::Second)),
    ("ECO", Field::OpeningCode),
];
pub const XIANGQI_TAGS: TagTable = &[
    ("Red", Field::Player(Side::First)),
    ("Black", Field::Player(Side::Second)),
    ("RedElo", Field::Rating(Side::First)),
    ("BlackElo", Field::Rating(Side::Second)),
    ("RedRating", Field::Rating(Side::First)),
    ("BlackRating", Field::Rating(Side::Second)),
    ("RedTitle", Field::Rank(Side::First)),
    ("BlackTitle", Field::Rank(Side::Second)),
    ("ECCO", Field::OpeningCode),
];
/// The tags are read before the game is known, and some programs write `White` for Red.
pub const TAG_TABLES: &[TagTable] = &[COMMON_TAGS, CHESS_TAGS, XIANGQI_TAGS];

/// The words that Result tags hold in place of a marker.
const RESULT_WORDS: [(&[&str], Outcome); 3] = [
    (
        &[
            "红胜",
            "红方胜",
            "紅方勝",
            "紅勝",
            "红先胜",
            "紅先勝",
            "黑负",
            "黑負",
            "+/-",
            "+:-",
            "+-",
        ],
        Outcome::Win(Side::First),
    ),
    (
        &[
            "黑胜",
            "黑方胜",
            "黑方勝",
            "黑勝",
            "红先负",
            "紅先負",
            "红负",
            "紅負",
            "-/+",
            "-:+",
            "-+",
        ],
        Outcome::Win(Side::Second),
    ),
    (&["和", "和棋", "和局", "红先和", "紅先和", "draw", "Draw", "=", "=-=", "½"], Outcome::Draw),
];

/// A tag's value and its offset.
pub type Clue<'a> = Option<(usize, Cow<'a, str>)>;

pub struct Head<'a> {
    pub header: Header<'a>,
    pub fen: Clue<'a>,
    pub variant: Clue<'a>,
    /// Whether a tag is one that only xiangqi has.
    pub names_xiangqi: bool,
    /// Where the movetext starts.
    pub end: usize,
}

impl<'a> Head<'a> {
    pub fn new(header: Header<'a>) -> Self {
        Self { header, fen: None, variant: None, names_xiangqi: false, end: 0 }
    }

    /// Reads the tags that open `text`. Their names may be in any case.
    pub fn read(text: &'a str, game: GameKind, tables: &[TagTable]) -> Self {
        let mut head = Self::new(Header::new(game));
        let mut utc_date = None;
        for tag in TagSection::new(text.as_bytes(), 0) {
            head.end = tag.end;
            if let Some(field) = usual_field(&text.as_bytes()[tag.name.clone()]) {
                match tag.tidy_value(text) {
                    Some(value) if is_known(value) => head.header.fill(field, value),
                    Some(_) => {}
                    None => head.fill(field, tag.value(text)),
                }
                continue;
            }
            let name = tag.name(text);
            let is = |known: &str| is_named(name, known);
            let clue = || Some((tag.start, tag.value(text))).filter(|clue| is_known(&clue.1));
            head.names_xiangqi |= is("Red") || is("ECCO") || is("Game") && is_xiangqi(&clue());
            if let Some(field) = field_in(tables, name) {
                head.fill(field, tag.value(text));
            } else if is("FEN") {
                head.fen = head.fen.or_else(clue);
            } else if is("Variant") {
                head.variant = head.variant.or_else(clue);
            } else if is("Variation") && head.header.variation.is_none() {
                head.header.variation = clue().map(|clue| clue.1.trim().into());
            } else if is("UTCDate") {
                utc_date = clue();
            }
        }
        if let Some((_, date)) = utc_date {
            head.header.fill(Field::Date, date);
        }
        head
    }

    fn fill(&mut self, field: Field, value: Cow<'a, str>) {
        if is_known(&value) {
            self.header.fill(field, value);
        }
    }

    /// Finds the winner. The movetext is looked at only if the Result tag names none.
    pub fn settle_result(&mut self, movetext: Tokens<'a>) {
        self.header.winner = self.header.get(Field::Result).and_then(outcome);
        if self.header.winner.is_none()
            && let Some(marker) = movetext.end_marker()
        {
            self.header.fill(Field::Result, marker);
            self.header.winner = outcome(marker);
        }
    }
}

/// A short cut through the tables, for the tags that nearly every game has.
#[inline(always)]
pub fn usual_field(tag: &[u8]) -> Option<Field> {
    Some(match tag {
        b"Event" => Field::Event,
        b"Site" => Field::Place,
        b"Date" => Field::Date,
        b"Round" => Field::Round,
        b"White" => Field::Player(Side::First),
        b"Black" => Field::Player(Side::Second),
        b"Result" => Field::Result,
        b"WhiteElo" => Field::Rating(Side::First),
        b"BlackElo" => Field::Rating(Side::Second),
        b"ECO" => Field::OpeningCode,
        b"WhiteTitle" => Field::Rank(Side::First),
        b"BlackTitle" => Field::Rank(Side::Second),
        b"Opening" => Field::Opening,
        _ => return None,
    })
}

/// Whether [`Head::read`] makes anything of a tag with this name.
#[inline]
pub fn bears_on_head(name: &[u8]) -> bool {
    let is_heeded = |name| {
        let clues = ["Game", "FEN", "Variant", "Variation", "UTCDate"];
        field_of(name).is_some() || clues.iter().any(|clue| is_named(name, clue))
    };
    !matches!(name, b"EventDate" | b"WhiteFideId" | b"BlackFideId" | b"PlyCount" | b"TimeControl")
        && str::from_utf8(name).is_ok_and(is_heeded)
}

/// The field that a tag fills.
pub fn field_of(tag: &str) -> Option<Field> {
    field_in(TAG_TABLES, tag)
}

fn field_in(tables: &[TagTable], tag: &str) -> Option<Field> {
    tables
        .iter()
        .find_map(|table| table.iter().find(|known| is_named(tag, known.0)))
        .map(|known| known.1)
}

/// The length and the first letter settle most comparisons.
#[inline(always)]
fn is_named(tag: &str, known: &str) -> bool {
    let initial = |name: &str| name.bytes().next().map(|letter| letter | 0x20);
    tag.len() == known.len() && initial(tag) == initial(known) && tag.eq_ignore_ascii_case(known)
}

/// Whether the value of a Game or Variant tag is a name of xiangqi.
pub fn is_xiangqi(clue: &Clue) -> bool {
    const NAMES: [&str; 6] =
        ["xiangqi", "Chinese Chess", "ChineseChess", "象棋", "中国象棋", "中國象棋"];
    let is_name = |value: &str| NAMES.iter().any(|name| name.eq_ignore_ascii_case(value.trim()));
    clue.as_ref().is_some_and(|(_, value)| is_name(value))
}

/// False for `?`, `-`, `????.??.??` and the like.
#[inline]
pub fn is_known(value: &str) -> bool {
    !value.bytes().all(|byte| matches!(byte, b'?' | b'.' | b'-' | b' '))
}

/// What a Result tag or an end marker says.
pub fn outcome(result: &str) -> Option<Outcome> {
    let marked = |text: &str| marker_at(text)?.1;
    let worded = || RESULT_WORDS.iter().find(|known| known.0.contains(&result));
    marked(result).or_else(|| marked(&result.replace(' ', ""))).or_else(|| Some(worded()?.1))
}

pub fn marker(winner: Option<Outcome>) -> &'static str {
    winner.map_or("*", Outcome::score)
}

/// Whether a result says no more than a marker does. `+/-` does: it is a forfeit.
pub fn is_plain_result(result: &str) -> bool {
    let is_worded = RESULT_WORDS.iter().any(|known| known.0.contains(&result));
    marker_at(result).is_some_and(|(length, _)| length == result.len())
        || is_worded && !result.contains('+')
        || result == "未知"
}

/// The position that `read` makes of a FEN tag, if there is one.
pub fn start_from<G>(
    fen: &Clue,
    read: impl FnOnce(&str) -> Result<G, FenError>,
) -> Result<Option<G>, Fault> {
    let Some((offset, fen)) = fen else { return Ok(None) };
    read(fen).map(Some).map_err(|error| {
        let message = format!("the FEN cannot be read, so no move is played: {error}");
        Fault::syntax(message).at(*offset)
    })
}
