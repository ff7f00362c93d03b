//! A referee, a tournament arena and champion players for three games of strategy.
