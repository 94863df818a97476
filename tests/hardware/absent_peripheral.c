/* The driver with its own volatile accesses, on memory that looks like an idle peripheral. */
#include "rtl/driver/aglar_gimli_apb.h"

int main(void)
{
    uint32_t memory[3] = {AGLAR_GIMLI_APB_SIGNATURE};
    uint32_t state[12] = {[11] = 42};
    aglar_gimli_apb device = {memory, 64};

    const int result = aglar_gimli_apb_permute(&device, state, 24);
    return !(result == -1 && memory[AGLAR_GIMLI_APB_DATA] == 42 &&
             memory[AGLAR_GIMLI_APB_CONTROL] == AGLAR_GIMLI_APB_CLEAR);
}
