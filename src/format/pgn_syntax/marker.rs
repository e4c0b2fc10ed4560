//! The markers that end a game.

use super::glyph::plain;
use crate::game::{Outcome, Side};

const WIN: Option<Outcome> = Some(Outcome::Win(Side::First));
const LOSS: Option<Outcome> = Some(Outcome::Win(Side::Second));
const DRAW: Option<Outcome> = Some(Outcome::Draw);

#[rustfmt::skip]
const MARKERS: [(&str, Option<Outcome>); 11] = [
    ("1-0", WIN), ("0-1", LOSS), ("1/2-1/2", DRAW), ("*", None), ("½-½", DRAW), ("1/2", DRAW),
    ("0.5-0.5", DRAW), ("1:0", WIN), ("0:1", LOSS), ("½:½", DRAW), ("1/2:1/2", DRAW),
];

/// The length of the end marker that opens `text`, and what it says.
pub fn marker_at(text: &str) -> Option<(usize, Option<Outcome>)> {
    let is_whole = |marker: &str| {
        text.strip_prefix(marker)
            .is_some_and(|rest| rest.bytes().next().is_none_or(|next| next <= b' '))
    };
    if let Some(&(marker, outcome)) = MARKERS[..4].iter().find(|known| is_whole(known.0)) {
        return Some((marker.len(), outcome));
    }
    let matching = MARKERS.iter().filter_map(|&(marker, outcome)| {
        let mut rest = text.chars();
        let matches = marker.chars().all(|wanted| rest.next().map(plain) == Some(wanted));
        let runs_on = rest.as_str().starts_with(|c: char| c.is_ascii_alphanumeric());
        (matches && !runs_on).then(|| (text.len() - rest.as_str().len(), outcome))
    });
    matching.max_by_key(|found| found.0)
}
