//! The command line: arguments in, text or JSON out.

mod analyze;
mod browse;
mod check;
mod club;
mod consult;
mod convert;
mod doctor;
mod edit;
mod engine_choice;
mod events;
mod explore;
mod formats;
mod index;
mod list;
mod manual;
mod member;
mod merge;
mod new;
mod output;
mod play;
mod players;
mod progress;
mod records;
mod review;
mod scope;
mod score;
mod score_sheet;
mod select;
mod serve;
mod settings;
mod show;
mod table;
mod test_card;
mod train;
mod tty;
mod voice;

#[cfg(any(test, fuzzing))]
pub use member::is_members_command;

use std::io;
use std::path::PathBuf;
use std::process::ExitCode;

use clap::builder::Resettable::{Reset, Value};
use clap::builder::{PossibleValue, PossibleValuesParser, TypedValueParser};
use clap::{Args, Parser, Subcommand};
use output::Output;
use scope::Scope;
use settings::Config;
use strum::{EnumMessage, VariantArray};

use crate::board::Depth;
use crate::club::ClubError;
use crate::export::{OwnStorage, Storage, restore_backups};
use crate::format::{FORMATS, Format, Overrides};
use crate::game::Notation;
use crate::game::go::Rules;
use crate::home::{self, Home, Mistakes};
use crate::library::{Collection, Passes};
use crate::record::FileError;
use crate::text::encoding::{self, Encoding};
use crate::text::{Unknown, choose, printable};
use crate::ui::Settings;

/// Browse Go, xiangqi, shogi and chess records, in any format and encoding.
#[derive(Parser)]
#[command(version)]
struct Cli {
    #[command(subcommand)]
    command: Option<Command>,
    #[command(flatten)]
    browse: browse::Browse,
    #[command(flatten)]
    common: Common,
}

#[derive(Subcommand)]
enum Command {
    #[command(flatten)]
    Consult(consult::Consult),
    /// Replay every move of every record, and report each fault
    Check(check::Check),
    /// Index a collection ahead of time, so that it opens at once
    Index(index::Index),
    /// Ask an engine for the best move in one position of each record
    Analyze(analyze::Analyze),
    /// Have an engine find the mistakes in games, and annotate them
    Review(review::ReviewGames),
    /// Fold games into one tree, the most played move first
    Merge(merge::MergeGames),
    /// Count a Go board: its dead stones, its territory and the result
    Score(score::Score),
    /// Write a new record: its tags, then its moves or a position
    New(new::New),
    /// Play a game against the computer, or against a friend
    Play(play::Play),
    /// Solve problems level by level, or drill a repertoire
    Train(train::Train),
    /// Serve a club over SSH: a shared library, members' own records, chat and live games
    Serve(serve::Serve),
    /// Look after a club, while it is served or not
    Club(club::Manage),
    /// Be your headset for a club's calls, with this machine's microphone and speakers
    Voice(voice::Voice),
    /// List the formats that kifu reads and writes
    Formats(formats::Formats),
    /// Check the settings and the terminal, and print the paths in use
    Doctor,
    /// Print a script that completes kifu's arguments in a shell
    Completions { shell: clap_complete::Shell },
    /// Print the manual page, as roff
    Man,
}

/// The options of every command.
#[derive(Args)]
struct Common {
    /// Read text in this encoding, instead of detecting it (gbk, big5, shift_jis, euc-kr, ...)
    #[arg(long, global = true, value_name = "LABEL", value_parser = parse_encoding)]
    encoding: Option<&'static Encoding>,
    /// Read files in this format, instead of detecting it
    #[arg(long, global = true, value_name = "ID", value_parser = parse_format)]
    format: Option<&'static Format>,
    /// Judge and count Go by these rules, instead of those that a record names: japanese, korean,
    /// chinese, aga, new-zealand, ing or tromp-taylor
    #[arg(long, global = true, value_name = "NAME", value_parser = parse_rules)]
    rules: Option<Rules>,

    /// Draw with ASCII only
    #[arg(long, global = true)]
    ascii: bool,
    /// Use these colours: default, light, high-contrast, colour-blind-safe, monochrome, vscode,
    /// jade, or a theme of your own
    #[arg(long, global = true, value_name = "NAME")]
    theme: Option<String>,

    /// If a club's member gave the command, its paths lie here.
    #[arg(skip)]
    tree: Option<member::Tree>,
}

/// Why a command stopped early.
#[derive(Debug, thiserror::Error)]
enum Failure {
    #[error("{0}")]
    Usage(String),
    #[error("{0}")]
    Failed(String),
    #[error(transparent)]
    Settings(#[from] Mistakes),
    #[error(transparent)]
    Io(#[from] io::Error),
}

impl From<Unknown> for Failure {
    fn from(unknown: Unknown) -> Self {
        Self::Usage(unknown.to_string())
    }
}

impl From<FileError> for Failure {
    fn from(error: FileError) -> Self {
        Self::Failed(error.to_string())
    }
}

impl From<ClubError> for Failure {
    fn from(error: ClubError) -> Self {
        Self::Failed(error.to_string())
    }
}

pub fn run() -> ExitCode {
    let mut output = Output::default();
    // Under `ulimit -f`, a write then fails as on a full disk, and does not kill the process.
    #[cfg(unix)]
    let _ = signal_hook::flag::register(signal_hook::consts::SIGXFSZ, std::sync::Arc::default());
    let result = dispatch(Cli::try_parse().unwrap_or_else(|error| refuse(&error)), &mut output);
    output.finish(result).into()
}

/// clap quotes arguments as they are, and a shell may have made them of a stranger's file names.
fn refuse(error: &clap::Error) -> ! {
    let arguments = Vec::from_iter(std::env::args_os());
    let shown = arguments.iter().map(|it| printable(&it.to_string_lossy()).into_owned());
    match Cli::try_parse_from(shown) {
        Err(harmless) => harmless.exit(),
        Ok(_) => clap::Error::new(error.kind()).exit(),
    }
}

fn dispatch(Cli { command, browse, common }: Cli, output: &mut Output) -> Result<(), Failure> {
    let restored = Home::of_user().backups_folder().map(|folder| restore_backups(&folder));
    restored.iter().flatten().for_each(|message| output.message(message));
    let (config, mistakes) = common.config(output)?;
    // These must work while the settings are being mended.
    let is_help =
        matches!(command, Some(Command::Doctor | Command::Completions { .. } | Command::Man));
    if !is_help && !mistakes.0.is_empty() {
        return Err(mistakes.into());
    }
    match command {
        None => browse.run(&common, config, output),
        Some(_) if browse.is_given() => {
            Err(Failure::Usage("paths and -q go after the command's name".to_owned()))
        }
        Some(Command::Consult(consult)) => consult.run(&common, &config.settings, output),
        Some(Command::Check(check)) => check.run(&common, output),
        Some(Command::Index(index)) => index.run(&common, output),
        Some(Command::Analyze(analyze)) => analyze.run(&common, &config.settings, output),
        Some(Command::Review(review)) => review.run(&common, &config.settings, output),
        Some(Command::Merge(merge)) => merge.run(&common, output),
        Some(Command::Score(score)) => score.run(&common, output),
        Some(Command::New(new)) => new.run(&common, config, output),
        Some(Command::Play(play)) => play.run(&common, config.settings, output),
        Some(Command::Train(train)) => train.run(&common, config.settings, output),
        Some(Command::Serve(serve)) => serve.run(&common, config.settings.engines.programs, output),
        Some(Command::Club(club)) => club.run(output),
        Some(Command::Voice(voice)) => voice.run(&config.voice, output),
        Some(Command::Formats(formats)) => formats.run(output),
        Some(Command::Doctor) => doctor::run(&config, mistakes, output),
        Some(Command::Completions { shell }) => manual::completions(shell, output),
        Some(Command::Man) => manual::man(output),
    }
}

impl Common {
    fn overrides(&self) -> Overrides {
        Overrides { format: self.format, encoding: self.encoding, rules: self.rules }
    }

    /// No path means this folder.
    fn collection(&self, paths: &[PathBuf], passes: Passes) -> Collection {
        let here = [".".into()];
        Collection::new(if paths.is_empty() { &here } else { paths }, self.overrides(), passes)
    }

    /// As [`Self::collection`], for the commands that a member has too.
    fn scope(&self, paths: &[PathBuf], passes: Passes) -> Result<Scope, Failure> {
        match &self.tree {
            Some(tree) => tree.scope(paths, self.overrides()),
            None => Ok(self.collection(paths, passes).into()),
        }
    }

    fn storage(&self) -> Box<dyn Storage> {
        match &self.tree {
            Some(tree) => Box::new(tree.member.clone()),
            None => Box::new(OwnStorage(Home::of_user())),
        }
    }

    /// The user's settings with the options over them, and whatever is wrong with their files.
    fn config(&self, output: &Output) -> Result<(Config, Mistakes), Failure> {
        let depth = if output.is_terminal() { Depth::detect() } else { Depth::None };
        let mut config = Config::new(depth)?;
        let mistakes = home::settings_folder().and_then(|folder| config.load(&folder).err());
        self.restyle(&mut config.settings)?;
        Ok((config, mistakes.unwrap_or_default()))
    }

    fn restyle(&self, settings: &mut Settings) -> Result<(), Failure> {
        if self.ascii || settings.look.ascii {
            settings.look.ascii = true;
            settings.notations.extend(Notation::IN_ASCII);
        }
        if let Some(name) = &self.theme {
            settings.look.theme = choose("theme", name, settings.themes.by_name())?.clone();
        }
        Ok(())
    }
}

/// Reads a variant by its name. The help lists the names, each with its variant's comment.
fn choice<T>() -> impl TypedValueParser<Value = T>
where
    T: Copy + Send + Sync + VariantArray + EnumMessage + Into<&'static str> + 'static,
{
    let listed = |&it: &T| {
        PossibleValue::new(it.into())
            .help(it.get_documentation().map_or(Reset, |it| Value(it.trim().into())))
    };
    PossibleValuesParser::new(T::VARIANTS.iter().map(listed)).try_map(|given| {
        let is_meant = |&value: &T| value.into().eq_ignore_ascii_case(&given);
        T::VARIANTS.iter().copied().find(is_meant).ok_or("it is none of the possible values")
    })
}

fn parse_encoding(label: &str) -> Result<&'static Encoding, &'static str> {
    encoding::from_label(label)
        .ok_or("try utf-8, gbk, big5, shift_jis, euc-jp, euc-kr or windows-1252")
}

fn parse_rules(name: &str) -> Result<Rules, Unknown> {
    Rules::named(name)
        .ok_or_else(|| Unknown::among("the rules are", Rules::VARIANTS.iter().map(|it| it.id())))
}

fn parse_format(id: &str) -> Result<&'static Format, Unknown> {
    Format::by_id(id)
        .ok_or_else(|| Unknown::among("the formats are", FORMATS.iter().map(|it| it.id)))
}
