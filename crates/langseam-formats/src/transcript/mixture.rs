//! The two languages of a mixed word.

use langseam::Token;

/// The classes of a token's stem and affix, if it has both.
pub(super) fn mixture(token: &Token<'_>) -> Option<[usize; 2]> {
    Some([token.language?.index()?, token.affix_language?.index()?])
}
