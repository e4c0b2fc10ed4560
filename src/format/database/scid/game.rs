//! A game as Scid stores it: tags, the start, the moves in the order of PGN, and last the comments.

use super::moves::Pieces;
use crate::format::bytes::Bytes;
use crate::format::database::names::Decoder;
use crate::format::database::step::{check_open_variations, damaged, survive};
use crate::format::take_commands;
use crate::game::chess::{Chess, Variant};
use crate::record::{Builder, Fault, FaultKind, NodeId, Step, key};

/// The names that a byte from 241 up stands for.
const SHORT_NAMES: [&str; 10] = [
    "WhiteCountry",
    "BlackCountry",
    "Annotator",
    "PlyCount",
    "EventDate",
    "Opening",
    "Variation",
    "Setup",
    "Source",
    "SetUp",
];

const GLYPH: u8 = 11;
const COMMENT: u8 = 12;
const OPEN: u8 = 13;
const CLOSE: u8 = 14;
const END: u8 = 15;

/// A name and a value.
pub type Tag<'a> = (&'a [u8], &'a [u8]);

/// Those that the index has no place for, as far as they can be read.
#[inline]
pub fn visit_tags<'a>(game: &'a [u8], visit: impl FnMut(Tag<'a>)) {
    if !game.is_empty() {
        _ = read_tags(&mut Bytes::new(game), visit);
    }
}

/// Whether a tag's name ends as `WhiteTitle`, `ChapterName`, `Opening` or `Variation` does.
#[inline]
pub fn may_have_fields(game: &[u8]) -> bool {
    let mut may_have = false;
    if game.first().is_some_and(|&first| first != 0) {
        visit_tags(game, |(name, _)| {
            may_have |= matches!(name.last_chunk(), Some(b"le" | b"me" | b"ng" | b"on"))
        });
    }
    may_have
}

#[inline]
fn read_tags<'a>(bytes: &mut Bytes<'a>, mut visit: impl FnMut(Tag<'a>)) -> Result<(), Fault> {
    loop {
        let name = match bytes.u8("its tags")? {
            0 => return Ok(()),
            length @ ..=240 => Some(bytes.take(length.into(), "a tag")?.rest()),
            // An old form of the event's date.
            255 => {
                bytes.take(3, "a tag")?;
                continue;
            }
            short => SHORT_NAMES.get(usize::from(short - 241)).map(|name| name.as_bytes()),
        };
        let length = bytes.u8("a tag")?;
        let value = bytes.take(length.into(), "a tag")?.rest();
        name.into_iter().for_each(|name| visit((name, value)));
    }
}

pub fn read(game: &[u8], variant: Option<&str>, decoder: Decoder) -> Result<Builder<Chess>, Fault> {
    let mut bytes = Bytes::new(game);
    let (start, pieces) = match start(&mut bytes, variant) {
        Ok(start) => start,
        Err(fault) => {
            let mut builder = Builder::new(Chess::default());
            builder.warn(FaultKind::Syntax, fault.message);
            return Ok(builder);
        }
    };
    let mut walk = Walk {
        builder: Builder::new(start),
        line: Line { pieces, before_last: None, place: 0 },
        outer: Vec::new(),
        places: vec![Place::After(NodeId::ROOT)],
        marked: Vec::new(),
        glyphs: Vec::new(),
    };
    let outcome = walk.moves(&mut bytes).and_then(|()| walk.comments(bytes.rest(), decoder));
    survive(outcome, &mut walk.builder).map(|()| walk.builder)
}

fn start(bytes: &mut Bytes, variant: Option<&str>) -> Result<(Chess, Pieces), Fault> {
    read_tags(bytes, |_| {})?;
    // Scid knows the rules of no other variant.
    let variant = variant.and_then(Variant::from_tag).filter(|&it| it == Variant::Chess960);
    let variant = variant.unwrap_or(Variant::Standard);
    if bytes.u8("its start")? & 1 == 0 {
        return Ok((Chess::new(variant), Pieces::usual()));
    }
    let fen = String::from_utf8_lossy(bytes.until_nul("its start")?);
    let start = Chess::from_variant_fen(&fen, variant)
        .map_err(|error| damaged(&format!("its FEN cannot be read: {error}")))?;
    let pieces = Pieces::of(&start).ok_or_else(|| damaged("a side has over 16 pieces"))?;
    Ok((start, pieces))
}

/// Where a comment can stand.
#[derive(Clone, Copy)]
enum Place {
    After(NodeId),
    /// The first move of a variation.
    Before(NodeId),
}

#[derive(Clone, Copy)]
struct Line {
    pieces: Pieces,
    /// As they stood before its last move, if it has one.
    before_last: Option<Pieces>,
    /// The latest of its places.
    place: usize,
}

struct Walk {
    builder: Builder<Chess>,
    line: Line,
    /// The lines that variations have interrupted, each with the node to go back to.
    outer: Vec<(Line, NodeId)>,
    places: Vec<Place>,
    /// Which of the places have a comment.
    marked: Vec<usize>,
    /// Those that wait for a variation's first move.
    glyphs: Vec<u8>,
}

impl Walk {
    fn moves(&mut self, bytes: &mut Bytes) -> Result<(), Fault> {
        loop {
            match bytes.u8("its moves")? {
                GLYPH => {
                    self.glyphs.push(bytes.u8("a glyph")?);
                    self.attach_glyphs();
                }
                COMMENT => self.marked.push(self.line.place),
                OPEN => self.open()?,
                CLOSE => {
                    let (line, node) =
                        self.outer.pop().ok_or_else(|| damaged("no variation is open"))?;
                    self.line = line;
                    self.builder.go_to(node);
                    self.builder.check_limits()?;
                }
                END => return Ok(()),
                code => self.play(code, bytes)?,
            }
        }
    }

    fn awaits_move(&self) -> bool {
        self.line.before_last.is_none() && !self.outer.is_empty()
    }

    fn open(&mut self) -> Result<(), Fault> {
        let node = self.builder.node();
        let fork = self.builder.tree().parent(node).zip(self.line.before_last);
        let (fork, pieces) = fork.ok_or_else(|| damaged("a variation replaces no move"))?;
        self.outer.push((self.line, node));
        self.line = Line { pieces, before_last: None, place: self.places.len() };
        // Until it has a move, its comment goes to the one that it replaces.
        self.places.push(Place::After(node));
        self.builder.go_to(fork);
        check_open_variations(self.outer.len())
    }

    fn play(&mut self, code: u8, bytes: &mut Bytes) -> Result<(), Fault> {
        let (position, before) = (self.builder.position(), self.line.pieces);
        let mv = before.decode(code, bytes, position)?;
        self.line.pieces.play(mv, position);
        let node = self.builder.add(Step::Move(mv))?;
        if self.awaits_move() {
            self.places[self.line.place] = Place::Before(node);
        }
        (self.line.before_last, self.line.place) = (Some(before), self.places.len());
        self.places.push(Place::After(node));
        self.attach_glyphs();
        Ok(())
    }

    fn attach_glyphs(&mut self) {
        if !self.glyphs.is_empty() && !self.awaits_move() {
            let extra = &mut self.builder.notes().extra;
            self.glyphs.drain(..).for_each(|glyph| extra.push(key::GLYPH, glyph.to_string()));
        }
    }

    /// Any beyond those that were marked go to the places after the last mark.
    fn comments(&mut self, bytes: &[u8], decoder: Decoder) -> Result<(), Fault> {
        let texts = || {
            bytes.split_inclusive(|&byte| byte == 0).map(|it| it.strip_suffix(b"\0").unwrap_or(it))
        };
        let decoder = decoder.having_seen(texts());
        let unmarked = self.marked.last().map_or(0, |last| last + 1)..self.places.len();
        for (place, text) in self.marked.iter().copied().chain(unmarked).zip(texts()) {
            let (Place::After(node) | Place::Before(node)) = self.places[place];
            let notes = self.builder.notes_at(node);
            match take_commands(&decoder.decode(text), &mut notes.extra) {
                prose if prose.is_empty() => {}
                prose if let Place::Before(_) = self.places[place] => {
                    notes.extra.push(key::PREFACE, prose)
                }
                prose => notes.add_comment(&prose),
            }
        }
        match memchr::memchr_iter(0, bytes).count() < self.marked.len() {
            true => Err(Bytes::new(bytes).cut_short("its comments")),
            false => Ok(()),
        }
    }
}
