//! Makes lines of BASIC from a grammar, and then damages some of them.

/// Each rule lists its choices between bars. A word that starts with `_` is another rule. The first
/// choice must lead to an end. `~` is the space inside a keyword.
type Grammar = [(&'static str, &'static str)];

const SHARED: &Grammar = &[
    (
        "_n",
        "_literal | A | SCORE | B2 | A ( _n ) | A ( _n , _n ) | ( _n ) | - _n | NOT _n \
        | _n _operator _n | _n _operator _n | _s _comparison _s | _maths _n | CODE _s \
        | LEN _s | VAL _s | RND | PI | _own_n",
    ),
    (
        "_s",
        "\"AB\" | \"\" | \"A\"\"B\" | A$ | A$ ( _slice ) | A$ ( _n , _slice ) | _s ( _slice ) \
        | ( _s ) | _s + _s | _s AND _n | CHR$ _n | STR$ _n | INKEY$ | _own_s",
    ),
    ("_any", "_n | _s"),
    ("_slice", "_n | _n TO _n | TO _n | _n TO | TO |"),
    (
        "_operator",
        "+ | - | * | / | _power | AND | OR | _comparison",
    ),
    ("_comparison", "= | < | > | <= | >= | <>"),
    (
        "_maths",
        "SIN | COS | TAN | ASN | ACS | ATN | LN | EXP | INT | SQR | SGN | ABS | PEEK | USR",
    ),
    ("_variable", "A | SCORE | A ( _n ) | A$ | A$ ( _slice )"),
    (
        "_items",
        "_item | _item _separator _items | _separator _items |",
    ),
    ("_item", "_any | AT _n , _n | TAB _n | _own_item"),
    (
        "_statement",
        "CLS | STOP | NEW | RETURN | COPY | CLEAR | RUN | RUN _n | LIST | LIST _n | LLIST _n \
        | PAUSE _n | POKE _n , _n | LET A = _n | LET SCORE = _n | LET A ( _n ) = _n \
        | LET A$ = _s | LET A$ ( _slice ) = _s | PRINT _items | PRINT _items | LPRINT _items \
        | IF _n THEN _statement | FOR I = _n TO _n | FOR I = _n TO _n STEP _n | NEXT I \
        | DIM A ( _n ) | DIM A$ ( _n , _n ) | GOTO _n | GOSUB _n | INPUT _variable | LOAD _s \
        | SAVE _s | PLOT _n , _n | RAND | RAND _n | CONT | _own | _own | _own | _own | _own \
        | _own",
    ),
];

const ZX81: &Grammar = &[
    ("_line", "_statement"),
    ("_power", "**"),
    ("_separator", "; | ,"),
    ("_own_n", "_literal"),
    ("_own_s", "B$"),
    ("_own_item", "_n"),
    (
        "_own",
        "SLOW | FAST | SCROLL | UNPLOT _n , _n | LET A = _n | PRINT _any",
    ),
];

const TS2068: &Grammar = &[
    ("_line", "_statement | _timex | _timex | _statement : _line"),
    ("_power", "^"),
    ("_separator", "; | , | '"),
    (
        "_own_n",
        "FREE | BIN 1011 | IN _n | USR _s | POINT ( _n , _n ) | ATTR ( _n , _n ) \
        | STICK ( _n , _n ) | FN f ( ) | FN f ( _any , _any ) | + _n",
    ),
    (
        "_own_s",
        "b$ | VAL$ _s | SCREEN$ ( _n , _n ) | FN f$ ( _any ) | INKEY$ # _n",
    ),
    ("_own_item", "_colour _n | # _n"),
    ("_colour", "INK | PAPER | FLASH | BRIGHT | INVERSE | OVER"),
    (
        "_colours",
        " | _colour _n ; _colours | _colour _n , _colours",
    ),
    (
        "_inputs",
        "_variable | LINE a$ | \"A\" _separator _inputs | ( _items ) _separator _inputs \
        | AT _n , _n ; _inputs | _own_item ; _inputs | _variable _separator _inputs",
    ),
    (
        "_kind",
        " | CODE | CODE _n | CODE _n , _n | SCREEN$ | DATA a ( ) | DATA a$ ( ) | LINE _n",
    ),
    ("_own", "_timex"),
    (
        "_timex",
        "RESTORE | RESTORE _n | CLEAR _n | BORDER _n | _colour _n | BEEP _n , _n | OUT _n , _n \
        | PLOT _colours _n , _n | DRAW _colours _n , _n | DRAW _n , _n , _n \
        | CIRCLE _colours _n , _n , _n | READ _variable | READ _variable , _variable \
        | DATA _any | DATA _any , _any | DEF~FN f ( ) = _n | DEF~FN f ( x , y$ ) = _n \
        | DEF~FN f$ ( x ) = _s | INPUT _inputs | INPUT _inputs | LOAD _s _kind \
        | SAVE _s _kind | VERIFY _s _kind | MERGE _s _kind | ON~ERR GOTO _n | ON~ERR CONT \
        | ON~ERR RESET | SOUND _n , _n | SOUND _n , _n ; _n , _n | DELETE _n , _n \
        | DELETE _n , | DELETE , _n | LIST # _n | LIST # _n , _n | OPEN~# _n , _s \
        | CLOSE~# _n | RESET | RESET # _n | RESET * | CAT _s , | FORMAT _s , _any \
        | MOVE _s , _s | ERASE _s , _any",
    ),
];

const LOOSE_WORDS: [&str; 20] = [
    "(", ")", ",", ";", ":", "=", "+", "-", "*", ".", "TO", "THEN", "STEP", "AND", "AT", "1", "A",
    "A$", "\"X\"", "PRINT",
];

/// Xorshift, so that every run makes the same lines.
pub struct Generator {
    state: u64,
    grammar: &'static Grammar,
}

impl Generator {
    pub fn new(machine: &str) -> Self {
        Self {
            state: 0x5EED_1981_2068,
            grammar: if machine == "zx81" { ZX81 } else { TS2068 },
        }
    }

    fn below(&mut self, limit: usize) -> usize {
        self.state ^= self.state << 13;
        self.state ^= self.state >> 7;
        self.state ^= self.state << 17;
        (self.state >> 16) as usize % limit
    }

    fn digits(&mut self, fewest: usize, most: usize) -> String {
        (0..fewest + self.below(most - fewest + 1))
            .map(|_| self.below(10).to_string())
            .collect()
    }

    /// A number in any of its forms.
    pub fn literal(&mut self) -> String {
        let mantissa = match self.below(4) {
            0 => self.digits(1, 12),
            1 => self.digits(1, 3),
            _ => format!("{}.{}", self.digits(0, 5), self.digits(1, 10)),
        };
        match self.below(4) {
            0 => format!(
                "{mantissa}E{}{}",
                ["", "+", "-"][self.below(3)],
                self.below(42)
            ),
            _ => mantissa,
        }
    }

    fn expand(&mut self, rule: &str, depth: usize, words: &mut Vec<String>) {
        let Some((_, choices)) = SHARED
            .iter()
            .chain(self.grammar)
            .find(|(name, _)| *name == rule)
        else {
            let word = if rule == "_literal" {
                self.literal()
            } else {
                rule.replace('~', " ")
            };
            words.push(word);
            return;
        };
        let choices: Vec<_> = choices.split('|').collect();
        let is_deep = depth > 2 + self.below(4)
            && matches!(
                rule,
                "_n" | "_s" | "_items" | "_line" | "_colours" | "_inputs"
            );
        let choice = choices[if is_deep {
            0
        } else {
            self.below(choices.len())
        }];
        for word in choice.split_whitespace() {
            self.expand(word, depth + 1, words);
        }
    }

    /// A line without its number. About half have a word added, dropped or changed.
    pub fn line(&mut self) -> String {
        loop {
            let mut words = Vec::new();
            self.expand("_line", 0, &mut words);
            let place = self.below(words.len());
            let other = LOOSE_WORDS[self.below(LOOSE_WORDS.len())].to_owned();
            let other_is_keyword = other.len() > 1 && other.chars().all(char::is_alphabetic);
            match self.below(6) {
                0 => words.insert(place + 1, other),
                1 if place > 0 => drop(words.remove(place)),
                2 if place > 0 => words[place] = other,
                _ => {}
            }
            // Text cannot show that two numbers are apart, or that one before a keyword is no line number.
            let is_number =
                |word: &str| word.ends_with(|last: char| last.is_ascii_digit() || last == '.');
            let may_follow_number = |word: &str| {
                !word.starts_with(|first: char| first.is_ascii_alphanumeric() || first == '.')
                    || word.len() == 1 && !is_number(word)
                    || ["AND", "OR", "TO", "THEN", "STEP"].contains(&word)
            };
            let is_ambiguous = words
                .windows(2)
                .any(|pair| is_number(&pair[0]) && !may_follow_number(&pair[1]));
            // Nor that a keyword is not a variable's name, where the line could be setting one.
            let sets_keyword = words
                .iter()
                .any(|word| ["LET", "READ", "INPUT"].contains(&word.as_str()))
                && other_is_keyword;
            if !is_ambiguous && !sets_keyword && words.len() < 40 {
                return words.join(" ");
            }
        }
    }
}
