//! Profiles written byte by byte from docs/profiles.md. Saved models hold both formats, so these scores never change.

use langseam_profiles::Scorer;

/// The letters ` `, `a` and `b`, the joint `-`, and the n-grams `b `, ` a` and `ab`.
fn format_1() -> Vec<u8> {
    let mut bytes = vec![1, 1];
    bytes.extend([1_u16, 3, 3, 3].map(u16::to_le_bytes).as_flattened());
    bytes.extend(b"Latn");
    bytes.extend(['-', ' ', 'a', 'b'].map(|symbol| u32::from(symbol).to_le_bytes()).as_flattened());
    bytes.extend([0_u16, 1, 2, 3].map(u16::to_le_bytes).as_flattened());
    bytes.extend([2, 0, 1]);
    bytes.extend([-40_i8, 64, 72, 56, 4, 2, 1].map(i8::cast_unsigned));
    bytes
}

/// The same character model, behind a list of the one word `ba`.
fn format_2() -> Vec<u8> {
    let mut bytes = vec![2, 8, 96, 160];
    bytes.extend([0x60_u32, 0x20, 0x36f].map(u32::to_le_bytes).as_flattened());
    bytes.extend([1_u16, 0, 1].map(u16::to_le_bytes).as_flattened());
    bytes.extend(&(FINGERPRINT << 6 | 6).to_le_bytes()[..3]);
    bytes.extend(format_1());
    bytes
}

/// The low 18 bits of the hash of `ba`.
const FINGERPRINT: u32 = 0x3b7f8;

fn steps(bytes: &[u8], key: &str) -> f32 {
    8.0 * Scorer::open(bytes).filter(Scorer::validate).unwrap().log_probability(key)
}

#[test]
fn format_1_sums_its_weights() {
    let bytes = format_1();
    assert_eq!(steps(&bytes, "ab"), -6.0 - 23.0 - 12.0);
    assert_eq!(steps(&bytes, "a-a"), 2.0 * (-6.0 - 16.0) - 40.0);
    assert_eq!(steps(&bytes, "axb"), -6.0 - 176.0 - 24.0 - 12.0);
    let scorer = Scorer::open(&bytes).unwrap();
    assert!(scorer.covers(*b"Latn") && !scorer.covers(*b"Cyrl") && !scorer.lists("ab"));
}

#[test]
fn format_2_looks_a_word_up_or_spells_it() {
    let bytes = format_2();
    assert_eq!(steps(&bytes, "ba"), -20.0);
    assert_eq!(steps(&bytes, "ab"), -8.0 - 41.0);
    assert_eq!(steps(&bytes, "x"), -8.0 - 96.0 - 16.0);
    assert_eq!(steps(&bytes, "я"), -8.0 - 160.0 - 16.0);
    let scorer = Scorer::open(&bytes).unwrap();
    assert!(scorer.lists("ba") && !scorer.lists("ab"));
}

#[test]
fn other_lengths_and_versions_do_not_open() {
    for mut bytes in [format_1(), format_2()] {
        assert!((0..bytes.len()).all(|length| Scorer::open(&bytes[..length]).is_none()));
        assert!(Scorer::open(&[&bytes[..], &[0]].concat()).is_none());
        bytes[0] = 3;
        assert!(Scorer::open(&bytes).is_none());
    }
}

#[test]
fn damaged_bytes_never_panic() {
    let mut random = fastrand::Rng::with_seed(1);
    for sound in [format_1(), format_2()] {
        for _ in 0..20_000 {
            let mut bytes = sound.clone();
            for _ in 0..random.usize(1..5) {
                let any = random.u8(..);
                bytes[random.usize(..sound.len())] = [0, 1, 2, 255, any][random.usize(..5)];
            }
            if let Some(scorer) = Scorer::open(&bytes) {
                scorer.validate();
                assert!(
                    ["", "ab", "ba", "a-b я", "ababab"]
                        .iter()
                        .all(|key| scorer.log_probability(key).is_finite())
                );
            }
        }
    }
}
