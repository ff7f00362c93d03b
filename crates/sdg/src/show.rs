//! A match for people: in words, and as frames for a report's viewer.

use gamehall_game::{Input, Moment, Seat, excerpt};
use gamehall_maxcsp::Formula;
use serde_json::{Value, json};

use crate::market::{Change, Entry, Transaction};
use crate::{Action, Formulas, Offer, Sdg};

pub(crate) fn narrate(moment: &Moment<'_, Sdg>, names: &[String], lines: &mut Vec<String>) {
    let market = moment.game.market();
    let name = |seat: Seat| &names[seat.index()];
    if let Some(Input::Act(seat, Action::Join(alias))) = moment.input {
        lines.push(format!("{} joins as {}", name(*seat), excerpt(alias.as_bytes())));
    }
    for entry in market.latest() {
        match entry {
            Entry::Turn { round, seat, effects } => {
                let phase =
                    if market.table().terms.is_wind_down(*round) { " (wind-down)" } else { "" };
                lines.push(format!("round {round}{phase}: {}", name(*seat)));
                lines
                    .extend(effects.transactions.iter().map(|it| format!("  {}", tell(it, names))));
                lines.extend(effects.refused.iter().map(|refusal| {
                    let id = refusal.id.map_or_else(String::new, |id| format!(" #{id}"));
                    format!("  too late to {}{id}: {}", refusal.deed, refusal.reason)
                }));
                if effects.transactions.is_empty() && effects.refused.is_empty() {
                    lines.push("  passes".into());
                }
            }
            Entry::Removal { refunded, .. } => lines.extend(refunded.iter().map(|contract| {
                let Offer { id, seller, price, .. } = contract.offer;
                format!("  {} refunds {price} to {} for #{id}", name(seller), name(contract.buyer))
            })),
        }
    }
    if market.latest().iter().any(moves_money) {
        let balances = market.accounts().map(|it| format!("{} {}", name(it.seat), it.balance));
        lines.push(format!("  accounts: {}", balances.collect::<Vec<_>>().join(", ")));
    }
}

fn tell(transaction: &Transaction<Formulas>, names: &[String]) -> String {
    let Offer { id, seller, kind, price } = transaction.offer;
    let seller = &names[seller.index()];
    match &transaction.change {
        Change::Created(None) => format!("offers #{id}, type {kind}, at {price}"),
        Change::Created(Some(old)) => format!("re-offers #{old} as #{id}, type {kind}, at {price}"),
        Change::Bought => format!("buys #{id}, type {kind}, from {seller} at {price}"),
        Change::Supplied(material) => {
            let item = if matches!(**material, Formula::Csp(_)) { "constraint" } else { "clause" };
            let (items, variables) = (material.len(), material.variables().len());
            let size = format!("{} on {}", count(items, item), count(variables, "variable"));
            format!("delivers raw material for #{id}: {size}")
        }
        Change::Finished(_, quality) => {
            format!("finishes #{id}, bought at {price}: {seller} pays the quality, {quality}")
        }
    }
}

fn count(number: usize, noun: &str) -> String {
    format!("{number} {noun}{}", if number == 1 { "" } else { "s" })
}

fn moves_money(entry: &Entry<Formulas>) -> bool {
    match entry {
        Entry::Turn { effects, .. } => (effects.transactions.iter())
            .any(|it| matches!(it.change, Change::Bought | Change::Finished(..))),
        Entry::Removal { refunded, .. } => !refunded.is_empty(),
    }
}

pub(crate) fn frame(_moment: &Moment<'_, Sdg>) -> Option<Value> {
    None.map(|()| json!({}))
}
