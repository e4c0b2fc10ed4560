//! Hands a worker's results over in batches that are never too large for memory.

use std::ops::ControlFlow;

use crossbeam_channel::Sender;

use super::Found;

/// A larger record can take hundreds of times its size in memory, so one is read at a time.
const HEAVY_RECORD_BYTES: usize = 512 << 10;
/// A small file can unpack to any number of records, so its batch is handed over at this weight.
const BATCH_BYTES: usize = 32 << 20;
/// What a record adds to that besides its length.
const RECORD_OVERHEAD_BYTES: usize = 512;

/// The batches of one job, on their way to `consume`.
pub struct Delivery<'a, B> {
    pub batch: B,
    weight: usize,
    finish: &'a dyn Fn(&mut B),
    /// It holds one batch. Nobody listens once `consume` has had enough.
    outlet: Sender<B>,
}

impl<'a, B: Default> Delivery<'a, B> {
    pub fn new(outlet: Sender<B>, finish: &'a dyn Fn(&mut B)) -> Self {
        Self { batch: B::default(), weight: 0, finish, outlet }
    }

    #[inline(always)]
    pub fn make_room_for(&mut self, found: &Found) -> ControlFlow<()> {
        let length = match found {
            Found::Record(_, raw) => raw.location.length as usize,
            Found::Fault(_) => 0,
        };
        self.weight += length + RECORD_OVERHEAD_BYTES;
        if length > HEAVY_RECORD_BYTES || self.weight > BATCH_BYTES {
            self.hand_over()?;
            // A second batch is accepted only once all earlier jobs are consumed.
            self.hand_over()?;
        }
        ControlFlow::Continue(())
    }

    #[inline(never)]
    pub fn hand_over(&mut self) -> ControlFlow<()> {
        self.weight = 0;
        (self.finish)(&mut self.batch);
        let sent = self.outlet.send(std::mem::take(&mut self.batch));
        sent.map_or(ControlFlow::Break(()), ControlFlow::Continue)
    }
}
