#include <aglar/file.h>

aglar_file_place aglar_file_path(const char *path)
{
    return (aglar_file_place){.private_path = path, .private_descriptor = -1};
}

aglar_file_place aglar_file_descriptor(int descriptor)
{
    return (aglar_file_place){.private_descriptor = descriptor};
}

aglar_file_place aglar_file_through(const aglar_file_callbacks *callbacks)
{
    return (aglar_file_place){.private_callbacks = callbacks, .private_descriptor = -1};
}
