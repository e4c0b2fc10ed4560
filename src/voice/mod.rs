//! Sound for calls: its frames, what `kifu voice` and the club say to each other, and the member's
//! own recorder and player. It knows no member and no SSH.

mod codec;
mod devices;
mod headset;
mod playout;
mod wire;

pub use codec::{Codec, FRAME_BYTES, Frame, Sound};
pub use devices::{Devices, Role};
pub use headset::wear;
pub use wire::{Packet, Switches};
