//! What PGN needs to know of xiangqi: its tags, who starts, how ranks are counted, and which of
//! two pieces a move means.

use super::tags::pgn_name;
use crate::format::pgn_syntax::{
    Clue, Dialect, Lexicon, MoveReader, Movetext, Reading, TagTable, Tokens, fen_tag, head,
    start_from,
};
use crate::game::xiangqi::{Move, RankBase, Spelling, Style, WrittenMove, Xiangqi};
use crate::game::{Game, MoveError, Notation, PieceGame, Side};
use crate::record::{Fault, Record};

pub const LEXICON: Lexicon = Lexicon { has_plain_moves: false, move_length, resembles_move };

/// How many positions are followed at once to settle an ambiguous move.
const MAX_FUTURES: usize = 64;
/// How many opening moves must be Vietnamese for the record to be tried as that.
const VIETNAMESE_PLIES: usize = 2;
const MAX_MOVE_CHARS: usize = 8;

fn move_length(text: &str) -> Option<usize> {
    let (written, length) = WrittenMove::parse_prefix(text)?;
    // Neither `e8=Q` nor `d7d8q` is a move with something after it.
    let runs_on = matches!(written.style(), Style::Coordinates | Style::Algebraic)
        && matches!(text.as_bytes()[length..], [b'=', b'A'..=b'Z', ..] | [b'q' | b'Q', ..]);
    (!runs_on).then_some(length)
}

fn resembles_move(word: &str) -> bool {
    let is_telling = |c: char| c.is_numeric() || "进進退平".contains(c);
    word.chars().count() <= MAX_MOVE_CHARS && word.contains(is_telling)
        || matches!(word, "O-O" | "O-O-O" | "--")
}

/// What a record's moves leave open, and is the same for all of them.
#[derive(Clone, Copy)]
pub enum Convention {
    Ranks(RankBase),
    Vietnamese,
}

impl Convention {
    const ALL: [Self; 3] =
        [Self::Ranks(RankBase::Zero), Self::Ranks(RankBase::One), Self::Vietnamese];

    fn readings(self, position: &Xiangqi, text: &str) -> Result<Vec<Move>, MoveError> {
        let (written, base) = match self {
            Self::Ranks(base) => (None, base),
            Self::Vietnamese => (WrittenMove::in_vietnamese(text), RankBase::Zero),
        };
        Ok(written.map_or_else(|| text.parse(), Ok)?.readings(position, base))
    }

    fn legal_readings(self, position: &Xiangqi, text: &str) -> Vec<Move> {
        let mut readings = self.readings(position, text).unwrap_or_default();
        readings.retain(|&mv| position.judge(mv).is_ok());
        readings
    }
}

impl MoveReader for Convention {
    type Game = Xiangqi;
    const LEXICON: &'static Lexicon = &LEXICON;

    fn read(
        &self,
        position: &Xiangqi,
        text: &str,
        later: &Tokens,
    ) -> Result<Reading<Xiangqi>, MoveError> {
        match self.readings(position, text)?[..] {
            [] => Err(MoveError::Impossible),
            [only] => Ok(Reading::Sure(only)),
            ref several => choose(position, several, later.clone().line(), *self),
        }
    }
}

impl Dialect for Xiangqi {
    const TAGS: TagTable = head::XIANGQI_TAGS;
    const LEXICON: &'static Lexicon = &LEXICON;
    const LEADING_TAGS: &'static [(&'static str, &'static str)] = &[("Game", "Chinese Chess")];
    const IS_IN_COLUMNS: bool = true;

    type Spelling = Spelling;

    fn chosen_spelling(chosen: Option<Notation>) -> Spelling {
        match Self::notation(chosen) {
            Notation::Iccs => Spelling::Capitals,
            notation => Spelling::Of(notation),
        }
    }

    fn spellings() -> Vec<Spelling> {
        let mut all =
            Vec::from([Notation::Chinese, Notation::Traditional, Notation::Wxf].map(Spelling::Of));
        all.extend([Spelling::DottedWxf, Spelling::Vietnamese, Spelling::Capitals]);
        for base in RankBase::BOTH {
            all.push(Spelling::Coordinates(base));
            all.extend([['E', 'H'], ['B', 'N']].map(|letters| Spelling::Algebraic(base, letters)));
        }
        all
    }

    fn spell(&self, mv: Move, spelling: Spelling) -> String {
        spelling.write(self, mv)
    }

    fn reading_tags(record: &Record<Self>, spelling: Spelling) -> Vec<(&'static str, String)> {
        let format = match spelling {
            Spelling::Of(Notation::Wxf) | Spelling::DottedWxf => Some("WXF"),
            Spelling::Of(_) => Some("Chinese"),
            Spelling::Capitals | Spelling::Coordinates(RankBase::Zero) => Some("ICCS"),
            _ => None,
        };
        let fen = fen_tag(record, &Self::default()).map(|fen| ("FEN", fen));
        fen.into_iter().chain(format.map(|format| ("Format", format.to_owned()))).collect()
    }

    fn tag_name(name: &str) -> &str {
        pgn_name(name)
    }
}

fn written<'a>(line: impl Iterator<Item = &'a str>) -> impl Iterator<Item = WrittenMove> {
    line.map_while(|text| text.parse().ok())
}

fn after(position: &Xiangqi, mv: Move) -> Xiangqi {
    let mut position = position.clone();
    position.play(mv);
    position
}

/// Plays the later moves after each reading, until they are legal after only one.
fn choose<'a>(
    position: &Xiangqi,
    readings: &[Move],
    later: impl Iterator<Item = &'a str>,
    convention: Convention,
) -> Result<Reading<Xiangqi>, MoveError> {
    let mut futures: Vec<_> = readings.iter().map(|&mv| (mv, after(position, mv))).collect();
    for text in later {
        let next = futures.iter().flat_map(|(reading, position)| {
            let moves = convention.legal_readings(position, text).into_iter();
            moves.map(move |mv| (*reading, after(position, mv)))
        });
        let next: Vec<_> = next.collect();
        match next.first() {
            Some(&(only, _)) if next.iter().all(|future| future.0 == only) => {
                return Ok(Reading::Sure(only));
            }
            Some(_) if next.len() <= MAX_FUTURES => futures = next,
            _ => break,
        }
    }
    futures.first().map(|future| Reading::Guess(future.0)).ok_or(MoveError::Ambiguous)
}

pub fn read(movetext: &Movetext, fen: &Clue) -> Result<Record<Xiangqi>, Fault> {
    let stated = match start_from(fen, Xiangqi::from_fen) {
        Ok(start) => start.unwrap_or_default(),
        Err(cause) => return movetext.read_unplayed::<Convention>(cause),
    };
    let line = || written(movetext.tokens(&LEXICON).line());
    let bases = rank_bases(line());
    let names_turn = fen.as_ref().is_none_or(|(_, fen)| fen.split_whitespace().nth(1).is_some());
    let turns = match starter(&stated, line(), bases) {
        Some(side) if side != stated.turn() => vec![side, stated.turn()],
        None if !names_turn => Side::BOTH.to_vec(),
        _ => vec![stated.turn()],
    };
    let mut conventions = Vec::from_iter(bases.iter().copied().map(Convention::Ranks));
    let mut words = movetext.tokens(&LEXICON).line().take(VIETNAMESE_PLIES).peekable();
    if words.peek().is_some() && words.all(|word| WrittenMove::in_vietnamese(word).is_some()) {
        conventions.push(Convention::Vietnamese);
    }
    let mut ways = turns.into_iter().flat_map(|turn| {
        let mut start = stated.clone();
        start.set_turn(turn);
        conventions.iter().map(move |&convention| (start.clone(), convention))
    });
    let first = ways.next().unwrap_or_else(|| (stated.clone(), Convention::ALL[0]));
    movetext.read_best(first, ways)
}

/// The ways of counting ranks that are worth trying, the likelier first.
fn rank_bases(line: impl Iterator<Item = WrittenMove>) -> &'static [RankBase] {
    let mut with_ranks = line
        .take_while(|mv| matches!(mv.style(), Style::Coordinates | Style::Algebraic))
        .peekable();
    if with_ranks.peek().is_none() {
        return &[RankBase::Zero];
    }
    match with_ranks.find_map(WrittenMove::rank_base) {
        Some(RankBase::One) => &[RankBase::One, RankBase::Zero],
        _ => &RankBase::BOTH,
    }
}

/// The side that the first move shows itself to be by. Numerals and letter case tell only where
/// the reply's differ, since some people write both sides alike.
fn starter(
    position: &Xiangqi,
    mut line: impl Iterator<Item = WrittenMove>,
    bases: &[RankBase],
) -> Option<Side> {
    let first = line.next()?;
    if first.style() == Style::Coordinates {
        return Some(position.mover(*first.readings(position, *bases.first()?).first()?));
    }
    let side = first.suggested_side()?;
    line.next().is_none_or(|reply| reply.suggested_side() != Some(side)).then_some(side)
}

/// How many of the moves are legal from the usual start, in the convention that suits them best.
pub fn legal_plies(line: &[&str]) -> usize {
    let plies = |convention: Convention| {
        let mut position = Xiangqi::default();
        let play = |text: &&str| {
            convention.legal_readings(&position, text).first().map(|&mv| position.play(mv))
        };
        line.iter().map_while(play).count()
    };
    Convention::ALL.into_iter().map(plies).max().unwrap_or(0)
}
