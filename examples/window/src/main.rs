//! Shells that swim in a window: `cargo run --release -p window-example`. `-- --frames 100` ends it after so many.

mod renderer;
mod shaders;

use std::error::Error;
use std::sync::Arc;
use std::time::{Duration, Instant};

use winit::application::ApplicationHandler;
use winit::dpi::LogicalSize;
use winit::event::{StartCause, WindowEvent};
use winit::event_loop::{ActiveEventLoop, ControlFlow, EventLoop};
use winit::window::{Window, WindowId};

use crate::renderer::Renderer;

/// How long to wait before trying again, when the window takes no frame.
const PAUSE: Duration = Duration::from_millis(15);

struct App {
    renderer: Option<Renderer>,
    started: Instant,
    frames_left: u64,
    outcome: Result<(), Box<dyn Error>>,
}

fn main() -> Result<(), Box<dyn Error>> {
    let frames_left = match &Vec::from_iter(std::env::args().skip(1))[..] {
        [] => u64::MAX,
        [flag, count] if flag == "--frames" => count.parse()?,
        _ => return Err("usage: window [--frames N]".into()),
    };
    let mut app = App { renderer: None, started: Instant::now(), frames_left, outcome: Ok(()) };
    EventLoop::new()?.run_app(&mut app)?;
    app.outcome
}

impl App {
    fn open(&mut self, events: &ActiveEventLoop) -> Result<(), Box<dyn Error>> {
        let attributes = Window::default_attributes().with_title("Spirula").with_inner_size(LogicalSize::new(960, 600));
        let window = Arc::new(events.create_window(attributes)?);
        self.renderer = Some(pollster::block_on(Renderer::new(window))?);
        Ok(())
    }

    fn redraw(&mut self, events: &ActiveEventLoop) -> Result<(), Box<dyn Error>> {
        let Some(renderer) = &mut self.renderer else { return Ok(()) };
        if self.frames_left == 0 {
            events.exit();
        } else if renderer.draw(self.started.elapsed().as_secs_f32())? {
            self.frames_left -= 1;
            events.set_control_flow(ControlFlow::Wait);
            renderer.window.request_redraw();
        } else {
            events.set_control_flow(ControlFlow::wait_duration(PAUSE));
        }
        Ok(())
    }

    fn exit_on_error(&mut self, events: &ActiveEventLoop, outcome: Result<(), Box<dyn Error>>) {
        if outcome.is_err() {
            self.outcome = outcome;
            events.exit();
        }
    }
}

impl ApplicationHandler for App {
    fn resumed(&mut self, events: &ActiveEventLoop) {
        let outcome = if self.renderer.is_none() { self.open(events) } else { Ok(()) };
        self.exit_on_error(events, outcome);
    }

    fn new_events(&mut self, events: &ActiveEventLoop, cause: StartCause) {
        if let (StartCause::ResumeTimeReached { .. }, Some(renderer)) = (cause, &self.renderer) {
            events.set_control_flow(ControlFlow::Wait);
            renderer.window.request_redraw();
        }
    }

    // Each frame asks for the window's size, so a resize needs nothing here.
    fn window_event(&mut self, events: &ActiveEventLoop, _: WindowId, event: WindowEvent) {
        match event {
            WindowEvent::CloseRequested => events.exit(),
            WindowEvent::RedrawRequested => {
                let outcome = self.redraw(events);
                self.exit_on_error(events, outcome);
            }
            _ => {}
        }
    }

    // The surface must go while the connection to the display is open.
    fn exiting(&mut self, _: &ActiveEventLoop) {
        self.renderer = None;
    }
}
