use gamehall_maxcsp::*;
use microlp::{ComparisonOp, OptimizationDirection, Problem};
use proptest::prelude::*;

use crate::{cnf_types, csp_types, parsed, seeded};

#[test]
fn prices_match_the_reference_tables() {
    let tables =
        [include_str!("../data/break-even-csp.tsv"), include_str!("../data/break-even-cnf.tsv")];
    let rows: Vec<&str> = tables.iter().flat_map(|table| table.lines().skip(1)).collect();
    assert_eq!(rows.len(), 766);
    for row in rows {
        let cells: Vec<&str> = row.split('\t').collect();
        let formula_type = parsed(cells[0]);
        let finite = [5, 10, 20, 100].map(|variables| price(formula_type, variables).unwrap());
        for (found, expected) in [limit_price(formula_type)].iter().chain(&finite).zip(&cells[1..])
        {
            let error = found.value - expected.parse::<f64>().unwrap();
            assert!(error.abs() < 1e-11, "{row}: {found:?}");
        }
    }
}

#[test]
fn a_type_needs_room_for_its_shortest_member() {
    assert_eq!(price(parsed("22"), 2).unwrap_err().needed, 3);
    assert_eq!(price(parsed("2:0 4:4"), 1).unwrap_err().needed, 2);
    assert_eq!(price(parsed("2:0 4:4"), 3).unwrap().value, 1.0);
    assert_eq!(price(parsed("1:0 1:1"), 1).unwrap().value, 0.5);
}

#[test]
fn the_largest_numbers_give_sane_prices() {
    for text in ["22 240", "1:1 2:0", "1:1 4294967295:0", "4000000000:0 4000000000:4000000000"] {
        let (limit, finite) = (limit_price(parsed(text)), price(parsed(text), u32::MAX).unwrap());
        assert!((finite.value - limit.value).abs() < 1e-8, "{text}: {limit:?} {finite:?}");
    }
}

/// The share of all ordered tuples of distinct variables on which `member` holds, by counting.
fn counted(member: Member, trues: u32, variables: u32) -> f64 {
    let arity = member.arity();
    let tuples = (0..variables.pow(arity))
        .map(|code| (0..arity).map(|at| code / variables.pow(at) % variables).collect::<Vec<_>>())
        .filter(|tuple| (1..tuple.len()).all(|at| !tuple[..at].contains(&tuple[at])));
    let results: Vec<bool> = tuples
        .map(|tuple| match member {
            Member::Relation(relation) => relation.holds([0, 1, 2].map(|at| tuple[at] < trues)),
            Member::Clause(shape) => {
                (0..).zip(tuple).any(|(at, variable)| (variable < trues) == (at < shape.positive))
            }
        })
        .collect();
    results.iter().filter(|&&holds| holds).count() as f64 / results.len() as f64
}

/// The value of the whole game, from a general solver.
fn solved(members: &[Member], variables: u32) -> f64 {
    let mut problem = Problem::new(OptimizationDirection::Minimize);
    let value = problem.add_var(1.0, (0.0, 1.0));
    let weights: Vec<_> = members.iter().map(|_| problem.add_var(0.0, (0.0, 1.0))).collect();
    problem.add_constraint(weights.iter().map(|&weight| (weight, 1.0)), ComparisonOp::Eq, 1.0);
    for trues in 0..=variables {
        let chances = members.iter().map(|&member| counted(member, trues, variables));
        let terms = weights.iter().copied().zip(chances).chain([(value, -1.0)]);
        problem.add_constraint(terms, ComparisonOp::Le, 0.0);
    }
    problem.solve().unwrap().into_solution().unwrap().objective()
}

proptest! {
    #![proptest_config(seeded(200))]

    #[test]
    fn a_price_is_the_value_of_the_counted_game(
        formula_type in prop_oneof![csp_types(8), cnf_types(3)],
        variables in 3..8u32,
    ) {
        let found = price(formula_type, variables).unwrap();
        prop_assert!((found.value - solved(&formula_type.members(), variables)).abs() < 1e-8);
        let quality = |trues| -> f64 {
            found.weights.iter().map(|&(it, share)| share * counted(it, trues, variables)).sum()
        };
        let best = (0..=variables).map(quality).fold(0.0, f64::max);
        prop_assert!((found.value - best).abs() < 1e-10, "{found:?} lets the buyer reach {best}");
    }
}

proptest! {
    #![proptest_config(seeded(2000))]

    #[test]
    fn the_limit_is_attained_and_approached_from_above(
        formula_type in prop_oneof![csp_types(5), csp_types(40), cnf_types(9)],
    ) {
        let limit = limit_price(formula_type);
        let quality = |step: u32| -> f64 {
            let bias = f64::from(step) / 200.0;
            limit.weights.iter().map(|&(member, share)| share * member.chance(bias)).sum()
        };
        prop_assert!((0..=200).all(|step| quality(step) < limit.value + 1e-11));
        let excess = price(formula_type, u32::MAX).unwrap().value - limit.value;
        prop_assert!((-1e-11..1e-9).contains(&excess), "{excess}");
    }
}
