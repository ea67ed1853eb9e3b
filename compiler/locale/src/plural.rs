//! A language's plural forms, by CLDR's rules for whole numbers.

use icu_locale_core::Locale;
use icu_plurals::PluralRules;

/// CLDR's rules repeat every hundred from here on, but for whole millions.
const TABLED: usize = 200;

#[derive(Debug, Clone)]
pub struct Plurals {
    pub count: usize,
    /// The form for each number.
    forms: Vec<usize>,
}

impl Plurals {
    /// `None` if it is no language's tag.
    pub fn of(tag: &str) -> Option<Self> {
        let locale = Locale::try_from_str(&tag.replace('_', "-"))
            .ok()
            .filter(|it| !it.id.language.is_unknown())?;
        let rules = PluralRules::try_new_cardinal(locale.into()).ok()?;
        let of_numbers: Vec<_> = (0..TABLED).map(|n| rules.category_for(n)).collect();
        let used: Vec<_> = rules.categories().filter(|it| of_numbers.contains(it)).collect();
        let forms =
            of_numbers.iter().filter_map(|category| used.iter().position(|it| it == category));
        Some(Self { count: used.len(), forms: forms.collect() })
    }

    /// A fraction takes the last form.
    pub fn form(&self, number: &str) -> usize {
        let whole = number.replace(',', "").parse::<usize>().ok();
        whole.map_or(self.count - 1, |n| self.forms[if n < TABLED { n } else { 100 + n % 100 }])
    }

    pub fn numbers(&self, form: usize) -> impl Iterator<Item = usize> {
        (0..TABLED).filter(move |n| self.forms[*n] == form)
    }

    /// The value of a PO file's `Plural-Forms`.
    pub fn header(&self) -> String {
        let periodic = &self.forms[100..];
        let mut tests = Vec::new();
        for form in 0..self.count {
            let exceptions = |n: usize| self.forms[n] == form && periodic[n] != form;
            tests.extend(ranges("n", 100, exceptions).map(|test| (test, form)));
        }
        for form in 0..self.count - 1 {
            let is_digit = |digit: usize| (2..10).all(|tens| periodic[10 * tens + digit] == form);
            let by_digit = ranges("n%10", 10, is_digit).map(|test| {
                match ranges("n%100", 100, |n| is_digit(n % 10) && periodic[n] != form) {
                    Some(but) => format!("({test}) && !({but})"),
                    None => test,
                }
            });
            let others = ranges("n%100", 100, |n| !is_digit(n % 10) && periodic[n] == form);
            tests.extend(by_digit.into_iter().chain(others).map(|test| (test, form)));
        }
        let tests: String =
            tests.iter().map(|(test, form)| format!("{test} ? {form} : ")).collect();
        format!("nplurals={}; plural=({tests}{});", self.count, self.count - 1)
    }
}

/// The C for whether `value` is one of the numbers below `end` that are `wanted`, if any is.
fn ranges(value: &str, end: usize, wanted: impl Fn(usize) -> bool) -> Option<String> {
    let numbers: Vec<_> = (0..end).filter(|n| wanted(*n)).collect();
    let test = |run: &[usize]| match run {
        [first, .., last] => format!("{value}>={first} && {value}<={last}"),
        _ => format!("{value}=={}", run[0]),
    };
    Some(numbers.chunk_by(|a, b| a + 1 == *b).map(test).collect::<Vec<_>>().join(" || "))
        .filter(|it| !it.is_empty())
}
