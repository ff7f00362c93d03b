//! Starts a stranger's program confined, measures it, and leaves nothing of it behind.
