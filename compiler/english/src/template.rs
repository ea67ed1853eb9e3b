//! What a rule builds from the words that it matched: `do(damage(to: $u|target, amount: $n))`.

use std::collections::BTreeMap;

use crate::tree::{Name, Shape, Tree};

/// What is settled later, by `joins` and `referents`.
const MARKS: [Name; 30] = [
    "@now",
    "@give",
    "@the",
    "@same",
    "@it",
    "@them",
    "@you",
    "@party",
    "@mention",
    "@that_much",
    "@that_many",
    "@did",
    "@killed",
    "@earlier",
    "@again",
    "@while",
    "@then",
    "@otherwise",
    "@instead",
    "@slot",
    "@refuse",
    "@first_hit",
    "@already",
    "@aim",
    "@both",
    "@gained",
    "@its_turn",
    "@this_or_each",
    "@on_a_card",
    "@open_ended",
];

#[derive(Debug, Clone)]
pub enum Template {
    Constant(Tree),
    Variable(usize),
    Field(Box<Template>, Name),
    Call(Name, Box<Template>),
    List(Vec<Template>),
    Record(Vec<(Name, Template)>),
    Hole(Name, Option<Box<Template>>),
    /// The first that is neither absent nor unfit.
    Or(Vec<Template>),
    Change(Change, Box<Template>, Vec<(Name, Template)>),
}

#[derive(Debug, Clone, Copy)]
pub enum Change {
    /// Fills holes, of which there must be at least one.
    Fill,
    /// Fills holes, if there are any.
    Offer,
    /// Sets fields.
    With,
    /// Gives every hole its default.
    Close,
}

/// The words matched, but their meanings do not go together.
pub struct Unfit;

impl Template {
    /// `None` if it is made of an optional word that is absent. A list or a record leaves that out.
    pub fn build(&self, variables: &[Option<Tree>]) -> Result<Option<Tree>, Unfit> {
        Ok(match self {
            Self::Constant(tree) => Some(tree.clone()),
            Self::Variable(at) => variables[*at].clone(),
            Self::Field(of, key) => of.build(variables)?.and_then(|it| it.get(key).cloned()),
            Self::Call(name, inner) => inner.build(variables)?.map(|it| Tree::call(name, it)),
            Self::List(items) => {
                let built = items.iter().filter_map(|item| item.build(variables).transpose());
                Some(Tree::list(built.collect::<Result<Vec<_>, _>>()?))
            }
            Self::Record(fields) => Some(Tree::record(build_fields(fields, variables)?)),
            Self::Hole(name, default) => {
                let default = default.as_ref().map(|it| it.build(variables)).transpose()?;
                Some(Shape::Hole(name, default.flatten()).into())
            }
            Self::Or(each) => {
                Some(each.iter().find_map(|it| it.build(variables).ok()?).ok_or(Unfit)?)
            }
            Self::Change(change, of, fields) => match of.build(variables)? {
                Some(tree) => Some(change.apply(tree, build_fields(fields, variables)?)?),
                None => None,
            },
        })
    }
}

fn build_fields(
    fields: &[(Name, Template)],
    variables: &[Option<Tree>],
) -> Result<Vec<(Name, Tree)>, Unfit> {
    let mut built = Vec::with_capacity(fields.len());
    for (key, value) in fields {
        built.extend(value.build(variables)?.map(|value| (*key, value)));
    }
    Ok(built)
}

impl Change {
    fn apply(self, mut tree: Tree, fields: Vec<(Name, Tree)>) -> Result<Tree, Unfit> {
        let mut is_changed = fields.is_empty();
        for (key, value) in fields {
            let changed = match self {
                Self::With => Some(tree.with(key, value)),
                // A definition's trigger is not known yet, so its slot keeps the effects.
                Self::Fill if key == "effects" && tree.is("@slot") => tree
                    .argument()
                    .map(|at| Tree::node("@slot", [("at", at.clone()), (key, value)])),
                Self::Fill | Self::Offer | Self::Close => tree.fill(key, &value),
            };
            is_changed |= changed.is_some();
            tree = changed.unwrap_or(tree);
        }
        match self {
            Self::Fill if !is_changed => Err(Unfit),
            Self::Close => tree.close().ok_or(Unfit),
            Self::Fill | Self::Offer | Self::With => Ok(tree),
        }
    }
}

/// The template, and the cost of a reading that uses it: of two readings, the cheaper is meant.
pub fn compile(
    source: Name,
    variables: &[&str],
    macros: &BTreeMap<Name, Name>,
) -> Result<(Template, i32), String> {
    let variable = |name: &str| variables.iter().position(|it| *it == name).map(Template::Variable);
    let (mut source, mut cost) = (source.trim(), 0);
    for (prefix, change) in [("weak ", 1), ("strong ", -1)] {
        while let Some(rest) = source.strip_prefix(prefix) {
            (source, cost) = (rest, cost + change);
        }
    }
    Ok((Compiler { rest: source, variable: &variable, macros, depth: 0 }.whole()?, cost))
}

struct Compiler<'a> {
    rest: Name,
    variable: &'a dyn Fn(&str) -> Option<Template>,
    macros: &'a BTreeMap<Name, Name>,
    /// Of macros inside macros.
    depth: usize,
}

type Arguments = (Vec<Template>, Vec<(Name, Template)>);

impl Compiler<'_> {
    fn whole(mut self) -> Result<Template, String> {
        let template = self.expression()?;
        match self.rest.trim() {
            "" => Ok(template),
            rest => Err(format!("`{rest}` is left over")),
        }
    }

    fn take(&mut self, sign: char) -> bool {
        self.rest = self.rest.trim_start();
        self.rest.strip_prefix(sign).map(|rest| self.rest = rest).is_some()
    }

    fn name(&mut self) -> Name {
        let rest = self.rest.trim_start();
        let is_part = |c: char| c.is_ascii_alphanumeric() || "@_-".contains(c);
        let name;
        (name, self.rest) = rest.split_at(rest.find(|c| !is_part(c)).unwrap_or(rest.len()));
        name
    }

    fn expression(&mut self) -> Result<Template, String> {
        let mut each = vec![self.term()?];
        while self.take('|') {
            each.push(self.term()?);
        }
        Ok(if each.len() == 1 { each.remove(0) } else { Template::Or(each) })
    }

    fn term(&mut self) -> Result<Template, String> {
        if self.take('$') {
            let name = self.name();
            let mut found = (self.variable)(name).ok_or(format!("there is no `${name}`"))?;
            while self.take('.') {
                found = Template::Field(Box::new(found), self.name());
            }
            return Ok(found);
        }
        if self.take('?') {
            let name = self.name();
            let default = self.take('=').then(|| self.term()).transpose()?;
            return Ok(Template::Hole(name, default.map(Box::new)));
        }
        if self.take('"') {
            let text;
            (text, self.rest) = self.rest.split_once('"').ok_or("a quote is not closed")?;
            return Ok(Template::Constant(Tree::word(text)));
        }
        if self.take('[') {
            return Ok(folded(Template::List(self.arguments(']')?.0)));
        }
        if self.take('{') {
            return Ok(folded(Template::Record(self.arguments('}')?.1)));
        }
        let name = self.name();
        if name.is_empty() {
            return Err(format!("a value is missing before `{}`", self.rest));
        }
        if let Ok(number) = name.parse::<i32>() {
            return Ok(Template::Constant(Tree::value(number.into())));
        }
        let arguments = self.take('(').then(|| self.arguments(')')).transpose()?;
        self.call(name, arguments)
    }

    fn arguments(&mut self, closer: char) -> Result<Arguments, String> {
        let (mut plain, mut named) = (Vec::new(), Vec::new());
        while !self.take(closer) {
            let (before, key) = (self.rest, self.name());
            if self.take(':') {
                named.push((key, self.expression()?));
            } else {
                self.rest = before;
                plain.push(self.expression()?);
            }
            if !self.take(',') && !self.rest.starts_with(closer) {
                return Err(format!("`,` or `{closer}` is missing before `{}`", self.rest));
            }
        }
        Ok((plain, named))
    }

    fn call(&self, name: Name, arguments: Option<Arguments>) -> Result<Template, String> {
        let change = match name {
            "@fill" => Some(Change::Fill),
            "@offer" => Some(Change::Offer),
            "@with" => Some(Change::With),
            "@close" => Some(Change::Close),
            _ => None,
        };
        if name.starts_with('@') && change.is_none() && !MARKS.contains(&name) {
            return self.expand(name, &arguments.unwrap_or_default().0);
        }
        let Some((mut plain, named)) = arguments else {
            return Ok(Template::Constant(Tree::word(name)));
        };
        let inner = match (change, plain.len(), named.len()) {
            (Some(change), 1, _) => {
                return Ok(Template::Change(change, Box::new(plain.remove(0)), named));
            }
            (None, 1, 0) => plain.remove(0),
            (None, _, 0) => Template::List(plain),
            (None, 0, _) => Template::Record(named),
            _ => return Err(format!("`{name}` cannot take these arguments")),
        };
        Ok(folded(Template::Call(name, Box::new(folded(inner)))))
    }

    fn expand(&self, name: Name, arguments: &[Template]) -> Result<Template, String> {
        let rest = self.macros.get(&name[1..]).filter(|_| self.depth < 16);
        let rest = rest.ok_or(format!("there is no macro `{name}`, or it uses itself"))?;
        let variable = |at: &str| arguments.get(at.parse::<usize>().ok()?.checked_sub(1)?).cloned();
        Compiler { rest, variable: &variable, macros: self.macros, depth: self.depth + 1 }
            .whole()
            .map_err(|why| format!("in `{name}`, {why}"))
    }
}

/// Builds now what has no variables.
fn folded(template: Template) -> Template {
    let is_constant = |it: &Template| matches!(it, Template::Constant(_));
    let can_be_built = match &template {
        Template::Call(_, inner) => is_constant(inner),
        Template::List(items) => items.iter().all(is_constant),
        Template::Record(fields) => fields.iter().all(|(_, value)| is_constant(value)),
        _ => false,
    };
    let built = can_be_built.then(|| template.build(&[]).ok().flatten()).flatten();
    built.map_or(template, Template::Constant)
}
