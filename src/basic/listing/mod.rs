//! Reads listings as people really have them, and gives the right program or says what is wrong.
//!
//! ```text
//! bytes --encoding--> text --page, markup--> rows --layout--> numbered lines and directives
//!       --draft--> one program's lines --syntax, lint--> Program and Diagnostics
//! ```

mod build;
mod choice;
mod diagnostic;
mod directive;
mod draft;
mod encoding;
mod fused;
mod judge;
mod labels;
mod layout;
mod lint;
mod markup;
mod page;

pub use self::{
    diagnostic::{Diagnostic, Severity},
    encoding::is_text,
};
use self::{directive::Directive, draft::Draft, judge::Judge, page::Page};
use super::{Dialect, Program};
use crate::model::Model;

/// The most bytes in one listing.
pub const LARGEST_LISTING: usize = 8 << 20;
/// The most characters in one line, which is enough for 64K of escapes.
pub const LONGEST_LINE: usize = 500_000;
/// Marks a line that is stored code for code, unchecked.
pub(super) const RAW: &str = "\\{raw}";
/// Marks a line that is stored as `--force` would store it.
pub(super) const FORCED: &str = "\\{force}";

/// A file of text.
#[derive(Clone, Copy)]
pub struct Source<'a> {
    pub name: &'a str,
    pub bytes: &'a [u8],
}

#[derive(Clone, Debug, Default)]
pub struct Options {
    /// The machine, whatever the listing says.
    pub machine: Option<Model>,
    /// The machine if the listing names none. Without this it is guessed.
    pub usual_machine: Option<Model>,
    pub dialect: Option<Dialect>,
    /// Which listings to take from a page that has several, counting from 1.
    pub listings: Vec<usize>,
    /// Store a faulty line as it stands.
    pub force: bool,
}

#[derive(Debug)]
pub struct Reading {
    pub model: Model,
    /// `None` if any diagnostic is an error.
    pub program: Option<Program>,
    pub diagnostics: Vec<Diagnostic>,
}

/// Reads listings in turn, later lines replacing earlier ones.
pub fn read(sources: &[Source], options: &Options) -> Reading {
    let mut diagnostics = Vec::new();
    let pages: Vec<_> = sources
        .iter()
        .map(|source| Page::read(*source, &mut diagnostics))
        .collect();
    let stated = pages
        .iter()
        .flat_map(Page::directives)
        .filter_map(|directive| match directive {
            Directive::Machine(model) => Some(model),
            _ => None,
        });
    let stated = stated.last();
    let model = match (options.machine, stated) {
        (Some(chosen), Some(stated)) if chosen.family() != stated.family() => {
            diagnostics.push(Diagnostic::warning(format!(
                "the listing is for the {stated}, and is read as the {chosen}'s"
            )));
            Some(chosen)
        }
        (chosen, stated) => chosen.or(stated).or(options.usual_machine),
    };
    let read_as = |model| read_for(model, &pages, options, diagnostics.clone());
    match model {
        Some(model) => read_as(model),
        None => guess_machine(read_as),
    }
}

/// Takes the ZX81 unless the listing makes more sense to the TS2068.
fn guess_machine(read_as: impl Fn(Model) -> Reading) -> Reading {
    let faults = |reading: &Reading| {
        reading
            .diagnostics
            .iter()
            .filter(|diagnostic| diagnostic.is_fault)
            .count()
    };
    let zx81 = read_as(Model::Zx81);
    if faults(&zx81) == 0 {
        return zx81;
    }
    let mut ts2068 = read_as(Model::Ts2068);
    if faults(&ts2068) >= faults(&zx81) {
        return zx81;
    }
    let note = Diagnostic::note("the listing names no machine, and reads as TS2068 BASIC");
    ts2068.diagnostics.insert(
        0,
        note.with_help("say --machine zx81 to see what a ZX81 would refuse"),
    );
    ts2068
}

fn read_for(
    model: Model,
    pages: &[Page],
    options: &Options,
    mut diagnostics: Vec<Diagnostic>,
) -> Reading {
    let family = model.family();
    let mut files: Vec<_> = pages
        .iter()
        .map(|page| {
            let judge = Judge::for_page(page, family, options.dialect, &mut diagnostics);
            let numbered = labels::number_lines(page, judge, &mut diagnostics);
            (
                judge,
                layout::items(numbered.as_ref().unwrap_or(page), judge),
            )
        })
        .collect();
    choice::choose(
        files.iter_mut().map(|(_, items)| items),
        &options.listings,
        &mut diagnostics,
    );

    let mut draft = Draft::new(family);
    for (judge, items) in files {
        draft.add_file(judge, items, &mut diagnostics);
    }
    if draft.is_empty() && !diagnostics.iter().any(Diagnostic::is_error) {
        let names: Vec<_> = pages.iter().map(|page| &*page.name).collect();
        let error = Diagnostic::error(format!("found no BASIC in {}", names.join(" or ")));
        diagnostics.push(
            error.with_help("a line of BASIC starts with its number, as in: 10 PRINT \"HELLO\""),
        );
    }
    let program = build::program(&draft, options.force, &mut diagnostics);
    let program = (!diagnostics.iter().any(Diagnostic::is_error)).then_some(program);
    Reading {
        model,
        program,
        diagnostics,
    }
}
