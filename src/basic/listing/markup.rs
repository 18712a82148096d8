//! Finds and takes off the HTML or Markdown that a listing is wrapped in.

use super::judge;

/// Stands in a row of its own wherever a block of code starts or ends.
pub const FENCE: &str = "```";
const LONGEST_TAG: usize = 2000;

/// Tags that end a row, and show that a file is HTML.
#[rustfmt::skip]
const BLOCK_TAGS: [&str; 24] = [
    "html", "head", "title", "body", "pre", "code", "div", "p", "br", "hr", "li", "ul", "ol", "tr",
    "table", "h1", "h2", "h3", "h4", "h5", "h6", "blockquote", "textarea", "article",
];

pub fn is_html(text: &str) -> bool {
    outside_strings(text).any(has_block_tag)
}

/// The parts of a text that are not in a BASIC line's strings or remarks.
fn outside_strings(text: &str) -> impl Iterator<Item = &str> {
    text.lines()
        .filter(|line| !line.starts_with('#'))
        .flat_map(|line| {
            let is_numbered = judge::split_number(line).is_some();
            let remark = line
                .as_bytes()
                .windows(3)
                .position(|word| word.eq_ignore_ascii_case(b"REM"));
            let code = &line[..remark.filter(|_| is_numbered).unwrap_or(line.len())];
            // A quote after a backslash or a per cent sign is an escape, and ends no string.
            let mut last = ' ';
            let is_quote = move |character| {
                !matches!(std::mem::replace(&mut last, character), '\\' | '%')
                    && is_numbered
                    && matches!(character, '"' | '“' | '”')
            };
            code.split(is_quote).step_by(2)
        })
}

fn has_block_tag(text: &str) -> bool {
    // `A<P>B` could be BASIC, so `<p>` counts only where it starts a line.
    let shows_html = |(index, _)| {
        tag_at(&text[index..]).is_some_and(|(name, _)| {
            BLOCK_TAGS.contains(&name.as_str()) && (name != "p" || index == 0)
        })
    };
    text.match_indices('<').any(shows_html)
}

pub fn has_entities(text: &str) -> bool {
    let has_one =
        |part: &str| part.contains('&') && html_escape::decode_html_entities(part) != part;
    outside_strings(text).any(has_one)
}

pub fn without_entities(text: &str) -> String {
    let once = html_escape::decode_html_entities(text);
    // A page that has been through two systems has `&amp;lt;`.
    if has_entities(&once) {
        html_escape::decode_html_entities(&once).into_owned()
    } else {
        once.into_owned()
    }
}

/// Whether a backslash comes before an operator, as where a converter has made Markdown of a listing.
pub fn has_markdown_escapes(text: &str) -> bool {
    let is_escaped = |part: &str| {
        part.split('\\')
            .skip(1)
            .any(|rest| rest.starts_with(['*', '<', '>', '=', '+', '-', '$', '(']))
    };
    text.lines()
        .filter(|line| judge::numbered_statement(line).is_some())
        .flat_map(outside_strings)
        .any(is_escaped)
}

pub fn without_markdown_escapes(text: &str) -> String {
    let mut characters = text.chars().peekable();
    let next = || {
        let character = characters.next()?;
        Some(
            characters
                .next_if(|next| character == '\\' && next.is_ascii_punctuation())
                .unwrap_or(character),
        )
    };
    std::iter::from_fn(next).collect()
}

/// The name and the length of the tag at the start of `text`. `<B AND C>` is no tag.
fn tag_at(text: &str) -> Option<(String, usize)> {
    let end = 1 + text
        .bytes()
        .skip(1)
        .take(LONGEST_TAG)
        .position(|byte| matches!(byte, b'<' | b'>'))?;
    let inside = text[1..=end]
        .strip_suffix('>')?
        .trim_matches('/')
        .trim_end();
    let (name, attributes) = inside
        .split_once(char::is_whitespace)
        .unwrap_or((inside, ""));
    let is_name =
        name.starts_with(|first: char| first.is_ascii_alphabetic() || first == '!' || first == '?')
            && name.chars().skip(1).all(|character| {
                character.is_ascii_alphanumeric() || matches!(character, '-' | ':')
            });
    let first_attribute = attributes.split_once('=').map(|(name, _)| name.trim());
    let has_attributes = first_attribute.is_some_and(|name| {
        name.len() > 1 && !name.contains(' ')
            || attributes.contains("=\"") && !name.contains("THEN")
    });
    (is_name && (attributes.is_empty() || has_attributes || name.starts_with('!')))
        .then(|| (name.to_ascii_lowercase(), end + 1))
}

/// The rows of an HTML page, each with its number in the file.
pub fn without_tags(html: &str) -> Vec<(String, usize)> {
    let lower_case = html.to_ascii_lowercase();
    let mut rows = vec![(String::new(), 1)];
    let (mut index, mut number) = (0, 1);
    // A line end straight after a tag that ended the row adds no empty one.
    let mut just_broken = false;
    while let Some(character) = html[index..].chars().next() {
        let rest = &lower_case[index..];
        let through = |end: &str| rest.find(end).map_or(rest.len(), |place| place + end.len());
        let mut added = None;
        let (length, ends_row) = match (character == '<').then(|| tag_at(&html[index..])).flatten()
        {
            _ if rest.starts_with("<!--") => (through("-->"), false),
            Some((name, _)) if matches!(name.as_str(), "script" | "style") => {
                (through(&format!("</{name}>")), false)
            }
            Some((name, length)) => {
                added = (name == "td").then_some(' ');
                if name == "pre" {
                    rows.push((FENCE.to_owned(), number));
                    just_broken = false;
                }
                (
                    length,
                    name != "code" && BLOCK_TAGS.contains(&name.as_str()),
                )
            }
            None if character == '\n' => (1, true),
            None => {
                added = Some(character);
                (character.len_utf8(), false)
            }
        };
        number += rest[..length].matches('\n').count();
        index += length;
        if ends_row && !just_broken {
            rows.push((String::new(), number));
            just_broken = character == '<';
        } else if let Some((text, first_row)) = rows.last_mut() {
            if text.is_empty() {
                *first_row = number;
            }
            text.extend(added);
            just_broken &= added.is_none();
        }
    }
    rows
}

/// A row without the marks that Markdown, mail and forums put round code. A fence parts it.
pub fn without_markdown(row: &str) -> Vec<String> {
    let starts_with_number = |text: &str| {
        text.trim_start()
            .starts_with(|first: char| first.is_ascii_digit())
    };
    let mut text = row;
    let unquoted = text.trim_start_matches(['>', ' ', '\t']);
    if starts_with_number(unquoted) && text.trim_start().starts_with('>')
        || unquoted.starts_with(FENCE)
    {
        text = unquoted;
    }
    if let Some(item) = ["- ", "* ", "+ ", "• "]
        .iter()
        .find_map(|bullet| text.trim_start().strip_prefix(bullet))
        && item
            .trim_start_matches(['`', '*'])
            .split_once(' ')
            .is_some_and(|(number, rest)| {
                number.parse::<u16>().is_ok() && rest.starts_with(char::is_alphabetic)
            })
    {
        text = item;
    }
    for mark in ["**", "``", "`", "|"] {
        let inner = text
            .trim()
            .strip_prefix(mark)
            .and_then(|rest| rest.strip_suffix(mark));
        match inner.filter(|inner| starts_with_number(inner)) {
            Some(cells) if mark == "|" => {
                return vec![cells.replacen('|', " ", 1).replace('`', "")];
            }
            Some(inner) => text = inner,
            None => {}
        }
    }

    let mut rows = Vec::new();
    if text.trim_start().starts_with("~~~") {
        return vec![FENCE.to_owned()];
    }
    let marks = [FENCE, "[code]", "[/code]", "[CODE]", "[/CODE]"];
    let mut in_string = false;
    let (mut start, mut index) = (0, 0);
    while index < text.len() {
        let rest = &text.as_bytes()[index..];
        in_string ^= rest[0] == b'"';
        let mark = marks.iter().find(|mark| rest.starts_with(mark.as_bytes()));
        match mark.filter(|mark| !in_string || rest.trim_ascii_end().len() == mark.len()) {
            Some(mark) => {
                rows.extend([text[start..index].to_owned(), FENCE.to_owned()]);
                // The language's name may follow an opening fence.
                index += mark.len()
                    + rest[mark.len()..]
                        .iter()
                        .take_while(|byte| *mark == FENCE && byte.is_ascii_alphabetic())
                        .count();
                if text[index..]
                    .chars()
                    .all(|character| character.is_ascii_alphanumeric())
                {
                    index = text.len();
                }
                start = index;
            }
            None => index += 1,
        }
    }
    rows.push(text[start..].to_owned());
    if rows.len() > 1 {
        rows.retain(|row| !row.trim().is_empty());
    }
    rows
}
