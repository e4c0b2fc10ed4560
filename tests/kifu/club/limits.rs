//! What a member cannot do, and what a stranger cannot.

use std::io::{Read, Write};
use std::net::{TcpListener, TcpStream};
use std::os::unix::fs::symlink;

use russh::ChannelMsg;

use super::client::{key, wait};
use super::server::{LIBRARY, Server};
use crate::harness::{GO, Sandbox};
use crate::pty::eventually;

#[test]
fn a_command_names_nothing_of_the_hosts_and_shows_none_of_its_paths() {
    let server = Server::start();
    let (ana, sandbox) = (server.join("ana"), &server.sandbox);
    sandbox.write("outside.sgf", "(;GN[secret];B[aa])");
    let (web, outside) = (
        TcpListener::bind("127.0.0.1:0").unwrap(),
        sandbox.path("outside.sgf").display().to_string(),
    );
    let url = format!("http://{}/a.sgf", web.local_addr().unwrap());
    for path in [
        &outside,
        &url,
        "-",
        "outside.sgf",
        "library/../outside.sgf",
        "library/notes.txt",
        "library/secret.sgf",
        "library/absent.sgf",
        "mine/../stars.txt",
    ] {
        for command in ["list", "show --format pgn", "convert"] {
            ana.is_refused(&format!("{command} {path}"), 1, "no such file");
        }
    }
    for command in [
        "sh -c id",
        "analyze library --engine sh",
        "club ban ana",
        "index",
        "convert -o new.sgf",
        "convert -o library/chess.pgn --force",
    ] {
        ana.is_refused(command, 2, "");
    }
    let folder =
        sandbox.path("..").canonicalize().unwrap().file_name().unwrap().display().to_string();
    for command in [
        "list",
        "list / --json",
        "show --format pgn",
        "list --format pgn",
        "convert --to json",
        "list -q path:records",
        "help",
    ] {
        let run = ana.run(command);
        let told = run.stdout + &run.stderr;
        assert!(
            !["secret", "notes", &folder].iter().any(|it| told.contains(it)),
            "{command}: {told}"
        );
    }
    web.set_nonblocking(true).unwrap();
    assert!(
        web.accept().is_err()
            && !sandbox.path("new.sgf").exists()
            && sandbox
                .caches()
                .iter()
                .all(|it| it.starts_with(server.data().canonicalize().unwrap()))
    );
}

#[test]
fn the_clubs_folder_is_never_part_of_the_library() {
    let mut server = Server::serve(Sandbox::new(&LIBRARY), "games --data games/club");
    let code = server.sandbox.run("club --data games/club invitation").stdout;
    server.join_by(&code, "ana").sftp().put("mine/a.sgf", "(;GN[Private];B[aa])").unwrap();
    for (target, link) in
        [("club", "a"), ("club/homes/1/shelf", "b"), ("club/homes/1/shelf/a.sgf", "c.sgf")]
    {
        symlink(target, server.sandbox.path("games").join(link)).unwrap();
    }
    let [private, link] =
        ["games/club/homes/1/shelf/a.sgf", "games/hard.sgf"].map(|it| server.sandbox.path(it));
    std::fs::hard_link(private, link).unwrap();
    // A record of the library's own may have several names.
    std::fs::hard_link(server.sandbox.path("games/chess.pgn"), server.sandbox.path("copy.pgn"))
        .unwrap();
    assert_eq!(server.sandbox.run("club --data games/club backup games/backup.tar").code, 0);
    // The host's own index of the folder has it all, and must not be served.
    assert!(server.sandbox.run("list games").stdout.contains("Private"));
    server.restart("games --data games/club");
    let bo = server.join_by(&code, "bo");
    assert_eq!(
        [
            bo.does("list --count"),
            bo.does("list / --count"),
            server.log_in("ana").does("list / --count")
        ],
        ["3\n", "3\n", "4\n"]
    );
    ["club", "b", "c.sgf", "hard.sgf", "backup.tar"]
        .iter()
        .for_each(|path| bo.is_refused(&format!("show library/{path}"), 1, "no such file"));
    let inside = server.sandbox.run("serve games/b --data games/club --listen 127.0.0.1:0");
    assert!(inside.code == 2 && inside.stderr.contains("never part of the library"));
}

#[test]
fn nothing_is_forwarded() {
    let server = Server::start();
    let (ana, port) = (server.join("ana"), server.address.port().into());
    assert!(wait(ana.0.channel_open_direct_tcpip("127.0.0.1", port, "127.0.0.1", 1)).is_err());
    assert!(
        wait(
            ana.0.channel_open_direct_streamlocal(
                server.sandbox.path("socket").display().to_string()
            )
        )
        .is_err()
    );
    assert!(wait(ana.0.tcpip_forward("127.0.0.1", 0)).is_err());
    let mut channel = ana.channel().channel;
    for request in 0..3 {
        match request {
            0 => wait(channel.agent_forward(true)),
            1 => wait(channel.request_x11(true, true, "MIT-MAGIC-COOKIE-1", "00", 0)),
            _ => wait(channel.request_subsystem(true, "netconf")),
        }
        .unwrap();
        assert!(matches!(wait(channel.wait()), Some(ChannelMsg::Failure)), "{request}");
    }
}

#[test]
fn what_a_member_writes_cannot_command_anothers_terminal() {
    let server = Server::start();
    let (ana, bo, trap) = (server.join("ana"), server.join("bo"), "a\x1b[5Sb\u{9b}5Sc\u{202e}\x07");
    ana.sftp().put("mine/a.sgf", format!("(;CA[UTF-8]PB[{trap}]C[{trap}];B[aa])")).unwrap();
    assert!(ana.sftp().put(&format!("mine/{trap}.sgf"), GO).is_err());
    [
        "share mine/a.sgf bo".to_owned(),
        format!("say @bo '{trap}'"),
        format!("say --to bo '{trap}'"),
    ]
    .iter()
    .for_each(|it| _ = ana.does(it));
    let commands = [
        "list shared",
        "show shared",
        "show shared --json",
        "show shared --svg",
        "convert shared",
        "chat",
        "chat --with ana --json",
        "inbox",
    ];
    let mut screen = bo.screen();
    screen.wait_for("5Sb").press("S").wait_for("a.sgf").press("\r").wait_for("Moves");
    for told in commands
        .map(|command| bo.does(command))
        .into_iter()
        .chain([screen.press("\x03").finish().stdout])
    {
        assert!(
            told.contains("5Sb")
                && !["\x1b[5S", "\u{9b}", "\u{202e}", "\x07"].iter().any(|it| told.contains(it)),
            "{told}"
        );
    }
    bo.is_refused("convert shared --to xqf", 2, "only as text");
    assert!(bo.run("convert shared").stderr.contains("control characters were left out"));
}

#[test]
fn the_hosts_records_are_converted_whole_and_only_so_many_are_sorted() {
    let marked = "(;CA[UTF-8]C[\u{202b}שלום\u{202c}];B[aa])";
    let large = String::from_iter(
        (10..44).rev().map(|day| format!("(;DT[19{day}]C[{}];B[aa])", "x".repeat(1 << 20))),
    );
    let server = Server::serve(
        Sandbox::new(&[("games/a.sgf", marked), ("games/large.sgf", &large)]),
        "games",
    );
    let ana = server.join("ana");
    assert!(ana.does("convert library/a.sgf").contains("\u{202b}שלום\u{202c}"));
    ana.is_refused("convert --sort date", 1, "at most 32 MiB");
}

#[test]
fn pastes_have_a_rate() {
    let server = Server::start();
    let ana = server.join("ana");
    let mut screen = ana.screen();
    screen.press("\r").wait_for("send");
    (0..40).for_each(|_| _ = screen.paste(&"x".repeat(250_000)));
    screen.wait_for("Too much has been pasted");
}

#[test]
fn a_crowd_of_strangers_is_bounded_and_keeps_no_member_out() {
    let server = Server::start();
    let _ana = server.join("ana");
    let mut crowd = Vec::from_iter((0..100).map(|_| {
        let mut stranger = TcpStream::connect(server.address).unwrap();
        stranger.read_exact(&mut [0; 14]).map(|()| stranger).unwrap()
    }));
    server.log_in("ana").does("members");
    crowd.iter().for_each(|stranger| stranger.set_nonblocking(true).unwrap());
    eventually("the oldest being let go", || {
        crowd[..37].iter().all(|it| it.peek(&mut [0]).is_ok()).then_some(())
    });
    crowd[99].write_all(&[0xff; 4096]).unwrap();
    server.log_in("ana").does("members");
}

#[test]
fn a_members_connections_and_channels_are_counted_and_cost_the_others_nothing() {
    let server = Server::start();
    let (ana, bo) = (server.join("ana"), server.join("bo"));
    ana.does("say hello");
    let connections = Vec::from_iter((1..16).map(|_| server.log_in("ana")));
    let mut following =
        Vec::from_iter(connections.iter().chain([&ana]).map(|it| it.begin("chat --follow")));
    following.iter_mut().for_each(|it| _ = it.wait_for("hello"));
    let mut extra = server.connect();
    extra.by_key("ana", key("ana"));
    assert!(wait(extra.0.channel_open_session()).is_err());
    ana.is_refused("members", 1, "at most 16 screens, commands and transfers");
    assert_eq!(
        Vec::from_iter(std::iter::from_fn(|| wait(bo.0.channel_open_session()).ok()).take(100))
            .len(),
        17
    );
    server.log_in("bo").does("members");
    wait(following[0].channel.close()).unwrap();
    eventually("a free channel", || (ana.run("members").code == 0).then_some(()));
}

#[test]
fn long_and_fast_input_is_refused() {
    let server = Server::start();
    let (ana, bo) = (server.join("ana"), server.join("bo"));
    ana.is_refused(&format!("say {}", "x".repeat(1001)), 1, "at most 1,000 characters");
    ana.is_refused(&format!("list -q {}", "x".repeat(20_000)), 1, "at most 16 KiB");
    let refusal = (0..1000).map(|_| ana.run("say again")).find(|run| run.code != 0).unwrap();
    assert!(refusal.code == 1 && refusal.stderr.contains("too fast"));
    let mut legacy = bo.channel();
    wait(legacy.channel.exec(false, &b"say \xc4\xe3\xba\xc3"[..])).unwrap();
    assert!(legacy.finish().stderr.contains("not UTF-8"));
    bo.does("say once");
    let mut screen = ana.screen();
    screen
        .wait_for("once")
        .paste(&"q".repeat(2 << 20))
        .wait_for("A paste has at most 256 KiB")
        .press("L")
        .wait_for("3 records");
}

#[test]
fn a_member_reads_the_library_afresh_one_command_at_a_time() {
    let server = Server::serve(Sandbox::new(&[("games/a.sgf", &GO.repeat(40_000))]), "games");
    let (ana, bo) = (server.join("ana"), server.join("bo"));
    let mut stalled = ana.begin("list library mine --json");
    stalled.wait_until("its first line", |it| !it.stdout.is_empty());
    let again = server.log_in("ana");
    again.is_refused("list library mine --count", 1, "one command of yours at a time");
    assert_eq!([again.does("list --count"), bo.does("list library mine --count")], ["40000\n"; 2]);
}

/// russh's advisories are many, and most are in no database that `cargo audit` reads.
#[test]
fn russh_is_past_its_known_holes_and_the_host_key_is_ed25519() {
    let lock: toml::Table = include_str!("../../../Cargo.lock").parse().unwrap();
    let russh =
        lock["package"].as_array().unwrap().iter().find(|it| it["name"].as_str() == Some("russh"));
    let version = russh.unwrap()["version"].as_str().unwrap().split('.');
    assert!(Vec::from_iter(version.map(|part| part.parse::<u32>().unwrap())) >= vec![0, 67, 1]);
    let server = Server::start();
    let key = russh::keys::PrivateKey::read_openssh_file(server.data().join("host_key")).unwrap();
    assert!(
        key.algorithm().is_ed25519()
            && server.greeting.contains(&key.fingerprint(Default::default()).to_string())
    );
}
