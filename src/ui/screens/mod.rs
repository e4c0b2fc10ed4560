//! The screens, each in a file or a folder with its state, its actions and its drawing.

pub mod club;
pub mod dialog;
mod endgame;
mod event;
mod explorer;
mod folders;
mod game;
mod guessing;
mod latest;
mod leaderboard;
pub mod levels;
pub mod library;
pub mod new_game;
pub mod page;
pub mod pages;
pub mod palette;
mod play;
mod player;
mod prompt;
pub mod recovery;
mod repertoire;
pub mod saving;
mod scoring;
mod solving;
mod stats;
pub mod viewer;

use crate::board::Draw;
use crate::engine::Playable;
use crate::format::Tagged;
use crate::record::Recorded;

/// A game that can be shown, played and kept.
pub trait Browsable: Draw + Playable + Tagged + Recorded {}

impl<G: Draw + Playable + Tagged + Recorded> Browsable for G {}
