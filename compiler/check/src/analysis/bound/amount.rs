//! Arithmetic on numbers that are known only within a range.

/// Keeps every result finite, however a play multiplies.
const LARGEST: f64 = 1e18;

#[derive(Debug, Clone, Copy, Default, PartialEq)]
pub struct Amount {
    pub least: f64,
    /// The most that the stated numbers make it.
    pub most: f64,
    /// It grows with something that is not stated.
    pub is_scaled: bool,
}

impl Amount {
    pub fn exactly(number: f64) -> Self {
        Self { least: number, most: number, is_scaled: false }
    }

    /// Nothing, or as much as is stated so far, or more.
    pub fn scaled(stated: f64) -> Self {
        Self { least: 0.0, most: stated, is_scaled: true }
    }

    /// One or the other.
    pub fn or(self, other: Self) -> Self {
        Self { least: self.least.min(other.least), ..self.max(other) }
    }

    pub fn plus(self, other: Self) -> Self {
        Self {
            least: self.least + other.least,
            most: finite(self.most + other.most),
            is_scaled: self.is_scaled || other.is_scaled,
        }
    }

    pub fn times(self, other: Self) -> Self {
        let (most, is_scaled) = (finite(self.most * other.most), self.is_scaled || other.is_scaled);
        match (self.exact(), other.exact()) {
            (_, Some(factor)) => self.times_exactly(factor),
            (Some(factor), _) => other.times_exactly(factor),
            _ if self.least >= 0.0 && other.least >= 0.0 => {
                Self { least: finite(self.least * other.least), most, is_scaled }
            }
            _ => Self { least: -LARGEST, most: most.max(0.0), is_scaled: true },
        }
    }

    fn times_exactly(self, factor: f64) -> Self {
        let (least, most) = (finite(self.least * factor), finite(self.most * factor));
        if factor >= 0.0 {
            return Self { least, most, ..self };
        }
        // The ends change places, and so does the one that has no limit.
        let is_scaled = self.least <= -LARGEST;
        let most_of_other = if self.is_scaled { -LARGEST } else { most };
        Self { least: most_of_other, most: if is_scaled { 0.0 } else { least }, is_scaled }
    }

    pub fn divided(self, by: Self) -> Self {
        let (least, most) = match by.exact() {
            Some(0.0) => return Self::default(),
            Some(by) if by > 0.0 => (self.least / by, self.most / by),
            _ => (self.least.min(0.0), self.most / by.least.max(1.0)),
        };
        Self { least: least.floor(), most: finite(most).floor(), ..self }
    }

    pub fn max(self, other: Self) -> Self {
        Self {
            least: self.least.max(other.least),
            most: self.most.max(other.most),
            is_scaled: self.is_scaled || other.is_scaled,
        }
    }

    /// What is scaled is taken to reach a stated limit.
    pub fn min(self, other: Self) -> Self {
        let most = match (self.is_scaled, other.is_scaled) {
            (true, false) => other.most,
            (false, true) => self.most,
            _ => self.most.min(other.most),
        };
        let (least, is_scaled) = (self.least.min(other.least), self.is_scaled && other.is_scaled);
        Self { least, most, is_scaled }
    }

    fn exact(self) -> Option<f64> {
        (self.least == self.most && !self.is_scaled).then_some(self.most)
    }
}

pub fn finite(number: f64) -> f64 {
    number.clamp(-LARGEST, LARGEST)
}
