/* Constant tables. AVR would copy an ordinary one to RAM, and reads flash in its own way. */
#ifndef AGLAR_PERM_FLASH_H
#define AGLAR_PERM_FLASH_H

#ifdef __AVR__
#include <avr/pgmspace.h>
#define AGLAR_IN_FLASH PROGMEM
#define AGLAR_FLASH_BYTE(byte) pgm_read_byte(&(byte))
#define AGLAR_FLASH_WORD(word) pgm_read_dword(&(word))
#else
#define AGLAR_IN_FLASH
#define AGLAR_FLASH_BYTE(byte) (byte)
#define AGLAR_FLASH_WORD(word) (word)
#endif

#endif
