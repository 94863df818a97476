#include "cli/crypt/commands/describe.h"

#include "cli/console/print.h"
#include "cli/console/report.h"
#include "cli/crypt/header/header.h"
#include "cli/crypt/keys/primitives.h"
#include "cli/text/number.h"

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

/* The size of the file tells that of the plaintext, or that the last chunk is missing. */
static int print_length(const aglar_stream_header *fields, const crypt_input *input)
{
    const uint64_t size = (uint64_t)input->facts.st_size;

    if (!S_ISREG(input->facts.st_mode) || size < fields->size) {
        return CLI_OK;
    }
    const size_t tag_size = aglar_aead_tag_size(fields->cipher->aead);
    const uint64_t body = size - fields->size;
    const uint64_t stride = fields->chunk_size + tag_size;
    if (body % stride < tag_size) {
        cli_flush();
        return cli_file_error(input->name, "truncated: its last chunk is missing");
    }
    cli_print("Plaintext:  %" PRIu64 " bytes\n", body - (((body / stride) + 1) * tag_size));
    return CLI_OK;
}

int crypt_describe_file(const char *name)
{
    crypt_input input;
    file_header header;
    const aglar_stream_header *fields = &header.fields;

    if (input_open(&input, name) != CLI_OK) {
        return CLI_FAILURE;
    }
    int status = header_read(&header, &input, NULL);
    if (status == CLI_OK) {
        cli_print("Format:     Aglar, version 1\n"
                  "Cipher:     %s\n"
                  "Chunk size: %" PRIu32 " bytes\n"
                  "Header:     %" PRIu32 " bytes\n",
                  aglar_aead_name(fields->cipher->aead), fields->chunk_size, fields->size);
        for (size_t i = 0; i < fields->slot_count; i++) {
            print_slot(&header.slots[i]);
        }
        status = print_length(fields, &input);
    }
    input_close(&input);
    return status;
}
