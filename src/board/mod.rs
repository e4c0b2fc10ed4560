//! Draws a position, with its marks, into a buffer.
//!
//! A game lays out a [`Grid`] for each of its scales and draws the whole of one on a [`Canvas`].
//! Choosing the scale and cropping are the same for all games. Where the terminal shows pictures,
//! the game's [`svg`] drawing takes the place of all that.

mod arrows;
mod brackets;
mod canvas;
mod chess;
mod figure;
mod forks;
mod go;
mod graph;
mod grid;
mod look;
mod picture;
mod print;
mod shogi;
mod sites;
pub mod svg;
#[cfg(test)]
mod tests;
mod theme;
mod themes;
mod tile;
mod xiangqi;

pub use arrows::mark_ink;
use canvas::Canvas;
pub use figure::Figure;
pub use forks::{fork_letter, fork_pen};
pub use go::{Orientation, Part, View};
pub use graph::Graph;
use grid::{Grid, Spot};
pub use look::{Depth, Look};
pub use picture::{Painter, Picture, Pixel, Pixels, Raster, Sprite};
pub use print::{to_ansi, to_text};
use ratatui::buffer::Buffer;
use ratatui::layout::{Rect, Size};
use ratatui::text::Span;
use ratatui::widgets::Widget;
pub use sites::{Direction, Highlight, Route, Site};
use svg::Illustrate;
pub use theme::{Ink, Theme};
pub use themes::Themes;

use crate::game::{Arrange, Content, Game, Side, owner};
use crate::record::{NodeId, Record, Tags};

/// A game that has a picture.
pub trait Draw: Arrange + Illustrate {
    type Scale: Copy + 'static;

    /// The scales in colour, from the largest.
    const SCALES: &'static [Self::Scale];
    /// The same for the plain board.
    const PLAIN: &'static [Self::Scale];

    /// The small picture beside a player's name. Both sides' have the same width.
    fn emblem(side: Side, look: &Look) -> Vec<Span<'static>>;

    /// The same for any piece or stone.
    fn token(piece: Content, look: &Look) -> Vec<Span<'static>> {
        Self::emblem(owner(piece), look)
    }

    /// What stands at the right of a player's name.
    fn tally(&self, _side: Side, _look: &Look) -> Option<String> {
        None
    }

    /// What the side has won since `start`, in a few columns.
    fn gains(&self, _start: &Self, side: Side, look: &Look) -> Option<String> {
        self.tally(side, look)
    }

    fn shows_check(&self) -> bool {
        false
    }

    /// Whether the stone that the move placed could be the one that stands there now.
    fn holds(&self, _mv: Self::Move) -> bool {
        false
    }

    /// The part of the board that the whole record keeps to.
    fn crop(_record: &Record<Self>) -> Option<Part> {
        None
    }

    /// The part of the board that the record shows at a node.
    fn visible(_record: &Record<Self>, _node: NodeId) -> Option<Part> {
        None
    }

    /// The layout at a scale. Moves must not change it.
    fn grid(board: &Board<Self>, scale: Self::Scale, coordinates: bool) -> Grid;

    /// The spot that a cropped board keeps in view.
    fn focus(board: &Board<Self>) -> Option<Spot>;

    fn draw(board: &Board<Self>, scale: Self::Scale, canvas: &mut Canvas);

    /// All that can be pointed at, each with its cells in the drawing.
    fn sites(board: &Board<Self>, scale: Self::Scale, grid: Grid) -> Vec<(Site, Rect)>;

    /// The ways to point the move out, the usual one first. A pass has none.
    fn routes(mv: Self::Move) -> Vec<Route>;

    /// Picks out a move that is recommended: its piece, if it has one, and then where it goes.
    fn suggestion(mv: Self::Move) -> Vec<(Site, Highlight)> {
        let route = Self::routes(mv).into_iter().take(1);
        let sites = route.flat_map(|route| route.from.into_iter().chain([route.to]));
        sites.map(|site| (site, Highlight::Chosen)).collect()
    }

    /// The move that puts a stone there, legal or not.
    fn placing(&self, _site: Site) -> Option<Self::Move> {
        None
    }

    /// Ranks the moves that share a route.
    fn promotion(_mv: Self::Move) -> u8 {
        0
    }
}

/// How large a board may grow.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum BoardSize {
    #[default]
    Largest,
    Large,
    Medium,
    Small,
}

impl BoardSize {
    pub const ALL: [Self; 4] = [Self::Largest, Self::Large, Self::Medium, Self::Small];

    fn allows(self, grid: Grid) -> bool {
        grid.half_rows <= [u16::MAX, 6, 5, 2][self as usize]
    }

    /// The height of a picture.
    fn most_rows(self) -> u16 {
        [u16::MAX, 36, 26, 16][self as usize]
    }
}

/// A position as a widget of text, or as a [picture](Self::picture). It draws what [`Self::fit`]
/// chooses, at the top left of its area.
pub struct Board<'a, G: Game> {
    pub position: &'a G,
    pub look: &'a Look,
    pub flipped: bool,
    pub coordinates: bool,
    /// The node's extra properties.
    pub marks: Option<&'a Tags>,
    /// The marks of other nodes, which a picture gets ready for.
    pub later_marks: Option<&'a Tags>,
    /// The next moves, when there are several.
    pub forks: &'a [G::Move],
    /// Go's numbered stones, each by its column and row.
    pub numbers: &'a [(Spot, u32)],
    /// Whether stones may come to be numbered, and whether all of them are.
    pub is_numbered: bool,
    pub is_crowded: bool,
    /// Whether a crowded board of text has room for three digits.
    pub has_long_numbers: bool,
    /// The later ones are drawn over the earlier.
    pub highlights: &'a [(Site, Highlight)],
    pub view: View,
    pub size: BoardSize,
}

impl<'a, G: Draw> Board<'a, G> {
    /// Unflipped, with coordinates and no marks.
    pub fn new(position: &'a G, look: &'a Look) -> Self {
        Self {
            position,
            look,
            flipped: false,
            coordinates: true,
            marks: None,
            later_marks: None,
            forks: &[],
            numbers: &[],
            is_numbered: false,
            is_crowded: false,
            has_long_numbers: false,
            highlights: &[],
            view: View::default(),
            size: BoardSize::default(),
        }
    }

    /// With the marks of the node, and cropped as its record is.
    pub fn marked_at(self, record: &'a Record<G>, node: NodeId) -> Self {
        let crop = G::visible(record, node).or_else(|| G::crop(record));
        let marks = record.tree.notes(node).map(|notes| &notes.extra);
        Self { marks, view: View { crop, ..self.view }, ..self }
    }

    /// With these numbers, spaced so that they can be read without colour.
    pub fn numbered(self, figure: &'a Figure) -> Self {
        let (numbers, is_numbered) = (&figure.stones[..], !figure.stones.is_empty());
        let has_long_numbers = numbers.iter().any(|stone| stone.1 > 99);
        Self { numbers, is_numbered, is_crowded: is_numbered, has_long_numbers, ..self }
    }

    /// The size of the largest drawing that fits: it drops to smaller scales, then drops the
    /// coordinates, then crops.
    pub fn fit(&self, room: Size) -> Size {
        self.placement(room).map_or_else(|| overlap(self.choose(room).1.size, room), |it| it.size)
    }

    /// Whether something uncropped fits.
    pub fn fits_whole(&self, room: Size) -> bool {
        self.is_picture(room) || self.choose(room).1.fits(room)
    }

    fn choose(&self, room: Size) -> (G::Scale, Grid) {
        let scales = if self.look.is_plain() { G::PLAIN } else { G::SCALES };
        let smallest = scales[scales.len() - 1];
        let lay_out = |scale, coordinates| {
            let grid = G::grid(self, scale, coordinates);
            (scale, Grid { coordinates, flipped: self.flipped, ..grid })
        };
        let mut choices = scales.iter().map(|&scale| lay_out(scale, self.coordinates));
        choices
            .find(|&(_, grid)| grid.fits(room) && self.size.allows(grid))
            .unwrap_or_else(|| lay_out(smallest, false))
    }

    /// The part of the area that the drawing covers.
    fn shown(&self, grid: Grid, area: Rect) -> Rect {
        Rect::from((area.as_position(), overlap(grid.size, area.as_size())))
    }

    /// The values of one of the node's properties.
    fn marked(&self, name: &str) -> impl Iterator<Item = &'a str> + use<'a, G> {
        self.marks.map_or(&[][..], |marks| marks.all(name)).iter().map(String::as_str)
    }
}

impl<G: Draw> Widget for &Board<'_, G> {
    fn render(self, area: Rect, buffer: &mut Buffer) {
        let area = area.intersection(buffer.area);
        let (scale, grid) = self.choose(area.as_size());
        let mut canvas = Canvas::new(grid, self.look);
        G::draw(self, scale, &mut canvas);
        canvas.copy_around(self.kept_in_view(scale, grid), self.shown(grid, area), buffer);
    }
}

/// A piece, with its count if there are several.
fn counted(piece: &str, count: usize) -> String {
    match count {
        0 => String::new(),
        1 => piece.to_owned(),
        _ => format!("{piece}{count}"),
    }
}

fn overlap(a: Size, b: Size) -> Size {
    Size::new(a.width.min(b.width), a.height.min(b.height))
}
