#include "cli/crypt/keys/foreign.h"

#include <fnmatch.h>
#include <stddef.h>

const char *foreign_key_kind(const char *text)
{
    static const struct {
        const char *pattern;
        const char *kind;
    } kinds[] = {
        /* In authorized_keys, options may come first. */
        {"*ssh-* AAAA*", "an SSH public key"},
        {"*ecdsa-sha2-* AAAA*", "an SSH public key"},
        {"---- BEGIN SSH2 *", "an SSH key"},
        {"-----BEGIN OPENSSH *", "an SSH private key"},
        {"PuTTY-User-Key-File-*", "an SSH private key"},
        {"age1????????????????????????????????????????????????????????*", "an age recipient"},
        {"AGE-SECRET-KEY-*", "an age identity"},
        {"AGE-PLUGIN-*", "an age identity"},
        {"age-encryption.org/*", "an age file"},
        {"-----BEGIN AGE *", "an age file"},
        {"-----BEGIN PGP *", "an OpenPGP key or message"},
        {"-----BEGIN CERTIFICATE*", "a PEM certificate"},
        {"-----BEGIN *KEY-----*", "a PEM key"},
        {"-----BEGIN EC PARAMETERS*", "a PEM key"},
        {"Bag Attributes*", "a PEM key or certificate"},
    };

    for (size_t i = 0; i < sizeof kinds / sizeof kinds[0]; i++) {
        if (fnmatch(kinds[i].pattern, text, 0) == 0) {
            return kinds[i].kind;
        }
    }
    return NULL;
}
