//! Runs kifu beside its peers on a collection, and prints the ratios of their times.
//!
//! `cargo bench --bench peers -- games.pgn` measures one large PGN file, and a folder measures
//! many small SGF files. `--quick` leaves out Scid and pgn-extract, which take minutes.
//! `--club` serves the collection to a thousand members instead, and `--edit` renames a player in a copy of it.
//! `--moves` measures only the move cache, `--scid` only the searches by player, and `--beside=PROGRAM` only the indexes, beside another build.

mod browser;
mod club;
mod crowd;
mod editing;
mod measure;
mod moves;

use std::ffi::OsStr;
use std::fs;
use std::io::{BufReader, BufWriter, Write};
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use browser::Browser;
use measure::{Result, Usage, beside, measure, report};

const KIFU: &str = env!("CARGO_BIN_EXE_kifu");
const QUERIES: [&str; 3] = ["carlsen wijk", "crlsn", "player:car date:2015.."];

const CLEAR_LINE: &str = "\x15";

const SCID_IMPORT: &str = "lassign $argv db pgn; set b [sc_base create SCID4 $db]; sc_base import $b $pgn; sc_base close $b; exit";
const SCID_SEARCH: &str = "set b [sc_base open [lindex $argv 0]]; \
    sc_filter search $b dbfilter header -filter RESET -player [lindex $argv 1]; puts [sc_filter count $b dbfilter]; exit";

struct Bench {
    collection: PathBuf,
    /// Stands in for the user's home, and holds the peers' files.
    scratch: PathBuf,
}

fn main() -> Result<()> {
    let arguments: Vec<_> = std::env::args().skip(1).collect();
    let Some(collection) = arguments.iter().find(|argument| !argument.starts_with("--")) else {
        println!(
            "usage: cargo bench --bench peers -- [--quick | --club | --edit | --moves | --scid | --beside=PROGRAM] (FILE.pgn | FOLDER)"
        );
        return Ok(());
    };
    let scratch = tempfile::tempdir()?;
    let bench = Bench { collection: fs::canonicalize(collection)?, scratch: scratch.path().into() };
    if arguments.iter().any(|argument| argument == "--club") {
        return bench.club();
    }
    println!("{:44}{:>10}{:>10}{:>8}  peer", "task", "kifu, ms", "peer, ms", "ratio");
    if arguments.iter().any(|argument| argument == "--edit") {
        return bench.renaming();
    }
    if let Some(other) = arguments.iter().find_map(|argument| argument.strip_prefix("--beside=")) {
        return bench.indexes_beside(other);
    }
    if arguments.iter().any(|argument| argument == "--moves") {
        return bench.moves_beside_scid();
    }
    if arguments.iter().any(|argument| argument == "--scid") {
        measure(bench.scid(SCID_IMPORT, bench.collection.as_os_str())?)?;
        measure(bench.kifu(&["index"]))?;
        return bench.player_search();
    }
    bench.first_index()?;
    bench.fuzzy_search()?;
    bench.browsing()?;
    if bench.collection.is_dir() {
        bench.moves_beside_ripgrep()?;
    } else if !arguments.iter().any(|argument| argument == "--quick") {
        bench.moves_beside_scid()?;
        bench.player_search()?;
        bench.check()?;
    }
    Ok(())
}

impl Bench {
    fn environment(&self) -> [(&'static str, PathBuf); 4] {
        ["HOME", "XDG_CACHE_HOME", "XDG_CONFIG_HOME", "XDG_STATE_HOME"]
            .map(|name| (name, self.scratch.join(name)))
    }

    fn cache_folder(&self) -> PathBuf {
        self.scratch.join("XDG_CACHE_HOME/kifu")
    }

    fn kifu(&self, arguments: &[&str]) -> Command {
        self.program(KIFU, arguments)
    }

    fn program(&self, program: &str, arguments: &[&str]) -> Command {
        let mut command = Command::new(program);
        command.args(arguments).arg(&self.collection).envs(self.environment());
        command
    }

    /// Reading the collection once and doing next to nothing with it.
    fn ripgrep(&self) -> Command {
        let mut command = Command::new("rg");
        command.args(if self.collection.is_file() {
            &["-c", r"^\[Event "][..]
        } else {
            &["-j1", "-c", "--no-ignore", "-F", "PB["]
        });
        command.arg(&self.collection);
        command
    }

    fn first_index(&self) -> Result<()> {
        let (ours, theirs) =
            beside(|| measure(self.kifu(&["index", "--rebuild"])), || measure(self.ripgrep()))?;
        report("first index, CPU", ours.cpu, theirs.cpu, "ripgrep");
        report("first index, wall", ours.wall, theirs.wall, "ripgrep");
        let records: u64 =
            String::from_utf8(self.kifu(&["list", "--count"]).output()?.stdout)?.trim().parse()?;
        let cache: u64 = fs::read_dir(self.cache_folder())?
            .map(|entry| Ok(entry?.metadata()?.len()))
            .sum::<Result<_>>()?;
        let per_record = cache as f64 / records as f64;
        println!(
            "  {records} records; peak memory {} MiB; cache {per_record:.1} bytes a record",
            ours.peak_bytes >> 20
        );
        Ok(())
    }

    fn fuzzy_search(&self) -> Result<()> {
        let lines = self.scratch.join("lines");
        let mut out = BufWriter::new(fs::File::create(&lines)?);
        // It is not held in memory, since the peak of this process counts in those of its children.
        let mut lister = self.kifu(&["list", "--json"]).stdout(Stdio::piped()).spawn()?;
        let listed = BufReader::new(lister.stdout.take().ok_or("no output")?);
        for record in serde_json::Deserializer::from_reader(listed).into_iter::<serde_json::Value>()
        {
            let record = record?;
            let fields = ["/players/white", "/players/black", "/event", "/place", "/date"];
            writeln!(
                out,
                "{}",
                fields
                    .map(|field| record
                        .pointer(field)
                        .and_then(|value| value.as_str())
                        .unwrap_or(""))
                    .join("\t")
            )?;
        }
        out.flush()?;
        lister.wait()?;
        let fzf = || {
            let mut command = Command::new("fzf");
            command.args(["--filter", "crlsn"]).stdin(fs::File::open(&lines)?);
            measure(command)
        };
        let (ours, theirs) =
            beside(|| measure(self.kifu(&["list", "-q", "crlsn", "--limit", "50"])), fzf)?;
        report("list -q crlsn --limit 50, CPU", ours.cpu, theirs.cpu, "fzf");
        Ok(())
    }

    fn browsing(&self) -> Result<()> {
        let start = || Browser::start(&self.collection, self.environment());
        let task = |name, action: &mut dyn FnMut() -> Result<Usage>| -> Result<()> {
            let (ours, theirs) = beside(action, || measure(self.ripgrep()))?;
            report(name, ours.wall, theirs.wall, "ripgrep");
            Ok(())
        };
        task("first rows, cached, wall", &mut || start()?.time_to_rows())?;
        task("worst keystroke to its frame, wall", &mut || {
            start()?.settled()?.slowest_of(&format!("/{}", QUERIES.join(CLEAR_LINE)))
        })?;
        task("worst full sort to its frame, wall", &mut || {
            start()?.settled()?.slowest_of("sSsssss")
        })?;
        task("preview of the second record, wall", &mut || start()?.settled()?.slowest_of("j"))?;
        task("preview of the last record, wall", &mut || start()?.settled()?.slowest_of("G"))?;
        task("first rows, not cached, wall", &mut || {
            let _ = fs::remove_dir_all(self.cache_folder());
            start()?.time_to_rows()
        })?;
        measure(self.kifu(&["index"])).map(drop)
    }

    /// The script's arguments are the database and one more.
    fn scid(&self, script: &str, argument: &OsStr) -> Result<Command> {
        let file = self.scratch.join("script.tcl");
        fs::write(&file, script)?;
        let mut command = game_tool("tkscid");
        command.args([&file, &self.scratch.join("scid")]).arg(argument);
        Ok(command)
    }

    /// Scid must have imported the collection.
    fn player_search(&self) -> Result<()> {
        let (ours, theirs) = beside(
            || measure(self.kifu(&["list", "-q", "player:carlsen", "--count"])),
            || measure(self.scid(SCID_SEARCH, "carlsen".as_ref())?),
        )?;
        report("list -q player:carlsen --count, CPU", ours.cpu, theirs.cpu, "Scid");
        let database =
            Self { collection: self.scratch.join("scid.si4"), scratch: self.scratch.clone() };
        for (task, is_cached) in [("not cached", false), ("cached", true)] {
            let search = || {
                if !is_cached {
                    _ = fs::remove_dir_all(self.cache_folder());
                }
                measure(database.kifu(&["list", "-q", "player:carlsen", "--count"]))
            };
            let (ours, theirs) =
                beside(search, || measure(self.scid(SCID_SEARCH, "carlsen".as_ref())?))?;
            report(&format!("the same in Scid's files, {task}, CPU"), ours.cpu, theirs.cpu, "Scid");
        }
        Ok(())
    }

    /// Run once, since it is long enough to be steady.
    fn check(&self) -> Result<()> {
        let mut extract = game_tool("pgn-extract");
        extract.args(["-s", "--quiet", "-r"]).arg(&self.collection);
        report(
            "check, CPU",
            measure(self.kifu(&["check"]))?.cpu,
            measure(extract)?.cpu,
            "pgn-extract",
        );
        Ok(())
    }
}

/// Debian keeps these in a folder that may not be on the path.
fn game_tool(name: &str) -> Command {
    let in_games = Path::new("/usr/games").join(name);
    Command::new(if in_games.exists() { in_games } else { name.into() })
}
