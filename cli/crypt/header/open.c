/* Trying credentials on a header's slots. */
#include "cli/crypt/header/header.h"

#include "cli/console/report.h"
#include "cli/crypt/keys/primitives.h"
#include "cli/crypt/options.h"

#include <string.h>

typedef struct unlocking {
    file_header *header;
    const char *name;
    credentials given;
    bool unlocked;
    uint8_t secret[SLOT_SECRET_ROOM];
} unlocking;

static void try_secret(unlocking *state, const aglar_stream_slot *slot, const uint8_t *secret)
{
    const size_t len = slot->type == AGLAR_SLOT_RECIPIENT ? RECIPIENT_AT + KEY_SIZE : KEY_SIZE;

    state->unlocked = aglar_stream_unlock(&state->header->fields, slot, secret, len) == AGLAR_OK;
}

static int try_identity(unlocking *state, const aglar_stream_slot *slot, const uint8_t *identity)
{
    bool usable = false;
    int status = require_openssl();

    if (status == CLI_OK) {
        status = x25519_agree(state->secret, &usable, identity, slot->ephemeral);
    }
    if (status == CLI_OK && usable) {
        memcpy(state->secret + EPHEMERAL_AT, slot->ephemeral, KEY_SIZE);
        status = x25519_public_key(state->secret + RECIPIENT_AT, identity);
    }
    if (status == CLI_OK && usable) {
        try_secret(state, slot, state->secret);
    }
    return status;
}

static int try_keys(unlocking *state, key_kind kind, unsigned slot_type)
{
    const key_list *list = &state->given.list;
    int status = CLI_OK;

    for (size_t i = 0; i < state->header->fields.slot_count; i++) {
        const aglar_stream_slot *slot = &state->header->slots[i];

        for (size_t k = 0; k < list->count && status == CLI_OK && !state->unlocked; k++) {
            if (slot->type != slot_type || list->keys[k].kind != kind) {
                continue;
            }
            if (kind == KEY_IDENTITY) {
                status = try_identity(state, slot, list->keys[k].bytes);
            } else {
                try_secret(state, slot, list->keys[k].bytes);
            }
        }
    }
    return status;
}

static int try_passphrase(unlocking *state, const aglar_stream_slot *slot)
{
    passphrase *words = &state->given.passphrase;
    int status = require_openssl();

    if (status == CLI_OK && words->bytes == NULL) {
        status = passphrase_ask(words, false, "--passphrase-file");
    }
    if (status == CLI_OK) {
        status = stretch_passphrase(state->secret, words->bytes, words->len,
                                    state->header->fields.salt, slot->work);
    }
    if (status == CLI_OK) {
        try_secret(state, slot, state->secret);
    }
    return status;
}

/* Sets of ways to open a file index the tables below. */
enum { BY_KEY = 1, BY_PASSPHRASE = 2, BY_IDENTITY = 4 };

static int report_locked(const unlocking *state)
{
    static const char *const ways[] = {
        "nothing",
        "a key",
        "a passphrase",
        "a key or a passphrase",
        "an identity",
        "a key or an identity",
        "a passphrase or an identity",
        "a key, a passphrase or an identity",
    };
    static const char *const tried[] = {
        "",
        "key",
        "passphrase",
        "key and passphrase",
        "identity",
        "key and identity",
        "passphrase and identity",
        "key, passphrase and identity",
    };
    const file_header *header = state->header;
    const unsigned needed =
        (header_slot(header, AGLAR_SLOT_KEY) != NULL ? BY_KEY : 0U) |
        (header_slot(header, AGLAR_SLOT_PASSPHRASE) != NULL ? BY_PASSPHRASE : 0U) |
        (header_slot(header, AGLAR_SLOT_RECIPIENT) != NULL ? BY_IDENTITY : 0U);
    unsigned given = state->given.has_passphrase ? BY_PASSPHRASE : 0;

    for (size_t i = 0; i < state->given.list.count; i++) {
        given |= state->given.list.keys[i].kind == KEY_IDENTITY ? BY_IDENTITY : BY_KEY;
    }
    const char *hint = (needed & ~given & BY_PASSPHRASE) != 0 ? "; -p asks for its passphrase" : "";

    if (needed == 0) {
        return cli_file_error(state->name, "has only kinds of slot that this aglar does not know; "
                                           "it is damaged, or needs a newer aglar");
    }
    if (given == 0) {
        return cli_file_error(state->name, "needs %s; give it with -k KEYFILE", ways[needed]);
    }
    if ((given & needed) == 0) {
        return cli_file_error(state->name, "needs %s, but was given %s%s", ways[needed],
                              ways[given], hint);
    }
    return cli_file_error(state->name, "wrong %s, or a damaged header%s", tried[given & needed],
                          hint);
}

static int unlock(unlocking *state)
{
    const aglar_stream_slot *passphrase_slot = header_slot(state->header, AGLAR_SLOT_PASSPHRASE);
    int status = try_keys(state, KEY_SYMMETRIC, AGLAR_SLOT_KEY);

    if (status == CLI_OK) {
        status = try_keys(state, KEY_IDENTITY, AGLAR_SLOT_RECIPIENT);
    }
    if (status == CLI_OK && !state->unlocked && passphrase_slot != NULL) {
        /* A script that gave a key must not be left waiting at a prompt. */
        state->given.has_passphrase |= state->given.list.count == 0;
        status = state->given.has_passphrase ? try_passphrase(state, passphrase_slot) : CLI_OK;
    }
    return status != CLI_OK || state->unlocked ? status : report_locked(state);
}

int header_open(aglar_stream *stream, file_header *header, const crypt_input *input,
                const cli_arguments *arguments)
{
    const char *context = cli_value(arguments, OPTION_CONTEXT, "");
    unlocking state = {.header = header, .name = input->name};
    int status = credentials_load(&state.given, arguments, TO_OPEN, input);

    if (status == CLI_OK) {
        status = header_read(header, input, arguments->backend);
    }
    if (status == CLI_OK) {
        status = unlock(&state);
    }
    if (status == CLI_OK && aglar_stream_open(stream, &header->fields, (const uint8_t *)context,
                                              strlen(context)) != AGLAR_OK) {
        status = cli_file_error(input->name, "the key or passphrase fits, but %s",
                                *context == '\0' ? "the header is damaged, or it needs a --context"
                                                 : "the --context is wrong, or the header damaged");
    }
    credentials_forget(&state.given);
    aglar_wipe(state.secret, sizeof state.secret);
    return status;
}
