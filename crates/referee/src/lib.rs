//! Referees one match of any game between built-ins, processes, sockets and folders.
