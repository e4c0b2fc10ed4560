//! Lets a command finish its files when it is interrupted. A second Ctrl-C ends it at once.

use std::io;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering};

use signal_hook::consts::signal::*;
use signal_hook::{flag, low_level};

#[cfg(unix)]
const SIGNALS: [i32; 3] = [SIGINT, SIGTERM, SIGHUP];
#[cfg(not(unix))]
const SIGNALS: [i32; 2] = [SIGINT, SIGTERM];

#[derive(Default)]
pub struct Interruption {
    has_come: Arc<AtomicBool>,
    signal: Arc<AtomicUsize>,
}

impl Interruption {
    pub fn watch() -> io::Result<Self> {
        let (watched, is_impatient) = (Self::default(), Arc::new(AtomicBool::new(false)));
        flag::register_conditional_default(SIGINT, is_impatient.clone())?;
        flag::register(SIGINT, is_impatient)?;
        for signal in SIGNALS.into_iter().filter(|&signal| !is_ignored(signal)) {
            flag::register_usize(signal, watched.signal.clone(), signal as usize)?;
            flag::register(signal, watched.has_come.clone())?;
        }
        Ok(watched)
    }

    pub fn flag(&self) -> &AtomicBool {
        &self.has_come
    }

    pub fn has_come(&self) -> bool {
        self.has_come.load(Ordering::SeqCst)
    }

    /// Ends the process as the signal would have, so that a shell's loop stops too.
    pub fn pass_on(&self) -> io::Result<()> {
        match self.signal.load(Ordering::SeqCst) {
            0 => Ok(()),
            signal => low_level::emulate_default_handler(signal as i32),
        }
    }
}

/// Under `nohup` a hang-up must not end the work. Only Linux tells of that without `unsafe`, so
/// elsewhere a hang-up is left alone.
fn is_ignored(signal: i32) -> bool {
    let status = std::fs::read_to_string("/proc/self/status").unwrap_or_default();
    let mask = status
        .lines()
        .find_map(|line| u64::from_str_radix(line.strip_prefix("SigIgn:")?.trim(), 16).ok());
    !matches!(signal, SIGINT | SIGTERM) && mask.is_none_or(|mask| mask >> (signal - 1) & 1 == 1)
}
