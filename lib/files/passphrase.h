/* Passphrase files: the first line, less its line ending and any byte-order mark. */
#ifndef AGLAR_LIB_FILES_PASSPHRASE_H
#define AGLAR_LIB_FILES_PASSPHRASE_H

#include "lib/files/problem.h"

enum {
    AGLAR_MAX_PASSPHRASE_SIZE = 1 << 20,
    /* With so many bytes, aglar_passphrase_parse never asks for more. */
    AGLAR_PASSPHRASE_READ_SIZE = (2 * AGLAR_MAX_PASSPHRASE_SIZE) + 8
};

/* `file` is what has been read so far, and `out` has room for twice that. Unless `at_end`, it
 * returns AGLAR_ERR_TRUNCATED while the line is incomplete, so a pipe is read no further than it
 * must be. AGLAR_ERR_KEY_FILE for a passphrase that is empty, too long or invalid UTF-16. */
int aglar_passphrase_parse(uint8_t *out, size_t *out_len, aglar_bytes file, bool at_end,
                           const aglar_platform *platform, aglar_problem *problem);

/* For a new passphrase: refuses what is public. That is a recipient, or the first line of an
 * encrypted file or a PEM key. aglar_output_plan makes this check too. */
int aglar_passphrase_judge(aglar_bytes passphrase, aglar_problem *problem);

/* For a new passphrase whose whole file is at hand: refuses the comment at the top of a key file,
 * and tells whether later lines hold anything. */
int aglar_passphrase_judge_file(bool *has_more_lines, aglar_bytes file,
                                const aglar_platform *platform, aglar_problem *problem);

#endif
