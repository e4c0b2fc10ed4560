//! Finds out who is at the other end. Only a password or a signature does: a key that is merely
//! offered may be anyone's.

use std::net::IpAddr;
use std::sync::Arc;

use russh::MethodKind::{KeyboardInteractive, Password, PublicKey};
use russh::keys::PublicKey as SshKey;
use russh::server::Auth;
use tokio::time::sleep;

use super::Server;
use super::joining::Joining;
use crate::club::{self, Key, Member, is_join};
use crate::text::excerpt;

pub struct Login {
    pub server: Arc<Server>,
    pub address: IpAddr,
    /// Set only just before the login is accepted.
    pub member: Option<Member>,
    /// The key that a newcomer has proved, and their answers so far.
    pub(super) newcomers_key: Option<Key>,
    pub(super) joining: Joining,
    /// The name for which keys have been refused.
    refused: Option<String>,
}

/// Without the methods, russh would withdraw the one that failed, and a slip would end the login.
pub fn refusal(user: &str) -> Auth {
    let methods = [PublicKey, if is_join(user) { KeyboardInteractive } else { Password }];
    Auth::Reject { proceed_with_methods: Some(methods[..].into()), partial_success: false }
}

impl Login {
    pub fn new(server: Arc<Server>, address: IpAddr) -> Self {
        let (member, newcomers_key, joining, refused) = Default::default();
        Self { server, address, member, newcomers_key, joining, refused }
    }

    pub fn log(&self, event: &str, detail: &str) {
        self.server.host.club.log(&format!("{event}: {detail}, from {}", self.address));
    }

    pub(super) fn accept(&mut self, member: Member, how: &str) -> Auth {
        self.log("login", &format!("{} {how}", member.name));
        (self.member, self.refused) = (Some(member), None);
        Auth::Accept
    }

    /// Checks a secret after the address's delay. `None` counts against the address.
    pub(super) async fn check<T: Send + 'static>(
        &self,
        check: impl FnOnce(&Server) -> club::Result<Option<T>> + Send + 'static,
    ) -> Option<T> {
        let (server, address) = (&self.server, self.address);
        sleep(server.door.delay(address, server.host.club.now())).await;
        let _turn = server.door.hashing.acquire().await;
        let checked = server.blocking(move |server| {
            check(server).inspect(|found| {
                _ = found
                    .is_none()
                    .then(|| server.door.note_failure(address, server.host.club.now()))
            })
        });
        checked.await.ok().flatten()
    }

    pub async fn by_password(&mut self, user: &str, password: &str) -> Auth {
        let (name, password) = (user.to_owned(), password.to_owned());
        match self.check(move |server| server.host.club.by_password(&name, &password)).await {
            Some(member) => self.accept(member, "by password"),
            None => {
                self.log("failure", &format!("wrong name or password for {}", excerpt(user)));
                self.refused = None;
                refusal(user)
            }
        }
    }

    async fn owner_of(&mut self, user: &str, key: &SshKey) -> Option<Member> {
        let (name, key) = (user.to_owned(), Key::of(key));
        let owner = self.server.blocking(move |server| server.host.club.by_key(&name, &key?)).await;
        self.refused = Some(excerpt(user));
        owner.ok().flatten()
    }

    /// Says only whether a signature would be worth making.
    pub async fn offered(&mut self, user: &str, key: &SshKey) -> Auth {
        let is_wanted = match is_join(user) {
            true => Key::of(key).is_ok(),
            false => self.owner_of(user, key).await.is_some(),
        };
        if is_wanted { Auth::Accept } else { refusal(user) }
    }

    pub async fn by_key(&mut self, user: &str, key: &SshKey) -> Auth {
        if is_join(user) {
            self.newcomers_key = Key::of(key).ok();
            return Auth::Reject {
                proceed_with_methods: Some([KeyboardInteractive][..].into()),
                partial_success: true,
            };
        }
        match self.owner_of(user, key).await {
            Some(member) => self.accept(member, "by key"),
            None => refusal(user),
        }
    }
}

impl Drop for Login {
    /// A key that is refused is a failure only if nothing else follows.
    fn drop(&mut self) {
        if let Some(name) = &self.refused {
            self.log("failure", &format!("no key of {name}'s"));
        }
    }
}
