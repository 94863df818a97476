// The C library on the driver on the Verilated peripherals, as a shared library for test_apb.py.
#include <aglar.h>
#include <aglar/stream.h>

#include <algorithm>
#include <cstdlib>
#include <cstring>

#include "Vapb_system.h"

extern "C" uint32_t bus_access(bool write, unsigned address, uint32_t value);
static unsigned base;
#define AGLAR_GIMLI_APB_READ(device, index) bus_access(false, base + (4 * (index)), 0)
#define AGLAR_GIMLI_APB_WRITE(device, index, value) bus_access(true, base + (4 * (index)), value)
#include "rtl/driver/aglar_gimli_apb.h"

// What goes wrong just before a chosen access. The last three last until the next power_on.
enum mishap { NONE, RESET, STRAY_WRITE, STRAY_READ, CLOCK_STOPS, READS_ZEROS, READS_ONES };

static Vapb_system *soc;
static int planned, lasting;
static long planned_at;
static aglar_gimli_apb device = {nullptr, 64};
static const aglar_engine engine = {AGLAR_ENGINE_VERSION, AGLAR_PERMUTATION_GIMLI,
                                    aglar_gimli_apb_permute, &device};
static aglar_aead_algorithm cipher;
static aglar_hash_algorithm hash;

extern "C" {
long accesses;
bool slave_error;
}

static void tick()
{
    soc->pclk = lasting != CLOCK_STOPS;
    soc->eval();
    soc->pclk = 0;
}

static void reset()
{
    soc->presetn = 0;
    soc->eval();
    tick();
    soc->presetn = 1;
}

static uint32_t transfer(bool write, unsigned address, uint32_t value)
{
    soc->psel = 1;
    soc->pwrite = write;
    soc->paddr = address;
    soc->pwdata = value;
    soc->eval();
    tick();
    soc->penable = 1;
    soc->eval();
    const uint32_t data = soc->prdata;
    slave_error = soc->pslverr != 0;
    if (soc->pready == 0) {
        abort();
    }
    tick();
    soc->psel = soc->penable = 0;
    return data;
}

static size_t read_bytes(void *user, uint8_t *out, size_t len)
{
    auto *rest = static_cast<std::pair<const uint8_t *, size_t> *>(user);
    len = std::min(len, rest->second);
    memcpy(out, rest->first, len);
    *rest = {rest->first + len, rest->second - len};
    return len;
}

extern "C" {

uint32_t bus_access(bool write, unsigned address, uint32_t value)
{
    if (accesses++ == planned_at) {
        if (planned == RESET) {
            reset();
        } else if (planned == STRAY_WRITE || planned == STRAY_READ) {
            transfer(planned == STRAY_WRITE, base + (4 * AGLAR_GIMLI_APB_DATA), 0x5a5a5a5a);
        } else {
            lasting = planned;
        }
    }
    const uint32_t data = transfer(write, address, value);
    if (lasting == READS_ZEROS || lasting == READS_ONES) {
        return lasting == READS_ONES ? UINT32_MAX : 0;
    }
    return data;
}

int engine_error()
{
    return AGLAR_ERR_ENGINE;
}

unsigned interrupts()
{
    return soc->irq;
}

// Resets the system and chooses the peripheral that the driver uses.
int power_on(unsigned address, int mishap, long at_access)
{
    if (soc == nullptr) {
        Verilated::randReset(2);
        Verilated::randSeed(1);
        soc = new Vapb_system;
        soc->pclk = soc->psel = soc->penable = soc->pwrite = soc->paddr = 0;
    }
    base = address;
    planned = mishap;
    planned_at = at_access;
    accesses = lasting = 0;
    reset();
    const int status = aglar_aead_with_engine(&cipher, &aglar_gimli_cipher, &engine);
    return status != AGLAR_OK ? status : aglar_hash_with_engine(&hash, &aglar_gimli_hash, &engine);
}

const aglar_aead_algorithm *hardware_cipher()
{
    return &cipher;
}

const aglar_hash_algorithm *hardware_hash()
{
    return &hash;
}

int open_file(uint8_t *out, size_t *written, const uint8_t *file, size_t len, const uint8_t *key)
{
    aglar_stream_cipher in_hardware = aglar_stream_gimli_cipher;
    in_hardware.aead = &cipher;
    in_hardware.xof = &hash;
    const aglar_stream_cipher *const accepted = &in_hardware;
    std::pair<const uint8_t *, size_t> rest = {file, len};
    const aglar_stream_source source = {read_bytes, &rest, &accepted, 1};
    aglar_stream stream;
    const int status = aglar_stream_open_with_key(&stream, &source, key, nullptr, 0);
    return status != AGLAR_OK
               ? status
               : aglar_stream_decrypt(&stream, out, written, rest.first, rest.second, 0, true);
}
}
