//! `gamehall sdg price`: a type's break-even price.

use gamehall_maxcsp::{Member, limit_price, price};
use serde::{Serialize, Serializer};

use super::TypeWords;
use crate::failure::Failure;
use crate::output;

/// Print a type's break-even price, and the weighting with which a seller attains it
#[derive(clap::Args)]
pub(super) struct Args {
    #[command(flatten)]
    formula_type: TypeWords,
    /// The price for this many variables, in place of the limit
    #[arg(long, value_name = "N")]
    vars: Option<u32>,
    /// Print JSON
    #[arg(long)]
    json: bool,
}

#[derive(Serialize)]
struct Report {
    price: f64,
    #[serde(serialize_with = "by_member")]
    weights: Vec<(Member, f64)>,
}

pub(super) fn run(args: Args) -> Result<(), Failure> {
    let formula_type = args.formula_type.parse()?;
    let found = match args.vars {
        Some(variables) => price(formula_type, variables).map_err(Failure::input)?,
        None => limit_price(formula_type),
    };
    let weights = found.weights.into_iter().map(|(member, share)| (member, rounded(share)));
    let weights = weights.filter(|&(_, share)| share > 0.0).collect();
    let report = Report { price: rounded(found.value), weights };
    if args.json {
        return output::print_json(&report);
    }
    output::print(|out| {
        writeln!(out, "{}", report.price)?;
        report
            .weights
            .iter()
            .try_for_each(|(member, share)| writeln!(out, "weight of {member}: {share}"))
    })
}

/// Twelve places, since the later ones are a float's noise.
fn rounded(value: f64) -> f64 {
    (value * 1e12).round() / 1e12
}

fn by_member<S: Serializer>(weights: &[(Member, f64)], serializer: S) -> Result<S::Ok, S::Error> {
    serializer.collect_map(weights.iter().map(|(member, share)| (member.to_string(), share)))
}
