/* Folders. For the command only. */
#ifndef AGLAR_HOST_OS_FOLDER_H
#define AGLAR_HOST_OS_FOLDER_H

#include "host/os/io.h"

/* A link to a folder is no folder. Returns false, with errno set, to end the listing. */
typedef bool aglar_os_name_visitor(void *user, const char *name, bool is_folder);

/* Gives every name but "." and "..", in any order. */
bool aglar_os_list_folder(const char *path, aglar_os_name_visitor *visit, void *user);

/* A private file in the user's temporary folder, to write and read. It goes when it is closed. */
aglar_os_file aglar_os_open_scratch(void);

#endif
