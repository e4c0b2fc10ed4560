//! What takes minutes with the real limits, or needs a command that fails on purpose. The tests of
//! the binary cover the rest.

use std::io::Read;
use std::net::{SocketAddr, TcpStream};

use russh::client::{self, Handle};
use russh::keys::PublicKeyOrCertificate;
use russh::{Channel, ChannelMsg};
use tempfile::TempDir;

use super::*;
use crate::club::testing::{club_in, join};

const SHORT: Duration = Duration::from_millis(400);
const PASSWORD: &str = "correct horse";

struct Trusting;

impl client::Handler for Trusting {
    type Error = russh::Error;

    async fn check_server_key(&mut self, _: &PublicKeyOrCertificate) -> Result<bool, Self::Error> {
        Ok(true)
    }
}

/// It stops when it is dropped.
struct Running {
    address: SocketAddr,
    _kept: (tokio::sync::oneshot::Sender<()>, TempDir),
}

fn run_command(mut call: Call) -> u8 {
    match call.line.as_str() {
        "panic" => panic!("on purpose"),
        "flood" => while call.stdout.write_all(&[b'x'; 4096]).is_ok() {},
        _ => {}
    }
    0
}

fn start(limits: Limits) -> Running {
    let (folder, socket) =
        (tempfile::tempdir().unwrap(), TcpListener::bind("127.0.0.1:0").unwrap());
    let (club, address, (keep, dropped)) =
        (club_in(folder.path()), socket.local_addr().unwrap(), tokio::sync::oneshot::channel());
    club.reset_password(&join(&club, "ana").name, Some(PASSWORD)).unwrap();
    let key = HostKey::at(&folder.path().join("key")).unwrap();
    let host = Host {
        club,
        library: Library::default(),
        engines: EnginePool::default(),
        is_open: false,
        run_command,
        limits,
    };
    let stop = Box::pin(async { _ = dropped.await });
    std::thread::spawn(move || Listening::until(socket, || Ok(stop)).unwrap().serve(host, key));
    Running { address, _kept: (keep, folder) }
}

async fn connect(server: &Running) -> Handle<Trusting> {
    client::connect(Arc::default(), server.address, Trusting).await.unwrap()
}

async fn log_in(server: &Running) -> Handle<Trusting> {
    let mut client = connect(server).await;
    assert!(client.authenticate_password("ana", PASSWORD).await.unwrap().success());
    client
}

async fn begin(client: &Handle<Trusting>, command: &str) -> Channel<client::Msg> {
    let channel = client.channel_open_session().await.unwrap();
    channel.exec(false, command).await.map(|()| channel).unwrap()
}

/// The exit code, the length of the output, and the messages.
async fn finish(mut channel: Channel<client::Msg>) -> (u32, usize, String) {
    let (mut length, mut messages) = (0, String::new());
    loop {
        match channel.wait().await.unwrap() {
            ChannelMsg::Data { data } => length += data.len(),
            ChannelMsg::ExtendedData { data, .. } => messages += &String::from_utf8_lossy(&data),
            ChannelMsg::ExitStatus { exit_status } => return (exit_status, length, messages),
            _ => {}
        }
    }
}

#[test]
fn silence_and_a_login_that_never_comes_are_cut_off() {
    for (limits, greeting) in [
        (Limits { greeting: SHORT, ..Limits::default() }, ""),
        (Limits { login: SHORT, ..Limits::default() }, "SSH-2.0-slow\r\n"),
    ] {
        let server = start(limits);
        let mut stream = TcpStream::connect(server.address).unwrap();
        stream.write_all(greeting.as_bytes()).unwrap();
        stream.set_read_timeout(Some(Duration::from_secs(9))).unwrap();
        let mut sent = Vec::new();
        stream.read_to_end(&mut sent).unwrap();
        assert!(sent.starts_with(b"SSH-2.0-kifu\r\n"));
    }
}

#[tokio::test]
async fn no_keepalive_interrupts_a_login_and_a_member_may_think_for_ever() {
    let limits = Limits { login: 3 * SHORT, ..Limits::default() };
    let config =
        limits.config(HostKey::at(&tempfile::tempdir().unwrap().path().join("key")).unwrap().0);
    assert!(config.keepalive_interval > Some(limits.login));
    // Nor does an agent's each wrong key cost a second.
    assert!(config.auth_rejection_time.is_zero() && config.auth_rejection_time_initial.is_none());
    let server = start(limits);
    let client = log_in(&server).await;
    sleep(config.inactivity_timeout.unwrap() + SHORT).await;
    assert_eq!(finish(begin(&client, "").await).await.0, 0);
}

#[tokio::test]
async fn a_panic_ends_its_own_command_and_tells_nothing_of_itself() {
    let server = start(Limits::default());
    let client = log_in(&server).await;
    let told = "kifu: this session has met a fault, which is in the host's log\n".to_owned();
    assert_eq!(finish(begin(&client, "panic").await).await, (1, 0, told));
    assert_eq!(finish(begin(&client, "").await).await.0, 0);
}

#[tokio::test]
async fn a_stalled_reader_holds_up_no_other_channel_and_is_cut_off_with_nothing_queued() {
    let server = start(Limits { stall: SHORT, ..Limits::default() });
    let client = log_in(&server).await;
    let stalled = begin(&client, "flood").await;
    sleep(SHORT / 2).await;
    assert_eq!(finish(begin(&client, "").await).await.0, 0);
    sleep(8 * SHORT).await;
    let (code, length, _) = timeout(Duration::from_secs(30), finish(stalled)).await.unwrap();
    assert!(
        code == 1 && length <= client::Config::default().window_size as usize,
        "{code} {length}"
    );
}
