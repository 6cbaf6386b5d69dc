//! Small charts as SVG, which can stand alone or inside a page.
//!
//! A chart paints its own background, light or dark as the reader prefers, and tells its series apart by
//! shape and dash as well as by colour.

mod amounts;
mod axis;
mod bars;
mod columns;
mod draw;
mod plot;
mod strips;
pub(crate) mod style;
mod svg;

pub use amounts::{Amount, Amounts};
pub(crate) use bars::{Bar, Bars};
pub(crate) use columns::Columns;
pub use plot::{Chart, Marks, Panel, Scale, Series};
pub(crate) use strips::{Strip, Strips};
pub use svg::escape;
pub(crate) use svg::{Frame, LOOKS, Paint};
