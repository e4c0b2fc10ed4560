//! Replays a stored line to find a position or pattern. A target is one way in which that can lie
//! on the board, and the replay stops when one is reached or none can be.

use super::target::Target;
use super::{Lines, PositionQuery};
use crate::game::{Change, Content, Shape, Side};
use crate::library::moves::{Code, Playback};

pub struct Matcher<'a> {
    sought: &'a PositionQuery,
    lines: Lines,
    /// The shapes met so far, the latest first.
    shapes: Vec<ShapeTargets>,
    board: Vec<Content>,
    open: Vec<Candidate>,
}

struct ShapeTargets {
    shape: Shape,
    usual: Vec<Content>,
    targets: Vec<Target>,
}

/// A target that the line may yet reach.
#[derive(Clone, Copy)]
struct Candidate {
    target: usize,
    /// How many cells are wrong.
    distance: u32,
    /// Whether something that it needs has gone, and never arrives again.
    is_lost: bool,
    /// Whether it has been reached since the last jump to a variation.
    is_spent: bool,
}

/// How far the replay of one line has come.
pub struct MatchState<'a, Codes> {
    pub playback: Playback<'a, Codes>,
    turn: Option<Side>,
    signature: &'a [u64],
    targets: &'a [Target],
    open: &'a mut Vec<Candidate>,
}

impl<'a> Matcher<'a> {
    pub fn new(sought: &'a PositionQuery, lines: Lines) -> Self {
        Self { sought, lines, shapes: Vec::new(), board: Vec::new(), open: Vec::new() }
    }

    /// `None` if the signature alone rules the line out.
    #[inline(always)]
    pub fn follow<'b, Codes: Iterator<Item = Code>>(
        &'b mut self,
        shape: Shape,
        signature: &'b [u64],
        codes: Codes,
    ) -> Option<MatchState<'b, Codes>> {
        if self.shapes.first().is_none_or(|known| known.shape != shape) {
            self.change_ground(shape);
        }
        let ShapeTargets { usual, targets, .. } = self.shapes.first()?;
        self.open.clear();
        for (number, target) in targets.iter().enumerate() {
            if target.may_be_in(signature) {
                self.open.push(Candidate {
                    target: number,
                    distance: target.distance,
                    is_lost: false,
                    is_spent: false,
                });
            }
        }
        self.open.first()?;
        self.board.clone_from(usual);
        let mut playback = Playback::new(shape, &mut self.board, codes);
        playback.follows_variations = self.lines == Lines::All;
        let turn = self.sought.turn;
        Some(MatchState { playback, turn, signature, targets, open: &mut self.open })
    }

    #[cold]
    fn change_ground(&mut self, shape: Shape) {
        let known = self.shapes.iter().position(|known| known.shape == shape);
        let known = known.map(|place| self.shapes.remove(place)).unwrap_or_else(|| {
            let usual = shape.usual_contents();
            ShapeTargets { shape, targets: self.sought.targets(shape, &usual), usual }
        });
        self.shapes.insert(0, known);
    }
}

impl Candidate {
    #[inline(always)]
    fn follow(&mut self, target: &Target, signature: &[u64], Change { cell, old, new }: Change) {
        if let Some((wanted, bit)) = target.wanted(cell) {
            let (was_right, is_right) = (wanted.has(old), wanted.has(new));
            self.distance = self.distance + u32::from(was_right) - u32::from(is_right);
            self.is_lost |= was_right & (signature[bit.word()] & bit.mask() == 0);
        }
    }
}

impl<'a, Codes: Iterator<Item = Code>> MatchState<'a, Codes> {
    /// Leaves the playback at the hit. Each target is found at most once in each line.
    #[inline(always)]
    pub fn next_hit(&mut self) -> Option<&'a Target> {
        if self.playback.follows_variations {
            return self.next_hit_in_any_line();
        }
        let Self { signature, targets, .. } = *self;
        while self.open.len() > 1 {
            if let Some(hit) = self.open.iter().position(|&open| self.has_reached(open)) {
                return Some(&targets[self.open.remove(hit).target]);
            }
            let follow = |change| {
                self.open
                    .iter_mut()
                    .for_each(|it| it.follow(&targets[it.target], signature, change));
            };
            self.playback.step(follow).then_some(())?;
            self.open.retain(|open| !open.is_lost);
        }
        // Most chases have one target from the start, and that can stay in registers.
        let mut open = self.open.pop()?;
        let target = &targets[open.target];
        while !self.has_reached(open) {
            let has_moved = self.playback.step(|change| open.follow(target, signature, change));
            (has_moved && !open.is_lost).then_some(())?;
        }
        Some(target)
    }

    fn next_hit_in_any_line(&mut self) -> Option<&'a Target> {
        let Self { signature, targets, .. } = *self;
        loop {
            if let Some(hit) = self.open.iter().position(|&it| !it.is_spent && self.has_reached(it))
            {
                self.open[hit].is_spent = true;
                return Some(&targets[self.open[hit].target]);
            }
            let follow = |change| {
                self.open
                    .iter_mut()
                    .for_each(|it| it.follow(&targets[it.target], signature, change));
            };
            self.playback.step(follow).then_some(())?;
            // A jump's changes count as arrivals, so what is lost is lost to every later line.
            self.open.retain_mut(|it| {
                it.is_spent &= !self.playback.has_jumped;
                !it.is_lost
            });
            self.open.first()?;
        }
    }

    #[inline]
    fn has_reached(&self, open: Candidate) -> bool {
        open.distance == 0
            && self.playback.steps > 0
            && self.turn.is_none_or(|turn| turn == self.playback.turn)
    }
}
