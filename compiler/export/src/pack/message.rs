//! Writes MessagePack as it goes, with no tree of values in between.

use rmp::encode::{write_array_len, write_map_len};
use serde::Serialize;

/// Some MessagePack values in a row. A write to memory cannot fail, so no call returns an error.
#[derive(Default)]
pub struct Message(pub Vec<u8>);

/// A map that is being written.
pub struct Pairs<'a> {
    message: &'a mut Message,
    count: u32,
}

impl Message {
    pub fn put(&mut self, value: &(impl Serialize + ?Sized)) {
        let _ = rmp_serde::encode::write_named(&mut self.0, value);
    }

    /// Starts a map whose keys and values the caller goes on to write.
    pub fn open_map(&mut self, pairs: usize) {
        let _ = write_map_len(&mut self.0, pairs as u32);
    }

    pub fn open_list(&mut self, items: usize) {
        let _ = write_array_len(&mut self.0, items as u32);
    }

    pub fn list<T>(&mut self, items: &[T], mut write: impl FnMut(&mut Self, &T)) {
        self.open_list(items.len());
        items.iter().for_each(|item| write(self, item));
    }

    /// A map whose size is not known until it has been written.
    pub fn map(&mut self, write: impl FnOnce(&mut Pairs<'_>)) {
        let start = self.0.len();
        self.open_map(0);
        let mut pairs = Pairs { message: self, count: 0 };
        write(&mut pairs);
        let (count, mut room) = (pairs.count, [0; 5]);
        let mut unused = &mut room[..];
        let _ = write_map_len(&mut unused, count);
        match 5 - unused.len() {
            1 => self.0[start] = room[0],
            length => drop(self.0.splice(start..=start, room.into_iter().take(length))),
        }
    }
}

impl Pairs<'_> {
    /// Writes a key. Its value must follow.
    pub fn key(&mut self, key: &str) -> &mut Message {
        self.count += 1;
        self.message.put(key);
        self.message
    }

    pub fn put(&mut self, key: &str, value: &(impl Serialize + ?Sized)) {
        self.key(key).put(value);
    }

    /// Leaves the key out if there is no value.
    pub fn put_some(&mut self, key: &str, value: Option<impl Serialize>) {
        if let Some(value) = value {
            self.put(key, &value);
        }
    }
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeMap;

    use super::*;

    #[test]
    fn a_map_of_any_size_is_what_serde_writes() {
        for size in [0, 15, 16, 70_000] {
            let map: BTreeMap<_, _> = (0..size).map(|n| (n.to_string(), n)).collect();
            let mut message = Message::default();
            message.map(|pairs| map.iter().for_each(|(key, n)| pairs.put(key, n)));
            assert_eq!(message.0, rmp_serde::to_vec(&map).unwrap());
        }
    }
}
