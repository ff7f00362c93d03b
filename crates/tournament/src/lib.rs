//! Tournament files, schedules, the results file and standings.
