//! Changes a record's tags where they stand in its text, so that its other bytes stay.
//!
//! The format's own writer says how a tag is spelled: the record's header is written before and
//! after the change, and what differs is carried over. The result is read back. If it does not say
//! what it should, the record is left alone.

use std::path::PathBuf;
use std::sync::Mutex;

use encoding_rs::UTF_8;

use super::Edit;
use super::splicing::{Retagged, carried_over, overlaid, renaming, spliced};
use crate::export::{require_writable, rewritten, usual_encoding};
use crate::format::{
    Format, Overrides, Raw, Reader, Writing, declared_encoding, field_named, require_result,
};
use crate::game::{Game, GameKind, Side, with_game};
use crate::record::{AnyRecord, Fault, Field, Header, Record, Tree, with_record};
use crate::source::{Source, locked};
use crate::text::encoding::Encoding;

type Tags = Vec<(String, String)>;

pub struct Retagger<'a> {
    pub edit: &'a Edit,
    overrides: Overrides,
    /// The file whose encoding was last needed.
    usual: Mutex<Option<(PathBuf, &'static Encoding)>>,
}

impl<'a> Retagger<'a> {
    pub fn new(edit: &'a Edit, overrides: Overrides) -> Self {
        Self { edit, overrides, usual: Mutex::default() }
    }

    /// `None` if the record is as it should be already.
    pub fn retag(&self, source: &Source, raw: Raw) -> Result<Option<Retagged>, Fault> {
        let (tags, game, location) = raw.with_header(|it, at| (self.tags_for(it), it.game, at))?;
        if tags.is_empty() {
            return Ok(None);
        }
        let (writable, format) = (require_writable(source, location), location.format);
        let syntax =
            format.writer.as_ref().and_then(|writer| writer.tags).filter(|_| writable.is_ok());
        let encoding = match format.reader {
            Reader::Binary(_) | Reader::Database => location.encoding,
            Reader::Text(_) => self.encoding_for(&tags, source, raw),
        };
        // A name needs no reading of the moves.
        if let (Edit::Rename(_), Some(syntax)) = (self.edit, syntax)
            && let Some((new, retagged)) =
                spliced(raw, renaming(&tags, game, syntax, &raw.as_text()), encoding)?
            && raw.holding(&new, encoding).with_header(|header, _| has_players(header, &tags))
                == Ok(true)
        {
            return Ok(Some(retagged));
        }
        let old = raw.read()?;
        let mut meant = old.clone();
        for (tag, value) in &tags {
            if is_result(tag, game) {
                with_game!(game, G => require_result::<G>(value))?;
            }
            old.check_tag(tag, value)?;
            with_record!(&mut meant, record => record.set_tag(tag, value));
        }
        let is_binary = matches!(format.reader, Reader::Binary(_)) && writable.is_ok();
        let (speaker, spoken) = match syntax {
            _ if is_binary => (format, encoding),
            Some(_) => (format, UTF_8),
            None => (Format::standard(game), UTF_8),
        };
        // Shogi's formats word a result by how the game ended.
        let has_moves = !is_binary && tags.iter().any(|(tag, _)| is_result(tag, game));
        let [before, after] =
            [&old, &meant].map(|record| written(record, has_moves, speaker, spoken));
        if before == after && holds(&old, &tags) {
            return Ok(None);
        }
        writable?;
        let is_as_meant = |new: &[u8]| {
            raw.holding(new, encoding)
                .read()
                .is_ok_and(|new| holds(&new, &tags) && play(&new) == play(&old))
        };
        let in_place = match syntax {
            None => is_binary.then(|| overlaid(raw, &before, &after)).flatten(),
            Some(syntax) => {
                let [before, after] = [&before, &after].map(|text| String::from_utf8_lossy(text));
                spliced(
                    raw,
                    carried_over([&before, &after], game, syntax, &raw.as_text()),
                    encoding,
                )?
            }
        };
        if let Some((_, retagged)) = in_place.filter(|(new, _)| is_as_meant(new)) {
            return Ok(Some(retagged));
        }
        if holds(&old, &tags) {
            return Ok(None);
        }
        // The writer may know the reason.
        let new = rewritten(&meant, format, encoding, raw.bytes(), &[])?;
        Err(Fault::unreadable(match is_as_meant(&new) {
            true => {
                "that would rewrite the rest of it, as only saving it in the viewer does".into()
            }
            false => format!("{} cannot hold that", format.name),
        }))
    }

    fn tags_for(&self, header: &Header) -> Tags {
        let renamed = |names: &Tags, side| {
            let name = header.get(Field::Player(side))?;
            let (_, new) = names.iter().find(|(old, new)| old == name && new != name)?;
            Some((header.game.colour(side).to_owned(), new.clone()))
        };
        match self.edit {
            Edit::Set(tags) => tags.clone(),
            Edit::Rename(names) => {
                Side::BOTH.into_iter().filter_map(|side| renamed(names, side)).collect()
            }
            Edit::Delete => Tags::new(),
        }
    }

    /// A record in plain ASCII takes the encoding that it declares, or else that of its neighbours.
    fn encoding_for(&self, tags: &Tags, source: &Source, raw: Raw) -> &'static Encoding {
        let is_ascii = tags.iter().all(|(tag, value)| tag.is_ascii() && value.is_ascii());
        if is_ascii
            || raw.location.encoding != UTF_8
            || !raw.bytes().is_ascii()
            || self.overrides.encoding.is_some()
        {
            return raw.encoding();
        }
        declared_encoding(raw.bytes()).unwrap_or_else(|| {
            let (mut usual, path) = (locked(&self.usual), &source.origin.path);
            usual.take_if(|usual| usual.0 != *path);
            usual.get_or_insert_with(|| (path.clone(), usual_encoding(path, self.overrides))).1
        })
    }
}

fn has_players(header: &Header, tags: &Tags) -> bool {
    let name = |colour: &str| {
        let side = Side::BOTH.into_iter().find(|&side| header.game.colour(side) == colour)?;
        header.get(Field::Player(side))
    };
    tags.iter().all(|(colour, new)| name(colour) == Some(new))
}

fn holds(record: &AnyRecord, tags: &Tags) -> bool {
    tags.iter().all(|(tag, value)| with_record!(record, record => record.holds_tag(tag, value)))
}

/// Enough of the start, the moves and the comments to see that a change of tags has not reached them.
fn play(record: &AnyRecord) -> (String, usize, usize) {
    with_record!(record, record => {
        let comments = record.tree.ids().filter_map(|node| record.tree.comment(node));
        (record.start.pieces(), record.tree.move_count(), comments.map(|it| it.trim().len()).sum())
    })
}

fn is_result(tag: &str, game: GameKind) -> bool {
    with_game!(game, G => field_named::<G>(tag)) == Some(Field::Result)
}

fn written(
    record: &AnyRecord,
    has_moves: bool,
    format: &Format,
    encoding: &'static Encoding,
) -> Vec<u8> {
    let bare = with_record!(record, it => AnyRecord::from(Record {
        header: it.header.clone(),
        tags: it.tags.clone(),
        start: it.start.clone(),
        tree: if has_moves { it.tree.clone() } else { Tree::default() },
        warnings: Vec::new(),
    }));
    let mut writing = Writing { encoding: Some(encoding), ..Writing::default() };
    format.write(&bare, &mut writing).unwrap_or_default()
}
