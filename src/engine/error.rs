//! Why an engine gave no answer. The messages are safe to print.

use crate::game::Unsearchable;
use crate::home::Access;

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum EngineError {
    /// The engine is sound, and will take other positions.
    #[error("cannot analyse the position: {0}")]
    Position(#[from] Unsearchable),
    /// The engine is sound, but cannot do what was asked.
    #[error("{0}")]
    Unable(String),
    #[error("the engine {engine} {cause}")]
    NotStarted { engine: String, cause: String },
    /// It has been ended, and starts again when it is next asked.
    #[error("the engine {engine} {cause}")]
    Failed { engine: String, cause: String },

    #[error("the engine is not available")]
    Unavailable,
    #[error("the engine was stopped")]
    Stopped,
}

impl EngineError {
    /// Whether it is the engine's fault, and not the position's.
    pub fn is_lasting(&self) -> bool {
        matches!(self, Self::NotStarted { .. } | Self::Failed { .. } | Self::Unavailable)
    }

    /// A member learns neither an engine's command nor what it printed.
    pub fn shown_to(self, access: Access) -> Self {
        if access == Access::Member && self.is_lasting() { Self::Unavailable } else { self }
    }
}
