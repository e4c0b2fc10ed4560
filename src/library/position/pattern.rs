//! Go patterns: cut from a board, or written as text.

use super::{Allowed, PositionQuery};
use crate::game::go::{self, Go, Point};
use crate::game::{Cells, Content, EMPTY, FenError, Shape, of_other_side, owner};

const EDGE: char = '#';
/// What `?` is read as.
const ANY: Content = Content::MAX;

impl PositionQuery {
    /// The rectangle from its top left point to its bottom right. It keeps to the edges that it touches.
    pub fn area<G: Cells>(position: &G, [first, last]: [Point; 2]) -> Self {
        let (board, xs, ys) = (position.shape(), first.x..=last.x, first.y..=last.y);
        let cell = |x: u8, y: u8| usize::from(y) * usize::from(board.columns) + usize::from(x);
        let cells = ys.clone().flat_map(|y| xs.clone().map(move |x| cell(x, y)));
        Self {
            shape: Shape { columns: xs.len() as u8, rows: ys.len() as u8, ..board },
            contents: cells.map(|cell| Allowed::only(position.content(cell))).collect(),
            turn: None,
            edges: [
                [first.x == 0, last.x + 1 == board.columns],
                [first.y == 0, last.y + 1 == board.rows],
            ],
            is_pattern: true,
        }
    }

    /// Rows of `X`, `O`, `.` and `?` for anything, joined by `/`, with `#` along the board's edges.
    pub(super) fn read_area(text: &str) -> Result<Self, FenError> {
        let mut rows = Vec::from_iter(text.split(['/', ' ', '\n']).filter(|row| !row.is_empty()));
        let is_edge = |row: &mut &str| row.chars().all(|sign| sign == EDGE);
        let has_bottom = rows.pop_if(is_edge).is_some();
        let has_top = rows.first_mut().is_some_and(is_edge);
        rows.drain(..usize::from(has_top));
        let has_left = rows.iter().all(|row| row.starts_with(EDGE));
        let has_right = rows.iter().all(|row| row.ends_with(EDGE));
        for row in &mut rows {
            *row = row.strip_prefix(EDGE).filter(|_| has_left).unwrap_or(row);
            *row = row.strip_suffix(EDGE).filter(|_| has_right).unwrap_or(row);
        }
        if rows.iter().any(|row| row.contains(EDGE)) {
            return Err(FenError(format!("{EDGE} must run along the whole of a side")));
        }
        let (size, contents) = go::read_rows(&rows, |sign| (sign == '?').then_some(ANY))?;
        let allowed = |content| if content == ANY { Allowed::ANY } else { Allowed::only(content) };
        let contents = contents.into_iter().map(allowed).collect();
        let edges = [[has_left, has_right], [has_top, has_bottom]];
        Ok(Self { shape: Go::new(size).shape(), contents, turn: None, edges, is_pattern: true })
    }

    /// The pattern as lines of text, with a label in place of some points.
    pub fn diagram(&self, label: impl Fn(Point) -> Option<char>) -> Vec<String> {
        let [[has_left, has_right], [has_top, has_bottom]] = self.edges;
        let edge =
            |is_there: bool, length| std::iter::repeat_n(EDGE, length * usize::from(is_there));
        let columns = usize::from(self.shape.columns);
        let rows = (0..).zip(self.contents.chunks(columns)).map(|(y, row)| {
            let signs = (0..).zip(row).map(|(x, &content)| match content.single() {
                _ if let Some(label) = label(Point { x, y }) => label,
                Some(EMPTY) => '.',
                None => '?',
                Some(stone) => ['X', 'O'][owner(stone)],
            });
            Vec::from_iter(edge(has_left, 1).chain(signs).chain(edge(has_right, 1)))
        });
        let width = columns + usize::from(has_left) + usize::from(has_right);
        let [top, bottom] = [has_top, has_bottom].map(|it| Vec::from_iter(edge(it, width)));
        let lines = [top].into_iter().chain(rows).chain([bottom]).filter(|line| !line.is_empty());
        lines.map(|line| Vec::from_iter(line.iter().map(char::to_string)).join(" ")).collect()
    }

    pub(super) fn with_colours_swapped(&self) -> Self {
        let swapped = |it: &Allowed| it.single().map_or(*it, |it| Allowed::only(of_other_side(it)));
        Self { contents: self.contents.iter().map(swapped).collect(), ..*self }
    }
}
