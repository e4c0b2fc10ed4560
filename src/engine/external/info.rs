//! Reads the lines in which engines report what they have found so far.

use super::Protocol;
use crate::engine::{EngineLine, Score};
use crate::game::{Refereed, is_legal};

/// UCCI has no word for mate. Its engines take the plies from this score.
const UCCI_MATE: i32 = 10_000;

/// One line of play, in the engine's words.
#[derive(Debug, Default, PartialEq)]
pub struct Info<'a> {
    /// 0 for the best.
    pub rank: usize,
    pub score: Option<Score>,
    pub win_rate: Option<f32>,
    pub depth: Option<u32>,
    pub moves: &'a [&'a str],
}

impl<'a> Info<'a> {
    /// The words after `info` in UCI, USI or UCCI. A score that is only a bound gives nothing.
    pub fn uci(words: &'a [&'a str], protocol: Protocol) -> Option<Self> {
        let words = words.split(|&word| word == "string").next()?;
        let moves = after(words, "pv");
        let score = match after(words, "score") {
            [_, _, "lowerbound" | "upperbound", ..] => return None,
            ["cp", points, ..] => points.parse().ok().map(Score::Points),
            ["mate", length, ..] => mate(length, moves.len(), protocol),
            [points, ..] => points.parse().ok().map(ucci_score),
            [] => None,
        };
        let rank = number(words, "multipv").unwrap_or(1_usize).saturating_sub(1);
        Some(Self { rank, score, win_rate: None, depth: number(words, "depth"), moves })
    }

    /// The words after one `info` of `kata-analyze`. Reversed, they speak for the side that waits.
    pub fn kata(words: &'a [&'a str], is_reversed: bool) -> Option<Self> {
        let win_rate = number::<f32>(words, "winrate").filter(|rate| (0.0..=1.0).contains(rate));
        let lead = number::<f64>(words, "scoreLead").or_else(|| number(words, "scoreMean"));
        let moves = Some(after(words, "pv")).filter(|moves| !moves.is_empty());
        Some(Self {
            rank: number(words, "order")?,
            score: lead.map(|lead| Score::of_lead(if is_reversed { -lead } else { lead })),
            win_rate: win_rate.map(|rate| if is_reversed { 1.0 - rate } else { rate }),
            depth: None,
            moves: moves.or_else(|| after(words, "move").get(..1))?,
        })
    }

    /// As far as its moves are legal.
    pub fn line<G: Refereed>(
        &self,
        position: &G,
        read: impl Fn(&G, &str) -> Option<G::Move>,
    ) -> Option<EngineLine<G>> {
        let play = |position: &mut G, word: &&str| {
            let mv = read(position, word).filter(|&mv| is_legal(position, mv))?;
            position.play(mv);
            Some(mv)
        };
        let moves = Vec::from_iter(self.moves.iter().scan(position.clone(), play));
        let Self { score, win_rate, depth, .. } = *self;
        (!moves.is_empty()).then_some(EngineLine { moves, score, win_rate, depth })
    }
}

pub fn after<'a>(words: &'a [&'a str], name: &str) -> &'a [&'a str] {
    words.iter().position(|&word| word == name).map_or(&[], |at| &words[at + 1..])
}

pub fn number<T: std::str::FromStr>(words: &[&str], name: &str) -> Option<T> {
    after(words, name).first()?.parse().ok()
}

/// USI counts plies, or gives only the sign. The others count the winner's moves.
fn mate(length: &str, shown: usize, protocol: Protocol) -> Option<Score> {
    let shown = i32::try_from(shown).ok()?;
    Some(Score::Mate(match (length, length.parse::<i16>().map(i32::from)) {
        ("+", _) => shown | 1,
        ("-", _) => -shown,
        (_, plies) if protocol == Protocol::Usi => plies.ok()?,
        (_, Ok(moves @ 1..)) => 2 * moves - 1,
        (_, moves) => 2 * moves.ok()?,
    }))
}

fn ucci_score(score: i32) -> Score {
    match UCCI_MATE - score.saturating_abs() {
        plies @ 1..100 => Score::Mate(score.signum() * plies),
        _ => Score::Points(score),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_protocol_has_its_own_scores() {
        use {Protocol::*, Score::*};
        for (protocol, text, expected) in [
            (Uci, "depth 3 score cp -20 nodes 5 pv a b", Some(Points(-20))),
            (Uci, "score mate 2 pv a", Some(Mate(3))),
            (Uci, "score mate -2 pv a", Some(Mate(-4))),
            (Uci, "score cp 20 lowerbound pv a", None),
            (Uci, "string score cp 20 pv a", None),
            (Uci, "score mate 99999999999 pv a", None),
            (Usi, "score mate +5 pv a", Some(Mate(5))),
            (Usi, "score mate - pv a b", Some(Mate(-2))),
            (Ucci, "depth 6 score 4 pv a", Some(Points(4))),
            (Ucci, "score -9996 pv a", Some(Mate(-4))),
        ] {
            let words = Vec::from_iter(text.split(' '));
            assert_eq!(Info::uci(&words, protocol).and_then(|info| info.score), expected, "{text}");
        }
    }
}
