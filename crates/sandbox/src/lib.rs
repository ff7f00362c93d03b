//! Starts a stranger's program confined, measures it, and leaves nothing of it behind.

mod child;
mod error;
mod program;
mod report;
mod sandbox;

pub use child::{Child, Pipes};
pub use error::{SpawnError, Unsupported};
pub use program::{Launch, Program};
pub use report::{Activity, Exit, State, Usage};
pub use sandbox::Sandbox;
