//! The `[Figure]` section: texts about moves, with their labels, and diagrams, which become variations.

use std::collections::HashMap;
use std::hash::{DefaultHasher, Hash, Hasher};

use super::game::Draft;
use super::{NumberedLine, parts};
use crate::format::go::server;
use crate::format::limits::check_setup_stones;
use crate::game::go::{Go, Setup};
use crate::game::{Game, Side};
use crate::record::{Fault, NodeId, Step};

/// The game's nodes by the hash of their stones.
type Positions = HashMap<u64, NodeId>;

pub fn add<'a>(draft: &mut Draft<'a>, mut lines: &[NumberedLine<'a>]) -> Result<(), Fault> {
    let mut positions = None;
    while let Some(&(offset, line)) = lines.split_off_first() {
        let number = parts(line).nth(1).and_then(|number| number.parse::<usize>().ok());
        let node = number.and_then(|number| draft.game.get(number).copied());
        match command(line) {
            ".Text" => {
                let node = draft.found(node, (offset, line));
                add_text(draft, node, block(&mut lines, ".EndText"));
            }
            ".Fig" => {
                draft.builder.offset = offset;
                let node = draft.found(node, (offset, line));
                let positions = positions.get_or_insert_with(|| game_positions(draft));
                let title = parts(line).nth(6).unwrap_or_default();
                add_diagram(draft, positions, node, title, block(&mut lines, ".EndFig"))?;
            }
            other if other.starts_with('.') => {
                draft.builder.offset = offset;
                server::skip_stray(&mut draft.builder, line.trim());
            }
            _ => {}
        }
    }
    Ok(())
}

fn command(line: &str) -> &str {
    parts(line).next().unwrap_or_default()
}

/// Takes the lines up to `end` or, if that is missing, up to the next text or diagram.
fn block<'l, 'a>(lines: &mut &'l [NumberedLine<'a>], end: &str) -> &'l [NumberedLine<'a>] {
    let starts_next =
        |line: &str| command(line) == ".Fig" || command(line) == ".Text" && end == ".EndText";
    let length = lines.iter().position(|(_, line)| command(line) == end || starts_next(line));
    let (block, rest) = lines.split_at(length.unwrap_or(lines.len()));
    *lines = match rest {
        [(_, line), after @ ..] if command(line) == end => after,
        _ => rest,
    };
    block
}

fn add_text<'a>(draft: &mut Draft<'a>, node: NodeId, lines: &[NumberedLine<'a>]) {
    let mut text = Vec::new();
    for (_, line) in lines {
        match label(draft, line) {
            Some(label) => draft.labels.push((node, label)),
            None => text.push(*line),
        }
    }
    draft.comments.push((node, text));
}

/// Turns `.#,x,y,text` into SGF's `point:text`.
fn label(draft: &Draft, line: &str) -> Option<String> {
    let mut parts = line.trim_start().strip_prefix(".#,")?.splitn(3, ',').map(str::trim);
    let (column, row) = (parts.next()?.parse().ok()?, parts.next()?.parse().ok()?);
    let point = draft.grid.move_at(Side::First, column, row).point?;
    Some(format!("{}:{}", point.to_sgf(), parts.next()?))
}

fn game_positions(draft: &mut Draft) -> Positions {
    let position = |&node| {
        draft.builder.go_to(node);
        (stones_hash(draft.builder.position()), node)
    };
    draft.game.iter().map(position).collect()
}

fn stones_hash(position: &Go) -> u64 {
    let mut hasher = DefaultHasher::new();
    position.pieces().hash(&mut hasher);
    hasher.finish()
}

/// A diagram hangs where the game had its starting stones, or else on its move, with an edit.
fn add_diagram<'a>(
    draft: &mut Draft<'a>,
    positions: &Positions,
    node: NodeId,
    title: &str,
    lines: &[NumberedLine<'a>],
) -> Result<(), Fault> {
    let length = lines.iter().position(|(_, line)| command(line) == ".Text");
    let (stones, mut texts) = lines.split_at(length.unwrap_or(lines.len()));
    let grid = draft.grid;
    let start = grid.start(stones).unwrap_or_else(|| Go::new(grid.size));
    let has_moves = stones.iter().any(|(_, line)| grid.stone(line).is_some_and(|it| !it.is_setup));
    let fork = positions.get(&stones_hash(&start)).filter(|_| has_moves);
    draft.branch_at(fork.copied().unwrap_or(node))?;
    if fork.is_none() {
        let edit = difference(draft.builder.position(), &start);
        draft.setup_stones += edit.points.len();
        check_setup_stones(draft.setup_stones, draft.builder.offset)?;
        draft.builder.add_with_setup(Some(edit), Step::Pause)?;
    }
    let mut is_first_move = true;
    for &(offset, line) in stones.iter().filter(|(_, line)| !line.is_empty()) {
        draft.builder.offset = offset;
        match grid.stone(line) {
            Some(stone) if stone.is_setup => {}
            Some(stone) => {
                stone.play(&mut draft.builder)?;
                if std::mem::take(&mut is_first_move) {
                    draft.builder.notes().extra.push("MN", "1");
                    name(draft, title);
                }
            }
            None => server::skip_stray(&mut draft.builder, line.trim()),
        }
    }
    if !has_moves {
        name(draft, title);
    }
    while texts.split_off_first().is_some() {
        add_text(draft, draft.builder.node(), block(&mut texts, ".EndText"));
    }
    Ok(())
}

fn name(draft: &mut Draft, title: &str) {
    if !title.is_empty() {
        draft.builder.notes().extra.push("N", title);
    }
}

fn difference(from: &Go, to: &Go) -> Setup {
    let changed = to.size().points().filter(|&point| from.stone_at(point) != to.stone_at(point));
    Setup { points: changed.map(|point| (point, to.stone_at(point))).collect(), turn: None }
}
