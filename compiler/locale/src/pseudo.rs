//! A language that needs no translator: the source, accented, and as long as German or Polish.

pub const PSEUDO: &str = "pseudo";

/// In percent.
const LONGER_BY: usize = 35;

/// Placeholders, icons and marks stay as they are.
pub fn of(source: &str) -> String {
    let (mut out, mut is_placeholder, mut owed) = (String::new(), false, 0);
    for letter in source.chars() {
        is_placeholder = letter == '{' || (is_placeholder && letter != '}');
        let accented = "aeiouyAEIOUY"
            .chars()
            .zip("äéîõüýÄÉÎÕÜÝ".chars())
            .find(|it| it.0 == letter && !is_placeholder);
        owed += if is_placeholder { 0 } else { LONGER_BY };
        out.push(accented.map_or(letter, |it| it.1));
        while let Some((_, vowel)) = accented.filter(|_| owed >= 100) {
            out.extend(vowel.to_lowercase());
            owed -= 100;
        }
    }
    out
}
