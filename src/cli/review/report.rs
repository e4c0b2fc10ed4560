//! What `kifu review` prints: each game's mistakes, and at the end a line for each player.

use std::io;

use indexmap::IndexMap;

use crate::cli::Output;
use crate::export::json;
use crate::game::{Game, GameKind, Notation, Side};
use crate::library::Entry;
use crate::record::{Caption, Field, Record};
use crate::study::{Losses, Review, Severity};
use crate::text::{count, padded, printable, width};

pub struct Report {
    is_json: bool,
    notations: Vec<Notation>,
    pub games: usize,
    players: IndexMap<(String, GameKind), (usize, Standing)>,
}

/// Of one side in a game, or of one player in all.
#[derive(Clone, Copy, Default)]
struct Standing {
    /// The worst first.
    mistakes: [usize; 3],
    losses: Losses,
}

#[derive(serde::Serialize)]
struct Reviewed<'a> {
    path: &'a str,
    index: usize,
    mistakes: Vec<Slip>,
    average_loss: IndexMap<&'static str, Option<i64>>,
    unjudged: usize,
    engine: Option<&'a str>,
}

#[derive(serde::Serialize)]
struct Slip {
    ply: usize,
    side: &'static str,
    #[serde(rename = "move")]
    played: String,
    text: String,
    best: String,
    best_text: String,
    kind: Severity,
    loss: i64,
}

impl Report {
    pub fn new(is_json: bool, notations: Vec<Notation>) -> Self {
        Self { is_json, notations, games: 0, players: IndexMap::new() }
    }

    /// Gives what is to be printed of the game, which is safe to print.
    pub fn add<G: Game>(
        &mut self,
        entry: &Entry,
        record: &Record<G>,
        review: &Review<G>,
    ) -> io::Result<Vec<u8>> {
        let standings = Side::BOTH.map(|side| Standing {
            mistakes: Severity::WORST_FIRST.map(|severity| review.count(side, severity)),
            losses: review.losses[side],
        });
        self.games += 1;
        for side in Side::BOTH {
            let Some(name) = record.header.get(Field::Player(side)) else { continue };
            let (games, all) = self.players.entry((name.to_owned(), G::KIND)).or_default();
            *games += 1;
            all.losses.add(standings[side].losses);
            all.mistakes
                .iter_mut()
                .zip(standings[side].mistakes)
                .for_each(|(all, own)| *all += own);
        }
        if self.is_json {
            return as_json(entry, record, review);
        }
        let lines = self.as_text(entry, record, review, standings).into_iter();
        Ok(String::from_iter(lines.map(|line| format!("{}\n", printable(&line)))).into_bytes())
    }

    fn as_text<G: Game>(
        &self,
        entry: &Entry,
        record: &Record<G>,
        review: &Review<G>,
        standings: [Standing; 2],
    ) -> Vec<String> {
        let (header, tree, mut cursor) = (&record.header, &record.tree, record.cursor());
        let engine = Some(format!("({})", review.engine)).filter(|_| !review.engine.is_empty());
        let place = format!("{}#{}", entry.source.name(), entry.ordinal);
        let title = [Some(place), header.pairing(), header.score(), engine];
        let mut lines = Vec::from_iter((self.games > 1).then(String::new));
        lines.push(Vec::from_iter(title.into_iter().flatten()).join("  "));
        let notation = G::preferred_notation(&self.notations);
        for side in Side::BOTH {
            lines.push(format!(
                "  {}: {}",
                G::KIND.side_name(side),
                standings[side].describe(G::KIND)
            ));
            for mistake in review.mistakes.iter().filter(|mistake| mistake.side == side) {
                let Some(mv) = tree.move_at(mistake.node) else { continue };
                let before = cursor.position_before(tree, mistake.node);
                let played = Caption::line(&before, &[mv], notation).concat().concat()
                    + mistake.severity.sign();
                let (played, loss) =
                    (padded(&played, width(&played).max(16)), amount(mistake.loss.into(), G::KIND));
                let better = before.write_move(mistake.better[0], notation);
                lines.push(format!("    {played} loses {loss:>5}, better {better}"));
            }
        }
        lines.extend(
            (review.unjudged > 0)
                .then(|| format!("  {} could not be judged", count(review.unjudged, "move"))),
        );
        lines
    }

    /// The players who have several games, those with the most first.
    pub fn finish(&mut self, output: &mut Output) -> io::Result<()> {
        self.players.retain(|_, (games, _)| *games > 1 && !self.is_json);
        self.players.sort_by(|_, a, _, b| b.0.cmp(&a.0));
        if !self.players.is_empty() {
            output.line("")?;
        }
        self.players.iter().try_for_each(|((name, game), (games, all))| {
            output.line(&format!("{name}, {}: {}", count(*games, "game"), all.describe(*game)))
        })
    }
}

impl Standing {
    fn describe(self, game: GameKind) -> String {
        let [blunders, mistakes, slips] = self.mistakes;
        let slips = format!("{slips} {}", if slips == 1 { "inaccuracy" } else { "inaccuracies" });
        let average =
            self.losses.average().map(|loss| format!(", average loss {}", amount(loss, game)));
        let [blunders, mistakes] = [count(blunders, "blunder"), count(mistakes, "mistake")];
        format!("{blunders}, {mistakes}, {slips}{}", average.unwrap_or_default())
    }
}

/// In the units in which the game's players read a score.
fn amount(loss: f64, game: GameKind) -> String {
    match game {
        GameKind::Go => format!("{:.1}", loss / 100.0),
        GameKind::Chess => format!("{:.2}", loss / 100.0),
        GameKind::Xiangqi | GameKind::Shogi => format!("{loss:.0}"),
    }
}

fn as_json<G: Game>(entry: &Entry, record: &Record<G>, review: &Review<G>) -> io::Result<Vec<u8>> {
    let (tree, mut cursor) = (&record.tree, record.cursor());
    let slips = review.mistakes.iter().filter_map(|mistake| {
        let before = cursor.position_before(tree, mistake.node);
        let written = |mv| [G::COORDINATES, G::NOTATIONS[0]].map(|it| before.write_move(mv, it));
        let ([played, text], [best, best_text]) =
            (written(tree.move_at(mistake.node)?), written(mistake.better[0]));
        let (ply, side) = (tree.ply(mistake.node), G::KIND.colour(mistake.side));
        Some(Slip {
            ply,
            side,
            played,
            text,
            best,
            best_text,
            kind: mistake.severity,
            loss: mistake.loss.round() as i64,
        })
    });
    let average =
        |side| (G::KIND.colour(side), review.losses[side].average().map(|it| it.round() as i64));
    json::line(&Reviewed {
        path: &entry.source.name(),
        index: entry.ordinal,
        mistakes: slips.collect(),
        average_loss: Side::BOTH.map(average).into(),
        unjudged: review.unjudged,
        engine: Some(&*review.engine).filter(|name| !name.is_empty()),
    })
}
