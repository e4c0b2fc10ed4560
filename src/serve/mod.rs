//! Serves a [club](crate::club) over SSH. Only this module knows SSH, and only it is asynchronous.
//!
//! A [connection] is a task, which waits at the [door] until it has [logged in](login). Each of its
//! [channels](channel) then gets a thread, for a [screen], a command or [file transfer](sftp). What
//! a thread prints goes through a [link], which blocks it while its reader lags.

mod channel;
mod connection;
mod door;
mod host_key;
mod joining;
mod limits;
mod link;
mod log;
mod login;
mod screen;
mod sftp;
#[cfg(test)]
mod tests;

use std::collections::HashMap;
use std::io::{self, Read, Write};
use std::net::TcpListener;
use std::sync::{Arc, Mutex};
use std::time::Duration;

pub use host_key::HostKey;
pub use limits::Limits;
pub use log::Log;
use tokio::sync::{Semaphore, watch};
use tokio::time::{sleep, timeout};

use crate::club::{self, Club, ClubError, Member, MemberId};
use crate::engine::EnginePool;
use crate::library::Library;
use crate::source::locked;
use crate::ui::Settings;

/// How often the server looks for what `kifu club` has changed, and at the clocks.
const LOOK_GAP: Duration = Duration::from_millis(100);
/// How long sessions get to keep their unsaved work when the server stops.
const LAST_WORDS: Duration = Duration::from_secs(5);
/// After a failure to accept a connection, such as for want of file descriptors.
const ACCEPT_PAUSE: Duration = Duration::from_millis(100);

/// What is served.
pub struct Host {
    pub club: Club,
    /// It must be labelled.
    pub library: Library,
    pub engines: EnginePool,
    /// Whether a newcomer needs no invitation.
    pub is_open: bool,
    /// Runs a member's command, and gives its exit code.
    pub run_command: fn(Call) -> u8,
    pub limits: Limits,
}

/// A member's command, with what it runs on.
pub struct Call {
    pub line: String,
    pub member: Member,
    pub library: Library,
    pub settings: Settings,
    pub is_terminal: bool,
    pub stdin: Box<dyn Read + Send>,
    pub stdout: Box<dyn Write + Send>,
    pub stderr: Box<dyn Write + Send>,
    /// Nothing is sent on it. It disconnects when nobody waits for the command any more.
    pub hang_up: crossbeam_channel::Receiver<()>,
}

/// A server that has its socket and its signals, and has yet to answer.
pub struct Listening {
    runtime: tokio::runtime::Runtime,
    socket: tokio::net::TcpListener,
    stop: Stop,
}

type Stop = std::pin::Pin<Box<dyn Future<Output = ()> + Send>>;

struct Server {
    host: Host,
    config: Arc<russh::server::Config>,
    door: door::Door,
    /// Each member's channels.
    channels: Mutex<HashMap<MemberId, Arc<Semaphore>>>,
    dismissed: watch::Sender<Dismissed>,
    /// Keeps an older list of bans from replacing a newer.
    catching_up: Mutex<()>,
}

/// Who has to leave.
#[derive(Default, PartialEq)]
struct Dismissed {
    everyone: bool,
    banned: Vec<MemberId>,
}

impl Listening {
    pub fn on(socket: TcpListener) -> io::Result<Self> {
        limits::allow_many_files();
        Self::until(socket, || Ok(Box::pin(stop_signal()?)))
    }

    fn until(socket: TcpListener, stop: impl FnOnce() -> io::Result<Stop>) -> io::Result<Self> {
        let runtime = tokio::runtime::Builder::new_multi_thread().enable_all().build()?;
        let _inside = runtime.enter();
        socket.set_nonblocking(true)?;
        let (socket, stop) = (tokio::net::TcpListener::from_std(socket)?, stop()?);
        Ok(Self { runtime, socket, stop })
    }

    /// Returns after SIGTERM or Ctrl-C, once the members have been told.
    pub fn serve(self, host: Host, key: HostKey) {
        let Self { runtime, socket, stop } = self;
        let (config, door) = (host.limits.config(key.0).into(), door::Door::new(host.limits));
        let (channels, dismissed, catching_up) = Default::default();
        let server = Arc::new(Server { host, config, door, channels, dismissed, catching_up });
        runtime.block_on(async {
            tokio::select! {
                () = accept(&server, socket) => {}
                () = follow_host(&server) => {}
                () = stop => server.host.club.log("stopping"),
            }
            server.dismissed.send_modify(|dismissed| dismissed.everyone = true);
            // Each connection and each thread holds a receiver.
            let _ = timeout(LAST_WORDS, server.dismissed.closed()).await;
        });
        runtime.shutdown_background();
    }
}

#[cfg(unix)]
fn stop_signal() -> io::Result<impl Future<Output = ()>> {
    use tokio::signal::unix::{SignalKind, signal};

    let (mut term, mut int) = (signal(SignalKind::terminate())?, signal(SignalKind::interrupt())?);
    Ok(async move {
        tokio::select! { _ = term.recv() => {}, _ = int.recv() => {} }
    })
}

#[cfg(not(unix))]
fn stop_signal() -> io::Result<impl Future<Output = ()>> {
    Ok(async { _ = tokio::signal::ctrl_c().await })
}

async fn accept(server: &Arc<Server>, socket: tokio::net::TcpListener) {
    loop {
        match socket.accept().await {
            Ok((stream, peer)) => {
                _ = tokio::spawn(connection::serve(
                    server.clone(),
                    stream,
                    peer.ip().to_canonical(),
                ))
            }
            Err(error) => {
                server.host.club.log(&format!("fault: no connection can be accepted: {error}"));
                sleep(ACCEPT_PAUSE).await;
            }
        }
    }
}

async fn follow_host(server: &Arc<Server>) {
    loop {
        let look = |server: &Server| {
            server.host.club.keep_time();
            server.catch_up()
        };
        let _ = server.blocking(look).await;
        sleep(LOOK_GAP).await;
    }
}

impl Server {
    /// The club blocks, so it is asked on another thread.
    async fn blocking<T: Send + 'static>(
        self: &Arc<Self>,
        work: impl FnOnce(&Self) -> club::Result<T> + Send + 'static,
    ) -> club::Result<T> {
        let server = self.clone();
        let done = tokio::task::spawn_blocking(move || work(&server)).await;
        done.unwrap_or_else(|_| Err(ClubError::Fault("the server has failed".to_owned())))
    }

    fn catch_up(&self) -> club::Result<()> {
        let _alone = locked(&self.catching_up);
        if let Some(banned) = self.host.club.catch_up()? {
            self.dismissed.send_modify(|dismissed| dismissed.banned = banned);
        }
        Ok(())
    }

    /// Comes with the reason when the member has to leave, or with `None` when everyone has.
    async fn dismissal(&self, member: Option<MemberId>) -> &'static str {
        let is_banned = |it: &Dismissed| member.is_some_and(|id| it.banned.contains(&id));
        match self.dismissed.subscribe().wait_for(|it| it.everyone || is_banned(it)).await {
            Ok(dismissed) if is_banned(&dismissed) => "the host has banned you",
            _ => "the club is closing: the host has stopped it",
        }
    }
}
