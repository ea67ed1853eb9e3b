//! Columns of figures, for a terminal.

use unicode_width::UnicodeWidthStr;

pub struct Table {
    rows: Vec<Vec<String>>,
    /// For each column, `<` to align it left or `>` to align it right.
    alignment: &'static str,
}

impl Table {
    pub fn new(alignment: &'static str, headings: &[&str]) -> Self {
        Self { rows: vec![headings.iter().map(|&heading| heading.to_owned()).collect()], alignment }
    }

    pub fn row(&mut self, cells: impl IntoIterator<Item = String>) {
        self.rows.push(cells.into_iter().collect());
    }

    /// Its lines, indented, and a blank one. Nothing if it has only headings.
    pub fn lines(&self) -> Vec<String> {
        if self.rows.len() == 1 {
            return Vec::new();
        }
        let widest = |column| {
            self.rows.iter().filter_map(|row| row.get(column)).map(|it: &String| it.width()).max()
        };
        let widths: Vec<usize> =
            (0..self.alignment.len()).map(|column| widest(column).unwrap_or(0)).collect();
        let line = |row: &Vec<String>| {
            let cells =
                row.iter().zip(&widths).zip(self.alignment.chars()).map(|((cell, width), side)| {
                    let gap = " ".repeat(width - cell.width());
                    if side == '<' { format!("  {cell}{gap}") } else { format!("  {gap}{cell}") }
                });
            cells.collect::<String>().trim_end().to_owned()
        };
        self.rows.iter().map(line).chain([String::new()]).collect()
    }
}
