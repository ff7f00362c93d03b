//! Triple systems: blocks of three variables among which all pairs are equally frequent.

use crate::Variable;

/// How many blocks the system on this many variables has, if one is built here.
pub(super) fn blocks(variables: u32) -> Option<u64> {
    let pairs = u64::from(variables) * u64::from(variables - 1) / 2;
    match variables % 6 {
        1 | 3 => Some(pairs / 3),
        5 => Some(pairs),
        _ => None,
    }
}

/// Calls `visit` with each block of the system on an odd number of variables.
pub(super) fn for_each_block(variables: u32, mut visit: impl FnMut([Variable; 3])) {
    let pairs = |end: u32| (0..end).flat_map(|b| (0..b).map(move |a| (a, b)));
    // Half of a + b: modulo an odd number truly, and modulo an even one in Skolem's sense.
    let half_sum = |a: u32, b: u32, modulus: u32| {
        let sum = (a + b) % modulus;
        sum / 2 + sum % 2 * modulus.div_ceil(2)
    };
    if variables % 6 == 5 {
        // No Steiner system exists. Each pair with its midpoint covers every pair three times.
        return pairs(variables)
            .for_each(|(a, b)| visit([a, b, half_sum(a, b, variables)].map(|it| it + 1)));
    }
    // Bose's and Skolem's systems: three levels of points, and in Skolem's one point more.
    let width = variables / 3;
    let point = |column: u32, level: u32| 1 + column + level % 3 * width;
    let columns = if variables % 6 == 3 { width } else { width / 2 };
    (0..columns).for_each(|column| visit([0, 1, 2].map(|level| point(column, level))));
    for level in 0..3 {
        for column in columns..width {
            visit([variables, point(column, level), point(column - columns, level + 1)]);
        }
        for (a, b) in pairs(width) {
            visit([point(a, level), point(b, level), point(half_sum(a, b, width), level + 1)]);
        }
    }
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeMap;

    use super::*;

    #[test]
    fn all_pairs_are_equally_frequent() {
        for variables in (3..60).step_by(2) {
            let mut seen = BTreeMap::new();
            for_each_block(variables, |mut block| {
                block.sort_unstable();
                let [a, b, c] = block;
                assert!(1 <= a && a < b && b < c && c <= variables);
                [(a, b), (a, c), (b, c)]
                    .into_iter()
                    .for_each(|pair| *seen.entry(pair).or_insert(0) += 1);
            });
            let pairs = u64::from(variables * (variables - 1) / 2);
            assert_eq!(seen.len() as u64, pairs);
            assert!(seen.values().all(|&times| times * pairs == 3 * blocks(variables).unwrap()));
        }
    }
}
