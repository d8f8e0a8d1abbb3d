// The recording, and the names of the things in it.

/** @type {PageData} */
const data = JSON.parse(document.getElementById("data")?.textContent ?? "");
const { steps, arrays, snapshots } = data.recording;

const WARP_SIZE = 32;
const PAST_VERBS = { read: "read", write: "wrote", atomic: "atomically changed" };
const VERBS = { read: "reads", write: "writes", atomic: "atomically changes" };

// A test that passes an array on the device also has one on the host, by the same name.
for (const array of Object.values(arrays)) {
    if (array.space !== "host") continue;
    array.parameter = array.name;
    if (
        steps.some(
            (step) => isTestsCopy(step) && [step.from?.array, step.to?.array].includes(array.id),
        )
    )
        array.name = `the test's ${array.name}`;
}

/** @param {Step} step */
function isTestsCopy(step) {
    return step.kind === "copy" && !step.place && data.test !== undefined;
}

/** @param {Step | undefined} step @returns {step is Launch} */
function isLaunch(step) {
    return step?.kind === "launch";
}

/** @param {number | undefined} number */
function stepNumbered(number) {
    return steps.find((step) => step.number === number);
}

/** @param {Place | null | undefined} a @param {Place | null | undefined} b */
function samePlace(a, b) {
    return !!a && !!b && a.line === b.line && a.file === b.file;
}

/**
 * "line 14", with the file if there are several.
 * @param {Place} place
 */
function placeName(place) {
    const several = Object.keys(data.sources).length > 1;
    return `line ${place.line}${several ? ` of ${place.file.split("/").pop()}` : ""}`;
}

/** @param {Place | undefined} place */
function sourceAt(place) {
    return (place && data.sources[place.file]?.lines[place.line - 1]?.trim()) ?? "";
}

/** @param {Triple} size */
function volume([x, y, z]) {
    return x * y * z;
}

/**
 * As CUDA numbers threads and blocks: x changes fastest.
 * @param {Triple} size @param {number} number
 */
function coordinates([x, y], number) {
    return [number % x, Math.floor(number / x) % y, Math.floor(number / x / y)];
}

/** @param {Launch} launch */
function dimensions({ grid, block }) {
    return grid[2] * block[2] > 1 ? 3 : grid[1] * block[1] > 1 ? 2 : 1;
}

/**
 * "13" or "(13,12)", as in a finding.
 * @param {Launch} launch @param {Triple} size @param {number} number
 */
function indexName(launch, size, number) {
    const shown = coordinates(size, number).slice(0, dimensions(launch));
    return shown.length > 1 ? `(${shown})` : `${shown}`;
}

/** @param {Launch} launch @param {number} block */
function blockName(launch, block) {
    return `block ${indexName(launch, launch.grid, block)}`;
}

/** @param {{launch: Launch, block: number, thread: number}} who */
function threadName({ launch, block, thread }) {
    return `thread ${indexName(launch, launch.block, thread)} of ${blockName(launch, block)}`;
}

/** @type {Map<BlockLog, Block>} */
const parsedBlocks = new Map();

/** @param {Launch} launch @param {BlockLog} kept */
function parseBlock(launch, kept) {
    /** @type {Block} */
    const block = { number: kept.number, isCut: kept.is_cut, accesses: [], barriers: [] };
    for (const line of kept.log.split("\n").filter(Boolean)) {
        const [thread, siteNumber, offset, values = ""] = line.split(" ");
        const site = launch.sites[Number(siteNumber)];
        if (!site || site.kind === "barrier") {
            block.barriers.push(site?.place);
            continue;
        }
        const [found, left = found] = values.split(">");
        block.accesses.push({
            launch,
            block: kept.number,
            thread: Number(thread),
            phase: block.barriers.length,
            place: site.place,
            kind: site.kind,
            array: arrays[site.array],
            offset: Number(offset),
            size: site.size,
            found,
            left,
        });
    }
    parsedBlocks.set(kept, block);
    return block;
}

/**
 * Undefined if it was not recorded.
 * @param {Launch} launch @param {number} number
 */
function blockOf(launch, number) {
    const kept = launch.blocks.find((each) => each.number === number);
    return kept && (parsedBlocks.get(kept) ?? parseBlock(launch, kept));
}

/** @param {Launch} launch */
function accessesOf(launch) {
    return launch.blocks.flatMap(
        (kept) => (parsedBlocks.get(kept) ?? parseBlock(launch, kept)).accesses,
    );
}

/** @param {Launch} launch */
function isComplete(launch) {
    return (
        launch.blocks.length === volume(launch.grid) && !launch.blocks.some((each) => each.is_cut)
    );
}

/** @param {Launch} launch @param {MemoryArray} array */
function mayUse(launch, array) {
    return launch.uses_more || launch.uses.includes(array.id);
}

/**
 * Whether the log may lack some of this thread's reads.
 * @param {Launch} launch @param {Block | undefined} block @param {Access[]} own
 */
function lacksReads(launch, block, own) {
    return !!block?.isCut && own.filter((each) => each.kind === "read").length >= launch.most_reads;
}

/**
 * The access that a finding names. If the log lacks it, it is made from what the finding says.
 * @param {Launch} launch @param {Actor} actor @returns {Access | undefined}
 */
function accessOfActor(launch, actor, lastPhase = Infinity) {
    const { block, thread, place, kind, offset = 0, size = 0 } = actor;
    if (actor.array === undefined || !kind || !arrays[actor.array]) return undefined;
    const array = arrays[actor.array];
    const logged = (blockOf(launch, block)?.accesses ?? []).filter(
        (each) =>
            each.thread === thread &&
            each.array === array &&
            each.kind === kind &&
            samePlace(each.place, place) &&
            each.offset <= offset &&
            offset < each.offset + each.size,
    );
    return (
        logged.find((each) => each.phase === lastPhase) ??
        logged[0] ?? {
            launch,
            block,
            thread,
            phase: 0,
            place,
            kind,
            array,
            offset,
            size,
            found: "-",
            left: "-",
        }
    );
}

/** @param {Access} access */
function isOutside({ array, offset, size }) {
    return offset < 0 || offset + size > array.size;
}

/**
 * The arrays that this one is copied to or from.
 * @param {MemoryArray} array
 */
function partnersOf(array) {
    return steps.flatMap(({ from, to }) =>
        from && to && from.array === array.id
            ? [arrays[to.array]]
            : from && to && to.array === array.id
              ? [arrays[from.array]]
              : [],
    );
}

/** @type {Map<MemoryArray, number>} */
const elementSizes = new Map();

/**
 * An array with no type goes by how it is used.
 * @param {MemoryArray} array
 */
function guessElementSize(array) {
    if (array.element > 1) return array.element;
    const used = steps.flatMap((step) =>
        isLaunch(step)
            ? step.sites.filter((site) => site.array === array.id).map((site) => site.size)
            : (step.operands ?? [])
                  .filter((each) => each.array === array.id)
                  .map((each) => each.element),
    );
    if (used.length) return Math.max(1, Math.min(...used));
    return array.element || (partnersOf(array).find((each) => each.element)?.element ?? 1);
}

/** @param {MemoryArray} array */
function elementSize(array) {
    const size = elementSizes.get(array) ?? guessElementSize(array);
    elementSizes.set(array, size);
    return size;
}

/**
 * An array that ends in part of an element counts that too.
 * @param {MemoryArray} array
 */
function lengthOf(array) {
    return Math.ceil(array.size / elementSize(array));
}

/** @param {MemoryArray} array @param {number} offset @returns {Cell} */
function cellAt(array, offset) {
    return { array, index: Math.floor(offset / elementSize(array)) };
}

/**
 * The indices that an access covers.
 * @param {Access} access
 */
function indicesOf({ array, offset, size }) {
    const first = cellAt(array, offset).index;
    return range(first, Math.min(cellAt(array, offset + size - 1).index + 1, first + 1024));
}

/** @param {Access} access @param {Cell} cell */
function touches(access, { array, index }) {
    const start = index * elementSize(array);
    return (
        access.array === array &&
        access.offset < start + elementSize(array) &&
        start < access.offset + access.size
    );
}

/**
 * "d_out[5]", or "tile[1][2]".
 * @param {Cell} cell
 */
function cellName({ array, index }) {
    const row = Math.floor(index / array.columns);
    return array.columns
        ? `${array.name}[${row}][${index - row * array.columns}]`
        : `${array.name}[${index}]`;
}

/**
 * Where a byte of the array lies in a copy's extent, as [row, byte].
 * @param {Extent | undefined} extent @param {Cell} cell
 */
function positionIn(extent, { array, index }) {
    if (extent?.array !== array.id) return undefined;
    const within = index * elementSize(array) - extent.offset;
    const row = extent.height > 1 ? Math.floor(within / extent.pitch) : 0;
    const byte = within - row * extent.pitch;
    return within >= 0 && row < extent.height && byte < extent.width ? [row, byte] : undefined;
}

/**
 * The cell at the other end of a copy.
 * @param {Extent} extent @param {number[]} position
 */
function cellIn(extent, [row, byte]) {
    return cellAt(arrays[extent.array], extent.offset + row * extent.pitch + byte);
}

/**
 * Which entry of a cuBLAS operand a cell is, as [row, column].
 * @param {Operand} operand @param {Cell} cell
 */
function entryOf(operand, { array, index }) {
    if (operand.array !== array.id) return undefined;
    const within = (index * elementSize(array) - operand.offset) / operand.element;
    const step = Math.max(1, Math.abs(operand.step)),
        column = Math.floor(within / step);
    const row = within - column * step;
    return within >= 0 && row < operand.rows && column < operand.columns
        ? [row, column]
        : undefined;
}

/**
 * A few words for a menu or a timeline.
 * @param {Step} step
 */
function stepName(step) {
    const { name, array, from, to } = step;
    if (isLaunch(step)) return `kernel ${name}`;
    if (array !== undefined) return `${name} ${arrays[array].name}`;
    if (!to) return name;
    if (from && isTestsCopy(step))
        return arrays[to.array].space === "host"
            ? `the test fetches ${arrays[from.array].name}`
            : `the test puts ${arrays[to.array].name} on the device`;
    return from
        ? `${name} ${arrays[from.array].name} → ${arrays[to.array].name}`
        : `${name} ${arrays[to.array].name}`;
}
