/*
 * The self-test image. It reads long/<algorithm>.txt and primitives.bin from the host, and
 * writes official/<algorithm>.txt, all while a timer interrupts it.
 */
#include "self_test.h"

#include <string.h>

static uint32_t scratch[13 * 256];
static size_t scratch_used;

void require(bool passed, const char *what, uint32_t number)
{
    if (!passed) {
        board_print("FAILED: ");
        board_print(what);
        board_print(" ");
        board_print_number(number);
        board_print("\n");
        board_exit(false);
    }
}

void scratch_reset(size_t offset)
{
    scratch_used = offset;
}

uint8_t *scratch_take(size_t len)
{
    scratch_used += len;
    require(scratch_used <= sizeof scratch, "scratch bytes needed:", scratch_used);
    return (uint8_t *)scratch + scratch_used - len;
}

const char *algorithm_name(const record *algorithm)
{
    return algorithm->aead ? aglar_aead_name(algorithm->aead) : aglar_hash_name(algorithm->hash);
}

bool has_field(const record *algorithm, size_t id)
{
    return algorithm->aead || id == TEXT || id == ANSWER ||
           (id == AD && algorithm->hash == &aglar_ascon_cxof128);
}

int open_answer_file(const char *folder, const record *algorithm, bool write)
{
    const char *parts[] = {folder, algorithm_name(algorithm), ".txt"};
    char path[48] = "";

    for (size_t i = 0; i < 3; i++) {
        memcpy(path + strlen(path), parts[i], strlen(parts[i]) + 1);
    }
    board_print(path);
    board_print("\n");
    return board_open(path, write);
}

static void test_algorithm(record algorithm)
{
    write_official_answers(algorithm);
    check_long_vectors(algorithm);
}

int main(void)
{
    board_start_timer(4999); /* a prime, so that it lands on ever different instructions */

    for (size_t i = 0; aglar_aead_at(i) != NULL; i++) {
        test_algorithm((record){.aead = aglar_aead_at(i)});
    }
    for (size_t i = 0; aglar_hash_at(i) != NULL; i++) {
        test_algorithm((record){.hash = aglar_hash_at(i)});
    }
    check_primitives();

    require(board_timer_calls() > 5000, "too few interrupts:", board_timer_calls());
    require(board_ram_used() < 16 * 1024,
            "the stack reached the data; bytes used:", board_ram_used());
    board_print("passed on ");
    board_print(aglar_hash_backend(&aglar_esch256).single);
    board_print(" and ");
    board_print(aglar_hash_backend(&aglar_gimli_hash).single);
    board_print("\n");
    return 0;
}
