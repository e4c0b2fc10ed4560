//! What a key can ask for. The keymap turns a key into an action, and each screen gives the general
//! ones, such as `Up` and `Open`, its own meaning.

use crate::board::Direction;

/// The names, in snake case, are what settings files say: changing one breaks them.
#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::IntoStaticStr)]
#[strum(serialize_all = "snake_case")]
pub enum Action {
    Quit,
    Suspend,
    Redraw,
    Help,
    Palette,
    NextTheme,
    ToggleLetters,
    TogglePictures,
    Info,
    /// Leaves the screen, and the program from the last one.
    Leave,
    /// Steps out of whatever is open, but never out of the program.
    Cancel,
    Up,
    Down,
    PageUp,
    PageDown,
    First,
    Last,

    Open,
    Search,
    NextGame,
    PreviousGame,
    NextSort,
    ReverseSort,
    TogglePreview,
    #[strum(serialize = "unreadable_files")]
    Problems,
    Complete,
    Recall,
    Mark,
    ClearMarks,
    Export,
    Rescan,

    Back,
    Forward,
    PreviousStop,
    NextStop,
    MainLine,
    Transpose,
    GoToMove,
    PreviousRecord,
    NextRecord,
    CommentUp,
    CommentDown,
    Flip,
    Mirror,
    Rotate,
    WholeBoard,
    NextSize,
    NextNotation,
    NextNumbers,
    CountFromHere,
    PreviousSwing,
    NextSwing,
    ToggleTree,
    ToggleBook,
    EnlargeComment,
    NextEncoding,
    Autoplay,
    Faster,
    Slower,

    TryMoves,
    Left,
    Right,
    CompleteBack,
    Pass,
    EditComment,
    NewLine,
    EditTags,
    Promote,
    Delete,
    Undo,
    Redo,
    Save,
    Edit,
    NewRecord,
    Glyph,
    MarkBoard,
    Correct,
    AddLine,
    SetUp,
    TypeSquares,
    ToggleTurn,
    Castling,
    Resize,
    AddToHand,
    TakeFromHand,
    FillHand,
    ClearBoard,
    UsualStart,
    Folders,
    Star,
    AddToShelf,
    Shelf,

    Explore,
    FindPosition,
    SelectArea,
    FindPawns,
    FindMaterial,
    ToggleVariations,
    NextCorner,
    Players,
    EventTable,
    MoreGames,
    FewerGames,
    FoldDuplicates,
    Copies,

    Analyze,
    Review,
    TimedReview,
    Score,
    RecordCount,
    NextRules,
    Play,
    Train,
    GuessMoves,
    Hint,
    Resign,
    Claim,
    Solution,
    Retry,
    Skip,
    OpenInViewer,
    WhoseMistakes,

    Merge,
    AddToRepertoire,
    Departures,
    Handout,

    CopyPath,
    CopyPosition,
    CopyDiagram,
    CopyRecord,

    ToClub,
    ToLibrary,
    OpenInbox,
    OpenShared,
    OpenAccount,
    Befriend,
    ToggleBlock,
    Share,
    Rename,
    Write,
    Seek,
    Challenge,
    Answer,
    Call,
    Mute,
    NextPane,
    OpenRanking,
    OpenProfile,
    OpenGames,
    ToggleEndgame,
    Agree,
    ClaimWin,
    Present,
}

impl Action {
    pub fn name(self) -> &'static str {
        self.into()
    }

    /// Whether a count repeats it.
    pub fn is_step(self) -> bool {
        use Action::*;
        matches!(self, Up | Down | PageUp | PageDown | CommentUp | CommentDown | Faster | Slower)
            || matches!(self, PreviousStop | NextStop | PreviousSwing | NextSwing)
    }

    /// Where the action takes a cursor on a board.
    pub fn direction(self) -> Option<Direction> {
        Some(match self {
            Self::Left => Direction::Left,
            Self::Right => Direction::Right,
            Self::Up => Direction::Up,
            Self::Down => Direction::Down,
            _ => return None,
        })
    }
}
