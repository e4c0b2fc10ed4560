//! Study: games in play, reviews, problems, repertoires and guessing. It draws nothing and starts no thread.

mod attempt;
mod count;
mod endgame;
mod guess;
mod ladder;
mod levels;
mod play;
mod repertoire;
mod review;
mod score_sheet;

pub use attempt::{Attempt, Status};
pub use count::{Counted, mark_territory};
pub use endgame::endgame;
pub use guess::{Guess, Guessing};
pub use ladder::ladder;
pub use levels::{Level, Try, levels, next_level};
pub use play::{Match, Player, hint_limit};
pub use repertoire::{
    Departure, Drill, Merge, MergeError, Repertoire, Standing, Verdict, add_line, read_file,
};
pub use review::{Losses, Review, Reviewing, Severity, USUAL_REVIEW_TIME};
