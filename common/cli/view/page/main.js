// Draws the page, and draws it again after each choice with the focus and scrolling as they were.

/** @param {string} id */
function part(id) {
    return /** @type {HTMLElement} */ (document.getElementById(id));
}

/** @param {string} id @param {Child} content */
function fill(id, content) {
    part(id).textContent = "";
    appendAll(part(id), content);
    part(id).hidden = !part(id).firstChild;
}

/**
 * Scrolls just this box, and only if the item is out of sight.
 * @param {Element} box @param {Element} item
 */
function revealIn(box, item) {
    const outer = box.getBoundingClientRect(),
        inner = item.getBoundingClientRect();
    if (inner.top < outer.top || inner.bottom > outer.bottom)
        box.scrollTop += inner.top - outer.top - outer.height / 2;
    if (inner.width < outer.width && (inner.left < outer.left || inner.right > outer.right))
        box.scrollLeft += inner.left - outer.left - outer.width / 2;
}

/** @param {string} attribute @param {string | null | undefined} value */
function elementWith(attribute, value) {
    const all = /** @type {NodeListOf<HTMLElement>} */ (
        document.querySelectorAll(`[${attribute}]`)
    );
    return [...all].find((each) => each.getAttribute(attribute) === value);
}

/** What was left out, of the whole run. The explorer says it again where it matters. */
function drawOmissions() {
    const launches = steps.filter(isLaunch),
        sum = (/** @type {number[]} */ counts) => counts.reduce((a, b) => a + b, 0);
    const blocks = sum(launches.map((each) => volume(each.grid))),
        kept = sum(launches.map((each) => each.blocks.length));
    const cut = sum(launches.map((each) => each.blocks.filter((block) => block.is_cut).length));
    const isPartial = (/** @type {Step} */ step) =>
        Object.entries(step.then ?? {}).some(
            ([id, number]) =>
                number === null || snapshots[number].bytes.length < 2 * arrays[Number(id)].size,
        );
    const notes = [
        ...data.omissions,
        steps.length < data.recording.step_count &&
            `${counted(data.recording.step_count - steps.length, "step")} of ${data.recording.step_count.toLocaleString("en")}.`,
        kept < blocks &&
            `The threads of ${counted(blocks - kept, "block")}, of the ${blocks.toLocaleString("en")} in the launches shown.`,
        cut > 0 && `The later accesses of the threads in ${counted(cut, "block")}.`,
        steps.some(isPartial) &&
            "Some values, in large arrays or late steps. Their cells are blank.",
    ].filter(Boolean);
    return (
        notes.length > 0 && [
            tag("h2", "Left out of this page"),
            tag(
                "ul",
                notes.map((note) => tag("li", note)),
            ),
            !data.is_sampled &&
                !data.omissions.length &&
                tag(
                    "p.soft",
                    "What was left out was checked like the rest. A smaller input shows more of itself.",
                ),
        ]
    );
}

function render() {
    const focused = document.activeElement,
        key = focused?.getAttribute("data-key");
    const home = focused?.closest("#finding, #explorer, #streams, #inspector");
    const top = focused?.closest("figure, .stepper")?.getBoundingClientRect().top;
    const scrolls = [...document.querySelectorAll("[data-scroll]")].map((box) => ({
        name: box.getAttribute("data-scroll"),
        left: box.scrollLeft,
        top: box.scrollTop,
    }));
    fill("finding", drawFinding());
    fill("explorer", [tag("h2", "Step through the program"), drawExplorer()]);
    fill(
        "streams",
        !document.querySelector("#finding .timeline") && usesSeveralStreams() && drawStreams("h2"),
    );
    fill("inspector", drawInspector());
    part("inspector").classList.toggle("open", state.inspected !== null);
    markSource();
    for (const { name, left, top } of scrolls)
        elementWith("data-scroll", name)?.scrollTo(left, top);
    for (const box of document.querySelectorAll("[data-scroll]")) {
        const item = box.querySelector(".clash, .chosen, .current, .used");
        if (item) revealIn(box, item);
    }
    const again = key ? elementWith("data-key", key) : undefined;
    (again ?? /** @type {HTMLElement | null | undefined} */ (home))?.focus({ preventScroll: true });
    const moved = again?.closest("figure, .stepper")?.getBoundingClientRect().top;
    if (top !== undefined && moved !== undefined) scrollBy(0, moved - top);
}

function start() {
    document.title = `${data.title} · CUDA Clinic`;
    const subject =
        data.test === undefined
            ? "What happened when this program's main ran in the simulator"
            : [`What happened in the test “${data.test}”: `, code(data.call ?? "")];
    fill("heading", [
        tag("h1", data.title),
        tag("p", subject),
        data.note && tag("p.note", data.note),
        tag(
            "p.to-source",
            link("Go to the source code", () => part("source").scrollIntoView()),
        ),
    ]);
    fill("source", [
        tag("p.soft", "Choose a line with an underlined number to see what it does."),
        drawSource(),
    ]);
    fill("omissions", drawOmissions());
    matchMedia("(max-width: 899px)").addEventListener("change", render);
    document.addEventListener(
        "keydown",
        (event) => event.key === "Escape" && go({ inspected: null }),
    );
    go({ ...atFinding(0), ...(isNarrow() ? { inspected: null } : {}) });
}

start();
