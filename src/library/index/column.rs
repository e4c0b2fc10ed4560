//! A list of whole numbers, stored no wider than its largest needs.

#[derive(Clone, Debug)]
pub enum Column {
    /// This many zeros: most collections leave most fields empty.
    Zeros(usize),
    U8(Vec<u8>),
    U16(Vec<u16>),
    U32(Vec<u32>),
    U64(Vec<u64>),
}

impl Default for Column {
    fn default() -> Self {
        Self::Zeros(0)
    }
}

impl Column {
    pub fn len(&self) -> usize {
        match self {
            Self::Zeros(length) => *length,
            Self::U8(values) => values.len(),
            Self::U16(values) => values.len(),
            Self::U32(values) => values.len(),
            Self::U64(values) => values.len(),
        }
    }

    /// 0 past the end.
    pub fn get(&self, row: usize) -> u64 {
        match self {
            Self::Zeros(_) => None,
            Self::U8(values) => values.get(row).map(|&value| value.into()),
            Self::U16(values) => values.get(row).map(|&value| value.into()),
            Self::U32(values) => values.get(row).map(|&value| value.into()),
            Self::U64(values) => values.get(row).copied(),
        }
        .unwrap_or(0)
    }

    /// The least and the greatest value, or zeros.
    pub fn bounds(&self) -> (u64, u64) {
        fn of<T: Copy + Ord + Into<u64>>(values: &[T]) -> (u64, u64) {
            let widened = |value: Option<T>| value.map_or(0, Into::into);
            (
                widened(values.iter().copied().reduce(T::min)),
                widened(values.iter().copied().reduce(T::max)),
            )
        }
        match self {
            Self::Zeros(_) => (0, 0),
            Self::U8(values) => of(values),
            Self::U16(values) => of(values),
            Self::U32(values) => of(values),
            Self::U64(values) => of(values),
        }
    }

    #[inline]
    pub fn push(&mut self, value: u64) {
        match self {
            Self::Zeros(length) if value == 0 => *length += 1,
            Self::U8(values) if let Ok(value) = value.try_into() => values.push(value),
            Self::U16(values) if let Ok(value) = value.try_into() => values.push(value),
            Self::U32(values) if let Ok(value) = value.try_into() => values.push(value),
            Self::U64(values) => values.push(value),
            _ => self.widen_for(value),
        }
    }

    pub fn extend(&mut self, values: impl ExactSizeIterator<Item = u64> + Clone) {
        let all_bits = values.clone().fold(0, |bits, value| bits | value);
        match self {
            Self::Zeros(length) if all_bits == 0 => *length += values.len(),
            Self::U8(stored) if all_bits < 1 << 8 => stored.extend(values.map(|value| value as u8)),
            Self::U16(stored) if all_bits < 1 << 16 => {
                stored.extend(values.map(|value| value as u16))
            }
            Self::U32(stored) if all_bits < 1 << 32 => {
                stored.extend(values.map(|value| value as u32))
            }
            _ => values.for_each(|value| self.push(value)),
        }
    }

    #[cold]
    fn widen_for(&mut self, value: u64) {
        *self = match &*self {
            Self::Zeros(length) => Self::U8(vec![0; *length]),
            Self::U8(values) => Self::U16(values.iter().copied().map(u16::from).collect()),
            Self::U16(values) => Self::U32(values.iter().copied().map(u32::from).collect()),
            wide => Self::U64((0..wide.len()).map(|row| wide.get(row)).collect()),
        };
        self.push(value);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn values_survive_every_widening() {
        let values = [0, 0, 255, 256, 70_000, 1 << 40, 3];
        let mut column = Column::default();
        values.chunks(2).for_each(|pair| column.extend(pair.iter().copied()));
        assert_eq!(Vec::from_iter((0..column.len()).map(|row| column.get(row))), values);
    }
}
