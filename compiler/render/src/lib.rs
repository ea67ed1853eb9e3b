//! Draws laid-out faces as pixels and as PDF pages.
//!
//! This crate is internal to cardc, and its API may change in any release.

pub mod print;
pub mod raster;
