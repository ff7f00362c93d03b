//! The list of played rounds, latest first.

use std::cell::Cell;

use gamehall_programs::Session;
use gamehall_rps::Round;
use gtk4::prelude::*;
use gtk4::{Align, ListBox, PolicyType, ScrolledWindow, SelectionMode};

use crate::art::Picture;
use crate::model::Model;
use crate::scene::sides;
use crate::widgets::{column, label, row, tint};

pub(crate) struct History {
    pub(crate) panel: gtk4::Box,
    list: ListBox,
    listed: Cell<usize>,
}

impl History {
    pub(crate) fn new() -> Self {
        let list = ListBox::builder().selection_mode(SelectionMode::None).can_focus(false).build();
        list.set_placeholder(Some(&label("No rounds yet", "dim-label")));
        let scroller = ScrolledWindow::builder()
            .child(&list)
            .hscrollbar_policy(PolicyType::Never)
            .vexpand(true)
            .build();
        let title = label("History", "name");
        title.set_halign(Align::Start);
        let panel = column(0, &[title.as_ref(), scroller.as_ref()]);
        panel.add_css_class("history");
        panel.set_width_request(220);
        panel.set_hexpand(false);
        Self { panel, list, listed: Cell::new(0) }
    }

    /// Rounds are only ever added, or all dropped for a new game.
    pub(crate) fn show(&self, model: &Model) {
        if model.rounds.is_empty() {
            while let Some(row) = self.list.row_at_index(0) {
                self.list.remove(&row);
            }
        }
        for round in model.rounds.iter().skip(self.listed.replace(model.rounds.len())) {
            self.list.prepend(&entry(&model.session, round));
        }
    }
}

fn entry(session: &Session, round: &Round) -> gtk4::Box {
    let number = label(&round.number.to_string(), "dim-label");
    number.set_width_chars(3);
    number.set_xalign(0.0);
    let items = sides(session, round.items);
    let [mine, theirs] = items.map(|item| Picture::new(Some(item), 30).area);
    let won = session.won(round);
    let verdict = label(won.map_or("Draw", |won| if won { "Won" } else { "Lost" }), "name");
    verdict.set_hexpand(true);
    verdict.set_halign(Align::End);
    tint(&verdict, won);
    let entry = row(8, &[number.as_ref(), mine.as_ref(), theirs.as_ref(), verdict.as_ref()]);
    entry.set_tooltip_text(Some(&format!("Your {} against {}", items[0], items[1])));
    entry
}
