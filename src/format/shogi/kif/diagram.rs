//! The start position of KIF and KI2: a diagram (BOD), or else a named handicap.

use super::line::{KifLine, marked_moves, number};
use crate::format::shogi::ending::side_name;
use crate::game::shogi::{
    Handicap, JapaneseMove, KANJI_NUMERALS, Move, Piece, Role, Shogi, Square, side_mark,
};
use crate::game::{Game, Side};
use crate::record::{Fault, FaultKind};

/// The position, and what was wrong with it. A board that cannot be read costs the record.
pub fn start(lines: &[(usize, KifLine)], faults: &mut Vec<Fault>) -> Result<Shogi, Fault> {
    let board = board(lines)?;
    let is_drawn = board.is_some();
    let mut position = board.unwrap_or_else(|| handicap(lines, faults));
    if is_drawn && let Some(side) = first_mover(lines, &position) {
        position.set_turn(side);
    }
    let mut holder_of_the_rest = None;
    for &(offset, line) in lines {
        match line {
            KifLine::Hand(side, text) if text.starts_with("残り") => {
                holder_of_the_rest = Some(side)
            }
            KifLine::Hand(side, text) if read_hand(&mut position, side, text).is_none() => {
                Fault::syntax("cannot read all the pieces in hand").at(offset).add_to(faults);
            }
            KifLine::Turn(side) => position.set_turn(side),
            KifLine::Played(text) => read_played(&mut position, text),
            _ => {}
        }
    }
    if let Some(side) = holder_of_the_rest {
        position.add_unused_to_hand(side);
    }
    Ok(position)
}

fn handicap(lines: &[(usize, KifLine)], faults: &mut Vec<Fault>) -> Shogi {
    let named = lines.iter().find_map(|&(offset, line)| match line {
        KifLine::Tag("手合割", name) if !name.is_empty() => Some((offset, name)),
        _ => None,
    });
    let Some((offset, name)) = named else { return Shogi::default() };
    Handicap::from_name(name).map(Handicap::position).unwrap_or_else(|| {
        let message =
            format!("the handicap {name} is unknown and has no diagram: read as an even game");
        faults.push(Fault::new(FaultKind::Unsupported, message).at(offset));
        Shogi::default()
    })
}

fn board(lines: &[(usize, KifLine)]) -> Result<Option<Shogi>, Fault> {
    let mut position = Shogi::empty();
    let (mut rank, mut last_offset) = (0, 0);
    for &(offset, line) in lines {
        let KifLine::Row(text) = line else { continue };
        (rank, last_offset) = (rank + 1, offset);
        read_row(&mut position, rank, text).ok_or_else(|| {
            Fault::syntax(format!("cannot read row {rank} of the diagram")).at(offset)
        })?;
    }
    match rank {
        0 => Ok(None),
        9 => Ok(Some(position)),
        _ => Err(Fault::syntax(format!("the diagram stops after row {rank}")).at(last_offset)),
    }
}

fn read_row(position: &mut Shogi, rank: u8, text: &str) -> Option<()> {
    let mut squares = Square::row(rank);
    let mut side = Side::First;
    for c in text.split(['|', '｜']).next()?.chars() {
        match c {
            'v' | 'V' | 'ｖ' => side = Side::Second,
            _ if c == '^' || c.is_whitespace() => {}
            '・' | '･' | '·' => _ = squares.next()?,
            _ => {
                let piece = Piece { side, role: Role::from_kanji(c)? };
                position.put(squares.next()?, Some(piece));
                side = Side::First;
            }
        }
    }
    (rank <= 9 && squares.next().is_none()).then_some(())
}

fn read_hand(position: &mut Shogi, side: Side, text: &str) -> Option<()> {
    let mut rest = if matches!(text, "なし" | "無し" | "ナシ") { "" } else { text };
    while let Some(kanji) = rest.chars().next() {
        let (count, after) = count(&rest[kanji.len_utf8()..]);
        position.add_to_hand(side, Role::from_kanji(kanji)?, count);
        rest = after.trim_start_matches([' ', '　', '\t', '、', ',']);
    }
    Some(())
}

/// The count that follows a piece in hand, and the rest.
fn count(text: &str) -> (u8, &str) {
    if let Some((count, rest)) = number(text) {
        return (count.try_into().unwrap_or(u8::MAX), rest);
    }
    let (tens, text) = text.strip_prefix('十').map_or((0, text), |rest| (10, rest));
    let units = KANJI_NUMERALS
        .iter()
        .zip(1..)
        .find_map(|(&numeral, units)| Some((units, text.strip_prefix(numeral)?)));
    let (units, rest) = units.unwrap_or((0, text));
    ((tens + units).max(1), rest)
}

/// Reads `12  ▲７六歩  まで`.
fn read_played(position: &mut Shogi, text: &str) {
    let Some((played, rest)) = number(text) else { return };
    position.set_move_number(u32::try_from(played).unwrap_or(u32::MAX).saturating_add(1));
    let rest = rest.trim_start();
    if let Some(side) = rest.chars().next().and_then(side_mark) {
        position.set_turn(!side);
    }
    // Only the destination matters, for a first move that is written with 同.
    if let Some((JapaneseMove { to: Some(to), role, .. }, _)) = JapaneseMove::parse_prefix(rest) {
        position.set_last_move(Move::Drop { piece: Piece { side: !position.turn(), role }, to });
    }
}

/// Whose move the first one is, where it shows, for a diagram that leaves out the turn.
fn first_mover(lines: &[(usize, KifLine)], position: &Shogi) -> Option<Side> {
    let text = lines.iter().find_map(|&(_, line)| match line {
        KifLine::Numbered(_, text) => Some(text),
        KifLine::Marked(text) => marked_moves(text).next(),
        _ => None,
    })?;
    let (written, _) = JapaneseMove::parse_prefix(text)?;
    written.side.or_else(|| Some(position.piece_at(written.from?)?.side))
}

/// The lines of a position's diagram.
pub fn draw(position: &Shogi, has_handicap: bool) -> Vec<String> {
    const EDGE: &str = "+---------------------------+";
    let name = |side| side_name(side, has_handicap);
    let hand = |side| format!("{}の持駒：{}", name(side), draw_hand(position, side));
    let mut lines = vec![hand(Side::Second), "  ９ ８ ７ ６ ５ ４ ３ ２ １".into(), EDGE.into()];
    for (rank, numeral) in (1..).zip(KANJI_NUMERALS) {
        let cells = Square::row(rank).flat_map(|square| match position.piece_at(square) {
            Some(piece) => [[' ', 'v'][piece.side], piece.role.kanji()],
            None => [' ', '・'],
        });
        lines.push(format!("|{}|{numeral}", String::from_iter(cells)));
    }
    lines.extend([EDGE.into(), hand(Side::First)]);
    if position.move_number() > 1 {
        lines.push(format!("手数＝{}", position.move_number() - 1));
    }
    lines.push(format!("{}番", name(position.turn())));
    lines
}

fn draw_hand(position: &Shogi, side: Side) -> String {
    let numeral = |count: u8| KANJI_NUMERALS[usize::from(count) - 1];
    let held = position.hand(side).map(|(role, count)| match count {
        1 => role.name().to_owned(),
        2..10 => format!("{}{}", role.name(), numeral(count)),
        10 => format!("{}十", role.name()),
        11..20 => format!("{}十{}", role.name(), numeral(count - 10)),
        _ => format!("{}{count}", role.name()),
    });
    let text = Vec::from_iter(held).join("　");
    if text.is_empty() { "なし".to_owned() } else { text }
}
