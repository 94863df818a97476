/* The lines of checksum lists, and their seals. */
#include <stdio.h>

#include "lib/files/checksum_list.h"
#include "support.h"

#define SEAL_DIGITS "ab00000000000000000000000000000000000000000000000000000000000000"

static aglar_list_line_kind parse(aglar_list_line *line, const char *text)
{
    static char copy[128];

    snprintf(copy, sizeof copy, "%s", text);
    return aglar_list_parse_line(line, copy, strlen(copy));
}

static void entries_give_their_parts(void **state)
{
    static const struct {
        const char *text, *name;
        size_t tag_len;
        bool has_mark;
    } cases[] = {
        {"ab01  a b", "a b", 0, true},
        {" \tAB01 *a", "a", 0, true},
        {"ab01\ta\\n", "a\\n", 0, false},
        {"ab01 *", "*", 0, false},
        {"\\ab01  \\n\\r\\\\\\x1b", "\n\r\\\x1b", 0, true},
        {"ESCH256 (a) = b) = ab01 ", "a) = b", 7, false},
        {"\\X(\\n)=ab01", "\n", 1, false},
    };
    aglar_list_line line;

    (void)state;
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        assert_int_equal(parse(&line, cases[i].text), AGLAR_LIST_ENTRY);
        assert_string_equal(line.name, cases[i].name);
        assert_int_equal(line.tag.len, cases[i].tag_len);
        assert_int_equal(line.has_mark, cases[i].has_mark);
        assert_int_equal(line.digest.len, 2);
        assert_memory_equal(line.digest.data, "\xAB\x01", 2);
    }
}

static void other_lines_are_told_apart(void **state)
{
    static const char *const blank[] = {"", " \t", " # note", ("#aglar-sealed 1 " SEAL_DIGITS)};
    static const char *const malformed[] = {
        "ab01",          "ab01 ",          "ab0  a",       "\\ab01  a\\",         "\\ab01  \\x",
        "\\ab01  \\x00", "\\ab01  \\xg0",  "(a) = ab01",   "X (a = ab01",         "X (a) ab01",
        "X (a) =",       "X (a) = ab01 x", "# aglar-seal", "# aglar-seal 1 ab01",
    };
    char with_zero[] = "ab01  a\0b";
    aglar_list_line line;

    (void)state;
    for (size_t i = 0; i < COUNT_OF(blank); i++) {
        assert_int_equal(parse(&line, blank[i]), AGLAR_LIST_BLANK);
    }
    for (size_t i = 0; i < COUNT_OF(malformed); i++) {
        assert_int_equal(parse(&line, malformed[i]), AGLAR_LIST_MALFORMED);
    }
    assert_int_equal(aglar_list_parse_line(&line, with_zero, sizeof with_zero - 1),
                     AGLAR_LIST_MALFORMED);
    assert_int_equal(parse(&line, "# aglar-seal 18446744073709551617 " SEAL_DIGITS),
                     AGLAR_LIST_MALFORMED);
    assert_int_equal(parse(&line, "#AGLAR-SEAL\t120  " SEAL_DIGITS " "), AGLAR_LIST_SEAL);
    assert_int_equal(line.sealed_count, 120);
}

static void the_frozen_seals_match(void **state)
{
    size_t len = 0;
    char *text = (char *)read_source_file("vectors/files/lists/sealed.txt", &len);
    uint8_t key[32], made[AGLAR_LIST_SEAL_SIZE];
    aglar_list_seal seal = {0};
    aglar_list_line line;
    unsigned seals = 0;

    (void)state;
    for (size_t i = 0; i < sizeof key; i++) {
        key[i] = (uint8_t)i;
    }
    for (size_t at = 0, line_len = 0; at < len; at += line_len + 1) {
        line_len = strcspn(text + at, "\n");
        text[at + line_len] = '\0';
        if (aglar_list_parse_line(&line, text + at, line_len) == AGLAR_LIST_ENTRY) {
            aglar_list_seal_add(&seal, line.tag.len > 0 ? &aglar_ascon_xof128 : &aglar_xoesch256,
                                (aglar_bytes){key, sizeof key}, line.digest, line.name);
            continue;
        }
        assert_int_equal(seal.count, line.sealed_count);
        aglar_list_seal_finish(&seal, made);
        assert_memory_equal(made, line.digest.data, sizeof made);
        seals++;
    }
    assert_int_equal(seals, 2);
    free(text);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        SEEDED(entries_give_their_parts),
        SEEDED(other_lines_are_told_apart),
        SEEDED(the_frozen_seals_match),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
