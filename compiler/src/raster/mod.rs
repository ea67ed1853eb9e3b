//! Draws faces as pixels.
