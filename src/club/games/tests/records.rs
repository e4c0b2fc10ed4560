use std::fs;

use super::*;
use crate::club::games::board::start_of;
use crate::format::Snippet;
use crate::game::{Game as _, with_game};
use crate::record::{Field, with_record};

const OPENINGS: [(GameKind, &str); 4] = [
    (GameKind::Go, "E5 C3 G7"),
    (GameKind::Xiangqi, "h2e2 h9g7 h0g2"),
    (GameKind::Shogi, "7g7f 3c3d 2g2f"),
    (GameKind::Chess, "e4 e5 Nf3"),
];

fn last_file(evening: &Evening) -> String {
    fs::read_to_string(evening.folder.path().join(GAMES).join(evening.files().pop().unwrap()))
        .unwrap()
}

#[track_caller]
fn check_file(evening: &Evening) {
    let (game, text) = (evening.game(), last_file(evening));
    let (record, _) = Snippet::new(text.clone()).and_then(|it| it.read(0)).unwrap();
    let header = record.header();
    assert_eq!(
        (header.game, header.winner),
        (game.terms.game, game.end.unwrap().outcome),
        "{text}"
    );
    assert_eq!(Side::BOTH.map(|side| header.get(Field::Player(side))), [Some("ana"), Some("bo")]);
    assert!(record.warnings().is_empty() && header.date().is_some(), "{text}");
    let read = with_record!(&record, it => start_of(&it.position_at(it.node_after(usize::MAX))));
    let played =
        with_game!(game.terms.game, G => start_of(game.history::<G>().unwrap().position()));
    assert_eq!(read, played, "{text}");
}

#[test]
fn every_ending_of_every_game_is_read_back_from_its_file() {
    let endings: [fn(&mut Evening); 7] = [
        |it| _ = it.act(0, Act::Resign),
        |it| _ = it.act(1, Act::Resign),
        |it| _ = (it.act(0, Act::Draw), it.act(1, Act::Draw)),
        |it| it.wait(55.0),
        |it| {
            it.visits[1] = None;
            _ = (it.wait(40.0), it.act(0, Act::Claim));
        },
        |it| _ = (it.club.set_banned("ana", true), it.wait(0.1), it.club.set_banned("ana", false)),
        |it| _ = (it.club.set_banned("bo", true), it.wait(0.1)),
    ];
    for (game, moves) in OPENINGS {
        let at_once = endings[..3].iter().map(|end| ("", end));
        for (moves, end) in endings.iter().map(|end| (moves, end)).chain(at_once) {
            let mut evening = Evening::playing(terms(game, "0.9"), moves);
            end(&mut evening);
            check_file(&evening);
        }
    }
}

#[test]
fn an_endgame_is_read_back_from_its_file() {
    let evening = Evening::new();
    for game in GameKind::ALL {
        let begun = evening.begin(0, 1, Terms { is_endgame: true, ..Terms::new(game) });
        evening.play(&with_game!(game, G => {
            let position = begun.history::<G>().unwrap().position();
            position.write_move(position.legal_moves()[0], G::COORDINATES)
        }));
        let _ = evening.act(0, Act::Resign);
        check_file(&evening);
    }
}

#[test]
fn a_short_endgame_that_ends_in_mate_keeps_its_winner_though_it_looks_like_a_problem() {
    for (game, start, mate) in [
        (GameKind::Shogi, "4k4/9/4P4/9/9/9/9/9/4K4 b G 81", "G*5b"),
        (GameKind::Xiangqi, "3k5/9/R8/9/9/9/9/9/9/4K4 w - - 0 40", "a7d7"),
        (GameKind::Chess, "k7/8/1K6/8/8/8/8/7R w - - 0 40", "Rh8"),
    ] {
        let evening = super::playing::from_position(game, start, "none");
        evening.play(mate);
        assert!(evening.result().ends_with("by checkmate"));
        check_file(&evening);
    }
}

#[test]
fn the_files_have_the_clocks() {
    let mut files = Vec::new();
    for ((game, moves), clock) in OPENINGS.into_iter().zip(["0.2+3x10", "5+3", "5+1x30", "10+5"]) {
        let evening = Evening::playing(terms(game, clock), "");
        for typed in moves.split(' ') {
            evening.wait(12.5);
            evening.play(typed);
        }
        evening.act(1, Act::Resign).unwrap();
        files.push(format!("{}\n{}", evening.files()[0], last_file(&evening).replace('\r', "")));
    }
    insta::assert_snapshot!(files.join("\n").replace(env!("CARGO_PKG_VERSION"), "VERSION"));
}

#[test]
fn a_file_that_is_missing_or_could_not_be_written_is_made_later() {
    let mut evening = Evening::playing(chess("5"), "f3 e5 g4");
    let folder = evening.folder.path().join(GAMES);
    fs::write(&folder, "in the way").unwrap();
    evening.play("Qh4");
    fs::remove_file(&folder).unwrap();
    evening.wait(2.0);
    let written = last_file(&evening);
    fs::remove_dir_all(&folder).unwrap();
    evening.restart(0.0);
    assert_eq!(last_file(&evening), written);
}

#[test]
fn the_ranking_is_by_win_rate_with_glicko_2_beside_it() {
    let evening = Evening::new();
    let win = |winner, loser| {
        evening.begin(winner, loser, chess("5"));
        evening.act(loser, Act::Resign).unwrap().players[0].gain.unwrap()
    };
    // By Glickman's formulas, for two newcomers with a deviation of 500.
    assert_eq!(win(0, 1).round(), 242.0);
    [(0, 1), (0, 1), (1, 0), (0, 1), (2, 1)]
        .into_iter()
        .for_each(|(winner, loser)| _ = win(winner, loser));
    let ranking = |least| {
        let row = |it: Standing| format!("{} {}/{}", it.name, it.tally.wins[0], it.tally.games);
        Vec::from_iter(
            evening.club.ranking(GameKind::Chess, false, least).unwrap().into_iter().map(row),
        )
    };
    assert_eq!(ranking(RANKED_FROM), ["ana 4/5", "bo 1/6"]);
    assert_eq!(ranking(1)[0], "cy 1/1");
}
