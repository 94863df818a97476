/* The grammars of lib/files: key files, passphrase files and armor. */
#include <stdio.h>

#include "lib/files/key_file.h"
#include "lib/files/key_guess.h"
#include "lib/files/output.h"
#include "lib/files/passphrase.h"
#include "support.h"
#include "toy_platform.h"

#define DIGITS "000102030405060708090a0b0c0d0e0f101112131415161718191a1b1c1d1e1f"
#define KEY_TEXT "aglar-key-" DIGITS "6be3a2a0"
#define assert_says(words) assert_non_null(strstr(problem.text, (words)))

static toy_calls calls;
static aglar_platform platform;
static aglar_problem problem;
static aglar_key_list list;
static aglar_input input;

static int start_case(void **state)
{
    platform = toy_platform(&calls);
    list.count = 0;
    return start_test(state);
}

static memory_file read_sample(const char *name)
{
    memory_file file = {0};
    char path[100];

    snprintf(path, sizeof path, "vectors/files/%.80s", name);
    file.bytes = read_source_file(path, &file.len);
    return file;
}

static int unprotect(memory_file *file, const char *passphrase)
{
    void *work = malloc(AGLAR_KEY_FILE_WORK_SIZE(file->len));
    const int status = aglar_key_file_unprotect(file->bytes, &file->len, bytes_of_text(passphrase),
                                                work, &platform, &problem);

    free(work);
    return status;
}

static int parse(const char *text, aglar_key_use use)
{
    return aglar_key_file_parse(&list, bytes_of_text(text), use, &platform, &problem);
}

/* With the keys in `list`. A file that opens must give the sample plaintext. */
static int decrypt(memory_file *file, const char *context)
{
    const aglar_credentials credentials = {list.keys, .key_count = list.count};
    const memory_file plain = read_sample("plaintext");
    uint8_t out[2048];
    size_t len = 0, got = 1;
    int status = aglar_input_start(&input, &(aglar_source){file, .read = memory_read}, &platform);

    if (status == AGLAR_OK) {
        status = aglar_input_unlock(&input, &credentials, bytes_of_text(context));
    }
    for (; status == AGLAR_OK && got > 0; len += got) {
        static uint8_t buffer[AGLAR_BUFFER_SIZE(256, 2)];

        status = len == 0 ? aglar_input_set_buffer(&input, buffer, sizeof buffer) : AGLAR_OK;
        status = status == AGLAR_OK ? aglar_input_read(&input, out + len, sizeof out - len, &got)
                                    : status;
    }
    assert_true(status != AGLAR_OK || len == plain.len);
    assert_memory_equal(out, plain.bytes, len);
    problem = input.problem;
    free(plain.bytes);
    return status;
}

static void check_row(const char *name, const char *keys, const char *context, const char *verdict)
{
    memory_file file = read_sample(name), key_file = read_sample(keys);
    int status = unprotect(&key_file, "");

    list.count = 0;
    if (status == AGLAR_OK) {
        status = aglar_key_file_parse(&list, (aglar_bytes){key_file.bytes, key_file.len},
                                      AGLAR_USE_TO_OPEN, &platform, &problem);
        assert_true(status == AGLAR_OK || list.count == 0);
    }
    if (status == AGLAR_OK) {
        status = decrypt(&file, strcmp(context, "-") == 0 ? "" : context);
    }
    if (status == AGLAR_OK ? strcmp(verdict, "opens") != 0
                           : !strstr(problem.text, verdict) || strstr(problem.text, "00010203")) {
        fail_msg("%s with %s: %s", name, keys, status == AGLAR_OK ? "opens" : problem.text);
    }
    free(file.bytes);
    free(key_file.bytes);
}

/* The rows that need a real scrypt or X25519 are left to the clients' tests. */
static void the_shared_verdicts_hold_in_pieces_of_any_size(void **state)
{
    const memory_file table = read_sample("verdicts.tsv");
    char name[80], keys[80], context[80], verdict[80];
    size_t count = 0;

    (void)state;
    for (char *row = strtok((char *)table.bytes, "\n"); row != NULL; row = strtok(NULL, "\n")) {
        if (sscanf(row, "%79s %79s - %79[^\t] %79[^\r]", name, keys, context, verdict) == 4 &&
            strcmp(keys, "identity.txt") != 0) {
            for (size_t turn = 0; turn < 4; turn++) {
                check_row(name, keys, context, verdict);
            }
            count++;
        }
    }
    assert_true(count > 100);
    free(table.bytes);
}

static void append_text(memory_file *file, const char *text, size_t times)
{
    const size_t len = strlen(text);
    uint8_t *all = malloc((len * times) + 1);

    for (size_t i = 0; i < len * times; i++) {
        all[i] = (uint8_t)text[i % len];
    }
    memory_write(file, all, len * times);
    free(all);
}

static void endless_text_is_refused(void **state)
{
    static const char *const causes[] = {"not an Aglar file", "limit of 1 MiB", "limit of 1 MiB"};
    const memory_file armor = read_sample("valid/armored.txt");
    const size_t places[] = {0, 500, armor.len};

    (void)state;
    assert_ok(parse(KEY_TEXT, AGLAR_USE_ANY));
    for (size_t i = 0; i < COUNT_OF(places); i++) {
        memory_file file = {0};

        memory_write(&file, armor.bytes, places[i]);
        append_text(&file, " ", 2 << 20);
        assert_true(decrypt(&file, "") < AGLAR_OK);
        assert_says(causes[i]);
        assert_true(file.at < (1 << 20) + 40000);
        assert_int_equal(unprotect(&file, ""), AGLAR_ERR_KEY_FILE);
        assert_says("limit of 1 MiB");
        free(file.bytes);
    }
    free(armor.bytes);
}

static void a_platform_that_fails_or_lacks_an_entry_is_named(void **state)
{
    (void)state;
    assert_ok(parse(KEY_TEXT, AGLAR_USE_ANY));
    for (size_t i = 0; i < 4; i++) {
        memory_file file = read_sample(i % 2 ? "armor/utf16.txt" : "valid/armored.txt");

        platform = i < 2 ? toy_platform(&calls) : (aglar_platform){0};
        calls.fails_at = 1;
        assert_int_equal(decrypt(&file, ""), i < 2 ? AGLAR_ERR_PLATFORM : AGLAR_ERR_UNSUPPORTED);
        free(file.bytes);
    }
}

static void credentials_of_the_wrong_kind_get_advice(void **state)
{
    memory_file by_key = read_sample("valid/gimli-cipher.aglar");
    memory_file by_passphrase = read_sample("valid/passphrase.aglar");

    (void)state;
    assert_int_equal(decrypt(&by_key, ""), AGLAR_ERR_LOCKED);
    assert_int_equal(problem.advice, AGLAR_ADVICE_GIVE_KEY);
    assert_int_equal(decrypt(&by_passphrase, ""), AGLAR_ERR_LOCKED);
    assert_int_equal(problem.advice, AGLAR_ADVICE_GIVE_PASSPHRASE);
    by_key.at = 0;
    by_key.bytes[44] = 9;
    assert_int_equal(decrypt(&by_key, ""), AGLAR_ERR_LOCKED);
    assert_says("only kinds of slot");
    free(by_key.bytes);
    free(by_passphrase.bytes);
}

static void each_use_takes_its_own_kinds(void **state)
{
    /* For each use: whether it takes a key, an identity and a recipient. */
    static const char takes[][4] = {"yyy", "yyn", "yny", "ynn", "nny", "nyn", "yyn"};

    (void)state;
    for (aglar_key_use use = AGLAR_USE_ANY; use <= AGLAR_USE_AS_SECRET; use++) {
        for (int kind = AGLAR_KEY_SYMMETRIC; kind <= AGLAR_KEY_RECIPIENT; kind++) {
            const aglar_key key = {kind, {(uint8_t)use}};

            assert_int_equal(aglar_key_list_add(&list, &key, use, &problem) == AGLAR_OK,
                             takes[use][kind - 1] == 'y');
        }
    }
    assert_true(aglar_key_list_add(&list, &(aglar_key){0}, AGLAR_USE_ANY, &problem) < AGLAR_OK);
    assert_true(aglar_key_list_add(&list, &(aglar_key){AGLAR_KEY_RECIPIENT, {[31] = 128}},
                                   AGLAR_USE_ANY, &problem) < AGLAR_OK);
    while (list.count < AGLAR_MAX_KEYS) {
        const aglar_key key = random_key(AGLAR_KEY_BARE);
        assert_ok(aglar_key_list_add(&list, &key, AGLAR_USE_ANY, &problem));
    }
    assert_ok(aglar_key_list_add(&list, &list.keys[99], AGLAR_USE_ANY, &problem));
    assert_int_equal(parse(KEY_TEXT, AGLAR_USE_ANY), AGLAR_ERR_KEY_FILE);
    assert_says("the limit is 1024");
}

static void a_bare_cipher_takes_one_key_of_its_size(void **state)
{
    char identity[AGLAR_KEY_TEXT_SIZE];
    const struct {
        const char *text;
        size_t size;
        const char *refusal;
    } cases[] = {
        {"# mine\r\n00:01 0203 # really\r\n", 4, NULL},
        {KEY_TEXT, 32, NULL},
        {KEY_TEXT, 16, "a key of 32 bytes, and this cipher takes 16 (32 hex digits)"},
        {DIGITS, 16, "a key of 32 bytes"},
        {"0001\n0203", 2, "line 2 is one too many"},
        {"00010", 2, "pairs of hex digits"},
        {identity, 32, "an identity, not a key"},
    };
    uint8_t key[32], expected[32];

    (void)state;
    decode_hex(expected, DIGITS);
    aglar_key_format(identity, &(aglar_key){AGLAR_KEY_IDENTITY, {1}});
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        const int status = aglar_key_file_parse_hex(
            key, cases[i].size, bytes_of_text(cases[i].text), &platform, &problem);

        note_case("case", i, 0);
        assert_true(cases[i].refusal == NULL
                        ? status == AGLAR_OK && memcmp(key, expected, cases[i].size) == 0
                        : status < AGLAR_OK && strstr(problem.text, cases[i].refusal) &&
                              is_filled(key, 0, cases[i].size));
    }
}

static void a_protected_key_file_needs_its_passphrase(void **state)
{
    static aglar_output output;
    const aglar_bytes words = bytes_of_text("words"), text = bytes_of_text(KEY_TEXT);
    const aglar_writer_setup setup = {&aglar_stream_gimli_cipher, 256, 1,
                                      .readers = {NULL, 0, words.data, words.len}};
    uint8_t buffer[AGLAR_BUFFER_SIZE(256, 1)];
    memory_file by_key = read_sample("valid/armored.txt");

    (void)state;
    for (int armor = 0; armor <= 1; armor++) {
        memory_file file = {0};

        assert_ok(aglar_output_start(&output, &setup, armor, &(aglar_sink){&file, memory_write},
                                     &platform, buffer, sizeof buffer));
        assert_ok(aglar_output_write(&output, text.data, text.len));
        assert_ok(aglar_output_finish(&output));
        assert_int_equal(unprotect(&file, ""), AGLAR_ERR_LOCKED);
        assert_int_equal(problem.advice, AGLAR_ADVICE_GIVE_PASSPHRASE);
        assert_int_equal(unprotect(&file, "word"), AGLAR_ERR_LOCKED);
        assert_says("wrong passphrase");
        file.len -= !armor;
        assert_int_equal(unprotect(&file, "words"), armor ? AGLAR_OK : AGLAR_ERR_AUTH);
        assert_true(!armor ||
                    (file.len == text.len && memcmp(file.bytes, text.data, text.len) == 0));
        free(file.bytes);
    }
    assert_int_equal(unprotect(&by_key, "words"), AGLAR_ERR_KEY_FILE);
    free(by_key.bytes);
}

static void a_passphrase_is_the_first_line_however_it_arrives(void **state)
{
    static const char *const cases[][2] = {
        {"passphrases/no-newline.txt", ""},    {"passphrases/crlf.txt", ""},
        {"passphrases/utf16.txt", ""},         {"passphrases/trailing-space.txt", " "},
        {"passphrases/lone-cr.txt", "\rmore"},
    };
    uint8_t out[200];
    char expected[100];
    size_t len;

    (void)state;
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        const memory_file file = read_sample(cases[i][0]);
        int status = AGLAR_ERR_TRUNCATED;

        for (size_t come = 0; status == AGLAR_ERR_TRUNCATED; come++) {
            const aglar_bytes start = {file.bytes, come < file.len ? come : file.len};
            status = aglar_passphrase_parse(out, &len, start, come > file.len, &platform, &problem);
            assert_true(i == 0 || come <= file.len);
        }
        assert_ok(status);
        assert_int_equal(
            len, snprintf(expected, sizeof expected, "p\xC3\xA2te \xC3\xA0 choux%s", cases[i][1]));
        assert_memory_equal(out, expected, len);
        free(file.bytes);
    }
    assert_true(
        aglar_passphrase_parse(out, &len, bytes_of_text("\r\nx"), true, &platform, &problem));
    assert_says("is empty");
    assert_true(
        aglar_passphrase_parse(out, &len, bytes_of_text("\xFF\xFEx"), true, &platform, &problem));
    assert_says("not valid UTF-16");
}

static void a_passphrase_is_never_cut_short(void **state)
{
    uint8_t *out = malloc(2 * AGLAR_PASSPHRASE_READ_SIZE);
    size_t len;

    (void)state;
    for (size_t i = 0; i < 3; i++) {
        memory_file file = {0};

        append_text(&file, "\xFF\xFE", i == 2);
        append_text(&file, "x", AGLAR_MAX_PASSPHRASE_SIZE + (i == 1));
        assert_int_equal(aglar_passphrase_parse(out, &len, (aglar_bytes){file.bytes, file.len},
                                                i != 1, &platform, &problem),
                         i == 0 ? AGLAR_OK : AGLAR_ERR_KEY_FILE);
        assert_int_equal(len, i == 0 ? file.len : 0);
        free(file.bytes);
    }
    free(out);
}

static void what_is_public_is_no_new_passphrase(void **state)
{
    bool has_more = true;

    (void)state;
    assert_ok(aglar_passphrase_judge(bytes_of_text(KEY_TEXT), &problem));
    assert_true(aglar_passphrase_judge(bytes_of_text(" AGLAR-recipient-00"), &problem));
    assert_true(aglar_passphrase_judge(bytes_of_text("\211AGLAR"), &problem));
    assert_ok(aglar_passphrase_judge_file(&has_more, bytes_of_text("a\n \n"), &platform, &problem));
    assert_false(has_more);
    assert_ok(
        aglar_passphrase_judge_file(&has_more, bytes_of_text("a\n" KEY_TEXT), &platform, &problem));
    assert_true(has_more);
    assert_true(aglar_passphrase_judge_file(&has_more, bytes_of_text("# a\n\n" KEY_TEXT), &platform,
                                            &problem));
}

static void a_key_is_told_from_the_name_of_a_file(void **state)
{
    static const char *const secrets[] = {KEY_TEXT,
                                          "keys/" KEY_TEXT,
                                          "glar-key-" DIGITS,
                                          "00:01:02:03:04:05:06:07 08 09 0a 0b 0c 0d 0e 0f",
                                          DIGITS " # room 2/7",
                                          "# a/b\n" DIGITS,
                                          "AGE-SECRET-KEY-1QQQQQQQQQQQQQQQQQQQQQQQQ",
                                          "x\n-----BEGIN PRIVATE KEY-----\nab/c"};
    static const char *const names[] = {"", "my.key", "aglar-key-backup.txt",
                                        ("/tmp/" DIGITS "/my.key"),
                                        "aglar-keys/of/the/whole/team/and/more"};

    (void)state;
    for (size_t i = 0; i < COUNT_OF(secrets); i++) {
        assert_true(aglar_may_hold_secret(bytes_of_text(secrets[i])));
    }
    for (size_t i = 0; i < COUNT_OF(names); i++) {
        assert_false(aglar_may_hold_secret(bytes_of_text(names[i])));
    }
}

#define CASE(test) cmocka_unit_test_setup_teardown(test, start_case, report_case)

int main(void)
{
    const struct CMUnitTest tests[] = {
        CASE(the_shared_verdicts_hold_in_pieces_of_any_size),
        CASE(endless_text_is_refused),
        CASE(a_platform_that_fails_or_lacks_an_entry_is_named),
        CASE(credentials_of_the_wrong_kind_get_advice),
        CASE(each_use_takes_its_own_kinds),
        CASE(a_bare_cipher_takes_one_key_of_its_size),
        CASE(a_protected_key_file_needs_its_passphrase),
        CASE(a_passphrase_is_the_first_line_however_it_arrives),
        CASE(a_passphrase_is_never_cut_short),
        CASE(what_is_public_is_no_new_passphrase),
        CASE(a_key_is_told_from_the_name_of_a_file),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
