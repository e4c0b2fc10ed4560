//! The browser: a library of records, and a viewer for one of them.

mod action;
mod app;
mod canvas;
mod choices;
mod cover;
mod event;
mod keymap;
mod list;
mod pages;
mod practice;
mod run;
mod settings;
mod stage;
mod stepping;
mod survey;
mod terminal;
#[cfg(test)]
mod tests;
mod viewer;
mod widgets;
mod work;

pub use practice::{Seat, Terms};
pub use run::{Opening, browse};
pub use settings::Settings;
