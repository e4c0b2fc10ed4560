//! `keys`

use std::io::Read;

use crate::cli::{Failure, Output};
use crate::club::{Key, Member};
use crate::export::json;

const LONGEST_INPUT: u64 = 64 << 10;

#[derive(clap::Subcommand)]
pub enum Change {
    /// Add the public key that is on standard input
    Add,
    /// Remove the key with this fingerprint
    Remove { fingerprint: String },
}

pub fn run(
    member: &Member,
    change: Option<Change>,
    stdin: impl Read,
    as_json: bool,
    output: &mut Output,
) -> Result<(), Failure> {
    let keys = match change {
        None => member.keys()?,
        Some(Change::Remove { fingerprint }) => return Ok(member.remove_key(&fingerprint)?),
        Some(Change::Add) if output.is_terminal() => {
            return Err(Failure::Usage(
                "give the key on standard input: keys add < ~/.ssh/id_ed25519.pub".to_owned(),
            ));
        }
        Some(Change::Add) => {
            let mut bytes = Vec::new();
            stdin.take(LONGEST_INPUT).read_to_end(&mut bytes)?;
            member.add_keys(&encoding_rs::UTF_8.decode(&bytes).0)?
        }
    };
    for key @ Key { fingerprint, algorithm, comment, .. } in &keys {
        match as_json {
            true => output.write(&json::line(key)?)?,
            false => output.line(format!("{fingerprint}  {algorithm}  {comment}").trim_end())?,
        }
    }
    Ok(())
}
