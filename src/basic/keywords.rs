//! The two BASICs as data: each keyword's code, spelling and syntax.

use std::{array, cmp::Reverse, ops::Range, sync::LazyLock};

use self::{
    Part::{Assignment, Colours, Comma, Numeric, Optional, Textual},
    Role::{Constant, Function, Infix, Marker, Pair, Statement},
    Type::{Number, Text},
};
use crate::model::Family;

/// The type of an expression.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Type {
    Number,
    Text,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Keyword {
    pub code: u8,
    /// As the machine lists it.
    pub name: &'static str,
    pub role: Role,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Role {
    Statement(&'static [Part]),
    /// A function of no argument.
    Constant(Type),
    /// A function from one type to another.
    Function(Type, Type),
    /// A function of two numbers in brackets.
    Pair(Type),
    /// NOT, FN and BIN, which each start an operand in a way of their own.
    Prefix,
    /// A word or sign that follows an expression.
    Infix,
    /// AT, TAB and LINE, which only certain statements take.
    Marker,
}

/// One piece of a statement's syntax.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Part {
    Numeric,
    Textual,
    /// A number that names a line to go to.
    Target,
    Comma,
    /// The rest, unless the statement ends here.
    Optional,
    /// `variable=value`
    Assignment,
    Variable,
    /// `I=1 TO 8 STEP 2`
    Loop,
    LoopVariable,
    /// `THEN` and a statement.
    Then,
    Dimensions,
    Remark,
    PrintItems,
    InputItems,
    /// Any number of `INK 2;` and the like.
    Colours,
    /// `f(x,y)=value`
    Definition,
    /// Variables between commas.
    Variables,
    /// Values between commas.
    Values,
    /// A file's name, then perhaps `LINE`, `CODE`, `DATA` or `SCREEN$`.
    File,
    /// `GO TO n`, `CONTINUE` or `RESET`.
    Handler,
    /// `register,value` pairs between semicolons.
    Registers,
    /// `from,to`, where either may be left out.
    LineRange,
    /// `#n`, a comma or semicolon, and a line number, all optional.
    Listing,
    /// Anything at all: the ROM ignores it, or leaves it to a disk system that was never made.
    Unchecked,
    /// `*`, or `#n`.
    Stream,
}

/// Other spellings, each with the name that it stands for in a BASIC that has that name.
const ALIASES: [(&str, &str); 15] = [
    ("GO TO", "GOTO"),
    ("GO SUB", "GOSUB"),
    ("CONTINUE", "CONT"),
    ("CONT", "CONTINUE"),
    ("RANDOMIZE", "RAND"),
    ("RANDOMISE", "RAND"),
    ("RANDOMISE", "RANDOMIZE"),
    ("RAND", "RANDOMIZE"),
    ("ARCSIN", "ASN"),
    ("ARCCOS", "ACS"),
    ("ARCTAN", "ATN"),
    ("^", "**"),
    ("↑", "**"),
    ("π", "PI"),
    ("ON ERROR", "ON ERR"),
];

const NOTHING: Role = Statement(&[]);
const ONE_NUMBER: Role = Statement(&[Numeric]);
const TWO_NUMBERS: Role = Statement(&[Numeric, Comma, Numeric]);
const MAYBE_NUMBER: Role = Statement(&[Optional, Numeric]);
const JUMP: Role = Statement(&[Part::Target]);
const PRINTING: Role = Statement(&[Part::PrintItems]);
const TAPE: Role = Statement(&[Part::File]);
const DEVICE: Role = Statement(&[Textual, Comma, Part::Unchecked]);
const MATHS: Role = Function(Number, Number);

/// A keyword's code on the ZX81 and on the TS2068, or 0 where that BASIC lacks it.
#[rustfmt::skip]
const TABLE: &[(u8, u8, &str, Role)] = &[
    (64,  0xA5, "RND",       Constant(Number)),
    (65,  0xA6, "INKEY$",    Constant(Text)),
    (66,  0xA7, "PI",        Constant(Number)),
    (0,   0x7E, "FREE",      Constant(Number)),
    (0,   0xA9, "POINT",     Pair(Number)),
    (0,   0xAA, "SCREEN$",   Pair(Text)),
    (0,   0xAB, "ATTR",      Pair(Number)),
    (0,   0x7C, "STICK",     Pair(Number)),
    (0,   0xAE, "VAL$",      Function(Text, Text)),
    (196, 0xAF, "CODE",      Function(Text, Number)),
    (197, 0xB0, "VAL",       Function(Text, Number)),
    (198, 0xB1, "LEN",       Function(Text, Number)),
    (199, 0xB2, "SIN",       MATHS),
    (200, 0xB3, "COS",       MATHS),
    (201, 0xB4, "TAN",       MATHS),
    (202, 0xB5, "ASN",       MATHS),
    (203, 0xB6, "ACS",       MATHS),
    (204, 0xB7, "ATN",       MATHS),
    (205, 0xB8, "LN",        MATHS),
    (206, 0xB9, "EXP",       MATHS),
    (207, 0xBA, "INT",       MATHS),
    (208, 0xBB, "SQR",       MATHS),
    (209, 0xBC, "SGN",       MATHS),
    (210, 0xBD, "ABS",       MATHS),
    (211, 0xBE, "PEEK",      MATHS),
    (0,   0xBF, "IN",        MATHS),
    (212, 0xC0, "USR",       MATHS),
    (213, 0xC1, "STR$",      Function(Number, Text)),
    (214, 0xC2, "CHR$",      Function(Number, Text)),
    (215, 0xC3, "NOT",       Role::Prefix),
    (0,   0xA8, "FN",        Role::Prefix),
    (0,   0xC4, "BIN",       Role::Prefix),
    (193, 0xAC, "AT",        Marker),
    (194, 0xAD, "TAB",       Marker),
    (0,   0xCA, "LINE",      Marker),
    (216, 0,    "**",        Infix),
    (217, 0xC5, "OR",        Infix),
    (218, 0xC6, "AND",       Infix),
    (219, 0xC7, "<=",        Infix),
    (220, 0xC8, ">=",        Infix),
    (221, 0xC9, "<>",        Infix),
    (222, 0xCB, "THEN",      Infix),
    (223, 0xCC, "TO",        Infix),
    (224, 0xCD, "STEP",      Infix),
    (225, 0xE0, "LPRINT",    PRINTING),
    (245, 0xF5, "PRINT",     PRINTING),
    (227, 0xE2, "STOP",      NOTHING),
    (230, 0xE6, "NEW",       NOTHING),
    (251, 0xFB, "CLS",       NOTHING),
    (254, 0xFE, "RETURN",    NOTHING),
    (255, 0xFF, "COPY",      NOTHING),
    (233, 0xE9, "DIM",       Statement(&[Part::Dimensions])),
    (234, 0xEA, "REM",       Statement(&[Part::Remark])),
    (235, 0xEB, "FOR",       Statement(&[Part::Loop])),
    (243, 0xF3, "NEXT",      Statement(&[Part::LoopVariable])),
    (241, 0xF1, "LET",       Statement(&[Assignment])),
    (242, 0xF2, "PAUSE",     ONE_NUMBER),
    (244, 0xF4, "POKE",      TWO_NUMBERS),
    (247, 0xF7, "RUN",       Statement(&[Optional, Part::Target])),
    (250, 0xFA, "IF",        Statement(&[Numeric, Part::Then])),

    (226, 0,    "LLIST",     MAYBE_NUMBER),
    (228, 0,    "SLOW",      NOTHING),
    (229, 0,    "FAST",      NOTHING),
    (231, 0,    "SCROLL",    NOTHING),
    (232, 0,    "CONT",      NOTHING),
    (236, 0,    "GOTO",      JUMP),
    (237, 0,    "GOSUB",     JUMP),
    (238, 0,    "INPUT",     Statement(&[Part::Variable])),
    (239, 0,    "LOAD",      Statement(&[Textual, Part::Unchecked])),
    (240, 0,    "LIST",      MAYBE_NUMBER),
    (246, 0,    "PLOT",      TWO_NUMBERS),
    (248, 0,    "SAVE",      Statement(&[Textual, Part::Unchecked])),
    (249, 0,    "RAND",      MAYBE_NUMBER),
    (252, 0,    "UNPLOT",    TWO_NUMBERS),
    (253, 0,    "CLEAR",     NOTHING),

    (0,   0x0C, "DELETE",    Statement(&[Part::LineRange])),
    (0,   0x7B, "ON ERR",    Statement(&[Part::Handler])),
    (0,   0x7D, "SOUND",     Statement(&[Part::Registers])),
    (0,   0x7F, "RESET",     Statement(&[Optional, Part::Stream])),
    (0,   0xCE, "DEF FN",    Statement(&[Part::Definition])),
    (0,   0xCF, "CAT",       DEVICE),
    (0,   0xD0, "FORMAT",    DEVICE),
    (0,   0xD1, "MOVE",      DEVICE),
    (0,   0xD2, "ERASE",     DEVICE),
    (0,   0xD3, "OPEN #",    Statement(&[Numeric, Comma, Textual, Optional, Comma, Part::Unchecked])),
    (0,   0xD4, "CLOSE #",   ONE_NUMBER),
    (0,   0xD5, "MERGE",     TAPE),
    (0,   0xD6, "VERIFY",    TAPE),
    (0,   0xD7, "BEEP",      TWO_NUMBERS),
    (0,   0xD8, "CIRCLE",    Statement(&[Colours, Numeric, Comma, Numeric, Comma, Numeric])),
    (0,   0xD9, "INK",       ONE_NUMBER),
    (0,   0xDA, "PAPER",     ONE_NUMBER),
    (0,   0xDB, "FLASH",     ONE_NUMBER),
    (0,   0xDC, "BRIGHT",    ONE_NUMBER),
    (0,   0xDD, "INVERSE",   ONE_NUMBER),
    (0,   0xDE, "OVER",      ONE_NUMBER),
    (0,   0xDF, "OUT",       TWO_NUMBERS),
    (0,   0xE1, "LLIST",     Statement(&[Part::Listing])),
    (0,   0xE3, "READ",      Statement(&[Part::Variables])),
    (0,   0xE4, "DATA",      Statement(&[Part::Values])),
    (0,   0xE5, "RESTORE",   MAYBE_NUMBER),
    (0,   0xE7, "BORDER",    ONE_NUMBER),
    (0,   0xE8, "CONTINUE",  NOTHING),
    (0,   0xEC, "GO TO",     JUMP),
    (0,   0xED, "GO SUB",    JUMP),
    (0,   0xEE, "INPUT",     Statement(&[Part::InputItems])),
    (0,   0xEF, "LOAD",      TAPE),
    (0,   0xF0, "LIST",      Statement(&[Part::Listing])),
    (0,   0xF6, "PLOT",      Statement(&[Colours, Numeric, Comma, Numeric])),
    (0,   0xF8, "SAVE",      TAPE),
    (0,   0xF9, "RANDOMIZE", MAYBE_NUMBER),
    (0,   0xFC, "DRAW",      Statement(&[Colours, Numeric, Comma, Numeric, Optional, Comma, Numeric])),
    (0,   0xFD, "CLEAR",     MAYBE_NUMBER),
];

/// The statements that also serve as items of PRINT and PLOT, in the order of their control codes.
pub const COLOURS: [&str; 6] = ["INK", "PAPER", "FLASH", "BRIGHT", "INVERSE", "OVER"];

/// One BASIC's keywords.
pub struct Keywords {
    by_code: [Option<Keyword>; 256],
    /// Names and aliases, by first character and then the longest first.
    spellings: Vec<(&'static str, Keyword)>,
    /// The part of `spellings` for the low byte of each first character.
    by_first: [Range<usize>; 256],
}

impl Keywords {
    pub fn of(family: Family) -> &'static Self {
        static BOTH: LazyLock<[Keywords; 2]> =
            LazyLock::new(|| [Keywords::new(Family::Zx81), Keywords::new(Family::Ts2068)]);
        &BOTH[usize::from(family == Family::Ts2068)]
    }

    fn new(family: Family) -> Self {
        let keyword = |&(zx81, ts2068, name, role)| {
            let code = if family == Family::Zx81 { zx81 } else { ts2068 };
            (code != 0).then_some(Keyword { code, name, role })
        };
        let all: Vec<_> = TABLE.iter().filter_map(keyword).collect();
        let named = |name| all.iter().find(|keyword| keyword.name == name).copied();
        let mut spellings: Vec<_> = all.iter().map(|&keyword| (keyword.name, keyword)).collect();
        spellings.extend(
            ALIASES
                .iter()
                .filter_map(|&(alias, name)| Some((alias, named(name)?))),
        );
        let first = |spelling: &str| {
            spelling
                .chars()
                .next()
                .map_or(0, |first| usize::from(first as u8))
        };
        spellings.sort_by_key(|(spelling, _)| (first(spelling), Reverse(spelling.len())));
        let start = |byte| spellings.partition_point(|(spelling, _)| first(spelling) < byte);
        Self {
            by_code: array::from_fn(|code| {
                all.iter()
                    .find(|keyword| usize::from(keyword.code) == code)
                    .copied()
            }),
            by_first: array::from_fn(|byte| start(byte)..start(byte + 1)),
            spellings,
        }
    }

    /// Every way to write a keyword. A space in one may be left out.
    pub fn spellings(&self) -> &[(&'static str, Keyword)] {
        &self.spellings
    }

    /// The spellings that could start with `first`, the longest first.
    pub fn starting_with(&self, first: char) -> &[(&'static str, Keyword)] {
        &self.spellings[self.by_first[usize::from(first.to_ascii_uppercase() as u8)].clone()]
    }

    pub fn with_code(&self, code: u8) -> Option<&Keyword> {
        self.by_code[usize::from(code)].as_ref()
    }

    /// The keyword spelled `word`, whatever its case and spaces.
    pub fn spelled(&self, word: &str) -> Option<&Keyword> {
        fn letters(text: &str) -> impl Iterator<Item = char> {
            text.chars()
                .filter(|&character| character != ' ')
                .map(|character| character.to_ascii_uppercase())
        }
        let mut candidates = self.starting_with(letters(word).next()?).iter();
        candidates
            .find(|(spelling, _)| letters(spelling).eq(letters(word)))
            .map(|(_, keyword)| keyword)
    }
}
