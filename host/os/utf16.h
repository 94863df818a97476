/* UTF-16 to UTF-8, by the system's own converter. */
#ifndef AGLAR_HOST_OS_UTF16_H
#define AGLAR_HOST_OS_UTF16_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

typedef struct aglar_os_converted {
    size_t used;    /* bytes of UTF-16 */
    size_t written; /* bytes of UTF-8 */
    int error;      /* 0; EILSEQ where what follows `used` is not UTF-16; or ENOTSUP or ENOMEM */
} aglar_os_converted;

/* `out` has room for 3 * len / 2 bytes. Nothing is kept between calls, not even a copy of the text.
 * Up to three bytes of a last character that is not whole are left unused: put them before the next
 * piece. A byte-order mark is a character like any other. */
aglar_os_converted aglar_os_utf16_to_utf8(char *out, const void *in, size_t len, bool big_endian);

#endif
