// What cli/view/page.c puts into a page, and what the script makes of it. The recording's own keys
// are explained in sim/observers/recording/.

type Kind = "read" | "write" | "atomic";
type Moment = [stream: number, n: number];
type Triple = [number, number, number];

interface Place {
    file: string;
    line: number;
}

interface MemoryArray {
    id: number;
    name: string;
    space: string;
    size: number;
    element: number;
    pitch: number;
    columns: number;
    type?: string;
    /** Of a test's own array, the lesson's parameter that it is for. */
    parameter?: string;
    place?: Place;
}

interface Snapshot {
    bytes: string;
    unwritten: [first: number, count: number][];
}
interface Extent {
    array: number;
    offset: number;
    width: number;
    height: number;
    pitch: number;
}
interface Site {
    kind: Kind | "barrier";
    array: number;
    size: number;
    place?: Place;
}
interface BlockLog {
    number: number;
    is_cut: boolean;
    log: string;
}

interface Operand {
    name: string;
    array: number;
    offset: number;
    element: number;
    rows: number;
    columns: number;
    step: number;
    step_name: string;
    is_matrix: boolean;
    read: boolean;
    written: boolean;
}

interface Step {
    number: number;
    name: string;
    place?: Place;
    waited: Moment[];
    kind: "allocate" | "free" | "wait" | "copy" | "fill" | "library" | "launch";
    moment?: Moment;
    stream?: string;
    after?: Moment[];
    host_waits?: boolean;
    before?: Record<number, number | null>;
    then?: Record<number, number | null>;
    array?: number;
    from?: Extent;
    to?: Extent;
    operands?: Operand[];
}

interface Launch extends Step {
    launch: number;
    grid: Triple;
    block: Triple;
    uses: number[];
    sites: Site[];
    blocks: BlockLog[];
    most_reads: number;
    arguments: { name: string; array?: number; offset?: number; bytes?: string; type?: string }[];
    uses_more?: boolean;
}

interface Actor {
    block: number;
    thread: number;
    place?: Place;
    array?: number;
    kind?: Kind;
    offset?: number;
    size?: number;
}

/** As docs/profile.md has it. A lane's unit is its sector or its bank. */
interface WarpRequest {
    launch: number;
    block: number;
    warp: number;
    buffer: string;
    shared: boolean;
    is_split: boolean;
    element: number;
    size: number;
    needed: number;
    fewest: number;
    lanes: ([offset: number, unit: number, wavefront: number] | null)[];
}

interface Finding extends Place {
    kind: string;
    severity: "error" | "warning" | "advice";
    message: string;
    source: string;
    details: string[];
    related: (Place & { message: string })[];
    count?: number;
    scene?: { step: number; actors: Actor[]; rival?: number };
    topic?: string;
    request?: WarpRequest;
}

/** The part of a lesson's result that lies around its first wrong cell (runner/judge/showing.h). */
interface Result {
    name: string;
    parameter?: string;
    offset: number;
    element: number;
    is_matrix: boolean;
    rows: number;
    columns: number;
    row_step: number;
    column_step: number;
    top: number;
    left: number;
    width: number;
    marks: string;
    got: string[];
    wanted: string[];
    first: [row: number, column: number];
}

interface PageData {
    title: string;
    note?: string;
    is_sampled?: boolean;
    test?: string;
    call?: string;
    advice?: string;
    result?: Result;
    sources: Record<string, { lines: string[]; is_cut: boolean }>;
    findings: Finding[];
    omissions: string[];
    recording: {
        steps: Step[];
        step_count: number;
        arrays: Record<number, MemoryArray>;
        snapshots: Snapshot[];
    };
}

/** One load, store or atomic. `found` and `left` are values as a block's log writes them. */
interface Access {
    launch: Launch;
    block: number;
    thread: number;
    phase: number;
    place?: Place;
    kind: Kind;
    array: MemoryArray;
    offset: number;
    size: number;
    found: string;
    left: string;
}

/** A block's phases are the stretches between its barriers. */
interface Block {
    number: number;
    isCut: boolean;
    accesses: Access[];
    barriers: (Place | undefined)[];
}

interface Cell {
    array: MemoryArray;
    index: number;
}

/** How an array's elements lie in rows or columns of `stride`, of which the first `used` hold data. */
interface Shape {
    stride: number;
    used: number;
    byColumn: boolean;
    isMatrix: boolean;
    why: string;
}

/** What one square of a picture shows. `marks` are class names, and `label` is read aloud. */
interface Square {
    corner?: string;
    text?: string;
    below?: string;
    marks: string[];
    label: string;
}

interface State {
    finding: number;
    step: number;
    block: number;
    phase: number;
    thread: number | null;
    cell: Cell | null;
    place: Place | null;
    onlyLine: Place | null;
    resultCell: [row: number, column: number] | null;
    inspected: "thread" | "cell" | null;
}

type Child = Node | string | null | undefined | false | Child[];
