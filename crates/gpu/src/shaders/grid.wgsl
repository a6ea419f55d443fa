// A node of a 9×9 Sudoku's search, and the reasoning on it.
//
// This makes the deductions and the guesses of the CPU's lane solver, in the same order, so both
// find the same solution first. They differ only below nodes that have no solution.
//
// A word holds the candidates of three cells, in fields of ten bits: one cell for each band. Box
// `k` of a node has, in field `f`, the box of band `f` and stack `f + k`. So the boxes of a node
// are those of a band in each field, and those of a stack once box `k` is turned by `k` fields.

// Three columns, each a vector over the rows.
alias Box = array<vec3u, 3>;
alias Node = array<Box, 3>;

const ONES = 0x100401u;
const DIGITS = 0x1ffu;
const ALL_DIGITS = DIGITS * ONES;
const GUARDS = ONES << 9;
const FIELDS = ALL_DIGITS | GUARDS;

// The vector of a node that holds a cell, the element of that, and the shift of the field.
fn place(cell: u32) -> vec3u {
    let row = cell / 9u;
    let column = cell % 9u;
    let band = row / 3u;
    return vec3u((column + 9u - 3u * band) % 9u, row % 3u, 10u * band);
}

// All digits in the fields that hold any.
fn where_any(sets: vec3u) -> vec3u {
    let guards = (sets + ALL_DIGITS) & vec3u(GUARDS);
    return guards - (guards >> vec3u(9));
}

// Each set less its lowest digit. An empty one spoils its neighbour, but then the node is dead.
fn but_lowest(sets: vec3u) -> vec3u {
    return sets & (sets - ONES);
}

fn single(sets: vec3u) -> vec3u {
    return sets & ~where_any(but_lowest(sets));
}

// The candidates of the three triads of a box. A triad is what a box shares with a line.
fn triads(box: Box) -> vec3u {
    return box[0] | box[1] | box[2];
}

// A triad has settled on its single candidates, or on all of them if there are just three.
fn settled(box: Box) -> vec3u {
    let digits = triads(box);
    let is_open = where_any(but_lowest(but_lowest(but_lowest(digits))));
    return (digits & ~is_open) | single(box[0]) | single(box[1]) | single(box[2]);
}

// The digits that two boxes can hold in the other two lines, one line each.
fn room(one: vec3u, other: vec3u) -> vec3u {
    return (one.yzx & other.zxy) | (one.zxy & other.yzx);
}

fn narrowed_cell(old: vec3u, may: vec3u, hidden: vec3u) -> vec3u {
    return hidden | (old & may & ~where_any(hidden));
}

// A digit that must lie in a triad, and has one cell there, takes the cell.
fn narrowed(box: Box, may: vec3u, must: vec3u) -> Box {
    return Box(
        narrowed_cell(box[0], may, must & ~(box[1] | box[2])),
        narrowed_cell(box[1], may, must & ~(box[0] | box[2])),
        narrowed_cell(box[2], may, must & ~(box[0] | box[1])),
    );
}

// Propagates along the lines that the vectors run over.
fn chute(node: Node) -> Node {
    let s = Box(settled(node[0]), settled(node[1]), settled(node[2]));
    let a = triads(node[0]) & ~(s[1] | s[2] | s[0].yzx | s[0].zxy);
    let b = triads(node[1]) & ~(s[0] | s[2] | s[1].yzx | s[1].zxy);
    let c = triads(node[2]) & ~(s[0] | s[1] | s[2].yzx | s[2].zxy);
    let may = Box(a & room(b, c), b & room(a, c), c & room(a, b));
    return Node(
        narrowed(node[0], may[0], may[0] & ~(may[1] | may[2])),
        narrowed(node[1], may[1], may[1] & ~(may[0] | may[2])),
        narrowed(node[2], may[2], may[2] & ~(may[0] | may[1])),
    );
}

fn turned(words: vec3u, fields: u32) -> vec3u {
    return ((words << vec3u(10u * fields)) | (words >> vec3u(30u - 10u * fields))) & vec3u(FIELDS);
}

fn turned_box(box: Box, fields: u32) -> Box {
    return Box(turned(box[0], fields), turned(box[1], fields), turned(box[2], fields));
}

fn transposed(box: Box) -> Box {
    return Box(
        vec3u(box[0].x, box[1].x, box[2].x),
        vec3u(box[0].y, box[1].y, box[2].y),
        vec3u(box[0].z, box[1].z, box[2].z),
    );
}

// The node as its stacks see it if `fields` is 1, and back again if it is 2.
fn flipped(node: Node, fields: u32) -> Node {
    return Node(
        transposed(node[0]),
        transposed(turned_box(node[1], fields)),
        transposed(turned_box(node[2], 3u - fields)),
    );
}

fn differences(one: Box, other: Box) -> vec3u {
    return (one[0] ^ other[0]) | (one[1] ^ other[1]) | (one[2] ^ other[2]);
}

fn all_of(words: vec3u) -> u32 {
    return words.x & words.y & words.z;
}

fn any_of(words: vec3u) -> u32 {
    return words.x | words.y | words.z;
}

fn least_of(words: vec3u) -> u32 {
    return min(min(words.x, words.y), words.z);
}

// The digits that have a place in every line that the vectors run over.
fn in_every_line(node: Node) -> u32 {
    return all_of(triads(node[0]) | triads(node[1]) | triads(node[2]));
}

fn filled_guards(box: Box) -> vec3u {
    return (box[0] + ALL_DIGITS) & (box[1] + ALL_DIGITS) & (box[2] + ALL_DIGITS);
}

fn spare_digits(box: Box) -> vec3u {
    return but_lowest(box[0]) | but_lowest(box[1]) | but_lowest(box[2]);
}

const DEAD = 0u;
const SOLVED = 1u;
const STALLED = 2u;
const MOVING = 3u;

// Goes twice through the bands and the stacks, and says what has become of the node.
fn propagate(node: ptr<function, Node>) -> u32 {
    var changed = 0u;
    var placed = 0u;
    for (var sweep = 0u; sweep < 2u; sweep++) {
        let old = flipped(chute(*node), 1u);
        let now = chute(old);
        changed = any_of(
            differences(old[0], now[0]) | differences(old[1], now[1]) | differences(old[2], now[2]),
        );
        placed = in_every_line(now);
        *node = flipped(now, 2u);
    }
    let n = *node;
    placed &= in_every_line(n) & any_of(triads(n[0])) & any_of(triads(n[1])) & any_of(triads(n[2]));
    let guards = all_of(filled_guards(n[0]) & filled_guards(n[1]) & filled_guards(n[2]));
    let is_filled = any_of(spare_digits(n[0]) | spare_digits(n[1]) | spare_digits(n[2])) == 0u;
    let is_possible = (placed | (guards & GUARDS)) == FIELDS;
    let unsolved = select(STALLED, MOVING, changed != 0u);
    return select(DEAD, select(unsolved, SOLVED, is_filled), is_possible);
}

// The number of candidates in each field.
fn sizes(sets: vec3u) -> vec3u {
    let threes = sets
        - ((sets >> vec3u(1)) & vec3u(0xdbu * ONES))
        - ((sets >> vec3u(2)) & vec3u(0x49u * ONES));
    let low = vec3u(7u * ONES);
    return ((threes + (threes >> vec3u(3))) & low) + ((threes >> vec3u(6)) & low);
}

fn box_sizes(box: Box) -> Box {
    return Box(sizes(box[0]), sizes(box[1]), sizes(box[2]));
}

fn row_sums(box: Box) -> vec3u {
    return box[0] + box[1] + box[2];
}

// The least key in one column of box `k`. From the top, a key holds the cell's size less two, which
// wraps round for a filled cell, then the spare room of its houses, its column and its row.
fn least_key(size: vec3u, room: vec3u, k: u32, column: u32) -> u32 {
    let excess = (size + 14u * ONES) << vec3u(8);
    let outer = (excess & vec3u(0xf0000f00u)) | (room & vec3u(0xff000ffu));
    let middle = (excess & vec3u(0xf00u << 10)) | (room & vec3u(0xffu << 10));
    let names = ((vec3u(0, 3, 6) + 3u * k) % 9u + column) * 16u + vec3u(0, 3, 6);
    let rows = vec3u(0, 1, 2);
    let keys = min(
        min((outer << vec3u(20)) + (rows + names.x), (middle << vec3u(10)) + (rows + names.y)),
        (outer & vec3u(0xfff00000u)) | (rows + names.z),
    );
    return least_of(keys);
}

fn least_key_in_box(size: Box, rows: vec3u, columns: vec3u, k: u32) -> u32 {
    let own = row_sums(size);
    let room = (0xffu * ONES - own.x - own.y - own.z) - rows;
    return least_of(vec3u(
        least_key(size[0], room - columns.x, k, 0u),
        least_key(size[1], room - columns.y, k, 1u),
        least_key(size[2], room - columns.z, k, 2u),
    ));
}

// An open cell with the fewest candidates and, among those, the most in its houses.
fn pick(node: Node) -> u32 {
    let size = Node(box_sizes(node[0]), box_sizes(node[1]), box_sizes(node[2]));
    let rows = row_sums(size[0]) + row_sums(size[1]) + row_sums(size[2]);
    let columns = row_sums(transposed(size[0]))
        + turned(row_sums(transposed(size[1])), 1u)
        + turned(row_sums(transposed(size[2])), 2u);
    let key = least_of(vec3u(
        least_key_in_box(size[0], rows, columns, 0u),
        least_key_in_box(size[1], rows, turned(columns, 2u), 1u),
        least_key_in_box(size[2], rows, turned(columns, 1u), 2u),
    ));
    return (key & 15u) * 9u + ((key >> 4) & 15u);
}

fn box_without(box: Box, column: u32, struck: vec3u) -> Box {
    return Box(
        select(box[0], box[0] & ~struck, column == 0u),
        select(box[1], box[1] & ~struck, column == 1u),
        select(box[2], box[2] & ~struck, column == 2u),
    );
}

// The node with some digits struck from a cell.
fn without(node: Node, cell: u32, digits: u32) -> Node {
    let at = place(cell);
    let struck = select(vec3u(), vec3u(digits << at.z), vec3u(0, 1, 2) == vec3u(at.y));
    return Node(
        box_without(node[0], at.x, struck),
        box_without(node[1], at.x - 3u, struck),
        box_without(node[2], at.x - 6u, struck),
    );
}
