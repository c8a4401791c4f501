//! Watches a launch, one workgroup at a time, for what has no defined outcome on a GPU.
//!
//! Lanes that run in step hide most races, so it goes by what orders the accesses and never by the values.

mod clock;
mod history;
mod order;

use std::collections::HashMap;
use std::ops::Range;

use spirula_compiler::interface::PanicBuffer;

use self::clock::Clock;
use self::history::History;
use self::order::Order;
use crate::bytecode::{Access, AccessKind, AtomicAccess, Change, Check, Program, Site, Source};
use crate::mask::Mask;
use crate::places::Place;
use crate::registers::Registers;
use crate::report::{Event, Finding, Launch, Touch};

/// With only workgroup barriers to give order, the oldest and the newest unordered access stand for all between.
const LONGEST_WITH_BARRIERS: u32 = 2;
const LONGEST: u32 = 1024;

pub(crate) struct Checker<'a> {
    launch: Launch<'a>,
    shadows: Vec<Shadow>,
    order: Order,
    /// The barrier at which each lane stands.
    arrivals: Vec<Option<Arrival>>,
    arrival_count: u64,
    /// Whether a wait has parted the subgroups since the last barrier, so that they come to the next one by one.
    is_out_of_step: bool,
    state: State,
}

enum State {
    Watching,
    Found(Finding),
    /// An invocation has stopped half-way, so whatever else goes wrong may be the panic's doing.
    Panicked,
}

/// What the checker keeps beside a variable.
struct Shadow {
    /// The bytes that the kernel may reach.
    bounds: Range<u64>,
    history: History,
    /// What has been released to the atomic at each offset.
    released: HashMap<u64, Clock>,
}

#[derive(Clone, Copy)]
struct Arrival {
    site: Site,
    /// The same for the lanes that came together.
    number: u64,
}

impl<'a> Checker<'a> {
    pub(crate) fn new(launch: Launch<'a>) -> Self {
        let program = launch.program;
        let lanes = launch.program.workgroup_lanes();
        let longest = if program.acquires { LONGEST } else { LONGEST_WITH_BARRIERS };
        let shadow = |variable| Shadow {
            bounds: launch.bounds(variable).bytes,
            history: History::new(longest),
            released: HashMap::new(),
        };
        Self {
            launch,
            shadows: (0..program.variables.len()).map(shadow).collect(),
            order: Order::new(0, lanes),
            arrivals: vec![None; lanes],
            arrival_count: 0,
            is_out_of_step: false,
            state: State::Watching,
        }
    }

    fn program(&self) -> &'a Program {
        self.launch.program
    }

    /// The first thing that went wrong, unless a panic came before it.
    pub(crate) fn into_finding(self) -> Option<Finding> {
        if let State::Found(finding) = self.state { Some(finding) } else { None }
    }

    fn watch(&mut self, look: impl FnOnce(&mut Self) -> Result<(), Finding>) {
        if let State::Watching = self.state
            && let Err(finding) = look(self)
        {
            let has_panicked = self.launch.panic_buffer.load_word(4 * PanicBuffer::SITE) != 0;
            self.state = if has_panicked { State::Panicked } else { State::Found(finding) };
        }
    }

    pub(crate) fn start_workgroup(&mut self, workgroup: u64) {
        self.order = Order::new(workgroup, self.arrivals.len());
        self.is_out_of_step = false;
        for (shadow, variable) in self.shadows.iter_mut().zip(&self.launch.program.variables) {
            if let Source::Workgroup { .. } = variable.source {
                shadow.history.clear();
                shadow.released.clear();
            }
        }
    }

    pub(crate) fn note_wait(&mut self) {
        self.is_out_of_step = true;
    }

    fn event(&self, site: Site, lane: usize) -> Event {
        Event { site, invocation: self.order.invocation(lane) }
    }

    pub(crate) fn run(&mut self, check: &Check, registers: &Registers, mask: &Mask) {
        self.watch(|this| {
            match *check {
                Check::Access(ref access, kind) => {
                    let reads = !kind.writes();
                    return mask
                        .lanes()
                        .try_for_each(|lane| this.access(access, kind, reads, registers, lane).map(drop));
                }
                Check::Atomic(ref atomic) => {
                    return mask.lanes().try_for_each(|lane| this.atomic(atomic, registers, lane));
                }
                Check::Assume { condition, site } => {
                    let liar = mask.lanes().find(|&lane| registers.get(condition, lane) == 0);
                    return liar.map_or(Ok(()), |lane| Err(Finding::FalseAssumption(this.event(site, lane))));
                }
                Check::Unreachable(site) => return Err(Finding::Unreachable(this.event(site, mask.span().start))),
                Check::Fence(ordering) => mask.lanes().for_each(|lane| this.order.fence(lane, ordering)),
                Check::SubgroupBarrier => {
                    for subgroup in this.program().subgroups(mask.span()) {
                        this.order.subgroup_barrier(subgroup, |lane| mask.contains(lane));
                    }
                }
                Check::Arrival(site) => {
                    this.arrival_count += 1;
                    mask.lanes()
                        .for_each(|lane| this.arrivals[lane] = Some(Arrival { site, number: this.arrival_count }));
                }
            }
            Ok(())
        });
    }

    /// Each lane has come to a barrier or finished, and those at barriers are about to go on.
    pub(crate) fn open_barrier(&mut self) {
        self.watch(|this| {
            let Some((lane, first)) = this.arrivals.iter().enumerate().find_map(|(lane, at)| Some((lane, (*at)?)))
            else {
                return Ok(());
            };
            let is_same = |at: Arrival| at.site == first.site && (this.is_out_of_step || at.number == first.number);
            if let Some(absent) = this.arrivals.iter().position(|at| !at.is_some_and(is_same)) {
                let absent = this.order.invocation(absent);
                return Err(Finding::DivergentBarrier { arrived: this.event(first.site, lane), absent });
            }
            this.arrivals.fill(None);
            this.is_out_of_step = false;
            // One that the compiler added, to vote on a panic say, must not hide that the user's is missing.
            if this.program().locations[first.site.0 as usize].is_some() {
                this.order.workgroup_barrier();
            }
            Ok(())
        });
    }

    /// Checks one lane's access, and gives the offset of its first byte.
    fn access(
        &mut self,
        access: &Access,
        kind: AccessKind,
        reads: bool,
        registers: &Registers,
        lane: usize,
    ) -> Result<u64, Finding> {
        let bytes = access.bytes(registers, lane);
        let index = access.address.variable;
        let variable = &self.program().variables[index];
        let event = self.event(access.site, lane);
        let touch = |byte| Touch { event, kind, variable: index, byte };
        let Shadow { bounds, history, .. } = &mut self.shadows[index];
        let order = &self.order;
        if bytes.start < bounds.start || bytes.end > bounds.end {
            return Err(Finding::OutOfBounds(touch(bytes.start)));
        }
        if !variable.has_history {
            return Ok(bytes.start);
        }
        let grain = u64::from(variable.grain);
        for cell in bytes.start / grain..bytes.end.div_ceil(grain) {
            // The tag of an enum stands for all of it.
            let is_optional = |layout| Place::find(layout, (cell * grain) as usize).is_in_variants;
            if reads
                && variable.starts_undefined
                && !history.is_written(cell as usize)
                && !variable.layout.is_some_and(is_optional)
            {
                return Err(Finding::Uninitialized(touch(cell * grain)));
            }
            let precedes = |invocation, time| order.precedes(invocation, time, lane);
            if let Err((other_kind, other)) = history.add(cell as usize, kind, event, order.now(), precedes) {
                return Err(Finding::Race { touch: touch(cell * grain), other, other_kind });
            }
        }
        Ok(bytes.start)
    }

    fn atomic(&mut self, atomic: &AtomicAccess, registers: &Registers, lane: usize) -> Result<(), Finding> {
        let (reads, writes) = match atomic.change {
            Change::Load => (true, false),
            Change::Store => (false, true),
            Change::ExchangeIfEqual(expected) => {
                (true, registers.get(expected, lane) == registers.get(atomic.found, lane))
            }
            Change::Exchange | Change::Combine(_) => (true, true),
        };
        let kind = if writes { AccessKind::AtomicWrite } else { AccessKind::AtomicRead };
        let offset = self.access(&atomic.access, kind, reads, registers, lane)?;
        if !self.program().acquires {
            return Ok(());
        }
        let released = self.shadows[atomic.access.address.variable].released.entry(offset).or_default();
        if reads {
            self.order.read(lane, released, if writes { atomic.ordering } else { atomic.read_ordering });
        } else {
            // Only changes that read the old value pass on what was released with it.
            *released = Clock::default();
        }
        if writes {
            released.join(&self.order.write(lane, atomic.ordering));
        }
        Ok(())
    }
}

impl Access {
    fn bytes(&self, registers: &Registers, lane: usize) -> Range<u64> {
        let address = &self.address;
        let start = u64::from(address.offset) + registers.get(address.index, lane) * u64::from(address.stride);
        let Some(bits) = self.bits else { return start..start + u64::from(address.size.bytes()) };
        let bytes = (registers.get(bits, lane) as u32).to_ne_bytes();
        let first = bytes.iter().position(|&byte| byte != 0).unwrap_or(0) as u64;
        start + first..start + bytes.iter().rposition(|&byte| byte != 0).map_or(0, |last| last + 1) as u64
    }
}
