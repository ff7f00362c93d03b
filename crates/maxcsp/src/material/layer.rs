//! One member of a type, laid evenly over all the variables.

use super::steiner;
use crate::{Member, Relation, Variable};

/// The orders of three things, with the three rotations first.
pub(super) const ORDERS: [[usize; 3]; 6] =
    [[0, 1, 2], [1, 2, 0], [2, 0, 1], [0, 2, 1], [2, 1, 0], [1, 0, 2]];

/// Which sets of variables carry the member.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Layout {
    /// Only the first.
    Once,
    /// Every set of as many variables as the member depends on.
    Full,
    /// The blocks of a triple system, in which all pairs are equally frequent.
    Design,
}

/// A member on every set of a layout, in every order that makes a difference.
#[derive(Clone, Debug)]
pub(super) struct Layer {
    pub(super) member: Member,
    pub(super) layout: Layout,
    /// How many variables the member depends on.
    pub(super) rank: u32,
    /// The orders in which a relation takes each set. A clause has one.
    pub(super) orders: Vec<[usize; 3]>,
}

impl Layer {
    pub(super) fn new(member: Member, layout: Layout) -> Self {
        let Member::Relation(relation) = member else {
            return Self { member, layout, rank: member.arity(), orders: ORDERS[..1].into() };
        };
        let rank = (0..3).filter(|&argument| depends_on(relation, argument)).count();
        // A quadratic cannot tell a block from its mirror image, so a design needs only rotations.
        let tried = match layout {
            Layout::Once => 1,
            Layout::Design => 3,
            Layout::Full => 6,
        };
        let mut orders: Vec<[usize; 3]> = Vec::new();
        for &order in &ORDERS[..tried] {
            let table = reordered(relation, order);
            let is_new = orders.iter().all(|&other| reordered(relation, other) != table);
            let ignores_padding = (rank..3).all(|argument| !depends_on(table, argument));
            if is_new && (ignores_padding || layout == Layout::Once) {
                orders.push(order);
            }
        }
        Self { member, layout, rank: rank as u32, orders }
    }

    /// How many constraints it has, saturating; none where the design does not exist.
    pub(super) fn size(&self, variables: u32) -> Option<u64> {
        let sets = match self.layout {
            Layout::Once => 1,
            Layout::Full => binomial(variables, self.rank),
            Layout::Design => steiner::blocks(variables)?,
        };
        Some(sets.saturating_mul(self.orders.len() as u64))
    }

    /// A lower bound on its size that grows with the variables, as the size of a design does not.
    pub(super) fn least_size(&self, variables: u32) -> u64 {
        match self.layout {
            Layout::Design => binomial(variables, 2) / 3 * self.orders.len() as u64,
            Layout::Once | Layout::Full => self.size(variables).unwrap_or(u64::MAX),
        }
    }

    /// Calls `visit` with the arguments of each constraint.
    pub(super) fn for_each(&self, variables: u32, mut visit: impl FnMut(&[Variable])) {
        let mut place = |set: &[Variable]| match self.member {
            Member::Clause(_) => visit(set),
            Member::Relation(_) => {
                let mut padded = set.iter().copied().chain((1..).filter(|it| !set.contains(it)));
                let triple = [(); 3].map(|()| padded.next().expect("the padding is endless"));
                self.orders.iter().for_each(|order| visit(&order.map(|at| triple[at])));
            }
        };
        match self.layout {
            Layout::Once => place(&Vec::from_iter(1..=self.member.arity())),
            Layout::Full => for_each_subset(variables, self.rank, place),
            Layout::Design => steiner::for_each_block(variables, |block| place(&block)),
        }
    }
}

/// The relation on (x, y, z) that `relation` is when it takes them in this order.
pub(super) fn reordered(relation: Relation, order: [usize; 3]) -> Relation {
    let holds = |row: u8| u8::from(relation.holds(order.map(|at| row >> at & 1 == 1)));
    Relation((0..8).map(|row| holds(row) << row).sum())
}

pub(super) fn depends_on(Relation(rows): Relation, argument: usize) -> bool {
    (0..8).any(|row| (rows >> row ^ rows >> (row ^ 1 << argument)) & 1 == 1)
}

/// The number of ways to choose `chosen` of `all`, saturating.
pub(super) fn binomial(all: u32, chosen: u32) -> u64 {
    let Some(left) = all.checked_sub(chosen) else { return 0 };
    let next = |ways: u64, taken: u32| {
        u64::try_from(u128::from(ways) * u128::from(all - taken) / u128::from(taken + 1)).ok()
    };
    (0..chosen.min(left)).try_fold(1, next).unwrap_or(u64::MAX)
}

fn for_each_subset(variables: u32, size: u32, mut visit: impl FnMut(&[Variable])) {
    let mut set: Vec<Variable> = (1..=size).collect();
    loop {
        visit(&set);
        let highest = |at: usize| variables - size + at as u32 + 1;
        let Some(at) = (0..set.len()).rfind(|&at| set[at] < highest(at)) else { return };
        let first = set[at] + 1;
        set[at..].iter_mut().zip(first..).for_each(|(slot, variable)| *slot = variable);
    }
}
