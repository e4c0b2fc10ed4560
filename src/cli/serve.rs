//! `kifu serve`

use std::net::{SocketAddr, TcpListener};
use std::path::{Path, PathBuf};

use super::club::DataFolder;
use super::{Common, Failure, Output, browse, member};
use crate::club::{Club, HOST_KEY, JOIN, Surroundings};
use crate::engine::{EnginePool, Programs};
use crate::library::{Collection, Passes, Pool, Service, Watcher, aliases_problem};
use crate::serve::{Host, HostKey, Limits, Listening, Log};
use crate::source::Private;

/// More than one member's screens can keep busy, so that the others never queue behind them.
const THREADS_A_LANE: usize = 64;

#[derive(clap::Args)]
pub struct Serve {
    /// The club's library: folders, files and archives [default: the games that are built in]
    #[arg(value_name = "PATH")]
    paths: Vec<PathBuf>,
    /// Where to listen. 0.0.0.0:2222 lets other machines in
    #[arg(long, value_name = "ADDRESS", default_value = "127.0.0.1:2222")]
    listen: String,
    #[command(flatten)]
    data: DataFolder,
    /// Let anyone join, without the invitation
    #[arg(long)]
    open: bool,
    /// What the club's screen calls it
    #[arg(long, default_value = "kifu club")]
    name: String,
}

impl Serve {
    pub fn run(
        self,
        common: &Common,
        programs: Programs,
        output: &mut Output,
    ) -> Result<(), Failure> {
        let mut collection = match self.paths.is_empty() {
            true => Collection::of_samples(common.overrides(), Passes::Many),
            false => common
                .collection(&Vec::from_iter(self.paths.iter().map(|it| named(it))), Passes::Many),
        };
        if let Some(feed) =
            collection.roots.iter().find(|it| it.is_feed() && !self.paths.is_empty())
        {
            return Err(Failure::Usage(format!(
                "{}: a club's library is folders and files",
                feed.path.display()
            )));
        }
        if browse::reports_fault(&collection, output) {
            return Ok(());
        }
        let socket = self.bind()?;
        let (address, log) = (socket.local_addr()?, Log::start());
        let club = Club::open(
            &self.data.path()?,
            Surroundings { name: self.name, log: log.writer(), ..Surroundings::default() },
        )?;
        let private = Private::at(club.folder());
        collection.roots.iter_mut().for_each(|root| root.private = private.clone());
        if let Some(path) =
            self.paths.iter().find(|path| private.as_ref().is_some_and(|it| it.id.holds(path)))
        {
            return Err(Failure::Usage(format!(
                "{} is in the club's own folder, which is never part of the library",
                path.display()
            )));
        }
        let (_in_charge, key) = (club.take_charge()?, HostKey::at(&club.folder().join(HOST_KEY))?);
        let (invitation, listening) = (club.invitation()?, Listening::on(socket)?);
        aliases_problem().into_iter().for_each(|problem| club.log(&format!("fault: {problem}")));

        let (pool, cache_folder) =
            (Pool::shared(THREADS_A_LANE), Some(club.folder().join("cache")));
        let library = Service { pool, cache_folder, watcher: Some(Watcher::start()) }
            .open(collection.labelled("library"));
        if !self.paths.is_empty() {
            club.draw_endgames_from(library.clone());
        }
        let cores = std::thread::available_parallelism().map_or(1, usize::from);
        let engines = EnginePool::shared(programs, cores.div_ceil(2));

        output.line(&format!("Listening on {address}"))?;
        output.line(&format!("Host key: {}", key.fingerprint()))?;
        output.line(&format!("To join: {}", way_in(address)))?;
        output.line(&match (self.open, output.is_terminal()) {
            (true, _) => "Anyone who can reach it may join.".to_owned(),
            (_, true) => format!("Invitation: {invitation}"),
            _ => "`kifu club invitation` prints the code that a newcomer needs.".to_owned(),
        })?;
        output.flush()?;
        let (is_open, run_command, limits) = (self.open, member::run, Limits::default());
        listening.serve(Host { club, library, engines, is_open, run_command, limits }, key);
        Ok(())
    }

    /// A port alone is on this machine only.
    fn bind(&self) -> Result<TcpListener, Failure> {
        let address = match self.listen.trim_start_matches(':').parse::<u16>() {
            Ok(port) if !self.listen.starts_with("::") => format!("127.0.0.1:{port}"),
            _ => self.listen.clone(),
        };
        TcpListener::bind(&address).map_err(|error| match error.kind() {
            std::io::ErrorKind::InvalidInput => {
                Failure::Usage(format!("--listen {address}: write it as 0.0.0.0:2222"))
            }
            _ => crate::record::FileError::new(address, error).into(),
        })
    }
}

/// Among several, a folder goes by its name in the library, and `.` has none.
fn named(path: &Path) -> PathBuf {
    path.canonicalize().ok().filter(|_| path.file_name().is_none()).unwrap_or_else(|| path.into())
}

fn way_in(address: SocketAddr) -> String {
    let (port, ip) = (address.port(), address.ip());
    match () {
        _ if ip.is_unspecified() => {
            format!("ssh -p {port} {JOIN}@HOST, with this machine's name or address")
        }
        _ if ip.is_loopback() => {
            format!("ssh -p {port} {JOIN}@{ip}   (from this machine only: see --listen)")
        }
        _ => format!("ssh -p {port} {JOIN}@{ip}"),
    }
}
