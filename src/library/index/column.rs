//! A list of whole numbers, stored no wider than its largest needs.

#[derive(Clone, Debug)]
pub enum Column {
    Steps(Steps),
    U8(Vec<u8>),
    U16(Vec<u16>),
    U32(Vec<u32>),
    U64(Vec<u64>),
}

/// Numbers that rise evenly, or not at all. Most collections leave most fields empty, have one
/// format, and number their records in turn.
#[derive(Clone, Copy, Debug, Default, serde::Serialize, serde::Deserialize)]
pub struct Steps {
    first: u32,
    step: u8,
    length: usize,
}

impl Steps {
    #[inline]
    fn at(self, row: usize) -> u64 {
        u64::from(self.first).wrapping_add(u64::from(self.step).wrapping_mul(row as u64))
    }

    /// With these values after its own, if they keep to the steps.
    #[inline]
    fn extended(mut self, values: impl ExactSizeIterator<Item = u64> + Clone) -> Option<Self> {
        if self.length < 2 {
            let mut all = (0..self.length).map(|_| self.first.into()).chain(values.clone());
            let first = all.next().unwrap_or(0);
            self.step = all.next().unwrap_or(first).checked_sub(first)?.try_into().ok()?;
            self.first = first.try_into().ok()?;
        }
        let (length, step) = (self.length + values.len(), u64::from(self.step));
        let compare = |(due, wrong), value| (due + step, wrong | due ^ value);
        (values.fold((self.at(self.length), 0), compare).1 == 0).then_some(Self { length, ..self })
    }
}

impl Default for Column {
    fn default() -> Self {
        Self::zeros(0)
    }
}

impl Column {
    pub fn zeros(length: usize) -> Self {
        Self::Steps(Steps { length, ..Steps::default() })
    }

    pub fn len(&self) -> usize {
        match self {
            Self::Steps(steps) => steps.length,
            Self::U8(values) => values.len(),
            Self::U16(values) => values.len(),
            Self::U32(values) => values.len(),
            Self::U64(values) => values.len(),
        }
    }

    /// 0 past the end.
    #[inline]
    pub fn get(&self, row: usize) -> u64 {
        match self {
            Self::Steps(steps) => (row < steps.length).then(|| steps.at(row)),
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
            Self::Steps(steps) => (self.get(0), self.get(steps.length.saturating_sub(1))),
            Self::U8(values) => of(values),
            Self::U16(values) => of(values),
            Self::U32(values) => of(values),
            Self::U64(values) => of(values),
        }
    }

    #[inline]
    pub fn push(&mut self, value: u64) {
        match self {
            Self::Steps(steps) if let Some(longer) = steps.extended([value].into_iter()) => {
                *steps = longer
            }
            Self::U8(values) if let Ok(value) = value.try_into() => values.push(value),
            Self::U16(values) if let Ok(value) = value.try_into() => values.push(value),
            Self::U32(values) if let Ok(value) = value.try_into() => values.push(value),
            Self::U64(values) => values.push(value),
            _ => self.widen_for(value),
        }
    }

    pub fn extend(&mut self, values: impl ExactSizeIterator<Item = u64> + Clone) {
        if let Self::Steps(steps) = self
            && let Some(longer) = steps.extended(values.clone())
        {
            return *steps = longer;
        }
        let all_bits = values.clone().fold(0, |bits, value| bits | value);
        match self {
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
            &Self::Steps(steps) => {
                let mut column = Self::U8(Vec::new());
                (0..steps.length).for_each(|row| column.push(steps.at(row)));
                column
            }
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
        let lists: [&[u64]; 4] = [
            &[0, 0, 255, 256, 70_000, 1 << 40, 3],
            &[200, 247, 294, 341, 341],
            &[5, 4],
            &[1 << 40, 1 << 40],
        ];
        for (values, length) in
            lists.into_iter().flat_map(|values| [(values, 1), (values, 2), (values, 9)])
        {
            let mut column = Column::default();
            values.chunks(length).for_each(|some| column.extend(some.iter().copied()));
            assert_eq!(Vec::from_iter((0..column.len()).map(|row| column.get(row))), values);
        }
    }

    #[test]
    fn even_steps_take_no_room() {
        let mut column = Column::default();
        (0..9).for_each(|row| column.push(182 + 47 * row));
        assert!(matches!(column, Column::Steps(_)));
        assert_eq!((column.bounds(), column.get(9)), ((182, 558), 0));
    }
}
