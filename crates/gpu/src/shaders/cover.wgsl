// Counts the solutions of a small table, with the method of the `bits` engine.
//
// A node is two bit sets: the live options, and the open items. A child is its parent less the
// options that clash with the chosen one, so nothing is undone. The threads of a workgroup share one
// table and one stack. In a step each makes one child, and one that has no node takes the top one.
//
// Work is counted in turns of loops, at the most that a step could take.

// A task's record, and the head of its table. Rows follow that, and then each option's entries.
const SOLUTIONS = 0u;
const NODES = 1u;
const WORK = 2u;
const TABLE = 3u;

struct Table {
    // How many vectors of 128 options a row has.
    width: u32,
    // The first `items` rows are the primary items' options. Each further row is ruled out by an
    // entry for a secondary item.
    items: u32,
    rows: u32,
    // An option is this many words, each with the numbers of two rows that it rules out.
    pairs: u32,
    entries: u32,
}

// Vector `k` of row `r` is at `k * table.rows + r`, which spreads the rows over the banks.
var<workgroup> rows: array<vec4u, ROW_VECTORS>;
// The pushes so far, and 2^16 times the requests for a node.
var<workgroup> moves: atomic<u32>;
var<workgroup> group_solutions: atomic<u32>;
var<workgroup> group_nodes: atomic<u32>;
// The first thread's word to the others: its phase, its task and the height of the stack.
var<workgroup> notice: vec3u;

var<private> table: Table;
// Where the stack starts in `memory`, how many nodes it can hold and how many it has. It is stored
// vector by vector, so that neighbouring threads touch neighbouring addresses.
var<private> stack: u32;
var<private> capacity: u32;
var<private> height: u32;

// This thread's node. The top byte of `open` is the item that it branches on.
var<private> live: array<vec4u, MAX_WIDTH>;
var<private> open: vec4u;
var<private> solutions: u32;
var<private> nodes: u32;

const LANES = vec4u(0, 1, 2, 3);
const ITEM_SHIFT = 24u;
const REQUEST = 1u << 16;

// A vector with one bit set, or none if `index` is past its end.
fn bit(index: u32) -> vec4u {
    return select(vec4u(), vec4u(1u << (index & 31u)), LANES == vec4u(index >> 5));
}

fn sum(words: vec4u) -> u32 {
    return words.x + words.y + words.z + words.w;
}

// In the functions below, `width` is a constant once they are inlined, so `live` stays in registers.

fn store(width: u32, slot: u32) {
    memory[stack + slot] = open;
    for (var k = 0u; k < width; k++) {
        memory[stack + (k + 1u) * capacity + slot] = live[k];
    }
}

fn load(width: u32, slot: u32) {
    open = memory[stack + slot];
    for (var k = 0u; k < width; k++) {
        live[k] = memory[stack + (k + 1u) * capacity + slot];
    }
}

// Takes an option of the branching item out of the node. Gives it, and how many more there may be.
fn draw_option(width: u32) -> vec2u {
    let item = open.w >> ITEM_SHIFT;
    var choices = vec4u();
    var vector = 0u;
    var vectors = 0u;
    for (var k = 0u; k < width; k++) {
        let here = live[k] & rows[k * table.rows + item];
        if (here.x | here.y | here.z | here.w) != 0u {
            choices = here;
            vector = k;
            vectors++;
        }
    }
    let half = select(vec3u(choices.xy, 0), vec3u(choices.zw, 64), (choices.z | choices.w) != 0u);
    let word = select(half.xz, vec2u(half.y, half.z + 32u), half.y != 0u);
    let index = word.y + firstLeadingBit(word.x);
    let chosen = bit(index);
    for (var k = 0u; k < width; k++) {
        live[k] ^= select(vec4u(), chosen, k == vector);
    }
    choices ^= chosen;
    return vec2u(vector * 128u + index, (vectors - 1u) | choices.x | choices.y | choices.z | choices.w);
}

// Turns the node into its child.
fn choose(width: u32, option: u32) {
    open.w &= (1u << ITEM_SHIFT) - 1u;
    for (var pair = 0u; pair < table.pairs; pair++) {
        let both = bays[table.entries + option * table.pairs + pair];
        let row = vec2u(both & 0xffffu, both >> 16);
        open &= ~(bit(row.x) | bit(row.y));
        for (var k = 0u; k < width; k++) {
            live[k] &= ~(rows[k * table.rows + row.x] | rows[k * table.rows + row.y]);
        }
    }
}

fn live_options(width: u32, item: u32) -> u32 {
    var count = 0u;
    for (var k = 0u; k < width; k++) {
        count += sum(countOneBits(live[k] & rows[k * table.rows + item]));
    }
    return count;
}

// The open item with the fewest live options, plus 256 times their number. All ones if none is open.
fn fewest(width: u32) -> u32 {
    var best = ~0u;
    var words = open;
    for (var first = 0u; first < table.items; first += 32u) {
        var word = words.x;
        words = words.yzwx;
        while word != 0u && best > 0xffu {
            let index = firstLeadingBit(word);
            word ^= 1u << index;
            best = min(best, (live_options(width, first + index) << 8) + first + index);
        }
    }
    return best;
}

// Searches until the stack is empty or nearly full, or for so many steps. Gives the steps taken.
fn search(width: u32, most_steps: u32) -> u32 {
    var has_node = false;
    var seen = 0u;
    var steps = 0u;
    loop {
        let pauses = steps >= most_steps || height + 2u * GROUP > capacity;
        var rank = 0u;
        if has_node && pauses {
            store(width, height + ((atomicAdd(&moves, 1u) - seen) & 0xffffu));
        } else if !has_node && !pauses {
            rank = (atomicAdd(&moves, REQUEST) - seen) >> 16;
        }
        storageBarrier();
        let moved = workgroupUniformLoad(&moves) - seen;
        seen += moved;
        height += moved & 0xffffu;
        if pauses || (height == 0u && moved == GROUP * REQUEST) {
            break;
        }
        if !has_node && rank < height {
            load(width, height - 1u - rank);
            has_node = true;
        }
        height -= min(height, moved >> 16);
        storageBarrier();

        if has_node {
            let drawn = draw_option(width);
            if drawn.y != 0u {
                store(width, height + ((atomicAdd(&moves, 1u) - seen) & 0xffffu));
            }
            choose(width, drawn.x);
            let best = fewest(width);
            open.w |= best << ITEM_SHIFT;
            nodes++;
            solutions += u32(best == ~0u);
            has_node = best > 0xffu && best != ~0u;
        }
        steps++;
    }
    return steps;
}

fn read_head() {
    let head = task + bays[task + TABLE];
    table = Table(bays[head], bays[head + 1u], bays[head + 2u], bays[head + 3u], 0u);
    table.entries = head + 4u + 4u * table.width * table.rows;
    capacity = (GROUP_VECTORS - 1u) / (table.width + 1u);
}

fn read_rows(thread: u32) {
    let vectors = table.width * table.rows;
    for (var vector = thread; vector < vectors; vector += GROUP) {
        let at = table.entries - 4u * (vectors - vector);
        let place = vector % table.width * table.rows + vector / table.width;
        rows[place] = vec4u(bays[at], bays[at + 1u], bays[at + 2u], bays[at + 3u]);
    }
}

// The root branches on item 0. Bits past the last option do no harm, since no row has them.
fn stack_root() {
    let items = min(vec4u(table.items), LANES * 32u + 32u) - min(vec4u(table.items), LANES * 32u);
    memory[stack] = select((vec4u(1) << items) - 1u, ~vec4u(), items == vec4u(32));
    for (var k = 0u; k < table.width; k++) {
        memory[stack + (k + 1u) * capacity] = ~vec4u();
    }
    height = 1u;
}

// Adds a spell of work to the task's record, and ends the task if that is due.
fn book(work: u32) {
    bays[task + SOLUTIONS] += atomicLoad(&group_solutions);
    bays[task + NODES] += atomicLoad(&group_nodes);
    bays[task + WORK] += work;
    if height == 0u {
        finish_task(bays[task + SOLUTIONS]);
    } else if height + 2u * GROUP > capacity || bays[task + WORK] >= orders.patience {
        finish_task(GIVEN_UP);
    }
}

@compute @workgroup_size(GROUP)
fn main(@builtin(workgroup_id) group: vec3u, @builtin(local_invocation_index) thread: u32) {
    let home = group.x * GROUP_VECTORS;
    stack = home + 1u;
    if thread == 0u {
        phase = memory[home].x;
        task = memory[home].y;
        height = memory[home].z;
    }
    var work = 0u;
    while work < orders.slice {
        if thread == 0u {
            if phase != BUSY && take_task() {
                read_head();
                stack_root();
            }
            notice = vec3u(phase, task, height);
            atomicStore(&moves, 0u);
            atomicStore(&group_solutions, 0u);
            atomicStore(&group_nodes, 0u);
        }
        let told = workgroupUniformLoad(&notice);
        if told.x != BUSY {
            break;
        }
        task = told.y;
        height = told.z;
        read_head();
        read_rows(thread);
        workgroupBarrier();

        solutions = 0u;
        nodes = 0u;
        let step_work = (table.items + table.pairs + 12u) * (table.width + 1u);
        let most_steps = (orders.slice - work) / step_work + 1u;
        var steps = 0u;
        switch table.width {
            case 1u: { steps = search(1u, most_steps); }
            case 2u: { steps = search(2u, most_steps); }
            case 3u: { steps = search(3u, most_steps); }
            case 4u: { steps = search(4u, most_steps); }
            case 6u: { steps = search(6u, most_steps); }
            default: { steps = search(MAX_WIDTH, most_steps); }
        }
        atomicAdd(&group_solutions, solutions);
        atomicAdd(&group_nodes, nodes);
        workgroupBarrier();
        // Reading the table counts as two steps.
        let spell = (steps + 2u) * step_work;
        work += spell;
        if thread == 0u {
            book(spell);
        }
    }
    if thread == 0u {
        memory[home] = vec4u(phase, task, height, 0u);
        sign_off();
    }
}
