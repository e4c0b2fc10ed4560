//! What PGN needs to know of chess: its tags, its start, and the language of its piece letters.

use std::cmp::Ordering;

use crate::format::Tagged;
use crate::format::pgn_syntax::{
    Dialect, Head, Lexicon, MoveReader, Movetext, Reading, TagTable, Tokens, fen_tag, field_of,
    head, outcome, start_from,
};
use crate::game::chess::{Chess, Language, Move, Variant, looks_like_move};
use crate::game::{Game, MoveError, Notation, Outcome};
use crate::record::{Fault, FaultKind, Field, Record};

pub const LEXICON: Lexicon =
    Lexicon { has_plain_moves: true, move_length: |_| None, resembles_move };

/// `Кре1:е2+` is as long as a move gets.
const MAX_MOVE_BYTES: usize = 16;

/// A short word with a digit may be a misspelt move, and so may a piece and a file.
fn resembles_move(word: &str) -> bool {
    word.len() <= MAX_MOVE_BYTES
        && (word.bytes().any(|byte| byte.is_ascii_digit())
            || matches!(word.as_bytes(), [b'A'..=b'Z', b'a'..=b'h'] | [_, b'x', _])
            || looks_like_move(word))
}

/// A way of writing the pieces' letters.
#[derive(Clone, Copy)]
pub enum Letters {
    Of(&'static Language),
    /// English, as people type it in a hurry.
    AnyCase,
}

impl Letters {
    /// In the order to try them.
    fn all() -> impl Iterator<Item = Self> {
        Language::ALL.into_iter().map(Self::Of).chain([Self::AnyCase])
    }

    /// The legal moves that the text can mean. In `bxc6` the letter is a file or a bishop.
    fn legal_readings(self, position: &Chess, text: &str) -> Vec<Move> {
        let legal = |text: &str, language| {
            position.read_move_in(text, language).ok().filter(|&mv| position.judge(mv).is_ok())
        };
        let lower = match self {
            Self::Of(language) => return Vec::from_iter(legal(text, language)),
            Self::AnyCase => text.to_ascii_lowercase(),
        };
        let mut capital = lower.clone();
        capital.get_mut(..1).into_iter().for_each(str::make_ascii_uppercase);
        let mut readings = Vec::from_iter(
            [&lower, &capital].into_iter().filter_map(|it| legal(it, Language::ENGLISH)),
        );
        // A capital is meant, and no one writes a pawn's move as `bc4` or `bb5` where a bishop can make it.
        if readings.len() > 1 && (text == capital || text.len() == 3) {
            readings.remove(0);
        }
        readings.dedup();
        readings
    }

    fn legal_plies<'a>(self, mut position: Chess, line: impl Iterator<Item = &'a str>) -> usize {
        line.map_while(|text| {
            self.legal_readings(&position, text).first().map(|&mv| position.play(mv))
        })
        .count()
    }
}

impl MoveReader for Letters {
    type Game = Chess;
    const LEXICON: &'static Lexicon = &LEXICON;

    fn read(
        &self,
        position: &Chess,
        text: &str,
        later: &Tokens,
    ) -> Result<Reading<Chess>, MoveError> {
        let plies_after = |mv| {
            let mut position = position.clone();
            position.play(mv);
            self.legal_plies(position, later.clone().line())
        };
        match self {
            Self::Of(language) => position.read_move_in(text, language).map(Reading::Sure),
            Self::AnyCase => match self.legal_readings(position, text)[..] {
                [pawn, bishop] => Ok(match plies_after(pawn).cmp(&plies_after(bishop)) {
                    Ordering::Greater => Reading::Sure(pawn),
                    Ordering::Equal => Reading::Guess(pawn),
                    Ordering::Less => Reading::Sure(bishop),
                }),
                [only, ..] => Ok(Reading::Sure(only)),
                [] => position.read_move(text).map(Reading::Sure),
            },
        }
    }

    fn plays_plain_words(&self) -> bool {
        matches!(self, Self::Of(language) if language.is_english())
    }

    #[inline]
    fn play_plain(position: &mut Chess, word: &[u8]) -> Option<Move> {
        position.play_plain(word)
    }
}

/// A way of writing whole moves.
#[derive(Clone, Copy)]
pub enum Spelling {
    San(&'static Language),
    /// `Ng1-f3`
    Long(&'static Language),
    Other(Notation),
}

impl Tagged for Chess {
    fn field_of(tag: &str) -> Option<Field> {
        field_of(tag)
    }

    fn winner_of(result: &str) -> Option<Outcome> {
        outcome(result)
    }
}

impl Dialect for Chess {
    const TAGS: TagTable = head::CHESS_TAGS;
    const LEXICON: &'static Lexicon = &LEXICON;

    type Spelling = Spelling;

    fn chosen_spelling(_: Option<Notation>) -> Spelling {
        Spelling::San(Language::ENGLISH)
    }

    fn spellings() -> Vec<Spelling> {
        let worded = [Spelling::San, Spelling::Long].map(|form| Language::ALL.map(form));
        [&worded.concat()[..], &[Notation::Figurine, Notation::Uci].map(Spelling::Other)].concat()
    }

    fn spell(&self, mv: Move, spelling: Spelling) -> String {
        match spelling {
            Spelling::San(language) => language.translate(self.write_move(mv, Notation::San)),
            Spelling::Long(language) => language.translate(self.long_algebraic(mv)),
            Spelling::Other(_) if mv == Move::Null => self.write_move(mv, Notation::San),
            Spelling::Other(notation) => self.write_move(mv, notation),
        }
    }

    fn reading_tags(record: &Record<Self>, _: Spelling) -> Vec<(&'static str, String)> {
        let variant = record.start.variant();
        let is_shuffled = variant == Variant::Chess960;
        let fen = fen_tag(record, &Self::new(variant));
        let fen = fen.or_else(|| record.start.fen().filter(|_| is_shuffled));
        let mut tags =
            fen.map_or_else(Vec::new, |fen| vec![("FEN", fen), ("SetUp", "1".to_owned())]);
        if variant != Variant::Standard {
            let given = record.tags.first_in_any_case("Variant");
            // Such a name says more, as in `atomic960`.
            let fuller = given.filter(|name| !is_shuffled && name.ends_with("960"));
            tags.push(("Variant", fuller.unwrap_or(variant.name()).to_owned()));
        }
        tags
    }
}

pub fn read(movetext: &Movetext, head: &Head) -> Result<Record<Chess>, Fault> {
    match start(head, movetext) {
        Ok(start) => {
            let others = Letters::all().skip(1).map(|letters| (start.clone(), letters));
            movetext.read_best((start.clone(), Letters::Of(Language::ENGLISH)), others)
        }
        Err(cause) => movetext.read_unplayed::<Letters>(cause),
    }
}

fn start(head: &Head, movetext: &Movetext) -> Result<Chess, Fault> {
    let Some((offset, name)) = &head.variant else {
        return Ok(start_from(&head.fen, |fen| Chess::from_variant_fen(fen, Variant::Standard))?
            .unwrap_or_default());
    };
    let refusal = |cause: &str| {
        let message = format!("the variant {name} {cause}, so no move is played");
        Fault::new(FaultKind::Unsupported, message).at(*offset)
    };
    let variant = Variant::from_tag(name).ok_or_else(|| refusal("is not supported"))?;
    let given = start_from(&head.fen, |fen| Chess::from_variant_fen(fen, variant))?;
    match given {
        Some(start) if Variant::names_start(name) && castles_from_d_file(&start, movetext) => {
            Err(refusal("castles by rules of its own"))
        }
        None if Variant::names_start(name) => Err(refusal("needs a FEN tag for its start")),
        given => Ok(given.unwrap_or_else(|| Chess::new(variant))),
    }
}

/// In wild games a king may castle from the queen's square, to where no other chess puts it.
fn castles_from_d_file(start: &Chess, movetext: &Movetext) -> bool {
    let sides = [start.turn(), !start.turn()].into_iter().cycle();
    let mut line = movetext.tokens(&LEXICON).line().zip(sides);
    line.any(|(word, side)| word.starts_with(['O', 'o', '0']) && start.has_king_on_d_file(side))
}

/// How many of the moves are legal from the usual start, with the letters that suit them best.
pub fn legal_plies(line: &[&str]) -> usize {
    let plies = |letters: Letters| letters.legal_plies(Chess::default(), line.iter().copied());
    Letters::all().map(plies).max().unwrap_or(0)
}
