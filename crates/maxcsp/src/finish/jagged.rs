//! Many short lists in one allocation.

use std::ops::Index;

/// A list of lists.
#[derive(Clone, Debug)]
pub(super) struct Jagged<T> {
    /// Where each list starts, and then where the last ends.
    bounds: Vec<usize>,
    items: Vec<T>,
}

impl<T> Default for Jagged<T> {
    fn default() -> Self {
        Self { bounds: vec![0], items: Vec::new() }
    }
}

impl<T: Copy + Default> Jagged<T> {
    /// Sorts items into `lists` lists by the number that comes with each, and keeps their order.
    pub(super) fn group(lists: usize, keyed: impl Iterator<Item = (usize, T)> + Clone) -> Self {
        // Counted two places on, so that filling leaves each entry at the start of its list.
        let mut bounds = vec![0; lists + 2];
        keyed.clone().for_each(|(list, _)| bounds[list + 2] += 1);
        for list in 1..bounds.len() {
            bounds[list] += bounds[list - 1];
        }
        let mut items = vec![T::default(); bounds[lists + 1]];
        keyed.for_each(|(list, item)| {
            items[bounds[list + 1]] = item;
            bounds[list + 1] += 1;
        });
        bounds.pop();
        Self { bounds, items }
    }
}

impl<T> Jagged<T> {
    pub(super) fn push(&mut self, list: impl IntoIterator<Item = T>) {
        self.items.extend(list);
        self.bounds.push(self.items.len());
    }

    pub(super) fn iter(&self) -> impl ExactSizeIterator<Item = &[T]> + Clone {
        self.bounds.windows(2).map(|bounds| &self.items[bounds[0]..bounds[1]])
    }

    /// The items of all the lists.
    pub(super) fn items(&self) -> &[T] {
        &self.items
    }
}

impl<T> Index<usize> for Jagged<T> {
    type Output = [T];

    #[inline(always)]
    fn index(&self, list: usize) -> &[T] {
        &self.items[self.bounds[list]..self.bounds[list + 1]]
    }
}
