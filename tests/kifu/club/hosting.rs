//! What the host does: starting and stopping, `kifu club`, and getting a club back.

use std::fs::{self, File};
use std::os::unix::fs::PermissionsExt;
use std::thread;

use super::client::{Client, key};
use super::server::{LIBRARY, PASSWORD, Server};
use crate::harness::{GO, Run, Sandbox};
use crate::pty::{Session, eventually};

#[test]
fn it_starts_with_no_set_up_and_tells_the_invitation_only_to_a_terminal() {
    let mut server = Server::start();
    let (code, greeting) = (server.invitation(), server.greeting.clone());
    assert!(
        greeting.contains(&format!("ssh -p {} join@127.0.0.1", server.address.port()))
            && !greeting.contains(&code)
    );
    assert_eq!(server.data().metadata().unwrap().permissions().mode() & 0o777, 0o700);
    assert!(server.sandbox.run("serve --help").stdout.contains(" 127.0.0.1:2222]"));
    for (arguments, code, why) in [
        ("serve --listen :0".to_owned(), 1, "another `kifu serve`"),
        (format!("serve --data other --listen {}", server.address), 1, "in use"),
        ("serve absent --listen :0".to_owned(), 1, "absent: No such file"),
        ("club --data absent members".to_owned(), 1, "there is no club here"),
        ("club ban nobody".to_owned(), 1, "no member is called nobody"),
    ] {
        let run = server.sandbox.run(&arguments);
        assert!(run.code == code && run.stderr.contains(why), "{arguments}: {}", run.stderr);
    }
    server.kill();
    let mut terminal = Session::start(&server.sandbox, &["serve", "--listen", "127.0.0.1:0"]);
    terminal.wait_for(&code).wait_for(greeting.lines().nth(1).unwrap());
    assert!(terminal.press("\x03").finish().success());
}

#[test]
fn a_ban_disconnects_at_once_and_a_forgotten_password_is_replaced() {
    let server = Server::start();
    let (ana, bo) = (server.join("ana"), server.join("bo"));
    let mut screen = bo.screen();
    screen.wait_for("2 online");
    assert_eq!(server.sandbox.run("club ban BO").code, 0);
    assert!(
        screen.finish().stderr.contains("the host has banned you")
            && !screen.terminal.screen().alternate_screen()
    );
    eventually("the end of the connection", || bo.0.is_closed().then_some(()));
    assert!(
        !server.connect().by_key("bo", key("bo")).success()
            && !server.connect().by_password("bo", PASSWORD).success()
    );
    assert_eq!(ana.run("members --json").column("/name"), ["ana"]);
    assert_eq!(server.sandbox.run("club members --json").column("/banned"), [false, true]);
    server.sandbox.run("club unban bo");
    server.log_in("bo").does("say back");
    let made_up = server.sandbox.run("club password bo").stdout;
    assert!(
        server.connect().by_password("bo", made_up.trim_end()).success()
            && !server.connect().by_password("bo", PASSWORD).success()
    );
    assert_eq!(
        Run::of(
            server.sandbox.command(&["club", "password", "bo"]).write_stdin("piped in here\r\n")
        )
        .stdout,
        ""
    );
    assert!(server.connect().by_password("bo", "piped in here").success());
}

#[test]
fn sigterm_tells_the_members_and_keeps_their_unsaved_work() {
    let mut server = Server::start();
    let ana = server.join("ana");
    ana.does("say hello");
    let (mut screen, mut following) = (ana.screen(), ana.begin("chat --follow"));
    following.wait_for("hello");
    screen.press("L\rxA1\r").wait_for("Variation").press("B2\r").wait_for("W B2");
    assert!(server.terminate().success());
    assert!(
        [&mut screen, &mut following]
            .into_iter()
            .all(|it| it.finish().stderr.contains("the club is closing"))
    );
    assert!(!screen.terminal.screen().alternate_screen());
    server.restart("games");
    server.log_in("ana").screen().wait_for("unsaved work").press("r").wait_for("W B2");
}

/// Each thing that the member does, until the server is gone. Gives how many were acknowledged.
fn busy(member: Client, acknowledged: crossbeam_channel::Sender<()>) -> usize {
    let (sftp, mut done) = (member.sftp(), 0);
    // A request that the kill cuts off is never answered.
    sftp.0.set_timeout(10);
    while done < 25 && sftp.put(&format!("mine/{done}.sgf"), GO.repeat(300)).is_ok() {
        let said = super::client::wait(async {
            let mut channel = member.0.channel_open_session().await.ok()?;
            channel.exec(false, format!("say number {done}")).await.ok()?;
            loop {
                if let russh::ChannelMsg::ExitStatus { exit_status } = channel.wait().await? {
                    return Some(exit_status);
                }
            }
        });
        if said != Some(0) {
            break;
        }
        done += 1;
        let _ = acknowledged.send(());
    }
    done
}

#[test]
fn all_that_was_acknowledged_survives_a_kill() {
    let mut server = Server::start();
    for round in 1..=4 {
        let (name, (acknowledge, acknowledged)) =
            (format!("member{round}"), crossbeam_channel::unbounded());
        let member = server.join(&name);
        let worker = thread::spawn(|| busy(member, acknowledge));
        assert_eq!(acknowledged.iter().take(2 * round).count(), 2 * round);
        thread::sleep(std::time::Duration::from_millis(3 * round as u64));
        server.restart("games");
        let (done, member) = (worker.join().unwrap(), server.log_in(&name));
        let (sftp, chat) = (member.sftp(), member.does("chat"));
        let files = sftp.names("mine").unwrap();
        assert!((0..done).all(|it| files.contains(&format!("{it}.sgf"))
            && chat.contains(&format!("{name}: number {it}\n"))));
        assert!(files.iter().all(|file| sftp.get(&format!("mine/{file}")).unwrap() == GO.repeat(300).as_bytes()));
    }
}

#[test]
fn a_backup_of_a_running_club_is_restored_as_the_manual_says() {
    let server = Server::start();
    let (ana, _bo) = (server.join("ana"), server.join("bo"));
    ana.sftp().put("mine/a.sgf", GO).unwrap();
    ["share mine/a.sgf bo", "say --to bo hello"].iter().for_each(|command| _ = ana.does(command));
    ana.screen().press("L").wait_for("3 records").press("*").wait_for("★");
    let back_up = |file| server.sandbox.run(&format!("club backup {file}"));
    assert_eq!(
        [back_up("club.tar").code, back_up("club.tar").code, back_up("games/chess.pgn").code],
        [0, 0, 1]
    );
    let backup = server.sandbox.path("club.tar");
    assert_eq!(backup.metadata().unwrap().permissions().mode() & 0o777, 0o600);

    let elsewhere = Sandbox::new(&LIBRARY);
    tar::Archive::new(File::open(backup).unwrap()).unpack(elsewhere.path("")).unwrap();
    fs::rename(elsewhere.path(".club"), elsewhere.path("restored")).unwrap();
    let restored = Server::serve(elsewhere, "games --data restored");
    assert_eq!(restored.greeting.lines().nth(1), server.greeting.lines().nth(1));
    let bo = restored.log_in("bo");
    assert!(
        bo.sftp().get("shared/ana/a.sgf").unwrap() == GO.as_bytes()
            && bo.does("chat --with ana").contains("hello")
    );
    assert_eq!(restored.log_in("ana").does("list -q is:starred --count"), "1\n");
    restored.join_by(&server.invitation(), "cy");
}

/// `tests/contract/club-1` is as version 1 of the database left it, and never changes.
#[test]
fn a_club_of_the_first_version_opens_whole() {
    let sandbox = Sandbox::new(&LIBRARY);
    sandbox.copy("tests/contract/club-1", "../XDG_DATA_HOME/kifu/club");
    let server = Server::serve(sandbox, "games");
    assert_eq!(
        server.sandbox.run("club members --json").column("/banned"),
        [false, false, true, false]
    );
    let (mut ana, bo) = (server.connect(), server.log_in("bo"));
    assert!(ana.by_password("ana", PASSWORD).success());
    assert_eq!(
        bo.run("inbox --json").column("/kind"),
        ["friend", "share", "message", "mention", "share"]
    );
    assert_eq!(ana.run("members --json").column("/friend"), [false, true, false]);
    assert_eq!(bo.run("members --json").column("/blocked"), [false, false, true]);
    assert_eq!(
        bo.run("list shared --limit 2 --json").column("/path"),
        ["shared/ana/lessons/go.sgf", "shared/ana/棋.pgn"]
    );
    assert!(
        ana.does("chat --with bo").contains("ana: Thursday?")
            && ana.does("chat").contains("ana: @bo 你好")
    );
    assert!(
        ana.does("show library/chess.pgn#1").contains("d8h4")
            && ana.screen().wait_for("Room").has_sent("\x1b[?1000h")
    );
    server.join_by("fyzr-t952-qk9f-w5qe", "dan");
}
