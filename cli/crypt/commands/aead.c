/* aglar aead encrypt, aglar aead decrypt */
#include "cli/args/algorithm.h"
#include "cli/console/report.h"
#include "cli/crypt/credentials/credentials.h"
#include "cli/crypt/pasted.h"
#include "cli/text/lines.h"

#include <errno.h>
#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

enum { OPTION_NONCE = 1, OPTION_AD, OPTION_HEX };
enum { MAX_MESSAGE = 16 << 20, MAX_FIELD = 32 /* a key, a nonce or a tag */ };

typedef struct packet {
    bool decrypts;
    bool hex;
    aglar_aead_algorithm cipher;
    uint8_t key[MAX_FIELD];
    uint8_t nonce[MAX_FIELD];
    uint8_t *ad;
    size_t ad_len;
    uint8_t *data; /* the input, and then the output */
    size_t len;
} packet;

static int take_options(packet *job, const cli_arguments *arguments)
{
    const char *name = cli_value(arguments, OPTION_CIPHER, NULL);
    const char *nonce = cli_value(arguments, OPTION_NONCE, NULL);
    const char *ad = cli_value(arguments, OPTION_AD, "");
    size_t nonce_len = 0;

    if (name == NULL || nonce == NULL || cli_given(arguments, OPTION_OPEN_KEY) == NULL) {
        return cli_usage_error("give all of -a CIPHER, -k KEYFILE and --nonce HEX");
    }
    const aglar_aead_algorithm *cipher = &job->cipher;
    const int status = cli_find_cipher(&job->cipher, name, arguments->backend);
    if (status != CLI_OK) {
        return status;
    }
    const size_t nonce_size = aglar_aead_nonce_size(cipher);
    if (!append_hex(job->nonce, MAX_FIELD, &nonce_len, nonce, strlen(nonce)) ||
        nonce_len != nonce_size) {
        return cli_usage_error("--nonce takes %zu bytes for %s, as %zu hex digits", nonce_size,
                               aglar_aead_name(cipher), 2 * nonce_size);
    }
    job->ad = malloc(strlen(ad) + 1);
    job->data = malloc(MAX_MESSAGE + MAX_FIELD + 1);
    if (job->ad == NULL || job->data == NULL) {
        return cli_out_of_memory();
    }
    if (!append_hex(job->ad, strlen(ad), &job->ad_len, ad, strlen(ad))) {
        return cli_usage_error("--ad takes pairs of hex digits");
    }
    return CLI_OK;
}

static int load_key(packet *job, const cli_arguments *arguments)
{
    const cli_given_option *given = cli_given(arguments, OPTION_OPEN_KEY);
    key_source source = {0};
    int status = require_once(arguments, given);

    if (status == CLI_OK) {
        status = key_source_read(&source, given, arguments);
    }
    if (status == CLI_OK) {
        status = key_file_parse_hex(job->key, aglar_aead_key_size(&job->cipher), source.bytes,
                                    source.len, source.name);
    }
    key_source_close(&source);
    key_passphrase_forget();
    return status;
}

/* Both stop soon after `limit`, and leave job->len at limit + 1 at most. */
static int read_hex(packet *job, const crypt_input *input, size_t limit)
{
    const size_t most_text = 4 * limit; /* room for a space after each byte, and line ends */
    cli_lines lines;
    cli_line_status line = CLI_LINE_OK;
    size_t text_len = 0;
    int status = CLI_OK;

    cli_lines_from_fd(&lines, input->fd, most_text);
    while (status == CLI_OK && job->len <= limit &&
           (line = cli_lines_next(&lines)) != CLI_LINE_END) {
        text_len += lines.len + 1;
        if (line != CLI_LINE_OK) {
            status = cli_lines_report(&lines, line, input->name);
        } else if (!append_hex(job->data, limit, &job->len, lines.text, lines.len)) {
            status = cli_file_error(input->name, "line %" PRIu64 " is not pairs of hex digits",
                                    lines.number);
        }
        job->len = job->len > limit || text_len > most_text ? limit + 1 : job->len;
    }
    cli_lines_close(&lines);
    return status;
}

static int read_bytes(packet *job, crypt_input *input, size_t limit)
{
    const ssize_t got = input_read_full(input, job->data, limit + 1);

    job->len = got >= 0 ? (size_t)got : limit;
    return got >= 0 ? CLI_OK : input_error(input, errno);
}

/* Judged before decryption in place, which wipes a message that fails. */
static const char *why_it_would_fail(const packet *job)
{
    size_t count = 0;

    if (has_magic(job->data, job->len)) {
        return "is an encrypted file, not a bare message; try 'aglar decrypt'";
    }
    if (!job->hex && append_hex(NULL, 0, &count, (const char *)job->data, job->len)) {
        return "the tag does not hold, and the message looks like hex digits; try --hex";
    }
    return "the tag does not hold: the message is damaged, or the cipher, key, nonce or "
           "associated data is wrong";
}

static int transform(packet *job, crypt_input *input)
{
    const size_t tag_size = aglar_aead_tag_size(&job->cipher);
    const size_t limit = MAX_MESSAGE + (job->decrypts ? tag_size : 0);

    if ((job->hex ? read_hex(job, input, limit) : read_bytes(job, input, limit)) != CLI_OK) {
        return CLI_FAILURE;
    }
    if (job->len > limit) {
        return cli_file_error(input->name, "is longer than the limit of 16 MiB for one message; "
                                           "'aglar encrypt' takes files of any size");
    }
    if (job->decrypts && job->len < tag_size) {
        return cli_file_error(input->name, "has %zu bytes, fewer than the tag's %zu", job->len,
                              tag_size);
    }
    const char *cause = job->decrypts ? why_it_would_fail(job) : "cannot be encrypted";
    if ((job->decrypts ? aglar_aead_decrypt
                       : aglar_aead_encrypt)(&job->cipher, job->data, job->data, job->len, job->ad,
                                             job->ad_len, job->nonce, job->key) != AGLAR_OK) {
        return cli_file_error(input->name, "%s", cause);
    }
    job->len = job->decrypts ? job->len - tag_size : job->len + tag_size;
    return CLI_OK;
}

static int run_on(packet *job, crypt_input *input, const cli_arguments *arguments)
{
    const unsigned sealed = job->hex ? OUTPUT_PUBLIC : OUTPUT_BINARY;
    crypt_output output;

    if (output_open(&output, arguments, input, job->decrypts ? OUTPUT_SECRET : sealed) != CLI_OK) {
        return CLI_FAILURE;
    }
    int status = load_key(job, arguments);
    if (status == CLI_OK) {
        status = transform(job, input);
    }
    if (status == CLI_OK) {
        status = (job->hex ? output_write_hex : output_write)(&output, job->data, job->len);
    }
    return output_finish(&output, status);
}

static int run(const cli_arguments *arguments, bool decrypts)
{
    packet job = {.decrypts = decrypts, .hex = cli_given(arguments, OPTION_HEX) != NULL};
    crypt_input input;
    int status = take_options(&job, arguments);

    if (status == CLI_OK) {
        status = check_names(arguments);
    }
    if (status == CLI_OK) {
        status = input_open(&input, input_operand(arguments));
    }
    if (status == CLI_OK) {
        status = run_on(&job, &input, arguments);
        input_close(&input);
    }
    aglar_wipe(job.data, job.len);
    aglar_wipe(job.key, sizeof job.key);
    free(job.data);
    free(job.ad);
    return status;
}

static int run_encrypt(const cli_arguments *arguments)
{
    return run(arguments, false);
}

static int run_decrypt(const cli_arguments *arguments)
{
    return run(arguments, true);
}

static const char usage[] = "-a CIPHER -k KEYFILE --nonce HEX [OPTION...] [IN]";
static const char notes[] = "Spaces, colons and line ends may part the bytes of any hex. For a "
                            "cipher with 32-byte keys, an ordinary key file serves too.";

static const cli_option options[] = {
    {OPTION_CIPHER, 'a', "algorithm", "CIPHER", "the cipher", CLI_CIPHER, NULL},
    {OPTION_OPEN_KEY, 'k', "key", "KEYFILE", "a file of hex digits, of the cipher's key size",
     CLI_FILE, NULL},
    KEY_PASSPHRASE_OPTION,
    {OPTION_NONCE, 0, "nonce", "HEX", "the nonce, of the cipher's nonce size", CLI_TEXT, NULL},
    {OPTION_AD, 0, "ad", "HEX", "the associated data, by default none", CLI_TEXT, NULL},
    {OPTION_HEX, 0, "hex", NULL, "read and write hex, not bytes", CLI_TEXT, NULL},
    OUTPUT_OPTIONS,
    {0},
};

const cli_command cli_aead_encrypt_command = {
    .name = "aead encrypt",
    .summary = "encrypt one packet with a bare cipher",
    .group_summary = "run a bare cipher on one packet",
    .usage = usage,
    .description = "Encrypts IN, or standard input, as one message of up to 16 MiB, and writes the "
                   "ciphertext and then the tag.\n"
                   "Never use a nonce twice with one key: that gives both messages away. For "
                   "files, use 'aglar encrypt', which sees to nonces and has no limit.",
    .notes = notes,
    .options = options,
    .examples =
        (const cli_example[]){
            {"Make a test packet",
             "aglar aead encrypt -a gimli-cipher -k device.hex --nonce $NONCE --hex reading.txt"},
            {0},
        },
    .max_operands = 1,
    .operand_kind = CLI_FILE,
    .run = run_encrypt,
};

const cli_command cli_aead_decrypt_command = {
    .name = "aead decrypt",
    .summary = "decrypt one packet with a bare cipher",
    .usage = usage,
    .description = "Decrypts IN, or standard input: up to 16 MiB of ciphertext, and then the tag. "
                   "It writes nothing unless the tag holds.\n"
                   "For files that 'aglar encrypt' wrote, use 'aglar decrypt'.",
    .notes = notes,
    .options = options,
    .examples =
        (const cli_example[]){
            {"Open a captured packet", "aglar aead decrypt -a gimli-cipher -k device.hex --nonce "
                                       "$NONCE --ad 0107 packet.bin"},
            {0},
        },
    .max_operands = 1,
    .operand_kind = CLI_FILE,
    .run = run_decrypt,
};
