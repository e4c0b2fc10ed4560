//! Scid's databases, versions 4 and 5. They differ in their index and their names, and code a game alike.

mod game;
mod moves;
mod names;
mod row;

use std::sync::Arc;

use names::Names;
use row::Row;

use super::listed::{CODE, RESULT, add_tag, eco, tags_of, written_date};
use super::names::Decoder;
use super::step::{damaged, start_tags};
use super::{Database, GameFiles, Layout, Listed, SetFiles, TaggedFields};
use crate::format::bytes::big_endian;
use crate::format::pgn_syntax::head::marker;
use crate::format::{Format, Reader};
use crate::game::{GameKind, Outcome, Side};
use crate::record::{AnyRecord, Fault, FaultKind};
use crate::text::encoding::Encoding;

pub static SCID: Format = Format {
    id: "scid",
    name: "Scid",
    games: &[GameKind::Chess],
    extensions: &["si4", "si5"],
    reader: Reader::Database,
    writer: None,
};

const WINNERS: [Option<Outcome>; 4] =
    [None, Some(Outcome::Win(Side::First)), Some(Outcome::Win(Side::Second)), Some(Outcome::Draw)];
/// What follows the colour in the name of a rating's tag.
const RATING_KINDS: [&str; 7] = ["Elo", "Rating", "Rapid", "ICCF", "USCF", "DWZ", "ECF"];
/// Scid's own name for it in PGN.
const FLAGS_TAG: &str = "ScidFlags";
const HEAD_BYTES_4: u64 = 182;

struct Scid {
    is_version_5: bool,
    names: Names,
    decoder: Decoder,
}

/// Version 5 has no signature.
pub fn is_index(head: &[u8]) -> bool {
    head.starts_with(b"Scid.si\0")
}

pub fn open_4(
    files: &mut SetFiles,
    encoding: Option<&'static Encoding>,
) -> Result<Arc<dyn Layout>, Fault> {
    let head = files.index.read(0, HEAD_BYTES_4 as usize)?;
    if head.len() < HEAD_BYTES_4 as usize || !is_index(&head) {
        return Err(Fault::unreadable("it does not start as a Scid index does"));
    }
    let version = big_endian(&head[8..10]);
    if version != 400 {
        let message = format!("Scid's format {version} is not supported: export it as PGN");
        return Err(Fault::new(FaultKind::Unsupported, message));
    }
    let stated = HEAD_BYTES_4 + u64::from(big_endian(&head[14..17])) * row::BYTES_4 as u64;
    // One that is cut in the middle of a row is noticed in every make of database.
    if stated > files.index.length
        && (stated - files.index.length).is_multiple_of(row::BYTES_4 as u64)
    {
        files.note_short_index();
    }
    files.index.length = files.index.length.min(stated);
    open(files, encoding, false)
}

pub fn open_5(
    files: &mut SetFiles,
    encoding: Option<&'static Encoding>,
) -> Result<Arc<dyn Layout>, Fault> {
    open(files, encoding, true)
}

fn open(
    files: &mut SetFiles,
    encoding: Option<&'static Encoding>,
    is_version_5: bool,
) -> Result<Arc<dyn Layout>, Fault> {
    let (extension, what) = (files.kind.parts[1], "players, events and sites");
    let (bytes, mut names) = (files.names(extension, what)?, Names::default());
    let read = if is_version_5 { names.read_5(&bytes) } else { names.read_4(&bytes) };
    match read {
        Err(fault) if fault.kind == FaultKind::Limit => return Err(fault),
        Err(_) if !files.lacks(extension) => files.note_damaged_names(extension, what),
        _ => {}
    }
    let decoder = Decoder::new(encoding).having_seen(names.all());
    Ok(Arc::new(Scid { is_version_5, names, decoder }))
}

impl Scid {
    #[inline(always)]
    fn row(&self, row: &[u8]) -> Row {
        let parsed = match self.is_version_5 {
            true => row.first_chunk().map(Row::of_5),
            false => row.first_chunk().map(Row::of_4),
        };
        parsed.unwrap_or_default()
    }
}

impl Layout for Scid {
    fn rows(&self) -> (u64, usize) {
        if self.is_version_5 { (0, row::BYTES_5) } else { (HEAD_BYTES_4, row::BYTES_4) }
    }

    fn decoder(&self) -> Decoder {
        self.decoder
    }

    fn stored<'a>(&self, row: &[u8], files: &'a mut GameFiles) -> Result<(&'a [u8], u32), Fault> {
        let Row { offset, length, .. } = self.row(row);
        Ok((files.games.get(offset, length as usize)?, length))
    }

    fn list(&self, row: &[u8], game: &[u8]) -> Listed {
        let row = self.row(row);
        let [white, black, event, site, round] = self.names.numbers(row.names);
        // A rating of another kind has a tag of its own, and is no Elo.
        let elo = |(rating, kind)| if kind == 0 { rating } else { 0 };
        Listed {
            numbers: [white, black, event, site, round, row.eco, row.result],
            packed_date: row.date,
            ratings: row.ratings.map(elo),
            winner: WINNERS[row.result as usize],
            is_deleted: row.is_deleted(),
            has_tags: game::may_have_fields(game),
        }
    }

    fn text(&self, place: usize, number: u32) -> String {
        match place {
            CODE => code(number).unwrap_or_default(),
            RESULT => marker(WINNERS[number as usize]).to_owned(),
            _ => self.decoder.name(self.names.get(place, number)).into_owned(),
        }
    }

    fn tagged<'a>(&self, game: &'a [u8]) -> TaggedFields<'a> {
        let mut fields = TaggedFields::default();
        game::visit_tags(game, |(name, value)| {
            let field = match name {
                b"WhiteTitle" => &mut fields.ranks[0],
                b"BlackTitle" => &mut fields.ranks[1],
                b"Title" | b"ChapterName" | b"ChapterTitle" => &mut fields.title,
                b"Opening" => &mut fields.opening,
                b"Variation" => &mut fields.variation,
                _ => return,
            };
            if field.is_empty() {
                *field = value;
            }
        });
        fields
    }

    fn read(&self, _: u64, row: &[u8], game: &[u8], _: &Database) -> Result<AnyRecord, Fault> {
        let (header, row) = (self.list(row, game).header(self, game), self.row(row));
        let mut tags = tags_of(&header);
        for (colour, (rating, kind)) in ["White", "Black"].into_iter().zip(row.ratings) {
            if let (1.., Some(kind)) = (rating, RATING_KINDS[1..].get(kind.wrapping_sub(1))) {
                tags.push(&format!("{colour}{kind}"), rating.to_string());
            }
        }
        add_tag(&mut tags, "EventDate", &written_date(row.event_date));
        game::visit_tags(game, |(name, value)| {
            tags.push(&self.decoder.decode(name), self.decoder.decode(value))
        });
        let flags = row.flag_signs();
        if !flags.is_empty() && tags.first_in_any_case(FLAGS_TAG).is_none() {
            tags.push(FLAGS_TAG, flags);
        }
        let variant = tags.first_in_any_case("Variant").or(row.is_chess960.then_some("Chess960"));
        let mut builder = game::read(game, variant, self.decoder)?;
        if !self.names.are_known(row.names) {
            builder
                .warn(FaultKind::Syntax, damaged("it has a name that the database lacks").message);
        }
        let mut record = builder.finish(header, tags);
        for (name, value) in start_tags(&record.start) {
            if record.tags.first_in_any_case(name).is_none() {
                record.tags.push(name, value);
            }
        }
        Ok(record.into())
    }
}

/// Scid divides each ECO code further, as in `B90a1`.
fn code(number: u32) -> Option<String> {
    let (main, finer) = (number.checked_sub(1)? / 131, (number - 1) % 131);
    let mut code = eco(main)?;
    if let Some(finer) = finer.checked_sub(1) {
        code.push(char::from(b'a' + finer as u8 / 5));
        code.extend(char::from_digit(finer % 5, 10).filter(|&digit| digit != '0'));
    }
    Some(code)
}
