// The program one step at a time. A launch is in launch.js, and the other steps are here.

/** @param {Step} step @param {MemoryArray} array @param {"before" | "then"} when */
function valuesOf(step, array, when) {
    return (/** @type {number} */ index) => snapshotValue(step[when]?.[array.id], { array, index });
}

/** @param {Step} step @param {Extent} extent @param {"read" | "write"} mark */
function drawExtent(step, extent, mark) {
    const array = arrays[extent.array];
    return drawArray({
        array,
        role: mark === "read" ? "source" : "destination",
        focus: cellAt(array, extent.offset).index,
        marksAt: (index) => (positionIn(extent, { array, index }) ? [mark] : []),
        valueAt: valuesOf(step, array, "then"),
    });
}

/** @param {Step} step @param {Extent} to */
function drawTransfer(step, to) {
    const { from } = step,
        bytes = counted(to.width, "byte");
    const amount = to.height > 1 ? `${counted(to.height, "row")} of ${bytes}` : bytes;
    const who = step.place ? code(step.name) : "The test";
    return [
        from
            ? tag(
                  "p",
                  who,
                  ` copies ${amount} from `,
                  code(arrays[from.array].name),
                  " to ",
                  code(arrays[to.array].name),
                  ".",
              )
            : tag("p", who, ` sets ${amount} of `, code(arrays[to.array].name), "."),
        withLegend([
            ...(from ? [drawExtent(step, from, "read")] : []),
            drawExtent(step, to, "write"),
        ]),
    ];
}

/** @param {Step} step @param {Operand} operand @returns {ArrayView} */
function viewOfOperand(step, operand) {
    const array = arrays[operand.array],
        { offset, element: size, rows, columns } = operand;
    const last = offset + ((columns - 1) * Math.abs(operand.step) + rows - 1) * size;
    const marks = [...(operand.read ? ["read"] : []), ...(operand.written ? ["write"] : [])];
    return {
        array,
        role: operand.name,
        shape: shapeOfOperand(operand),
        focus: cellAt(array, offset).index,
        reach: [cellAt(array, offset).index, cellAt(array, last).index],
        marksAt: (index) => (entryOf(operand, { array, index }) ? [...marks] : []),
        valueAt: valuesOf(step, array, operand.written ? "then" : "before"),
        noteAt: (index) => {
            const entry = entryOf(operand, { array, index });
            return entry && `${operand.name}(${operand.is_matrix ? entry : entry[1]})`;
        },
    };
}

/**
 * Nothing tells cuBLAS, or this page, how tall a stored matrix really is. But an array that holds
 * the operand's columns at just one other height is worth seeing that way too.
 * @param {Operand} operand
 */
function otherHeight(operand) {
    const height = arrays[operand.array].size / operand.element / operand.columns;
    const isSuspect = data.findings.some((each) => each.severity === "error");
    return isSuspect &&
        operand.is_matrix &&
        operand.columns > 1 &&
        !operand.offset &&
        Number.isInteger(height) &&
        height >= operand.rows &&
        height !== operand.step
        ? height
        : 0;
}

/** @param {Step} step @param {Operand} operand */
function drawOperand(step, operand) {
    const { name, rows, columns, step: stride, step_name: strideName } = operand;
    const view = viewOfOperand(step, operand),
        array = code(view.array.name),
        height = otherHeight(operand);
    const words = operand.is_matrix
        ? [
              `${name} is a ${rows} × ${columns} matrix in `,
              array,
              `. With ${strideName} = ${stride}, each of its columns starts `,
              `${counted(stride, "element")} after the one before.`,
          ]
        : [
              `${name} is ${counted(columns, "element")} of `,
              array,
              `, ${strideName} = ${stride} apart.`,
          ];
    const figures = [drawArray(view)];
    if (height && !chosenShapes.has(view.array)) {
        words.push(
            ` But the whole array is just the size of a ${height} × ${columns} matrix. The second picture `,
            `draws it in that shape, with the same elements marked.`,
        );
        figures.push(
            drawArray({
                ...view,
                role: `${name}, if the array is ${height} × ${columns}`,
                shape: matrixShape(height, height, true, `in columns of ${height}`),
            }),
        );
    }
    return [
        tag("h3", `${name}, which the call ${operand.written ? "writes" : "reads"}`),
        tag("p", words),
        withLegend(figures),
    ];
}

/** @param {Step} step @returns {Child} */
function drawStep(step) {
    if (isLaunch(step)) return drawLaunch(step);
    if (step.to) return drawTransfer(step, step.to);
    if (step.operands)
        return [
            tag(
                "p",
                code(step.name),
                " runs on the device. cuBLAS takes every matrix to be stored column by column.",
            ),
            step.operands.map((operand) => drawOperand(step, operand)),
        ];
    if (step.array === undefined)
        return tag(
            "p",
            "The host waits in ",
            code(step.name),
            " until that work on the device is done.",
        );
    const array = arrays[step.array],
        what = [code(array.name), `: ${amountOf(array)} in ${SPACE_NAMES[array.space]}.`];
    if (step.kind === "free") return tag("p", code(step.name), " gives back ", what);
    return [
        tag("p", code(step.name), " sets aside ", what),
        withLegend([drawArray({ array, marksAt: () => [], valueAt: () => NEVER_WRITTEN })]),
    ];
}

function drawExplorer() {
    const index = steps.findIndex((step) => step.number === state.step),
        step = steps[index];
    if (!step && data.is_sampled) return tag("p", "There are no steps to show.");
    if (!step)
        return tag(
            "p",
            "The program allocated nothing on the device, copied nothing and launched no kernel.",
        );
    const names = steps.map(
        (each) =>
            `Step ${each.number} of ${data.recording.step_count}` +
            `${each.place ? `, ${placeName(each.place)}` : ""}: ${stepName(each)}`,
    );
    return [stepper("step", names, index, (i) => go(atStep(steps[i]))), drawStep(step)];
}
