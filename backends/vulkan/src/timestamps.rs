//! Times a batch's dispatches by the device's own clock.

use std::sync::Arc;
use std::time::Duration;

use ash::vk;
use spirula_hal::Timer;
use spirula_runtime::Error;

use crate::capacity::MAX_COMMANDS;
use crate::context::Context;
use crate::failure::failure;
use crate::instance::Adapter;
use crate::owned::Owned;

/// What a queue's timestamps mean.
#[derive(Clone, Copy)]
pub(crate) struct Clock {
    nanoseconds_per_tick: f64,
    /// The bits that count. The clock wraps round beyond them.
    mask: u64,
}

impl Clock {
    pub(crate) fn of(adapter: &Adapter) -> Option<Self> {
        let mask = u64::MAX.checked_shr(64u32.saturating_sub(adapter.timestamp_bits))?;
        Some(Self { nanoseconds_per_tick: adapter.properties.limits.timestamp_period.into(), mask })
    }

    fn between(self, [start, end]: [u64; 2]) -> Duration {
        Duration::from_nanos(((end.wrapping_sub(start) & self.mask) as f64 * self.nanoseconds_per_tick) as u64)
    }
}

pub(crate) struct Timestamps {
    /// It is made when something is first timed.
    pool: Option<Owned<vk::QueryPool>>,
    /// Who is told of each pair of queries.
    timers: Vec<Arc<Timer>>,
    context: Arc<Context>,
}

impl Timestamps {
    pub(crate) fn new(context: &Arc<Context>) -> Self {
        Self { pool: None, timers: Vec::new(), context: context.clone() }
    }

    /// Has `record` record one command, between two timestamps if there is a `timer`.
    ///
    /// # Safety
    ///
    /// `commands` must be recording and within a batch's limits. With a timer, the context must have a clock.
    pub(crate) unsafe fn around(
        &mut self,
        commands: vk::CommandBuffer,
        timer: Option<&Arc<Timer>>,
        record: impl FnOnce(),
    ) -> Result<(), Error> {
        let Some(timer) = timer else {
            record();
            return Ok(());
        };
        // A timestamp of the last stage is taken when all earlier commands are over.
        let device = &self.context.device;
        let stage = vk::PipelineStageFlags::BOTTOM_OF_PIPE;
        let first = 2 * self.timers.len() as u32;
        // SAFETY: the pool has two queries for each command of a batch, and they are reset before they are written.
        unsafe {
            let pool = match &self.pool {
                Some(pool) => pool.raw,
                None => {
                    let info = vk::QueryPoolCreateInfo::default().query_type(vk::QueryType::TIMESTAMP);
                    let raw = device.create_query_pool(&info.query_count(2 * MAX_COMMANDS), None);
                    let raw = raw.map_err(failure("creating timestamps"))?;
                    self.pool.insert(Owned::new(&self.context, raw, ash::Device::destroy_query_pool)).raw
                }
            };
            if first == 0 {
                device.cmd_reset_query_pool(commands, pool, 0, 2 * MAX_COMMANDS);
            }
            device.cmd_write_timestamp(commands, stage, pool, first);
            record();
            device.cmd_write_timestamp(commands, stage, pool, first + 1);
        }
        self.timers.push(timer.clone());
        Ok(())
    }

    /// Tells each timer its time.
    ///
    /// # Safety
    ///
    /// The batch must be over.
    pub(crate) unsafe fn report(&mut self) -> Result<(), Error> {
        let timed = self.context.clock.zip(self.pool.as_ref()).filter(|_| !self.timers.is_empty());
        let Some((clock, pool)) = timed else { return Ok(()) };
        let mut ticks = vec![[0u64; 2]; self.timers.len()];
        let flags = vk::QueryResultFlags::TYPE_64 | vk::QueryResultFlags::WAIT;
        // SAFETY: these queries have been written, and each result has the size of a `u64`.
        unsafe { self.context.device.get_query_pool_results(pool.raw, 0, ticks.as_flattened_mut(), flags) }
            .map_err(failure("reading timestamps"))?;
        self.timers.drain(..).zip(ticks).for_each(|(timer, ticks)| timer.add(clock.between(ticks)));
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_clock_may_wrap_round() {
        let clock = Clock { nanoseconds_per_tick: 2.5, mask: (1 << 36) - 1 };
        assert_eq!(clock.between([(1 << 36) - 1, 3]), Duration::from_nanos(10));
    }
}
