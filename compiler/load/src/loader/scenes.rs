//! Events, with their pages, choices and outcomes.

use cardc_pack::{Entry, Kind, Value};
use cardc_program::EntryId;
use cardc_runtime::{Form, Page, Scene, SceneChoice, SceneOutcome};

use super::Loader;
use crate::fields::{kind_of, standard};
use crate::unplayable::Place;

/// The ids of an event's pages, in order. Its own choices are a page with no id.
struct PageIds<'a>(Vec<Option<&'a str>>);

impl PageIds<'_> {
    /// The page that a choice or an outcome leads to. The runtime refuses a place past the end.
    fn next(&self, kind: Option<&Kind>, part: &Entry) -> Option<usize> {
        let id = standard(kind, part, "next").and_then(Value::as_str)?;
        Some(self.0.iter().position(|page| *page == Some(id)).unwrap_or(self.0.len()))
    }
}

impl<'a> Loader<'a> {
    pub(super) fn load_scene(&mut self, event: &'a Entry, key: EntryId) {
        let (place, kind) = (Place::of(event), kind_of(self.pack, event));
        let opening = self.start_entry(event, key.clone(), Form::Part);
        self.add(opening, place.clone(), Some(event));
        let page_kind = kind.and_then(|kind| kind.parts.get("page")).filter(|kind| kind.standard);
        let parts = if page_kind.is_some() { event.parts("page") } else { &[] };
        let has_choices = !event.parts("choice").is_empty();
        let own = has_choices.then_some(None);
        let ids =
            PageIds(own.into_iter().chain(parts.iter().map(|page| Some(&*page.id))).collect());
        let mut pages = Vec::new();
        if has_choices {
            pages.push(Page { entry: None, choices: self.choices(event, kind, &place, &ids) });
        }
        for page in parts {
            let place = place.part(page);
            let choices = self.choices(page, page_kind, &place, &ids);
            pages.push(Page { entry: Some(self.add_part(page, place, Form::Part)), choices });
        }
        self.content.scenes.push(Scene { entry: key, pages });
    }

    fn choices(
        &mut self,
        page: &'a Entry,
        kind: Option<&Kind>,
        place: &Place,
        ids: &PageIds<'_>,
    ) -> Vec<SceneChoice> {
        let choice_kind = kind.and_then(|kind| kind.parts.get("choice"));
        let outcome_kind = choice_kind.and_then(|kind| kind.parts.get("outcome"));
        let choice = |choice: &'a Entry| {
            let place = place.part(choice);
            let outcome = |outcome: &'a Entry| SceneOutcome {
                entry: self.add_part(outcome, place.part(outcome), Form::Part),
                weight: outcome.get("weight").as_f64().unwrap_or(1.0),
                next: ids.next(outcome_kind, outcome),
            };
            let outcomes = choice.parts("outcome").iter().map(outcome).collect();
            let next = ids.next(choice_kind, choice);
            SceneChoice { entry: self.add_part(choice, place, Form::Part), outcomes, next }
        };
        page.parts("choice").iter().map(choice).collect()
    }
}
