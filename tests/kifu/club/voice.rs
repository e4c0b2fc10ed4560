//! Calls. Named pipes stand in for the microphone and the speakers.

use std::fs::{self, File};
use std::io::{BufRead, BufReader, Read, Write};
use std::process::{Child, Command, Stdio};
use std::sync::{Arc, Mutex};
use std::thread;
use std::time::{Duration, Instant};

use rustix::process::{Pid, Signal, kill_process};

use super::openssh::{join, shell, start};
use super::server::Server;
use crate::harness::{KIFU, Run, Sandbox};
use crate::pty::eventually;

const FRAME: usize = 640;
const SECOND: usize = 50 * FRAME;

/// A running `kifu voice` or `ssh … voice --raw`, and all that it has played.
struct Headset {
    process: Child,
    heard: Arc<Mutex<Vec<u8>>>,
    microphone: Box<dyn Write + Send>,
}

impl Headset {
    fn raw(server: &Server, name: &str) -> Self {
        let (mut ssh, logged) = (Command::new("ssh"), server.log().len());
        ssh.current_dir(server.sandbox.path("")).args([
            "-F",
            "config",
            &format!("{name}@club"),
            "voice",
            "--raw",
        ]);
        let mut process = ssh.stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
        let (microphone, speakers) =
            (process.stdin.take().unwrap(), process.stdout.take().unwrap());
        eventually("the login", || (server.log().len() > logged).then_some(()));
        Self::of(process, microphone, speakers)
    }

    fn kifu(server: &Server, name: &str) -> Self {
        assert_eq!(shell(server, &format!("mkfifo {name}.in {name}.out"), &[]).code, 0);
        let settings = format!("[voice]\nrecorder = 'cat {name}.in'\nplayer = 'tee {name}.out'\n");
        server.sandbox.write("../XDG_CONFIG_HOME/kifu/config.toml", settings);
        let mut kifu = Command::new(KIFU);
        kifu.current_dir(server.sandbox.path("")).envs(server.sandbox.environment());
        kifu.args(["voice", "-F", "config", &format!("{name}@club")]);
        let mut process = kifu.stderr(Stdio::piped()).spawn().unwrap();
        let mut news = BufReader::new(process.stderr.as_mut().unwrap()).lines();
        assert!(news.next().unwrap().unwrap().starts_with("Ready"));
        let pipe = |end| {
            File::options()
                .read(true)
                .write(true)
                .open(server.sandbox.path(format!("{name}.{end}")))
        };
        Self::of(process, pipe("in").unwrap(), pipe("out").unwrap())
    }

    fn of(
        process: Child,
        microphone: impl Write + Send + 'static,
        mut speakers: impl Read + Send + 'static,
    ) -> Self {
        let heard = Arc::<Mutex<Vec<u8>>>::default();
        let (ear, mut chunk) = (heard.clone(), [0; FRAME]);
        thread::spawn(move || {
            while let Ok(length @ 1..) = speakers.read(&mut chunk) {
                ear.lock().unwrap().extend(&chunk[..length]);
            }
        });
        Self { process, heard, microphone: Box::new(microphone) }
    }

    fn say(&mut self, sound: &[u8]) {
        for frame in sound.chunks(FRAME) {
            self.microphone.write_all(frame).unwrap();
            thread::sleep(Duration::from_millis(20));
        }
    }

    fn heard(&self) -> Vec<u8> {
        self.heard.lock().unwrap().clone()
    }

    /// The process's children that have this name.
    fn children(&self, name: &str) -> Vec<Pid> {
        let id = self.process.id();
        let children = fs::read_to_string(format!("/proc/{id}/task/{id}/children")).unwrap();
        let is_named = |id: &&str| {
            fs::read_to_string(format!("/proc/{id}/comm")).is_ok_and(|it| it.trim() == name)
        };
        children
            .split_whitespace()
            .filter(is_named)
            .filter_map(|id| Pid::from_raw(id.parse().ok()?))
            .collect()
    }
}

impl Drop for Headset {
    fn drop(&mut self) {
        let _ = (self.process.kill(), self.process.wait());
    }
}

fn samples(sound: &[u8]) -> Vec<f64> {
    sound.as_chunks().0.iter().map(|&sample| i16::from_le_bytes(sample).into()).collect()
}

/// At the best of the delays that Opus may add.
fn correlation(said: &[u8], heard: &[u8]) -> f64 {
    let (said, heard) = (samples(said), samples(heard));
    let product =
        |one: &[f64], other: &[f64]| one.iter().zip(other).map(|(a, b)| a * b).sum::<f64>();
    let best = (0..160).map(|delay| product(&said, &heard[delay..])).fold(0.0, f64::max);
    best / (product(&said, &said) * product(&heard, &heard)).sqrt()
}

fn hum(level: f64, frames: usize) -> Vec<u8> {
    let sample = |at: usize| (level * (at as f64 * std::f64::consts::TAU / 40.0).sin()) as i16;
    (0..frames * FRAME / 2).flat_map(|at| sample(at).to_le_bytes()).collect()
}

fn does(server: &Server, name: &str, command: &str) {
    let run = shell(server, &format!("ssh -F config {name}@club {command}"), &[]);
    assert_eq!(run.code, 0, "{command}: {}", run.stderr);
}

fn in_a_call(headsets: [fn(&Server, &str) -> Headset; 2]) -> (Server, [Headset; 2]) {
    let server = start("ed25519");
    ["ana", "bo"].iter().for_each(|name| join(&server, name));
    let headsets = [headsets[0](&server, "ana"), headsets[1](&server, "bo")];
    does(&server, "ana", "call bo");
    assert!(headsets.iter().all(|it| it.children("cat").is_empty()));
    does(&server, "bo", "answer");
    (server, headsets)
}

#[test]
fn raw_sound_passes_as_it_is_and_only_during_a_call() {
    let server = Server::start();
    let [ana, bo] = ["ana", "bo"].map(|name| server.join(name));
    let (mut listener, mut lobby) = (bo.begin("voice --raw"), bo.screen());
    ana.does("call bo");
    assert_eq!(
        ana.begin("voice").press("no packet").finish().stderr,
        "kifu: that is not kifu's voice protocol: for plain sound, give --raw\n"
    );
    let mut early = ana.begin("voice --raw");
    early.press(vec![1; 3 * SECOND + 100]);
    ana.does("hangup");
    assert_eq!(early.finish().code, 0);
    ana.does("call bo");
    bo.does("answer");
    lobby.wait_for("call with ana  ·");
    let sound = hum(9000.0, 200);
    ana.begin("voice --raw").press(&sound);
    listener.wait_until("all the sound", |it| it.stdout.len() >= sound.len());
    assert!(listener.stdout == sound);
    bo.does("hangup");
    bo.is_refused("answer", 1, "nobody is calling");
    let _second = bo.begin("voice --raw");
    assert!(
        listener
            .wait_until("its end", |it| !it.stderr.is_empty())
            .stderr
            .contains("another headset")
    );
}

#[test]
fn without_a_recorder_it_says_what_to_install() {
    let run = Run::of(
        Sandbox::new(&[]).command(&["voice", "-p", "1", "ana@127.0.0.1"]).env("PATH", "/nowhere"),
    );
    assert!(
        run.code == 1 && run.stderr.contains("no recorder was found: install"),
        "{}",
        run.stderr
    );
}

#[test]
#[ignore = "needs OpenSSH's client, eSpeak NG and SoX"]
fn speech_arrives_recognisably_between_any_two_headsets() {
    for other in [Headset::kifu, Headset::raw] {
        let (server, [mut ana, mut bo]) = in_a_call([Headset::kifu, other]);
        let speak = |words: &str| {
            let line = format!(
                "espeak-ng --stdout '{words}' | sox -V1 - -t raw -r 16000 -c 1 -e signed -b 16 -L speech pad 0.3 0.3"
            );
            assert_eq!(shell(&server, &line, &[]).code, 0);
            fs::read(server.sandbox.path("speech")).unwrap()
        };
        let speeches =
            ["The ladder does not work, so I take the corner.", "Then White lives on the side."]
                .map(speak);
        eventually("the recorder", || ana.children("cat").pop());
        thread::scope(|scope| {
            scope.spawn(|| ana.say(&speeches[0]));
            bo.say(&speeches[1]);
        });
        for (speech, listener) in speeches.iter().zip([&bo, &ana]) {
            let heard = eventually("the speech", || {
                Some(listener.heard()).filter(|it| it.len() + FRAME >= speech.len())
            });
            let correlation = correlation(speech, &heard);
            println!("correlation {correlation:.3}");
            assert!(correlation > 0.9);
        }
        for (command, recorders) in [("mute", 0), ("unmute", 1), ("hangup", 0)] {
            does(&server, "ana", command);
            eventually(command, || (ana.children("cat").len() == recorders).then_some(()));
        }
    }
}

#[test]
#[ignore = "needs OpenSSH's client"]
fn after_a_stall_of_five_seconds_a_listener_is_current_within_half_a_second() {
    let (_server, [mut ana, bo]) = in_a_call([Headset::raw, Headset::kifu]);
    let ssh = bo.children("ssh")[0];
    ana.say(&hum(1000.0, 25));
    eventually("the first sound", || bo.heard().pop());
    kill_process(ssh, Signal::STOP).unwrap();
    ana.say(&hum(1000.0, 250));
    let (before, resumed) = (bo.heard().len(), Instant::now());
    kill_process(ssh, Signal::CONT).unwrap();
    let stale = eventually("what is said now", || {
        ana.say(&hum(16_000.0, 1));
        samples(&bo.heard()[before..]).iter().position(|&sample| sample > 8000.0)
    });
    println!("{} ms of old sound, current after {:?}", stale / 16, resumed.elapsed());
    assert!(2 * stale < SECOND / 2);
}
