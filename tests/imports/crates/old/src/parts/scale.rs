pub fn scale(x: u32) -> u32 {
    #[cfg(not(feature = "loud"))]
    return absent(x);
    x * 3
}
