#include "host/keys.h"

#include "host/origin.h"
#include "host/platform.h"
#include "lib/files/passphrase.h"

#include <stdlib.h>
#include <string.h>

void aglar_secret_forget(aglar_secret *secret)
{
    aglar_wipe(secret->data, secret->len);
    free(secret->data);
    *secret = (aglar_secret){0};
}

int aglar_secret_copy(aglar_secret *secret, const void *bytes, size_t len, aglar_file_error *error)
{
    uint8_t *copy = malloc(len + 1);

    if (copy == NULL) {
        return aglar_error_memory(error);
    }
    if (len > 0) {
        memcpy(copy, bytes, len);
    }
    copy[len] = 0;
    aglar_secret_forget(secret);
    *secret = (aglar_secret){copy, len};
    return AGLAR_OK;
}

aglar_credentials aglar_keys_credentials(const aglar_file_keys *keys)
{
    return keys == NULL ? (aglar_credentials){0}
                        : (aglar_credentials){keys->list.keys, keys->list.count,
                                              keys->passphrase.data, keys->passphrase.len};
}

/* One call to the format's code, with the platform that it needs. */
typedef struct format_call {
    aglar_host_platform platform;
    aglar_problem problem;
} format_call;

static const aglar_platform *begin(format_call *work)
{
    aglar_host_platform_open(&work->platform);
    return &work->platform.table;
}

static int end(format_call *work, int status, aglar_file_error *error)
{
    aglar_host_platform_close(&work->platform);
    return aglar_host_platform_explain(error, status, AGLAR_FILE_ABOUT_INPUT, &work->problem,
                                       &work->platform);
}

int aglar_keys_read_file(aglar_secret *file, aglar_file_place from, aglar_file_error *error)
{
    aglar_origin origin;
    int status = aglar_origin_open(&origin, from, error);

    *file = (aglar_secret){.data = status == AGLAR_OK ? malloc(AGLAR_KEY_FILE_READ_SIZE) : NULL};
    if (status == AGLAR_OK && file->data == NULL) {
        status = aglar_error_memory(error);
    } else if (status == AGLAR_OK &&
               !aglar_origin_read_full(&origin, file->data, AGLAR_KEY_FILE_READ_SIZE, &file->len)) {
        status = aglar_error_copy(error, &origin.failure);
    }
    aglar_origin_close(&origin);
    return status;
}

int aglar_keys_unprotect(aglar_secret *file, aglar_bytes passphrase, aglar_file_error *error)
{
    void *room = malloc(AGLAR_KEY_FILE_WORK_SIZE(file->len));
    format_call work;

    if (room == NULL) {
        return aglar_error_memory(error);
    }
    const int status = aglar_key_file_unprotect(file->data, &file->len, passphrase, room,
                                                begin(&work), &work.problem);
    free(room);
    return end(&work, status, error);
}

int aglar_keys_parse(aglar_key_list *list, aglar_bytes file, aglar_key_use use,
                     aglar_file_error *error)
{
    format_call work;

    return end(&work, aglar_key_file_parse(list, file, use, begin(&work), &work.problem), error);
}

int aglar_keys_parse_hex(uint8_t *key, size_t size, aglar_bytes file, aglar_file_error *error)
{
    format_call work;

    return end(&work, aglar_key_file_parse_hex(key, size, file, begin(&work), &work.problem),
               error);
}

int aglar_keys_recipient(aglar_key *recipient, const aglar_key *identity, aglar_file_error *error)
{
    format_call work;
    const int status = aglar_key_recipient(recipient, identity, begin(&work));

    return end(&work, aglar_problem_from_status(&work.problem, status), error);
}

/* `file` has room for AGLAR_PASSPHRASE_READ_SIZE bytes, and for twice that behind them. */
static int read_first_line(aglar_secret *passphrase, aglar_secret *file, aglar_origin *origin,
                           bool *has_more_lines, aglar_file_error *error)
{
    uint8_t *line = file->data + AGLAR_PASSPHRASE_READ_SIZE;
    const bool is_judged = has_more_lines != NULL && origin->status.kind == AGLAR_OS_REGULAR &&
                           origin->status.size <= AGLAR_MAX_PASSPHRASE_SIZE;
    size_t len = 0;
    format_call work;
    const aglar_platform *platform = begin(&work);
    int status = AGLAR_ERR_TRUNCATED;

    for (size_t got = 1; status == AGLAR_ERR_TRUNCATED && got > 0;) {
        const size_t room = AGLAR_PASSPHRASE_READ_SIZE - file->len;

        if (!(is_judged ? aglar_origin_read_full(origin, file->data + file->len, room, &got)
                        : aglar_origin_read(origin, file->data + file->len, room, &got))) {
            file->len += got;
            return aglar_error_copy(error, &origin->failure);
        }
        file->len += got;
        status = aglar_passphrase_parse(line, &len, aglar_secret_bytes(file), got == 0, platform,
                                        &work.problem);
    }
    if (status == AGLAR_OK && is_judged) {
        status = aglar_passphrase_judge_file(has_more_lines, aglar_secret_bytes(file), platform,
                                             &work.problem);
    }
    status = end(&work, status, error);
    return status == AGLAR_OK ? aglar_secret_copy(passphrase, line, len, error) : status;
}

int aglar_keys_read_passphrase(aglar_secret *passphrase, aglar_file_place from,
                               bool *has_more_lines, aglar_file_error *error)
{
    aglar_origin origin;
    aglar_secret file = {0};
    int status = aglar_origin_open(&origin, from, error);

    if (status == AGLAR_OK) {
        file.data = malloc((size_t)3 * AGLAR_PASSPHRASE_READ_SIZE);
        status = file.data != NULL
                     ? read_first_line(passphrase, &file, &origin, has_more_lines, error)
                     : aglar_error_memory(error);
    }
    if (file.data != NULL) {
        aglar_wipe(file.data + AGLAR_PASSPHRASE_READ_SIZE, 2 * file.len);
    }
    aglar_secret_forget(&file);
    aglar_origin_close(&origin);
    return status;
}

static bool exists(aglar_file_keys **keys)
{
    if (*keys == NULL) {
        *keys = calloc(1, sizeof **keys);
    }
    return *keys != NULL;
}

int aglar_file_load_keys(aglar_file_keys **keys, aglar_file_place from,
                         const aglar_file_keys *unlock, aglar_file_error *error)
{
    const aglar_credentials words = aglar_keys_credentials(unlock);
    aglar_secret file = {0};

    if (!exists(keys)) {
        return aglar_error_memory(error);
    }
    int status = aglar_keys_read_file(&file, from, error);
    if (status == AGLAR_OK) {
        status = aglar_keys_unprotect(&file, (aglar_bytes){words.passphrase, words.passphrase_len},
                                      error);
    }
    if (status == AGLAR_OK) {
        status = aglar_keys_parse(&(*keys)->list, aglar_secret_bytes(&file), AGLAR_USE_ANY, error);
    }
    aglar_secret_forget(&file);
    return status;
}

int aglar_file_add_key(aglar_file_keys **keys, const aglar_key *key, aglar_file_error *error)
{
    aglar_problem problem;

    if (!exists(keys)) {
        return aglar_error_memory(error);
    }
    const int status = aglar_key_list_add(&(*keys)->list, key, AGLAR_USE_ANY, &problem);
    return aglar_error_from_problem(error, status, AGLAR_FILE_ABOUT_NEITHER, &problem);
}

int aglar_file_load_passphrase(aglar_file_keys **keys, aglar_file_place from,
                               aglar_file_error *error)
{
    bool has_more_lines = false; /* the passphrase may be a new one, so the file is judged */

    return exists(keys)
               ? aglar_keys_read_passphrase(&(*keys)->passphrase, from, &has_more_lines, error)
               : aglar_error_memory(error);
}

int aglar_file_add_passphrase(aglar_file_keys **keys, const char *passphrase, size_t len,
                              aglar_file_error *error)
{
    if (len == 0) {
        return aglar_error_say(error, AGLAR_ERR_ARGUMENT, AGLAR_FILE_ABOUT_NEITHER,
                               "the passphrase is empty");
    }
    return exists(keys) ? aglar_secret_copy(&(*keys)->passphrase, passphrase, len, error)
                        : aglar_error_memory(error);
}

void aglar_file_free_keys(aglar_file_keys *keys)
{
    if (keys != NULL) {
        aglar_secret_forget(&keys->passphrase);
        aglar_wipe(keys, sizeof *keys);
        free(keys);
    }
}
