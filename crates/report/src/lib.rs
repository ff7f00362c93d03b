//! Writes a tournament's results as a static site.
