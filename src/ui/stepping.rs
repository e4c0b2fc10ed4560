//! Steps through a list, or round a cycle of choices.

use super::action::Action;

/// What one click of the mouse's wheel scrolls.
pub const ROWS_A_NOTCH: usize = 3;

/// Where a place in a list of `last + 1` rows goes.
pub fn stepped(place: usize, action: Action, page: usize, last: usize) -> usize {
    let moved = match action {
        Action::Up => place.saturating_sub(1),
        Action::Down => place + 1,
        Action::PageUp => place.saturating_sub(page.max(1)),
        Action::PageDown => place + page.max(1),
        Action::First => 0,
        Action::Last => last,
        _ => place,
    };
    moved.min(last)
}

/// The item so many steps from `current`, going round either way.
pub fn cycled<T: Copy + PartialEq>(all: &[T], current: T, steps: isize) -> T {
    let place = all.iter().position(|&item| item == current).unwrap_or(0);
    all[(place as isize + steps).rem_euclid(all.len() as isize) as usize]
}

/// The items before and after one, going round.
pub fn beside<T: Copy + PartialEq>(all: &[T], item: T) -> [T; 2] {
    [-1, 1].map(|steps| cycled(all, item, steps))
}

/// The next higher or lower of the usual minimums of games.
pub fn next_minimum(minimum: usize, is_higher: bool) -> usize {
    const USUAL: [usize; 10] = [1, 2, 5, 10, 20, 50, 100, 200, 500, 1000];
    match is_higher {
        true => USUAL.into_iter().find(|&it| it > minimum),
        false => USUAL.into_iter().rfind(|&it| it < minimum),
    }
    .unwrap_or(minimum)
}
