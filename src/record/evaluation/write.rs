//! Puts an evaluation into a node's properties, in a form that is read back.

use super::Evaluation::{self, Mate, Score, WinRate};
use super::read;
use crate::game::{Game, GameKind, Side};
use crate::record::{Notes, key};

/// It tells our line from those of other shogi engines.
const SHOGI_PREFIX: &str = "解析 kifu 評価値";

impl Evaluation {
    /// Writes one that a search of so many plies has found. An evaluation that is there already
    /// stays, unless it says that its search was shallower. A win rate has no form.
    pub fn write<G: Game>(self, depth: Option<u32>, notes: &mut Notes<G>) {
        let is_deeper = read::depth(notes).zip(depth).is_some_and(|(old, new)| new > old);
        if read::notes(notes, Side::First).is_some() && !is_deeper {
            return;
        }
        let (name, value) = match (G::KIND, self) {
            (_, WinRate(_)) | (GameKind::Go, Mate(..)) => return,
            (GameKind::Go, Score(score)) => ("V", format!("{:.2}", score / 100.0)),
            (GameKind::Shogi, Score(score)) => (key::ENGINE, format!("{SHOGI_PREFIX} {score:.0}")),
            (GameKind::Shogi, Mate(winner, plies)) => (
                key::ENGINE,
                format!("{SHOGI_PREFIX} {}詰 {}", ['+', '-'][winner], plies.unwrap_or(0)),
            ),
            (_, Score(score)) => (key::EVALUATION, format!("{:.2}", score / 100.0)),
            (_, Mate(winner, Some(moves @ 1..))) => {
                (key::EVALUATION, format!("#{}{moves}", ["", "-"][winner]))
            }
            (_, Mate(..)) => (key::EVALUATION, "#0".to_owned()),
        };
        let value = match (G::KIND, depth) {
            (GameKind::Go, _) | (_, None) => value,
            (GameKind::Shogi, Some(depth)) => format!("{value} 深さ {depth}"),
            (_, Some(depth)) => format!("{value},{depth}"),
        };
        let others = notes.extra.all(name).iter();
        let others = others.filter(|line| name == key::ENGINE && !line.starts_with(SHOGI_PREFIX));
        let values = Vec::from_iter(std::iter::once(value).chain(others.cloned()));
        notes.extra.retain(|known| known != name);
        values.into_iter().for_each(|value| notes.extra.push(name, value));
    }
}
