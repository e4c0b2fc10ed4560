//! Position and pattern search, against a plain replay of random games.

use std::sync::Arc;

use proptest::prelude::*;

use super::*;
use crate::game::chess::Chess;
use crate::game::go::{Go, Point, Size};
use crate::game::shogi::Shogi;
use crate::game::xiangqi::Xiangqi;
use crate::game::{Arrange, Game, Notation};
use crate::library::testing::{Folder, pgn, places, search};
use crate::library::{Index, Listing, Narrowing, Request};
use crate::source::UNWATCHED;

const GAMES: usize = 24;

fn reaching(index: &Arc<Index>, sought: &PositionQuery) -> Listing {
    let narrowings = vec![Narrowing::Reaching(sought.clone())];
    Listing::search(index.clone(), Request { narrowings, ..Request::default() })
}

/// Every position of some games, and a file of them. They open with few moves, so that they meet.
fn random_games<G: Game>(
    start: &G,
    seed: u64,
    write: fn(&[String]) -> String,
) -> (Vec<Vec<G>>, String) {
    let (mut random, mut games, mut file) =
        (fastrand::Rng::with_seed(seed), Vec::new(), String::new());
    for _ in 0..GAMES {
        let (mut line, mut texts) = (vec![start.clone()], Vec::new());
        for ply in 0..random.usize(1..70) {
            let mut position = line[ply].clone();
            let moves = position.legal_moves();
            let favourites = if ply < 5 { &[0, moves.len().saturating_sub(1)][..] } else { &[] };
            let choice = random.choice(favourites).copied().unwrap_or(random.usize(..=moves.len()));
            let Some(&mv) = moves.get(choice % moves.len().max(1)) else { break };
            texts.push(position.write_move(mv, G::COORDINATES));
            position.play(mv);
            line.push(position);
        }
        games.push(line);
        file += &write(&texts);
    }
    (games, file)
}

fn sgf(moves: &[String]) -> String {
    let nodes = moves.iter().zip("BW".chars().cycle()).map(|(mv, side)| format!(";{side}[{mv}]"));
    format!("(;GM[1]SZ[5]{})\n", String::from_iter(nodes))
}

type Grid = Vec<Vec<char>>;

fn grid(pieces: &str) -> Grid {
    pieces.split('/').map(|row| row.chars().collect()).collect()
}

fn orientations(grid: Grid) -> Vec<Grid> {
    let quarter_turn = |grid: &Grid| {
        Some((0..grid[0].len()).map(|x| grid.iter().rev().map(|row| row[x]).collect()).collect())
    };
    let turns = std::iter::successors(Some(grid), quarter_turn).take(4);
    turns.flat_map(|grid: Grid| [grid.iter().rev().cloned().collect(), grid]).collect()
}

/// The position's pieces in every orientation that is the same position.
fn images<G: Game>(position: &G) -> Vec<Grid> {
    match G::KIND {
        GameKind::Go => orientations(grid(&position.pieces())),
        _ => position.mirrored().iter().chain([position]).map(|it| grid(&it.pieces())).collect(),
    }
}

fn agrees_with_a_plain_replay<G: Cells>(
    start: G,
    seed: u64,
    name: &str,
    write: fn(&[String]) -> String,
) {
    let (games, file) = random_games(&start, seed, write);
    let index = Folder::with(&[(name, &file)]).index();
    assert_eq!(index.len(), GAMES);
    let grids = Vec::from_iter(
        games.iter().map(|line| Vec::from_iter(line.iter().map(|it| grid(&it.pieces())))),
    );
    for (number, position) in games.iter().flatten().enumerate().filter(|it| it.0 % 7 < 2) {
        let (counts_turn, images) = (number % 2 == 0, images(position));
        let first_ply = |row: usize| {
            let has_turn = |ply: usize| !counts_turn || games[row][ply].turn() == position.turn();
            (0..games[row].len()).find(|&ply| has_turn(ply) && images.contains(&grids[row][ply]))
        };
        let expected =
            Vec::from_iter((0..GAMES as u32).filter(|&row| first_ply(row as usize).is_some()));
        let listing = reaching(&index, &PositionQuery::position(position, counts_turn));
        assert_eq!(listing.ids(), expected, "{}", position.pieces());
    }
}

/// With a border, so that a pattern's edges are points like any other.
fn framed(pieces: &str) -> Grid {
    let edge = "#".repeat(pieces.find('/').unwrap() + 2);
    grid(&format!("{edge}/#{}#/{edge}", pieces.replace('/', "#/#")))
}

fn holds(board: &Grid, pattern: &Grid) -> bool {
    let fits = |left: usize, rows: &[Vec<char>]| {
        rows.iter().zip(pattern).all(|(row, wanted)| row[left..].starts_with(wanted))
    };
    board.windows(pattern.len()).any(|rows| (0..board.len()).any(|left| fits(left, rows)))
}

proptest! {
    #![proptest_config(ProptestConfig::with_cases(3))]

    #[test]
    fn chess_positions_are_all_found(seed: u64) {
        agrees_with_a_plain_replay(Chess::default(), seed, "a.pgn", |moves| {
            pgn("A", "B", "2020", &(moves.join(" ") + " *"))
        });
    }

    #[test]
    fn xiangqi_positions_are_all_found(seed: u64) {
        agrees_with_a_plain_replay(Xiangqi::default(), seed, "a.pgn", |moves| {
            format!("[Game \"Chinese Chess\"]\n[Format \"ICCS\"]\n\n1. {} *\n\n", moves.join(" "))
        });
    }

    #[test]
    fn shogi_positions_are_all_found(seed: u64) {
        agrees_with_a_plain_replay(Shogi::default(), seed, "a.usi", |moves| {
            format!("position startpos moves {}\n", moves.join(" "))
        });
    }

    #[test]
    fn go_positions_are_all_found(seed: u64) {
        agrees_with_a_plain_replay(Go::new(Size::square(5).unwrap()), seed, "a.sgf", sgf);
    }

    #[test]
    fn go_patterns_are_all_found(seed: u64) {
        let (games, file) = random_games(&Go::new(Size::square(5).unwrap()), seed, sgf);
        let (index, mut random) = (Folder::with(&[("a.sgf", &file)]).index(), fastrand::Rng::with_seed(seed));
        let boards = Vec::from_iter(games.iter().map(|line| Vec::from_iter(line.iter().map(|it| framed(&it.pieces())))));
        for position in games.iter().flatten().step_by(25) {
            let first = Point { x: random.u8(..5), y: random.u8(..5) };
            let corners = [first, Point { x: random.u8(first.x..5), y: random.u8(first.y..5) }];
            let sought = PositionQuery::area(position, corners);
            let text = sought.diagram(|_| None).join("/").replace(' ', "");
            assert_eq!(PositionQuery::read_pattern(&text).as_ref(), Ok(&sought));
            let swapped = text.replace('X', "o").replace('O', "X").replace('o', "O");
            let patterns = [orientations(grid(&text)), orientations(grid(&swapped))].concat();
            let has_it = |&row: &u32| {
                boards[row as usize].iter().any(|board| patterns.iter().any(|it| holds(board, it)))
            };
            let expected = Vec::from_iter((0..GAMES as u32).filter(has_it));
            assert_eq!(reaching(&index, &sought).ids(), expected, "{text}");
        }
    }
}

fn after<G: Game>(moves: &str) -> G {
    let mut position = G::default();
    moves.split_whitespace().for_each(|text| position.play(position.read_move(text).unwrap()));
    position
}

fn explored<G: Arrange>(index: &Arc<Index>, moves: &str) -> Vec<String> {
    let position = after::<G>(moves);
    let next_moves =
        NextMoves::of(&search(index, ""), PositionQuery::position(&position, true)).unwrap();
    let describe = |Branch::<G> { before, mv, figures: Figures { tally, .. } }| {
        format!("{} {} {:?}", before.write_move(mv, Notation::San), tally.games, tally.wins)
    };
    next_moves.branches(&position).into_iter().map(describe).collect()
}

#[test]
fn an_endgame_is_found_among_fuller_boards() {
    let from = |fen: &str, moves| format!("[FEN \"{fen} w - - 0 1\"]\n\n{moves} *\n\n");
    let games =
        from("4k3/8/8/8/8/8/3rP3/4K2n", "1. Kxd2 Ng3") + &from("4k3/8/8/8/8/8/3rP3/4K3", "1. Kxd2");
    let index = Folder::with(&[("a.pgn", &games)]).index();
    for (board, expected) in
        [("4k3/8/8/8/8/8/3KP3/8", "a.pgn#2"), ("4k3/8/8/8/8/6n1/3KP3/8", "a.pgn#1")]
    {
        assert_eq!(
            places(&reaching(&index, &PositionQuery::read_position(board).unwrap())),
            expected
        );
    }
}

#[test]
fn transpositions_meet_and_open_at_their_own_moves() {
    let games = [
        pgn("A", "B", "2001", "1. e4 e5 2. Nf3 Nf6 3. Bc4 Bc5 4. O-O 1-0"),
        pgn("C", "D", "2002", "1. Nf3 Nf6 2. e3 e6 3. e4 e5 4. Bc4 Bc5 5. O-O 0-1"),
        pgn("E", "F", "2003", "1. e4 e5 2. Bc4 Bc5 3. Nf3 Nf6 4. Nxe5 1-0"),
        pgn("G", "H", "2004", "1. e4 (1. d4) e5 2. Nf3 Nc6 (2... Nf6 3. Bc4 Bc5) *"),
    ];
    let folder = Folder::with(&[("a.pgn", &games.concat())]);
    let (index, line) = (folder.index(), "e4 e5 Nf3 Nf6 Bc4 Bc5");
    assert_eq!(explored::<Chess>(&index, line), ["O-O 2 [1, 1]", "Nxe5 1 [1, 0]"]);
    let sought = PositionQuery::position(&after::<Chess>(line), true);
    let plies = Vec::from_iter(reaching(&index, &sought).rows().map(|row| {
        let any = row.entry().read(index.overrides(), UNWATCHED).unwrap();
        let record = Record::<Chess>::try_from(any).unwrap();
        record.tree.ply(sought.find_in(&record, Lines::Main).unwrap())
    }));
    assert_eq!(plies, [6, 8, 6]);
}

#[test]
fn moves_are_turned_to_face_the_position_asked_about() {
    let games = "(;RE[B+R];B[pd];W[qf])(;RE[W+R];B[dp];W[fq])(;RE[B+R];B[pd];W[])(;B[qd])\
                 (;AB[pd]PL[W];W[dp])(;SZ[13];B[dd])";
    let index = Folder::with(&[("a.sgf", games)]).index();
    assert_eq!(explored::<Go>(&index, ""), ["Q16 3 [2, 1]", "R16 1 [0, 0]"]);
    assert_eq!(explored::<Go>(&index, "dd"), ["F17 2 [1, 1]", "Q4 1 [0, 0]", "pass 1 [1, 0]"]);
}

#[test]
fn a_pattern_counts_its_replies_with_the_colours_swapped_back() {
    let games = "(;RE[B+R];B[cc];W[jj];B[jk];W[db])(;RE[W+R];B[jj];W[qq];B[rp])(;B[dd])";
    let index = Folder::with(&[("a.sgf", games)]).index();
    let sought = PositionQuery::read_pattern("#####/#..../#..../#..X./#...?").unwrap();
    assert_eq!(places(&reaching(&index, &sought)), "a.sgf#1 a.sgf#2");
    let replies = NextMoves::of(&search(&index, ""), sought).unwrap().replies();
    let [Reply { point, label, side, figures: Figures { tally, .. } }] = replies[..] else {
        panic!("{}", replies.len())
    };
    assert!(["db", "bd"].contains(&&*point.to_sgf()));
    assert_eq!((label, side, tally.games, tally.wins), (Some('a'), Side::Second, 2, [2, 0]));
}

#[test]
fn a_wrong_pattern_or_position_says_why() {
    for (text, cause) in
        [("X./X", "row 2 has 1"), ("#X/.X", "whole of a side"), ("XQ", "'Q'"), ("##", "1 to 52")]
    {
        assert!(PositionQuery::read_pattern(text).unwrap_err().0.contains(cause), "{text}");
    }
    assert!(PositionQuery::read_position("8/8").unwrap_err().0.contains("8 ranks"));
}
