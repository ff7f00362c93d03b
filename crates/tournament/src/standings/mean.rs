//! Means that compare exactly, so that ties are ties.

use std::cmp::Ordering;

/// `whole + rest / count`, kept apart so that a comparison cannot overflow.
#[derive(Clone, Copy, Debug)]
pub(super) struct Mean {
    whole: i128,
    rest: i128,
    count: i128,
}

impl Mean {
    /// `None` for a mean of nothing.
    pub(super) fn new(sum: i128, count: u64) -> Option<Self> {
        let count = i128::from(count);
        Some(Self { whole: sum.checked_div_euclid(count)?, rest: sum.rem_euclid(count), count })
    }
}

impl Ord for Mean {
    fn cmp(&self, other: &Self) -> Ordering {
        (self.whole, self.rest * other.count).cmp(&(other.whole, other.rest * self.count))
    }
}

impl PartialOrd for Mean {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl PartialEq for Mean {
    fn eq(&self, other: &Self) -> bool {
        self.cmp(other).is_eq()
    }
}

impl Eq for Mean {}
