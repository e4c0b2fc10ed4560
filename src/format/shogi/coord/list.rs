//! A bare list of moves from the even start.

use std::collections::VecDeque;

use super::token::{self, is_known, is_move, parse, tokens};
use super::usf;
use crate::format::Window;
use crate::format::shogi::ending::Stated;
use crate::format::shogi::site::legal_plies;
use crate::format::shogi::{finish, is_mostly_record, keep_stray};
use crate::game::Game;
use crate::game::shogi::Shogi;
use crate::record::{Builder, Fault, Record, Tags};
use crate::text::{self, utf8_prefix};

/// This many legal moves from the start are no accident.
const SURE_PLIES: usize = 4;

/// Whether most of the line's first tokens are known.
pub fn holds_moves(line: &str) -> bool {
    let first = || tokens(line).take(8);
    2 * first().filter(|(_, token)| is_known(token)).count() > first().count()
}

/// A `+` shows that the moves are USI's.
pub fn detect(text: &str) -> bool {
    let lists = || text.lines().filter(|line| holds_moves(line));
    let moves = || lists().flat_map(tokens).map(|(_, token)| token);
    let count = moves().filter(|token| is_move(token)).count();
    let foreign = text.lines().filter(|line| !line.trim().is_empty()).count() - lists().count();
    opening_plies(moves()) >= count.clamp(2, SURE_PLIES)
        && !lists().any(|line| line.contains('+'))
        && is_mostly_record(text, count, foreign)
}

fn opening_plies<'a>(moves: impl Iterator<Item = &'a str>) -> usize {
    legal_plies(Shogi::default(), moves.take(SURE_PLIES), |position, token| {
        parse(token, position.turn())
    })
}

/// Nothing parts joined lists, so a game ends before an illegal move that opens another.
pub fn end(window: &Window, start: usize) -> usize {
    let text = window.bytes[start..].split_inclusive(|&byte| byte == b'\n');
    let lines = text.scan(start, |next, line| {
        let offset = std::mem::replace(next, *next + line.len());
        Some((offset, utf8_prefix(line)))
    });
    let lists =
        lines.take_while(|(_, line)| !usf::opens(line)).filter(|(_, line)| holds_moves(line));
    let mut all =
        lists.flat_map(|(offset, line)| tokens(line).map(move |(at, token)| (offset + at, token)));
    let mut ahead: VecDeque<_> = all.by_ref().take(SURE_PLIES).collect();
    let (mut position, mut end) = (Shogi::default(), start);
    while let Some(&(offset, token)) = ahead.front() {
        if let Some(mv) = parse(token, position.turn()) {
            let opens_game = || opening_plies(ahead.iter().map(|found| found.1)) == SURE_PLIES;
            if position.judge(mv).is_err() && opens_game() {
                break;
            }
            position.play(mv);
        }
        end = offset + token.len();
        ahead.pop_front();
        ahead.extend(all.next());
    }
    end
}

pub fn read(text: &str) -> Result<Record<Shogi>, Fault> {
    let mut builder = Builder::new(Shogi::default());
    for (offset, line) in text::lines(text).filter(|(_, line)| !line.trim().is_empty()) {
        builder.offset = offset;
        if !tokens(line).any(|(_, token)| is_known(token)) {
            keep_stray(&mut builder, line.trim());
            continue;
        }
        for (_, token) in tokens(line) {
            token::add(&mut builder, token)?;
        }
    }
    Ok(finish(builder, Tags::default(), Stated::default()))
}
