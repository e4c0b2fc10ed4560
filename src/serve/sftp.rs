//! A member's tree over SFTP, which `scp` speaks too.
//!
//! russh-sftp reads and writes the packets. They are answered here, in order and on the channel's
//! own thread, since the club blocks.

use std::collections::HashMap;
use std::fs::{File, Metadata};
use std::io::{self, Read, Seek, SeekFrom, Write};

use bytes::Bytes;
use russh_sftp::protocol::{
    self, Attrs, Data, FileAttributes, Name, OpenFlags, Packet, StatusCode, Version,
};

use crate::club::{ClubError, Item, Member, Place, Result, Upload};
use crate::text::printable;

/// OpenSSH's own limit.
const LARGEST_PACKET: u32 = 256 << 10;
const LARGEST_READ: u32 = LARGEST_PACKET - 1024;
const MOST_HANDLES: usize = 16;
const NAMES_A_PACKET: usize = 100;

struct Session {
    member: Member,
    handles: HashMap<String, Open>,
    opened: u64,
}

enum Open {
    Download(File),
    /// With whether each write goes to the end.
    Upload(Upload, bool),
    Folder(Place, std::vec::IntoIter<Item>),
}

/// OpenSSH shows a refusal only as "Failure", so its reason goes to `stderr` as well.
pub fn serve(
    member: Member,
    mut requests: impl Read,
    mut replies: impl Write,
    mut stderr: impl Write,
) -> io::Result<()> {
    let mut session = Session { member, handles: HashMap::new(), opened: 0 };
    let mut last_reason = None;
    while let Some(request) = read_packet(&mut requests)? {
        let id = request.get_request_id();
        last_reason.take_if(|_| matches!(request, Packet::Open(_)));
        let reply = session.answer(request).unwrap_or_else(|why| {
            let (code, reason) = (status_of(&why), printable(&why.to_string()).into_owned());
            // Clients look for files that are not there, and send many writes before they hear of the first.
            if code != StatusCode::NoSuchFile && last_reason.replace(why.clone()) != Some(why) {
                let _ = stderr.write_all(format!("kifu: {reason}\r\n").as_bytes());
            }
            Packet::status(id, code, &reason, "en")
        });
        replies.write_all(&Bytes::try_from(reply).map_err(io::Error::other)?)?;
    }
    Ok(())
}

/// `None` at the end, and for what is not SFTP.
fn read_packet(requests: &mut impl Read) -> io::Result<Option<Packet>> {
    let mut length = [0; 4];
    if requests.read_exact(&mut length).is_err() || u32::from_be_bytes(length) > LARGEST_PACKET {
        return Ok(None);
    }
    let mut packet = vec![0; u32::from_be_bytes(length) as usize];
    requests.read_exact(&mut packet)?;
    Ok(Packet::try_from(&mut Bytes::from(packet)).ok())
}

fn status_of(error: &ClubError) -> StatusCode {
    match error {
        ClubError::Missing(_) => StatusCode::NoSuchFile,
        ClubError::ReadOnly(_) => StatusCode::PermissionDenied,
        ClubError::Refused(_) | ClubError::Fault(_) => StatusCode::Failure,
    }
}

impl Session {
    fn answer(&mut self, request: Packet) -> Result<Packet> {
        let (id, member) = (request.get_request_id(), self.member.clone());
        let done = |()| Packet::error(id, StatusCode::Ok);
        match request {
            Packet::Init(_) => Ok(Version::new().into()),
            Packet::RealPath(it) => {
                let path =
                    format!("/{}", Place::parse(&it.path)?.to_string().trim_start_matches('/'));
                Ok(Name { id, files: vec![protocol::File::dummy(path)] }.into())
            }
            Packet::Stat(protocol::Stat { path, .. })
            | Packet::Lstat(protocol::Lstat { path, .. }) => {
                let place = Place::parse(&path)?;
                Ok(Attrs { id, attrs: self.describe(&member.item(&place)?, &place) }.into())
            }
            Packet::Fstat(it) => {
                let found = match self.handle(&it.handle)? {
                    Open::Download(file) => Some(file.metadata()?),
                    Open::Upload(upload, _) => Some(upload.file().metadata()?),
                    Open::Folder(..) => None,
                };
                Ok(Attrs { id, attrs: self.attributes(found, true) }.into())
            }
            Packet::OpenDir(it) => self.keep(id, || {
                let place = Place::parse(&it.path)?;
                member.items_in(&place).map(|items| Open::Folder(place, items.into_iter()))
            }),
            Packet::ReadDir(it) => self.read_folder(id, &it.handle),
            Packet::Open(it) => self.keep(id, || open(&member, &it.filename, it.pflags)),
            Packet::Read(it) => self.read(it),
            Packet::Write(it) => {
                let (upload, appends) = self.upload(&it.handle)?;
                let offset = if appends { upload.file().metadata()?.len() } else { it.offset };
                upload.write(offset, &it.data).map(done)
            }
            // `scp` cuts a file to its length this way. Modes and times are not the member's to set.
            Packet::FSetStat(it) => it
                .attrs
                .size
                .map_or(Ok(()), |size| self.upload(&it.handle)?.0.set_length(size))
                .map(done),
            Packet::SetStat(it) if it.attrs.size.is_none() => {
                let place = Place::parse(&it.path)?;
                if matches!(place, Place::Mine(_)) {
                    Ok(done(()))
                } else {
                    Err(ClubError::ReadOnly(place.to_string()))
                }
            }
            Packet::Close(it) => match self.handles.remove(&it.handle) {
                Some(Open::Upload(upload, _)) => upload.finish().map(done),
                _ => Ok(done(())),
            },
            Packet::Remove(protocol::Remove { filename: path, .. })
            | Packet::RmDir(protocol::RmDir { path, .. }) => {
                member.delete(&Place::parse(&path)?).map(done)
            }
            Packet::MkDir(it) => match target(&it.path)? {
                // A recursive copy asks for each folder, and then looks whether it is there.
                place if member.item(&place).is_ok() => Ok(Packet::error(id, StatusCode::Failure)),
                place => member.make_folder(&place).map(done),
            },
            Packet::Rename(it) => {
                member.rename(&Place::parse(&it.oldpath)?, &target(&it.newpath)?).map(done)
            }
            _ => Ok(Packet::error(id, StatusCode::OpUnsupported)),
        }
    }

    fn keep(&mut self, id: u32, open: impl FnOnce() -> Result<Open>) -> Result<Packet> {
        if self.handles.len() >= MOST_HANDLES {
            return Err(ClubError::Refused(format!(
                "at most {MOST_HANDLES} files can be open at once"
            )));
        }
        self.opened += 1;
        self.handles.insert(self.opened.to_string(), open()?);
        Ok(protocol::Handle { id, handle: self.opened.to_string() }.into())
    }

    fn handle(&mut self, name: &str) -> Result<&mut Open> {
        self.handles.get_mut(name).ok_or_else(not_open)
    }

    fn upload(&mut self, name: &str) -> Result<(&mut Upload, bool)> {
        let Open::Upload(upload, appends) = self.handle(name)? else { return Err(not_open()) };
        Ok((upload, *appends))
    }

    fn read(
        &mut self,
        protocol::Read { id, handle, offset, len }: protocol::Read,
    ) -> Result<Packet> {
        let Open::Download(file) = self.handle(&handle)? else { return Err(not_open()) };
        let mut data = Vec::new();
        file.seek(SeekFrom::Start(offset.min(file.metadata()?.len())))?;
        file.take(len.min(LARGEST_READ).into()).read_to_end(&mut data)?;
        Ok(if data.is_empty() {
            Packet::error(id, StatusCode::Eof)
        } else {
            Data { id, data }.into()
        })
    }

    fn read_folder(&mut self, id: u32, handle: &str) -> Result<Packet> {
        let Open::Folder(place, items) = self.handle(handle)? else { return Err(not_open()) };
        let (place, items) = (place.clone(), Vec::from_iter(items.take(NAMES_A_PACKET)));
        let entry = |item: &Item| {
            let place = Place::parse(&format!("{place}/{}", item.name)).unwrap_or(Place::Top);
            protocol::File::new(&item.name, self.describe(item, &place))
        };
        let files = Vec::from_iter(items.iter().map(entry));
        Ok(if files.is_empty() {
            Packet::error(id, StatusCode::Eof)
        } else {
            Name { id, files }.into()
        })
    }

    fn describe(&self, item: &Item, place: &Place) -> FileAttributes {
        let found = item.path.as_ref().and_then(|path| path.metadata().ok());
        self.attributes(found, matches!(place, Place::Mine(_)))
    }

    /// Without metadata it is a folder. Nothing of the host's accounts shows. A file is not marked
    /// read only, or its downloaded copy would be too.
    fn attributes(&self, found: Option<Metadata>, is_own: bool) -> FileAttributes {
        let modified = found.as_ref().and_then(|it| it.modified().ok()?.try_into().ok());
        let time = modified.unwrap_or_else(|| self.member.club.now()).as_second().try_into().ok();
        let size = found.filter(Metadata::is_file).map(|file| file.len());
        FileAttributes {
            size: size.or(Some(0)),
            user: Some(if is_own { &self.member.name } else { "club" }.to_owned()),
            group: Some("club".to_owned()),
            permissions: Some(if size.is_some() { 0o100_644 } else { 0o040_755 }),
            atime: time,
            mtime: time,
            ..FileAttributes::default()
        }
    }
}

fn open(member: &Member, path: &str, flags: OpenFlags) -> Result<Open> {
    if !flags.intersects(OpenFlags::WRITE | OpenFlags::APPEND) {
        let place = Place::parse(path)?;
        let file = member.item(&place)?.path.filter(|path| path.is_file());
        return Ok(Open::Download(File::open(
            file.ok_or_else(|| ClubError::Refused(format!("{place} is a folder")))?,
        )?));
    }
    let place = target(path)?;
    let upload = member.upload(&place, !flags.contains(OpenFlags::TRUNCATE))?;
    match member.item(&place) {
        Ok(_) if flags.contains(OpenFlags::EXCLUDE) => {
            Err(ClubError::Refused(format!("there is a {place} already")))
        }
        Err(missing) if !flags.contains(OpenFlags::CREATE) => Err(missing),
        _ => Ok(Open::Upload(upload, flags.contains(OpenFlags::APPEND))),
    }
}

/// A place to write at. One outside the tree's folders is as closed as the library.
fn target(path: &str) -> Result<Place> {
    Place::parse(path).map_err(|why| {
        if let ClubError::Missing(path) = why { ClubError::ReadOnly(path) } else { why }
    })
}

fn not_open() -> ClubError {
    ClubError::refused("no such file is open for that")
}
