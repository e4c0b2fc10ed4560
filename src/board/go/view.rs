//! How a Go board is presented: turned, mirrored, and cut down to the part that matters.

use crate::board::grid::{At, Grid, Spot};
use crate::game::go::{Go, Point, Size};
use crate::record::{NodeId, Record, Tree};

/// The empty lines kept round a problem.
const MARGIN: u8 = 1;
/// A problem this near an edge is shown with the edge.
const EDGE_REACH: u8 = 3;

/// Points keep their names in any view, so that comments stay true.
#[derive(Clone, Copy, Debug, Default)]
pub struct View {
    pub orientation: Orientation,
    /// The part that is laid out.
    pub crop: Option<Part>,
    /// The points outside this part are left bare.
    pub visible: Option<Part>,
}

#[derive(Clone, Copy, Debug, Default)]
pub struct Orientation {
    /// Columns run across. This applies before the two reversals.
    is_transposed: bool,
    reverses_across: bool,
    reverses_down: bool,
}

impl Orientation {
    /// A quarter turn clockwise.
    pub fn rotate(&mut self) {
        *self = Self {
            is_transposed: !self.is_transposed,
            reverses_across: !self.reverses_down,
            reverses_down: self.reverses_across,
        };
    }

    pub fn mirror(&mut self) {
        self.reverses_across ^= true;
    }
}

/// A rectangle of points.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Part {
    pub first: Point,
    pub last: Point,
}

impl Part {
    pub fn whole(size: Size) -> Self {
        Self {
            first: Point { x: 0, y: 0 },
            last: Point { x: size.columns() - 1, y: size.rows() - 1 },
        }
    }

    /// The rectangle with these opposite corners.
    pub fn between(one: Point, other: Point) -> Self {
        Self::around([one, other].into_iter()).unwrap_or(Self { first: one, last: one })
    }

    fn around(points: impl Iterator<Item = Point>) -> Option<Self> {
        points.map(|point| Self { first: point, last: point }).reduce(|a, b| Self {
            first: Point { x: a.first.x.min(b.first.x), y: a.first.y.min(b.first.y) },
            last: Point { x: a.last.x.max(b.last.x), y: a.last.y.max(b.last.y) },
        })
    }

    /// What the values of SGF's `VW` show. An empty one stands for the whole board.
    fn viewed(values: &[String], size: Size) -> Option<Self> {
        let whole = Self::whole(size);
        let points = values.iter().filter_map(|value| Point::corners(value)).flatten();
        let on_board = |Point { x, y }| Point { x: x.min(whole.last.x), y: y.min(whole.last.y) };
        (!values.is_empty()).then(|| Self::around(points.map(on_board)).unwrap_or(whole))
    }

    /// The part that holds all that a diagram or problem ever shows, unless that is most of the board.
    pub(super) fn of_record(record: &Record<Go>) -> Option<Self> {
        let (tree, size) = (&record.tree, record.start.size());
        if Self::visible_at(tree, record.node_after(0), size).is_some() {
            let views = tree.ids().filter_map(|node| Self::viewed(tree.extra(node, "VW"), size));
            return Self::around(views.flat_map(|part| [part.first, part.last]))
                .filter(|&part| part != Self::whole(size));
        }
        let stones =
            Vec::from_iter(size.points().filter(|&at| record.start.stone_at(at).is_some()));
        let is_set_up = !stones.is_empty() || tree.ids().any(|node| placed(tree, node).count() > 0);
        if !is_set_up || record.header.handicap > 0 {
            return None;
        }
        let used = stones.into_iter().chain(tree.ids().flat_map(|node| used(tree, node)));
        let part = Self::around(used.filter(|&point| size.contains(point)))?.widened(size);
        (3 * part.area() <= 2 * Self::whole(size).area()).then_some(part)
    }

    /// `VW` holds until a later node has its own.
    pub(super) fn visible_at(tree: &Tree<Go>, node: NodeId, size: Size) -> Option<Self> {
        tree.ancestry(node).find_map(|node| Self::viewed(tree.extra(node, "VW"), size))
    }

    fn widened(self, size: Size) -> Self {
        let start = |line: u8| if line <= EDGE_REACH { 0 } else { line - MARGIN };
        let end = |line: u8, lines: u8| lines - 1 - start(lines - 1 - line);
        Self {
            first: Point { x: start(self.first.x), y: start(self.first.y) },
            last: Point { x: end(self.last.x, size.columns()), y: end(self.last.y, size.rows()) },
        }
    }

    pub fn lines(self) -> (u8, u8) {
        (self.last.x - self.first.x + 1, self.last.y - self.first.y + 1)
    }

    fn area(self) -> usize {
        usize::from(self.lines().0) * usize::from(self.lines().1)
    }

    pub fn contains(self, Point { x, y }: Point) -> bool {
        (self.first.x..=self.last.x).contains(&x) && (self.first.y..=self.last.y).contains(&y)
    }
}

fn placed(tree: &Tree<Go>, node: NodeId) -> impl Iterator<Item = Point> {
    tree.setup(node)
        .into_iter()
        .flat_map(|setup| &setup.points)
        .filter_map(|&(point, stone)| stone.and(Some(point)))
}

/// The points on which the node places, plays or marks something.
fn used(tree: &Tree<Go>, node: NodeId) -> impl Iterator<Item = Point> {
    let marks = ["LB", "L", "TR", "SQ", "CR", "MA", "M"]
        .into_iter()
        .flat_map(move |name| tree.extra(node, name));
    let marked = marks.filter_map(|value| Point::from_sgf(value.get(..2)?));
    placed(tree, node).chain(tree.move_at(node).and_then(|mv| mv.point)).chain(marked)
}

/// A view of a board of one size: it leads from points to the spots of a [`Grid`].
#[derive(Clone, Copy)]
pub struct Frame {
    size: Size,
    part: Part,
    orientation: Orientation,
}

impl Frame {
    pub fn new(size: Size, view: View) -> Self {
        Self { size, part: view.crop.unwrap_or(Part::whole(size)), orientation: view.orientation }
    }

    pub fn is_transposed(self) -> bool {
        self.orientation.is_transposed
    }

    fn transposed<T>(self, (x, y): (T, T)) -> (T, T) {
        if self.is_transposed() { (y, x) } else { (x, y) }
    }

    /// The columns and rows of the drawing.
    pub fn lines(self) -> (u8, u8) {
        self.transposed(self.part.lines())
    }

    pub fn spot(self, point: Point) -> Option<Spot> {
        let Part { first, .. } = Some(self.part).filter(|part| part.contains(point))?;
        let ((x, y), (columns, rows)) =
            (self.transposed((point.x - first.x, point.y - first.y)), self.lines());
        Some((
            if self.orientation.reverses_across { columns - 1 - x } else { x },
            if self.orientation.reverses_down { rows - 1 - y } else { y },
        ))
    }

    pub fn at(self, point: Point, grid: Grid) -> Option<At> {
        self.spot(point).map(|spot| grid.at(spot))
    }

    /// The points in view, each with its first cell.
    pub fn points(self, grid: Grid) -> impl Iterator<Item = (Point, At)> {
        self.size.points().filter_map(move |point| Some((point, self.at(point, grid)?)))
    }

    /// Whether the board goes on beyond the drawing: at the left and right, and at the top and bottom.
    pub fn open_sides(self, grid: Grid) -> [[bool; 2]; 2] {
        let (part, whole) = (self.part, Part::whole(self.size));
        let (across, down) = self.transposed((
            [part.first.x > 0, part.last.x < whole.last.x],
            [part.first.y > 0, part.last.y < whole.last.y],
        ));
        let seen = |[a, b]: [bool; 2], is_reversed| {
            if is_reversed != grid.flipped { [b, a] } else { [a, b] }
        };
        [seen(across, self.orientation.reverses_across), seen(down, self.orientation.reverses_down)]
    }
}
