#include "lib/files/key_guess.h"

#include "lib/files/text.h"

int aglar_key_prefix_kind(aglar_bytes text)
{
    aglar_key key;

    text = aglar_text_trim(text);
    const int status = aglar_key_parse(&key, (const char *)text.data, text.len);
    const int kind = status == AGLAR_ERR_KEY_PREFIX || key.kind == AGLAR_KEY_BARE ? 0 : key.kind;
    aglar_wipe(&key, sizeof key);
    return kind;
}

const char *aglar_foreign_key_kind(aglar_bytes text)
{
    enum { AGE_RECIPIENT_DIGITS = 56 };
    static const struct {
        const char *start;
        const char *later;
        const char *kind;
    } kinds[] = {
        {"---- BEGIN SSH2 ", "", "an SSH key"},
        {"-----BEGIN OPENSSH ", "", "an SSH private key"},
        {"PuTTY-User-Key-File-", "", "an SSH private key"},
        {"AGE-SECRET-KEY-", "", "an age identity"},
        {"AGE-PLUGIN-", "", "an age identity"},
        {"age-encryption.org/", "", "an age file"},
        {"-----BEGIN AGE ", "", "an age file"},
        {"-----BEGIN PGP ", "", "an OpenPGP key or message"},
        {"-----BEGIN CERTIFICATE", "", "a PEM certificate"},
        {"-----BEGIN ", "KEY-----", "a PEM key"},
        {"-----BEGIN EC PARAMETERS", "", "a PEM key"},
        {"Bag Attributes", "", "a PEM key or certificate"},
    };
    /* In authorized_keys, options may come first. */
    const aglar_bytes ssh_type = {text.data, aglar_text_find(text, " AAAA")};

    if (ssh_type.len < text.len && (aglar_text_find(ssh_type, "ssh-") < ssh_type.len ||
                                    aglar_text_find(ssh_type, "ecdsa-sha2-") < ssh_type.len)) {
        return "an SSH public key";
    }
    if (aglar_text_starts(text, "age1") && text.len >= sizeof "age1" - 1 + AGE_RECIPIENT_DIGITS) {
        return "an age recipient";
    }
    for (size_t i = 0; i < sizeof kinds / sizeof kinds[0]; i++) {
        if (aglar_text_starts(text, kinds[i].start) &&
            aglar_text_find(text, kinds[i].later) < text.len) {
            return kinds[i].kind;
        }
    }
    return NULL;
}

/* A name such as aglar-key-backup.txt is too short to be a key; one with a typing error is not. */
static bool is_long_as_a_key(aglar_bytes text)
{
    enum { FEWEST_BYTES = 30 }; /* with the prefix */

    text.len = text.len < FEWEST_BYTES ? text.len : FEWEST_BYTES;
    return aglar_text_find(text, ".") == FEWEST_BYTES && aglar_text_find(text, "/") == FEWEST_BYTES;
}

bool aglar_has_secret_prefix(aglar_bytes text)
{
    static const char *const prefixes[] = {"aglar-key-", "aglar-identity-", "age-secret-key-"};

    for (; text.len > 0; text = aglar_text_from(text, 1)) {
        for (size_t i = 0; i < sizeof prefixes / sizeof prefixes[0]; i++) {
            if (aglar_text_starts_any_case(text, prefixes[i]) && is_long_as_a_key(text)) {
                return true;
            }
        }
    }
    return false;
}

/* One slip in a key leaves a run of at least half its digits. In a path that is a folder's name
 * or a file's, but a slash may also stand in a key's comment. */
static bool has_key_digits(aglar_bytes text)
{
    enum { FEWEST_DIGITS = 32 };
    const size_t slash = aglar_text_find(text, "/");
    const bool is_path = slash < aglar_text_find(text, "#") && slash < aglar_text_find(text, "\n");
    size_t digits = 0;

    for (size_t i = 0; !is_path && i < text.len && digits < FEWEST_DIGITS; i++) {
        const bool parts_bytes = text.data[i] == ':' || text.data[i] == ' ';

        digits = aglar_is_hex_digit(text.data[i]) ? digits + 1 : parts_bytes * digits;
    }
    return digits == FEWEST_DIGITS;
}

bool aglar_may_hold_secret(aglar_bytes text)
{
    return aglar_has_secret_prefix(text) || has_key_digits(text) ||
           aglar_text_find(text, "-----BEGIN ") < text.len ||
           aglar_foreign_key_kind(aglar_text_trim(text)) != NULL;
}
