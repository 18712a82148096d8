//! Smooth lines, discs and digits on an image.

use crate::image::{Image, Rgb};

/// (x, y) in pixels from the top left.
pub type Point = (f32, f32);

/// Each digit as one stroke of a pen, through points of a grid 4 wide and 8 high.
#[rustfmt::skip]
const DIGITS: [&[(u8, u8)]; 10] = [
    &[(1, 0), (3, 0), (4, 2), (4, 6), (3, 8), (1, 8), (0, 6), (0, 2), (1, 0)],
    &[(1, 1), (2, 0), (2, 8)],
    &[(0, 1), (1, 0), (3, 0), (4, 1), (4, 3), (0, 8), (4, 8)],
    &[(0, 0), (4, 0), (2, 3), (3, 3), (4, 4), (4, 7), (3, 8), (1, 8), (0, 7)],
    &[(3, 8), (3, 0), (0, 6), (4, 6)],
    &[(4, 0), (0, 0), (0, 3), (3, 3), (4, 4), (4, 7), (3, 8), (0, 8)],
    &[(3, 0), (2, 0), (0, 3), (0, 7), (1, 8), (3, 8), (4, 7), (4, 4), (3, 3), (0, 4)],
    &[(0, 0), (4, 0), (1, 8)],
    &[(1, 4), (0, 3), (0, 1), (1, 0), (3, 0), (4, 1), (4, 3), (3, 4), (1, 4), (0, 5), (0, 7),
      (1, 8), (3, 8), (4, 7), (4, 5), (3, 4)],
    &[(1, 8), (2, 8), (4, 5), (4, 1), (3, 0), (1, 0), (0, 1), (0, 4), (1, 5), (4, 4)],
];
const DIGIT_WIDTH: f32 = 4.0;
const DIGIT_HEIGHT: f32 = 8.0;
const DIGIT_PITCH: f32 = 6.2;

pub struct Canvas(pub Image);

impl Canvas {
    pub fn square(&mut self, left: usize, top: usize, side: usize, colour: Rgb) {
        for y in top..top + side {
            self.0.pixels[y * self.0.width + left..][..side].fill(colour);
        }
    }

    /// A line with round ends.
    pub fn line(&mut self, from: Point, to: Point, thickness: f32, colour: Rgb) {
        let reach = thickness / 2.0 + 0.5;
        let span = |a: f32, b: f32, size: usize| {
            (a.min(b) - reach) as usize..size.min((a.max(b) + reach).ceil() as usize)
        };
        let (run, rise) = (to.0 - from.0, to.1 - from.1);
        let length_squared = (run * run + rise * rise).max(f32::EPSILON);
        for y in span(from.1, to.1, self.0.height) {
            for x in span(from.0, to.0, self.0.width) {
                let (right, down) = (x as f32 + 0.5 - from.0, y as f32 + 0.5 - from.1);
                let along = ((right * run + down * rise) / length_squared).clamp(0.0, 1.0);
                let distance =
                    ((right - along * run).powi(2) + (down - along * rise).powi(2)).sqrt();
                if distance < reach {
                    let pixel = &mut self.0.pixels[y * self.0.width + x];
                    *pixel = blend(*pixel, colour, (reach - distance).min(1.0));
                }
            }
        }
    }

    pub fn disc(&mut self, centre: Point, diameter: f32, colour: Rgb) {
        self.line(centre, centre, diameter, colour);
    }

    pub fn number(&mut self, number: usize, centre: Point, height: f32, colour: Rgb) {
        let digits = number.to_string();
        let unit = height / DIGIT_HEIGHT;
        let width = (digits.len() - 1) as f32 * DIGIT_PITCH + DIGIT_WIDTH;
        for (place, digit) in digits.bytes().enumerate() {
            let left = centre.0 + (place as f32 * DIGIT_PITCH - width / 2.0) * unit;
            let top = centre.1 - height / 2.0;
            let point = |(x, y): (u8, u8)| (left + f32::from(x) * unit, top + f32::from(y) * unit);
            for pair in DIGITS[usize::from(digit - b'0')].windows(2) {
                self.line(point(pair[0]), point(pair[1]), unit, colour);
            }
        }
    }
}

fn blend(under: Rgb, over: Rgb, cover: f32) -> Rgb {
    let (under, over) = (under.to_be_bytes(), over.to_be_bytes());
    Rgb::from_be_bytes(std::array::from_fn(|channel| {
        let (under, over) = (f32::from(under[channel]), f32::from(over[channel]));
        (under + (over - under) * cover + 0.5) as u8
    }))
}
