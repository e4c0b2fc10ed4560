//! The move cache: building it, and searching it for positions taken from the collection itself.

use std::fs;
use std::process::Command;

use serde_json::Value;

use crate::measure::{Result, beside, measure, report};
use crate::{Bench, SCID_IMPORT};

const SCID_POSITION: &str = "set b [sc_base open [lindex $argv 0]]; sc_game startBoard [lindex $argv 1]; \
    set f [sc_filter new $b]; sc_filter search $b $f board; puts [sc_filter count $b $f]; exit";
/// A piece that is not mentioned would have to be absent, so each starts with any number.
const SCID_MATERIAL: &str = "set b [sc_base open [lindex $argv 0]]; \
    foreach it {wq bq wr br wb bb wn bn wm bm wp bp} { lappend any -$it {0 9} }; \
    sc_search material -filter 2 {*}$any {*}[lindex $argv 1]; puts [sc_filter count $b dbfilter]; exit";
/// Each as kifu and as Scid ask for it.
const MATERIAL: [(&str, &str); 3] = [
    ("KRP/KR", "-wq {0 0} -bq {0 0} -wr {1 1} -br {1 1} -wm {0 0} -bm {0 0} -wp {1 1} -bp {0 0}"),
    ("KRP*/KRP*", "-wq {0 0} -bq {0 0} -wr {1 1} -br {1 1} -wm {0 0} -bm {0 0}"),
    (
        "KQRRBBP*/KQRRNNP*",
        "-wq {1 1} -bq {1 1} -wr {2 2} -br {2 2} -wb {2 2} -wn {0 0} -bb {0 0} -bn {2 2}",
    ),
];
const PATTERNS: [(&str, &str, &str); 2] = [
    (
        "isolated d-pawn",
        "??[^P]?[^P]???/??[^P]?[^P]???/??[^P]?[^P]???/??[^P]?[^P]???/??[^P]P[^P]???/??[^P]?[^P]???/??[^P]?[^P]???/????????",
        "-patt {1 wp d 4} -patt {0 wp c ?} -patt {0 wp e ?}",
    ),
    (
        "bishop on h7",
        "??????k?/???????B/????????/????????/????????/????????/????????/????????",
        "-patt {1 wb h 7} -patt {1 bk g 8}",
    ),
];
const PLIES: [usize; 4] = [2, 10, 30, 80];
const CORNER_LINES: usize = 7;

impl Bench {
    pub fn moves_beside_scid(&self) -> Result<()> {
        let database =
            ["si4", "sg4", "sn4"].map(|end| self.scratch.join("scid").with_extension(end));
        let import = || {
            database.iter().for_each(|file| _ = fs::remove_file(file));
            measure(self.scid(SCID_IMPORT, self.collection.as_os_str())?)
        };
        let (ours, import) =
            beside(|| measure(self.kifu(&["index", "--moves", "--rebuild"])), import)?;
        report("index --moves, CPU", ours.cpu, import.cpu, "Scid's import");
        let database: u64 = database.iter().flat_map(fs::metadata).map(|file| file.len()).sum();
        let (size, peak) = (self.moves_size()?, ours.peak_bytes >> 20);
        let ratio = size as f64 / database as f64;
        println!("  {} MiB, {ratio:.2} of Scid's database; peak memory {peak} MiB", size >> 20);
        for ply in PLIES {
            let fen = self.position_at(ply, "fen")?;
            let ours = || self.kifu(&["list", "--count", "--position", &fen]);
            let theirs = || self.scid(SCID_POSITION, fen.as_ref());
            let (hits, their_hits) = (printed(ours())?, printed(theirs()?)?);
            if hits != their_hits {
                return Err(format!("{fen}: kifu finds {hits} games, and Scid {their_hits}").into());
            }
            let (ours, theirs) = beside(|| measure(ours()), || measure(theirs()?))?;
            report(
                &format!("position at ply {ply}, {hits} hits, CPU"),
                ours.cpu,
                theirs.cpu,
                "Scid",
            );
        }
        self.material_beside_scid()
    }

    fn material_beside_scid(&self) -> Result<()> {
        let material = MATERIAL.map(|(ours, theirs)| {
            (ours, ["-q".to_owned(), format!("material:{ours}")], format!("-flip 1 {theirs}"))
        });
        let patterns = PATTERNS.map(|(name, ours, theirs)| {
            (name, ["--pattern", ours].map(str::to_owned), theirs.to_owned())
        });
        for (name, [option, text], theirs) in material.into_iter().chain(patterns) {
            let ours = || self.kifu(&["list", "--count", &option, &text]);
            let theirs = || self.scid(SCID_MATERIAL, theirs.as_ref());
            let (hits, their_hits) = (printed(ours())?, printed(theirs()?)?);
            if hits != their_hits {
                return Err(
                    format!("{name}: kifu finds {hits} games, and Scid {their_hits}").into()
                );
            }
            let (ours, theirs) = beside(|| measure(ours()), || measure(theirs()?))?;
            report(&format!("{name}, {hits} hits, CPU"), ours.cpu, theirs.cpu, "Scid");
        }
        Ok(())
    }

    /// What a change costs the two indexes, given a build without it.
    pub fn indexes_beside(&self, other: &str) -> Result<()> {
        for arguments in [&["index", "--rebuild"][..], &["index", "--moves", "--rebuild"]] {
            let (ours, theirs) = beside(
                || measure(self.kifu(arguments)),
                || measure(self.program(other, arguments)),
            )?;
            report(
                &format!("{}, CPU", arguments.join(" ")),
                ours.cpu,
                theirs.cpu,
                "the other build",
            );
        }
        Ok(())
    }

    pub fn moves_beside_ripgrep(&self) -> Result<()> {
        let build = || measure(self.kifu(&["index", "--moves", "--rebuild"]));
        let (ours, theirs) = beside(build, || measure(self.ripgrep()))?;
        report("index --moves, CPU", ours.cpu, theirs.cpu, "ripgrep");
        println!("  {} MiB; peak memory {} MiB", self.moves_size()? >> 20, ours.peak_bytes >> 20);
        for ply in PLIES {
            let board = self.position_at(ply, "position")?;
            let corner =
                board.split('/').take(CORNER_LINES).map(|row| format!("#{}", &row[..CORNER_LINES]));
            let corner = format!("#/{}", Vec::from_iter(corner).join("/"));
            for (name, option, text) in
                [("board", "--position", &board), ("corner", "--pattern", &corner)]
            {
                let ours = || self.kifu(&["list", "--count", option, text]);
                let task = format!("{name} at ply {ply}, {} hits, CPU", printed(ours())?);
                let (ours, theirs) = beside(|| measure(ours()), || measure(self.ripgrep()))?;
                report(&task, ours.cpu, theirs.cpu, "ripgrep");
            }
        }
        Ok(())
    }

    /// In the first record that is long enough, in the form that the JSON key names.
    fn position_at(&self, ply: usize, key: &str) -> Result<String> {
        let first = self.kifu(&["list", "-q", "moves:100..", "--limit", "1", "--json"]);
        let record: Value = serde_json::from_str(&printed(first)?)?;
        let mut show = Command::new(crate::KIFU);
        show.args([
            "show",
            "--json",
            "--move",
            &ply.to_string(),
            "--index",
            &record["index"].to_string(),
        ]);
        show.arg(record["path"].as_str().ok_or("no path")?).envs(self.environment());
        let shown: Value = serde_json::from_str(&printed(show)?)?;
        Ok(shown[key].as_str().ok_or("no position")?.to_owned())
    }

    fn moves_size(&self) -> Result<u64> {
        let mut paths = fs::read_dir(self.cache_folder())?.flatten().map(|entry| entry.path());
        let path = paths.find(|path| path.extension().is_some_and(|it| it == "moves"));
        Ok(fs::metadata(path.ok_or("no move cache")?)?.len())
    }
}

fn printed(mut command: Command) -> Result<String> {
    Ok(String::from_utf8(command.output()?.stdout)?.trim().to_owned())
}
