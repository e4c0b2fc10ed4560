//! What a connection may take of the server.

use std::time::Duration;

use russh::keys::PrivateKey;
use russh::server::Config;
use russh::{MethodKind, SshId};

use crate::club::Rate;

/// At once, for one member, over all their connections.
pub const MOST_CHANNELS: usize = 16;
/// Columns and rows. A larger window is used only this far.
pub const LARGEST_WINDOW: (u32, u32) = (400, 150);
pub const LONGEST_PASTE: usize = 256 << 10;
pub const LONGEST_COMMAND: usize = 16 << 10;
/// What may wait for a command to read it. One that leaves more unread for so long is given no more.
pub const UNREAD_INPUT: (usize, Duration) = (64 << 10, Duration::from_secs(2));
/// Keys, clicks and changes of size, and the bytes of pastes.
pub const EVENTS: Rate = Rate { burst: 10_000.0, per_second: 500.0 };
pub const PASTES: Rate = Rate { burst: 16.0 * LONGEST_PASTE as f64, per_second: 65_536.0 };
/// In bytes, what a client may send ahead on a channel.
pub const WINDOW: u32 = 512 << 10;

/// The limits that a test cannot wait for or afford.
#[derive(Clone, Copy)]
pub struct Limits {
    /// For a client to say that it speaks SSH, and then to log in.
    pub greeting: Duration,
    pub login: Duration,
    /// For a reader to take any of what is waiting.
    pub stall: Duration,
    /// Connections that have not logged in, from one address and from all.
    pub strangers_an_address: usize,
    pub strangers: usize,
}

impl Default for Limits {
    fn default() -> Self {
        let [greeting, login, stall] = [10, 120, 300].map(Duration::from_secs);
        Self { greeting, login, stall, strangers_an_address: 64, strangers: 512 }
    }
}

impl Limits {
    pub(super) fn config(self, key: PrivateKey) -> Config {
        let mut config = Config::default();
        config.server_id = SshId::Standard("SSH-2.0-kifu".into());
        config.keys = vec![key];
        config.methods = [MethodKind::PublicKey, MethodKind::Password][..].into();
        // A wrong password is slowed by its address. A key that is not the member's costs nothing,
        // since an agent offers all that it has.
        config.auth_rejection_time = Duration::ZERO;
        config.max_auth_attempts = 20;
        // OpenSSH gives up if a keep-alive comes while it asks for a password.
        let keepalive = self.login + self.login / 4;
        config.keepalive_interval = Some(keepalive);
        // The answers to keep-alives count as activity, so only a dead link meets this.
        config.inactivity_timeout = Some(4 * keepalive);
        (config.max_channels, config.window_size) = (MOST_CHANNELS + 1, WINDOW);
        config
    }
}

/// Each connection is an open file, and the usual soft limit is 1,024.
pub fn allow_many_files() {
    #[cfg(unix)]
    {
        use rustix::process::{Resource, Rlimit, getrlimit, setrlimit};

        let maximum = getrlimit(Resource::Nofile).maximum;
        let _ = setrlimit(Resource::Nofile, Rlimit { current: maximum, maximum });
    }
}
