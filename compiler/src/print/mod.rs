//! Draws faces on the pages of a PDF.
