//! Rows of styled text, which the window and the terminal each draw in their own way.

/// Between items on a row.
pub const GAP: usize = 3;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Style {
    Plain,
    Faint,
    Heading,
    Alarm,
    /// The line or file that keys act on.
    Chosen,
}

pub type Row = Vec<(Style, char)>;

/// `text` on one row, cut short if need be.
pub fn line(style: Style, text: &str, width: usize) -> Row {
    let mut row = styled(style, text);
    if row.len() > width {
        row.truncate(width.saturating_sub(2));
        row.extend(styled(Style::Faint, ".."));
        row.truncate(width);
    }
    row
}

/// `text` on as many rows as it takes, broken at spaces where it can be.
pub fn paragraph(style: Style, text: &str, width: usize) -> Vec<Row> {
    let mut rows = Vec::new();
    for line in text.lines() {
        let line = styled(style, line);
        let mut rest = &line[..];
        while rest.len() > width.max(1) {
            let space = rest[..=width]
                .iter()
                .rposition(|&(_, character)| character == ' ');
            let (end, gap) = match space {
                Some(space) if space > width / 2 => (space, 1),
                _ => (width.max(1), 0),
            };
            rows.push(rest[..end].to_vec());
            rest = &rest[end + gap..];
        }
        rows.push(rest.to_vec());
    }
    rows
}

/// Several items to a row, none of them broken unless it is too long for a row of its own.
pub fn flow(style: Style, items: impl IntoIterator<Item = String>, width: usize) -> Vec<Row> {
    let mut rows: Vec<Row> = Vec::new();
    for item in items {
        match rows.last_mut() {
            Some(row) if row.len() + GAP + item.chars().count() <= width => {
                row.extend([(style, ' '); GAP].into_iter().chain(styled(style, &item)));
            }
            _ => rows.extend(paragraph(style, &item, width)),
        }
    }
    rows
}

/// Two columns, the first of them `width` wide.
pub fn side_by_side(left: &[Row], width: usize, right: &[Row]) -> Vec<Row> {
    let row = |index| {
        let mut row: Row = left.get(index).cloned().unwrap_or_default();
        row.resize(width, (Style::Plain, ' '));
        row.extend(right.get(index).into_iter().flatten());
        row
    };
    (0..left.len().max(right.len())).map(row).collect()
}

/// Which of `count` items to show in `room` rows, so that `chosen` is near the middle.
pub fn around(chosen: usize, count: usize, room: usize) -> std::ops::Range<usize> {
    let first = chosen
        .saturating_sub(room / 2)
        .min(count.saturating_sub(room));
    first..count.min(first + room)
}

fn styled(style: Style, text: &str) -> Row {
    let safe = |character: char| {
        if character.is_control() {
            '?'
        } else {
            character
        }
    };
    text.chars()
        .map(|character| (style, safe(character)))
        .collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    fn wrapped(text: &str, width: usize) -> Vec<String> {
        let text_of = |row: Row| row.into_iter().map(|(_, character)| character).collect();
        paragraph(Style::Plain, text, width)
            .into_iter()
            .map(text_of)
            .collect()
    }

    #[test]
    fn text_is_broken_at_spaces_or_else_anywhere() {
        assert_eq!(
            wrapped("LET A=1: LET B=22222222222", 8),
            ["LET A=1:", "LET B=22", "22222222", "2"]
        );
        assert_eq!(wrapped("a\u{1b}b", 0), ["a", "?", "b"]);
    }
}
