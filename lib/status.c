/* The library's version and statuses as text. */
#include "aglar/base.h"

/* Held in place, as in names.c. The last serves any other status. */
static const struct {
    int8_t status;
    char text[39];
} status_texts[] = {
    {AGLAR_OK, "success"},
    {AGLAR_READY, "bytes are ready"},
    {AGLAR_NEEDS_UNLOCK, "the file is yet to be unlocked"},
    {AGLAR_ERR_AUTH, "authentication failed"},
    {AGLAR_ERR_ARGUMENT, "invalid length or value"},
    {AGLAR_ERR_STATE, "call out of order"},
    {AGLAR_ERR_UNSUPPORTED, "not supported"},
    {AGLAR_ERR_ENGINE, "the permutation engine failed"},
    {AGLAR_ERR_TRUNCATED, "the input ends too early"},
    {AGLAR_ERR_MAGIC, "not an Aglar file"},
    {AGLAR_ERR_VERSION, "unknown format version"},
    {AGLAR_ERR_CIPHER, "unknown cipher"},
    {AGLAR_ERR_CHUNK_SIZE, "chunk size out of range"},
    {AGLAR_ERR_SLOT, "invalid slots in the header"},
    {AGLAR_ERR_WORK, "scrypt work factor out of range"},
    {AGLAR_ERR_HEADER_SIZE, "header longer than 1 MiB"},
    {AGLAR_ERR_LOCKED, "wrong key or passphrase"},
    {AGLAR_ERR_RECIPIENT, "unusable recipient"},
    {AGLAR_ERR_KEY_PREFIX, "not an Aglar key"},
    {AGLAR_ERR_KEY_LENGTH, "the key has the wrong number of digits"},
    {AGLAR_ERR_KEY_DIGITS, "the key is not all hex digits"},
    {AGLAR_ERR_KEY_CHECK, "the key is mistyped"},
    {AGLAR_ERR_PLATFORM, "a call to the platform failed"},
    {AGLAR_ERR_IO, "input or output failed"},
    {AGLAR_ERR_ARMOR, "damaged armor"},
    {AGLAR_ERR_KEY_FILE, "unusable key or passphrase"},
    {AGLAR_OK, "unknown status"},
};

const char *aglar_status_text(int status)
{
    size_t i = 0;

    while (i + 1 < sizeof status_texts / sizeof status_texts[0] &&
           status_texts[i].status != status) {
        i++;
    }
    return status_texts[i].text;
}

const char *aglar_version(void)
{
    static const char version_text[] = AGLAR_VERSION;

    return version_text;
}
