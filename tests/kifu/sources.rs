//! Archives, standard input, URLs, and files as people save them.

use std::io::{BufRead, BufReader, Cursor, Write};
use std::net::TcpListener;

use encoding_rs::{BIG5, GBK, SHIFT_JIS};
use zip::write::SimpleFileOptions;

use crate::harness::{CHESS, GO, Run, Sandbox};

pub fn gzip(bytes: &[u8]) -> Vec<u8> {
    let mut encoder = flate2::write::GzEncoder::new(Vec::new(), flate2::Compression::fast());
    encoder.write_all(bytes).unwrap();
    encoder.finish().unwrap()
}

fn bzip2(bytes: &[u8]) -> Vec<u8> {
    let mut encoder = bzip2::write::BzEncoder::new(Vec::new(), bzip2::Compression::fast());
    encoder.write_all(bytes).unwrap();
    encoder.finish().unwrap()
}

pub fn zip(members: &[(&str, &[u8])]) -> Vec<u8> {
    let mut archive = zip::ZipWriter::new(Cursor::new(Vec::new()));
    for (name, bytes) in members {
        archive.start_file(*name, SimpleFileOptions::default()).unwrap();
        archive.write_all(bytes).unwrap();
    }
    archive.finish().unwrap().into_inner()
}

pub fn tar(members: &[(&[u8], &[u8])]) -> Vec<u8> {
    let mut archive = tar::Builder::new(Vec::new());
    for (name, bytes) in members {
        let mut header = tar::Header::new_old();
        header.as_old_mut().name[..name.len()].copy_from_slice(name);
        header.set_size(bytes.len() as u64);
        header.set_cksum();
        archive.append(&header, *bytes).unwrap();
    }
    archive.into_inner().unwrap()
}

fn packed() -> Sandbox {
    let sandbox = Sandbox::new(&[]);
    let inner = zip(&[
        ("b/game.sgf", GO.as_bytes()),
        ("a.pgn.gz", &gzip(CHESS.as_bytes())),
        ("._game.sgf", b"\0\x05"),
    ]);
    sandbox.write("1.pgn.bz2", bzip2(CHESS.as_bytes()));
    sandbox.write(
        "2.tar.zst",
        zstd::encode_all(&*tar(&[(b"./x/inner.zip", &inner), (b"notes", b"Hello.")]), 1).unwrap(),
    );
    sandbox.write("3.zip", inner);
    sandbox.write("4", [gzip(GO.as_bytes()), gzip(GO.as_bytes())].concat());
    sandbox
}

#[test]
fn archives_are_read_like_folders() {
    let run = packed().run("list --json");
    let mut paths = run.column("/path");
    assert_eq!((paths.len(), &*run.stderr), (10, ""));
    paths.dedup();
    let members = [
        "2.tar.zst/x/inner.zip/a.pgn.gz",
        "2.tar.zst/x/inner.zip/b/game.sgf",
        "3.zip/a.pgn.gz",
        "3.zip/b/game.sgf",
    ];
    assert_eq!(paths, [&["1.pgn.bz2"], &members[..], &["4"]].concat());
}

#[test]
fn a_member_can_be_named() {
    let sandbox = packed();
    assert_eq!(sandbox.run("show --json 2.tar.zst/x/inner.zip/b/game.sgf").column("/plies"), [4]);
    assert_eq!(sandbox.run("list --count 3.zip/b").stdout, "1\n");
    let run = sandbox.run("list 3.zip/c.sgf");
    assert_eq!((run.code, &*run.stderr), (1, "3.zip/c.sgf: there is no such member\n"));
}

#[cfg(unix)]
#[test]
fn the_browser_opens_a_record_in_each_kind_of_archive() {
    let sandbox = packed();
    let mut kifu = crate::pty::Session::start(&sandbox, &[]);
    kifu.wait_for("10 records").press("\r");
    for (place, moves) in (1..).zip([2, 1, 2, 1, 4, 2, 1, 4, 4, 4]) {
        kifu.wait_for(&format!("{place} of 10")).wait_for(&format!("0/{moves}")).press("]");
    }
}

#[test]
fn names_of_members_are_decoded() {
    let sandbox = Sandbox::new(&[]);
    sandbox.write("a.zip", zip_of_legacy_name(&GBK.encode("古力对局").0, &[]));
    sandbox.write("b.tar", tar(&[(&SHIFT_JIS.encode("本因坊戦/表.sgf").0, GO.as_bytes())]));
    assert_eq!(
        sandbox.run("list --json").column("/path"),
        ["a.zip/古力对局.sgf", "b.tar/本因坊戦/表.sgf"]
    );
}

#[test]
fn a_zip_may_have_names_from_western_windows_or_from_two_systems() {
    let sandbox = Sandbox::new(&[]);
    sandbox.write("a.zip", zip_of_legacy_name(b"R\x82ti-H\x81bner", &[]));
    sandbox.write("b.zip", zip_of_legacy_name(&SHIFT_JIS.encode("アマ名人").0, &[]));
    sandbox
        .write("c.zip", zip_of_legacy_name(&GBK.encode("古力对局").0, &["이세돌 대 알파고.sgf"]));
    sandbox.write("d.zip", zip_of_legacy_name(&encoding_rs::IBM866.encode("Партии/Таль").0, &[]));
    let names = [
        "a.zip/Réti-Hübner",
        "b.zip/アマ名人",
        "c.zip/古力对局",
        "c.zip/이세돌 대 알파고",
        "d.zip/Партии/Таль",
    ];
    assert_eq!(sandbox.run("list --json").column("/path"), names.map(|name| format!("{name}.sgf")));
}

/// The zip crate writes only UTF-8, so the first name is put in afterwards.
fn zip_of_legacy_name(stem: &[u8], others: &[&str]) -> Vec<u8> {
    let blank = "#".repeat(stem.len());
    let first = format!("{blank}.sgf");
    let names = [&*first].into_iter().chain(others.iter().copied());
    let mut archive = zip(&Vec::from_iter(names.map(|name| (name, GO.as_bytes()))));
    while let Some(at) = archive.windows(stem.len()).position(|bytes| bytes == blank.as_bytes()) {
        archive[at..at + stem.len()].copy_from_slice(stem);
    }
    archive
}

#[test]
fn members_that_share_a_name_are_all_read() {
    let sandbox = Sandbox::new(&[]);
    sandbox.write("a.zip", zip_of_legacy_name(b"game", &["game.sgf"]));
    let run = sandbox.run("list a.zip --count");
    assert_eq!((&*run.stdout, &*run.stderr), ("2\n", ""));
}

#[test]
fn archives_nest_two_deep_and_no_deeper() {
    let sandbox = Sandbox::new(&[]);
    let innermost = zip(&[("a.sgf", GO.as_bytes())]);
    sandbox.write(
        "1.zip",
        zip(&[("2.zip", &zip(&[("3.zip", &innermost), ("b.sgf", GO.as_bytes())]))]),
    );
    let run = sandbox.run("list --count");
    assert_eq!(
        (&*run.stdout, &*run.stderr),
        ("1\n", "1.zip/2.zip/3.zip: over the limit of archives nested two deep\n")
    );
}

#[test]
fn a_file_that_is_cut_short_keeps_the_records_before_the_cut() {
    let sandbox = Sandbox::new(&[]);
    let whole =
        gzip(String::from_iter((0..900).map(|n| format!("(;PB[{}];B[aa])\n", n * n))).as_bytes());
    sandbox.write("a.sgf.gz", &whole[..whole.len() / 2]);
    let run = sandbox.run("list --count a.sgf.gz");
    assert!(run.stdout.trim().parse::<usize>().unwrap() > 300, "{}", run.stdout);
    assert!(run.code == 1 && run.stderr.starts_with("a.sgf.gz: "), "{}", run.stderr);
}

#[test]
fn standard_input_may_be_packed() {
    let sandbox = Sandbox::new(&[]);
    for (input, path) in [
        (GO.as_bytes().to_vec(), "-"),
        (gzip(GO.as_bytes()), "-"),
        (zip(&[("a.sgf", GO.as_bytes())]), "-/a.sgf"),
    ] {
        assert_eq!(
            Run::of(sandbox.command(&["show", "--json", "-"]).write_stdin(input)).column("/path"),
            [path]
        );
    }
}

/// Serves on loopback until the tests end, and returns its URL.
fn server() -> String {
    let listener = TcpListener::bind("127.0.0.1:0").unwrap();
    let url = format!("http://{}", listener.local_addr().unwrap());
    std::thread::spawn(move || {
        for mut client in listener.incoming().flatten() {
            let request: Vec<_> = BufReader::new(&client)
                .lines()
                .map_while(Result::ok)
                .take_while(|line| !line.is_empty())
                .collect();
            let (head, body) = match request[0].split(' ').nth(1).unwrap() {
                "/old" => ("302 Found\r\nLocation: /game?id=1", Vec::new()),
                "/%E6%A3%8B%20a%2Bb.sgf" => ("200 OK", GO.into()),
                "/odd" => ("302 Found\r\nLocation: ../棋 a%2Bb.sgf", Vec::new()),
                "http://127.0.0.1:9/proxied" => ("200 OK", GO.into()),
                "/loop" => ("302 Found\r\nLocation: /loop", Vec::new()),
                "/huge" => ("200 OK\r\nContent-Length: 2000000000", Vec::new()),
                "/game?id=1" => (
                    "200 OK\r\nContent-Type: text/plain; charset=big5",
                    BIG5.encode("(;PB[鑫];B[aa])").0.into(),
                ),
                _ => ("404 Not Found", Vec::new()),
            };
            let _ = client.write_all(
                &[format!("HTTP/1.1 {head}\r\nConnection: close\r\n\r\n").as_bytes(), &body]
                    .concat(),
            );
        }
    });
    url
}

#[test]
fn a_url_is_followed_and_its_charset_heeded() {
    let (sandbox, url) = (Sandbox::new(&[]), server());
    assert_eq!(sandbox.run(&format!("show --json {url}/old")).column("/players/black"), ["鑫"]);
    for (path, cause) in
        [("gone", "HTTP status 404"), ("loop", "redirect"), ("huge", "limit of 1 GiB")]
    {
        let run = sandbox.run(&format!("list {url}/{path}"));
        assert!(
            run.code == 1 && run.stderr.starts_with(&url) && run.stderr.contains(cause),
            "{}",
            run.stderr
        );
    }
}

#[test]
fn a_missing_file_of_certificates_stops_only_https() {
    let (sandbox, url) = (Sandbox::new(&[]), server() + "/old");
    let list =
        |url: &str| Run::of(sandbox.command(&["list", url]).env("SSL_CERT_FILE", "gone.pem"));
    assert_eq!(list(&url).code, 0);
    let run = list(&url.replace("http", "https"));
    assert!(run.code == 1 && run.stderr.contains("SSL_CERT_FILE, gone.pem: "), "{}", run.stderr);
}

#[test]
fn a_url_may_be_given_as_a_browser_shows_it() {
    let url = server() + "/棋 a%2Bb.sgf";
    assert_eq!(Run::of(&mut Sandbox::new(&[]).command(&["list", "--count", &url])).stdout, "1\n");
}

#[test]
fn proxies_and_redirects_work_as_in_curl() {
    let (sandbox, url) = (Sandbox::new(&[]), server());
    // A port on which nothing answers.
    let closed = TcpListener::bind("127.0.0.1:0").unwrap().local_addr().unwrap();
    let (odd, socks) = (format!("{url}/odd"), format!("socks5://{closed}"));
    for (target, settings, code) in [
        (&*odd, vec![], 0),
        ("http://127.0.0.1:9/proxied", vec![("http_proxy", &*url), ("all_proxy", &socks)], 0),
        (&odd, vec![("https_proxy", &*socks)], 0),
        (&odd, vec![("all_proxy", &*socks), ("no_proxy", "localhost, 127.0.0.1")], 0),
        (&odd, vec![("all_proxy", &*socks), ("no_proxy", "*")], 0),
        (&odd, vec![("all_proxy", &*socks), ("ALL_PROXY", "")], 1),
        (&odd, vec![("ALL_PROXY", &*socks.replace("socks5", "socks"))], 1),
    ] {
        let mut command = sandbox.command(&["list", target]);
        let run = Run::of(command.env_clear().envs(sandbox.environment()).envs(settings.clone()));
        assert_eq!(run.code, code, "{settings:?} {}", run.stderr);
    }
}

#[test]
fn padding_and_a_long_window_do_not_stop_unpacking() {
    let sandbox = Sandbox::new(&[]);
    sandbox.write(
        "a.sgf.gz",
        [gzip(GO.as_bytes()), vec![0; 512], gzip(GO.as_bytes()), vec![0; 9]].concat(),
    );
    sandbox.write("b.sgf.bz2", [bzip2(GO.as_bytes()), vec![0; 512]].concat());
    let mut encoder = zstd::Encoder::new(Vec::new(), 1).unwrap();
    encoder
        .window_log(31)
        .and_then(|()| encoder.write_all(GO.as_bytes()))
        .and_then(|()| encoder.flush())
        .unwrap();
    sandbox.write("c.sgf.zst", encoder.finish().unwrap());
    let run = sandbox.run("list --count");
    assert_eq!((&*run.stdout, &*run.stderr), ("4\n", ""));
    #[cfg(target_os = "linux")]
    assert!(sandbox.run_limited("-v 2000000", "list c.sgf.zst").stderr.contains("zstd window"));
}

#[test]
fn options_override_detection() {
    let sandbox = Sandbox::new(&[]);
    sandbox.write("a.sgf", BIG5.encode("(;CA[gbk]PB[鑫];B[aa](;W[bb]);W[cc])").0);
    assert_eq!(sandbox.run("list --json a.sgf --encoding big5").column("/players/black"), ["鑫"]);
    assert_eq!(sandbox.run("show --json a.sgf").column("/moves/1/move"), ["cc"]);
    assert_eq!(sandbox.run("show --json a.sgf --format sgf").column("/moves/1/move"), ["bb"]);
}

#[test]
fn files_joined_with_cat_may_differ_in_encoding() {
    let sandbox = Sandbox::new(&[]);
    let parts = [
        GBK.encode("(;PB[古力]BR[九段])").0,
        "\u{feff}(;PB[李世石])".as_bytes().into(),
        BIG5.encode("(;CA[big5]PB[許功蓋])").0,
    ];
    sandbox.write("all", parts.concat());
    assert_eq!(
        sandbox.run("list --json all").column("/players/black"),
        ["古力", "李世石", "許功蓋"]
    );
}

#[test]
fn a_signature_is_no_null_move_and_joined_lists_stay_apart() {
    let block = "[EVENT \"End\"]\n[FEN \"4k4/9/9/9/9/9/9/9/9/3K5 w\"]\n";
    let sandbox = Sandbox::new(&[
        ("a", "[Event \"x\"]\n\n1. e4 e5\n\n-- \nThe club\n"),
        ("b.fen", &block.repeat(2)),
    ]);
    assert_eq!(sandbox.run("show --json .").column("/plies"), [2, 0, 0]);
}
