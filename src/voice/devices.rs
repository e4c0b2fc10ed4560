//! The programs that record and play on the member's own machine.

use std::io;
use std::process::{Child, Command, Stdio};

use crate::engine::Program;

/// Each system's recorder, player and options. PipeWire needs `--raw` in its later versions, and
/// refuses it in the earlier.
const KNOWN: [(&str, &str, &str); 5] = [
    ("pw-record", "pw-play", "--raw --rate 16000 --channels 1 --format s16 --latency 20ms -"),
    ("pw-record", "pw-play", "--rate 16000 --channels 1 --format s16 --latency 20ms -"),
    ("parec", "pacat", "--raw --rate=16000 --channels=1 --format=s16le --latency-msec=40"),
    ("arecord", "aplay", "-q -t raw -r 16000 -c 1 -f S16_LE -B 80000 -"),
    ("rec", "play", "-q --buffer 640 -t raw -r 16000 -c 1 -e signed-integer -b 16 -L -"),
];

/// The commands that the settings name.
#[derive(Default)]
pub struct Devices {
    pub recorder: Option<Program>,
    pub player: Option<Program>,
}

#[derive(Clone, Copy, PartialEq, strum::Display)]
#[strum(serialize_all = "lowercase")]
pub enum Role {
    Recorder,
    Player,
}

/// The programs that could do one job. A sound system may be installed and not running, so one
/// that ends by itself gives way to the next.
pub struct Device {
    role: Role,
    programs: Vec<Program>,
}

/// It is ended when this is dropped.
pub struct Running(pub Child);

impl Devices {
    pub fn find(&self, role: Role) -> io::Result<Device> {
        let is_recorder = role == Role::Recorder;
        let known = KNOWN.iter().flat_map(|(recorder, player, options)| {
            Program::parse(&format!("{} {options}", if is_recorder { recorder } else { player }))
        });
        let named = if is_recorder { &self.recorder } else { &self.player };
        let mut programs = named.clone().map_or_else(|| known.collect(), |named| vec![named]);
        programs.retain(|program| program.path().is_some());
        match named {
            _ if !programs.is_empty() => Ok(Device { role, programs }),
            Some(named) => {
                Err(io::Error::other(format!("the {role} {} is not installed", named.name())))
            }
            None => Err(io::Error::other(format!(
                "no {role} was found: install PipeWire's tools (pipewire-bin), PulseAudio's \
                (pulseaudio-utils), ALSA's (alsa-utils) or SoX (sox), or name one under [voice] in the settings"
            ))),
        }
    }
}

impl Device {
    fn name(&self) -> &str {
        self.programs[0].name()
    }

    pub fn start(&self) -> io::Result<Running> {
        let program = &self.programs[0];
        let mut command = Command::new(program.path().unwrap_or_default());
        match self.role {
            Role::Recorder => command.stdin(Stdio::null()).stdout(Stdio::piped()),
            Role::Player => command.stdin(Stdio::piped()).stdout(Stdio::null()),
        };
        // Only the last one's complaint is of use to the member.
        command.stderr(if self.programs.len() > 1 { Stdio::null() } else { Stdio::inherit() });
        let child = command.args(&program.arguments).spawn();
        let child =
            child.map_err(|error| io::Error::other(format!("{}: {error}", program.name())))?;
        // The usual pipe would hide two seconds of a player's backlog.
        #[cfg(target_os = "linux")]
        child.stdin.iter().for_each(|pipe| _ = rustix::pipe::fcntl_setpipe_size(pipe, 4096));
        Ok(Running(child))
    }

    /// Goes on to the next program, and fails if there is none.
    pub fn give_up(&mut self) -> io::Result<()> {
        if self.programs.len() == 1 {
            return Err(io::Error::other(format!("the {} {} has stopped", self.role, self.name())));
        }
        self.programs.remove(0);
        Ok(())
    }
}

impl Running {
    /// Gives a player whose input has ended a moment to play the rest.
    pub fn finish(mut self) {
        for _ in 0..30 {
            if let Ok(None) = self.0.try_wait() {
                std::thread::sleep(std::time::Duration::from_millis(10));
            }
        }
    }
}

impl Drop for Running {
    fn drop(&mut self) {
        let _ = (self.0.kill(), self.0.wait());
    }
}
