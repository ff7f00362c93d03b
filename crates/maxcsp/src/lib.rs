//! Weighted MAX-CSP and MAX-SAT: break-even prices, hard formulas and solvers.
