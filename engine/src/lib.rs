//! Finds what two accounts of one thing both say.
