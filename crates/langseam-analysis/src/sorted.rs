//! A map as a sorted list, which takes far less room than a tree for the few languages of one text.

/// The value under `key` in a list that is sorted by its keys. A missing one is added.
#[inline]
pub(crate) fn entry<K: Copy + Ord, V: Default>(list: &mut Vec<(K, V)>, key: K) -> &mut V {
    let at = list.binary_search_by_key(&key, |&(key, _)| key).unwrap_or_else(|at| {
        list.insert(at, (key, V::default()));
        at
    });
    &mut list[at].1
}
