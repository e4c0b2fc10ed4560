use super::*;
use crate::club::games::{board, store};
use crate::club::testing::refused;
use crate::game::go::Point;

/// Black has the left, with a dead white stone in it.
const WALLS: &str = "D1 E1 D2 E2 D3 E3 D4 E4 D5 E5 D6 E6 D7 E7 D8 E8 D9 E9 B2 A1 B1 pass pass";

pub fn from_position(game: GameKind, start: &str, clock: &str) -> Evening {
    let mut evening = Evening::new();
    let [ana, bo, ..] = &evening.members;
    assert!(board::replay(game, start, &[]).is_some());
    let insert = |db: &_| store::insert(db, terms(game, clock), start, [ana, bo], ana.club.now());
    evening.club.write(insert).unwrap();
    evening.restart(0.0);
    evening
}

#[test]
fn a_move_is_taken_in_any_notation_and_a_wrong_one_changes_nothing() {
    for (game, moves, stored) in [
        (GameKind::Chess, "e4 g8f6 ♘c3", "e2e4 g8f6 b1c3"),
        (GameKind::Xiangqi, "炮二平五 H8+7 h0g2", "h2e2 h9g7 h0g2"),
        (GameKind::Shogi, "７六歩 P-3d 8h2b+", "7g7f 3c3d 8h2b+"),
        (GameKind::Go, "E5 cc pass", "ee cc pass"),
    ] {
        let mut evening = Evening::playing(terms(game, "none"), moves);
        refused(evening.act(0, mv("e5")), "it is not your turn");
        refused(evening.act(1, mv("?!")), "it is not a move");
        refused(evening.act(2, mv("e5")), "you are not in a game");
        evening.restart(0.0);
        assert_eq!(evening.game().board.coordinates(0).join(" "), stored);
    }
    refused(Evening::playing(chess("none"), "").act(0, mv("e2e5")), "no piece can make it");
}

#[test]
fn the_first_move_starts_the_clocks_and_the_flag_ends_the_game() {
    let evening = Evening::playing(chess("1+2"), "");
    evening.wait(30.0);
    evening.play("e4");
    evening.wait(10.0);
    assert_eq!(evening.clocks(), [62.0, 50.0]);
    evening.play("e5");
    evening.wait(61.999);
    assert_eq!(evening.result(), "");
    evening.wait(0.001);
    evening.wait(100.0);
    assert_eq!((&*evening.result(), evening.clocks()), ("Black wins on time", [0.0, 52.0]));
}

#[test]
fn a_flag_draws_against_a_side_that_cannot_mate() {
    for (game, start, first) in [
        (GameKind::Chess, "k7/p7/8/8/8/8/8/K7 w", "Kb1"),
        (GameKind::Xiangqi, "3k5/r8/9/9/9/9/9/9/9/4K4 w", "e0e1"),
    ] {
        let evening = from_position(game, start, "0.5");
        evening.play(first);
        evening.wait(30.0);
        assert!(evening.result().starts_with("Drawn as time ran out"), "{}", evening.result());
    }
}

#[test]
fn lag_is_repaid_up_to_a_quota_and_delays_the_flag() {
    let evening = Evening::playing(chess("0.5"), "e4 e5");
    evening.members[0].note_lag(500);
    evening.wait(10.0);
    evening.play("Nf3 Nc6");
    assert_eq!(evening.clocks()[0], 20.5);
    evening.members[0].note_lag(60_000);
    evening.wait(21.3);
    assert_eq!(evening.result(), "");
    evening.wait(0.1);
    assert_eq!(evening.result(), "Black wins on time");
}

#[test]
fn a_game_without_a_first_move_is_cancelled_and_counts_for_nothing() {
    for moves in ["", "e4"] {
        let evening = Evening::playing(chess("10+5"), moves);
        evening.wait(59.9);
        assert!(evening.game().end.is_none());
        evening.wait(0.1);
        assert!(evening.result().starts_with("Cancelled") && evening.files().is_empty());
        assert!(evening.members[0].standings().unwrap().is_empty());
    }
}

#[test]
fn a_killed_server_stops_the_clock_and_gives_a_grace() {
    let mut evening = Evening::playing(chess("5"), "e4 e5");
    evening.wait(100.0);
    evening.act(1, Act::Draw).unwrap();
    evening.wait(20.0);
    evening.restart(86_400.0);
    evening.visits[0] = None;
    evening.wait(59.0);
    assert_eq!(evening.clocks(), [180.0, 300.0]);
    refused(evening.act(1, Act::Claim), "ana has 41 seconds more");
    evening.wait(11.0);
    assert_eq!(evening.clocks(), [170.0, 300.0]);
    assert_eq!(evening.act(0, Act::Draw).unwrap().result().unwrap(), "Drawn by agreement");
}

#[test]
fn a_draw_offer_lapses_with_the_others_move_and_a_repetition_is_claimed() {
    let evening = Evening::playing(chess("none"), "Nf3 Nf6");
    evening.act(0, Act::Draw).and_then(|_| evening.act(0, Act::Draw)).unwrap();
    evening.play("Ng1");
    assert_eq!(evening.game().dealings.offers_draw, [true, false]);
    evening.play("Ng8");
    assert!(evening.act(1, Act::Draw).unwrap().end.is_none());
    evening.play("Nf3 Nf6 Ng1 Ng8");
    assert_eq!(evening.act(1, Act::Draw).unwrap().result().unwrap(), "Drawn by repetition");
}

#[test]
fn a_move_is_taken_back_only_in_a_casual_game_and_with_consent() {
    refused(Evening::playing(chess("5"), "e4").act(0, Act::TakeBack), "only in a casual game");
    let mut evening = Evening::playing(Terms { is_casual: true, ..chess("5") }, "e4");
    refused(evening.act(1, Act::TakeBack), "no move to take back");
    evening.act(0, Act::TakeBack).unwrap();
    evening.play("e5 Nf3 Nc6");
    assert_eq!(evening.act(0, Act::TakeBack).unwrap().plies(), 4);
    assert_eq!(evening.act(1, Act::TakeBack).unwrap().plies(), 2);
    evening.play("f4");
    evening.restart(0.0);
    assert_eq!(evening.game().board.coordinates(0), ["e2e4", "e7e5", "f2f4"]);
    evening.act(0, Act::Resign).unwrap();
    assert!(evening.files().len() == 1 && evening.members[1].standings().unwrap().is_empty());
}

#[test]
fn nobody_can_hold_an_opponent_by_leaving_or_by_sitting_still() {
    for (clock, absence) in [("3+2", 40.0), ("10+5", 80.0), ("30+0", 120.0), ("none", 120.0)] {
        let mut evening = Evening::playing(chess(clock), "e4 e5");
        evening.visits[1] = None;
        evening.wait(125.0);
        refused(evening.act(0, Act::Claim), "only when bo is to move");
        evening.play("Nf3");
        evening.wait(absence - 1.0);
        refused(evening.act(0, Act::Claim), "bo has 1 second more");
        evening.wait(1.0);
        assert_eq!(
            evening.act(0, Act::Claim).unwrap().result().unwrap(),
            "White wins because the other side left"
        );
    }
    let evening = Evening::playing(chess("none"), "e4 e5");
    evening.wait(1799.0);
    evening.act(0, Act::Draw).unwrap();
    refused(evening.act(1, Act::Claim), "is away");
    evening.wait(1.0);
    evening.act(1, Act::Claim).unwrap();
}

#[test]
fn go_ends_when_both_agree_on_the_same_dead_stones() {
    let mut evening = Evening::playing(terms(GameKind::Go, "1"), WALLS);
    let (seen, stone) = (evening.game(), Point { x: 0, y: 8 });
    assert_eq!(seen.count.as_ref().unwrap().dead(), &[stone].into());
    refused(evening.act(1, mv("H5")), "being counted");
    refused(evening.act(1, Act::Toggle(vec![stone, Point { x: 8, y: 0 }])), "no stone is on J9");
    evening.act(0, Act::Agree).unwrap();
    evening.act(1, Act::Toggle(vec![stone])).and_then(|_| evening.act(1, Act::Agree)).unwrap();
    refused(evening.members[0].act(&Act::Agree, Some(&seen)), "has just changed");
    evening.wait(100.0);
    evening.restart(0.0);
    assert!(evening.game().awaits(Side::First) && !evening.game().awaits(Side::Second));
    evening.act(0, Act::Toggle(vec![stone])).and_then(|_| evening.act(0, Act::Agree)).unwrap();
    assert_eq!(evening.act(1, Act::Agree).unwrap().result().unwrap(), "White wins by 16.5 points");
}

#[test]
fn after_two_resumptions_and_the_deadline_kifus_count_stands() {
    let evening = Evening::playing(terms(GameKind::Go, "none"), WALLS);
    for _ in 0..2 {
        evening.act(0, Act::Resume).unwrap();
        evening.play("pass");
        assert!(!evening.game().is_counting());
        evening.play("pass");
    }
    refused(evening.act(0, Act::Resume), "resumed twice");
    evening.wait(179.0);
    evening.act(0, Act::Toggle(vec![Point { x: 4, y: 0 }])).unwrap();
    evening.wait(1.0);
    assert_eq!(evening.result(), "White wins by 16.5 points");
}

#[test]
fn a_shogi_player_who_can_declare_wins_at_once() {
    let evening = from_position(GameKind::Shogi, "RB2K2BR/GGSS1PP2/9/9/9/9/9/9/4k4 w 2P", "none");
    evening.play("5i4i");
    assert_eq!(evening.result(), "Black wins by declaring an entered king");
}

#[test]
fn the_players_do_not_see_the_spectators_chat_until_the_end() {
    let evening = Evening::playing(chess("none"), "e4");
    let ([ana, bo, cy, _], talk) = (&evening.members, Talk::At(evening.game().id));
    let heard = |member: &Member, talk| {
        Vec::from_iter(member.messages_after(talk, 0).unwrap().into_iter().map(|it| it.text))
    };
    ana.say(&talk, "Good luck").and_then(|_| cy.say(&talk, "@bo play c5")).unwrap();
    assert_eq!((heard(bo, &talk), heard(cy, &talk).len()), (vec!["Good luck".to_owned()], 2));
    assert!(heard(bo, &Talk::Room).is_empty() && bo.unread().unwrap().is_empty());
    refused(bo.check_help(), "no engine");
    evening.act(0, Act::Resign).unwrap();
    assert!(heard(bo, &talk).len() == 2 && bo.check_help().is_ok());
}
