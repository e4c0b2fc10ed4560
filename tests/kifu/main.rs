//! Tests of the real binary. They form one crate, so that they are linked once.

#![cfg(test)]

mod analyze;
mod architecture;
#[cfg(unix)]
mod browse;
mod check;
#[cfg(target_os = "linux")]
mod club;
#[cfg(unix)]
mod coach;
mod contract;
mod convert;
mod edit;
mod events;
mod explore;
mod harness;
mod index;
mod inside;
#[cfg(target_os = "linux")]
mod interruptions;
#[cfg(target_os = "linux")]
mod keeping;
#[cfg(target_os = "linux")]
mod limits;
mod list;
#[cfg(target_os = "linux")]
mod manual;
#[cfg(unix)]
mod merge;
#[cfg(target_os = "linux")]
mod pictures;
mod practice;
#[cfg(unix)]
mod pty;
mod query;
#[cfg(target_os = "linux")]
mod replacing;
mod review;
mod samples;
mod score;
mod settings;
mod show;
mod sources;
#[cfg(target_os = "linux")]
mod strangers;
