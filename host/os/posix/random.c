#include "host/os/random.h"

#include "host/least.h"

#include <unistd.h>

#ifdef __APPLE__
#include <sys/random.h>
#endif

bool aglar_os_random(uint8_t *out, size_t len)
{
    enum { MOST = 256 }; /* in one call */

    for (size_t at = 0; at < len; at += MOST) {
        if (getentropy(out + at, aglar_least(len - at, MOST)) != 0) {
            return false;
        }
    }
    return true;
}
