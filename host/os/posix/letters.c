#include "host/os/letters.h"

#include <strings.h>

bool aglar_os_same_text(const char *a, const char *b)
{
    return strcasecmp(a, b) == 0;
}

bool aglar_os_same_start(const char *a, const char *b, size_t len)
{
    return strncasecmp(a, b, len) == 0;
}
