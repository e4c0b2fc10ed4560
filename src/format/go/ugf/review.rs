//! A review: `[ReviewNode]` repeats the game with variations, and `[ReviewComment]` speaks of its nodes.

use std::collections::HashMap;

use super::game::{Draft, Grid};
use super::{NumberedLine, parts};
use crate::format::go::server;
use crate::game::go::Move;
use crate::record::{Fault, NodeId, Step};

pub fn add<'a>(
    draft: &mut Draft<'a>,
    nodes: &[NumberedLine],
    comments: &[NumberedLine<'a>],
) -> Result<(), Fault> {
    let ids = add_nodes(draft, nodes)?;
    for &(offset, line) in comments {
        if let Some(id) = line.trim_start().strip_prefix(".Comment,") {
            let id = parts(id).next().and_then(|id| id.parse::<usize>().ok());
            // Without review nodes, the first id is the start of the game.
            let node =
                id.and_then(|id| ids.get(&id).or_else(|| draft.game.get(id.checked_sub(1)?)));
            let node = draft.found(node.copied(), (offset, line));
            draft.comments.push((node, Vec::new()));
        } else if let Some((_, lines)) = draft.comments.last_mut() {
            lines.push(line.trim_start());
        }
    }
    Ok(())
}

/// Gives the node of each id.
fn add_nodes(draft: &mut Draft, lines: &[NumberedLine]) -> Result<HashMap<usize, NodeId>, Fault> {
    let (mut ids, mut forks, mut node) = (HashMap::new(), Vec::new(), NodeId::ROOT);
    // A line's own next node is added after the variations that replace it.
    let mut awaits_main_line = false;
    for &(offset, line) in lines {
        draft.builder.offset = offset;
        match (parts(line).next(), read_node(draft.grid, line)) {
            (_, Some((id, None))) => drop(ids.insert(id, node)),
            (_, Some((id, Some(mv)))) => {
                // A variation's first move must not displace the move that it is a variation of.
                let continues = std::mem::take(&mut awaits_main_line)
                    && forks.last().is_some_and(|&fork| fork != node);
                node = add_move(draft, node, mv, forks.is_empty())?;
                if continues {
                    draft.main_lines.push(node);
                }
                ids.insert(id, node);
            }
            (Some("VARIATION"), _) => {
                forks.push(node);
                awaits_main_line = false;
            }
            (Some("VARIATIONEND"), _) => {
                node = forks.pop().unwrap_or(node);
                awaits_main_line = true;
            }
            (Some(""), _) => {}
            _ => server::skip_stray(&mut draft.builder, line.trim()),
        }
    }
    Ok(ids)
}

/// Reads `NODE,id,colour,x,y`. The colour 0 is no move.
fn read_node(grid: Grid, line: &str) -> Option<(usize, Option<Move>)> {
    let mut parts = parts(line.trim_start().strip_prefix("NODE,")?);
    let (id, side) = (parts.next()?.parse().ok()?, server::side(parts.next()?));
    let (column, row) = (parts.next()?.parse().ok()?, parts.next()?.parse().ok()?);
    Some((id, side.map(|side| grid.move_at(side, column, row))))
}

/// Outside its variations a review repeats the game, which is there already if `[Data]` has it.
fn add_move(draft: &mut Draft, parent: NodeId, mv: Move, is_game: bool) -> Result<NodeId, Fault> {
    let tree = draft.builder.tree();
    let played = tree.next(parent).filter(|&next| is_game && tree.move_at(next) == Some(mv));
    if let Some(played) = played {
        return Ok(played);
    }
    draft.builder.go_to(parent);
    let stone = mv.point.and_then(|point| draft.builder.position().stone_at(point));
    if parent == NodeId::ROOT && stone == Some(mv.side) {
        return Ok(parent);
    }
    if draft.last_move() != NodeId::ROOT {
        draft.branch_at(parent)?;
    }
    let node = draft.builder.add(Step::Move(mv))?;
    if is_game && draft.last_move() == NodeId::ROOT {
        draft.main_lines.push(node);
    }
    Ok(node)
}
