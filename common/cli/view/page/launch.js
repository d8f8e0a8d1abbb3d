// A launch in the explorer: one block's threads, and what they did to memory between two barriers.

/**
 * "16 × 16".
 * @param {Triple} size
 */
function sizeName(size) {
    return size.slice(0, size[2] > 1 ? 3 : size[1] > 1 ? 2 : 1).join(" × ");
}

/**
 * "pad<<<1, (16, 16)>>>(padded = d_padded, rows = 12)".
 * @param {Launch} launch
 */
function launchText(launch) {
    const sizes = [launch.grid, launch.block].map((size) =>
        sizeName(size).replace(/ ×/g, ",").replace(/.*,.*/, "dim3($&)"),
    );
    const given = launch.arguments.map(({ name, array, offset = 0, bytes, type = "" }) => {
        if (array === undefined) return bytes ? `${name} = ${numberText(bytes, type, 7)}` : name;
        const target =
            arrays[array].name + (offset ? ` + ${cellAt(arrays[array], offset).index}` : "");
        return target === name ? name : `${name} = ${target}`;
    });
    return `${launch.name}<<<${sizes.join(", ")}>>>(${given.join(", ")})`;
}

/** @param {Launch} launch */
function blockChooser(launch) {
    const total = volume(launch.grid),
        kept = launch.blocks.map((each) => each.number);
    if (total === 1) return null;
    const numbers = [...new Set([...kept, state.block])].sort((a, b) => a - b);
    const names = numbers.map(
        (number) =>
            capitalised(blockName(launch, number)) +
            (blockOf(launch, number)?.accesses.some(isOutside) ? " ✕ goes outside an array" : ""),
    );
    return [
        stepper("block", names, numbers.indexOf(state.block), (i) =>
            go({
                block: numbers[i],
                cell: null,
                inspected: state.thread === null ? null : "thread",
                phase: Math.min(state.phase, blockOf(launch, numbers[i])?.barriers.length ?? 0),
            }),
        ),
        kept.length < total &&
            !data.is_sampled &&
            tag(
                "p.soft",
                `${kept.length.toLocaleString("en")} of the ${counted(total, "block")} ` +
                    `${kept.length === 1 ? "was" : "were"} recorded, to keep this page small.`,
            ),
    ];
}

/** @param {Block} block */
function barrierStepper({ barriers }) {
    if (!barriers.length) return null;
    const at = (/** @type {Place | undefined} */ place) =>
        `the barrier${place ? ` at ${placeName(place)}` : ""}`;
    const names = range(0, barriers.length + 1).map(
        (phase) =>
            `Part ${phase + 1} of ${barriers.length + 1}: ` +
            `from ${phase ? at(barriers[phase - 1]) : "the start"} to ${phase < barriers.length ? at(barriers[phase]) : "the end"}`,
    );
    return [
        tag(
            "p",
            "Barriers cut this block's work into parts. All its threads finish one part before any begins the next.",
        ),
        stepper("part", names, state.phase, (phase) =>
            go({ phase, place: barriers[phase] ?? barriers[phase - 1] ?? null }),
        ),
    ];
}

/**
 * "y 3", or "y 3, z 1".
 * @param {Launch} launch @param {number} row
 */
function rowOfBlock({ block }, row) {
    const [, y, z] = coordinates(block, row * block[0]);
    return block[2] > 1 ? `y ${y}, z ${z}` : `y ${y}`;
}

/**
 * A block of one dimension is drawn with a warp in each row.
 * @param {Launch} launch @param {Access[]} accesses
 */
function drawThreads(launch, accesses) {
    const count = volume(launch.block),
        isFlat = launch.block[0] === count || launch.block[0] > 64;
    const isFew = isFlat && count <= 64,
        width = isFlat
            ? Math.min(count, !isNarrow() ? WARP_SIZE : isFew ? 8 : WARP_SIZE / 2)
            : launch.block[0];
    const marks = range(0, count).map(() => /** @type {Set<string>} */ (new Set()));
    for (const access of accesses) {
        marks[access.thread].add(isOutside(access) ? "outside" : "active");
        if (state.cell && touches(access, state.cell)) marks[access.thread].add("own");
    }
    const picture = drawGrid({
        key: "threads",
        look: isFew ? ".numbered" : ".threads",
        rows: [0, Math.ceil(count / width)],
        columns: [0, width],
        most: [32, 64],
        anchor:
            state.thread === null
                ? undefined
                : [Math.floor(state.thread / width), state.thread % width],
        rowName: (row) => (isFew ? "" : isFlat ? String(row * width) : rowOfBlock(launch, row)),
        columnName: (column) => (isFew || column % 4 ? "" : isFlat ? `+${column}` : `x ${column}`),
        squareAt: (row, column) => {
            const thread = row * width + column;
            if (thread >= count) return null;
            const doing = marks[thread].has("outside")
                ? "goes outside an array"
                : marks[thread].size
                  ? "uses memory"
                  : "uses no memory";
            return {
                text: isFew ? String(thread) : "",
                marks: [...marks[thread], ...(thread === state.thread ? ["chosen"] : [])],
                label: `${threadName({ launch, block: state.block, thread })}, ${doing}`,
            };
        },
        choose: (row, column) =>
            go({ thread: row * width + column, cell: null, inspected: "thread" }),
    });
    /** @type {[string, string][]} */
    const meanings = [
        ["active", "uses memory"],
        ["outside", "goes outside an array"],
        ["own", "uses the chosen cell of memory"],
    ];
    const used = meanings.filter(([mark]) => marks.some((each) => each.has(mark)));
    if (marks.some((each) => !each.size)) used.push(["idle", "uses no memory here"]);
    return [legend(used), tag("figure.threads", picture)];
}

/** @param {Launch} launch @param {Block | undefined} block @param {MemoryArray} array @param {Access[]} shown @returns {ArrayView} */
function viewInLaunch(launch, block, array, shown) {
    /** @type {Map<number, Set<string>>} */
    const marks = new Map();
    const own = shown.filter((access) => access.array === array);
    /** @type {[number, number]} */
    const reach = [0, 0];
    for (const access of own) {
        for (const index of indicesOf(access)) {
            const set = marks.get(index) ?? new Set();
            if (access.kind !== "write") set.add("read");
            if (access.kind !== "read") set.add("write");
            if (access.thread === state.thread) set.add("own");
            marks.set(index, set);
            reach[0] = Math.min(reach[0], index);
            reach[1] = Math.max(reach[1], index);
        }
    }
    const isEnd = state.phase === (block?.barriers.length ?? 0) && array.space !== "shared";
    const values = valuesAfter(
        (block?.accesses ?? []).filter((each) => each.array === array && each.phase <= state.phase),
    );
    const otherwise = (/** @type {Cell} */ cell) =>
        array.space === "shared" && block && !block.isCut
            ? NEVER_WRITTEN
            : isEnd
              ? NOT_RECORDED
              : snapshotValue(launch.before?.[array.id], cell);
    const first = own.find((each) => each.thread === state.thread) ?? own[0];
    const parameter = launch.arguments.find(
        (each) => each.array === array.id && each.name !== array.name,
    );
    return {
        array,
        reach,
        role: parameter && `the parameter ${parameter.name}`,
        focus: first && cellAt(array, first.offset).index,
        marksAt: (index) => [...(marks.get(index) ?? [])],
        valueAt: (index) => {
            const final = isEnd
                ? snapshotValue(launch.then?.[array.id], { array, index })
                : NOT_RECORDED;
            return final !== NOT_RECORDED
                ? final
                : (values.get(index) ?? otherwise({ array, index }));
        },
    };
}

/** @param {Launch} launch @param {Block | undefined} block */
function blockCaveat(launch, block) {
    if (!block)
        return tag(
            "p.note",
            "This block was not recorded, so only what the finding says of it is known.",
        );
    return (
        block.isCut &&
        tag(
            "p.note",
            `This block does too much to record whole. Each thread's first ${launch.most_reads} reads and its first writes are here, so later parts can lack marks and show old values.`,
        )
    );
}

/** @param {Launch} launch */
function drawLaunch(launch) {
    const block = currentBlock(),
        shown = shownAccesses(),
        total = volume(launch.grid);
    const finding = data.findings[state.finding];
    const blamed = finding?.request
        ? arrayOfRequest(finding.request)?.id
        : finding?.scene?.actors[0]?.array;
    /** @param {MemoryArray} array */
    const rank = (array) => (array.id === blamed ? 0 : array.space === "shared" ? 1 : 2);
    const used = launch.uses.map((id) => arrays[id]).sort((a, b) => rank(a) - rank(b));
    const isEnd = state.phase === (block?.barriers.length ?? 0);
    return [
        tag("p", code(launchText(launch))),
        tag(
            "p",
            `This launch has ${counted(total, "block")}${total > launch.grid[0] ? ` (${sizeName(launch.grid)})` : ""} of `,
            `${counted(volume(launch.block), "thread")}${volume(launch.block) > launch.block[0] ? ` (${sizeName(launch.block)})` : ""}.`,
        ),
        blockChooser(launch),
        blockCaveat(launch, block),
        block && barrierStepper(block),
        state.onlyLine &&
            tag(
                "p.note",
                `Only what ${placeName(state.onlyLine)} does is marked. `,
                link("Mark every line", () => go({ onlyLine: null })),
            ),
        block && [
            tag(
                "h3",
                `Threads of ${blockName(launch, state.block)} `,
                tag("span.soft", "Choose one to see what it did."),
            ),
            drawThreads(launch, shown),
        ],
        tag(
            "h3",
            "Memory ",
            tag(
                "span.soft",
                "The small number in a cell is its index. Choose a cell to see who wrote and read it.",
            ),
        ),
        used.length
            ? (total > 1 || !!block?.barriers.length) &&
              tag(
                  "p.soft",
                  `The marks are this block's. The values are those at the end of ${isEnd ? "the launch" : "this part"}.`,
              )
            : tag("p", "The kernel used no array on the device."),
        withLegend(used.map((array) => drawArray(viewInLaunch(launch, block, array, shown)))),
        launch.uses_more &&
            tag("p.soft", `Only the first ${used.length} arrays that it used are drawn.`),
    ];
}
