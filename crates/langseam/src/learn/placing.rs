//! Decides which classes there are and which language each is, from the text and from what is known.

use super::advice::Advice;
use super::leads::Leads;
use super::search::{self, Search};
use super::study::Study;
use super::writing;
use crate::context::Gap;
use crate::corpus::Corpus;
use crate::profile::{self, Presence, Recognition};
use crate::table::{self, Table};
use crate::text::Script;
use crate::{Languages, MAX_LANGUAGES, Options};

/// Profiles look for languages in at most this many words. If that is the whole text and they explain it, they
/// know better than a search of it would.
const SHORT_TEXT: usize = 2000;

/// Profiles explain a text when less than this share of it seems to be in no profiled language.
const UNPROFILED: f32 = 0.03;

/// From this many words on, a class is judged as a whole rather than by the few words that suggested it.
const JUDGED_WORDS: f32 = 100.0;

/// In a long text, a language that only profiles suggest must have this share; less is names and quotations.
const LEAST_FOUND_SHARE: f32 = 0.015;

/// The classes of a study, each with its lead if it has one.
pub(super) struct Placing<'a> {
    pub(super) search: Search<'a>,
    pub(super) leads: Leads,
    /// Whether some class is there only because so many were asked for.
    pub(super) doubtful: bool,
    advice: Advice,
    /// How many classes there must be at least, if there are leads for them.
    least: usize,
}

impl<'a> Placing<'a> {
    pub(super) fn new(study: &'a Study, options: &Options) -> Self {
        let (corpus, wanted) = (&study.corpus, options.languages.count());
        let (search, leads) = (Search::new(study, options.seed), Leads::told(options, corpus));
        let mut placing =
            Self { search, leads, doubtful: false, advice: Advice::default(), least: wanted.unwrap_or(2) };
        let codes_told = matches!(options.languages, Languages::Codes(_));
        let looks =
            options.builtin && !codes_told && wanted.is_none_or(|wanted| placing.leads.all.len() < wanted);
        let short = corpus.types.len() <= SHORT_TEXT;

        let look = || if looks { present(corpus) } else { Presence::default() };
        let presence = if short { look() } else { Presence::default() };
        let all_profiled = codes_told && placing.leads.all.iter().all(|lead| lead.builtin.is_some());
        let searches = wanted != Some(1) && !(short && (all_profiled || explains(&presence)));
        let (presence, ()) = rayon::join(
            || if short { presence } else { look() },
            || {
                if searches {
                    placing.search.split_naturally(wanted)
                }
            },
        );

        placing.place((0..placing.leads.all.len()).collect(), |_| true);
        if looks {
            placing.place_found(&presence, wanted.unwrap_or(MAX_LANGUAGES), short);
        }
        placing.drop_empty();
        if let Some(wanted) = wanted {
            placing.fill(wanted, codes_told);
        }
        placing
    }

    /// Gives each of these leads the class that it explains best if it `may_take` one of that writing system,
    /// and else a class of its own.
    fn place(&mut self, mut leads: Vec<usize>, may_take: impl Fn(Script) -> bool) {
        leads.retain(|&lead| !self.leads.all[lead].sources.is_empty());
        if leads.is_empty() {
            return;
        }
        let explained = self.leads.explain(self.search.study, &mut self.advice);
        let before = self.search.classes.len();
        loop {
            let fits = fits(self.search.study, &self.search.lexicon.shares, &explained);
            let top = |lead: usize| fits[lead][table::best(&fits[lead])];
            leads.sort_by(|&a, &b| top(b).total_cmp(&top(a)));
            let mut homeless = leads.clone();
            homeless.retain(|&lead| {
                let home = &mut self.search.classes[table::best(&fits[lead])];
                !may_take(home.system) || *home.lead.get_or_insert(lead) != lead
            });
            // Beside a broad lead, a narrow one can have whatever that does not explain.
            let contrast = self.search.classes.iter().any(|class| self.leads.is_broad(class.lead));
            let narrow = |lead: usize| !self.leads.is_broad(Some(lead));
            let needs_split = !contrast
                && self.search.classes.len() < self.least
                && homeless.iter().any(|&lead| narrow(lead));
            if needs_split && let Some(convincing) = self.search.split_anyway() {
                self.doubtful |= !convincing;
                self.search
                    .classes
                    .iter_mut()
                    .for_each(|class| _ = class.lead.take_if(|lead| leads.contains(lead)));
                continue;
            }
            for lead in homeless {
                let rest = if contrast && narrow(lead) { 1.0 } else { 0.0 };
                let taken =
                    |number: usize| explained[number][lead] + rest * explained[number][self.leads.all.len()];
                self.search.seed_class(Some(lead), table::best(&fits[lead]), taken);
            }
            break;
        }
        if self.search.classes.len() > before {
            self.relearn();
        }
    }

    /// Names the classes that profiles recognise, and adds the languages that only profiles find.
    fn place_found(&mut self, presence: &Presence, most: usize, short: bool) {
        for class in 0..self.search.classes.len() {
            if self.search.classes[class].lead.is_none() && !(short && explains(presence)) {
                let recognised = self.recognise(class).filter(|found| found.strong);
                self.search.classes[class].lead =
                    recognised.and_then(|found| self.leads.add_found(found.closest));
            }
        }
        let may_take = |system| explains(presence) || short && explains_system(presence, system);
        let taken = self
            .search
            .classes
            .iter()
            .filter(|class| !may_take(class.system) || class.lead.is_some())
            .count();
        let found = presence
            .languages
            .iter()
            .filter(|found| found.strong && (short || found.share >= LEAST_FOUND_SHARE));
        let new = found.filter_map(|found| self.leads.add_found(found.language));
        let new: Vec<_> = new.take(most.saturating_sub(taken)).collect();
        let (before, seeded) = (self.search.classes.len(), self.search.seeded);
        self.place(new.clone(), may_take);

        let shares = self.search.study.emissions(&self.search.lexicon.shares).0;
        for class in (0..self.search.classes.len()).rev() {
            let Some(lead) = self.search.classes[class].lead.filter(|lead| new.contains(lead)) else {
                continue;
            };
            let confirms =
                |found: Recognition| found.strong && found.closest.code == self.leads.all[lead].code;
            let refuted = match self.recognise(class) {
                Some(found) => !confirms(found) || (!short && shares[class] < LEAST_FOUND_SHARE),
                None => !short,
            };
            if refuted && class >= before {
                self.search.remove_class(class);
            } else if refuted {
                self.search.classes[class].lead = None;
            }
        }
        self.search.seeded &= seeded || self.search.classes.len() > before;
    }

    /// Adds classes until there are as many languages as were asked for, or the text can give no more.
    fn fill(&mut self, wanted: usize, codes_told: bool) {
        let mut rest_seeded = false;
        while self.search.languages().len() < wanted {
            let all_led = self.search.classes.iter().all(|class| class.lead.is_some());
            let broad = self.search.classes.iter().any(|class| self.leads.is_broad(class.lead));
            let tiny = !search::can_split(&self.search.study.corpus);
            if all_led && !rest_seeded && if tiny { codes_told } else { broad } {
                // What no lead explains is the best guess at the language that nothing is known of.
                let (explained, none) =
                    (self.leads.explain(self.search.study, &mut self.advice), self.leads.all.len());
                let home =
                    table::best(&fits(self.search.study, &self.search.lexicon.shares, &explained)[none]);
                self.search.seed_class(None, home, |number| explained[number][none]);
                (rest_seeded, self.doubtful) = (true, self.doubtful || !codes_told);
                self.relearn();
                continue;
            }
            let Some(convincing) = self.search.split_anyway() else { return };
            self.doubtful |= !convincing;
            let placed = self.search.classes.iter_mut().filter_map(|class| class.lead.take()).collect();
            self.place(placed, |_| true);
        }
    }

    /// Removes the classes without a lead that the leads have left nothing of.
    fn drop_empty(&mut self) {
        let corpus = &self.search.study.corpus;
        let words = self.search.lexicon.shares.weighted_sum(corpus.counts.iter().copied());
        for (class, words) in words.into_iter().enumerate().rev() {
            if self.search.classes[class].lead.is_none() && words < 0.5 {
                self.search.remove_class(class);
            }
        }
    }

    fn relearn(&mut self) {
        self.advice.assign(&self.leads, &self.search);
        self.search.relearn(&mut self.advice);
    }

    /// What the profiles make of a class that is large enough to judge.
    fn recognise(&self, class: usize) -> Option<Recognition> {
        let words = self.search.study.words_of(&self.search.lexicon.shares, &[class]);
        (words.iter().map(|word| word.1).sum::<f32>() >= JUDGED_WORDS).then(|| profile::recognise(&words))?
    }
}

/// For each column of `explained`, how well it suits each class: the words that it explains there, over a root
/// of the class's size. The words alone would favour a large class, and their share of it a small one.
fn fits(study: &Study, shares: &Table, explained: &Table) -> Table {
    let weights = || study.corpus.counts.iter().map(|count| count.sqrt());
    let sizes = shares.weighted_sum(weights());
    let mut fits = Table::filled(0, sizes.len(), 0.0);
    for lead in 0..explained.columns() {
        let sums =
            shares.weighted_sum(explained.rows().zip(weights()).map(|(row, weight)| row[lead] * weight));
        fits.push(
            &sums.iter().zip(&sizes).map(|(sum, size)| sum / (size + 0.1).sqrt().sqrt()).collect::<Vec<_>>(),
        );
    }
    fits
}

fn present(corpus: &Corpus) -> Presence {
    let (part, _) = corpus.spread(SHORT_TEXT);
    let mut sentences: Vec<Vec<_>> = Vec::new();
    for at in 0..part.types.len() {
        sentences.extend((part.gaps[at] >= Gap::SENTENCE).then(Vec::new));
        let word = (part.keys[part.types[at] as usize].as_str(), part.cases[at]);
        sentences.last_mut().expect("the first word starts a sentence").push(word);
    }
    profile::present(&sentences)
}

fn explains(presence: &Presence) -> bool {
    let weak: f32 = presence.languages.iter().filter(|found| !found.strong).map(|found| found.share).sum();
    !presence.languages.is_empty() && presence.unprofiled + weak < UNPROFILED
}

/// Whether profiles explain the words of one writing system, whatever they make of the rest.
fn explains_system(presence: &Presence, system: Script) -> bool {
    let own = presence.misfits.iter().filter(|&(&script, _)| writing::system_of(script) == system);
    own.map(|(_, &share)| share).reduce(|sum, share| sum + share).is_some_and(|share| share < UNPROFILED)
}
