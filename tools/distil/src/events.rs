//! From lingua's tables to events: how often each symbol follows its longest history, edges included.

use anyhow::Result;
use fst::Streamer;

use crate::gram::{Counts, EDGE, Gram, ORDER, add};
use crate::lexicon::{LONGEST_WORD, Words};

/// Counts of the n-grams inside words. The table holds `ln(count(abc) / count(ab))`, so the chain rule gives
/// each n-gram's share, and the rarest was seen once.
pub fn inner_counts(table: Vec<u8>) -> Result<Counts> {
    let table = fst::Map::new(table)?;
    let mut logs = Counts::default();
    let mut entries = table.stream();
    while let Some((text, bits)) = entries.next() {
        let gram: Gram = str::from_utf8(text)?.chars().collect();
        logs.insert(gram, logs.get(&gram.history()).unwrap_or(&0.0) + f64::from_bits(bits));
    }
    let once = logs.values().copied().fold(0.0, f64::min);
    Ok(logs.into_iter().map(|(gram, log)| (gram, (log - once).exp().round())).collect())
}

/// Restores the edges of words: `abc` starts a word as often as no letter comes before it, and likewise ends one.
pub fn with_edges(inner: &Counts) -> Counts {
    let mut counts = inner.clone();
    for (&gram, &count) in inner {
        if gram.order() < ORDER {
            add(&mut counts, gram.then(EDGE), count);
        }
        if gram.order() > 1 {
            add(&mut counts, gram.history().then(EDGE), -count);
        }
    }
    let starting = |gram: Gram| [EDGE].into_iter().chain(gram.symbols()).collect::<Gram>();
    let mut events = Counts::default();
    for (&gram, &count) in &counts {
        add(&mut events, if gram.order() < ORDER { starting(gram) } else { gram }, count);
        if gram.order() > 1 && gram.suffix() != Gram::from_iter([EDGE]) {
            add(&mut events, starting(gram.suffix()), -count);
        }
    }
    events.retain(|_, count| *count > 0.0);
    events
}

/// Adds the events of one word.
pub fn add_word(events: &mut Counts, word: &str, count: f64) {
    let mut gram = Gram::from_iter([EDGE]);
    for symbol in word.chars().chain([EDGE]) {
        gram = gram.then(symbol);
        add(events, gram, count);
    }
}

/// How many words the events come from.
pub fn words(events: &Counts) -> f64 {
    events.iter().filter(|(gram, _)| gram.ends_word()).map(|(_, count)| count).sum()
}

/// The words that the events, read as a Markov chain, expect in at least the share `least` of text. Those of up to
/// three letters are counted exactly.
pub fn likely_words(events: &Counts, least: f64) -> Words {
    let mut following = rustc_hash::FxHashMap::<Gram, Vec<(char, f64)>>::default();
    for (&gram, &count) in events {
        following
            .entry(gram.history())
            .or_default()
            .extend(gram.symbols().next_back().map(|last| (last, count)));
    }
    let mut found = Words::default();
    let mut open = vec![(String::new(), Gram::from_iter([EDGE]), 1.0)];
    while let Some((word, history, share)) = open.pop() {
        let next = following.get(&history).map_or(&[][..], Vec::as_slice);
        let scale = share / next.iter().map(|(_, count)| count).sum::<f64>();
        for &(symbol, count) in next.iter().filter(|(_, count)| scale * count >= least) {
            if symbol == EDGE {
                found.insert(word.clone(), scale * count);
            } else if word.len() < LONGEST_WORD {
                open.push((format!("{word}{symbol}"), history.then(symbol).last(ORDER - 1), scale * count));
            }
        }
    }
    found
}

/// Rewrites `share` of the text letter by letter. A letter must become one letter or more.
pub fn respell(events: &mut Counts, share: f64, spelling: impl Fn(char) -> String) {
    let mut letters = rustc_hash::FxHashMap::default();
    let mut respelt = Counts::default();
    for (&gram, &count) in &*events {
        add(&mut respelt, gram, (1.0 - share) * count);
        let mut written = Gram::default();
        for (at, symbol) in gram.symbols().enumerate() {
            for letter in letters.entry(symbol).or_insert_with(|| spelling(symbol)).chars() {
                written = written.then(letter);
                if at + 1 == gram.order() {
                    add(&mut respelt, written, share * count);
                }
            }
        }
    }
    respelt.retain(|_, count| *count > 0.0);
    *events = respelt;
}

#[cfg(test)]
mod tests {
    use super::*;

    fn events_of(text: &str) -> Counts {
        let mut events = Counts::default();
        text.split(' ').for_each(|word| add_word(&mut events, word, 1.0));
        events
    }

    #[test]
    fn edges_come_back_exactly() {
        let text = "a an and band bands abandon banana a and nab";
        let mut inner = Counts::default();
        for word in text.split(' ') {
            for order in 1..=ORDER {
                for window in word.as_bytes().windows(order) {
                    add(&mut inner, window.iter().map(|&byte| char::from(byte)).collect(), 1.0);
                }
            }
        }
        assert_eq!(with_edges(&inner), events_of(text));
    }

    #[test]
    fn respelling_events_is_respelling_the_text() {
        let mut events = events_of("fuß straßenbahn aß");
        respell(&mut events, 1.0, |letter| letter.to_string().replace('ß', "ss"));
        assert_eq!(events, events_of("fuss strassenbahn ass"));
    }
}
