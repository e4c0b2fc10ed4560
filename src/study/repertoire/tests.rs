//! Small repertoires of each game: drilled, held against games, and added to.

use std::fs;
use std::sync::Arc;
use std::time::{Duration, SystemTime};

use super::*;
use crate::export::OwnStorage;
use crate::format::testing::{outline, read_all, read_one};
use crate::game::{Refereed, chess::Chess, go::Go, shogi::Shogi, xiangqi::Xiangqi};
use crate::home::{Home, Progress};
use crate::record::{AnyRecord, with_record};

const CARO: &str = "1. e4 (1. d4 d5 2. c4 e6) 1... c6 2. d4 (2. Nc3 d5) 2... d5 *";

fn repertoire<G: Cells>(chapters: &[&str]) -> Arc<Repertoire<G>>
where
    Record<G>: TryFrom<AnyRecord>,
{
    let mut repertoire = Repertoire::default();
    chapters.iter().for_each(|text| repertoire.add(&read_one(text)));
    repertoire.into()
}

fn day(days: u64) -> SystemTime {
    SystemTime::UNIX_EPOCH + Duration::from_secs(days * 24 * 60 * 60)
}

fn drill<G: Cells + Refereed>(chapters: &[&str], owner: Side) -> Drill<G>
where
    Record<G>: TryFrom<AnyRecord>,
{
    Drill::new(repertoire(chapters), owner, &Progress::at(None), day(0))
}

fn play<G: Cells + Refereed>(drill: &mut Drill<G>, text: &str) -> Verdict {
    drill.reply();
    drill.play(drill.history().position().read_move(text).unwrap()).unwrap()
}

/// The lines that are played to the end by someone who knows every move.
fn lines<G: Cells + Refereed>(drill: &mut Drill<G>) -> Vec<String> {
    let mut lines = Vec::new();
    while !drill.is_line_over() {
        while let Some(mv) = drill.next_move() {
            _ = drill.reply().is_some() || drill.play(mv).is_ok();
        }
        let (history, name) =
            (drill.history(), |(at, &mv): (G, _)| at.write_move(mv, G::NOTATIONS[0]));
        lines.push(Vec::from_iter(history.positions().zip(history.moves()).map(name)).join(" "));
        drill.next_line();
    }
    lines
}

#[test]
fn the_opponent_takes_every_branch_in_turn_in_each_game() {
    let chess = lines(&mut drill::<Chess>(&[CARO], Side::Second));
    assert_eq!(chess, ["e4 c6 d4 d5", "e4 c6 Nc3 d5", "d4 d5 c4 e6"]);
    let go = "(;SZ[9];B[ee](;W[cc];B[cd])(;W[ec];B[dc]))";
    assert_eq!(lines(&mut drill::<Go>(&[go], Side::First)), ["E5 C7 C6", "E5 E7 D7"]);
    let xiangqi = "[Game \"Chinese Chess\"]\n\n1. h2e2 (1. c3c4 g6g5) h9g7 *";
    assert_eq!(lines(&mut drill::<Xiangqi>(&[xiangqi], Side::Second)).len(), 2);
    let shogi =
        ["position startpos moves 7g7f 3c3d 2g2f", "position startpos moves 7g7f 8c8d 7i6h"];
    assert_eq!(lines(&mut drill::<Shogi>(&shogi, Side::First)).len(), 2);
}

#[test]
fn any_move_that_is_given_is_right_and_each_is_asked_for() {
    let chapters = ["1. e4 c6 (1... f6? 2. d4 g5) 2. d4 d5 *", "1. e4 e5 *"];
    let mut drill = drill::<Chess>(&chapters, Side::Second);
    assert_eq!(
        (drill.left(), play(&mut drill, "e5"), drill.is_line_over()),
        (2, Verdict::Right, true)
    );
    drill.next_line();
    let verdicts = ["e5", "f6", "c6", "d5"].map(|mv| play(&mut drill, mv));
    assert_eq!(verdicts, [Verdict::Another, Verdict::Wrong, Verdict::Right, Verdict::Right]);
    // The missed position is asked once more.
    drill.next_line();
    assert_eq!((lines(&mut drill), drill.left()), (vec!["e4 c6".to_owned()], 0));
}

#[test]
fn transpositions_repetitions_and_turned_boards_are_asked_once() {
    let transposing = "1. d4 (1. c4 e6 2. d4 Nf6) e6 2. c4 d5 3. Nf3 Nf6 4. Ng1 Ng8 5. Nf3 *";
    let mut chess = drill::<Chess>(&[transposing], Side::Second);
    assert_eq!(lines(&mut chess), ["d4 e6 c4 d5 Nf3 Nf6 Ng1 Ng8", "c4 e6"]);
    let mut go = drill::<Go>(&["(;B[qd];W[dp];B[pq])"], Side::First);
    assert_eq!(["C4", "D17"].map(|mv| play(&mut go, mv)), [Verdict::Right; 2]);
    assert!(go.is_line_over() && go.left() == 0);
}

#[test]
fn each_position_has_its_own_schedule_and_keeps_it_through_an_edit() {
    let folder = tempfile::tempdir().unwrap();
    let mut progress = Home::at(folder.path(), folder.path()).progress();
    let mut first = drill::<Chess>(&[CARO], Side::Second);
    assert_eq!(["c6", "e5", "d5"].map(|mv| play(&mut first, mv))[1], Verdict::Wrong);
    lines(&mut first);
    first.next_line();
    lines(&mut first);
    for (position, result) in first.results {
        progress.change(position, |tries| tries.note_recall(result, day(0))).unwrap();
    }
    let edited = "[Event \"b\"]\n\n1. d4 (1. e4 c6 2. Nc3 (2. d4 d5) (2. c4 d5) d5) d5 2. c4 e6 *";
    let (edited, soon) = (repertoire::<Chess>(&[edited]), day(0) + Duration::from_secs(601));
    let standing = |progress: &_, now| Standing::of(&edited.questions(Side::Second), progress, now);
    let Standing { positions, new, due, .. } = standing(&progress, soon);
    assert_eq!((positions, new, due), (6, 1, 1));
    let mut second = Drill::new(edited.clone(), Side::Second, &progress, soon);
    assert_eq!(lines(&mut second), ["e4 c6 d4 d5", "e4 c6 c4 d5"]);
    assert_eq!(standing(&progress, day(1)).due, 5);
    let known = edited.questions(Side::Second)[0].1;
    let waits = [1, 4, 5].map(|today| {
        progress
            .change(known, |tries| tries.note_recall(crate::study::Try::Solved, day(today)))
            .unwrap();
        progress.of(known).unwrap().wait(day(today)).as_secs() / (24 * 60 * 60)
    });
    assert_eq!(waits, [3, 7, 6]);
}

#[test]
fn a_game_leaves_after_the_last_position_that_it_shares() {
    let caro = repertoire::<Chess>(&[CARO, "1. e4 c6 2. d4 f6? 3. Nc3 g5 *"]);
    let left = |moves: &str| {
        let game = read_one::<Chess>(format!("[Event \"a\"]\n{moves} *"));
        match caro.departure(&game, Some(Side::Second)) {
            Departure::Left(node, side) => format!("{} {side:?}", game.tree.ply(node)),
            Departure::Outran(node) => format!("{} outran", game.tree.ply(node)),
            other => format!("{other:?}").chars().take(6).collect(),
        }
    };
    assert_eq!(left("\n1. e4 c6 2. d3 d5"), "3 First");
    assert_eq!(left("\n1. e4 e5 2. d4"), "2 Second");
    assert_eq!(left("\n1. c4 e6 2. d4 d5 3. Nc3"), "5 outran");
    assert_eq!(left("\n1. e4 c6 2. d4 f6 3. Nc3 g5"), "4 Second");
    assert_eq!(left("\n1. e4 c6"), "Stayed");
    assert_eq!(left("[FEN \"k7/8/8/8/8/8/8/K7 w\"]\n\n1. Kb1"), "Unrela");
    let (go, game) =
        (repertoire::<Go>(&["(;B[qd];W[dp];B[pq])"]), read_one::<Go>("(;B[cp];W[pd];B[jj])"));
    assert_eq!(go.departure(&game, None), Departure::Left(game.node_after(3), Side::First));
    let given = go.moves_in(&game.position_at(game.node_after(2)), None);
    assert_eq!(given.into_iter().map(Go::point).collect::<Vec<_>>(), [Some((3, 2))]);
}

#[test]
fn a_line_joins_the_chapter_that_has_most_of_it() {
    fn add<G: Cells + crate::record::Recorded + crate::format::Tagged>(
        path: &std::path::Path,
        moves: &str,
    ) -> usize {
        let mut position = G::default();
        let moves = moves
            .split(' ')
            .map(|text| position.read_move(text).inspect(|&mv| position.play(mv)).unwrap());
        let storage =
            OwnStorage(Home::at(&path.with_file_name("home"), &path.with_file_name("home")));
        add_line(path, (G::default(), moves.collect()), Some(Side::Second), &storage).unwrap()
    }
    let folder = tempfile::tempdir().unwrap();
    let [pgn, sgf, kif] = ["a.pgn", "a.sgf", "a.kif"].map(|name| folder.path().join(name));
    let game = "[White \"A\"]\n[Black \"B\"]\n[Result \"1-0\"]\n\n1. d4   d5 2. c4 e6 1-0\n\n";
    fs::write(
        &pgn,
        format!("{game}[Event \"e4\"]\n\n1. e4 c6 *\n\n[Event \"d4\"]\n\n1. d4 {{Solid.}} d5 *\n"),
    )
    .unwrap();
    assert_eq!(["d4 d5 c4 e6", "e4 c6", "e4 e5"].map(|line| add::<Chess>(&pgn, line)), [2, 0, 1]);
    let text = fs::read_to_string(&pgn).unwrap();
    assert!(
        text.starts_with(game)
            && text.contains("c6 (1... e5)")
            && text.contains("{Solid.} 1... d5 2. c4 e6"),
        "{text}"
    );
    assert_eq!(["R16 D4", "C4 Q16 D17"].map(|line| add::<Go>(&sgf, line)), [2, 1]);
    assert_eq!(outline(&read_one::<Go>(fs::read(&sgf).unwrap())), "qd dp pq");
    assert_eq!(["7g7f 3c3d", "7g7f 3c3d 2g2f"].map(|line| add::<Shogi>(&kif, line)), [2, 1]);
    let (go, shogi) =
        (read_one::<Go>(fs::read(sgf).unwrap()), read_one::<Shogi>(fs::read(kif).unwrap()));
    assert_eq!([go.orientation(), shogi.orientation()], [Some(Side::Second); 2]);
    assert!(go.is_repertoire() && shogi.is_repertoire() && shogi.tree.main_moves().count() == 3);
}

#[test]
fn a_tree_is_a_repertoire_unless_it_is_a_game_or_a_problem() {
    let (game, mate) =
        ("[White \"A\"]\n[Black \"B\"]\n[Result \"1-0\"]\n", "[FEN \"k7/8/1K6/8/8/8/8/7R w\"]\n");
    for (text, is_one) in [
        ("[Event \"a\"]\n\n1. e4 (1. d4) e5 *".to_owned(), true),
        ("[Orientation \"Black\"]\n\n1. e4 e5 *".to_owned(), true),
        ("[Event \"a\"]\n\n1. e4 e5 *".to_owned(), false),
        (format!("{game}\n1. e4 (1. d4) e5 1-0"), false),
        (format!("{mate}[Orientation \"white\"]\n\n1. Rh8# (1. Rh7) *"), false),
        (format!("{mate}[Orientation \"white\"]\n\n1. Rh7 (1. Rh6) Kb8 *"), true),
        (format!("{game}[Orientation \"white\"]\n\n1. e4 (1. d4) e5 1-0"), false),
        ("[Event \"a\"]\n\n1. e4 {[%eval 0]} f6? {[%eval 1]} (1... e5) *".to_owned(), false),
        ("(;B[pd](;W[dp])(;W[dd]))".to_owned(), true),
        ("(;B[pd](;W[dp]C[Correct])(;W[dd]))".to_owned(), false),
    ] {
        let record = read_all(&text).remove(0).unwrap();
        assert_eq!(with_record!(record, it => it.is_repertoire()), is_one, "{text}");
    }
}
