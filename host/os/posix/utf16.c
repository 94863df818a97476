#include "host/os/utf16.h"

#include "host/least.h"

#include <errno.h>
#include <iconv.h>

/* iconv keeps a copy of what it was last given, so it is given no more than zeros can overwrite. */
enum { STEP = 512 };

static void overwrite_copy(iconv_t converter)
{
    char zeros[STEP] = {0};
    char converted[STEP];
    char *from = zeros;
    char *to = converted;

    (void)iconv(converter, &from, &(size_t){sizeof zeros}, &to, &(size_t){sizeof converted});
}

aglar_os_converted aglar_os_utf16_to_utf8(char *out, const void *in, size_t len, bool big_endian)
{
    iconv_t converter = iconv_open("UTF-8", big_endian ? "UTF-16BE" : "UTF-16LE");
    aglar_os_converted done = {0};

    if ((intptr_t)converter == -1) {
        done.error = errno == ENOMEM ? ENOMEM : ENOTSUP;
        return done;
    }
    for (bool is_last = false; !is_last && done.error == 0;) {
        char *from = (char *)in + done.used;
        char *to = out + done.written;
        size_t left = aglar_least(len - done.used, STEP);
        size_t room = 3 * left / 2;

        is_last = done.used + left == len;
        /* EINVAL: the step ends within a character. */
        if (iconv(converter, &from, &left, &to, &room) == (size_t)-1 && errno != EINVAL) {
            done.error = EILSEQ;
        }
        done.used = (size_t)(from - (const char *)in);
        done.written = (size_t)(to - out);
    }
    overwrite_copy(converter);
    iconv_close(converter);
    return done;
}
