//! `members` and `friends`

use crate::cli::table::Table;
use crate::cli::{Failure, Output};
use crate::club::{Member, Person, Relations};
use crate::export::json;

#[derive(clap::Subcommand)]
pub enum Friendship {
    /// Ask a member to be your friend, or accept
    Add { name: String },
    /// End a friendship, take back a request, or decline one
    Remove { name: String },
}

#[derive(serde::Serialize)]
struct MemberJson<'a> {
    name: &'a str,
    status: &'static str,
    friend: bool,
    blocked: bool,
}

pub fn members(
    member: &Member,
    search: &str,
    as_json: bool,
    output: &mut Output,
) -> Result<(), Failure> {
    let is_found = Person::finder(search);
    print(member, |person, _| is_found(person), as_json, output)
}

pub fn friends(
    member: &Member,
    change: Option<Friendship>,
    as_json: bool,
    output: &mut Output,
) -> Result<(), Failure> {
    let other = match &change {
        None => {
            return print(
                member,
                |person, relations| relations.is_friend(person.id) && !person.is_banned,
                as_json,
                output,
            );
        }
        Some(Friendship::Add { name } | Friendship::Remove { name }) => member.other(name)?,
    };
    match change {
        Some(Friendship::Remove { .. }) => member.remove_friend(&other)?,
        _ if member.add_friend(&other)? => {}
        _ => output.message(&format!("You are friends once {} adds you too.", other.name)),
    }
    if as_json { print(member, |person, _| person.id == other.id, true, output) } else { Ok(()) }
}

fn print(
    member: &Member,
    is_wanted: impl Fn(&Person, &Relations) -> bool,
    as_json: bool,
    output: &mut Output,
) -> Result<(), Failure> {
    let (roster, relations) = (member.club.roster()?, member.relations()?);
    let mut table = Table::new(["Member", "Status", ""], []);
    for person in roster.iter().filter(|person| is_wanted(person, &relations)) {
        let (name, status) = (person.name.as_str(), person.status());
        let (friend, blocked) =
            (relations.is_friend(person.id), relations.blocked.contains(&person.id));
        if as_json {
            output.write(&json::line(&MemberJson { name, status, friend, blocked })?)?;
        }
        let notes = [(friend, "friend"), (blocked, "blocked"), (person.id == member.id, "you")];
        table.push(
            [name, status, notes.into_iter().find(|it| it.0).map_or("", |it| it.1)]
                .map(str::to_owned),
        );
    }
    Ok(if as_json { Ok(()) } else { table.print(output) }?)
}
