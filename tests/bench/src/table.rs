//! Prints the results as a Markdown table, a line as soon as it is known.
#![expect(clippy::print_stdout, reason = "the table is what this program is for")]

pub fn head() {
    println!("| Work | cardc | Against | Ratio |\n|---|--:|--:|--:|");
}

pub fn seconds(seconds: f64) -> String {
    format!("{seconds:.*} s", if seconds < 1.0 { 3 } else { 2 })
}

pub fn megabytes(bytes: f64) -> String {
    format!("{:.*} MB", if bytes < 1e7 { 2 } else { 0 }, bytes / 1e6)
}

/// Two figures, and the first over the second.
pub fn line(work: &str, [ours, theirs]: [f64; 2], unit: fn(f64) -> String, against: &str) {
    let ratio = ours / theirs;
    let digits = if ratio < 0.1 { 3 } else { 2 };
    println!("| {work} | {} | {against}: {} | {ratio:.digits$} |", unit(ours), unit(theirs));
}

/// Two times, and how many times as fast the first is.
pub fn speedup(work: &str, [ours, theirs]: [f64; 2], against: &str) {
    let ratio = theirs / ours;
    let (ours, theirs) = (seconds(ours), seconds(theirs));
    println!("| {work} | {ours} | {against}: {theirs} | {ratio:.1} x as fast |");
}

/// A figure that is compared with nothing.
pub fn figure(work: &str, figure: &str) {
    println!("| {work} | {figure} | | |");
}
