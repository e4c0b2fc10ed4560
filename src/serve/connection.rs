//! One connection, from its first byte to its last. Whatever is not granted here, such as
//! forwarding of any kind, russh refuses.

use std::net::IpAddr;
use std::sync::Arc;
use std::time::{Duration, Instant};

use russh::server::{
    Auth, ChannelOpenHandle, Handler, Msg, PublicKeyOffer, Response, Session, VerifiedPublicKey,
    start_stream,
};
use russh::{Channel, ChannelId, Disconnect, Pty};
use tokio::net::TcpStream;
use tokio::sync::oneshot;
use tokio::task::{JoinHandle, JoinSet, spawn_blocking};
use tokio::time::{sleep, timeout};

use super::login::{Login, refusal};
use super::{Server, channel};
use crate::club::{Millis, Visit, is_join};

/// For the channels to take their leave, and again for the client to take its own.
const GRACE: Duration = Duration::from_millis(500);
/// How often the round trip to a member is timed, while they send anything.
const PING_GAP: Duration = Duration::from_secs(10);

type Done<T = ()> = Result<T, russh::Error>;

struct Connection {
    login: Login,
    logged_in: Option<oneshot::Sender<Visit>>,
    /// Dropping it ends them.
    channels: JoinSet<()>,
    /// When the last ping was sent, and what waits for its answer.
    ping: Option<(Instant, JoinHandle<()>)>,
}

pub async fn serve(server: Arc<Server>, stream: TcpStream, address: IpAddr) {
    let (_awaited, ticket, limits) =
        (server.dismissed.subscribe(), server.door.admit(address), server.host.limits);
    let _ = stream.set_nodelay(true);
    let (logged_in, visit) = oneshot::channel();
    let connection = Connection {
        login: Login::new(server.clone(), address),
        logged_in: Some(logged_in),
        channels: JoinSet::new(),
        ping: None,
    };
    let log_in = async {
        let opening =
            timeout(limits.greeting, start_stream(server.config.clone(), stream, connection));
        let (handle, session) = opening.await.ok()?.ok()?;
        let mut session = Box::pin(session);
        ticket.note_greeting();
        tokio::select! {
            _ = &mut session => None,
            Ok(visit) = visit => Some((handle, session, visit)),
        }
    };
    let turn_away = |why| server.host.club.log(&format!("failure: {why}, from {address}"));
    let (handle, mut session, visit) = tokio::select! {
        entered = log_in => if let Some(entered) = entered { entered } else { return },
        () = sleep(limits.login) => return turn_away("no login in time"),
        () = ticket.evicted.notified() => return turn_away("too many connections without a login"),
        _ = server.dismissal(None) => return,
    };
    drop(ticket);
    let dismiss = async {
        let why = server.dismissal(Some(visit.0.id)).await;
        sleep(GRACE).await;
        let _ =
            timeout(GRACE, handle.disconnect(Disconnect::ByApplication, why.into(), String::new()))
                .await;
        sleep(GRACE).await;
    };
    tokio::select! {
        _ = &mut session => {}
        () = dismiss => {}
    }
    drop(session);
    let _ = spawn_blocking(|| drop(visit)).await;
}

impl Connection {
    /// A player's clock is repaid that time. russh can ping only from a handler.
    fn time_round_trip(&mut self, session: &mut Session) -> Done {
        let is_due = |(sent, wait): &(Instant, JoinHandle<_>)| {
            wait.is_finished() && sent.elapsed() > PING_GAP
        };
        let Some(member) =
            self.login.member.as_ref().filter(|_| self.ping.as_ref().is_none_or(is_due))
        else {
            return Ok(());
        };
        let (member, (reply, answer), sent) = (member.clone(), oneshot::channel(), Instant::now());
        let wait = tokio::spawn(async move {
            if answer.await.is_ok() {
                let lag = sent.elapsed().as_millis() as Millis;
                spawn_blocking(move || member.note_lag(lag));
            }
        });
        self.ping = Some((sent, wait));
        session.send_ping(reply)
    }
}

impl Handler for Connection {
    type Error = russh::Error;

    async fn auth_none(&mut self, user: &str) -> Done<Auth> {
        Ok(refusal(user))
    }

    async fn auth_password(&mut self, user: &str, password: &str) -> Done<Auth> {
        Ok(self.login.by_password(user, password).await)
    }

    async fn auth_publickey_offered(
        &mut self,
        user: &str,
        offer: PublicKeyOffer<'_>,
    ) -> Done<Auth> {
        Ok(self.login.offered(user, offer.public_key).await)
    }

    async fn auth_publickey(&mut self, user: &str, key: VerifiedPublicKey<'_>) -> Done<Auth> {
        Ok(self.login.by_key(user, key.public_key).await)
    }

    async fn auth_keyboard_interactive<'a>(
        &'a mut self,
        user: &str,
        _: &str,
        response: Option<Response<'a>>,
    ) -> Done<Auth> {
        let answer = response
            .map(|mut it| String::from_utf8_lossy(&it.next().unwrap_or_default()).into_owned());
        Ok(if is_join(user) { self.login.join(answer).await } else { refusal(user) })
    }

    async fn auth_succeeded(&mut self, session: &mut Session) -> Done {
        let member = self.login.member.take().ok_or(russh::Error::NotAuthenticated)?;
        // The server must not still think them banned.
        match self
            .login
            .server
            .blocking(move |server| server.catch_up().and_then(|()| member.visit()))
            .await
        {
            Ok(visit) => {
                self.login.member = Some(visit.0.clone());
                _ = self.logged_in.take().map(|logged_in| logged_in.send(visit));
                Ok(())
            }
            Err(why) => {
                self.login.log("failure", &why.to_string());
                session.disconnect(Disconnect::TooManyConnections, &why.to_string(), "")
            }
        }
    }

    async fn channel_open_session(
        &mut self,
        channel: Channel<Msg>,
        reply: ChannelOpenHandle,
        session: &mut Session,
    ) -> Done {
        let member = self.login.member.clone().ok_or(russh::Error::NotAuthenticated)?;
        while self.channels.try_join_next().is_some() {}
        reply.accept().await;
        self.channels.spawn(channel::serve(self.login.server.clone(), member, channel));
        self.time_round_trip(session)
    }

    async fn data(&mut self, _: ChannelId, _: &[u8], session: &mut Session) -> Done {
        self.time_round_trip(session)
    }

    // These requests reach the channel's task too, which acts on them.

    async fn pty_request(
        &mut self,
        channel: ChannelId,
        _: &str,
        _: u32,
        _: u32,
        _: u32,
        _: u32,
        _: &[(Pty, u32)],
        session: &mut Session,
    ) -> Done {
        session.channel_success(channel)
    }

    async fn env_request(
        &mut self,
        channel: ChannelId,
        _: &str,
        _: &str,
        session: &mut Session,
    ) -> Done {
        session.channel_success(channel)
    }

    async fn shell_request(&mut self, channel: ChannelId, session: &mut Session) -> Done {
        session.channel_success(channel)
    }

    async fn exec_request(&mut self, channel: ChannelId, _: &[u8], session: &mut Session) -> Done {
        session.channel_success(channel)
    }

    async fn subsystem_request(
        &mut self,
        channel: ChannelId,
        name: &str,
        session: &mut Session,
    ) -> Done {
        if name == channel::SFTP {
            session.channel_success(channel)
        } else {
            session.channel_failure(channel)
        }
    }

    async fn x11_request(
        &mut self,
        channel: ChannelId,
        _: bool,
        _: &str,
        _: &str,
        _: u32,
        session: &mut Session,
    ) -> Done {
        session.channel_failure(channel)
    }
}
