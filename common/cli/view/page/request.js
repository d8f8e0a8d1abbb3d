// A cost: one warp's request, laid over the sectors of global memory or the banks of shared memory.
// The profile has given each lane its sector, or its bank and wavefront.

const SECTOR_BYTES = 32;
const BANK_BYTES = 4;
const BANKS = 32;

/**
 * The finding's request, if it is about the sectors or banks of one array.
 * @param {Finding} finding
 */
function requestOf({ kind, topic = kind, request }) {
    const isDrawn =
        request && !request.is_split && ["coalescing", "bank-conflicts"].includes(topic);
    return isDrawn && arrayOfRequest(request)?.space !== "constant" ? request : undefined;
}

/**
 * A profile calls an array what the kernel does.
 * @param {WarpRequest} request
 */
function arrayOfRequest(request) {
    const launch = launchOfRequest(request);
    const parameter = launch?.arguments.find((each) => each.name === request.buffer);
    const id =
        parameter?.array ?? launch?.uses.find((each) => arrays[each].name === request.buffer);
    return id === undefined ? undefined : arrays[id];
}

/** @param {WarpRequest} request */
function activeLanes({ lanes }) {
    return lanes.flatMap((each, lane) =>
        each ? [{ lane, offset: each[0], unit: each[1], wavefront: each[2] }] : [],
    );
}

/** @param {WarpRequest} request */
function launchOfRequest(request) {
    return steps.filter(isLaunch).find((each) => each.launch === request.launch);
}

/**
 * The recorded access of a lane, if its block was kept.
 * @param {Place} place @param {WarpRequest} request @param {number} lane
 */
function accessOfLane(place, request, lane) {
    const launch = launchOfRequest(request);
    const own = (launch && blockOf(launch, request.block))?.accesses.filter(
        (each) =>
            each.thread === request.warp * WARP_SIZE + lane &&
            each.offset === request.lanes[lane]?.[0] &&
            samePlace(each.place, place),
    );
    return own?.find((each) => each.array === arrayOfRequest(request)) ?? own?.[0];
}

/**
 * A piece of memory, with the first of the lanes that want it.
 * @param {Place} place @param {WarpRequest} request @param {ReturnType<typeof activeLanes>} users
 */
function drawSlot(place, request, users) {
    if (!users.length) return tag("span.slot");
    const { lane, offset } = users[0];
    const index = Math.floor(offset / (request.element || request.size));
    const title = `lane${users.length > 1 ? "s" : ""} ${users.map((each) => each.lane).join(", ")}: element ${index} of ${request.buffer}`;
    const slot = element("span.slot.used", { title }, `${lane}${users.length > 1 ? "+" : ""}`);
    slot.addEventListener("click", () => {
        const access = accessOfLane(place, request, lane);
        if (access) go({ ...atAccess(access, "thread"), onlyLine: place });
    });
    return slot;
}

/** @param {Place} place @param {WarpRequest} request */
function drawSectors(place, request) {
    const lanes = activeLanes(request);
    const slotBytes =
        request.size > BANK_BYTES && SECTOR_BYTES % request.size === 0 ? request.size : BANK_BYTES;
    const sectors = [...new Set(lanes.map((each) => each.unit))].sort((a, b) => a - b);
    /** @param {number} sector */
    const drawSector = (sector) => {
        const first = Math.ceil((sector * SECTOR_BYTES) / (request.element || request.size));
        const slots = range(0, SECTOR_BYTES / slotBytes).map((i) => {
            const start = sector * SECTOR_BYTES + i * slotBytes;
            return lanes.filter(
                ({ offset }) => offset < start + slotBytes && start < offset + request.size,
            );
        });
        return tag(
            "div.sector",
            tag("small", `from element ${first}`),
            tag(
                "div",
                slots.map((users) => drawSlot(place, request, users)),
            ),
        );
    };
    return [
        tag(
            "p",
            `Global memory moves in whole sectors of ${SECTOR_BYTES} bytes. Each box is a sector of `,
            code(request.buffer),
            " that this request needs. A number is the lane that wants those bytes. Empty squares are moved for nothing.",
        ),
        tag(
            "p",
            tag(
                "b",
                `It takes ${counted(request.needed, "sector")}, where ${request.fewest} would do.`,
            ),
        ),
        tag("div.sectors", sectors.map(drawSector)),
    ];
}

/** @param {Place} place @param {WarpRequest} request */
function drawBanks(place, request) {
    const lanes = activeLanes(request);
    const banksEach = Math.ceil(request.size / BANK_BYTES);
    const wavefronts = [...new Set(lanes.map((each) => each.wavefront))].sort((a, b) => a - b);
    /** @param {number} wavefront @param {number} turn */
    const drawTurn = (wavefront, turn) => {
        const served = lanes.filter((each) => each.wavefront === wavefront);
        const banks = range(0, BANKS).map((bank) =>
            served.filter(({ unit }) => (bank - unit + BANKS) % BANKS < banksEach),
        );
        return tag(
            "tr",
            tag("th", `turn ${turn + 1}`),
            banks.map((users) => tag("td", drawSlot(place, request, users))),
        );
    };
    /** @param {string} noun @param {number} first */
    const run = (noun, first) =>
        banksEach > 1 ? `${noun}s ${first} to ${first + banksEach - 1}` : `${noun} ${first}`;
    const examples = lanes
        .slice(0, 3)
        .map(
            ({ lane, offset, unit }) =>
                `lane ${lane} wants ${run("word", Math.floor(offset / BANK_BYTES))}, in ${run("bank", unit)}`,
        );
    return [
        tag(
            "p",
            `Shared memory has ${BANKS} banks. A word is ${BANK_BYTES} bytes, and word w lies in bank `,
            code(`w % ${BANKS}`),
            ". A bank serves one word in each turn, so lanes that want different words of one bank have to queue.",
        ),
        tag(
            "p",
            banksEach > 1 &&
                `Each lane moves ${banksEach} words at once here, because its type is that wide or because the compiler joins neighbouring accesses. `,
            "In ",
            code(request.buffer),
            `, ${examples.join("; ")}, and so on. Each number below is a lane.`,
        ),
        tag(
            "p",
            tag(
                "b",
                `It takes ${counted(request.needed, "turn")} (wavefronts), where ${request.fewest} would do.`,
            ),
        ),
        element(
            "div.scroller",
            { "data-scroll": "banks" },
            tag(
                "table.banks",
                tag(
                    "tr",
                    tag("th", "bank"),
                    range(0, BANKS).map((bank) => tag("th", String(bank))),
                ),
                wavefronts.map(drawTurn),
            ),
        ),
    ];
}

/** @param {Place} place @param {WarpRequest} request */
function drawRequest(place, request) {
    const launch = launchOfRequest(request);
    const block = launch ? blockName(launch, request.block) : `block ${request.block}`;
    const first = launch && indexName(launch, launch.block, request.warp * WARP_SIZE);
    return [
        tag("h3", `One request, by warp ${request.warp} of ${block}`),
        tag(
            "p",
            `A warp is ${WARP_SIZE} neighbouring threads, called its lanes, which use memory together.`,
            first && ` Lane 0 is thread ${first}.`,
        ),
        request.shared ? drawBanks(place, request) : drawSectors(place, request),
    ];
}
