//! A club's members, each with a connection and a screen of 80x24.

use std::net::SocketAddr;
use std::sync::Arc;
use std::time::{Duration, Instant};

use russh::client::{self, Handle, KeyboardInteractiveAuthResponse as Asked, Msg};
use russh::keys::ssh_key::private::Ed25519Keypair;
use russh::keys::{PrivateKeyWithHashAlg, PublicKeyOrCertificate};
use russh::{ChannelMsg, ChannelWriteHalf};
use tokio::sync::watch;
use tokio::time::timeout;

use crate::measure::Result;

const PASSWORD: &str = "correct horse";
const PATIENCE: Duration = Duration::from_secs(60);

struct Trusting;

pub struct Member {
    pub name: String,
    connection: Handle<Trusting>,
    keyboard: ChannelWriteHalf<Msg>,
    /// With the time at which its last bytes came.
    screen: watch::Receiver<(vt100::Parser, Instant)>,
}

impl client::Handler for Trusting {
    type Error = russh::Error;

    async fn check_server_key(
        &mut self,
        _: &PublicKeyOrCertificate,
    ) -> std::result::Result<bool, Self::Error> {
        Ok(true)
    }
}

/// By key, after joining if the club does not know them yet.
async fn log_in(address: SocketAddr, name: &str) -> Result<Handle<Trusting>> {
    let (mut config, mut seed) = (client::Config::default(), [0; 32]);
    config.nodelay = true;
    seed[..name.len()].copy_from_slice(name.as_bytes());
    let (config, key) = (
        Arc::new(config),
        PrivateKeyWithHashAlg::new(Arc::new(Ed25519Keypair::from_seed(&seed).into()), None),
    );
    let mut connection = client::connect(config.clone(), address, Trusting).await?;
    if connection.authenticate_publickey(name, key.clone()).await?.success() {
        return Ok(connection);
    }
    let mut connection = client::connect(config, address, Trusting).await?;
    connection.authenticate_publickey("join", key).await?;
    let mut asked = connection.authenticate_keyboard_interactive_start("join", None).await?;
    for answer in [name, PASSWORD, PASSWORD] {
        asked =
            connection.authenticate_keyboard_interactive_respond(vec![answer.to_owned()]).await?;
    }
    if matches!(asked, Asked::Success) {
        Ok(connection)
    } else {
        Err(format!("{name} cannot join").into())
    }
}

impl Member {
    pub async fn arrive(address: SocketAddr, number: usize) -> Result<Self> {
        let name = format!("m{number:04}");
        let connection = log_in(address, &name).await?;
        let (mut output, keyboard) = connection.channel_open_session().await?.split();
        keyboard.request_pty(false, "xterm-256color", 80, 24, 0, 0, &[]).await?;
        keyboard.request_shell(false).await?;
        let (terminal, screen) = watch::channel((vt100::Parser::default(), Instant::now()));
        tokio::spawn(async move {
            while let Some(message) = output.wait().await {
                if let ChannelMsg::Data { data } = message {
                    terminal.send_modify(|(parser, time)| {
                        *time = Instant::now();
                        parser.process(&data);
                    });
                }
            }
        });
        let member = Self { name, connection, keyboard, screen };
        member.sees(&["online"]).await?;
        Ok(member)
    }

    pub async fn press(&self, keys: &str) -> Result<()> {
        Ok(self.keyboard.data_bytes(keys.as_bytes().to_vec()).await?)
    }

    /// Gives the time of the frame that showed any of these.
    pub async fn sees(&self, texts: &[&str]) -> Result<Instant> {
        let mut screen = self.screen.clone();
        let is_shown = |(parser, _): &(vt100::Parser, _)| {
            let contents = parser.screen().contents();
            texts.iter().any(|text| contents.contains(text))
        };
        match timeout(PATIENCE, screen.wait_for(is_shown)).await {
            Ok(shown) => Ok(shown?.1),
            Err(_) => Err(format!(
                "{} has no {texts:?} in\n{}",
                self.name,
                self.screen.borrow().0.screen().contents()
            )
            .into()),
        }
    }

    pub async fn does(&self, command: &str) -> Result<()> {
        let mut channel = self.connection.channel_open_session().await?;
        channel.exec(false, command).await?;
        while let Some(message) = timeout(PATIENCE, channel.wait()).await? {
            if let ChannelMsg::ExitStatus { exit_status: 0 } = message {
                return Ok(channel.close().await?);
            }
        }
        Err(format!("{}: {command} has failed", self.name).into())
    }
}
