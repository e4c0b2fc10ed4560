//! `say`, `chat` and `inbox`

use crossbeam_channel::{Receiver, bounded, select};

use crate::cli::table::Table;
use crate::cli::{Failure, Output};
use crate::club::{self, ClubError, Member, Message, Talk};
use crate::export::json;

const TIME: &str = "%Y-%m-%d %H:%M";

#[derive(clap::Args)]
pub struct Say {
    /// Send it to this member alone. It waits for them if they are away
    #[arg(long, value_name = "NAME")]
    to: Option<String>,
    /// Say it at your game
    #[arg(long, conflicts_with = "to")]
    game: bool,
    /// @NAME in the room also goes to that member's inbox
    #[arg(required = true, allow_negative_numbers = true)]
    text: Vec<String>,
}

#[derive(clap::Args)]
pub struct Chat {
    /// Your private talk with this member
    #[arg(long, value_name = "NAME")]
    with: Option<String>,
    /// What has been said at your game
    #[arg(long, conflicts_with = "with")]
    game: bool,
    /// Go on printing messages as they come
    #[arg(long)]
    follow: bool,
}

fn talk(member: &Member, name: Option<String>, is_at_game: bool) -> club::Result<Talk> {
    if is_at_game {
        let game = member.latest_game()?.ok_or(ClubError::refused("you have no game yet"))?;
        return Ok(Talk::At(game.id));
    }
    name.map_or(Ok(Talk::Room), |name| member.other(&name).map(Talk::With))
}

impl Say {
    pub fn run(self, member: &Member, as_json: bool, output: &mut Output) -> Result<(), Failure> {
        let message = member.say(&talk(member, self.to, self.game)?, &self.text.join(" "))?;
        Ok(if as_json { output.write(&json::line(&message)?) } else { Ok(()) }?)
    }
}

impl Chat {
    pub fn run(
        self,
        member: &Member,
        as_json: bool,
        hang_up: &Receiver<()>,
        output: &mut Output,
    ) -> Result<(), Failure> {
        let (talk, (tell, told), mut printed) =
            (talk(member, self.with, self.game)?, bounded(1), 0);
        let news = member.subscribe(talk.news(), move |_| _ = tell.try_send(()));
        loop {
            news.take();
            let messages = member.messages_after(&talk, printed)?;
            for message @ Message { from, text, time, .. } in &messages {
                match as_json {
                    true => output.write(&json::line(message)?)?,
                    false => output.line(&format!(
                        "{}  {from}: {text}",
                        member.club.local(*time).strftime(TIME)
                    ))?,
                }
            }
            output.flush()?;
            match messages.last() {
                Some(last) => printed = member.mark_seen(&talk, last).map(|()| last.id)?,
                None if !self.follow => return Ok(()),
                None => select! {
                    recv(told) -> _ => {}
                    recv(hang_up) -> _ => return Ok(()),
                },
            }
        }
    }
}

pub fn inbox(member: &Member, as_json: bool, output: &mut Output) -> Result<(), Failure> {
    let (notices, mut table) = (member.inbox()?, Table::new(["", "Time", "Kind", "From", ""], []));
    for notice in &notices {
        if as_json {
            output.write(&json::line(notice)?)?;
        }
        let (new, time) = (
            if notice.is_read { "" } else { "new" },
            member.club.local(notice.time).strftime(TIME).to_string(),
        );
        table.push([new, &time, notice.kind.into(), &notice.from, &notice.text].map(str::to_owned));
    }
    if !as_json && !notices.is_empty() {
        table.print(output)?;
    }
    output.flush()?;
    Ok(member.mark_read(&notices)?)
}
