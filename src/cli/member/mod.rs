//! The commands of a club's member: `ssh ana@host COMMAND`. No shell runs, and a path is one of
//! their [tree](crate::club::Place).

mod keys;
mod people;
mod play;
mod report;
mod talk;
mod tree;
mod voice;
mod words;

use clap::{Arg, CommandFactory, FromArgMatches, Parser, Subcommand};
use report::Reporter;
pub use tree::Tree;

use super::consult::Consult;
use super::{Common, Failure, Output};
use crate::serve::Call;
use crate::source::give_way;

const PATHS: &str = "library, mine, shared or games, or a file or a folder in them";

/// With no command, ssh opens the club's screens. Copy records to and from mine/ with scp or sftp.
#[derive(Parser)]
#[command(name = "kifu", version, no_binary_name = true, bin_name = "ssh NAME@HOST")]
struct Line {
    #[command(subcommand)]
    command: Option<Command>,
    /// Print one JSON object a line
    #[arg(long, global = true)]
    json: bool,
    #[command(flatten)]
    common: Common,
}

#[derive(Subcommand)]
enum Command {
    #[command(flatten)]
    Consult(Consult),
    #[command(flatten)]
    Play(play::Play),
    /// Rank the members by their win rates in a game
    Ranking(report::Ranking),
    /// Ring a member who is online. Both need a headset: `kifu voice`, or voice --raw
    Call { name: String },
    /// Take the call that is ringing
    Answer,
    /// End your call, or decline one
    Hangup,
    /// Close your microphone for this call
    Mute,
    /// Open it again
    Unmute,
    /// Carry the sound of your calls on standard input and output. `kifu voice` runs this
    Voice {
        /// As 16 kHz mono 16-bit little-endian PCM
        #[arg(long)]
        raw: bool,
    },
    /// Let one member, or all, read a file of mine/
    Share {
        path: String,
        #[arg(required_unless_present = "all")]
        name: Option<String>,
        /// Share it with everyone
        #[arg(long, conflicts_with = "name")]
        all: bool,
    },
    /// Make a file of mine/ private again
    Unshare { path: String },
    /// Find members
    Members { text: Vec<String> },
    /// List your friends, or add or remove one
    Friends {
        #[command(subcommand)]
        change: Option<people::Friendship>,
    },
    /// Let nothing of a member's get through
    Block { name: String },
    /// Hear from a member again
    Unblock { name: String },
    /// Write in the room, to one member, or at your game
    Say(talk::Say),
    /// Print the room, a private talk, or your game's chat
    Chat(talk::Chat),
    /// Print your requests, shares, mentions, private messages, challenges and calls, and mark them read
    Inbox,
    /// List the keys that you log in with, or add or remove one
    Keys {
        #[command(subcommand)]
        change: Option<keys::Change>,
    },
}

pub fn run(mut call: Call) -> u8 {
    let [stdout, stderr] = [&mut call.stdout, &mut call.stderr]
        .map(|it| std::mem::replace(it, Box::new(std::io::sink())));
    let mut output = Output::remote(stdout, stderr, call.is_terminal);
    let done = match parse(&call.line) {
        Ok(line) => line.run(call, &mut output),
        Err(error) if error.use_stderr() => {
            error.to_string().lines().for_each(|line| output.message(line));
            return 2;
        }
        Err(help) => help.to_string().lines().try_for_each(|line| Ok(output.line(line)?)),
    };
    output.finish(done)
}

#[cfg(any(test, fuzzing))]
pub fn is_members_command(line: &str) -> bool {
    parse(line).map_err(|error| error.to_string()).is_ok()
}

fn parse(line: &str) -> Result<Line, clap::Error> {
    let refuse = |why| clap::Error::raw(clap::error::ErrorKind::InvalidValue, why);
    let words = words::split(line).map_err(refuse)?;
    if words.first().is_some_and(|first| first == "scp") {
        return Err(refuse(
            "the club speaks only the newer protocol of scp: leave out -O, or use sftp",
        ));
    }
    let path = |argument: Arg| argument.required(false).default_value("library").help(PATHS);
    let mut grammar = Line::command().mut_subcommand("show", |show| show.mut_arg("path", path));
    for name in ["list", "players", "table", "explore", "convert"] {
        grammar = grammar.mut_subcommand(name, |command| command.mut_arg("paths", path));
    }
    let hide = |argument: Arg| argument.hide(true);
    grammar = grammar
        .mut_subcommand("convert", |convert| {
            convert
                .mut_arg("out", |it| it.help("With --append, a file in mine/"))
                .mut_arg("force", hide)
        })
        .mut_subcommand("edit", |edit| {
            edit.mut_arg("paths", |it| it.help("mine, or a file or a folder in it"))
        });
    for option in ["encoding", "format", "rules", "ascii", "theme"] {
        grammar =
            grammar.mut_arg(option, |it| it.hide_short_help(true).help_heading("Reading records"));
    }
    Line::from_arg_matches(&grammar.try_get_matches_from(words)?)
}

impl Line {
    fn run(self, call: Call, output: &mut Output) -> Result<(), Failure> {
        let (
            Self { command, json, mut common },
            Call { member, library, mut settings, stdin, hang_up, .. },
        ) = (self, call);
        let Some(command) = command else {
            let name = &member.name;
            return Ok(output.line(&format!(
                "You are {name}. The screens need a terminal (ssh -t); `help` lists the commands."
            ))?);
        };
        common.restyle(&mut settings)?;
        common.tree = Some(Tree { member: member.clone(), library });
        match command {
            Command::Consult(Consult::Convert(_)) if json => {
                Err(Failure::Usage("for JSON, give --to json".to_owned()))
            }
            Command::Consult(Consult::Edit(_) | Consult::Undo(_)) if json => {
                Err(Failure::Usage("this command prints only text".to_owned()))
            }
            Command::Consult(consult) => {
                if matches!(consult, Consult::Explore(_)) {
                    member.check_help()?;
                }
                give_way();
                consult.run(&common, &settings, output)
            }
            Command::Play(play) => {
                let mut out =
                    Reporter { member: &member, settings: &settings, as_json: json, output };
                play.run(&member, common.rules, &hang_up, &mut out)
            }
            Command::Ranking(ranking) => {
                Reporter { member: &member, settings: &settings, as_json: json, output }
                    .ranking(ranking)
            }
            Command::Call { name } => Ok(member.call(&member.other(&name)?)?),
            Command::Answer => Ok(member.answer()?),
            Command::Hangup => Ok(member.hang_up()?),
            Command::Mute => Ok(member.mute(true)?),
            Command::Unmute => Ok(member.mute(false)?),
            Command::Voice { raw } => voice::run(&member, raw, stdin, &hang_up, output),
            Command::Share { path, name, .. } => {
                let reader = name.map(|name| member.other(&name)).transpose()?;
                Ok(member.share(&tree::place(&path)?, reader.as_ref())?)
            }
            Command::Unshare { path } => Ok(member.unshare(&tree::place(&path)?)?),
            Command::Members { text } => people::members(&member, &text.join(" "), json, output),
            Command::Friends { change } => people::friends(&member, change, json, output),
            Command::Block { name } => Ok(member.block(&member.other(&name)?)?),
            Command::Unblock { name } => Ok(member.unblock(&member.other(&name)?)?),
            Command::Say(say) => say.run(&member, json, output),
            Command::Chat(chat) => chat.run(&member, json, &hang_up, output),
            Command::Inbox => talk::inbox(&member, json, output),
            Command::Keys { change } => keys::run(&member, change, stdin, json, output),
        }
    }
}
