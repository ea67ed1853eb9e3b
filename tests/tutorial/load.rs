use std::error::Error;
use std::path::Path;

use cardc_pack::Pack;

pub fn effects(file: &Path, card: &str) -> Result<Vec<String>, Box<dyn Error>> {
    let pack = Pack::from_bytes(&std::fs::read(file)?)?;
    let card = pack.entry("card", card).ok_or("no such card")?;
    let ops = card.rules().into_iter().flat_map(|rules| rules.ops());
    Ok(ops.map(|op| op.name.clone()).collect())
}
