//! Serves the collection on loopback to a hundred members and then to a thousand, half of whom play.
//! It reads `/proc`, and so needs Linux.

use std::fs;
use std::io::{BufRead, BufReader};
use std::net::SocketAddr;
use std::process::{Child, Command, Stdio};
use std::rc::Rc;
use std::time::{Duration, Instant};

use tokio::task::{JoinSet, LocalSet};
use tokio::time::{sleep, sleep_until};

use crate::browser::Browser;
use crate::crowd::Member;
use crate::measure::Result;
use crate::{Bench, CLEAR_LINE, KIFU, QUERIES};

const CROWDS: [usize; 2] = [100, 1000];
const MOVE_GAP: Duration = Duration::from_secs(2);
/// In plies: what is played before anything is timed, and in each of the two timed spells.
const OPENING: usize = 40;
const SPELL: usize = 15;
const IDLE: Duration = Duration::from_secs(20);
/// For the news of so many arrivals to reach every screen.
const SETTLING: Duration = Duration::from_secs(25);
/// How many analyse, and how many search.
const BUSY: usize = 10;

/// A game's name and its moves.
type Script = (String, Vec<String>);

struct Server(Child);

/// Memory is in KiB, and CPU in percent of a core.
struct Figures {
    /// With the library loaded. The others are what the members add.
    empty_memory: f64,
    idle_memory: f64,
    idle_cpu: f64,
    playing_memory: f64,
    playing_cpu: f64,
    /// In milliseconds, in order: without and with analysis and searches.
    delays: [Vec<f64>; 2],
}

impl Drop for Server {
    fn drop(&mut self) {
        let _ = (self.0.kill(), self.0.wait());
    }
}

/// What is resident and not a file's, so that the program itself is not counted for each process.
fn memory(process: u32) -> Result<f64> {
    let status = fs::read_to_string(format!("/proc/{process}/status"))?;
    let figure = status.split("RssAnon:").nth(1).and_then(|rest| rest.split_whitespace().next());
    Ok(figure.ok_or("no RssAnon")?.parse()?)
}

async fn cpu_during<T>(process: u32, work: impl Future<Output = Result<T>>) -> Result<(f64, T)> {
    // In hundredths of a second, in user and in system mode.
    let used = || -> Result<f64> {
        let stat = fs::read_to_string(format!("/proc/{process}/stat"))?;
        stat.split(' ').skip(13).take(2).map(|ticks| Ok(ticks.parse::<f64>()?)).sum()
    };
    let (before, start, done) = (used()?, Instant::now(), work.await?);
    Ok(((used()? - before) / start.elapsed().as_secs_f64(), done))
}

/// A long built-in record of each game.
fn scripts() -> Result<Vec<Script>> {
    let files = [
        "go/1846-ear-reddening-game.sgf",
        "xiangqi/1981-yang-guanlin-hu-ronghua.pgn",
        "shogi/2014-habu-itodani.kifu",
        "chess/1999-kasparov-topalov.pgn",
    ];
    let script = |file: &str| -> Result<Script> {
        let path = format!("{}/samples/{file}", env!("CARGO_MANIFEST_DIR"));
        let shown = Command::new(KIFU).args(["show", "--json", &path]).output()?;
        let record: serde_json::Value = serde_json::from_slice(&shown.stdout)?;
        let moves = record["moves"].as_array().into_iter().flatten();
        let moves = Vec::from_iter(moves.filter_map(|it| Some(it["move"].as_str()?.to_owned())));
        let game = file.split('/').next().unwrap_or_default().to_owned();
        if moves.len() > OPENING + 2 * SPELL {
            Ok((game, moves))
        } else {
            Err(format!("{file} is too short").into())
        }
    };
    files.into_iter().map(script).collect()
}

impl Bench {
    pub fn club(&self) -> Result<()> {
        #[cfg(unix)]
        {
            use rustix::process::{Resource::Nofile, Rlimit, getrlimit, setrlimit};
            setrlimit(Nofile, Rlimit { current: getrlimit(Nofile).maximum, ..getrlimit(Nofile) })?;
        }
        self.kifu(&["index"]).output()?;
        let own = Browser::start(&self.collection, self.environment())?.settled()?;
        let own_memory = memory(own.process().ok_or("no process")?)?;
        drop(own);
        let runtime = tokio::runtime::Builder::new_current_thread().enable_all().build()?;
        let run = |members| LocalSet::new().block_on(&runtime, self.evening(members));
        let (few, many) = (run(CROWDS[0])?, run(CROWDS[1])?);
        println!("{:56}{:>10}{:>10}{:>8}", "members", CROWDS[0], CROWDS[1], "ratio");
        let row = |name: &str, figure: &dyn Fn(&Figures) -> f64| {
            let (few, many) = (figure(&few), figure(&many));
            println!("{name:56}{few:10.1}{many:10.1}{:8.1}", many / few);
        };
        for (spell, name) in ["", ", with analysis and searches"].into_iter().enumerate() {
            for percentile in [50, 99] {
                let delay =
                    |it: &Figures| it.delays[spell][it.delays[spell].len() * percentile / 100];
                row(&format!("move to frame, ms, p{percentile}{name}"), &delay);
            }
        }
        row("memory of all idle members, MiB", &|it| it.idle_memory / 1024.0);
        row("memory of all members while half play, MiB", &|it| it.playing_memory / 1024.0);
        row("the whole server while half play, MiB", &|it| {
            (it.empty_memory + it.playing_memory) / 1024.0
        });
        row("CPU while idle, % of a core", &|it| it.idle_cpu);
        row("CPU while half play, % of a core", &|it| it.playing_cpu);
        let each = many.idle_memory / CROWDS[1] as f64;
        println!(
            "an idle member takes {each:.0} KiB: 1/{:.0} of a kifu of their own, of {own_memory:.0} KiB",
            own_memory / each
        );
        Ok(())
    }

    fn serve(&self, data: &str) -> Result<(Server, SocketAddr)> {
        let data = self.scratch.join(data).display().to_string();
        let mut serve = self.kifu(&["serve", "--open", "--listen", "127.0.0.1:0", "--data", &data]);
        let mut server = Server(serve.stdout(Stdio::piped()).stderr(Stdio::null()).spawn()?);
        let greeting = BufReader::new(server.0.stdout.take().ok_or("no output")?).lines().take(4);
        let greeting = greeting.collect::<std::io::Result<Vec<_>>>()?;
        let address = greeting.first().and_then(|line| line.strip_prefix("Listening on "));
        Ok((server, address.ok_or("the server has not started")?.parse()?))
    }

    async fn evening(&self, size: usize) -> Result<Figures> {
        // They join another server, so that this one starts from the library's cache and has hashed no password.
        let (server, address) = self.serve(&format!("club-{size}"))?;
        for number in 0..=size {
            Member::arrive(address, number).await?;
        }
        Member::arrive(address, size).await?.does("list --count").await?;
        drop(server);
        let (server, address) = self.serve(&format!("club-{size}"))?;
        let (process, host) = (server.0.id(), Member::arrive(address, size).await?);
        host.does("list --count").await?;
        sleep(MOVE_GAP).await;
        let (empty, mut members) = (memory(process)?, Vec::new());
        for number in 0..size {
            let member = Member::arrive(address, number).await?;
            // A quarter sit at the library's list, and the rest at the club's screen.
            if number >= size * 3 / 4 {
                member.press("L").await.and(member.sees(&crate::browser::HEADINGS).await)?;
            }
            members.push(Rc::new(member));
        }
        sleep(SETTLING).await;
        let (idle_cpu, idle_memory) = cpu_during(process, async {
            sleep(IDLE).await;
            Ok(memory(process)? - empty)
        })
        .await?;

        let (scripts, mut tables) = (scripts()?, Vec::new());
        for (players, (game, moves)) in
            members[..size / 2].as_chunks().0.iter().zip(scripts.iter().cycle())
        {
            let [first, second] = players;
            first
                .does(&format!("challenge {} {game} --clock 30+5 --side first", second.name))
                .await?;
            second.does(&format!("accept {}", first.name)).await?;
            for (mv, player) in moves[..OPENING].iter().zip(players.iter().cycle()) {
                player.does(&format!("move {mv} --json")).await?;
            }
            tables.push((players.clone(), moves.clone()));
        }
        sleep(SETTLING).await;
        let mut background = JoinSet::new();
        background.spawn_local(chatter(host));
        let (playing_cpu, calm) = cpu_during(process, play(&tables, OPENING)).await?;
        let playing_memory = memory(process)? - empty;
        for (place, member) in members.iter().rev().take(2 * BUSY).enumerate() {
            background.spawn_local(keep_busy(member.clone(), place < BUSY));
        }
        sleep(MOVE_GAP).await;
        let busy = play(&tables, OPENING + SPELL).await?;
        background.try_join_next().transpose()?.transpose()?;
        Ok(Figures {
            empty_memory: empty,
            idle_memory,
            idle_cpu,
            playing_memory,
            playing_cpu,
            delays: [calm, busy],
        })
    }
}

/// Types a spell of moves at every table. Gives the times from Enter to the opponent's frame, in order.
async fn play(tables: &[([Rc<Member>; 2], Vec<String>)], from: usize) -> Result<Vec<f64>> {
    let (start, mut games) = (Instant::now(), JoinSet::new());
    for (players, moves) in tables.iter().cloned() {
        let offset = MOVE_GAP.mul_f64(fastrand::f64());
        games.spawn_local(async move {
            let mut delays = Vec::new();
            for (ply, round) in (from..from + SPELL).zip(1..) {
                let (mover, opponent) = (&players[ply % 2], &players[1 - ply % 2]);
                let due = start + offset + MOVE_GAP * round;
                sleep_until((due - MOVE_GAP / 4).into()).await;
                opponent.sees(&[&format!("{}'s move", mover.name)]).await?;
                mover.press(&moves[ply]).await?;
                sleep_until(due.into()).await;
                let pressed = Instant::now();
                mover.press("\r").await?;
                let shown = opponent.sees(&[&format!("{} played", mover.name)]).await?;
                delays.push((shown - pressed).as_secs_f64() * 1000.0);
            }
            Result::Ok(delays)
        });
    }
    let mut delays = games.join_all().await.into_iter().collect::<Result<Vec<_>>>()?.concat();
    delays.sort_by(f64::total_cmp);
    Ok(delays)
}

async fn chatter(member: Member) -> Result<()> {
    loop {
        member.does("say Anyone for a game?").await?;
        sleep(2 * MOVE_GAP).await;
    }
}

/// Steps through a record with the engine on, or else types one search after another.
async fn keep_busy(member: Rc<Member>, analyses: bool) -> Result<()> {
    member.press(if analyses { "\rA" } else { "/" }).await?;
    member.sees(if analyses { &["Analysis", "depth"] } else { &["Tab"] }).await?;
    let searches = QUERIES.map(|query| format!("{query}{CLEAR_LINE}")).concat();
    let (keys, gap) = if analyses { ("l", MOVE_GAP) } else { (&*searches, MOVE_GAP / 10) };
    for key in keys.chars().cycle() {
        member.press(&key.to_string()).await?;
        sleep(gap.mul_f64(0.5 + fastrand::f64())).await;
    }
    Ok(())
}
