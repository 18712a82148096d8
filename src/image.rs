//! A picture in memory: a screen, a printout or a drawn tour.

/// A colour as `0x00RRGGBB`.
pub type Rgb = u32;

pub const WHITE: Rgb = 0x00FF_FFFF;
pub const BLACK: Rgb = 0;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Image {
    pub width: usize,
    pub height: usize,
    /// Row by row from the top left.
    pub pixels: Vec<Rgb>,
}

impl Image {
    pub fn filled(width: usize, height: usize, colour: Rgb) -> Self {
        let pixels = vec![colour; width * height];
        Self {
            width,
            height,
            pixels,
        }
    }

    /// Each pixel becomes a square of `factor` pixels a side.
    pub fn enlarged(&self, factor: usize) -> Self {
        let (width, height) = (self.width * factor, self.height * factor);
        let pixels = (0..height)
            .flat_map(|y| {
                (0..width).map(move |x| self.pixels[y / factor * self.width + x / factor])
            })
            .collect();
        Self {
            width,
            height,
            pixels,
        }
    }

    pub fn to_png(&self) -> Result<Vec<u8>, png::EncodingError> {
        let samples: Vec<u8> = self
            .pixels
            .iter()
            .flat_map(|pixel| {
                let [_, red, green, blue] = pixel.to_be_bytes();
                [red, green, blue]
            })
            .collect();
        let mut file = Vec::new();
        let mut encoder = png::Encoder::new(&mut file, self.width as u32, self.height as u32);
        encoder.set_color(png::ColorType::Rgb);
        let mut writer = encoder.write_header()?;
        writer.write_image_data(&samples)?;
        writer.finish()?;
        Ok(file)
    }
}
