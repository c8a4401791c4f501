pub fn perimeter(side: u32) -> u32 {
    side * 4
}
