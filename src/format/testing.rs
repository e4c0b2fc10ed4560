//! Reads records for the formats' tests, the way that the program does.

pub use super::xiangqi::ccbridge::tests::library as ccbridge_library;
use super::{Clues, Overrides, Scanner};
use crate::game::Game;
use crate::record::{AnyRecord, Fault, Record, Step, Visit};

/// Every record of the input, or its fault. It also checks that the header pass, the full read
/// and a later read by location agree.
pub fn read_all(input: impl AsRef<[u8]>) -> Vec<Result<AnyRecord, Fault>> {
    let input = input.as_ref();
    crate::fuzz::mutation::keep_as_seed(input);
    let mut scanner =
        Scanner::open(input, Clues::default(), Overrides::default()).unwrap().expect("no format");
    let mut records = Vec::new();
    while let Some(raw) = scanner.next().unwrap() {
        let record = raw.read();
        if let Ok(record) = &record {
            let (header, location) =
                raw.with_header(|header, at| (header.clone().into_owned(), at)).unwrap();
            assert_eq!(&header, record.header());
            let again = location.read(|offset| Ok(&input[offset as usize..]), Overrides::default());
            assert_eq!(again.unwrap().header(), record.header());
        }
        records.push(record);
    }
    records
}

/// The input's only record.
pub fn read_one<G: Game>(input: impl AsRef<[u8]>) -> Record<G>
where
    Record<G>: TryFrom<AnyRecord>,
{
    let mut records = read_all(input);
    assert_eq!(records.len(), 1, "the number of records");
    records.remove(0).unwrap().try_into().ok().expect("a record of another game")
}

/// The id of the format that the input's first record is found to be in, if any.
pub fn format_of(input: impl AsRef<[u8]>) -> Option<&'static str> {
    let mut scanner =
        Scanner::open(input.as_ref(), Clues::default(), Overrides::default()).ok()??;
    scanner.next().ok()??.with_header(|_, location| location.format.id).ok()
}

/// The tree in the manner of PGN, with moves as coordinates: `e2e4 {comment} (d2d4) e7e5`.
/// A node with no move is `-`, an unread move is in quotes, and an ending is in angle brackets.
pub fn outline<G: Game>(record: &Record<G>) -> String {
    let tree = &record.tree;
    let (mut cursor, mut words) = (record.cursor(), Vec::new());
    for visit in tree.in_reading_order() {
        let Visit::Node(node) = visit else {
            words.push(if visit == Visit::Open { "(" } else { ")" }.to_owned());
            continue;
        };
        words.extend(match tree.step(node) {
            Step::Pause => tree.parent(node).map(|_| "-".to_owned()),
            Step::Move(mv) => {
                Some(cursor.position_before(tree, node).write_move(*mv, G::COORDINATES))
            }
            Step::Unread(text) => Some(format!("{text:?}")),
            Step::End(text) => Some(format!("<{text}>")),
        });
        words.extend(tree.comment(node).map(|comment| format!("{{{comment}}}")));
    }
    words.join(" ").replace("( ", "(").replace(" )", ")")
}
