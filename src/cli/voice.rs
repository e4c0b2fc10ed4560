//! `kifu voice`

use std::ffi::OsString;
use std::process::{Command, Stdio};

use super::{Failure, Output};
use crate::voice::{Devices, Role, wear};

#[derive(clap::Args)]
pub struct Voice {
    /// What you give ssh to reach the club: -p 2222 ana@host
    #[arg(
        value_name = "SSH ARGUMENT",
        required = true,
        trailing_var_arg = true,
        allow_hyphen_values = true
    )]
    arguments: Vec<OsString>,
}

impl Voice {
    pub fn run(self, devices: &Devices, output: &mut Output) -> Result<(), Failure> {
        let devices = [devices.find(Role::Recorder)?, devices.find(Role::Player)?];
        let mut ssh = Command::new("ssh");
        ssh.arg("-T")
            .args(self.arguments)
            .arg("voice")
            .stdin(Stdio::piped())
            .stdout(Stdio::piped());
        let unstarted = |error| {
            Failure::Failed(format!("ssh cannot be started ({error}): install OpenSSH's client"))
        };
        let mut ssh = ssh.spawn().map_err(unstarted)?;
        let Some((from_club, to_club)) = ssh.stdout.take().zip(ssh.stdin.take()) else {
            return Ok(());
        };
        let worn = wear(from_club, to_club, devices, |news| output.message(news));
        if worn.is_err() {
            let _ = ssh.kill();
        }
        let has_ended_well = ssh.wait()?.success();
        worn?;
        has_ended_well
            .then_some(())
            .ok_or(Failure::Failed("the connection to the club has ended".to_owned()))
    }
}
