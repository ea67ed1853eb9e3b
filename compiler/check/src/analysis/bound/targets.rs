//! Which stand-in units a target can hit.

use std::collections::BTreeSet;

use cardc_language::{Op, Primitive, Term};

use super::{Cell, Gauge, Unit};

/// The cells that an op's `status` and `target` name, each with its status.
pub fn cells(op: &Op, is_delegated: bool) -> Vec<(Cell, &str)> {
    let units = units(op.param("target"), Unit::Owner, is_delegated);
    let statuses = op.param("status").into_iter().flat_map(Term::ids);
    statuses
        .flat_map(|status| {
            units.iter().map(move |unit| ((unit.clone(), Gauge::Status(status.to_owned())), status))
        })
        .collect()
}

/// Every stand-in that a target may hit. `is_delegated` says that an ally acts in the owner's place.
pub fn units(target: Option<&Term>, default: Unit, is_delegated: bool) -> BTreeSet<Unit> {
    let of_target = |target: &Term| match target.op().and_then(Op::means) {
        Some(Primitive::Owner) => vec![Unit::Owner],
        Some(Primitive::Ally) => vec![Unit::Ally],
        Some(Primitive::AllAllies) => vec![Unit::Owner, Unit::Ally],
        Some(Primitive::Foe) => vec![Unit::Foe],
        Some(Primitive::OtherFoes) => vec![Unit::OtherFoe],
        Some(
            Primitive::AllFoes | Primitive::RandomFoe | Primitive::WeakestFoe | Primitive::Attacker,
        ) => vec![Unit::Foe, Unit::OtherFoe],
        Some(Primitive::Everyone) => vec![Unit::Owner, Unit::Ally, Unit::Foe, Unit::OtherFoe],
        _ => vec![Unit::Unknown(target.to_string())],
    };
    let units = target.map_or_else(
        || vec![default],
        |target| target.items().iter().flat_map(of_target).collect(),
    );
    let is_alone = units.len() == 1;
    units
        .into_iter()
        .map(|unit| if unit == Unit::Owner && is_delegated && is_alone { Unit::Ally } else { unit })
        .collect()
}
