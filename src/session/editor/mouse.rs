//! What the mouse does. It pans while watching, and draws, selects and carries while editing.

use super::{Desk, Editor};
use crate::error::Result;
use crate::geometry::{Point, Transform};
use crate::session::{Button, Gesture, Tool};

/// What a drag is doing.
#[derive(Clone, Copy)]
pub(super) enum Grip {
    /// Keeping this cell under the pointer.
    Pan(Point),
    /// Drawing, or else erasing.
    Paint(bool),
    Select,
    Carry,
}

impl Editor {
    pub fn point(
        &mut self,
        gesture: Gesture,
        pixel: (usize, usize),
        desk: &mut Desk<'_>,
    ) -> Result<()> {
        let cell = desk.camera.cell_at(pixel);
        let from = std::mem::replace(&mut self.cursor, cell);
        self.has_been_placed = true;
        match (gesture, self.grip) {
            (Gesture::Wheel(steps), _) => desk.camera.zoom_by(steps, Some(pixel)),
            (Gesture::Press(button), _) => self.grip = self.press(button, desk)?,
            (Gesture::Drag, Some(Grip::Pan(held))) => desk.camera.pan(held - cell),
            (Gesture::Drag, Some(Grip::Paint(alive))) => self.paint(from, alive, desk)?,
            (Gesture::Drag, Some(Grip::Select)) => self.extend_selection(desk),
            (Gesture::Release, grip) => {
                self.grip = None;
                match grip {
                    Some(Grip::Select) => self.tool = None,
                    Some(Grip::Carry) => self.place(desk)?,
                    _ => {}
                }
            }
            (Gesture::Hover | Gesture::Drag, _) => {}
        }
        Ok(())
    }

    fn press(&mut self, button: Button, desk: &mut Desk<'_>) -> Result<Option<Grip>> {
        let (cell, is_floating) = (self.cursor, self.floating.is_some());
        match button {
            Button::Middle => return Ok(Some(Grip::Pan(cell))),
            Button::Left if !self.is_active => return Ok(Some(Grip::Pan(cell))),
            Button::Left if is_floating => self.place(desk)?,
            Button::Right if is_floating => self.transform(Transform::CLOCKWISE, desk)?,
            _ if button == Button::Right || self.tool == Some(Tool::Select) => {
                self.is_active = true;
                self.begin_selection(desk);
                return Ok(Some(Grip::Select));
            }
            _ if self.selection.is_some_and(|selection| selection.contains(cell)) => {
                self.lift(Some(cell), desk)?;
                return Ok(Some(Grip::Carry));
            }
            _ if self.selection.is_some() => self.selection = None,
            _ => {
                let alive = self.tool.map_or(!self.is_on_cell(desk), |tool| tool == Tool::Draw);
                self.stroke = None;
                self.paint(cell, alive, desk)?;
                return Ok(Some(Grip::Paint(alive)));
            }
        }
        Ok(None)
    }
}
