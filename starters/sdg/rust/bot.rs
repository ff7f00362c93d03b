//! A bot for the Specker Derivative Game. Change `take_turn`, and the helpers that it calls.

mod protocol;

use protocol::{Config, Constraint, Derivative, State, Turn, ONE};

/// Fills in `turn`. This bot keeps every rule, but has no idea what anything is worth.
fn take_turn(config: &Config, mut state: State, turn: &mut Turn) {
    for contract in &state.contracts {
        if contract.buyer == config.seat && contract.delivered {
            turn.deliver_product(contract, &finish(config, &contract.material));
        } else if contract.seller == config.seat && !contract.delivered {
            turn.deliver_material(contract.id, &raw_material(config, &contract.kind));
        }
    }
    if state.wind_down {
        return;
    }

    // Rule 3: buy something, or else re-offer all that the others offer.
    let theirs = state.store.iter().filter(|offer| offer.seller != config.seat);
    match theirs.min_by_key(|offer| offer.price) {
        Some(&Derivative { id, price, .. }) if price < state.balance => {
            turn.buy(id);
            state.store.retain(|offer| offer.id != id);
        }
        _ => {
            for offer in &mut state.store {
                if offer.seller != config.seat && offer.price >= config.mindec {
                    offer.price -= config.mindec;
                    turn.reoffer(offer.id, offer.price);
                }
            }
        }
    }

    // Rule 4: offer something new. No quality is above 1, so a price of 1 cannot lose.
    let (mut best_kind, mut best_price) = (String::new(), -1);
    for kind in kinds(config) {
        let rivals = state.store.iter().filter(|offer| offer.kind == kind);
        let price = rivals.map(|offer| offer.price - config.mindec).min().unwrap_or(ONE);
        if price > best_price {
            (best_kind, best_price) = (kind, price);
        }
        if price == ONE {
            break;
        }
    }
    if best_price >= 0 {
        turn.create(&best_kind, best_price);
    }
}

/// Types to offer, spelled as the administrator spells them.
fn kinds(config: &Config) -> Vec<String> {
    if !config.is_cnf {
        return (0..256).map(|relation| relation.to_string()).collect();
    }
    let clauses: Vec<String> = (1..=config.max_clause_length.min(config.max_vars).min(5))
        .flat_map(|length| (0..=length).map(move |positive| format!("{length}:{positive}")))
        .collect();
    let mut pairs = Vec::new();
    for (index, first) in clauses.iter().enumerate() {
        pairs.extend(clauses[index..].iter().map(|second| format!("{first} {second}")));
    }
    pairs
}

/// A formula of the type. One constraint is legal, and as easy for the buyer as can be.
fn raw_material(config: &Config, kind: &str) -> Vec<Constraint> {
    let numbers: Vec<i32> = kind.split([' ', ':']).flat_map(str::parse).collect();
    if !config.is_cnf {
        let relation = Some(numbers[0] as u8);
        return vec![Constraint { weight: 1, literals: vec![1, 2, 3], relation }];
    }
    let (length, positive) = (numbers[0], numbers[1]);
    let literals = (1..=length).map(|var| if var <= positive { var } else { -var }).collect();
    vec![Constraint { weight: 1, literals, relation: None }]
}

/// A value for each variable: all true or all false, whichever satisfies more weight.
fn finish(config: &Config, material: &[Constraint]) -> Vec<bool> {
    let satisfied = |values: &[bool]| -> u64 {
        material.iter().filter(|c| c.holds(values)).map(|c| c.weight).sum()
    };
    let [all_true, all_false] = [true, false].map(|value| vec![value; config.max_vars + 1]);
    if satisfied(&all_true) >= satisfied(&all_false) {
        all_true
    } else {
        all_false
    }
}

fn main() {
    protocol::play("starter", take_turn);
}
