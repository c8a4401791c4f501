//! Queues of packets between OpenCL kernels.

use crate::vocabulary::*;

pub use declared::*;

#[op_family(
    family = Core, arguments(pipe: Either<ReadablePipe, WritablePipe>, packet_size: Int32, packet_alignment: Int32),
    results(result: Int32), availability(capabilities(Pipes)),
)]
struct Count;

#[dialect]
mod declared {
    use super::*;

    /// Reads a packet. Gives 0, or a negative number if the pipe is empty.
    #[op(
        family = Core, opcode = 274,
        arguments(pipe: ReadablePipe, pointer: GenericPointer, packet_size: Int32, packet_alignment: Int32),
        results(result: Int32), availability(capabilities(Pipes)),
    )]
    pub struct ReadPipe;
    /// Reserves packets to read.
    #[op(
        family = Core, opcode = 278,
        arguments(pipe: ReadablePipe, num_packets: Int32, packet_size: Int32, packet_alignment: Int32),
        results(result: ReserveId), availability(capabilities(Pipes)),
    )]
    pub struct ReserveReadPipePackets;
    /// Reads the packet at `index` of a reservation. Gives 0, or a negative number on failure.
    #[op(
        family = Core, opcode = 276,
        arguments(
            pipe: ReadablePipe, reserve_id: ReserveId, index: Int32, pointer: GenericPointer, packet_size: Int32,
            packet_alignment: Int32,
        ),
        results(result: Int32), availability(capabilities(Pipes)),
    )]
    pub struct ReservedReadPipe;
    /// Ends a reservation to read.
    #[op(
        family = Effect, opcode = 280,
        arguments(pipe: ReadablePipe, reserve_id: ReserveId, packet_size: Int32, packet_alignment: Int32),
        availability(capabilities(Pipes)),
    )]
    pub struct CommitReadPipe;
    /// Reserves packets for the whole group to read.
    #[op(
        family = Core, opcode = 285, traits(Convergent),
        arguments(
            execution_scope: ById<Scope>, pipe: ReadablePipe, num_packets: Int32, packet_size: Int32,
            packet_alignment: Int32,
        ),
        results(result: ReserveId), availability(capabilities(Pipes)),
    )]
    pub struct GroupReserveReadPipePackets;
    /// Ends the group's reservation to read.
    #[op(
        family = Effect, opcode = 287, traits(Convergent),
        arguments(
            execution_scope: ById<Scope>, pipe: ReadablePipe, reserve_id: ReserveId, packet_size: Int32,
            packet_alignment: Int32,
        ),
        availability(capabilities(Pipes)),
    )]
    pub struct GroupCommitReadPipe;

    /// Writes a packet. Gives 0, or a negative number if the pipe is full.
    #[op(
        family = Core, opcode = 275,
        arguments(pipe: WritablePipe, pointer: GenericPointer, packet_size: Int32, packet_alignment: Int32),
        results(result: Int32), availability(capabilities(Pipes)),
    )]
    pub struct WritePipe;
    /// Reserves packets to write.
    #[op(
        family = Core, opcode = 279,
        arguments(pipe: WritablePipe, num_packets: Int32, packet_size: Int32, packet_alignment: Int32),
        results(result: ReserveId), availability(capabilities(Pipes)),
    )]
    pub struct ReserveWritePipePackets;
    /// Writes the packet at `index` of a reservation. Gives 0, or a negative number on failure.
    #[op(
        family = Core, opcode = 277,
        arguments(
            pipe: WritablePipe, reserve_id: ReserveId, index: Int32, pointer: GenericPointer, packet_size: Int32,
            packet_alignment: Int32,
        ),
        results(result: Int32), availability(capabilities(Pipes)),
    )]
    pub struct ReservedWritePipe;
    /// Ends a reservation to write.
    #[op(
        family = Effect, opcode = 281,
        arguments(pipe: WritablePipe, reserve_id: ReserveId, packet_size: Int32, packet_alignment: Int32),
        availability(capabilities(Pipes)),
    )]
    pub struct CommitWritePipe;
    /// Reserves packets for the whole group to write.
    #[op(
        family = Core, opcode = 286, traits(Convergent),
        arguments(
            execution_scope: ById<Scope>, pipe: WritablePipe, num_packets: Int32, packet_size: Int32,
            packet_alignment: Int32,
        ),
        results(result: ReserveId), availability(capabilities(Pipes)),
    )]
    pub struct GroupReserveWritePipePackets;
    /// Ends the group's reservation to write.
    #[op(
        family = Effect, opcode = 288, traits(Convergent),
        arguments(
            execution_scope: ById<Scope>, pipe: WritablePipe, reserve_id: ReserveId, packet_size: Int32,
            packet_alignment: Int32,
        ),
        availability(capabilities(Pipes)),
    )]
    pub struct GroupCommitWritePipe;

    /// Whether a reservation succeeded.
    #[op(
        family = Core, opcode = 282, arguments(reserve_id: ReserveId), results(result: Bool),
        availability(capabilities(Pipes)),
    )]
    pub struct IsValidReserveId;
    /// How many packets the pipe holds now.
    #[op(family = Count, opcode = 283)]
    pub struct GetNumPipePackets;
    /// How many packets the pipe can hold.
    #[op(family = Count, opcode = 284)]
    pub struct GetMaxPipePackets;
    /// One end of a pipe that the module declares.
    #[op(
        family = Core, opcode = 324, arguments(pipe_storage: PipeStorage), results(result: Pipe),
        availability(min_version = V1_1, capabilities(PipeStorage)),
    )]
    pub struct CreatePipeFromPipeStorage;
}
