use spirula::prelude::*;

#[device]
struct Surface {
    uv: Vec2,
}

#[vertex]
fn place(#[per_vertex] corner: Vec2) -> (Vec4, Surface) {
    (corner.extend(0.0).extend(1.0), Surface { uv: corner })
}

#[fragment]
fn shade(uv: Vec2) -> Vec4 {
    uv.xyxy()
}

fn draw(corners: &Buffer<Vec2>) {
    let _ = Draw::new(place::bind(corners), shade::bind());
}

fn main() {
    let _ = draw;
}
