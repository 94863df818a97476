/* Text as people save and paste it. */
#ifndef AGLAR_LIB_FILES_TEXT_H
#define AGLAR_LIB_FILES_TEXT_H

#include "lib/files/problem.h"

static inline aglar_bytes aglar_text_from(aglar_bytes text, size_t at)
{
    return (aglar_bytes){text.data + at, text.len - at};
}

/* With one result for all digits and no branch, since they may be a key's. */
static inline bool aglar_is_hex_digit(uint8_t byte)
{
    return ((unsigned)(byte - '0') < 10) | ((unsigned)((byte | 0x20) - 'a') < 6);
}

/* How many hex digits the text starts with. */
size_t aglar_text_hex_run(aglar_bytes text);

/* The second ignores the case of the text; its `start` is in lower case. */
bool aglar_text_starts(aglar_bytes text, const char *start);
bool aglar_text_starts_any_case(aglar_bytes text, const char *start);

/* Where `part` first stands, or else the text's length. */
size_t aglar_text_find(aglar_bytes text, const char *part);

/* The length of the space that the text starts with, or 0. A blank is one that shows as a gap
 * within a line. The others end a line in some editor, or do not show at all. */
size_t aglar_text_space(aglar_bytes text);
size_t aglar_text_blank(aglar_bytes text);

/* Without the spaces around it, Unicode's among them. */
aglar_bytes aglar_text_trim(aglar_bytes text);

/* Pairs of hex digits, which spaces and colons may part. It counts all bytes in *count, and stores
 * those that fit. False for anything else. */
bool aglar_text_append_hex(uint8_t *bytes, size_t room, size_t *count, aglar_bytes text);

#endif
