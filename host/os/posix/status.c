#include "host/os/posix/from_stat.h"

#ifdef __APPLE__
#define st_mtim st_mtimespec
#endif

static aglar_os_kind kind_of(mode_t mode)
{
    switch (mode & S_IFMT) {
    case S_IFREG:
        return AGLAR_OS_REGULAR;
    case S_IFDIR:
        return AGLAR_OS_FOLDER;
    case S_IFLNK:
        return AGLAR_OS_LINK;
    case S_IFIFO:
        return AGLAR_OS_PIPE;
    case S_IFCHR:
        return AGLAR_OS_CHARACTER_DEVICE;
    case S_IFBLK:
        return AGLAR_OS_BLOCK_DEVICE;
    default:
        return AGLAR_OS_OTHER_KIND;
    }
}

aglar_os_status aglar_os_status_from_stat(const struct stat *facts)
{
    return (aglar_os_status){
        .kind = kind_of(facts->st_mode),
        .size = (uint64_t)facts->st_size,
        .volume = (uint64_t)facts->st_dev,
        .number = (uint64_t)facts->st_ino,
        .name_count = (uint64_t)facts->st_nlink,
        .modified_seconds = (int64_t)facts->st_mtim.tv_sec,
        .modified_nanoseconds = (int32_t)facts->st_mtim.tv_nsec,
    };
}

static bool convert(int result, const struct stat *facts, aglar_os_status *status)
{
    if (result == 0) {
        *status = aglar_os_status_from_stat(facts);
    }
    return result == 0;
}

bool aglar_os_status_of(aglar_os_file file, aglar_os_status *status)
{
    struct stat facts;

    return convert(fstat(file, &facts), &facts, status);
}

bool aglar_os_status_at(const char *path, aglar_os_status *status)
{
    struct stat facts;

    return convert(stat(path, &facts), &facts, status);
}

bool aglar_os_link_status_at(const char *path, aglar_os_status *status)
{
    struct stat facts;

    return convert(lstat(path, &facts), &facts, status);
}
