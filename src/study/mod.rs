//! Study: games in play, reviews, problems and guessing. It draws nothing and starts no thread.

mod count;
mod endgame;
mod guess;
mod ladder;
mod levels;
mod play;
mod problem;

mod review;
mod score_sheet;

pub use count::{Counted, mark_territory};
pub use endgame::endgame;
pub use guess::{Guess, Guessing};
pub use ladder::ladder;
pub use levels::{Level, Try, levels, next_level};
pub use play::{Match, Player, hint_limit};
pub use problem::{Attempt, Problem, Status};

pub use review::{Review, Severity};
