//! A club that is served from a sandbox. Its library is `games/`.

use std::fs::{self, File};
use std::io::{BufRead, BufReader};
use std::net::SocketAddr;
use std::path::PathBuf;
use std::process::{Child, Command, ExitStatus, Stdio};

use rustix::process::{Pid, Resource, Rlimit, prlimit};

use super::client::{Client, key};
use crate::harness::{CHESS, GO, KIFU, Sandbox};
use crate::pty::eventually;

pub const PASSWORD: &str = "correct horse";
pub const LIBRARY: [(&str, &str); 4] = [
    ("games/2019/go.sgf", GO),
    ("games/chess.pgn", CHESS),
    ("games/notes.txt", "The secret: 1. e4"),
    ("games/secret.sgf", ""),
];

/// Dropping it kills the server.
pub struct Server {
    pub sandbox: Sandbox,
    pub address: SocketAddr,
    /// What it printed when it was ready.
    pub greeting: String,
    process: Child,
}

impl Server {
    pub fn start() -> Self {
        Self::serve(Sandbox::new(&LIBRARY), "games")
    }

    pub fn serve(sandbox: Sandbox, arguments: &str) -> Self {
        let (process, greeting, address) = launch(&sandbox, arguments);
        Self { sandbox, address, greeting, process }
    }

    /// After `kill -9`, unless it has ended.
    pub fn restart(&mut self, arguments: &str) {
        self.kill();
        (self.process, self.greeting, self.address) = launch(&self.sandbox, arguments);
    }

    pub fn kill(&mut self) {
        let _ = (self.process.kill(), self.process.wait());
    }

    pub fn terminate(&mut self) -> ExitStatus {
        let kill = format!("kill -TERM {}", self.process.id());
        assert!(Command::new("sh").args(["-c", &kill]).status().unwrap().success());
        eventually("the end of the server", || self.process.try_wait().unwrap())
    }

    pub fn data(&self) -> PathBuf {
        self.sandbox.path("../XDG_DATA_HOME/kifu/club")
    }

    pub fn invitation(&self) -> String {
        self.sandbox.run("club invitation").stdout.trim_end().to_owned()
    }

    pub fn log(&self) -> String {
        fs::read_to_string(self.sandbox.path("../log")).unwrap()
    }

    /// In KiB, the most that it has used.
    pub fn peak_memory(&self) -> u64 {
        let status = fs::read_to_string(format!("/proc/{}/status", self.process.id())).unwrap();
        status.split("VmHWM:").nth(1).unwrap().split_whitespace().next().unwrap().parse().unwrap()
    }

    /// No file can grow past so many bytes, as if the disk were full.
    pub fn limit_files(&self, bytes: Option<u64>) {
        let (server, limit) =
            (Pid::from_child(&self.process), Rlimit { current: bytes, maximum: None });
        prlimit(Some(server), Resource::Fsize, limit).unwrap();
    }

    pub fn connect(&self) -> Client {
        Client::connect(self.address)
    }

    /// A new member, with the key of their name.
    pub fn join(&self, name: &str) -> Client {
        self.join_by(&self.invitation(), name)
    }

    pub fn join_by(&self, invitation: &str, name: &str) -> Client {
        let mut client = self.connect();
        assert!(!client.by_key("join", key(name)).success());
        let (has_joined, asked) = client.join(&[invitation, name, PASSWORD, PASSWORD]);
        assert!(has_joined, "{asked:?}");
        client
    }

    pub fn log_in(&self, name: &str) -> Client {
        let mut client = self.connect();
        assert!(client.by_key(name, key(name)).success());
        client
    }
}

impl Drop for Server {
    fn drop(&mut self) {
        self.kill();
    }
}

/// The host's own terminal has no colour, which must not matter.
fn launch(sandbox: &Sandbox, arguments: &str) -> (Child, String, SocketAddr) {
    let log = File::options().create(true).append(true).open(sandbox.path("../log")).unwrap();
    let mut command = Command::new(KIFU);
    command.args(["serve", "--listen", "127.0.0.1:0"]).args(arguments.split_whitespace());
    command.current_dir(sandbox.path("")).envs(sandbox.environment()).env("NO_COLOR", "1");
    let mut process = command.stdout(Stdio::piped()).stderr(log).spawn().unwrap();
    let lines =
        Vec::from_iter(BufReader::new(process.stdout.take().unwrap()).lines().take(4).flatten());
    let address = lines.first().and_then(|line| line.strip_prefix("Listening on ")?.parse().ok());
    let address =
        address.unwrap_or_else(|| panic!("{:?}", fs::read_to_string(sandbox.path("../log"))));
    (process, lines.join("\n"), address)
}
