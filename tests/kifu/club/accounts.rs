//! Joining and logging in.

use russh::MethodKind::{KeyboardInteractive, Password, PublicKey};
use russh::client::AuthResult;
use russh::keys::agent::AgentIdentity;
use russh::keys::signature::Signer as _;
use russh::keys::ssh_encoding::Encode;
use russh::keys::{HashAlg, PrivateKey};
use russh::{MethodKind, SendError, Signer};

use super::client::{key, wait};
use super::server::{LIBRARY, PASSWORD, Server};
use crate::harness::Sandbox;
use crate::pty::eventually;

fn failure(methods: &[MethodKind], partial_success: bool) -> AuthResult {
    AuthResult::Failure { remaining_methods: methods.into(), partial_success }
}

/// Offers a key that is someone else's, and can sign only with its own.
struct Forger(PrivateKey);

impl Signer for Forger {
    type Error = russh::AgentAuthError;

    async fn auth_sign(
        &mut self,
        _: &AgentIdentity,
        _: Option<HashAlg>,
        mut data: Vec<u8>,
    ) -> Result<Vec<u8>, Self::Error> {
        let signature = self.0.try_sign(&data).map_err(|_| SendError {})?;
        signature.encode_prefixed(&mut data).unwrap();
        Ok(data)
    }
}

#[test]
fn a_newcomer_is_asked_four_things_and_then_has_a_key_and_a_password() {
    let server = Server::start();
    let mut client = server.connect();
    assert_eq!(client.by_key("join", key("陈思远")), failure(&[KeyboardInteractive], true));
    let typed = format!(" {} ", server.invitation().to_uppercase().replace('-', " "));
    let (has_joined, asked) = client.join(&[&typed, "陈思远", PASSWORD, PASSWORD]);
    assert!(has_joined && asked[0].ends_with(" Invitation:"));
    assert_eq!(asked[1..], ["Name:", "Password:", "Password again:"]);
    assert_eq!(client.run("members --json").column("/name"), ["陈思远"]);
    assert_eq!(server.log_in("陈思远").run("keys --json").json().len(), 1);
    assert!(server.connect().by_password("陳思遠", PASSWORD).success());
    let stored = std::fs::read(server.data().join("club.db-wal")).unwrap();
    let stored = String::from_utf8_lossy(&stored);
    assert!(stored.contains("$argon2id$") && !stored.contains(PASSWORD));
}

#[test]
fn a_mistake_is_explained_in_ascii_and_asked_again() {
    let server = Server::start();
    let (code, _zoe) = (server.invitation(), server.join("Zoë"));
    let mut client = server.connect();
    let (has_joined, asked) = client.join(&["guess", &code, "ZOË", "bo", "short"]);
    assert!(!has_joined && asked.iter().all(|it| it.is_ascii()));
    assert_eq!(
        asked[1..],
        [
            "That is not the club's invitation. Invitation:",
            "Name:",
            "That name is taken. Name:",
            "Password:"
        ]
    );
    let (has_joined, asked) =
        client.join(&[&code, "bo", PASSWORD, "another one", PASSWORD, PASSWORD]);
    assert!(has_joined && asked[4] == "The two passwords differ. Password:");
    assert_eq!(client.does("keys"), "");
}

#[test]
fn only_an_open_club_does_without_the_invitation_in_force() {
    let server = Server::start();
    let old = server.invitation();
    let new = server.sandbox.run("club invitation --new").stdout;
    assert!(
        new.trim_end() == server.invitation()
            && !new.contains(&old)
            && !server.greeting.contains(&old)
    );
    assert!(!server.connect().join(&[&old, "", "ana", PASSWORD, PASSWORD]).0);
    let open = Server::serve(Sandbox::new(&LIBRARY), "games --open");
    assert!(open.connect().join(&["ana", PASSWORD, PASSWORD]).0);
}

#[test]
fn a_key_that_is_only_offered_proves_nothing() {
    let server = Server::start();
    let (code, _members) = (server.invitation(), [server.join("ana"), server.join("bo")]);
    let offer = |client: &mut super::client::Client, user: &str, signer: &str| {
        wait(client.0.authenticate_publickey_with(
            user,
            key("ana").public_key().clone(),
            None,
            &mut Forger(key(signer)),
        ))
        .unwrap()
    };
    assert!(offer(&mut server.connect(), "ana", "ana").success());
    let mut bo = server.connect();
    assert!(!offer(&mut bo, "ana", "bo").success() && !bo.by_key("ana", key("bo")).success());
    assert!(bo.by_key("bo", key("bo")).success() && bo.does("").starts_with("You are bo."));
    // Nor is it enrolled, and one that was proved for a newcomer opens no other account.
    let mut newcomer = server.connect();
    assert!(
        !offer(&mut newcomer, "join", "cy").success()
            && newcomer.join(&[&code, "cy", PASSWORD, PASSWORD]).0
    );
    assert_eq!(newcomer.does("keys"), "");
    let mut stranger = server.connect();
    stranger.by_key("join", key("dan"));
    assert!(
        !stranger.by_key("ana", key("dan")).success()
            && !stranger.by_password("join", "").success()
    );
}

#[test]
fn an_unknown_name_looks_like_a_wrong_password_and_neither_ends_the_login() {
    let server = Server::start();
    let (_ana, mut client) = (server.join("ana"), server.connect());
    let again = failure(&[PublicKey, Password], false);
    for name in ["ana", "nobody\x1b[2J\n"] {
        assert_eq!(wait(client.0.authenticate_none(name)).unwrap(), again);
        assert_eq!(client.by_password(name, "a wrong guess"), again);
        (0..5).for_each(|number| assert_eq!(client.by_key(name, key(&number.to_string())), again));
    }
    assert!(client.by_password("ana", PASSWORD).success());
    client.does("say a private word");
    let log =
        eventually("the log", || Some(server.log()).filter(|log| log.contains("ana by password")));
    assert_eq!(log.matches("failure: wrong name or password").count(), 2);
    assert!(
        !["guess", PASSWORD, "\x1b", "private"].iter().any(|secret| log.contains(secret))
            && log.lines().count() == 4,
        "{log}"
    );
}

#[test]
fn passwords_are_hashed_in_one_buffer_however_many_come_at_once() {
    let server = Server::start();
    let (_ana, before) = (server.join("ana"), server.peak_memory());
    std::thread::scope(|scope| {
        (0..12).for_each(|_| {
            _ = scope.spawn(|| assert!(server.connect().by_password("ana", PASSWORD).success()))
        })
    });
    assert!(
        server.peak_memory() < before + (19 << 10),
        "{before} KiB became {}",
        server.peak_memory()
    );
}

#[test]
fn keys_are_added_as_people_save_them_and_removed() {
    let server = Server::start();
    let (ana, line) = (
        server.join("ana"),
        key("laptop").public_key().to_openssh().unwrap() + " my \x1blaptop\r\n",
    );
    let add = |bytes: &[u8]| ana.begin("keys add --json").press(bytes).finish();
    let from_powershell =
        Vec::from_iter(format!("\u{feff}{line}").encode_utf16().flat_map(u16::to_le_bytes));
    let added = add(&from_powershell).json().remove(0);
    assert_eq!(added["comment"], "my laptop");
    assert_eq!(add(format!("# mine\n\n{line}").as_bytes()).json()[0], added);
    assert!(server.connect().by_key("ana", key("laptop")).success());
    let private = key("laptop").to_openssh(Default::default()).unwrap();
    let many = String::from_iter(
        (0..20).map(|it| key(&it.to_string()).public_key().to_openssh().unwrap() + "\n"),
    );
    for (text, why) in [
        (private.as_str(), "a private key"),
        ("\nssh-ed25519 AAAA", "line 2"),
        (" ", "no public key"),
        (&many, "at most 20"),
    ] {
        let refused = add(text.as_bytes());
        assert!(refused.code == 1 && refused.stderr.contains(why), "{}", refused.stderr);
    }
    let remove = format!("keys remove {}", added["fingerprint"].as_str().unwrap());
    server.join("bo").is_refused(&remove, 1, "you have no key");
    ana.does(&remove);
    assert!(
        !server.connect().by_key("ana", key("laptop")).success()
            && ana.does("keys").lines().count() == 1
    );
}
