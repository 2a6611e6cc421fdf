//! A rectangle of values, and a window onto it that wraps at the edges.

use std::ops::{Index, IndexMut};

/// A rectangle of values in contiguous storage, indexed by `(x, y)`.
///
/// ```
/// use life_tui::Matrix;
///
/// let mut matrix = Matrix::new(3, 2);
/// matrix[(2, 1)] = 7;
/// assert_eq!(matrix.get(2, 1), Some(&7));
/// assert_eq!(matrix.get(3, 0), None);
/// ```
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct Matrix<T> {
    width: usize,
    height: usize,
    values: Vec<T>,
}

impl<T: Default> Matrix<T> {
    /// A matrix of default values.
    pub fn new(width: usize, height: usize) -> Self {
        Self::from_fn(width, height, |_, _| T::default())
    }
}

impl<T> Matrix<T> {
    /// A matrix that holds `value(x, y)` at each position.
    pub fn from_fn(width: usize, height: usize, mut value: impl FnMut(usize, usize) -> T) -> Self {
        let mut values = Vec::with_capacity(width.saturating_mul(height));
        for y in 0..height {
            values.extend((0..width).map(|x| value(x, y)));
        }
        Self { width, height, values }
    }

    /// The number of columns.
    pub fn width(&self) -> usize {
        self.width
    }

    /// The number of rows.
    pub fn height(&self) -> usize {
        self.height
    }

    /// The value at `x`, `y`, unless either is out of range.
    pub fn get(&self, x: usize, y: usize) -> Option<&T> {
        (x < self.width && y < self.height).then(|| &self[(x, y)])
    }

    /// All values, row by row.
    pub fn as_slice(&self) -> &[T] {
        &self.values
    }

    /// All values, row by row, to change.
    pub fn as_mut_slice(&mut self) -> &mut [T] {
        &mut self.values
    }

    /// A window of any size whose top-left corner is at `origin`, which may lie anywhere.
    ///
    /// # Panics
    ///
    /// If the matrix is empty.
    #[inline]
    pub fn view(&self, origin: (isize, isize), width: usize, height: usize) -> MatrixView<'_, T> {
        assert!(!self.values.is_empty(), "an empty matrix has no view");
        let wrap = |at: isize, length: usize| match usize::try_from(at) {
            Ok(at) if at < length => at,
            _ => at.rem_euclid(length as isize) as usize,
        };
        let origin = (wrap(origin.0, self.width), wrap(origin.1, self.height));
        MatrixView { matrix: self, origin, width, height }
    }

    #[inline]
    fn offset(&self, x: usize, y: usize) -> usize {
        assert!(x < self.width && y < self.height, "the position is outside the matrix");
        y * self.width + x
    }
}

impl<T> Index<(usize, usize)> for Matrix<T> {
    type Output = T;

    #[inline]
    fn index(&self, (x, y): (usize, usize)) -> &T {
        &self.values[self.offset(x, y)]
    }
}

impl<T> IndexMut<(usize, usize)> for Matrix<T> {
    #[inline]
    fn index_mut(&mut self, (x, y): (usize, usize)) -> &mut T {
        let offset = self.offset(x, y);
        &mut self.values[offset]
    }
}

/// A window onto a [`Matrix`] that wraps at both edges, as on a torus.
///
/// ```
/// use life_tui::Matrix;
///
/// let matrix = Matrix::from_fn(3, 3, |x, y| 10 * y + x);
/// let corner = matrix.view((-1, -1), 2, 2);
/// assert_eq!(corner.iter().copied().collect::<Vec<_>>(), [22, 20, 2, 0]);
/// ```
#[derive(Debug)]
pub struct MatrixView<'a, T> {
    matrix: &'a Matrix<T>,
    origin: (usize, usize),
    width: usize,
    height: usize,
}

impl<'a, T> MatrixView<'a, T> {
    /// The number of columns.
    pub fn width(&self) -> usize {
        self.width
    }

    /// The number of rows.
    pub fn height(&self) -> usize {
        self.height
    }

    /// The values in view, row by row.
    #[inline]
    pub fn iter(&self) -> impl Iterator<Item = &'a T> + use<'a, T> {
        let view = *self;
        (0..view.height).flat_map(move |y| (0..view.width).map(move |x| view.wrapped(x, y)))
    }

    #[inline]
    fn wrapped(&self, x: usize, y: usize) -> &'a T {
        // Most positions need no division.
        let wrap = |at: usize, length: usize| if at < length { at } else { at % length };
        let matrix = self.matrix;
        &matrix[(wrap(self.origin.0 + x, matrix.width), wrap(self.origin.1 + y, matrix.height))]
    }
}

impl<T> Index<(usize, usize)> for MatrixView<'_, T> {
    type Output = T;

    #[inline]
    fn index(&self, (x, y): (usize, usize)) -> &T {
        assert!(x < self.width && y < self.height, "the position is outside the view");
        self.wrapped(x, y)
    }
}

// Derived, these would demand the same of `T`.
impl<T> Copy for MatrixView<'_, T> {}

impl<T> Clone for MatrixView<'_, T> {
    fn clone(&self) -> Self {
        *self
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    #[should_panic(expected = "outside the matrix")]
    fn a_column_past_the_edge_does_not_spill_into_the_next_row() {
        let _ = Matrix::<u8>::new(3, 3)[(3, 0)];
    }

    #[test]
    fn a_view_wraps_however_far_out_and_large_it_is() {
        let matrix = Matrix::from_fn(2, 3, |x, y| (x, y));
        let view = matrix.view((-2_000_001, 3_000_002), 5, 8);
        assert_eq!(view[(0, 0)], (1, 2));
        assert_eq!(view[(4, 7)], (1, 0));
        assert_eq!(view.iter().count(), 40);
    }
}
