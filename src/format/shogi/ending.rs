//! How the formats of shogi say that a game has ended, by a marker or in a summary such as
//! `まで76手で後手の勝ち`, and who has then won.

use crate::game::shogi::ending::{FOUL_BY_MOVER, FOUL_BY_OPPONENT, MARKERS};
pub use crate::game::shogi::ending::{Marker, Verdict};
use crate::game::shogi::{Handicap, Shogi};
use crate::game::{Game, Outcome, Side};
use crate::record::{Field, NodeId, Record, Step, Tree};

/// The markers that other programs know in KIF. Of those with one verdict, the first is the plainest.
const KIF_WORDS: [&str; 13] = [
    "投了",
    "詰み",
    "切れ負け",
    "反則負け",
    "反則勝ち",
    "入玉勝ち",
    "千日手",
    "持将棋",
    "中断",
    "封じ手",
    "不戦勝",
    "不戦敗",
    "不詰",
];

impl Marker {
    pub fn from_csa(word: &str, mover: Side) -> Option<&'static Self> {
        let offender = match word {
            "+ILLEGAL_ACTION" => Side::First,
            "-ILLEGAL_ACTION" => Side::Second,
            _ => return MARKERS.iter().find(|marker| marker.csa == Some(word)),
        };
        Some(if offender == mover { &FOUL_BY_MOVER } else { &FOUL_BY_OPPONENT })
    }

    /// The marker for which KI2 writes this summary.
    pub fn from_summary(summary: &str, mover: Side) -> Option<&'static Self> {
        let Stated { winner, marker, .. } = Stated::from_summary(summary);
        if winner.is_none() {
            return marker;
        }
        let named = MARKERS.iter().filter(|marker| summary.ends_with(marker.kif));
        let resigned = Self::from_kif("投了").filter(|_| !summary.contains("反則"));
        let fits = |marker: &&Self| {
            marker.verdict == Verdict::Repetition || marker.winner(mover) == winner
        };
        marker.into_iter().chain(named).chain(resigned).next().filter(fits)
    }

    /// This marker if KIF has it, or else the nearest one there.
    pub fn in_kif(&'static self) -> &'static Self {
        let known = || KIF_WORDS.into_iter().filter_map(Self::from_kif);
        let same = known().find(|&known| known == self);
        same.or_else(|| known().find(|known| known.means(self)))
            .or_else(|| known().find(|known| known.verdict == self.verdict))
            .unwrap_or(self)
    }

    /// Whether the two are spellings of one marker.
    pub fn means(&self, other: &Self) -> bool {
        self == other || (self.csa.is_some() && self.csa == other.csa)
    }

    /// The word in CSA and JKF.
    pub fn in_csa(&self, mover: Side) -> Option<&'static str> {
        let foul = ["+ILLEGAL_ACTION", "-ILLEGAL_ACTION"][!mover];
        self.csa.or((*self == FOUL_BY_OPPONENT).then_some(foul))
    }
}

/// What a record says of its result, apart from an end marker in its main line.
#[derive(Default)]
pub struct Stated<'a> {
    /// The summary, as written.
    pub result: Option<&'a str>,
    pub winner: Option<Outcome>,
    /// Stands in for a missing end marker.
    pub marker: Option<&'static Marker>,
}

impl<'a> Stated<'a> {
    /// Reads a Japanese summary, such as `時間切れにより先手の勝ち` or `千日手`.
    pub fn from_summary(summary: &'a str) -> Self {
        let marker = MARKERS.iter().find(|marker| summary.starts_with(marker.kif));
        Self { result: Some(summary), winner: named_winner(summary).map(Outcome::Win), marker }
    }
}

/// The words for the sides, in even games and then in handicap games.
pub const SIDE_NAMES: [(&str, Side); 4] =
    [("先手", Side::First), ("後手", Side::Second), ("下手", Side::First), ("上手", Side::Second)];

pub fn side_name(side: Side, has_handicap: bool) -> &'static str {
    SIDE_NAMES[2 * usize::from(has_handicap) + side as usize].0
}

/// The last side named decides: `後手の反則により先手の勝ち`.
fn named_winner(summary: &str) -> Option<Side> {
    let named = SIDE_NAMES.iter().filter_map(|&(name, side)| Some((summary.rfind(name)?, side)));
    let (at, side) = named.max_by_key(|found| found.0)?;
    let says = |words: &[&str]| words.iter().any(|word| summary[at..].contains(word));
    let has_lost = says(&["負", "敗", "投了", "時間切れ", "反則"]);
    if says(&["勝"]) { Some(side) } else { has_lost.then_some(!side) }
}

/// The side to move after `plies`, counted and not replayed, since some may be unread.
pub fn mover_after(first: Side, plies: usize) -> Side {
    if plies.is_multiple_of(2) { first } else { !first }
}

/// The side to move at a node.
pub fn mover_at(record: &Record<Shogi>, node: NodeId) -> Side {
    mover_after(record.start.turn(), record.tree.ply(node))
}

/// The main line's last move, and the first end marker after it.
pub fn main_ending(tree: &Tree<Shogi>) -> (NodeId, Option<&str>) {
    let (mut last, mut word) = (NodeId::ROOT, None);
    for node in tree.line_from(NodeId::ROOT) {
        match tree.step(node) {
            Step::Move(_) | Step::Unread(_) => (last, word) = (node, None),
            Step::End(text) => word = word.or(Some(&**text)),
            Step::Pause => {}
        }
    }
    (last, word)
}

/// Fills in the result and the winner. A stated winner beats an inferred one.
pub fn settle(record: &mut Record<Shogi>, stated: Stated) {
    let word = main_ending(&record.tree).1;
    let marker = word.and_then(Marker::from_kif).or(stated.marker).map(|marker| marker.kif);
    record.header.winner = stated.winner.or_else(|| implied_winner(record, marker.or(word)));
    for result in [stated.result, word].into_iter().flatten() {
        record.header.fill(Field::Result, result.to_owned());
    }
}

/// Who wins if the main line ends in this marker. An illegal last move loses, whatever follows it.
pub fn implied_winner(record: &Record<Shogi>, word: Option<&str>) -> Option<Outcome> {
    let last = main_ending(&record.tree).0;
    let mut position = record.cursor().position_before(&record.tree, last);
    let mut mover = mover_at(record, last);
    if let Some(mv) = record.tree.move_at(last) {
        if position.judge(mv).is_err() {
            return Some(Outcome::Win(!position.mover(mv)));
        }
        position.play(mv);
        mover = position.turn();
    }
    let Some(word) = word else { return position.outcome().filter(|_| !is_problem(record)) };
    let marker = Marker::from_kif(word)?;
    match marker.verdict {
        Verdict::Mate if is_problem(record) => None,
        Verdict::Repetition => Some(
            perpetual_checker(record, &position).map_or(Outcome::Draw, |side| Outcome::Win(!side)),
        ),
        _ => marker.winner(mover),
    }
}

fn is_problem(record: &Record<Shogi>) -> bool {
    let lacks_king = |side| record.start.king(side).is_none();
    let is_unnamed = |side| record.header.get(Field::Player(side)).is_none();
    Side::BOTH.into_iter().any(lacks_king)
        || (Side::BOTH.into_iter().all(is_unnamed) && Handicap::of(&record.start).is_none())
}

/// The side that checked with every move since `end` first stood on the board.
fn perpetual_checker(record: &Record<Shogi>, end: &Shogi) -> Option<Side> {
    let mut position = record.start.clone();
    let mut always_checked = None;
    for mv in record.tree.main_moves() {
        if always_checked.is_none() && position.repeats(end) {
            always_checked = Some([true; 2]);
        }
        position.play(mv);
        if let Some(checked) = &mut always_checked {
            checked[!position.turn()] &= position.in_check(position.turn());
        }
    }
    Side::BOTH.into_iter().find(|&side| always_checked.is_some_and(|checked| checked[side]))
}
