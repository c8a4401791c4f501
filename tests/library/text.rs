//! `str`, and the methods of `char` that know Unicode, against `core`.

use crate::iterators::{from_both_ends, with_hints};
use crate::slices::after;
use spirula::prelude::*;
use spirula_tests::observation::{all, noting};
use std::num::IntErrorKind;
use std::str::FromStr;

/// A part of one of a few strings.
#[device]
fn sample(a: u8, b: u8) -> &'static str {
    let text = match a % 4 {
        0 => " a,é,,€ 𝄞, ",
        1 => "aaa,\r\nb\n\n\u{a0}c\r",
        2 => ",,A a\t,",
        _ => "",
    };
    let rest = &text[text.ceil_char_boundary(b as usize % 3)..];
    &rest[..rest.floor_char_boundary(rest.len().saturating_sub(b as usize % 5))]
}

#[device]
fn kind_of(text: &str) -> u8 {
    match text {
        "" => 0,
        "a" | "é" => 1,
        "€ 𝄞" => 2,
        _ => 3,
    }
}

#[device]
fn parsed<T>(outcome: Result<T, std::num::ParseIntError>) -> Result<T, u8> {
    outcome.map_err(|error| match error.kind() {
        IntErrorKind::Empty => 0,
        IntErrorKind::InvalidDigit => 1,
        kind => 2 + (*kind == IntErrorKind::NegOverflow) as u8,
    })
}

#[device]
fn unchecked(text: &str) -> (&str, &str, u8) {
    // SAFETY: Both ends are boundaries, the bytes are those of a string, and the other string has a byte.
    unsafe {
        (
            text.get_unchecked(..text.floor_char_boundary(3)),
            std::str::from_utf8_unchecked(text.as_bytes()),
            *"x".as_ptr(),
        )
    }
}

#[device]
#[allow(deprecated, reason = "old crates call these")]
fn by_old_names(text: &str) -> [&str; 4] {
    [text.trim_left(), text.trim_right(), text.trim_left_matches(','), text.trim_right_matches(',')]
}

agree_on_each! {
    exact fn parts(a: u8, b: u8) {
        let text = sample(a, b);
        let at = b as usize % 9;
        let mut rest = "añb";
        let mut chars = text.char_indices();
    } [
        text, text.is_char_boundary(at), text.get(at..), text.get(1..=at), text.split_at_checked(at), text.split_at(text.floor_char_boundary(at)),
        from_both_ends(text.chars()), from_both_ends(text.char_indices()), (chars.nth(2), chars.offset(), chars.clone().as_str()),
        text.cmp(sample(b, a)), text < "a", text == sample(a, b + 15), text.is_ascii(), text.eq_ignore_ascii_case(",,a A\t,"),
        (text.trim(), text.trim_start(), text.trim_end()), (text.trim_ascii(), text.trim_ascii_start(), text.trim_ascii_end()),
        kind_of(text), kind_of(if a < b { "a" } else { text }), all(text.split(',').map(kind_of)), <&str>::default(), unchecked(text),
        { for _ in 0..at % 4 { let mut chars = rest.chars(); chars.next(); rest = chars.as_str(); } rest },
        after(*b"aZ-z", |it| it[at % 4..].make_ascii_uppercase()), after(*b"aZ-Z", |it| it[at % 4..].make_ascii_lowercase()),
    ]

    exact fn searching(a: u8, b: u8) {
        let text = sample(a, b);
        let word = ["", "aa", ",", "é,"][b as usize % 4];
        let log = &mut 0;
    } [
        text.find(word), text.rfind(word), text.find('€'), text.rfind([',', 'é']), text.find(char::is_uppercase), text.contains(&word),
        text.find(|c| noting(log, c as u32, c > 'z')), text.starts_with(&[' ', ',']), text.ends_with(&['\t', ' '][..]), text.split_once(word),
        text.rsplit_once(','), text.strip_prefix(word), text.strip_suffix(','), text.trim_start_matches(word), text.trim_end_matches(word),
        text.trim_matches(|c| noting(log, c as u32, c < 'b')), all(text.match_indices(word)), all(text.rmatch_indices(word)),
        from_both_ends(text.matches(char::is_alphabetic)), all(text.rmatches(word)), by_old_names(text), *log,
    ]

    exact fn splitting(a: u8, b: u8) {
        let text = sample(a, b);
        let word = ["", "aa", ",", "é,"][b as usize % 4];
        let count = b as usize % 7;
        let log = &mut 0;
    } [
        with_hints(text.split(word)), all(text.rsplit(word)), from_both_ends(text.split(|c| noting(log, c as u32, c == ','))),
        all(text.splitn(count, word)), all(text.rsplitn(count, ',')), all(text.split_terminator(word)), all(text.rsplit_terminator(word)),
        from_both_ends(text.split_terminator(',')), all(text.split_inclusive(word)), from_both_ends(text.split_inclusive(',')),
        with_hints(text.lines()), from_both_ends(text.lines()), from_both_ends(text.split_whitespace()),
        with_hints(text.split_ascii_whitespace()), from_both_ends(text.split_ascii_whitespace()), *log,
    ]

    exact fn parsing(a: u8, b: u8) {
        let digits = ["-1289", "+255", "-+Zf", "true", "é", "1280x"][a as usize % 6];
        let text = digits.get(b as usize % 2..digits.len().saturating_sub(b as usize % 5)).unwrap_or("0");
    } [
        parsed(text.parse::<i8>()), parsed(text.parse::<u8>()), parsed(i64::from_str(text)), text.parse() == Ok(255u32),
        parsed(i16::from_str_radix(text, b as u32 % 35 + 2)), text.parse::<bool>().ok(), text.parse::<char>().ok(),
    ]

    exact fn encodings(a: u8, b: u32) {
        let letter = char::from_u32(b % 0x2_0000).unwrap_or('\u{10ffff}');
        let bytes = [b'a', [0xc1, 0xc2, 0xe0, 0xed, 0xf0, 0xf4, 0xf5, 0x7f][b as usize % 8], a, 0x80 | b as u8, 0xbf];
    } [
        std::str::from_utf8(&bytes[..5 - b as usize % 3]).map_err(|error| (error.valid_up_to(), error.error_len())),
        after([0; 4], |it| letter.encode_utf8(it).chars().next()), after([0; 2], |it| letter.encode_utf16(it).len()),
        from_both_ends(('\u{d7fd}'..letter.max('\u{e001}').min('\u{e004}')).clone()), (letter..'\u{e001}').size_hint(),
        from_both_ends(letter.clamp('\u{d7fe}', '\u{e002}')..='\u{e001}'),
    ]
}

#[kernel]
fn classify(#[each] seen: &mut [u32; 3]) {
    let letter = char::from_u32(seen[0]).unwrap_or('\0');
    let classes = [
        letter.is_alphabetic(),
        letter.is_numeric(),
        letter.is_alphanumeric(),
        letter.is_lowercase(),
        letter.is_uppercase(),
    ];
    seen[0] = classes.into_iter().fold(0, |bits, holds| bits * 2 + holds as u32);
    seen[1] = letter.to_lowercase().fold(0, |hash, it| hash * 31 + it as u32);
    seen[2] = letter.to_uppercase().rev().fold(letter.to_uppercase().len() as u32, |hash, it| hash * 31 + it as u32);
}

on_backends! {
    all;

    fn every_character_has_the_hosts_classes_and_cases(device) {
        let mut expected: Vec<[u32; 3]> = (0..=char::MAX as u32).map(|code| [code, 0, 0]).collect();
        let mut seen = device.upload(&expected)?;
        classify::launch(device, &mut seen)?;
        expected.iter_mut().for_each(classify);
        assert_eq!(seen.to_vec()?.iter().zip(&expected).position(|(seen, expected)| seen != expected), None);
    }
}
