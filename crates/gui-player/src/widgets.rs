//! Shorthand for the widgets that the window is made of.

use gtk4::prelude::*;
use gtk4::{Label, Orientation, Widget};

pub(crate) fn label(text: &str, class: &str) -> Label {
    Label::builder().label(text).css_classes([class]).build()
}

pub(crate) fn row(spacing: i32, children: &[&Widget]) -> gtk4::Box {
    line_up(Orientation::Horizontal, spacing, children)
}

pub(crate) fn column(spacing: i32, children: &[&Widget]) -> gtk4::Box {
    line_up(Orientation::Vertical, spacing, children)
}

fn line_up(orientation: Orientation, spacing: i32, children: &[&Widget]) -> gtk4::Box {
    let parent = gtk4::Box::new(orientation, spacing);
    children.iter().for_each(|&child| parent.append(child));
    parent
}

/// Colours `label` for good news, bad news or neither.
pub(crate) fn tint(label: &Label, good: Option<bool>) {
    for (class, meaning) in [("good", true), ("bad", false)] {
        if good == Some(meaning) {
            label.add_css_class(class);
        } else {
            label.remove_css_class(class);
        }
    }
}
