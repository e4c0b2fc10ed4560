//! The position after some moves from the usual start, as people type them.

use super::PositionQuery;
use crate::game::{Cells, FenError, GameKind, with_game};

/// Moves do not say how large a Go board is.
const GO_SIZES: [u8; 3] = [19, 13, 9];
const SIDE_MARKS: [char; 6] = ['▲', '△', '▼', '▽', '☗', '☖'];
const RESULTS: [&str; 4] = ["*", "1-0", "0-1", "1/2-1/2"];

impl PositionQuery {
    /// One for each game and board in which the moves can be played: `e4 c5` is also Go.
    pub fn after(text: &str) -> Result<Vec<Self>, FenError> {
        let read = |game: GameKind, size: u8| {
            with_game!(game, G => {
                let line = positions_along(G::start_on(Some((size, size))), text)?;
                Ok(Self::position(&line[line.len() - 1], true))
            })
        };
        let sizes =
            |game: GameKind| &GO_SIZES[..if game.places_stones() { GO_SIZES.len() } else { 1 }];
        let boards = GameKind::ALL
            .into_iter()
            .flat_map(|game| sizes(game).iter().map(move |&it| (game, it)));
        let readings: Vec<Result<_, (usize, FenError)>> =
            boards.map(|(game, size)| read(game, size)).collect();
        if readings.iter().any(Result::is_ok) {
            return Ok(readings.into_iter().flatten().collect());
        }
        // The game that was meant is the one that gets furthest.
        let furthest = readings.into_iter().filter_map(Result::err).max_by_key(|fault| fault.0);
        Err(match furthest {
            Some((1.., fault)) => fault,
            _ => FenError(format!("{} is no first move of any game", moves(text).swap_remove(0))),
        })
    }
}

/// The start, and the position after each move. A fault comes with the number of moves before it.
pub fn positions_along<G: Cells>(start: G, text: &str) -> Result<Vec<G>, (usize, FenError)> {
    let mut line = vec![start];
    for (ply, word) in moves(text).iter().enumerate() {
        let mut position = line[ply].clone();
        let fault = |cause| {
            (ply, FenError(format!("{word}, ply {} of {}: {cause}", ply + 1, G::KIND.id())))
        };
        let mv = position.read_move(word).map_err(|error| fault(error.to_string()))?;
        position.judge(mv).map_err(|foul| fault(format!("the move is illegal: {foul}")))?;
        position.play(mv);
        line.push(position);
    }
    Ok(line)
}

/// Without their numbers.
fn moves(text: &str) -> Vec<String> {
    let parts =
        text.split(|c: char| c.is_whitespace() || ",，、;".contains(c) || SIDE_MARKS.contains(&c));
    let mut moves: Vec<String> = Vec::new();
    for part in parts.filter(|part| !RESULTS.contains(part)) {
        let rest =
            part.trim_start_matches(|c: char| c.is_ascii_digit() || ('０'..='９').contains(&c));
        let is_number = rest.starts_with(['.', '…', '．']) || rest.is_empty() && part.len() < 4;
        let word = if is_number { rest.trim_start_matches(['.', '…', '．']) } else { part };
        match moves.last_mut() {
            Some(last) if last == "同" => last.push_str(word),
            _ => moves.extend((!word.is_empty()).then(|| word.to_owned())),
        }
    }
    moves
}
