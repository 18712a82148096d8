//! Drawing on the window's pixels.

use crate::{
    image::Image,
    machine::{PICTURE_HEIGHT, PICTURE_WIDTH},
};

/// Half of the border may be cut off, if that makes room for larger pixels.
const LEAST_WIDTH: usize = 288;
const LEAST_HEIGHT: usize = 216;

pub struct Canvas(pub Image);

impl Canvas {
    pub fn new((width, height): (usize, usize)) -> Self {
        Self(Image::filled(width, height, 0))
    }

    /// Fills the top `height` rows with the machine's picture. Its pixels are all the same whole
    /// number of the window's, and its border reaches to the edges.
    pub fn picture(&mut self, picture: &Image, height: usize) {
        let width = self.0.width;
        let scale = (width / LEAST_WIDTH).min(height / LEAST_HEIGHT).max(1);
        let columns = sources(width, scale * PICTURE_WIDTH, picture.width);
        let rows = sources(height, scale * PICTURE_HEIGHT, picture.height);
        for (row, y) in self.0.pixels.chunks_exact_mut(width).zip(rows) {
            let source = &picture.pixels[y * picture.width..][..picture.width];
            for (pixel, &x) in row.iter_mut().zip(&columns) {
                *pixel = source[x];
            }
        }
    }
}

/// For each of `room` pixels, which of `count` it shows when they are centred at `size`.
fn sources(room: usize, size: usize, count: usize) -> Vec<usize> {
    let source = |at: usize| (at + size / 2).saturating_sub(room / 2) * count / size;
    (0..room).map(|at| source(at).min(count - 1)).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn pixels_are_equal_and_the_edges_are_stretched_or_cut() {
        assert_eq!(sources(11, 8, 4), [0, 0, 0, 1, 1, 2, 2, 3, 3, 3, 3]);
        assert_eq!(sources(6, 8, 4), [0, 1, 1, 2, 2, 3]);
    }
}
