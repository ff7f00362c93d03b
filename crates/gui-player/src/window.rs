//! The widgets, and how they show a [`Model`].

use gamehall_rps::{Item, opponent};
use gtk4::prelude::*;
use gtk4::{
    Align, Button, CenterBox, CssProvider, Entry, InputPurpose, Justification, Label, ToggleButton,
    pango,
};

use crate::art::Picture;
use crate::history::History;
use crate::model::Model;
use crate::scene::{Scene, draws, sides};
use crate::widgets::{column, label, row, tint};

pub(crate) struct Window {
    pub(crate) frame: gtk4::Window,
    pub(crate) host: Entry,
    pub(crate) port: Entry,
    pub(crate) connect: Button,
    /// In the order of [`Item::ALL`].
    pub(crate) cards: [ToggleButton; 3],
    pub(crate) send: Button,
    pub(crate) quit: Button,
    stage: Stage,
    history: History,
}

impl Window {
    pub(crate) fn new() -> Self {
        let window = Self {
            frame: gtk4::Window::builder().default_width(800).default_height(600).build(),
            host: Entry::builder().placeholder_text("name or address").hexpand(true).build(),
            port: Entry::builder().max_width_chars(7).input_purpose(InputPurpose::Digits).build(),
            connect: action("_Connect"),
            cards: Item::ALL.map(card),
            send: action("S_end"),
            quit: action("_Quit"),
            stage: Stage::new(),
            history: History::new(),
        };
        window.connect.add_css_class("suggested-action");
        window.send.add_css_class("suggested-action");
        window.frame.set_child(Some(&window.lay_out()));

        let style = CssProvider::new();
        style.load_from_data(include_str!("style.css"));
        let (display, priority) =
            (WidgetExt::display(&window.frame), gtk4::STYLE_PROVIDER_PRIORITY_APPLICATION);
        gtk4::style_context_add_provider_for_display(&display, &style, priority);
        window
    }

    fn lay_out(&self) -> gtk4::Box {
        let address = row(10, &[]);
        for (name, field) in [("_Machine", &self.host), ("P_ort", &self.port)] {
            let name = Label::with_mnemonic(name);
            name.set_mnemonic_widget(Some(field));
            address.append(&name);
            address.append(field);
        }
        address.append(&self.connect);
        address.add_css_class("address");

        let cards = row(14, &self.cards.each_ref().map(AsRef::as_ref));
        cards.set_homogeneous(true);
        let keys = label("Keys: R, P or S, then Enter", "dim-label");
        keys.set_hexpand(true);
        let actions = row(14, &[self.quit.as_ref(), keys.as_ref(), self.send.as_ref()]);
        let table = column(16, &[self.stage.panel.as_ref(), cards.as_ref(), actions.as_ref()]);
        table.add_css_class("table");

        let body = row(0, &[table.as_ref(), self.history.panel.as_ref()]);
        column(0, &[address.as_ref(), body.as_ref()])
    }

    pub(crate) fn show(&self, model: &Model) {
        let scene = Scene::of(model);
        // So that a task bar tells whose move it is.
        self.frame.set_title(Some(&format!("{} - Rock, Paper, Scissors", scene.headline)));
        self.stage.show(model, &scene);
        self.history.show(model);

        let (connecting, picking) = (model.can_connect(), model.can_pick());
        let woken =
            (connecting, picking) != (self.host.is_sensitive(), self.cards[0].is_sensitive());
        let lit = model.picked.filter(|_| picking).or(model.sent());
        if woken {
            // A field that is disabled while it has the focus never learns that it has lost it.
            GtkWindowExt::set_focus(&self.frame, gtk4::Widget::NONE);
        }
        self.host.set_sensitive(connecting);
        self.port.set_sensitive(connecting);
        self.connect.set_sensitive(connecting);
        self.send.set_sensitive(model.can_send());
        for (card, item) in self.cards.iter().zip(Item::ALL) {
            card.set_sensitive(picking);
            card.set_active(lit == Some(item));
        }

        // The focus goes where Enter does the next thing.
        if model.can_send() {
            self.send.grab_focus();
        } else if model.quitting {
            self.quit.grab_focus();
        } else if woken && picking {
            self.cards[0].grab_focus();
        } else if woken && connecting && model.session.seat().is_none() {
            self.port.grab_focus();
        }
    }
}

fn action(name: &str) -> Button {
    let button = Button::with_mnemonic(name);
    button.add_css_class("action");
    button
}

fn card(item: Item) -> ToggleButton {
    let (picture, name) = (Picture::new(Some(item), 104), label(&item.to_string(), "name"));
    let face = column(6, &[picture.area.as_ref(), name.as_ref()]);
    ToggleButton::builder().child(&face).css_classes(["item"]).build()
}

/// The two players face to face, with the score between them and the news below.
struct Stage {
    panel: gtk4::Box,
    /// The person's, then the opponent's.
    pictures: [Picture; 2],
    seats: [Label; 2],
    score: Label,
    draws: Label,
    headline: Label,
    detail: Label,
}

impl Stage {
    fn new() -> Self {
        let pictures = [(); 2].map(|()| Picture::new(None, 96));
        let seats = [(); 2].map(|()| label("", "dim-label"));
        let side = |index: usize, name| {
            let (picture, name) = (&pictures[index].area, label(name, "name"));
            let side = column(2, &[picture.as_ref(), name.as_ref(), seats[index].as_ref()]);
            side.set_width_request(140);
            side
        };
        let (score, draws) = (label("", "score"), label("", "dim-label"));
        let middle = column(0, &[score.as_ref(), draws.as_ref()]);
        middle.set_valign(Align::Center);
        let players = CenterBox::new();
        players.set_start_widget(Some(&side(0, "You")));
        players.set_center_widget(Some(&middle));
        players.set_end_widget(Some(&side(1, "Opponent")));

        let headline = label("", "headline");
        // Room for two lines, so that nothing jumps when the news changes.
        let detail = Label::builder()
            .justify(Justification::Center)
            .wrap(true)
            .wrap_mode(pango::WrapMode::WordChar)
            .ellipsize(pango::EllipsizeMode::End)
            .lines(2)
            .yalign(0.0)
            .height_request(40)
            .build();
        let content = column(8, &[players.as_ref(), headline.as_ref(), detail.as_ref()]);
        content.set_vexpand(true);
        content.set_valign(Align::Center);
        let panel = column(0, &[content.as_ref()]);
        panel.add_css_class("stage");
        Self { panel, pictures, seats, score, draws, headline, detail }
    }

    fn show(&self, model: &Model, scene: &Scene) {
        let (session, tally) = (&model.session, model.session.tally());
        let seats = [session.seat(), session.seat().map(opponent)];
        for (side, seat) in seats.into_iter().enumerate() {
            self.pictures[side].show(scene.items[side]);
            self.seats[side]
                .set_text(&seat.map(|seat| format!("Player {seat}")).unwrap_or_default());
        }
        let [mine, theirs] = sides(session, tally.wins);
        self.score.set_text(&format!("{mine} : {theirs}"));
        self.draws.set_text(&draws(tally.draws));
        self.headline.set_text(&scene.headline);
        tint(&self.headline, scene.good);
        self.detail.set_text(&scene.detail);
    }
}
