//! The player's documents: `<join>` and `<turn>`.

use gamehall_game::Malformed;
use gamehall_maxcsp::{Assignment, Literal};
use serde::{Deserialize, Serialize};

use super::material::{LITERAL, RawMaterial, wrong};
use super::xml::{self, Empty, parse};
use crate::market::{Deed, Flaw};
use crate::{Action, Id, Turn};

#[derive(Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
enum Root {
    Join {
        #[serde(rename = "@name")]
        name: String,
        #[serde(rename = "$value", default, skip_serializing)]
        _content: Empty,
    },
    Turn {
        #[serde(rename = "@more", default, skip_serializing_if = "std::ops::Not::not")]
        more: bool,
        #[serde(rename = "$value", default)]
        actions: Vec<Written>,
    },
}

/// An action as it is written. Its values stay text here, since a wrong one is no fault of
/// structure.
#[derive(Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub(super) enum Written {
    DeliverF {
        #[serde(rename = "@id")]
        id: String,
        #[serde(rename = "@assignment")]
        assignment: String,
        #[serde(rename = "$value", default, skip_serializing)]
        _content: Empty,
    },
    DeliverR(DeliverR),
    Buy {
        #[serde(rename = "@id")]
        id: String,
        #[serde(rename = "$value", default, skip_serializing)]
        _content: Empty,
    },
    Reoffer {
        #[serde(rename = "@id")]
        id: String,
        #[serde(rename = "@price")]
        price: String,
        #[serde(rename = "$value", default, skip_serializing)]
        _content: Empty,
    },
    Create {
        #[serde(rename = "@type")]
        kind: String,
        #[serde(rename = "@price")]
        price: String,
        #[serde(rename = "$value", default, skip_serializing)]
        _content: Empty,
    },
}

#[derive(Serialize, Deserialize)]
pub(super) struct DeliverR {
    #[serde(rename = "@id")]
    pub(super) id: String,
    #[serde(rename = "rawMaterial")]
    pub(super) material: RawMaterial,
    #[serde(rename = "$value", default, skip_serializing)]
    pub(super) _content: Empty,
}

pub(crate) fn read_action(message: &[u8]) -> Result<Action, Malformed> {
    Ok(match xml::read(&xml::decode(message))? {
        Root::Join { name, .. } => Action::Join(name),
        Root::Turn { more, actions } => {
            let mut turn = Turn { more, ..Turn::default() };
            actions.into_iter().for_each(|action| action.add_to(&mut turn));
            Action::Turn(turn)
        }
    })
}

impl Written {
    /// Files this action under its kind, unless a flaw has ended that list.
    pub(super) fn add_to(self, turn: &mut Turn) {
        let (deed, id) = match &self {
            Self::DeliverF { id, .. } => (Deed::DeliverF, Some(id)),
            Self::DeliverR(DeliverR { id, .. }) => (Deed::DeliverR, Some(id)),
            Self::Buy { id, .. } => (Deed::Buy, Some(id)),
            Self::Reoffer { id, .. } => (Deed::Reoffer, Some(id)),
            Self::Create { .. } => (Deed::Create, None),
        };
        let id = id.and_then(|id| read_id(id).ok());
        if turn.flaw(deed).is_none()
            && let Err(reason) = self.try_add_to(turn)
        {
            turn.flaws.push(Flaw { deed, id, reason });
        }
    }

    fn try_add_to(self, turn: &mut Turn) -> Result<(), String> {
        match self {
            Self::DeliverF { id, assignment, .. } => {
                turn.products.push((read_id(&id)?, read_assignment(&assignment)?));
            }
            Self::DeliverR(DeliverR { id, material, .. }) => {
                turn.materials.push((read_id(&id)?, material.into_formula()?));
            }
            Self::Buy { id, .. } => turn.buys.push(read_id(&id)?),
            Self::Reoffer { id, price, .. } => {
                turn.reoffers.push((read_id(&id)?, parse("the price", &price)?));
            }
            Self::Create { kind, price, .. } => {
                turn.creates.push((parse("the type", &kind)?, parse("the price", &price)?));
            }
        }
        Ok(())
    }
}

fn read_id(text: &str) -> Result<Id, String> {
    parse("the id", text)
}

fn read_assignment(text: &str) -> Result<Assignment, String> {
    let mut literals = Vec::new();
    for word in text.split_ascii_whitespace() {
        match word.parse().map(|number| (number, Literal::from_number(number))) {
            Ok((_, Some(literal))) => literals.push(literal),
            // No formula uses so high a variable, and further variables are ignored.
            Ok((number, None)) if number != 0 => {}
            _ => return Err(format!("the assignment {}", wrong("literal", word, LITERAL))),
        }
    }
    Assignment::try_from(literals).map_err(|both| format!("in the assignment, {both}"))
}

pub(crate) fn write_action(action: &Action, bytes: &mut Vec<u8>) {
    let root = match action {
        Action::Join(name) => Root::Join { name: xml::fit(name), _content: Empty },
        Action::Turn(turn) => Root::Turn { more: turn.more, actions: list(turn) },
    };
    xml::write(&root, bytes);
}

fn list(turn: &Turn) -> Vec<Written> {
    let products = turn.products.iter().map(|(id, assignment)| Written::DeliverF {
        id: id.to_string(),
        assignment: assignment.to_string(),
        _content: Empty,
    });
    let materials = turn.materials.iter().map(|(id, formula)| {
        let material = RawMaterial::new(formula);
        Written::DeliverR(DeliverR { id: id.to_string(), material, _content: Empty })
    });
    let buys = turn.buys.iter().map(|id| Written::Buy { id: id.to_string(), _content: Empty });
    let reoffers = turn.reoffers.iter().map(|(id, price)| Written::Reoffer {
        id: id.to_string(),
        price: price.to_string(),
        _content: Empty,
    });
    let creates = turn.creates.iter().map(|(kind, price)| Written::Create {
        kind: kind.to_string(),
        price: price.to_string(),
        _content: Empty,
    });
    products.chain(materials).chain(buys).chain(reoffers).chain(creates).collect()
}
