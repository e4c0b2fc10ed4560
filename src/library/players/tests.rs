//! Persons, and what rests on them: the leaderboard, a player's page, and duplicates.

use super::*;
use crate::library::testing::{Folder, pgn, places, search};
use crate::library::{Narrowing, Request};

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

#[test]
fn each_line_of_a_page_lists_the_games_that_it_counts() {
    let folder = season();
    let index = folder.index();
    let player = Facet { game: GameKind::Chess, player: "Ames, Ida".into(), aspect: Aspect::All };
    let lines = Profile::of(&search(&index, ""), &player, &[]).lines.into_iter().map(|line| {
        let request =
            Request { narrowings: vec![Narrowing::Games(line.facet)], ..Request::default() };
        assert_eq!(Listing::search(index.clone(), request).len(), line.tally.games);
        format!("{} {} {:?}", line.label, line.tally.games, line.tally.wins)
    });
    assert_eq!(
        Vec::from_iter(lines).join("; "),
        "All games 4 [1, 1]; As White 3 [1, 1]; As Black 1 [0, 0]; Bell, Jo 3 [1, 0]; Cole, Al 1 [0, 1]; \
         2020 3 [0, 1]; 2019 1 [1, 0]; e4 c5 2 [1, 1]; A10 1 [0, 0]; d4 d5 1 [0, 0]"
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
