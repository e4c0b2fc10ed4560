//! A short cut for a game of chess that is nothing but legal moves and its result, and so needs no tree.

use crate::format::chess::pgn::LEXICON;
use crate::format::pgn_syntax::head::marker;
use crate::format::pgn_syntax::{Token, Tokens};
use crate::game::chess::{Chess, Language, Move};
use crate::game::{Game, Outcome};

/// A longer game is left to the reader, which has the limits.
const MOST_MOVES: usize = 2000;

/// Adds the moves from `start` on. It fails at anything else, and at a result other than `winner`.
pub fn bare_moves(
    text: &str,
    start: usize,
    winner: Option<Outcome>,
    moves: &mut Vec<Move>,
) -> Option<()> {
    let (mut tokens, mut position) = (Tokens::new(text, start, &LEXICON), Chess::default());
    while moves.len() < MOST_MOVES {
        tokens.take_words_while(|word| {
            moves.len() < MOST_MOVES && position.play_plain(word).map(|mv| moves.push(mv)).is_some()
        });
        match tokens.next()?.1 {
            Token::Number(_) => {}
            // `0-0` may be a result.
            Token::Move(word) if word.starts_with(|first: char| first.is_ascii_alphabetic()) => {
                let mv = position.read_move_in(word, Language::ENGLISH).ok()?;
                position.judge(mv).ok()?;
                position.play(mv);
                moves.push(mv);
            }
            Token::End(end) => {
                return (end == marker(winner) && tokens.next().is_none()).then_some(());
            }
            _ => return None,
        }
    }
    None
}
