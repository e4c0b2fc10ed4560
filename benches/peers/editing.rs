//! Renames the busiest player of a PGN file, beside `sed`.

use std::fs;
use std::process::Command;

use crate::measure::{Result, beside, measure, report};
use crate::{Bench, KIFU};

/// A place that is kept for some record, so that kifu must ask of each changed game whether it is
/// that one.
const PLACES: &str = "kifu places 1\n0000000000000001 0000000000000001 0\n";

impl Bench {
    pub fn renaming(&self) -> Result<()> {
        let players = self.kifu(&["players", "--json", "--min-games", "1"]).output()?.stdout;
        let players =
            serde_json::Deserializer::from_slice(&players).into_iter::<serde_json::Value>();
        let busiest =
            players.flatten().max_by_key(|player| player["games"].as_u64()).ok_or("no players")?;
        let name = busiest["name"].as_str().ok_or("no name")?;
        let (copy, state) =
            (self.scratch.join("copy.pgn"), self.scratch.join("XDG_STATE_HOME/kifu"));
        fs::create_dir_all(&state).and_then(|()| fs::write(state.join("places.txt"), PLACES))?;
        let run = |program: &str, arguments: [&str; 3]| {
            fs::copy(&self.collection, &copy)?;
            let mut command = Command::new(program);
            command.args(arguments).arg(&copy).envs(self.environment()).env("LC_ALL", "C");
            measure(command)
        };
        let (ours, theirs) = beside(
            || run(KIFU, ["edit", "--rename", &format!("{name}=Renamed")]),
            || run("sed", ["-i", "-e", &format!("s/\"{name}\"/\"Renamed\"/")]),
        )?;
        report("edit --rename, CPU", ours.cpu, theirs.cpu, "sed");
        println!("  {name}, {} games; peak memory {} MiB", busiest["games"], ours.peak_bytes >> 20);
        Ok(fs::remove_file(copy)?)
    }
}
