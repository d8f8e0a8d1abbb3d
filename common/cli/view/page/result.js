// A lesson's wrong result, and the trail from one of its cells back to whatever wrote it.

/**
 * The signs of report/map.h.
 * @type {Record<string, [mark: string, meaning: string]>}
 */
const RESULT_MARKS = {
    ".": ["right", "right"],
    X: ["wrong", "wrong"],
    "?": ["missed", "never written"],
};

/**
 * Its place in the result's lists, or -1.
 * @param {Result} result @param {number} row @param {number} column
 */
function resultSlot({ top, left, width, marks }, row, column) {
    const slot = (row - top) * width + column - left;
    return column >= left && column < left + width && slot >= 0 && slot < marks.length ? slot : -1;
}

/** @param {Result} result @param {[number, number]} position @returns {Cell | undefined} */
function cellOfResult(result, [row, column]) {
    const array = Object.values(arrays).find(
        (each) => result.parameter && each.parameter === result.parameter,
    );
    return (
        array &&
        cellAt(
            array,
            result.offset + (row * result.row_step + column * result.column_step) * result.element,
        )
    );
}

/**
 * Each link is the latest step to write the cell. A copy leads on to the cell that it came from.
 * @param {Cell} cell @param {number} before a step's number
 * @returns {{cell: Cell, step?: Step, access?: Access, operand?: Operand, isSure: boolean}[]}
 */
function trailOf(cell, before) {
    let isSure = steps.length === data.recording.step_count;
    for (const step of steps.filter((each) => each.number < before).reverse()) {
        const position = positionIn(step.to, cell);
        if (position && isTestsCopy(step) && cell.array.space !== "host")
            return [{ cell, step, isSure }];
        if (position)
            return [
                { cell, step, isSure },
                ...(step.from ? trailOf(cellIn(step.from, position), step.number) : []),
            ];
        const operand = step.operands?.find((each) => each.written && entryOf(each, cell));
        if (operand) return [{ cell, step, operand, isSure }];
        if (!isLaunch(step) || !mayUse(step, cell.array)) continue;
        const access = accessesOf(step)
            .filter((each) => each.kind !== "read" && touches(each, cell))
            .pop();
        if (access) return [{ cell, step, access, isSure }];
        isSure = isSure && isComplete(step);
    }
    return [{ cell, isSure }];
}

/**
 * The writes to the cell's array by the last launch that made any, the nearest first.
 * @param {Cell} cell
 */
function writesNear({ array, index }) {
    const distance = (/** @type {Access} */ access) =>
        Math.abs(cellAt(array, access.offset).index - index);
    for (const launch of steps.filter(isLaunch).reverse()) {
        const writes = accessesOf(launch).filter(
            (each) => each.array === array && each.kind !== "read",
        );
        if (writes.length) return writes.sort((a, b) => distance(a) - distance(b));
    }
    return [];
}

/**
 * For a cell that nothing wrote: how near the blocks came.
 * @param {Cell} cell
 */
function drawShortfall(cell) {
    const writes = shapeOf(cell.array) ? [] : writesNear(cell);
    return (
        writes.length > 0 && [
            tag("h3", "The grid over the array"),
            tag(
                "p",
                "Each bar runs from the first to the last element that a block of ",
                code(writes[0].launch.name),
                " writes.",
            ),
            drawReach(writes[0], writes, lengthOf(cell.array)),
        ]
    );
}

/** @param {Result} result @param {[number, number]} position @returns {Partial<State>} */
function atResultCell(result, position) {
    const cell = cellOfResult(result, position),
        trail = cell ? trailOf(cell, Infinity) : [];
    const end = trail[trail.length - 1];
    if (end?.access) return { ...atAccess(end.access, "thread"), resultCell: position };
    const [nearest] = end && !end.step ? writesNear(end.cell) : [];
    if (nearest)
        return { ...atAccess(nearest, "cell"), thread: null, cell: end.cell, resultCell: position };
    const worked = [...steps].reverse().find((step) => isLaunch(step) || step.operands);
    const step = end?.step ?? worked ?? steps[0];
    return {
        ...atStep(step),
        cell: end?.cell ?? null,
        inspected: end ? "cell" : null,
        resultCell: position,
    };
}

/**
 * What the writer had read since its last write to that array.
 * @param {Access} access
 */
function drawInputs(access) {
    const block = blockOf(access.launch, access.block);
    const own = (block?.accesses ?? []).filter((each) => each.thread === access.thread);
    const earlier = own.slice(0, own.indexOf(access));
    const start =
        earlier
            .map((each) => each.kind !== "read" && each.array === access.array)
            .lastIndexOf(true) + 1;
    const reads = earlier.slice(start).filter((each) => each.kind === "read");
    const shown = reads.slice(0, 6);
    const hasMore = reads.length > shown.length || lacksReads(access.launch, block, earlier);
    return (
        reads.length > 0 &&
        tag(
            "li",
            "Before that, the thread read ",
            shown.map((each, i) => [
                i > 0 && ", ",
                cellLink(cellAt(each.array, each.offset)),
                accessValueText(each),
            ]),
            hasMore ? ", and so on." : ".",
        )
    );
}

/**
 * Whether a launch that is not recorded whole left another value than this access did.
 * @param {Access} access @param {Cell} cell
 */
function isOverwritten({ launch, left, size }, cell) {
    const final = snapshotValue(launch.then?.[cell.array.id], cell);
    return (
        !isComplete(launch) &&
        size === elementSize(cell.array) &&
        final.length > 1 &&
        final !== left
    );
}

/** @param {ReturnType<typeof trailOf>[0]} link */
function drawTrailLink({ cell, step, access, operand, isSure }) {
    const name = cellLink(cell),
        where = step?.place && [" at ", placeLink(step.place)];
    if (access)
        return [
            tag(
                "li",
                "In kernel ",
                code(access.launch.name),
                ", ",
                threadLink(access),
                " ",
                accessWords(access),
                " at ",
                placeLink(access.place),
                ":",
                tag("pre", sourceAt(access.place)),
            ),
            isOverwritten(access, cell)
                ? tag("li", "A later write, which was not recorded, changed it again.")
                : drawInputs(access),
        ];
    if (step && operand)
        return tag(
            "li",
            name,
            " was written by ",
            stepLink(step, cell),
            where,
            `, as part of the call's ${operand.is_matrix ? "matrix" : "vector"} ${operand.name}. `,
            "The pictures below show which elements that call used.",
        );
    if (step && isTestsCopy(step))
        return (
            step.from &&
            cell.array.space !== "host" &&
            tag("li", name, " still holds what the test put there.")
        );
    if (step) {
        const position = positionIn(step.to, cell);
        return tag(
            "li",
            name,
            step.from && position
                ? [" was copied from ", cellLink(cellIn(step.from, position))]
                : " was set",
            " by ",
            stepLink(step, cell),
            where,
            ".",
        );
    }
    if (isSure && !steps.some((each) => isLaunch(each) || each.operands))
        return tag("li", tag("b", "No kernel ran, and no copy wrote ", name, "."));
    return tag(
        "li",
        isSure
            ? tag("b", "No thread and no copy wrote ", name, ".")
            : ["Nothing that was recorded wrote ", name, ". Some blocks or steps are left out."],
    );
}

/** @param {Result} result @param {[number, number]} position */
function drawTrail(result, [row, column]) {
    const slot = resultSlot(result, row, column),
        cell = cellOfResult(result, [row, column]),
        sign = result.marks[slot];
    const name = result.is_matrix
        ? `Row ${row}, column ${column} of ${result.name}`
        : `${result.name}[${column}]`;
    const verdict =
        sign === "."
            ? ` is ${result.got[slot]}, which is right.`
            : `${sign === "?" ? " was never written" : ` is ${result.got[slot]}`}, and should be ${result.wanted[slot]}.`;
    const untouched =
        result.parameter &&
        tag("li", tag("b", "Nothing was copied from the device to ", code(result.parameter), "."));
    const trail = cell ? trailOf(cell, Infinity) : [];
    const end = trail[trail.length - 1];
    return [
        tag("h3", "Where that value came from"),
        tag("ol.trail", tag("li", name, verdict), cell ? trail.map(drawTrailLink) : untouched),
        end && !end.step && end.isSure && drawShortfall(end.cell),
    ];
}

/** @param {Result} result */
function drawResult(result) {
    const { top, left, width, marks } = result,
        chosen = state.resultCell ?? result.first;
    const small = result.is_matrix && width > 20,
        wrap = result.is_matrix ? 0 : squaresAcross();
    /** @type {(row: number, column: number) => [number, number]} */
    const position = (row, column) => (wrap ? [0, row * wrap + column] : [row, column]);
    const short = (/** @type {string} */ text) =>
        /^-?\d*$/.test(text) || Number.isNaN(Number(text)) ? text : realText(Number(text), 4);
    const named = (/** @type {number} */ i) => (!wrap && (!small || i % 8 === 0) ? String(i) : "");
    const picture = drawGrid({
        key: "result",
        look: small ? "" : ".large",
        rows: wrap
            ? [Math.floor(left / wrap), Math.ceil((left + width) / wrap)]
            : [top, top + marks.length / width],
        columns: wrap ? [0, Math.min(wrap, left + width)] : [left, left + width],
        most: small ? [34, 48] : [wrap ? 4 : 10, 20],
        anchor: wrap ? [Math.floor(chosen[1] / wrap), chosen[1] % wrap] : chosen,
        rowName: named,
        columnName: named,
        squareAt: (row, column) => {
            const at = position(row, column),
                slot = resultSlot(result, ...at);
            if (slot < 0) return null;
            const [mark, meaning] = RESULT_MARKS[marks[slot]],
                got = mark === "missed" ? "" : result.got[slot];
            const square = {
                marks: [mark, ...(String(at) === String(chosen) ? ["chosen"] : [])],
                label: `${wrap ? `element ${at[1]}` : `row ${row}, column ${column}`}, ${meaning}: ${got || "nothing"}, wanted ${result.wanted[slot]}`,
            };
            return small
                ? square
                : {
                      ...square,
                      corner: wrap ? String(at[1]) : " ",
                      text: short(got),
                      below: mark === "right" ? "" : short(result.wanted[slot]),
                  };
        },
        choose: (row, column) => go(atResultCell(result, position(row, column))),
    });
    return [
        tag(
            "h3",
            code(result.name),
            ", as the test received it ",
            tag("span.soft", "Choose a cell to see where its value came from."),
        ),
        legend(
            Object.entries(RESULT_MARKS)
                .filter(([sign]) => marks.includes(sign))
                .map(([sign, [mark, meaning]]) => [
                    mark,
                    small || sign === "." ? meaning : `${meaning}, with the right value underneath`,
                ]),
        ),
        tag("figure.result", picture),
        marks.length < result.rows * result.columns &&
            tag("p.soft", "Only the part around the first wrong cell is on this page."),
        drawTrail(result, chosen),
    ];
}
