use gamehall_maxcsp::*;

use crate::parsed;

fn literals(numbers: &[i64]) -> Vec<Literal> {
    numbers.iter().map(|&number| Literal::from_number(number).unwrap()).collect()
}

#[test]
fn types_are_read_with_commas_or_spaces_and_written_sorted() {
    assert_eq!(parsed(" 22, 6\t22 ").to_string(), "6 22");
    assert_eq!(parsed("2:0,1:1").to_string(), "1:1 2:0");
    assert_eq!(parsed("3:0 3:0").members().len(), 1);
}

#[test]
fn a_bad_type_is_told_its_cause() {
    for (text, cause) in [
        (" ,", "at least one relation"),
        ("6 256", "from 0 to 255"),
        ("3:0", "two clause types"),
        ("1:1 2:3", "not a clause type"),
        ("0:0 1:1", "not a clause type"),
        ("22 1:1", "not a clause type"),
    ] {
        let message = text.parse::<FormulaType>().unwrap_err().to_string();
        assert!(message.contains(cause), "{text}: {message}");
    }
}

#[test]
fn a_tally_needs_every_variable_and_cannot_overflow() {
    let clauses = [(u64::MAX, literals(&[1, -900])), (u64::MAX, literals(&[-1]))];
    let formula = Formula::Cnf(clauses.into_iter().collect());
    let tally = |values| formula.tally(&literals(values).try_into().unwrap());
    let most = u128::from(u64::MAX);
    assert_eq!(tally(&[900, 7, 1]), Ok(Tally { satisfied: most, total: 2 * most }));
    assert_eq!(tally(&[1]), Err(Unassigned(900)));
    assert_eq!(Assignment::try_from(literals(&[2, 1, -2])), Err(Contradiction(2)));
}

#[test]
fn a_relation_counts_its_first_argument_lowest() {
    assert!(Relation(2).holds([true, false, false]));
    assert!(!Relation(2).holds([false, false, true]));
}

#[test]
fn stored_values_come_back_equal() {
    let formula =
        Formula::Cnf([(3, literals(&[1, -2])), (1, literals(&[4]))].into_iter().collect());
    let stored =
        (formula, parsed("6 255"), parsed("1:1 2:0"), Assignment::from_values([true, false]));
    assert_eq!(postcard::from_bytes(&postcard::to_stdvec(&stored).unwrap()), Ok(stored));
}
