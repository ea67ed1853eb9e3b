use serde_json::{Value as Json, json};

use super::{TableUpdate, update_tables};

fn card(text: &str) -> Json {
    toml::from_str::<Json>(text).unwrap_or_else(|error| panic!("{error}\n{text}"))["card"]["a"]
        .take()
}

/// The text after `card.a` has become `new`, which it is checked to say.
#[track_caller]
fn edited(text: &str, new: Json) -> String {
    let updates = [TableUpdate { name: "a", old: card(text), new: Some(new.clone()) }];
    let edited = update_tables(text, "card", &updates).unwrap();
    assert_eq!(card(&edited), new, "{edited}");
    edited
}

#[test]
fn a_key_without_comments_is_deleted() {
    let text = "[card.a]\nx = 1\ny = \"# no comment\"\n# About z.\nz = 3";
    assert_eq!(edited(text, json!({ "x": 1, "z": 3 })), "[card.a]\nx = 1\n# About z.\nz = 3");
}

#[test]
fn a_key_with_comments_is_commented_out() {
    let text = "[card.a]\n# Above.\nx = 1\ny = '''\ntwo\n''' # beside\nz = 3\nw = 4\n# Below.\n";
    let expected = "[card.a]\n# Above.\n# removed: x = 1\n# removed: y = '''\n# two\n# ''' # beside\n\
                    z = 3\n# removed: w = 4\n# Below.\n";
    assert_eq!(edited(text, json!({ "z": 3 })), expected);
}

#[test]
fn a_new_key_takes_no_comment_from_another() {
    let text = "[card.a]\nx = 1 # one\n# More on x.\n\n# About b.\n[card.b]\n";
    let expected = "[card.a]\nx = 1 # one\n# More on x.\n\ny = 2\n\n# About b.\n[card.b]\n";
    assert_eq!(edited(text, json!({ "x": 1, "y": 2 })), expected);
    let text = "[card.a]\nx = 1\n# About b.\n[card.b]\n";
    assert_eq!(edited(text, json!({ "x": 1, "y": 2 })), text.replace("1\n", "1\ny = 2\n"));
}

#[test]
fn items_take_their_comments_along() {
    let text = "[card.a]\nt = [ # all\n  # First.\n  \"p\",\n  \"q\", # second\n       # still\n  \
                \"r\", # third\n  \"s\"\n  # Last.\n] # end\n";
    let expected = "[card.a]\nt = [ # all\n  \"q\", # second\n       # still\n  \"n\",\n  # First.\n  \
                    \"p\"\n  # removed: \"r\" # third\n  # Last.\n] # end\n";
    assert_eq!(edited(text, json!({ "t": ["q", "n", "p"] })), expected);
}

#[test]
fn items_that_share_lines_are_given_their_own() {
    let text = "[card.a]\nt = [1, # one\n  2 # two\n  , 3]\n";
    let expected = "[card.a]\nt = [\n 3,\n 2, # two\n 1 # one\n]\n".replace("\n ", "\n  ");
    assert_eq!(edited(text, json!({ "t": [3, 2, 1] })), expected);
}

#[test]
fn a_value_of_another_type_keeps_the_comments_inside_the_old() {
    let text = "[card.a]\nt = [\n  1, # one\n] # all\n";
    let expected = "[card.a]\n# removed: t = [\n#   1, # one\n# ]\nt = 5 # all\n";
    assert_eq!(edited(text, json!({ "t": 5 })), expected);
}

#[test]
fn inline_tables_are_edited_key_by_key() {
    let text = "[card.a]\nu = {x=1, y = 'two', z = 3} # all\n";
    let expected = "[card.a]\nu = {x=5, y = 'two', w = 4} # all\n";
    assert_eq!(edited(text, json!({ "u": { "x": 5, "y": "two", "w": 4 } })), expected);

    let text = "[card.a]\nu = {\n  x = 1, # one\n  # Two.\n  y = 2,\n}\n";
    let expected = "[card.a]\nu = {\n  # removed: x = 1 # one\n  # Two.\n  y = 3,\n  z = 4,\n}\n";
    assert_eq!(edited(text, json!({ "u": { "y": 3, "z": 4 } })), expected);
}

#[test]
fn dotted_keys_stay_where_they_are() {
    let text = "[card]\na.u.x = 1 # one\nb.x = 1\n# Two.\na.y = 2\n\"a\" . u.z = 3\n";
    let expected = "[card]\n# removed: a.u.x = 1 # one\nb.x = 1\n# Two.\na.y = 5\n\"a\" . u.z = 3\n\
                    a.u.w = 4\n";
    assert_eq!(edited(text, json!({ "u": { "z": 3, "w": 4 }, "y": 5 })), expected);
}

#[test]
fn a_whole_table_goes_or_is_commented_out() {
    let text = "[card.a]\nx = 1\n\n[card.a.u]\ny = 2\nz = 3\n\n[card.b]\n";
    assert_eq!(edited(text, json!({ "x": 1 })), "[card.a]\nx = 1\n\n[card.b]\n");
    let expected = "[card.a]\nx = 1\n\n# removed: [card.a.u]\n# removed: y = 2 # two\n\
                    # removed: z = 3\n\n[card.b]\n";
    assert_eq!(edited(&text.replace("2", "2 # two"), json!({ "x": 1 })), expected);
}

#[test]
fn a_list_of_tables_under_headers_becomes_one_value() {
    let text = "[card.a]\n\n[[card.a.t]] # first\nx = 1\n\n[[card.a.t]]\nx = 2\n";
    let edited = edited(text, json!({ "t": [{ "x": 2 }] }));
    assert!(edited.contains("# removed: [[card.a.t]] # first\n# removed: x = 1\n"), "{edited}");
}

#[test]
fn an_entry_outlives_its_last_key() {
    assert_eq!(edited("[card]\na.x = 1\n", json!({})), "[card]\na = {}\n");
    assert_eq!(edited("[card.a.u]\nx = 1\n", json!({})), "[card.a]\n");
    edited("card = { a.x = 1, b = { x = 2 } }\n", json!({}));
}

#[test]
fn an_entry_that_is_only_its_parts_gets_a_header() {
    let text = "# Better.\n[card.a.u]\nx = 1\n";
    let expected = "[card.a]\ny = 2\n\n# Better.\n[card.a.u]\nx = 1\n";
    assert_eq!(edited(text, json!({ "u": { "x": 1 }, "y": 2 })), expected);
}
