//! The `.ccm` files of two game servers, 17pk and China Game Center.

use jiff::Timestamp;
use jiff::civil::Date;
use jiff::tz::Offset;

use super::coded::{Bytes, PlyTable};
use crate::format::{BinaryReader, Format, Reader};
use crate::game::GameKind;
use crate::record::{AnyRecord, Fault};
use crate::text::encoding::Encoding;

pub static CCM: Format = Format {
    id: "ccm",
    name: "CCM",
    games: &[GameKind::Xiangqi],
    extensions: &["ccm"],
    reader: Reader::Binary(BinaryReader { detect, library: None, read }),
    writer: None,
};

/// The time and the number of plies follow it.
const SIGNATURE: &[u8] = &[1, 0, 0x12, 0];
const CHINA: Offset = Offset::constant(8);

const WITH_HEADER: PlyTable = PlyTable {
    count_at: Some(8),
    start: 12,
    row_bytes: 9,
    coordinates: |row| row.get(3..)?.first_chunk().copied(),
};

const BARE: PlyTable = PlyTable {
    count_at: None,
    start: 0,
    row_bytes: 7,
    coordinates: |row| {
        let &[from_x, to_x, from_row, to_row] = row.get(3..)?.first_chunk()?;
        Some([from_x, from_row, to_x, to_row])
    },
};

fn detect(bytes: &[u8]) -> bool {
    bytes.starts_with(SIGNATURE) && WITH_HEADER.fits(bytes)
        || bytes.starts_with(&[1]) && BARE.fits(bytes)
}

fn read(bytes: &[u8], _: Option<&'static Encoding>) -> Result<AnyRecord, Fault> {
    if !bytes.starts_with(SIGNATURE) {
        return BARE.read(bytes).finish();
    }
    let seconds = Bytes::new(bytes).after(SIGNATURE.len()).u32("the header")?;
    let mut draft = WITH_HEADER.read(bytes);
    if let Some(date) = date_in_china(seconds).filter(|_| seconds > 0) {
        draft.tag("Date", &date.to_string());
    }
    draft.finish()
}

fn date_in_china(unix_seconds: usize) -> Option<Date> {
    let time = Timestamp::from_second(unix_seconds.try_into().ok()?).ok()?;
    Some(CHINA.to_datetime(time).date())
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::format::testing::{format_of, outline, read_one};
    use crate::game::xiangqi::Xiangqi;

    const PLIES: [[u8; 4]; 5] =
        [[7, 7, 4, 7], [7, 0, 6, 2], [7, 9, 6, 7], [8, 0, 7, 0], [8, 9, 7, 9]];
    const MOVES: &str = "h2e2 h9g7 h0g2 i9h9 i0h0";

    fn with_header(count: u32) -> Vec<u8> {
        let plies = PLIES.map(|ply| [&[0, 1, 6], &ply[..], &[0, 0]].concat()).concat();
        [SIGNATURE, &1_456_700_000_u32.to_le_bytes(), &count.to_le_bytes(), &plies].concat()
    }

    #[test]
    fn a_header_gives_the_date() {
        let record = read_one::<Xiangqi>(with_header(5));
        assert_eq!((&*outline(&record), record.warnings.len()), (MOVES, 0));
        assert_eq!(record.tags.first("Date"), Some("2016-02-29"));
    }

    #[test]
    fn a_count_that_is_too_high_keeps_the_moves() {
        let record = read_one::<Xiangqi>(with_header(u32::MAX));
        assert_eq!((&*outline(&record), record.warnings[0].byte), (MOVES, Some(57)));
    }

    #[test]
    fn bare_plies_are_turned_if_black_saved_them() {
        let turned =
            PLIES.map(|[x, row, to_x, to_row]| [1, 0, 0, 8 - x, 8 - to_x, 9 - row, 9 - to_row]);
        assert_eq!(outline(&read_one::<Xiangqi>(turned.concat())), MOVES);
    }

    #[test]
    fn no_damage_causes_a_panic() {
        crate::fuzz::mutation::damage(with_header(5));
    }

    #[test]
    fn other_data_is_not_claimed() {
        for data in [&[1][..], &[1; 70], &[1, 0, 0, 7, 4, 7, 7], &[SIGNATURE, &[0; 96]].concat()] {
            assert_eq!(format_of(data), None);
        }
    }
}
