//! The requests of the table, on which a person plays a fight.

use std::sync::{Arc, Mutex, PoisonError};

use base64::Engine;
use base64::prelude::BASE64_URL_SAFE_NO_PAD;
use cardc_pack::Pack;
use hyper::StatusCode;
use serde_json::{Value as Json, json};

use super::http::{self, Request, Response};
use super::preview::Revision;

/// The pack of the revision that was last asked about.
#[derive(Default)]
pub struct Table(Mutex<Option<(u64, Arc<Pack>)>>);

impl Table {
    pub fn menu(&self, now: &Revision) -> Response {
        respond(self.pack(now).map(|pack| cardc_table::menu(&pack)))
    }

    /// The request is JSON, in Base64, as the parameter `fight`.
    pub fn fight(&self, now: &Revision, request: &Request) -> Response {
        let bytes =
            http::parameter(request, "fight").and_then(|it| BASE64_URL_SAFE_NO_PAD.decode(it).ok());
        match bytes.and_then(|bytes| serde_json::from_slice(&bytes).ok()) {
            Some(request) => {
                respond(self.pack(now).and_then(|pack| cardc_table::answer(&pack, &request)))
            }
            None => http::refusal(StatusCode::BAD_REQUEST, "this address is not that of a fight"),
        }
    }

    fn pack(&self, now: &Revision) -> Result<Arc<Pack>, Vec<String>> {
        let mut kept = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        if let Some((_, pack)) = kept.as_ref().filter(|(revision, _)| *revision == now.revision) {
            return Ok(Arc::clone(pack));
        }
        let compiled = now.shown.as_ref().and_then(|validation| validation.if_compiles());
        let compiled =
            compiled.ok_or(vec!["the game does not compile: the preview shows why".to_owned()])?;
        let pack = Arc::new(compiled.pack().map_err(|error| vec![error.to_string()])?);
        *kept = Some((now.revision, Arc::clone(&pack)));
        Ok(pack)
    }
}

fn respond(answer: Result<Json, Vec<String>>) -> Response {
    let body =
        answer.map_or_else(|faults| json!({ "faults": faults }), |it| json!({ "answer": it }));
    http::ok("application/json", body.to_string())
}
