//! Launching OpenCL kernels from the device, and the events that order them.

use crate::vocabulary::*;

pub use declared::*;

/// Compilers pass the struct of `BuildNDRange` by value or by pointer.
type Range = Either<Struct, PointerTo<Struct>>;
type Extent = Either<Integer, Array>;

#[op_family(
    family = Core, arguments(invoke: FunctionType, param: AnyPointer, param_size: Int32, param_align: Int32),
    results(result: Int32), availability(capabilities(DeviceEnqueue)),
)]
struct KernelQuery;

#[op_family(
    family = KernelQuery,
    arguments(nd_range: Range, invoke: FunctionType, param: AnyPointer, param_size: Int32, param_align: Int32),
)]
struct RangeQuery;

#[op_family(family = Effect, arguments(event: DeviceEvent), availability(capabilities(DeviceEnqueue)))]
struct EventUpdate;

#[dialect]
mod declared {
    use super::*;

    /// Queues a command that only waits for events. Gives 0 on success.
    #[op(
        family = Core, opcode = 291,
        arguments(
            queue: Queue, num_events: Int32, wait_events: PointerTo<DeviceEvent>, ret_event: PointerTo<DeviceEvent>,
        ),
        results(result: Int32), availability(capabilities(DeviceEnqueue)),
    )]
    pub struct EnqueueMarker;
    /// Queues `invoke` over `nd_range`, with a copy of what `param` points to. Gives 0 on success.
    #[op(
        family = Core, opcode = 292,
        arguments(
            queue: Queue, flags: Integer, nd_range: Range, num_events: Int32, wait_events: PointerTo<DeviceEvent>,
            ret_event: PointerTo<DeviceEvent>, invoke: FunctionType, param: AnyPointer, param_size: Int32,
            param_align: Int32, local_sizes: Variadic<Either<Integer, AnyPointer>>,
        ),
        results(result: Int32), availability(capabilities(DeviceEnqueue)),
    )]
    pub struct EnqueueKernel;
    /// The device's default queue, or null.
    #[op(family = Core, opcode = 303, results(result: Queue), availability(capabilities(DeviceEnqueue)))]
    pub struct GetDefaultQueue;
    /// The sizes and offset of a launch, in one to three dimensions.
    #[op(
        family = Core, opcode = 304, traits(Pure, AllTypesMatch(global_work_size, local_work_size, global_work_offset)),
        arguments(global_work_size: Extent, local_work_size: Extent, global_work_offset: Extent),
        results(result: Struct), availability(capabilities(DeviceEnqueue)),
    )]
    pub struct BuildNDRange;

    /// How many subgroups each workgroup of this launch would have.
    #[op(family = RangeQuery, opcode = 293)]
    pub struct GetKernelNDrangeSubGroupCount;
    /// The size of the largest subgroup that this launch would have.
    #[op(family = RangeQuery, opcode = 294)]
    pub struct GetKernelNDrangeMaxSubGroupSize;
    /// The largest workgroup that can run `invoke`.
    #[op(family = KernelQuery, opcode = 295)]
    pub struct GetKernelWorkGroupSize;
    /// What the size of a workgroup should be a multiple of, for speed.
    #[op(family = KernelQuery, opcode = 296)]
    pub struct GetKernelPreferredWorkGroupSizeMultiple;
    /// The size of a workgroup that would have this many subgroups.
    #[op(
        family = KernelQuery, opcode = 325,
        arguments(
            subgroup_count: Int32, invoke: FunctionType, param: AnyPointer, param_size: Int32, param_align: Int32,
        ),
        availability(min_version = V1_1, capabilities(SubgroupDispatch)),
    )]
    pub struct GetKernelLocalSizeForSubgroupCount;
    /// The most subgroups that a workgroup running `invoke` can have.
    #[op(family = KernelQuery, opcode = 326, availability(min_version = V1_1, capabilities(SubgroupDispatch)))]
    pub struct GetKernelMaxNumSubgroups;

    /// An event that `SetUserEventStatus` completes.
    #[op(family = Core, opcode = 299, results(result: DeviceEvent), availability(capabilities(DeviceEnqueue)))]
    pub struct CreateUserEvent;
    /// Adds a reference to an event.
    #[op(family = EventUpdate, opcode = 297)]
    pub struct RetainEvent;
    /// Drops a reference to an event.
    #[op(family = EventUpdate, opcode = 298)]
    pub struct ReleaseEvent;
    /// Whether an event exists.
    #[op(
        family = Core, opcode = 300, arguments(event: DeviceEvent), results(result: Bool),
        availability(capabilities(DeviceEnqueue)),
    )]
    pub struct IsValidEvent;
    /// Completes a user's event: with 0 for success, or a negative error.
    #[op(family = EventUpdate, opcode = 301, arguments(event: DeviceEvent, status: Int32))]
    pub struct SetUserEventStatus;
    /// Has the times of an event's command written to `value` when it completes.
    #[op(
        family = EventUpdate, opcode = 302,
        arguments(event: DeviceEvent, profiling_info: Integer, value: GlobalPointer),
    )]
    pub struct CaptureEventProfilingInfo;
}
