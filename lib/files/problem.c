#include "lib/files/problem.h"

#include <stdarg.h>

typedef struct problem_writer {
    char *at;
    char *end;
} problem_writer;

static void put_character(problem_writer *writer, char character)
{
    if (writer->at < writer->end) {
        *writer->at++ = character;
    }
}

static void put_text(problem_writer *writer, const char *text)
{
    while (*text != '\0') {
        put_character(writer, *text++);
    }
}

static void put_number(problem_writer *writer, unsigned long long number)
{
    unsigned long long place = 1;

    while (number / place >= 10) {
        place *= 10;
    }
    for (; place > 0; place /= 10) {
        put_character(writer, (char)('0' + (number / place % 10)));
    }
}

int aglar_problem_say(aglar_problem *problem, int status, const char *format, ...)
{
    problem_writer writer = {problem->text, problem->text + sizeof problem->text - 1};
    va_list values;

    va_start(values, format);
    for (; *format != '\0'; format++) {
        if (*format != '%') {
            put_character(&writer, *format);
        } else if (*++format == 's') {
            put_text(&writer, va_arg(values, const char *));
        } else if (*format == 'u') {
            put_number(&writer, va_arg(values, unsigned));
        } else {
            put_number(&writer, va_arg(values, unsigned long long));
            format += sizeof "lu" - 1;
        }
    }
    va_end(values);
    *writer.at = '\0';
    problem->advice = AGLAR_ADVICE_NONE;
    return status;
}

int aglar_problem_from_status(aglar_problem *problem, int status)
{
    return status >= AGLAR_OK ? status
                              : aglar_problem_say(problem, status, "%s", aglar_status_text(status));
}
