//! A machine driven in a user's verbs.
