//! Prints the results as a Markdown table, a line as soon as it is known.
#![expect(clippy::print_stdout, reason = "the table is what this program is for")]

#[derive(Debug, Clone, Copy)]
pub enum Target {
    AtLeast(f64),
    AtMost(f64),
}

pub fn head() {
    println!("| Work | cardc | Against | Ratio | Target | |\n|---|--:|--:|--:|---|---|");
}

pub fn seconds(seconds: f64) -> String {
    format!("{seconds:.*} s", if seconds < 1.0 { 3 } else { 2 })
}

pub fn megabytes(bytes: f64) -> String {
    format!("{:.*} MB", if bytes < 1e7 { 2 } else { 0 }, bytes / 1e6)
}

/// A ratio that has to be large says how many times as fast cardc is. Any other is `ours / theirs`.
pub fn line(
    work: &str,
    [ours, theirs]: [f64; 2],
    unit: fn(f64) -> String,
    against: &str,
    target: Target,
) {
    let (ratio, wanted, is_met) = match target {
        Target::AtLeast(least) => {
            let ratio = theirs / ours;
            (format!("{ratio:.1} x as fast"), format!("at least {least}"), ratio >= least)
        }
        Target::AtMost(most) => {
            let ratio = ours / theirs;
            let digits = if ratio < 0.1 { 3 } else { 2 };
            (format!("{ratio:.digits$}"), format!("at most {most}"), ratio <= most)
        }
    };
    let (ours, theirs, verdict) = (unit(ours), unit(theirs), if is_met { "met" } else { "missed" });
    println!("| {work} | {ours} | {against}: {theirs} | {ratio} | {wanted} | {verdict} |");
}
