//! Go's numbered stones, with notes for the moves that no stone shows.

use std::collections::HashMap;

use super::{Board, Draw, Spot};
use crate::game::go::stone_content;
use crate::game::{EMPTY, Notation, Side, owner};
use crate::record::{NodeId, Step, Tree};
use crate::text;

#[derive(Default)]
pub struct Figure {
    pub stones: Vec<(Spot, u32)>,
    /// `20 at 12`, `31 at Q16`, `40 pass`
    pub notes: Vec<String>,
}

impl Figure {
    /// Numbers the stones that stand in the position, of the moves whose stones `may_stand`. The moves,
    /// and so the notes, are the latest first.
    pub fn standing<G: Draw>(
        position: &G,
        moves: impl Iterator<Item = (u32, G::Move)>,
        may_stand: impl Fn(G::Move) -> bool,
        notation: Notation,
    ) -> Self {
        let (mut shown, mut notes) = (HashMap::new(), Vec::new());
        for (number, mv) in moves {
            let name = || position.write_move(mv, notation);
            match G::point(mv) {
                None => notes.push(format!("{number} {}", name())),
                Some(point) if let Some(later) = shown.get(&point) => {
                    notes.push(format!("{number} at {later}"))
                }
                Some(point) if position.holds(mv) && may_stand(mv) => {
                    _ = shown.insert(point, number)
                }
                Some(_) => notes.push(format!("{number} at {}", name())),
            }
        }
        Self::of(shown, notes)
    }

    /// As in a book: the nodes' stones join those of the position `before` them, and none is taken off.
    /// Also gives the board to draw.
    pub fn printed<G: Draw>(
        before: &G,
        tree: &Tree<G>,
        nodes: &[NodeId],
        number: impl Fn(NodeId) -> u32,
        notation: Notation,
    ) -> (Self, G) {
        let (mut board, mut shown, mut notes) = (before.afresh(), HashMap::new(), Vec::new());
        let shape = board.shape();
        for &node in nodes {
            tree.setup(node).into_iter().for_each(|setup| board.set_up(setup));
            let (mv, number) = match tree.step(node) {
                Step::Move(mv) => (*mv, number(node)),
                Step::Unread(text) => {
                    notes.push(format!("{} {text}", number(node)));
                    continue;
                }
                Step::Pause | Step::End(_) => continue,
            };
            let name = board.write_move(mv, notation);
            match G::point(mv).filter(|&(x, y)| x < shape.columns && y < shape.rows) {
                None => notes.push(format!("{number} {name}")),
                Some(point) if board.content(board.cell_at(point)) == EMPTY => {
                    board.fill(board.cell_at(point), stone_content(board.mover(mv)));
                    shown.insert(point, number);
                }
                Some(point) => {
                    let place = shown.get(&point).map_or(name, u32::to_string);
                    notes.push(format!("{number} at {place}"));
                }
            }
        }
        (Self::of(shown, notes), board)
    }

    fn of(shown: HashMap<Spot, u32>, notes: Vec<String>) -> Self {
        let mut stones = Vec::from_iter(shown);
        stones.sort_unstable_by_key(|&(spot, number)| (number, spot));
        Self { stones, notes }
    }

    /// The lines that go under a board of text.
    pub fn under_text<G: Draw>(&self, board: &Board<G>, width: usize) -> Vec<String> {
        let legend = self.legend(board.position).filter(|_| board.look.is_plain());
        let legend = legend.map(|legend| text::wrap(&legend, width)).unwrap_or_default();
        [legend, in_lines(&self.notes, width)].concat()
    }

    /// Without colour, a number hides whose stone it is on.
    fn legend<G: Draw>(&self, board: &G) -> Option<String> {
        let is_black = |spot| owner(board.content(board.cell_at(spot))) == Side::First;
        let has_odd = |&(spot, number): &(Spot, u32)| is_black(spot) == (number % 2 == 1);
        let first = has_odd(self.stones.first()?);
        Some(if self.stones.iter().all(|stone| has_odd(stone) == first) {
            format!("Black has the {} numbers.", if first { "odd" } else { "even" })
        } else {
            let own = self.stones.iter().filter(|it| is_black(it.0)).map(|it| it.1.to_string());
            match Vec::from_iter(own).join(", ") {
                own if own.is_empty() => "White has all the numbers.".to_owned(),
                own => format!("Black has {own}."),
            }
        })
    }
}

/// With commas, and no note parted.
pub fn in_lines(notes: &[String], width: usize) -> Vec<String> {
    let mut lines = Vec::<String>::new();
    for note in notes.iter().map(|note| text::fit(note, width, "…")) {
        lines.last_mut().into_iter().for_each(|line| line.push(','));
        match lines.last_mut().filter(|line| text::width(line) + text::width(&note) + 2 <= width) {
            Some(line) => *line += &format!(" {note}"),
            None => lines.push(note),
        }
    }
    lines
}
