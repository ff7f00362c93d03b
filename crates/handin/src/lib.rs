//! Turns what a student handed in into a program that can be started.
