//! Tours as text and as pictures.

mod canvas;
mod picture;
mod text;

pub use picture::picture;
pub use text::{Cell, cell_width, grid, heatmap, numbered};

use crate::image::Rgb;

/// The colour of a square by its onward moves, from none (red) to eight (blue).
const HEAT: [Rgb; 9] = [
    0xE8_6A5C, 0xF5_9A62, 0xFB_C678, 0xF6_E8A0, 0xD0_E8A8, 0x9E_D8B4, 0x80_C4CC, 0x7C_A8DC,
    0x94_90DC,
];
