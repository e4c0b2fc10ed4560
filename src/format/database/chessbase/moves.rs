//! A game's tree. Each line is stored to its end before the variations that leave it.

use super::pieces::{Pieces, decode_word};
use super::start::{self, Rights};
use super::stream::Mode;
use crate::format::bytes::Bytes;
use crate::format::database::step::{check_open_variations, damaged, survive};
use crate::game::Game;
use crate::game::chess::{Chess, Foul, Move};
use crate::record::{Builder, Fault, FaultKind, NodeId, Step};

const HAS_POSITION: u8 = 1 << 6;

const WORD: u8 = 235;
const PADDING: u8 = 236;
const PUSH: u8 = 254;
const POP: u8 = 255;
/// The same two, where there are only words.
const PUSH_BEFORE: u16 = 1 << 15;
const POP_AFTER: u16 = 1 << 14;

/// With the node of each move in the order stored, by which annotations count.
pub fn read(game: &[u8]) -> Result<(Builder<Chess>, Vec<NodeId>), Fault> {
    let mut walk = Walk::through(game, 0)?;
    // Old set-ups castle without saying that they may.
    if walk.lacking != 0 && game[0] & HAS_POSITION != 0 {
        walk = Walk::through(game, walk.lacking)?;
    }
    Ok((walk.builder, walk.nodes))
}

struct Walk {
    builder: Builder<Chess>,
    pieces: Pieces,
    /// The places at which another line is still to start.
    forks: Vec<(NodeId, Pieces)>,
    nodes: Vec<NodeId>,
    lacking: Rights,
}

impl Walk {
    fn through(game: &[u8], granted: Rights) -> Result<Self, Fault> {
        let mut bytes = Bytes::new(game);
        let head = head(&mut bytes, granted);
        let start = head.as_ref().map_or_else(|_| Chess::default(), |head| head.1.clone());
        let (pieces, builder) = (Pieces::of(&start), Builder::new(start));
        let mut walk = Self { builder, pieces, forks: Vec::new(), nodes: Vec::new(), lacking: 0 };
        let outcome = match head {
            Err(fault) if fault.kind == FaultKind::Unsupported => {
                walk.builder.warn(fault.kind, fault.message);
                Ok(())
            }
            head => head.and_then(|(mode, _)| walk.moves(bytes, mode, super::game_length(game))),
        };
        survive(outcome, &mut walk.builder).map(|()| walk)
    }

    fn moves(&mut self, mut bytes: Bytes, mode: Mode, length: usize) -> Result<(), Fault> {
        // A real game may lack its last mark.
        while bytes.offset() < length || !self.forks.is_empty() {
            let moves = self.nodes.len();
            let mut next = || bytes.u8("its moves").map(|byte| mode.unscrambled(byte, moves));
            let code = if mode.has_only_words { WORD } else { next()? };
            let ends_line = match code {
                WORD => self.word(u16::from_be_bytes([next()?, next()?]), mode)?,
                PUSH => self.push().map(|()| false)?,
                PADDING | POP => code == POP,
                _ => {
                    self.play(self.pieces.decode(code, self.builder.position())).map(|()| false)?
                }
            };
            if ends_line {
                let Some((node, pieces)) = self.forks.pop() else { break };
                self.pieces = pieces;
                self.builder.go_to(node);
                self.builder.check_limits()?;
            }
        }
        Ok(())
    }

    /// Says whether its line ends.
    fn word(&mut self, word: u16, mode: Mode) -> Result<bool, Fault> {
        if mode.has_only_words && word & PUSH_BEFORE != 0 {
            self.push()?;
        }
        self.play(decode_word(word, self.builder.position()))?;
        Ok(mode.has_only_words && word & POP_AFTER != 0)
    }

    fn push(&mut self) -> Result<(), Fault> {
        self.forks.push((self.builder.node(), self.pieces));
        check_open_variations(self.forks.len())
    }

    fn play(&mut self, mv: Option<Move>) -> Result<(), Fault> {
        let mv = mv.ok_or_else(|| damaged("no piece can make its next move"))?;
        let position = self.builder.position();
        if let Move::Castle { king, rook } = mv
            && position.judge(mv) == Err(Foul::NoCastlingRight)
        {
            self.lacking |= [1, 4][position.turn()] << u8::from(rook > king);
        }
        self.pieces.play(mv, position);
        self.nodes.push(self.builder.add(Step::Move(mv))?);
        Ok(())
    }
}

fn head(bytes: &mut Bytes, granted: Rights) -> Result<(Mode, Chess), Fault> {
    let [flags, ..] = bytes.array::<4>("its moves")?;
    let mode = Mode::numbered(flags & 63).ok_or_else(|| {
        let message = format!("its moves are in coding {}, which is not supported", flags & 63);
        Fault::new(FaultKind::Unsupported, message)
    })?;
    if flags & HAS_POSITION == 0 {
        return Ok((mode, Chess::default()));
    }
    let position = bytes.array("its position")?;
    let homes = mode.is_chess960.then(|| bytes.array("its position")).transpose()?;
    Ok((mode, start::read(&position, homes, granted)?))
}
