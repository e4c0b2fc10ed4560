//! `kifu serve` on loopback, driven by a russh client and, in `openssh`, by the real programs.

mod accounts;
mod client;
mod commands;
mod hosting;
mod limits;
mod openssh;
mod screens;
mod server;
mod transfers;
