//! Movesky's `.mxq`: a run of strings, each after a byte that gives its length.

use std::iter::from_fn;

use super::coded::{Bytes, CodedMove, Draft, ROOT, Texts, coded_move};
use crate::format::limits::check_parts;
use crate::format::{BinaryReader, Format, Reader};
use crate::game::GameKind;
use crate::game::xiangqi::Square;
use crate::record::{AnyRecord, Fault};
use crate::text::encoding::Encoding;

pub static MXQ: Format = Format {
    id: "mxq",
    name: "Movesky MXQ",
    games: &[GameKind::Xiangqi],
    extensions: &["mxq"],
    reader: Reader::Binary(BinaryReader { detect, library: None, read }),
    writer: None,
};

const MAX_HEAD_STRINGS: usize = 32;
/// What stands between the players' names, and the result that it means.
const VERDICTS: [(&str, &str); 5] =
    [("-胜-", "1-0"), ("-勝-", "1-0"), ("-负-", "0-1"), ("-負-", "0-1"), ("-和-", "1/2-1/2")];

fn string<'a>(bytes: &mut Bytes<'a>) -> Result<Bytes<'a>, Fault> {
    let length = bytes.u8("the moves")?;
    bytes.take(length.into(), "the moves")
}

/// The strings before `Moves`.
fn head<'a>(bytes: &mut Bytes<'a>) -> Option<Vec<Bytes<'a>>> {
    let mut head = Vec::new();
    for text in from_fn(|| string(bytes).ok()).take(MAX_HEAD_STRINGS) {
        if text.rest() == b"Moves" {
            return Some(head);
        }
        head.push(text);
    }
    None
}

fn detect(bytes: &[u8]) -> bool {
    // Every file is asked, and one of text lacks even the byte that gives the length of `Moves`.
    if memchr::memchr(5, bytes).is_none() {
        return false;
    }
    let mut bytes = Bytes::new(bytes);
    let starts_moves = |text: Bytes| text.rest() == b"Ends" || read_move(text.rest()).is_ok();
    head(&mut bytes).is_some() && string(&mut bytes).is_ok_and(starts_moves)
}

fn read(bytes: &[u8], chosen: Option<&'static Encoding>) -> Result<AnyRecord, Fault> {
    let mut bytes = Bytes::new(bytes);
    let head = head(&mut bytes).ok_or_else(|| Fault::unreadable("the list of moves is missing"))?;
    let (mut draft, mut texts) = (Draft::default(), Texts::default());
    for (index, &text) in head.iter().enumerate() {
        let later = if index + 1 == head.len() { "Termination" } else { "ClocksAndRatings" };
        texts.tag(["Site", "Date", "Pairing"].get(index).unwrap_or(&later), text);
    }
    let read = read_moves(&mut bytes, &mut draft);
    if read.is_ok() {
        check_parts(bytes.rest().len(), comments(bytes), "comments")?;
        comments(bytes).for_each(|text| texts.comment(ROOT, text));
    }
    draft.warn_if_cut(read);
    texts.decode_into(&mut draft, chosen);
    split_pairing(&mut draft);
    draft.finish()
}

fn comments(mut bytes: Bytes<'_>) -> impl Iterator<Item = Bytes<'_>> {
    from_fn(move || string(&mut bytes).ok()).take_while(|text| text.rest() != b"CommentsEnd")
}

fn read_moves(bytes: &mut Bytes, draft: &mut Draft) -> Result<(), Fault> {
    loop {
        let text = string(bytes)?;
        if text.rest() == b"Ends" {
            return Ok(());
        }
        draft.add(draft.last(), read_move(text.rest()), text.offset());
    }
}

/// Reads `7C-4C`.
fn read_move(text: &[u8]) -> CodedMove {
    let square = |x: u8, y: u8| Square::new(x.wrapping_sub(b'0'), y.wrapping_sub(b'A'));
    let squares = match *text {
        [x, y, b'-', to_x, to_y] => [square(x, y), square(to_x, to_y)],
        _ => [None; 2],
    };
    coded_move(squares, text.escape_ascii())
}

/// Makes tags of `red(rank)-负-black(rank)`.
fn split_pairing(draft: &mut Draft) {
    let pairing = draft.tags.first("Pairing").unwrap_or_default().to_owned();
    let split = |&(verdict, result)| Some((pairing.split_once::<&str>(verdict)?, result));
    let Some(((red, black), result)) = VERDICTS.iter().find_map(split) else { return };
    draft.tags.retain(|name| name != "Pairing");
    for (player, name_tag, rank_tag) in [(red, "Red", "RedTitle"), (black, "Black", "BlackTitle")] {
        let ranked = player.strip_suffix(')').and_then(|player| player.rsplit_once('('));
        let (name, rank) = ranked.unwrap_or((player, ""));
        draft.tag(name_tag, name);
        draft.tag(rank_tag, rank);
    }
    draft.tag("Result", result);
}

#[cfg(test)]
mod tests {
    use encoding_rs::{BIG5, GBK};

    use super::*;
    use crate::format::testing::{format_of, outline, read_one};
    use crate::game::xiangqi::Xiangqi;
    use crate::game::{Outcome, Side};
    use crate::record::Field;

    fn file(strings: &str, encoding: &'static Encoding) -> Vec<u8> {
        let strings = strings.split(' ').map(|text| encoding.encode(text).0);
        strings.flat_map(|text| [&[text.len() as u8], &*text].concat()).collect()
    }

    #[test]
    fn the_pairing_gives_players_and_winner() {
        for (head, encoding) in [
            ("大厅 2016年1月2日 a-b(5r)-负-高手(3r) 60 红方超时", GBK),
            ("大廳 2016年1月2日 a-b(5r)-負-高手(3r) 60 紅方超時", BIG5),
        ] {
            let bytes = file(&format!("{head} Moves 7C-4C 7J-6H Ends CommentsEnd"), encoding);
            let record = read_one::<Xiangqi>(bytes);
            assert_eq!((&*outline(&record), record.warnings.len()), ("h2e2 h9g7", 0));
            let fields = [
                Field::Player(Side::First),
                Field::Player(Side::Second),
                Field::Rank(Side::Second),
            ];
            assert_eq!(
                fields.map(|field| record.header.get(field).unwrap()),
                ["a-b", "高手", "3r"]
            );
            assert_eq!(record.header.winner, Some(Outcome::Win(Side::Second)));
        }
    }

    #[test]
    fn a_cut_keeps_the_moves_before_it() {
        let bytes = file("a b c Moves 7C-4C 7J-6H", GBK);
        let record = read_one::<Xiangqi>(&bytes[..bytes.len() - 1]);
        assert_eq!((&*outline(&record), record.warnings.len()), ("h2e2", 1));
    }

    #[test]
    fn no_damage_causes_a_panic() {
        crate::fuzz::mutation::damage(file("a b c(1)-和-d Moves 7C-4C Ends e CommentsEnd", GBK));
    }

    #[test]
    fn the_words_alone_are_not_enough() {
        assert_eq!(format_of(file("Name Moves Starts Ends", GBK)), None);
    }
}
