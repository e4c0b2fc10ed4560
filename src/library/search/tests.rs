//! Tests of what only the browser asks of a search: highlights and completions.

use proptest::proptest;

use super::*;
use crate::library::testing::{Folder, search};

fn index_of(games: &[(&str, &str)]) -> Arc<Index> {
    let records = games.iter().map(|(black, white)| format!("(;PB[{black}]PW[{white}];B[aa])"));
    Folder::with(&[("a.sgf", &String::from_iter(records))]).headers().into()
}

#[test]
fn what_matched_is_highlighted() {
    for (query, expected) in [
        ("reti -richard", "Richard [Réti]"),
        ("weiss", "[Weiß], Max"),
        ("crlsn", "[C]a[rls]e[n]"),
        ("weijie", "姜[伟杰] 九段"),
        ("player:呉清源", "[吴清源] 六段"),
        ("西尾明", "[西尾　明]五段"),
        ("はぶ", "[ﾊﾌﾞ]さん"),
        ("habu", "[羽生 善治]竜王"),
        ("parkminsu", "[박민수] 3단"),
        ("sergey", "[Сергей] Иванов"),
        ("fabiano caruana", "[Caruana],[F]"),
        ("black:\"ana srebrnic\"", "[Srebrnic], [Ana]"),
        ("player:=tal", "Talbot"),
        ("date:2015..", "[2019-05-28]"),
        ("date:..2015", "2019-05-28"),
    ] {
        let text = expected.replace(['[', ']'], "");
        let marks = search(&index_of(&[(&text, "")]), query).highlights(&text);
        let marked = Vec::from_iter(text.chars().zip(marks));
        let shown = marked.chunk_by(|a, b| a.1 == b.1).map(|run| {
            let text = String::from_iter(run.iter().map(|&(c, _)| c));
            if run[0].1 { format!("[{text}]") } else { text }
        });
        assert_eq!(String::from_iter(shown), expected, "{query}");
    }
}

#[test]
fn fields_values_and_players_are_completed() {
    let index = index_of(&[("Wim", "Wei Yi"), ("江维杰", "Wei Yi"), ("Wei Yi", "江维杰")]);
    for (kept, typed, choices) in [
        ("tal -", "Wi", &["winner:", "Wim"][..]),
        ("ｇａｍｅ：go|", "s", &["shogi"]),
        ("winner:", "", &["black", "white", "red", "sente", "gote", "draw"]),
        ("format:", "sg", &["sgf"]),
        ("lost:=", "", &["\"Wei Yi\"", "江维杰", "Wim"]),
        ("player:", "wei", &["\"Wei Yi\"", "江维杰"]),
        ("player:", "\"wei y", &["\"Wei Yi\""]),
        ("event:", "w", &[]),
    ] {
        let offered = completions(&index, &format!("{kept}{typed}"));
        assert_eq!(offered.choices, choices, "{kept}{typed}");
        assert_eq!(offered.start, kept.len());
    }
    let after_a_space = completions(&index, "game:go ");
    assert_eq!((after_a_space.start, after_a_space.choices[0].as_str()), (8, "player:"));
}

#[test]
fn a_completed_player_is_found() {
    for name in ["Jo \"Rook\" 2", "-a|b", "mod:1", "“Ko”", "西尾　明", "=x", "Tal,M"] {
        let index = index_of(&[(name, "")]);
        let choice = completions(&index, "player:").choices.remove(0);
        assert_eq!(search(&index, &format!("player:={choice}")).len(), 1, "{choice}");
    }
}

#[test]
fn rows_are_narrowed_and_sorted_across_blocks() {
    let names = Vec::from_iter((0..5000).map(|number| format!("n{}", 9999 - number)));
    let index = index_of(&Vec::from_iter(names.iter().map(|name| (name.as_str(), ""))));
    assert_eq!(*search(&index, "n5000").rows, [4999]);
    let request = Request {
        query: Query::parse("player:00 -n9"),
        sort: "first".parse().unwrap(),
        ..Request::default()
    };
    let is_wanted = |name: &str| name.contains("00") && !name.starts_with("n9");
    let wanted = (0..5000).rev().filter(|&row| is_wanted(&names[row as usize]));
    assert_eq!(*Listing::search(index, request).rows, Vec::from_iter(wanted));
}

proptest! {
    #[test]
    fn any_text_has_a_mark_for_each_character(
        query in "(player:|rank:|ks|sho|[-\"|= a9江ｶ])*",
        text in "[ a9ßİ江　ｶﾞしょっксий\u{301}\u{1100}\u{1161}]*",
    ) {
        let listing = search(&Arc::default(), &query);
        assert_eq!(listing.highlights(&text).len(), text.chars().count());
        assert!(query.is_char_boundary(completions(&listing.index, &query).start));
    }
}
