//! Turns a phrase's `say` into one plain wording, which tells an engine's programmer what an op is.

/// The first of each set of alternatives, with all that may be left out, and each slot as `{name}`.
pub fn plain(say: &str) -> String {
    // What has been read inside each pair of braces that is open, and outside them all.
    let mut open = vec![Group::default()];
    for c in say.chars() {
        let text = match c {
            '{' => {
                open.push(Group::default());
                continue;
            }
            '}' if open.len() > 1 => open.pop().map(Group::closed).unwrap_or_default(),
            _ => c.to_string(),
        };
        let is_bar = c == '|' && open.len() > 1;
        if let Some(group) = open.last_mut() {
            group.is_past_first |= is_bar;
            group.text.extend((!group.is_past_first).then_some(text));
        }
    }
    let words: Vec<_> = open[0].text.split_whitespace().collect();
    words.join(" ").replace(" ,", ",").replace(" 's", "'s")
}

#[derive(Default)]
struct Group {
    text: String,
    is_past_first: bool,
}

impl Group {
    fn closed(self) -> String {
        match self.text.strip_suffix('?') {
            _ if self.is_past_first => self.text,
            Some(optional) => optional.to_owned(),
            // `{target=self}` has no words.
            None if self.text.contains('=') => String::new(),
            None => {
                let name = self.text.split(':').next().and_then(|name| name.rsplit('.').next());
                format!("{{{}}}", name.unwrap_or_default().trim_matches([' ', '+', '/']))
            }
        }
    }
}
