#include "cli/crypt/commands/describe.h"

#include "cli/console/print.h"
#include "cli/console/report.h"
#include "cli/crypt/header/header.h"
#include "cli/crypt/keys/primitives.h"
#include "cli/text/number.h"

#include <errno.h>
#include <inttypes.h>

static void print_slot(const aglar_stream_slot *slot)
{
    cli_print("Slot:       ");
    switch (slot->type) {
    case AGLAR_SLOT_KEY:
        cli_print("key\n");
        break;
    case AGLAR_SLOT_PASSPHRASE:
        cli_print("passphrase (scrypt, work %u, %s)\n", slot->work,
                  cli_format_size(scrypt_memory(slot->work)).text);
        break;
    case AGLAR_SLOT_RECIPIENT:
        cli_print("recipient (X25519)\n");
        break;
    default:
        cli_print("unknown (type %u)\n", slot->type);
    }
}

static void print_text(const file_header *header, bool armored, int64_t length)
{
    const aglar_stream_header *fields = &header->fields;

    cli_print("Format:     Aglar, version 1\n%s"
              "Cipher:     %s\n"
              "Chunk size: %" PRIu32 " bytes\n"
              "Header:     %" PRIu32 " bytes\n",
              armored ? "Armor:      yes\n" : "", aglar_aead_name(fields->cipher->aead),
              fields->chunk_size, fields->size);
    for (size_t i = 0; i < fields->slot_count; i++) {
        print_slot(&header->slots[i]);
    }
    if (length >= 0) {
        cli_print("Plaintext:  %" PRId64 " bytes\n", length);
    }
}

static void print_json(const file_header *header, bool armored, int64_t length)
{
    static const char *const kinds[] = {"unknown", "key", "passphrase", "recipient"};
    const aglar_stream_header *fields = &header->fields;

    cli_print("{\"version\": 1, \"armor\": %s, \"cipher\": \"%s\", \"chunk_size\": %" PRIu32
              ", \"header_size\": %" PRIu32 ", \"slots\": [",
              armored ? "true" : "false", aglar_aead_name(fields->cipher->aead), fields->chunk_size,
              fields->size);
    for (size_t i = 0; i < fields->slot_count; i++) {
        const aglar_stream_slot *slot = &header->slots[i];

        cli_print("%s{\"kind\": \"%s\", \"type\": %u", i > 0 ? ", " : "",
                  kinds[slot->type <= AGLAR_SLOT_RECIPIENT ? slot->type : 0], slot->type);
        if (slot->type == AGLAR_SLOT_PASSPHRASE) {
            cli_print(", \"work\": %u", slot->work);
        }
        cli_print("}");
    }
    if (length >= 0) {
        cli_print("], \"plaintext_size\": %" PRId64 "}\n", length);
    } else {
        cli_print("], \"plaintext_size\": null}\n");
    }
}

/* The size of a file tells that of the plaintext, or that the last chunk is missing. A stream is
 * not read so far, and leaves *length alone. */
static int measure(int64_t *length, const aglar_stream_header *fields, crypt_input *input)
{
    const int64_t tag_size = (int64_t)aglar_aead_tag_size(fields->cipher->aead);
    const int64_t stride = fields->chunk_size + tag_size;
    int64_t body = input->armor != NULL ? 0 : input->facts.st_size - (int64_t)fields->size;
    uint8_t unwanted[4096];
    ssize_t got = 0;

    if (!S_ISREG(input->facts.st_mode) || body < 0) {
        return CLI_OK;
    }
    while (input->armor != NULL && (got = input_read(input, unwanted, sizeof unwanted)) > 0) {
        body += got;
    }
    if (got < 0) {
        return input_error(input, errno);
    }
    if (body % stride < tag_size) {
        return cli_file_error(input->name, "truncated: its last chunk is missing");
    }
    *length = body - (((body / stride) + 1) * tag_size);
    return CLI_OK;
}

int crypt_describe_file(const char *name, bool json)
{
    crypt_input input;
    file_header header;
    int64_t length = -1;

    if (input_open(&input, name) != CLI_OK) {
        return CLI_FAILURE;
    }
    int status = header_read(&header, &input, NULL);
    if (status == CLI_OK) {
        status = measure(&length, &header.fields, &input);
        (json ? print_json : print_text)(&header, input.armor != NULL, length);
    }
    input_close(&input);
    return status;
}
