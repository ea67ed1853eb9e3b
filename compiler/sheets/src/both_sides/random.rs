use rand_pcg::Pcg32;
use rand_pcg::rand_core::Rng;

pub struct Random {
    generator: Pcg32,
    count: usize,
}

impl Random {
    pub fn new(seed: u64, case: u64) -> Self {
        Self { generator: Pcg32::new(seed, case), count: 100 }
    }

    pub fn below(&mut self, end: usize) -> usize {
        self.generator.next_u32() as usize % end
    }

    pub fn one_in(&mut self, n: usize) -> bool {
        self.below(n) == 0
    }

    pub fn pick<'a, T>(&mut self, items: &'a [T]) -> &'a T {
        &items[self.below(items.len())]
    }

    pub fn shuffle<T>(&mut self, items: &mut [T]) {
        (1..items.len()).for_each(|at| items.swap(at, self.below(at + 1)));
    }

    /// A number that has not been given before.
    pub fn fresh(&mut self) -> usize {
        self.count += 1;
        self.count
    }

    /// Another cell for a column, which may be empty. A list keeps some of its `old` items.
    pub fn cell(&mut self, column: &str, old: &str) -> String {
        let n = self.fresh();
        match column {
            "name" => format!("Name {n}"),
            _ if self.one_in(4) => String::new(),
            "cost" | "upgrade.cost" => n.to_string(),
            "tags" => {
                let old = old.split(", ").filter(|item| !item.is_empty() && !self.one_in(3));
                let mut items: Vec<String> = old.map(String::from).collect();
                items.extend([format!("t{n}"), format!("u{n}")]);
                self.shuffle(&mut items);
                items.join(", ")
            }
            _ => self.pick(&["0N", "1-N", "=N", "Say N # é", "N%"]).replace('N', &n.to_string()),
        }
    }
}
