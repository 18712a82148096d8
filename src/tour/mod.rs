//! The Knight's Tour puzzle. Nothing here knows of the emulator.
