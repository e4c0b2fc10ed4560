//! Games between members, by command and on the screens. The JSON here is public contract.

use std::io::{self, Read, Write};
use std::net::{SocketAddr, TcpListener, TcpStream};
use std::thread;
use std::time::{Duration, Instant};

use serde_json::json;

use super::client::{Client, key, wait};
use super::server::{LIBRARY, PASSWORD, Server};
use crate::harness::Sandbox;

/// ana has the first move against bo.
fn playing(terms: &str) -> (Server, [Client; 2]) {
    let server = Server::start();
    let [ana, bo] = ["ana", "bo"].map(|name| server.join(name));
    ana.does(&format!("challenge bo {terms} --side first"));
    bo.does("accept ana");
    (server, [ana, bo])
}

fn play(players: &[Client; 2], moves: &str) {
    moves
        .split(' ')
        .zip(players.iter().cycle())
        .for_each(|(mv, player)| _ = player.does(&format!("move {mv}")));
}

#[test]
fn a_game_is_played_by_command_and_lands_in_games() {
    let server = Server::start();
    let [ana, bo, cy] = ["ana", "bo", "cy"].map(|name| server.join(name));
    ana.is_refused("game", 1, "you have no game yet");
    ana.is_refused("challenge bo chess --clock soon", 2, "write 10+5");
    ana.is_refused("challenge bo chess --size 9", 2, "are for Go");
    ana.is_refused("challenge bo chess --side red", 2, "white");
    assert_eq!(
        ana.asks("challenge bo chess --side white"),
        json!({"from": "ana", "to": "bo", "game": "chess", "side": "white", "clock": "10+5",
            "endgame": false, "casual": false, "size": null, "rules": null})
    );
    assert_eq!(
        (bo.asks("inbox")["kind"].clone(), bo.does("inbox").contains("you play black")),
        (json!("challenge"), true)
    );
    let start = "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR";
    assert_eq!(
        bo.asks("accept ana"),
        json!({"id": 1, "game": "chess", "players": {"white": "ana", "black": "bo"}, "start": start,
            "position": start, "fen": format!("{start} w KQkq - 0 1"), "turn": "white", "moves": [],
            "clocks": {"white": 600_000, "black": 600_000}, "periods": {"white": 0, "black": 0},
            "winner": null, "ending": null, "clock": "10+5", "endgame": false, "casual": false, "size": null,
            "rules": null, "komi": null, "draw_offer": null, "takeback_request": null, "count": null})
    );
    assert_eq!(cy.run("members --json").column("/status"), ["playing", "playing", "idle"]);
    let (mut waiting, mut watching) = (bo.begin("game --wait --json"), cy.begin("watch bo --json"));
    watching.wait_for("players");
    bo.is_refused("move e5", 1, "not your turn");
    ana.is_refused("move Ke2", 1, "Ke2");
    ana.is_refused("explore", 1, "during your game");
    ana.is_refused("list -q material:KR/K", 1, "during your game");
    ana.is_refused("list --after e4", 1, "during your game");
    ana.is_refused(&format!("list --position {start}"), 1, "during your game");
    assert!(ana.does("move f3").ends_with("Last move: f3\nbo is to move.\n"));
    assert_eq!(waiting.finish().column("/moves"), [json!(["f2f3"])]);
    assert_eq!(bo.asks("draw")["draw_offer"], "black");
    assert!(cy.does("games").contains("ana – bo  chess 10+5      1"));
    bo.does("say --game Good luck");
    assert!(ana.does("chat --game").contains("bo: Good luck") && ana.does("chat").is_empty());
    let players = [bo, ana];
    play(&players, "e5 g4 Qh4");
    let (end, [bo, ana]) = (watching.finish().json().pop().unwrap(), players);
    assert_eq!((&end["winner"], &end["ending"]), (&json!("black"), &json!("checkmate")));
    ana.is_refused("resign", 1, "your last one is over");

    assert_eq!(cy.run("list games -q won:bo --json").column("/path"), ["games/000001-ana-bo.pgn"]);
    assert!(cy.does("explore games").contains("f3"));
    let files = cy.sftp();
    assert_eq!(files.names("games").unwrap(), ["000001-ana-bo.pgn"]);
    assert!(
        String::from_utf8(files.get("games/000001-ana-bo.pgn").unwrap())
            .unwrap()
            .contains("[%clk 0:10:05]")
    );
    assert!(files.put("games/000001-ana-bo.pgn", "1. e4").unwrap_err().contains("read only"));
    assert_eq!(cy.does("ranking chess --json"), "");
    assert_eq!(
        cy.asks("ranking chess --min-games 1"),
        json!({"name": "bo", "games": 1, "wins": 1, "draws": 0, "losses": 0, "win_rate": 1.0,
            "rating": 1742, "provisional": true})
    );
    ana.does("rematch");
    assert_eq!(bo.asks("rematch")["players"], json!({"white": "bo", "black": "ana"}));
}

#[test]
fn the_queue_pairs_those_who_wait_and_forgets_one_who_hangs_up() {
    let server = Server::start();
    let [ana, bo, cy] = ["ana", "bo", "cy"].map(|name| server.join(name));
    let mut lobby = bo.screen();
    let gone = cy.begin("seek shogi --endgame");
    lobby.wait_for("shogi endgame 10+5");
    wait(gone.channel.close()).unwrap();
    lobby.wait_until("an empty queue", |it| !it.text().contains("Seeking"));
    let mut first = ana.begin("seek shogi --endgame --json");
    let game = bo.asks("seek Shogi --clock 10+5 --endgame");
    assert_eq!(first.finish().column("/start"), [game["start"].clone()]);
    assert!(
        game["endgame"] == true
            && game["moves"] == json!([])
            && game["start"].as_str().unwrap().len() > 30
    );
    lobby.wait_for("Shogi  endgame 10+5");
}

#[test]
fn the_server_calls_the_flag_and_a_ban_ends_a_game() {
    let (server, players) = playing("xiangqi --clock 0.02+1x0.2");
    play(&players, "炮二平五");
    let end = players[0].asks("game --wait");
    assert_eq!(
        [&end["winner"], &end["ending"], &end["clocks"]["black"]],
        [&json!("red"), &json!("time"), &json!(0)]
    );
    players[0].does("challenge bo go --side black");
    players[1].does("accept ana");
    assert_eq!(server.sandbox.run("club ban ana").code, 0);
    assert_eq!(players[1].asks("game --wait")["ending"], "forfeit");
}

#[test]
fn go_is_counted_by_agreement() {
    let (_server, players) = playing("go --size 5 --rules chinese --clock none --casual");
    play(&players, "C3 A1 pass pass");
    let [ana, bo] = &players;
    bo.does("resume");
    bo.does("takeback");
    assert_eq!(ana.asks("takeback")["moves"], json!(["cc", "ae", "pass"]));
    bo.does("move pass");
    ana.does("move pass");
    ana.is_refused("dead Z9", 1, "Z9 is no point");
    let dead = |game: serde_json::Value| game["count"]["dead"] == json!(["ae"]);
    assert!(dead(bo.asks("game --wait")) && !dead(bo.asks("dead a1")) && dead(ana.asks("dead ae")));
    assert_eq!(
        ana.asks("agree")["count"],
        json!({"dead": ["ae"], "result": "B+17.5", "agreed": {"black": true, "white": false}})
    );
    assert_eq!(bo.asks("agree")["ending"], "count");
    assert_eq!(bo.asks("list games")["result"], "B+17.5");
}

#[test]
fn a_game_outlives_its_connection_and_is_played_from_two_screens() {
    let (server, [ana, bo]) = playing("chess");
    let mut theirs = bo.screen();
    ana.screen().wait_for("Your move").press("e4\r").wait_for("bo's move");
    theirs.wait_for("ana played e4").press("c5\r");
    drop(ana);
    theirs.wait_for("ana has left");
    let ana = server.log_in("ana");
    let [mut one, mut other] = [ana.screen(), ana.screen()];
    one.wait_for("bo played c5").press("Nf3\r");
    other.wait_for("ana played Nf3");
    theirs.wait_for("ana played Nf3").wait_for("9:5");
}

/// Leads to the server, and holds up all that comes back from it.
fn slow_link(server: SocketAddr, delay: Duration) -> SocketAddr {
    let door = TcpListener::bind("127.0.0.1:0").unwrap();
    let address = door.local_addr().unwrap();
    thread::spawn(move || -> io::Result<()> {
        let (mut near, mut far) = (door.accept()?.0, TcpStream::connect(server)?);
        let (mut from_near, mut to_far, mut bytes) =
            (near.try_clone()?, far.try_clone()?, [0; 1 << 15]);
        thread::spawn(move || io::copy(&mut from_near, &mut to_far));
        while let length @ 1.. = far.read(&mut bytes)? {
            thread::sleep(delay);
            near.write_all(&bytes[..length])?;
        }
        Ok(())
    });
    address
}

#[test]
fn a_slow_links_round_trip_is_not_taken_from_the_clock() {
    let (server, [ana, _bo]) = playing("chess --clock 10+0");
    let mut bo = Client::connect(slow_link(server.address, Duration::from_millis(400)));
    assert!(bo.by_key("bo", key("bo")).success());
    bo.does("game");
    let (channel, began) = (bo.channel().channel, Instant::now());
    ana.does("move e4");
    thread::sleep(Duration::from_millis(600));
    wait(channel.exec(false, "move e5")).unwrap();
    let left = ana.asks("game --wait")["clocks"]["black"].as_u64().unwrap();
    assert!(600_000 - left + 400 <= began.elapsed().as_millis() as u64 + 1, "{left}");
}

#[test]
fn a_full_disk_refuses_a_move_and_loses_nothing() {
    let (mut server, players) = playing("chess");
    play(&players, "f3 e5 g4");
    server.limit_files(Some(0));
    players[1].is_refused("move Qh4", 1, "the club has a fault");
    let clock = || players[0].asks("game")["clocks"].clone();
    assert!(clock() == clock() && players[0].asks("game")["moves"][3].is_null());
    server.limit_files(None);
    players[1].does("move Qh4");
    server.restart("games");
    assert_eq!(
        server.log_in("ana").run("ranking chess --min-games 1 --json").column("/wins"),
        [1, 0]
    );
}

#[test]
fn a_backup_has_the_games_and_their_files_are_made_again() {
    let (server, players) = playing("shogi");
    play(&players, "7g7f");
    players[1].does("resign");
    let file = players[0].sftp().get("games/000001-ana-bo.kif").unwrap();
    assert_eq!(server.sandbox.run("club backup ../club.tar").code, 0);
    let sandbox = Sandbox::new(&LIBRARY);
    let archive = std::fs::File::open(server.sandbox.path("../club.tar")).unwrap();
    tar::Archive::new(archive).unpack(sandbox.path("")).unwrap();
    let restored = Server::serve(sandbox, "games --data .club");
    assert_eq!(restored.log_in("bo").sftp().get("games/000001-ana-bo.kif"), Ok(file));
}

/// `tests/contract/club-2` is as version 2 of the database left it, and never changes.
#[test]
fn a_club_of_the_second_version_opens_whole() {
    let sandbox = Sandbox::new(&LIBRARY);
    sandbox.copy("tests/contract/club-2", "../XDG_DATA_HOME/kifu/club");
    let server = Server::serve(sandbox, "games");
    let [mut ana, mut bo] = [server.connect(), server.connect()];
    assert!(ana.by_password("ana", PASSWORD).success() && bo.by_password("bo", PASSWORD).success());
    assert_eq!(ana.run("list games --json").column("/winner"), ["black", "draw", "black"]);
    assert_eq!(ana.run("ranking chess --min-games 1 --json").column("/rating"), [1742, 1258]);
    assert!(bo.does("chat --game").contains("ana: 勝負"));
    let game = bo.asks("game");
    assert_eq!(
        (&game["clock"], &game["rules"], &game["komi"]),
        (&json!("5+3x30"), &json!("chinese"), &json!(7.5))
    );
    assert_eq!(
        game["count"],
        json!({"dead": ["ae"], "result": "B+17.5", "agreed": {"black": true, "white": false}})
    );
    assert_eq!(bo.asks("agree")["winner"], "black");
}
