#include "cli/info/describe_file.h"

#include "cli/console/print.h"
#include "cli/console/report.h"
#include "cli/crypt/input_output.h"
#include "cli/text/number.h"
#include "host/handles.h"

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
                  cli_format_size(UINT64_C(1024) << slot->work).text);
        break;
    case AGLAR_SLOT_RECIPIENT:
        cli_print("recipient (X25519)\n");
        break;
    default:
        cli_print("unknown (type %u)\n", slot->type);
    }
}

static void print_text(const aglar_input *file, int64_t length)
{
    const aglar_reader *header = &file->reader;

    cli_print("Format:     Aglar, version 1\n%s"
              "Cipher:     %s\n"
              "Chunk size: %" PRIu32 " bytes\n"
              "Header:     %" PRIu32 " bytes\n",
              file->is_armored ? "Armor:      yes\n" : "",
              aglar_aead_name(header->stream.cipher->aead), header->stream.chunk_size,
              header->header_size);
    for (size_t i = 0; i < header->slot_count; i++) {
        print_slot(&file->slots[i]);
    }
    if (length >= 0) {
        cli_print("Plaintext:  %" PRId64 " bytes\n", length);
    }
}

static void print_json(const aglar_input *file, int64_t length)
{
    static const char *const kinds[] = {"unknown", "key", "passphrase", "recipient"};
    const aglar_reader *header = &file->reader;

    cli_print("{\"version\": 1, \"armor\": %s, \"cipher\": \"%s\", \"chunk_size\": %" PRIu32
              ", \"header_size\": %" PRIu32 ", \"slots\": [",
              file->is_armored ? "true" : "false", aglar_aead_name(header->stream.cipher->aead),
              header->stream.chunk_size, header->header_size);
    for (size_t i = 0; i < header->slot_count; i++) {
        const aglar_stream_slot *slot = &file->slots[i];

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
static int measure(int64_t *length, const crypt_input *input)
{
    aglar_file_error error;
    uint64_t size = 0;

    if (input->status.kind != AGLAR_OS_REGULAR) {
        return CLI_OK;
    }
    const int status = aglar_input_claimed_size(&input->reader->input, &size);
    *length = status == AGLAR_OK ? (int64_t)size : *length;
    return report(aglar_reader_explain(input->reader, status, &error), &error, input->name);
}

int info_describe_file(const char *name, bool json)
{
    crypt_input input;
    int64_t length = -1;

    if (input_open(&input, name) != CLI_OK) {
        return CLI_FAILURE;
    }
    int status = input_read_header(&input);
    if (status == CLI_OK) {
        status = measure(&length, &input);
        (json ? print_json : print_text)(&input.reader->input, length);
    }
    input_close(&input);
    return status;
}
