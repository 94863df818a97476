#include "host/os/fork.h"

#include <unistd.h>

uint64_t aglar_os_process_id(void)
{
    return (uint64_t)getpid();
}
