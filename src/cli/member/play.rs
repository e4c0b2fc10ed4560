//! The commands that begin a game, play it, and watch one.

use std::sync::Arc;

use crossbeam_channel::{Receiver, bounded, select};

use super::report::Reporter;
use crate::cli::{Failure, choice};
use crate::club::{self, Act, ClubError, Game, Member, News, Terms, TimeControl};
use crate::game::go::{Point, Rules};
use crate::game::{GameKind, Side};
use crate::text::{choose, excerpt, narrow};

#[derive(clap::Subcommand)]
pub enum Play {
    /// Wait until another member wants the same game, and print it
    Seek(Wanted),
    /// Offer a game to a member who is online and idle
    Challenge {
        name: String,
        #[command(flatten)]
        wanted: Wanted,
        /// Your side: its colour, first, second or random
        #[arg(long, default_value = "random")]
        side: String,
    },
    /// Accept a member's challenge, and print the game
    Accept { name: String },
    /// Decline a member's challenge, or withdraw your own
    Decline { name: String },
    /// Offer your last opponent the same game with the sides changed, or accept that
    Rematch,
    /// Print your game, or else your last
    Game {
        /// First wait for your turn, or the end
        #[arg(long)]
        wait: bool,
    },
    /// Make a move, in any notation
    Move {
        #[arg(value_name = "MOVE", required = true)]
        words: Vec<String>,
    },
    /// Give up your game
    Resign,
    /// Offer a draw, accept one, or claim one by repetition or the count of moves
    Draw,
    /// Ask to take back your move in a casual game, or allow that
    Takeback,
    /// Claim the win against an opponent who has left
    Claim,
    /// While Go is counted: make these groups dead, or alive again
    Dead {
        #[arg(value_name = "POINT", required = true)]
        points: Vec<String>,
    },
    /// While Go is counted: accept the count
    Agree,
    /// While Go is counted: play on
    Resume,
    /// List the games in play
    Games,
    /// Print a member's game at each change, until it ends
    Watch { name: String },
}

#[derive(clap::Args)]
pub struct Wanted {
    #[arg(value_parser = choice::<GameKind>(), ignore_case = true)]
    game: GameKind,
    /// Start late in a game that is drawn at random
    #[arg(long)]
    endgame: bool,
    /// 10+5 is minutes and an increment in seconds, 10+3x30 has three periods of byoyomi, or none
    #[arg(long, default_value = "10+5")]
    clock: TimeControl,
    /// It counts in no ranking, and moves can be taken back
    #[arg(long)]
    casual: bool,
    /// Go: the lines of the board [default: 19]. --rules sets the rules [default: japanese]
    #[arg(long, value_name = "N")]
    size: Option<u8>,
}

impl Wanted {
    fn terms(self, rules: Option<Rules>) -> Result<Terms, Failure> {
        let Self { game, endgame: is_endgame, clock, casual: is_casual, size } = self;
        let terms = Terms { game, clock, is_endgame, is_casual, size, rules }.settled();
        terms.map_err(|why| Failure::Usage(why.to_string()))
    }
}

impl Play {
    pub fn run(
        self,
        member: &Member,
        rules: Option<Rules>,
        hang_up: &Receiver<()>,
        out: &mut Reporter,
    ) -> Result<(), Failure> {
        let act = |act| member.act(&act, None).map(Some);
        let game = match self {
            Self::Seek(wanted) => seek(member, wanted.terms(rules)?, hang_up)?,
            Self::Challenge { name, wanted, side } => {
                let (side, terms) = (side_named(wanted.game, &side)?, wanted.terms(rules)?);
                return out.challenge(&member.challenge(&member.other(&name)?, terms, side)?);
            }
            Self::Accept { name } => {
                Some(member.accept(&member.challenge_from(&member.other(&name)?)?)?)
            }
            Self::Decline { name } => member.decline(&member.other(&name)?).map(|()| None)?,
            Self::Rematch => member.rematch()?,
            Self::Game { wait: false } => Some(member.latest_game()?.ok_or_else(no_game)?),
            Self::Game { wait: true } => await_turn(member, hang_up)?,
            Self::Move { words } => act(Act::Move(words.join(" ")))?,
            Self::Resign => act(Act::Resign)?,
            Self::Draw => act(Act::Draw)?,
            Self::Takeback => act(Act::TakeBack)?,
            Self::Claim => act(Act::Claim)?,
            Self::Dead { points } => act(Act::Toggle(read_points(member, &points)?))?,
            Self::Agree => act(Act::Agree)?,
            Self::Resume => act(Act::Resume)?,
            Self::Games => return out.games(&member.club.games_in_play()),
            Self::Watch { name } => return watch(member, &name, hang_up, out),
        };
        game.map_or(Ok(()), |game| out.game(&game))
    }
}

fn no_game() -> ClubError {
    ClubError::refused("you have no game yet: seek one, or challenge a member")
}

fn side_named(game: GameKind, typed: &str) -> Result<Option<Side>, Failure> {
    let names =
        |side| [game.colour(side), ["first", "second"][side]].map(|name| (name, Some(side)));
    let sides = Side::BOTH.into_iter().flat_map(names).chain([("random", None)]);
    Ok(choose("side", &typed.to_lowercase(), sides)?)
}

fn read_points(member: &Member, typed: &[String]) -> club::Result<Vec<Point>> {
    let game = member.game_in_play();
    let Some(go) = game.as_ref().and_then(|game| game.board.as_go()) else { return Ok(Vec::new()) };
    let read = |typed: &str| {
        let point = Point::from_sgf(typed).or_else(|| go.size().read_label(&narrow(typed)));
        let why = || ClubError::Refused(format!("{} is no point of the board", excerpt(typed)));
        point.filter(|&point| go.size().contains(point)).ok_or_else(why)
    };
    typed.iter().flat_map(|word| word.split(',')).filter(|it| !it.is_empty()).map(read).collect()
}

/// Asks after each piece of such news until there is an answer. `None` if the member hangs up first.
fn await_news<T>(
    member: &Member,
    news: News,
    hang_up: &Receiver<()>,
    mut ask: impl FnMut() -> Result<Option<T>, Failure>,
) -> Result<Option<T>, Failure> {
    let (tell, told) = bounded(1);
    let news = member.subscribe(news, move |_| _ = tell.try_send(()));
    loop {
        if let Some(answer) = news.take().then(&mut ask).transpose()?.flatten() {
            return Ok(Some(answer));
        }
        select! {
            recv(told) -> _ => {}
            recv(hang_up) -> _ => return Ok(None),
        }
    }
}

fn seek(
    member: &Member,
    terms: Terms,
    hang_up: &Receiver<()>,
) -> Result<Option<Arc<Game>>, Failure> {
    let (last, seeking) = (member.latest_game()?.map(|game| game.id), member.seek(terms)?);
    await_news(member, News::Own, hang_up, || {
        if seeking.is_waiting() {
            return Ok(None);
        }
        let new = member.latest_game()?.filter(|game| Some(game.id) != last);
        Ok(Some(new.ok_or(ClubError::refused("a later seek of yours has taken its place"))?))
    })
}

/// A member who has challenged another waits for that game.
fn await_turn(member: &Member, hang_up: &Receiver<()>) -> Result<Option<Arc<Game>>, Failure> {
    let game = await_news(member, News::Own, hang_up, || {
        let has_challenged = member.challenges().iter().any(|it| it.from.id == member.id);
        let game = member.latest_game()?;
        let is_to_come = has_challenged && game.as_ref().is_none_or(|game| game.end.is_some());
        Ok(if is_to_come { None } else { Some(game.ok_or_else(no_game)?) })
    })?;
    let Some(id) = game.map(|game| game.id) else { return Ok(None) };
    await_news(member, News::Game(id), hang_up, || {
        let game = member.club.game(id)?;
        let is_awaited = game.side_of(member.id).is_some_and(|side| game.awaits(side));
        Ok((is_awaited || game.end.is_some()).then_some(game))
    })
}

fn watch(
    member: &Member,
    name: &str,
    hang_up: &Receiver<()>,
    out: &mut Reporter,
) -> Result<(), Failure> {
    let player = member.club.find(name)?;
    let idle = || ClubError::Refused(format!("{} is not playing", player.name));
    let (id, mut shown) = (player.game_in_play().ok_or_else(idle)?.id, None::<Arc<Game>>);
    let ended = await_news(member, News::Game(id), hang_up, || {
        let game = member.club.game(id)?;
        if !shown.replace(game.clone()).is_some_and(|old| Arc::ptr_eq(&old, &game)) {
            out.game(&game)?;
        }
        Ok(game.end)
    });
    ended.map(drop)
}
