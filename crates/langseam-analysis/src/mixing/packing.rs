//! Rows of numbers in few bytes. Each column has one width, so unpacking has no branches.

/// Appends their number, the width of each column, and the rows.
pub(super) fn pack<const N: usize>(rows: impl ExactSizeIterator<Item = [u32; N]> + Clone, out: &mut Vec<u8>) {
    let bits = rows.clone().fold([0; N], |bits, row| std::array::from_fn(|at| bits[at] | row[at]));
    let widths = bits.map(|bits: u32| 4 - bits.leading_zeros() as u8 / 8);
    out.extend(rows.len().to_le_bytes());
    out.extend(widths);
    for row in rows {
        for (number, width) in row.into_iter().zip(widths) {
            out.extend_from_slice(&number.to_le_bytes());
            out.truncate(out.len() - 4 + usize::from(width));
        }
    }
    // So that four bytes can be read at the last number too.
    out.extend([0; 4]);
}

/// Takes the rows from the start of `bytes`, which [`pack`] wrote.
pub(super) fn unpack<'a, const N: usize>(
    bytes: &mut &'a [u8],
) -> impl Iterator<Item = [u32; N]> + use<'a, N> {
    let (count, rest) = bytes.split_first_chunk().expect("the count was written");
    let (widths, rows) = rest.split_first_chunk::<N>().expect("the widths were written");
    let (count, widths) = (usize::from_le_bytes(*count), widths.map(usize::from));
    let starts: [usize; N] = std::array::from_fn(|at| widths[..at].iter().sum());
    let (masks, length) =
        (widths.map(|width| ((1u64 << (8 * width)) - 1) as u32), widths.iter().sum::<usize>());
    *bytes = &rows[count * length + 4..];
    (0..count).map(move |row| {
        std::array::from_fn(|at| {
            let number =
                rows[row * length + starts[at]..].first_chunk().expect("four more bytes were written");
            u32::from_le_bytes(*number) & masks[at]
        })
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn numbers_of_every_width_come_back() {
        let rows = [[0, 255, 256, 1 << 16, u32::MAX, 0], [0, 1, 65_535, 3, 1 << 24, 0]];
        let mut bytes = Vec::new();
        pack(rows.into_iter(), &mut bytes);
        assert_eq!(bytes.len(), size_of::<usize>() + 6 + 2 * (1 + 2 + 3 + 4) + 4);
        pack(std::iter::empty::<[u32; 2]>(), &mut bytes);
        pack([[0]; 3].into_iter(), &mut bytes);
        let mut rest = &bytes[..];
        assert!(unpack::<6>(&mut rest).eq(rows));
        assert_eq!(unpack::<2>(&mut rest).count(), 0);
        assert!(unpack::<1>(&mut rest).eq([[0]; 3]) && rest.is_empty());
    }
}
