//! Tournaments from the file to the standings: `run`, `standings`, `matches`, `show` and `audit`.

mod audit;
mod bot;
mod faults;
mod fixtures;
mod formats;
mod interruptions;
mod remote_seats;
mod report;
mod results_file;
mod running_again;
mod slurm;
mod submissions;
mod tournament_file;
