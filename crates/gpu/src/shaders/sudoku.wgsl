// Searches 9×9 Sudoku, one puzzle in each thread, depth first. Work is counted in rounds: a node
// propagates, and then fails, is solved, splits or carries on.
//
// A task's record is a word with its mode and limit, and then a byte for each cell. To `DIG` is to
// take the clues out of a full grid that uniqueness does not need. Such a record goes on with the
// cells in the order of their trials, where `ENDS_GAP` marks the last of those that go together.

// A thread's memory has its state, and then slots for nodes. The first `DEPTH` are its stack.
const ROOT = DEPTH;
const PARKED = DEPTH + 1u;
const NOWHERE = DEPTH + 2u;

const CELLS = 81u;
const ORDER = 84u;

// The CPU tells solutions apart by this many guesses, and below that it compares them all.
const ORDERED_DEPTH = 64u;

var<private> home: u32;
var<private> mode: u32;
var<private> limit: u32;
var<private> rounds: u32;
var<private> found: u32;
var<private> height: u32;
// The guesses above the node.
var<private> depth: u32;
// What comes before the next round: a slot to load, and a cell with digits to strike from it.
var<private> source: u32;
var<private> strike: vec2u;
// A dig's places in its order: the start of the gap, the cell on trial, and the end of the gap.
var<private> gap: vec3u;

fn slot(index: u32) -> u32 {
    return home + 3u + 9u * index;
}

fn store_box(at: u32, box: Box, guesses: u32) {
    memory[at] = vec4u(box[0], guesses);
    memory[at + 1u] = vec4u(box[1], guesses);
    memory[at + 2u] = vec4u(box[2], guesses);
}

fn store(index: u32, node: Node) {
    store_box(slot(index), node[0], depth);
    store_box(slot(index) + 3u, node[1], depth);
    store_box(slot(index) + 6u, node[2], depth);
}

fn load_box(at: u32) -> Box {
    return Box(memory[at].xyz, memory[at + 1u].xyz, memory[at + 2u].xyz);
}

fn candidates(index: u32, cell: u32) -> u32 {
    let at = place(cell);
    return (memory[slot(index) + at.x][at.y] >> at.z) & DIGITS;
}

fn set_candidates(index: u32, cell: u32, digits: u32) {
    let at = place(cell);
    let others = memory[slot(index) + at.x][at.y] & ~(DIGITS << at.z);
    memory[slot(index) + at.x][at.y] = others | (digits << at.z);
}

fn byte(index: u32) -> u32 {
    return extractBits(bays[task + 1u + index / 4u], 8u * (index % 4u), 8u);
}

// The candidates that the record gives a cell.
fn given(cell: u32) -> u32 {
    let digit = byte(cell);
    return select((1u << digit) >> 1, DIGITS, digit == 0u);
}

fn given_column(band: u32, vector: u32) -> vec3u {
    let top = 27u * band + (vector + 3u * band) % 9u;
    return vec3u(given(top), given(top + 9u), given(top + 18u)) << vec3u(10u * band);
}

fn solved_byte(index: u32, cell: u32) -> u32 {
    let digits = candidates(index, min(cell, CELLS - 1u));
    return select(firstLeadingBit(digits) + 1u, 0u, digits == DIGITS) << (8u * (cell % 4u));
}

// Writes a slot, whose cells are each filled or blank, over the record's cells.
fn write_cells(index: u32) {
    for (var cell = 0u; cell < CELLS; cell += 4u) {
        bays[task + 1u + cell / 4u] = solved_byte(index, cell) | solved_byte(index, cell + 1u)
            | solved_byte(index, cell + 2u) | solved_byte(index, cell + 3u);
    }
}

fn read_goal() {
    mode = bays[task] >> MODE_SHIFT;
    limit = bays[task] & ((1u << MODE_SHIFT) - 1u);
}

fn begin_search() {
    found = 0u;
    height = 0u;
    source = ROOT;
}

fn begin_task() {
    read_goal();
    for (var vector = 0u; vector < 9u; vector++) {
        let cells = given_column(0u, vector) | given_column(1u, vector) | given_column(2u, vector);
        memory[slot(ROOT) + vector] = vec4u(cells, 0u);
    }
    rounds = 0u;
    strike = vec2u();
    gap = vec3u();
    begin_search();
    if mode == DIG {
        begin_trial();
    }
}

// Looks for a solution that differs from the known one in the cell on trial. If the last gap is
// settled, it first empties the next.
fn begin_trial() {
    if gap.y == gap.z {
        gap.x = gap.z;
        var entry = 0u;
        while entry < ENDS_GAP && gap.z < CELLS {
            entry = byte(ORDER + gap.z);
            set_candidates(ROOT, entry % ENDS_GAP, DIGITS);
            gap.z++;
        }
    }
    let cell = byte(ORDER + gap.y) % ENDS_GAP;
    strike = vec2u(cell, given(cell));
    begin_search();
}

// Settles the trial that has ended. False if it was the last.
fn next_trial() -> bool {
    gap.y++;
    if found > 0u {
        for (var index = gap.x; index < gap.z; index++) {
            let cell = byte(ORDER + index) % ENDS_GAP;
            set_candidates(ROOT, cell, given(cell));
        }
        gap.y = gap.z;
    }
    if gap.y < CELLS {
        begin_trial();
    }
    return gap.y < CELLS;
}

// The node on top of the stack keeps all but the lowest candidate of a cell, and this one that.
fn split(cell: u32) {
    let digits = candidates(height, cell);
    strike = vec2u(cell, digits & (digits - 1u));
    set_candidates(height, cell, strike.y);
    height++;
}

fn run_round(node: ptr<function, Node>) {
    if source != NOWHERE {
        let at = slot(source);
        *node = Node(load_box(at), load_box(at + 3u), load_box(at + 6u));
        depth = memory[at].w;
    }
    *node = without(*node, strike.x, strike.y);
    source = NOWHERE;
    strike = vec2u();
    let state = propagate(node);
    rounds++;

    let is_first = state == SOLVED && mode == SOLVE && found == 0u;
    let splits = state == STALLED && height < DEPTH;
    let gives_up = rounds > orders.patience
        || (state == STALLED && !splits)
        || (is_first && depth > ORDERED_DEPTH);
    depth += u32(splits);
    if splits || is_first {
        store(select(PARKED, height, splits), *node);
    }
    if splits {
        split(pick(*node));
    }
    var written = select(NOWHERE, PARKED, is_first);
    var ends = gives_up;
    if state <= SOLVED {
        found += u32(state == SOLVED);
        if found < limit && height > 0u {
            height--;
            source = height;
        } else if mode != DIG {
            ends = true;
        } else if !next_trial() {
            ends = true;
            written = ROOT;
        }
    }
    if written != NOWHERE {
        write_cells(written);
    }
    if ends {
        finish_task(select(found, GIVEN_UP, gives_up));
    }
}

@compute @workgroup_size(GROUP)
fn main(@builtin(global_invocation_id) thread: vec3u) {
    home = thread.x * THREAD_VECTORS;
    let saved = array(memory[home], memory[home + 1u], memory[home + 2u]);
    phase = saved[0].x;
    task = saved[0].y;
    rounds = saved[0].z;
    found = saved[0].w;
    height = saved[1].x;
    source = saved[1].y;
    strike = saved[1].zw;
    gap = saved[2].xyz;
    if phase == BUSY {
        read_goal();
    }

    var node = Node();
    for (var left = orders.slice; left > 0u; left--) {
        if phase != BUSY && take_task() {
            begin_task();
        }
        if phase != BUSY {
            break;
        }
        run_round(&node);
    }

    if phase == BUSY && source == NOWHERE {
        source = PARKED;
        store(PARKED, node);
    }
    memory[home] = vec4u(phase, task, rounds, found);
    memory[home + 1u] = vec4u(height, source, strike);
    memory[home + 2u] = vec4u(gap, 0u);
    sign_off(thread.x % GROUP);
}
