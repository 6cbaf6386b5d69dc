//! The scripts that each class is written in. A word never goes to a class that lacks its script.

use crate::text::Script;

/// The emission of a word in a class that lacks its script, and that of the unknown class where every other does.
/// No context outweighs either.
const LACKING: f32 = 1e-14;
const STRANGE: f32 = 1e12;

/// The scripts of each class but the unknown one.
#[derive(Clone, Debug, Default)]
pub(crate) struct Scripts(pub(crate) Vec<Vec<Script>>);

impl Scripts {
    pub(crate) fn new(of_classes: Vec<Vec<Script>>) -> Self {
        Self(of_classes)
    }

    #[inline]
    pub(super) fn has(&self, script: Script) -> bool {
        self.0.iter().any(|own| own.contains(&script))
    }

    /// Whether two classes have a script in common.
    pub(crate) fn overlap(&self, one: usize, other: usize) -> bool {
        self.0
            .get(one)
            .zip(self.0.get(other))
            .is_some_and(|(one, other)| one.iter().any(|script| other.contains(script)))
    }

    /// Rules out the classes that lack a word's script. The last emission is the unknown class's.
    #[inline]
    pub(crate) fn mask(&self, script: Script, emissions: &mut [f32]) {
        if !self.has(script) {
            emissions.fill(1.0);
            emissions[emissions.len() - 1] = STRANGE;
        } else if self.0.iter().any(|own| !own.contains(&script)) {
            for (emission, own) in emissions.iter_mut().zip(&self.0) {
                *emission = if own.contains(&script) { *emission } else { LACKING };
            }
            // Rescales, since the word's best class may be one that is now ruled out.
            let top = emissions[..self.0.len()].iter().copied().fold(LACKING, f32::max);
            let own = emissions.iter_mut().zip(&self.0).filter(|(_, own)| top < 1.0 && own.contains(&script));
            own.for_each(|(emission, _)| *emission = (*emission / top).max(1e-4));
        }
    }

    pub(super) fn validate(&self, classes: usize) -> bool {
        self.0.len() < classes
    }
}
