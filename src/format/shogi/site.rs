//! What the readers of site formats share.

use super::tags::TAGS;
use crate::game::shogi::{Move, Shogi};
use crate::game::{Game, Outcome, Side};

/// A tag's name as the table of tags spells it, since these formats use any case.
pub fn tag_name(written: &str) -> &str {
    let mut known = TAGS.iter().map(|tag| tag.kif);
    known.find(|name| name.eq_ignore_ascii_case(written)).unwrap_or(written)
}

/// A result in KIF's words, for formats that have only a code.
pub fn summary(outcome: Outcome) -> &'static str {
    match outcome {
        Outcome::Win(Side::First) => "先手の勝ち",
        Outcome::Win(Side::Second) => "後手の勝ち",
        Outcome::Draw => "引き分け",
    }
}

/// How many of the moves are legal, one after another.
pub fn legal_plies<T>(
    mut position: Shogi,
    moves: impl IntoIterator<Item = T>,
    read: impl Fn(&Shogi, T) -> Option<Move>,
) -> usize {
    let played = moves.into_iter().map_while(|written| {
        let mv = read(&position, written)?;
        position.judge(mv).ok().map(|()| position.play(mv))
    });
    played.count()
}
