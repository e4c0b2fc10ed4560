//! Persons, and what rests on them: the leaderboard, a player's page, and duplicates.

use std::sync::Arc;

use super::*;
use crate::library::testing::{Folder, pgn, places, search};
use crate::library::{Index, Narrowing, Request};

/// The names shown, each with its number of games.
fn persons(names: &[&str]) -> Vec<String> {
    let games = names.iter().map(|name| format!("(;CA[UTF-8]PB[{name}];B[aa])"));
    let index = Folder::with(&[("a.sgf", &String::from_iter(games))]).headers().into();
    let standings = Standing::all_of(&search(&index, ""));
    standings.iter().map(|it| format!("{} {}", it.name, it.tally.games)).collect()
}

#[test]
fn spellings_of_one_person_count_together() {
    for names in [
        &["Caruana, Fabiano", "Caruana,F", "Caruana,F.", "GM Fabiano Caruana", "CARUANA FABIANO"][..],
        &["Nakamura, Hikaru", "Nakamura,Hi", "Nakamura,Hi", "Nakamura,H", "Nakamura, Hik."],
        &["Fedorov, Alexei", "Fedorov,Alex"],
        &["Réti, Richard", "Reti,Richard"],
        &["吴清源", "呉清源 九段", "Go Seigen", "Go Seigen (9p)"],
        &["西尾明", "西尾　明 七段", "西尾明竜王・名人"],
        &["許銀川", "廣東許銀川", "廣東許銀川", "广东 许银川"],
        &["林海峰", "林海峰 九段", "林海峰 九段"],
    ] {
        assert_eq!(persons(names), [format!("{} {}", names[0], names.len())]);
    }
}

#[test]
fn a_player_of_many_ranks_is_shown_without_one() {
    assert_eq!(persons(&["瀬越憲作 四段", "瀬越憲作 四段", "濑越宪作七段"]), ["瀬越憲作 3"]);
    assert_eq!(persons(&["瀬越憲作 四段"]), ["瀬越憲作 四段 1"]);
    let index = Folder::with(&[("a.sgf", "(;PB[Ida 1d];B[aa])(;PB[Ida 2d];B[bb])")]).index();
    let player = Facet { game: GameKind::Go, player: "Ida".into(), aspect: Aspect::All };
    assert_eq!(Profile::of(&search(&index, ""), &player, &[]).lines[0].tally.games, 2);
}

#[test]
fn names_that_may_be_two_people_stay_apart() {
    for names in [
        &["Polgar, Sofia", "Polgar, Susan", "Polgar,S"][..],
        &["Wang, Yue", "Wang,Yu"],
        &["Smith, Paula", "Smith,Paul"],
        &["Bell, Joseph", "Bell, Jo"],
        &["Ivanov, Alexei", "Ivanov, Alexander", "Ivanov,Al"],
        &["Lu Miao", "Miao Lu"],
        &["山西太郎", "河北太郎"],
        &["ann_1", "ann1", "ann"],
    ] {
        assert_eq!(persons(names).len(), names.len(), "{names:?}");
    }
    assert!(persons(&["Black", "NN", "先手"]).is_empty());
}

#[test]
fn the_rating_of_the_day_makes_no_new_player() {
    assert_eq!(persons(&["me(1019)", "me(1043)", "me (987)"]), ["me 3"]);
}

#[test]
fn a_name_field_counts_whole_words_and_every_spelling_of_their_bearer() {
    let names = [
        "Tal, Mikhail",
        "Ames, Vitaly",
        "Виталий",
        "Nakamura, Hikaru",
        "Nakamura,Hi",
        "Cho Chikun",
        "趙治勲",
        "P1",
        "P12",
        "So, Wesley",
        "Ames,So1",
    ];
    let games = names.map(|name| format!("(;CA[UTF-8]PB[{name}];B[aa])")).concat();
    let folder = Folder::with(&[("a.sgf", &games), ("b.csa", "N+Tal\nN-Ames\nPI\n+\n+7776FU\n")]);
    let index = folder.headers().into();
    for (query, count) in [
        ("player:tal", 2),
        ("player:ital", 2),
        ("-player:tal", 10),
        ("player:so", 1),
        ("player:p1", 1),
        ("player:hikaru", 2),
        ("player:\"Nakamura,Hi\"", 2),
        ("hikaru nakamura", 2),
        ("zhao zhixun", 2),
        ("player:zhaozhixun", 2),
        ("sente:tal", 1),
        ("gote:ames", 1),
        ("gote:tal", 0),
    ] {
        assert_eq!(search(&index, query).len(), count, "{query}");
    }
}

fn season() -> Folder {
    let games = [
        pgn("Ames, Ida", "Bell, Jo", "2019.01.02", "1. e4 c5 1-0"),
        pgn("Bell, Jo", "Ames,I", "2020.01.02", "1. d4 d5 1/2-1/2"),
        pgn("Ames, Ida", "Cole, Al", "2020.02.02", "1. e4 c5 2. c3 0-1"),
        "[ECO \"A10\"]\n".to_owned() + &pgn("Ida Ames", "Bell, Jo", "2020", "1. c4 *"),
    ];
    Folder::with(&[("a.pgn", &games.concat())])
}

#[test]
fn the_win_rate_is_over_finished_games() {
    let standings = Standing::all_of(&search(&season().index(), ""));
    let lines =
        Vec::from_iter(standings.iter().map(|it| (&*it.name, it.tally.games, it.win_rate())));
    assert_eq!(lines, [("Cole, Al", 1, 1.0), ("Ames, Ida", 4, 1.0 / 3.0), ("Bell, Jo", 3, 0.0)]);
}

/// Ames's tally after games as White, each with the opponent's rating and the result.
fn tally_against(games: &[(&str, &str)]) -> Tally {
    let game = |(rating, result): &(&str, &str)| {
        format!("[BlackElo \"{rating}\"]\n") + &pgn("Ames", "Bell", "2020", result)
    };
    let index = Folder::with(&[("a.pgn", &String::from_iter(games.iter().map(game)))]).headers();
    let standings = Standing::all_of(&search(&index.into(), ""));
    standings.iter().find(|it| it.name == "Ames").unwrap().tally
}

#[test]
fn a_performance_is_over_finished_games_against_rated_opponents() {
    let figures = |it: Tally| (it.points(), it.score(), it.opposition(), it.performance());
    let mixed = tally_against(&[("2000", "1-0"), ("2101", "1/2-1/2"), ("", "0-1"), ("900", "*")]);
    assert_eq!(figures(mixed), (1.5, Some(0.5), Some(2051), Some(2051 + 193)));
    let mut both = tally_against(&[("500", "0-1")]);
    assert_eq!(figures(both), (0.0, Some(0.0), Some(500), Some(500 - 800)));
    both.merge(tally_against(&[("700", "1-0"), ("600", "0-1")]));
    assert_eq!(both.performance(), Some(600 - 125));
    assert_eq!(figures(tally_against(&[("", "1-0")])), (1.0, Some(1.0), None, None));
    assert_eq!(figures(tally_against(&[("2000", "*")])), (0.0, None, None, None));
}

/// The opening lines of a page, each checked against the games that it lists.
fn openings(index: &Arc<Index>, game: GameKind, player: &str) -> Vec<(String, usize)> {
    let player = Facet { game, player: player.into(), aspect: Aspect::All };
    let lines = Profile::of(&search(index, ""), &player, &[]).lines.into_iter();
    let lines = lines.filter(|line| matches!(line.facet.aspect, Aspect::Opening(..)));
    let checked = |ProfileLine { facet, label, tally }| {
        assert_eq!(listed(index, facet), tally.games, "{label}");
        (label, tally.games)
    };
    lines.map(checked).collect()
}

fn listed(index: &Arc<Index>, facet: Facet) -> usize {
    let request = Request { narrowings: vec![Narrowing::Games(facet)], ..Request::default() };
    Listing::search(index.clone(), request).len()
}

#[test]
fn a_page_has_every_named_opening() {
    let game = |it| {
        format!("[ECO \"A00\"]\n[Opening \"Line {it}\"]\n") + &pgn("Ames", "Bell", "2020", "*")
    };
    let index = Folder::with(&[("a.pgn", &String::from_iter((0..510).map(game)))]).headers().into();
    let player = Facet { game: GameKind::Chess, player: "Ames".into(), aspect: Aspect::All };
    let profile = Profile::of(&search(&index, ""), &player, &[]);
    assert_eq!(profile.lines.iter().filter(|it| it.label.starts_with("A00 Line")).count(), 510);
    assert!(!profile.needs_moves);
}

#[test]
fn the_wordings_of_one_opening_share_a_line_under_the_commonest() {
    let tags = [
        ("D38", "Queen's Gambit Declined"),
        ("D38", "QGD: Ragozin"),
        ("D38", "QGD: Ragozin"),
        ("A00", "Amar Opening"),
        ("A00", "Anderssen's Opening"),
    ];
    let game = |(code, name)| {
        format!("[ECO \"{code}\"]\n[Opening \"{name}\"]\n") + &pgn("Ames", "Bell", "2020", "*")
    };
    let index = Folder::with(&[("a.pgn", &tags.map(game).concat())]).index();
    let lines = [("D38 QGD: Ragozin", 3), ("A00 Amar Opening", 1), ("A00 Anderssen's Opening", 1)];
    assert_eq!(openings(&index, GameKind::Chess, "Ames"), lines.map(|it| (it.0.to_owned(), it.1)));
}

#[test]
fn a_line_by_tags_alone_keeps_its_games_when_the_moves_arrive() {
    let folder = season();
    let player = Facet { game: GameKind::Chess, player: "Ames, Ida".into(), aspect: Aspect::All };
    let mut profile = Profile::of(&search(&folder.headers().into(), ""), &player, &[]);
    let line = profile.lines.pop().unwrap();
    assert_eq!((&*line.label, profile.needs_moves), ("A10", true));
    assert_eq!(listed(&folder.index(), line.facet), 1);
}

#[test]
fn a_shogi_player_is_counted_under_each_of_their_own_strategies() {
    let game =
        "先手：Ida\n後手：Jo\n戦型：四間飛車・美濃囲い vs 穴熊\n手数----指手--\n1 ７六歩(77)\n";
    let index = Folder::with(&[("a.kifu", game)]).index();
    let labels = |player| {
        Vec::from_iter(openings(&index, GameKind::Shogi, player).into_iter().map(|it| it.0))
    };
    assert_eq!(labels("Ida"), ["四間飛車", "美濃囲い"]);
    assert_eq!(labels("Jo"), ["穴熊"]);
}

#[test]
fn the_rarest_first_moves_share_a_line() {
    let points = ['c', 'd', 'e', 'f'].map(|row| ('c'..='k').map(move |it| format!("{it}{row}")));
    let game = |point| format!("(;PB[Ida]PW[Jo];B[ab];W[sr];B[{point}];W[qs])");
    let games = String::from_iter(points.into_iter().flatten().map(game));
    let lines = openings(&Folder::with(&[("a.sgf", &games)]).index(), GameKind::Go, "Ida");
    assert_eq!((lines.len(), lines.last()), (31, Some(&("other first moves".to_owned(), 6))));
}

#[test]
fn each_line_of_a_page_lists_the_games_that_it_counts() {
    let folder = season();
    let index = folder.index();
    let player = Facet { game: GameKind::Chess, player: "Ames, Ida".into(), aspect: Aspect::All };
    let lines = Profile::of(&search(&index, ""), &player, &[]).lines.into_iter().map(|line| {
        assert_eq!(listed(&index, line.facet), line.tally.games);
        format!("{} {} {:?}", line.label, line.tally.games, line.tally.wins)
    });
    assert_eq!(
        Vec::from_iter(lines).join("; "),
        "All games 4 [1, 1]; As White 3 [1, 1]; As Black 1 [0, 0]; Bell, Jo 3 [1, 0]; Cole, Al 1 [0, 1]; \
         2020 3 [0, 1]; 2019 1 [1, 0]; B20 Sicilian 1 [1, 0]; \
         B22 Sicilian: Alapin 1 [0, 1]; A10 English Opening 1 [0, 0]; D00 Queen's Pawn Game 1 [0, 0]"
    );
}

fn unique(files: &[(&str, &str)]) -> String {
    let request = Request { is_unique: true, ..Request::default() };
    places(&Listing::search(Folder::with(files).index(), request))
}

#[test]
fn the_same_moves_are_one_game_only_with_enough_else_in_common() {
    let shuffle = |plies: usize| "Nf3 Nf6 Ng1 Ng8 ".repeat(plies / 4) + "1/2-1/2";
    for (plies, [white, black, date], is_copy) in [
        (8, ["Ida Ames", "Bell,J", "2020"], true),
        (8, ["Ames, Ida", "Bell, Jo", "2020.05.07"], false),
        (8, ["Ames, Ida", "Cole, Al", "2020.05.06"], false),
        (32, ["Эймс", "Белл", "2020.05.06"], true),
        (32, ["Ames, Ida", "Белл", "????"], true),
        (32, ["Cole, Al", "Dunn, Bo", "2020"], false),
        (60, ["Эймс", "Белл", "2021"], true),
        (0, ["Ames, Ida", "Bell, Jo", "2020.05.06"], false),
    ] {
        let one = pgn("Ames, Ida", "Bell, Jo", "2020.05.06", &shuffle(plies));
        let other = pgn(white, black, date, &shuffle(plies));
        let expected = if is_copy { "a.pgn#1" } else { "a.pgn#1 b.pgn#1" };
        assert_eq!(
            unique(&[("a.pgn", &one), ("b.pgn", &other)]),
            expected,
            "{plies} {white} {date}"
        );
    }
}

#[test]
fn the_copy_with_comments_stands_for_those_in_other_formats_and_orientations() {
    let files = [
        ("a.sgf", "(;PB[Ida]PW[Jo];B[pd];W[dq])"),
        ("b.sgf", "(;PB[Ida]PW[Jo];B[dp];W[pc]C[Bold.])"),
        ("c.usi", "position startpos moves 7g7f 3c3d"),
        ("d.csa", "PI\n+\n+7776FU\n-3334FU\n"),
    ];
    assert_eq!(unique(&files), "b.sgf#1 c.usi#1");
}
