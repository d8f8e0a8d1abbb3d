#include "../full_size.h"

static void check_mixes(int tracks, int mixes, int samples) {
    describe("tracks: %d, mixes: %d, samples: %d", tracks, mixes, samples);
    size_t cells = ((size_t)tracks + (size_t)mixes) * (size_t)samples;
    size_t knobs = (size_t)mixes * (size_t)tracks;
    float *audio = random_floats(cells, -1, 1), *gains = random_floats(knobs, 0.1, 1);
    float *wanted = NEW(float, cells);
    for (int i = 0; i < tracks * samples; i++) {
        wanted[i] = audio[i];
        for (int mix = 0; mix < mixes; mix++)
            wanted[(tracks + mix) * samples + i % samples] +=
                gains[mix * tracks + i / samples] * audio[i];
    }

    CALL(ON_DEVICE(INOUT(audio, cells)), ON_DEVICE(IN(gains, knobs)), NUMBER(tracks), NUMBER(mixes),
         NUMBER(samples));
    EXPECT_ARRAY("d_audio", audio, wanted, ROW_MAJOR(tracks + mixes, samples, samples), 1e-4);
}

STEP("right", "Right on all sizes") {
    check_mixes(3, 2, 10);
    check_mixes(1, 1, 1);
    check_mixes(70, 9, 33);
    check_mixes(256, 3, 2);
    check_mixes(3, 256, 2);
    check_mixes(2, 17, random_int(257, 280));
    expect_own_kernels(16);
}

STEP("stores", "No sum is built up in global memory") {
    enum { TRACKS = 32, MIXES = 8, SAMPLES = 128, RESULTS = MIXES * SAMPLES };
    count_costs();
    check_mixes(TRACKS, MIXES, SAMPLES);
    expect_stores_within(3.0 * RESULTS * sizeof(float));
    expect_atomics_within(2 * RESULTS);
    expect_cost_within("shared_atomics", 2 * RESULTS, "atomics on shared memory");
    expect_coalesced(1.5);
    expect_threads(SAMPLES / 4.0);
}

static void call_large(int tracks, int mixes, int samples) {
    describe("tracks: %d, mixes: %d, samples: %d", tracks, mixes, samples);
    CALL(ON_DEVICE(BLANK(float, (tracks + mixes) * samples)),
         ON_DEVICE(BLANK(float, mixes *tracks)), NUMBER(tracks), NUMBER(mixes), NUMBER(samples));
}

STEP("large", "A long concert keeps the card busy", .needs = "stores") {
    enum { MOST_ROWS = 256, MOST_SAMPLES = 4000000 };
    launch_only();
    call_large(64, 16, 1 << 20);
    expect_card_filled();
    call_large(MOST_ROWS, MOST_ROWS, 1);
    call_large(1, 1, MOST_SAMPLES);
    if (!judging_in_simulator()) return;

    run_first_blocks_only();
    count_costs();
    call_large(1, 1, MOST_SAMPLES / card_scale());
    expect_output_reached(1.0 * MOST_SAMPLES / card_scale() * sizeof(float));
}
