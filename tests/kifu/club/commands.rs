//! A member's commands, and their JSON, which every later release keeps.

use serde_json::json;

use super::server::{LIBRARY, Server};
use crate::harness::{CHESS, GO, Sandbox};
use crate::pty::eventually;

#[test]
fn the_library_answers_as_it_does_locally() {
    let server = Server::serve(
        Sandbox::new(&LIBRARY[..2].iter().map(|it| (&it.0[6..], it.1)).collect::<Vec<_>>()),
        ".",
    );
    let (ana, local) = (
        server.join("ana"),
        Sandbox::new(&[("library/2019/go.sgf", GO), ("library/chess.pgn", CHESS)]),
    );
    // Once the moves are indexed, they name the openings.
    local.run("index --moves library/chess.pgn library/2019");
    for command in [
        "list library -q moves:2..",
        "list library",
        "list library/chess.pgn library/2019 --json --sort -date",
        "list library/2019 --count --position ........./........./..X....../........./........./........./........./........./.........",
        "list library -q équipe --unique --limit 1 --encoding utf-8",
        "show library/chess.pgn#2 --json",
        "show library/2019/go.sgf --move 1 --ascii",
        "show library/2019/go.sgf --svg",
        "players library --min-games 1 --json",
        "table library/chess.pgn",
        "explore library/chess.pgn",
        "explore library --after f3 --variations --json",
        "list library -q opening:barnes --json",
        "list library -q material:KQRRBBNNP*/KQRRBBNNP* --json",
        "convert library/chess.pgn --index 1",
        "convert library -q game:go --to json",
        "list library -q date:soon",
        "show library/chess.pgn --index 9",
    ] {
        let [here, there] =
            [local.run(command), ana.run(command)].map(|it| (it.code, it.stdout, it.stderr));
        assert_eq!(here, there, "{command}");
    }
    assert_eq!(ana.does("list"), ana.does("list library"));
    assert_eq!(ana.does("show --json").lines().count(), 3);
    assert_eq!(ana.does("convert -q game:go"), ana.does("convert /library/2019/"));
    assert_eq!(ana.does("list games --count"), "0\n");
}

#[test]
fn with_no_path_the_built_in_games_are_served_and_never_the_working_folder() {
    let server = Server::serve(Sandbox::new(&[("samples/go/a.sgf", GO)]), "");
    let ana = server.join("ana");
    assert!(
        ana.does("list library/chess -q morphy").contains(" library/chess/")
            && !ana.does("list").contains("Teacher")
    );
    assert!(ana.does("show library/go/1968-nine-by-nine.sgf").contains("Go Seigen"));
}

#[test]
fn several_folders_and_files_go_by_their_names() {
    let server = Server::serve(
        Sandbox::new(&[("a.sgf", GO), ("../more/b.sgf", GO), ("../c.sgf", GO)]),
        ". ../more ../c.sgf",
    );
    let ana = server.join("ana");
    let mut paths = ana.run("list --json").column("/path");
    paths.sort_by_key(ToString::to_string);
    assert_eq!(paths, ["library/c.sgf", "library/more/b.sgf", "library/records/a.sgf"]);
    paths.iter().for_each(|path| {
        assert_eq!(&ana.run(&format!("show {path} --json")).column("/path")[0], path)
    });
}

#[test]
fn a_file_that_is_added_appears_without_a_restart() {
    let server = Server::start();
    let ana = server.join("ana");
    assert_eq!(ana.does("list --count"), "3\n");
    server.sandbox.write("games/new/a.sgf", "(;PB[Newcomer];B[aa])");
    eventually("the new record", || {
        ana.run("show library/new").stdout.contains("Newcomer").then_some(())
    });
}

#[test]
fn members_are_found_and_are_online_while_any_connection_is_open() {
    let server = Server::start();
    let (ana, chen, again) = (server.join("ana"), server.join("陈思远"), server.log_in("陈思远"));
    chen.does("friends add ANA");
    assert_eq!(ana.does("friends --json"), "");
    ana.does("friends add 陳思遠");
    drop(chen);
    let found = json!({"name": "陈思远", "status": "idle", "friend": true, "blocked": false});
    for command in ["friends --json", "members 陳 --json", "--json members siyuan"] {
        assert_eq!(again.does("friends").lines().count(), 2);
        assert_eq!(ana.run(command).json(), std::slice::from_ref(&found), "{command}");
    }
    drop(again);
    eventually("their leaving", || {
        (ana.run("friends --json").column("/status") == ["offline"]).then_some(())
    });
    ana.does("friends remove 陈思远");
    assert_eq!(ana.run("members --json").column("/friend"), [false, false]);
    ana.is_refused("friends add ana", 1, "yourself");
    ana.is_refused("block nobody", 1, "no member is called nobody");
    ana.is_refused("friends add", 2, "<NAME>");
}

#[test]
fn a_private_message_waits_and_the_room_is_followed() {
    let server = Server::start();
    let (ana, cy) = (server.join("ana"), server.join("cy"));
    drop(server.join("bo"));
    ana.does("say it's Bo's turn #1 --to bo");
    let mut following = cy.begin("chat --follow");
    ana.does("say '@bo  $(id); -1'");
    following.wait_for("ana: @bo  $(id); -1");
    let bo = server.log_in("bo");
    let time = bo.run("chat --json").column("/time").remove(0);
    assert!(time.as_str().unwrap().parse::<jiff::Timestamp>().is_ok());
    assert_eq!(
        bo.run("chat --json").json(),
        [json!({"from": "ana", "to": null, "text": "@bo  $(id); -1", "time": time})]
    );
    let inbox = bo.run("inbox --json").json();
    assert_eq!(
        inbox[1],
        json!({"kind": "mention", "from": "ana", "text": "@bo  $(id); -1", "time": time, "read": false})
    );
    assert_eq!([&inbox[0]["kind"], &inbox[0]["text"]], ["message", "it's Bo's turn #1"]);
    assert_eq!(bo.run("inbox --json").column("/read"), [true, true]);
    assert_eq!(bo.run("chat --with ana --json").column("/to"), ["bo"]);
    assert_eq!(cy.does("chat --with ana") + &cy.does("chat --with bo") + &cy.does("inbox"), "");
    bo.does("block ana");
    ana.is_refused("say --to bo hello", 1, "nothing of yours reaches bo");
    bo.does("unblock ana");
    ana.does("say --to bo hello");
    assert!(!following.has_sent("turn") && !server.log().contains("turn"));
}

#[test]
fn a_record_is_read_by_those_that_it_is_shared_with() {
    let server = Server::start();
    let [ana, bo, cy] = ["ana", "bo", "cy"].map(|name| server.join(name));
    ["mine/a b.sgf", "mine/private.sgf"].iter().for_each(|path| ana.sftp().put(path, GO).unwrap());
    ana.does("share 'mine/a b.sgf' bo");
    assert_eq!(bo.run("inbox --json").column("/text"), ["shared/ana/a b.sgf"]);
    assert_eq!(bo.run("list shared --json").column("/path"), ["shared/ana/a b.sgf"]);
    assert_eq!([&ana, &bo, &cy].map(|it| it.does("list / --count")), ["5\n", "4\n", "3\n"]);
    assert_eq!(bo.run("explore shared/ana --json").column("/move"), ["cc"]);
    cy.is_refused("show 'shared/ana/a b.sgf'", 1, "no such file");
    bo.is_refused("show shared/ana/private.sgf", 1, "no such file");
    ana.does("share 'mine/a b.sgf' --all");
    assert!(
        cy.does("show 'shared/ana/a b.sgf#1'").contains("Teacher")
            && cy.does("chat").contains("with everyone")
    );
    ana.does("unshare 'mine/a b.sgf'");
    assert_eq!(bo.does("list shared") + &cy.does("list shared") + &bo.does("inbox"), "");
    ana.is_refused("share library/chess.pgn bo", 1, "only a file in mine/");
    ana.is_refused("share private.sgf bo", 1, "a path starts with");
    ana.is_refused("share mine/private.sgf", 2, "<NAME>");
}
