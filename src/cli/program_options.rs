//! The PROGRAM arguments and listing options that several commands share.
