//! The club as OpenSSH's own programs meet it.

use std::fs;
use std::os::unix::fs::PermissionsExt;

use assert_cmd::Command;

use super::server::{PASSWORD, Server};
use crate::harness::{GO, Run};
use crate::pty::Session;

/// Answers each prompt with the next line of a file.
const ASKPASS: &str = "#!/bin/sh\nhead -n 1 answers && sed -i 1d answers\n";

/// In its sandbox, `-F config` knows the server as `club`, and has the key `key`.
pub fn start(key_type: &str) -> Server {
    let server = Server::start();
    let port = server.address.port();
    let config = format!(
        "Host club\nHostName 127.0.0.1\nPort {port}\nUserKnownHostsFile known\nStrictHostKeyChecking accept-new\n\
        IdentityFile key\nIdentitiesOnly yes\nIdentityAgent none\nLogLevel INFO\n"
    );
    server.sandbox.write("config", config);
    server.sandbox.write("askpass", ASKPASS);
    fs::set_permissions(server.sandbox.path("askpass"), fs::Permissions::from_mode(0o700)).unwrap();
    assert_eq!(shell(&server, &format!("ssh-keygen -q -t {key_type} -N '' -f key"), &[]).code, 0);
    server
}

pub fn shell(server: &Server, line: &str, answers: &[&str]) -> Run {
    server.sandbox.write("answers", answers.join("\n") + "\n");
    let mut shell = Command::new("sh");
    shell
        .current_dir(server.sandbox.path(""))
        .envs([("SSH_ASKPASS", "./askpass"), ("SSH_ASKPASS_REQUIRE", "force")]);
    Run::of(shell.args(["-c", line]).timeout(std::time::Duration::from_secs(60)))
}

pub fn join(server: &Server, name: &str) {
    let joined =
        shell(server, "ssh -F config join@club", &[&server.invitation(), name, PASSWORD, PASSWORD]);
    assert!(
        joined.code == 0 && joined.stdout.contains(name) && !joined.stderr.contains('\\'),
        "{}",
        joined.stderr
    );
}

#[test]
#[ignore = "needs OpenSSH's client"]
fn each_kind_of_key_is_enrolled_and_a_mistyped_password_is_asked_again() {
    for key_type in ["ed25519", "ecdsa", "rsa"] {
        let server = start(key_type);
        join(&server, "陈思远");
        assert_eq!(
            shell(&server, "ssh -F config -o BatchMode=yes 陈思远@club list --count", &[]).stdout,
            "3\n"
        );
        let keys = shell(
            &server,
            "ssh -F config -o PubkeyAuthentication=no 陈思远@club keys",
            &["a slip", PASSWORD],
        )
        .stdout;
        assert!(
            shell(&server, "ssh-keygen -l -f key", &[])
                .stdout
                .contains(keys.split(' ').next().unwrap())
                && !keys.is_empty()
        );
    }
}

#[test]
#[ignore = "needs OpenSSH's client"]
fn scp_and_sftp_copy_quietly_and_say_why_they_cannot() {
    let server = start("ed25519");
    join(&server, "ana");
    server.sandbox.write("short.sgf", "(;B[aa])");
    for line in [
        "scp -F config -r games/2019 ana@club:mine/ && scp -F config -rp games/2019 games/chess.pgn ana@club:mine",
        "scp -F config 'ana@club:mine/2019/*.sgf' back.sgf && scp -F config short.sgf ana@club:mine/chess.pgn",
        "printf 'cd mine\\nrename chess.pgn b.sgf\\nget b.sgf\\nrm 2019/go.sgf\\nrmdir 2019\\nls -l\\n' | sftp -F config -b - ana@club",
        "cmp short.sgf b.sgf",
    ] {
        let run = shell(&server, line, &[]);
        assert_eq!((run.code, run.stderr.as_str()), (0, ""), "{line}");
    }
    assert_eq!(fs::read_to_string(server.sandbox.path("back.sgf")).unwrap(), GO);
    server.sandbox.write("large.sgf", GO.repeat(150_000));
    for (line, why) in [
        ("scp -F config config ana@club:mine/", "not a game record"),
        ("scp -F config large.sgf ana@club:mine/", "16 MiB"),
        ("scp -F config short.sgf ana@club:", "your own records go in mine/"),
        ("scp -F config -O short.sgf ana@club:mine/", "leave out -O"),
        ("scp -F config ana@club:library/chess.pgn .", "No such file"),
        ("ssh -F config -W 127.0.0.1:$(sed -n 's/Port //p' config) ana@club", "open failed"),
    ] {
        let run = shell(&server, line, &[]);
        assert!(run.code != 0 && run.stderr.matches(why).count() == 1, "{line}: {}", run.stderr);
    }
    assert_eq!(
        shell(&server, "ssh -F config ana@club list mine --json", &[]).column("/path"),
        ["mine/b.sgf"]
    );
}

#[test]
#[ignore = "needs OpenSSH's client"]
fn a_newcomer_at_a_terminal_goes_on_into_the_club() {
    let server = start("ed25519");
    let mut terminal = Session::shell(&server.sandbox, "ssh -F config join@club");
    for (prompt, answer) in [
        ("Invitation:", &*server.invitation()),
        ("Name:", "Zoë"),
        ("Password:", PASSWORD),
        ("Password again:", PASSWORD),
    ] {
        terminal.wait_for(prompt).press(&format!("{answer}\r"));
    }
    assert!(!terminal.screen().contents().contains(PASSWORD));
    terminal
        .wait_for("1 online")
        .press("\rこんばんは\r")
        .wait_for("Zoë  こんばんは")
        .press("\x18")
        .wait_for("3 records");
    terminal
        .resize(100, 30)
        .wait_until("the new size", |it| it.screen().contents().lines().count() == 30);
    assert!(terminal.press("\x03").finish().success());
}

#[test]
#[ignore = "needs OpenSSH's client"]
fn a_reader_that_stalls_holds_up_no_other_channel_of_its_connection() {
    let server = start("ed25519");
    server.sandbox.write("games/many.sgf", GO.repeat(30_000));
    join(&server, "ana");
    crate::pty::eventually("the new records", || {
        (shell(&server, "ssh -F config ana@club list --count", &[]).stdout == "30003\n")
            .then_some(())
    });
    let line = "ssh -F config -S socket -M -fN -o ControlPersist=20 ana@club >/dev/null 2>&1
        ssh -F config -S socket ana@club list --json | { head -c 1; sleep 3; ssh -F config -S socket ana@club -n members; wc -l; }
        ssh -F config -S socket -O exit ana@club";
    let told = shell(&server, line, &[]).stdout;
    assert!(told.contains("idle") && told.ends_with("30003\n"), "{told}");
}
