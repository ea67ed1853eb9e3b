//! Packs faces into a few large images, with an index that tells an engine where each one is.

use std::collections::BTreeMap;

use cardc_model::Entry;
use serde::Serialize;

use super::{Canvas, DrawResult, Renderer, View};

/// Every graphics card of the last fifteen years takes a texture of this size.
const SIDE: u32 = 4096;

/// Each face's edge is repeated this far, so that filtering takes in nothing of its neighbours.
const PADDING: u32 = 2;

pub struct Atlas<'a> {
    width: u32,
    height: u32,
    pub entries: Vec<&'a Entry>,
    regions: Vec<Region>,
}

#[derive(Debug, Clone, Copy, Serialize)]
struct Region {
    /// Which of the index's sheets.
    sheet: usize,
    x: u32,
    y: u32,
    width: u32,
    height: u32,
}

/// What is written beside the atlases, as JSON. Engines read these keys.
#[derive(Serialize)]
pub struct AtlasIndex {
    padding: u32,
    sheets: Vec<AtlasImage>,
    faces: BTreeMap<String, Region>,
}

#[derive(Serialize)]
struct AtlasImage {
    file: String,
    width: u32,
    height: u32,
}

impl<'a> Atlas<'a> {
    /// Fills rows from the top, tallest faces first.
    pub fn plan(renderer: &Renderer, entries: &[&'a Entry], view: View) -> Vec<Self> {
        let mut sized: Vec<_> =
            entries.iter().map(|&entry| (entry, view.pixels(renderer.faces.size(entry)))).collect();
        sized.sort_by_key(|&(_, (_, height))| std::cmp::Reverse(height));

        let mut atlases: Vec<Self> = Vec::new();
        let (mut x, mut y) = (0, 0);
        for (entry, (width, height)) in sized {
            let (across, down) = (width + 2 * PADDING, height + 2 * PADDING);
            if x + across > SIDE {
                (x, y) = (0, atlases.last().map_or(0, |atlas| atlas.height));
            }
            if atlases.is_empty() || y + down > SIDE {
                atlases.push(Self {
                    width: 0,
                    height: 0,
                    entries: Vec::new(),
                    regions: Vec::new(),
                });
                (x, y) = (0, 0);
            }
            let sheet = atlases.len() - 1;
            let atlas = &mut atlases[sheet];
            atlas.entries.push(entry);
            atlas.regions.push(Region { sheet, x: x + PADDING, y: y + PADDING, width, height });
            x += across;
            (atlas.width, atlas.height) = (atlas.width.max(x), atlas.height.max(y + down));
        }
        atlases
    }

    pub fn draw(&self, renderer: &Renderer, view: View) -> DrawResult<Canvas> {
        let paste = |sheet: &mut Canvas, at: usize, card: &Canvas| {
            sheet.paste(card, self.regions[at].x, self.regions[at].y, PADDING);
        };
        renderer.draw_all_onto(
            Canvas::new(self.width, self.height),
            &self.entries,
            |it| renderer.front(it, view),
            paste,
        )
    }
}

impl AtlasIndex {
    /// `file` names an atlas, given its place in the list.
    pub fn new(atlases: &[Atlas], file: impl Fn(usize) -> String) -> Self {
        let sheets = atlases.iter().enumerate();
        let sheets = sheets.map(|(at, atlas)| AtlasImage {
            file: file(at),
            width: atlas.width,
            height: atlas.height,
        });
        let faces = atlases.iter().flat_map(|atlas| atlas.entries.iter().zip(&atlas.regions));
        let faces = faces.map(|(entry, region)| (entry.key(), *region));
        Self { padding: PADDING, sheets: sheets.collect(), faces: faces.collect() }
    }
}
