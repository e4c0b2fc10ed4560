//! `voice`: the club's end of a headset.

use std::io::{self, BufReader, Read};
use std::thread;

use crossbeam_channel::{Receiver, bounded, never, select};

use crate::cli::{Failure, Output};
use crate::club::{CallState, Headset, Member, News};
use crate::voice::{Codec, FRAME_BYTES, Frame, Packet, Sound, Switches};

/// Once its input has ended, it stays only for the call that is under way. A raw one that is given
/// no input at all goes on listening.
pub fn run(
    member: &Member,
    is_raw: bool,
    stdin: Box<dyn Read + Send>,
    hang_up: &Receiver<()>,
    output: &mut Output,
) -> Result<(), Failure> {
    if output.is_terminal() {
        let advice = "voice carries sound: run `kifu voice` on your own machine, or give ssh -T";
        return Err(Failure::Usage(advice.to_owned()));
    }
    let (Headset { frames, .. }, (tell, told)) = (&member.put_on_headset(), bounded(1));
    let news = member.subscribe(News::Own, move |_| _ = tell.try_send(()));
    let (speaker, (finish, mut finished)) = (member.clone(), bounded(1));
    let speak = if is_raw { speak_raw } else { speak };
    thread::Builder::new().spawn(move || finish.send(speak(&speaker, stdin)))?;
    let (mut codec, mut sent, mut is_done) = (Codec::new()?, None, false);
    loop {
        if news.take() || is_done {
            let state = member.call_state();
            let player = matches!(state, Some(CallState::Talking { .. }));
            let switches = Switches {
                player,
                recorder: state.as_ref().is_some_and(CallState::is_microphone_open),
            };
            if is_done && (!is_raw || state.is_none()) {
                return Ok(());
            } else if !is_raw && sent.replace(switches) != Some(switches) {
                output.write(&Packet::Switches(switches).to_bytes())?;
            }
        }
        output.flush()?;
        select! {
            recv(frames) -> frame => match frame {
                Ok(frame) if is_raw => output.write(&codec.plain(frame)?)?,
                Ok(Frame { number, sound }) => output.write(&Packet::Frame(number, codec.opus(sound)?).to_bytes())?,
                Err(_) => return Err(Failure::Failed("you have put on another headset".to_owned())),
            },
            recv(finished) -> ends => (is_done, finished) = (ends.unwrap_or(Ok(true))?, never()),
            recv(told) -> _ => {}
            recv(hang_up) -> _ => return Ok(()),
        }
    }
}

/// Each of these says whether the end of its input ends the headset.
fn speak(member: &Member, input: Box<dyn Read + Send>) -> io::Result<bool> {
    let mut input = BufReader::new(input);
    let advise = |error| io::Error::other(format!("{error}: for plain sound, give --raw"));
    while let Some(packet) = Packet::read(&mut input).map_err(advise)? {
        if let Packet::Frame(number, opus) = packet {
            member.speak(Frame { number, sound: Sound::Opus(opus) });
        }
    }
    Ok(true)
}

fn speak_raw(member: &Member, mut input: Box<dyn Read + Send>) -> io::Result<bool> {
    let (mut pending, mut chunk, mut number, mut has_input) =
        (Vec::<u8>::new(), [0; 8 * FRAME_BYTES], 0, false);
    loop {
        let length = input.read(&mut chunk)?;
        pending.extend(&chunk[..length]);
        has_input |= length > 0;
        // Not even part of a frame waits for a call, but half a sample must.
        let is_heard = member.call_state().is_some_and(|state| state.is_microphone_open());
        let unit = if is_heard && length > 0 { FRAME_BYTES } else { 2 };
        let whole = Vec::from_iter(pending.drain(..pending.len() / unit * unit));
        for plain in whole.chunks(FRAME_BYTES).filter(|_| is_heard) {
            member.speak(Frame { number, sound: Sound::Plain(plain.to_vec()) });
            number = u32::wrapping_add(number, 1);
        }
        if length == 0 {
            return Ok(has_input);
        }
    }
}
