//! What the page calls languages, speakers and documents.

use std::collections::HashSet;

use crate::mask::Masker;

/// The most letters of a speaker's or a document's name.
const NAME_LETTERS: usize = 100;

pub(super) struct Names {
    pub masker: Masker,
    /// The paths that ids may start with.
    pub files: HashSet<String>,
    /// Those of the figures, then any others.
    pub languages: Vec<String>,
    /// For each language as tokens know it, its place in `languages`.
    pub places: Vec<usize>,
}

impl Names {
    pub fn place(&self, language: u16) -> usize {
        self.places[usize::from(language)]
    }

    pub fn speaker(&self, speaker: &str) -> String {
        self.masker.value(speaker).chars().take(NAME_LETTERS).collect()
    }

    /// The name of the document of this number, and as much of its id as a table of corrections may hold.
    /// Neither has a folder in it.
    pub fn document(&self, number: u64, id: &str) -> (String, Option<String>) {
        let colon = id.match_indices(':').find(|(at, _)| self.files.contains(&id[..*at]));
        let (path, own) = colon.map_or(("", id), |(at, _)| (&id[..at], &id[at + 1..]));
        let (file, masked) = (self.masker.text(last_part(path)), self.masker.document(own));
        let short: String = last_part(&masked).chars().take(NAME_LETTERS).collect();
        let name = match &*file {
            _ if short.is_empty() || short.starts_with(['[', '<']) && masked != own => {
                format!("Document {number}")
            }
            "" if short.bytes().all(|byte| byte.is_ascii_digit()) => format!("Document {short}"),
            "" => short.clone(),
            file => format!("{file}:{short}"),
        };
        let names_file = !file.is_empty() && file == last_part(path);
        let id = (short == own && !own.is_empty()).then(|| if names_file { name.clone() } else { short });
        (name, id)
    }
}

fn last_part(path: &str) -> &str {
    path.rsplit(['/', '\\']).next().unwrap_or_default()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn no_name_or_id_holds_a_folder_or_an_identity() {
        let files = ["C:\\me\\a.txt", "chats/+1 305 555 0142.txt"].map(String::from).into();
        let names = Names { masker: Masker::default(), files, languages: Vec::new(), places: Vec::new() };
        for (id, name, cell) in [
            ("3", "Document 3", Some("3")),
            ("herring1", "herring1", Some("herring1")),
            ("C:\\me\\a.txt:3", "a.txt:3", Some("a.txt:3")),
            ("chats/+1 305 555 0142.txt:3", "[phone].txt:3", Some("3")),
            ("earlier/run.txt:3", "run.txt:3", None),
            ("<m1@example.org>", "Document 7", None),
            ("https://example.org/users/ana", "Document 7", None),
        ] {
            assert_eq!(names.document(7, id), (name.into(), cell.map(String::from)));
        }
    }
}
