/* Trying credentials on a header's slots. */
#include "cli/crypt/header/header.h"

#include "cli/console/report.h"
#include "cli/crypt/keys/primitives.h"
#include "cli/crypt/options.h"

#include <string.h>

typedef struct unlocking {
    file_header *header;
    const char *name;
    credentials *given;
    bool unlocked;
    bool tried_passphrase;
} unlocking;

static bool opens(file_header *header, const aglar_stream_slot *slot, const uint8_t *secret)
{
    const size_t len = slot->type == AGLAR_SLOT_RECIPIENT ? SLOT_SECRET_ROOM : KEY_SIZE;

    return aglar_stream_unlock(&header->fields, slot, secret, len) == AGLAR_OK;
}

static void try_key(unlocking *state, const uint8_t *key)
{
    file_header *header = state->header;

    for (size_t i = 0; i < header->fields.slot_count && !state->unlocked; i++) {
        state->unlocked =
            header->slots[i].type == AGLAR_SLOT_KEY && opens(header, &header->slots[i], key);
    }
}

static int try_identity(unlocking *state, const uint8_t *identity)
{
    file_header *header = state->header;
    uint8_t secret[SLOT_SECRET_ROOM];
    x25519_key key;

    if (require_openssl() != CLI_OK) {
        return CLI_FAILURE;
    }
    int status = x25519_open(&key, identity);
    memcpy(secret + RECIPIENT_AT, key.public_key, KEY_SIZE);
    for (size_t i = 0; i < header->fields.slot_count && status == CLI_OK && !state->unlocked; i++) {
        const aglar_stream_slot *slot = &header->slots[i];
        bool usable = false;

        if (slot->type == AGLAR_SLOT_RECIPIENT) {
            memcpy(secret + EPHEMERAL_AT, slot->ephemeral, KEY_SIZE);
            status = x25519_agree(secret, &usable, &key, slot->ephemeral);
            state->unlocked = usable && opens(header, slot, secret);
        }
    }
    x25519_close(&key);
    aglar_wipe(secret, sizeof secret);
    return status;
}

int header_try_passphrase(file_header *header, const passphrase *words, bool *fits)
{
    const aglar_stream_slot *slot = header_slot(header, AGLAR_SLOT_PASSPHRASE);
    uint8_t secret[KEY_SIZE];
    const int status =
        stretch_passphrase(secret, words->bytes, words->len, header->fields.salt, slot->work);

    *fits = status == CLI_OK && opens(header, slot, secret);
    aglar_wipe(secret, sizeof secret);
    return status;
}

static int try_passphrase(unlocking *state)
{
    passphrase *words = &state->given->passphrase;
    int status = require_scrypt();

    state->tried_passphrase = true;
    if (status == CLI_OK && words->bytes == NULL) {
        status = words->asked
                     ? cli_file_error(state->name, "needs a passphrase, and none was given")
                     : passphrase_ask(words, "Passphrase: ", "--passphrase-file");
    }
    return status == CLI_OK ? header_try_passphrase(state->header, words, &state->unlocked)
                            : status;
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
    unsigned given = state->given->has_passphrase || state->tried_passphrase ? BY_PASSPHRASE : 0;

    for (size_t i = 0; i < state->given->list.count; i++) {
        given |= state->given->list.keys[i].kind == AGLAR_KEY_IDENTITY ? BY_IDENTITY : BY_KEY;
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

/* The cheapest first. */
static int unlock(unlocking *state)
{
    const key_list *list = &state->given->list;
    const bool has_recipients = header_slot(state->header, AGLAR_SLOT_RECIPIENT) != NULL;
    int status = CLI_OK;

    for (size_t i = 0; i < list->count; i++) {
        if (list->keys[i].kind == AGLAR_KEY_SYMMETRIC) {
            try_key(state, list->keys[i].bytes);
        }
    }
    for (size_t i = 0; has_recipients && i < list->count && status == CLI_OK && !state->unlocked;
         i++) {
        if (list->keys[i].kind == AGLAR_KEY_IDENTITY) {
            status = try_identity(state, list->keys[i].bytes);
        }
    }
    /* A script that gave a key must not be left waiting at a prompt. */
    if (status == CLI_OK && !state->unlocked &&
        (state->given->has_passphrase || list->count == 0) &&
        header_slot(state->header, AGLAR_SLOT_PASSPHRASE) != NULL) {
        status = try_passphrase(state);
    }
    return status != CLI_OK || state->unlocked ? status : report_locked(state);
}

int header_open(aglar_stream *stream, file_header *header, crypt_input *input, credentials *given,
                const cli_arguments *arguments)
{
    const char *context = cli_value(arguments, OPTION_CONTEXT, "");
    int status = header_read(header, input, arguments->backend);

    if (status == CLI_OK) {
        status = unlock(&(unlocking){.header = header, .name = input->name, .given = given});
    }
    if (status == CLI_OK && aglar_stream_open(stream, &header->fields, (const uint8_t *)context,
                                              strlen(context)) != AGLAR_OK) {
        status = cli_file_error(input->name, "the key or passphrase fits, but %s",
                                *context == '\0' ? "the header is damaged, or it needs a --context"
                                                 : "the --context is wrong, or the header damaged");
    }
    return status;
}
