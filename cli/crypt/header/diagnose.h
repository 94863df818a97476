/* Saying what a file is, when it is not what was hoped for. */
#ifndef AGLAR_CLI_CRYPT_HEADER_DIAGNOSE_H
#define AGLAR_CLI_CRYPT_HEADER_DIAGNOSE_H

#include <stddef.h>
#include <stdint.h>

/* A message for a file that starts with these bytes and not with Aglar's magic number. */
const char *diagnose_foreign_file(const uint8_t *start, size_t len);

#endif
