// Counts the solutions of a small table, with the method of the `bits` engine.
//
// A node is two bit sets: the live options, and the open items. A child is its parent less the
// options that clash with the chosen one, so nothing is undone. The threads of a workgroup share a
// table, and each searches depth first on a stack of its own. Every few steps, those that have run
// out are passed the nodes at the bottom of the others' stacks.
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
// Nodes on their way from one thread to another.
var<workgroup> mail: array<vec4u, MAIL_VECTORS>;
// A byte each for the threads that are idle, that can spare a node, and that have run out of room.
// It is never cleared within a spell, and may wrap round: only its growth matters.
var<workgroup> roll_call: atomic<u32>;
var<workgroup> group_solutions: atomic<u32>;
var<workgroup> group_nodes: atomic<u32>;
// The first thread's word to the others: its phase, its task and whether that is new.
var<workgroup> notice: vec3u;

var<private> table: Table;
// Where the thread's stack starts in `memory`, and how many nodes it can hold. The threads' vectors
// take turns there, so that neighbours touch neighbouring addresses.
var<private> stack: u32;
var<private> capacity: u32;
// The slots from `bottom` up to `height` are in use.
var<private> bottom: u32;
var<private> height: u32;

// This thread's node. The top byte of `open` is the item that it branches on.
var<private> live: array<vec4u, MAX_WIDTH>;
var<private> open: vec4u;
var<private> has_node: bool;
var<private> solutions: u32;
var<private> nodes: u32;

const LANES = vec4u(0, 1, 2, 3);
const ITEM_SHIFT = 24u;
const MAIL_VECTORS = 144u;
// The steps between two roll calls: few while threads are idle.
const SHORT_RUN = 2u;
const LONG_RUN = 12u;

// How a spell of search has ended.
const PAUSED = 0u;
const FINISHED = 1u;
const TOO_DEEP = 2u;

// A vector with one bit set, or none if `index` is past its end.
fn bit(index: u32) -> vec4u {
    return select(vec4u(), vec4u(1u << (index & 31u)), LANES == vec4u(index >> 5));
}

fn sum(words: vec4u) -> u32 {
    return words.x + words.y + words.z + words.w;
}

// Below, `width` is a constant once the functions are inlined, so `live` stays in registers.

fn address(width: u32, slot: u32) -> u32 {
    return stack + slot * (width + 1u) * GROUP;
}

fn push(width: u32) {
    let at = address(width, height);
    memory[at] = open;
    for (var k = 0u; k < width; k++) {
        memory[at + (k + 1u) * GROUP] = live[k];
    }
    height++;
}

fn pop(width: u32) {
    height--;
    let at = address(width, height);
    open = memory[at];
    for (var k = 0u; k < width; k++) {
        live[k] = memory[at + (k + 1u) * GROUP];
    }
    has_node = true;
}

// Takes an option of the branching item out of the node. Gives it, and 0 if it was the last.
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
    let more = (vectors - 1u) | choices.x | choices.y | choices.z | choices.w;
    return vec2u(vector * 128u + index, more);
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

// The open item with the fewest live options, plus 256 times their number. All ones if there
// is none.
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

// Makes one child. A thread with a full stack waits for its task to be given up.
fn take_step(width: u32) {
    if !has_node && height > bottom {
        pop(width);
    }
    if has_node && height + 1u < capacity {
        let drawn = draw_option(width);
        if drawn.y != 0u {
            push(width);
        }
        choose(width, drawn.x);
        let best = fewest(width);
        open.w |= best << ITEM_SHIFT;
        nodes++;
        solutions += u32(best == ~0u);
        has_node = best > 0xffu && best != ~0u;
    }
}

fn post_bottom(width: u32, letter: u32) {
    for (var k = 0u; k <= width; k++) {
        mail[letter * (width + 1u) + k] = memory[address(width, bottom) + k * GROUP];
    }
    bottom++;
}

fn receive(width: u32, letter: u32) {
    open = mail[letter * (width + 1u)];
    for (var k = 0u; k < width; k++) {
        live[k] = mail[letter * (width + 1u) + k + 1u];
    }
    has_node = true;
    bottom = 0u;
    height = 0u;
}

// Searches for about so many steps. Gives how that ended, and the steps taken.
fn search(width: u32, most_steps: u32) -> vec2u {
    var steps = 0u;
    var run = SHORT_RUN;
    var called = 0u;
    var ending = PAUSED;
    has_node = false;
    while steps < most_steps && ending == PAUSED {
        for (var left = run; left > 0u; left--) {
            take_step(width);
        }
        steps += run;

        let held = height - bottom + u32(has_node);
        let answer = vec4u(u32(held == 0u), u32(held > 1u), u32(height + 1u >= capacity), 0u);
        let rank = unpack4xU8(atomicAdd(&roll_call, pack4xU8(answer)) - called);
        let growth = workgroupUniformLoad(&roll_call) - called;
        let threads = unpack4xU8(growth);
        called += growth;
        ending = select(select(PAUSED, FINISHED, threads.x == GROUP), TOO_DEEP, threads.z > 0u);
        run = select(LONG_RUN, SHORT_RUN, threads.x > GROUP / 8u);

        let letters = min(min(threads.x, threads.y), MAIL_VECTORS / (width + 1u));
        if letters > 0u {
            // The threads take turns to give, or the first would soon have only crumbs.
            let turn = (rank.y + 13u * steps) % threads.y;
            if held > 1u && turn < letters {
                post_bottom(width, turn);
            }
            workgroupBarrier();
            if held == 0u && rank.x < letters {
                receive(width, rank.x);
            }
        }
    }
    if has_node {
        push(width);
    }
    return vec2u(ending, steps);
}

fn read_head() {
    let head = task + bays[task + TABLE];
    table = Table(bays[head], bays[head + 1u], bays[head + 2u], bays[head + 3u], 0u);
    table.entries = head + 4u + 4u * table.width * table.rows;
    capacity = (GROUP_VECTORS / GROUP - 1u) / (table.width + 1u);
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
        memory[stack + (k + 1u) * GROUP] = ~vec4u();
    }
    height = 1u;
}

// Adds a spell of work to the task's record, and ends the task if that is due.
fn book(ending: u32, work: u32) {
    bays[task + SOLUTIONS] += atomicLoad(&group_solutions);
    bays[task + NODES] += atomicLoad(&group_nodes);
    bays[task + WORK] += work;
    if ending == FINISHED {
        finish_task(bays[task + SOLUTIONS]);
    } else if ending == TOO_DEEP || bays[task + WORK] >= orders.patience {
        finish_task(GIVEN_UP);
    }
}

@compute @workgroup_size(GROUP)
fn main(@builtin(workgroup_id) group: vec3u, @builtin(local_invocation_index) thread: u32) {
    let home = group.x * GROUP_VECTORS + thread;
    stack = home + GROUP;
    phase = memory[home].x;
    task = memory[home].y;
    bottom = memory[home].z;
    height = memory[home].w;
    var work = 0u;
    while work < orders.slice {
        if thread == 0u {
            let is_new = phase != BUSY && take_task();
            notice = vec3u(phase, task, u32(is_new));
            atomicStore(&roll_call, 0u);
            atomicStore(&group_solutions, 0u);
            atomicStore(&group_nodes, 0u);
        }
        let told = workgroupUniformLoad(&notice);
        if told.x != BUSY {
            break;
        }
        task = told.y;
        read_head();
        read_rows(thread);
        if told.z != 0u {
            bottom = 0u;
            height = 0u;
            if thread == 0u {
                stack_root();
            }
        }
        workgroupBarrier();

        solutions = 0u;
        nodes = 0u;
        let step_work = (table.items + table.pairs + 12u) * (table.width + 1u);
        let most_steps = (orders.slice - work) / step_work + 1u;
        var spell = vec2u();
        switch table.width {
            case 1u: { spell = search(1u, most_steps); }
            case 2u: { spell = search(2u, most_steps); }
            case 3u: { spell = search(3u, most_steps); }
            case 4u: { spell = search(4u, most_steps); }
            case 6u: { spell = search(6u, most_steps); }
            default: { spell = search(MAX_WIDTH, most_steps); }
        }
        atomicAdd(&group_solutions, solutions);
        atomicAdd(&group_nodes, nodes);
        workgroupBarrier();
        // Reading the table counts as two steps.
        let spent = (spell.y + 2u) * step_work;
        work += spent;
        if thread == 0u {
            book(spell.x, spent);
        }
    }
    memory[home] = vec4u(phase, task, bottom, height);
    sign_off(thread);
}
