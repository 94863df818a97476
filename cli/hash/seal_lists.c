#include "cli/console/report.h"
#include "cli/hash/actions.h"
#include "host/os/argument.h"

static bool is_the_output(const char *name)
{
    aglar_os_status list;
    aglar_os_status output;

    return aglar_os_argument_status(name, &list) && list.kind == AGLAR_OS_REGULAR &&
           aglar_os_status_of(AGLAR_OS_STDOUT, &output) && aglar_os_same_file(&list, &output);
}

static int copy_lines(list_writer *writer, list_reader *list)
{
    const uint64_t count_before = writer->seal.count;
    const aglar_list_line *entry = &list->entry;

    for (list_verdict verdict = list_next(list); verdict != LIST_END; verdict = list_next(list)) {
        if (verdict == LIST_FAILED) {
            return list_report(list->name, list->lines.number, list->problem, list->error);
        }
        if (verdict == LIST_BLANK) {
            list_write_comment(list->lines.text);
        } else if (verdict == LIST_ENTRY) {
            writer->is_tagged = entry->tag.len > 0;
            writer->is_binary = entry->has_mark && entry->name[-1] == '*';
            list_write_entry(writer, list->method, entry->name, entry->digest.data, NULL);
        }
    }
    return writer->seal.count > count_before
               ? CLI_OK
               : cli_file_error(list->name, "no properly formatted checksum lines found");
}

int hash_seal_lists(const hash_settings *settings)
{
    list_writer writer = {0};
    list_reader list;
    int status = CLI_OK;

    for (size_t i = 0; i < settings->name_count && status == CLI_OK; i++) {
        list_open(&list, &settings->rules, settings->names[i], true);
        status = is_the_output(settings->names[i])
                     ? cli_file_error(list.name,
                                      "is the output too; write the sealed list to a new file")
                     : copy_lines(&writer, &list);
        list_close(&list);
    }
    if (status == CLI_OK) {
        list_write_seal(&writer);
    }
    aglar_wipe(&writer, sizeof writer);
    return status;
}
