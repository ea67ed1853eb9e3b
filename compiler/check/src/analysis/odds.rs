//! Exact draw odds: the multivariate hypergeometric distribution.

/// Binomial coefficients of a larger deck overflow a float.
pub const DECK_SIZE: usize = 1_000;

/// Some cards of a deck, and how many of them a hand must hold.
#[derive(Debug, Clone, Copy)]
pub struct Group {
    pub cards: usize,
    pub at_least: usize,
    pub at_most: usize,
}

/// The chance that a hand meets every group's need. The groups must fit in the deck.
pub fn chance(size: usize, hand: usize, groups: &[Group]) -> f64 {
    let hand = hand.min(size);
    let others = size.saturating_sub(groups.iter().map(|group| group.cards).sum());
    // `ways[n]` counts the ways to draw `n` cards from the groups so far.
    let mut ways = binomials(others, hand);
    for group in groups {
        let of_group = binomials(group.cards, hand);
        let with_group = |n: usize| {
            (group.at_least..=group.at_most.min(n)).map(|k| of_group[k] * ways[n - k]).sum()
        };
        ways = (0..=hand).map(with_group).collect();
    }
    // Adding zero turns the -0 of an empty sum into 0.
    ways[hand] / binomials(size, hand)[hand] + 0.0
}

/// `n` choose 0, 1, ... `up_to`.
fn binomials(n: usize, up_to: usize) -> Vec<f64> {
    let mut row = vec![1.0];
    for k in 0..up_to {
        row.push(row[k] * n.saturating_sub(k) as f64 / (k + 1) as f64);
    }
    row
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn agrees_with_counting_every_hand() {
        let groups = [
            Group { cards: 3, at_least: 1, at_most: 2 },
            Group { cards: 4, at_least: 2, at_most: 9 },
        ];
        let hands: Vec<u32> = (0..1 << 12).filter(|hand: &u32| hand.count_ones() == 5).collect();
        let is_good = |hand: &&u32| {
            (1..=2).contains(&(*hand & 0b111).count_ones())
                && (*hand & 0b111_1000).count_ones() >= 2
        };
        assert_eq!(
            chance(12, 5, &groups),
            hands.iter().filter(is_good).count() as f64 / hands.len() as f64
        );
    }

    #[test]
    fn the_largest_deck_stays_finite() {
        let odds = chance(DECK_SIZE, DECK_SIZE / 2, &[Group { cards: 1, at_least: 1, at_most: 1 }]);
        assert!((odds - 0.5).abs() < 1e-9, "{odds}");
    }
}
