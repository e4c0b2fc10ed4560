//! The game of the `[Data]` section, on which the review and the figures are hung.

use super::{NumberedLine, figure, header, parts, review, sections};
use crate::format::Text;
use crate::format::go::server;
use crate::game::go::{Go, Move, Placement, Rules, Setup, Size};
use crate::game::{Game, Side};
use crate::record::{AnyRecord, Builder, Fault, FaultKind, Header, NodeId, Step, key};
use crate::text::excerpt;

/// How the file names points.
#[derive(Clone, Copy)]
pub struct Grid {
    pub size: Size,
    counts_from_bottom: bool,
}

/// A line such as `QP,B1,1,0`: the point, the player, the move's number and its seconds.
pub struct Stone<'a> {
    pub mv: Move,
    /// It has the number 0: it stands on the board at the start.
    pub is_setup: bool,
    seconds: Option<&'a str>,
}

/// The record while its sections are being read.
pub struct Draft<'a> {
    pub builder: Builder<Go>,
    pub grid: Grid,
    /// The game's nodes by move number.
    pub game: Vec<NodeId>,
    /// They are added last, since the builder would have to replay its way to each node.
    pub comments: Vec<(NodeId, Vec<&'a str>)>,
    pub labels: Vec<(NodeId, String)>,
    /// Nodes that continue their line, though variations may have been added before them.
    pub main_lines: Vec<NodeId>,
    /// How many stones the diagrams have added or removed.
    pub setup_stones: usize,
}

pub fn read(text: &Text) -> Result<AnyRecord, Fault> {
    let entries = header::entries(&text.body);
    let header = header::read(&entries)?;
    let lines = Vec::from_iter(sections(&text.body));
    let section = |name| Vec::from_iter(lines.iter().filter(|it| it.0 == name).map(|it| it.1));
    let counts_from_bottom = entries.get("CoordinateType") == Some("IGS");
    let grid = Grid { size: server::size_of(&header), counts_from_bottom };
    let rules = text.rules.or_else(|| Rules::named(entries.get("Rule")?));
    let mut draft = Draft::of_game(&header, rules, grid, &section("Data"))?;
    if !text.body.contains("[Data]") {
        draft.builder.warn(FaultKind::Syntax, "the record is cut short: it has no [Data] section");
    }
    review::add(&mut draft, &section("ReviewNode"), &section("ReviewComment"))?;
    figure::add(&mut draft, &section("Figure"))?;
    let mut record = draft.builder.finish(header, entries.tags());
    draft.main_lines.into_iter().for_each(|node| record.tree.promote(node));
    for (node, lines) in draft.comments {
        let text = lines.join("\n");
        if !text.trim().is_empty() {
            record.tree.notes_mut(node).add_comment(text.trim());
        }
    }
    for (node, label) in draft.labels {
        record.tree.notes_mut(node).extra.push("LB", label);
    }
    for name in ["Comment", "MessageLine"] {
        let lines = section(name).into_iter().filter(|(_, line)| !line.is_empty());
        lines.for_each(|(_, line)| record.tags.push(name, line));
    }
    Ok(record.into())
}

impl Grid {
    /// Columns and rows count from 1.
    pub fn move_at(self, side: Side, column: i32, row: i32) -> Move {
        let rows = i32::from(self.size.rows());
        let y =
            if self.counts_from_bottom { rows.saturating_sub(row) } else { row.saturating_sub(1) };
        server::move_at(self.size, side, column.saturating_sub(1), y)
    }

    pub fn stone(self, line: &str) -> Option<Stone<'_>> {
        let mut parts = parts(line);
        let &[column @ b'A'..=b'Z', row @ b'A'..=b'Z'] = parts.next()?.as_bytes() else {
            return None;
        };
        let [column, row] = [column, row].map(|letter| i32::from(letter - b'A') + 1);
        let mv = self.move_at(server::side(parts.next()?)?, column, row);
        let is_setup = parts.next() == Some("0");
        let seconds = parts.next().and_then(|time| time.split_whitespace().next());
        Some(Stone { mv, is_setup, seconds: seconds.filter(|&seconds| seconds != "0") })
    }

    /// The position that the lines with the number 0 make, if there are any.
    pub fn start(self, lines: &[NumberedLine]) -> Option<Go> {
        let stones = || lines.iter().filter_map(|(_, line)| self.stone(line));
        let placed = stones().filter(|stone| stone.is_setup);
        let points = Vec::from_iter(placed.filter_map(|it| Some((it.mv.point?, Some(it.mv.side)))));
        let turn = stones().find(|stone| !stone.is_setup).map(|stone| stone.mv.side);
        (!points.is_empty()).then(|| {
            let mut start = Go::new(self.size);
            start.set_up(&Setup { points, turn });
            start
        })
    }
}

impl Draft<'_> {
    fn of_game(
        header: &Header,
        rules: Option<Rules>,
        grid: Grid,
        data: &[NumberedLine],
    ) -> Result<Self, Fault> {
        let implied = || server::builder(header, rules, Placement::Japanese);
        let mut builder = grid
            .start(data)
            .map(|start| start.under(server::conditions(header, rules)))
            .map_or_else(implied, Builder::new);
        let mut game = vec![NodeId::ROOT];
        let is_move = |line: &str| parts(line).next().is_some_and(|point| point.len() == 2);
        // What follows the last move is a footer.
        let length = data.iter().rposition(|(_, line)| is_move(line)).map_or(0, |last| last + 1);
        for &(offset, line) in &data[..length] {
            builder.offset = offset;
            match grid.stone(line) {
                Some(stone) if stone.is_setup => {}
                Some(stone) => game.push(stone.play(&mut builder)?),
                None if line.is_empty() || parts(line).nth(1) == Some("MK") => {}
                None if is_move(line) => {
                    server::add_unread(&mut builder, line.trim())?;
                    game.push(builder.node());
                }
                None => server::skip_stray(&mut builder, line.trim()),
            }
        }
        Ok(Self {
            builder,
            grid,
            game,
            comments: Vec::new(),
            labels: Vec::new(),
            main_lines: Vec::new(),
            setup_stones: 0,
        })
    }

    pub fn last_move(&self) -> NodeId {
        self.game.last().copied().unwrap_or(NodeId::ROOT)
    }

    /// Goes to a node to add a variation. An empty node ends the game, lest that prolong it.
    pub fn branch_at(&mut self, node: NodeId) -> Result<(), Fault> {
        self.builder.go_to(node);
        if node == self.last_move() && self.builder.tree().next(node).is_none() {
            self.builder.add(Step::Pause)?;
            self.builder.go_to(node);
        }
        Ok(())
    }

    /// The node of a comment or a figure, or else the last move with a warning.
    pub fn found(&mut self, node: Option<NodeId>, (offset, line): NumberedLine) -> NodeId {
        node.unwrap_or_else(|| {
            self.builder.offset = offset;
            let line = excerpt(line.trim());
            let message = format!("{line} names no move, and was put at the end of the game");
            self.builder.warn(FaultKind::Syntax, message);
            self.last_move()
        })
    }
}

impl Stone<'_> {
    pub fn play(&self, builder: &mut Builder<Go>) -> Result<NodeId, Fault> {
        let node = builder.add(Step::Move(self.mv))?;
        if let Some(time) = self.seconds {
            builder.notes().extra.push(key::SECONDS, time);
        }
        Ok(node)
    }
}
