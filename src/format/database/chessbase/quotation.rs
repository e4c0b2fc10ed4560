//! Another game that a comment cites.

use super::RESULTS;
use crate::format::bytes::{Bytes, big_endian};
use crate::format::database::names::Decoder;
use crate::record::Fault;

const PART: &str = "quoted game";

/// Whether its moves follow its header. Their layout is not known.
pub fn has_moves(payload: &[u8]) -> bool {
    payload.get(2..4).map(big_endian) == Some(2)
}

/// `Tal,M - Botvinnik,M, World Championship, Moscow, 1960, 1-0`
pub fn citation(payload: &[u8], decoder: Decoder) -> Result<String, Fault> {
    let name = |bytes: &mut Bytes| {
        let length = bytes.u8(PART)?;
        let text = bytes.take(usize::from(length) + 1, PART)?.before_nul(1);
        Ok::<_, Fault>(decoder.name(text.rest()).into_owned())
    };
    let mut bytes = Bytes::new(payload).after(6);
    let players = [name(&mut bytes)?, name(&mut bytes)?].join(" - ");
    // The ratings and the opening.
    bytes.take(6, PART)?;
    let (event, site) = (name(&mut bytes)?, name(&mut bytes)?);
    let [date @ .., _, _, _, _, _, _, _, _, _, _, result] = bytes.array::<15>(PART)?;
    let year = Some(big_endian(&date) >> 9).filter(|&year| year > 0).map(|year| year.to_string());
    let result = RESULTS[..3].get(usize::from(result)).map(|it| it.0.to_owned());
    let parts = [players, event, site].into_iter().chain(year).chain(result);
    Ok(Vec::from_iter(parts.filter(|part| !part.is_empty())).join(", "))
}
