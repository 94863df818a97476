/* JSON in a build without Jansson. */
#include "cli/kat/input.h"

bool kat_answer_acvp(kat_source *prompt, const char *backend, kat_error *error)
{
    (void)prompt, (void)backend;
    return kat_fail(error, 0, "this build lacks Jansson, so it cannot read JSON");
}

void kat_read_json(kat_reading *reading, kat_source *source, kat_source *response)
{
    (void)response;
    kat_answer_acvp(source, NULL, &reading->error);
}
