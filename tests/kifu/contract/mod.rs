//! What a release promises to programs and to users' stored data, as pinned in `tests/contract/`.
//!
//! Those files may gain lines. A change that needs one altered or removed breaks the promise.

mod commands;
/// Other systems keep their settings and data where no variable can move them.
#[cfg(target_os = "linux")]
mod home;

use crate::harness::Sandbox;

fn sandbox() -> Sandbox {
    let sandbox = Sandbox::new(&[]);
    sandbox.copy("tests/contract/records", "");
    sandbox.copy("tests/contract/database", "../database");
    sandbox.copy("tests/contract/faulty", "../faulty");
    sandbox
}
