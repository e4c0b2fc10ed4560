//! `kifu club`

use std::io::{self, IsTerminal};
use std::path::PathBuf;

use super::table::Table;
use super::{Failure, Output};
use crate::club::{Club, Person, Surroundings};
use crate::export::json;
use crate::home::Home;

#[derive(clap::Args)]
pub struct DataFolder {
    /// The club's own folder, with its database, host key and members' records [default: club/ in
    /// kifu's data folder]
    #[arg(long, global = true, value_name = "DIR")]
    data: Option<PathBuf>,
}

#[derive(clap::Args)]
pub struct Manage {
    #[command(flatten)]
    data: DataFolder,
    #[command(subcommand)]
    task: Task,
}

#[derive(clap::Subcommand)]
enum Task {
    /// Print the code that a newcomer needs
    Invitation {
        /// Replace it first. The old one stops working
        #[arg(long)]
        new: bool,
    },
    /// List the members
    Members {
        /// Print one JSON object for each member
        #[arg(long)]
        json: bool,
    },
    /// Give a member a new password, and print it. A line piped in is used instead
    Password { name: String },
    /// Disconnect a member, and keep them out
    Ban { name: String },
    /// Let a banned member back in
    Unban { name: String },
    /// Write the whole club into one tar file
    Backup { file: PathBuf },
}

impl DataFolder {
    pub fn path(&self) -> Result<PathBuf, Failure> {
        Ok(self.data.clone().map_or_else(|| Home::of_user().club_folder(), Ok)?)
    }
}

impl Manage {
    pub fn run(self, output: &mut Output) -> Result<(), Failure> {
        let folder = self.data.path()?;
        match (Club::exists_in(&folder), &self.task) {
            (true, _) => {}
            (_, Task::Invitation { .. }) => {
                output.message(&format!("kifu: starting a new club in {}", folder.display()))
            }
            _ => {
                return Err(Failure::Failed(format!(
                    "{}: there is no club here; name its folder with --data",
                    folder.display()
                )));
            }
        }
        let club = Club::open(&folder, Surroundings::default())?;
        match self.task {
            Task::Invitation { new: false } => output.line(&club.invitation()?)?,
            Task::Invitation { new: true } => output.line(&club.new_invitation()?)?,
            Task::Members { json } => list_members(&club, json, output)?,
            Task::Password { name } => match piped_line()? {
                Some(password) => _ = club.reset_password(&name, Some(&password))?,
                None => output.line(&club.reset_password(&name, None)?)?,
            },
            Task::Ban { name } => club.set_banned(&name, true)?,
            Task::Unban { name } => club.set_banned(&name, false)?,
            Task::Backup { file } => club.back_up(&file)?,
        }
        Ok(())
    }
}

fn piped_line() -> io::Result<Option<String>> {
    let line =
        (!io::stdin().is_terminal()).then(|| io::stdin().lines().next()).flatten().transpose()?;
    Ok(line
        .map(|line| line.trim_start_matches('\u{feff}').to_owned())
        .filter(|line| !line.is_empty()))
}

fn list_members(club: &Club, as_json: bool, output: &mut Output) -> Result<(), Failure> {
    let mut table = Table::new(["Member", "Joined", "Last seen", ""], []);
    for Person { name, is_banned, joined, seen, .. } in club.roster()?.iter().map(AsRef::as_ref) {
        if as_json {
            let [joined, seen] = [joined, seen].map(|time| format!("{time:.0}"));
            output.write(&json::line(&serde_json::json!({ "name": name, "joined": joined, "seen": seen, "banned": is_banned }))?)?;
        }
        let [joined, seen] = [joined, seen].map(|&time| club.local(time).date().to_string());
        table.push([name.clone(), joined, seen, if *is_banned { "banned" } else { "" }.to_owned()]);
    }
    Ok(if as_json { Ok(()) } else { table.print(output) }?)
}
