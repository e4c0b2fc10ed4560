use std::collections::HashSet;

use super::*;
use crate::club::games::board::{replay, start_of, usual_start};
use crate::club::games::endgames::built_in;
use crate::club::testing::refused;
use crate::format::Overrides;
use crate::game::with_game;
use crate::library::{Collection, Passes, Pool, Service};

fn opponent(member: &Member) -> String {
    let name = |game: Arc<Game>| game.players[!game.side_of(member.id).unwrap()].name.to_string();
    member.game_in_play().map(name).unwrap_or_default()
}

#[test]
fn the_queue_pairs_equal_terms_and_no_blocked_pair() {
    let evening = Evening::new();
    let [ana, bo, cy, di] = &evening.members;
    let go = Terms::new(GameKind::Go);
    ana.block(bo).unwrap();
    let _kept = [ana.seek(go), bo.seek(go), cy.seek(Terms { is_casual: true, ..go })];
    drop(di.seek(chess("5")));
    evening.wait(10.0);
    assert_eq!((evening.club.seeks().len(), evening.club.games_in_play().len()), (3, 0));
    let seeking = di.seek(Terms { size: Some(19), ..go }).unwrap();
    assert!(opponent(ana) == "di" && !seeking.is_waiting());
    refused(di.seek(go), "in a game already");
    refused(cy.seek(Terms { size: Some(9), ..chess("5") }), "are for Go");
}

#[test]
fn near_ratings_are_paired_first_and_far_ones_after_a_wait() {
    let evening = Evening::new();
    let [ana, bo, cy, di] = &evening.members;
    for (winner, loser) in [(0, 1), (2, 3)] {
        evening.begin(winner, loser, chess("5"));
        evening.act(loser, Act::Resign).unwrap();
    }
    let _kept = [ana, bo, cy].map(|member| member.seek(chess("5")));
    assert_eq!([ana, bo].map(opponent), ["cy", ""]);
    evening.act(0, Act::Resign).unwrap();
    let _kept = cy.seek(chess("5"));
    assert!(opponent(bo).is_empty() && opponent(di).is_empty());
    evening.wait(4.0);
    assert_eq!(opponent(bo), "cy");
}

#[test]
fn chance_gives_the_colours() {
    fastrand::seed(1);
    let evening = Evening::new();
    let first_player = |_| {
        let _kept =
            [0, 1].map(|it| evening.members[it].seek(Terms { is_casual: true, ..chess("5") }));
        evening.act(0, Act::Resign).unwrap().players[0].id
    };
    assert_eq!(HashSet::<_>::from_iter((0..12).map(first_player)).len(), 2);
}

#[test]
fn a_challenge_needs_an_idle_member_who_is_online_and_lapses() {
    let mut evening = Evening::new();
    evening.visits[3] = None;
    let [ana, bo, cy, di] = &evening.members;
    refused(ana.challenge(di, chess("5"), None), "di is offline");
    let old = ana.challenge(bo, chess("5"), None).unwrap();
    ana.challenge(bo, chess("3+2"), Some(Side::Second)).unwrap();
    let unread =
        |member: &Member| Vec::from_iter(member.unread().unwrap().into_iter().map(|it| it.text));
    assert_eq!(unread(bo), ["chess 3+2, you play white"]);
    refused(bo.accept(&old), "has just changed the terms");
    bo.decline(ana).unwrap();
    assert_eq!((unread(ana), unread(bo)), (vec!["declines chess 3+2".to_owned()], vec![]));
    let lapsed = ana.challenge(bo, chess("5"), None).unwrap();
    evening.wait(300.0);
    refused(bo.accept(&lapsed), "no challenge from ana");
    let blocked = ana.challenge(cy, chess("5"), None).unwrap();
    cy.block(ana).unwrap();
    refused(cy.accept(&blocked), "no challenge");
    refused(ana.challenge(cy, chess("5"), None), "nothing of yours reaches");
    // A challenger who only gives commands is offline between them.
    bo.accept(&di.challenge(bo, chess("5"), None).unwrap()).unwrap();
    refused(ana.challenge(bo, chess("5"), None), "bo is playing");
}

#[test]
fn a_rematch_changes_the_sides() {
    let evening = Evening::playing(terms(GameKind::Go, "5+3x10"), "E5");
    let (old, [ana, bo, ..]) = (evening.act(1, Act::Resign).unwrap(), &evening.members);
    assert!(ana.rematch().unwrap().is_none());
    let new = bo.rematch().unwrap().unwrap();
    assert_eq!((new.pairing(), new.terms), ("bo – ana".to_owned(), old.terms));
}

#[test]
fn each_game_has_built_in_endgames_and_a_ranking_for_them() {
    let evening = Evening::new();
    for game in GameKind::ALL {
        assert!(built_in(game).all(|start| replay(game, start, &[]).unwrap().ruling().is_none()));
        let begun = evening.begin(0, 1, Terms { is_endgame: true, ..Terms::new(game) });
        let usual = usual_start(Terms::new(game).settled().unwrap());
        let start = with_game!(game, G => start_of(begun.history::<G>().unwrap().start()));
        assert!(start != usual && begun.plies() == 0 && begun.board.ruling().is_none());
        evening.act(0, Act::Resign).unwrap();
        let ranked = |is_endgame| evening.club.ranking(game, is_endgame, 1).unwrap().len();
        assert_eq!([false, true].map(ranked), [0, 2]);
    }
}

#[test]
fn an_endgame_of_the_library_is_drawn_and_an_open_one_is_preferred() {
    let (evening, folder) = (Evening::new(), tempfile::tempdir().unwrap());
    let even = "k7/8/8/3p4/3P4/8/8/K7 w - - 0 1";
    let others = ["k7/8/8/3p4/3P4/2PPPP2/8/K7 w - - 0 1", "k7/8/1K6/8/8/8/8/7R w - - 0 1"];
    let games = [even, others[0], others[1]].map(|fen| format!("[FEN \"{fen}\"]\n\n*\n\n"));
    std::fs::write(folder.path().join("a.pgn"), games.concat()).unwrap();
    fastrand::seed(1);
    let collection = Collection::new(&[folder.path().into()], Overrides::default(), Passes::Many);
    let library = Service { pool: Pool::new(1), ..Service::default() }.open(collection);
    library.settled(false).unwrap();
    evening.club.draw_endgames_from(library);
    for _ in 0..3 {
        let start = evening.members[0].start_for(Terms { is_endgame: true, ..chess("5") }).unwrap();
        assert_eq!(start, even);
    }
}
