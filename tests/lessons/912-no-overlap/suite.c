#include "runner/judge/costs.h"
#include "runner/judge/lesson.h"

#include <math.h>

#define DEVICE_ALLOCATIONS "cudaMalloc cudaMallocPitch cudaMallocAsync cudaMallocManaged"
#define PINNINGS "cudaHostRegister cudaMallocHost cudaHostAlloc"

enum { BATCH = 128, BATCHES = 12, COUNT = BATCH * BATCHES, ROUNDS = 3, MOST_HELD = 8 };

static void check_swarm(int count, int batch, int rounds, int ticks) {
    describe("fireflies: %d, batch: %d, rounds: %d, ticks: %d", count, batch, rounds, ticks);
    float *phases = random_floats((size_t)count, -1.5, 1.5), *wanted = NEW(float, (size_t)count);
    for (int i = 0; i < count; i++) wanted[i] = phases[i];
    for (int round = 0; round < rounds; round++) {
        float leader = wanted[round % count];
        for (int i = 0; i < count; i++)
            for (int tick = 0; tick < ticks; tick++) wanted[i] += 0.005f * sinf(leader - wanted[i]);
    }

    CALL(INOUT(phases, count), NUMBER(count), NUMBER(batch), NUMBER(rounds), NUMBER(ticks));
    EXPECT_ARRAY("phases", phases, wanted, VECTOR(count), 2e-5);
}

STEP("right", "Right on all sizes, a few batches at a time") {
    check_swarm(40, 10, 2, 20);
    check_swarm(1, 5, 1, 1);
    check_swarm(3, 1, 5, 30);
    check_swarm(4, 2, 0, 1);
    check_swarm(random_int(520, 700), 257, 1, 2);
    check_swarm(COUNT, BATCH, 1, 1);
    expect_from_device(16);
    long long held = 0;
    for (size_t i = 0; i < trace_length(); i++) {
        held += trace_value(i, "amount") *
                (trace_is(i, DEVICE_ALLOCATIONS) - trace_is(i, "cudaFree cudaFreeAsync"));
        expect_that(held <= (long long)sizeof(float) * MOST_HELD * BATCH, "wrong-method",
                    "the answer is right, but the device holds more than %d batches at once",
                    MOST_HELD);
    }
}

STEP("pinned", "The copies use memory that was pinned once") {
    count_costs();
    check_swarm(COUNT, BATCH, ROUNDS, 1);
    long long pageable = 0, pinned = trace_sum(PINNINGS, "amount"), whole = COUNT * sizeof(float);
    for (size_t i = 0; i < trace_length(); i++)
        pageable += trace_value(i, "pageable") * trace_value(i, "amount");
    expect_of_entry(
        trace_largest("cudaMemcpy*", "pageable"), pageable <= 2 * whole,
        "%lld bytes are copied to or from pageable memory, by way of the driver's own buffer",
        pageable);
    size_t pinning = trace_largest(PINNINGS, "amount");
    expect_of_entry(pinning, pinned >= whole,
                    "only %lld of the swarm's %lld bytes are pinned, so the host copies each batch "
                    "itself, as the driver did",
                    pinned, whole);
    expect_of_entry(
        pinning, pinned < ROUNDS * whole,
        "%lld bytes are pinned in all, for a swarm of %lld; pinning takes as long as a slow copy",
        pinned, whole);
    expect_of_entry(pinning, trace_sum("cudaHostRegister", "amount") >= whole,
                    "the host copies the swarm to new pinned memory and back, which is slower than "
                    "pinning it where it is");
    size_t allocations = trace_count(DEVICE_ALLOCATIONS);
    expect_of_entry(
        trace_largest(DEVICE_ALLOCATIONS, "amount"), allocations <= MOST_HELD,
        "the function allocates device memory %zu times, where once for each buffer would do",
        allocations);
}

STEP("overlap", "Copies run while kernels do", .needs = "pinned") {
    count_costs();
    check_swarm(COUNT, BATCH, ROUNDS, 1);
    expect_overlap(0.7);
    expect_bus_within(2.5 * ROUNDS * COUNT * sizeof(float), 8 * ROUNDS * BATCHES);
    expect_lanes_busy(0.7);
}
