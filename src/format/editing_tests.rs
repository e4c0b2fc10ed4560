//! Corrections and marks, on records that are read from text and written back.

use super::testing::{outline, read_all, read_one};
use super::{Format, Writing};
use crate::game::{Arrange, chess::Chess, go::Go, shogi::Shogi, xiangqi::Xiangqi};
use crate::record::{AnyRecord, Correction, Record, with_record};

/// `-` removes the move at the ply, `+e4` inserts one before it, and `e4` replaces it. Gives the
/// ply of the first that no longer fits.
fn correct<G: Arrange>(record: &mut Record<G>, ply: usize, typed: &str) -> Option<usize> {
    let read = |text| record.position_at(record.node_after(ply - 1)).read_move(text).unwrap();
    let correction = match typed.strip_prefix('+') {
        _ if typed == "-" => Correction::Remove,
        Some(text) => Correction::Insert(read(text)),
        None => Correction::Replace(read(typed)),
    };
    record.correct(record.node_after(ply), correction).misfit.map(|node| record.tree.ply(node))
}

#[test]
fn later_moves_keep_their_meaning_and_the_first_that_cannot_is_found() {
    let mut game = read_one::<Chess>("1. e4 e5 2. Bd3 {slip} Nc6 (2... h6) 3. Bc4 Nf6 *");
    assert_eq!(correct(&mut game, 3, "Be2"), None);
    assert_eq!(outline(&game), "e2e4 e7e5 f1e2 {slip} b8c6 (h7h6) e2c4 g8f6");
    assert_eq!(correct(&mut game, 3, "Qe2"), Some(5));
    assert!(outline(&game).ends_with(r#""Bc4" "Nf6""#) && game.warnings.len() == 1);
    assert_eq!((correct(&mut game, 3, "Bb5"), game.warnings.len()), (None, 0));
    assert_eq!((correct(&mut game, 1, "-"), correct(&mut game, 1, "+e3")), (Some(1), None));
    assert_eq!(outline(&game), "e2e3 e7e5 f1b5 {slip} b8c6 (h7h6) b5c4 g8f6");
}

#[test]
fn a_missing_pair_of_moves_is_put_back_one_at_a_time() {
    let mut game = read_one::<Xiangqi>("1. 炮二平五 马８进７ 2. 马八进七 卒７进１ *");
    assert_eq!((correct(&mut game, 3, "+H2+3"), correct(&mut game, 4, "+R9.8")), (Some(4), None));
    assert_eq!(outline(&game), "h2e2 h9g7 h0g2 i9h9 b0c2 g6g5");
    let mut game = read_one::<Shogi>("position startpos moves 7g7f 3c3d 2g2f 8c8d 8h2b+ 3a2b");
    assert_eq!((correct(&mut game, 3, "-"), correct(&mut game, 3, "-")), (Some(3), None));
    assert_eq!(outline(&game), "7g7f 3c3d 8h2b+ 3a2b");
}

#[test]
fn stones_alternate_again_and_a_removed_moves_comment_stays() {
    let colours =
        |game: &Record<Go>| String::from_iter(game.tree.main_moves().map(|mv| ['B', 'W'][mv.side]));
    let mut game = read_one::<Go>("(;SZ[9];B[aa];B[cc]C[note];W[dd];B[ee])");
    assert_eq!((correct(&mut game, 2, "+bb"), colours(&game)), (None, "BWBWB".into()));
    assert_eq!((correct(&mut game, 3, "-"), colours(&game)), (None, "BWBW".into()));
    assert_eq!(
        (correct(&mut game, 1, "ee"), outline(&game)),
        (Some(4), "ee bb {note} dd ee".into())
    );
}

#[test]
fn glyphs_and_arrows_read_back_from_every_format_that_has_comments() {
    for (text, arrows, formats) in [
        ("1. 炮二平五 {words} *", ["Re4", "Gh2e2"], &["pgn", "xqf", "dhtmlxq"][..]),
        ("手数----指手--\n1 ７六歩(77)\n*words\n", ["R5e", "G7g7f"], &["kif", "ki2", "csa", "jkf"]),
    ] {
        for (id, glyph) in formats.iter().flat_map(|id| (1..=6).map(move |glyph| (id, glyph))) {
            let (mut record, mut writing) = (read_all(text).remove(0).unwrap(), Writing::default());
            with_record!(&mut record, it => {
                let notes = it.tree.notes_mut(it.node_after(1));
                notes.set_arrows(&arrows.map(str::to_owned));
                [glyph, 14].into_iter().for_each(|glyph| notes.set_glyph(glyph, true));
            });
            let again: AnyRecord =
                read_all(Format::by_id(id).unwrap().write(&record, &mut writing).unwrap())
                    .remove(0)
                    .unwrap();
            let (mut glyphs, mut marks, comment) = with_record!(again, it => {
                let notes = it.tree.notes(it.node_after(1)).unwrap();
                (notes.glyphs(), notes.arrows(), notes.comment.clone())
            });
            glyphs.sort_unstable();
            marks.sort_by_key(String::len);
            assert_eq!(
                (glyphs, marks, writing.losses),
                (vec![glyph, 14], arrows.map(str::to_owned).into(), vec![]),
                "{id}"
            );
            assert!(comment.starts_with("words") && !comment.contains('%'), "{id}: {comment}");
        }
    }
}

#[test]
fn a_mirror_turns_the_arrows_too() {
    let mut game = read_one::<Xiangqi>("1. 炮二平五 {[%cal Bh2e2] [%csl Ga0]} *");
    game.mirror();
    assert_eq!(game.tree.notes(game.node_after(1)).unwrap().arrows(), ["Bb2e2", "Gi0"]);
}
