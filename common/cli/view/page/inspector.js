// The chosen thread's accesses in order, or everything that happened to the chosen cell.

const MOST_LISTED_ACCESSES = 300,
    MOST_LISTED_OF_A_KIND = 7,
    MOST_LISTED_STEPS = 40;

/**
 * "wrote d_out[5] = 3".
 * @param {Access} access
 */
function accessWords(access) {
    const { array, offset, size } = access,
        whole = elementSize(array);
    const within = offset - cellAt(array, offset).index * whole;
    return [
        `${PAST_VERBS[access.kind]} `,
        size < whole && `bytes ${within} to ${within + size - 1} of `,
        size > whole && `${counted(Math.ceil(size / whole), "element")} from `,
        cellLink(cellAt(array, offset)),
        accessValueText(access),
        isOutside(access) && tag("b.fault", " ✕ outside the array"),
    ];
}

/** @param {Launch} launch @param {number} thread */
function threadFacts(launch, thread) {
    /** @param {string} name @param {number[]} values */
    const facts = (name, values) =>
        values.slice(0, dimensions(launch)).map((value, i) => `${name}.${"xyz"[i]} = ${value}`);
    return tag(
        "p.soft",
        [
            ...facts("threadIdx", coordinates(launch.block, thread)),
            ...facts("blockIdx", coordinates(launch.grid, state.block)),
            `in warp ${Math.floor(thread / WARP_SIZE)}`,
        ].join(", "),
    );
}

/** @param {Launch} launch @param {number} thread */
function inspectThread(launch, thread) {
    const block = currentBlock();
    if (!block) return [threadFacts(launch, thread), tag("p", "Its block was not recorded.")];
    const own = block.accesses.filter((each) => each.thread === thread);
    const start = Math.max(
        0,
        own.findIndex((each) => each.phase >= state.phase) - MOST_LISTED_ACCESSES / 2,
    );
    const listed = own.slice(start, start + MOST_LISTED_ACCESSES);
    const current = listed.find(
        (each) => each.phase === state.phase && (!state.cell || touches(each, state.cell)),
    );
    const items = listed.map((access, i) => {
        const passed = block.barriers.slice(listed[i - 1]?.phase ?? access.phase, access.phase);
        const where = link(access.place ? placeName(access.place) : "a header", () =>
            go(atAccess(access, "thread")),
        );
        return [
            passed.length > 0 &&
                tag(
                    "li.barrier",
                    passed.length > 1
                        ? counted(passed.length, "barrier")
                        : ["barrier", passed[0] && ` at ${placeName(passed[0])}`],
                ),
            tag(access === current ? "li.current" : "li", where, ": ", accessWords(access)),
        ];
    });
    return [
        threadFacts(launch, thread),
        own.length ? tag("ol.history", items) : tag("p", "It read and wrote no array."),
        (own.length > listed.length || (block.isCut && own.length > 0)) &&
            tag(
                "p.soft",
                lacksReads(launch, block, own)
                    ? `Only its first ${launch.most_reads} reads were recorded.`
                    : "It may have made more accesses than are listed.",
            ),
    ];
}

/**
 * Of many accesses it lists the first and last reads, writes, and those of the chosen thread.
 * @param {Launch} launch @param {Cell} cell
 */
function launchHistory(launch, cell) {
    const isShared = cell.array.space === "shared";
    if (!mayUse(launch, cell.array) || (isShared && launch.number !== state.step)) return [];
    const all = (isShared ? (currentBlock()?.accesses ?? []) : accessesOf(launch)).filter((each) =>
        touches(each, cell),
    );
    const groups = [
        all.filter((each) => each.kind === "read"),
        all.filter((each) => each.kind !== "read"),
        all.filter((each) => each.thread === state.thread && each.block === state.block),
    ];
    const kept = new Set(
        groups.flatMap((group) => [...group.slice(0, MOST_LISTED_OF_A_KIND), ...group.slice(-1)]),
    );
    const listed = all.filter((each) => kept.has(each));
    const items = listed.flatMap((access, i) => [
        ...(listed[i - 1]?.block === access.block && listed[i - 1].phase < access.phase
            ? [tag("li.barrier", "barrier")]
            : []),
        tag(
            "li",
            placeLink(access.place),
            ": ",
            threadLink(access),
            ` ${PAST_VERBS[access.kind]} it`,
            accessValueText(access).replace(" =", ":"),
        ),
    ]);
    if (all.length > kept.size)
        items.push(tag("li.soft", `and ${counted(all.length - kept.size, "more access")}`));
    if (!isShared && !isComplete(launch))
        items.push(tag("li.soft", "The launch was not recorded in full, so there may be others."));
    return items.length
        ? [tag("li.launch", `In kernel ${launch.name}, step ${launch.number}:`), items]
        : [];
}

/** @param {Step} step @param {Cell} cell @returns {Child[]} */
function stepHistory(step, cell) {
    if (isLaunch(step)) return launchHistory(step, cell);
    const value = valueText(snapshotValue(step.then?.[cell.array.id], cell), cell.array);
    const item = (/** @type {Child[]} */ ...words) =>
        tag("li", step.place && [placeLink(step.place), ": "], stepLink(step, cell), " ", words);
    const { from, to } = step,
        read = positionIn(from, cell),
        written = positionIn(to, cell);
    if (written && from)
        return [item(`copied ${value || "a value"} here from `, cellLink(cellIn(from, written)))];
    if (written) return [item(`set it${value && ` to ${value}`}`)];
    if (read && to) return [item("copied it to ", cellLink(cellIn(to, read)))];
    if (step.array === cell.array.id)
        return [item(step.kind === "free" ? "freed it" : "allocated it, with no value")];
    return (step.operands ?? []).flatMap((operand) => {
        const entry = entryOf(operand, cell);
        if (!entry) return [];
        const name = `${operand.name}(${operand.is_matrix ? entry : entry[1]})`;
        return [
            item(
                operand.written
                    ? `wrote it as ${name}${value && `: ${value}`}`
                    : `read it as ${name}`,
            ),
        ];
    });
}

/** @param {Cell} cell */
function inspectCell(cell) {
    const { array, index } = cell,
        shape = shapeOf(array),
        [row, column] = shape ? positionOf(shape, index) : [];
    const all = steps
        .map((step) => ({ step, items: stepHistory(step, cell) }))
        .filter(({ items }) => items.length);
    const start = Math.max(
        0,
        all.findIndex(({ step }) => step.number >= state.step) - MOST_LISTED_STEPS / 2,
    );
    const listed = all.slice(start, start + MOST_LISTED_STEPS);
    return [
        index < 0 || index >= lengthOf(array)
            ? tag(
                  "p.fault",
                  `✕ There is no such element. ${array.name} has elements 0 to ${lengthOf(array) - 1}.`,
              )
            : tag(
                  "p.soft",
                  `Element ${index} of ${amountOf(array)}`,
                  shape && `, drawn in row ${row}, column ${column}`,
              ),
        all.length
            ? tag(
                  "ol.history",
                  listed.map(({ items }) => items),
              )
            : tag("p", "No recorded step wrote or read it."),
        all.length > listed.length &&
            tag("p.soft", `${counted(all.length - listed.length, "other step")} used it too.`),
        ["host", "pinned", "managed"].includes(array.space) &&
            tag("p.soft", "What host code does with it is not recorded."),
    ];
}

function drawInspector() {
    const launch = currentLaunch(),
        { thread, cell, inspected } = state;
    if (!inspected)
        return tag(
            "p.soft.invitation",
            "Choose a thread or a cell of memory, and its story appears here.",
        );
    /** @param {"thread" | "cell"} which @param {string} name */
    const tab = (which, name) => {
        const made = button(`inspect ${which}`, name, () => go({ inspected: which }), ".tab");
        made.setAttribute("aria-pressed", String(inspected === which));
        return made;
    };
    const hasThread = launch && thread !== null;
    return [
        tag(
            "div.tabs",
            hasThread &&
                tab("thread", capitalised(threadName({ launch, block: state.block, thread }))),
            cell && tab("cell", cellName(cell)),
            button("close", "Close", () => go({ inspected: null }), ".small.close"),
        ),
        element(
            "div.story",
            { "data-scroll": `${inspected} ${thread} ${cell && cellName(cell)}` },
            inspected === "thread" && hasThread
                ? inspectThread(launch, thread)
                : cell && inspectCell(cell),
        ),
    ];
}
