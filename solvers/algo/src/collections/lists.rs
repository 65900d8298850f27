//! Many short lists in one array (compressed sparse rows), which takes two allocations in all.

use std::convert::TryFrom;
use std::ops::Index;

#[derive(Clone, Debug)]
pub(crate) struct Lists<T> {
    /// List `i` is `values[starts[i]..starts[i + 1]]`.
    starts: Vec<u32>,
    values: Vec<T>,
}

impl<T: Copy + Default> Lists<T> {
    pub fn new() -> Lists<T> {
        Lists::with_capacity(0, 0)
    }

    pub fn with_capacity(lists: usize, values: usize) -> Lists<T> {
        let mut starts = Vec::with_capacity(lists + 1);
        starts.push(0);
        Lists { starts, values: Vec::with_capacity(values) }
    }

    /// Deals `(list, value)` pairs into `count` lists, keeping their order.
    pub fn group(count: usize, pairs: impl Iterator<Item = (u32, T)> + Clone) -> Lists<T> {
        // Two places late, so that dealing turns each cursor into the start of the next list.
        let mut starts = vec![0u32; count + 2];
        let sizes = &mut starts[2..];
        pairs.clone().for_each(|(list, _)| sizes[list as usize] += 1);
        let mut total = 0;
        for size in sizes {
            total += *size as usize;
            *size = narrow(total);
        }
        let mut values = vec![T::default(); total];
        pairs.for_each(|(list, value)| {
            let cursor = &mut starts[list as usize + 1];
            values[*cursor as usize] = value;
            *cursor += 1;
        });
        starts.pop();
        Lists { starts, values }
    }

    pub fn push(&mut self, list: impl IntoIterator<Item = T>) {
        self.values.extend(list);
        self.starts.push(narrow(self.values.len()));
    }

    pub fn iter(&self) -> impl Iterator<Item = &[T]> + Clone + '_ {
        self.starts.windows(2).map(move |ends| &self.values[ends[0] as usize..ends[1] as usize])
    }

    /// All lists joined.
    pub fn into_values(self) -> Vec<T> {
        self.values
    }

    pub fn total(&self) -> usize {
        self.values.len()
    }

    pub fn len(&self) -> usize {
        self.starts.len() - 1
    }
}

impl<T> Index<usize> for Lists<T> {
    type Output = [T];

    #[inline]
    fn index(&self, list: usize) -> &[T] {
        &self.values[self.starts[list] as usize..self.starts[list + 1] as usize]
    }
}

#[inline]
fn narrow(length: usize) -> u32 {
    u32::try_from(length).expect("fewer than 2^32 values")
}
