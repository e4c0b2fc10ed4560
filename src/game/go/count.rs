//! The count of a board whose dead stones are known.

use std::collections::BTreeSet;

use super::chains::Chains;
use super::reading::is_caught;
use super::{Go, Point, Rules, filling};
use crate::game::{Outcome, Side};

/// A wall with more is not finished.
const MOST_GAPS: usize = 8;

#[derive(Clone, Debug)]
pub struct Count {
    position: Go,
    dead: BTreeSet<Point>,
    /// Vacant points, and those of dead stones.
    territory: [BTreeSet<Point>; 2],
    /// Enclosed points that are no territory: their owner must fill them, or they lie in a seki.
    voided: BTreeSet<Point>,
    open_points: usize,
}

/// Joined points that have no living stone.
pub(super) struct Region {
    pub points: Vec<Point>,
    /// The side whose stones alone surround it.
    pub owner: Option<Side>,
    /// Whether it is owned only if its owner closes a gap first.
    is_open: bool,
}

impl Count {
    pub fn new(position: &Go, mut dead: BTreeSet<Point>) -> Self {
        dead.retain(|&point| position.stone_at(point).is_some());
        let (territory, voided) = Default::default();
        let mut count =
            Self { position: position.clone(), dead, territory, voided, open_points: 0 };
        let regions = count.regions();
        if !count.rules().counts_area() {
            count.voided = filling::voided_points(&count, &regions);
        }
        for Region { points, owner, is_open } in regions {
            count.open_points += if is_open { points.len() } else { 0 };
            match owner {
                Some(side) => count.territory[side]
                    .extend(points.iter().filter(|at| !count.voided.contains(at))),
                None => {
                    count.open_points += points.iter().filter(|&&at| !count.is_dame(at)).count()
                }
            }
        }
        count
    }

    /// Takes each side's territory as a record marks it. The enemy's stones in it are dead.
    pub fn marked(position: &Go, marks: [BTreeSet<Point>; 2]) -> Self {
        let territory = Side::BOTH.map(|side| {
            let is_won =
                |&at: &Point| position.size().contains(at) && position.stone_at(at) != Some(side);
            BTreeSet::from_iter(marks[side].difference(&marks[!side]).copied().filter(is_won))
        });
        let (dead, vacant): (BTreeSet<_>, BTreeSet<_>) =
            territory.iter().flatten().partition(|&&at| position.stone_at(at).is_some());
        if vacant.is_empty() {
            return Self::new(position, dead);
        }
        Self {
            position: position.clone(),
            dead,
            territory,
            voided: BTreeSet::new(),
            open_points: 0,
        }
    }

    /// The count with the chain on the point dead if it was alive, or alive if it was dead.
    pub fn toggled(&self, point: Point) -> Option<Self> {
        let side = self.position.stone_at(point)?;
        let chain =
            self.position.size().joined(point, |at| self.position.stone_at(at) == Some(side));
        let dead =
            if self.dead.contains(&point) { &self.dead - &chain } else { &self.dead | &chain };
        Some(Self::new(&self.position, dead))
    }

    pub fn position(&self) -> &Go {
        &self.position
    }

    pub fn rules(&self) -> Rules {
        self.position.conditions.rules()
    }

    pub fn dead(&self) -> &BTreeSet<Point> {
        &self.dead
    }

    pub fn territory(&self, side: Side) -> &BTreeSet<Point> {
        &self.territory[side]
    }

    pub fn voided(&self) -> &BTreeSet<Point> {
        &self.voided
    }

    /// How many points are not enclosed yet, though they are more than a gap between two walls.
    pub fn open_points(&self) -> usize {
        self.open_points
    }

    /// The side whose living stone stands there.
    pub fn living(&self, point: Point) -> Option<Side> {
        self.position.stone_at(point).filter(|_| !self.dead.contains(&point))
    }

    /// What each side's total is made of.
    fn sum(&self) -> Vec<(&'static str, [f64; 2])> {
        let (position, conditions) = (&self.position, self.position.conditions);
        let each = |points: &dyn Fn(Side) -> usize| Side::BOTH.map(|side| points(side) as f64);
        let stones =
            |side| position.size().points().filter(|&at| self.living(at) == Some(side)).count();
        let dead =
            |side| self.dead.iter().filter(|&&at| position.stone_at(at) == Some(side)).count();
        let mut sum = vec![("Territory", each(&|side| self.territory[side].len()))];
        sum.push(match self.rules().counts_area() {
            true => ("Stones", each(&stones)),
            false => ("Prisoners", each(&|side| position.prisoners(side) as usize + dead(!side))),
        });
        if conditions.compensation() > 0 {
            sum.push(("Handicap", [0.0, conditions.compensation().into()]));
        }
        sum.push(("Komi", [0.0, conditions.komi]));
        sum
    }

    /// The sum laid out, from its heading to its totals.
    pub fn table(&self) -> Vec<(&'static str, [String; 2])> {
        let mut rows = vec![("", ["Black", "White"].map(str::to_owned))];
        for (label, points) in
            self.sum().into_iter().chain([("Total", Side::BOTH.map(|side| self.total(side)))])
        {
            let mut figures = points.map(|points| points.to_string());
            if matches!(label, "Handicap" | "Komi") {
                figures[Side::First].clear();
            }
            rows.push((label, figures));
        }
        rows
    }

    fn total(&self, side: Side) -> f64 {
        rounded(self.sum().iter().map(|(_, points)| points[side]).sum())
    }

    /// Black's lead in points.
    pub fn lead(&self) -> f64 {
        rounded(self.total(Side::First) - self.total(Side::Second))
    }

    /// Ing's rules give a tie to Black.
    pub fn outcome(&self) -> Outcome {
        match self.lead() {
            ..0.0 => Outcome::Win(Side::Second),
            0.0 if self.rules() != Rules::Ing => Outcome::Draw,
            _ => Outcome::Win(Side::First),
        }
    }

    /// As SGF has it: `B+4.5`, or `0` for a draw.
    pub fn result(&self) -> String {
        match self.outcome() {
            Outcome::Win(side) => format!("{}+{}", ['B', 'W'][side], self.lead().abs()),
            Outcome::Draw => "0".to_owned(),
        }
    }

    /// `White wins by 6.5 points`.
    pub fn verdict(&self) -> String {
        let Outcome::Win(side) = self.outcome() else { return "The count is even".to_owned() };
        let winner = ["Black", "White"][side];
        match self.lead().abs() {
            0.0 => format!("{winner} wins the tie"),
            1.0 => format!("{winner} wins by 1 point"),
            margin => format!("{winner} wins by {margin} points"),
        }
    }

    /// Whether a point that is nobody's touches a living stone.
    fn is_dame(&self, point: Point) -> bool {
        self.position.size().neighbours(point).any(|next| self.living(next).is_some())
    }

    fn regions(&self) -> Vec<Region> {
        let size = self.position.size();
        let (mut regions, mut is_seen) = (Vec::new(), vec![false; size.area()]);
        for start in size.points().filter(|&at| self.living(at).is_none()) {
            if is_seen[size.index(start)] {
                continue;
            }
            let points =
                Vec::from_iter(self.position.size().joined(start, |at| self.living(at).is_none()));
            points.iter().for_each(|&at| is_seen[size.index(at)] = true);
            let mut wall =
                points.iter().flat_map(|&at| size.neighbours(at)).filter_map(|at| self.living(at));
            let owner = wall.next().filter(|&first| wall.all(|side| side == first));
            match (owner.is_none() && self.rules().removes_dead_stones())
                .then(|| self.sealed(&points))
                .flatten()
            {
                Some(parts) => regions.extend(parts),
                None => regions.push(Region { points, owner, is_open: false }),
            }
        }
        regions
    }

    /// Players leave a gap in a wall open if nothing can come through it. Splits such a region into the
    /// gaps and the territory behind them.
    fn sealed(&self, points: &[Point]) -> Option<[Region; 2]> {
        let (size, board) = (self.position.size(), Chains::of(&self.position));
        Side::BOTH.into_iter().find_map(|side| {
            let intruders =
                |at| size.neighbours(at).filter(move |&next| self.living(next) == Some(!side));
            let (gaps, behind): (Vec<_>, Vec<_>) =
                points.iter().partition(|&&at| intruders(at).count() > 0);
            let has_own_dead = points.iter().any(|&at| self.position.stone_at(at) == Some(side));
            let has_wall = behind
                .iter()
                .flat_map(|&at| size.neighbours(at))
                .any(|at| self.living(at) == Some(side));
            (!has_own_dead && has_wall && gaps.len() <= MOST_GAPS).then_some(())?;
            // A lone stone that lives inside a region spoils it, and makes no gap.
            let comes_from_outside = |stone: Point| {
                let is_friend = |at| self.living(at) == Some(!side);
                let is_outside =
                    |at| self.living(at).is_none() && points.binary_search(&at).is_err();
                let diagonals = [(-1, -1), (-1, 1), (1, -1), (1, 1)].map(|(x, y)| Point {
                    x: stone.x.wrapping_add_signed(x),
                    y: stone.y.wrapping_add_signed(y),
                });
                let chain = size.joined(stone, is_friend);
                chain.iter().flat_map(|&at| size.neighbours(at)).any(is_outside)
                    || diagonals.into_iter().any(|at| is_friend(at) && !chain.contains(&at))
            };
            let is_shut = |&gap: &Point| {
                let at = board.vertex(gap);
                !size.neighbours(gap).any(|next| behind.contains(&next))
                    || !board.is_legal(at, !side)
                    || is_caught(&board, at, !side)
            };
            let is_open = !gaps.iter().all(is_shut);
            let is_sealed = gaps.iter().flat_map(|&at| intruders(at)).all(comes_from_outside)
                && (!is_open || behind.len() >= 3 * gaps.len());
            is_sealed.then_some([
                Region { points: gaps, owner: None, is_open: false },
                Region { points: behind, owner: Some(side), is_open },
            ])
        })
    }
}

/// Keeps a komi such as 6.4 from leaving a tail of digits.
fn rounded(points: f64) -> f64 {
    (points * 1000.0).round() / 1000.0
}
