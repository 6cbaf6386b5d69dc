//! Finds e-mail addresses, phone numbers and links in text.

use std::borrow::Cow;
use std::ops::Range;

use langseam_core::links::{find_addresses, is_link};
use langseam_core::tokenize;

use super::phone::find_phone_numbers;

/// What is shown in the place of each.
pub(crate) const ADDRESS: &str = "[address]";
const PHONE: &str = "[phone]";
const LINK: &str = "[link]";

/// `text` with a placeholder for each e-mail address, phone number and link.
pub(super) fn mask(text: &str) -> Cow<'_, str> {
    let (mut masked, mut done) = (String::new(), 0);
    for (range, placeholder) in find_masks(text) {
        masked.extend([&text[done..range.start], placeholder]);
        done = range.end;
    }
    if done == 0 { text.into() } else { (masked + &text[done..]).into() }
}

/// The byte ranges to mask, in order and without overlap, each with its placeholder. One may span several tokens.
pub(crate) fn find_masks(text: &str) -> Vec<(Range<usize>, &'static str)> {
    let mut found: Vec<_> = find_addresses(text).map(|(range, _)| (range, ADDRESS)).collect();
    found.extend(find_links(text).map(|range| (range, LINK)));
    found.extend(find_phone_numbers(text).into_iter().map(|range| (range, PHONE)));
    found.sort_by_key(|(range, _)| range.start);
    found.dedup_by(|(later, _), (kept, _)| {
        let overlaps = later.start < kept.end;
        kept.end = if overlaps { kept.end.max(later.end) } else { kept.end };
        overlaps
    });
    found
}

/// linkify finds the links that have a scheme. Without one, it takes `hola.que` for a link and misses
/// `ver...example.com`, so there the tokeniser decides.
fn find_links(text: &str) -> impl Iterator<Item = Range<usize>> {
    let mut finder = linkify::LinkFinder::new();
    let with_scheme =
        finder.kinds(&[linkify::LinkKind::Url]).links(text).map(|link| link.start()..link.end());
    let has_inner_dot = |chunk: &&str| chunk.trim_end_matches('.').contains('.');
    let bare = text.split_ascii_whitespace().filter(has_inner_dot).flat_map(move |chunk| {
        let start = chunk.as_ptr().addr() - text.as_ptr().addr();
        let links = tokenize(chunk).into_iter().filter(|token| is_link(&chunk[token.clone()]));
        links.map(move |token| start + token.start..start + token.end)
    });
    with_scheme.chain(bare)
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use proptest::test_runner::{Config, RngSeed};

    use super::*;

    #[test]
    fn addresses_numbers_and_links_are_masked() {
        for (text, masked) in [
            ("an Ana <ana.b+x@example.org>.", "an Ana <[address]>."),
            ("ivo (at) example (dot) org, ivo(at)example.org", "[address], [address]"),
            ("+49 170 555 0123, (305) 555-0142 or 555-0142.", "[phone], [phone] or [phone]."),
            ("\u{202a}+1 (305) 555\u{2011}0142\u{202c}", "\u{202a}[phone]\u{202c}"),
            ("06.12.10.11.12 und 030/5550123 und ٠٥٥٥٠١٢٣٤٥", "[phone] und [phone] und [phone]"),
            ("am 28.01.2024 0170 5550123 0170 5550124", "am 28.01.2024 [phone]"),
            ("0151 11-12-90, 21 2010-2020, 089 12.10.1980", "[phone], [phone], [phone]"),
            ("電話は（０６）５５５０ー１２３４です", "電話は[phone]です"),
            ("202−555−0114, 202·555·0114, 202 • 555 • 0114", "[phone], [phone], [phone]"),
            ("call 202 555\r\n  0114 at 10:30", "call [phone] at 10:30"),
            ("612.345.678, 612 345 678, 1.202.555 0114", "[phone], [phone], [phone]"),
            ("612 345 678 $5 each", "[phone] $5 each"),
            ("(https://example.org/a?b=ana@example.org), www.example.bg", "([link]), [link]"),
            (
                "see example.com/ana or\u{a0}example.de! ver...example.com",
                "see [link] or\u{a0}[link]! ver...[link]",
            ),
            ("mail/ana@example.org/1.eml:3 http://intranet/ana", "mail/[address]/1.eml:3 [link]"),
        ] {
            assert_eq!(mask(text), masked);
        }
    }

    #[test]
    fn dates_amounts_files_and_words_stay() {
        for text in [
            "2024-01-28T15:30:00, 2024-01-28 15:30, 28/01/2024, 1.2.24 10:15, 1990-1995, ٢٨/٠١/٢٠٢٤, 28. 1. 2024",
            "2.750.000 euros, 2 750 000, 612.345.678 €, $ 12 345 678.50, 1.500.000 - 2.000.000, 3500000 pesos",
            "amig@s, @ana, z.B. hola.que 3.14 or 123456, 1234567890123456789, 1234\n\n5678",
            "corpus/a.txt:3 b.txt.gz:12 herring1.cha",
        ] {
            assert_eq!(mask(text), text);
        }
    }

    proptest! {
        #![proptest_config(Config { rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() })]

        #[test]
        fn what_is_found_slices_the_text_in_order(text in "(ab|я|@|＠|\\.|de|at|dot|://|12|2024|[ ()+:€\n\u{a0}-]){0,30}") {
            let mut done = 0;
            for (range, _) in find_masks(&text) {
                prop_assert!(done <= range.start && text.get(range.clone()).is_some_and(|part| !part.is_empty()));
                done = range.end;
            }
        }

        #[test]
        fn no_digit_of_a_number_with_a_trunk_prefix_is_left(
            number in "(0|０)[0-9]{2,4}(([ ./·−－\u{3000}\u{200b}-]| - |\n)[0-9]{2,4}){2,4}",
        ) {
            let text = format!("tel. {number}, bitte");
            prop_assert_eq!(mask(&text), "tel. [phone], bitte");
        }
    }
}
