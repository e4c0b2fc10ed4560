//! Has a library check its files soon after the system says that one has changed.
//!
//! Only the folders that a scan walks are watched, so hidden ones cost nothing. Where the system
//! refuses to watch some, their library is checked from time to time instead.

use std::collections::HashSet;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Weak};
use std::thread;
use std::time::{Duration, Instant};

use crossbeam_channel::{Receiver, Sender, unbounded};
use notify::Watcher as _;
use notify::event::ModifyKind;
use notify::{Config, Event, EventKind, EventKindMask, RecommendedWatcher, RecursiveMode};

use super::Library;
use super::service::Shared;
use crate::source::{index_beside, is_hidden};

/// A file is seldom written in one go, and seldom alone.
const SETTLING: Duration = Duration::from_millis(300);
const UNWATCHED_GAP: Duration = Duration::from_secs(10);

/// One serves all the libraries of a process, and lasts as long.
#[derive(Clone)]
pub struct Watcher(Sender<Message>);

enum Message {
    Follow(Followed),
    Changed(notify::Result<Event>),
}

struct Followed {
    library: Weak<Shared>,
    /// Its folders, and the files that are roots or lie behind links, by their real paths.
    paths: HashSet<PathBuf>,
    /// What is watched for them. An editor replaces a file, so that is watched by its folder.
    folders: HashSet<PathBuf>,
    /// Between a change and the check.
    delay: Duration,
    due: Option<Instant>,
}

impl Watcher {
    pub fn start() -> Self {
        let (send, messages) = unbounded();
        let changes = send.clone();
        thread::spawn(move || {
            let config = Config::default().with_event_kinds(EventKindMask::CORE);
            let tell = move |event| _ = changes.send(Message::Changed(event));
            listen(RecommendedWatcher::new(tell, config).ok(), &messages);
        });
        Self(send)
    }

    /// Follows each scan, since folders come and go. Checks that cost much are made seldom.
    pub(super) fn follow(&self, library: &Library, cost: Duration) {
        let (collection, cache) = (library.collection(), &library.service().cache_folder);
        let mut walk = collection.walk();
        walk.by_ref().for_each(drop);
        let mut folders = HashSet::from_iter(walk.folders.iter().flat_map(|it| it.canonicalize()));
        // A check writes the cache, which must not bring on the next.
        folders.remove(&cache.as_ref().and_then(|it| it.canonicalize().ok()).unwrap_or_default());
        let files = collection.roots.iter().filter_map(|root| root.real_path());
        let files = files.chain(walk.links.iter().flat_map(|link| link.canonicalize()));
        let files = Vec::from_iter(files.filter(|path| path.is_file()));
        let paths = folders.iter().chain(&files).cloned().collect();
        folders.extend(files.iter().filter_map(|file| Some(file.parent()?.to_owned())));
        let (library, delay) = (Arc::downgrade(&library.0), SETTLING.max(5 * cost));
        let _ =
            self.0.send(Message::Follow(Followed { library, paths, folders, delay, due: None }));
    }
}

impl Followed {
    fn holds(&self, path: &Path) -> bool {
        self.paths.contains(path)
            || !is_hidden(path) && path.parent().is_some_and(|folder| self.paths.contains(folder))
            || index_beside(path).is_some_and(|index| self.paths.contains(&index))
    }

    fn check_after(&mut self, delay: Duration) {
        self.due = self.due.into_iter().chain([Instant::now() + delay.max(self.delay)]).min();
    }
}

fn listen(mut system: Option<RecommendedWatcher>, messages: &Receiver<Message>) {
    let (mut all, mut watched) = (Vec::<Followed>::new(), HashSet::<PathBuf>::new());
    loop {
        let due = all.iter().filter_map(|followed| followed.due).min();
        match due.map_or_else(|| messages.recv().ok(), |due| messages.recv_deadline(due).ok()) {
            Some(Message::Follow(mut new)) => {
                new.due =
                    all.iter().find(|old| old.library.ptr_eq(&new.library)).and_then(|old| old.due);
                all.retain(|old| {
                    old.library.strong_count() > 0 && !old.library.ptr_eq(&new.library)
                });
                for folder in Vec::from_iter(new.folders.difference(&watched).cloned()) {
                    let watch = |it: &mut RecommendedWatcher| {
                        it.watch(&folder, RecursiveMode::NonRecursive).is_ok()
                    };
                    // What changed between the scan and now has been told to nobody.
                    let is_watched = system.as_mut().is_some_and(watch);
                    new.check_after(if is_watched { SETTLING } else { UNWATCHED_GAP });
                    watched.extend(is_watched.then_some(folder));
                }
                all.push(new);
                for folder in
                    watched.extract_if(|it| !all.iter().any(|one| one.folders.contains(it)))
                {
                    _ = system.as_mut().map(|system| system.unwatch(&folder));
                }
            }
            Some(Message::Changed(Ok(event))) if !event.need_rescan() => {
                let is_gone = matches!(
                    event.kind,
                    EventKind::Remove(_) | EventKind::Modify(ModifyKind::Name(_))
                );
                for path in &event.paths {
                    // A folder that takes the name of one that has gone needs a watch of its own.
                    if is_gone && watched.contains(path) {
                        watched.retain(|folder| !folder.starts_with(path));
                    }
                    all.iter_mut()
                        .filter(|it| it.holds(path))
                        .for_each(|it| it.check_after(SETTLING));
                }
            }
            Some(Message::Changed(_)) => all.iter_mut().for_each(|it| it.check_after(SETTLING)),
            None => {}
        }
        for followed in &mut all {
            let is_due = followed.due.take_if(|due| *due <= Instant::now()).is_some();
            if is_due && let Some(shared) = followed.library.upgrade() {
                Library(shared).check();
            }
        }
    }
}
