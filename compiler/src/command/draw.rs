//! What the commands that draw share: some errors, such as damaged art, show only in drawing.

use cardc_syntax::diagnostic::Diagnostic;

use super::Failure;
use super::compile::{Built, Run, Target};
use super::output::Output;
use super::verdict::Finding;

impl Run {
    /// Prints the findings and, if none is an error, writes what `stage` puts. What `stage`
    /// finds is printed as any other error is, and then nothing is written.
    pub fn draw(
        mut self,
        target: &Target,
        stage: impl FnOnce(&Built, &Output) -> Result<Vec<String>, Failure>,
    ) -> Result<(), Failure> {
        if !self.verdict.findings.is_empty() {
            self.print()?;
        }
        let built = self.built.as_ref().filter(|_| self.verdict.errors() == 0);
        let built = built.ok_or(Failure::Reported)?;
        let written = target.write(built, |output| {
            built.faces.keys().inspect(|keys| output.remember(&keys.memo));
            stage(built, output)
        });
        let mut found = match written {
            Err(Failure::Undrawn(found)) => found,
            outcome => {
                // Freeing the game need not hold up the exit.
                rayon::spawn(move || drop(self));
                return outcome;
            }
        };
        // A card that is in several decks fails in each.
        found.sort_by(|a, b| (a.at.span, &a.message).cmp(&(b.at.span, &b.message)));
        found.dedup();
        let error = |diagnostic| Finding { is_error: true, diagnostic };
        self.verdict.findings = found.into_iter().map(error).collect();
        self.print().and(Err(Failure::Reported))
    }
}

impl From<Vec<Diagnostic>> for Failure {
    fn from(found: Vec<Diagnostic>) -> Self {
        Self::Undrawn(found)
    }
}

impl Failure {
    /// Every result, or else all that could not be drawn, so that one run shows every fault.
    pub fn gather<T>(results: Vec<Result<T, Self>>) -> Result<Vec<T>, Self> {
        let (mut done, mut undrawn) = (Vec::new(), Vec::new());
        for result in results {
            match result {
                Ok(value) => done.push(value),
                Err(Self::Undrawn(found)) => undrawn.extend(found),
                Err(other) => return Err(other),
            }
        }
        if undrawn.is_empty() { Ok(done) } else { Err(Self::Undrawn(undrawn)) }
    }
}
