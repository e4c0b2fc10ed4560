//! Tygem's GIB.

use std::borrow::Cow;
use std::ops::Range;

use memchr::memmem;

use super::result::{GameResult, Margin};
use super::server::{self, Entries, filled_lines, item};
use super::tags::fill;
use crate::format::{Format, Reader, Text, TextReader};
use crate::game::go::{Go, Move, Placement};
use crate::game::{Game, GameKind, Side};
use crate::record::{AnyRecord, Builder, Fault, FaultKind, Field, Header, Step};

pub static GIB: Format = Format {
    id: "gib",
    name: "Tygem GIB",
    games: &[GameKind::Go],
    extensions: &["gib"],
    reader: Reader::Text(TextReader {
        detect: |sample| split(sample.as_bytes()).is_some_and(|at| server::is_subject(sample, at)),
        split: |window| split(window.bytes),
        header: Some(|text| header(&text.body, &fields(&text.body))),
        read,
    }),
    writer: None,
};

/// For each side: its name with its rank, its list of details, and the account and level there.
const PLAYERS: [[&str; 4]; 2] =
    [["GAMEBLACKNAME", "BUSERINFO", "BID", "BLV"], ["GAMEWHITENAME", "WUSERINFO", "WID", "WLV"]];

/// A record runs from `\HS` to `\GE` or, if it is cut short, to the next record.
fn split(bytes: &[u8]) -> Option<Range<usize>> {
    let opens = |at: usize| {
        let rest = bytes[at..].strip_prefix(br"\HS").map(<[u8]>::trim_ascii_start);
        rest.is_some_and(|rest| rest.starts_with(br"\[") || rest.starts_with(br"\HE"))
    };
    let mut marks = memchr::memchr_iter(b'\\', bytes);
    let start = marks.find(|&at| opens(at))?;
    let end = marks.find_map(|at| match &bytes[at..] {
        [_, b'G', b'E', ..] => Some(at + 3),
        _ => opens(at).then_some(at),
    });
    Some(start..end.unwrap_or(bytes.len()))
}

fn header_length(body: &str) -> usize {
    let find = |mark: &str| memmem::find(body.as_bytes(), mark.as_bytes());
    find(r"\HE").or_else(|| find(r"\GS")).unwrap_or(body.len())
}

/// A name cut in the middle of a character can swallow the backslash of `\]`.
fn fields(body: &str) -> Entries<'_> {
    let fields = body[..header_length(body)].split(r"\[").skip(1).filter_map(|field| {
        let field = field.rsplit_once(']').map_or(field, |(field, _)| field);
        let (name, value) = field.strip_suffix('\\').unwrap_or(field).split_once('=')?;
        Some((name.trim(), value.trim()))
    });
    Entries(fields.collect())
}

/// Newer files give the facts only in their lists, and older ones only in words.
fn header<'a>(body: &str, fields: &Entries<'a>) -> Result<Header<'a>, Fault> {
    let main = |key| item(fields.get("GAMEINFOMAIN")?, key);
    let sub = |key| item(fields.get("GAMEINFOSUB")?, key);
    let summary = |letter| {
        fields.get("GAMETAG")?.split(',').find_map(|item| item.trim().strip_prefix::<char>(letter))
    };
    let number = |key, name, letter| {
        let written = main(key).or_else(|| fields.get(name)).or_else(|| summary(letter))?;
        written.parse::<i16>().ok().map(f64::from)
    };
    let mut header = server::header(main("LINE"), handicap(body))?;
    let reverse_komi = number("DUM", "GAMEDUM", 'D').unwrap_or(0.0);
    header.komi = number("GONGJE", "GAMEGONGJE", 'G').map(|tenths| tenths / 10.0 - reverse_komi);
    Side::BOTH.into_iter().for_each(|side| fill_player(&mut header, fields, side));
    let date = sub("GDATE").or_else(|| fields.get("GAMEDATE")).map(Cow::from);
    let code = main("GRLT").or_else(|| summary('W'));
    let coded = code.and_then(|code| coded_result(code, number("ZIPSU", "GAMEZIPSU", 'Z')));
    let facts = [
        (Field::Event, fields.get("GAMENAME").or_else(|| sub("GNAME")).map(Cow::from)),
        (Field::Place, fields.get("GAMEPLACE").or_else(|| sub("GPLC")).map(Cow::from)),
        (Field::Date, date.or_else(|| Some(summary('C')?.replace(':', "-").into()))),
        (Field::Result, result(fields.get("GAMERESULT"), coded)),
    ];
    fill(&mut header, facts);
    Ok(header)
}

/// The fourth word of `INI 0 1 3 &4`.
fn handicap(body: &str) -> Option<&str> {
    let lines = filled_lines(&body[header_length(body)..]).map(|(_, line)| line);
    let line =
        lines.take_while(|line| !line.starts_with("STO")).find(|line| line.starts_with("INI"));
    line?.split_whitespace().nth(3)
}

fn fill_player<'a>(header: &mut Header<'a>, fields: &Entries<'a>, side: Side) {
    let [name, details, account, level] = PLAYERS[side];
    let detail = |key| item(fields.get(details)?, key);
    let written = fields.get(name).or_else(|| detail(account)).unwrap_or_default();
    let ranked = written.strip_suffix([')', '）']).and_then(|text| text.rsplit_once(['(', '（']));
    let (name, rank) = ranked.unwrap_or((written, ""));
    header.fill(Field::Player(side), name);
    header.fill(Field::Rank(side), rank);
    if rank.is_empty() {
        header.fill(Field::Rank(side), detail(level).and_then(rank_of).unwrap_or_default());
    }
}

fn rank_of(level: &str) -> Option<String> {
    match level.parse::<u8>().ok()? {
        level @ ..=17 => Some(format!("{}K", 18 - level)),
        level @ 18..=26 => Some(format!("{}D", level - 17)),
        _ => None,
    }
}

fn coded_result(code: &str, tenths: Option<f64>) -> Option<GameResult> {
    let points = tenths.filter(|&tenths| tenths > 0.0).map(|tenths| Margin::Points(tenths / 10.0));
    let margin = match code {
        "0" | "1" => points.unwrap_or(Margin::Unknown),
        "3" | "4" => Margin::Resignation,
        "5" | "6" => Margin::Forfeit,
        "7" | "8" => Margin::Time,
        _ => return None,
    };
    let side = if matches!(code, "0" | "3" | "5" | "7") { Side::First } else { Side::Second };
    Some(GameResult::Win(side, margin))
}

/// The words, unless the code says something else.
fn result(words: Option<&str>, coded: Option<GameResult>) -> Option<Cow<'_, str>> {
    match coded {
        Some(coded) if words.and_then(GameResult::parse) != Some(coded) => {
            Some(coded.to_string().into())
        }
        _ => words.map(Cow::from),
    }
}

fn read(text: &Text) -> Result<AnyRecord, Fault> {
    let (body, fields) = (&*text.body, fields(&text.body));
    let header = header(body, &fields)?;
    let mut builder = server::builder(&header, text.rules, Placement::Tygem);
    let start = header_length(body);
    for (offset, line) in filled_lines(&body[start..]) {
        builder.offset = start + offset;
        add_line(&mut builder, line)?;
    }
    if !body.ends_with(r"\GE") {
        builder.warn(FaultKind::Syntax, r"the record is cut short: its closing \GE is missing");
    }
    Ok(builder.finish(header, fields.tags()).into())
}

/// Lines of other kinds are the server's bookkeeping.
fn add_line(builder: &mut Builder<Go>, line: &str) -> Result<(), Fault> {
    let position = builder.position();
    let mv = match line.split_whitespace().next() {
        Some("STO") => stone(position, line),
        Some("SKI") => Some(Move { side: position.turn(), point: None }),
        _ => return Ok(()),
    };
    match mv {
        Some(mv) => builder.add(Step::Move(mv)).map(drop),
        None => server::add_unread(builder, line),
    }
}

/// Reads `STO 0 serial colour x y`.
fn stone(position: &Go, line: &str) -> Option<Move> {
    let mut words = line.split_whitespace().skip(3);
    let side = server::side(words.next()?)?;
    let (x, y) = (words.next()?.parse().ok()?, words.next()?.parse().ok()?);
    Some(server::move_at(position.size(), side, x, y)).filter(|mv| mv.point.is_some())
}

#[cfg(test)]
mod tests {
    use encoding_rs::EUC_KR;

    use super::*;
    use crate::format::testing::{format_of, outline, read_all, read_one};
    use crate::game::Outcome;
    use crate::record::Record;

    fn gib(fields: &[&str], lines: &str) -> String {
        let fields = String::from_iter(fields.iter().map(|field| format!("\\[{field}\\]\r\n")));
        format!("\\HS\r\n{fields}\\HE\r\n\\GS\r\n2 1 0\r\n{lines}\r\n\\GE")
    }

    #[test]
    fn a_korean_handicap_game_has_its_third_stone_in_the_upper_left() {
        let fields = [
            "GAMETIME=제한시간 10분\r\n초읽기 3번",
            "GAMERESULT=백 불계승",
            "GAMEBLACKNAME=바둑(왕) (2급)",
            "GAMEINFOMAIN=GRLT:4,DUM:5,GONGJE:0,LINE:9",
            "GAMETAG=S0,C2021:02:03:09:05",
        ];
        let text = gib(&fields, "INI 0 1 3 &4\nSTO 0 2 2 6 6\nSKI 0 3\nREM 0 4 -1 -1 0 1");
        let record: Record<Go> = read_one(EUC_KR.encode(&text).0);
        let header = &record.header;
        assert_eq!((outline(&record).as_str(), record.warnings.len()), ("gg pass", 0));
        assert_eq!(record.start.pieces().split('/').nth(2), Some("..X...X.."));
        assert_eq!(header.get(Field::Player(Side::First)), Some("바둑(왕)"));
        assert_eq!(header.get(Field::Rank(Side::First)), Some("2급"));
        assert_eq!(header.get(Field::Result), Some("백 불계승"));
        assert_eq!(header.date().unwrap().to_string(), "2021-02-03");
        assert_eq!((header.komi, header.handicap), (Some(-5.0), 3));
        assert_eq!(record.tags.first("GAMETIME"), Some("제한시간 10분\n초읽기 3번"));
    }

    #[test]
    fn newer_files_have_only_lists() {
        let fields = [
            "GAMEINFOMAIN=GRLT:0,ZIPSU:35,GONGJE:65",
            "GAMEINFOSUB=GNAMEF:0,GNAME:rank game,GDATE:2024- 1- 8-16-38-32",
            "WUSERINFO=WID:ann,WLV:18",
            "BUSERINFO=BID:bob,BLV:17",
        ];
        let header = read_one::<Go>(gib(&fields, "")).header;
        let shown = [Field::Player(Side::Second), Field::Event, Field::Result];
        assert_eq!(shown.map(|field| header.get(field).unwrap()), ["ann", "rank game", "B+3.5"]);
        assert_eq!(Side::BOTH.map(|side| header.get(Field::Rank(side)).unwrap()), ["1K", "1D"]);
        assert_eq!((header.komi, header.winner), (Some(6.5), Some(Outcome::Win(Side::First))));
    }

    #[test]
    fn the_code_of_the_result_beats_its_words() {
        let text = gib(&["GAMERESULT=black wins", "GAMEINFOMAIN=GRLT:8"], "");
        assert_eq!(read_one::<Go>(text).header.get(Field::Result), Some("W+T"));
    }

    #[test]
    fn damage_costs_one_move_and_joined_files_stay_apart() {
        let whole = gib(&["GAMENAME=x"], "STO 0 2 1 3 3\nSTO 0 3 2 40 3\nSTO 0 4 1 4 4");
        let cut = whole.strip_suffix(r"\GE").unwrap();
        let records = read_all(format!("From: me\n\n{whole}{cut}{whole}\n\0"));
        let records = records.into_iter().map(|any| Record::<Go>::try_from(any.unwrap()).unwrap());
        let found = Vec::from_iter(records.map(|record| (outline(&record), record.warnings.len())));
        assert_eq!(found, [1, 2, 1].map(|n| (r#"dd "W[STO 0 3 2 40 3]" ee"#.to_owned(), n)));
    }

    #[test]
    fn a_quoted_record_is_none() {
        let record = gib(&["GAMENAME=x"], "STO 0 2 1 3 3");
        assert_eq!(format_of(format!("Example:\n```\n{record}\n```")), None);
        assert_eq!(format_of(format!("{}{record}", "Some prose.\n".repeat(200))), None);
    }
}
