#include "lib/files/passphrase.h"

#include "lib/files/armor.h"
#include "lib/files/key_guess.h"
#include "lib/files/lines.h"
#include "lib/push_state.h"

static int refuse_length(aglar_problem *problem)
{
    return aglar_problem_say(problem, AGLAR_ERR_KEY_FILE,
                             "line 1 is longer than the limit of %u bytes",
                             (unsigned)AGLAR_MAX_PASSPHRASE_SIZE);
}

int aglar_passphrase_parse(uint8_t *out, size_t *out_len, aglar_bytes file, bool at_end,
                           const aglar_platform *platform, aglar_problem *problem)
{
    text_lines lines = {.rest = file, .is_exact = true};
    aglar_bytes line;

    *out_len = 0;
    aglar_lines_next(&lines);
    /* The odd byte may be half of a UTF-16 line ending. */
    if (lines.raw.len > (lines.encoding == TEXT_UTF8 ? AGLAR_MAX_PASSPHRASE_SIZE
                                                     : (2 * AGLAR_MAX_PASSPHRASE_SIZE) + 3)) {
        return refuse_length(problem);
    }
    if (!lines.has_ending && !at_end) {
        return aglar_problem_from_status(problem, AGLAR_ERR_TRUNCATED);
    }
    const int status = aglar_lines_decode(&lines, &line, out, platform, problem);
    if (status != AGLAR_OK) {
        return status;
    }
    if (line.len == 0) {
        return aglar_problem_say(problem, AGLAR_ERR_KEY_FILE,
                                 "the passphrase, which is the first line, is empty");
    }
    if (line.len > AGLAR_MAX_PASSPHRASE_SIZE) {
        return refuse_length(problem);
    }
    if (line.data != out) {
        copy_bytes(out, line.data, line.len);
    }
    *out_len = line.len;
    return AGLAR_OK;
}

int aglar_passphrase_judge(aglar_bytes passphrase, aglar_problem *problem)
{
    if (aglar_key_prefix_kind(passphrase) == AGLAR_KEY_RECIPIENT) {
        aglar_problem_say(problem, 0, "the passphrase is a recipient, which is public");
        problem->advice = AGLAR_ADVICE_USE_AS_RECIPIENT;
        return AGLAR_ERR_KEY_FILE;
    }
    /* Not the whole of such a file, which a program may have chosen to use. */
    if (aglar_text_find(passphrase, "\n") + 1 >= passphrase.len &&
        (aglar_starts_encrypted(passphrase) || aglar_text_starts(passphrase, "-----BEGIN "))) {
        return aglar_problem_say(problem, AGLAR_ERR_KEY_FILE,
                                 "the passphrase is the first line of an encrypted file or a PEM "
                                 "key, which anyone can guess");
    }
    return AGLAR_OK;
}

int aglar_passphrase_judge_file(bool *has_more_lines, aglar_bytes file,
                                const aglar_platform *platform, aglar_problem *problem)
{
    enum { LOOKED_AT = 256 }; /* bytes of each line */
    text_lines lines = {.rest = file, .is_exact = true};
    uint8_t room[2 * LOOKED_AT];
    bool in_heading = true;
    bool holds_keys = false;

    *has_more_lines = false;
    while (!holds_keys && aglar_lines_next(&lines)) {
        aglar_bytes line;

        lines.raw.len = lines.raw.len < LOOKED_AT ? lines.raw.len : LOOKED_AT;
        const bool is_text = aglar_lines_decode(&lines, &line, room, platform, problem) == AGLAR_OK;
        line = aglar_text_trim(line);
        *has_more_lines |= lines.number > 1 && (line.len > 0 || !is_text);
        holds_keys = in_heading && *has_more_lines && aglar_key_prefix_kind(line) != 0;
        in_heading &= line.len == 0 || line.data[0] == '#';
    }
    aglar_wipe(room, sizeof room);
    return holds_keys ? aglar_problem_say(problem, AGLAR_ERR_KEY_FILE,
                                          "holds keys or recipients, and its first line is a "
                                          "comment, not a passphrase")
                      : AGLAR_OK;
}
