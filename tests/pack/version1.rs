//! A game and its pack as format 1 first had them. Neither is ever written again: engines and saves
//! rely on what these tests hold to.

use std::fs;

use cardc_pack::{Pack, Shape};
use serde_json::{Value as Json, json};

use crate::packed_games::succeed;
use crate::project::{Project, repository};

const GAME: &str = "tests/fixtures/version1/game";
const PACK: &str = "tests/fixtures/version1/keep.cpak";

fn bytes() -> Vec<u8> {
    fs::read(repository(PACK)).unwrap()
}

/// Today's value may have more keys than it had. A face, and so its stamp, may change.
#[track_caller]
fn assert_kept(then: &Json, today: &Json, place: &str) {
    match (then, today) {
        (Json::Object(then), Json::Object(_)) => {
            for (key, value) in then.iter().filter(|(key, _)| *key != "stamp") {
                assert_kept(value, &today[key], &format!("{place}.{key}"));
            }
        }
        (Json::Array(then), Json::Array(today)) if then.len() == today.len() => {
            then.iter().zip(today).for_each(|(then, today)| assert_kept(then, today, place));
        }
        _ => assert_eq!(today, then, "at {place}"),
    }
}

#[test]
fn the_pack_still_opens() {
    let pack = Pack::from_bytes(&bytes()).unwrap();
    assert_eq!((pack.game().id.as_str(), pack.game().version.as_str()), ("keep", "1.0.0"));

    let strike = pack.find("card.hit").unwrap();
    assert_eq!((strike.id.as_str(), strike.get("cost").as_i64()), ("strike", Some(1)));
    assert_eq!(strike.meta.upgrade.as_deref(), Some("strike_plus"));
    assert_eq!(strike.meta.image.as_deref(), Some("images/print/card/strike.png"));
    let damage = strike.rules().unwrap().ops().next().unwrap();
    assert_eq!((damage.means(), json!(damage.param("amount"))), (Some("damage"), json!(6)));

    let torch = pack.find("card.torch").unwrap();
    assert_eq!(torch.get("cost").as_str(), Some("X"));
    let runs = &torch.rules().unwrap().runs;
    assert!(runs.iter().any(|run| run.status.as_deref() == Some("scorch")));

    let ogre = pack.find("enemy.ogre").unwrap();
    assert_eq!(ogre.get("hp").as_range().map(|hp| (hp.min, hp.max)), Some((30.0, 34.0)));
    let moves: Vec<_> = ogre.parts("move").iter().map(|part| &part.id).collect();
    assert_eq!(moves, ["smash", "roar"]);

    let fields = pack.types().kinds.values().flat_map(|kind| kind.fields.values());
    assert!(fields.map(|field| &field.shape).all(|shape| *shape != Shape::Unknown));
}

#[test]
fn the_pack_still_meets_the_schema() {
    let payload: Json = cardc_pack::decode(&bytes()).unwrap();
    super::schema().validate(&payload).unwrap();
}

#[test]
fn the_game_still_compiles_to_all_that_its_pack_holds() {
    let (project, then) = (Project::copy_of(GAME), cardc_pack::decode::<Json>(&bytes()).unwrap());
    let today = project.packed();
    for part in ["game", "entries"] {
        assert_kept(&then[part], &today[part], part);
    }
    succeed(project.command("diff --check").arg(repository(PACK)));
}
