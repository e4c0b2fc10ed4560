//! What is asked of a collection's moves: `--position`, `--unique`, `explore` and `players`.

use serde_json::json;

use crate::harness::{GO, Run, Sandbox};

const AFTER_E4: &str = "rnbqkbnr/pppppppp/8/8/4P3/8/PPPP1PPP/RNBQKBNR";

/// Ames's games, one of them twice.
pub fn club() -> Sandbox {
    let game = |&(white, black, date, moves): &(&str, &str, &str, &str)| {
        let result = moves.rsplit(' ').next().unwrap();
        format!(
            "[White \"{white}\"]\n[Black \"{black}\"]\n[Date \"{date}\"]\n[Result \"{result}\"]\n\n{moves}\n\n"
        )
    };
    let games = [
        ("Bell, Jo", "Ames, Ida", "2014.03.01", "1. e4 e5 2. Nf3 1-0"),
        ("Bell, Jo", "Ames, Ida", "2016.03.01", "1. e4 c5 2. Nf3 d6 3. d4 0-1"),
        ("Cole, Al", "Ames,I", "2017.03.01", "1. Nf3 c5 2. e4 d6 3. c3 1/2-1/2"),
        ("Cole, Al", "Ames, Ida", "2018.03.01", "1. e4 c5 2. c3 0-1"),
        ("Dunn, Bo", "Ames, Ida", "2019.03.01", "1. e4 e6 1-0"),
        ("Ames, Ida", "Dunn, Bo", "2020.03.01", "1. d4 d5 *"),
    ];
    let all = String::from_iter(games.iter().map(game));
    Sandbox::new(&[("club.pgn", &all), ("copy.pgn", &game(&games[1])), ("go.sgf", GO)])
}

#[test]
fn a_position_counts_its_turn_only_if_it_is_given() {
    let club = club();
    for (turn, count) in [("", "5\n"), (" b KQkq e3 0 1", "5\n"), (" w", "0\n")] {
        let position = format!("{AFTER_E4}{turn}");
        assert_eq!(
            Run::of(&mut club.command(&["list", "--count", "--position", &position])).stdout,
            count
        );
    }
    club.write("later.pgn", "[White \"New\"]\n\n1. e4 *");
    assert_eq!(club.run(&format!("list --count --position {AFTER_E4}")).stdout, "6\n");
    let wrong = club.run("list --position 8/8/9");
    assert_eq!(
        (wrong.code, &*wrong.stderr),
        (2, "kifu: --position: the board has 3 of its 8 ranks\n")
    );
}

#[test]
fn standard_input_can_be_searched_and_converted() {
    let club = club();
    let games = std::fs::read(club.path("club.pgn")).unwrap();
    let run = |arguments| Run::of(club.command(arguments).write_stdin(games.clone())).stdout;
    assert_eq!(run(&["list", "-", "--count", "--position", AFTER_E4]), "4\n");
    assert_eq!(run(&["convert", "-", "-q", "moves:5"]).matches("[White ").count(), 2);
}

#[test]
fn a_folded_row_names_its_copies() {
    let lines = club().run("list --unique --json -q date:2016").json();
    assert_eq!(lines.len(), 1);
    assert_eq!(lines[0]["copies"], json!([{"path": "copy.pgn", "index": 1}]));
}

#[test]
fn explore_counts_the_next_moves_of_the_selected_records() {
    let club = club();
    let lines =
        club.run(&format!("explore --json --unique -q date:2015.. --position {AFTER_E4}")).json();
    let sicilian = json!({
        "game": "chess", "move": "c7c5", "text": "c5", "side": "black", "games": 2,
        "wins": {"white": 0, "black": 2}, "draws": 0, "latest": "2018-03-01",
        "score": 1.0, "rating": null, "opening": {"code": "B20", "name": "Sicilian Defense"},
    });
    assert_eq!((lines.len(), &lines[0]), (2, &sicilian));
    insta::assert_snapshot!(
        club.run("explore").stdout + &club.run("explore --pattern #/#.../#.../#...").stdout
    );
}

#[test]
fn players_are_counted_by_person() {
    let club = club();
    let ames = json!({
        "name": "Ames, Ida", "game": "chess", "games": 6, "wins": 2, "draws": 1, "losses": 2, "win_rate": 0.4,
        "points": 2.5, "score": 0.5, "opposition": null, "performance": null,
    });
    assert_eq!(club.run("players --json --unique --min-games 3").json(), [ames]);
    insta::assert_snapshot!(club.run("players").stdout);
}

#[test]
fn the_table_of_players_goes_by_score_and_json_by_win_rate() {
    let game = |(white, black, result)| {
        format!(
            "[White \"{white}\"]\n[Black \"{black}\"]\n[BlackElo \"2000\"]\n[Result \"{result}\"]\n\n{result}\n\n"
        )
    };
    let games = [
        ("Ames", "Bell", "1-0"),
        ("Ames", "Cole", "1/2-1/2"),
        ("Ames", "Cole", "1/2-1/2"),
        ("Bell", "Cole", "1-0"),
        ("Dunn", "Bell", "*"),
    ];
    let club = Sandbox::new(&[("a.pgn", &games.map(game).concat())]);
    let names = |options: &str| {
        let lines = club.run(&format!("players --json{options}")).json();
        Vec::from_iter(lines.iter().map(|it| it["name"].as_str().unwrap().to_owned()))
    };
    assert_eq!(names(""), ["Bell", "Ames", "Cole"]);
    assert_eq!(names(" --min-games 3"), ["Ames", "Cole"]);
    let all = club.run("players --json --min-games 0").json();
    assert_eq!([&all[1]["opposition"], &all[1]["performance"]], [2000, 2125]);
    assert_eq!((&all[3]["points"], &all[3]["score"]), (&json!(0.0), &json!(null)));
    let table = club.run("players").stdout;
    let best = Vec::from_iter(table.lines().nth(1).unwrap().split_whitespace());
    assert_eq!(best.join(" "), "Ames chess 3 1 2 0 33.3% 2.0 66.7% 2000 2125");
}

#[test]
fn the_moves_are_indexed_once_and_a_damaged_cache_is_replaced() {
    let club = club();
    assert!(club.run("index").stdout.starts_with("Indexed"));
    assert!(club.run("index --moves").stdout.starts_with("Indexed"));
    assert!(club.run("index --moves").stdout.starts_with("Up to date"));
    let path = club.caches()[0].with_extension("moves");
    let sound = std::fs::read(&path).unwrap();
    std::fs::write(&path, [&[!sound[0]], &sound[1..]].concat()).unwrap();
    assert_eq!(club.run(&format!("list --count --position {AFTER_E4}")).stdout, "5\n");
    assert_eq!(std::fs::read(&path).unwrap(), sound);
}

#[test]
#[ignore = "needs ../shared/corpus"]
fn positions_in_real_games_are_counted_as_by_scid() {
    let sandbox = Sandbox::new(&[]);
    let games = concat!(env!("CARGO_MANIFEST_DIR"), "/../shared/corpus/bulk/chess.pgn.gz");
    for (position, count) in [
        ("rnbqkbnr/pppp1ppp/8/4p3/4P3/8/PPPP1PPP/RNBQKBNR w", "4249\n"),
        ("rnbqkb1r/pppp1ppp/4pn2/8/2PP4/8/PP2PPPP/RNBQKBNR w", "2607\n"),
        ("rnbqk2r/ppp1ppbp/5np1/3p4/2PP4/2N2N2/PP2PPPP/R1BQKB1R w", "213\n"),
        ("2r1r1k1/ppp1bppp/2n5/3q1b2/3P1B2/P1P2N2/4BPPP/R2QR1K1 w", "44\n"),
        ("rnb1k2r/ppppnpbp/8/6p1/2BPP2q/2N3p1/PPP4P/R1BQ1KNR w", "2\n"),
    ] {
        let mut list = sandbox.command(&["list", games, "--count", "--position", position]);
        assert_eq!(Run::of(&mut list).stdout, count, "{position}");
    }
}
