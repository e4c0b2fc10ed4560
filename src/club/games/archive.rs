//! Finished games as records, and their files in `games/`.
//!
//! The database has the games. A file is made from it, and is made again if it is missing.

use std::collections::HashSet;
use std::fs;
use std::path::PathBuf;

use jiff::Timestamp;

use super::clock::{Millis, SECOND};
use super::store::game_named;
use super::{Game, GameId, TimeControl};
use crate::club::database::{Sql, time_of};
use crate::club::{Club, ClubError, Member, Result};
use crate::format::{Format, Overrides, Writing};
use crate::game::{Game as Position, GameKind, Outcome, Reason, Side};
use crate::library::{Collection, Library, Passes, Service};
use crate::record::{AnyRecord, Field, NodeId, Record, Tags, key, with_record};
use crate::source::AtomicFile;

/// The folder, in the club's own and in a member's tree.
pub const GAMES: &str = "games";
/// A member's page lists so many. `games/` has them all.
const LISTED: i64 = 500;

/// A finished game, as one of its players met it.
pub struct Played {
    pub id: GameId,
    pub game: GameKind,
    pub began: Timestamp,
    pub opponent: String,
    /// `won`, `lost`, `drew` or `void`.
    pub result: &'static str,
    pub ending: String,
    pub gain: Option<f64>,
}

impl Club {
    pub(in crate::club) fn games_folder(&self) -> Result<PathBuf> {
        let folder = self.folder().join(GAMES);
        Ok(fs::create_dir_all(&folder).map(|()| folder)?)
    }

    /// The finished games, in one index for all sessions.
    pub fn archive(&self, service: &Service) -> Result<Library> {
        let files = Collection::new(&[self.games_folder()?], Overrides::default(), Passes::Many);
        let library = self.0.archive.get_or_init(|| service.open(files.labelled(GAMES)));
        library.check();
        Ok(library.clone())
    }

    /// `None` while it is in play, and if it was cancelled.
    pub fn record_of(&self, game: &Game) -> Option<AnyRecord> {
        let end = game.end.filter(|end| end.reason != Reason::Cancelled)?;
        let mut record = game.board.record(end, game.count.as_deref().cloned());
        with_record!(&mut record, record => self.describe(game, record));
        Some(record)
    }

    fn describe<G: Position>(&self, game: &Game, record: &mut Record<G>) {
        let (header, terms) = (&mut record.header, game.terms);
        header.clear(Field::Date);
        header.fill(Field::Date, self.local(game.began).date().to_string());
        let kind = if terms.is_casual { "Casual" } else { "Rated" };
        header.fill(
            Field::Event,
            format!("{kind} {}", ["game", "endgame"][usize::from(terms.is_endgame)]),
        );
        header.fill(Field::Place, self.name().to_owned());
        for side in Side::BOTH {
            let player = &game.players[side];
            header.fill(Field::Player(side), player.name.to_string());
            header.fill(Field::Rating(side), format!("{:.0}", player.rating));
        }
        name_control(terms.clock, G::KIND, &mut record.tags);
        if terms.clock == TimeControl::None {
            return;
        }
        let (tree, mut totals) = (&mut record.tree, [0; 2]);
        let nodes =
            Vec::from_iter(tree.line_from(NodeId::ROOT).filter(|&it| tree.move_at(it).is_some()));
        let sides = [record.start.turn(), !record.start.turn()].into_iter().cycle();
        for ((node, side), &(spent, clock)) in nodes.into_iter().zip(sides).zip(&game.times) {
            let (extra, left) =
                (&mut tree.notes_mut(node).extra, terms.clock.face(clock, 0).0 / SECOND);
            let before = totals[side];
            totals[side] += spent;
            match G::KIND {
                GameKind::Go => {
                    extra.push(["BL", "WL"][side], left.to_string());
                    if clock.main == 0 {
                        extra.push(["OB", "OW"][side], clock.periods.to_string());
                    }
                }
                GameKind::Shogi => {
                    extra.push(key::SECONDS, (totals[side] / SECOND - before / SECOND).to_string());
                    extra.push(key::TOTAL_SECONDS, (totals[side] / SECOND).to_string());
                }
                GameKind::Xiangqi | GameKind::Chess => {
                    extra.push(key::CLOCK, crate::text::clock_time(left as u64))
                }
            }
        }
    }

    /// What fails is tried again later.
    pub(super) fn file(&self, game: &Game) {
        let Some(record) = self.record_of(game) else { return };
        let write = || {
            let format = Format::standard(game.terms.game);
            let bytes = format.write(&record, &mut Writing::default());
            let bytes = bytes.map_err(|fault| ClubError::Fault(fault.message))?;
            let [first, second] = game.players.each_ref().map(|player| &player.name);
            let extension = format.writer.as_ref().map_or("", |writer| writer.extension);
            let name = format!("{:06}-{first}-{second}.{extension}", game.id);
            let path = self.games_folder()?.join(name);
            Ok(if path.exists() { Ok(()) } else { AtomicFile::write_new(&path, &bytes) }?)
        };
        if self.logged(write()).is_err() {
            self.hall().unfiled.push(game.id);
        }
    }

    pub(super) fn file_unfiled_games(&self) {
        let unfiled = std::mem::take(&mut self.hall().unfiled);
        unfiled.into_iter().flat_map(|id| self.stored_game(id)).for_each(|game| self.file(&game));
    }

    /// After a kill between a result and its file, and after a backup has been restored.
    pub(super) fn file_missing_games(&self) -> Result<()> {
        let number =
            |file: fs::DirEntry| file.file_name().to_str()?.split('-').next()?.parse().ok();
        let filed: HashSet<GameId> =
            fs::read_dir(self.games_folder()?)?.flatten().filter_map(number).collect();
        let ended =
            self.read(|db| db.all("SELECT id FROM games WHERE ending != 'cancelled'", []))?;
        let missing = ended.into_iter().map(|(id,)| id).filter(|id| !filed.contains(id));
        self.hall().unfiled.extend(missing);
        self.file_unfiled_games();
        Ok(())
    }
}

/// In the tags that each game's format has for it.
fn name_control(control: TimeControl, game: GameKind, tags: &mut Tags) {
    let seconds = |time: Millis| time as f64 / SECOND as f64;
    let (main, periods, extra) = match control {
        TimeControl::None => return,
        TimeControl::Increment { main, increment } => (seconds(main), None, seconds(increment)),
        TimeControl::Byoyomi { main, periods, period } => {
            (seconds(main), Some(periods), seconds(period))
        }
    };
    let words = |byoyomi: &dyn Fn(i64) -> String, increment| periods.map_or(increment, byoyomi);
    match game {
        GameKind::Go => {
            tags.push("TM", main.to_string());
            tags.push(
                "OT",
                words(&|it| format!("{it}x{extra} byo-yomi"), format!("{extra} fischer")),
            );
        }
        GameKind::Shogi => {
            let extra = words(&|it| format!("秒読み{extra}秒{it}回"), format!("1手{extra}秒加算"));
            tags.push("持ち時間", format!("{}分+{extra}", main / 60.0));
        }
        GameKind::Xiangqi | GameKind::Chess => {
            let extra = words(&|it| format!("{it}x{extra}"), extra.to_string());
            tags.push("TimeControl", format!("{main}+{extra}"));
        }
    }
}

impl Member {
    /// The newest first.
    pub fn played(&self) -> Result<Vec<Played>> {
        let sql = "SELECT games.id, game, began, name, first = ?1, score, ending,
                iif(first = ?1, first_gain, second_gain)
            FROM games JOIN members ON members.id = first + second - ?1
            WHERE (first = ?1 OR second = ?1) AND ending != 'cancelled' ORDER BY games.id DESC LIMIT ?2";
        type Stored = (GameId, String, i64, String, bool, Option<String>, String, Option<f64>);
        let played = |(id, game, began, opponent, is_first, score, ending, gain): Stored| {
            let result = match score.as_deref().and_then(Outcome::from_score) {
                Some(Outcome::Win(side)) if (side == Side::First) == is_first => "won",
                Some(Outcome::Win(_)) => "lost",
                Some(Outcome::Draw) => "drew",
                None => "void",
            };
            let (game, began) = (game_named(&game)?, time_of(began));
            Some(Played { id, game, began, opponent, result, ending, gain })
        };
        Ok(self
            .club
            .read(|db| db.all(sql, (self.id, LISTED)))?
            .into_iter()
            .filter_map(played)
            .collect())
    }
}
