#include "cli/args/algorithm.h"

#include "cli/console/report.h"
#include "cli/text/suggest.h"
#include "host/os/letters.h"

#include <stdio.h>
#include <string.h>

const char *cli_name_at(cli_value_kind kind, const char *const *more_names, size_t index)
{
    const bool ciphers = kind == CLI_CIPHER || kind == CLI_ALGORITHM;
    const bool hashes = kind == CLI_HASH || kind == CLI_ALGORITHM;

    for (size_t i = 0; ciphers && aglar_aead_at(i) != NULL; i++) {
        if (index-- == 0) {
            return aglar_aead_name(aglar_aead_at(i));
        }
    }
    for (size_t i = 0; hashes && aglar_hash_at(i) != NULL; i++) {
        if (index-- == 0) {
            return aglar_hash_name(aglar_hash_at(i));
        }
    }
    if (kind == CLI_BACKEND) {
        return aglar_backend_at(index);
    }
    for (; more_names != NULL && *more_names != NULL; more_names++) {
        if (index-- == 0) {
            return *more_names;
        }
    }
    return NULL;
}

int cli_unknown_name(cli_value_kind kind, const char *const *more_names, const char *typed)
{
    static const char *const problems[] = {
        [CLI_CIPHER] = "unknown cipher",
        [CLI_HASH] = "unknown hash",
        [CLI_ALGORITHM] = "unknown algorithm",
        [CLI_BACKEND] = "no such back end in this build on this CPU",
    };
    cli_suggestion suggestion = cli_suggest_for(typed);
    char choices[512] = "";
    const char *name = NULL;

    for (size_t i = 0; (name = cli_name_at(kind, more_names, i)) != NULL; i++) {
        const size_t used = strlen(choices);
        snprintf(choices + used, sizeof choices - used, "%s%s", i > 0 ? ", " : "", name);
        cli_suggest(&suggestion, name);
    }
    if (kind == CLI_CIPHER && aglar_hash_find(typed) != NULL) {
        return cli_usage_error("that is a hash, not a cipher; choose from %s", choices);
    }
    if (kind == CLI_HASH && aglar_aead_find(typed) != NULL) {
        return cli_usage_error("that is a cipher, not a hash; choose from %s", choices);
    }
    if (suggestion.best != NULL) {
        return cli_usage_error("%s; did you mean %s?", problems[kind], suggestion.best);
    }
    return cli_usage_error("%s; choose from %s", problems[kind], choices);
}

const char *cli_find_name(cli_value_kind kind, const char *const *more_names, const char *typed)
{
    const char *name = NULL;

    for (size_t i = 0; (name = cli_name_at(kind, more_names, i)) != NULL; i++) {
        if (aglar_os_same_text(name, typed)) {
            return name;
        }
    }
    cli_unknown_name(kind, more_names, typed);
    return NULL;
}

int cli_refuse_backend(const char *backend, const char *algorithm)
{
    return cli_error("the %s back end does not have %s", backend, algorithm);
}

int cli_find_cipher(aglar_aead_algorithm *out, const char *name, const char *backend)
{
    const aglar_aead_algorithm *cipher = aglar_aead_find(name);

    if (cipher == NULL) {
        return cli_unknown_name(CLI_CIPHER, NULL, name);
    }
    *out = *cipher;
    return backend == NULL || aglar_aead_with_backend(out, cipher, backend) == AGLAR_OK
               ? CLI_OK
               : cli_refuse_backend(backend, aglar_aead_name(cipher));
}

bool cli_bind_hash(aglar_hash_algorithm *out, const aglar_hash_algorithm *hash, const char *backend)
{
    *out = *hash;
    return backend == NULL || aglar_hash_with_backend(out, hash, backend) == AGLAR_OK;
}

int cli_find_hash(aglar_hash_algorithm *out, const char *name, const char *backend)
{
    const aglar_hash_algorithm *hash = aglar_hash_find(name);

    if (hash == NULL) {
        return cli_unknown_name(CLI_HASH, NULL, name);
    }
    return cli_bind_hash(out, hash, backend) ? CLI_OK
                                             : cli_refuse_backend(backend, aglar_hash_name(hash));
}
