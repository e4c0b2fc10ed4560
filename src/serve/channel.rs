//! One channel: what it asks for, the thread that does that, and how it ends.

use std::io;
use std::sync::Arc;
use std::thread;
use std::time::Duration;

use russh::server::Msg;
use russh::{Channel, ChannelMsg, ChannelReadHalf};
use tokio::io::{AsyncWriteExt, DuplexStream, duplex};
use tokio::sync::{Semaphore, oneshot, watch};
use tokio::time::timeout;

use super::limits::{LONGEST_COMMAND, MOST_CHANNELS, UNREAD_INPUT, WINDOW};
use super::link::Link;
use super::screen::{self, Terminal};
use super::{Call, Server, sftp};
use crate::club::Member;
use crate::source::locked;
use crate::ui::{LEAVE_SCREEN, mouse_reports};

pub const SFTP: &str = "sftp";
/// For the last words on a channel, whose reader may be stuck.
const PARTING: Duration = Duration::from_secs(2);
const CTRL_C: u8 = 3;

enum Request {
    Screen,
    Command(Vec<u8>),
    Sftp,
}

/// Who is at the other end of a channel, and the way to them.
#[derive(Clone)]
pub struct Caller {
    pub server: Arc<Server>,
    pub member: Member,
    pub terminal: Terminal,
    pub link: Link,
}

/// Runs on the channel's thread, and gives the exit code.
pub type Work = Box<dyn FnOnce() -> io::Result<u8> + Send>;
/// Passes the client's input on to the work, until the client has had enough. The work hears when
/// it is dropped.
pub type Feed = std::pin::Pin<Box<dyn Future<Output = ()> + Send>>;

pub async fn serve(server: Arc<Server>, member: Member, channel: Channel<Msg>) {
    let (mut input, output) = channel.split();
    let mut terminal = Terminal::default();
    let Some(request) = negotiate(&mut input, &mut terminal).await else { return };
    let (end, ended) = watch::channel(());
    let link = Link::new(
        output,
        ended,
        server.host.limits.stall,
        terminal.size.is_some() && !matches!(request, Request::Sftp),
    );
    let has_screen = matches!(request, Request::Screen) && terminal.size.is_some();
    let ending = run(Caller { server, member, terminal, link: link.clone() }, request, input).await;
    drop(end);
    let part = async {
        if has_screen {
            link.send(format!("{}{LEAVE_SCREEN}", mouse_reports(false)).as_bytes()).await?;
        }
        match &ending {
            Err(why) => link.stderr().send(format!("kifu: {why}\n").as_bytes()).await,
            Ok(_) => Ok(()),
        }
    };
    let _ = timeout(PARTING, part).await;
    // Without an exit status, `scp` fails and does not say why.
    let status = ending.as_ref().map_or(1, |&code| if link.has_stalled() { 1 } else { code });
    let _ = link.channel.exit_status(status.into()).await;
    let _ = (link.channel.eof().await, link.channel.close().await);
}

async fn negotiate(input: &mut ChannelReadHalf, terminal: &mut Terminal) -> Option<Request> {
    loop {
        match input.wait().await? {
            ChannelMsg::RequestShell { .. } => return Some(Request::Screen),
            ChannelMsg::Exec { command, .. } => {
                return Some(Request::Command(command));
            }
            ChannelMsg::RequestSubsystem { name, .. } if name == SFTP => {
                return Some(Request::Sftp);
            }
            ChannelMsg::Close => return None,
            other => terminal.learn(other),
        }
    }
}

/// Gives the exit code, or what to tell the member.
async fn run(caller: Caller, request: Request, input: ChannelReadHalf) -> Result<u8, String> {
    let (server, member) = (caller.server.clone(), &caller.member.clone());
    let seats = locked(&server.channels)
        .entry(member.id)
        .or_insert_with(|| Semaphore::new(MOST_CHANNELS).into())
        .clone();
    let busy =
        |_| format!("a member has at most {MOST_CHANNELS} screens, commands and transfers at once");
    let seat = seats.try_acquire_owned().map_err(busy)?;
    let (work, feed) = match request {
        Request::Command(line) if line.len() > LONGEST_COMMAND => {
            return Err(format!("a command has at most {} KiB", LONGEST_COMMAND >> 10));
        }
        Request::Command(line) => {
            let line = String::from_utf8(line)
                .map_err(|_| "the command is not UTF-8: set your terminal to that")?;
            command(line, caller, input)
        }
        Request::Screen if caller.terminal.size.is_none() => command(String::new(), caller, input),
        Request::Screen => screen::open(caller, input),
        Request::Sftp => transfer(caller, input),
    };
    let (finish, done) = oneshot::channel();
    let (awaited, standing) = (server.dismissed.subscribe(), member.clone());
    // The seat is the thread's, so that closing channels does not let work pile up.
    let thread = thread::Builder::new().spawn(move || {
        let ended = standing.check_standing().map_err(|why| why.to_string()).and_then(|()| {
            work().or_else(|error| match error.kind() {
                io::ErrorKind::BrokenPipe | io::ErrorKind::UnexpectedEof => Ok(1),
                _ => Err(fault(&standing, error)),
            })
        });
        drop((seat, awaited));
        let _ = finish.send(ended);
    });
    thread.map_err(|error| fault(member, error))?;
    tokio::select! {
        ended = done => ended.unwrap_or_else(|_| Err(fault(member, io::Error::other("a command has panicked")))),
        () = feed => Ok(130),
        why = server.dismissal(Some(member.id)) => Err(why.to_owned()),
    }
}

/// The cause may hold a path, and so is for the host alone.
fn fault(member: &Member, error: io::Error) -> String {
    member.club.log(&format!("fault: in a session of {}: {error}", member.name));
    "this session has met a fault, which is in the host's log".to_owned()
}

fn command(line: String, caller: Caller, input: ChannelReadHalf) -> (Work, Feed) {
    let ((keep, hang_up), (pipe, stdin)) = (crossbeam_channel::bounded(0), duplex(UNREAD_INPUT.0));
    let Caller { server, member, terminal, link } = caller;
    let is_terminal = terminal.size.is_some();
    let work = move || {
        let (settings, library) =
            (terminal.settings(&server.host, &member)?, server.host.library.clone());
        let (stdin, stderr, stdout) =
            (Box::new(link.incoming(stdin)), Box::new(link.stderr()), Box::new(link));
        Ok((server.host.run_command)(Call {
            line,
            member,
            library,
            settings,
            is_terminal,
            stdin,
            stdout,
            stderr,
            hang_up,
        }))
    };
    let feed = async move {
        let _keep = keep;
        pass_on(input, pipe, UNREAD_INPUT.1, is_terminal).await;
    };
    (Box::new(work), Box::pin(feed))
}

fn transfer(Caller { member, link, .. }: Caller, input: ChannelReadHalf) -> (Work, Feed) {
    let (pipe, requests) = duplex(WINDOW as usize);
    let work = move || {
        sftp::serve(member, link.incoming(requests), link.clone(), link.stderr()).map(|()| 0)
    };
    (Box::new(work), Box::pin(pass_on(input, pipe, Duration::MAX, false)))
}

/// The channel is read to its end, whether or not the work wants so much, since russh would
/// otherwise hold up the whole connection.
async fn pass_on(
    mut input: ChannelReadHalf,
    pipe: DuplexStream,
    patience: Duration,
    is_terminal: bool,
) {
    let mut pipe = Some(pipe);
    while let Some(message) = input.wait().await {
        match message {
            ChannelMsg::Data { data } if is_terminal && data.contains(&CTRL_C) => return,
            ChannelMsg::Data { data } if let Some(open) = &mut pipe => {
                let written = timeout(patience, open.write_all(&data)).await;
                pipe.take_if(|_| !matches!(written, Ok(Ok(()))));
            }
            ChannelMsg::Eof => pipe = None,
            ChannelMsg::Close => return,
            _ => {}
        }
    }
}
