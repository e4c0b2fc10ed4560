//! An SSH client whose calls block.

use std::net::SocketAddr;
use std::sync::{Arc, LazyLock};
use std::time::Duration;

use russh::client::{self, AuthResult, Handle, KeyboardInteractiveAuthResponse as Asked, Msg};
use russh::keys::ssh_key::private::Ed25519Keypair;
use russh::keys::{PrivateKey, PrivateKeyWithHashAlg, PublicKeyOrCertificate};
use russh::{Channel, ChannelMsg};
use russh_sftp::client::RawSftpSession;
use russh_sftp::protocol::{FileAttributes, OpenFlags};
use tokio::runtime::Runtime;

use crate::harness::Run;

pub struct Client(pub Handle<Trusting>);

pub struct Trusting;

/// A screen or a command, and all that it has sent so far.
pub struct Remote {
    pub channel: Channel<Msg>,
    pub stdout: Vec<u8>,
    pub stderr: String,
    pub terminal: vt100::Parser,
    code: Option<u32>,
}

/// Its errors are the server's messages.
pub struct Sftp(pub RawSftpSession);

/// Only a failing test waits long.
#[track_caller]
pub fn wait<T>(future: impl Future<Output = T>) -> T {
    static RUNTIME: LazyLock<Runtime> = LazyLock::new(|| Runtime::new().unwrap());
    RUNTIME.block_on(async { tokio::time::timeout(Duration::from_secs(60), future).await }).unwrap()
}

/// The same for the same word.
pub fn key(word: &str) -> PrivateKey {
    let mut seed = [0; 32];
    seed[..word.len()].copy_from_slice(word.as_bytes());
    Ed25519Keypair::from_seed(&seed).into()
}

impl client::Handler for Trusting {
    type Error = russh::Error;

    async fn check_server_key(&mut self, _: &PublicKeyOrCertificate) -> Result<bool, Self::Error> {
        Ok(true)
    }
}

impl Client {
    pub fn connect(address: SocketAddr) -> Self {
        let mut config = client::Config::default();
        config.nodelay = true;
        Self(wait(client::connect(config.into(), address, Trusting)).unwrap())
    }

    pub fn by_key(&mut self, user: &str, key: PrivateKey) -> AuthResult {
        wait(self.0.authenticate_publickey(user, PrivateKeyWithHashAlg::new(Arc::new(key), None)))
            .unwrap()
    }

    pub fn by_password(&mut self, user: &str, password: &str) -> AuthResult {
        wait(self.0.authenticate_password(user, password)).unwrap()
    }

    /// Says whether the answers got it in, and what it was told and asked.
    pub fn join(&mut self, answers: &[&str]) -> (bool, Vec<String>) {
        let (mut answers, mut asked) = (answers.iter(), Vec::new());
        let mut next = wait(self.0.authenticate_keyboard_interactive_start("join", None)).unwrap();
        while let Asked::InfoRequest { instructions, prompts, .. } = &next {
            asked.push(format!("{instructions} {}", prompts[0].prompt).trim().to_owned());
            let Some(&answer) = answers.next() else { break };
            next = wait(self.0.authenticate_keyboard_interactive_respond(vec![answer.to_owned()]))
                .unwrap();
        }
        (matches!(next, Asked::Success), asked)
    }

    pub fn channel(&self) -> Remote {
        let (channel, (stdout, stderr, terminal, code)) =
            (wait(self.0.channel_open_session()).unwrap(), Default::default());
        Remote { channel, stdout, stderr, terminal, code }
    }

    pub fn begin(&self, command: &str) -> Remote {
        let remote = self.channel();
        wait(remote.channel.exec(false, command)).unwrap();
        remote
    }

    pub fn run(&self, command: &str) -> Run {
        self.begin(command).finish()
    }

    /// It must succeed. Gives what it printed.
    #[track_caller]
    pub fn does(&self, command: &str) -> String {
        let run = self.run(command);
        assert_eq!(run.code, 0, "{command}: {}", run.stderr);
        run.stdout
    }

    /// For a command that prints one object.
    #[track_caller]
    pub fn asks(&self, command: &str) -> serde_json::Value {
        self.run(&format!("{command} --json")).json().remove(0)
    }

    /// `None` if the connection is lost before the command has ended.
    pub fn tries(&self, command: &str) -> Option<Run> {
        let (channel, (stdout, stderr, terminal, code)) =
            (wait(self.0.channel_open_session()).ok()?, Default::default());
        wait(channel.exec(false, command)).ok()?;
        Some(Remote { channel, stdout, stderr, terminal, code }.finish())
            .filter(|run| run.code != -1)
    }

    #[track_caller]
    pub fn is_refused(&self, command: &str, code: i32, why: &str) {
        let run = self.run(command);
        assert!(
            run.code == code && run.stderr.contains(why) && run.stdout.is_empty(),
            "{command}: {} {}{}",
            run.code,
            run.stdout,
            run.stderr
        );
    }

    pub fn screen(&self) -> Remote {
        self.screen_on("xterm-256color", (80, 24), &[])
    }

    pub fn screen_on(
        &self,
        term: &str,
        (columns, rows): (u32, u32),
        variables: &[(&str, &str)],
    ) -> Remote {
        let remote = self.channel();
        wait(remote.channel.request_pty(false, term, columns, rows, 0, 0, &[])).unwrap();
        variables
            .iter()
            .for_each(|&(name, value)| wait(remote.channel.set_env(false, name, value)).unwrap());
        wait(remote.channel.request_shell(false)).unwrap();
        remote
    }

    pub fn sftp(&self) -> Sftp {
        let channel = self.channel().channel;
        Sftp(wait(async {
            channel.request_subsystem(false, "sftp").await.unwrap();
            let session = RawSftpSession::new(channel.into_stream());
            session.set_timeout(60);
            session.init().await.map(|_| session).unwrap()
        }))
    }
}

impl Remote {
    /// False once the channel has closed.
    fn receive(&mut self) -> bool {
        match wait(async {
            tokio::time::timeout(Duration::from_secs(40), self.channel.wait()).await
        }) {
            Ok(Some(ChannelMsg::Data { data })) => {
                self.terminal.process(&data);
                self.stdout.extend(&data);
            }
            Ok(Some(ChannelMsg::ExtendedData { data, .. })) => {
                self.stderr += &String::from_utf8_lossy(&data)
            }
            Ok(Some(ChannelMsg::ExitStatus { exit_status })) => self.code = Some(exit_status),
            Ok(Some(ChannelMsg::Close) | None) | Err(_) => return false,
            Ok(Some(_)) => {}
        }
        true
    }

    pub fn press(&mut self, keys: impl AsRef<[u8]>) -> &mut Self {
        wait(self.channel.data_bytes(keys.as_ref().to_vec())).unwrap();
        self
    }

    pub fn paste(&mut self, text: &str) -> &mut Self {
        self.press(format!("\x1b[200~{text}\x1b[201~"))
    }

    pub fn resize(&mut self, columns: u16, rows: u16) -> &mut Self {
        self.terminal.screen_mut().set_size(rows.try_into().unwrap(), columns.try_into().unwrap());
        wait(self.channel.window_change(columns.into(), rows.into(), 0, 0)).unwrap();
        self
    }

    pub fn text(&self) -> String {
        self.terminal.screen().contents()
    }

    pub fn has_sent(&self, text: &str) -> bool {
        String::from_utf8_lossy(&self.stdout).contains(text)
    }

    #[track_caller]
    pub fn wait_until(&mut self, what: &str, holds: impl Fn(&Self) -> bool) -> &mut Self {
        while !holds(self) {
            assert!(self.receive(), "no {what:?} in\n{}\n{}", self.text(), self.stderr);
        }
        self
    }

    #[track_caller]
    pub fn wait_for(&mut self, text: &str) -> &mut Self {
        self.wait_until(text, |remote| remote.text().contains(text))
    }

    /// Ends its input, and waits for its end. Without an exit status the code is -1.
    pub fn finish(&mut self) -> Run {
        let _ = wait(self.channel.eof());
        while self.receive() {}
        let (stdout, stderr) =
            (String::from_utf8_lossy(&self.stdout).into_owned(), self.stderr.clone());
        Run { stdout, stderr, code: self.code.map_or(-1, |code| code as i32) }
    }
}

impl Sftp {
    pub fn open(&self, path: &str, flags: OpenFlags) -> Result<String, String> {
        told(self.0.open(path, flags, FileAttributes::default())).map(|it| it.handle)
    }

    pub fn put(&self, path: &str, bytes: impl AsRef<[u8]>) -> Result<(), String> {
        let file = self.open(path, OpenFlags::WRITE | OpenFlags::CREATE | OpenFlags::TRUNCATE)?;
        let mut parts = bytes.as_ref().chunks(1 << 15).zip((0..).step_by(1 << 15));
        let written =
            parts.try_for_each(|(part, at)| told(self.0.write(&file, at, part.to_vec())).map(drop));
        told(self.0.close(file)).and(written)
    }

    pub fn get(&self, path: &str) -> Result<Vec<u8>, String> {
        let (file, mut bytes) = (self.open(path, OpenFlags::READ)?, Vec::new());
        while let Ok(part) = told(self.0.read(&file, bytes.len() as u64, 1 << 15)) {
            bytes.extend(part.data);
        }
        told(self.0.close(file)).map(|_| bytes)
    }

    pub fn names(&self, folder: &str) -> Result<Vec<String>, String> {
        let (folder, mut names) = (told(self.0.opendir(folder))?.handle, Vec::new());
        while let Ok(part) = told(self.0.readdir(&folder)) {
            names.extend(part.files.into_iter().map(|file| file.filename));
        }
        told(self.0.close(folder)).map(|_| names)
    }
}

pub fn told<T, E: ToString>(request: impl Future<Output = Result<T, E>>) -> Result<T, String> {
    wait(request).map_err(|error| error.to_string())
}
