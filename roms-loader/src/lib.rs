//! Finds, identifies and checks ZX81 and TS2068 ROM images, and holds the free ones.

mod family;

pub use family::Family;
