//! Builds a record from the entries of JKF.

use indexmap::IndexMap;
use serde::Deserialize;
use serde_json::Value;

use super::UNREAD;
use super::model::{Initial, Time, WrittenMove};
use super::parse::{Document, Member, ParsedNode, cause, parse};
use crate::format::Text;
use crate::format::shogi::ending::{Marker, Stated, mover_after};
use crate::format::shogi::finish;
use crate::format::shogi::is_analysis;
use crate::format::shogi::tags::HANDICAP;
use crate::game::shogi::{Handicap, Shogi};
use crate::game::{Game, MoveError, Side};
use crate::record::{AnyRecord, Builder, Fault, FaultKind, NodeId, Step, Tags, key};

const STEPS: [&str; 3] = ["move", "special", UNREAD];

/// Whether this is JKF, and not some other JSON with a list of moves.
pub fn is_record(document: &Document) -> bool {
    let members = || document.entries.iter().flat_map(|entry| &entry.members);
    let is_move = |member: &Member| {
        let written = member.read::<WrittenMove>();
        written.is_ok_and(|written| written.in_japanese(&Shogi::empty()).is_some())
    };
    let has_heading =
        document.members.iter().any(|member| matches!(&*member.name, "header" | "initial"));
    let opens_bare = document.entries.first().is_some_and(|first| {
        first.members.iter().all(|member| {
            matches!(&*member.name, "comments" | "time" | key::BOOKMARK | key::REMARK)
        })
    });
    members().filter(|member| member.name == "move").any(is_move)
        || (has_heading && opens_bare && members().all(|member| member.name != "move"))
}

pub fn read(text: &Text) -> Result<AnyRecord, Fault> {
    let (document, broken) = parse(&text.body);
    if let Some(fault) = broken
        .as_ref()
        .filter(|fault| document.entries.is_empty() || fault.kind == FaultKind::Limit)
    {
        return Err(fault.clone());
    }
    if document.entries.is_empty()
        && !document.members.iter().any(|member| matches!(&*member.name, "header" | "initial"))
    {
        return Err(Fault::unreadable("this JSON object is not a JKF record"));
    }
    let mut faults = Vec::from_iter(broken);
    let tags = tags(&document.members, &mut faults);
    let start = start(&document.members, &tags)?;
    let (first_mover, mut builder) = (start.turn(), Builder::new(start));
    let mut nodes = Vec::with_capacity(document.entries.len());
    for entry in &document.entries {
        builder.go_to(entry.follows.map_or(NodeId::ROOT, |index| nodes[index]));
        add_step(&mut builder, entry, first_mover)?;
        for member in entry.members.iter().filter(|member| !STEPS.contains(&&*member.name)) {
            add_note(&mut builder, member).unwrap_or_else(|fault| fault.add_to(&mut faults));
        }
        nodes.push(builder.node());
    }
    let mut record = finish(builder, tags, Stated::default());
    record.warnings.append(&mut faults);
    Ok(record.into())
}

impl<'a> Member<'a> {
    fn read<T: Deserialize<'a>>(&self) -> Result<T, Fault> {
        serde_json::from_str(self.json).map_err(|error| self.fault(&cause(&error)))
    }

    fn fault(&self, cause: &str) -> Fault {
        Fault::syntax(format!("cannot read \"{}\": {cause}", self.name)).at(self.offset)
    }

    /// A string, a list of strings, or else the JSON itself.
    fn texts(&self) -> Vec<String> {
        let listed = self.read().or_else(|_| self.read().map(|text| vec![text]));
        listed.unwrap_or_else(|_| vec![self.json.lines().map(str::trim).collect()])
    }
}

/// An object cannot repeat a key, so each line of a value counts as a value.
fn tags(members: &[Member], faults: &mut Vec<Fault>) -> Tags {
    let mut tags = Tags::default();
    for member in members.iter().filter(|member| member.name != "initial") {
        if member.name != "header" {
            member.texts().into_iter().for_each(|text| tags.push(&member.name, text));
            continue;
        }
        let header = member.read::<IndexMap<String, Value>>().map_err(|fault| fault.add_to(faults));
        for (name, value) in header.into_iter().flatten().filter(|tag| !tag.1.is_null()) {
            let text = value.as_str().map_or_else(|| value.to_string(), str::to_owned);
            text.split('\n').for_each(|line| tags.push(&name, line.trim()));
        }
    }
    tags
}

fn start(members: &[Member], tags: &Tags) -> Result<Shogi, Fault> {
    let Some(member) = members.iter().find(|member| member.name == "initial") else {
        let named = tags.first(HANDICAP).and_then(Handicap::from_name);
        return Ok(named.unwrap_or(Handicap::EVEN).position());
    };
    member.read::<Initial>()?.position().map_err(|cause| member.fault(&cause.0))
}

fn add_step(
    builder: &mut Builder<Shogi>,
    entry: &ParsedNode,
    first_mover: Side,
) -> Result<(), Fault> {
    let steps = || entry.members.iter().filter(|member| STEPS.contains(&&*member.name));
    if entry.follows.is_some() && steps().next().is_none() {
        builder.add(Step::Pause)?;
    }
    for member in steps() {
        builder.offset = member.offset;
        let written = member.read::<WrittenMove>().ok();
        let written = written.and_then(|written| written.in_japanese(builder.position()));
        let text = written.map_or_else(|| member.texts().concat(), |written| written.to_string());
        if member.name == "special" {
            let mover = mover_after(first_mover, builder.tree().ply(builder.node()));
            let word = Marker::from_csa(&text, mover).map_or(&*text, |marker| marker.kif);
            builder.add(Step::End(word.into()))?;
        } else {
            builder.add_written(&text, |position| {
                written.ok_or(MoveError::Syntax)?.resolve(position)
            })?;
        }
    }
    Ok(())
}

fn add_note(builder: &mut Builder<Shogi>, member: &Member) -> Result<(), Fault> {
    let notes = builder.notes();
    match &*member.name {
        "comments" => {
            for line in member.texts() {
                match line.strip_prefix('*').filter(|rest| is_analysis(rest)) {
                    Some(analysis) => notes.extra.push(key::ENGINE, analysis.trim_start()),
                    None => notes.add_comment(&line),
                }
            }
        }
        "time" => {
            let spans = [key::SECONDS, key::TOTAL_SECONDS]
                .into_iter()
                .zip(member.read::<Time>()?.seconds());
            for (name, seconds) in spans {
                if let Some(seconds) = seconds {
                    notes.extra.push(name, seconds.to_string());
                }
            }
        }
        "forks" => return Err(member.fault("it is not a list")),
        name => member.texts().into_iter().for_each(|text| notes.extra.push(name, text)),
    }
    Ok(())
}
