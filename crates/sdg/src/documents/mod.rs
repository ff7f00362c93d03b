//! The XML documents, bound to types by serde. No other module knows their shape.

mod action;
mod archive;
mod event;
mod framing;
mod material;
mod parts;
mod xml;

pub(crate) use action::{read_action, write_action};
pub(crate) use archive::{ArchiveWriter, read_archive};
pub use event::Reader;
pub(crate) use event::write_event;
pub use framing::Documents;
pub use material::{read_material, write_material};
pub use xml::ReadError;
