//! `gamehall sdg material`: the hardest raw material within a budget.

use std::time::Duration;

use clap::value_parser;
use gamehall_game::Chance;
use gamehall_maxcsp::{Budget, Formula, FormulaType, Search, dimacs};

use super::TypeWords;
use crate::failure::Failure;
use crate::output;

/// The share of the time that goes to the search. The rest is for starting and for printing.
const SEARCH_SHARE: f64 = 0.97;

/// Print the hardest raw material that can be found for a type within limits
///
/// Its best quality, which is proved, goes to standard error. The search ends early when no harder
/// formula is within its reach. No formula has more than 2,000,000 constraints.
#[derive(clap::Args)]
pub(super) struct Args {
    #[command(flatten)]
    formula_type: TypeWords,
    /// The highest variable
    #[arg(long, value_name = "N")]
    vars: u32,
    /// The most constraints or clauses
    #[arg(long, value_name = "M", alias = "clauses", value_parser = value_parser!(u64).range(1..))]
    constraints: u64,
    /// The highest weight
    #[arg(long, value_name = "W", value_parser = value_parser!(u64).range(1..))]
    weight: u64,
    /// The longest time to search, such as 500ms or 2m
    #[arg(long, default_value = "10s", value_parser = humantime::parse_duration)]
    time: Duration,
    /// The seed of the search's random choices
    #[arg(long, value_name = "N", default_value_t = 0)]
    seed: u64,
    /// Hide the formula's symmetry by renaming its variables and shuffling it
    #[arg(long)]
    disguise: bool,
    /// Print DIMACS WCNF in place of XML; for a CNF type only
    #[arg(long)]
    wcnf: bool,
}

pub(super) fn run(args: Args) -> Result<(), Failure> {
    let formula_type = args.formula_type.parse()?;
    if args.wcnf && matches!(formula_type, FormulaType::Csp(_)) {
        return Err(Failure::input("--wcnf needs a CNF type, such as 1:1,2:0"));
    }
    let budget = Budget::new(args.vars, args.constraints, args.weight);
    let search = Search::for_time(args.time.mul_f64(SEARCH_SHARE)).seed(args.seed);
    let material = search.hardest(formula_type, budget).map_err(Failure::input)?;
    let mut formula = material.formula;
    if args.disguise {
        formula = formula.disguised(args.vars, &mut Chance::new(args.seed));
    }
    output::print(|out| match &formula {
        Formula::Cnf(clauses) if args.wcnf => dimacs::write(clauses, out),
        _ => {
            let mut xml = Vec::new();
            gamehall_sdg::write_material(&formula, &mut xml);
            out.write_all(&xml)
        }
    })?;
    let (size, variables) = (formula.len(), formula.variables().len());
    output::note(format_args!(
        "best quality {:.9}; size {size}; variables {variables}",
        material.quality
    ));
    Ok(())
}
