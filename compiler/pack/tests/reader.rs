//! The reader against bytes that cardc did not write. Every run tries the same cases; for a longer
//! one, set `PROPTEST_CASES`.
#![expect(clippy::unwrap_used, reason = "a test fails by panicking")]

use cardc_pack::{Error, Pack, Value, decode, encode, verify};
use proptest::prelude::*;
use proptest::sample::{Index, select};
use proptest::test_runner::RngSeed;
use serde_json::{Value as Json, json};
use sha2::{Digest, Sha256};

const DUEL: &[u8] = include_bytes!("../examples/duel.cpak");

/// The most that opening a pack may hold in memory, for each byte of the file.
const BYTES_PER_BYTE: u64 = 300;

/// The words that the reader acts on.
const WORDS: &str = "type list map record rules int choice ref phrase item fields parts class slots \
    op text runs effects keyword amount id name formerly _meta card jab move damage";

/// A right header around any bytes.
fn sealed(payload: &[u8]) -> Vec<u8> {
    let length = (payload.len() as u32).to_le_bytes();
    [&DUEL[..8], &length, &Sha256::digest(payload)[..], payload].concat()
}

fn edited(edit: impl FnOnce(&mut Json)) -> Vec<u8> {
    let mut payload = decode(DUEL).unwrap();
    edit(&mut payload);
    encode(&payload).unwrap()
}

/// Opens a pack within the bound on memory. One that opens must be usable, and survive rewriting.
fn open(bytes: &[u8]) -> Result<Pack, Error> {
    let mut opened = Err(Error::Foreign);
    let peak = allocation_counter::measure(|| opened = Pack::from_bytes(bytes)).bytes_max;
    assert!(peak <= BYTES_PER_BYTE * bytes.len() as u64, "{peak} bytes for {}", bytes.len());
    let pack = opened?;
    for entry in pack.entries() {
        assert!(std::ptr::eq(pack.entry(entry.kind(), &entry.id).unwrap(), entry));
        entry.deserialize::<Value>().unwrap();
        for op in entry.rules().into_iter().flat_map(|rules| rules.walk()) {
            assert!(op.slots.keys().all(|slot| op.slot(slot).is_some()));
        }
    }
    let rewritten = encode(&pack).unwrap();
    assert!(encode(&Pack::from_bytes(&rewritten).unwrap()).unwrap() == rewritten);
    Ok(pack)
}

fn word() -> impl Strategy<Value = String> {
    let known = select(WORDS.split(' ').map(String::from).collect::<Vec<_>>());
    prop_oneof![3 => known, 1 => ".{0,40}"]
}

fn any_json() -> impl Strategy<Value = Json> {
    let leaf = prop_oneof![
        any::<Option<bool>>().prop_map(|yes| json!(yes)),
        (any::<i64>(), 0..64).prop_map(|(n, shift)| json!(n >> shift)),
        any::<f64>().prop_map(|n| json!(n)),
        word().prop_map(Json::from),
    ];
    leaf.prop_recursive(3, 24, 4, |inner| {
        prop_oneof![
            prop::collection::vec(inner.clone(), 0..4).prop_map(Json::from),
            prop::collection::btree_map(word(), inner, 0..4).prop_map(Json::from_iter),
        ]
    })
}

/// The JSON pointer of each value inside `value`.
fn places(value: &Json, at: &str) -> Vec<String> {
    let inner: Vec<(String, &Json)> = match value {
        Json::Array(items) => (0..).map(|at: u32| at.to_string()).zip(items).collect(),
        Json::Object(pairs) => {
            pairs.iter().map(|(key, v)| (key.replace('~', "~0").replace('/', "~1"), v)).collect()
        }
        _ => Vec::new(),
    };
    let below = inner.into_iter().flat_map(|(key, value)| places(value, &format!("{at}/{key}")));
    below.chain([at.to_owned()]).collect()
}

/// A value made up, or copied from elsewhere in the payload, and the key to add it under, if any.
type Graft = (Index, Result<Json, Index>, Option<String>);

fn graft(payload: &mut Json, (at, source, key): Graft) {
    let places = places(payload, "");
    let value =
        source.unwrap_or_else(|from| payload.pointer(from.get::<String>(&places)).unwrap().clone());
    match (payload.pointer_mut(at.get::<String>(&places)).unwrap(), key) {
        (Json::Object(pairs), Some(key)) => drop(pairs.insert(key, value)),
        (place, _) => *place = value,
    }
}

proptest! {
    #![proptest_config(ProptestConfig {
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn any_value_round_trips(value in any_json()) {
        let bytes = encode(&value).unwrap();
        prop_assert_eq!(&decode::<Json>(&bytes).unwrap(), &value);
        prop_assert_eq!(encode(&decode::<Value>(&bytes).unwrap()).unwrap(), bytes);
    }

    #[test]
    fn spliced_bytes_are_read_or_refused(
        splices in prop::collection::vec(any::<(Index, [u8; 4], u8)>(), 1..4),
    ) {
        let mut payload = verify(DUEL).unwrap().to_vec();
        for (at, bytes, sizes) in splices {
            let at = at.index(payload.len() - 4);
            let (cut, put) = (usize::from(sizes & 3), usize::from(sizes >> 2 & 3));
            // Half of the splices keep the length, so that more of them get past the first check.
            let put = if sizes < 128 { cut } else { put };
            payload.splice(at..at + cut, bytes[..put].iter().copied());
        }
        let opened = open(&sealed(&payload));
        prop_assert!(matches!(opened, Ok(_) | Err(Error::Malformed(_) | Error::Mismatch(_))));
    }

    #[test]
    fn grafted_values_are_read_or_refused(
        grafts in prop::collection::vec(
            (any::<Index>(), prop::result::maybe_ok(any_json(), any::<Index>()), prop::option::of(word())),
            1..4,
        ),
    ) {
        let bytes = edited(|payload| grafts.into_iter().for_each(|one| graft(payload, one)));
        prop_assert!(matches!(open(&bytes), Ok(_) | Err(Error::Mismatch(_))));
    }
}

#[test]
fn a_claimed_length_reserves_nothing() {
    for marker in [0xc6, 0xc9, 0xdb, 0xdd, 0xdf] {
        let opened = open(&sealed(&[marker, 0xff, 0xff, 0xff, 0xff, 0xa0].repeat(50)));
        assert!(matches!(opened, Err(Error::Malformed(_))), "{marker:x}");
    }
}

#[test]
fn a_long_name_is_not_copied_for_each_use() {
    let long = "a".repeat(100_000);
    let ids: Vec<_> = (0..2_000).map(|n| n.to_string()).collect();
    let entry = |id: &String| json!({ "id": id, "name": "" });
    open(&edited(|payload| {
        let mut parted = entry(&long);
        parted[&long] = ids.iter().map(entry).collect();
        parted["formerly"] = json!(ids);
        payload["types"]["kinds"][&long] =
            json!({ "fields": {}, "parts": { &long: { "fields": {} } } });
        payload["entries"][&long] = ids.iter().map(|id| (id, entry(id))).collect();
        payload["entries"][&long][&long] = parted;
    }))
    .unwrap();
}

#[test]
fn a_deep_declaration_is_not_copied_for_each_level() {
    let innermost = json!({ "type": "choice", "choices": vec![""; 20_000] });
    let field = (0..100).fold(innermost, |item, _| json!({ "type": "list", "item": item }));
    open(&edited(|payload| payload["types"]["kinds"]["card"]["fields"]["deep"] = field)).unwrap();
}

#[test]
fn the_smallest_values_stay_within_the_bound() {
    for small in [json!(0), json!([]), json!({}), json!({ "": {} }), json!([[[[{}]]]])] {
        let many = json!(vec![small; 5_000]);
        open(&edited(|payload| payload["entries"]["card"]["jab"]["many"] = many)).unwrap();
    }
}

#[test]
fn an_entry_under_another_id_is_refused() {
    let opened = open(&edited(|payload| payload["entries"]["card"]["jab"]["id"] = json!("hook")));
    assert!(matches!(opened, Err(Error::Mismatch(why)) if why.starts_with("card.jab")));
}
