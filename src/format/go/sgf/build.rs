//! Gives an outline its meaning: the start, the moves, and what is said about them.

use super::header::{board_size, from_properties};
use super::outline::Outline;
use super::parser::parse;
use super::property::{Kind, Property};
use super::setup::SetupReader;
use crate::format::Text;
use crate::format::go::{handicap, server};
use crate::game::go::{Go, Move, Placement, Point, Rules, Setup, Size};
use crate::game::{Game, Side};
use crate::record::{AnyRecord, Builder, Fault, FaultKind, NodeId, Record, Step, Tags};
use crate::text::{excerpt, trim};

const USUAL_TAGS: usize = 28;

pub fn read(text: &Text) -> Result<AnyRecord, Fault> {
    let mut outline = parse(&text.body);
    let dialect = outline.arrange(text.forced);
    let information = Vec::from_iter(outline.information().cloned());
    let header = from_properties(&information, dialect, &text.body)?;
    let size = server::size_of(&header);
    let mut setups = SetupReader::new(size);
    let tags = tags(&information);
    let rules = text.rules.or_else(|| Rules::named(tags.first("RU")?));
    let start = start(&outline, &mut setups, size, header.handicap)?;
    let start = start.under(server::conditions(&header, rules));
    let mut builder = if text.needs_tags { Builder::new(start) } else { Builder::unplayed(start) };
    check_size(&mut builder, &information);
    let ids = add_nodes(&mut builder, &outline, &mut setups)?;
    add_tail(&mut builder, &text.body, outline.tail)?;
    let mut record = builder.finish(header, tags);
    for next in outline.nodes.iter().filter_map(|node| node.next) {
        record.tree.promote(ids[next]);
    }
    excuse_forced_moves(&mut record);
    for fault in outline.damage.into_iter().chain(setups.damage) {
        let nodes_before = outline.nodes.partition_point(|node| Some(node.offset) <= fault.offset);
        let node = Some(ids[nodes_before.saturating_sub(1)]);
        Fault { node, ..fault }.add_to(&mut record.warnings);
    }
    Ok(record.into())
}

fn tags(information: &[Property]) -> Tags {
    let mut tags = Tags::with_capacity(information.len().min(USUAL_TAGS));
    for property in information.iter().filter(|property| is_tag(property)) {
        property.values().for_each(|value| tags.push(&property.name, value));
    }
    tags
}

fn is_tag(property: &Property) -> bool {
    matches!(property.kind, Kind::GameInfo | Kind::Other)
}

fn start(outline: &Outline, setups: &mut SetupReader, size: Size, stones: u8) -> Result<Go, Fault> {
    let mut line = outline.main_line().flat_map(|node| outline.properties_of(node));
    let first_mover = line.find_map(as_move).map(|(side, _)| side);
    let mut opening = outline.main_line().map(|node| &outline.nodes[node]);
    let is_set_up =
        opening.find(|node| node.has_setup || node.has_move).is_some_and(|node| node.has_setup);
    let mut setup = setups.read(outline.properties_of(0))?.unwrap_or_default();
    if !is_set_up && first_mover == Some(Side::Second) {
        setup = handicap::implied(size, stones, Placement::Japanese).unwrap_or(setup);
    }
    setup.turn = setup.turn.or(first_mover).or((is_set_up && stones > 0).then_some(Side::Second));
    let mut start = Go::new(size);
    start.set_up(&setup);
    Ok(start)
}

fn check_size(builder: &mut Builder<Go>, information: &[Property]) {
    let size = information.iter().find(|property| property.name == "SZ");
    if let Some(size) =
        size.filter(|size| !size.raw_value().is_empty() && board_size(size) == Ok(None))
    {
        builder.offset = size.offset;
        let value = excerpt(size.raw_value());
        builder.warn(FaultKind::Syntax, format!("SZ[{value}] is no board size, so 19 is assumed"));
    }
}

/// Adds every node in the order of the file, and gives the id of each.
fn add_nodes(
    builder: &mut Builder<Go>,
    outline: &Outline,
    setups: &mut SetupReader,
) -> Result<Vec<NodeId>, Fault> {
    let mut ids = Vec::with_capacity(outline.nodes.len());
    let root = outline.properties_of(0);
    add_notes(builder, root.clone().filter(|p| !is_tag(p) && p.kind != Kind::Setup));
    if outline.nodes[0].has_move {
        add_step(builder, None, root)?;
    }
    ids.push(builder.node());
    for (node, properties) in outline.nodes_with_properties().skip(1) {
        builder.offset = node.offset;
        builder.go_to(ids[node.parent]);
        add_step(builder, setups.read(properties.clone())?, properties.clone())?;
        add_notes(builder, properties);
        ids.push(builder.node());
    }
    Ok(ids)
}

fn add_tail(builder: &mut Builder<Go>, text: &str, tail: Option<usize>) -> Result<(), Fault> {
    let (mut at, size) = (tail.unwrap_or(text.len()), builder.position().size());
    builder.reserve((text.len() - at) / 6);
    while let Some(&[b';', colour, _, x, y, _]) = text.as_bytes()[at..].first_chunk() {
        let side = Side::BOTH[usize::from(colour == b'W')];
        let point = Some(Point { x: x - b'a', y: y - b'a' }).filter(|&it| !size.is_old_pass(it));
        builder.offset = at + 1;
        builder.add_move(Move { side, point })?;
        at = text.len() - text.as_bytes()[at + 6..].trim_ascii_start().len();
    }
    Ok(())
}

/// A move that cannot be read is kept as `B[text]`. No later move depends on it, so they are played.
fn add_step<'p>(
    builder: &mut Builder<Go>,
    setup: Option<Setup>,
    mut properties: impl Iterator<Item = &'p Property<'p>>,
) -> Result<(), Fault> {
    let Some((side, property)) = properties.find_map(as_move) else {
        return builder.add_with_setup(setup, Step::Pause).map(drop);
    };
    builder.offset = property.offset;
    let mut values = property.raw_values();
    let value = trim(values.next().unwrap_or_default());
    if let Some(mv) = read_move(builder.position(), side, value) {
        builder.add_with_setup(setup, Step::Move(mv))?;
    } else {
        let written = format!("{}[{value}]", property.name);
        let message = format!("cannot play {}: it names no point", excerpt(&written));
        builder.add_with_setup(setup, Step::Unread(written.into()))?;
        builder.warn(FaultKind::Syntax, message);
    }
    if values.next().is_some() {
        builder.warn(FaultKind::Syntax, "a move has several values, and only the first was read");
    }
    Ok(())
}

fn as_move<'p>(property: &'p Property<'p>) -> Option<(Side, &'p Property<'p>)> {
    match property.kind {
        Kind::Move(side) => Some((side, property)),
        _ => None,
    }
}

fn read_move(position: &Go, side: Side, value: &str) -> Option<Move> {
    let point = if value.is_empty() { None } else { position.read_move(value).ok()?.point };
    Some(Move { side, point })
}

fn add_notes<'p>(builder: &mut Builder<Go>, properties: impl Iterator<Item = &'p Property<'p>>) {
    for property in properties {
        match property.kind {
            Kind::Move(_) => {}
            Kind::Comment => {
                for (raw, text) in property.raw_values().zip(property.values()) {
                    // Sina opens the comment of a diagram with this mark.
                    let start = usize::from(raw.starts_with("\\!"));
                    builder.notes().add_comment(&text[start..]);
                }
            }
            _ => property
                .values()
                .for_each(|value| builder.notes().extra.push(&property.name, value)),
        }
    }
}

/// `KO` with no value says that the move is meant, legal or not.
fn excuse_forced_moves(record: &mut Record<Go>) {
    let is_forced = |node| record.tree.extra(node, "KO") == [""];
    record
        .warnings
        .retain(|fault| fault.kind != FaultKind::IllegalMove || !fault.node.is_some_and(is_forced));
}
