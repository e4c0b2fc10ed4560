//! Material, patterns of pieces, moves from the start, and variations.

use std::sync::Arc;

use super::*;
use crate::game::{Arrange, Game, Notation, chess::Chess, shogi::Shogi};
use crate::library::testing::{Folder, places, search};
use crate::library::{Index, Listing, Narrowing, Query, Request};
use crate::source::UNWATCHED;

fn from(fen: &str, moves: &str) -> String {
    format!("[FEN \"{fen}\"]\n\n{moves} *\n\n")
}

fn narrowed(index: &Arc<Index>, narrowing: Narrowing, lines: Lines) -> Listing {
    Listing::search(
        index.clone(),
        Request { narrowings: vec![narrowing], lines, ..Request::default() },
    )
}

fn with_pattern(index: &Arc<Index>, text: &str) -> String {
    let pattern = PositionQuery::read_pattern(text).unwrap();
    places(&narrowed(index, Narrowing::Reaching(pattern), Lines::Main))
}

/// The ply at which each listed game of chess opens.
fn plies(listing: &Listing) -> Vec<usize> {
    Vec::from_iter(listing.rows().map(|row| {
        let any = row.entry().read(listing.index.overrides(), UNWATCHED).unwrap();
        let record = Record::<Chess>::try_from(any).unwrap();
        record.tree.ply(listing.request.first_hit(&record).unwrap())
    }))
}

fn described<G: Arrange>(branches: Vec<Branch<G>>, notation: Notation) -> Vec<String> {
    let describe = |it: Branch<G>| {
        format!("{} {}", it.before.write_move(it.mv, notation), it.figures.tally.games)
    };
    let mut all = Vec::from_iter(branches.into_iter().map(describe));
    all.sort();
    all
}

#[test]
fn material_is_exact_but_for_stars_and_may_be_either_sides() {
    let games = [
        from("r3k3/8/8/8/8/8/3nP3/R3K3 w - - 0 1", "1. Kxd2 Kd7"),
        from("r3k3/4p3/8/8/8/8/8/R3K3 w - - 0 1", "1. Rxa8+"),
        from("r3k3/4pp2/8/8/8/8/4P3/R3K3 w - - 0 1", "1. e4"),
        from("4k2r/P7/8/8/8/8/8/4K3 w - - 0 1", "1. Kd2 Kd7 2. a8=R"),
    ];
    let folder = Folder::with(&[("a.pgn", &games.concat()), ("b.sgf", "(;B[aa])")]);
    let index = folder.index();
    for (query, expected) in [
        ("material:KRP/KR", "a.pgn#1 a.pgn#2"),
        ("material:krvkrp", "a.pgn#1 a.pgn#2"),
        ("material:RP/R", "a.pgn#1 a.pgn#2"),
        ("material:KRP*/KRP*", "a.pgn#1 a.pgn#2 a.pgn#3 a.pgn#4"),
        ("material:KRPP*/KRPP*", "a.pgn#3"),
        ("material:KR/KR", "a.pgn#4"),
        ("material:KR/KP|KRPP/KRP", "a.pgn#2 a.pgn#3 a.pgn#4"),
        ("-material:KRP*/KRP*", "b.sgf#1"),
    ] {
        assert_eq!(places(&search(&index, query)), expected, "{query}");
    }
    assert_eq!(plies(&search(&index, "material:KRP*/KRP*")), [1, 0, 0, 3]);
    for wrong in ["KRP", "KZ/K", "*K/K", "KQ/KC", "K+K/K", "/"] {
        assert!(Query::parse(&format!("material:{wrong}")).error().is_some(), "{wrong}");
    }
}

#[test]
fn a_piece_that_was_taken_may_come_back_by_promotion_or_in_a_variation() {
    let games = [
        from("4k2r/P7/8/8/8/8/8/4K2Q b - - 0 1", "1... Rxh1+ 2. Kd2 Kd7 3. Kd3 Kd6 4. a8=Q"),
        from("4k2r/8/8/8/8/8/4n3/4K2Q b - - 0 1", "1... Rxh1+ (1... Kd7 2. Kxe2)"),
    ];
    let folder = Folder::with(&[("a.pgn", &games.concat())]);
    let (index, sought) = (folder.index(), Narrowing::Material(Material::read("KQ/KR").unwrap()));
    assert_eq!(places(&narrowed(&index, sought.clone(), Lines::Main)), "a.pgn#1");
    assert_eq!(places(&narrowed(&index, sought, Lines::All)), "a.pgn#1 a.pgn#2");
}

#[test]
fn material_is_what_stands_on_the_board_in_each_games_letters() {
    let files = [
        ("a.usi", "position sfen 4k4/9/9/4P4/9/9/9/9/4K4 b G 1 moves 5d5c+ 5a4a G*4b"),
        ("b.pgn", &*from("3k5/9/9/9/9/9/9/4C4/4A4/4K4 w - - 0 1", "")),
    ];
    let index = Folder::with(&files).index();
    for (query, expected) in [
        ("material:KP/K", "a.usi#1"),
        ("material:K/KG+P", "a.usi#1"),
        ("material:KGP/K", ""),
        ("material:KCA/K", "b.pgn#1"),
    ] {
        assert_eq!(places(&search(&index, query)), expected, "{query}");
    }
}

#[test]
fn a_pattern_of_pieces_keeps_its_colours_and_only_xiangqi_mirrors_it() {
    let files = [
        ("a.pgn", "1. d4 d5 2. Nf3 *\n\n1. e4 d5 2. Bb5+ *\n\n1. d3 e5 *"),
        ("b.pgn", "[Game \"Chinese Chess\"]\n\n1. 马二进三 *"),
        ("c.usi", "position startpos moves 7g7f 3c3d 8h2b+"),
    ];
    let index = Folder::with(&files).index();
    let board = |lines: [usize; 2], row: usize, text: &str| {
        let mut rows = vec!["?".repeat(lines[0]); lines[1]];
        rows[row] = text.to_owned();
        rows.join("/")
    };
    for (pattern, expected) in [
        (board([8, 8], 4, "???P????"), "a.pgn#1"),
        (board([8, 8], 4, "3[Pp]4"), "a.pgn#1"),
        (board([8, 8], 3, "????p???"), "a.pgn#3"),
        (board([8, 8], 3, "?[^B]?p????"), "a.pgn#1 a.pgn#2"),
        (board([8, 8], 3, "?[^B]?p????") + " b", "a.pgn#1"),
        (board([8, 8], 3, "?[NB]??????"), "a.pgn#2"),
        (board([9, 10], 7, "??N??????"), "b.pgn#1"),
        (board([9, 10], 7, "??????H??"), "b.pgn#1"),
        (board([9, 9], 1, "???????+B?"), "c.usi#1"),
        (board([9, 9], 1, "?+B???????"), ""),
    ] {
        assert_eq!(with_pattern(&index, &pattern), expected, "{pattern}");
    }
    for (pattern, cause) in [
        (board([8, 8], 2, "P???"), "row 3 has 4 squares"),
        (board([8, 8], 0, "[Pp?"), "not closed"),
        (board([8, 8], 0, "[]???????"), "no piece"),
        (board([8, 8], 0, "C7"), "C, which is no piece of chess"),
        ("8/8".to_owned(), "8 rows"),
    ] {
        let fault = PositionQuery::read_pattern(&pattern).unwrap_err().0;
        assert!(fault.contains(cause), "{fault}");
    }
}

#[test]
fn a_pawn_structure_is_found_and_explored_whatever_the_pieces_do() {
    let games = "1. e4 Nf6 2. e5 d5 3. exd6 *\n\n1. e4 Nc6 2. e5 d5 3. exd6 *\n\n\
                 1. Nf3 d5 2. e4 Nf6 3. e5 Ne4 *\n\n1. e4 h6 2. e5 d5 *";
    let folder = Folder::with(&[("a.pgn", games)]);
    let index = folder.index();
    let position = positions_along(Chess::default(), "e4 Nf6 e5 d5").unwrap().remove(4);
    let structure = PositionQuery::pawn_structure(&position).unwrap();
    assert_eq!(
        plies(&narrowed(&index, Narrowing::Reaching(structure.clone()), Lines::Main)),
        [4, 4, 5]
    );
    let next_moves = NextMoves::of(&search(&index, ""), structure).unwrap();
    assert_eq!(
        described(next_moves.branches_of_pattern::<Chess>(), Notation::San),
        ["Ne4 1", "exd6 2"]
    );
}

#[test]
fn moves_from_the_start_are_read_in_any_game_and_notation() {
    let files = [
        ("a.pgn", "1. e4 c5 2. Nf3 *"),
        ("b.pgn", "[Game \"Chinese Chess\"]\n\n1. 炮八平五 马2进3 *"),
        ("c.usi", "position startpos moves 7g7f 3c3d 8h2b+ 3a2b"),
        ("d.sgf", "(;B[pd];W[dp])(;SZ[9];B[ef];W[ce])"),
    ];
    let index = Folder::with(&files).index();
    for (moves, expected) in [
        ("e4 c5", "a.pgn#1 d.sgf#2"),
        ("1.Nf3 1...c5 2. e2e4", "a.pgn#1"),
        ("1. 炮二平五 马８进７", "b.pgn#1"),
        ("C2.5, H8+7", "b.pgn#1"),
        ("▲７六歩△３四歩▲２二角成△同　銀", "c.usi#1"),
        ("1 7g7f 2 3c3d", "c.usi#1"),
        ("D4 Q16", "d.sgf#1"),
    ] {
        let sought = Narrowing::ReachingAny(PositionQuery::after(moves).unwrap());
        assert_eq!(places(&narrowed(&index, sought, Lines::Main)), expected, "{moves}");
    }
    for (moves, cause) in [("Nf3 Nf6 Nf6", "Nf6, ply 3 of chess"), ("zzz", "zzz is no first move")]
    {
        let fault = PositionQuery::after(moves).unwrap_err().0;
        assert!(fault.contains(cause), "{fault}");
    }
}

#[test]
fn variations_are_searched_and_explored_only_when_asked_for() {
    let repertoire =
        "1. e4 (1. d4 d5 (1... Nf6 2. c4) (1... d5 2. Nf3) 2. c4) e5 (1... d5 2. exd5) *";
    let folder = Folder::with(&[("a.pgn", &format!("{repertoire}\n\n1. d4 Nf6 *"))]);
    let index = folder.index();
    let after = |moves| positions_along(Chess::default(), moves).unwrap().pop().unwrap();
    let sought = |moves| PositionQuery::position(&after(moves), true);
    let found = |moves, lines| narrowed(&index, Narrowing::Reaching(sought(moves)), lines);
    assert_eq!(places(&found("d4 Nf6", Lines::Main)), "a.pgn#2");
    assert_eq!(plies(&found("d4 Nf6", Lines::All)), [2, 2]);
    assert_eq!(places(&found("d4 e5", Lines::All)), "");
    let all =
        |query| Request { query: Query::parse(query), lines: Lines::All, ..Request::default() };
    let explored = |moves| {
        let next_moves =
            NextMoves::of(&Listing::search(index.clone(), all("")), sought(moves)).unwrap();
        (
            next_moves.total.games,
            described(next_moves.branches(&after(moves)), Notation::San).join(", "),
        )
    };
    assert_eq!(explored(""), (2, "d4 2, e4 1".to_owned()));
    assert_eq!(explored("d4"), (2, "Nf6 2, d5 1".to_owned()));
    assert_eq!(explored("d4 d5"), (1, "Nf3 1, c4 1".to_owned()));
    assert_eq!(explored("e4 e5"), (1, String::new()));
    let a_pawn_up = "material:KQRRBBNNPPPPPPPP/KQRRBBNNPPPPPPP";
    assert_eq!(places(&search(&index, a_pawn_up)), "");
    assert_eq!(plies(&Listing::search(index.clone(), all(a_pawn_up))), [3]);
}

#[test]
fn a_capture_in_shogi_is_one_move_of_a_pattern_whatever_is_in_hand() {
    let game = |hand| format!("position sfen 4k4/9/4p4/4P4/9/9/9/9/4K4 b {hand} 1 moves 5d5c+\n");
    let index = Folder::with(&[("a.usi", &game("-")), ("b.usi", &game("2P"))]).index();
    let start = Shogi::read_position("4k4/9/4p4/4P4/9/9/9/9/4K4").unwrap().0;
    let next_moves = NextMoves::of(&search(&index, ""), PositionQuery::squares(&start, &[(4, 3)]));
    let branches = next_moves.unwrap().branches_of_pattern::<Shogi>();
    assert_eq!(described(branches, Shogi::COORDINATES), ["5d5c+ 2"]);
}
