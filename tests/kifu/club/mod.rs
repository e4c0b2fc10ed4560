//! `kifu serve` on loopback, driven by a russh client and, in `openssh`, by the real programs.

mod accounts;
mod client;
mod commands;
mod games;
mod hosting;
mod killing;
mod limits;
mod openssh;
mod screens;
mod server;
mod transfers;
mod voice;
