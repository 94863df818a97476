#include "cli/crypt/header/header.h"

#include "cli/console/report.h"
#include "cli/crypt/keys/primitives.h"
#include "cli/crypt/options.h"
#include "cli/text/number.h"

#include <string.h>

typedef struct sealing {
    uint8_t salt[AGLAR_STREAM_SALT_SIZE];
    uint8_t file_key[AGLAR_STREAM_KEY_SIZE];
    size_t slot_count;
    aglar_stream_secret slots[AGLAR_STREAM_MAX_SLOTS];
    uint8_t secrets[AGLAR_STREAM_MAX_SLOTS][SLOT_SECRET_ROOM];
} sealing;

int header_plan_from(header_plan *plan, const cli_arguments *arguments, const char *options)
{
    const cli_given_option *given = cli_given(arguments, OPTION_WORK);
    uint64_t work = DEFAULT_WORK;
    bool has_reader = false;

    for (int id = OPTION_SEAL_KEY; id <= OPTION_SEAL_PASSPHRASE_FILE; id++) {
        has_reader |= cli_given(arguments, id) != NULL;
    }
    if (!has_reader && options != NULL) {
        return cli_usage_error("say what is to open the file: %s", options);
    }
    if (given != NULL && !cli_option_number(given, 1, AGLAR_STREAM_MAX_WORK, &work)) {
        return CLI_USAGE;
    }
    if (given != NULL && cli_given(arguments, OPTION_SEAL_PROMPT) == NULL &&
        cli_given(arguments, OPTION_SEAL_PASSPHRASE_FILE) == NULL) {
        return cli_usage_error("--work applies only to a new passphrase, and none is given");
    }
    plan->work = (unsigned)work;
    plan->context = cli_value(arguments, OPTION_CONTEXT, "");
    return CLI_OK;
}

/* Returns where its secret goes. */
static uint8_t *add_slot(sealing *state, uint8_t type, unsigned work)
{
    uint8_t *secret = state->secrets[state->slot_count];

    state->slots[state->slot_count++] = (aglar_stream_secret){type, (uint8_t)work, secret};
    return secret;
}

static int add_recipient(sealing *state, const aglar_key *recipient)
{
    uint8_t *secret = add_slot(state, AGLAR_SLOT_RECIPIENT, 0);
    uint8_t ephemeral[KEY_SIZE];
    x25519_key key = {.exchange = NULL};
    bool usable = false;
    int status = random_bytes(ephemeral, sizeof ephemeral);

    if (status == CLI_OK) {
        status = x25519_open(&key, ephemeral);
    }
    if (status == CLI_OK) {
        status = x25519_agree(secret, &usable, &key, recipient->bytes);
    }
    memcpy(secret + EPHEMERAL_AT, key.public_key, KEY_SIZE);
    memcpy(secret + RECIPIENT_AT, recipient->bytes, KEY_SIZE);
    x25519_close(&key);
    aglar_wipe(ephemeral, sizeof ephemeral);
    if (status == CLI_OK && !usable) {
        char text[AGLAR_KEY_TEXT_SIZE];
        const size_t len = aglar_key_format(text, recipient);
        return cli_error("%.*s is an unusable recipient: anyone could open the file", (int)len,
                         text);
    }
    return status;
}

static int add_passphrase(sealing *state, const header_plan *plan, passphrase *words)
{
    if (words->bytes == NULL && passphrase_ask(words, NULL, plan->passphrase_option) != CLI_OK) {
        return CLI_FAILURE;
    }
    return stretch_passphrase(add_slot(state, AGLAR_SLOT_PASSPHRASE, plan->work), words->bytes,
                              words->len, state->salt, plan->work);
}

static int add_slots(sealing *state, const header_plan *plan, credentials *readers)
{
    const key_list *list = &readers->list;
    int status = CLI_OK;

    if (list->count + readers->has_passphrase > AGLAR_STREAM_MAX_SLOTS) {
        return cli_error("too many keys and recipients: a file has at most %d slots",
                         AGLAR_STREAM_MAX_SLOTS);
    }
    for (const aglar_key *key = list->keys; status == CLI_OK && key < list->keys + list->count;
         key++) {
        if (key->kind == AGLAR_KEY_RECIPIENT) {
            status = add_recipient(state, key);
        } else {
            memcpy(add_slot(state, AGLAR_SLOT_KEY, 0), key->bytes, KEY_SIZE);
        }
    }
    return status == CLI_OK && readers->has_passphrase
               ? add_passphrase(state, plan, &readers->passphrase)
               : status;
}

static int emit_header(aglar_stream *stream, const header_plan *plan, const sealing *state,
                       crypt_output *output)
{
    uint8_t header[AGLAR_STREAM_HEADER_BOUND(AGLAR_STREAM_MAX_SLOTS)];
    size_t len = sizeof header;
    aglar_stream_params params = {
        .cipher = plan->cipher,
        .salt = state->salt,
        .file_key = state->file_key,
        .slots = state->slots,
        .slot_count = state->slot_count,
        .context = (const uint8_t *)plan->context,
        .context_len = strlen(plan->context),
    };

    while (plan->chunk_size >> params.chunk_log2 > 1) {
        params.chunk_log2++;
    }
    const int error = aglar_stream_create(stream, header, &len, &params);
    return error == AGLAR_OK ? output_write(output, header, len)
                             : cli_error("cannot make a header: %s", aglar_status_text(error));
}

int header_write(aglar_stream *stream, const header_plan *plan, credentials *readers,
                 crypt_output *output)
{
    sealing state = {.slot_count = 0};
    const bool written = random_bytes(state.salt, sizeof state.salt) == CLI_OK &&
                         random_bytes(state.file_key, sizeof state.file_key) == CLI_OK &&
                         add_slots(&state, plan, readers) == CLI_OK &&
                         emit_header(stream, plan, &state, output) == CLI_OK;

    aglar_wipe(&state, sizeof state);
    return written ? CLI_OK : CLI_FAILURE;
}
