//! The three items, drawn as shapes so that they need no font or icon theme.

use std::cell::Cell;
use std::f64::consts::TAU;
use std::rc::Rc;

use gamehall_rps::Item;
use gtk4::cairo::{Context, Error, LineCap, LineJoin};
use gtk4::prelude::*;
use gtk4::{Align, DrawingArea};

/// Everything is drawn on a square of this side, around the origin, and scaled to fit.
const SIDE: f64 = 100.0;
const INK: u32 = 0x2b_3245;

type Point = (f64, f64);

/// A square that shows an item, or a question mark for one that is not known.
pub(crate) struct Picture {
    pub(crate) area: DrawingArea,
    item: Rc<Cell<Option<Item>>>,
}

impl Picture {
    pub(crate) fn new(item: Option<Item>, pixels: i32) -> Self {
        let area = DrawingArea::builder()
            .content_width(pixels)
            .content_height(pixels)
            .halign(Align::Center)
            .valign(Align::Center)
            .build();
        let item = Rc::new(Cell::new(item));
        let shown = Rc::clone(&item);
        area.set_draw_func(move |_, pen, width, height| {
            let (width, height) = (f64::from(width), f64::from(height));
            let scale = width.min(height) / SIDE;
            pen.translate(width / 2.0, height / 2.0);
            pen.scale(scale, scale);
            // A context that has failed draws nothing, and GTK reports why.
            let _ = draw(pen, shown.get());
        });
        Self { area, item }
    }

    pub(crate) fn show(&self, item: Option<Item>) {
        self.item.set(item);
        self.area.queue_draw();
    }
}

fn draw(pen: &Context, item: Option<Item>) -> Result<(), Error> {
    pen.set_line_join(LineJoin::Round);
    pen.set_line_cap(LineCap::Round);
    match item {
        Some(Item::Rock) => rock(pen),
        Some(Item::Paper) => paper(pen),
        Some(Item::Scissors) => scissors(pen),
        None => question_mark(pen),
    }
}

fn rock(pen: &Context) -> Result<(), Error> {
    let rim @ [west, north_west, north, north_east, east, south_east, south, south_west] = [
        (-44.0, 10.0),
        (-31.0, -22.0),
        (-3.0, -36.0),
        (29.0, -25.0),
        (44.0, 6.0),
        (34.0, 31.0),
        (2.0, 37.0),
        (-31.0, 32.0),
    ];
    let (left, right, foot) = ((-19.0, -5.0), (16.0, -9.0), (7.0, 19.0));
    let facets: [(&[Point], u32); 5] = [
        (&rim, 0x9a_a5b8),
        (&[north_west, north, north_east, right, left], 0xcd_d5e1),
        (&[west, north_west, left, south_west], 0xb1_bbcb),
        (&[north_east, east, south_east, foot, right], 0x7c_889e),
        (&[south_west, foot, south_east, south], 0x66_7289),
    ];
    for (corners, colour) in facets {
        polygon(pen, corners);
        dip(pen, colour);
        pen.fill()?;
    }
    polygon(pen, &rim);
    stroke(pen, INK, 3.0)
}

fn paper(pen: &Context) -> Result<(), Error> {
    pen.rotate(-0.12);
    let (fold_top, fold_side) = ((12.0, -41.0), (31.0, -22.0));
    polygon(pen, &[(-31.0, -41.0), fold_top, fold_side, (31.0, 41.0), (-31.0, 41.0)]);
    fill_and_outline(pen, 0xff_f9e8)?;
    polygon(pen, &[fold_top, (12.0, -22.0), fold_side]);
    fill_and_outline(pen, 0xf3_cf7a)?;
    for (y, end) in [(-24.0, 0.0), (-10.0, 19.0), (2.0, 19.0), (14.0, 19.0), (26.0, 6.0)] {
        pen.move_to(-19.0, y);
        pen.line_to(end, y);
    }
    stroke(pen, 0x7f_aee8, 3.0)
}

fn scissors(pen: &Context) -> Result<(), Error> {
    for (side, steel) in [(-1.0, 0xb1_bbcb), (1.0, 0xe2_e8f0)] {
        pen.save()?;
        pen.scale(side, 1.0);
        pen.rotate(0.5);
        pen.move_to(-4.0, 20.0);
        pen.line_to(-5.0, -48.0);
        pen.curve_to(5.0, -40.0, 9.0, -18.0, 6.0, 2.0);
        pen.line_to(2.0, 20.0);
        pen.close_path();
        fill_and_outline(pen, steel)?;
        for (colour, width) in [(INK, 12.0), (0xef_5b52, 6.0)] {
            pen.arc(-4.0, 31.0, 11.5, 0.0, TAU);
            stroke(pen, colour, width)?;
        }
        pen.restore()?;
    }
    pen.arc(0.0, 0.0, 2.6, 0.0, TAU);
    dip(pen, INK);
    pen.fill()
}

fn question_mark(pen: &Context) -> Result<(), Error> {
    pen.set_source_rgba(0.55, 0.6, 0.7, 0.18);
    pen.arc(0.0, 0.0, 40.0, 0.0, TAU);
    pen.fill()?;
    pen.arc(0.0, -9.0, 11.0, TAU * 0.52, TAU * 1.14);
    pen.curve_to(3.0, 3.0, 0.0, 4.0, 0.0, 9.0);
    pen.move_to(0.0, 20.0);
    pen.close_path();
    stroke(pen, 0x8c_99b3, 6.0)
}

fn polygon(pen: &Context, corners: &[Point]) {
    for &(x, y) in corners {
        pen.line_to(x, y);
    }
    pen.close_path();
}

fn fill_and_outline(pen: &Context, colour: u32) -> Result<(), Error> {
    dip(pen, colour);
    pen.fill_preserve()?;
    stroke(pen, INK, 3.0)
}

fn stroke(pen: &Context, colour: u32, width: f64) -> Result<(), Error> {
    dip(pen, colour);
    pen.set_line_width(width);
    pen.stroke()
}

fn dip(pen: &Context, colour: u32) {
    let [_, red, green, blue] = colour.to_be_bytes().map(|part| f64::from(part) / 255.0);
    pen.set_source_rgb(red, green, blue);
}
