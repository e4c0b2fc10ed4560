//! A line of play as changes to cells, in two bytes a move. Replaying them needs no rules.
//!
//! A step is the codes up to one marked as last. It passes the turn unless it says otherwise.
//! A line's first step turns the usual start into its own. After the main line come the variations,
//! each behind a jump: a step that is no move, but goes back to the position in which it branches off.

use crate::game::{Change, Content, EMPTY, Shape, Side};

pub type Code = u16;

const LAST: Code = 1 << 15;
/// Puts a content into a cell. Without this bit a code shifts the content of one cell to another.
const PUT: Code = 1 << 14;
const SHIFT_BITS: u32 = 7;
const NOTHING: Code = shift(0, 0);
const KEEP_TURN: Code = shift(1, 1);
pub const JUMP: Code = shift(2, 2);
/// The turn before the first step.
pub const TURN_BEFORE: Side = Side::Second;

const fn shift(from: usize, to: usize) -> Code {
    (from << SHIFT_BITS | to) as Code
}

/// Go has many cells and few contents.
fn cell_bits(shape: Shape) -> u32 {
    if shape.game.places_stones() { 12 } else { SHIFT_BITS }
}

pub fn shift_step(from: usize, to: usize) -> Code {
    shift(from, to) | LAST
}

/// Uses up the changes.
#[inline]
pub fn write_step(shape: Shape, changes: &mut Vec<Change>, keeps_turn: bool, out: &mut Vec<Code>) {
    let goes = |from: &Change, to: &Change| from.new == EMPTY && from.old == to.new;
    let (start, cell_bits) = (out.len(), cell_bits(shape));
    while let Some(change) = changes.pop() {
        let is_partner = |other: &Change| goes(&change, other) || goes(other, &change);
        let partner = (cell_bits == SHIFT_BITS).then(|| changes.iter().position(is_partner));
        out.push(match partner.flatten().map(|place| changes.swap_remove(place)) {
            Some(to) if change.new == EMPTY => shift(change.cell, to.cell),
            Some(from) => shift(from.cell, change.cell),
            None => PUT | Code::from(change.new) << cell_bits | change.cell as Code,
        });
    }
    if keeps_turn {
        out.push(KEEP_TURN);
    }
    match out[start..].last_mut() {
        Some(code) => *code |= LAST,
        None => out.push(NOTHING | LAST),
    }
}

/// Plays codes on a board, which holds the usual start at first.
pub struct Playback<'a, Codes> {
    board: &'a mut [Content],
    codes: Codes,
    cell_bits: u32,
    pub turn: Side,
    pub steps: usize,
    /// Otherwise it ends with the main line.
    pub follows_variations: bool,
    /// Whether the last step was a jump.
    pub has_jumped: bool,
}

impl<'a, Codes: Iterator<Item = Code>> Playback<'a, Codes> {
    pub fn new(shape: Shape, board: &'a mut [Content], codes: Codes) -> Self {
        let (cell_bits, turn) = (cell_bits(shape), TURN_BEFORE);
        Self {
            board,
            codes,
            cell_bits,
            turn,
            steps: 0,
            follows_variations: false,
            has_jumped: false,
        }
    }

    #[inline]
    pub fn board(&self) -> &[Content] {
        self.board
    }

    /// Goes on to the end of this line on another board, leaving this playback where it is.
    pub fn branch<'b>(&self, board: &'b mut Vec<Content>) -> Playback<'b, Codes>
    where
        Codes: Clone,
    {
        self.board.clone_into(board);
        let Self { cell_bits, turn, steps, .. } = *self;
        let codes = self.codes.clone();
        Playback {
            board,
            codes,
            cell_bits,
            turn,
            steps,
            follows_variations: false,
            has_jumped: false,
        }
    }

    /// Returns what the cell held.
    #[inline(always)]
    fn put(&mut self, cell: Code, new: Content, on_change: &mut impl FnMut(Change)) -> Content {
        let cell = usize::from(cell);
        let Some(slot) = self.board.get_mut(cell) else { return EMPTY };
        let old = std::mem::replace(slot, new);
        on_change(Change { cell, old, new });
        old
    }

    /// False at the end, after which it must not be called again.
    #[inline(always)]
    pub fn step(&mut self, mut on_change: impl FnMut(Change)) -> bool {
        self.has_jumped = false;
        while let Some(code) = self.codes.next() {
            let split = |bits: u32| ((code & (PUT - 1)) >> bits, code & !(Code::MAX << bits));
            match code & !LAST {
                NOTHING => {}
                KEEP_TURN => self.turn = !self.turn,
                JUMP if self.follows_variations => self.has_jumped = true,
                JUMP => return false,
                PUT.. => {
                    let (content, cell) = split(self.cell_bits);
                    self.put(cell, content as Content, &mut on_change);
                }
                _ => {
                    let (from, to) = split(SHIFT_BITS);
                    let lifted = self.put(from, EMPTY, &mut on_change);
                    self.put(to, lifted, &mut on_change);
                }
            }
            if code & LAST != 0 {
                (self.turn, self.steps) = (!self.turn, self.steps + 1);
                return true;
            }
        }
        false
    }
}
