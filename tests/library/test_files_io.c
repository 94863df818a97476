/* Inputs, outputs and runs of lib/files, on files in memory. */
#include "lib/files/input.h"
#include "lib/files/output.h"
#include "lib/files/runs.h"
#include "support.h"
#include "toy_platform.h"

enum { CHUNK = 256, STRIDE = CHUNK + 16, HEADER = 127, MOST = 100 * CHUNK };

#define assert_says(problem, words) assert_non_null(strstr((problem).text, (words)))

static toy_calls calls;
static aglar_platform platform;
static aglar_key key;
static aglar_input input;
static aglar_output output;
static uint8_t plain[MOST], out[2 * MOST], buffer[20 * STRIDE];

static aglar_writer_setup usual_setup(void)
{
    platform = toy_platform(&calls);
    key = (aglar_key){AGLAR_KEY_SYMMETRIC, {7}};
    return (aglar_writer_setup){&aglar_stream_schwaemm256_128, CHUNK,
                                .readers = {&key, .key_count = 1}};
}

static void start_output(memory_file *file, bool armor)
{
    static uint8_t room[8 * STRIDE];
    const aglar_writer_setup setup = usual_setup();

    assert_ok(aglar_output_start(&output, &setup, armor, &(aglar_sink){file, memory_write},
                                 &platform, room, sizeof room));
}

static memory_file write_file(size_t len, bool armor)
{
    const size_t first = random_below(len + 1);
    memory_file file = {0};

    random_fill(plain, len);
    start_output(&file, armor);
    assert_ok(aglar_output_write(&output, plain, first));
    assert_ok(aglar_output_flush(&output));
    assert_ok(aglar_output_write(&output, plain + first, len - first));
    assert_ok(aglar_output_finish(&output));
    aglar_output_wipe(&output);
    return file;
}

static void open_file(memory_file *file, bool is_stored)
{
    const aglar_source stored = {file, memory_read, memory_seek, memory_measure};
    const aglar_source stream = {file, .read = memory_read};
    size_t got;

    file->at = 0;
    assert_ok(aglar_input_start(&input, is_stored ? &stored : &stream, &platform));
    assert_true(input.is_armored || file->at == HEADER);
    assert_int_equal(aglar_input_read(&input, out, 1, &got), AGLAR_ERR_STATE);
    assert_ok(aglar_input_unlock(&input, &(aglar_credentials){&key, .key_count = 1},
                                 (aglar_bytes){NULL, 0}));
    memset(buffer, 0, sizeof buffer);
    assert_ok(aglar_input_set_buffer(&input, buffer, (1 + random_below(20)) * STRIDE));
}

/* Reads on from `position` for len bytes, or to the end or a failure. It must get the plaintext. */
static int read_checked(size_t len, size_t *done)
{
    const uint64_t from = input.position;
    size_t got = 1;
    int status = AGLAR_OK;

    for (*done = 0; status == AGLAR_OK && got > 0 && *done < len; *done += got) {
        const size_t rest = len - *done;
        status = aglar_input_read(&input, out + *done, rest - random_length(CHUNK, rest - 1), &got);
    }
    assert_true(*done == 0 || memcmp(out, plain + from, *done) == 0);
    assert_true(input.position == from + *done);
    return status;
}

static void files_come_back_through_armor_and_streams(void **state)
{
    (void)state;
    for (size_t trial = 0; trial < 80; trial++) {
        const size_t len = random_length(CHUNK, MOST), skipped = random_below(2) * (len / 3);
        memory_file file = write_file(len, trial % 2);
        uint64_t size = 0;
        size_t got;

        note_case("trial, length", trial, len);
        open_file(&file, trial % 4 < 2);
        assert_int_equal(input.is_armored, trial % 2);
        input.position = skipped;
        assert_ok(read_checked(sizeof out, &got));
        assert_int_equal(got, len - skipped);
        assert_int_equal(aglar_input_size(&input, &size), trial % 4 ? AGLAR_ERR_UNSUPPORTED : 0);
        input.position = 0;
        assert_int_equal(read_checked(1, &got), trial % 4 && len > 0 ? AGLAR_ERR_UNSUPPORTED : 0);
        aglar_input_wipe(&input);
        assert_filled(buffer, 0, sizeof buffer);
        open_file(&file, trial % 4 < 2);
        assert_ok(aglar_input_claimed_size(&input, &size));
        assert_true(size == len);
        free(file.bytes);
    }
}

static void any_position_reads_and_only_a_damaged_chunk_fails(void **state)
{
    (void)state;
    for (size_t trial = 0; trial < 40; trial++) {
        const size_t len = random_length(CHUNK, MOST / 2),
                     bad = random_below(2 * (len / CHUNK + 1));
        const bool is_last_bad = bad == len / CHUNK;
        memory_file file = write_file(len, false);
        uint64_t size;

        if (bad <= len / CHUNK) {
            file.bytes[HEADER + (bad * STRIDE)] ^= 1;
        }
        open_file(&file, true);
        for (size_t step = 0; step < 30; step++) {
            const size_t from = step % 3 ? random_length(CHUNK, len + 600) : (size_t)input.position;
            const size_t wanted = 1 + random_length(CHUNK, 3000);
            const size_t to = from + wanted < len ? from + wanted : len;
            const bool fails = (is_last_bad && from + wanted > len) ||
                               (from < to && from / CHUNK <= bad && bad <= (to - 1) / CHUNK);
            const size_t stop = fails ? bad * CHUNK : to;
            size_t got;

            note_case("trial, step", trial, step);
            input.position = from;
            assert_int_equal(read_checked(wanted, &got), fails ? AGLAR_ERR_AUTH : AGLAR_OK);
            assert_int_equal(got, stop > from ? stop - from : 0);
            assert_true(!fails || strstr(input.problem.text, is_last_bad ? "last" : "is damaged"));
        }
        assert_int_equal(aglar_input_size(&input, &size), is_last_bad ? AGLAR_ERR_AUTH : AGLAR_OK);
        assert_true(is_last_bad || size == len);
        free(file.bytes);
    }
}

static void a_cut_file_never_passes_for_a_short_one(void **state)
{
    memory_file file = write_file(5 * CHUNK, false);
    uint64_t size;
    size_t got;

    (void)state;
    file.len = HEADER + (3 * STRIDE);
    open_file(&file, true);
    input.position = 9999;
    assert_int_equal(read_checked(1, &got), AGLAR_ERR_TRUNCATED);
    assert_says(input.problem, "chunk 3 (from plaintext byte 768) is missing");
    assert_int_equal(aglar_input_size(&input, &size), AGLAR_ERR_TRUNCATED);
    assert_int_equal(aglar_input_claimed_size(&input, &size), AGLAR_ERR_TRUNCATED);
    free(file.bytes);
}

static void a_stream_is_not_waited_for_once_a_chunk_has_come(void **state)
{
    memory_file file = write_file(5 * CHUNK, false);
    size_t got;

    (void)state;
    open_file(&file, false);
    file.len = HEADER + STRIDE; /* a further read would see the end, and refuse the file */
    assert_ok(aglar_input_read(&input, out, sizeof out, &got));
    assert_int_equal(got, CHUNK);
    file.len += (4 * STRIDE) + 16;
    assert_ok(read_checked(sizeof out, &got));
    assert_int_equal(got, 4 * CHUNK);
    free(file.bytes);
}

static void a_failed_read_may_be_tried_again(void **state)
{
    (void)state;
    for (size_t nth = 1; nth < 16; nth++) {
        memory_file file = write_file(MOST, nth % 4 == 0);
        size_t got, failures = 0;

        open_file(&file, true);
        input.position = 3 * CHUNK + 1;
        file.fails_at = file.calls + (nth % 4 ? (nth + 1) / 2 : 1);
        while (read_checked(sizeof out, &got) == AGLAR_ERR_IO) {
            failures++;
        }
        assert_true(input.position == MOST && failures == 1);
        free(file.bytes);
    }
}

static void a_failed_write_spoils_the_output(void **state)
{
    (void)state;
    for (size_t nth = 1; nth < 9; nth++) {
        memory_file file = {.fails_at = nth < 7 ? nth : 0};

        start_output(&file, nth > 3);
        calls.fails_at = nth == 7 ? calls.count + 2 : 0;
        platform.base64_encode = nth == 8 ? NULL : platform.base64_encode;
        const int failure = nth < 7    ? AGLAR_ERR_IO
                            : nth == 7 ? AGLAR_ERR_PLATFORM
                                       : AGLAR_ERR_UNSUPPORTED;
        assert_int_equal(aglar_output_write(&output, plain, MOST), failure);
        const size_t len = file.len;
        assert_int_equal(aglar_output_finish(&output), failure);
        assert_says(output.problem, aglar_status_text(failure));
        assert_int_equal(file.len, len);
        free(file.bytes);
    }
}

static void a_plan_says_what_is_wrong(void **state)
{
    static const aglar_key odd_keys[] = {{AGLAR_KEY_IDENTITY, {1}},
                                         {AGLAR_KEY_RECIPIENT, {[31] = 128}}};
    const aglar_stream_cipher *cipher = &aglar_stream_ascon_aead128;
    const uint8_t *pem = (const uint8_t *)"-----BEGIN KEY-----";
    const struct {
        aglar_writer_setup setup;
        const char *words;
    } cases[] = {
        {{cipher, 300, .readers = {&key, .key_count = 1}}, "power of two"},
        {{cipher, CHUNK, .work = 1}, "give a key"},
        {{cipher, CHUNK, .readers = {&key, .key_count = 256}}, "at most 255 slots"},
        {{cipher, CHUNK, 23, .readers = {NULL, 0, pem, 1}}, "1 to 22, not 23"},
        {{cipher, CHUNK, 22, .readers = {NULL, 0, pem, 19}}, "anyone can guess"},
        {{cipher, CHUNK, .readers = {odd_keys, .key_count = 1}}, "private key"},
        {{cipher, CHUNK, .readers = {odd_keys + 1, .key_count = 1}}, "unusable recipient"},
    };
    aglar_writer_setup setup = usual_setup();
    aglar_problem problem;
    size_t size;

    (void)state;
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        note_case("case", i, 0);
        assert_true(aglar_output_plan(&size, &cases[i].setup, &problem) < AGLAR_OK);
        assert_says(problem, cases[i].words);
    }
    for (; setup.chunk_size <= 1 << 24; setup.chunk_size *= 2) {
        assert_ok(aglar_output_plan(&size, &setup, &problem));
        assert_int_equal(size % (setup.chunk_size + 16), 0);
        assert_true(size >= AGLAR_STREAM_HEADER_BOUND(255));
        assert_true(size < 5 << 20 || size == setup.chunk_size + 16);
    }
}

/* Cuts runs of random length from the file after its header, and gathers their output. */
static int open_by_runs(memory_file *result, const memory_file *file, aglar_range range,
                        bool is_stored, aglar_problem *problem)
{
    const size_t size = file->len - HEADER;
    aglar_runs runs;
    size_t at =
        (size_t)aglar_runs_to_open(&runs, &input.reader.stream, range, is_stored ? size : 0);
    int status = AGLAR_OK;

    while (status == AGLAR_OK && !runs.has_ended) {
        const size_t offered = random_length(STRIDE, sizeof buffer);
        const size_t available = offered < size - at ? offered : size - at;
        aglar_run run = aglar_runs_next(&runs, available, available < offered);

        memcpy(buffer, file->bytes + HEADER + at, run.in_len);
        at += run.in_len;
        aglar_run_open(&run, &runs, random_below(2) ? buffer : out, buffer);
        for (aglar_bytes piece; (piece = aglar_run_take(&run, &runs)).len > 0;) {
            memory_write(result, piece.data, piece.len);
        }
        status = aglar_run_verdict(&run, &runs, problem);
    }
    return status;
}

static void runs_give_a_range_and_verify_the_end_if_it_reaches_that(void **state)
{
    (void)state;
    for (size_t trial = 0; trial < 300; trial++) {
        const size_t len = random_length(CHUNK, 30 * CHUNK),
                     start = random_length(CHUNK, len + 300);
        const size_t end = start + 1 + random_length(CHUNK, len + 300), to = end < len ? end : len;
        const bool is_cut = trial % 3 == 0;
        const size_t sound = is_cut ? len - (len % CHUNK) : len, stop = to < sound ? to : sound;
        memory_file file = write_file(len, false), result = {0};
        aglar_problem problem;

        note_case("trial, length", trial, len);
        open_file(&file, true);
        file.len -= is_cut ? (len % CHUNK) + 16 : 0;
        const aglar_range range = {start, end > len && trial % 5 == 0 ? UINT64_MAX : end};
        assert_int_equal(open_by_runs(&result, &file, range, trial % 2, &problem),
                         is_cut && end >= sound ? AGLAR_ERR_TRUNCATED : AGLAR_OK);
        assert_int_equal(result.len, stop > start ? stop - start : 0);
        assert_true(result.len == 0 || memcmp(result.bytes, plain + start, result.len) == 0);
        free(result.bytes);
        free(file.bytes);
    }
}

static int write_run(aglar_run *run, const aglar_runs *runs)
{
    const aglar_bytes sealed = aglar_run_take(run, runs);

    assert_ok(aglar_output_write_sealed(&output, sealed.data, sealed.len, run->last));
    return aglar_run_verdict(run, runs, &output.problem);
}

static void runs_seal_and_rekey_in_place(void **state)
{
    enum { LEN = (9 * CHUNK) + 5 };
    memory_file first = {0}, second = {0};
    aglar_runs runs;
    size_t got;

    (void)state;
    random_fill(plain, LEN);
    start_output(&first, false);
    aglar_runs_to_seal(&runs, &output.writer.stream);
    aglar_run run = aglar_runs_next(&runs, CHUNK + 9, false);
    aglar_run_seal(&run, &runs, out, plain);
    assert_ok(write_run(&run, &runs));
    for (size_t i = 0; i < 9; i++) {
        memcpy(buffer + (i * STRIDE), plain + ((i + 1) * CHUNK), CHUNK);
    }
    run = aglar_runs_next(&runs, LEN - CHUNK, true);
    aglar_run_seal(&run, &runs, buffer, buffer);
    assert_ok(write_run(&run, &runs));
    assert_int_equal(aglar_output_write(&output, plain, 1), AGLAR_ERR_STATE);

    for (int is_damaged = 1; is_damaged >= 0; is_damaged--) {
        open_file(&first, true);
        second.len = 0;
        start_output(&second, !is_damaged);
        aglar_runs_to_open(&runs, &input.reader.stream, AGLAR_WHOLE_FILE, 0);
        run = aglar_runs_next(&runs, first.len - HEADER, true);
        memcpy(out, first.bytes + HEADER, run.in_len);
        out[5 * STRIDE] ^= (uint8_t)is_damaged;
        aglar_run_rekey(&run, &runs, &output.writer.stream, out);
        assert_int_equal(write_run(&run, &runs), is_damaged ? AGLAR_ERR_AUTH : AGLAR_OK);
        assert_true(!is_damaged ||
                    (second.len == HEADER && strstr(output.problem.text, "chunk 5 ")));
    }
    open_file(&second, true);
    assert_ok(read_checked(sizeof out, &got));
    assert_int_equal(got, LEN);
    free(first.bytes);
    free(second.bytes);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        SEEDED(files_come_back_through_armor_and_streams),
        SEEDED(any_position_reads_and_only_a_damaged_chunk_fails),
        SEEDED(a_cut_file_never_passes_for_a_short_one),
        SEEDED(a_stream_is_not_waited_for_once_a_chunk_has_come),
        SEEDED(a_failed_read_may_be_tried_again),
        SEEDED(a_failed_write_spoils_the_output),
        SEEDED(a_plan_says_what_is_wrong),
        SEEDED(runs_give_a_range_and_verify_the_end_if_it_reaches_that),
        SEEDED(runs_seal_and_rekey_in_place),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
