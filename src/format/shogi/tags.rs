//! The names of tags in KIF and CSA, and the header fields that they fill.

use super::ending::{SIDE_NAMES, Stated, Verdict, side_name};
use crate::format::Tagged;
use crate::game::Side::{self, First, Second};
use crate::game::shogi::{Shogi, side_mark};
use crate::game::{GameKind, Outcome};
use crate::record::{Field, Header, Opening, Tags};
use crate::text::{Date, is_number};

pub const HANDICAP: &str = "手合割";
/// These two say what an end marker and a summary cannot.
pub const RESULT: &str = "結果";
pub const WINNER: &str = "勝者";

/// Each side's own strategy, which is searched as part of the opening.
/// The tags of each side's strategies and castles.
const STRATEGIES: [[&str; 4]; 2] = [
    ["先手の戦法", "下手の戦法", "先手の囲い", "下手の囲い"],
    ["後手の戦法", "上手の戦法", "後手の囲い", "上手の囲い"],
];
const MOST_PARTS: usize = 30;

pub struct Tag {
    /// The name in KIF, KI2 and JKF.
    pub kif: &'static str,
    /// The name in CSA, without its `$`.
    pub csa: Option<&'static str>,
    pub field: Option<Field>,
}

const fn tag(kif: &'static str, csa: Option<&'static str>, field: Option<Field>) -> Tag {
    Tag { kif, csa, field }
}

/// Of the tags for one field, the first is preferred.
pub static TAGS: &[Tag] = &[
    tag("先手", Some("N+"), Some(Field::Player(First))),
    tag("後手", Some("N-"), Some(Field::Player(Second))),
    tag("下手", None, Some(Field::Player(First))),
    tag("上手", None, Some(Field::Player(Second))),
    tag("先手段級", None, Some(Field::Rank(First))),
    tag("後手段級", None, Some(Field::Rank(Second))),
    tag("先手レート", Some("black_rate"), Some(Field::Rating(First))),
    tag("後手レート", Some("white_rate"), Some(Field::Rating(Second))),
    tag("開始日時", Some("START_TIME"), Some(Field::Date)),
    tag("対局日", None, Some(Field::Date)),
    tag("日時", None, Some(Field::Date)),
    tag("終了日時", Some("END_TIME"), None),
    tag("棋戦", Some("EVENT"), Some(Field::Event)),
    tag("回戦", None, Some(Field::Round)),
    tag("場所", Some("SITE"), Some(Field::Place)),
    tag("戦型", Some("OPENING"), Some(Field::Opening)),
    tag("表題", None, Some(Field::Title)),
    tag("作品名", None, Some(Field::Title)),
    tag("持ち時間", Some("TIME_LIMIT"), None),
    tag("備考", Some("NOTE"), None),
    tag(HANDICAP, None, None),
    tag(RESULT, Some("RESULT"), Some(Field::Result)),
    tag(WINNER, Some("WINNER"), None),
    // The names in PSN, USF and the NHK Cup's files.
    tag("Sente", None, Some(Field::Player(First))),
    tag("Black", None, Some(Field::Player(First))),
    tag("BN", None, Some(Field::Player(First))),
    tag("Player1", None, Some(Field::Player(First))),
    tag("Gote", None, Some(Field::Player(Second))),
    tag("White", None, Some(Field::Player(Second))),
    tag("WN", None, Some(Field::Player(Second))),
    tag("Player2", None, Some(Field::Player(Second))),
    tag("SenteGrade", None, Some(Field::Rank(First))),
    tag("Black_grade", None, Some(Field::Rank(First))),
    tag("GoteGrade", None, Some(Field::Rank(Second))),
    tag("White_grade", None, Some(Field::Rank(Second))),
    tag("BlackElo", None, Some(Field::Rating(First))),
    tag("WhiteElo", None, Some(Field::Rating(Second))),
    tag("Date", None, Some(Field::Date)),
    tag("GD", None, Some(Field::Date)),
    tag("Start", None, Some(Field::Date)),
    tag("Event", None, Some(Field::Event)),
    tag("GN", None, Some(Field::Event)),
    tag("Title", None, Some(Field::Event)),
    tag("Round", None, Some(Field::Round)),
    tag("Stage", None, Some(Field::Round)),
    tag("Site", None, Some(Field::Place)),
    tag("Venue", None, Some(Field::Place)),
    tag("GQ", None, Some(Field::Place)),
    tag("Opening", None, Some(Field::Opening)),
    tag("Tactics", None, Some(Field::Opening)),
];

impl Tag {
    pub fn named(name: &str) -> Option<&'static Self> {
        TAGS.iter().find(|tag| tag.kif == name || tag.csa == Some(name))
    }
}

impl Tagged for Shogi {
    fn field_of(tag: &str) -> Option<Field> {
        Tag::named(tag)?.field
    }

    fn own_name(tag: &str) -> &str {
        Tag::named(tag).map_or(tag, |known| known.kif)
    }

    fn winner_of(result: &str) -> Option<Outcome> {
        let stated = Stated::from_summary(result);
        let is_drawn = stated
            .marker
            .is_some_and(|marker| matches!(marker.verdict, Verdict::Draw | Verdict::Repetition));
        let worded = stated.winner.or(is_drawn.then_some(Outcome::Draw));
        plain_result(result).unwrap_or(worded)
    }

    fn is_result(result: &str) -> bool {
        plain_result(result).is_some() || Stated::from_summary(result).marker.is_some()
    }
}

/// The winner, if the result says nothing else.
pub fn plain_result(result: &str) -> Option<Option<Outcome>> {
    Some(match result {
        "black" | "先手" | "下手" => Some(Outcome::Win(First)),
        "white" | "後手" | "上手" => Some(Outcome::Win(Second)),
        "*" => None,
        _ => Some(Outcome::from_score(result)?),
    })
}

/// What the tags say of the winner. The inner `None` says that there is none.
pub fn winner(tags: &Tags) -> Option<Option<Outcome>> {
    let value = |name| tags.first(name).or_else(|| tags.first(Tag::named(name)?.csa?));
    value(WINNER).and_then(read_winner).or_else(|| Shogi::winner_of(value(RESULT)?).map(Some))
}

/// Reads the value of [`WINNER`].
pub fn read_winner(value: &str) -> Option<Option<Outcome>> {
    let named = SIDE_NAMES.iter().find(|name| value.starts_with(name.0)).map(|name| name.1);
    let side = value.chars().next().and_then(side_mark).or(named);
    let sideless =
        [None, Some(Outcome::Draw)].into_iter().find(|&winner| winner_word(winner) == value);
    side.map(|side| Some(Outcome::Win(side))).or(sideless)
}

pub fn winner_word(winner: Option<Outcome>) -> &'static str {
    match winner {
        Some(Outcome::Win(side)) => side_name(side, false),
        Some(Outcome::Draw) => "引き分け",
        None => "なし",
    }
}

/// The header that the tags give, under their KIF or CSA names.
pub fn header(tags: &Tags) -> Header<'_> {
    let mut header = Header::new(GameKind::Shogi);
    // A start time without a day gives way to a tag that has one.
    let is_vague =
        |&(field, value): &(Field, &str)| field == Field::Date && Date::parse(value).is_none();
    let (vague, sure): (Vec<_>, Vec<_>) = values(tags).partition(is_vague);
    for (field, value) in sure.into_iter().chain(vague) {
        header.fill(field, value);
    }
    if let Some(opening) = with_strategies(header.get(Field::Opening), tags) {
        header.clear(Field::Opening);
        header.fill(Field::Opening, opening);
    }
    for side in Side::BOTH {
        let name = header.get(Field::Player(side)).unwrap_or_default();
        let (rank, rating) = (rank_in(name).map(str::to_owned), rating_in(name).map(str::to_owned));
        header.fill(Field::Rank(side), rank.unwrap_or_default());
        header.fill(Field::Rating(side), rating.unwrap_or_default());
    }
    header
}

/// `相掛かり・棒銀 vs 相掛かり`, if the sides' strategies add anything to the opening.
fn with_strategies(opening: Option<&str>, tags: &Tags) -> Option<String> {
    let sides = STRATEGIES.map(|names| {
        let mut parts = Vec::from_iter(opening);
        let listed = names.iter().filter_map(|name| tags.first(name));
        for part in listed.flat_map(|list| list.split([',', '、'])).map(str::trim).take(MOST_PARTS)
        {
            if !part.is_empty() && !parts.iter().any(|known| known.contains(part)) {
                parts.push(part);
            }
        }
        parts
    });
    sides.iter().any(|parts| parts.len() > usize::from(opening.is_some())).then_some(())?;
    Some(Opening::of_sides(sides)?.name.into_owned())
}

/// Whether the opening is made of several tags, which say it between them.
pub fn is_composed(opening: &str, tags: &Tags) -> bool {
    let own = values(tags).find(|(field, value)| *field == Field::Opening && !value.is_empty());
    with_strategies(own.map(|(_, value)| value.trim()), tags).as_deref() == Some(opening)
}

fn values(tags: &Tags) -> impl Iterator<Item = (Field, &str)> {
    TAGS.iter().filter_map(|tag| {
        let value = tags.first(tag.kif).or_else(|| tags.first(tag.csa?))?;
        Some((tag.field?, value))
    })
}

/// What stands in brackets at the end of a name.
fn bracketed(name: &str) -> Option<&str> {
    Some(name.strip_suffix([')', '）', ']'])?.rsplit_once(['(', '（', '['])?.1)
}

pub fn rating_in(name: &str) -> Option<&str> {
    bracketed(name).filter(|inner| is_number(inner) && (3..=4).contains(&inner.len()))
}

/// As in `name 三段`, `name女流1級`, `name(初段)` and `name[2D]`.
pub fn rank_in(name: &str) -> Option<&str> {
    let inner = bracketed(name);
    if inner.and_then(|inner| inner.strip_suffix(['D', 'K', 'd', 'k'])).is_some_and(is_number) {
        return inner;
    }
    let text = inner.unwrap_or(name);
    let graded = text.strip_suffix(['段', '級'])?;
    // One kanji only, since a given name may itself end in a numeral.
    let before = graded
        .strip_suffix(|c| "初一二三四五六七八九十".contains(c))
        .unwrap_or_else(|| graded.trim_end_matches(char::is_numeric));
    let start = before.strip_suffix("女流").unwrap_or(before).len();
    (before.len() < graded.len()).then(|| &text[start..])
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn names_give_ranks_and_ratings() {
        let names = ["山川一二三九段", "海野 女流1級", "ann[2D]", "bob(1729)", "階段"];
        assert_eq!(names.map(rank_in), [Some("九段"), Some("女流1級"), Some("2D"), None, None]);
        assert_eq!(names.map(rating_in), [None, None, None, Some("1729"), None]);
    }
}
