//! Weighted rewrite rules, and the beam search that applies them.
//!
//! A table is a list of rules, separated by `;` or a line break. A rule is a pattern and its spellings:
//!
//! ```text
//! k/@_@ g k:.3
//! ```
//!
//! This spells `k` between vowels as `g`, or 0.3 times as often as `k`. A weight is 1 unless given, and `-`
//! is the empty spelling. The context after `/` is optional. Each side of its `_` lists the symbols allowed
//! there, where `#` is the edge of the word, `@` any vowel and `%` any other symbol; an empty side allows
//! anything. The longest pattern that matches wins, and of equally long ones the last.

use std::collections::BTreeMap;

/// Spellings with their weights.
pub type Spellings = Vec<(String, f64)>;

/// How many partial spellings the search keeps. It exceeds the number returned because some later merge.
const BEAM_WIDTH: usize = 12;

struct Rule {
    pattern: Vec<char>,
    before: &'static str,
    after: &'static str,
    spellings: Spellings,
}

impl Rule {
    fn parse(text: &'static str) -> Option<Self> {
        let mut fields = text.split_whitespace();
        let head = fields.next()?;
        let (pattern, context) = head.split_once('/').unwrap_or((head, "_"));
        let (before, after) = context.split_once('_').expect("a rule's context has a `_`");
        let mut spellings: Spellings = fields
            .map(|field| {
                let (latin, weight) = field.split_once(':').unwrap_or((field, "1"));
                (latin.replace('-', ""), weight.parse().expect("a rule's weight is a number"))
            })
            .collect();
        assert!(!spellings.is_empty(), "the rule `{text}` has no spelling");
        normalise(&mut spellings);
        Some(Self { pattern: pattern.chars().collect(), before, after, spellings })
    }
}

/// One convention for spelling a language.
pub struct Rules {
    vowels: &'static str,
    by_first_symbol: BTreeMap<char, Vec<Rule>>,
}

impl Rules {
    /// Parses `tables`, of which the later override the earlier. `vowels` lists what `@` stands for.
    ///
    /// # Panics
    ///
    /// If a rule is malformed.
    pub fn new(vowels: &'static str, tables: &[&'static str]) -> Self {
        let mut by_first_symbol = BTreeMap::<char, Vec<Rule>>::new();
        for rule in tables.iter().flat_map(|table| table.split([';', '\n'])).filter_map(Rule::parse) {
            by_first_symbol.entry(rule.pattern[0]).or_default().push(rule);
        }
        Self { vowels, by_first_symbol }
    }

    /// The likeliest spellings of `symbols`, or none if some symbol has no rule.
    pub fn spell(&self, symbols: &[char]) -> Spellings {
        let mut beam = vec![(String::new(), 1.0)];
        let mut at = 0;
        while at < symbols.len() {
            let Some(rule) = self.rule_at(symbols, at) else { return Vec::new() };
            beam = (beam.iter())
                .flat_map(|(start, p)| rule.spellings.iter().map(move |(s, q)| (start.clone() + s, p * q)))
                .collect();
            keep_likeliest(&mut beam, BEAM_WIDTH);
            at += rule.pattern.len();
        }
        normalise(&mut beam);
        beam
    }

    fn rule_at(&self, symbols: &[char], at: usize) -> Option<&Rule> {
        let (left, rest) = symbols.split_at(at);
        (self.by_first_symbol.get(&rest[0])?.iter())
            .filter(|rule| rest.starts_with(&rule.pattern))
            .filter(|rule| self.allows(rule.before, left.last()))
            .filter(|rule| self.allows(rule.after, rest.get(rule.pattern.len())))
            .max_by_key(|rule| rule.pattern.len())
    }

    fn allows(&self, context: &str, neighbour: Option<&char>) -> bool {
        let Some(&symbol) = neighbour else { return context.is_empty() || context.contains('#') };
        let class = if self.vowels.contains(symbol) { '@' } else { '%' };
        context.is_empty() || context.contains([symbol, class])
    }
}

/// Merges equal spellings and keeps the `count` likeliest, in order. Ties go by the alphabet.
pub fn keep_likeliest(spellings: &mut Spellings, count: usize) {
    spellings.sort_by(|a, b| a.0.cmp(&b.0));
    spellings.dedup_by(|next, kept| {
        let same = next.0 == kept.0;
        if same {
            kept.1 += next.1;
        }
        same
    });
    spellings.sort_by(|a, b| b.1.total_cmp(&a.1));
    spellings.truncate(count);
}

/// Scales the weights to sum to one.
pub fn normalise(spellings: &mut Spellings) {
    let total: f64 = spellings.iter().map(|(_, weight)| weight).sum();
    spellings.iter_mut().for_each(|(_, weight)| *weight /= total);
}

#[cfg(test)]
mod tests {
    use super::*;

    fn spell(table: &'static str, word: &str) -> Spellings {
        Rules::new("a", &[table]).spell(&word.chars().collect::<Vec<_>>())
    }

    #[test]
    fn the_longest_pattern_wins_and_then_the_last() {
        assert_eq!(spell("kk x; a a; k k; k/@_@ g; k/_# -", "kakakkak"), [("kagaxa".into(), 1.0)]);
    }

    #[test]
    fn equal_spellings_add_their_probabilities() {
        let expected = [("a".into(), 0.5), ("".into(), 0.25), ("aa".into(), 0.25)];
        assert_eq!(spell("a a -", "aa"), expected);
    }
}
