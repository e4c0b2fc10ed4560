//! Which files make up a database.

use std::sync::Arc;

use super::{CBH, CBV, Database, Layout, SCID, SetFile, chessbase, scid};
use crate::format::Format;
use crate::format::detect::is_text;
use crate::record::{Fault, FaultKind};
use crate::text::encoding::Encoding;

/// A file of names is held in memory.
const MAX_NAME_FILE_BYTES: u64 = 256 << 20;

/// Extensions are in lower case here, and in any case on the disk.
pub struct SetKind {
    format: &'static Format,
    pub index: &'static str,
    /// The files that are read with the index, the games first.
    pub parts: &'static [&'static str],
    /// The program's other files, such as those that speed up its searches.
    spare: &'static [&'static str],
    open: Opener,
}

type Opener = fn(&mut SetFiles, Option<&'static Encoding>) -> Result<Arc<dyn Layout>, Fault>;

static KINDS: [SetKind; 3] = [
    SetKind {
        format: &CBH,
        index: "cbh",
        parts: &["cbg", "cba", "cbp", "cbt", "cbc", "cbs", "cbj", "cbe"],
        spare: &[
            "cbl", "cbm", "cbtt", "cbb", "cbgi", "cib", "cib2", "cit", "cit2", "cko", "cpo",
            "flags", "ini", "pgi",
        ],
        open: chessbase::open,
    },
    SetKind { format: &SCID, index: "si4", parts: &["sg4", "sn4"], spare: &[], open: scid::open_4 },
    SetKind { format: &SCID, index: "si5", parts: &["sg5", "sn5"], spare: &[], open: scid::open_5 },
];

/// What kifu knows by name and cannot read, with what to do about it.
const REFUSED: [(&[&str], &str); 4] = [
    (
        &["2cbh", "2cbv", "2cbz"],
        "ChessBase's .2cbh format is not supported: in ChessBase, copy the games into a .cbh database or a PGN file",
    ),
    (&["cbz"], "this ChessBase archive has a password: open it in ChessBase, and save it as .cbv"),
    (&["cbone"], "ChessBase's .cbone format is not supported: in ChessBase, save it as .cbv"),
    (
        &["si", "si3"],
        "this Scid database is older than version 4: in Scid, copy its games into a new one",
    ),
];
/// The companions of those.
const REFUSED_PARTS: [&str; 7] = ["2cbg", "2cba", "2lid", "2lgd", "2lcd", "sg3", "sn3"];

impl SetKind {
    pub fn of_index(extension: &str) -> Option<&'static Self> {
        KINDS.iter().find(|kind| kind.index.eq_ignore_ascii_case(extension))
    }

    /// The kind whose index needs a file with this extension.
    pub fn of_part(extension: &str) -> Option<&'static Self> {
        KINDS.iter().find(|kind| is_among(kind.parts, extension))
    }

    /// The same, for a spare file too.
    pub fn of_companion(extension: &str) -> Option<&'static Self> {
        Self::of_part(extension).or(KINDS.iter().find(|kind| is_among(kind.spare, extension)))
    }

    /// The kind of which a file that starts so is the index. One that is text only has the wrong name.
    pub fn of_file(extension: &str, head: &[u8]) -> Option<&'static Self> {
        let is_prose = || !head.is_empty() && is_text(head) && !head.contains(&0);
        Self::of_index(extension).filter(|_| !is_prose())
    }

    /// For a stream that is met alone and belongs to a database: what to say of it, if anything.
    pub(in crate::format) fn remark_on(extension: &str, head: &[u8]) -> Option<Option<Fault>> {
        let unsupported = |message: &str| Some(Some(Fault::new(FaultKind::Unsupported, message)));
        if let Some((_, advice)) = REFUSED.iter().find(|it| it.0.contains(&extension)) {
            return unsupported(advice);
        } else if head.starts_with(b"\0\0\0\0\0\0\0\0\x26\0\xc0\0") {
            return unsupported(REFUSED[0].1);
        } else if scid::is_index(head) || chessbase::is_index(head) {
            return unsupported(
                "it is the index of a database, which is read by its own name beside its other files, in a folder or an archive",
            );
        }
        // CCBridge's libraries end in .cbl too, and text is looked at whatever its name.
        let is_binary = || extension != "cbl" && !is_text(head);
        match Self::of_companion(extension) {
            Some(kind) if kind.parts[0] == extension && is_binary() => Some(Some(
                Fault::unreadable(format!("the .{} file of its database is missing", kind.index)),
            )),
            Some(_) if is_binary() || chessbase::is_table(head) => Some(None),
            _ => REFUSED_PARTS.contains(&extension).then_some(None),
        }
    }
}

fn is_among(extensions: &[&str], extension: &str) -> bool {
    extensions.iter().any(|known| known.eq_ignore_ascii_case(extension))
}

/// The files of one database, as far as they were found.
pub struct SetFiles {
    pub kind: &'static SetKind,
    /// The name that they share, without its folder.
    pub stem: String,
    pub index: SetFile,
    /// In the order of [`SetKind::parts`].
    pub parts: Vec<Option<SetFile>>,
    pub is_from_cbv: bool,
    /// What went wrong in getting them.
    pub flaws: Vec<Fault>,
}

impl SetFiles {
    pub fn open(mut self, encoding: Option<&'static Encoding>) -> Result<Arc<Database>, Fault> {
        let games = self.part(self.kind.parts[0], "no game can be read")?;
        let layout = (self.kind.open)(&mut self, encoding)?;
        let annotations = match self.kind.parts.contains(&"cba") {
            true => self.optional_part("cba", "the games have no annotations"),
            false => SetFile::default(),
        };
        let extension = self.part("cbj", "").unwrap_or_default();
        let (start, row_bytes) = layout.rows();
        if self.index.length.saturating_sub(start) % row_bytes as u64 != 0 {
            self.note_short_index();
        }
        let format = if self.is_from_cbv { &CBV } else { self.kind.format };
        let Self { index, flaws, .. } = self;
        Ok(Arc::new(Database { format, layout, index, games, annotations, extension, flaws }))
    }

    /// `loss` says what follows if it is missing.
    fn part(&self, extension: &str, loss: &str) -> Result<SetFile, Fault> {
        let place = self.kind.parts.iter().position(|&part| part == extension);
        let missing =
            || Fault::unreadable(format!("{} is missing, so {loss}", self.name(extension)));
        place.and_then(|place| self.parts[place].clone()).ok_or_else(missing)
    }

    fn optional_part(&mut self, extension: &str, loss: &str) -> SetFile {
        self.part(extension, loss).map_err(|fault| self.flaws.push(fault)).unwrap_or_default()
    }

    /// All of a file of names. `what` they name is unknown without it.
    pub(super) fn names(&mut self, extension: &str, what: &str) -> Result<Vec<u8>, Fault> {
        let file = self.optional_part(extension, &format!("the {what} are unknown"));
        if file.length > MAX_NAME_FILE_BYTES {
            return Err(Fault::over("256 MiB for a database's file of names"));
        }
        Ok(file.read(0, file.length as usize)?)
    }

    pub(super) fn lacks(&self, extension: &str) -> bool {
        self.part(extension, "").is_err()
    }

    pub(super) fn has_bytes_in(&self, extension: &str) -> bool {
        self.part(extension, "").is_ok_and(|file| file.length > 0)
    }

    pub(super) fn note_short_index(&mut self) {
        let cut = Fault::unreadable("the index is cut short, so its last games are lost");
        self.flaws.push(Fault { byte: Some(self.index.length), ..cut });
    }

    pub(super) fn note_damaged_names(&mut self, extension: &str, what: &str) {
        let message = format!("{} is damaged, so some {what} are unknown", self.name(extension));
        self.flaws.push(Fault::unreadable(message));
    }

    fn name(&self, extension: &str) -> String {
        format!("{}.{extension}", self.stem)
    }
}
