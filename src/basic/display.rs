//! The ZX81's display file, which is saved with a program: a NEWLINE, then 24 rows of up to 32
//! codes, each closed by a NEWLINE. With little RAM a row holds only what was printed on it.

use super::charset;
use crate::model::Family;

pub const ROWS: usize = 24;
pub const COLUMNS: usize = 32;
const NEWLINE: u8 = charset::newline(Family::Zx81);

/// An empty screen of full size.
pub fn blank() -> Vec<u8> {
    from_rows(&[], COLUMNS)
}

/// A display file whose rows are filled out with spaces to at least `width`.
pub fn from_rows(rows: &[Vec<u8>], width: usize) -> Vec<u8> {
    let mut file = vec![NEWLINE];
    for index in 0..ROWS {
        let row = rows.get(index).map_or(&[][..], Vec::as_slice);
        file.extend(row);
        file.extend(std::iter::repeat_n(0, width.saturating_sub(row.len())));
        file.push(NEWLINE);
    }
    file
}

/// The rows of a well-formed display file.
pub fn rows(file: &[u8]) -> Option<Vec<&[u8]>> {
    let inner = file.strip_prefix(&[NEWLINE])?.strip_suffix(&[NEWLINE])?;
    let rows: Vec<_> = inner.split(|&code| code == NEWLINE).collect();
    (rows.len() == ROWS && rows.iter().all(|row| row.len() <= COLUMNS)).then_some(rows)
}
