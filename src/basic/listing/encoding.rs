//! Bytes to characters, and typographic characters to the plain ones that were meant.

use encoding_rs::{Encoding, UTF_8, UTF_16BE, UTF_16LE, WINDOWS_1252};

/// CP/M and DOS end a file with this, and what follows it is junk.
const END_OF_FILE: char = '\x1A';
const SAMPLE: usize = 4096;

/// Decodes UTF-8, UTF-16 or Windows-1252, with every kind of line end made `\n`.
pub fn decode(bytes: &[u8]) -> String {
    let text = without_colours(&unscrambled(characters(bytes)));
    let lines = text.replace("\r\r\n", "\n").replace("\r\n", "\n").replace(
        ['\r', '\x0B', '\x0C', '\u{85}', '\u{2028}', '\u{2029}'],
        "\n",
    );
    // Files that were joined together have such a mark in the middle, with more lines after it.
    let goes_on = |part: &&str| {
        part.trim_start()
            .chars()
            .next()
            .is_none_or(|first| first.is_ascii_digit() || first == '#')
    };
    let mut parts = lines.split(END_OF_FILE);
    let kept: String = parts
        .next()
        .into_iter()
        .chain(parts.take_while(goes_on))
        .collect();
    kept.trim_end_matches(['\0', '\x04']).to_owned()
}

/// Whether a file is text in one of those encodings.
pub fn is_text(bytes: &[u8]) -> bool {
    let sample = without_colours(&characters(&bytes[..bytes.len().min(SAMPLE)]));
    let sample = sample
        .split(END_OF_FILE)
        .next()
        .unwrap_or_default()
        .trim_end_matches('\0');
    let controls = sample
        .chars()
        .filter(|character| character.is_control() && !character.is_whitespace())
        .count();
    !sample.contains('\0') && controls <= 1 + sample.len() / 50
}

fn characters(bytes: &[u8]) -> String {
    let (encoding, mark) = Encoding::for_bom(bytes).unwrap_or((unmarked_encoding(bytes), 0));
    if encoding != UTF_8 {
        return encoding
            .decode_without_bom_handling(&bytes[mark..])
            .0
            .into_owned();
    }
    // Text pasted together from two sources may have both encodings.
    let chunks = bytes[mark..].utf8_chunks();
    chunks
        .flat_map(|chunk| {
            [
                chunk.valid().into(),
                WINDOWS_1252.decode_without_bom_handling(chunk.invalid()).0,
            ]
        })
        .collect()
}

/// Drops the colour codes that come with text captured from a terminal.
fn without_colours(text: &str) -> String {
    let mut parts = text.split("\x1B[");
    let first = parts.next().unwrap_or_default().to_owned();
    parts.fold(first, |text, part| {
        match part
            .trim_start_matches(|code: char| code.is_ascii_digit() || code == ';')
            .strip_prefix(['m', 'K'])
        {
            Some(rest) => text + rest,
            None => text + "\x1B[" + part,
        }
    })
}

/// Mends UTF-8 that was once read as Windows-1252, which turns `£` into `Â£`.
fn unscrambled(text: String) -> String {
    let (bytes, _, is_lossy) = WINDOWS_1252.encode(&text);
    let mended =
        (!is_lossy && !text.is_ascii()).then(|| String::from_utf8(bytes.into_owned()).ok());
    mended.flatten().unwrap_or(text)
}

/// UTF-16 shows itself by a zero in most of its characters, always on the same side.
fn unmarked_encoding(bytes: &[u8]) -> &'static Encoding {
    let (pairs, _) = bytes[..bytes.len().min(SAMPLE)].as_chunks::<2>();
    let mostly_zero = |side: usize| {
        pairs
            .iter()
            .filter(|pair| pair[side] == 0 && pair[1 - side] != 0)
            .count()
            * 4
            > pairs.len() * 3
    };
    match (mostly_zero(0), mostly_zero(1)) {
        (true, _) => UTF_16BE,
        (_, true) => UTF_16LE,
        _ => UTF_8,
    }
}

/// Undoes what word processors and web sites do to quotes, dashes, spaces and operators.
pub fn plain(text: &str) -> String {
    const FULL_WIDTH_OFFSET: u32 = 0xFEE0;
    let mut plain = String::with_capacity(text.len());
    for character in text.chars() {
        plain += match character {
            '“' | '”' | '„' | '‟' | '″' | '«' | '»' | '〝' | '〞' => "\"",
            '‘' | '’' | '‚' | '‛' | '′' | '´' => "'",
            '‐'..='―' | '−' | '﹣' => "-",
            '×' | '∗' | '⋅' | '·' => "*",
            '÷' | '∕' | '⁄' => "/",
            '≤' | '⩽' | '≦' => "<=",
            '≥' | '⩾' | '≧' => ">=",
            '≠' => "<>",
            '…' => "...",
            'ˆ' => "^",
            'Ø' | '∅' => "0",
            'ﬁ' => "fi",
            'ﬂ' => "fl",
            'ﬀ' => "ff",
            '\u{A0}' | '\u{2000}'..='\u{200A}' | '\u{202F}' | '\u{205F}' | '\u{3000}' => " ",
            '\u{AD}'
            | '\u{200B}'..='\u{200F}'
            | '\u{202A}'..='\u{202E}'
            | '\u{2060}'..='\u{2069}'
            | '\u{FEFF}' => "",
            '！'..='～' => {
                plain.extend(char::from_u32(u32::from(character) - FULL_WIDTH_OFFSET));
                continue;
            }
            _ => {
                plain.push(character);
                continue;
            }
        };
    }
    plain
}
