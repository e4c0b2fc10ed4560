//! Setting up a position of Go.

use super::{Go, Placement, Point, Setup, Size, stone_content};
use crate::game::{Arrange, Cells, Content, EMPTY, Game, Side, Spot, owner};

impl Go {
    /// With those of its stones that fit.
    fn on_board(&self, size: Size) -> Self {
        let mut start = Self::new(size).under(self.conditions);
        let shared = self.size().points().filter(|&point| size.contains(point));
        let points = shared.map(|point| (point, self.stone_at(point))).collect();
        start.set_up_stones(points, self.turn);
        start
    }

    fn set_up_stones(&mut self, points: Vec<(Point, Option<Side>)>, turn: Side) {
        self.set_up(&Setup { points, turn: Some(turn) });
    }
}

impl Arrange for Go {
    const LETTERS: &'static str = "X";

    fn cell_at(&self, (x, y): Spot) -> usize {
        self.size().index(Point { x, y })
    }

    fn fill(&mut self, cell: usize, content: Content) {
        let (x, y) = self.shape().place_of(cell);
        let stone = (content != EMPTY).then(|| owner(content));
        self.set_up_stones(vec![(Point { x: x as u8, y: y as u8 }, stone)], self.turn);
        self.conditions.handicap = 0;
    }

    fn afresh(&self) -> Self {
        let mut start = self.on_board(self.size());
        start.conditions.handicap *= u8::from(self.moves_played == 0);
        start
    }

    fn flaw(&self) -> Option<String> {
        let size = self.size();
        let is_dead = |&point: &Point| {
            let stone = self.stone_at(point);
            let chain = || size.joined(point, |other| self.stone_at(other) == stone);
            stone.is_some()
                && !self.board.has_liberty_beside(point)
                && !chain().into_iter().any(|stone| self.board.has_liberty_beside(stone))
        };
        size.points()
            .find(is_dead)
            .map(|at| format!("the group at {} has no liberty", size.label(at)))
    }

    fn spot_name(&self, (x, y): Spot) -> String {
        self.size().label(Point { x, y })
    }

    fn piece_typed(letter: char) -> Option<Content> {
        let side = "bxwo".find(letter.to_ascii_lowercase())? / 2;
        Some(stone_content(Side::BOTH[side]))
    }

    /// Handicap stones go to the new board's own points.
    fn resized(&self, (columns, rows): (u8, u8)) -> Option<Self> {
        let start = self.on_board(Size::new(columns, rows)?);
        match self.conditions.handicap {
            0 => Some(start),
            stones => start.with_handicap(&stones.to_string()).or_else(|| start.with_handicap("")),
        }
    }

    fn with_handicap(&self, handicap: &str) -> Option<Self> {
        let stones = if handicap.is_empty() { 0 } else { handicap.parse::<u8>().ok()? };
        let mut start = Self::new(self.size()).under(self.conditions);
        if stones > 0 {
            let points = self.size().handicap_points(stones.into(), Placement::Japanese)?;
            start.set_up_stones(
                points.into_iter().map(|it| (it, Some(Side::First))).collect(),
                Side::Second,
            );
        }
        start.conditions.handicap = stones;
        Some(start)
    }

    fn handicap(&self) -> u8 {
        self.conditions.handicap
    }
}
