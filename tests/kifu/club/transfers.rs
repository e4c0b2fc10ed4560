//! A member's tree over SFTP.

use russh_sftp::protocol::{FileAttributes, OpenFlags};

use super::client::{told, wait};
use super::server::Server;
use crate::harness::GO;

#[track_caller]
fn refused<T>(result: Result<T, String>, why: &str) {
    let message = result.err().expect("a refusal");
    assert!(message.contains(why), "{message}");
}

#[test]
fn an_upload_comes_back_byte_for_byte_and_is_renamed_and_deleted() {
    let server = Server::start();
    let (ana, bo) = (server.join("ana"), server.join("bo"));
    let (mine, theirs) = (ana.sftp(), bo.sftp());
    let text = format!(
        "先手：先手番\r\n手数----指手--\r\n1 ７六歩(77)\r\n{}",
        "*長い感想\r\n".repeat(20_000)
    );
    let bytes = encoding_rs::SHIFT_JIS.encode(&text).0.into_owned();
    told(mine.0.mkdir("mine/将棋", FileAttributes::default())).unwrap();
    mine.put("/mine/将棋/a.kif", &bytes).unwrap();
    ana.does("share mine/将棋/a.kif bo");
    told(mine.0.rename("mine/将棋/a.kif", "mine/b.kif")).unwrap();
    assert!(
        [mine.get("mine/b.kif"), theirs.get("shared/ana/b.kif")] == [Ok(bytes.clone()), Ok(bytes)]
    );
    assert_eq!(ana.run("list mine --json").column("/encoding"), ["shift_jis"]);
    assert_eq!(
        [mine.names("."), mine.names("mine")].map(Result::unwrap),
        [vec!["games", "mine", "shared"], vec!["b.kif", "将棋"]]
    );
    told(mine.0.remove("mine/b.kif")).and_then(|_| told(mine.0.rmdir("mine/将棋"))).unwrap();
    assert!(mine.names("mine").unwrap().is_empty() && theirs.names("shared").unwrap().is_empty());
    assert!(!server.sandbox.path("../XDG_DATA_HOME/Trash").exists());
}

/// `scp` writes over a file in place, and then cuts it to its length.
#[test]
fn a_file_is_replaced_only_when_its_upload_is_closed_and_the_channel_ends_with_a_status() {
    let server = Server::start();
    let ana = server.join("ana");
    let (sftp, short) = (ana.sftp(), b"(;B[aa])");
    sftp.put("mine/a.sgf", GO).unwrap();
    let file = sftp.open("mine/a.sgf", OpenFlags::WRITE | OpenFlags::CREATE).unwrap();
    told(sftp.0.write(&file, 0, short.to_vec())).unwrap();
    let attributes =
        FileAttributes { size: Some(8), permissions: Some(0o4777), ..FileAttributes::default() };
    told(sftp.0.fsetstat(&file, attributes)).unwrap();
    assert_eq!(sftp.get("mine/a.sgf").unwrap(), GO.as_bytes());
    told(sftp.0.close(file)).unwrap();
    let dropped = sftp.open("mine/a.sgf", OpenFlags::WRITE | OpenFlags::TRUNCATE).unwrap();
    told(sftp.0.write(dropped, 0, b"(;B[bb])".to_vec())).unwrap();
    drop(sftp);
    assert_eq!(ana.sftp().get("mine/a.sgf").unwrap(), short);
    let mut idle = ana.channel();
    wait(idle.channel.request_subsystem(false, "sftp")).unwrap();
    assert_eq!(idle.finish().code, 0);
    ana.is_refused("scp -t mine/", 2, "leave out -O");
}

#[test]
fn what_is_no_record_or_too_much_is_refused_with_the_reason() {
    let server = Server::start();
    let ana = server.join("ana");
    let sftp = ana.sftp();
    refused(sftp.put("mine/run.sh", "#!/bin/sh\nid\n"), "mine/run.sh: not a game record");
    refused(
        sftp.put("mine/a.sgf", zstd::encode_all(GO.as_bytes(), 1).unwrap()),
        "compressed or an archive",
    );
    refused(
        sftp.put("mine/a.sgf", format!("(;C[{}])", "x".repeat(4 << 20))),
        "4 MiB for one record",
    );
    let file = sftp.open("mine/a.sgf", OpenFlags::WRITE | OpenFlags::CREATE).unwrap();
    told(sftp.0.write(&file, 0, GO.into())).unwrap();
    refused(told(sftp.0.write(&file, 16 << 20, vec![b' '])), "16 MiB");
    refused(told(sftp.0.close(file)), "16 MiB");
    assert!(sftp.names("mine").unwrap().is_empty());
    std::fs::File::create(server.data().join("homes/1/shelf/large.sgf"))
        .unwrap()
        .set_len(100 << 20)
        .unwrap();
    refused(sftp.put("mine/a.sgf", GO), "over your quota");
    let open = Vec::from_iter(std::iter::from_fn(|| told(sftp.0.opendir("mine")).ok()).take(100));
    assert_eq!(open.len(), 16);
}

#[test]
fn nothing_outside_a_members_own_files_is_written_and_nothing_unshared_is_read() {
    let server = Server::start();
    let (ana, bo) = (server.join("ana"), server.join("bo"));
    ["mine/shared.sgf", "mine/private.sgf"]
        .iter()
        .for_each(|path| bo.sftp().put(path, GO).unwrap());
    bo.does("share mine/shared.sgf ana");
    let (sftp, host) = (ana.sftp(), server.sandbox.path("games/chess.pgn").display().to_string());
    sftp.put("mine/a.sgf", GO).unwrap();
    for path in [
        "library/chess.pgn",
        &host,
        "mine/../../2/shelf/private.sgf",
        "shared/bo/private.sgf",
        "mine/../stars.txt",
        "../../host_key",
    ] {
        refused(sftp.get(path), "no such file");
        refused(told(sftp.0.stat(path)), "no such file");
    }
    for path in [
        "a.sgf",
        "library/chess.pgn",
        "games/a.sgf",
        "shared/bo/shared.sgf",
        &host,
        "mine/../../2/shelf/a.sgf",
    ] {
        refused(sftp.put(path, GO), "read only");
        refused(told(sftp.0.rename("mine/a.sgf", path)), "read only");
        assert!(
            told(sftp.0.remove(path)).is_err()
                && told(sftp.0.rename(path, "mine/taken.sgf")).is_err()
        );
    }
    refused(told(sftp.0.symlink("mine/link.sgf", &host)), "unsupported");
    let shared = sftp.open("shared/bo/shared.sgf", OpenFlags::READ).unwrap();
    refused(told(sftp.0.write(shared, 0, vec![b'x'])), "no such file is open");
    assert_eq!(told(sftp.0.realpath("mine/../../..")).unwrap().files[0].filename, "/");
    assert_eq!(
        (sftp.names("mine").unwrap(), sftp.get("shared/bo/shared.sgf").unwrap()),
        (vec!["a.sgf".to_owned()], GO.into())
    );
}

#[test]
fn a_member_edits_appends_and_undoes_inside_mine_and_nowhere_else() {
    let server = Server::start();
    let (ana, bo) = (server.join("ana"), server.join("bo"));
    ana.sftp().put("mine/a.sgf", GO).unwrap();
    ana.does("share mine/a.sgf bo");
    // Not as JSON, which gains openings once the library's moves have been read.
    let before = ana.does("list library");
    for path in ["library", "shared", "games", "/", "mine/../library", "mine library"] {
        ana.is_refused(&format!("edit {path} --set event=X"), 1, "only what is in mine/");
    }
    bo.is_refused("edit shared/ana/a.sgf --index 1 --delete", 1, "only what is in mine/");
    bo.is_refused("convert library --append -o shared/ana/a.sgf", 1, "only what is in mine/");
    assert!(ana.does("edit mine --set event=Mine").contains("mine/a.sgf: 1 record"));
    assert_eq!(bo.run("list shared --json").column("/event"), ["Mine"]);
    ana.does("convert mine/a.sgf --append -o mine/a.sgf");
    assert_eq!(ana.does("list mine --count").trim(), "2");
    bo.is_refused("undo", 1, "no change to undo");
    ana.does("edit mine -q event:mine --delete");
    let told = String::from_iter(["undo --list", "undo", "undo", "undo"].map(|it| ana.does(it)));
    assert!(!told.contains(server.data().to_str().unwrap()), "{told}");
    assert_eq!(ana.sftp().get("mine/a.sgf").unwrap(), GO.as_bytes());
    assert_eq!(bo.sftp().names("shared").unwrap(), [""; 0]);
    assert_eq!(ana.does("list library"), before);
}
