//! Joins a recorder and a player to the club, and runs each only while the club says so.

use std::io::{self, BufReader, Read, Write};
use std::process::{ChildStdin, ChildStdout};
use std::sync::{Arc, Mutex};
use std::thread;
use std::time::Instant;

use crossbeam_channel::{Sender, TrySendError, after, bounded, never, select};

use super::devices::{Device, Running};
use super::playout::Playout;
use super::{Codec, FRAME_BYTES, Frame, Packet, Sound, Switches};
use crate::source::locked;

enum Event {
    /// `None` when the club has no more to say.
    Heard(io::Result<Option<Packet>>),
    /// The recorder that was started as this one has ended, with or without having recorded.
    RecorderEnded(usize, bool),
}

struct Headset<W> {
    to_club: Arc<Mutex<W>>,
    events: Sender<Event>,
    recorder: Device,
    player: Device,
    recording: Option<Running>,
    recorders_started: usize,
    playing: Option<(Running, Sender<Vec<u8>>)>,
}

/// Returns when the club has no more to say. `tell` is given what the member should know.
pub fn wear(
    from_club: impl Read + Send + 'static,
    to_club: impl Write + Send + 'static,
    [recorder, player]: [Device; 2],
    mut tell: impl FnMut(&str),
) -> io::Result<()> {
    let ((events, inbox), mut from_club) = (bounded(64), BufReader::new(from_club));
    let heard = events.clone();
    thread::spawn(move || while heard.send(Event::Heard(Packet::read(&mut from_club))).is_ok() {});
    let (to_club, (recording, recorders_started, playing)) =
        (Arc::new(Mutex::new(to_club)), Default::default());
    let mut headset =
        Headset { to_club, events, recorder, player, recording, recorders_started, playing };
    let (mut codec, mut playout, mut switches) = (Codec::new()?, Playout::default(), None);
    loop {
        let due = playout.wait(Instant::now()).map_or_else(never, after);
        let event = select! { recv(inbox) -> event => event.ok(), recv(due) -> _ => None };
        match event {
            Some(Event::Heard(heard)) => match heard? {
                Some(Packet::Switches(new)) => {
                    headset.switch(new)?;
                    tell(describe(switches.replace(new), new));
                }
                Some(Packet::Frame(number, opus)) => {
                    let plain = codec.plain(Frame { number, sound: Sound::Opus(opus) })?;
                    playout.push(plain, Instant::now());
                }
                None => return Ok(()),
            },
            Some(Event::RecorderEnded(which, has_recorded))
                if which == headset.recorders_started && headset.recording.is_some() =>
            {
                match has_recorded {
                    true => tell("The recorder has stopped. Mute and unmute to start it again."),
                    false => headset.recorder.give_up().and_then(|()| headset.record())?,
                }
            }
            _ => {}
        }
        playout.pop(Instant::now()).map_or(Ok(()), |frame| headset.play(frame))?;
    }
}

fn describe(old: Option<Switches>, new: Switches) -> &'static str {
    match new {
        Switches { recorder: true, .. } => "In a call. The microphone is open.",
        Switches { player: true, .. } => "Muted. The microphone is closed.",
        _ if old.is_some() => "The call is over. The microphone is closed.",
        _ => "Ready. Call or answer on the club's screen, or by command. Ctrl-C ends this.",
    }
}

impl<W: Write + Send + 'static> Headset<W> {
    fn switch(&mut self, Switches { player, recorder }: Switches) -> io::Result<()> {
        self.recording.take_if(|_| !recorder);
        if let Some((player, frames)) = self.playing.take_if(|_| !player) {
            drop(frames);
            player.finish();
        }
        if player && self.playing.is_none() {
            self.start_player()?;
        }
        if recorder && self.recording.is_none() { self.record() } else { Ok(()) }
    }

    fn record(&mut self) -> io::Result<()> {
        let sound = self.recording.insert(self.recorder.start()?).0.stdout.take();
        self.recorders_started += 1;
        let (to_club, events, which) =
            (self.to_club.clone(), self.events.clone(), self.recorders_started);
        let codec = Codec::new()?;
        thread::spawn(move || {
            let frames = sound.map_or(0, |sound| send_speech(sound, codec, &to_club));
            events.send(Event::RecorderEnded(which, frames > 0))
        });
        Ok(())
    }

    /// A player that is stuck holds up only its own thread, and so never keeps the microphone open.
    fn start_player(&mut self) -> io::Result<()> {
        let (mut player, (frames, queue)) = (self.player.start()?, bounded::<Vec<u8>>(4));
        let feed = move |mut pipe: ChildStdin| queue.iter().try_for_each(|it| pipe.write_all(&it));
        let pipe = player.0.stdin.take();
        thread::spawn(move || pipe.map(feed));
        self.playing = Some((player, frames));
        Ok(())
    }

    fn play(&mut self, frame: Vec<u8>) -> io::Result<()> {
        match self.playing.as_ref().map(|(_, frames)| frames.try_send(frame)) {
            Some(Err(TrySendError::Disconnected(_))) => {
                self.player.give_up().and_then(|()| self.start_player())
            }
            _ => Ok(()),
        }
    }
}

/// Gives the number of frames that there were.
fn send_speech(mut sound: ChildStdout, mut codec: Codec, to_club: &Mutex<impl Write>) -> u32 {
    let mut send = |number| {
        let mut plain = vec![0; FRAME_BYTES];
        sound.read_exact(&mut plain)?;
        let packet = Packet::Frame(number, codec.opus(Sound::Plain(plain))?);
        locked(to_club).write_all(&packet.to_bytes())
    };
    (0..u32::MAX).find(|&number| send(number).is_err()).unwrap_or(u32::MAX)
}
