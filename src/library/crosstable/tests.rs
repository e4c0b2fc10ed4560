use super::*;
use crate::library::testing::{Folder, search};

/// Each line is `event date round white black moves result`.
fn folder(games: &str) -> Folder {
    let record = |line: &str| {
        let words = Vec::from_iter(line.trim().splitn(6, ' '));
        let tags = ["Event", "Date", "Round", "White", "Black"].iter().zip(&words);
        let tags = String::from_iter(tags.map(|(tag, value)| format!("[{tag} \"{value}\"]\n")));
        format!("{tags}[Result \"{}\"]\n\n{}\n\n", line.rsplit(' ').next().unwrap(), words[5])
    };
    Folder::with(&[("a.pgn", &String::from_iter(games.lines().map(record)))])
}

fn tables(games: &str) -> Vec<Crosstable> {
    Crosstable::all_of(&search(&folder(games).index(), "")).collect()
}

/// Rank, name, points and tiebreak.
fn standings(table: &Crosstable) -> Vec<String> {
    let line = |it: &Entrant| format!("{} {} {} {}", it.rank, it.name, it.points(), it.tiebreak());
    table.entrants.iter().map(line).collect()
}

fn cells(table: &Crosstable, place: usize) -> Vec<(usize, String)> {
    let cells = Grid::of(table).cells(table, place, false);
    cells.into_iter().map(|cell| (cell.at.0, cell.text)).collect()
}

#[test]
fn a_round_robin_breaks_ties_by_sonneborn_berger() {
    let tables = tables(
        "Cup 2020 1 Ann Dee 1/2-1/2
         Cup 2020 1 Bob Cyd 1-0
         Cup 2020 2 Bob Ann 1-0
         Cup 2020 2 Cyd Dee 1/2-1/2
         Cup 2020 3 Ann Cyd 1-0
         Cup 2020 3 Dee Bob 1-0",
    );
    assert!(tables[0].is_round_robin);
    assert_eq!(standings(&tables[0]), ["1 Dee 2 3", "2 Bob 2 2", "3 Ann 1.5 1.5", "4 Cyd 0.5 1"]);
    assert_eq!(cells(&tables[0], 2), [(0, "½".into()), (1, "0".into()), (3, "1".into())]);
}

#[test]
fn other_events_use_buchholz_and_level_players_share_a_rank() {
    let tables = tables(
        "Open 2020 10 Ann Cyd 1-0
         Open 2020 10 Bob Dee 1-0
         Open 2020 9 Bob Ann 0-1
         Open 2020 9 Cyd Dee 1-0",
    );
    assert_eq!(standings(&tables[0]), ["1 Ann 2 2", "2 Bob 1 2", "2 Cyd 1 2", "4 Dee 0 2"]);
    assert_eq!(cells(&tables[0], 0), [(0, "+2b".into()), (1, "+3w".into())]);
}

#[test]
fn an_unfinished_game_counts_for_nothing_and_one_against_nobody_for_its_points() {
    let table = &tables(
        "Open 2020 1 Ann Bob 1-0
         Open 2020 2 Cyd Ann 1. e4 *
         Open 2020 3 Ann ? 1-0
         Open 2020 3 ? ? 1-0",
    )[0];
    assert_eq!(standings(table), ["1 Ann 2 0", "2 Bob 0 2", "3 Cyd 0 0"]);
    assert_eq!(Vec::from_iter(table.entrants.iter().map(Entrant::games)), [2, 1, 0]);
    assert_eq!(cells(table, 0), [(0, "+2w".into()), (1, "*3b".into()), (2, "+?w".into())]);
}

#[test]
fn a_long_break_starts_another_edition() {
    let tables = tables(
        "Cup 2021.01.01 1 Ann Bob 1-0
         Cup 2021.08.29 2 Ann Bob 1-0
         Cup 2022.04.27 1 Ann Bob 1-0
         Cup 2021 3 Ann Bob 1-0
         Cup 2019 1 Ann Bob 1-0
         Cup ? 1 Ann Bob 1-0
         Open 2021.01.01 1 Ann Bob 1-0
         Open ? 2 Ann Bob 1-0
         ? 2021.01.01 1 Ann Bob 1-0",
    );
    let sizes = Vec::from_iter(tables.iter().map(|it| (&*it.event, it.games)));
    assert_eq!(sizes, [("Cup", 1), ("Cup", 3), ("Cup", 1), ("Cup", 1), ("Open", 2)]);
    for table in &tables {
        let edition = Edition::of(table.row(&table.entrants[0].meetings[0])).unwrap();
        assert_eq!(Crosstable::of(&table.index, &edition).unwrap().dates, table.dates);
    }
}

#[test]
fn a_copy_counts_once_and_a_rematch_again() {
    let needs_moves = |games| Crosstable::need_moves(&search(&folder(games).headers().into(), ""));
    let games = "Cup 2020 1 Ann Bob 1. e4 1-0
                 Cup 2020 1 Ann Bob 1. e4 {Best.} 1-0
                 Cup 2020 1 Ann Bob 1. d4 1-0
                 Cup 2020 2 Ann Bob 1. e4 1-0";
    assert_eq!(standings(&tables(games)[0]), ["1 Ann 3 0", "2 Bob 0 0"]);
    assert!(needs_moves(games));
    assert!(!needs_moves("Cup 2020 1 Ann Bob 1. e4 1-0\nCup 2020 2 Ann Bob 1. e4 1-0"));
}

#[test]
fn rounds_that_would_leave_mostly_gaps_get_no_columns() {
    let name = |n: u8| format!("Guest{}{}", char::from(b'a' + n / 26), char::from(b'a' + n % 26));
    let games = (0..60).map(|n| format!("Simul 2020 {n} Ann {} 1-0\n", name(n)));
    let table = &tables(&String::from_iter(games))[0];
    assert_eq!(cells(table, 60), [(0, " -1b".into())]);
}
