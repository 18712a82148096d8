//! Picks among the listings of a page that has several.

use super::{
    Diagnostic,
    diagnostic::in_words,
    layout::{Item, Kind},
};

/// One listing of a page.
#[derive(Default)]
struct Summary {
    numbers: Vec<u32>,
    first_row: usize,
}

/// Keeps the `wanted` listings of each file that has several, in that order, or else its longest.
pub fn choose<'a>(
    files: impl Iterator<Item = &'a mut Vec<Item>>,
    wanted: &[usize],
    diagnostics: &mut Vec<Diagnostic>,
) {
    let mut found_several = false;
    for items in files {
        let listings = summaries(items);
        if listings.len() < 2 {
            continue;
        }
        found_several = true;
        let longest = listings
            .iter()
            .enumerate()
            .rev()
            .max_by_key(|(_, listing)| listing.numbers.len());
        let taken = if wanted.is_empty() {
            Vec::from_iter(longest.map(|(index, _)| index + 1))
        } else {
            wanted.to_vec()
        };
        diagnostics.push(report(
            &items[0].row.file,
            &listings,
            &taken,
            wanted.is_empty(),
        ));

        let place = |item: &Item| match item.kind {
            Kind::Directive => Some(taken.len()),
            // What was passed over as prose may belong to any listing.
            Kind::Stray if !item.diagnostics.iter().any(Diagnostic::is_error) => Some(0),
            _ => taken.iter().position(|&number| number == item.listing + 1),
        };
        items.retain(|item| place(item).is_some());
        items.sort_by_key(place);
    }
    if !found_several && let Some(missing) = wanted.iter().find(|&&number| number != 1) {
        diagnostics.push(
            Diagnostic::error(format!(
                "there is no listing {missing}, since only one was found"
            ))
            .with_help("leave out --listing"),
        );
    }
}

fn summaries(items: &[Item]) -> Vec<Summary> {
    let mut listings = Vec::new();
    for item in items {
        if let Kind::Line(number) | Kind::Deletion(number) = item.kind {
            listings.resize_with(item.listing + 1, || Summary {
                first_row: item.row.number,
                ..Summary::default()
            });
            listings[item.listing].numbers.push(number);
        }
    }
    listings
}

fn report(file: &str, listings: &[Summary], taken: &[usize], is_guess: bool) -> Diagnostic {
    let described =
        listings.iter().zip(1..).map(
            |(Summary { numbers, first_row }, number)| match numbers[..] {
                [first, .., last] => {
                    format!("{number} (lines {first} to {last}, from row {first_row})")
                }
                _ => format!("{number} (line {}, in row {first_row})", in_words(numbers)),
            },
        );
    let found = format!(
        "{file} has {} listings: {}",
        listings.len(),
        in_words(&described.collect::<Vec<_>>())
    );
    if let Some(missing) = taken
        .iter()
        .find(|&&number| number == 0 || number > listings.len())
    {
        Diagnostic::error(format!("there is no listing {missing}")).with_help(found)
    } else if is_guess {
        Diagnostic::warning(found).with_help(format!(
            "took the longest, listing {}; pick others as in --listing 1,2",
            in_words(taken)
        ))
    } else {
        Diagnostic::note(format!("{found}; took {}", in_words(taken)))
    }
}
