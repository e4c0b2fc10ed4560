use std::sync::Barrier;
use std::thread;

use super::*;
use crate::club::testing::refused;

/// Says which of them succeeded.
fn at_once<T>(both: [&(dyn Fn() -> Result<T> + Sync); 2]) -> [bool; 2] {
    let start = &Barrier::new(2);
    thread::scope(|scope| {
        let runners = both.map(|run| scope.spawn(move || (start.wait(), run().is_ok()).1));
        runners.map(|runner| runner.join().unwrap())
    })
}

#[test]
fn of_two_who_accept_one_member_only_one_gets_the_game() {
    let evening = Evening::new();
    let [ana, bo, cy, _] = &evening.members;
    for rival in [bo, cy].repeat(20) {
        evening.wait(5.0);
        let [one, other] = [bo, rival].map(|to| ana.challenge(to, chess("5"), None).unwrap());
        let accepted = at_once([&|| bo.accept(&one), &|| rival.accept(&other)]);
        assert!(accepted[0] != accepted[1] && evening.club.games_in_play().len() == 1);
        evening.act(0, Act::Resign).unwrap();
    }
    assert_eq!(ana.played().unwrap().len(), 40);
}

#[test]
fn a_move_as_the_flag_falls_is_either_played_or_too_late() {
    let evening = Evening::new();
    for round in 0..40 {
        evening.begin(0, 1, chess("0.1"));
        evening.play("e4");
        evening.skip(5.999);
        let flag = || {
            (0..round).for_each(|_| thread::yield_now());
            evening.wait(0.001);
            Ok(evening.game())
        };
        let [is_played, _] = at_once([&|| evening.act(1, mv("e5")), &flag]);
        let game = evening.game();
        assert_eq!(
            (game.plies(), game.end.is_some()),
            if is_played { (2, false) } else { (1, true) }
        );
        let _ = evening.act(1, Act::Resign);
    }
    assert_eq!(evening.members[0].standings().unwrap()[0].tally.wins, [40, 0]);
    evening.begin(0, 1, chess("0.1"));
    evening.play("e4");
    evening.skip(6.0);
    refused(evening.act(1, mv("e5")), "White wins on time");
}

#[test]
fn a_member_with_two_connections_moves_once_and_is_away_only_without_both() {
    let mut evening = Evening::new();
    let (ana, second) = (evening.members[0].clone(), evening.members[0].visit().unwrap());
    let seeks = [ana.seek(chess("5")).unwrap(), second.0.seek(chess("5")).unwrap()];
    assert_eq!(seeks.each_ref().map(Seeking::is_waiting), [false, true]);
    let seen = evening.begin(0, 1, chess("5"));
    let played = at_once([&|| ana.act(&mv("e4"), None), &|| second.0.act(&mv("d4"), None)]);
    assert!(played[0] != played[1] && !seeks[1].is_waiting());
    evening.play("Nf6");
    refused(ana.act(&mv("c4"), Some(&seen)), "has just changed");
    evening.visits[0] = None;
    evening.wait(100.0);
    refused(evening.act(1, Act::Claim), "is away");
    drop(second);
    evening.wait(40.0);
    evening.act(1, Act::Claim).unwrap();
}

#[test]
fn a_member_who_is_banned_forfeits_and_leaves_the_ranking() {
    let evening = Evening::playing(chess("5"), "e4 e5");
    evening.club.set_banned("ana", true).unwrap();
    refused(evening.act(0, mv("Nf3")), "banned");
    evening.wait(0.1);
    assert_eq!((&*evening.result(), evening.game().plies()), ("Black wins by forfeit", 2));
    let ranking = evening.club.ranking(GameKind::Chess, false, 1).unwrap();
    assert_eq!(Vec::from_iter(ranking.iter().map(|it| &it.name)), ["bo"]);
}

#[test]
fn a_disk_that_takes_nothing_refuses_the_move_and_stops_the_clock() {
    let mut evening = Evening::playing(chess("1"), "f3 e5 g4");
    evening.wait(10.0);
    evening.refuse_writes(true);
    refused(evening.act(1, mv("Qh4")), "the club has a fault");
    (0..300).for_each(|_| evening.wait(2.0));
    assert!(
        evening.game().plies() == 3 && evening.game().end.is_none() && evening.clocks()[1] == 50.0
    );
    evening.refuse_writes(false);
    evening.play("Qh4");
    evening.restart(0.0);
    assert_eq!(evening.members[1].standings().unwrap()[0].tally.wins, [1, 0]);
}
