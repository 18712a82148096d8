//! The options that choose a machine and its ROM, which several commands share.
