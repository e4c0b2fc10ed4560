//! The engine, on small boards.

use super::*;
use crate::engine::Strength;
use crate::game::go::tests::under;
use crate::game::go::{Rules, Size};
use crate::game::{Notation, referee};

fn think(position: &Go, limit: Limit) -> Analysis<Go> {
    MonteCarlo
        .think(&History::new(position.clone()), &limit, &AtomicBool::new(false), &mut |_| {})
        .unwrap()
}

fn playouts(nodes: u64) -> Limit {
    Limit { nodes: Some(nodes), ..Limit::default() }
}

fn best(position: &Go) -> String {
    position.write_move(think(position, playouts(1000)).best_move().unwrap(), Notation::Gtp)
}

fn dead(rules: Rules, picture: &str) -> String {
    let position = under(rules, picture);
    let count = Ownership::of(&position).count(&position);
    Vec::from_iter(count.dead().iter().map(|&at| position.size().label(at))).join(" ")
}

#[test]
fn it_takes_the_vital_point_of_an_eye() {
    assert_eq!(best(&under(Rules::Chinese, "...OX.X OOOOXX. XXXXX.X")), "B3");
}

#[test]
fn it_fills_the_last_neutral_point_and_then_passes() {
    let open = ".X.XO.O XXXXOO. .X.X.OO XXXXOO.";
    assert_eq!(best(&under(Rules::Chinese, open)), "E2");
    assert_eq!(best(&under(Rules::Japanese, ".X.XO.O. XXXXOOOO ...XO...")), "pass");
}

#[test]
fn it_takes_dead_stones_off_only_where_the_rules_would_count_them() {
    let board = ".X.XO.O XXXXOO. .O.XO.O XXXXOO.";
    assert_eq!(best(&under(Rules::Chinese, board)), "pass");
    assert!(["A2", "C2"].contains(&&*best(&under(Rules::TrompTaylor, board))));
    assert_eq!([Rules::Chinese, Rules::TrompTaylor].map(|rules| dead(rules, board)), ["B2", ""]);
}

#[test]
fn a_seki_lives_and_a_group_with_one_eye_dies() {
    assert_eq!(dead(Rules::Japanese, ".X.O.OX.. XXOOOOX.. OOXXXXX.. .OOOOOX.. .O...OXXX"), "");
    assert_eq!(dead(Rules::Japanese, "..OX.XO.O OOOXXXOO. XXXX.XO.O"), "A2 B2 C3 C2");
}

#[test]
fn a_stray_stone_is_dead_however_much_room_it_has() {
    let board = ".........XO.. ".repeat(6) + "....O....XO.. " + &".........XO.. ".repeat(6);
    assert_eq!(dead(Rules::Japanese, &board), "E7");
}

#[test]
fn it_resigns_a_lost_game_but_still_analyses_it() {
    let lost = under(Rules::Chinese, ".X.O.O.O XX.OOOO. .X.O.O.O XX.OOOO. .X.O.O.O");
    let game = think(&lost, Limit { nodes: Some(200), ..Strength::Best.limit() });
    assert_eq!(game.claim, Some(Claim::Resignation));
    let analysis = think(&lost, Limit { lines: 3, ..playouts(200) });
    assert_eq!((analysis.claim, analysis.lines.len()), (None, 3));
    assert!(
        analysis.lines[0].win_rate < Some(0.1)
            && matches!(analysis.score(), Some(Score::Points(..-800)))
    );
}

#[test]
fn it_plays_legal_games_to_their_end_on_any_board() {
    for (lines, rules) in [(2, Rules::Chinese), (3, Rules::TrompTaylor), (5, Rules::Japanese)] {
        let mut history =
            History::new(under(rules, &format!("{} ", ".".repeat(lines)).repeat(lines)));
        while referee::rule(&history).is_none() {
            assert!(history.moves().len() < 150, "{}", history.position().pieces());
            let mv = think(history.position(), playouts(100)).best_move().unwrap();
            referee::allow(history.position(), mv).unwrap();
            history.play(mv);
        }
    }
    let largest = think(&Go::new(Size::square(25).unwrap()), playouts(5));
    assert!(largest.best_move().unwrap().point.is_some());
}
