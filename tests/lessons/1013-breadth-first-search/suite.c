#include "../full_size.h"

typedef struct {
    int routers, *starts, *links;
} Network;

static int *fewest_hops(Network network, int source) {
    int *hops = NEW(int, (size_t)network.routers), *queue = NEW(int, (size_t)network.routers);
    for (int r = 0; r < network.routers; r++) hops[r] = r == source ? 0 : -1;
    queue[0] = source;
    for (int head = 0, tail = 1; head < tail; head++) {
        int router = queue[head];
        for (int link = network.starts[router]; link < network.starts[router + 1]; link++) {
            int reached = network.links[link];
            if (hops[reached] >= 0) continue;
            hops[reached] = hops[router] + 1;
            queue[tail++] = reached;
        }
    }
    return hops;
}

static void check_network(Network network, int source) {
    int routers = network.routers, *hops = NEW(int, (size_t)routers);
    CALL(ON_DEVICE(IN(network.starts, routers + 1)),
         ON_DEVICE(IN(network.links, network.starts[routers])), ON_DEVICE(OUT(hops, routers)),
         ON_DEVICE(BLANK(int, 2 * routers + 4096)), NUMBER(routers), NUMBER(source));
    const int *wanted = fewest_hops(network, source);
    EXPECT_ARRAY("hops", hops, wanted, VECTOR(routers), 0);
}

/* The source links to every third router, and each of the others links back to it. */
static void check_star(int routers, int source) {
    describe("%d routers, none more than one link from router %d", routers, source);
    Network star = {routers, NEW(int, (size_t)routers + 1), NEW(int, 2 * (size_t)routers)};
    int count = 0;
    for (int r = 0; r < routers; r++) {
        for (int to = 0; to < routers; to++)
            if (r == source ? to % 3 == 0 : to == source) star.links[count++] = to;
        star.starts[r + 1] = count;
    }
    check_network(star, source);
}

/* A block that gathers its finds in shared memory has no room for all of these. */
static void check_hub(int routers) {
    describe("%d routers, with a link from router 0 to each", routers);
    Network hub = {routers, NEW(int, (size_t)routers + 1), NEW(int, (size_t)routers)};
    for (int r = 0; r < routers; r++) {
        hub.links[r] = r;
        hub.starts[r + 1] = routers;
    }
    check_network(hub, 0);
}

/* Layers stand in a ring, and each router has `fewest` to `most` links into the next one. */
static Network ring_of_layers(int layers, int width, int fewest, int most) {
    int routers = layers * width, count = 0;
    Network ring = {routers, NEW(int, (size_t)routers + 1), NEW(int, (size_t)(routers * most))};
    for (int r = 0; r < routers; r++) {
        for (int left = random_int(fewest, most); left > 0; left--)
            ring.links[count++] = (r / width + 1) % layers * width + random_int(0, width - 1);
        ring.starts[r + 1] = count;
    }
    return ring;
}

STEP("neighbours", "The source and its neighbours") {
    check_star(7, 0);
    check_star(1, 0);
    check_star(257, 256);
    check_star(random_int(1100, 1200), random_int(1, 1000));
    expect_own_kernels(1);
    check_hub(4200);
}

/* The checker can tell that a race is harmless only in a kernel's first 32 launches, so the cases
 * that it judges have fewer levels than that in all. */
STEP("levels", "Right at any distance", .weight = 2) {
    describe("the network of the example");
    check_network((Network){7, (int[]){0, 2, 3, 5, 6, 7, 7, 8}, (int[]){1, 2, 3, 3, 4, 5, 0, 5}},
                  0);
    describe("60 routers, with many paths to each");
    check_network(ring_of_layers(6, 10, 30, 40), 59);
    describe("3001 routers, linked at random");
    check_network(ring_of_layers(1, 3001, 3, 9), random_int(0, 3000));
    expect_own_kernels(8);

    describe("a ring of 260 routers");
    tolerate("race");
    check_network(ring_of_layers(260, 1, 1, 1), 7);
}

STEP("frontier", "Work only for the frontier", .needs = "levels") {
    enum { LAYERS = 20, WIDTH = 400, LINKS_EACH = 3, ROUTERS = LAYERS * WIDTH, SECTOR = 32 };
    describe("%d routers, in %d layers", ROUTERS, LAYERS);
    tolerate("race");
    count_costs();
    check_network(ring_of_layers(LAYERS, WIDTH, LINKS_EACH, LINKS_EACH), 0);
    double bytes = cost("distinct_load_sectors") * SECTOR / ROUTERS;
    expect_of_line("load_sectors", bytes <= 40,
                   "the levels together read %.0f bytes for each router, and this step allows 40; "
                   "does every level look at every router?",
                   bytes);
    expect_bus_within(ROUTERS / 4.0, 200);

    describe("%d routers, linked at random", 6000);
    check_network(ring_of_layers(1, 6000, 6, 6), 0);
    expect_of_entry(
        trace_largest("launch", "accesses"),
        !judging_in_simulator() || trace_most("launch", "working_threads") > 1024,
        "one block does all of a frontier of thousands, and the rest of the card is idle");
    for (size_t i = 0; i < trace_length(); i++)
        expect_of_entry(i, trace_value(i, "blocks") <= 1 || trace_value(i, "threads") >= 32,
                        "a launch of <<<%lld, %lld>>> has blocks smaller than a warp",
                        trace_value(i, "blocks"), trace_value(i, "threads"));
}
