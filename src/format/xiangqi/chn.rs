//! The `.chn` files of the game server Ourgame, in its two layouts.

use super::coded::{Bytes, PlyTable, Texts};
use crate::format::{BinaryReader, Format, Reader};
use crate::game::GameKind;
use crate::record::{AnyRecord, Fault};
use crate::text::encoding::Encoding;

pub static CHN: Format = Format {
    id: "chn",
    name: "Ourgame CHN",
    games: &[GameKind::Xiangqi],
    extensions: &["chn"],
    reader: Reader::Binary(BinaryReader { detect, library: None, read }),
    writer: None,
};

const NAMES: [(&str, usize); 2] = [("Red", 120), ("Black", 160)];
const NAME_BYTES: usize = 40;

const NEWER: PlyTable = PlyTable {
    count_at: Some(364),
    start: 522,
    row_bytes: 36,
    coordinates: |row| row.first_chunk().map(|[from, to]| [from % 16, from / 16, to % 16, to / 16]),
};

const OLDER: PlyTable = PlyTable {
    count_at: None,
    start: 188,
    row_bytes: 32,
    coordinates: |row| {
        let words: &[[u8; 2]; 4] = row.get(4..)?.as_chunks().0.first_chunk()?;
        Some(words.map(|word| u16::from_le_bytes(word).try_into().unwrap_or(u8::MAX)))
    },
};

fn detect(bytes: &[u8]) -> bool {
    bytes.starts_with(b"GL") && (NEWER.fits(bytes) || OLDER.fits(bytes))
}

fn read(bytes: &[u8], chosen: Option<&'static Encoding>) -> Result<AnyRecord, Fault> {
    if OLDER.fits(bytes) {
        return OLDER.read(bytes).finish();
    }
    let (mut draft, mut texts) = (NEWER.read(bytes), Texts::default());
    for (name, offset) in NAMES {
        texts.tag(name, Bytes::new(bytes).after(offset).take(NAME_BYTES, "a name")?.before_nul(1));
    }
    texts.decode_into(&mut draft, chosen);
    draft.finish()
}

#[cfg(test)]
mod tests {
    use encoding_rs::GBK;

    use crate::format::testing::{format_of, outline, read_one};
    use crate::game::xiangqi::Xiangqi;

    fn file(length: usize, parts: &[(usize, &[u8])]) -> Vec<u8> {
        let mut bytes = b"GL".to_vec();
        bytes.resize(length, 0);
        parts.iter().for_each(|&(at, part)| bytes[at..][..part.len()].copy_from_slice(part));
        bytes
    }

    #[test]
    fn the_newer_layout_has_names() {
        let name = GBK.encode("江南棋王\0x").0;
        let parts = [(120, &*name), (364, &[2]), (522, &[0x77, 0x74]), (558, &[0x07, 0x26])];
        let record = read_one::<Xiangqi>(file(560, &parts));
        assert_eq!((&*outline(&record), record.warnings.len()), ("h2e2 h9g7", 0));
        assert_eq!(record.tags.first("Red"), Some("江南棋王"));
    }

    #[test]
    fn the_older_layout_has_wide_coordinates() {
        let bytes = file(252, &[(192, &[7, 0, 7, 0, 4, 0, 7]), (224, &[7, 0, 0, 0, 6, 0, 2])]);
        assert_eq!(outline(&read_one::<Xiangqi>(bytes)), "h2e2 h9g7");
    }

    #[test]
    fn no_damage_causes_a_panic() {
        let parts = [(364, &[2][..]), (522, &[0x77, 0x74]), (558, &[0x07, 0x26])];
        crate::fuzz::mutation::damage(file(560, &parts));
    }

    #[test]
    fn the_signature_alone_is_not_enough() {
        assert_eq!(format_of(file(2000, &[])), None);
        assert_eq!(format_of("GLOSSARY\n".repeat(200)), None);
    }
}
