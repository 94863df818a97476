/* An encrypted file as text (docs/format.md), streamed through OpenSSL's base64. */
#ifndef AGLAR_CLI_CRYPT_FILES_ARMOR_H
#define AGLAR_CLI_CRYPT_FILES_ARMOR_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>
#include <sys/types.h>

typedef struct armor_reader armor_reader;

/* The text is `start` and then, unless it is -1, the rest of `fd`. Sets *reader, to NULL if the
 * text does not begin as armor does. Returns an exit status. */
int armor_reader_open(armor_reader **reader, const char *name, int fd, const uint8_t *start,
                      size_t start_len);

/* As aglar_os_read_some. The end comes only once the whole text has proved sound. */
ssize_t armor_read(armor_reader *reader, uint8_t *out, size_t len);

/* Prints why armor_read failed, and returns CLI_FAILURE. */
int armor_report(const armor_reader *reader, const char *name);

void armor_reader_close(armor_reader *reader);

typedef struct armor_writer armor_writer;

/* Writes nothing yet. Returns an exit status. */
int armor_writer_open(armor_writer **writer, int fd);

/* These return false with errno set. Only `whole` armor gets its last line. */
bool armor_write(armor_writer *writer, const uint8_t *data, size_t len);
bool armor_writer_close(armor_writer *writer, bool whole);

#endif
