//! A television that shows what the ULA shifts out.

use crate::{
    image::{BLACK, Image, Rgb, WHITE},
    machine::{BORDER_LINES, BORDER_PIXELS, PICTURE_HEIGHT, PICTURE_WIDTH},
    model::Model,
};

/// What a set shows when it has no frames to lock to.
const GREY: Rgb = 0x0090_9090;

/// Clocks from HSYNC to the end of the fetch of a row's first character.
const FIRST_CHARACTER: u64 = 55;
const PIXELS_PER_CLOCK: u64 = 2;

#[derive(Clone)]
pub struct Television {
    /// The line, counted from the frame sync, at the top of the picture.
    top_line: u64,
    drawing: Image,
    shown: Image,
}

impl Television {
    pub fn new(model: Model) -> Self {
        let first_text_line = if model == Model::Ts1000 { 32 } else { 56 };
        let white = Image::filled(PICTURE_WIDTH, PICTURE_HEIGHT, WHITE);
        Self {
            top_line: first_text_line - BORDER_LINES as u64,
            drawing: white.clone(),
            shown: white,
        }
    }

    /// Draws eight pixels, the top bit first and 1 being black, with the beam at `line` and `clock`.
    pub fn draw(&mut self, (line, clock): (u64, u64), pattern: u8) {
        let y = line.wrapping_sub(self.top_line);
        if y >= PICTURE_HEIGHT as u64 {
            return;
        }
        let row = &mut self.drawing.pixels[y as usize * PICTURE_WIDTH..][..PICTURE_WIDTH];
        let left = (clock * PIXELS_PER_CLOCK + BORDER_PIXELS as u64)
            .wrapping_sub(FIRST_CHARACTER * PIXELS_PER_CLOCK) as usize;
        for bit in (0..8).filter(|bit| pattern << bit >= 0x80) {
            if let Some(pixel) = row.get_mut(left.wrapping_add(bit)) {
                *pixel = BLACK;
            }
        }
    }

    pub fn end_frame(&mut self) {
        std::mem::swap(&mut self.drawing, &mut self.shown);
        self.drawing.pixels.fill(WHITE);
    }

    pub fn picture(&self, has_frames: bool) -> Image {
        if has_frames {
            self.shown.clone()
        } else {
            Image::filled(PICTURE_WIDTH, PICTURE_HEIGHT, GREY)
        }
    }
}
