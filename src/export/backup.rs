//! Writing into a file itself, where a rename would lose something, and undoing that if it is
//! cut off.
//!
//! A backup is a folder that holds the file's `old` bytes, its `new` ones, and last of all
//! `about.txt`: a heading, and the file's path as JSON. The file is locked while it is written.

use std::ffi::OsString;
use std::fs::{self, File, TryLockError};
use std::io::{self, BufReader, Read, Seek, Write};
use std::path::{Path, PathBuf};
use std::time::Duration;

use tempfile::TempDir;

use crate::record::Fault;
use crate::source::{AtomicFile, make_private_folder};

const HEADING: &str = "kifu backup 1";
const ABOUT: &str = "about.txt";
/// How long a backup that is not finished is spared, since it may still be being made.
const GRACE: Duration = Duration::from_secs(60 * 60);

/// Gives the file at `path`, which the caller has opened and locked, the contents of `new`.
pub fn write_in_place(backups: &Path, path: &Path, file: &File, new: &File) -> io::Result<()> {
    let backup = back_up(backups, path, file, new)?;
    let written = overwrite(file, new);
    let undo = || overwrite(file, &File::open(backup.path().join("old"))?);
    if written.is_err() && undo().is_err() {
        _ = backup.keep();
        return written;
    }
    _ = fs::remove_file(backup.path().join(ABOUT));
    written
}

fn back_up(backups: &Path, path: &Path, old: &File, new: &File) -> io::Result<TempDir> {
    make_private_folder(backups)?;
    let backup = tempfile::Builder::new().prefix("save-").tempdir_in(backups)?;
    for (name, contents) in [("old", old), ("new", new)] {
        overwrite(&File::create_new(backup.path().join(name))?, contents)?;
    }
    let mut about = AtomicFile::private(&backup.path().join(ABOUT))?;
    writeln!(about, "{HEADING}\n{}", serde_json::to_string(path.as_os_str())?)?;
    about.sync()?;
    about.commit()?;
    // A folder's list of names has to reach the disk too. Not every system can be asked.
    for folder in backup.path().ancestors().take(3) {
        _ = File::open(folder).and_then(|folder| folder.sync_all());
    }
    Ok(backup)
}

fn overwrite(mut file: &File, mut contents: &File) -> io::Result<()> {
    file.rewind()?;
    contents.rewind()?;
    let length = io::copy(&mut contents, &mut file)?;
    file.set_len(length)?;
    file.sync_all()
}

/// Puts back each file that was left half written, and says what it did.
pub fn restore_backups(backups: &Path) -> Vec<String> {
    let entries = fs::read_dir(backups).into_iter().flatten().flatten();
    let folders = entries.map(|entry| entry.path()).filter(|path| path.is_dir());
    let attend = |backup: PathBuf| {
        let Ok(about) = fs::read_to_string(backup.join(ABOUT)) else {
            let age = backup.metadata().and_then(|it| it.modified()).ok()?.elapsed().ok()?;
            _ = (age > GRACE && !backup.join(ABOUT).exists()).then(|| fs::remove_dir_all(&backup));
            return None;
        };
        let path =
            PathBuf::from(serde_json::from_str::<OsString>(about.strip_prefix(HEADING)?).ok()?);
        match restore(&backup, &path) {
            Ok(is_restored) => is_restored.then(|| {
                format!("{}: its saving was cut off, so it was put back as it was", path.display())
            }),
            // Its writer has finished meanwhile.
            Err(_) if !backup.exists() => None,
            Err(error) => Some(format!(
                "{}, after its saving was cut off. Its old and new contents are in {}: delete that when you have what you need",
                Fault::from(error).report(path.display()),
                backup.display()
            )),
        }
    };
    folders.filter_map(attend).collect()
}

/// Says whether the file needed it.
fn restore(backup: &Path, path: &Path) -> io::Result<bool> {
    let file = File::options().read(true).write(true).open(path)?;
    if let Err(TryLockError::WouldBlock) = file.try_lock() {
        return Ok(false);
    }
    let (old, new) = (File::open(backup.join("old"))?, File::open(backup.join("new"))?);
    let is_torn = is_torn([&file, &old, &new])?;
    if is_torn {
        overwrite(&file, &old)?;
    }
    fs::remove_file(backup.join(ABOUT))?;
    fs::remove_dir_all(backup).map(|()| is_torn)
}

/// Whether the file is partly old and partly new. It is an error if it holds anything else, which
/// must be someone's later work.
fn is_torn(files: [&File; 3]) -> io::Result<bool> {
    let [mut now, mut old, mut new] = files.map(|file| BufReader::new(file).bytes());
    let (mut is_old, mut is_new) = (true, true);
    loop {
        let (now, old, new) =
            (now.next().transpose()?, old.next().transpose()?, new.next().transpose()?);
        // After a power cut, a file may have grown by zeros.
        let is_hole = now == Some(0) && old.is_none() && new.is_some();
        if now != old && now != new && !is_hole {
            return Err(io::Error::other("the file has been changed"));
        }
        (is_old, is_new) = (is_old && now == old, is_new && now == new);
        if now.or(old).or(new).is_none() {
            return Ok(!is_old && !is_new);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// What is in the file after the next start, what that said, and whether the backup is left.
    fn after_a_cut(left: &str) -> (String, String, bool) {
        let top = tempfile::tempdir().unwrap();
        let [path, draft, backups] = ["a.pgn", "draft", "backups"].map(|it| top.path().join(it));
        fs::write(&path, "1. e4 e5").and_then(|()| fs::write(&draft, "1. d4 {Hm.} d5")).unwrap();
        let [old, new] = [&path, &draft].map(|it| File::open(it).unwrap());
        let backup = back_up(&backups, &path, &old, &new).unwrap().keep();
        fs::write(&path, left).unwrap();
        let said = restore_backups(&backups).concat();
        (fs::read_to_string(path).unwrap(), said, backup.exists())
    }

    #[test]
    fn only_a_half_written_file_is_put_back() {
        for torn in ["1. d4 e5", "1. d4 {Hm", "1. d4 {H\0\0\0"] {
            let (text, said, is_left) = after_a_cut(torn);
            assert!(text == "1. e4 e5" && said.contains("put back") && !is_left, "{said}");
        }
        for whole in ["1. e4 e5", "1. d4 {Hm.} d5"] {
            assert_eq!(after_a_cut(whole), (whole.to_owned(), String::new(), false));
        }
        let (text, said, is_left) = after_a_cut("1. c4 mended by hand");
        assert!(text == "1. c4 mended by hand" && said.contains("save-") && is_left, "{said}");
    }
}
