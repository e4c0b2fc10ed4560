//! What a merged tree says at a move: how its games went, and what their annotators wrote.

use std::collections::HashSet;

use indexmap::IndexSet;

use crate::game::go::{Go, Point};
use crate::game::{Cells, Game, GameKind, Outcome, Side, Symmetry};
use crate::record::{NodeId, Notes, Step, Tree, key};
use crate::text::{count, grouped};

/// The properties that are kept besides the glyphs. Clocks and evaluations belong to one game.
const TEXTS: [&str; 4] = [key::ARROWS, key::SQUARES, key::BOOKMARK, "N"];
const POINTS: [&str; 6] = ["TR", "SQ", "CR", "MA", "M", "SL"];
const LABELS: [&str; 2] = ["LB", "L"];

#[derive(Default)]
pub struct Count {
    games: usize,
    wins: [usize; 2],
    draws: usize,
}

impl Count {
    pub fn of(winners: impl Iterator<Item = Option<Outcome>>) -> Self {
        let mut count = Self::default();
        for winner in winners {
            count.games += 1;
            match winner {
                Some(Outcome::Win(side)) => count.wins[side] += 1,
                Some(Outcome::Draw) => count.draws += 1,
                None => {}
            }
        }
        count
    }

    /// `12 games: White won 5, Black won 4, drawn 3.` A single game has its name after that.
    pub fn describe(&self, game: GameKind, name: &str) -> String {
        let won = |side| (format!("{} won", game.side_name(side)), self.wins[side]);
        let open = self.games - self.wins[0] - self.wins[1] - self.draws;
        let results = [
            won(Side::First),
            won(Side::Second),
            ("drawn".to_owned(), self.draws),
            ("no result".to_owned(), open),
        ];
        let results = results.into_iter().filter(|it| it.1 > 0).map(|(what, games)| {
            if self.games > 1 { format!("{what} {}", grouped(games)) } else { what }
        });
        let name = if name.is_empty() { String::new() } else { format!(" ({name})") };
        format!("{}: {}{name}.", count(self.games, "game"), Vec::from_iter(results).join(", "))
    }

    /// Whether an earlier merge has written the line, whose counts are then out of date.
    fn is_described_by(line: &str) -> bool {
        let rest = line.trim_start_matches(|c: char| c.is_ascii_digit() || c == ',');
        let results = rest.strip_prefix(" games: ").or_else(|| rest.strip_prefix(" game: "));
        let words = ["White won", "Black won", "Red won", "drawn", "no result"];
        rest.len() < line.len()
            && line.ends_with('.')
            && results.is_some_and(|it| words.iter().any(|words| it.starts_with(words)))
    }
}

/// Whether a merged tree keeps any of them.
pub fn is_kept<G: Game>(notes: &Notes<G>) -> bool {
    let names = [&TEXTS[..], &POINTS, &LABELS, &[key::PREFACE]];
    !notes.comment.is_empty()
        || !notes.glyphs().is_empty()
        || notes.extra.iter().any(|(name, _)| names.iter().any(|it| it.contains(&name)))
}

pub struct MergedNotes {
    plies: usize,
    /// Whether variations are added, which count as no games.
    may_grow: bool,
    /// The comments that each node has been given.
    given: HashSet<(NodeId, String)>,
}

impl MergedNotes {
    pub fn new(plies: usize, may_grow: bool) -> Self {
        Self { plies, may_grow, given: HashSet::new() }
    }

    /// Gives the merged tree the notes of a record's, which is turned so. What it says before its first move goes to `introduced`.
    pub fn add<G: Cells>(
        &mut self,
        merged: &mut Tree<G>,
        (tree, first): (&Tree<G>, NodeId),
        (start, turn): (&G, Symmetry),
        introduced: NodeId,
    ) {
        let mut pending = Vec::from_iter(tree.ancestry(first).map(|node| (node, NodeId::ROOT)));
        while let Some((node, own)) = pending.pop() {
            if let Some(notes) = tree.notes(node) {
                copy_marks(notes, merged.notes_mut(own), start, turn);
                let text =
                    [tree.preface(node).unwrap_or_default(), notes.comment.clone()].join("\n");
                let text =
                    Vec::from_iter(text.lines().filter(|line| !Count::is_described_by(line)))
                        .join("\n");
                let (place, text) =
                    (if own == NodeId::ROOT { introduced } else { own }, text.trim());
                if !text.is_empty() && self.given.insert((place, text.to_owned())) {
                    let renamed = start.as_go().and_then(|go| renamed_points(text, go, turn));
                    [text]
                        .into_iter()
                        .chain(renamed.as_deref())
                        .for_each(|it| merged.notes_mut(place).add_comment(it));
                }
            }
            let mark = pending.len();
            let is_kept = |&child: &NodeId| {
                tree.depth(node) >= tree.depth(first)
                    && tree.setup(child).is_none()
                    && tree.ply(child) <= self.plies
            };
            for child in tree.children(node).filter(is_kept) {
                let place = match tree.step(child) {
                    Step::Move(mv) => {
                        let mv = G::turned_move(*mv, start.shape(), turn);
                        merged
                            .child_with(own, mv)
                            .or_else(|| self.may_grow.then(|| merged.add(own, Step::Move(mv))))
                    }
                    Step::Pause | Step::End(_) => Some(own),
                    Step::Unread(_) => None,
                };
                pending.extend(place.map(|place| (child, place)));
            }
            pending[mark..].reverse();
        }
    }
}

/// What is there already is not added again, and the first verdict on a move stands.
fn copy_marks<G: Cells>(from: &Notes<G>, to: &mut Notes<G>, start: &G, turn: Symmetry) {
    for glyph in from.glyphs() {
        let is_overruled = (1..=6).contains(&glyph) && to.judges_move();
        if !is_overruled && !to.glyphs().contains(&glyph) {
            to.set_glyph(glyph, true);
        }
    }
    for name in TEXTS {
        let new = from.extra.all(name).iter().filter(|value| !to.extra.all(name).contains(value));
        Vec::from_iter(new).into_iter().for_each(|value| to.extra.push(name, value));
    }
    let mut marked = HashSet::<Point>::from_iter(to.extra.marked_points());
    let shapes = POINTS
        .into_iter()
        .flat_map(|name| Point::listed(from.extra.all(name)).map(move |it| (name, it, "")));
    let labels = LABELS.into_iter().flat_map(|name| {
        let values = from.extra.all(name).iter();
        values.filter_map(move |value| Some((name, Point::from_sgf(value.get(..2)?)?, &value[2..])))
    });
    for (name, point, label) in labels.chain(shapes) {
        let point = point.turned(start.shape(), turn);
        if marked.insert(point) {
            to.extra.push(name, point.to_sgf() + label);
        }
    }
}

/// `(The board is turned: Q16 is D4.)` The comment keeps its own words, since `B2` may be a move and not a point.
fn renamed_points(comment: &str, start: &Go, turn: Symmetry) -> Option<String> {
    let size = start.size();
    let words = comment.split(|c: char| !c.is_ascii_alphanumeric());
    let points = IndexSet::<Point>::from_iter(words.filter_map(|word| size.read_label(word)));
    let pairs = points
        .into_iter()
        .filter(|&it| size.contains(it))
        .map(|it| [it, it.turned(start.shape(), turn)]);
    let names = pairs
        .filter(|[old, new]| old != new)
        .map(|pair| pair.map(|it| size.label(it)).join(" is "));
    let names = Vec::from_iter(names);
    (!names.is_empty()).then(|| format!("(The board is turned: {}.)", names.join(", ")))
}
