//! `<rawMaterial>`, which is most of every large document. It is bound item by item, straight
//! into a formula and straight out of one.

use std::borrow::Cow;
use std::fmt;
use std::sync::Arc;

use gamehall_game::excerpt;
use gamehall_maxcsp::{Clauses, Constraint, Formula, Literal, Relation, Variable};
use serde::de::{self, Deserializer, SeqAccess, Visitor};
use serde::{Deserialize, Serialize, Serializer, ser};

use super::xml::{self, Empty, ReadError, Spaced, Text};
use crate::formulas::check_item;

/// Reads a `<rawMaterial>` document of any size. It must not be empty, its weights and variables
/// count from 1, and no variable stands twice in one constraint or clause.
pub fn read_material(bytes: &[u8]) -> Result<Formula, ReadError> {
    #[derive(Deserialize)]
    #[serde(rename_all = "camelCase")]
    enum Root {
        RawMaterial(RawMaterial<true>),
    }

    let Root::RawMaterial(material) = xml::read(&xml::decode(bytes))?;
    match material.into_formula() {
        Ok(formula) if !formula.is_empty() => Ok(Arc::unwrap_or_clone(formula)),
        _ => Err(ReadError { line: 1, reason: "it holds no constraint and no clause".into() }),
    }
}

/// Appends `formula` as a `<rawMaterial>` document, with a line for each constraint or clause.
pub fn write_material(formula: &Formula, bytes: &mut Vec<u8>) {
    #[derive(Serialize)]
    #[serde(rename = "rawMaterial")]
    struct Root<'a> {
        #[serde(rename = "$value")]
        items: Listing<'a>,
    }

    let mut text = String::new();
    let mut serializer = quick_xml::se::Serializer::new(&mut text);
    serializer.indent(' ', 2);
    Root { items: Listing(formula) }.serialize(serializer).expect("documents have valid names");
    bytes.extend_from_slice(text.as_bytes());
    bytes.push(b'\n');
}

/// The element. A wrong value in it stops the reader if it is `STRICT`, and is kept for the market
/// to judge if not.
#[derive(Serialize, Deserialize)]
pub(super) struct RawMaterial<const STRICT: bool = false> {
    #[serde(rename = "$value", default)]
    items: Items<STRICT>,
}

impl<const STRICT: bool> RawMaterial<STRICT> {
    pub(super) fn new(formula: &Arc<Formula>) -> Self {
        Self { items: Items(Ok(formula.clone())) }
    }

    pub(super) fn into_formula(self) -> Result<Arc<Formula>, String> {
        self.items.0
    }
}

struct Items<const STRICT: bool>(Result<Arc<Formula>, String>);

impl<const STRICT: bool> Default for Items<STRICT> {
    fn default() -> Self {
        Self(Ok(Arc::new(Formula::Csp(Vec::new()))))
    }
}

impl<const STRICT: bool> Serialize for Items<STRICT> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        Listing(self.0.as_ref().map_err(ser::Error::custom)?).serialize(serializer)
    }
}

struct Listing<'a>(&'a Formula);

impl Serialize for Listing<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        #[derive(Serialize)]
        #[serde(rename_all = "camelCase")]
        enum Written<'a> {
            Constraint {
                #[serde(rename = "@weight")]
                weight: u64,
                #[serde(rename = "@relation")]
                relation: u8,
                #[serde(rename = "@vars")]
                vars: Text<Spaced<'a, Variable>>,
            },
            Clause {
                #[serde(rename = "@weight")]
                weight: u64,
                #[serde(rename = "@literals")]
                literals: Text<Spaced<'a, Literal>>,
            },
        }

        match self.0 {
            Formula::Csp(constraints) => serializer.collect_seq(constraints.iter().map(|it| {
                let vars = Text(Spaced(&it.vars));
                Written::Constraint { weight: it.weight, relation: it.relation.0, vars }
            })),
            Formula::Cnf(clauses) => serializer.collect_seq(clauses.iter().map(|it| {
                Written::Clause { weight: it.weight, literals: Text(Spaced(it.literals)) }
            })),
        }
    }
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
enum Item<'a> {
    Constraint {
        #[serde(rename = "@weight", borrow)]
        weight: Cow<'a, str>,
        #[serde(rename = "@relation", borrow)]
        relation: Cow<'a, str>,
        #[serde(rename = "@vars", borrow)]
        vars: Cow<'a, str>,
        #[serde(rename = "$value", default)]
        _content: Empty,
    },
    Clause {
        #[serde(rename = "@weight", borrow)]
        weight: Cow<'a, str>,
        #[serde(rename = "@literals", borrow)]
        literals: Cow<'a, str>,
        #[serde(rename = "$value", default)]
        _content: Empty,
    },
}

impl<'de, const STRICT: bool> Deserialize<'de> for Items<STRICT> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_seq(Builder::<STRICT>::default())
    }
}

#[derive(Default)]
struct Builder<const STRICT: bool> {
    constraints: Vec<Constraint>,
    clauses: Clauses,
    /// The present clause, kept for its capacity.
    literals: Vec<Literal>,
}

impl<'de, const STRICT: bool> Visitor<'de> for Builder<STRICT> {
    type Value = Items<STRICT>;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("constraints or clauses")
    }

    fn visit_seq<A: SeqAccess<'de>>(mut self, mut items: A) -> Result<Self::Value, A::Error> {
        while let Some(item) = items.next_element()? {
            let number = self.constraints.len() + self.clauses.len() + 1;
            let Err(why) = self.push(&item) else { continue };
            let name = if matches!(item, Item::Clause { .. }) { "clause" } else { "constraint" };
            let reason = format!("{name} {number} {why}");
            if STRICT {
                return Err(de::Error::custom(reason));
            }
            // A wrong structure further on counts for more than a wrong value.
            while items.next_element::<Item<'_>>()?.is_some() {}
            return Ok(Items(Err(reason)));
        }
        let Self { constraints, clauses, .. } = self;
        let formula =
            if clauses.is_empty() { Formula::Csp(constraints) } else { Formula::Cnf(clauses) };
        Ok(Items(Ok(Arc::new(formula))))
    }
}

impl<const STRICT: bool> Builder<STRICT> {
    fn push(&mut self, item: &Item<'_>) -> Result<(), String> {
        let (Item::Constraint { weight, .. } | Item::Clause { weight, .. }) = item;
        let weight = (weight.trim_ascii().parse().ok())
            .ok_or_else(|| wrong("weight", weight, "a whole number within the limit"))?;
        match item {
            Item::Constraint { relation, vars, .. } if self.clauses.is_empty() => {
                let relation = (relation.trim_ascii().parse().map(Relation).ok())
                    .ok_or_else(|| wrong("relation", relation, "a number from 0 to 255"))?;
                let vars = triple(vars).ok_or_else(|| wrong("vars", vars, "three variables"))?;
                self.constraints.push(Constraint { weight, relation, vars });
                Self::check(weight, vars.into_iter())
            }
            Item::Clause { literals, .. } if self.constraints.is_empty() => {
                self.literals.clear();
                for word in literals.split_ascii_whitespace() {
                    let literal = word.parse().ok().and_then(Literal::from_number);
                    self.literals.push(literal.ok_or_else(|| wrong("literal", word, LITERAL))?);
                }
                if self.literals.is_empty() {
                    return Err("has no literal".into());
                }
                self.clauses.push(weight, self.literals.iter().copied());
                Self::check(weight, self.literals.iter().map(|literal| literal.variable()))
            }
            _ => Err("mixes constraints with clauses".into()),
        }
    }

    fn check(weight: u64, variables: impl Iterator<Item = Variable> + Clone) -> Result<(), String> {
        if STRICT { check_item(weight, u64::MAX, variables, Literal::MAX_VARIABLE) } else { Ok(()) }
    }
}

pub(super) const LITERAL: &str = "a variable from 1, or its negative";

pub(super) fn wrong(name: &str, text: &str, expected: &str) -> String {
    format!("has the {name} {}, which is not {expected}", excerpt(text.as_bytes()))
}

fn triple(text: &str) -> Option<[Variable; 3]> {
    let mut words = text.split_ascii_whitespace();
    let mut next = || words.next()?.parse().ok();
    let vars = [next()?, next()?, next()?];
    words.next().is_none().then_some(vars)
}
