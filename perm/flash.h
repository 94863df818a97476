/*
 * Constant tables. AVR would copy an ordinary one to RAM, and reads flash in its own way.
 * AGLAR_IN_FLASH goes on a table's definition, not on a declaration.
 */
#ifndef AGLAR_PERM_FLASH_H
#define AGLAR_PERM_FLASH_H

#ifdef __AVR__
#include <avr/pgmspace.h>

/* A pointer reaches 64 KiB of flash, which the application's own PROGMEM data may fill. The
 * linker puts .progmem.gcc* ahead of that. A section for each table lets it drop the unused. */
#define AGLAR_FLASH_SECTION(line) __attribute__((section(".progmem.gcc.aglar." #line)))
#define AGLAR_FLASH_SECTION_OF(line) AGLAR_FLASH_SECTION(line)
#define AGLAR_IN_FLASH AGLAR_FLASH_SECTION_OF(__LINE__)

#ifdef __AVR_HAVE_ELPM__
/* A boot loader lies above 64 KiB as a whole. A neighbouring table tells where. */
static inline uint32_t flash_far_address(const void *place)
{
    static const uint8_t neighbour AGLAR_IN_FLASH = 0;
    const uint32_t nearby = pgm_get_far_address(neighbour);

    return nearby + (uint32_t)(int16_t)((uint16_t)place - (uint16_t)nearby);
}

#define AGLAR_FLASH_BYTE(byte) pgm_read_byte_far(flash_far_address(&(byte)))
#define AGLAR_FLASH_WORD(word) pgm_read_dword_far(flash_far_address(&(word)))
#else
#define AGLAR_FLASH_BYTE(byte) pgm_read_byte(&(byte))
#define AGLAR_FLASH_WORD(word) pgm_read_dword(&(word))
#endif

#else
#define AGLAR_IN_FLASH
#define AGLAR_FLASH_BYTE(byte) (byte)
#define AGLAR_FLASH_WORD(word) (word)
#endif

#endif
