//! A cost on up to three variables, as a truth table, a polynomial or clauses.

use std::array;

use super::clause_list::Lit;
use super::weight::Weight;

/// Polynomials count in eighths of a weight, which makes their coefficients whole.
pub(super) const EIGHTHS: i16 = 8;

/// For each of a truth table's three arguments, the rows in which it is true.
const TRUE_IN: [u8; 3] = [0b1010_1010, 0b1100_1100, 0b1111_0000];

/// A weight that is lost on some values of up to three distinct variables, all of which matter.
#[derive(Clone, Copy, Debug)]
pub(super) struct Factor<W> {
    pub(super) weight: W,
    variables: [u32; 3],
    rank: u8,
    /// Bit a + 2b + 4c is set if it fails on (a, b, c). Arguments past the rank change nothing.
    fails: u8,
}

impl<W: Weight> Factor<W> {
    /// The factor with this truth table, or none if no variable matters. Variables may repeat.
    pub(super) fn new(weight: W, variables: [u32; 3], mut fails: u8) -> Option<Self> {
        let [a, b, c] = variables;
        if a == b || a == c || b == c {
            let first_use =
                [0, usize::from(a != b), if a == c { 0 } else { 1 + usize::from(b != c) }];
            fails = substitute(fails, first_use.map(|argument| TRUE_IN[argument]));
        }
        let mut factor = Self { weight, variables: [0; 3], rank: 0, fails };
        let mut columns = [0; 3];
        for argument in 0..3 {
            if (fails ^ fails << (1 << argument)) & TRUE_IN[argument] != 0 {
                columns[argument] = TRUE_IN[usize::from(factor.rank)];
                factor.variables[usize::from(factor.rank)] = variables[argument];
                factor.rank += 1;
            }
        }
        if factor.rank < 3 {
            factor.fails = substitute(fails, columns);
        }
        (factor.rank > 0).then_some(factor)
    }

    /// The clause of one to three `literals` on distinct variables.
    pub(super) fn clause(weight: W, literals: &[Lit]) -> Self {
        let mut factor = Self { weight, variables: [0; 3], rank: literals.len() as u8, fails: !0 };
        for (argument, literal) in literals.iter().enumerate() {
            factor.variables[argument] = literal.variable() as u32;
            factor.fails &= if literal.value() { !TRUE_IN[argument] } else { TRUE_IN[argument] };
        }
        factor
    }

    #[inline(always)]
    pub(super) fn variables(&self) -> &[u32] {
        &self.variables[..usize::from(self.rank)]
    }

    /// The same factor on the variables that `names` gives for its own.
    pub(super) fn renamed(mut self, names: &[u32]) -> Self {
        for variable in &mut self.variables[..usize::from(self.rank)] {
            *variable = names[*variable as usize];
        }
        self
    }

    /// Its cost where each argument has the value of that bit of `row`.
    #[inline(always)]
    pub(super) fn cost_in_row(&self, row: usize) -> W {
        self.weight & -W::from((self.fails >> row & 1).into())
    }

    /// Its cost under `values`.
    #[inline(always)]
    pub(super) fn cost(&self, values: &[bool]) -> W {
        // An argument past the rank reads variable 0, to no effect.
        let [a, b, c] = self.variables.map(|variable| usize::from(values[variable as usize]));
        self.cost_in_row(a + 2 * b + 4 * c)
    }

    /// Its cost in eighths, as a polynomial in spins: 1 for true and -1 for false. Each
    /// coefficient belongs to the product of the arguments whose bits are set in its index.
    #[inline(always)]
    pub(super) fn in_spins(&self) -> [W; 8] {
        self.weighted(&IN_SPINS)
    }

    /// Its cost as such a polynomial in bits: 1 for true and 0 for false.
    #[inline(always)]
    pub(super) fn in_bits(&self) -> [W; 8] {
        self.weighted(&IN_BITS)
    }

    #[inline(always)]
    fn weighted(&self, polynomials: &Polynomials) -> [W; 8] {
        let terms = &polynomials[usize::from(self.fails)];
        array::from_fn(|term| self.weight * W::from(terms[term].into()))
    }

    /// Clauses of which one fails where the factor does, and none elsewhere.
    pub(super) fn clauses(&self) -> impl Iterator<Item = impl Iterator<Item = Lit>> {
        let mut uncovered = self.fails;
        std::iter::from_fn(move || {
            if uncovered == 0 {
                return None;
            }
            // Widen the first row that is left, along every argument where that stays inside.
            let row = uncovered.trailing_zeros();
            let (mut cube, mut needed) = (1u8 << row, 0b111);
            for argument in (0..3).filter(|argument| row >> argument & 1 == 0) {
                let wider = cube | cube << (1 << argument);
                if wider & uncovered == wider {
                    (cube, needed) = (wider, needed ^ 1 << argument);
                }
            }
            uncovered ^= cube;
            let arguments = (0..3).filter(move |argument| needed >> argument & 1 == 1);
            Some(arguments.map(move |it| Lit::new(self.variables[it] as usize, row >> it & 1 == 0)))
        })
    }
}

/// The truth table that results from feeding three others to `table`.
fn substitute(table: u8, columns: [u8; 3]) -> u8 {
    (0..8).fold(0, |result, row| {
        let [a, b, c] = columns.map(|column| column >> row & 1);
        result | (table >> (a + 2 * b + 4 * c) & 1) << row
    })
}

/// The coefficients for every truth table.
type Polynomials = [[i8; 8]; 256];

// Twice "x is false" is 1 - s in a spin s, and twice "x is true" is 1 + s.
static IN_SPINS: Polynomials = polynomials([[1, -1], [1, 1]]);
static IN_BITS: Polynomials = polynomials([[1, -1], [0, 1]]);

/// Multiplies out each row of each table, given "false" and "true" as polynomials in one variable.
const fn polynomials(values: [[i8; 2]; 2]) -> Polynomials {
    let mut polynomials = [[0; 8]; 256];
    let mut index = 0;
    while index < 256 * 8 * 8 {
        let (table, term, row) = (index / 64, index / 8 % 8, index % 8);
        if table >> row & 1 == 1 {
            polynomials[table][term] += values[row & 1][term & 1]
                * values[row >> 1 & 1][term >> 1 & 1]
                * values[row >> 2][term >> 2];
        }
        index += 1;
    }
    polynomials
}
