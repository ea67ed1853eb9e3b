//! Arithmetic that cannot overflow.

use crate::limits::NUMBER;

/// Rounds down, into the range of a fight's numbers. Ten times 30% is 3, whatever its last bit.
#[inline]
pub fn whole(n: f64) -> i32 {
    let n = (n + 1e-6).clamp(-f64::from(NUMBER), f64::from(NUMBER));
    // `floor` is a library call on plain x86-64, and this is the hottest line of a fight.
    let truncated = n as i32;
    truncated - i32::from(f64::from(truncated) > n)
}

#[inline]
pub fn add(a: i32, b: i32) -> i32 {
    a.saturating_add(b).clamp(-NUMBER, NUMBER)
}

/// Keeps a value finite. It leaves room to compare 100 times any number with a percentage of one.
#[inline]
pub fn bounded(n: f64) -> f64 {
    let most = f64::from(NUMBER) * 100.0;
    n.clamp(-most, most)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn rounding_goes_down_and_forgives_the_last_bit() {
        assert_eq!([13.75, 0.9, -0.5, 0.7 * 90.0, 1.15 * 100.0].map(whole), [13, 0, -1, 63, 115]);
    }

    #[test]
    fn numbers_stop_at_the_limit() {
        assert_eq!([1e300, f64::NEG_INFINITY, f64::NAN].map(whole), [NUMBER, -NUMBER, 0]);
        assert_eq!([add(NUMBER, NUMBER), add(-NUMBER, i32::MIN)], [NUMBER, -NUMBER]);
    }
}
