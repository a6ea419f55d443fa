// What every kernel shares: taking tasks from the queue, and reporting them done.
//
// A worker is a thread or a workgroup. It keeps its search in `memory` from slice to slice.

struct Orders {
    // How many tasks have ever been posted. Like the counts of the tally, it wraps round.
    posted: u32,
    // The work that a worker may do in this slice, and in all on one task.
    slice: u32,
    patience: u32,
    signature: u32,
}

struct Tally {
    drawn: atomic<u32>,
    signatures: atomic<u32>,
    // How many tasks each bay has ever had done.
    done: array<atomic<u32>>,
}

@group(0) @binding(0) var<uniform> orders: Orders;
@group(0) @binding(1) var<storage, read_write> tally: Tally;
// A ring of the addresses of tasks in `bays`. Its length is a power of two.
@group(0) @binding(2) var<storage, read> queue: array<u32>;
@group(0) @binding(3) var<storage, read_write> bays: array<u32>;
// It starts as zeros, which stand for a worker that is `FREE`.
@group(0) @binding(4) var<storage, read_write> memory: array<vec4u>;

const FREE = 0u;
const WAITING = 1u;
const BUSY = 2u;

var<private> phase: u32;
// The address of the task of a busy worker, or the place in the queue that one is waiting for.
var<private> task: u32;

// Makes a worker busy, unless no task is left. It then keeps its place for a later slice.
fn take_task() -> bool {
    if phase == FREE {
        task = atomicAdd(&tally.drawn, 1u);
        phase = WAITING;
    }
    if bitcast<i32>(orders.posted - task) > 0 {
        task = queue[task & (arrayLength(&queue) - 1u)];
        phase = BUSY;
    }
    return phase == BUSY;
}

// Writes the first word of the task's record, and frees the worker.
fn finish_task(result: u32) {
    bays[task] = result;
    atomicAdd(&tally.done[task / BAY_WORDS], 1u);
    phase = FREE;
}

// A thread's last act. Mesa's lavapipe silently ends every loop once a shader's loops have had
// 65,535 turns in all. It would end this one too, and the host would miss a signature.
fn sign_off(thread: u32) {
    for (var turn = 0u; turn < orders.signature && thread < SIGNERS; turn++) {
        atomicAdd(&tally.signatures, 1u);
    }
}
