//! The only way in which the rules reach the world.

use crate::{Fault, Seat, Seats};

/// What the rules have to say after one input.
#[derive(Debug)]
pub struct Outbox<E> {
    pub(crate) sent: Vec<(Seats, E)>,
    pub(crate) expelled: Vec<(Seat, Fault)>,
}

impl<E> Outbox<E> {
    /// Tells `event` to each seat of `to`.
    #[inline]
    pub fn send(&mut self, to: impl Into<Seats>, event: E) {
        self.sent.push((to.into(), event));
    }

    /// Reports that the rules have removed `seat` on their own account, as for a bankruptcy.
    pub fn expel(&mut self, seat: Seat, fault: Fault) {
        self.expelled.push((seat, fault));
    }

    /// The events so far, each with its recipients.
    pub fn sent(&self) -> &[(Seats, E)] {
        &self.sent
    }

    #[inline]
    pub(crate) fn clear(&mut self) {
        self.sent.clear();
        self.expelled.clear();
    }
}

impl<E> Default for Outbox<E> {
    fn default() -> Self {
        Self { sent: Vec::new(), expelled: Vec::new() }
    }
}
