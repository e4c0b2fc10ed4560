//! The Ed25519 key by which members know the server.

use std::fs;
use std::io::{self, Write};
use std::path::Path;

use russh::keys::ssh_key::LineEnding;
use russh::keys::ssh_key::private::Ed25519Keypair;
use russh::keys::{HashAlg, PrivateKey};

use crate::record::FileError;
use crate::source::AtomicFile;

pub struct HostKey(pub(super) PrivateKey);

impl HostKey {
    /// Makes it if there is none. One that is damaged is an error, since a new one would alarm every member.
    pub fn at(path: &Path) -> Result<Self, FileError> {
        let key = match fs::read(path) {
            Err(error) if error.kind() == io::ErrorKind::NotFound => make(path),
            read => read.and_then(|text| {
                let key = PrivateKey::from_openssh(text).ok();
                let key = key.filter(|key| key.algorithm().is_ed25519() && !key.is_encrypted());
                key.ok_or_else(|| {
                    io::Error::other(
                        "it is no Ed25519 key in OpenSSH's format, without a passphrase",
                    )
                })
            }),
        };
        key.map(Self).map_err(|error| FileError::new(path, error))
    }

    pub fn fingerprint(&self) -> String {
        self.0.fingerprint(HashAlg::Sha256).to_string()
    }
}

fn make(path: &Path) -> io::Result<PrivateKey> {
    let mut seed = [0; 32];
    getrandom::fill(&mut seed).map_err(io::Error::other)?;
    let (key, mut file) =
        (PrivateKey::from(Ed25519Keypair::from_seed(&seed)), AtomicFile::private(path)?);
    file.write_all(key.to_openssh(LineEnding::LF).map_err(io::Error::other)?.as_bytes())?;
    file.sync().and_then(|()| file.commit()).map(|()| key)
}
