/* ACVP in a build without Jansson. */
#include "cli/kat/acvp.h"

static bool refuse(kat_error *error)
{
    return kat_fail(error, 0, "this build lacks Jansson, so it cannot read ACVP's JSON");
}

void acvp_judge(kat_verdict *verdict, cli_lines *prompt, cli_lines *response, const char *algorithm,
                const char *backend)
{
    (void)prompt, (void)response, (void)algorithm, (void)backend;
    *verdict = (kat_verdict){.outcome = KAT_UNREADABLE};
    refuse(&verdict->error);
}

bool acvp_answer(cli_lines *prompt, const char *backend, kat_error *error)
{
    (void)prompt, (void)backend;
    return refuse(error);
}
