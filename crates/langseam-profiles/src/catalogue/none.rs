pub(crate) static PARTS: &[&[u8]] = &[];
pub(crate) static INDEX: &[u8] = &[];
pub(crate) static WRITINGS: &[(&str, &[Script])] = &[];
pub(crate) static SCRIPTS: &[Indexed] = &[];
pub(crate) static LANGUAGES: &[Language] = &[];
pub(crate) static PROFILES: &[Profile] = &[];
pub(crate) static VARIETIES: &str = "";
pub(crate) static ALIASES: &[([u8; 3], u16)] = &[];
